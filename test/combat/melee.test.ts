// The expected figures are worked out from the formulas of MinestomPvP (TogAr2/MinestomPvP, May 2026).
import { describe, expect, test } from "vitest";
import { rawPlayer } from "../sandbox/link.ts";
import {
  CHARGE_TICKS,
  duel,
  enchanted,
  field,
  heard,
  hold,
  lying,
  run,
  seen,
  suit,
  ticksUntil,
  wounds,
} from "./helpers.ts";

async function hit(commands, away = 2) {
  const scene = await duel(commands, away);
  scene.bot.attack(scene.target);
  await scene.game.sleep(1);
  return scene;
}

describe("damage", () => {
  test.each([
    ["air", 1],
    ["wooden_sword", 4],
    ["golden_sword", 4],
    ["stone_sword", 5],
    ["iron_sword", 6],
    ["diamond_sword", 7],
    ["netherite_sword", 8],
    ["iron_axe", 9],
    ["trident", 9],
    [enchanted("iron_sword", "sharpness:5"), 9],
    [enchanted("iron_sword", "smite:5"), 6],
  ])("of a charged %s is %d", async (item, damage) => {
    expect((await hit([hold("Bob", item)])).ann.damageTaken).toBeCloseTo(damage, 5);
  });

  test.each([
    [1, 1.48064],
    [6, 2.91424],
    [11, 6.13984],
    [12, 7],
  ])("of a diamond sword %d ticks after a swing is %d", async (ticks, damage) => {
    const { game, bot, ann, target } = await duel([hold("Bob", "diamond_sword")]);
    bot.swing();
    await game.sleep(ticks);
    bot.attack(target);
    await game.sleep(1);
    expect(ann.damageTaken).toBeCloseTo(damage, 4);
  });

  test("is weak right after a change of item", async () => {
    const { game, bot, ann, target } = await duel(["item replace entity Bob hotbar.1 with diamond_sword"]);
    bot.selectSlot(1);
    bot.attack(target);
    await game.sleep(1);
    expect(ann.damageTaken).toBeCloseTo(7 * (0.2 + 0.8 * 0.04 * 0.04), 4);
  });

  test.each([
    ["leather", suit("Ann", "leather"), 6.02],
    ["iron", suit("Ann", "iron"), 3.78],
    ["diamond", suit("Ann", "diamond"), 1.89],
    ["diamond with Protection IV", suit("Ann", "diamond", "[enchantments={protection:4}]"), 0.6804],
    ["iron with Fire Protection", suit("Ann", "iron", "[enchantments={fire_protection:4}]"), 3.78],
    ["Resistance II", ["effect give Ann resistance 60 1"], 4.2],
    ["Absorption", ["effect give Ann absorption 60"], 3],
    ["the attacker's Strength", ["effect give Bob strength 60"], 10],
    ["the attacker's Weakness", ["effect give Bob weakness 60"], 3],
    ["creative mode", ["gamemode creative Ann"], 0],
    ["no pvp", ["gamerule pvp false"], 0],
  ])("of a diamond sword with %s", async (_name, commands, damage) => {
    expect((await hit([hold("Bob", "diamond_sword"), ...commands])).ann.damageTaken).toBeCloseTo(damage, 4);
  });

  test("is half as much again while falling", async () => {
    const { game, bot, ann, target } = await duel([hold("Bob", "iron_sword")]);
    bot.input = { jump: true };
    await game.sleep(9);
    bot.attack(target);
    await game.sleep(1);
    expect(ann.damageTaken).toBe(9);
  });

  test("within 10 ticks of a hit is only the excess", async () => {
    const { game, ann } = await hit([]);
    const cy = await game.spawn("Cy", { x: 2.5, y: 64, z: 3.5 });
    await run(game, "attribute Cy attack_speed base set 100", "attribute Cy attack_damage base set 5");
    await game.sleep(2);
    cy.attack(cy.nearestEntity(({ name }) => name === "Ann"));
    await game.sleep(1);
    expect(ann.damageTaken).toBe(5);
  });

  test("wears the weapon and the armour", async () => {
    const { bot, ann } = await hit([hold("Bob", "iron_axe"), ...suit("Ann", "iron")]);
    expect([bot.mainHandItem.damage, ann.inventory.slots[38].damage]).toEqual([2, 2]);
  });

  test("of Smite counts against the undead, less a zombie's own armour", async () => {
    const { game, bot } = await field([
      hold("Bob", enchanted("iron_sword", "smite:2")),
      "summon husk 0 64 2 {NoAI:1b}",
    ]);
    await game.sleep(CHARGE_TICKS);
    bot.attack(bot.nearestEntity("husk"));
    await game.sleep(1);
    expect(bot.nearestEntity("husk").health).toBeCloseTo(20 - 11 * (1 - 0.4 / 25), 4);
  });

  test("of a sweep reaches those beside the target", async () => {
    const pigs = [0.5, 1.5, -2.2].map((x) => `summon pig ${x} 64 2.0 {NoAI:1b}`);
    const { game, bot } = await field([hold("Bob", "iron_sword"), ...pigs]);
    await game.sleep(CHARGE_TICKS);
    bot.attack(bot.nearestEntity("pig"));
    await game.sleep(1);
    expect(seen(bot, "pig").map(({ health }) => health)).toEqual([4, 9, 10]);
  });

  test("of a sweep pushes them a second time, along the attacker's look", async () => {
    const { game, bot, target } = await duel([hold("Bob", "iron_sword")]);
    const cat = await game.spawn("Cat", { ...target.pos, x: target.pos.x + 1 });
    await game.sleep(5);
    bot.attack(target);
    const from = cat.pos.z;
    await ticksUntil(game, () => cat.pos.z > from, 5);
    // Half of the hit's own 0.4, which points away from the attacker, and 0.4 more.
    expect(cat.pos.z - from).toBeCloseTo(0.2 * (2 / Math.hypot(1, 2)) + 0.4, 3);
  });

  test("of Fire Aspect burns on for 4 seconds a level", async () => {
    const { game, ann, target } = await hit([hold("Bob", enchanted("wooden_sword", "fire_aspect:2"))]);
    expect(target.onFire).toBe(true);
    await game.sleep(200);
    expect([ann.damageTaken, target.onFire]).toEqual([4 + 7, false]);
  });
});

