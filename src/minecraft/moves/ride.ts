import { horizontalDistance, type Vec3 } from "../../core/vec.ts";
import type { Body } from "../physics/body.ts";
import { Key } from "../physics/keys.ts";
import { Drive } from "./drive.ts";
import { By } from "./node.ts";
import { highestTop } from "./passage.ts";
import { restingKeys } from "./rest.ts";
import { Spot } from "./spots.ts";
import type { Step } from "./step.ts";
import type { Terrain } from "./terrain.ts";
import type { Walker } from "./walker.ts";

/** Cosines of a bend: next to none, and about 50 degrees. */
export const STRAIGHT = 0.98;
const GENTLE = 0.6;
/** Nothing needs to know of more room ahead than this, in blocks. */
const LONGEST_RUN_OUT = 5;
/** How far past a step the body may get when the next one is straight ahead and of this kind. */
const ROOM_BEFORE: Partial<Record<By, number>> = { [By.StepUp]: 1, [By.Fall]: 0.6, [By.Jump]: 0.3 };
/** A body further beside its line than this has not passed the step, in blocks. */
const LANE = 0.35;
/** At the end, the body comes to rest this near the middle. */
const STOP_TOLERANCE = 0.2;
/** A floor that reaches less far than this past its middle is narrow, in blocks. */
const FIRM_REACH = 0.3;
/** A climber holds its feet between these heights above a step's. */
const HOLD_LOW = 0.08;
const HOLD_HIGH = 0.19;

/** How a path is walked. */
export interface Manner {
  readonly sprint: boolean;
  readonly sprintJumps: boolean;
  readonly closeDoors: boolean;
  /** What to look at in this tick, where the way leaves the eyes free. */
  watched(): Vec3 | undefined;
}

/** The step that a body is taking, with all that its steering needs. */
export class Ride {
  readonly drive = new Drive();
  steps: readonly Step[] = [];
  index = 0;
  from!: Step;
  to!: Step;
  /** What the eyes are needed for, apart from the way. */
  gaze: Vec3 | undefined;
  /** The body has taken its breath for this step. */
  hasDived = false;
  /** It has bumped into something in this step. */
  wasHindered = false;

  constructor(
    readonly walker: Walker,
    readonly terrain: Terrain,
    readonly manner: Manner,
  ) {}

  get body(): Body {
    return this.walker.body;
  }

  get next(): Step | undefined {
    return this.steps[this.index + 1];
  }

  get isVertical(): boolean {
    return this.from.place.x === this.to.place.x && this.from.place.z === this.to.place.z;
  }

