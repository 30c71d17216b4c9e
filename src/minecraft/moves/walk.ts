import { length2 } from "../../core/vec.ts";
import type { Verdict } from "../../nav/follower.ts";
import { Key } from "../physics/keys.ts";
import { isSupported } from "../physics/senses.ts";
import { Trait } from "../world/traits.ts";
import { isHeld } from "./footing.ts";
import { By } from "./node.ts";
import { HEAD_PLAY, highestTop } from "./passage.ts";
import { landingKeys } from "./rest.ts";
import { hangs, holdingKeys, type Ride, STRAIGHT } from "./ride.ts";
import { Spot } from "./spots.ts";

// Steering from one column into the next, other than by swimming or a jump across a gap.

/** A hop this far before a ledge clears it without a touch, walking and sprinting. In blocks. */
const HOP_GAP = 0.55;
const SPRINT_HOP_GAP = 0.9;
/** Faster than this across the line, in blocks a tick, a hop could not be steered onto the ledge. */
const HOP_DRIFT = 0.16;
/** One tick of walking leaves a body a little faster than this, in blocks a tick. */
const LEAST_RUN_UP = 0.04;
/** A sprint jump needs this much straight, level way ahead, and a bend's cosine of no less than this. */
const SPRINT_JUMP_ROOM = 4;
const DEAD_STRAIGHT = 0.999;
/** A deeper drop is not overshot by more than `LONG_DROP_RUN_OUT`: the blocks beyond may have a roof. */
const SHORT_DROP = 1.5;
const LONG_DROP_RUN_OUT = 0.6;
/** A high hop or step may end on a ledge beside the way, more than this above it. In blocks. */
const HIGHER_LEDGE = 0.55;
/** How far a climber may be above the ledge that it steps onto. */
const LEDGE_BAND = 0.35;
/** In blocks a tick. */
const STALLED = 0.02;
/** A body that lands and goes up again faster than this has not come to stand. */
const BOUNCE = 0.1;
const LEVEL = 0.01;

export function walk(ride: Ride): Verdict {
  const { body, manner, to } = ride;
  const drive = ride.headOn();
  if ((isLevelWith(ride) && ride.hasPassed()) || hasRunOver(ride)) return "reached";
  const leavesSideways = hangs(ride.from) && to.by !== By.StepUp && !ride.isVertical;
  if (leavesSideways && body.climbing && !body.onGround && isBesideOrigin(ride)) {
    leaveLadder(ride);
    return "going";
  }

  const isOnHigherLedge = body.onGround && body.y > Math.max(ride.from.y, to.y) + HIGHER_LEDGE;
  if (to.by === By.Fall || isOnHigherLedge) limitOvershoot(ride);
  const isCautious = to.by === By.Crouch || (to.by !== By.Walk && drive.runOut < (to.by === By.Fall ? 0.5 : 1));
  drive.sprint = (manner.sprint || manner.sprintJumps) && !isCautious;
  if (!hangs(ride.from) && !hangs(to)) drive.gaze ??= manner.watched();
  drive.apply(body, ride.walker.world);

  body.keys |= to.by === By.Crouch || mustDuck(ride) ? Key.Sneak : landingKeys(body, ride.walker.world);
  if (wantsJumpKey(ride)) body.keys |= Key.Jump;
  return "going";
}

/** A body that rises past a gap hardly higher than itself is never level with it, unless it crouches. */
function mustDuck({ body, to, wasHindered, terrain }: Ride): boolean {
  return to.by === By.StepUp && wasHindered && !body.inWater && to.ceiling - to.y < terrain.build.height + HEAD_PLAY;
}

function isLevelWith({ body, to, next }: Ride): boolean {
  const above = body.y - to.y;
  if (to.flags & Spot.Water && body.inWater) return above < 1 && (next !== undefined || above > -LEVEL);
  if (hangs(to)) return body.climbing && above < 1 && above > (next ? -1.2 : 0);
  if (above < -LEVEL) return false;
  if (!next) return body.onGround && above < LEVEL && body.vy < BOUNCE;
  return (isHeld(body) && above < 0.55) || (to.by !== By.Fall && next.by === By.Walk && next.y === to.y);
}

/** A body with some speed runs right over a hole one block wide, hops two steps at once, or drops past a low one. */
function hasRunOver({ body, to, next, drive }: Ride): boolean {
  if (!next || !body.onGround || next.y === to.y || next.by >= By.Jump) return false;
  if (body.y < next.y - LEVEL || body.y > Math.max(next.y + LEVEL, to.y - LEVEL)) return false;
  const beside = Math.max(Math.abs(body.x - next.x), Math.abs(body.z - next.z));
  return beside < 0.5 + body.halfWidth && drive.line.remaining(body) < 0;
}

function isBesideOrigin({ body, from, to }: Ride): boolean {
  return hangs(to) || (Math.floor(body.x) === Math.floor(from.x) && Math.floor(body.z) === Math.floor(from.z));
}

/** A climber who pushes against a wall rises, so it slides down to the opening first. */
function leaveLadder(ride: Ride): void {
  const { body, from, to, drive } = ride;
  const level = Math.max(from.y, to.y);
  // A drop's ceiling is that of its landing, further down.
  const underLintel = to.by === By.Fall ? Infinity : to.ceiling - ride.terrain.build.crouchHeight;
  if (body.y > Math.min(level + LEDGE_BAND, underLintel)) {
    ride.headFor(hangs(to) ? to : from).apply(body, ride.walker.world);
    return;
  }
  drive.apply(body, ride.walker.world);
  const isOverLedge = to.by !== By.Fall && !hangs(to) && drive.line.remaining(body) < 0.45 + body.halfWidth;
  if (!isOverLedge || body.y < level) body.keys |= holdingKeys(body, level) || Key.Sneak;
}

