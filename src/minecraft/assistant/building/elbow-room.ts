import type { Vec3 } from "../../../core/vec.ts";
import { beside, stateIn } from "../../rules/items/directions.ts";
import { canSurvive } from "../../rules/items/support.ts";
import { AIR } from "../../world/blocks.ts";
import { SIDES } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import { cellsOf, shifted, traitsIn } from "../cells.ts";
import type { Blueprint } from "./blueprint.ts";

/** Cells over a block, for a body that stands on it. */
const HEADROOM = 2;

/**
 * The ground to clear beside and over a building's windows, fences, doors and stairs. Against a hill they would join
 * it, and leave no place to click from. Plain walls need none, so a cellar stays in the earth. It writes to `draft`.
 */
export function elbowRoom(blueprint: Blueprint, draft: World): Vec3[] {
  const { blocks, table } = blueprint;
  for (const { x, y, z, state } of blocks) draft.setState(x, y, z, state);
  const standing = (cell: Vec3) =>
    SIDES.map((side) => beside(cell, side)).filter((near) => canSurvive(draft, near, stateIn(draft, near))).length;
  const room: Vec3[] = [];
  for (const block of blocks) {
    if (table.traits[block.state] & Trait.FullCube || table.shapes[block.state].length === 0) continue;
    for (const cell of cellsOf({ low: shifted(block, -1, 0, -1), high: shifted(block, 1, HEADROOM, 1) })) {
      if (blueprint.covers(cell) || (traitsIn(draft, cell) & (Trait.FullCube | Trait.Unloaded)) !== Trait.FullCube)
        continue;
      const [state, before] = [stateIn(draft, cell), standing(cell)];
      draft.setState(cell.x, cell.y, cell.z, AIR);
      // A ladder or a lantern may be meant to hang on it.
      if (standing(cell) < before) draft.setState(cell.x, cell.y, cell.z, state);
      else room.push(cell);
    }
  }
  return room;
}
