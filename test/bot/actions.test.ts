import { expect, test } from "vitest";
import { at, cell, collect, LAGS, play } from "./helpers.ts";

const NEAR = cell(2, 64, 0);
const typesOf = ({ actions }) => actions.map(({ type }) => type);

test("runs where it looks, lets go, and says so", async () => {
  const { game, bot } = await play();
  const heard = collect(bot, "message");
  bot.lookAt({ x: 10.5, y: 65.6, z: 0.5 });
  bot.input = { forward: true, sprint: true };
  await game.sleep(40);
  bot.input = null;
  bot.chat("I'm here!");
  await game.sleep(1);
  expect(bot.pos.x).toBeGreaterThan(11);
  expect(heard).toMatchObject([{ kind: "chat", text: "I'm here!", sender: "Bob" }]);
});

test("hits a penned pig until it is dead, turning to it first", async () => {
  const { game, bot, summon } = await play(["fill 1 64 -1 3 64 1 oak_fence", "setblock 2 64 0 air"], {
    pos: at(1, 0, 65.5),
  });
  const pig = await summon("pig", at(2, 0));
  const deaths = collect(bot, "entityDeath");
  for (let hits = 0; pig.alive && hits < 20; hits++) {
    bot.attack(pig);
    await game.sleep(15);
  }
  expect(deaths).toEqual([{ entity: pig }]);
  expect(bot.entities).not.toContain(pig);
});

test("a swing starts the charge over, and others see it", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(6, 0));
  const swings = collect(ann, "entitySwing");
  await run("give Bob iron_sword");
  await game.sleep(20);
  expect(bot.attackCharge).toBe(1);
  expect(bot.attack(ann)).toBe(false);
  await game.sleep(2);
  expect(bot.attackCharge).toBeCloseTo(0.2);
  expect([swings.length, ann.health]).toEqual([1, 20]);
});

test("digs stone by hand in 150 ticks with a swing in each, and pauses before the next block", async () => {
  const { game, bot, tap, until } = await play(["setblock 2 64 0 stone", "setblock 0 64 2 dirt"]);
  expect(bot.dig(NEAR)).toBe(true);
  expect(await until(() => !bot.digging)).toBe(150);
  expect([game.blockAt(NEAR).name, tap.actions("swing").length]).toEqual(["air", 150]);
  expect(tap.actions("dig")[0]).toMatchObject({ side: "west", sequence: 1 });
  bot.dig(cell(0, 64, 2));
  expect(await until(() => !bot.digging)).toBe(5 + 15);
});

test("stopping, or taking another tool, starts a dig over", async () => {
  const { game, bot, run, tap, until } = await play(["setblock 2 64 0 stone"]);
  await run("item replace entity Bob hotbar.1 with diamond_pickaxe");
  bot.dig(NEAR);
  await game.sleep(100);
  bot.stopDigging();
  expect(bot.digging).toBe(false);
  bot.dig(NEAR, "up");
  await game.sleep(100);
  bot.selectSlot(1);
  expect(await until(() => !bot.digging)).toBe(6);
  expect(tap.actions("dig").map(({ stage, sequence }) => `${stage} ${sequence}`)).toEqual([
    "start 1",
    "cancel 0",
    "start 2",
    "cancel 0",
    "start 3",
    "finish 4",
  ]);
});

test.each([
  ["out of reach", cell(9, 63, 0), []],
  ["in the air", NEAR, []],
  ["in adventure mode", cell(2, 63, 0), ["gamemode adventure Bob"]],
  ["beyond the border", cell(3, 63, 0), ["worldborder set 4"]],
])("does not dig %s", async (_where, pos, commands) => {
  const { game, bot, run, tap } = await play();
  await run(...commands);
  expect([bot.dig(pos), bot.digging]).toEqual([false, false]);
  await game.sleep(1);
  expect(tap.actions("dig")).toEqual([]);
});

test("opens a chest, shift-clicks its first slot and closes it", async () => {
  const { game, bot } = await play(["setblock 2 64 0 chest", "item replace block 2 64 0 container.0 with apple 3"]);
  const opened = collect(bot, "menuOpen");
  bot.useOnBlock(NEAR);
  await game.sleep(1);
  expect(bot.menu).toMatchObject({ type: "generic_9x3", size: 63, title: { text: "Chest" } });
  expect([opened, bot.getMenuItem(0)]).toEqual([[bot.menu], { name: "apple", count: 3 }]);
  bot.clickSlot(0, 0, "quick_move");
  bot.closeMenu();
  await game.sleep(1);
  expect([bot.menu.type, bot.inventory.count("apple"), bot.inventory.find("apple")]).toEqual(["inventory", 3, 8]);
});

