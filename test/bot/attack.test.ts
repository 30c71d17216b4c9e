import { expect, test } from "vitest";
import { at, cage, collect, failed, gap, LAGS, OK, play } from "./helpers.ts";

const NIGHT = "time set midnight";
const SEEDS = Array.from({ length: 50 }, (_, index) => index + 1);

/** The turns in which the bot sent an action of this type, counted from the first. */
function turnsWith(tap, type) {
  const turns = tap.turns.flatMap(({ actions }, turn) => (actions.some((action) => action.type === type) ? turn : []));
  return turns.map((turn) => turn - turns[0]);
}

test.each(LAGS)("a sword beats a zombie on each of 50 seeds (lag %i)", async (lag) => {
  for (const seed of SEEDS) {
    const { game, bot, run, summon } = await play([NIGHT], { lag, seed });
    await run("give Bob iron_sword");
    const zombie = await summon("zombie", at((seed % 7) + 4, (seed % 11) - 5));
    const task = bot.startAttack(zombie, { sprint: true });
    expect(await bot.awaitTask(600)).toEqual(OK);
    // 6 a hit, less what a zombie's 2 armour take, against 20 health.
    expect(task).toMatchObject({ type: "attack", mode: "melee", hits: 4, shots: 0 });
    expect(zombie.alive).toBe(false);
    await game.close();
  }
});

test.each(LAGS)("an archer hits a walker 15 blocks away with 4 arrows in 5 (lag %i)", async (lag) => {
  const total = { hits: 0, shots: 0 };
  for (const seed of SEEDS) {
    const { game, bot, run } = await play([], { lag, seed });
    const walker = await game.spawn("Ann", at(15, 0));
    await run("give Bob bow", "give Bob arrow 64", "attribute Ann max_health base set 1000");
    await run("effect give Ann instant_health 1 9");
    const task = bot.startAttack(walker, { distance: 20, chase: false });
    // Ann walks from post to post round Bob, one way or the other, and turns every 5 to 13 blocks.
    const turn = game.random().pick([-1, 1]) * (0.3 + 0.6 * game.random().float());
    for (let post = 1; task.shots < 6; post++) {
      await walker.startPathTo(at(15.5 * Math.cos(post * turn), 15.5 * Math.sin(post * turn)), { targetRadius: 1 })
        .done;
    }
    await run("clear Bob arrow");
    await game.sleep(20);
    total.hits += task.hits;
    total.shots += task.shots;
    await game.close();
  }
  expect(total.hits / total.shots).toBeGreaterThanOrEqual(0.8);
});

test.each(LAGS)("an archer beats a skeleton, and each shot costs an arrow (lag %i)", async (lag) => {
  const { bot, run, summon } = await play([NIGHT], { lag });
  await run("give Bob bow", "give Bob arrow 32");
  const task = bot.startAttack(await summon("skeleton", at(14, 0)), { distance: 20 });
  expect(await bot.awaitTask(600)).toEqual(OK);
  expect(task.mode).toBe("ranged");
  expect(task.hits).toBeGreaterThanOrEqual(2);
  expect(bot.inventory.count("arrow")).toBe(32 - task.shots);
  expect(bot.usingItem).toBe(false);
});

test.each(LAGS)("a crossbow is loaded after each shot, and fired at its cooldown (lag %i)", async (lag) => {
  const { game, bot, run } = await play([], { lag });
  const ann = await game.spawn("Ann", at(12, 0));
  await run("give Bob crossbow", "give Bob arrow 2", "effect give Ann resistance 100 2");
  const wounds = [];
  ann.on("damage", () => wounds.push(game.tick));
  const task = bot.startAttack(ann, { cooldown: 60, chase: false });
  await game.sleep(75);
  expect(bot.mainHandItem.charged).toMatchObject([{ name: "arrow" }]);
  await game.sleep(75);
  expect(task).toMatchObject({ shots: 2, hits: 2, mode: "melee" });
  expect(Math.abs(wounds[1] - wounds[0] - 60)).toBeLessThanOrEqual(1);
});

test("a crossbow shoots fireworks from the off hand", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(12, 0));
  const rocket = 'firework_rocket[fireworks={explosions:[{shape:"small_ball"}]}]';
  await run("give Bob crossbow", `item replace entity Bob weapon.offhand with ${rocket} 1`);
  const task = bot.startAttack(ann, { chase: false });
  await game.sleep(60);
  expect(task).toMatchObject({ shots: 1, hits: 1 });
});

