import { distance, type Vec3 } from "../../core/vec.ts";
import { LEAST_PROGRESS } from "../../nav/search.ts";
import { isHeld } from "../moves/footing.ts";
import { type Goal, hasArrived } from "../moves/goal.ts";
import type { Edge } from "../moves/graph.ts";
import { By } from "../moves/node.ts";
import { isSliding, restingKeys } from "../moves/rest.ts";
import { coastsIntoDanger } from "./brake.ts";
import type { SearchOptions, WalkOptions } from "./options.ts";
import { lengthOf } from "./path.ts";
import { type Leg, type Planning, planLeg, type Request, searchesTwice, shortfallOf } from "./plan.ts";
import type { Actor, WayFields } from "./task.ts";
import { Way } from "./way.ts";

/** A path that stops short is searched on from this many steps before its end, so that the bot need not stop. */
const EXTEND_STEPS = 8;
/** A search starts from a spot this near the body, in blocks. */
const START_RANGE = 2;
const MOST_MISSED_JUMPS = 3;
/** Hold-ups in a row, with no block gained on the target between them. */
const MOST_HOLD_UPS = 16;

/** `no_path` had no step to take from the start; `unreachable` got as near as it could. */
export type Standing = "going" | "arrived" | "no_path" | "unreachable";

/** Gets a bot to a goal: it searches, follows, searches on, and finds another way when it is held up. */
export class Journey {
  readonly #way: Way;
  #goal: Goal | undefined;
  /** The leg that ends where the way does. */
  #leg: Leg | undefined;
  /** Work on the way that goes on beside the walking. */
  #planning: Planning<void> | undefined;
  /** The world's revision when a search from the end of the way got no nearer. */
  #deadEndAt: number | undefined;
  /** While jumps are worked out: the length of the way on foot, which stops short and is not taken. */
  #lengthOnFoot: number | undefined;
  #hasNoStep = false;
  #avoided: Edge[] = [];
  #troubles: Vec3[] = [];
  #missedJumps = 0;
  #holdUps = 0;
  #nearestHoldUp = Infinity;

  constructor(
    private readonly actor: Actor,
    private readonly options: SearchOptions & WalkOptions,
    private readonly fields: Partial<WayFields> = {},
  ) {
    this.#way = new Way(actor.client, options);
  }

  /** Whether the search has found, already, that there is no step to take. */
  get hasNoStep(): boolean {
    return this.#hasNoStep;
  }

  get isSearching(): boolean {
    return this.#planning !== undefined;
  }

  get hasWayLeft(): boolean {
    return this.#way.remaining > 0;
  }

  /** Whether the bot could stop now without coming to harm, or leaving a door open. */
  get mayStop(): boolean {
    return this.#mayTurn && !this.#way.pilot.hasDoorsToClose;
  }

  /** Sets out for a goal, searching at once as far as the tick's work goes. Until that ends, it keeps to its way. */
  head(goal: Goal, options: SearchOptions = this.options): void {
    this.#goal = goal;
    this.#avoided = [];
    this.#troubles = [];
    this.#way.pilot.keepsToNodes = false;
    this.#missedJumps = this.#holdUps = 0;
    this.#nearestHoldUp = Infinity;
    this.#plan(this.#planAfresh(goal, options));
    this.#report();
  }

  /** Forgets the goal and the way. */
  halt(): void {
    this.#plan(undefined);
    this.#way.clear();
    this.#goal = this.#leg = undefined;
    this.#report();
  }

  /** For the end of a task: it gives up the search, and any digging. */
  dropSearch(): void {
    this.#plan(undefined);
    this.#way.pilot.restart();
    this.fields.searching = false;
  }

  /** One tick. Unless it is `going`, the bot holds only the keys that keep it where it is. */
  step(): Standing {
    const standing = this.#goal ? this.#travel(this.#goal) : "unreachable";
    if (standing !== "going") this.#rest();
    this.#report();
    return standing;
  }

