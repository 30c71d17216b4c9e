// Seeded worlds for the navigator to find its way through. Each builder returns the start and the goal.
import { createSandbox } from "tickhop";
import { expect } from "vitest";

/** The commands that give Bob each body. */
export const BODIES = {
  plain: [],
  half: ["attribute Bob scale base set 0.5"],
  tall: ["attribute Bob scale base set 1.1"],
  springy: ["effect give Bob jump_boost infinite 1"],
  striding: ["attribute Bob step_height base set 1.5"],
  hungry: ["food Bob 5"],
};

/** Walks each seed's world where `findPath` says that it can be done. Returns how many those were, and the failures. */
export async function walkAll(build, seeds, optionsOf, body = []) {
  const failures = [];
  let reachable = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const game = await createSandbox({ seed });
    const { start, goal } = await build(game, game.random());
    const bot = await game.spawn("Bob", start);
    for (const command of body) await game.command(command);
    await game.sleep(1);
    const options = { searchRange: 200, sprint: seed % 2 === 1, ...optionsOf(seed) };
    if ((await bot.findPath(goal, options))?.reachable) {
      reachable++;
      bot.startPathTo(goal, options);
      const { ok, reason } = await bot.awaitTask(3000);
      expect(reason).not.toBe("timeout");
      // Under water, a bot begins to float up as it arrives.
      const y = game.blockAt(goal).name === "water" ? Math.floor(bot.pos.y) : bot.pos.y;
      const feet = [Math.floor(bot.pos.x) + 0.5, y, Math.floor(bot.pos.z) + 0.5];
      if (ok) expect(feet).toEqual([goal.x, goal.y, goal.z]);
      if (!ok || bot.damageTaken > 0 || bot.corrections > 0) failures.push(seed);
    }
    await game.close();
  }
  return { reachable, failures };
}

const PADS = [
  ["stone", 1],
  ["stone", 1],
  ["stone", 1],
  ["stone_slab[type=bottom]", 0.5],
  ["stone_slab[type=top]", 1],
  ["iron_trapdoor[half=bottom]", 0.1875],
  ["packed_ice", 1],
];

/** Pads over the void, a jump apart or a little more. */
export async function jumpCourse(game, random) {
  let [x, y, z] = [0, 63, 0];
  let top = 1;
  await game.command("setblock 0 63 0 stone");
  for (let pad = 0; pad < 8; pad++) {
    const rise = random.pick([-1, 0, 0, 0, 1]);
    x += random.int(2, rise > 0 ? 3 : 4);
    z += random.pick([-2, -1, 0, 0, 0, 1, 2]);
    y += rise;
    const [block, height] = random.pick(PADS);
    const length = random.pick([0, 0, 1, 2]);
    await game.command(`fill ${x} ${y} ${z} ${x + length} ${y} ${z + random.int(0, 1)} ${block}`);
    x += length;
    top = height;
  }
  return { start: { x: 0.5, y: 64, z: 0.5 }, goal: { x: x + 0.5, y: y + top, z: z + 0.5 } };
}

const SIDES = ["north", "south", "east", "west"];
const CLUTTER = [
  () => "stone",
  () => "stone",
  (random) => `stone_slab[type=${random.pick(["top", "bottom"])}]`,
  (random) => `stone_stairs[facing=${random.pick(SIDES)},half=${random.pick(["top", "bottom", "bottom"])}]`,
  (random) => `snow[layers=${random.int(1, 8)}]`,
  (random) =>
    `oak_trapdoor[facing=${random.pick(SIDES)},half=${random.pick(["top", "bottom"])},open=${random.float() < 0.5}]`,
  (random) => `oak_fence_gate[facing=${random.pick(SIDES)}]`,
  (random) => `ladder[facing=${random.pick(SIDES)}]`,
  (random) => random.pick(["oak_fence", "cobblestone_wall", "glass_pane", "chest", "white_carpet", "lantern"]),
  (random) => random.pick(["cactus", "fire", "magma_block", "cobweb", "soul_sand", "honey_block", "packed_ice"]),
];

/** Rough ground, 16 blocks a side, with ponds and lava, and strewn with blocks of every awkward shape. */
export async function junkyard(game, random) {
  await game.command("fill -1 59 -1 16 70 16 stone");
  await game.command("fill 0 64 0 15 70 15 air");
  for (let x = 0; x < 16; x++) {
    for (let z = 0; z < 16; z++) {
      if (x + z < 2 || x + z > 28) continue;
      const kind = random.float();
      const height = random.pick([0, 0, 0, 1, 1, 2]);
      if (kind < 0.1) await game.command(`fill ${x} ${random.int(61, 63)} ${z} ${x} 63 ${z} water`);
      else if (kind < 0.13) await game.command(`setblock ${x} 63 ${z} lava`);
      else await game.command(`fill ${x} 63 ${z} ${x} ${63 + height} ${z} stone`);
      if (kind > 0.55) await game.command(`setblock ${x} ${64 + height} ${z} ${random.pick(CLUTTER)(random)}`);
      if (kind > 0.94) await game.command(`setblock ${x} ${66 + height} ${z} ${random.pick(CLUTTER)(random)}`);
    }
  }
  return { start: { x: 0.5, y: 64, z: 0.5 }, goal: { x: 15.5, y: 64, z: 15.5 } };
}
