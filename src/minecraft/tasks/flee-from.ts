import { z } from "zod";
import type { Steps } from "../../core/task.ts";
import { copyVec, distance, length2, type Vec3 } from "../../core/vec.ts";
import type { Entity } from "../bot/entity.ts";
import type { Goal } from "../moves/goal.ts";
import type { Edge } from "../moves/graph.ts";
import { pointInSight } from "../moves/look.ts";
import type { PathNode } from "../moves/node.ts";
import { brake, stoppingKeys } from "./brake.ts";
import { type Planning, planLeg } from "./plan.ts";
import { Quarry } from "./quarry.ts";
import { type Actor, type Launch, type TaskFailure, type TravelOptions, travelOptionsSchema } from "./task.ts";
import { Way } from "./way.ts";

/** In blocks: how far off a leg aims, how near that it must end, and the longest way there. */
const LEG_LENGTH = 12;
const LEG_SLACK = 2.5;
const LONGEST_LEG = 32;
/** A leg that gains this much on the entity is taken at once. Otherwise the best is, if it gains the least. */
const GOOD_GAIN = 6;
const LEAST_GAIN = 0.9;
/** A leg leads past the entity if it comes nearer than this share of the distance at its start. */
const NEAREST_SHARE = 0.7;
/** The next leg is searched this many blocks before the end, so that the bot need not brake. */
const LEG_OVERLAP = 3;
/** Whether the leg still leads away is checked at this interval. */
const REVIEW_TICKS = 10;
const MOST_HOLD_UPS = 8;
const MOST_DETOURS = 4;
/** The directions tried, as the parts straight away from the entity and to the side. */
const BEARINGS = [
  [1, 0],
  [Math.SQRT1_2, Math.SQRT1_2],
  [Math.SQRT1_2, -Math.SQRT1_2],
  [0, 1],
  [0, -1],
];

export const fleeFromOptionsSchema = travelOptionsSchema
  .omit({ jumps: true, jumpTries: true })
  .extend({ distance: z.number().positive().default(16), sprint: z.boolean().default(true) });

export interface FleeFromOptions extends Omit<TravelOptions, "jumps" | "jumpTries"> {
  /** How far apart is safe, in blocks. Default 16. */
  distance: number;
}

export interface FleeFromFields extends FleeFromOptions {
  type: "fleeFrom";
  target: Entity;
}

export function fleeFrom(actor: Actor, target: Entity, options: FleeFromOptions): Launch<FleeFromFields> {
  const fields: FleeFromFields = { type: "fleeFrom", target, ...options };
  const quarry = new Quarry(actor.client, target);
  if (quarry.refusal) return { fields, refusal: quarry.refusal };
  const flight = new Flight(actor, quarry, fields);
  return flight.begin() ? { fields, steps: flight.run() } : { fields, refusal: "no_path" };
}

class Flight {
  readonly #way: Way;
  #planning: Planning<void> | undefined;
  #nodes: readonly PathNode[] = [];
  /** Where the entity was when the leg was chosen. */
  #fledFrom: Vec3;
  readonly #avoided: Edge[] = [];
  /** The places that the bot was heading for when it came off its way. */
  readonly #missed: Vec3[] = [];
  #holdUps = 0;
  /** The last search found no leg in time, so the bot runs this one to its end. */
  #isCornered = false;

  constructor(
    private readonly actor: Actor,
    private readonly quarry: Quarry,
    private readonly options: FleeFromOptions,
  ) {
    this.#way = new Way(actor.client, options);
    this.#fledFrom = quarry.entity.pos;
  }