test("places a torch from the off hand, and swings that hand", async () => {
  const { game, bot, run, tap } = await play();
  await run("item replace entity Bob weapon.offhand with torch 2");
  bot.useOnBlock(cell(2, 63, 0), "up", "offhand");
  expect(bot.blockAt(NEAR).name).toBe("torch");
  await game.sleep(1);
  expect([game.blockAt(NEAR).name, bot.offHandItem.count]).toEqual(["torch", 1]);
  expect(tap.turns.at(-1).actions).toMatchObject([
    { type: "useOnBlock", hand: "offhand" },
    { type: "swing", hand: "offhand" },
  ]);
});

test("a click that depends on a new look or on sneaking waits until the game knows of it", async () => {
  const { game, bot, run } = await play(["setblock 0 64 2 chest"]);
  await run("give Bob oak_stairs 2");
  bot.useOnBlock(cell(2, 63, 0), "up");
  bot.lookAt(at(-9, 0));
  await game.sleep(2);
  expect(game.blockAt(NEAR).properties.facing).toBe("east");
  bot.input = { sneak: true };
  bot.useOnBlock(cell(0, 64, 2), "up");
  await game.sleep(2);
  expect([game.blockAt(cell(0, 65, 2)).name, bot.menu.type]).toEqual(["oak_stairs", "inventory"]);
});

test("a hotbar change comes first in a turn, and a use carries the look of its turn", async () => {
  const { game, bot, run, tap } = await play();
  await run("item replace entity Bob hotbar.3 with snowball 2");
  bot.selectSlot(3);
  bot.lookAt(at(9, 0));
  bot.useItem();
  bot.selectSlot(0);
  bot.lookAt(at(-9, 0));
  await game.sleep(2);
  const [first, second] = tap.turns.slice(-2);
  expect([typesOf(first), typesOf(second)]).toEqual([["selectSlot", "useItem", "swing"], ["selectSlot"]]);
  expect(first.actions[1]).toMatchObject({ yaw: first.movement.yaw, pitch: first.movement.pitch, sequence: 1 });
  expect([bot.yaw, bot.inventory.count("snowball")]).toEqual([90, 1]);
  expect(bot.nearestEntity("snowball").velocity.x).toBeGreaterThan(1);
});

test.each(LAGS)("eats for 32 ticks, slowed meanwhile (lag %i)", async (lag) => {
  const { bot, run, until } = await play([], { lag });
  await run("give Bob bread 2", "food Bob 10");
  bot.input = { forward: true };
  bot.useItem();
  expect(await until(() => !bot.usingItem)).toBe(32 + 2 * lag);
  expect([bot.food, bot.inventory.count("bread")]).toEqual([15, 1]);
  expect(bot.walked).toBeLessThan(2);
});

test("draws a bow and lets go, along the look of that moment", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(-6, 0));
  await run("give Bob bow", "give Bob arrow");
  bot.useItem();
  await game.sleep(20);
  expect(ann.nearestEntity("player")).toMatchObject({
    usingHand: "mainhand",
    equipment: { mainhand: { name: "bow" } },
  });
  bot.lookAt(ann.eyes);
  bot.stopUsingItem();
  await game.sleep(6);
  expect(ann.health).toBeLessThanOrEqual(14);
});

test("drops one item or the stack where it looks, and another bot picks them up", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(3, 0));
  const picked = collect(ann, "pickUp");
  await run("give Bob dirt 5");
  bot.lookAt(ann.eyes);
  bot.dropSelectedItem();
  expect(bot.mainHandItem.count).toBe(4);
  await game.sleep(5);
  expect(bot.nearestEntity("item").item).toEqual({ name: "dirt", count: 1 });
  bot.dropSelectedItem(true);
  await game.sleep(60);
  expect([bot.mainHandItem, ann.inventory.count("dirt")]).toEqual([null, 5]);
  expect(picked.reduce((sum, { count }) => sum + count, 0)).toBe(5);
});

test("swaps hands, and dresses an armour stand", async () => {
  const { game, bot, run, summon } = await play();
  const stand = await summon("armor_stand", at(2, 0));
  await run("item replace entity Bob weapon.offhand with iron_helmet");
  bot.swapHands();
  await game.sleep(1);
  expect(bot.useOnEntity(stand)).toBe(true);
  await game.sleep(1);
  expect([stand.equipment.head?.name, bot.mainHandItem]).toEqual(["iron_helmet", null]);
});

test("trades with a villager", async () => {
  const { game, bot, run, summon } = await play();
  bot.useOnEntity(await summon("villager", at(2, 0)));
  await game.sleep(1);
  const [{ price, result }] = bot.menu.trades;
  await run(`give Bob ${price.name} ${price.count}`);
  bot.selectTrade(0);
  bot.clickSlot(2, 0, "quick_move");
  bot.closeMenu();
  await game.sleep(1);
  expect([bot.inventory.count(price.name), bot.inventory.count(result.name)]).toEqual([0, result.count]);
});

