import { expect, test } from "vitest";
import { at, failed, gap, LAGS, play } from "./helpers.ts";

const bearing = (from, to) => (Math.atan2(from.x - to.x, to.z - from.z) * 180) / Math.PI;

test.each(LAGS)("follows round a wall, stops at its distance, and faces the entity (lag %i)", async (lag) => {
  const { game, bot } = await play(["fill 8 64 -6 8 66 6 stone"], { lag });
  const ann = await game.spawn("Ann", at(3, 0));
  const task = bot.startFollow(ann, { distance: 3, sprint: true });
  let furthest = 0;
  for (ann.startPathTo(at(25, 2)); ann.busy; await game.sleep(1)) furthest = Math.max(furthest, gap(bot.pos, ann.pos));
  expect(await bot.awaitTask(40)).toEqual(failed("timeout"));
  expect(furthest).toBeLessThan(7);
  expect(gap(bot.pos, ann.pos)).toBeGreaterThan(2);
  expect(gap(bot.pos, ann.pos)).toBeLessThanOrEqual(3);
  expect(bot.yaw).toBeCloseTo(bearing(bot.pos, ann.pos), 2);
  expect(task).toMatchObject({ type: "follow", status: "running", distance: 3, searchInterval: 10, reachable: true });
  expect(task.target.name).toBe("Ann");
});

test("a bodyguard keeps an eye on the enemy, and faces its owner once that is dead", async () => {
  const { game, bot, run } = await play();
  const [ann, foe] = [await game.spawn("Ann", at(12, 0)), await game.spawn("Foe", at(0, -20))];
  bot.startFollow(ann, { distance: 3, watchTarget: foe });
  for (const ticks of [20, 60]) {
    await game.sleep(ticks);
    expect(Math.abs(bot.yaw - bearing(bot.pos, foe.pos))).toBeLessThan(2);
  }
  await run("kill Foe");
  await game.sleep(10);
  expect(bot.yaw).toBeCloseTo(bearing(bot.pos, ann.pos), 2);
});

test("waits as near as it gets, and goes on when the way opens", async () => {
  const { game, bot, run } = await play(["fill 10 64 -4 18 67 4 glass hollow", "fill 11 64 -3 17 64 3 air"]);
  const ann = await game.spawn("Ann", at(15, 0));
  const task = bot.startFollow(ann);
  await game.sleep(200);
  expect(task).toMatchObject({ status: "running", reachable: false });
  expect(gap(bot.pos, ann.pos)).toBeLessThan(6.5);
  await run("fill 10 64 0 10 65 0 air");
  await game.sleep(150);
  expect(gap(bot.pos, ann.pos)).toBeLessThanOrEqual(2);
  expect(task.reachable).toBe(true);
});

test("with jumps, it searches wider from a dead end", async () => {
  const { game, bot } = await play(["fill 4 64 -6 4 67 6 stone"]);
  const ann = await game.spawn("Ann", at(8, 0));
  bot.startFollow(ann, { searchRange: 8 });
  await game.sleep(400);
  expect(bot.pos.x).toBeLessThan(4);
  bot.startFollow(ann, { searchRange: 8, jumps: true });
  await game.sleep(400);
  expect(gap(bot.pos, ann.pos)).toBeLessThanOrEqual(2);
});

test("the widest search keeps within the search range of the bot, and holds no other search to it", async () => {
  const { game, bot } = await play(["fill 4 64 -14 4 67 14 stone"]);
  const ann = await game.spawn("Ann", at(8, 0));
  const task = bot.startFollow(ann, { searchRange: 8, jumps: true });
  await game.sleep(400);
  expect(gap(bot.pos, at(3, 0))).toBeLessThan(1);
  expect(task.reachable).toBe(false);
  expect((await bot.findPath(ann.pos)).reachable).toBe(true);
});

test("without a search interval it stays at the end of its one path", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(10, 0));
  bot.startFollow(ann, { searchInterval: false });
  await game.sleep(5);
  await run("tp Ann 10 64 6");
  await game.sleep(200);
  expect(gap(bot.pos, at(10, 0))).toBeLessThanOrEqual(2);
  expect(bot.busy).toBe(true);
});

