import { cellOf, distance, length3, type Vec3 } from "../../core/vec.ts";
import type { Body } from "../physics/body.ts";
import { stateIn } from "../rules/items/directions.ts";
import type { World } from "../world/world.ts";

/** A target a little above the ground, such as over a slab or on a path block, still means that ground. In blocks. */
const HEADROOM = 0.6;
/** A swimmer who is less than this below the target's block counts as in it. */
const AFLOAT_TOLERANCE = 0.01;
/** A body stops this near the middle of a spot, so a path must end this much within a radius. */
export const STOPPING_MARGIN = 0.3;

/** Where a way is to end. */
export interface Goal {
  readonly target: Vec3;
  /** With 0, in the target's block. */
  readonly radius: number;
  /** Narrows it down, such as to the places from which a block can be seen. */
  accepts?(feet: Vec3): boolean;
  /** A place that has yet to be dug sees nothing, so it will do if it lies against a side of this block. */
  readonly block?: Vec3;
  /** The way leads no further than this from its start, along x and along z. In blocks. */
  readonly leash?: number | undefined;
}

/** Whether a body is at the goal. One that bobs in water does not stand on ground just below it. */
export function hasArrived(goal: Goal, body: Body): boolean {
  const { x, y, z } = body;
  const floatsBelow = body.inWater && !body.onGround && y < Math.floor(goal.target.y) - AFLOAT_TOLERANCE;
  return isAtGoal(goal, x, y, z, 0) && (!floatsBelow || distance(body, goal.target) <= goal.radius);
}

/** Whether feet there are at the goal, with `margin` to spare. */
export function isAtGoal(goal: Goal, x: number, y: number, z: number, margin: number): boolean {
  const { target } = goal;
  const above = y - Math.floor(target.y);
  const isInBlock =
    Math.floor(x) === Math.floor(target.x) && Math.floor(z) === Math.floor(target.z) && above > -HEADROOM && above < 1;
  if (!isInBlock && length3(x - target.x, y - target.y, z - target.z) > goal.radius - margin) return false;
  return goal.accepts?.({ x, y, z }) ?? true;
}

export function isBesideBlock({ block }: Goal, x: number, y: number, z: number): boolean {
  return (
    block !== undefined && Math.abs(x - block.x) + Math.abs(z - block.z) === 1 && (block.y === y || block.y === y + 1)
  );
}

/** Feet on the lower half of a stair are in its cell, but a path leads over its middle, which is the upper half. */
export function ontoStairs(world: World, target: Vec3): Vec3 {
  const cell = cellOf(target);
  const isOnLowerHalf = target.y >= cell.y + 0.5 && world.table.name(stateIn(world, cell)).endsWith("_stairs");
  return isOnLowerHalf ? { ...target, y: cell.y + 1 } : target;
}
