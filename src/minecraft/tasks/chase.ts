import { z } from "zod";
import { copyVec, distance, horizontalDistance, length2, type Vec3 } from "../../core/vec.ts";
import type { Entity } from "../bot/entity.ts";
import { Drive } from "../moves/drive.ts";
import { isHeld } from "../moves/footing.ts";
import type { Goal } from "../moves/goal.ts";
import { Trait } from "../world/traits.ts";
import type { World } from "../world/world.ts";
import { brake, coastsIntoDanger, stoppingKeys } from "./brake.ts";
import { Journey } from "./journey.ts";
import { sidle } from "./sidle.ts";
import { type Actor, type TravelOptions, travelOptionsSchema, type WayFields } from "./task.ts";
import { middleOfCell, Vantages } from "./vantages.ts";
import { pointOf } from "./way.ts";

/** A path is out of date when the entity is this far from where it leads, in blocks. */
const STALE_DISTANCE = 2;
/** An entity stands still if it is slower than this, in blocks a tick, and has moved less than this, in blocks. */
const STILL = 0.02;
/** A glimpse may last only while the bot crouches or bobs. After so many stops for one, it goes all the way. */
const MOST_STOPS = 3;
const WIDEST_SEARCH = 8;
const LONGEST_WAIT_TICKS = 200;
/** Within this many blocks over open, level ground, the bot runs straight at the entity and needs no path. */
const DASH_RANGE = 8;
/** A dash keeps this far from walls and pits, and checks the ground at this spacing. In blocks. */
const DASH_CLEARANCE = 0.15;
const DASH_SPACING = 0.5;
const BAD_FOOTING = Trait.HurtsUnderfoot | Trait.Slime | Trait.Unloaded;
const BAD_ROOM = Trait.Fluid | Trait.Sticky | Trait.HurtsInside | Trait.Treacherous | Trait.Climbable;

export const chaseOptionsSchema = travelOptionsSchema.extend({
  searchInterval: z.union([z.int().min(1), z.literal(false)], "expected a number of ticks, or false").default(10),
});

export interface ChaseOptions extends TravelOptions {
  /** The least ticks between two searches; false searches only once. Default 10. */
  searchInterval: number | false;
}

/** From where a bot can get at an entity. */
export interface Reach {
  /** No such place is further from the entity's feet, in blocks. */
  readonly range: number;
  /** Whether eyes there would do, with the entity's feet at `place`. */
  worksFrom(eyes: Vec3, place: Vec3): boolean;
}

/** Keeps a bot on its way to an entity that moves. */
export class Chase {
  readonly #journey: Journey;
  readonly #drive = new Drive();
  /** Where the entity was at the last search. Undefined while there is no way to go on with. */
  #aim: Vec3 | undefined;
  #isGoing = false;
  #searchedAt = -Infinity;
  #searchedRevision = -1;
  #deadEnd: Vec3 | undefined;
  /** How often in a row the way has ended at that place. */
  #deadEnds = 0;
  /** The places that reach the entity where it was at the last search, and how often the bot has stopped short. */
  #places: { reach: Reach; target: Vec3; vantages: Vantages; stops: number } | undefined;
  /** The last bit of the way, onto the middle of such a place. */
  #sidling: Generator<void, boolean, void> | undefined;

  constructor(
    private readonly actor: Actor,
    private readonly entity: Entity,
    private readonly options: ChaseOptions,
    private readonly fields: WayFields,
  ) {
    this.#journey = new Journey(actor, { ...options, targetRadius: 0 }, fields);
  }

