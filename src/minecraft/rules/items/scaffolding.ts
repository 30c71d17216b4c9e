import type { Vec3 } from "../../../core/vec.ts";
import type { Side } from "../../world/sides.ts";
import type { World } from "../../world/world.ts";
import { beside, COMPASS, isLevel, stateIn } from "./directions.ts";
import { nameOf, withProperties } from "./states.ts";
import { isSturdy } from "./support.ts";

/** So many steps aside from a column that stands on the ground, scaffolding does not hold. */
const OUT_OF_REACH = 7;

/** The first cell past the scaffolding that a click lengthens: from a side it grows upwards, and from the top ahead. */
export function endOfScaffolding(world: World, clicked: Vec3, side: Side, ahead: Side, sneaking: boolean): Vec3 {
  const grows = side === "up" ? ahead : "up";
  const way = sneaking ? side : grows;
  let cell = beside(clicked, way);
  for (let steps = 1; isScaffolding(world, cell) && (!isLevel(way) || steps < OUT_OF_REACH); steps++) {
    cell = beside(cell, way);
  }
  return cell;
}

/** The state that it takes in a cell, or undefined if nothing holds it there. */
export function scaffoldingAt(world: World, cell: Vec3, state: number): number | undefined {
  const { table } = world;
  const below = beside(cell, "down");
  const stepsAt = (other: Vec3) =>
    isScaffolding(world, other) ? Number(table.property(stateIn(world, other), "distance")) : OUT_OF_REACH;
  const isStacked = isScaffolding(world, below);
  const isGrounded = !isStacked && isSturdy(table, stateIn(world, below), "up");
  const distance = isGrounded ? 0 : Math.min(stepsAt(below), ...COMPASS.map((side) => stepsAt(beside(cell, side)) + 1));
  if (distance >= OUT_OF_REACH) return undefined;
  return withProperties(table, state, { distance, bottom: distance > 0 && !isStacked });
}

export function isScaffolding(world: World, cell: Vec3): boolean {
  return nameOf(world.table, stateIn(world, cell)) === "scaffolding";
}
