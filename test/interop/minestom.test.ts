import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { connect } from "tickhop";
import { afterAll, describe, test } from "vitest";
import { MINESTOM_VERSIONS } from "../../interop/jdk.js";
import { goodsOf } from "./goods.ts";
import { startMinestom } from "./minestom.ts";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PATIENCE = { timeout: 20_000 };
const CHEST_SLOTS = 27;
const COURSES = ["jump-gaps-one-two-three", "climb-ladder-up", "swim-across", "recover-gate-shut"];

describe.concurrent.each(MINESTOM_VERSIONS)("Minestom %s", async (version) => {
  const server = await startMinestom(version);
  const game = await connect({ port: server.port, operator: "Builder", viewDistance: 3 });
  const { goods, rareGoods, oddGoods } = goodsOf(version);
  let plots = 0;

  afterAll(async () => {
    await game.close();
    await server.stop();
  });

  /** The server's own record. */
  const inspect = async (what) => answerIn(await game.command(`inspect ${what}`));
  /** A bot on level ground of its own, and a cell `dx` blocks east of it. */
  async function spawn(name) {
    const z = 24 * ++plots;
    const bot = await game.spawn(name, { x: 0.5, y: 64, z: z + 0.5 });
    return { bot, east: (dx) => ({ cell: { x: dx, y: 64, z }, words: `${dx} 64 ${z}` }) };
  }
  async function give(expect, bot, item, count = 1) {
    await game.command(`give ${bot.name} ${item} ${count}`);
    await expect.poll(() => bot.inventory.count(item), PATIENCE).toBe(count);
  }
  /** Has the bot walk 4 blocks, and the server agree. */
  async function walks(expect, bot) {
    const goal = { ...bot.pos, x: bot.pos.x + 4 };
    // After a respawn, the chunks come later than the place.
    await expect.poll(() => bot.blockAt(bot.pos) && bot.blockAt(goal), PATIENCE).not.toBeNull();
    expect(await bot.startPathTo(goal).done).toMatchObject({ ok: true });
    await expect
      .poll(async () => Math.floor((await inspect(`player ${bot.name}`)).pos.x), PATIENCE)
      .toBe(Math.floor(goal.x));
  }
  async function duel(attackerName, targetName, distance) {
    const { bot, east } = await spawn(attackerName);
    const target = await game.spawn(targetName, { ...bot.pos, x: east(distance).cell.x + 0.5 });
    return { bot, target };
  }
  /** Carries each stack from a chest to the slot below, on the cursor. Gives the names that the server has in the inventory. */
  async function unpackChest(expect, name, stacks) {
    const { bot, east } = await spawn(name);
    const { cell, words } = east(2);
    await game.command(`setblock ${words} chest`);
    for (const stack of stacks) await game.command(`stock ${words} ${stack}`);
    expect(bot.useOnBlock(cell)).toBe(true);
    await expect.poll(() => bot.getMenuItem(stacks.length - 1), PATIENCE).not.toBeNull();
    for (const slot of stacks.keys()) {
      bot.clickSlot(slot);
      bot.clickSlot(slot + CHEST_SLOTS);
      // Minestom echoes each click. An echo that is only half in would put the stack back on the cursor.
      await bot.execute("inspect block 0 0 0");
    }
    await expect.poll(() => inspect(`chest ${words}`), PATIENCE).toEqual({});
    return Object.keys((await inspect(`player ${name}`)).items);
  }
  function course(...args) {
    const flags = ["--server", `127.0.0.1:${server.port}`, "--operator", "Surveyor", "--json"];
    return new Promise((resolve) => {
      execFile(process.execPath, [inProject("dist/cli/main.js"), "course", ...args, ...flags], (error, output) => {
        resolve({ code: error?.code ?? 0, ...JSON.parse(output) });
      });
    });
  }

  test("tickhop course builds only in the air, walks jumps, ladders, water and a gate, and leaves nothing", async ({
    expect,
  }) => {
    const files = [...COURSES, "jump-hungry-two"].map((name) => inProject(`test/courses/${name}.json`));
    const onTheGround = await course(files[0], "--at", "0,64,-100");
    expect(onTheGround).toMatchObject({ code: 2, error: expect.stringContaining("is stone") });

    const { code, courses } = await course(...files, "--at", "0,100,-100", "--trace");
    expect(courses.map(({ name, passed, reason }) => [name, passed, reason])).toEqual([
      ...COURSES.map((name) => [name, true, null]),
      ["jump-hungry-two", null, expect.stringContaining("player.food")],
    ]);
    expect(code).toBe(0);
    const [x, y, z] = courses[3].trace.at(-1).map(Math.floor);
    expect(await inspect(`block ${x} ${y - 1} ${z}`)).toBe("air");
  });

  test("digs and places", async ({ expect }) => {
    const { bot, east } = await spawn("Mason");
    const { cell, words } = east(7);
    await game.command(`setblock ${words} stone`);
    await give(expect, bot, "iron_pickaxe");
    await give(expect, bot, "bricks", 5);
    expect(await bot.startBreakBlock(cell).done).toMatchObject({ ok: true });
    expect(await inspect(`block ${words}`)).toBe("air");

    bot.selectSlot(1);
    expect(await bot.startPlaceBlock(cell).done).toMatchObject({ ok: true });
    expect(await inspect(`block ${words}`)).toBe("bricks");
    expect((await inspect("player Mason")).items.bricks).toBe(4);
    expect(bot.inventory.count("bricks")).toBe(4);
  });

  test("moves items out of a chest and into it", async ({ expect }) => {
    const { bot, east } = await spawn("Porter");
    const { cell, words } = east(3);
    await game.command(`setblock ${words} chest`);
    for (const stack of goods) await game.command(`stock ${words} ${stack}`);
    const stock = await inspect(`chest ${words}`);
    expect(Object.keys(stock)).toHaveLength(goods.length);

    expect(await bot.startTakeFrom(cell).done).toMatchObject({ ok: true });
    expect((await inspect("player Porter")).items).toEqual(stock);
    expect(bot.inventory.slots[bot.inventory.find("diamond_sword")].enchantments).toEqual({
      sharpness: 3,
      unbreaking: 1,
    });

    const items = Object.keys(stock).filter((item) => item !== "cobblestone");
    expect(await bot.startPutInto(cell, { item: items }).done).toMatchObject({ ok: true });
    expect(await bot.startPutInto(cell, { item: "cobblestone", count: 23 }).done).toMatchObject({ ok: true });
    expect(await inspect(`chest ${words}`)).toEqual({ ...stock, cobblestone: 23 });
    expect(bot.inventory.count("cobblestone")).toBe(17);
  });

  test("predicts its clicks on items with components", async ({ expect }) => {
    expect(await unpackChest(expect, "Clerk", goods)).toHaveLength(goods.length);
  });

  test.for([
    ["rare components", "Curator", rareGoods],
    ["components that Minestom lays out in its own way", "Collector", oddGoods],
  ])("reads a chest of items with %s", async ([, name, stock], { expect }) => {
    const { bot, east } = await spawn(name);
    const { cell, words } = east(2);
    await game.command(`setblock ${words} chest`);
    const stacks = [...stock, "dirt"];
    for (const stack of stacks) await game.command(`stock ${words} ${stack}`);
    expect(bot.useOnBlock(cell)).toBe(true);
    const names = () => stacks.map((_, slot) => bot.getMenuItem(slot)?.name);
    await expect.poll(names, PATIENCE).toEqual(stacks.map((stack) => stack.split("[")[0]));
  });

  test("fights to the death, and the loser respawns", async ({ expect }) => {
    const { bot, target } = await duel("Knight", "Squire", 6);
    await give(expect, bot, "diamond_sword");
    const wounds = [];
    target.on("damage", ({ amount, attacker }) => wounds.push([amount, attacker?.name]));
    expect(await bot.startAttack(target).done).toMatchObject({ ok: true });
    await expect.poll(() => target.alive, PATIENCE).toBe(false);
    // With MinestomPvP, only a hit at full charge deals a diamond sword's 7.
    expect(wounds.slice(0, 2)).toEqual(Array(2).fill([expect.closeTo(7), "Knight"]));

    target.respawn();
    await expect.poll(() => target.health, PATIENCE).toBe(20);
    await expect.poll(() => target.pos, PATIENCE).toEqual({ x: 0.5, y: 64, z: 0.5 });
    await walks(expect, target);
  });

  test("is knocked back by a hit", async ({ expect }) => {
    const { bot, target } = await duel("Boxer", "Sandbag", 2);
    await expect.poll(async () => (await inspect("player Sandbag")).onGround, PATIENCE).toBe(true);
    await expect.poll(() => bot.nearestEntity("player")?.pos, PATIENCE).toEqual(target.pos);
    const heights = [];
    game.drive(target, () => void heights.push(target.pos.y));
    expect(bot.attack(target)).toBe(true);
    await expect.poll(() => Math.max(...heights), PATIENCE).toBeCloseTo(64.965, 2);
    await game.sleep(30);
    // A push of 0.4 blocks a tick carries a player about 2 blocks.
    expect(target.pos.x - 2.5).toBeCloseTo(2, 1);
    await expect.poll(async () => (await inspect("player Sandbag")).pos.x, PATIENCE).toBeCloseTo(target.pos.x, 2);
  });

  if (version === "26.1") {
    test("hits with a bow by MinestomPvP's arrows", async ({ expect }) => {
      const { bot, target } = await duel("Archer", "Butt", 12);
      await give(expect, bot, "bow");
      await give(expect, bot, "arrow", 16);
      const task = bot.startAttack(target);
      expect(await task.done).toMatchObject({ ok: true });
      expect(task.mode).toBe("ranged");
      expect((await inspect("player Archer")).items.arrow).toBe(16 - task.shots);
    });

    test("hooks a player with MinestomPvP's rod, and pulls it", async ({ expect }) => {
      const { bot, target } = await duel("Angler", "Trout", 4);
      await give(expect, bot, "fishing_rod");
      bot.lookAt(target.eyes);
      bot.useItem();
      const bobber = () => target.nearestEntity("fishing_bobber");
      await expect.poll(bobber, PATIENCE).toMatchObject({ ownerId: bot.id, hookedId: target.id });
      await game.sleep(20);
      const { x } = target.pos;
      bot.useItem();
      await expect.poll(() => target.pos.x, PATIENCE).toBeLessThan(x - 0.3);
    });
  }

  test("reads a title, a sidebar and chat", async ({ expect }) => {
    const { bot } = await spawn("Reader");
    await game.command("title Reader Fight! Round one");
    await game.command("sidebar Reader Arena Deaths 1 Kills 3");
    await expect
      .poll(() => bot.sidebar?.lines.map(({ text, score }) => [text, score]), PATIENCE)
      .toEqual([
        ["Kills", 3],
        ["Deaths", 1],
      ]);
    expect([bot.title.text, bot.subtitle.text, bot.sidebar.title.text]).toEqual(["Fight!", "Round one", "Arena"]);
    expect(answerIn(await bot.execute("inspect block 0 63 0"))).toBe("stone");
  });

  test("reads a villager's trades", async ({ expect }) => {
    const { bot } = await spawn("Buyer");
    await game.command("trade Buyer emerald 3 book 1 bread 2");
    const [price, secondPrice, result] = [
      ["emerald", 3],
      ["book", 1],
      ["bread", 2],
    ].map(([name, count]) => ({ name, count }));
    await expect.poll(() => bot.menu?.trades, PATIENCE).toMatchObject([{ price, secondPrice, result }]);
  });

  test("sees a border move in the time that the server gives it", async ({ expect }) => {
    const { bot } = await spawn("Warden");
    const sizes = new Set();
    game.drive(bot, () => void sizes.add(bot.border.size));
    await game.command("border 20000 2");
    await expect.poll(() => bot.border.size, PATIENCE).toBe(20000);
    expect(sizes.size).toBeGreaterThan(2);
  });

  test("rides, is seen to ride, and is turned to face a player", async ({ expect }) => {
    const { bot, target: watcher } = await duel("Jockey", "Punter", 5);
    const { z } = bot.pos;
    await game.command("face Jockey Punter");
    await expect.poll(() => bot.yaw, PATIENCE).toBeCloseTo(-90);
    expect(bot.pitch).toBeCloseTo(0);

    await game.command("mount Jockey oak_boat");
    await game.command(`drive Jockey 2.5 66 ${z}`);
    const seat = { x: 2.5, y: expect.closeTo(65.5875), z };
    await expect.poll(() => bot.pos, PATIENCE).toEqual(seat);
    await expect.poll(() => watcher.entities.find(({ id }) => id === bot.id)?.pos, PATIENCE).toEqual(seat);
  });

  test("digs in adventure mode only what its tool can break", async ({ expect }) => {
    const { bot, east } = await spawn("Tourist");
    await game.command("gamemode adventure Tourist");
    await game.command(`setblock ${east(2).words} dirt`);
    await game.command(`setblock ${east(-2).words} sand`);
    await game.command('give Tourist iron_shovel[can_break={blocks:"minecraft:dirt"}]');
    await expect.poll(() => bot.mainHandItem?.name, PATIENCE).toBe("iron_shovel");
    expect(await bot.startBreakBlock(east(-2).cell).done).toMatchObject({ ok: false, reason: "not_allowed" });
    expect(await bot.startBreakBlock(east(2).cell).done).toMatchObject({ ok: true });
    expect(await inspect(`block ${east(2).words}`)).toBe("air");
  });

  test("changes world, and walks on", async ({ expect }) => {
    const { bot, east } = await spawn("Rover");
    const task = bot.startStay({ pos: east(1).cell });
    await game.command("world Rover the_nether");
    expect(await task.done).toEqual({ ok: false, reason: "other_dimension" });
    await expect.poll(() => bot.blockAt({ x: 4, y: 63, z: 0 })?.name, PATIENCE).toBe("netherrack");
    await expect.poll(() => bot.pos, PATIENCE).toEqual({ x: 0.5, y: 64, z: 0.5 });
    expect(bot.world).toBe("the_nether");
    await walks(expect, bot);
  });

  describe.sequential("afterwards", () => {
    // Alone, since Minestom throws if it has news for a player in the moment of its reconfiguration.
    test("survives a reconfiguration in mid-walk", async ({ expect }) => {
      const { bot, east } = await spawn("Phoenix");
      await give(expect, bot, "apple", 3);
      const task = bot.startPathTo(east(40).cell);
      // The start of a sprint is such news.
      await expect.poll(async () => (await inspect("player Phoenix")).pos.x, PATIENCE).toBeGreaterThan(4);
      await game.command("reconfigure Phoenix");
      expect(await task.done).toEqual({ ok: false, reason: "other_dimension" });
      await expect.poll(() => bot.pos, PATIENCE).toEqual({ x: 0.5, y: 64, z: 0.5 });
      await expect.poll(() => bot.blockAt({ x: 4, y: 63, z: 0 })?.name, PATIENCE).toBe("stone");
      await walks(expect, bot);
      expect(bot.inventory.count("apple")).toBe(3);
    });

    test("each side has read all packets, and every click named the right stacks", ({ expect }) => {
      expect(server.complaints).toEqual([]);
      expect([...game.host.meters.skipped, ...game.host.meters.losses]).toEqual([]);
    });

    // A click of 1.21.4 carries no hashes.
    if (version === "1.21.4") return;
    test("a component that bots cannot hash is noticed, and the click still counts", async ({ expect }) => {
      expect(await unpackChest(expect, "Glutton", ["brick[food={nutrition:1,saturation:1f}]"])).toEqual(["brick"]);
      await expect.poll(() => server.complaints[0], PATIENCE).toMatch(/^Wrong click from Glutton/);
    });
  });
});

/** A command's output may hold what others were told meanwhile, such as a death in another test. */
function answerIn({ output }) {
  return JSON.parse(output.split("\n").find((line) => /^["[{]/.test(line)));
}
