import type { Random } from "../../../core/random.ts";
import type { Vec3 } from "../../../core/vec.ts";
import type { ItemStack } from "../../rules/items/stack.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import { drawLot, type Weights } from "../lots.ts";

/** The game's loot tables, by weight. */
const CATCHES: Readonly<Record<string, Weights>> = {
  fish: { cod: 60, salmon: 25, pufferfish: 13, tropical_fish: 2 },
  junk: {
    lily_pad: 17,
    bone: 10,
    bowl: 10,
    leather: 10,
    leather_boots: 10,
    potion: 10,
    rotten_flesh: 10,
    tripwire_hook: 10,
    stick: 5,
    string: 5,
    fishing_rod: 2,
    ink_sac: 1,
  },
  treasure: { bow: 1, enchanted_book: 1, fishing_rod: 1, name_tag: 1, nautilus_shell: 1, saddle: 1 },
};
const INK_SACS = 10;
/** Open water reaches this many blocks to each side. */
const OPEN_RADIUS = 2;

/** `luck` is the level of Luck of the Sea. */
export function drawCatch(random: Random, luck: number, inOpenWater: boolean): ItemStack {
  const kinds = { fish: 85 - luck, junk: 10 - 2 * luck, treasure: inOpenWater ? 5 + 2 * luck : 0 };
  const name = drawLot(random, CATCHES[drawLot(random, kinds)]);
  return { name, count: name === "ink_sac" ? INK_SACS : 1 };
}

/** Whether there are two layers of bare water around a bobber's cell, and two of air or lily pads above those. */
export function isOpenWater(world: World, cell: Vec3): boolean {
  const { table } = world;
  // A fish may have pulled it a cell down.
  const top = world.traitsAt(cell.x, cell.y + 1, cell.z) & Trait.Water ? cell.y + 1 : cell.y;
  for (let y = top - 1; y <= top + 2; y++) {
    for (let x = cell.x - OPEN_RADIUS; x <= cell.x + OPEN_RADIUS; x++) {
      for (let z = cell.z - OPEN_RADIUS; z <= cell.z + OPEN_RADIUS; z++) {
        const state = world.stateAt(x, y, z);
        const isWater = table.traits[state] & Trait.Water && table.shapes[state].length === 0;
        const isAir = table.traits[state] & Trait.Air || table.kinds[state]?.name === "lily_pad";
        if (!(y <= top ? isWater : isAir)) return false;
      }
    }
  }
  return true;
}
