import { length2 } from "../../core/vec.ts";
import {
  CLICK_TICKS,
  CLIMB_SIDEWAYS_TICKS,
  CLIMB_UP_TICKS,
  CORNER_HOP_TICKS,
  CORNER_LENGTH,
  CROUCH_FACTOR,
  DAMAGE_TICKS,
  ENTER_WATER_TICKS,
  fallTicks,
  HOP_TICKS,
} from "./costs.ts";
import type { Links } from "./edges.ts";
import { By } from "./node.ts";
import { Pass, passage, reachUp } from "./passage.ts";
import { Spot } from "./spots.ts";
import { SLACK } from "./survey.ts";
import type { Terrain } from "./terrain.ts";

// The edges into the eight columns around a spot: level, up a step, or down a drop.

/** East, south, west, north. */
const SIDE_X = [1, 0, -1, 0];
const SIDE_Z = [0, 1, 0, -1];

/** A deeper drop is a fall, however high the body steps up. In blocks. */
const HIGHEST_STEP_DOWN = 0.6;

/** Most of a lake. */
const OPEN_WATER = Spot.Room | Spot.Water | Spot.Deep | Spot.Submerged;

/** The spots on the four sides of the one being expanded, which the diagonals need again. */
const sides = new Int32Array(4);
/** A bit for each side that is a safe drop. */
let drops = 0;

export function linkSides(terrain: Terrain, from: number, links: Links): void {
  const x = terrain.x[from];
  const y = terrain.y[from];
  const z = terrain.z[from];
  const { build } = terrain;
  const highestRise = Math.max(build.jump, build.step * 2, 1.2);
  drops = 0;
  for (let side = 0; side < 4; side++) {
    const beside = terrain.at(x + SIDE_X[side], y, z + SIDE_Z[side]);
    sides[side] = beside;
    const flags = terrain.flags[beside];
    if (flags & terrain.flags[from] & Spot.Plain) {
      links.link(beside, build.walkTicks, 1, By.Walk);
    } else if (flags === OPEN_WATER && terrain.flags[from] === OPEN_WATER) {
      links.link(beside, terrain.pace[from], 1, By.Swim);
    } else if (flags & Spot.Prone) {
      const to = flags & Spot.Hold ? beside : landingBelow(terrain, from, beside);
      if (to >= 0) linkStride(terrain, from, beside, to, 1, links);
      if (to >= 0 && to !== beside && !(terrain.flags[to] & Spot.Harm)) drops |= 1 << side;
    }
    // A ledge can only be where something stands in the way of a body that rises.
    const top = terrain.feet[from] + highestRise;
    for (let ledgeY = Math.max(y + 1, Math.floor(terrain.ceiling[beside])); ledgeY <= top; ledgeY++) {
      const ledge = terrain.at(x + SIDE_X[side], ledgeY, z + SIDE_Z[side]);
      if (isStandable(terrain.flags[ledge])) linkStride(terrain, from, ledge, ledge, 1, links);
    }
  }
}

/** Call it right after `linkSides`. */
export function linkDiagonals(terrain: Terrain, from: number, links: Links): void {
  const own = terrain.flags[from];
  if (own & Spot.Snags || !(own & (Spot.Floor | Spot.Water))) return;
  const y = terrain.y[from];
  for (let side = 0; side < 4; side++) {
    const left = sides[side];
    const right = sides[(side + 1) & 3];
    const x = terrain.x[left] + terrain.x[right] - terrain.x[from];
    const z = terrain.z[left] + terrain.z[right] - terrain.z[from];
    const across = terrain.at(x, y, z);
    const { flags, build } = terrain;
    if (own & flags[across] & (flags[left] | flags[right]) & Spot.Plain) {
      if (flags[left] & flags[right] & Spot.Plain) {
        links.link(across, build.walkTicks * Math.SQRT2, Math.SQRT2, By.Walk);
        continue;
      }
      if (isWall(flags[left]) || isWall(flags[right])) {
        links.link(across, build.walkTicks * CORNER_LENGTH, Math.SQRT2, By.Walk);
        continue;
      }
    }
    if (own === OPEN_WATER && flags[across] === own && flags[left] === own && flags[right] === own) {
      links.link(across, terrain.pace[from] * Math.SQRT2, Math.SQRT2, By.Swim);
      continue;
    }
    const isDry = (own & (Spot.Floor | Spot.Water)) === Spot.Floor;
    const isRoundCorner =
      (drops & (1 << side) && isWall(flags[right])) || (drops & (1 << ((side + 1) & 3)) && isWall(flags[left]));
    if (flags[across] & Spot.Stand) linkAcross(terrain, from, left, right, across, links);
    else if (isDry) linkUpAcross(terrain, from, left, right, links);
    if (isDry && isRoundCorner) linkCornerHops(terrain, x, y, z, links);
  }
}

