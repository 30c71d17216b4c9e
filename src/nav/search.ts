import { type Grow, grown } from "../core/arrays.ts";
import { Heap } from "./heap.ts";

/** A game's map as the search sees it. Nodes are small whole numbers that the graph hands out from 0 up. */
export interface Graph {
  /** Calls `link` on the search for each edge that leaves the node. Returns the work done: 1 for a plain node. */
  expand(node: number): number;
  /** The least that the rest of the way can cost. A little more makes the search faster and the path no better. */
  estimate(node: number): number;
  isGoal(node: number): boolean;
  /** The straight distance to the goal. */
  remoteness(node: number): number;
  /** Whether a path that stops short may end here. */
  mayEndAt(node: number): boolean;
}

export interface Limits {
  /** No way longer than this is followed. */
  readonly range: number;
  readonly maxExpansions: number;
  /** The remoteness from which on a node may be the goal. Default 0. */
  readonly goalRadius?: number;
  /** Bounds the memory: the search ends once it has been offered a node with this number. */
  readonly maxNodes?: number;
}

/** `short` ends as near the goal as the search came; `nowhere` found no edge at all. */
export type Outcome = "reached" | "short" | "nowhere";

/** A way that has run out of range ends the search only if no place seen is nearer the goal by more than this. */
const HORIZON_SLACK = 2;
/** An end must be this much nearer than the start to count as progress. */
export const LEAST_PROGRESS = 1;

const INITIAL_NODES = 1024;

/** A*, in slices of counted work: `begin`, `advance` until there is an `outcome`, then read the `trail`. Reusable. */
export class Search {
  outcome: Outcome | undefined;
  expansions = 0;

  // By node.
  private costs = new Float64Array(INITIAL_NODES);
  private lengths = new Float64Array(INITIAL_NODES);
  private parents = new Int32Array(INITIAL_NODES);
  private moves = new Uint8Array(INITIAL_NODES);
  private closed = new Uint8Array(INITIAL_NODES);
  /** The nodes below this number have been given their first values. */
  private known = 0;

  private readonly open: Heap;
  private limits: Limits = { range: 0, maxExpansions: 0 };
  private current = 0;
  private end = 0;
  private nearest = Infinity;
  private startRemoteness = Infinity;

  constructor(
    private readonly graph: Graph,
    private readonly grow: Grow = grown,
  ) {
    this.open = new Heap(grow);
  }

  begin(start: number, limits: Limits): void {
    this.limits = limits;
    this.outcome = undefined;
    this.expansions = this.known = this.open.size = 0;
    this.admit(start);
    this.costs[start] = this.lengths[start] = this.moves[start] = 0;
    this.parents[start] = -1;
    this.end = start;
    this.nearest = this.startRemoteness = this.graph.mayEndAt(start) ? this.graph.remoteness(start) : Infinity;
    this.open.push(start, 0);
  }

  /** Searches on until about that much work is done, and returns how much it was. */
  advance(allowance: number): number {
    const { graph, open } = this;
    const { maxExpansions, maxNodes = Infinity } = this.limits;
    let work = 0;
    while (work < allowance && this.outcome === undefined) {
      if (open.size === 0 || this.expansions >= maxExpansions || this.known > maxNodes) {
        this.outcome = this.expansions === 1 && open.size === 0 ? "nowhere" : "short";
        break;
      }
      const node = open.pop();
      if (this.closed[node] === 1) continue;
      this.closed[node] = 1;
      this.expansions++;
      this.current = node;
      if (graph.isGoal(node)) this.finish(node, "reached");
      else work += this.visit(node);
    }
    return work;
  }

  /** Offers an edge from the node being expanded. Returns whether it is the best way to `to` so far. */
  link(to: number, cost: number, length: number, move: number): boolean {
    if (to >= this.known) this.admit(to);
    const total = this.costs[this.current] + cost;
    if (total >= this.costs[to] || this.closed[to] === 1) return false;
    this.costs[to] = total;
    this.lengths[to] = this.lengths[this.current] + length;
    this.parents[to] = this.current;
    this.moves[to] = move;
    this.open.push(to, total + this.graph.estimate(to));
    return true;
  }

  /** Of the trail. */
  get cost(): number {
    return this.costs[this.end];
  }

  /** Of the best way found to the node so far. */
  costTo(node: number): number {
    return node < this.known ? this.costs[node] : Infinity;
  }

  parentOf(node: number): number {
    return this.parents[node];
  }

  moveTo(node: number): number {
    return this.moves[node];
  }

  /** The nodes from the start to the end. */
  trail(): number[] {
    const nodes = [];
    for (let node = this.end; node >= 0; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  private visit(node: number): number {
    const { graph } = this;
    const remoteness = graph.remoteness(node);
    if (remoteness < this.nearest && graph.mayEndAt(node)) {
      this.nearest = remoteness;
      this.end = node;
    }
    const rangeLeft = this.limits.range - this.lengths[node];
    // With the range that it has left, a way may be unable to get as near as another has.
    if (remoteness - Math.max(rangeLeft, 0) > Math.max(this.nearest, this.limits.goalRadius ?? 0) + HORIZON_SLACK)
      return 1;
    if (rangeLeft > 0) return graph.expand(node);
    if (remoteness <= this.startRemoteness - LEAST_PROGRESS && graph.mayEndAt(node)) this.finish(node, "short");
    return 1;
  }

  private finish(end: number, outcome: Outcome): void {
    this.end = end;
    this.outcome = outcome;
  }

  private admit(node: number): void {
    while (node >= this.costs.length) {
      this.costs = this.grow(this.costs);
      this.lengths = this.grow(this.lengths);
      this.parents = this.grow(this.parents);
      this.moves = this.grow(this.moves);
      this.closed = this.grow(this.closed);
    }
    for (; this.known <= node; this.known++) {
      this.costs[this.known] = Infinity;
      this.closed[this.known] = 0;
    }
  }
}
