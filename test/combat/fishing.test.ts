import { expect, test } from "vitest";
import { drawCatch } from "../../src/minecraft/sandbox/fishing/catch.ts";
import { at, collect, gap, LAGS, play } from "../bot/helpers.ts";

// The figures are those of the game's own fishing hook and loot tables.

const POND = ["fill -6 59 2 6 63 16 stone", "fill -5 60 3 5 63 15 water"];

async function angler(build = [], { rod = "fishing_rod", ...options } = {}) {
  const played = await play(build, options);
  const { game, bot, run } = played;
  await run(`give Bob ${rod}`);
  await game.sleep(1);
  const bobber = () => bot.nearestEntity("fishing_bobber");
  /** Casts or reels in, and waits. */
  async function click(ticks, towards = { ...bot.eyes, z: 99 }) {
    bot.lookAt(towards);
    bot.useItem();
    await game.sleep(ticks);
  }
  return { ...played, bobber, click };
}

test("a level cast leaves at 1.1 blocks a tick, is seen by others, and costs 2 from the ground", async () => {
  const { game, bot, bobber, click } = await angler();
  const ann = await game.spawn("Ann", at(5, 0));
  await click(40);
  // 0.3 ahead, and 1.1 × (1 − 0.92¹²) / 0.08 in the 12 ticks of its fall.
  expect(bobber().pos.z - bot.pos.z).toBeCloseTo(9, 0);
  expect(ann.nearestEntity("fishing_bobber")).toMatchObject({ ownerId: bot.id, hookedId: null, pos: { y: 64 } });
  await click(2);
  expect([bobber(), bot.mainHandItem.damage]).toEqual([null, 2]);
});

test.each(LAGS)(
  "a hooked player is pulled by a tenth of the line, unhurt and with no correction (lag %i)",
  async (lag) => {
    const { game, bot, run } = await play([], { lag });
    const ann = await game.spawn("Ann", at(0, 5, 64));
    await run("give Ann fishing_rod");
    ann.lookAt(bot.eyes);
    ann.useItem();
    await game.sleep(20);
    expect(ann.nearestEntity("fishing_bobber").hookedId).toBe(bot.id);
    expect(bot.pos).toEqual(at(0, 0));
    await run("tp Ann 0.5 70 10.5", "setblock 0 69 10 stone");
    await game.sleep(15);
    ann.useItem();
    while (bot.pos.z === 0.5) await game.sleep(1);
    expect(bot.pos.z - 0.5).toBeCloseTo(1, 5);
    // Less the fall of a tick that a standing player always has.
    expect(bot.pos.y - 64).toBeCloseTo((6 - 1.8 * 0.8) / 10 - 0.0784, 5);
    await game.sleep(40);
    expect([bot.damageTaken, ann.mainHandItem.damage]).toEqual([0, 5]);
  },
);

test.each([
  ["pig", "", 5],
  ["item", "{Item:{id:apple}}", 3],
])("it pulls a %s", async (type, data, wear) => {
  const { bot, summon, bobber, click } = await angler();
  const target = await summon(type, at(0, 4), data);
  await click(10, { ...target.center, y: target.center.y + 0.5 });
  expect(bobber().hookedId).toBe(target.id);
  const before = gap(bot.pos, target.pos);
  await click(8);
  expect(gap(bot.pos, target.pos)).toBeLessThan(before - 0.5);
  expect(bot.mainHandItem.damage).toBe(wear);
});

test.each([
  ["fishing_rod", 120, 690],
  ["fishing_rod[enchantments={lure:3}]", 20, 390],
])("with a %s a fish bites after %i to %i ticks, and the catch flies to the angler", async (rod, least, most) => {
  const { bot, bobber, click, until } = await angler(POND, { rod });
  const sounds = collect(bot, "sound");
  for (let catches = 1; catches <= 4; catches++) {
    await click(10);
    expect(await until(() => bobber().biting, most)).toBeGreaterThanOrEqual(least);
    expect(Math.abs(bobber().pos.y - 63.7)).toBeLessThan(0.4);
    expect(sounds.at(-1).name).toBe("entity.fishing_bobber.splash");
    const picked = collect(bot, "pickUp");
    await click(30);
    expect([picked.length, bot.mainHandItem.damage]).toEqual([1, catches]);
  }
  await click(10);
  await until(() => bobber().biting);
  expect(await until(() => !bobber().biting, 40)).toBeGreaterThanOrEqual(20);
  await click(30);
  expect([bot.mainHandItem.damage, bot.nearestEntity("item")]).toEqual([4, null]);
});

test.each(["clear Bob", "tp Bob 0 64 -30", "kill Bob", "kick Bob"])("the line breaks on %s", async (command) => {
  const { game, run, click } = await angler();
  const ann = await game.spawn("Ann", at(5, 0));
  await click(20);
  expect(ann.nearestEntity("fishing_bobber")).not.toBeNull();
  await run(command);
  await game.sleep(3);
  expect(ann.nearestEntity("fishing_bobber")).toBeNull();
});

test.each([
  [0, true, 85 / 100, 5 / 100],
  [3, true, 82 / 97, 11 / 97],
  [0, false, 85 / 95, 0],
])("with luck %i and open water %s, the catch follows the game's odds", async (luck, isOpen, fish, treasure) => {
  const { game } = await play();
  const random = game.random("catch");
  const names = Array.from({ length: 3000 }, () => drawCatch(random, luck, isOpen).name);
  const share = (pattern) => names.filter((name) => pattern.test(name)).length / names.length;
  expect(Math.abs(share(/cod|salmon|fish$/) - fish)).toBeLessThan(0.02);
  expect(Math.abs(share(/^bow$|book|tag|shell|saddle/) - (treasure * 5) / 6)).toBeLessThan(0.015);
});
