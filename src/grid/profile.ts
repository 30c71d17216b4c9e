import { z } from "zod";
import { validate } from "../core/validate.ts";

/** A game's own numbers, in cells and ticks. */
export interface GameConstants {
  ticksPerSecond: number;
  bodyWidth: number;
  bodyHeight: number;
  /** What a held key adds to the speed in a tick. */
  acceleration: number;
  /** What the speed is then multiplied by. */
  drag: number;
  gravity: number;
  jumpSpeed: number;
  ladderSpeed: number;
  /** A pad sets a body this much higher, and throws it at this speed. */
  padLift: number;
  padSpeed: number;
}

/** Those of the game whose map format `readMap` reads. */
export const GAME_CONSTANTS: Readonly<GameConstants> = Object.freeze({
  ticksPerSecond: 60,
  bodyWidth: 0.5,
  bodyHeight: 0.6,
  acceleration: 0.007,
  drag: 0.8,
  gravity: 0.003,
  jumpSpeed: 0.06,
  ladderSpeed: 0.021,
  padLift: 0.26,
  padSpeed: 0.13,
});

/** What the planner believes a body can do, in cells and ticks. */
export interface MovementProfile {
  maxJumpLevels: number;
  maxFallLevels: number;
  /** How near a waypoint is near enough. */
  arrivalRadius: number;
  /** How many cells a level jump crosses. */
  maxGap: number;
  /** Whether a jump rises half a cell: sideways off a ramp, or to a ladder that ends just overhead. */
  hops: boolean;
  /** Whether an `iwedge` is walked up like a ramp. Otherwise it is what its shape says: a block with a flat top. */
  iwedgeIsRamp: boolean;
  /** How high a pad throws. */
  padHeight: number;
  bodyHeight: number;
  walkSpeed: number;
  ladderSpeed: number;
  gravity: number;
  ticksPerSecond: number;
}

/** Keeps the moves that leave a cell few, in cells. */
const LONGEST_REACH = 16;
/** What a jump must have to spare, in cells. */
const MARGIN = 0.05;
const HOP_HEIGHT = 0.5;

const positive = z.number().positive();
const reach = z.int().min(0).max(LONGEST_REACH);

export const constantsSchema = z
  .strictObject({
    ticksPerSecond: z.number().min(1).max(1000),
    bodyWidth: positive.lt(1, "a body must be narrower than a cell"),
    bodyHeight: positive.max(LONGEST_REACH),
    acceleration: z.number().min(1e-5).max(1),
    drag: z.number().min(0).lt(1),
    gravity: z.number().min(1e-5).max(1),
    jumpSpeed: z.number().min(0).max(1),
    ladderSpeed: z.number().min(1e-4).max(1),
    padLift: z.number().min(0).max(1),
    padSpeed: z.number().min(0).max(1),
  })
  .partial();

const profileSchema = z
  .strictObject({
    maxJumpLevels: reach,
    maxFallLevels: z.union([z.int().min(0), z.literal(Infinity)], "expected a whole number from 0, or Infinity"),
    arrivalRadius: z.number().min(0.1).max(0.5),
    maxGap: reach,
    hops: z.boolean(),
    iwedgeIsRamp: z.boolean(),
    padHeight: z.number().min(0).max(LONGEST_REACH),
    bodyHeight: positive.max(LONGEST_REACH),
    walkSpeed: positive,
    ladderSpeed: positive,
    gravity: positive,
    ticksPerSecond: z.number().min(1),
  })
  .partial();

/** What a body really can do in a game with these constants and no fall damage. The rest are `GAME_CONSTANTS`. */
export function deriveProfile(constants: Partial<GameConstants> = {}): MovementProfile {
  const game = constantsWith(constants, "deriveProfile");
  const { acceleration, drag, gravity, bodyHeight, ladderSpeed, ticksPerSecond } = game;
  // A tick moves a body by the mean of its speeds before and after the push.
  const walkSpeed = acceleration / (1 - drag) - acceleration / 2;
  const apexOf = (speed: number) => (speed * speed) / (2 * gravity);
  const jumpHeight = apexOf(game.jumpSpeed) - MARGIN;
  const jumpLength = (walkSpeed * 2 * game.jumpSpeed) / gravity + game.bodyWidth / 2 - MARGIN;
  return {
    maxJumpLevels: Math.min(Math.max(Math.floor(jumpHeight), 0), LONGEST_REACH),
    maxFallLevels: Infinity,
    arrivalRadius: 0.3,
    maxGap: Math.min(Math.max(Math.floor(jumpLength), 0), LONGEST_REACH),
    hops: jumpHeight >= HOP_HEIGHT,
    iwedgeIsRamp: false,
    padHeight: Math.min(game.padLift + apexOf(game.padSpeed), LONGEST_REACH),
    bodyHeight,
    walkSpeed,
    ladderSpeed,
    gravity,
    ticksPerSecond,
  };
}

/** The default: a hopeful guess for a game whose numbers are not known. Steering finds out what does not hold. */
export const MOVEMENT_PROFILE: Readonly<MovementProfile> = Object.freeze({
  ...deriveProfile(),
  maxJumpLevels: 1,
  maxFallLevels: 4,
  maxGap: 0,
  iwedgeIsRamp: true,
});

/** The default profile with a user's changes. */
export function profileWith(changes: Partial<MovementProfile> | undefined): MovementProfile {
  return changes ? withChanges(MOVEMENT_PROFILE, validate(profileSchema, changes, "profile")) : MOVEMENT_PROFILE;
}

/** The default constants with a user's changes. */
export function constantsWith(changes: Partial<GameConstants>, subject: string): GameConstants {
  return withChanges(GAME_CONSTANTS, validate(constantsSchema, changes, subject));
}

function withChanges<Values extends object>(values: Values, changes: Partial<Values>): Values {
  return { ...values, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

/** Up to the top of an arc, or down from it. */
export function flightTicks({ gravity }: MovementProfile, height: number): number {
  return Math.sqrt((2 * Math.max(height, 0)) / gravity);
}
