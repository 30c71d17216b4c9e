import fc from "fast-check";
import { TickhopError } from "tickhop";
import { describe, expect, test } from "vitest";
import { stage } from "../sandbox/helpers.ts";
import {
  CHARGE_TICKS,
  enchanted,
  field,
  heard,
  hold,
  lying,
  NIGHT,
  run,
  START,
  seen,
  suit,
  ticksUntil,
  wounds,
} from "./helpers.ts";

describe("a zombie", () => {
  test("walks at 2.29 blocks a second", async () => {
    const { game, bot } = await field([...NIGHT, "summon zombie 0 64 30"]);
    const zombie = bot.nearestEntity("zombie");
    await game.sleep(40);
    const { z } = zombie.pos;
    await game.sleep(20);
    // A player's 4.317 at an acceleration of 0.1, for one of 0.23 squared.
    expect(z - zombie.pos.z).toBeCloseTo(4.317 * 0.529, 2);
  });

  test.each([
    ["easy", [], 2.5],
    ["normal", [], 3],
    ["hard", [], 4.5],
    ["normal", suit("Bob", "iron"), 1.38],
  ])("on %s hits once a second (%#)", async (difficulty, commands, damage) => {
    const firm = "attribute Bob knockback_resistance base set 1";
    const { game, bot } = await field([
      ...NIGHT,
      ...commands,
      firm,
      `difficulty ${difficulty}`,
      "summon zombie 0 64 6",
    ]);
    const list = wounds(game, bot);
    await ticksUntil(game, () => list.length === 2, 200);
    expect([list[1][0] - list[0][0], list[0][1]]).toEqual([20, expect.closeTo(damage, 4)]);
  });

  test.each([
    ["round a trench of lava", ["fill -6 63 4 6 63 5 lava"]],
    ["round a fence", ["fill -7 64 4 7 64 4 oak_fence"]],
    ["up steps", ["fill -3 64 -3 3 64 3 stone", "fill -2 65 -2 2 65 2 stone", "tp Bob 0 66 0"]],
    ["through a pond", ["fill -40 61 2 40 61 7 stone", "fill -40 62 3 40 63 6 water"]],
    ["through an open gate", ["fill -40 64 4 40 64 4 oak_fence", "setblock 4 64 4 oak_fence_gate[open=true]"]],
  ])("finds its way %s", async (_name, build) => {
    const { game, bot } = await field([...NIGHT, ...build, "summon zombie 0 64 10"]);
    await ticksUntil(game, () => bot.damageTaken > 0, 400);
    expect(bot.nearestEntity("zombie").health).toBe(20);
  });

  test.each([
    ["in a hut", ["fill -2 63 -2 2 67 2 stone hollow"]],
    ["on a pillar", ["fill 0 64 0 0 66 0 stone", "tp Bob 0 67 0"]],
    ["in creative mode", ["gamemode creative Bob"]],
  ])("cannot get at a player %s", async (_name, build) => {
    const { game, bot } = await field([...NIGHT, ...build, "summon zombie 0 64 6"]);
    await game.sleep(600);
    expect([bot.damageTaken, seen(bot, "zombie").length]).toEqual([0, 1]);
  });

  test("kills under its name", async () => {
    const { game, bot } = await field([...NIGHT, 'summon zombie 0 64 3 {CustomName:"Rob"}']);
    const lines = heard(bot);
    await ticksUntil(game, () => !bot.alive, 1000);
    expect(lines).toEqual(["Bob was slain by Rob"]);
  });

  test.each([
    ["in the open", [], "", true],
    ["under glass", ["setblock 0 70 5 glass"], "", true],
    ["under leaves", ["setblock 0 70 5 oak_leaves"], "", false],
    ["under a slab", ["setblock 0 70 5 oak_slab"], "", false],
    ["in a helmet", [], ",equipment:{head:{id:iron_helmet}}", false],
    ["at night", NIGHT, "", false],
  ])("%s burns or not", async (_name, build, data, burns) => {
    const { game, bot } = await field([...build, `summon zombie 0 64 5 {NoAI:1b${data}}`]);
    await game.sleep(700);
    expect(seen(bot, "zombie").length).toBe(burns ? 0 : 1);
  });

  test("in a crowd keeps its own place", async () => {
    const zombies = [-1, 0, 1].map((x) => `summon zombie ${x} 64 6`);
    const { game, bot } = await field([...NIGHT, "fill 0 64 0 0 66 0 stone", "tp Bob 0 67 0", ...zombies]);
    await game.sleep(200);
    expect(
      new Set(seen(bot, "zombie").map(({ pos }) => `${Math.round(pos.x * 5)} ${Math.round(pos.z * 5)}`)).size,
    ).toBe(3);
  });

  test("falls as a player does, also once its floor is gone", async () => {
    const { game, bot } = await field([
      ...NIGHT,
      "gamemode creative Bob",
      "setblock 5 73 5 stone",
      "summon zombie 5 74 5",
    ]);
    await game.sleep(100);
    await game.command("setblock 5 73 5 air");
    await game.sleep(30);
    expect(bot.nearestEntity("zombie").health).toBe(13);
  });
});

