import { distance, type Vec3 } from "../../core/vec.ts";
import { LEAST_PROGRESS } from "../../nav/search.ts";
import { Build } from "../moves/build.ts";
import type { Goal } from "../moves/goal.ts";
import { BlockGraph, type Edge, type Query } from "../moves/graph.ts";
import { GreedyGraph } from "../moves/greedy-graph.ts";
import type { PathNode } from "../moves/node.ts";
import { harmfulEdges } from "../moves/overhead.ts";
import type { SearchOptions } from "./options.ts";
import { lengthOf } from "./path.ts";
import type { Actor } from "./task.ts";
import { Toolbelt } from "./toolbelt.ts";

/** Bounds the time and the memory of a search, whatever its range. A node takes about 90 bytes. */
const MAX_NODES = 250_000;
/** A search that digs or bridges finds edges everywhere. It tries this many places, beside the jumps that it may. */
const MAX_WORK_SITES = { bold: 4000, greedy: 16_000 };
/** Each avoids the steps under lava or fire that those before it took. */
const MOST_SEARCHES_ROUND_HARM = 64;
/** A way on foot this many times as long as the straight line is a detour. */
const DETOUR = 1.5;
/** A shortcut is worth its risk and its work if it takes at most this share of the time. */
const SHORTCUT = 0.8;
/** Graphs kept for the next searches, with their arrays, unless those are large enough to be missed by a long search. */
const SPARE_GRAPHS = 2;
const MOST_SPARE_NODES = 32_768;

// Weak, since a graph knows the bot that it last searched for, and through it a whole game.
const spareGraphs: WeakRef<BlockGraph>[] = [];

/** A way from one place towards one goal. */
export interface Leg {
  readonly nodes: PathNode[];
  readonly reachable: boolean;
  readonly ticks: number;
  /** Whether the search gave up with places left to try. */
  readonly isCutShort: boolean;
}

/** `bold` uses all that the options allow. `greedy` does too, and finds a way sooner, but not the best. */
type Pass = "onFoot" | "bold" | "greedy";

/** A search in slices. It yields when the tick's work is spent, and returns null if there is no step to take. */
export type Planning<Result = Leg | null> = Generator<void, Result, void>;

export interface Request {
  readonly goal: Goal;
  readonly options: SearchOptions;
  /** Default: where the body is. */
  readonly start?: Vec3 | undefined;
  readonly avoided?: readonly Edge[];
  /** Told of the way on foot, if a second search is to follow. */
  onFoot?(leg: Leg | null): void;
}

/** Whether a search on foot may be followed by one with jumps, digging or bridges. */
export function searchesTwice({ jumps, dig, bridge }: SearchOptions): boolean {
  return jumps || dig || bridge;
}

/** Searches on foot, and then with all that the options allow, if that might help. */
export function* planLeg(actor: Actor, request: Request): Planning {
  const { goal, options } = request;
  const onFoot = yield* searchOnceLoaded(actor, request);
  if (!searchesTwice(options)) return onFoot;
  const walked = onFoot?.reachable ? lengthOf(onFoot.nodes) : Infinity;
  if (onFoot && walked <= DETOUR * distance(onFoot.nodes[0], goal.target) + LEAST_PROGRESS) return onFoot;
  request.onFoot?.(onFoot);
  yield;

  const fromSameStart = { ...request, start: onFoot?.nodes[0] ?? request.start };
  const fillsRange = (leg: Leg | null) => leg !== null && lengthOf(leg.nodes) >= options.searchRange - LEAST_PROGRESS;
  let bolder = yield* search(actor, fromSameStart, "bold");
  if (bolder?.isCutShort && (options.dig || options.bridge) && !fillsRange(onFoot)) {
    bolder = yield* search(actor, fromSameStart, "greedy");
  }
  if (!bolder) return onFoot;
  if (bolder.reachable) return onFoot?.reachable && bolder.ticks > SHORTCUT * onFoot.ticks ? onFoot : bolder;
  // Half a bridge is of no use, nor is a tunnel that ends anywhere but at the end of the range.
  const isWasted = bolder.nodes.some(({ move }) => move === "dig" || move === "place");
  if (isWasted && !fillsRange(bolder)) return onFoot;
  if (!onFoot) return bolder;
  const getsNearer = shortfallOf(bolder, goal) <= shortfallOf(onFoot, goal) - LEAST_PROGRESS;
  return getsNearer && !onFoot.reachable ? bolder : onFoot;
}

/** How far from the target a leg ends. */
export function shortfallOf({ nodes }: Leg, goal: Goal): number {
  return distance(nodes[nodes.length - 1], goal.target);
}

/** Searches on foot. A way that is missing only because its chunks are, as after a teleport, is waited for. */
function* searchOnceLoaded(actor: Actor, request: Request): Planning {
  const { client } = actor;
  for (;;) {
    while (client.awaitsPlace) yield;
    const leg = yield* search(actor, request, "onFoot");
    if (leg?.reachable || !client.awaitsChunksAround) return leg;
    while (client.awaitsChunksAround) yield;
  }
}

/** Few paths pass under harm, so that is looked for on the path found, and not on every edge that is tried. */
function* search(actor: Actor, request: Request, pass: Pass): Planning {
  const { client } = actor;
  const build = new Build(client, request.options);
  for (let searches = 1, avoided = request.avoided ?? []; ; searches++) {
    const leg = yield* searchOnce(actor, build, { ...request, avoided }, pass);
    const harmful = leg ? harmfulEdges(client.world, build, leg.nodes) : [];
    if (!leg || harmful.length === 0) return leg;
    const safePart = leg.nodes.indexOf(harmful[0].to);
    if (searches === MOST_SEARCHES_ROUND_HARM) return { ...leg, nodes: leg.nodes.slice(0, safePart), reachable: false };
    avoided = [...avoided, ...harmful];
  }
}

function* searchOnce({ client, budget }: Actor, build: Build, request: Request, pass: Pass): Planning {
  const { options } = request;
  const jumpTries = pass !== "onFoot" && options.jumps ? options.jumpTries : 0;
  const works = pass !== "onFoot" && (options.dig || options.bridge);
  const query: Query = {
    walker: client,
    build,
    start: request.start,
    goal: request.goal,
    avoided: request.avoided ?? [],
    jumpTries,
    tools: works ? new Toolbelt(client, options) : undefined,
    range: options.searchRange,
    goalRadius: request.goal.radius,
    maxExpansions: works ? MAX_WORK_SITES[pass] + jumpTries : MAX_NODES,
    maxNodes: MAX_NODES,
  };
  const graph = pass === "greedy" ? new GreedyGraph(query) : (spareGraphs.pop()?.deref() ?? new BlockGraph(query));
  try {
    graph.begin(query);
    for (;;) {
      budget.spend(graph.search.advance(budget.available));
      if (graph.search.outcome !== undefined) break;
      graph.loan.returnOutgrown();
      yield;
    }
    const { outcome, cost: ticks, expansions } = graph.search;
    if (outcome === "nowhere") return null;
    const reachable = outcome === "reached";
    return { nodes: graph.nodes(), reachable, ticks, isCutShort: !reachable && expansions >= query.maxExpansions };
  } finally {
    const isWorthKeeping = pass !== "greedy" && graph.terrain.count <= MOST_SPARE_NODES;
    if (isWorthKeeping && spareGraphs.length < SPARE_GRAPHS) spareGraphs.push(new WeakRef(graph));
    else graph.loan.returnAll();
  }
}