test("it runs closer for a clear shot, and out of arrows it hits with the bow", async () => {
  const { game, bot, run, until } = await play(["fill 6 64 -3 6 70 3 stone"]);
  const ann = await game.spawn("Ann", at(12, 0));
  await run("give Bob bow", "give Bob arrow");
  const task = bot.startAttack(ann);
  await until(() => task.hits === 1);
  expect(task.shots).toBe(1);
  expect(gap(bot.pos, ann.pos)).toBeGreaterThan(4);
  await until(() => task.hits === 2);
  expect(task).toMatchObject({ mode: "melee", shots: 1 });
});

test("it does not shoot through a bystander, and a stopped draw shoots nothing", async () => {
  const { game, bot, run } = await play();
  const [ann, cat] = [await game.spawn("Ann", at(10, 0)), await game.spawn("Cat", at(5, 0))];
  await run("give Bob bow", "give Bob arrow");
  bot.startAttack(ann, { chase: false });
  await game.sleep(50);
  cat.leave();
  await game.sleep(15);
  expect(bot.usingItem).toBe(true);
  bot.stopTask();
  await game.sleep(40);
  expect([bot.usingItem, bot.inventory.count("arrow"), bot.mainHandItem.name, ann.health]).toEqual([
    false,
    1,
    "bow",
    20,
  ]);
});

test.each([
  ["iron_sword", {}, 12],
  ["iron_axe", {}, 22],
  ["stick", {}, 11],
  ["iron_sword", { cooldown: 4 }, 4],
])("%s with %o hits every %i ticks", async (weapon, options, interval) => {
  const { game, bot, run, tap } = await play();
  const ann = await game.spawn("Ann", at(2, 0));
  await run(`give Bob ${weapon}`, "effect give Ann resistance 100 3", "attribute Ann knockback_resistance base set 1");
  bot.startAttack(ann, options);
  await game.sleep(100);
  expect(turnsWith(tap, "attack").slice(0, 3)).toEqual([0, interval, 2 * interval]);
});

test("F17: no attack through a wall or on nothing; then attack before swing, at full charge", async () => {
  const { game, bot, run, tap } = await play(["fill 1 64 -3 1 67 3 stone"]);
  await run("give Bob iron_sword", "give Bob dirt");
  bot.selectSlot(1);
  bot.dropSelectedItem();
  bot.selectSlot(0);
  await game.sleep(3);
  expect(bot.nearestEntity("player")).toBeNull();
  expect(() => bot.attack(bot)).toThrow("Bob cannot click itself");
  expect(() => bot.attack(bot.nearestEntity())).toThrow("item cannot be attacked");
  expect(bot.startAttack(bot.nearestEntity()).reason).toBe("invalid_target");

  const ann = await game.spawn("Ann", at(2, 0));
  const wounds = collect(ann, "damage");
  await game.sleep(1);
  expect(bot.attack(ann)).toBe(false);
  bot.startAttack(ann, { chase: false });
  await game.sleep(5);
  expect(tap.actions("attack")).toEqual([]);

  await run("fill 1 64 -3 1 67 3 air");
  await game.sleep(12);
  const turn = tap.turns.find(({ actions }) => actions.some(({ type }) => type === "attack"));
  expect(turn.actions.map(({ type }) => type)).toEqual(["attack", "swing"]);
  expect(wounds).toMatchObject([{ amount: 6, cause: "player_attack", attacker: { name: "Bob" } }]);
});

test("it waits before an entity that it cannot get to, so a script can give up", async () => {
  const { game, bot, until } = await play(cage(9, 0));
  const task = bot.startAttack(await game.spawn("Ann", at(9, 0)));
  await until(() => !task.reachable && !task.searching);
  expect(await bot.awaitTask(200)).toEqual(failed("timeout"));
  expect(task).toMatchObject({ reachable: false, hits: 0 });
  expect(gap(bot.pos, at(9, 0))).toBeLessThan(2.5);
});