describe("knockback", () => {
  /** Half of the 0.0784 that gravity gives a body on the ground comes off the 0.4. */
  const RISE = 0.3608;

  test.each([
    ["a plain hit", [], 0.4, RISE],
    ["Knockback II", [hold("Bob", enchanted("stick", "knockback:2"))], 1.2, 0.4],
    ["a hit on netherite", suit("Ann", "netherite"), 0.24, RISE - 0.16],
  ])("of %s", async (_name, commands, away, up) => {
    const { game, ann } = await hit(commands);
    expect(ann.velocity).toEqual({ x: expect.closeTo(0, 5), y: expect.closeTo(up, 4), z: expect.closeTo(away, 5) });
    await game.sleep(40);
    expect([ann.onGround, ann.corrections]).toEqual([true, 0]);
  });

  test("of a sprinting hit is 0.5 on top of half the plain one", async () => {
    const { game, bot, ann, target } = await duel([], 6);
    bot.input = { forward: true, sprint: true };
    await ticksUntil(game, () => bot.pos.z > 4);
    bot.attack(target);
    await game.sleep(1);
    expect(ann.velocity.z).toBeCloseTo(0.7, 5);
  });

  test("never gets a jumping player set back", async () => {
    for (let delay = 0; delay < 12; delay++) {
      const { game, bot, ann, target } = await duel([hold("Bob", enchanted("stick", "knockback:5"))]);
      ann.input = { jump: true };
      await game.sleep(delay);
      bot.attack(target);
      await game.sleep(40);
      expect([ann.damageTaken > 0, ann.corrections]).toEqual([true, 0]);
    }
  });
});