test("a skeleton keeps its distance, and shoots every 3 seconds", async () => {
  const { game, bot } = await field([
    ...NIGHT,
    "attribute Bob knockback_resistance base set 1",
    "summon skeleton 0 64 6",
  ]);
  const list = wounds(game, bot);
  const causes = new Set();
  bot.on("damage", ({ cause, attacker }) => causes.add(`${cause} ${attacker.type}`));
  await ticksUntil(game, () => list.length === 3, 400);
  expect(Math.abs(list[2][0] - list[1][0] - 60)).toBeLessThanOrEqual(1);
  expect(list.every(([, amount]) => amount >= 3 && amount <= 5)).toBe(true);
  expect([[...causes], bot.nearestEntity("skeleton").pos.z]).toEqual([["arrow skeleton"], 6.5]);
});

test.each([
  ["easy", undefined],
  ["normal", 1],
])("on %s a husk's hit leaves a hunger of %s", async (difficulty, level) => {
  const { game, bot } = await field([`difficulty ${difficulty}`, "summon husk 0 64 2"]);
  await ticksUntil(game, () => bot.damageTaken > 0, 100);
  await game.command("kill @e[type=husk]");
  await game.sleep(135);
  expect(bot.effects.hunger).toBe(level);
  await game.sleep(10);
  expect(bot.effects.hunger).toBeUndefined();
});

test("a burning zombie passes its fire on", async () => {
  const { game, bot } = await field([...NIGHT, "difficulty hard", "effect give Bob resistance 99 3"]);
  await run(game, "attribute Bob knockback_resistance base set 1", "setblock 0 64 4 fire", "summon zombie 0 64 4");
  await ticksUntil(game, () => bot.onFire, 160);
  expect(bot.pos.z).toBe(0.5);
});

test.each([
  ["sheep", 255, /wool/],
  // 2.5% and 1% for each level of Looting.
  ["zombie", 98, /iron_ingot|carrot|potato/],
])("a %s that is killed with Looting %i drops one %s", async (type, level, names) => {
  const sword = `iron_sword[enchantments={looting:${level},sharpness:99}]`;
  const { game, bot } = await field([...NIGHT, hold("Bob", sword), `summon ${type} 0 64 3 {NoAI:1b}`]);
  await game.sleep(20);
  bot.attack(bot.nearestEntity(type));
  await game.sleep(3);
  expect(Object.entries(lying(bot)).flatMap(([name, count]) => (names.test(name) ? count : []))).toEqual([1]);
});

describe("an animal", () => {
  test.each([
    ["a wall", "stone", "{}"],
    ["lava", "lava", "{NoAI:1b}"],
    ["water with a lid", "water", "{}"],
  ])("that was at rest dies in %s", async (_name, block, data) => {
    const { game, bot } = await field(["fill 39 63 39 41 66 41 stone hollow", `summon pig 40 64 40 ${data}`]);
    await game.sleep(100);
    expect(bot.nearestEntity("pig").health).toBe(10);
    await game.command(`fill 40 64 40 40 65 40 ${block}`);
    await game.sleep(450);
    expect(seen(bot, "pig")).toEqual([]);
  });

  test("wanders, but never off a cliff", async () => {
    const { game, bot } = await field(["fill -3 70 -3 3 70 3 grass_block", "summon pig 0 71 0"]);
    const places = new Set();
    for (let look = 0; look < 60; look++, await game.sleep(100))
      places.add(JSON.stringify(bot.nearestEntity("pig").pos));
    expect([places.size > 5, bot.nearestEntity("pig").pos.y]).toEqual([true, 71]);
  });

  test("runs from a hit", async () => {
    const { game, bot } = await field(["summon cow 0 64 2"]);
    bot.attack(bot.nearestEntity("cow"));
    await game.sleep(60);
    expect(Math.hypot(bot.nearestEntity("cow").pos.x, bot.nearestEntity("cow").pos.z)).toBeGreaterThan(6);
  });

  test.each([
    ["sharpness:20", "porkchop"],
    ["sharpness:20,fire_aspect:1", "cooked_porkchop"],
  ])("killed with %s drops %s", async (levels, food) => {
    const { game, bot } = await field([hold("Bob", enchanted("iron_sword", levels)), "summon pig 0 64 3 {NoAI:1b}"]);
    await game.sleep(CHARGE_TICKS);
    bot.attack(bot.nearestEntity("pig"));
    await game.sleep(2);
    expect(Object.keys(lying(bot))).toEqual([food]);
    await game.sleep(20);
    expect(bot.nearestEntity("pig")).toBeNull();
  });

  test("follows its food, breeds once when fed, and its young grows up", async () => {
    const { game, bot } = await field([hold("Bob", "wheat", 5), "summon cow 0 64 8", "summon cow 7 64 0"]);
    const feed = async () => {
      await game.sleep(140);
      for (const cow of seen(bot, "cow").filter(({ baby }) => !baby)) {
        expect(bot.useOnEntity(cow)).toBe(true);
        await game.sleep(2);
      }
    };
    await feed();
    await feed();
    expect([seen(bot, "cow").map(({ baby }) => baby), bot.inventory.count("wheat")]).toEqual([[false, false, true], 3]);
    await game.sleep(24_000);
    expect(seen(bot, "cow").map(({ baby }) => baby)).toEqual([false, false, false]);
  });
});

