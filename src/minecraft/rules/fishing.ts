import type { Vec3 } from "../../core/vec.ts";
import type { EntityBox } from "./entities.ts";

/** Blocks between an angler and its bobber, beyond which the line breaks. */
export const LINE_LENGTH = 32;

/** The share of an entity's height at which a bobber hangs. */
const HOOK_LEVEL = 0.8;
/** The share of the line's length that a pull adds to a velocity. */
const PULL = 0.1;

export function hookOn({ x, y, z, height }: EntityBox): Vec3 {
  return { x, y: y + height * HOOK_LEVEL, z };
}

/** In blocks a tick, towards the angler's feet. */
export function pullOfLine(bobber: Vec3, angler: Vec3): Vec3 {
  return { x: (angler.x - bobber.x) * PULL, y: (angler.y - bobber.y) * PULL, z: (angler.z - bobber.z) * PULL };
}