  /** False in a jump or its run-up, with a door still to close, or where stopping on the way has been no use. */
  get mayStop(): boolean {
    if (!this.#isGoing) return true;
    const isInVain = this.#places !== undefined && this.#places.stops >= MOST_STOPS && this.#hasStayed();
    return this.#journey.mayStop && !isInVain && !coastsIntoDanger(this.actor.client);
  }

  /** One tick towards the entity, to end within `radius` of it, at a place with that `reach`. False while it waits. */
  step(radius: number, reach: Reach): boolean {
    const { client } = this.actor;
    if (this.#dash(radius)) return true;
    if (this.#sidling && this.#hasStayed() && !this.#sidling.next().done) return true;
    this.#sidling = undefined;
    if (this.#isSearchDue() && !(this.#isGoing && coastsIntoDanger(client))) this.#search(this.#goalOf(radius, reach));
    const standing = this.#journey.step();
    const wasGoing = this.#isGoing;
    this.#isGoing = standing === "going";
    if (wasGoing && !this.#isGoing) this.#endWay(standing === "arrived");
    const hasWay = this.#isGoing && this.#journey.hasWayLeft;
    if (!hasWay && client.body.keys === 0) client.body.keys = stoppingKeys(client);
    return hasWay;
  }

  /** Stands, since the entity is near enough. */
  rest(): void {
    const { client } = this.actor;
    if (this.#isGoing && this.#places) this.#places.stops++;
    this.#forgetWay();
    this.fields.reachable = true;
    client.body.keys = stoppingKeys(client);
  }

  /** For when the entity is gone: ends the jump that the bot is in, and brakes. */
  *pullUp(): Generator<void, void, void> {
    const { client } = this.actor;
    while (!this.mayStop && !isHeld(client.body) && this.#journey.step() === "going") yield;
    yield* brake(client);
  }

  end(): void {
    this.#journey.dropSearch();
  }

  /** An entity that moves is closed in on. One that stands is got at from any place that will do. */
  #goalOf(radius: number, reach: Reach): Goal {
    const { pos: target, velocity } = this.entity;
    if (this.#places?.reach !== reach || !this.#hasStayed()) {
      const vantages = new Vantages(this.actor.client, (_feet, eyes) => reach.worksFrom(eyes, target));
      this.#places = { reach, target, vantages, stops: 0 };
    }
    const { vantages } = this.#places;
    const stands = length2(velocity.x, velocity.z) < STILL;
    return { target, radius: stands ? reach.range : radius, accepts: (place) => vantages.accepts(place) };
  }

  #hasStayed(): boolean {
    return this.#places !== undefined && distance(this.#places.target, this.entity.placement) < STILL;
  }

  /** Each place gets one try. If the bot is not told to rest there, the next search finds another. */
  #endWay(hasArrived: boolean): void {
    const { client } = this.actor;
    const hasTried = this.#hasStayed() && this.#places?.vantages.ruleOut();
    if (hasArrived || hasTried) this.#forgetWay();
    else this.#noteDeadEnd();
    if (hasArrived && hasTried) this.#sidling = sidle(client, middleOfCell(client.body));
  }

  #forgetWay(): void {
    if (this.#aim) this.#journey.halt();
    this.#aim = this.#deadEnd = this.#sidling = undefined;
    this.#isGoing = false;
    this.#deadEnds = 0;
  }

  #isSearchDue(): boolean {
    const { searchInterval, jumps } = this.options;
    const { view, world, body } = this.actor.client;
    if (searchInterval === false) return this.#searchedAt === -Infinity;
    const waited = view.tick - this.#searchedAt;
    if (waited < searchInterval || this.#journey.isSearching) return false;
    if (!this.#aim) return true;
    const strayed = distance(this.#aim, this.entity.placement);
    if (strayed >= STALE_DISTANCE) this.#deadEnds = 0;
    if (this.#isGoing || strayed >= STALE_DISTANCE) return strayed >= STALE_DISTANCE;
    if (waited >= LONGEST_WAIT_TICKS) return true;
    const vainWidest = this.#deadEnds - 1 - Math.log2(WIDEST_SEARCH);
    if (jumps) return vainWidest <= 0 || waited >= searchInterval * (1 << Math.min(vainWidest, 8));
    // With nothing changed, a search would only end where the last one did.
    return world.revision !== this.#searchedRevision || strayed > 0 || distance(body, this.#deadEnd ?? body) >= 1;
  }

  #search(goal: Goal): void {
    const { view, world } = this.actor.client;
    const { jumps, searchRange } = this.options;
    const widening = jumps ? Math.min(1 << Math.min(Math.max(this.#deadEnds - 1, 0), 8), WIDEST_SEARCH) : 1;
    this.#aim = goal.target;
    this.#searchedAt = view.tick;
    this.#searchedRevision = world.revision;
    this.#isGoing = true;
    // A widened search's way may be longer than `searchRange`, but lead no further off.
    const options = { ...this.options, targetRadius: 0, searchRange: searchRange * widening };
    this.#journey.head({ ...goal, leash: widening > 1 ? searchRange : undefined }, options);
  }

  #noteDeadEnd(): void {
    const { body } = this.actor.client;
    const isSame = this.#deadEnd !== undefined && distance(this.#deadEnd, body) < STALE_DISTANCE;
    this.#deadEnds = isSame ? this.#deadEnds + 1 : 1;
    this.#deadEnd = copyVec(body);
    this.#places = undefined;
    this.fields.reachable = false;
  }

  #dash(radius: number): boolean {
    const { body, world } = this.actor.client;
    const { searchInterval, sprint, watchTarget } = this.options;
    const to = this.entity.placement;
    const gap = horizontalDistance(body, to);
    if (searchInterval === false || gap > DASH_RANGE || !body.onGround || !this.mayStop) return false;
    const rise = to.y - body.y;
    if (length2(rise, body.halfWidth) >= radius || gap < body.halfWidth) return false;
    // The ground is known to be open only at the body's own level.
    if (rise < 0 || rise >= body.height) return false;
    if (!this.actor.client.isWithinBorder(to.x, to.z)) return false;
    if (!isOpenGround(world, body, to, body.halfWidth + DASH_CLEARANCE, body.height)) return false;
    this.#forgetWay();
    this.fields.reachable = true;
    const drive = this.#drive;
    drive.line.set(body, to);
    drive.landY = body.y;
    drive.sprint = sprint;
    drive.gaze = pointOf(watchTarget);
    drive.apply(body, world);
    return true;
  }
}

/** Whether there is a plain, level floor all the way, with nothing on it. */
export function isOpenGround(world: World, from: Vec3, to: Vec3, halfWidth: number, height: number): boolean {
  if (!Number.isInteger(from.y)) return false;
  const samples = Math.ceil(horizontalDistance(from, to) / DASH_SPACING);
  for (let sample = 0; sample <= samples; sample++) {
    const x = from.x + ((to.x - from.x) * sample) / samples;
    const z = from.z + ((to.z - from.z) * sample) / samples;
    for (let cellX = Math.floor(x - halfWidth); cellX <= x + halfWidth; cellX++) {
      for (let cellZ = Math.floor(z - halfWidth); cellZ <= z + halfWidth; cellZ++) {
        if (!isOpenCell(world, cellX, from.y, cellZ, height)) return false;
      }
    }
  }
  return true;
}

function isOpenCell(world: World, x: number, feet: number, z: number, height: number): boolean {
  if ((world.traitsAt(x, feet - 1, z) & (Trait.FullCube | BAD_FOOTING)) !== Trait.FullCube) return false;
  for (let y = feet; y < feet + height; y++) {
    const state = world.stateAt(x, y, z);
    if (world.table.shapes[state].length > 0 || world.table.traits[state] & BAD_ROOM) return false;
  }
  return true;
}
