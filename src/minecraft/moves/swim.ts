import { clamp, distance, horizontalDistance } from "../../core/vec.ts";
import type { Verdict } from "../../nav/follower.ts";
import type { Body } from "../physics/body.ts";
import { Key } from "../physics/keys.ts";
import { MAX_AIR } from "../rules/air.ts";
import { VERTICAL_SWIM_TICKS } from "./costs.ts";
import type { Links } from "./edges.ts";
import { By } from "./node.ts";
import type { Ride } from "./ride.ts";
import { Spot } from "./spots.ts";
import type { Step } from "./step.ts";
import type { Terrain } from "./terrain.ts";

/** Air that a dive keeps in hand, in ticks. */
export const AIR_RESERVE = 30;

/** What a bend under water adds to a sprinter's time, as measured: a right angle, and half of one. In ticks. */
const SHARP_BEND_TICKS = 6;
const GENTLE_BEND_TICKS = 3;
/** Bends make a dive at most this many times as long. */
const MOST_BENDING = 2;

/** A stretch of deep water this long is worth the dive that starts a sprint, in blocks. */
const SPRINT_STRETCH = 6;
/** A swimmer's feet are this high in the top block of water when its eyes are out. */
const SURFACE_FEET = 0.62;
/** A push up or down carries the body on for about this many ticks' worth of its speed. */
const GLIDE_TICKS = 4;
/** It lets its depth be off by this much, in blocks. */
const DEPTH_TOLERANCE = 0.1;
/** It keeps its head this far under a roof. */
const ROOF_CLEARANCE = 0.25;
/** Degrees of pitch for each block that the body is too high. */
const PITCH_PER_BLOCK = 40;

/** Straight up and down. The other ways through water are strides like those on land. */
export function linkDives(terrain: Terrain, from: number, links: Links): void {
  for (let dy = -1; dy <= 1; dy += 2) {
    const to = terrain.at(terrain.x[from], terrain.y[from] + dy, terrain.z[from]);
    const flags = terrain.flags[to];
    const lower = dy < 0 ? to : from;
    const upper = dy < 0 ? from : to;
    if (!(flags & Spot.Water) || flags & (Spot.Harm | Spot.Sticky | Spot.Shut)) continue;
    if (terrain.flags[upper] & Spot.Floor || !(terrain.flags[lower] & Spot.Prone)) continue;
    const mayLieFlat = terrain.build.canSprint && terrain.flags[lower] & Spot.Submerged;
    const fits = terrain.flags[upper] & (mayLieFlat ? Spot.Prone : Spot.Stand);
    if (fits) links.link(to, VERTICAL_SWIM_TICKS, 1, By.Swim);
  }
}

/** The time that a swimmer loses in the bend at the middle one of three spots. A turn downward takes none. */
export function bendTicks({ x, y, z, build }: Terrain, before: number, at: number, to: number): number {
  if (before < 0 || y[to] < y[at]) return 0;
  const inX = x[at] - x[before];
  const inY = y[at] - y[before];
  const inZ = z[at] - z[before];
  const outX = x[to] - x[at];
  const outY = y[to] - y[at];
  const outZ = z[to] - z[at];
  if (inX === outX && inY === outY && inZ === outZ) return 0;
  const ticks = inX * outX + inY * outY + inZ * outZ > 0 ? GENTLE_BEND_TICKS : SHARP_BEND_TICKS;
  return build.canSprint ? ticks : ticks / 2;
}

