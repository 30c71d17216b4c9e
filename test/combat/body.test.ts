import { describe, expect, test } from "vitest";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { OVERWORLD_HEIGHTS, World } from "../../src/minecraft/world/world.ts";
import { rawPlayer } from "../sandbox/link.ts";
import { enchanted, field, hold, run, suit, ticksUntil } from "./helpers.ts";

const wear = (slot, item) => `item replace entity Bob armor.${slot} with ${item}`;

describe("eating", () => {
  test.each([
    ["bread", 32, 11, 11],
    ["cooked_beef", 32, 14, 14],
    ["dried_kelp", 16, 7, 5.6],
  ])("%s takes %d ticks, and leaves food %d and saturation %d", async (item, ticks, food, saturation) => {
    const { game, bot } = await field([hold("Bob", item, 2), "food Bob 6"]);
    bot.useItem();
    expect(await ticksUntil(game, () => bot.food > 6)).toBe(ticks);
    expect([bot.food, bot.inventory.count(item), bot.usingItem]).toEqual([food, 1, false]);
    expect(bot.saturation).toBeCloseTo(saturation, 5);
  });

  test("needs an appetite, and is lost by letting go or changing the slot", async () => {
    const { game, bot } = await field([hold("Bob", "bread", 2)]);
    for (const interrupt of [() => {}, () => bot.stopUsingItem(), () => bot.selectSlot(1)]) {
      bot.useItem();
      await game.sleep(20);
      interrupt();
      await game.sleep(40);
      await game.command("food Bob 10");
    }
    expect(bot.inventory.count("bread")).toBe(2);
  });

  async function consume(item, ...commands) {
    const { game, bot } = await field([hold("Bob", item), ...commands]);
    bot.useItem();
    await game.sleep(33);
    return bot;
  }

  test("a golden apple works on a full stomach", async () => {
    expect((await consume("golden_apple")).effects).toEqual({ regeneration: 2, absorption: 1 });
  });

  test.each([
    ["mushroom_stew", "bowl", { speed: 1 }],
    ["milk_bucket", "bucket", {}],
    ['potion[potion_contents={potion:"minecraft:strong_strength"}]', "glass_bottle", { speed: 1, strength: 2 }],
  ])("%s leaves a %s", async (item, left, effects) => {
    const bot = await consume(item, "food Bob 5", "effect give Bob speed");
    expect([bot.mainHandItem.name, bot.effects]).toEqual([left, effects]);
  });
});

describe("hunger", () => {
  test("an attack costs 0.1, so the 41st takes a point of saturation", async () => {
    const { game, bot } = await field(["summon cow 0 64 2 {NoAI:1b,attributes:[{id:max_health,base:500}]}"]);
    let hits = 0;
    for (; bot.saturation === 5; hits++, await game.sleep(11)) bot.attack(bot.nearestEntity("cow"));
    // Forty tenths come to a hair over or under 4.
    expect([40, 41]).toContain(hits);
  });

  test.each([
    ["easy", 10],
    ["normal", 1],
    ["hard", 0],
  ])("on %s starves a player down to %d", async (difficulty, health) => {
    const { game, bot } = await field([`difficulty ${difficulty}`, "food Bob 0"]);
    await game.sleep(80 * 22);
    expect(bot.health).toBe(health);
  });

  test("on peaceful gives way by itself", async () => {
    const { game, bot } = await field(["food Bob 0", "tp Bob 0 74 0"]);
    await game.sleep(40);
    await run(game, "difficulty peaceful", "gamerule natural_health_regeneration true");
    await game.sleep(200);
    expect([bot.damageTaken, bot.health, bot.food]).toEqual([7, 20, 20]);
  });
});

