import { describe, expect, test } from "vitest";
import { FLOOR, run, stage, ticksUntil } from "../sandbox/helpers.ts";
import { cave, house, scatter } from "./buildings.js";
import { BODIES, jumpCourse, junkyard, walkAll } from "./worlds.js";

const at = (x, z, y = 64) => ({ x: x + 0.5, y, z: z + 0.5 });
const cellOf = ({ x, y, z }) => [x, y, z].map(Math.floor);
const turnBetween = (a, b) => Math.abs(((b - a + 540) % 360) - 180);

/** What `sample` gives in each tick of the running task. */
async function watch(game, bot, sample) {
  const samples = [sample()];
  await ticksUntil(game, () => samples.push(sample()) && !bot.busy);
  return samples;
}

describe("a task's life", () => {
  test("it runs, tells its options and progress, and finishes", async () => {
    const { game, bot } = await stage();
    expect([bot.task, await bot.awaitTask()]).toEqual([null, { ok: true }]);
    const task = bot.startPathTo(at(20, 0), { sprint: true });
    expect(task).toMatchObject({ type: "pathTo", status: "running", sprint: true, searchRange: 64, maxFall: 3 });
    expect(task).toMatchObject({ reachable: true, searching: false, traveled: 0, remainingDistance: 20 });
    expect(await bot.awaitTask(0)).toEqual({ ok: false, reason: "timeout" });
    expect(await bot.awaitTask(30)).toEqual({ ok: false, reason: "timeout" });
    expect([game.tick, bot.busy]).toEqual([30, true]);
    expect(task.traveled).toBeCloseTo(bot.pos.x - 0.5, 0);
    expect(task.traveled + task.remainingDistance).toBeCloseTo(20);
    expect(await task.done).toEqual({ ok: true });
    expect(task).toMatchObject({ status: "finished", traveled: 20, remainingDistance: 0 });
    await game.sleep(20);
    expect(cellOf(bot.pos)).toEqual([20, 64, 0]);
  });

  test.for([
    ["replaced", (bot) => bot.startPathTo(at(0, 9))],
    ["stopped", (bot) => bot.stopTask()],
    ["stopped", (bot) => Object.assign(bot, { input: null })],
    ["left", (bot) => bot.leave()],
  ])("it is interrupted as %s", async ([reason, interrupt]) => {
    const { game, bot } = await stage();
    const task = bot.startPathTo(at(20, 0));
    const waiting = bot.awaitTask();
    await game.sleep(5);
    interrupt(bot);
    expect([await waiting, task.status]).toEqual([{ ok: false, reason }, "interrupted"]);
  });

  test("it fails when the bot dies", async () => {
    const { game, bot } = await stage();
    const task = bot.startPathTo(at(20, 0));
    await game.command("kill Bob");
    expect(await task.done).toEqual({ ok: false, reason: "died" });
  });

  test("a misspelt option is an error that names the right one", async () => {
    const { bot } = await stage();
    expect(() => bot.startPathTo(at(5, 0), { sprnt: true })).toThrow('Did you mean "sprint"?');
    await expect(bot.findPath(at(5, 0), { maxfall: 4 })).rejects.toThrow('Did you mean "maxFall"?');
    expect(() => bot.startPathTo({ x: Number.NaN, y: 0, z: 0 })).toThrow("target: x");
  });
});

