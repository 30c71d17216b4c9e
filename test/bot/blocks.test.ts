import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { at, cage, cell, failed, LAGS, OK, play } from "./helpers.ts";

const FAR = cell(12, 64, 0);
const BURIED = "fill 11 63 -1 13 65 1 obsidian";

/** The most that the look changed from one turn to the next, in degrees. */
function sharpestTurn({ turns }) {
  const looks = turns.map(({ movement }) => movement).filter(Boolean);
  return Math.max(...looks.slice(1).map(({ yaw, pitch }, i) => Math.hypot(yaw - looks[i].yaw, pitch - looks[i].pitch)));
}

describe("startBreakBlock", () => {
  test.each(LAGS)("walks round a wall, turns like a player and digs (lag %i)", async (lag) => {
    const { game, bot, run, tap } = await play(["setblock 12 64 0 stone", "fill 10 64 -3 10 67 3 dirt"], { lag });
    await run("give Bob iron_pickaxe");
    const task = bot.startBreakBlock(FAR);
    const progress = new Set();
    for (; bot.busy; await game.sleep(1)) progress.add(task.progress);
    expect(task).toMatchObject({ type: "breakBlock", status: "finished", target: FAR, progress: 1 });
    expect(progress.size).toBe(8);
    expect(game.blockAt(FAR).name).toBe("air");
    expect(tap.actions("dig").map(({ stage, sequence }) => [stage, sequence])).toEqual([
      ["start", 1],
      ["finish", 2],
    ]);
    expect(tap.actions("swing")).toHaveLength(8);
    expect(sharpestTurn(tap)).toBeLessThanOrEqual(45.01);
  });

  test("breaks blocks of any shape, anywhere that can be seen from the ground", async () => {
    const { game, bot, run } = await play();
    await run("gamemode creative Bob");
    const blocks = fc.constantFrom(
      "dirt",
      "oak_slab",
      "oak_fence",
      "glass_pane",
      "cobweb",
      "oak_stairs",
      "chain_command_block",
    );
    const place = fc.record({
      x: fc.integer({ min: -9, max: 9 }),
      y: fc.integer({ min: 66, max: 69 }),
      z: fc.integer({ min: -9, max: 9 }),
    });
    const property = fc.asyncProperty(blocks, place, async (block, pos) => {
      await run(`setblock ${pos.x} ${pos.y} ${pos.z} ${block}`);
      expect(await bot.startBreakBlock(pos).done).toEqual(OK);
      expect(game.blockAt(pos).name).toBe("air");
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("walks to a block that it has not been sent yet", async () => {
    const { bot } = await play(["fill 0 63 0 300 63 0 stone", "setblock 300 64 0 dirt"]);
    expect(bot.blockAt(cell(300, 64, 0))).toBeNull();
    expect(await bot.startBreakBlock(cell(300, 64, 0), { sprint: true }).done).toEqual(OK);
  });

  test("steps off a block over lava before it digs", async () => {
    const { bot } = await play(["setblock 0 63 0 dirt", "setblock 0 62 0 lava"]);
    expect(await bot.startBreakBlock(cell(0, 63, 0)).done).toEqual(OK);
    expect(await bot.startStay({ duration: 20 }).done).toEqual(OK);
    expect([bot.pos.y, bot.damageTaken]).toEqual([64, 0]);
  });

  test.each([
    ["air", OK],
    ["dirt", failed("target_changed")],
  ])("ends when something else makes the block %s", async (block, result) => {
    for (const ticks of [5, 80]) {
      const { game, bot, run } = await play(["setblock 12 64 0 stone"]);
      bot.startBreakBlock(FAR);
      await game.sleep(ticks);
      await run(`setblock 12 64 0 ${block}`);
      expect(await bot.awaitTask(3)).toEqual(result);
      expect(bot.digging).toBe(false);
    }
  });

  test.each([
    ["invalid_target", []],
    ["invalid_target", ["setblock 12 64 0 water"]],
    ["unbreakable", ["setblock 12 64 0 bedrock"]],
    ["not_allowed", ["setblock 12 64 0 dirt", "gamemode adventure Bob"]],
    ["not_allowed", ["setblock 12 64 0 dirt", "worldborder set 10"]],
    ["no_path", ["setblock 12 64 0 dirt", ...cage(0, 0)]],
  ])("does not start: %s", async (reason, commands) => {
    const { bot, run } = await play();
    await run(...commands);
    expect(bot.startBreakBlock(FAR)).toMatchObject({ status: "failed", reason });
  });

  test("fails on a block that it cannot see from anywhere", async () => {
    const { bot } = await play([BURIED]);
    expect(await bot.startBreakBlock(FAR).done).toEqual(failed("unreachable"));
  });

  test.each(LAGS)("F16: a block that the game puts back is not allowed, after two tries (lag %i)", async (lag) => {
    const { game, bot, tap } = await play(["setblock 12 64 0 dirt"], { lag });
    game.minigame.on("break", (event) => event.cancel());
    expect(await bot.startBreakBlock(FAR).done).toEqual(failed("not_allowed"));
    expect(tap.actions("dig").filter(({ stage }) => stage === "finish")).toHaveLength(2);
    expect(bot.blockAt(FAR).name).toBe("dirt");
  });

  test("spawn protection is not allowed either, but for an operator", async () => {
    const { bot, run } = await play(["setblock 12 64 0 dirt"], { spawnProtection: 16 });
    expect(await bot.startBreakBlock(FAR).done).toEqual(failed("not_allowed"));
    await run("op Bob");
    expect(await bot.startBreakBlock(FAR).done).toEqual(OK);
  });

  test("F16: a game that never answers is not believed", async () => {
    const { bot, tap } = await play(["setblock 2 64 0 dirt"]);
    tap.passes = ({ type }) => type !== "dig";
    expect(await bot.startBreakBlock(cell(2, 64, 0)).done).toEqual(failed("not_allowed"));
    expect(bot.blockAt(cell(2, 64, 0)).name).toBe("dirt");
  });

  test.each(LAGS)("F16: it sees the sand that falls into the gap (lag %i)", async (lag) => {
    const { game, bot } = await play(["fill 2 64 0 2 65 0 sand"], { lag });
    for (const refill of ["sand", "air"]) {
      expect(await bot.startBreakBlock(cell(2, 64, 0)).done).toEqual(OK);
      await game.sleep(30);
      expect(bot.blockAt(cell(2, 64, 0)).name).toBe(refill);
    }
  });
});

describe("startPlaceBlock", () => {
  test.each(LAGS)("places a block that faces it, and uses one up (lag %i)", async (lag) => {
    const { game, bot, run, tap } = await play([], { lag });
    await run("give Bob furnace 2");
    const task = bot.startPlaceBlock(FAR);
    expect(await task.done).toEqual(OK);
    expect(game.blockAt(FAR)).toMatchObject({ name: "furnace", properties: { facing: "west" } });
    expect(bot.inventory.count("furnace")).toBe(1);
    expect(task).toMatchObject({ type: "placeBlock", target: FAR, hand: "mainhand" });
    expect(sharpestTurn(tap)).toBeLessThanOrEqual(45.01);
  });

  test.each([
    [{ against: "east" }, { name: "wall_torch", properties: { facing: "west" } }],
    [{}, { name: "torch" }],
  ])("a torch from the off hand, with %o", async (options, block) => {
    const { game, bot, run } = await play(["fill 3 64 0 3 66 0 stone"]);
    await run("item replace entity Bob weapon.offhand with torch");
    expect(await bot.startPlaceBlock(cell(2, 64, 0), { hand: "offhand", ...options }).done).toEqual(OK);
    expect(game.blockAt(cell(2, 64, 0))).toMatchObject(block);
  });

  test.each([
    ["where it stands", [], cell(0, 64, 0)],
    ["in grass", ["setblock 3 63 0 grass_block", "setblock 3 64 0 short_grass"], cell(3, 64, 0)],
    ["in water", ["setblock 3 62 0 stone", "setblock 3 63 0 water"], cell(3, 63, 0)],
    ["on a chest, which stays shut", ["setblock 3 64 0 chest"], cell(3, 65, 0)],
    ["under a roof", ["setblock 3 68 0 stone"], cell(3, 67, 0)],
    ["on the far side of a pillar", ["setblock 3 66 0 stone"], cell(4, 66, 0)],
  ])("places %s", async (_where, build, pos) => {
    const { game, bot, run } = await play(build);
    await run("give Bob dirt");
    expect(await bot.startPlaceBlock(pos).done).toEqual(OK);
    expect([game.blockAt(pos).name, bot.menu.type, bot.input.sneak]).toEqual(["dirt", "inventory", false]);
  });

  test.each([
    ["hand_empty", [], FAR],
    ["not_a_block", ["give Bob stick"], FAR],
    ["occupied", ["give Bob dirt"], cell(12, 63, 0)],
    ["cannot_place", ["give Bob dirt"], cell(12, 70, 0)],
    ["cannot_place", ["give Bob dirt", "setblock 0 319 0 stone"], cell(0, 320, 0)],
    ["not_allowed", ["give Bob dirt", "gamemode adventure Bob"], FAR],
    ["no_path", ["give Bob dirt", ...cage(0, 0)], FAR],
  ])("does not start: %s", async (reason, commands, pos) => {
    const { bot, run } = await play();
    await run(...commands);
    expect(bot.startPlaceBlock(pos)).toMatchObject({ status: "failed", reason });
  });

  test.each([
    ["occupied", "dirt", ["setblock 12 64 0 stone"]],
    ["occupied", "dirt", ["summon armor_stand 12 64 0"]],
    ["cannot_place", "oak_sapling", []],
    ["cannot_place", "dirt", ["setblock 12 63 0 air"]],
    ["unreachable", "dirt", [BURIED, "setblock 12 64 0 air"]],
  ])("fails as %s with %s after %o, and uses nothing up", async (reason, item, commands) => {
    const { bot, run } = await play();
    await run(`give Bob ${item}`);
    const task = bot.startPlaceBlock(FAR);
    await run(...commands);
    expect(await task.done).toEqual(failed(reason));
    expect(bot.inventory.count(item)).toBe(1);
  });

  test.each(LAGS)("a block that the game refuses is taken back (lag %i)", async (lag) => {
    const { game, bot, run } = await play([], { lag });
    game.minigame.on("place", (event) => event.cancel());
    await run("give Bob dirt");
    expect(await bot.startPlaceBlock(FAR).done).toEqual(failed("cannot_place"));
    expect([bot.blockAt(FAR).name, bot.inventory.count("dirt")]).toEqual(["air", 1]);
  });

  test.each(LAGS)("of two bots that place one block at once, the slower finds it occupied (lag %i)", async (lag) => {
    const { game, bot, run } = await play([], { lag });
    const ann = await game.spawn("Ann", at(0, 2));
    await run("give @a dirt 2");
    for (const builder of [bot, ann]) builder.lookAt(at(0, 1));
    const tasks = [bot, ann].map((builder) => builder.startPlaceBlock(cell(0, 64, 1), { against: "down" }));
    const results = [await tasks[0].done, await tasks[1].done];
    expect(results).toContainEqual(failed("occupied"));
    expect([bot, ann].map(({ mainHandItem }) => mainHandItem.count)).toEqual(results.map(({ ok }) => (ok ? 1 : 2)));
  });

  test("a game that uses no block up still has it placed", async () => {
    const { game, bot, run, tap } = await play();
    await game.spawn("Ann", at(0, 3));
    await run("give Bob dirt");
    tap.holds = ({ type }) => ["menuSlot", "menuItems", "inventorySlot"].includes(type);
    expect([await bot.startPlaceBlock(cell(0, 64, 1)).done, bot.inventory.count("dirt")]).toEqual([OK, 1]);
  });

  test("is not allowed where the game says that the spawn is protected", async () => {
    const { bot, run, tap } = await play([], { spawnProtection: 16, pos: at(9, 0) });
    const notice = { type: "message", kind: "actionBar", text: "", rich: { translate: "build.spawn_protection" } };
    tap.passes = ({ type }) => type !== "useOnBlock" || tap.inject(notice);
    await run("give Bob dirt");
    expect(await bot.startPlaceBlock(FAR).done).toEqual(failed("not_allowed"));
  });
});

describe("startBreakBlock keeps out of harm's way", () => {
  const POOL = ["fill 3 50 -3 9 62 3 stone", "fill 4 52 -2 8 63 2 water"];

  test.each([
    ["at the bottom of a pool", [...POOL, "give Bob diamond_pickaxe"], cell(6, 51, 0), at(0, 0)],
    ["from a ladder", ["fill 3 64 0 3 80 0 dirt", "fill 2 64 0 2 80 0 ladder[facing=west]"], cell(2, 78, 0), at(0, 0)],
    ["whose rim it stands on", ["fill 0 75 0 3 75 0 dirt"], cell(0, 75, 0), { x: -0.2, y: 76, z: 0.5 }],
    ["overhead, that bears sand", ["setblock 0 66 0 dirt", "fill 0 67 0 0 69 0 sand"], cell(0, 66, 0), at(0, 0)],
  ])("with a block %s", async (_where, commands, target, pos) => {
    const { game, bot, run } = await play();
    await run(...commands);
    await game.teleport(bot, pos);
    bot.startBreakBlock(target);
    expect(await bot.awaitTask(400)).toEqual(OK);
    await game.sleep(100);
    expect(bot.damageTaken).toBe(0);
  });

  test("with one that takes longer than a breath", async () => {
    const { bot } = await play(POOL);
    bot.startBreakBlock(cell(6, 51, 0));
    expect([await bot.awaitTask(1000), bot.damageTaken]).toEqual([failed("unreachable"), 0]);
  });
});

test.each([cell(2, 65, 0), cell(2, 64, 1)])(
  "it sneaks to put scaffolding just where it is told to: %o",
  async (pos) => {
    const { game, bot, run } = await play(["setblock 2 64 0 scaffolding[distance=0]"]);
    await run("give Bob scaffolding");
    await game.sleep(1);
    expect(await bot.startPlaceBlock(pos, { against: pos.z === 1 ? "north" : "down" }).done).toEqual(OK);
    expect(game.blockAt(pos).name).toBe("scaffolding");
  },
);