function limitOvershoot(ride: Ride): void {
  const { body, from, to, next, drive } = ride;
  if (from.y - to.y > SHORT_DROP) drive.runOut = Math.min(drive.runOut, LONG_DROP_RUN_OUT);
  const turnsThere = next && drive.line.alignment(to, next) < STRAIGHT;
  // A body that steps high would be up the far side of the hole before it had landed.
  const mayStepOut = ride.terrain.build.step >= 1;
  if (turnsThere || mayStepOut || (next && next.y > to.y && from.y > next.y))
    drive.runOut = Math.min(drive.runOut, 0.1);
  if (!(to.flags & Spot.Floor)) drive.runOut = Math.min(drive.runOut, to.flags & Spot.Water ? 0.2 : 0);
  if (hasSnagBeyond(ride)) drive.runOut = Math.min(drive.runOut, 0);
  const remaining = drive.line.remaining(body);
  if (!body.onGround || body.y <= to.y + LEVEL) return;
  drive.edge = drive.line.length * (0.5 - body.halfWidth);
  const hasStalled = remaining < 0.5 && length2(body.vx, body.vz) < STALLED;
  if ((remaining > 0.15 && !hasStalled) || !isSupported(body, ride.walker.world)) return;
  // A rim, or the top of a ladder, still bears the body. It goes to and fro over the hole until it drops in.
  drive.edge = -Infinity;
  if (remaining > 0) drive.runOut = Math.max(drive.runOut, 0.3);
  else if (next?.y !== body.y || drive.runOut < 1) drive.runOut = -0.3;
}

/** Whether something harmful or sticky is just past the landing, where a falling body could brush it. */
function hasSnagBeyond({ to, next, drive, terrain }: Ride): boolean {
  if (next && next.flags & Spot.Sticky) return false;
  const [x, z] = [Math.floor(to.x + drive.line.dirX), Math.floor(to.z + drive.line.dirZ)];
  const y = Math.floor(to.y);
  return ((terrain.flagsAt(x, y, z) | terrain.flagsAt(x, y + 1, z)) & (Spot.Harm | Spot.Sticky)) !== 0;
}

function wantsJumpKey(ride: Ride): boolean {
  const { body, to, from, drive } = ride;
  if (body.inLava || (body.eyesInWater && !(to.flags & Spot.Submerged))) return true;
  if (body.inWater && !body.onGround && body.y < to.y) return true;
  if (to.by === By.Walk) {
    if (wouldSlipUnderRung(ride)) return true;
    if (hangs(to)) return body.climbing && !body.onGround && body.y < to.y + 0.1;
    const mayLeap = ride.manner.sprintJumps && body.sprinting && body.onGround && !ride.gaze && from.y === to.y;
    return mayLeap && Math.abs(drive.line.offset(body)) < 0.1 && hasRoomToLeap(ride);
  }
  if (to.by !== By.StepUp) return false;
  if (hangs(from) && body.climbing) return body.y < to.y;
  if (!body.onGround || body.inWater) return body.y < to.y && (body.inWater || body.climbing || body.stuck !== null);
  if (body.hitWall && !body.grazedWall) return true;
  const { line } = drive;
  const gap = line.remaining(body) - line.length * (0.5 + body.halfWidth);
  const drift = Math.abs(body.vz * line.dirX - body.vx * line.dirZ);
  const isBelow = body.y < to.y - ride.terrain.build.step - LEVEL;
  const isLinedUp = drift < HOP_DRIFT && Math.abs(line.offset(body)) < 0.25;
  // The top of a post is further off than that of a block: too far from a standstill.
  const hasRunUp = !(to.flags & Spot.Irregular) || body.vx * line.dirX + body.vz * line.dirZ > LEAST_RUN_UP;
  return isBelow && isLinedUp && hasRunUp && gap <= (body.keys & Key.Sprint ? SPRINT_HOP_GAP : HOP_GAP);
}

/** A body that walks off a rim drops a little before it can hold on: too far, if the ladder ends at that height. */
function wouldSlipUnderRung({ body, from, to, drive, walker }: Ride): boolean {
  if (!body.climbing || !body.onGround || body.y > to.y + LEVEL) return false;
  const isShortOfLedge = hangs(from) && drive.line.remaining(body) > 0.5 + body.halfWidth;
  const below = walker.world.traitsAt(Math.floor(body.x), Math.floor(body.y) - 1, Math.floor(body.z));
  return (hangs(to) || isShortOfLedge) && !(below & (Trait.Climbable | Trait.FullCube));
}

/** Whether the way ahead is plain, level, straight, and open as high as a jump goes. */
function hasRoomToLeap(ride: Ride): boolean {
  const { body, terrain, to, drive } = ride;
  const ahead = ride.steps.slice(ride.index, ride.index + SPRINT_JUMP_ROOM + 1);
  if (!ahead.every((step) => step.flags & Spot.Plain && step.y === to.y)) return false;
  if (ride.roomAhead(DEAD_STRAIGHT) < SPRINT_JUMP_ROOM) return false;
  const head = to.y + terrain.build.jump + body.height;
  for (let along = 0; along <= SPRINT_JUMP_ROOM; along += body.halfWidth) {
    const x = body.x + drive.line.dirX * along;
    if (highestTop(terrain, x, body.z + drive.line.dirZ * along, to.y, head) > -Infinity) return false;
  }
  return true;
}