describe("goals that cannot be reached", () => {
  test("with no step to take there is no path, but with jumps the task starts and fails", async () => {
    const { bot } = await stage(["setblock 0 63 0 stone"]);
    expect(await bot.findPath(at(9, 0))).toBeNull();
    expect(bot.startPathTo(at(9, 0))).toMatchObject({ status: "failed", reason: "no_path" });
    expect(await bot.startPathTo(at(9, 0), { jumps: true }).done).toEqual({ ok: false, reason: "unreachable" });
  });

  test("while it works out jumps, it tells of the way on foot", async () => {
    const { game, bot } = await stage(["fill 0 63 0 2 63 0 stone", "fill 5 63 0 9 63 0 stone"]);
    const task = bot.startPathTo(at(9, 0), { jumps: true });
    expect(task).toMatchObject({ searching: true, reachable: false, remainingDistance: 2 });
    await ticksUntil(game, () => !task.searching);
    expect(task.reachable).toBe(true);
    expect(task.traveled + task.remainingDistance).toBeCloseTo(9);
  });

  test("F15: the nearest corner of a sealed room is not the goal", async () => {
    const { game, bot } = await stage([FLOOR, "fill -4 63 -4 1 67 1 stone hollow"]);
    expect(await bot.findPath(at(3, 3))).toMatchObject({ reachable: false, length: 0 });
    expect(await bot.startPathTo(at(3, 3)).done).toEqual({ ok: false, reason: "unreachable" });
    expect(game.tick).toBeLessThan(5);
  });

  test("it gives up after three missed jumps", async () => {
    const { game, bot } = await stage([
      "fill -3 61 -1 12 61 1 stone",
      "fill -2 62 0 2 63 0 stone",
      "fill 6 62 0 9 63 0 stone",
      "setblock -3 62 0 stone",
    ]);
    const task = bot.startPathTo(at(8, 0), { jumps: true });
    let misses = 0;
    await ticksUntil(game, () => {
      if (bot.pos.x > 4 && bot.pos.y > 64) void game.command(`tp Bob 4.5 62 0.5`).then(() => misses++);
      return !bot.busy;
    });
    expect([task.reason, misses]).toEqual(["unreachable", 3]);
  });
});

describe("findPath and startPathAlong", () => {
  test("a search takes no time, and leaves the bot and its task alone", async () => {
    const { game, bot } = await stage();
    const task = bot.startPathTo(at(9, 9));
    const path = await bot.findPath(at(10, 0));
    expect([game.tick, task.status, path.reachable, path.length]).toEqual([0, "running", true, 10]);
    expect([path.nodes[0], path.nodes.at(-1)]).toMatchObject([at(0, 0), at(10, 0)]);
  });

  test("bots that search at once, in memory that others have used, find what each finds alone", async () => {
    const weirs = [8, 20, 32].map((x) => `fill ${x} 61 0 ${x} 66 ${x + 4} stone`);
    const { game, bot } = await stage(["fill 0 56 0 40 63 40 stone", "fill 2 57 2 38 63 38 water", ...weirs]);
    const goals = [at(40, 1), at(30, 30, 90), at(25, 3, 57), at(40, 40), at(5, 35, 20)];
    const search = async (searcher, goal) => (await searcher.findPath(goal, { searchRange: 100 })).nodes;
    const alone = [];
    for (const goal of goals) alone.push(await search(bot, goal));
    const crowd = [];
    for (const index of goals.keys()) crowd.push(await game.spawn(`Bot${index}`, bot.pos));
    const { tick } = game;
    expect(await Promise.all(crowd.map((member, index) => search(member, goals[index])))).toEqual(alone);
    expect(game.tick - tick).toBeGreaterThan(3);
  });

  test("a route comes by its positions in order, and ends short of one that is out of reach", async () => {
    const { game, bot } = await stage();
    const corners = [at(8, 0), at(8, 8), at(0, 8), at(0, 0)];
    const path = await bot.findPath(corners);
    expect([path.reachable, path.length]).toEqual([true, 32]);
    bot.startPathAlong(path);
    const cells = await watch(game, bot, () => String(cellOf(bot.pos)));
    const visits = corners.map((corner) => cells.lastIndexOf(String(cellOf(corner))));
    expect(visits[0]).toBeGreaterThan(0);
    expect(visits).toEqual(visits.toSorted((a, b) => a - b));
    const cut = await bot.findPath([at(8, 0), at(8, 8, 80), at(0, 8)]);
    expect(cut.reachable).toBe(false);
    expect(cut.nodes.at(-1)).toMatchObject(at(8, 8));
  });

  test("another bot walks the rest of a path from the node that it stands on, and no bot from beside it", async () => {
    const { game, bot } = await stage();
    const path = JSON.parse(JSON.stringify(await bot.findPath(at(12, 0))));
    const [on, off] = [await game.spawn("On", at(5, 0)), await game.spawn("Off", at(5, 2))];
    expect(off.startPathAlong(path).reason).toBe("off_path");
    expect(on.startPathAlong({ ...path, world: "the_nether" }).reason).toBe("other_dimension");
    const task = on.startPathAlong(path);
    expect(await task.done).toEqual({ ok: true });
    expect([cellOf(on.pos), task.traveled]).toEqual([[12, 64, 0], 7]);
  });

  test("it walks that path and no other", async () => {
    const { game, bot } = await stage();
    const task = bot.startPathAlong(await bot.findPath(at(12, 0)));
    await game.sleep(5);
    await game.command("fill 8 64 0 8 65 0 stone");
    expect(await task.done).toEqual({ ok: false, reason: "unreachable" });
  });

  test("it finishes at the end of a path that stops short", async () => {
    const { bot } = await stage();
    const task = bot.startPathAlong(await bot.findPath(at(20, 0), { searchRange: 10 }));
    expect([await task.done, task.reachable, cellOf(bot.pos)]).toEqual([{ ok: true }, false, [10, 64, 0]]);
  });
});

