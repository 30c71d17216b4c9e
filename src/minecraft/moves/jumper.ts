import type { Verdict } from "../../nav/follower.ts";
import { Key } from "../physics/keys.ts";
import { isHeld } from "./footing.ts";
import { chooseStyle, type Flight, fly, type Gap, gapBetween, rehearse, type Style } from "./leap.ts";
import type { Ride } from "./ride.ts";
import { walk } from "./walk.ts";

/** A jump is flown only if it works from this much further back, and as it is, in blocks. */
const TAKE_OFF_MARGINS = [0.04, 0];
/** A landing carries on this far past the middle at most, where the way goes straight on. */
const LONGEST_RUN_OUT = 0.6;
/** A body that has not found a take-off in this many ticks gives the jump up. */
const LONGEST_LINE_UP_TICKS = 40;

/** Takes one jump across a gap. Until the body has left the ground, the jump is proven again in every tick. */
export class Jumper {
  #gap: Gap;
  #style: Style | undefined;
  #flight: Flight = "running";
  #lineUpTicks = 0;

  constructor(private readonly ride: Ride) {
    const { runOut } = ride.headOn();
    this.#gap = gapBetween(ride.terrain, ride.from, ride.to, Math.min(runOut, LONGEST_RUN_OUT));
  }

  get hasTakenOff(): boolean {
    return this.#flight !== "running";
  }

  steer(): Verdict {
    const { body, walker } = this.ride;
    if (this.#flight === "running" && !(this.#style && this.#works(this.#style))) this.#style = this.#chooseStyle();
    if (!this.#style) return this.#lineUp();
    const isUnderWay = this.#flight === "running" || this.#flight === "flying";
    if (isUnderWay) this.#flight = fly(body, walker.world, this.#gap, this.#style, this.#flight);
    if (this.#flight === "landed") return this.ride.next ? "reached" : walk(this.ride);
    if (this.#flight !== "missed") return "going";
    body.keys = 0;
    return isHeld(body) ? "lost" : "waiting";
  }

  #works(style: Style): boolean {
    return rehearse(this.ride.terrain, this.#gap, style, this.ride.body, TAKE_OFF_MARGINS) === "made";
  }

  /** A plan never counts on the very last tick. That is kept for a run-up whose strides fall badly. */
  #chooseStyle(): Style | undefined {
    const { terrain, body } = this.ride;
    const latest = { sprint: terrain.build.canSprint, takeOff: Infinity, ladderKeys: 0 };
    return chooseStyle(terrain, this.#gap, body, TAKE_OFF_MARGINS) ?? (this.#works(latest) ? latest : undefined);
  }

  /** Stands where the plan proved the jump from, and faces the landing. */
  #lineUp(): Verdict {
    const { ride } = this;
    if (++this.#lineUpTicks > LONGEST_LINE_UP_TICKS) return "stuck";
    this.#gap = { ...this.#gap, runOut: 0 };
    ride.gaze = { x: ride.to.x, y: ride.body.y + ride.body.eyeHeight, z: ride.to.z };
    ride.stayAt(ride.from);
    // Sneaking, it can come to rest nearer the middle, and cannot step off.
    if (ride.body.onGround && this.#lineUpTicks > LONGEST_LINE_UP_TICKS / 4 && this.#lineUpTicks % 8 < 5) {
      ride.body.keys |= Key.Sneak;
    }
    return "waiting";
  }
}
