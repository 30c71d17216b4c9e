import type { Vec3 } from "../../core/vec.ts";
import { type BlockChange, swingChanges } from "../world/doors.ts";
import { Trait } from "../world/traits.ts";
import { NO_CHANGES, stanceIn, stateAfter } from "./plates.ts";
import { Spot } from "./spots.ts";
import { SLACK, shapeFor, spans } from "./survey.ts";
import type { Terrain } from "./terrain.ts";

/** What it takes to get from a spot into the one beside it, as bits. */
export const enum Pass {
  Blocked = 0,
  Free = 1,
  Hop = 2,
  Crouch = 4,
  /** Only by swimming flat. */
  Prone = 8,
  Click = 16,
}

/** How far above the foot of its cell a swimmer gets onto a bank, and a climber onto a ledge. In blocks. */
const BANK_REACH = 1.13;
const LADDER_REACH = 1.05;
/** A body that climbs or hops gets into a gap only if that is this much higher than the body, in blocks. */
export const HEAD_PLAY = 0.15;
/** A sweep tests the body at least this often, in blocks. */
const SWEEP_STRIDE = 0.25;
/** A trapdoor that swings moves a floor by less than this. */
const SWING_RISE = 0.2;
/** More doors and trapdoors than this in one doorway are left alone. */
const MOST_SWINGS = 4;

/** How far above its feet a body gets from a spot with the jump key. */
export function reachUp(terrain: Terrain, from: number): number {
  const { build } = terrain;
  const flags = terrain.flags[from];
  const sunk = terrain.feet[from] - terrain.y[from];
  if (flags & Spot.Sticky) return 0;
  if (flags & Spot.Water) return BANK_REACH - sunk;
  if (flags & Spot.Climb) return LADDER_REACH - sunk;
  return flags & Spot.Honey ? build.honeyJump : build.jump;
}

export function passage(terrain: Terrain, from: number, to: number): number {
  const either = terrain.flags[from] | terrain.flags[to];
  if (either & Spot.Clickable) {
    const swings = swingsBetween(terrain, from, to);
    if (swings === null) return Pass.Blocked;
    if (swings.length > 0) return Pass.Free | Pass.Click;
  }
  return either & Spot.Irregular ? sweepInAnyPose(terrain, from, to, NO_CHANGES) : compareHeights(terrain, from, to);
}

/** The fewest blocks to click for a way between two spots side by side, or null if no clicks make one. */
export function swingsBetween(terrain: Terrain, from: number, to: number): Vec3[] | null {
  if (sweepInAnyPose(terrain, from, to, NO_CHANGES) !== Pass.Blocked) return [];
  const cells = [...clickablesIn(terrain, to), ...clickablesIn(terrain, from)].slice(0, MOST_SWINGS);
  let fewest: Vec3[] | null = null;
  for (let choice = 1; choice < 1 << cells.length; choice++) {
    const chosen = cells.filter((_, index) => choice & (1 << index));
    if (fewest && chosen.length >= fewest.length) continue;
    const changes = chosen.flatMap((cell) => swingChanges(terrain.world, cell));
    if (sweepInAnyPose(terrain, from, to, changes) !== Pass.Blocked) fewest = chosen;
  }
  return fewest;
}

/** One cell for each door, gate or trapdoor that a body in the spot reaches into. */
function clickablesIn(terrain: Terrain, spot: number): Vec3[] {
  const { world, build } = terrain;
  const x = terrain.x[spot];
  const z = terrain.z[spot];
  const cells = [];
  for (let y = terrain.y[spot]; y < terrain.feet[spot] + build.height; y++) {
    const traits = world.traitsAt(x, y, z);
    if (traits & Trait.Openable) cells.push({ x, y, z });
    if (traits & Trait.Door && world.table.property(world.stateAt(x, y, z), "half") === "lower") y++;
  }
  return cells;
}

function compareHeights(terrain: Terrain, from: number, to: number): number {
  const { build, feet, ceiling } = terrain;
  const rise = feet[to] - feet[from];
  const needsHop = rise > (terrain.flags[from] & Spot.Floor ? build.step : 0) + SLACK;
  if (needsHop && rise > reachUp(terrain, from)) return Pass.Blocked;
  const room = Math.min(ceiling[from], ceiling[to]) - Math.max(feet[from], feet[to]) + SLACK;
  if (room >= build.height) return needsHop ? Pass.Free | Pass.Hop : Pass.Free;
  if (needsHop) return Pass.Blocked;
  if (room >= crouchRoom(terrain, from)) return Pass.Free | Pass.Crouch;
  return room >= build.proneHeight && maySwimFlat(terrain, from, to) ? Pass.Free | Pass.Prone : Pass.Blocked;
}

function hangsIn({ flags }: Terrain, spot: number): boolean {
  return (flags[spot] & Spot.Hold) === Spot.Climb;
}

/** The room that a body needs to crouch on from a spot. A swimmer who sneaks only sinks. */
function crouchRoom(terrain: Terrain, from: number): number {
  if ((terrain.flags[from] & Spot.Hold) === Spot.Water) return terrain.build.height;
  return terrain.build.crouchHeight + (hangsIn(terrain, from) ? HEAD_PLAY : 0);
}