describe("it moves like a player", () => {
  test("straight across open ground, turning 45 degrees a tick at most", async () => {
    const { game, bot } = await stage([FLOOR], at(22, 9));
    bot.startPathTo(at(-6, -2));
    const samples = await watch(game, bot, () => ({ ...bot.pos, yaw: bot.yaw }));
    const offLine = ({ x, z }) => Math.abs((x - 22.5) * 11 - (z - 9.5) * 28) / Math.hypot(28, 11);
    expect(Math.max(...samples.map(offLine))).toBeLessThan(0.2);
    expect(
      Math.max(...samples.slice(1).map(({ yaw }, tick) => turnBetween(samples[tick].yaw, yaw))),
    ).toBeLessThanOrEqual(45);
  });

  test("beyond its search range and the chunks that it has, without a pause", async () => {
    const { game, bot } = await stage(["fill -2 63 -2 400 63 2 stone"]);
    const task = bot.startPathTo(at(390, 0), { searchRange: 30 });
    expect(task.reachable).toBe(false);
    const speeds = await watch(game, bot, () => bot.velocity.x);
    expect([task.status, task.reachable]).toEqual(["finished", true]);
    expect(Math.min(...speeds.slice(10, -5))).toBeGreaterThan(0.11);
  });

  test("sprint jumps are faster than a sprint", async () => {
    const ticks = [];
    for (const options of [{}, { sprint: true }, { sprintJumps: true }]) {
      const { game, bot } = await stage(["fill -2 63 -2 62 63 2 stone"]);
      expect(await bot.startPathTo(at(60, 0), options).done).toEqual({ ok: true });
      ticks.push(game.tick);
    }
    expect(ticks[1]).toBeLessThan(ticks[0] * 0.8);
    expect(ticks[2]).toBeLessThan(ticks[1] * 0.9);
  });

  test("it backs away from what it watches as fast as it walks, and looks ahead once that is gone", async () => {
    const { game, bot } = await stage();
    const enemy = await game.spawn("Eve", at(-5, 0));
    bot.startPathTo(at(22, 0), { watchTarget: bot.entities[0], sprint: true });
    await game.sleep(50);
    expect(bot.yaw).toBeCloseTo(90, 0);
    expect([bot.pos.x > 10.5, bot.sprinting]).toEqual([true, false]);
    enemy.leave();
    await game.sleep(10);
    expect([Math.round(bot.yaw), bot.sprinting]).toEqual([-90, true]);
  });

  test("stopped on a ladder it holds on, and in deep water it stays afloat", async () => {
    const { game, bot } = await stage([FLOOR, "fill 3 64 0 3 75 0 stone", "fill 2 64 0 2 75 0 ladder[facing=west]"]);
    bot.startPathTo(at(3, 0, 76));
    await ticksUntil(game, () => bot.pos.y > 68);
    bot.stopTask();
    await game.sleep(100);
    expect(bot.pos.y).toBeGreaterThan(68);
    await run(game, "fill 5 58 -3 20 63 3 stone", "fill 6 59 -2 19 63 2 water", "tp Bob 5.5 64 0.5");
    expect(await bot.startPathTo(at(12, 0, 63)).done).toEqual({ ok: true });
    await game.sleep(400);
    expect([bot.pos.y > 62.5, bot.air, bot.health]).toEqual([true, 300, 20]);
  });

  test("it dives for a sprint across a lake, and swims on at the surface", async () => {
    const { game, bot } = await stage(["fill -1 59 -2 62 63 2 stone", "fill 1 60 -2 60 63 2 water"]);
    const task = bot.startPathTo(at(61, 0));
    const samples = await watch(game, bot, () => ({ pose: bot.pose, air: bot.air }));
    expect([task.status, game.tick < 400]).toEqual(["finished", true]);
    expect(samples[200]).toEqual({ pose: "swimming", air: 300 });
  });

  test("it sets off on foot, and takes a shortcut once that is worked out", async () => {
    const { game, bot } = await stage(["fill 0 63 0 9 63 30 stone", "fill 4 63 0 5 63 29 air"]);
    const task = bot.startPathTo(at(9, 0), { jumps: true, searchRange: 100 });
    expect([task.searching, task.reachable, task.remainingDistance > 55]).toEqual([true, true, true]);
    await ticksUntil(game, () => !task.searching);
    expect(task.remainingDistance).toBeLessThan(10);
    expect(await task.done).toEqual({ ok: true });
    expect((await bot.findPath(at(0, 0), { jumps: true, jumpTries: 0, searchRange: 100 })).length).toBeGreaterThan(55);
  });
});

