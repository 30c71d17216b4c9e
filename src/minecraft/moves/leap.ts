import { Body } from "../physics/body.ts";
import { Key } from "../physics/keys.ts";
import { isSupported, stateUnderfoot, touchedTraits } from "../physics/senses.ts";
import { stepBody } from "../physics/step.ts";
import { Trait } from "../world/traits.ts";
import type { World } from "../world/world.ts";
import { Drive } from "./drive.ts";
import { isHeld, spotAt } from "./footing.ts";
import { Line, type Point } from "./line.ts";
import { landingKeys } from "./rest.ts";
import { hangs } from "./ride.ts";
import { Spot } from "./spots.ts";
import type { Step } from "./step.ts";
import { isWall } from "./strides.ts";
import { HARMFUL } from "./survey.ts";
import type { Terrain } from "./terrain.ts";

// A jump across a gap. One controller flies it twice: on a copy of the body, to prove it, and then for real.

const LONGEST_FLIGHT_TICKS = 80;
/** An early take-off is this far before the last moment, in blocks. */
const EARLY = 0.35;
/** The edge of the take-off is found in strides of this length, up to this far from its middle. */
const EDGE_STRIDE = 0.05;
const FARTHEST_EDGE = 1.6;
/** A landed body is this near the middle before the next step takes over. */
const LANDING_TOLERANCE = 0.3;
/** A body that brakes on a ladder drifts on for this many ticks' worth of its speed. */
const LADDER_STOP_TICKS = 3;
/** A simulated tick, and setting a jump up, in the search's units of work. */
const TICK_WORK = 3;
const SET_UP_WORK = 15;
const LEVEL = 0.01;

export interface Gap {
  readonly from: Step;
  readonly to: Step;
  /** Round a corner: the point beside the wall that the body flies to first. */
  readonly corner: Point | undefined;
  readonly landFriction: number;
  /** How far past the middle of the landing the body may get. */
  readonly runOut: number;
}

export interface Style {
  readonly sprint: boolean;
  /**
   * The jump key is pressed in the tick that would carry the body this far from the middle of the take-off. With
   * Infinity it is the tick after that of the step over the edge, in which the game still counts it as on the ground.
   */
  readonly takeOff: number;
  /** Held until the body has left the ladder that it starts from. */
  readonly ladderKeys: number;
}

export type Flight = "running" | "flying" | "landed" | "missed";

const drive = new Drive();
const course = new Line();
const ghost = new Body();

export function gapBetween(terrain: Terrain, from: Step, to: Step, runOut = 0): Gap {
  const { world } = terrain;
  const ground = world.stateAt(Math.floor(to.x), Math.floor(to.y - 0.51), Math.floor(to.z));
  return { from, to, corner: cornerOf(terrain, from, to), landFriction: world.table.friction[ground], runOut };
}

function cornerOf(terrain: Terrain, { place: from }: Step, { place: to }: Step): Point | undefined {
  if (Math.abs(to.x - from.x) !== 1 || Math.abs(to.z - from.z) !== 1) return undefined;
  const y = Math.max(from.y, to.y);
  const [alongX, alongZ] = [
    { x: to.x, y, z: from.z },
    { x: from.x, y, z: to.z },
  ];
  const [xIsWall, zIsWall] = [alongX, alongZ].map((side) => {
    const spot = spotAt(terrain, side);
    return isWall(terrain.flags[spot]);
  });
  if (xIsWall === zIsWall) return undefined;
  return xIsWall ? alongZ : alongX;
}

/** The first way of flying the gap that works for the body as it is now, from each of those distances further back. */
export function chooseStyle(terrain: Terrain, gap: Gap, body: Body, margins: readonly number[]): Style | undefined {
  terrain.extraWork += SET_UP_WORK;
  const sprints = terrain.build.canSprint ? [true, false] : [false];
  const edge = hangs(gap.from) ? 0 : edgeOf(terrain.world, gap, body);
  const takeOffs = hangs(gap.from) ? [0] : [edge, edge - EARLY, -Infinity];
  // On ice, a hop round a corner needs the last tick's push too.
  if (gap.corner && !hangs(gap.from)) takeOffs.push(Infinity);
  const ladderKeys = hangs(gap.from) ? [Key.Jump, 0, Key.Sneak] : [0];
  const styles = sprints.flatMap((sprint) =>
    takeOffs.flatMap((takeOff) => ladderKeys.map((keys) => ({ sprint, takeOff, ladderKeys: keys }))),
  );
  for (const style of styles) {
    const outcome = rehearse(terrain, gap, style, body, margins);
    if (outcome === "made") return style;
    // The first style carries farthest.
    if (outcome === "short" && style === styles[0]) break;
  }
  return undefined;
}

/** `short` came down before the landing with nothing in its way. */
type Outcome = "made" | "short" | "failed";

/** Flies a copy of the body once for each margin. */
export function rehearse(terrain: Terrain, gap: Gap, style: Style, body: Body, margins: readonly number[]): Outcome {
  for (const margin of margins) {
    const outcome = flyGhost(terrain, gap, style, body, margin);
    if (outcome !== "made") return outcome;
  }
  return "made";
}