describe("equipment", () => {
  test.each([
    ["diamond armour", suit("Bob", "diamond"), 10],
    ["Feather Falling IV", [wear("feet", enchanted("iron_boots", "feather_falling:4"))], 5.2],
    ["no fall damage", ["gamerule fall_damage false"], 0],
  ])("a fall of 13 blocks with %s", async (_name, commands, damage) => {
    const { game, bot } = await field([...commands, "tp Bob 0 77 0"]);
    await game.sleep(40);
    expect(bot.damageTaken).toBeCloseTo(damage, 5);
  });

  const POOL = "fill -3 64 -3 3 70 30 water";

  test("Respiration III makes air last about four times as long", async () => {
    const { game, bot } = await field([wear("head", enchanted("iron_helmet", "respiration:3")), POOL]);
    expect(Math.abs((await ticksUntil(game, () => bot.air <= 0)) - 1200)).toBeLessThan(200);
  });

  test("Depth Strider III walks under water as on land", async () => {
    const { game, bot } = await field([wear("feet", enchanted("iron_boots", "depth_strider:3")), POOL]);
    bot.input = { forward: true };
    await game.sleep(40);
    const { z } = bot.pos;
    await game.sleep(20);
    expect([bot.pos.z - z, bot.corrections]).toEqual([expect.closeTo(4.317, 2), 0]);
  });

  test("a right click puts armour on, in exchange for what was worn", async () => {
    const { game, bot } = await field([hold("Bob", "iron_helmet"), wear("head", "leather_helmet")]);
    bot.useItem();
    await game.sleep(1);
    expect([bot.inventory.slots[39].name, bot.mainHandItem.name]).toEqual(["iron_helmet", "leather_helmet"]);
  });
});

describe("a second world", () => {
  const voidWorld = (version) => new World(blockTable(version), OVERWORLD_HEIGHTS, "void");

  test("has its own blocks and entities, and a player takes its body and items there", () => {
    const { sandbox, record, turn } = rawPlayer();
    const other = sandbox.join("Ann", { x: 2, y: 64, z: 2 });
    const arena = sandbox.server.addLevel("arena", voidWorld("26.1"));
    for (const command of ["give Eve apple", "effect give Eve speed", "food Eve 9"]) sandbox.command(command);
    turn({});
    other.receive();
    record.changeLevel(arena, { x: 0.5, y: 64, z: 0.5 });
    const told = turn({});
    expect(other.receive()).toContainEqual({ type: "removeEntity", id: record.id });
    expect(told.filter(({ type }) => type === "addEntity")).toEqual([]);
    expect(record.level.world.blockAt({ x: 0, y: 63, z: 0 }).name).toBe("air");
    expect([record.items.equipped(0).name, record.body.food]).toEqual(["apple", 9]);
    expect(record.attributes.movement_speed).toBeCloseTo(0.12, 6);
  });

  test("needs a new name and the game's version", () => {
    const { server } = rawPlayer().sandbox;
    expect(() => server.addLevel("overworld", voidWorld("26.1"))).toThrow(/already has a world/);
    expect(() => server.addLevel("old", voidWorld("1.21.4"))).toThrow(/of Minecraft 1.21.4/);
  });
});

test.each(["attack", "damage", "death"])("a listener can forbid a kill at the %s", (event) => {
  const { sandbox, turn } = rawPlayer();
  sandbox.command("summon pig 0 64 2 {Health:0.1f}");
  const pig = sandbox.server.entities.at(-1);
  sandbox.server.events.on(event, (_event, cancel) => cancel());
  turn({ actions: [{ type: "attack", id: pig.id, sneaking: false }] });
  expect(pig.life.health).toBeCloseTo(event === "death" ? 1 : 0.1, 6);
});

test("any piece of leather armour keeps the frost off", async () => {
  const cap = "item replace entity Bob armor.head with leather_helmet";
  const { game, bot } = await field([cap, "fill 0 64 0 0 65 0 powder_snow"]);
  await game.sleep(200);
  expect(bot.damageTaken).toBe(0);
  await game.command("clear Bob");
  await game.sleep(200);
  expect(bot.damageTaken).toBeGreaterThan(0);
});