test("a villager trades", async () => {
  const offers = "{Offers:{Recipes:[{buy:{id:emerald,count:2},sell:{id:diamond}}]}}";
  const { game, bot } = await field(["give Bob emerald 5", `summon villager 0 64 2 ${offers}`]);
  bot.useOnEntity(bot.nearestEntity("villager"));
  await game.sleep(2);
  expect(bot.menu.type).toBe("merchant");
  bot.selectTrade(0);
  await game.sleep(2);
  bot.clickSlot(2, 0, "quick_move");
  await game.sleep(2);
  await game.command("kill @e[type=villager]");
  await game.sleep(2);
  expect([bot.inventory.count("diamond"), bot.inventory.count("emerald"), bot.menu.type]).toEqual([2, 1, "inventory"]);
});

test("an armour stand takes armour, gives it back, and breaks at two quick punches", async () => {
  const { game, bot } = await field([hold("Bob", "iron_chestplate"), "summon armor_stand 0 64 3"]);
  const stand = bot.nearestEntity("armor_stand");
  const click = async () => {
    bot.useOnEntity(stand);
    await game.sleep(5);
    return [stand.equipment.chest?.name, bot.mainHandItem?.name];
  };
  expect(await click()).toEqual(["iron_chestplate", undefined]);
  expect(await click()).toEqual([undefined, "iron_chestplate"]);
  await click();
  for (const pause of [10, 3, 2]) {
    expect(stand.present).toBe(true);
    bot.attack(stand);
    await game.sleep(pause);
  }
  expect(lying(bot)).toEqual({ armor_stand: 1, iron_chestplate: 1 });
});

describe("summon", () => {
  test("takes data", async () => {
    const data = `{CustomName:'{"text":"Rob"}',Health:7f,NoAI:1b,IsBaby:true,Tags:[boss],HandItems:[{id:iron_axe},{}]}`;
    const { game, bot } = await field();
    expect(await game.command(`summon minecraft:zombie ~ ~2 ~3 ${data}`)).toEqual({
      result: 1,
      output: "Summoned new Rob",
    });
    await game.sleep(5);
    const { health, baby, pos, equipment } = bot.nearestEntity("zombie");
    expect([health, baby, pos, equipment.mainhand.name]).toEqual([7, true, { x: 0.5, y: 66, z: 3.5 }, "iron_axe"]);
    await game.command("summon item 9 64 9 {Item:{id:apple,count:3}}");
    expect(lying(bot)).toEqual({ apple: 3 });
    expect(await game.command("kill @e[tag=boss]")).toEqual({ result: 1, output: "Killed Rob" });
  });

  test.each([
    ["summon creeper", /does not model the entity creeper. Its mobs are armor_stand, chicken/],
    ["summon zombi", /Did you mean "zombie"/],
    ["summon pig 0 64 0 {NoAi:1b}", /unknown key "NoAi". Did you mean "NoAI"/],
    ["summon pig 0 64 0 {Health:-1}", /Health/],
    ["summon pig 0 64 0 {equipment:{head:{id:hat}}}", /no item "hat"/],
    ["summon pig 0 64 0 {", /Expected a key/],
    ["summon item", /needs its data/],
    ["summon pig 40000000 64 0", /Invalid position/],
  ])("refuses %s", async (command, cause) => {
    const { game, bot } = await field();
    const error = await game.command(command).catch((thrown) => thrown);
    expect([error instanceof TickhopError, error.message, bot.entities]).toEqual([
      true,
      expect.stringMatching(cause),
      [],
    ]);
  });
});

