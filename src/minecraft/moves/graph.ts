import { length3, type Vec3 } from "../../core/vec.ts";
import { Loan } from "../../nav/loan.ts";
import { type Graph, type Limits, Search } from "../../nav/search.ts";
import { MAX_AIR } from "../rules/air.ts";
import { Breaths } from "./breaths.ts";
import type { Build } from "./build.ts";
import { HOP_TICKS, SUBMERGED_FACTOR } from "./costs.ts";
import { type Job, offerJobs } from "./earthworks.ts";
import { type Links, linkOnFoot } from "./edges.ts";
import { placeOf, spotAt, startingSpot } from "./footing.ts";
import { type Goal, isAtGoal, isBesideBlock, STOPPING_MARGIN } from "./goal.ts";
import { linkJumps, proveJump } from "./jump.ts";
import { By, MOVES, type PathNode } from "./node.ts";
import { Spot } from "./spots.ts";
import { AIR_RESERVE, bendTicks } from "./swim.ts";
import { Terrain } from "./terrain.ts";
import type { Tools, Walker } from "./walker.ts";

/** The estimate is this much too high, which spares the search most of the ways that are about equally good. */
const GREED = 1.08;
/** Beyond so many blocks from the goal it is higher still. That halves a long search, for a way about 1% slower. */
const FAR = 12;
const FAR_GREED = 0.1;
/** A dug stair that winds comes back over itself within this many steps. */
const STEPS_RECALLED = 5;
/** The nodes of a search with more spots than this count so many times, to keep a crowd's ticks short. */
const LARGE_SEARCH_SPOTS = 16_384;
const LARGE_SEARCH_WORK = 2;
const ANYWHERE = -1;
const NO_END = Spot.Unproven | Spot.Harm | Spot.Sticky | Spot.Shut;

/** A move that failed when it was tried. */
export interface Edge {
  /** Undefined stands for every way there. */
  readonly from: Vec3 | undefined;
  readonly to: Vec3;
}

export interface Query extends Limits {
  readonly walker: Walker;
  readonly build: Build;
  /** Default: where the body is. */
  readonly start: Vec3 | undefined;
  readonly goal: Goal;
  /** 0 searches on foot. */
  readonly jumpTries: number;
  readonly avoided: readonly Edge[];
  /** Without them, the way neither digs nor bridges. */
  readonly tools: Tools | undefined;
}

/** The blocks of a world as a graph for the search. It adds what depends on the way so far: air, and jumps tried. */
export class BlockGraph implements Graph, Links {
  readonly loan = new Loan();
  readonly search: Search = new Search(this, this.loan.grow);
  readonly terrain: Terrain;
  private query: Query;
  private from = 0;
  private jumpsLeft = 0;
  private startsSubmerged = false;
  /** Pairs of spots. */
  private avoided: number[] = [];
  private readonly breaths: Breaths;
  /** The node that stands for a spot once work has made it. */
  private readonly made = new Map<number, number>();
  /** By node, where it is not 0: the blocks placed on the way there. */
  private readonly spent = new Map<number, number>();
  private blocks = 0;
  private start = 0;
  /** The goal's, or 0. */
  private leash = 0;
  /** Whether the world border is in range, with the start inside it. */
  private mindsBorder = false;

  constructor(query: Query) {
    this.query = query;
    this.terrain = new Terrain(query.walker.world, query.build, this.loan.grow);
    this.breaths = new Breaths(this.terrain, this.search, this.loan.grow);
  }

  begin(query: Query): void {
    const { terrain } = this;
    const { walker } = query;
    this.query = query;
    terrain.reset(walker.world, query.build);
    this.jumpsLeft = query.jumpTries;
    this.avoided = query.avoided.flatMap(({ from, to }) => [
      from ? spotAt(terrain, from) : ANYWHERE,
      spotAt(terrain, to),
    ]);
    this.breaths.clear();
    if (this.made.size + this.spent.size > 0) for (const map of [this.made, this.spent]) map.clear();
    this.blocks = query.tools?.blocks ?? 0;
    const start = query.start ? spotAt(terrain, query.start) : startingSpot(terrain, walker.body);
    this.startsSubmerged = (terrain.flags[start] & Spot.Submerged) !== 0;
    if (this.startsSubmerged) this.breaths.set(start, MAX_AIR - walker.air);
    const { x, z } = placeOf(terrain, start);
    const isWithin = (by: number) => walker.isWithinBorder?.(x + by, z + by) ?? true;
    this.mindsBorder = isWithin(0) && !(isWithin(-query.range) && isWithin(query.range));
    this.start = start;
    this.leash = query.goal.leash ?? 0;
    this.search.begin(start, query);
  }