describe("it corrects itself", () => {
  test("after being thrown off its way, again and again", async () => {
    const { game, bot } = await stage();
    const task = bot.startPathTo(at(22, 0));
    for (const push of ["~-2 ~ ~3", "~ ~2 ~-5", "~-1 ~ ~1"]) {
      await game.sleep(20);
      const [dx, dy, dz] = push.split(" ").map((part) => Number(part.slice(1)));
      await game.command(`tp Bob ${(bot.pos.x + dx).toFixed(3)} ${bot.pos.y + dy} ${(bot.pos.z + dz).toFixed(3)}`);
    }
    expect([await task.done, cellOf(bot.pos)]).toEqual([{ ok: true }, [22, 64, 0]]);
  });

  test("a way that the game keeps setting it back on is avoided", async () => {
    const { game, bot } = await stage([
      FLOOR,
      "fill 5 64 -8 5 66 24 stone",
      "fill 5 64 0 5 65 0 air",
      "fill 5 64 6 5 65 6 air",
    ]);
    const task = bot.startPathTo(at(10, 0));
    await ticksUntil(game, () => {
      if (Math.floor(bot.pos.z) === 0 && bot.pos.x > 4.7 && bot.pos.x < 6) void game.command("tp Bob 4.5 64 0.5");
      return !bot.busy;
    });
    expect(task.status).toBe("finished");
  });

  test("a bot that is always set back gives up", async () => {
    const { game, bot } = await stage();
    const task = bot.startPathTo(at(20, 0));
    await ticksUntil(game, () => (bot.pos.x > 6 && void game.command("tp Bob 0.5 64 0.5")) || !bot.busy, 2000);
    expect(task.reason).toBe("unreachable");
  });
});