/** With a wall on one side and a dip on the other, a diagonal takes a hop. It needs no `jumps`: a miss does no harm. */
function linkCornerHops(terrain: Terrain, x: number, y: number, z: number, links: Links): void {
  for (let dy = -1; dy <= 1; dy++) {
    const to = terrain.at(x, y + dy, z);
    if (terrain.flags[to] & Spot.Plain) links.link(to, CORNER_HOP_TICKS, length2(Math.SQRT2, dy), By.Jump);
  }
}

/** A body may brush along it, but cannot get in. */
export function isWall(flags: number): boolean {
  return !(flags & (Spot.Stand | Spot.Harm | Spot.Sticky));
}

export function isStandable(flags: number): boolean {
  return (flags & Spot.Floor) !== 0 && (flags & Spot.Crouch) !== 0;
}

/** Whether a body with its feet at that height can cut across the spot. */
function isClearAt(terrain: Terrain, spot: number, feet: number): boolean {
  if (terrain.flags[spot] & Spot.Snags || terrain.feet[spot] > feet + SLACK) return false;
  return terrain.ceiling[spot] >= feet + terrain.build.height - SLACK;
}

function linkAcross(terrain: Terrain, from: number, left: number, right: number, across: number, links: Links): void {
  const feet = Math.max(terrain.feet[from], terrain.feet[across]);
  if (!isClearAt(terrain, left, feet) || !isClearAt(terrain, right, feet) || terrain.flags[across] & Spot.Snags) return;
  // A swimmer may be at any height, so it would bump into a side that has a lower roof than the way.
  const { ceiling } = terrain;
  const isSideLower = Math.min(ceiling[left], ceiling[right]) < Math.min(ceiling[from], ceiling[across]);
  if (isSideLower && terrain.flags[from] & Spot.Water) return;
  let to = across;
  if (!(terrain.flags[across] & Spot.Hold)) {
    const y = terrain.y[from] - 1;
    to = terrain.at(terrain.x[across], y, terrain.z[across]);
    const brushed =
      terrain.flagsAt(terrain.x[left], y, terrain.z[left]) | terrain.flagsAt(terrain.x[right], y, terrain.z[right]);
    if ((brushed | terrain.flags[to]) & Spot.Snags || !mayLandOn(terrain, from, to)) return;
  }
  if (terrain.flags[to] & (Spot.Floor | Spot.Water)) linkStride(terrain, from, across, to, Math.SQRT2, links);
}

function linkUpAcross(terrain: Terrain, from: number, left: number, right: number, links: Links): void {
  const y = terrain.y[from] + 1;
  const x = terrain.x[left] + terrain.x[right] - terrain.x[from];
  const ledge = terrain.at(x, y, terrain.z[left] + terrain.z[right] - terrain.z[from]);
  const flags = terrain.flags[ledge];
  if (!isStandable(flags) || (flags | terrain.flags[left] | terrain.flags[right]) & Spot.Snags) return;
  const feet = terrain.feet[ledge];
  if (feet - terrain.feet[from] > reachUp(terrain, from)) return;
  if (!isClearAt(terrain, terrain.at(terrain.x[left], y, terrain.z[left]), feet)) return;
  if (!isClearAt(terrain, terrain.at(terrain.x[right], y, terrain.z[right]), feet)) return;
  linkStride(terrain, from, ledge, ledge, Math.SQRT2, links);
}

