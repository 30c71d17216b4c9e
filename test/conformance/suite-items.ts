import { expect, it } from "vitest";
import { at, cell, collect, OK } from "./helpers.ts";

const SWORD =
  'diamond_sword[damage=7,enchantments={sharpness:3},custom_name={text:"Édge 🗡"},lore=["Old"],unbreakable={}]';

export function items(play) {
  it("breaks and places in adventure mode only what its items allow", async () => {
    const { bot, run, until } = await play(
      "setblock 2 64 0 oak_log",
      "setblock 0 64 2 dirt",
      "setblock -2 63 0 gold_block",
    );
    await run(
      "gamemode adventure Bob",
      'give Bob iron_axe[can_break=[{blocks:"#logs",state:{axis:"y"}},{blocks:"wheat",state:{age:{min:"6"}}}]]',
      'give Bob red_wool[can_place_on={blocks:"gold_block"}] 2',
    );
    await until(() => bot.inventory.count("red_wool"));
    const refused = { ok: false, reason: "not_allowed" };
    expect(await bot.startBreakBlock(cell(0, 64, 2)).done).toMatchObject(refused);
    expect(await bot.startBreakBlock(cell(2, 64, 0)).done).toMatchObject(OK);
    bot.selectSlot(1);
    expect(await bot.startPlaceBlock(cell(0, 64, -2)).done).toMatchObject(refused);
    expect(await bot.startPlaceBlock(cell(-2, 64, 0)).done).toMatchObject(OK);
  });

  it("digs with a tool, picks the block up and places it", async () => {
    const { game, bot, run, until } = await play("setblock 6 64 0 iron_ore", "setblock 5 64 3 oak_log");
    const pickUps = collect(bot, "pickUp");
    await run("item replace entity Bob hotbar.4 with iron_pickaxe", "give Bob oak_stairs 2");
    bot.selectSlot(4);
    expect(await bot.startBreakBlock(cell(6, 64, 0)).done).toMatchObject(OK);
    expect(game.blockAt(cell(6, 64, 0)).name).toBe("air");
    const drop = await until(() => bot.nearestEntity("item"));
    expect(drop.item).toEqual({ name: "raw_iron", count: 1 });
    await game.sleep(15);
    await bot.startPathTo(drop.pos).done;
    await until(() => bot.inventory.count("raw_iron") === 1);
    expect(pickUps).toEqual([{ name: "raw_iron", count: 1 }]);
    expect(bot.mainHandItem).toEqual({ name: "iron_pickaxe", count: 1, damage: 1 });

    bot.selectSlot(0);
    expect(await bot.startPlaceBlock(cell(5, 65, 3)).done).toMatchObject(OK);
    expect(game.blockAt(cell(5, 65, 3)).name).toBe("oak_stairs");
    expect(bot.blockAt(cell(5, 65, 3))).toEqual(game.blockAt(cell(5, 65, 3)));
    expect(bot.inventory.count("oak_stairs")).toBe(1);
  });

  it("takes back a dig that the game refuses, and sees blocks change and fall", async () => {
    const { game, bot, run, until } = await play("setblock 2 64 0 dirt");
    game.minigame.on("break", (event) => event.cancel());
    expect(await bot.startBreakBlock(cell(2, 64, 0)).done).toEqual({ ok: false, reason: "not_allowed" });
    expect(bot.blockAt(cell(2, 64, 0)).name).toBe("dirt");
    await run("fill -18 -2 -18 -14 1 -14 glass", "fill 0 80 0 15 110 15 bricks", "setblock 4 72 4 sand");
    expect([cell(-18, -2, -14), cell(-14, 1, -18), cell(15, 110, 0)].map((pos) => bot.blockAt(pos).name)).toEqual([
      "glass",
      "glass",
      "bricks",
    ]);
    await until(() => bot.nearestEntity("falling_block"));
    await until(() => bot.blockAt(cell(4, 64, 4)).name === "sand");
  });

  it("moves plain and special stacks through a chest", async () => {
    const { game, bot, run } = await play("setblock 5 64 0 chest");
    await run("give Bob cobblestone 100", `give Bob ${SWORD}`);
    const sword = bot.inventory.slots[2];
    expect(sword).toMatchObject({
      damage: 7,
      enchantments: { sharpness: 3 },
      customName: { text: "Édge 🗡" },
      lore: [{ text: "Old" }],
      components: { unbreakable: expect.anything() },
    });
    const put = bot.startPutInto(cell(5, 64, 0), { item: "cobblestone", count: 70 });
    expect([await put.done, put.moved]).toMatchObject([OK, 70]);
    expect(await bot.startPutInto(cell(5, 64, 0), { item: "#swords" }).done).toMatchObject(OK);
    expect(game.minigame.player("Bob").inventory.filter(Boolean)).toEqual([{ name: "cobblestone", count: 30 }]);
    const take = bot.startTakeFrom(cell(5, 64, 0));
    expect([await take.done, take.moved]).toMatchObject([OK, 71]);
    expect(bot.inventory.slots).toContainEqual(sword);
    expect(bot.inventory.count("cobblestone")).toBe(100);
  });

  it("crafts, smelts and trades", async () => {
    const { game, bot, run, until } = await play("setblock 2 64 0 furnace");
    await run("give Bob oak_log", "give Bob raw_iron", "give Bob emerald 5");
    for (const slot of [36, 1]) bot.clickSlot(slot);
    await until(() => bot.getMenuItem(0));
    bot.clickSlot(0, 0, "quick_move");
    await until(() => game.minigame.player("Bob").inventory.some((stack) => stack?.name === "oak_planks"));

    await bot.startPutInto(cell(2, 64, 0), { item: "raw_iron", slot: 0 }).done;
    await bot.startPutInto(cell(2, 64, 0), { item: "#planks", slot: 1 }).done;
    bot.useOnBlock(cell(2, 64, 0));
    await until(() => bot.menu.type === "furnace" && bot.menu.properties[2] > 5);
    bot.closeMenu();

    await run("summon villager 0 64 2 {NoAI:true,Offers:{Recipes:[{buy:{id:emerald,count:2},sell:{id:diamond}}]}}");
    bot.useOnEntity(await until(() => bot.nearestEntity("villager")));
    const [trade] = await until(() => bot.menu.trades.length > 0 && bot.menu.trades);
    expect(trade).toMatchObject({ price: { name: "emerald", count: 2 }, result: { name: "diamond" }, uses: 0 });
    bot.selectTrade(0);
    await game.sleep(3);
    bot.clickSlot(2, 0, "quick_move");
    await until(() => bot.menu.trades[0].uses === 2);
    expect(bot.inventory.count("diamond")).toBe(2);
  });

  it("eats, swaps hands and drops, as another player sees", async () => {
    const { bot, run, spawn, until } = await play();
    const alex = await spawn("Alex", at(0, -3));
    const seen = alex.nearestEntity("player");
    await run("give Bob golden_apple 3", "item replace entity Bob armor.head with iron_helmet");
    bot.useItem();
    await until(() => seen.usingHand === "mainhand");
    await until(() => !bot.usingItem && bot.effects.absorption === 1 && seen.usingHand === null);
    bot.dropSelectedItem();
    expect((await until(() => alex.nearestEntity("item"))).item).toEqual({ name: "golden_apple", count: 1 });
    bot.swapHands();
    await until(() => seen.equipment.offhand);
    expect(seen.equipment).toMatchObject({ mainhand: null, offhand: { count: 1 }, head: { name: "iron_helmet" } });
  });

  it("clicks through a minigame's menu", async () => {
    const { game, bot, until } = await play();
    const closes = collect(bot, "menuClose");
    const player = game.minigame.player("Bob");
    const buttons = [{ item: "compass", label: "Play", slot: 4, onClick: () => player.closeMenu() }];
    player.openMenu({ title: "Lobby", rows: 1, buttons });
    await until(() => bot.menu.title?.text === "Lobby");
    expect(await bot.clickItem("Play")).toBe(4);
    await until(() => closes.length === 1);
    expect(bot.inventory.count("compass")).toBe(0);
  });
}
