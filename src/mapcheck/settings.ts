import { z } from "zod";
import { TickhopError } from "../core/errors.ts";
import { listOf } from "../core/lists.ts";
import { validate } from "../core/validate.ts";
import { cellOf, type Vec3 } from "../core/vec.ts";
import { constantsSchema } from "../grid/profile.ts";
import { WORLD_LIMIT } from "../minecraft/world/world.ts";

const coordinate = z.number().min(-WORLD_LIMIT).max(WORLD_LIMIT);
const position = z.strictObject({ x: coordinate, y: coordinate, z: coordinate });
const name = z.string().trim().min(1).max(64);

const settingsSchema = z.strictObject({
  spawns: listOf(position.extend({ team: name.toLowerCase().optional() })).default([]),
  points: listOf(position.extend({ name })).default([]),
  arena: z.strictObject({ from: position, to: position }).optional(),
  movement: constantsSchema.optional(),
});

/** What a user says of a map, in a file or by flags. */
export type Settings = z.output<typeof settingsSchema>;

/** Two opposite corners of a box of cells. */
export type Arena = NonNullable<Settings["arena"]>;

export function readSettings(data: unknown, subject: string): Settings {
  return validate(settingsSchema, data, subject);
}

/** The spawns and points of both, and the later's arena. */
export function mergeSettings(first: Settings, later: Settings): Settings {
  return { ...first, ...later, spawns: [...first.spawns, ...later.spawns], points: [...first.points, ...later.points] };
}

export function isInArena({ from, to }: Arena, pos: Vec3): boolean {
  const [cell, one, other] = [pos, from, to].map(cellOf);
  return (["x", "y", "z"] as const).every((axis) => (cell[axis] - one[axis]) * (cell[axis] - other[axis]) <= 0);
}

export function refuseFor(kind: string, given: Record<string, unknown>): void {
  const name = Object.keys(given).find((key) => given[key] !== undefined);
  if (name) throw new TickhopError(`${name} does not apply to a ${kind} map.`);
}