describe("a shield", () => {
  async function shielded(weapon, ticks, facing = true) {
    const scene = await duel([hold("Bob", weapon), hold("Ann", "shield")]);
    if (!facing) scene.ann.lookAt({ x: 0.5, y: 65, z: 20 });
    scene.ann.useItem();
    await scene.game.sleep(ticks);
    scene.bot.attack(scene.target);
    await scene.game.sleep(1);
    return scene;
  }

  test("stops a hit from the front, and wears", async () => {
    const { ann, target } = await shielded("iron_sword", 5);
    expect([ann.damageTaken, ann.mainHandItem.damage, target.usingHand]).toEqual([0, 7, "mainhand"]);
  });

  test("is no help from behind, nor in its first 5 ticks", async () => {
    expect((await shielded("iron_sword", 5, false)).ann.damageTaken).toBe(6);
    expect((await shielded("iron_sword", 4)).ann.damageTaken).toBe(6);
  });

  test("is out for 5 seconds after an axe", async () => {
    const { game, ann, target } = await shielded("iron_axe", 5);
    const raises = async () => {
      ann.useItem();
      await game.sleep(1);
      return target.usingHand !== null;
    };
    expect([ann.damageTaken, ann.usingItem, await raises()]).toEqual([0, false, false]);
    ann.stopUsingItem();
    await game.sleep(100);
    expect(await raises()).toBe(true);
  });
});

describe("death", () => {
  const FATAL = [hold("Bob", enchanted("netherite_axe", "sharpness:30")), "give Ann apple 3"];

  test("is announced, and scatters what the player carried", async () => {
    const { game, bot, ann, target } = await duel(FATAL);
    const lines = heard(bot);
    const deaths = [];
    ann.on("death", ({ message, cause, attacker }) => deaths.push([message.text, cause, attacker.name]));
    bot.attack(target);
    await game.sleep(2);
    expect([lines, deaths]).toEqual([["Ann was slain by Bob"], [["Ann was slain by Bob", "player_attack", "Bob"]]]);
    expect([lying(bot), ann.inventory.count("apple"), target.alive]).toEqual([{ apple: 3 }, 0, false]);
  });

  test("follows keep_inventory and immediate_respawn", async () => {
    const { game, bot, ann } = await hit([...FATAL, "gamerule keep_inventory true", "gamerule immediate_respawn true"]);
    await game.sleep(5);
    expect([lying(bot), ann.inventory.count("apple"), ann.health, ann.damageTaken]).toEqual([{}, 3, 20, 20]);
  });

  test("is put off by a totem", async () => {
    const { ann } = await hit([...FATAL, "item replace entity Ann weapon.offhand with totem_of_undying"]);
    expect([ann.alive, ann.offHandItem, ann.effects.absorption]).toEqual([true, null, 2]);
  });
});

describe("the game's own checks", () => {
  function attackPig(gap, ...commands) {
    const eve = rawPlayer();
    // The pig's back is level with her eyes.
    for (const command of [`summon pig 0.5 65 ${0.5 + 0.45 + gap} {NoAI:1b}`, ...commands])
      eve.sandbox.command(command);
    const pig = eve.sandbox.server.entities.find(({ type }) => type === "pig");
    eve.turn({ actions: [{ type: "attack", id: pig.id, sneaking: false }] });
    return pig.life.health < 10;
  }

  test("allow one block beyond a player's range", () => {
    const longer = "attribute Eve entity_interaction_range base set 5";
    expect([attackPig(3.9), attackPig(4.1), attackPig(5.9, longer)]).toEqual([true, false, true]);
  });

  test("let no spectator and no dead player hit", () => {
    expect([attackPig(1, "gamemode spectator Eve"), attackPig(1, "kill Eve")]).toEqual([false, false]);
  });

  test("kick a player who attacks itself, and ignore an unknown entity", () => {
    const { record, turn } = rawPlayer();
    const kicks = (id) => turn({ actions: [{ type: "attack", id }] }).filter(({ type }) => type === "disconnect");
    expect(kicks(999)).toEqual([]);
    expect(kicks(record.id)).toEqual([{ type: "disconnect", reason: "Attempting to attack an invalid entity" }]);
  });
});

