// A left click with a spear is a jab: it goes along the look and hits all that it meets. The figures are those of 26.1.
import { distance, type Vec3 } from "../../core/vec.ts";
import type { Body } from "../physics/body.ts";
import { raycast } from "../world/raycast.ts";
import type { World } from "../world/world.ts";
import { attributeOf } from "./attributes.ts";
import { moved } from "./ballistics.ts";
import { type EntityBox, entersBoxAt } from "./entities.ts";
import type { Slot } from "./items/stack.ts";
import { between, directionOf, eyesOf } from "./look.ts";

/** A jab meets nothing nearer or further than this from the eyes, and passes this near a box. In blocks. */
export const JAB = { nearest: 2, farthest: 4.5, margin: 0.125 };

export function isSpear(weapon: Slot): boolean {
  return weapon?.name.endsWith("_spear") === true;
}

/** How far a left click with that item reaches, in blocks. */
export function meleeReach(body: Body, weapon: Slot): number {
  return isSpear(weapon) ? JAB.farthest : attributeOf(body, "entity_interaction_range");
}

/** Whether a jab along the body's look meets the box. */
export function jabMeets(world: World, body: Body, box: EntityBox): boolean {
  const eyes = eyesOf(body);
  const along = (blocks: number): Vec3 => moved(eyes, directionOf(body), blocks);
  const end = raycast(world, eyes, along(JAB.farthest))?.point ?? along(JAB.farthest);
  const start = along(JAB.nearest);
  return distance(eyes, end) >= JAB.nearest && entersBoxAt(start, between(start, end), box, JAB.margin) <= 1;
}