function maySwimFlat({ build, flags }: Terrain, from: number, to: number): boolean {
  return build.canSprint && (flags[from] & Spot.Submerged) !== 0 && (flags[to] & Spot.Water) !== 0;
}

function sweepInAnyPose(terrain: Terrain, from: number, to: number, changes: readonly BlockChange[]): number {
  const { build } = terrain;
  const upright = sweep(terrain, from, to, build.height, changes);
  if (upright !== Pass.Blocked) return upright;
  if (sweep(terrain, from, to, crouchRoom(terrain, from), changes) === Pass.Free) return Pass.Free | Pass.Crouch;
  const swims = maySwimFlat(terrain, from, to) && sweep(terrain, from, to, build.proneHeight, changes) === Pass.Free;
  return swims ? Pass.Free | Pass.Prone : Pass.Blocked;
}

/** Slides a box of that height from one spot to the other, up and down over what it meets. */
function sweep(terrain: Terrain, from: number, to: number, height: number, changes: readonly BlockChange[]): number {
  const { build, flags, feet } = terrain;
  const [start, end] = [stanceIn(terrain, from, changes), stanceIn(terrain, to, changes)];
  // A wide body lines up with the gap beside a plate before it sets off, and keeps to that line until it is through.
  const along = (axis: "x" | "z", share: number) => {
    if (terrain[axis][from] !== terrain[axis][to]) return start[axis] + (end[axis] - start[axis]) * share;
    return end[axis] === terrain[axis][to] + build.centre ? start[axis] : end[axis];
  };
  const topAt = (share: number, low: number, high: number) => {
    const x = along("x", share);
    const z = along("z", share);
    return highestTop(terrain, x, z, low, high, changes);
  };
  terrain.extraWork += 2;
  if (topAt(0, feet[from], feet[from] + height) > -Infinity) return Pass.Blocked;
  const lowest = Math.min(feet[from], feet[to]);
  const step = (flags[from] & Spot.Floor ? build.step : 0) + SLACK;
  // Only from firm ground does a body hop over something and come down behind it; never over what it could open.
  const mayVault =
    flags[from] & Spot.Floor && !((flags[from] | flags[to]) & (Spot.Clickable | Spot.Climb | Spot.Water));
  const highest = mayVault ? Infinity : Math.max(feet[from], feet[to]) + Math.max(step, SWING_RISE);
  const isBorneAt = (share: number) => topAt(share, lowest - Math.max(step, SWING_RISE), lowest) > -Infinity;
  const isFirmAtBothEnds = isBorneAt(0) && isBorneAt(1);
  // A climber has its hold only in the ladder's own cell, so the floor beside it must reach that far.
  const floor = hangsIn(terrain, from) ? to : hangsIn(terrain, to) ? from : -1;
  const needsFloor = floor >= 0 && flags[floor] & Spot.Floor;
  if (needsFloor && topAt(0.5, lowest - SWING_RISE, feet[floor]) === -Infinity) return Pass.Blocked;
  const strides = Math.ceil(1 / Math.min(SWEEP_STRIDE, build.halfWidth));
  let pass = Pass.Free;
  let y = feet[from];
  for (let stride = 1; stride <= strides; stride++) {
    const share = stride / strides;
    // A ledge above the head counts too: the body is to get onto it, not to pass under it.
    const top = topAt(share, lowest, Math.max(y + height, feet[to]));
    // Between two posts there may be a gap to get caught in.
    if (top === -Infinity && isFirmAtBothEnds && !isBorneAt(share)) return Pass.Blocked;
    if (top > y + step) {
      if (top - feet[from] > reachUp(terrain, from) || top > highest) return Pass.Blocked;
      pass |= Pass.Hop;
    }
    const lacksHeadroom = (at: number) => topAt(at, top, top + height) > -Infinity;
    if (top > y && (lacksHeadroom(share) || lacksHeadroom(share - 1 / strides))) return Pass.Blocked;
    y = Math.max(top, lowest);
  }
  return Math.abs(y - feet[to]) <= SWING_RISE ? pass : Pass.Blocked;
}

/** The highest top of the boxes that a body at (x, z) meets between two heights, or -Infinity. */
export function highestTop(
  terrain: Terrain,
  atX: number,
  atZ: number,
  low: number,
  high: number,
  changes = NO_CHANGES,
): number {
  const half = terrain.build.halfWidth - SLACK;
  let highest = -Infinity;
  for (let x = Math.floor(atX - half); x < atX + half; x++) {
    for (let z = Math.floor(atZ - half); z < atZ + half; z++) {
      for (let y = Math.floor(low) - 1; y < high; y++) {
        const shape = shapeFor(terrain, stateAfter(terrain, changes, x, y, z), false);
        for (let box = 0; box < shape.length; box += 6) {
          const top = y + shape[box + 4];
          if (top <= low + SLACK || top <= highest || y + shape[box + 1] >= high - SLACK) continue;
          if (spans(shape, box, atX - x, atZ - z, half)) highest = top;
        }
      }
    }
  }
  return highest;
}