  /** Sets the drive up for the line between the two steps, at a walk. */
  headOn(): Drive {
    const { from, to } = this;
    const drive = this.headFor(to);
    if (this.isVertical) return drive;
    this.wasHindered ||= this.body.hitWall;
    // Caught on the edge of a door or a ladder, the body lines up with the gap beside it.
    const linesUp = this.wasHindered && to.flags & Spot.Irregular;
    const start = linesUp ? { x: from.place.x + to.x - to.place.x, z: from.place.z + to.z - to.place.z } : from;
    drive.line.set(start, to);
    drive.keepsYaw = false;
    drive.runOut = Math.abs(drive.line.offset(this.body)) > LANE ? 0 : this.roomAhead(STRAIGHT);
    if (from.y !== to.y && this.#isNarrow()) drive.runOut = 0;
    return drive;
  }

  /** Whether a push against the wall has lifted a swimmer or a climber above the opening that it makes for. */
  get isAboveOpening(): boolean {
    const { body, from, to } = this;
    if (!this.wasHindered || !(from.flags & (Spot.Water | Spot.Climb)) || this.isVertical || body.onGround)
      return false;
    const liesFlat = to.by === By.Swim && !(to.flags & Spot.Stand);
    const isLevel = to.by !== By.StepUp && to.by !== By.Fall;
    return isLevel && !hangs(from) && !liesFlat && body.y > to.y && body.y + body.height > to.ceiling;
  }

  /** Lets go of the wall, to sink. */
  sinkToOpening(): void {
    this.headFor(this.from).apply(this.body, this.walker.world);
    if (this.body.inWater) this.body.keys |= Key.Sneak;
  }

  /** Sets it up to stop at a step, from wherever the body is. */
  headFor(step: Step): Drive {
    const { drive } = this;
    const { world } = this.walker;
    drive.line.set(this.body, step);
    drive.keepsYaw = drive.line.length < 0.5;
    drive.runOut = drive.pitch = 0;
    drive.sprint = false;
    drive.edge = -Infinity;
    drive.gaze = this.gaze;
    drive.landY = step.flags & Spot.Floor ? step.y : -Infinity;
    const ground = world.stateAt(Math.floor(step.x), Math.floor(step.y - 0.51), Math.floor(step.z));
    drive.landFriction = world.table.friction[ground];
    return drive;
  }

  /** Keeps the body at a step: on the ground, on a ladder or afloat. */
  stayAt(step: Step): void {
    const { body } = this;
    this.headFor(step).apply(body, this.walker.world);
    if (hangs(step)) body.keys |= holdingKeys(body, step.y);
    else if (!(step.flags & Spot.Submerged)) body.keys |= restingKeys(body, this.walker.world) & Key.Jump;
  }

  /** How far past `to` the way goes on along the drive's line, so that the body need not slow down. */
  roomAhead(straight: number): number {
    const { steps } = this;
    let room = 0;
    for (let index = this.index + 1; index < steps.length && room < LONGEST_RUN_OUT; index++) {
      const { by } = steps[index];
      const alignment = this.drive.line.alignment(steps[index - 1], steps[index]);
      if (alignment < straight) return room + (alignment > GENTLE ? 0.3 : 0.1);
      if (by !== By.Walk && by !== By.Swim && by !== By.Crouch) return room + (ROOM_BEFORE[by] ?? 0);
      room += horizontalDistance(steps[index - 1], steps[index]);
    }
    return room;
  }

  /** Whether the body is far enough along, seen from above, for the next step to take over. Needs the drive set up. */
  hasPassed(): boolean {
    const { body, drive, next, to } = this;
    if (!next) return this.#isStopping();
    const alignment = drive.line.alignment(to, next);
    const early = alignment >= STRAIGHT || next.by === By.Climb || this.isVertical;
    const handover = early ? 0.45 : alignment > GENTLE ? 0.3 : 0.15;
    return drive.line.remaining(body) <= handover && Math.abs(drive.line.offset(body)) <= LANE;
  }

  /** Whether the floor of `to` ends just past its middle, as a post's does. Needs the drive's line set. */
  #isNarrow(): boolean {
    const { to, body, drive } = this;
    if (!(to.flags & Spot.Irregular && to.flags & Spot.Floor)) return false;
    const [x, z] = [drive.line.dirX, drive.line.dirZ].map((dir) => dir * (body.halfWidth + FIRM_REACH));
    return highestTop(this.terrain, to.x + x, to.z + z, to.y - FIRM_REACH, to.y) === -Infinity;
  }

  /** Whether the body is in the last step's block, and would stay near its middle with no key held. */
  #isStopping(): boolean {
    const { body, drive, to } = this;
    if (Math.floor(body.x) !== Math.floor(to.x) || Math.floor(body.z) !== Math.floor(to.z)) return false;
    drive.feel(body, this.walker.world);
    const coast = 1 / (1 - drive.drag);
    const rest = { x: body.x + body.vx * coast, y: 0, z: body.z + body.vz * coast };
    const tolerance = Math.max(STOP_TOLERANCE, drive.push * 1.5);
    return horizontalDistance(rest, to) <= tolerance && horizontalDistance(body, to) <= tolerance * 2;
  }
}

/** Whether only a ladder holds the body there. */
export function hangs(step: Step): boolean {
  return (step.flags & Spot.Hold) === Spot.Climb;
}

/** What keeps a climber's feet just above a height. */
export function holdingKeys(body: Body, y: number): number {
  if (body.y < y + (body.wasSneaking ? 0 : HOLD_LOW) && body.vy <= 0) return Key.Jump;
  if (body.y < y) return Key.Jump;
  return body.y > y + HOLD_HIGH ? 0 : Key.Sneak;
}