test("watchers see equipment, swings and hurts", async () => {
  const { game, bot, ann, target } = await duel([hold("Bob", "iron_sword"), ...suit("Bob", "golden")]);
  const late = await game.spawn("Cy", { x: 9, y: 64, z: 9 });
  const events = [];
  late.on("entitySwing", ({ entity }) => events.push(`${entity.name} swings`));
  late.on("entityHurt", ({ entity, attacker }) => events.push(`${attacker.name} hurts ${entity.name}`));
  bot.attack(target);
  await game.sleep(1);
  expect(events).toEqual(["Bob hurts Ann", "Bob swings"]);
  for (const watcher of [ann, late]) {
    const { equipment } = watcher.nearestEntity(({ name }) => name === "Bob");
    expect([equipment.mainhand.name, equipment.head.name]).toEqual(["iron_sword", "golden_helmet"]);
  }
});

test("Thorns III deals 1 to 5 back at 45% of the hits, for 2 more wear", async () => {
  const { game, bot, ann, target } = await duel([
    "item replace entity Ann armor.head with netherite_helmet[enchantments={thorns:3}]",
    "attribute Ann knockback_resistance base set 1",
    "attribute Bob knockback_resistance base set 1",
  ]);
  const pricks = wounds(game, bot);
  for (let hit = 0; hit < 100; hit++) {
    for (const player of game.minigame.players) player.health = 20;
    bot.attack(target);
    await game.sleep(11);
  }
  const amounts = pricks.map(([, amount]) => amount);
  expect(Math.abs(amounts.length - 45)).toBeLessThan(15);
  expect(amounts.filter((amount) => amount < 1 || amount > 5)).toEqual([]);
  expect(game.minigame.player(ann.name).equipped("head").damage).toBe(100 + 2 * amounts.length);
});

// Reach, damage and push are those of the game's spear items in 26.1.
describe("a spear", () => {
  test.for([
    [1.2, false],
    [2, true],
    [4.6, true],
    [5, false],
  ])("from %s blocks hits: %s", async ([away, hits]) => {
    const { game, bot, ann, target } = await duel([hold("Bob", "diamond_spear")], away);
    expect(bot.attack(target)).toBe(hits);
    await game.sleep(3);
    expect(ann.health).toBe(hits ? 16 : 20);
  });

  test("goes through all in its line, and only at full charge", async () => {
    const cows = [2.5, 4].map((z) => `summon cow 0.5 64.5 ${z + 0.5} {NoAI:true,NoGravity:true}`);
    const { game, bot } = await field([hold("Bob", "iron_spear"), ...cows]);
    await game.sleep(CHARGE_TICKS);
    bot.lookAt({ ...bot.eyes, z: 9 });
    for (const pause of [12, 3]) {
      bot.swing();
      await game.sleep(pause);
    }
    expect(seen(bot, "cow").map(({ health }) => health)).toEqual([7, 7]);
    expect(bot.mainHandItem.damage).toBe(2);
  });

  test("does not go through a wall", async () => {
    const { game, bot, ann } = await duel([hold("Bob", "iron_spear"), "fill 0 64 1 0 65 1 glass"], 3);
    bot.lookAt(ann.eyes);
    bot.swing();
    await game.sleep(3);
    expect(ann.health).toBe(20);
  });

  test("does nothing in an ordinary hit, which the game's client never sends for one", () => {
    const { sandbox, turn } = rawPlayer();
    for (const command of ["summon pig 0.5 65 3 {NoAI:1b}", hold("Eve", "iron_spear")]) sandbox.command(command);
    const pig = sandbox.server.entities.find(({ type }) => type === "pig");
    for (let tick = 0; tick < CHARGE_TICKS; tick++) turn({});
    const healthAfter = (action) => turn({ actions: [action] }) && pig.life.health;
    expect([{ type: "attack", id: pig.id }, { type: "jab" }].map(healthAfter)).toEqual([10, 7]);
  });

  test("in startAttack keeps a zombie at its length", async () => {
    const { game, bot } = await field(["time set midnight", hold("Bob", "iron_spear"), "summon zombie 0.5 64 1.7"]);
    await game.sleep(1);
    expect(await bot.startAttack(bot.nearestEntity("zombie")).done).toEqual({ ok: true });
    expect(bot.health).toBeGreaterThan(13);
  });
});
