import { clamp, distance, horizontalDistance } from "../../core/vec.ts";
import type { Pilot, Verdict } from "../../nav/follower.ts";
import { Key } from "../physics/keys.ts";
import { Build, type Means } from "./build.ts";
import { climb, keepHold } from "./climb.ts";
import { Doors } from "./doors.ts";
import { moveBetween } from "./edges.ts";
import { isHeld, spotAt, startingSpot } from "./footing.ts";
import { Jumper } from "./jumper.ts";
import { By, type PathNode } from "./node.ts";
import { hopsIntoHarm } from "./overhead.ts";
import { hangs, type Manner, Ride } from "./ride.ts";
import { Spot } from "./spots.ts";
import { describe, type Step, stepsOf } from "./step.ts";
import { isOpenBetween, straighten } from "./straighten.ts";
import { swim } from "./swim.ts";
import { Terrain } from "./terrain.ts";
import { walk } from "./walk.ts";
import type { Tools, Walker } from "./walker.ts";
import { Workman } from "./workman.ts";

/** The steps this far ahead are checked against the blocks as they are now. */
const LOOK_AHEAD_STEPS = 24;
/** The terrain forgets what it knows when that is this many spots. */
const MOST_SPOTS = 4000;
/** A body further than this from its line has left the way, in blocks. */
const LOST_BESIDE = 0.9;
const LOST_ALONG = 3;
const LOST_BELOW = 0.63;
const LOST_ABOVE = 1.6;
const LOST_IN_WATER = 8;
/** A way may start this far from the middle of its first block, along x and z. */
const START_SLACK = 0.15;
/** A sprinter's hop on the level carries no further, in blocks. */
const LONGEST_HOP = 4.5;
/** A hop keeps its old course for about this long, whatever the keys. */
const DRIFT_TICKS = 5;

/** Steers a player's body along steps, and keeps an eye on the blocks ahead. */
export class BlockPilot implements Pilot<Step> {
  /** Set once something unseen has held the body up: a straight line could then undo the detour round it. */
  keepsToNodes = false;
  readonly #terrain: Terrain;
  readonly #ride: Ride;
  readonly #doors: Doors;
  #jumper: Jumper | undefined;
  #workman: Workman | undefined;
  #revision: number;
  /** The steps before this one agree with the blocks. */
  #checked = 0;
  /** `joining` goes to a step from wherever the body is; `lingering` has reached it, and is putting doors back. */
  #phase: "new" | "joining" | "moving" | "lingering" = "new";

  constructor(
    private readonly walker: Walker,
    private readonly means: Means,
    manner: Manner,
    private readonly tools: Tools,
  ) {
    this.#terrain = new Terrain(walker.world, new Build(walker, means));
    this.#revision = walker.world.revision;
    this.#ride = new Ride(walker, this.#terrain, manner);
    this.#doors = new Doors(this.#ride);
  }

  /** Whether the body could be given another way now without coming to harm. */
  get isSafe(): boolean {
    return isHeld(this.walker.body) && !this.#jumper?.hasTakenOff;
  }

  get hasDoorsToClose(): boolean {
    return this.#doors.arePending;
  }