  /** The way that the search found. */
  nodes(): PathNode[] {
    const { terrain, search } = this;
    const { centre } = terrain.build;
    const nodes: PathNode[] = [];
    for (const node of search.trail()) {
      if (terrain.flags[node] & Spot.Unproven) continue;
      const move = MOVES[search.moveTo(node)];
      nodes.push({ x: terrain.x[node] + centre, y: terrain.feet[node], z: terrain.z[node] + centre, move });
    }
    return nodes;
  }

  expand(node: number): number {
    const { terrain } = this;
    this.from = node;
    if (terrain.flags[node] & Spot.Unproven) {
      this.tryJump(node);
    } else {
      // Only a start can be in mid-air, or in a wall.
      if (terrain.flags[node] & (Spot.Hold | Spot.Sticky | Spot.Harm)) linkOnFoot(terrain, node, this);
      if (this.jumpsLeft > 0) linkJumps(terrain, node, this.query.walker.body, this);
      const { tools, goal } = this.query;
      if (tools) offerJobs(terrain, node, tools, goal.target, (to, job, length) => this.linkJob(to, job, length));
    }
    const work = 1 + terrain.extraWork;
    terrain.extraWork = 0;
    return terrain.count > LARGE_SEARCH_SPOTS ? work * LARGE_SEARCH_WORK : work;
  }

  link(to: number, ticks: number, length: number, by: By): void {
    const { terrain } = this;
    if (this.avoided.length > 0 && this.isAvoided(to)) return;
    if (by === By.Jump) this.linkUnproven(to, ticks);
    else if (terrain.flags[to] & Spot.Submerged && terrain.build.airRate > 0) this.linkSubmerged(to, ticks, length, by);
    else this.linkNode(to, ticks, length, by);
  }

  estimate(node: number): number {
    const { terrain } = this;
    const { target, radius } = this.query.goal;
    const dx = Math.abs(terrain.x[node] - Math.floor(target.x));
    const dz = Math.abs(terrain.z[node] - Math.floor(target.z));
    const level = Math.max(dx, dz) + (Math.SQRT2 - 1) * Math.min(dx, dz) - radius;
    const rise = target.y - terrain.feet[node] - radius;
    const blocks = Math.max(level, 0) * GREED + Math.max(level - FAR, 0) * FAR_GREED;
    return blocks * terrain.build.walkTicks + Math.max(rise, 0) * HOP_TICKS * GREED;
  }

  isGoal(node: number): boolean {
    const { terrain } = this;
    const { centre } = terrain.build;
    const { goal } = this.query;
    if (!(terrain.flags[node] & Spot.Hold) || terrain.flags[node] & Spot.Unproven) return false;
    if (terrain.flags[node] & Spot.Made && isBesideBlock(goal, terrain.x[node], terrain.y[node], terrain.z[node]))
      return true;
    return isAtGoal(goal, terrain.x[node] + centre, terrain.feet[node], terrain.z[node] + centre, STOPPING_MARGIN);
  }

  remoteness(node: number): number {
    const { terrain } = this;
    const { centre } = terrain.build;
    const { target } = this.query.goal;
    const dx = terrain.x[node] + centre - target.x;
    return length3(dx, terrain.feet[node] - target.y, terrain.z[node] + centre - target.z);
  }

  mayEndAt(node: number): boolean {
    const { flags, build } = this.terrain;
    return !(flags[node] & (NO_END | (build.airRate > 0 ? Spot.Submerged : 0)));
  }

  private linkNode(to: number, ticks: number, length: number, by: By): boolean {
    if ((this.mindsBorder && this.isBeyondBorder(to)) || (this.leash > 0 && this.isBeyondLeash(to))) return false;
    if (!this.search.link(to, ticks, length, by)) return false;
    const { spent } = this;
    if (spent.size > 0 || by === By.Place) spent.set(to, (spent.get(this.from) ?? 0) + (by === By.Place ? 1 : 0));
    return true;
  }

