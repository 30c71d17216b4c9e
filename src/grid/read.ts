import { z } from "zod";
import { TickhopError } from "../core/errors.ts";
import { isKeyed } from "../core/lists.ts";
import { didYouMean, validate } from "../core/validate.ts";
import type { Vec3 } from "../core/vec.ts";
import { type Cell, COLLIDER_TYPES, type ColliderType, type GridMap, PAD_NAME } from "./cells.ts";

const MAX_SIDE = 1024;
const MAX_VOLUME = 256 * 256 * 256;
const MAX_LISTED = 1_000_000;

const SPAWN_KEY = /^SPECIAL\.spawn-([^.]+)\./i;

/** A map as it is saved: for each `theme.name.colliderType[.softness]`, the cells that hold it. */
export interface MapFile {
  width: number;
  height: number;
  depth: number;
  data: Record<string, (Vec3 & { rx?: number; ry?: number; rz?: number })[]>;
}

/** Where a player appears: the middle of a cell's floor. */
export interface Spawn extends Vec3 {
  team: string;
}

export interface LoadedMap extends GridMap {
  readonly spawnPoints: readonly Spawn[];
}

const side = z.int().min(1).max(MAX_SIDE, `is past the limit of ${MAX_SIDE} cells`);
// The lists are checked one by one, so that the first fault ends the reading.
const listsSchema = z.custom<Record<string, unknown>>(isKeyed, "expected an object with a list of cells for each key");
const outlineSchema = z.object({ width: side, height: side, depth: side, data: listsSchema });

const QUARTER_TURNS = "expected 0, 1, 2 or 3 quarter turns";
const turns = z.int(QUARTER_TURNS).min(0, QUARTER_TURNS).max(3, QUARTER_TURNS).default(0);

function placeSchema(width: number, height: number, depth: number) {
  const upTo = (last: number) => {
    const outside = `lies outside the map, which runs from 0 to ${last}`;
    return z.int().min(0, outside).max(last, outside);
  };
  // The grid is one cell taller than `height`.
  return z.strictObject({ x: upTo(width - 1), y: upTo(height), z: upTo(depth - 1), rx: turns, ry: turns, rz: turns });
}

/** Checks a parsed map file and lays it out as a grid. Of two colliders in one cell, the later counts. */
export function readMap(file: unknown, subject = "The map"): LoadedMap {
  const { width, height, depth, data: lists } = validate(outlineSchema, file, subject);
  if (width * height * depth > MAX_VOLUME) {
    throw new TickhopError(`${subject}: ${width} x ${height} x ${depth} is past the limit of ${MAX_VOLUME} cells.`);
  }
  const schema = placeSchema(width, height, depth);
  const data: Cell[][][] = Array.from({ length: width }, () => []);
  const spawnPoints: Spawn[] = [];
  let listed = 0;
  for (const key of Object.keys(lists)) {
    const where = `${subject}: data[${JSON.stringify(key)}]`;
    const places = lists[key];
    if (!Array.isArray(places)) throw new TickhopError(`${where}: expected a list of cells.`);
    listed += places.length;
    if (listed > MAX_LISTED) throw new TickhopError(`${subject}: it lists more than the limit of ${MAX_LISTED} cells.`);
    const { name, colliderType } = readKey(key, where);
    const team = SPAWN_KEY.exec(key.trim())?.[1].toLowerCase();
    for (const [index, place] of places.entries()) {
      const { x, y, z, rx, ry, rz } = validate(schema, place, `${where}[${index}]`);
      if (team) spawnPoints.push({ x: x + 0.5, y, z: z + 0.5, team });
      if (colliderType === "none") continue;
      data[x][y] ??= [];
      data[x][y][z] = { colliderType, name, rx, ry, rz };
    }
  }
  if (listed === 0) throw new TickhopError(`${subject}: it is empty: data lists no cells.`);
  return { width, height, depth, data, spawnPoints };
}

function readKey(key: string, where: string): { name: string; colliderType: ColliderType } {
  const [, name, type] = key.split(".").map((part) => part.trim());
  if (type === undefined) throw new TickhopError(`${where}: a key is theme.name.colliderType, such as town.wall.full.`);
  const colliderType = COLLIDER_TYPES.find((known) => known === type.toLowerCase());
  if (colliderType) return { name: name.toLowerCase() === PAD_NAME ? PAD_NAME : name, colliderType };
  const hint = didYouMean(type, COLLIDER_TYPES) || ` Known types: ${COLLIDER_TYPES.join(", ")}.`;
  throw new TickhopError(`${where}: unknown collider type ${JSON.stringify(type)}.${hint}`);
}
