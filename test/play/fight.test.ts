import { expect, test } from "vitest";
import { building, example, play } from "./helpers.ts";

const FLOOR = ["fill -12 63 -12 30 63 12 stone", "setworldspawn 0 64 0"];
const dummy = (x, health = 20) =>
  `summon husk ${x} 64 0 {NoAI:1b,Health:${health},attributes:[{id:max_health,base:${health}},{id:knockback_resistance,base:1}]}`;

function arena(bot, commands, ...items) {
  const setup = async (context) => {
    await building(...FLOOR, ...commands)(context);
    context.game.minigame.on("join", ({ player }) => items.forEach((item) => void player.run(`give @s ${item}`)));
  };
  const mobs = ({ game }) => game.minigame.find("@e[type=husk]").filter(({ alive }) => alive).length;
  return { setup, bot, timeline: (context) => ({ gauges: { mobs: mobs(context) } }) };
}

test("with no code, it walks round a wall and kills with what it holds", async () => {
  const run = await play(arena({}, ["fill 10 64 -12 10 66 8 stone", dummy(20)], "iron_sword"), { seconds: 20 });
  expect(run.failures).toEqual([]);
  expect(run.bots[0]).toMatchObject({ moves: 400, shots: 4, hits: 4, damageDealt: expect.closeTo(20), corrections: 0 });
});

test.for(["bow", "crossbow"])(
  "it takes a %s out of its pack, and falls back on its next weapon without arrows",
  async (weapon) => {
    const scenario = arena(
      { weapons: [weapon, "#swords"] },
      [dummy(10, 60)],
      "dirt 576",
      weapon,
      "iron_sword",
      "arrow 3",
    );
    const [{ traffic, shots, hits, damageDealt }] = (await play(scenario, { seconds: 25 })).bots;
    expect(damageDealt).toBeCloseTo(60);
    expect([shots, hits]).toEqual([traffic.up.attack.count + 3, traffic.up.attack.count + 3]);
  },
);

test("with an empty list of weapons it fires nothing", async () => {
  const [bot] = (await play(arena({ weapons: [] }, [dummy(3)], "iron_sword"), { seconds: 3 })).bots;
  expect(bot).toMatchObject({ shots: 0, walked: expect.toSatisfy((walked) => walked > 5) });
});

/** An archer who stands and shoots for a minute at a dummy that far off. */
async function archery(distance, settings) {
  const bot = { weapons: [{ item: "bow", cooldown: 20 }], destination: ({ player }) => player.pos };
  const scenario = arena(bot, [dummy(distance, 1000)], "bow", "arrow 64");
  const [{ shots, hits }] = (await play(scenario, { seconds: 60, ...settings })).bots;
  return hits / shots;
}

test("real arrows miss more with more spread, and more from further off", async () => {
  const skill = { spreadRadians: 0.07 };
  const [perfect, near, far] = [await archery(8, {}), await archery(8, { skill }), await archery(16, { skill })];
  expect(perfect).toBeGreaterThan(0.97);
  expect(near).toBeLessThan(0.85);
  expect(far).toBeLessThan(near * 0.7);
});

test("an aim zone moves its aim", async () => {
  const pitchFor = async (aimZone) => {
    const pitches = [];
    const watch = ({ player }) => void pitches.push(player.pitch);
    await play(arena({ weapons: [], destination: ({ player }) => player.pos, play: watch }, [dummy(5)]), {
      seconds: 1,
      aimZone,
    });
    return pitches.at(-1);
  };
  // From eyes 1.62 up, five blocks off, to a husk's eyes at 1.74 and a quarter of its 1.95.
  expect(await pitchFor("head")).toBeCloseTo(-1.4, 0);
  expect(await pitchFor("legs")).toBeCloseTo(12.8, 0);
});

test("it circles on a small platform without falling off, and leaves its fellows alone", async () => {
  const run = await play({ setup: building("fill 0 63 0 4 63 4 stone"), bot: {} }, { bots: 2, seconds: 20 });
  for (const bot of run.bots)
    expect(bot).toMatchObject({ pos: { y: 64 }, shots: 0, walked: expect.toSatisfy((walked) => walked > 20) });
});

test("told to, it fights players, and comes back after a death; invulnerable, nobody is hurt", async () => {
  const scenario = arena(
    { targets: ({ type }) => type === "player", skill: { spreadRadians: 0.1 } },
    ["gamerule keep_inventory true"],
    "diamond_sword",
  );
  const { measures } = await play(scenario, { bots: 2, seconds: 15 });
  expect(measures.deaths).toBeGreaterThan(2);
  expect((await play(scenario, { bots: 2, seconds: 5, invulnerable: true })).measures).toMatchObject({
    damage: 0,
    shots: expect.toSatisfy((shots) => shots > 5),
  });
});

test("play holds keys over the walk, sends each command once a second, and runs without a character too", async () => {
  const turns = [];
  const bot = {
    destination: () => ({ x: 25.5, y: 64, z: 0.5 }),
    play({ player, character, controlled, input, send, tick }) {
      turns.push({ has: [character === player, controlled.length], sneaking: player.sneaking, x: player.pos.x });
      if (tick < 20) input.set("sneak", true);
      send("wave", "hand");
    },
  };
  const heard = [];
  const setup = async (context) => {
    const { minigame } = context.game;
    await building(...FLOOR)(context);
    minigame.addCommand("wave", ({ args }) => void heard.push(args[0]));
    minigame.after(190, () => minigame.run("gamemode spectator @a"));
  };
  const run = await play({ setup, bot });
  expect([heard, run.bots[0].commands]).toEqual([Array(10).fill("hand"), { wave: 10 }]);
  expect([turns[15].sneaking, turns[30].sneaking]).toEqual([true, false]);
  expect(Math.abs(turns[180].x - 25.5)).toBeLessThan(1.6);
  expect([turns[180].has, turns[199].has]).toEqual([
    [true, 1],
    [false, 0],
  ]);
});

test("a mistake in a scenario's bot is blamed on its line", async () => {
  const { failures } = await play({
    setup: building(...FLOOR),
    bot: { destination: ({ world }) => world.sidebar.lines },
  });
  expect(failures).toEqual([expect.stringMatching(/threw: Cannot read .*fight\.test\.ts:\d+\)$/)]);
});

test("a lost siege starts again", async () => {
  const { parts } = await play(await example("siege.ts"), {
    bots: 1,
    seconds: 75,
    env: { SIEGE_TOUGHNESS: "50" },
    skill: { backAwayMetres: 0 },
  });
  const story = parts.slice(0, 5).map(({ labels }) => `${labels.phase} ${labels.wave}`);
  expect(story).toEqual(["waiting 0", "fight 1", "lost 1", "waiting 0", "fight 1"]);
});