  private linkJob({ x, y, z }: Vec3, job: Job, length: number): void {
    const { terrain } = this;
    const spot = terrain.at(x, y, z);
    if (this.isAvoided(spot) || (job.place && (this.spent.get(this.from) ?? 0) >= this.blocks)) return;
    if (!job.place && this.cameThrough(x, y - 1, z)) return;
    let node = terrain.flags[spot] & Spot.Plain ? spot : this.made.get(spot);
    if (node === undefined) {
      const overhead = terrain.at(x, y + Math.ceil(terrain.build.height), z);
      node = terrain.copy(spot);
      this.made.set(spot, node);
      terrain.flags[node] = Spot.Floor | Spot.Room | Spot.Made;
      terrain.feet[node] = y;
      terrain.ceiling[node] = terrain.flags[overhead] & Spot.Snags ? terrain.y[overhead] : terrain.ceiling[overhead];
      terrain.pace[node] = terrain.build.walkTicks;
    }
    this.linkNode(node, job.ticks, length, job.place ? By.Place : By.Dig);
  }

  /** Whether the last few steps had the body in that cell, which is then dug away, whatever is there now. */
  private cameThrough(x: number, y: number, z: number): boolean {
    const { terrain, search } = this;
    for (let node = this.from, steps = 0; node >= 0 && steps < STEPS_RECALLED; node = search.parentOf(node), steps++) {
      const above = y - terrain.y[node];
      if (terrain.x[node] === x && terrain.z[node] === z && above >= 0 && above <= Math.ceil(terrain.build.height))
        return true;
    }
    return false;
  }

  private isBeyondBorder(spot: number): boolean {
    const { x, z } = placeOf(this.terrain, spot);
    return this.query.walker.isWithinBorder?.(x, z) === false;
  }

  private isBeyondLeash(spot: number): boolean {
    const { x, z } = this.terrain;
    return Math.max(Math.abs(x[spot] - x[this.start]), Math.abs(z[spot] - z[this.start])) > this.leash;
  }

  private isAvoided(to: number): boolean {
    const { avoided, terrain } = this;
    for (let pair = 0; pair < avoided.length; pair += 2) {
      if (avoided[pair + 1] !== to) continue;
      if (avoided[pair] === ANYWHERE || avoided[pair] === spotAt(terrain, placeOf(terrain, this.from))) return true;
    }
    return false;
  }

  /** Proving a jump costs far more than a step, so that waits until the search has no cheaper way there. */
  private linkUnproven(to: number, ticks: number): void {
    const { terrain, search } = this;
    if (search.costTo(to) <= search.costTo(this.from) + ticks) return;
    const candidate = terrain.copy(to);
    terrain.flags[candidate] |= Spot.Unproven;
    terrain.extraWork += 0.2;
    // Its length counts once it is proven, so that no candidate is left at the end of the range.
    this.linkNode(candidate, ticks, 0, By.Jump);
  }

  private tryJump(candidate: number): void {
    const { terrain, search } = this;
    const place = placeOf(terrain, candidate);
    const to = spotAt(terrain, place);
    if (search.costTo(to) <= search.costTo(candidate)) return;
    // A search on foot has only the few hops round corners to prove.
    if (this.query.jumpTries > 0 && this.jumpsLeft-- <= 0) return;
    const from = search.parentOf(candidate);
    // The physics could prove a jump only from blocks that are there already.
    if (terrain.flags[from] & Spot.Made || !proveJump(terrain, from, to, this.query.walker.body)) return;
    const { x, y, z } = placeOf(terrain, from);
    this.linkNode(to, 0, length3(place.x - x, place.y - y, place.z - z), By.Jump);
  }

  private linkSubmerged(to: number, ticks: number, length: number, by: By): void {
    const { terrain, search } = this;
    const cost = ticks * SUBMERGED_FACTOR;
    const bend = bendTicks(terrain, search.parentOf(this.from), this.from, to);
    const used = this.breaths.usedAt(this.from) + (ticks + bend) * terrain.build.airRate;
    // For a body that is under water already, going straight up is right even with no air left.
    const rises = terrain.y[to] > terrain.y[this.from] && length <= 1;
    if (used > MAX_AIR - AIR_RESERVE && !(rises && this.startsSubmerged)) return;
    const node = this.breaths.nodeFor(to, used, search.costTo(this.from) + cost);
    if (node >= 0 && this.linkNode(node, cost, length, by)) this.breaths.set(node, used);
  }
}