test.each(LAGS)("runs commands as itself, each with its own output (lag %i)", async (lag) => {
  const { bot, run } = await play([], { lag });
  expect((await bot.execute("gamemode creative")).result).toBe(0);
  await run("op Bob", "give Bob dirt 7");
  const [mode, cleared] = await Promise.all([
    bot.execute("/gamemode creative"),
    bot.execute("clear @s minecraft:dirt"),
  ]);
  expect([mode.result, bot.gameMode]).toEqual([1, "creative"]);
  expect(cleared).toEqual({ result: 7, output: "Removed 7 item(s) from player Bob" });
});

test("F12: a click by name waits for the item, uses the live menu, and leaves no phantom", async () => {
  const { game, bot, tap } = await play();
  tap.passes = ({ type }) => type !== "clickSlot";
  const item = { name: "compass", count: 1, customName: { text: "Play", rich: "Play" } };
  const open = (menuId) => ({
    type: "openMenu",
    menuId,
    menuType: "generic_9x3",
    title: { text: "Games", rich: "Games" },
  });
  const items = (menuId, stateId, shown) => {
    return { type: "menuItems", menuId, stateId, items: Array(63).fill(null).with(13, shown), cursor: null };
  };
  const clicked = bot.clickItem("Play", { mode: "quick_move" });
  tap.inject(open(1), items(1, 1, null));
  await game.sleep(5);
  tap.inject(open(2), items(2, 1, null), { type: "menuSlot", menuId: 2, stateId: 7, slot: 13, item });
  expect(await clicked).toBe(13);
  tap.inject(items(2, 8, item));
  await game.sleep(1);
  expect(tap.actions("clickSlot")).toMatchObject([{ menuId: 2, stateId: 7, slot: 13 }]);
  expect([bot.inventory.count("compass"), bot.getMenuItem(13)]).toEqual([0, item]);
  expect(await bot.clickItem("stone", { timeout: 3 })).toBeNull();
});

test("an item that must rest is not foreseen to work, and the bot tells how long", async () => {
  const { game, bot, run, tap } = await play();
  await run("give Bob ender_pearl 3");
  bot.lookAt(at(0, 0, 200));
  bot.useItem();
  await game.sleep(1);
  expect([bot.cooldownOf("minecraft:ender_pearl"), bot.cooldownOf("shield")]).toEqual([20, 0]);
  bot.useItem();
  await game.sleep(20);
  expect([tap.actions("swing").length, bot.cooldownOf("ender_pearl"), bot.mainHandItem.count]).toEqual([1, 0, 2]);
  bot.useItem();
  await game.sleep(1);
  expect(bot.mainHandItem.count).toBe(1);
});

test("a shield that an axe has hit stays down until it has rested", async () => {
  const { game, bot, run, until } = await play();
  const ann = await game.spawn("Ann", at(0, 2));
  await run("give Bob shield", "give Ann iron_axe");
  bot.useItem();
  await game.sleep(25);
  ann.attack(bot);
  await game.sleep(1);
  bot.useItem();
  expect(bot.usingItem).toBe(false);
  expect(await until(() => bot.cooldownOf("shield") === 0)).toBe(100);
  bot.useItem();
  await game.sleep(5);
  expect(bot.usingItem).toBe(true);
});

test("a click beside the window drops what the cursor holds", async () => {
  const { game, bot, run } = await play();
  await run("give Bob dirt 5");
  bot.clickSlot(36);
  bot.clickSlot(-999);
  await game.sleep(3);
  expect([bot.inventory.count("dirt"), bot.nearestEntity("item").item]).toEqual([0, { name: "dirt", count: 5 }]);
});

test("a command that runs once for each player gives the sum of its results", async () => {
  const { game, bot, run } = await play();
  await game.spawn("Ann", at(2, 0));
  await run("op Bob", "give @a dirt 3");
  expect((await bot.execute("execute as @a run clear @s dirt")).result).toBe(6);
});

test("it stops sprinting in the tick after it lets go of the sprint key", async () => {
  const { game, bot } = await play();
  const sprinting = [];
  for (const sprint of [true, false]) {
    bot.input = { forward: true, sprint };
    await game.sleep(1);
    sprinting.push(bot.sprinting);
  }
  expect(sprinting).toEqual([true, false]);
});

test("it swings the hand whose hoe has tilled, and is told of an item that the sandbox does not model", async () => {
  const { game, bot, run, tap } = await play(["setblock 2 63 0 dirt"]);
  await run("item replace entity Bob weapon.offhand with iron_hoe", "give Bob wind_charge", "give Bob bone_meal");
  await game.sleep(1);
  const messages = collect(bot, "message");
  bot.useOnBlock(cell(2, 63, 0), "up", "offhand");
  bot.useItem();
  await game.sleep(2);
  bot.selectSlot(1);
  bot.useOnBlock(cell(2, 63, 0));
  await game.sleep(2);
  expect(tap.actions("swing")).toEqual([{ type: "swing", hand: "offhand" }]);
  expect(messages.map(({ text }) => /does not model what (\w+)/.exec(text)[1])).toEqual(["wind_charge", "bone_meal"]);
});