  stepsOf(nodes: readonly PathNode[]): Step[] {
    this.#refresh();
    return stepsOf(this.#terrain, nodes);
  }

  /** The next step to be steered is joined from where the body is. */
  restart(): void {
    this.#phase = "new";
    this.#jumper = this.#workman = undefined;
    this.#checked = 0;
    this.tools.putAway();
  }

  /** The steps from `index` on are new. */
  recheckFrom(index: number): void {
    this.#checked = Math.min(this.#checked, index);
  }

  steer(steps: Step[], index: number): Verdict {
    const ride = this.#ride;
    this.#refresh();
    if (this.isSafe && !this.#isWayOpen(steps, index)) return "blocked";
    ride.steps = steps;
    ride.gaze = undefined;
    if (this.#phase === "new" || steps[index] !== ride.to) this.#begin(steps, index);
    const verdict = this.#phase === "lingering" ? "reached" : this.#move();
    if (verdict === "reached") {
      this.#phase = "lingering";
      this.#jumper = undefined;
      if (!this.#doors.putBack()) return verdict;
    }
    if (!this.#jumper?.hasTakenOff) keepHold(ride);
    if (!this.#jumper && this.#refuseHarmfulHop() && ride.to.by === By.StepUp) return "stuck";
    return verdict === "reached" ? "waiting" : verdict;
  }

  distanceTo(step: Step): number {
    return distance(this.walker.body, step);
  }

  nudge(step: Step): void {
    const { body } = this.walker;
    if (body.onGround && (step.by === By.Walk || step.by === By.StepUp)) body.keys |= Key.Jump;
    this.#refuseHarmfulHop();
  }

  standsOn(step: Step): boolean {
    const { body } = this.walker;
    if (horizontalDistance(body, step.place) > 1.5) return false;
    this.#refresh();
    return startingSpot(this.#terrain, body) === spotAt(this.#terrain, step.place);
  }

  #begin(steps: Step[], index: number): void {
    const ride = this.#ride;
    this.#phase = this.#phase === "new" ? "joining" : "moving";
    ride.index = index;
    ride.to = steps[index];
    ride.from = this.#phase === "joining" ? ride.to : steps[index - 1];
    ride.hasDived = ride.wasHindered = false;
    this.#doors.beginStep();
    if (this.#phase === "moving" && !ride.to.lineEnd && !this.keepsToNodes)
      straighten(this.#terrain, ride.from, steps, index);
  }

  #move(): Verdict {
    const ride = this.#ride;
    const { to, from } = ride;
    if (this.#phase === "joining") return this.#join();
    if (!this.#jumper?.hasTakenOff && this.#isLost()) return "lost";
    if (needsWork(to)) {
      this.#workman ??= new Workman(ride, this.tools);
      const verdict = this.#workman.steer();
      if (verdict) return verdict;
      this.#workman = undefined;
      describe(this.#terrain, spotAt(this.#terrain, to.place), to);
      this.#checked = ride.index + 1;
    }
    if (to.by === By.Jump) {
      this.#jumper ??= new Jumper(ride);
      return this.#jumper.steer();
    }
    if (to.by === By.Door) return this.#doors.open();
    if (this.walker.awaitsGame && (from.flags | to.flags) & Spot.Clickable) {
      ride.stayAt(from);
      return "waiting";
    }
    if (ride.isAboveOpening) {
      ride.sinkToOpening();
      return "going";
    }
    this.#doors.openAhead();
    if (to.by === By.Swim) return swim(ride);
    return to.by === By.Climb ? climb(ride) : walk(ride);
  }

  #join(): Verdict {
    const ride = this.#ride;
    const { body, to, next } = ride;
    ride.headFor(to);
    const isLevel = to.flags & (Spot.Water | Spot.Climb) ? Math.abs(body.y - to.y) < 1 : body.y - to.y < LOST_BELOW;
    const off = Math.max(Math.abs(body.x - to.x), Math.abs(body.z - to.z));
    if (isHeld(body) && isLevel && (next ? off < 0.5 - START_SLACK : ride.hasPassed())) {
      if (to.flags & Spot.Plain && next?.by === By.Walk) {
        to.x = to.place.x + clamp(body.x - to.place.x, -START_SLACK, START_SLACK);
        to.z = to.place.z + clamp(body.z - to.place.z, -START_SLACK, START_SLACK);
      }
      return "reached";
    }
    if (isHeld(body) && (off > LOST_ALONG || (body.onGround && Math.abs(body.y - to.y) > LOST_ABOVE))) return "lost";
    ride.gaze = ride.manner.watched();
    ride.stayAt(to);
    if (body.hitWall && body.onGround) body.keys |= Key.Jump;
    return "going";
  }

  /** Lets go of the jump key where a hop would reach lava or the like overhead, and returns whether it did. */
  #refuseHarmfulHop(): boolean {
    const { body, world } = this.walker;
    if (!(body.keys & Key.Jump) || !body.onGround || body.inLava) return false;
    const { to, drive } = this.#ride;
    const leap = to.by === By.Walk && body.sprinting ? LONGEST_HOP : 0;
    const end = leap > 0 ? { x: body.x + drive.line.dirX * leap, z: body.z + drive.line.dirZ * leap } : to;
    const drifted = { x: body.x + body.vx * DRIFT_TICKS, z: body.z + body.vz * DRIFT_TICKS };
    if (![end, drifted].some((point) => hopsIntoHarm(world, this.#terrain.build, body.y, body, point))) return false;
    body.keys &= ~Key.Jump;
    return true;
  }

  #isLost(): boolean {
    const { body, from, to, drive, isVertical } = this.#ride;
    if (!isHeld(body)) return false;
    const below = Math.min(from.y, to.y) - body.y;
    const above = body.y - Math.max(from.y, to.y);
    if (body.inWater && (from.flags | to.flags) & Spot.Water) {
      if (Math.max(below, above) > LOST_IN_WATER) return true;
    } else if (below > (body.onGround && !hangs(from) ? LOST_BELOW : LOST_ABOVE) || above > LOST_ABOVE) {
      return true;
    }
    if (isVertical) return horizontalDistance(body, to) > LOST_BESIDE + horizontalDistance(from, to);
    const line = drive.line.set(from, to);
    const remaining = line.remaining(body);
    return (
      Math.abs(line.offset(body)) > LOST_BESIDE || remaining < -LOST_ALONG || remaining > line.length + LOST_BESIDE
    );
  }

  /** Forgets the terrain if the blocks or the body have changed. */
  #refresh(): void {
    const { world, body } = this.walker;
    const terrain = this.#terrain;
    const isSameBuild = terrain.build.describes(body);
    const isCurrent = isSameBuild && world === terrain.world && world.revision === this.#revision;
    if (isCurrent && terrain.count < MOST_SPOTS) return;
    terrain.reset(world, isSameBuild ? terrain.build : new Build(this.walker, this.means));
    this.#revision = world.revision;
    if (!isCurrent) this.#checked = 0;
  }

  #isWayOpen(steps: Step[], index: number): boolean {
    // The way may lead over a trapdoor that the body has opened, and is about to put back.
    const end = Math.min(index + (this.#doors.arePending ? 1 : LOOK_AHEAD_STEPS), steps.length);
    const { lineEnd } = steps[index];
    if (this.#checked <= index && lineEnd && !isOpenBetween(this.#terrain, steps[index - 1] ?? lineEnd, lineEnd)) {
      return false;
    }
    if (this.#checked === 0 && index > 0 && !steps[index - 1].lineEnd) {
      describe(this.#terrain, spotAt(this.#terrain, steps[index - 1].place), steps[index - 1]);
    }
    for (this.#checked = Math.max(this.#checked, index); this.#checked < end; this.#checked++) {
      const step = steps[this.#checked];
      // What lies beyond is not there yet.
      if (needsWork(step)) break;
      if (!step.lineEnd && !this.#recheck(steps[this.#checked - 1], step, this.#checked === index)) return false;
    }
    return true;
  }

  /** Whether the move to a step is still there, and no slower. A door that has swung makes it another kind of move. */
  #recheck(before: Step | undefined, step: Step, isUnderWay: boolean): boolean {
    const terrain = this.#terrain;
    const spot = spotAt(terrain, step.place);
    const wasHarmful = step.flags & Spot.Harm;
    const wasSticky = step.flags & Spot.Sticky;
    describe(terrain, spot, step);
    if (!before || (isUnderWay && this.#phase === "new")) return true;
    if (!(step.flags & Spot.Hold && step.flags & Spot.Prone)) return false;
    if ((step.flags & Spot.Harm) > wasHarmful || (step.flags & Spot.Sticky) > wasSticky) return false;
    if (step.by === By.Jump) return (step.flags & Spot.Stand) !== 0;
    const by = moveBetween(terrain, spotAt(terrain, before.place), spot);
    step.by = by ?? step.by;
    return by !== undefined || (isUnderWay && step.by !== By.Door);
  }
}

function needsWork({ by }: Step): boolean {
  return by === By.Dig || by === By.Place;
}