  /** False in a jump, and once its run-up is too fast to break off. */
  get #mayTurn(): boolean {
    return this.#way.pilot.isSafe && !coastsIntoDanger(this.actor.client);
  }

  #travel(goal: Goal): Standing {
    const way = this.#way;
    // A goal of one block is reached only at the end of the way, where the bot comes to rest.
    const { body, world } = this.actor.client;
    if (goal.radius > 0 && this.mayStop && this.#isAt(goal) && !isSliding(body, world)) return "arrived";
    this.#think();
    if (this.#leg && !this.#leg.reachable && way.stepsLeft <= EXTEND_STEPS && !this.#planning) {
      const isWorthAnotherTry = way.stepsLeft === 0 && this.#deadEndAt !== world.revision;
      if (this.#deadEndAt === undefined || isWorthAnotherTry) this.#plan(this.#planOn(goal, this.#leg));
    }

    const progress = way.step();
    if (progress === "going") return "going";
    if (progress !== "ended") return this.#recover(goal, progress);
    if (this.#planning) {
      this.#rest();
      return "going";
    }
    if (this.#isAt(goal)) return "arrived";
    if (this.#leg?.reachable) return this.#recover(goal, "lost");
    return this.#hasNoStep && this.#holdUps === 0 && !searchesTwice(this.options) ? "no_path" : "unreachable";
  }

  #recover(goal: Goal, trouble: "blocked" | "lost" | "stuck"): Standing {
    const { from, to } = this.#way.edge;
    if (trouble === "lost" && to?.by === By.Jump) this.#missedJumps++;
    else if (trouble !== "blocked" && from && to) this.#blame(from.place, to.place, trouble === "stuck");
    const remoteness = distance(this.actor.client.body, goal.target);
    if (remoteness <= this.#nearestHoldUp - LEAST_PROGRESS) {
      this.#nearestHoldUp = remoteness;
      this.#holdUps = 0;
    }
    this.#way.clear();
    this.#leg = undefined;
    if (++this.#holdUps > MOST_HOLD_UPS || this.#missedJumps >= MOST_MISSED_JUMPS) {
      this.halt();
      return "unreachable";
    }
    this.#plan(this.#planAfresh(goal, this.options));
    if (this.#way.step() !== "going") this.#rest();
    return "going";
  }

  /** A push may throw a bot off any step once. Trouble in one place again and again is the place's fault. */
  #blame(from: Vec3, to: Vec3, isStuck: boolean): void {
    const before = this.#troubles.filter((place) => distance(place, to) === 0).length;
    this.#troubles.push(to);
    if (before > 0) this.#avoided.push({ from: before > 1 || isStuck ? undefined : from, to });
    else if (isStuck) this.#avoided.push({ from, to });
    this.#way.pilot.keepsToNodes = this.#avoided.length > 0;
  }

  *#planAfresh(goal: Goal, options: SearchOptions): Planning<void> {
    const way = this.#way;
    while (way.stepsLeft > 0 && !this.#mayTurn) yield;
    const request: Request = { goal, options, avoided: this.#avoided };
    const onFoot = (leg: Leg | null) => {
      if (leg?.reachable && this.#mayTake(leg)) return this.#take(leg);
      this.fields.reachable = false;
      this.#lengthOnFoot = lengthOf(leg?.nodes ?? []);
    };
    let leg = yield* planLeg(this.actor, { ...request, onFoot });
    if (leg === this.#leg) return;
    while (way.stepsLeft > 0 && !this.#mayTurn) yield;
    if (leg && !this.#mayTake(leg)) {
      // The bot has walked away from it meanwhile, so it stands still for a second search.
      way.clear();
      leg = yield* planLeg(this.actor, request);
      way.start(leg?.nodes ?? []);
    }
    if (!leg) way.clear();
    this.#take(leg);
  }

  /** Puts the bot on the leg, if it is still at its start or stands anywhere on it. */
  #mayTake(leg: Leg): boolean {
    const { body } = this.actor.client;
    const hasWalkedOn = isHeld(body) && distance(body, leg.nodes[0]) > START_RANGE;
    if (this.#way.stepsLeft > 0 || hasWalkedOn) return this.#way.join(leg.nodes);
    this.#way.start(leg.nodes);
    return true;
  }

  #take(leg: Leg | null): void {
    this.#leg = leg ?? undefined;
    this.#hasNoStep = leg === null;
    this.#deadEndAt = leg?.nodes.length === 1 ? this.actor.client.world.revision : undefined;
    this.fields.reachable = leg?.reachable ?? false;
  }

  *#planOn(goal: Goal, last: Leg): Planning<void> {
    const { revision } = this.actor.client.world;
    const start = last.nodes.at(-1);
    const leg = yield* planLeg(this.actor, { goal, options: this.options, start, avoided: this.#avoided });
    if (leg && (leg.reachable || shortfallOf(leg, goal) <= shortfallOf(last, goal) - LEAST_PROGRESS)) {
      this.#way.extend(leg.nodes);
      this.#take(leg);
    } else {
      // In a world that never stands still, one more try from the end is enough.
      if (this.#way.stepsLeft === 0) this.#leg = undefined;
      this.#deadEndAt = revision;
    }
  }

  #plan(planning: Planning<void> | undefined): void {
    this.#planning?.return();
    this.#planning = planning;
    this.#lengthOnFoot = undefined;
    this.#think();
  }

  #think(): void {
    if (this.#planning?.next().done) this.#planning = undefined;
  }

  #isAt(goal: Goal): boolean {
    const { body } = this.actor.client;
    return isHeld(body) && hasArrived(goal, body);
  }

  #rest(): void {
    const { body, world } = this.actor.client;
    body.keys = restingKeys(body, world);
  }

  #report(): void {
    const { fields } = this;
    fields.traveled = this.#way.traveled;
    fields.remainingDistance = (this.isSearching ? this.#lengthOnFoot : undefined) ?? this.#way.remaining;
    fields.searching = this.isSearching;
  }
}
