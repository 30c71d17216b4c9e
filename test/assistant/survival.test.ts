import { expect, test } from "vitest";
import { gap, LAGS } from "../bot/helpers.ts";
import { assisted, at, MEADOW, tasks, tree } from "./helpers.ts";

test("attacked while digging, it fights, and then finishes the digging", async () => {
  const { assistant, bot, summon, until } = await assisted(tree(3, 0), { give: ["stone_sword"] });
  const report = assistant.order("collect 4 oak_log");
  await until(() => bot.inventory.count("oak_log") === 1 && bot.digging);
  const zombie = await summon("husk", { ...bot.pos, z: bot.pos.z + 1 });
  await until(() => bot.task.type === "attack");
  expect(`${assistant.mind.tree}`).toMatch(/^defend .*\n {2}attack husk .*\ncollect 4 oak_log .*paused.*1 of 4/s);
  await until(() => !zombie.alive);
  expect(bot.inventory.count("oak_log")).toBeLessThan(4);
  expect(await report).toEqual({ ok: true, reply: "Collected 4 oak_log." });
  await until(() => !assistant.mind.facts.has("attacker"), 100);
  expect(assistant.mind.tree.tasks).toEqual([]);
});

test("it flees from a pack that it would not beat, and fights the same pack in armour", async () => {
  const kit = ["wooden_sword", "diamond_sword", "leather_chestplate", "diamond_chestplate", "diamond_leggings"];
  for (const give of [[], kit]) {
    const { bot, game, summon, until } = await assisted([], { give });
    await game.sleep(20);
    const pack = [];
    for (const z of [-1, 0, 1]) pack.push(await summon("husk", at(6, z)));
    await until(() => (give === kit ? !pack.some(({ alive }) => alive) : gap(bot.pos, pack[0].pos) > 15));
    expect([bot.alive, bot.mainHandItem?.name]).toEqual([true, give === kit ? "diamond_sword" : undefined]);
    expect(bot.inventory.slots[38]?.name).toBe(give === kit ? "diamond_chestplate" : undefined);
  }
});

test("it hits back at a stranger, but not at its owner", async () => {
  const { bot, game, ann } = await assisted([], { give: ["iron_sword"] });
  const eve = await game.spawn("Eve", at(0, 2));
  await game.teleport(ann, at(2, 0));
  for (const player of [ann, eve]) {
    await game.sleep(30);
    await game.teleport(player, { ...bot.pos, x: bot.pos.x + 2 });
    await game.sleep(2);
    expect(player.attack(bot)).toBe(true);
  }
  await game.sleep(60);
  expect([ann.damageTaken, eve.damageTaken > 0]).toEqual([0, true]);
});

test("hungry, it eats its best food; with none, it hunts", async () => {
  const give = ["rotten_flesh", "cooked_beef", "netherite_axe"];
  const { bot, run, summon, until } = await assisted([], { give });
  await run("food Bob 12");
  await until(() => bot.food === 20);
  await summon("cow", at(8, 8));
  await run("food Bob 9");
  await until(() => bot.food > 9, 3000);
  expect(bot.food).toBeGreaterThanOrEqual(12);
  expect(bot.inventory.count("rotten_flesh")).toBe(1);
});

const REFUGES = [
  ["digs in", MEADOW, [], 61, 0],
  ["digs in over a slow connection", MEADOW, [], 61, LAGS[1]],
  ["digs in through snow", [...MEADOW, "fill -9 64 -9 9 64 9 snow"], [], 61, 0],
  ["walls itself in where it cannot dig", ["fill -40 63 -40 40 63 40 bedrock"], ["dirt 12"], 64, 0],
  ["climbs a column if it has too few blocks", ["fill -40 63 -40 40 63 40 bedrock"], ["dirt 3"], 67, 0],
];

test.each(REFUGES)("at dusk it %s, and at dawn it clears up", async (_, land, give, height, lag) => {
  const { assistant, bot, game, ann, run, summon, until } = await assisted(land, { give, lag });
  ann.leave();
  await run("time set 12000");
  await until(() => assistant.sheltered && bot.onGround);
  expect(bot.pos.y).toBe(height);
  await run("time set 14000");
  for (const type of height === 67 ? ["zombie"] : ["zombie", "skeleton"]) await summon(type, at(5, 0));
  await game.sleep(300);
  expect([bot.damageTaken, assistant.sheltered]).toEqual([0, true]);

  await run("kill @e[type=!player]", "time set 23900");
  await until(() => assistant.mind.tree.tasks.length === 0);
  expect(bot.pos.y).toBe(64);
  expect((await game.command("fill -9 64 -9 9 70 9 air replace dirt")).result).toBe(0);
  expect((await game.command("fill -9 63 -9 9 63 9 glass keep")).result).toBe(0);
});

test("at night work waits for the morning, but it comes when called", async () => {
  const { assistant, bot, ann, run, until, replies } = await assisted([...MEADOW, ...tree(9, 0)]);
  await run("time set 13000");
  await until(() => assistant.sheltered);
  const report = assistant.order("collect 1 oak_log");
  expect((await assistant.order("come")).ok).toBe(true);
  expect(gap(bot.pos, ann.pos)).toBeLessThan(3);
  expect(replies()[0]).toBe("I will collect 1 oak_log, but first I take shelter.");
  await until(() => assistant.sheltered);
  await run("time set 1000");
  expect((await report).ok).toBe(true);
});

test("it respawns, and goes on with its order", async () => {
  const { assistant, bot, run, until } = await assisted(tree(3, 0));
  const report = assistant.order("collect 2 oak_log");
  await until(() => bot.digging);
  await run("kill Bob");
  expect((await report).ok).toBe(true);
  expect(bot.inventory.count("oak_log")).toBe(2);
});

test("in search of food it does not dig down to the caves under a lake", async () => {
  const lake = ["fill -45 63 -45 45 63 45 water", "fill -45 62 -45 45 62 45 dirt", "fill -45 50 -45 45 50 45 dirt"];
  const { assistant, bot, perform } = await assisted([...lake, "fill -8 63 -8 8 63 8 dirt"]);
  const goals = [];
  const search = tasks.findFood(assistant, 1);
  assistant.game.minigame.every(1, () => goals.push(...assistant.mind.tree.branch.map(({ name }) => name)));
  expect(await perform(search)).toMatchObject({ ok: false, failure: { reason: "not_found" } });
  expect(goals.filter((name) => /^go to \S+ 51 /.test(name))).toEqual([]);
  expect(bot.pos.y).toBeGreaterThanOrEqual(63);
});