test.for([false, true])("F14: it enters a hut by its door (open: %s) and leaves all as it was", async (open) => {
  const door = (half) => `oak_door[facing=east,half=${half},open=${open}]`;
  const hut = [
    "fill 5 63 -3 11 67 3 oak_planks hollow",
    `setblock 5 64 2 ${door("lower")}`,
    `setblock 5 65 2 ${door("upper")}`,
  ];
  const { game, bot } = await stage([FLOOR, ...hut]);
  const blocks = () =>
    Array.from({ length: 245 }, (_, i) =>
      game.blockAt({ x: 5 + (i % 7), y: 63 + Math.floor(i / 49), z: (Math.floor(i / 7) % 7) - 3 }),
    );
  const before = blocks();
  expect([await bot.startPathTo(at(9, -1)).done, cellOf(bot.pos)]).toEqual([{ ok: true }, [9, 64, -1]]);
  expect(blocks()).toEqual(before);
});

test("it gets off the rim of an open hatch at once", async () => {
  const floors = ["fill -5 63 -5 9 63 9 stone", "fill -4 66 -4 4 66 4 stone", "fill 1 64 0 1 68 0 stone"];
  const shaft = [
    "fill 0 64 0 0 66 0 ladder[facing=west]",
    "setblock 0 67 0 oak_trapdoor[facing=west,half=top,open=true]",
  ];
  const { game, bot } = await stage([...floors, ...shaft], at(-1, 1, 67));
  await game.sleep(2);
  bot.startPathTo(at(-2, 0));
  expect(await bot.awaitTask(60)).toEqual({ ok: true });
});

test.for([
  ["straight", 0, true],
  ["winding", 1, false],
])("its air lasts for a %s dive of 34 blocks, or it stays out", async ([, bends, ok]) => {
  const cells = Array.from({ length: 35 }, (_, n) => (bends ? [Math.ceil(n / 2), n >> 1] : [n, 0]));
  const [x, z] = cells.at(-1);
  const tunnel = cells.map(([x, z]) => `fill ${x} 62 ${z} ${x} 63 ${z} water`);
  const ends = [`fill 0 64 0 0 66 0 air`, `fill ${x} 64 ${z} ${x + 1} 66 ${z} air`];
  const { bot } = await stage(["fill -1 61 -1 37 67 19 stone", ...tunnel, ...ends], at(0, 0, 63));
  expect([(await bot.startPathTo(at(x + 1, z)).done).ok, bot.damageTaken]).toEqual([ok, 0]);
});

test("a path ends when the bot changes world, and it walks on in the new one", async () => {
  const { game, bot } = await stage();
  const path = await bot.findPath(at(9, 0));
  const task = bot.startPathTo(at(20, 0));
  await game.sleep(5);
  await game.minigame.addWorld("arena");
  await run(game, `execute in arena run ${FLOOR}`, "execute in arena run tp Bob 0.5 64 0.5");
  expect(await task.done).toEqual({ ok: false, reason: "other_dimension" });
  expect(bot.startPathAlong(path).reason).toBe("other_dimension");
  expect([await bot.startPathTo(at(9, 0)).done, bot.corrections]).toEqual([{ ok: true }, 0]);
});

// The slow tests walk many more of these.
test("random jump courses that findPath calls reachable are jumped", async () => {
  const { reachable, failures } = await walkAll(jumpCourse, 40, () => ({ jumps: true }));
  expect(reachable).toBeGreaterThan(12);
  expect(failures).toEqual([]);
});

test("a bot gets through ground strewn with awkward and harmful blocks", async () => {
  const { reachable, failures } = await walkAll(junkyard, 15, (seed) => ({ jumps: seed % 5 === 4 }));
  expect(reachable).toBeGreaterThan(9);
  expect(failures).toEqual([]);
});

test.for([
  [house, "striding"],
  [cave, "plain"],
  [scatter, "half"],
])("a bot gets through seeded buildings (%#)", async ([build, body]) => {
  const { reachable, failures } = await walkAll(build, 20, () => ({ jumps: build === scatter }), BODIES[body]);
  expect(reachable).toBeGreaterThan(2);
  expect(failures).toEqual([]);
});
