import { distance, type Vec3 } from "../../core/vec.ts";
import { placeOf, spotAt } from "./footing.ts";
import { By, MOVES, type PathNode } from "./node.ts";
import { highestTop } from "./passage.ts";
import { stanceIn } from "./plates.ts";
import { Spot } from "./spots.ts";
import { isWall } from "./strides.ts";
import type { Terrain } from "./terrain.ts";

/** A body aims this far from a ladder or an open door, which leave it hardly any room in the middle. In blocks. */
const PLATE_SHYNESS = 0.09;
/** It rounds the corner of a wall at this distance. */
const CORNER_CLEARANCE = 0.05;

/** A node of a path, made ready to be walked. Its own position is the one that the body aims at. */
export interface Step extends Vec3 {
  /** The node's position. */
  readonly place: Vec3;
  /** From the step before, in blocks. */
  readonly length: number;
  readonly isWaypoint: boolean;
  by: By;
  /** The spot's. */
  flags: number;
  pace: number;
  ceiling: number;
  /** Set if the aim was moved onto a straight line: the step that the line ends at. */
  lineEnd: Step | undefined;
}

export function stepsOf(terrain: Terrain, nodes: readonly PathNode[]): Step[] {
  const steps: Step[] = [];
  for (const [index, node] of nodes.entries()) {
    const before = nodes[index - 1] ?? node;
    const corner = node.move === "walk" ? cornerBetween(terrain, before, node) : undefined;
    if (corner) steps.push(corner);
    const length = distance(before, node) - (corner?.length ?? 0);
    steps.push(stepTo(terrain, spotAt(terrain, node), MOVES.indexOf(node.move), length, node.waypoint));
  }
  return steps;
}

export function stepTo(terrain: Terrain, spot: number, by: By, length: number, isWaypoint = false): Step {
  const place = placeOf(terrain, spot);
  const { x, y, z } = place;
  const step: Step = { x, y, z, place, length, isWaypoint, by, flags: -1, pace: 0, ceiling: 0, lineEnd: undefined };
  describe(terrain, spot, step);
  return step;
}

/** Brings a step up to date with its spot. */
export function describe(terrain: Terrain, spot: number, step: Step): void {
  const wasIrregular = step.flags & Spot.Irregular;
  step.flags = terrain.flags[spot];
  step.pace = terrain.pace[spot];
  step.ceiling = terrain.ceiling[spot];
  step.y = terrain.feet[spot];
  if (!(wasIrregular | (step.flags & Spot.Irregular))) return;
  const { x, z } = stanceIn(terrain, spot);
  step.x = x;
  step.z = z;
  if (!(step.flags & Spot.Irregular)) return;
  const head = Math.min(step.y + terrain.build.height, terrain.ceiling[spot]);
  const isTight = (dx: number, dz: number) => Number(highestTop(terrain, x + dx, z + dz, step.y, head) > -Infinity);
  // A climber has a hold only while its middle is in the ladder's cell.
  const shy = (at: number, sign: number) => {
    // A body that only just fits beside a plate stays in its column, which may be a shaft further up.
    const spare = (sign > 0 ? Math.floor(at) + 1 - at : at - Math.floor(at)) - terrain.build.halfWidth;
    const aim = at + (spare > 0 ? Math.min(PLATE_SHYNESS, spare / 2) : PLATE_SHYNESS) * sign;
    const losesHold = step.flags & Spot.Climb && Math.floor(aim + PLATE_SHYNESS * sign) !== Math.floor(at);
    return losesHold ? at - PLATE_SHYNESS * sign : aim;
  };
  step.x = shy(x, isTight(-PLATE_SHYNESS, 0) - isTight(PLATE_SHYNESS, 0));
  step.z = shy(z, isTight(0, -PLATE_SHYNESS) - isTight(0, PLATE_SHYNESS));
}

/** A diagonal past the corner of a wall is walked by way of the free side. */
function cornerBetween(terrain: Terrain, from: Vec3, to: Vec3): Step | undefined {
  if (from.x === to.x || from.z === to.z || from.y !== to.y) return undefined;
  const alongX = spotAt(terrain, { x: to.x, y: to.y, z: from.z });
  const alongZ = spotAt(terrain, { x: from.x, y: to.y, z: to.z });
  const [free, other] = terrain.flags[alongX] & Spot.Plain ? [alongX, alongZ] : [alongZ, alongX];
  if (!(terrain.flags[free] & Spot.Plain) || !isWall(terrain.flags[other])) return undefined;
  const corner = stepTo(terrain, free, By.Walk, distance(from, to) / 2);
  const hug = Math.max(0, 0.5 - terrain.build.halfWidth - CORNER_CLEARANCE);
  corner.x += (terrain.x[other] - terrain.x[free]) * hug;
  corner.z += (terrain.z[other] - terrain.z[free]) * hug;
  return corner;
}