  /** False if it is clear at once that there is nowhere to run. */
  begin(): boolean {
    if (!this.#isSafe()) this.#think();
    return !this.#isCornered;
  }

  *run(): Steps<TaskFailure> {
    const way = this.#way;
    const { client } = this.actor;
    try {
      for (let tick = 1; !this.#isSafe() || (way.stepsLeft > 0 && !way.pilot.isSafe); tick++) {
        const isOutdated = tick % REVIEW_TICKS === 0 && !this.#leadsAway();
        const isEnding = way.stepsLeft === 0 || (way.remaining < LEG_OVERLAP && !this.#isCornered);
        if (this.#planning || ((isOutdated || isEnding) && way.pilot.isSafe)) {
          if (isOutdated) way.clear();
          this.#think();
          if (!this.#planning && way.stepsLeft === 0) return "unreachable";
        }
        const progress = way.step();
        if (progress !== "going") client.body.keys = stoppingKeys(client);
        if (progress !== "going" && progress !== "ended") {
          this.#blame(progress);
          if (this.#holdUps > MOST_HOLD_UPS) return "unreachable";
          way.clear();
        }
        yield;
      }
      yield* brake(client);
      return undefined;
    } finally {
      this.#planning?.return();
    }
  }

  /** Being knocked off the way is part of being chased. Coming off it twice at one place is the place's fault. */
  #blame(trouble: "blocked" | "lost" | "stuck"): void {
    const { from, to } = this.#way.edge;
    if (!to) return;
    if (trouble === "lost" && !this.#missed.some((place) => distance(place, to.place) === 0)) {
      this.#missed.push(to.place);
      return;
    }
    this.#holdUps++;
    if (trouble !== "blocked") this.#avoided.push({ from: from?.place, to: to.place });
  }

  #isSafe(): boolean {
    return !this.quarry.isThere || this.#gapAt(this.actor.client.body) >= this.options.distance;
  }

  #gapAt(place: Vec3): number {
    return distance(place, this.quarry.entity.placement);
  }

  #leadsAway(): boolean {
    if (distance(this.#fledFrom, this.quarry.entity.placement) === 0) return true;
    const rest = this.#nodes.slice(-Math.max(this.#way.stepsLeft, 1));
    return this.#gainOf([this.actor.client.body, ...rest]) >= 0;
  }

  /** How much further from the entity a way ends than it starts; -Infinity if it leads past the entity. */
  #gainOf(places: readonly Vec3[]): number {
    if (this.#tooNear(places).length > 0) return -Infinity;
    return this.#gapAt(places[places.length - 1]) - this.#gapAt(places[0]);
  }

  #tooNear(places: readonly Vec3[]): Vec3[] {
    return places.filter((place) => this.#gapAt(place) < this.#gapAt(places[0]) * NEAREST_SHARE);
  }

  #think(): void {
    this.#planning ??= this.#planLeg();
    const isDone = this.#planning.next().done;
    if (!isDone && this.#way.stepsLeft === 0) return;
    // A search that takes several ticks starts where the bot is, so it has to wait for the end of the leg.
    if (!isDone) this.#isCornered = true;
    this.#planning.return();
    this.#planning = undefined;
  }

  *#planLeg(): Planning<void> {
    // A leg must end further off than the one that it cuts short, or the bot would go to and fro between two.
    const end = this.#way.stepsLeft > 0 ? this.#nodes.at(-1) : undefined;
    const gainAhead = end ? this.#gapAt(end) - this.#gapAt(this.actor.client.body) : 0;
    let best = { gain: Math.max(gainAhead, 0) + LEAST_GAIN, nodes: [] as PathNode[] };
    for (const goal of this.#goals()) {
      const leg = yield* this.#search(goal);
      const gain = leg ? this.#gainOf(leg.nodes) : -Infinity;
      if (leg && gain > best.gain) best = { gain, nodes: leg.nodes };
      if (!leg || gain >= GOOD_GAIN) break;
    }
    this.#isCornered = best.nodes.length === 0;
    if (this.#isCornered) return;
    this.#nodes = best.nodes;
    this.#fledFrom = this.quarry.entity.pos;
    this.#way.start(best.nodes);
  }

  /** The shortest way to any place further off may lead past the entity, where a longer one does not. */
  *#search(goal: Goal): Planning {
    const searchRange = Math.min(this.options.searchRange, LONGEST_LEG);
    const options = { ...this.options, searchRange, targetRadius: 0, jumps: false, jumpTries: 0 };
    const avoided = [...this.#avoided];
    for (let detours = 0; ; detours++) {
      const leg = yield* planLeg(this.actor, { goal, options, avoided });
      const tooNear = this.#tooNear(leg?.nodes ?? []);
      if (tooNear.length === 0 || !goal.accepts || detours === MOST_DETOURS) return leg;
      avoided.push(...tooNear.map((to) => ({ from: undefined, to })));
    }
  }

  /** One for each bearing, and then any place that is further off, such as up a ladder or round a bend. */
  #goals(): Goal[] {
    const { body } = this.actor.client;
    const threat = this.quarry.entity.placement;
    // With the entity right on top of it, the bot runs the way it looks.
    const isOnTop = length2(body.x - threat.x, body.z - threat.z) < body.halfWidth;
    const [from, to] = isOnTop ? [body, pointInSight(body, 1)] : [threat, body];
    const scale = LEG_LENGTH / (length2(to.x - from.x, to.z - from.z) || 1);
    const [dx, dz] = [(to.x - from.x) * scale, (to.z - from.z) * scale];
    const bearings = BEARINGS.map(([away, aside]) => ({
      target: { x: body.x + dx * away - dz * aside, y: body.y, z: body.z + dz * away + dx * aside },
      radius: LEG_SLACK,
    }));
    const wanted = Math.min(this.#gapAt(body) + GOOD_GAIN, this.options.distance + LEAST_GAIN);
    return [
      ...bearings,
      { target: copyVec(body), radius: LONGEST_LEG, accepts: (feet) => this.#gapAt(feet) >= wanted },
    ];
  }
}