/** Where a body that steps into the open spot comes down safely, or -1. */
export function landingBelow(terrain: Terrain, from: number, open: number): number {
  const x = terrain.x[open];
  const z = terrain.z[open];
  const deepestDry = Math.floor(terrain.feet[from] - terrain.build.maxFall - SLACK);
  for (let spot = open, y = terrain.y[open] - 1; y >= terrain.world.minY; y--) {
    if (terrain.flags[spot] & (Spot.Harm | Spot.Sticky)) break;
    if (y === deepestDry - 1 && !terrain.hasWaterBelow(x, y, z)) break;
    spot = terrain.at(x, y, z);
    const flags = terrain.flags[spot];
    if (!(flags & Spot.Crouch) || flags & Spot.Shut) break;
    if (flags & Spot.Hold) return mayLandOn(terrain, from, spot) ? spot : -1;
  }
  return -1;
}

function mayLandOn(terrain: Terrain, from: number, spot: number): boolean {
  const flags = terrain.flags[spot];
  const drop = terrain.feet[from] - terrain.feet[spot];
  if (!(flags & Spot.Crouch) || (flags & Spot.Sticky && drop > terrain.build.step)) return false;
  return (flags & Spot.Water) !== 0 || drop <= terrain.build.maxFall + SLACK;
}

/** Links `to`, which is the spot `entered` or one that the body falls to from there. */
function linkStride(terrain: Terrain, from: number, entered: number, to: number, run: number, links: Links): void {
  const own = terrain.flags[from];
  const flags = terrain.flags[to];
  if (flags & Spot.Harm && !(own & Spot.Harm)) return;
  const pass = passage(terrain, from, entered);
  if (pass === Pass.Blocked) return;
  const { build } = terrain;
  const rise = terrain.feet[to] - terrain.feet[from];
  const hangs = !(own & (Spot.Floor | Spot.Water));
  let ticks = (run * (terrain.pace[from] + terrain.pace[to])) / 2;
  let by = By.Walk;
  if (pass & Pass.Hop) {
    by = By.StepUp;
    ticks += hangs ? CLIMB_UP_TICKS * rise : HOP_TICKS * Math.max(1, rise);
  } else if (rise < -HIGHEST_STEP_DOWN - SLACK || (entered !== to && !(flags & Spot.Floor))) {
    // Sneaking, which low headroom takes, stops at the edge.
    if (pass & Pass.Crouch && own & Spot.Stand) return;
    by = By.Fall;
    ticks += fallTicks(-rise) + (flags & Spot.Floor && !(flags & Spot.Water) ? harmOfFall(-rise, build.safeFall) : 0);
  } else if (own & flags & Spot.Water && ((own | flags) & Spot.Submerged || !(own & flags & Spot.Floor))) {
    by = By.Swim;
  } else if (pass & Pass.Crouch) {
    by = By.Crouch;
  }
  if (pass & Pass.Crouch) ticks *= CROUCH_FACTOR;
  if (hangs && by !== By.StepUp) ticks += CLIMB_SIDEWAYS_TICKS / (flags & Spot.Floor ? 2 : 1);
  if (flags & ~own & Spot.Water) ticks += ENTER_WATER_TICKS;
  if (pass & Pass.Click) {
    by = By.Door;
    ticks += CLICK_TICKS;
  }
  links.link(to, ticks, length2(run, rise), by);
}

/** What the damage of a fall is worth, in ticks. */
export function harmOfFall(blocks: number, safeFall: number): number {
  return Math.max(0, Math.ceil(blocks - safeFall - SLACK)) * DAMAGE_TICKS;
}