function flyGhost(terrain: Terrain, gap: Gap, style: Style, body: Body, margin: number): Outcome {
  const { world } = terrain;
  ghost.copyFrom(body);
  let flight: Flight = "running";
  let wasHindered = false;
  let apex = body.y;
  for (let tick = 0; tick < LONGEST_FLIGHT_TICKS; tick++) {
    const before: Flight = flight;
    flight = fly(ghost, world, gap, style, flight);
    if (flight === "landed") {
      const isTooDeep = !hangs(gap.to) && apex - gap.to.y > terrain.build.maxFall;
      return isTooDeep || skidsIntoHarm(world) ? "failed" : "made";
    }
    if (flight === "missed") return wasHindered || course.remaining(ghost) < 0 ? "failed" : "short";
    stepBody(ghost, world);
    terrain.extraWork += TICK_WORK;
    if (before !== flight && !hangs(gap.from) && !gap.corner) {
      ghost.x -= course.dirX * margin;
      ghost.z -= course.dirZ * margin;
    }
    apex = Math.max(apex, ghost.y);
    wasHindered ||= ghost.hitWall && (ghost.y >= gap.to.y || ghost.vy > 0);
    const bumpsHead = ghost.motion.movedY < ghost.motion.wantedY;
    if (bumpsHead || (ghost.onGround && isOnHotFloor(ghost, world))) break;
    if (touchedTraits(ghost, world) & (HARMFUL | Trait.Sticky | Trait.Fluid)) break;
  }
  return "failed";
}

/** Moves the landed ghost on by a tick's speed, which it cannot brake away. */
function skidsIntoHarm(world: World): boolean {
  ghost.x += ghost.vx;
  ghost.z += ghost.vz;
  return (touchedTraits(ghost, world) & HARMFUL) !== 0;
}

/** One tick of a jump: sets the keys and the look, and says how it stands. */
export function fly(body: Body, world: World, gap: Gap, style: Style, flight: Flight): Flight {
  const { from, to, corner } = gap;
  course.set(from, to);
  if (flight === "flying" && hasLanded(body, gap)) return "landed";
  if (flight === "flying" && hasMissed(body, gap)) return "missed";
  // A body that runs on slime counts as off the ground in every other tick, though it stays at its height.
  if (flight === "running" && !isHeld(body) && Math.abs(body.y - from.y) > LEVEL) return "missed";

  const isRounding = corner && drive.line.set(from, corner).remaining(body) > 0.5 - body.halfWidth;
  if (!isRounding) drive.line.set(corner ?? from, to);
  drive.runOut = flight === "running" ? Infinity : isRounding ? 0.2 : gap.runOut;
  // A ladder's wall stops the body, which must get all the way into its block.
  if (hangs(to) && !isRounding) drive.runOut += 0.2;
  drive.landY = hangs(to) ? -Infinity : to.y;
  drive.landFriction = gap.landFriction;
  drive.sprint = style.sprint;
  drive.apply(body, world);
  body.keys |= landingKeys(body, world);
  if (hangs(to) && body.climbing && isInColumn(body, to)) body.keys |= Key.Jump;

  if (hangs(from)) {
    if (body.climbing && course.remaining(body) > 0.5) body.keys |= style.ladderKeys;
    return "flying";
  }
  if (flight === "flying") return flight;
  const { line } = drive;
  const nextMove = body.vx * line.dirX + body.vz * line.dirZ + drive.push;
  const isDue = line.length - line.remaining(body) + nextMove > style.takeOff || !isSupported(body, world);
  if (!isDue || !body.onGround) return flight;
  body.keys |= Key.Jump;
  return "flying";
}

function isInColumn(body: Point, step: Step): boolean {
  return Math.floor(body.x) === Math.floor(step.x) && Math.floor(body.z) === Math.floor(step.z);
}

function hasLanded(body: Body, { to, corner, from, runOut }: Gap): boolean {
  if (to.flags & Spot.Climb && body.climbing && isInColumn(body, to) && body.y >= to.y) {
    if (isInColumn({ x: body.x + body.vx * LADDER_STOP_TICKS, z: body.z + body.vz * LADDER_STOP_TICKS }, to))
      return true;
  }
  if (!body.onGround || Math.abs(body.y - to.y) > LEVEL) return false;
  const line = drive.line.set(corner ?? from, to);
  const remaining = line.remaining(body);
  const isNear = Math.abs(line.offset(body)) <= LANDING_TOLERANCE && remaining <= LANDING_TOLERANCE;
  return isNear && remaining >= -runOut - LANDING_TOLERANCE;
}

function hasMissed(body: Body, { from, to }: Gap): boolean {
  if (body.y < Math.min(from.y, to.y) - 0.55 && !(hangs(from) && body.y > to.y)) return true;
  if (body.climbing && isInColumn(body, from)) return false;
  const beside = Math.max(Math.abs(body.x - to.place.x), Math.abs(body.z - to.place.z));
  const isAtLanding = beside < 0.5 + body.halfWidth && Math.abs(body.y - to.y) < 0.55;
  return body.onGround ? !isAtLanding : body.vy < 0 && body.y < to.y - 0.55;
}

/** How far from the middle of the take-off, along the run, the body is still borne. */
function edgeOf(world: World, { from, to, corner }: Gap, body: Body): number {
  const { dirX, dirZ } = course.set(from, corner ?? to);
  ghost.copyFrom(body);
  ghost.y = from.y;
  let edge = 0;
  for (; edge < FARTHEST_EDGE; edge += EDGE_STRIDE) {
    ghost.x = from.x + dirX * (edge + EDGE_STRIDE);
    ghost.z = from.z + dirZ * (edge + EDGE_STRIDE);
    if (!isSupported(ghost, world) || isOnHotFloor(ghost, world)) break;
  }
  return edge;
}

function isOnHotFloor(body: Body, world: World): boolean {
  return (world.table.traits[stateUnderfoot(body, world)] & Trait.HurtsUnderfoot) !== 0;
}