test("never runs straight over a pit or through lava", async () => {
  const { game, bot } = await play(["fill 3 63 -2 3 63 0 air", "fill 3 62 1 3 62 3 stone", "fill 3 63 1 3 63 3 lava"]);
  const ann = await game.spawn("Ann", at(7, 1));
  bot.startFollow(ann, { sprint: true });
  await game.sleep(100);
  expect(gap(bot.pos, ann.pos)).toBeLessThanOrEqual(2);
  expect(bot.damageTaken).toBe(0);
});

test.each([
  ["dies", ["kill Ann"], "invalid_target"],
  ["dies and is back at once", ["gamerule immediate_respawn true", "kill Ann"], "invalid_target"],
  ["leaves", ["kick Ann"], "invalid_target"],
  ["changes world", ["execute in the_nether run tp Ann 0 64 0"], "other_dimension"],
])("fails when the entity %s", async (_what, commands, reason) => {
  const { game, bot, run } = await play();
  bot.startFollow(await game.spawn("Ann", at(5, 0)));
  await game.sleep(3);
  await run(...commands);
  expect(await bot.awaitTask(10)).toEqual(failed(reason));
});

test.each(["startFollow", "startFleeFrom", "startAttack"])("%s refuses what cannot be its target", async (start) => {
  const { game, bot, run } = await play();
  const [ann, cat] = [await game.spawn("Ann", at(5, 0)), await game.spawn("Cat", at(9, 9))];
  await run("kill Ann", "execute in the_nether run tp Cat 0 64 0");
  expect(bot[start](bot)).toMatchObject({ status: "failed", reason: "invalid_target" });
  expect(bot[start](ann)).toMatchObject({ status: "failed", reason: "invalid_target" });
  expect(bot[start](cat)).toMatchObject({ status: "failed", reason: "other_dimension" });
  expect(() => bot[start](at(1, 1))).toThrow("expected an entity or a bot");
  expect(() => bot[start](ann, { distanse: 3 })).toThrow('Did you mean "distance"?');
});

test("it comes up for air while it follows a diver, and dives again", async () => {
  const { game, bot, run, until } = await play(["fill 3 50 -3 9 62 3 stone", "fill 4 52 -2 8 63 2 water"]);
  const ann = await game.spawn("Ann", at(6, 0, 52));
  await run("effect give Ann water_breathing 999");
  bot.startFollow(ann);
  for (let dives = 0; dives < 3; dives++) {
    await until(() => bot.pos.y < 55);
    await until(() => bot.air > 280);
  }
  expect(bot.damageTaken).toBe(0);
});

test("in leather boots it climbs up out of deep powder snow after somebody", async () => {
  const { game, bot, run, until } = await play(["fill -3 64 -3 3 70 3 powder_snow", "fill 4 64 -3 8 70 3 stone"]);
  await run("item replace entity Bob armor.feet with leather_boots");
  const ann = await game.spawn("Ann", at(7, 0, 71));
  bot.startFollow(ann);
  await until(() => gap(bot.pos, ann.pos) <= 2, 300);
  expect(bot.pos.y).toBe(71);
});

test("a bot of the same world that never comes into view is no target", async () => {
  const { game, bot } = await play(["setblock 300 63 0 stone"]);
  expect(await bot.startFollow(await game.spawn("Ann", at(300, 0))).done).toEqual(failed("invalid_target"));
});

test("does not fall off a row of pillars, whenever the entity dies", async () => {
  const pillars = [0, 4, 8, 12].map((x) => `setblock ${x} 69 0 stone`);
  const { game, bot, run, summon } = await play(pillars, { pos: at(0, 0, 70) });
  for (let wait = 1; wait < 40; wait++) {
    await game.teleport(bot, at(0, 0, 70));
    bot.startFollow(await summon("pig", at(12, 0, 70), "{NoAI:1b}"), { jumps: true });
    await game.sleep(wait);
    await run("kill @e[type=pig]");
    expect(await bot.awaitTask()).toEqual(failed("invalid_target"));
    await game.sleep(20);
    expect(bot.pos.y, `after ${wait} ticks`).toBe(70);
  }
});
