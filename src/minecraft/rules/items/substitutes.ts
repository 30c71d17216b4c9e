import type { Vec3 } from "../../../core/vec.ts";
import type { Side } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import { beside, COMPASS, opposite, stateIn } from "./directions.ts";
import { lookUp, nameOf } from "./states.ts";
import { isSolid, isSturdy } from "./support.ts";

/** The name of the block that an item places in that cell instead of its own, if any. */
type Substitute = (world: World, cell: Vec3, name: string) => string | undefined;

const concrete: Substitute = (world, cell, name) => {
  const { table } = world;
  const isWater = (state: number) => (table.traits[state] & Trait.Water) !== 0;
  const wets = (side: Side) => {
    const other = stateIn(world, beside(cell, side));
    return isWater(other) && !isSturdy(table, other, opposite(side));
  };
  return isWater(stateIn(world, cell)) || wets("up") || COMPASS.some(wets) ? name.replace("_powder", "") : undefined;
};

const dirt: Substitute = (world, cell) => {
  const above = stateIn(world, beside(cell, "up"));
  return isSolid(world.table, above) && !nameOf(world.table, above).endsWith("_fence_gate") ? "dirt" : undefined;
};

const shoot: Substitute = (world, cell) =>
  /^bamboo(_sapling)?$/.test(nameOf(world.table, stateIn(world, beside(cell, "down")))) ? undefined : "bamboo_sapling";

const substituteOf = lookUp<Substitute>([
  [/_concrete_powder$/, concrete],
  [/^(farmland|dirt_path)$/, dirt],
  [/^bamboo$/, shoot],
]);

/** Wet powder sets at once, covered farmland is dirt, and bamboo starts as a shoot. Any other block stays itself. */
export function blockPlacedAt(world: World, cell: Vec3, state: number): number {
  const { table } = world;
  const name = substituteOf(table, state)?.(world, cell, table.name(state));
  return name === undefined ? state : table.parse(name);
}