test("a brawl is the same for a seed, and nobody is set back", async () => {
  const type = fc.constantFrom("zombie", "skeleton", "cow", "chicken", "villager");
  const mob = fc.tuple(type, fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }));
  const brawl = async (mobs, seed) => {
    const { game, bot } = await field([...NIGHT, hold("Bob", "iron_sword"), "fill 2 64 2 4 64 4 stone"], { seed });
    await run(game, ...mobs.map(([name, x, z]) => `summon ${name} ${x} 65 ${z}`));
    bot.input = { forward: true, jump: true };
    for (let round = 0; round < 20; round++, await game.sleep(13)) {
      const target = bot.nearestEntity(({ living, alive }) => living && alive);
      if (target) bot.attack(target);
    }
    expect([bot.corrections, bot.entities.every(({ pos }) => Number.isFinite(pos.x + pos.y + pos.z))]).toEqual([
      0,
      true,
    ]);
    return game.hash;
  };
  const property = fc.asyncProperty(fc.array(mob, { minLength: 1, maxLength: 8 }), fc.nat(99), async (mobs, seed) => {
    expect(await brawl(mobs, seed)).toBe(await brawl(mobs, seed));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

const SPAWN = "gamerule spawn_mobs true";

/** Bob watches a wide plain in creative mode. `births` gains each mob where it first appears. */
async function plain(commands, floor = "stone", ticks = 600) {
  const { game, bot } = await stage([`fill -130 63 -130 130 63 130 ${floor}`]);
  await run(game, "gamemode creative Bob", ...commands);
  const births = new Map();
  for (let tick = 0; tick < ticks; tick++, await game.sleep(1)) {
    for (const entity of bot.entities) if (entity.living && !births.has(entity)) births.set(entity, entity.pos);
  }
  return { game, bot, births: [...births].map(([{ type }, pos]) => ({ type, ...pos })) };
}

const away = ({ x, z }) => Math.hypot(x - START.x, z - START.z);

test("monsters spawn at night from 24 to 128 blocks away, up to 70", async () => {
  const { bot, births } = await plain([...NIGHT, SPAWN]);
  expect(new Set(births.map(({ type }) => type))).toEqual(new Set(["zombie", "skeleton"]));
  expect(births.filter((birth) => away(birth) < 24 || away(birth) > 128)).toEqual([]);
  expect(bot.entities.length).toBe(70);
});

test.each([
  ["while the rule is off", NIGHT, "stone"],
  ["by day", [SPAWN], "stone"],
  ["on peaceful", [...NIGHT, SPAWN, "difficulty peaceful"], "stone"],
  ["on glass", [...NIGHT, SPAWN], "glass"],
])("none spawn %s", async (_name, commands, floor) => {
  expect((await plain(commands, floor, 200)).births).toEqual([]);
});

test("by day they spawn only deep under a roof", async () => {
  const { births } = await plain(["fill 30 67 -130 130 67 130 stone", SPAWN]);
  expect(births.length).toBeGreaterThan(20);
  expect(births.filter(({ x, y }) => x < 37 || y !== 64)).toEqual([]);
});

test("torches keep them off", async () => {
  const rows = [10, 30, 50, 70, 90, 110, 130].map((x) => `fill ${x} 64 -130 ${x} 64 130 torch`);
  const { births } = await plain([...rows, ...NIGHT, SPAWN]);
  expect([births.length > 20, births.filter(({ x }) => x >= -3)]).toEqual([true, []]);
});

test("they despawn beyond 128 blocks, unless they are persistent", async () => {
  const mobs = [
    "summon zombie -100 64 0",
    "summon skeleton -100 64 0 {PersistenceRequired:1b}",
    "summon pig -100 64 0",
  ];
  const { game, bot } = await plain([...NIGHT, ...mobs], "stone", 100);
  expect(bot.entities.length).toBe(3);
  await game.command("tp Bob 40 64 0");
  await game.sleep(41);
  expect(bot.entities.map(({ type }) => type)).toEqual(["skeleton", "pig"]);
});

test("animals appear on grass, up to 10", async () => {
  const { births } = await plain([SPAWN], "grass_block", 1300);
  expect(births.length).toBe(10);
  expect(births.filter((birth) => !/pig|cow|sheep|chicken/.test(birth.type) || away(birth) < 24)).toEqual([]);
});