export function swim(ride: Ride): Verdict {
  const { body, from, to } = ride;
  if (mustBreathe(ride)) {
    ride.stayAt(from);
    return "waiting";
  }
  const drive = ride.headOn();
  if (isLevelWith(ride) && ride.hasPassed()) return "reached";

  const isCramped = !(from.flags & to.flags & Spot.Stand);
  const liesFlat = isCramped && ((from.flags | to.flags) & Spot.Submerged) !== 0;
  drive.sprint = ride.terrain.build.canSprint && (liesFlat || (!ride.isVertical && wantsSprint(ride)));
  const lowRoof =
    (ride.isVertical ? to.ceiling : Math.min(from.ceiling, to.ceiling)) -
    body.sizeIn(body.swimming ? "swimming" : "standing").height;
  const wantedY = Math.min(depthFor(ride, drive.sprint), Math.max(lowRoof - ROOF_CLEARANCE, to.y));
  if (body.swimming) drive.pitch = clamp((body.y - wantedY) * PITCH_PER_BLOCK, -60, 60);
  // Only a body that sprints lies flat, and only one that pushes on sprints.
  if (liesFlat && !(to.flags & Spot.Stand) && ride.isVertical) drive.runOut = 1;
  drive.apply(body, ride.walker.world);
  // A sprint does not start against a wall.
  if (drive.sprint && !body.sprinting && !body.swimming && body.hitWall && body.eyesInWater) body.keys = 0;
  const isUnderSill = (body.hitWall || !ride.next) && body.y + body.vy < to.y && wantedY >= to.y;
  body.keys |= isUnderSill ? Key.Jump : depthKeys(body, wantedY);
  // With its eyes out of the water a body cannot lie flat, so it ducks.
  if (isCramped && body.hitWall && body.onGround && !body.eyesInWater) body.keys |= Key.Sneak;
  return "going";
}

/** Before a dive, the body waits at the surface until it has the air for all of it. */
function mustBreathe(ride: Ride): boolean {
  const { steps, walker, from } = ride;
  if (ride.hasDived || from.flags & Spot.Submerged) return false;
  let ticks = 0;
  for (let index = ride.index; steps[index]?.flags & Spot.Submerged; index++) {
    ticks += distance(steps[index - 1].place, steps[index].place) * Math.max(steps[index].pace, VERTICAL_SWIM_TICKS);
  }
  const needed = ticks * MOST_BENDING * ride.terrain.build.airRate;
  // Bobbing at the surface, a body never quite fills its lungs.
  ride.hasDived = needed === 0 || walker.air >= Math.min(needed + AIR_RESERVE * 3, MAX_AIR - 2);
  return !ride.hasDived;
}

function isLevelWith({ body, from, to, next, isVertical }: Ride): boolean {
  const above = body.y - to.y;
  if (!next) return to.flags & Spot.Floor ? body.onGround && above < 0.01 : above >= 0 && above < 0.8;
  if (isVertical) return to.y > from.y ? above > -0.3 : above < 0.6;
  return to.flags & Spot.Submerged ? above >= -1 && above < 1 : true;
}

function wantsSprint({ body, steps, index, from, to, wasHindered }: Ride): boolean {
  if (body.swimming || (from.flags | to.flags) & Spot.Submerged) return true;
  if (wasHindered) return false;
  const isDeep = (step: Step) => step.by === By.Swim && step.flags & Spot.Deep;
  const stretch = steps.slice(index, index + SPRINT_STRETCH);
  return (from.flags & Spot.Deep) !== 0 && stretch.length === SPRINT_STRETCH && stretch.every(isDeep);
}

/** The height that the feet should have. */
function depthFor({ body, from, to, next }: Ride, sprints: boolean): number {
  if (to.flags & Spot.Floor && !next) return horizontalDistance(body, to) < 0.5 ? to.y - 1 : to.y + 0.2;
  // A tall body has its eyes in the air even below the top block.
  if (to.flags & Spot.Submerged || to.y < from.y) {
    const isGoingDown = next && next.y < to.y && next.place.x === to.place.x && next.place.z === to.place.z;
    if (isGoingDown && horizontalDistance(body, to) < 0.5) return to.y - 1;
    return to.y + (body.swimming ? 0.2 : 0.05);
  }
  if (body.swimming) return to.y + SURFACE_FEET;
  // A sprint starts only with the eyes under water.
  return sprints && !body.eyesInWater ? to.y - 1.2 : to.y + (next ? 2 : 0.5);
}

function depthKeys(body: Body, wantedY: number): number {
  const above = body.y + body.vy * GLIDE_TICKS - wantedY;
  if (above < -DEPTH_TOLERANCE) return Key.Jump;
  return above > DEPTH_TOLERANCE && !body.onGround ? Key.Sneak : 0;
}