test("it catches an entity that walks away, and one on a pillar", async () => {
  const { game, bot, run } = await play(["fill -9 64 0 -9 66 0 stone"]);
  const [ann, cat] = [await game.spawn("Ann", at(6, 0)), await game.spawn("Cat", at(-9, 0, 67))];
  await run("give Bob diamond_sword");
  const hunt = bot.startAttack(cat);
  expect(await bot.awaitTask(400)).toEqual(OK);
  expect(hunt.hits).toBeGreaterThanOrEqual(3);
  await run("tp Bob 0 64 0");
  ann.lookAt(at(40, 0, 65));
  ann.input = { forward: true };
  const task = bot.startAttack(ann, { sprint: true });
  await game.sleep(100);
  expect(task.hits).toBeGreaterThanOrEqual(1);
});

test("it lowers its shield for each hit, and raises it again", async () => {
  const { game, bot, run, tap } = await play();
  const ann = await game.spawn("Ann", at(2, 0));
  await run("give Bob iron_sword", "item replace entity Bob weapon.offhand with shield");
  bot.useItem("offhand");
  bot.startAttack(ann, { watchTarget: ann });
  await game.sleep(20);
  const sent = tap.actions("useItem", "releaseItem", "attack").map(({ type }) => type);
  expect(sent).toEqual(["useItem", "releaseItem", "attack", "useItem"]);
  expect(bot.usingItem).toBe(true);
});

test.each([
  ["kick Ann", "invalid_target"],
  ["execute in the_nether run tp Ann 0 64 0", "other_dimension"],
  ["kill Bob", "died"],
])("%s ends the fight as %s", async (command, reason) => {
  const { game, bot, run } = await play();
  const task = bot.startAttack(await game.spawn("Ann", at(9, 0)));
  await game.sleep(3);
  await run(command);
  expect(await task.done).toEqual(failed(reason));
});

test.each(["creative", "spectator"])("a player in %s mode is no target", async (mode) => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(2, 0));
  await run(`gamemode ${mode} Ann`);
  expect(bot.startAttack(ann).reason).toBe("invalid_target");
});

test("a player who goes into creative mode ends the fight", async () => {
  const { game, bot, run } = await play();
  bot.startAttack(await game.spawn("Ann", at(9, 0)));
  await run("gamemode creative Ann");
  expect(await bot.awaitTask(5)).toEqual(failed("invalid_target"));
});

test("it breaks an armour stand with two quick punches", async () => {
  const { bot, run, summon } = await play();
  await run("give Bob iron_sword");
  bot.startAttack(await summon("armor_stand", at(5, 0)));
  expect(await bot.awaitTask(60)).toEqual(OK);
});

test("after its one search it stays, but hits an entity that comes within reach; a trident is not thrown", async () => {
  const { game, bot, run } = await play();
  const ann = await game.spawn("Ann", at(10, 0));
  await run("give Bob trident");
  const task = bot.startAttack(ann, { searchInterval: false });
  await game.sleep(1);
  await run("tp Ann 20 64 0");
  await game.sleep(100);
  expect([bot.pos.x < 10, task.hits]).toEqual([true, 0]);
  await run("tp Ann 9 64 0");
  await game.sleep(20);
  expect([task.mode, task.hits, bot.mainHandItem.name]).toEqual(["melee", 1, "trident"]);
});

test("without `chase` it watches what it is told to while it waits", async () => {
  const { game, bot } = await play();
  bot.startAttack(await game.spawn("Ann", at(20, 0)), { chase: false, watchTarget: at(-9, 0, 65) });
  await game.sleep(20);
  expect([bot.yaw, bot.pos]).toEqual([90, at(0, 0)]);
});

test("an archer steps back from a tower to where it has a shot", async () => {
  const { bot, run, summon } = await play(["fill 1 64 -2 5 69 2 stone"]);
  await run("give Bob bow", "give Bob arrow 9");
  bot.startAttack(await summon("pig", at(2, 0, 70), "{NoAI:1b}"));
  expect(await bot.awaitTask(400)).toEqual(OK);
});

test("finds a place to hit from, where a post is in the way of the nearest", async () => {
  const wall = ["fill 2 64 -3 2 65 3 stone", "fill 2 64 1 2 65 1 air", "setblock 2 64 1 oak_fence_gate[facing=west]"];
  const { bot, summon } = await play(wall, { pos: at(0, 0) });
  bot.startAttack(await summon("pig", at(3, 1), "{NoAI:1b}"));
  expect(await bot.awaitTask(600)).toEqual(OK);
});
