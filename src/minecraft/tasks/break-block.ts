import type { Steps } from "../../core/task.ts";
import type { Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import { turnTowards } from "../moves/look.ts";
import { clickFrom } from "../moves/sight.ts";
import { digProgressPerTick, hardnessOf, isDiggable } from "../rules/items/dig.ts";
import { hasGravity } from "../rules/items/use.ts";
import type { RayHit } from "../world/raycast.ts";
import { Trait } from "../world/traits.ts";
import { Approach, workAt } from "./approach.ts";
import { aimAtBlock } from "./click-block.ts";
import type { Actor, Launch, TaskFailure, TravelOptions } from "./task.ts";

/** A game that has put the block back this often does not want it broken. */
const MOST_DIGS = 2;
/** How often the bot may be pushed away from a block before it has dug through. */
const MOST_INTERRUPTIONS = 16;
/** A block that one full breath has not sufficed for takes too long to dig under water. */
const MOST_BREATHS = 1;
/** A server that lags finds a dig finished too early, and breaks the block a little later by itself. */
const LATE_BREAK_TICKS = 10;

export interface BreakBlockFields extends TravelOptions {
  type: "breakBlock";
  target: Vec3;
  /** How far the block is dug, from 0 to 1. */
  progress: number;
}

export function breakBlock(actor: Actor, target: Vec3, options: TravelOptions): Launch<BreakBlockFields> {
  const fields: BreakBlockFields = { type: "breakBlock", target, ...options, progress: 0 };
  const { client } = actor;
  return workAt(actor, fields, () => {
    const { world, view } = client;
    const state = view.predictions.confirmedAt(target);
    if (!isDiggable(world.table, state)) return "invalid_target";
    if (hardnessOf(world.table, state) === Infinity && view.gameMode !== "creative") return "unbreakable";
    if (!mayDig(client, target)) return "not_allowed";
    const approach = new Approach(actor, target, options, (feet, eyes, reach) => {
      const isRisky = wouldFallFar(client, feet, target, options.maxFall) || wouldBeBuried(client, feet, target);
      return isRisky ? undefined : clickFrom(world, eyes, reach, target);
    });
    return approach.begin() ? dig(client, approach, fields, state) : "no_path";
  });
}

function mayDig({ view, world, digging }: Client, cell: Vec3): boolean {
  const state = view.predictions.confirmedAt(cell);
  return view.mayWork(cell, "can_break") && digProgressPerTick(world.table, state, digging.digger) > 0;
}

function* dig(client: Client, approach: Approach, fields: BreakBlockFields, first: number): Steps<TaskFailure> {
  const { table } = client.world;
  const confirmed = () => client.view.predictions.confirmedAt(fields.target);
  const isThere = () => table.kinds[confirmed()] === table.kinds[first];
  let failure: TaskFailure | undefined;
  for (let digs = 0, interruptions = 0, breaths = 0; isThere() && !failure; ) {
    if (approach.breather.isDue) breaths++;
    yield* approach.breather.breathe(isThere);
    if (breaths > MOST_BREATHS && isThere()) return "unreachable";
    const hit = yield* aimAtBlock(client, approach, { goesOn: isThere });
    if (!hit || interruptions >= MOST_INTERRUPTIONS) failure = "unreachable";
    else if (!mayDig(client, fields.target)) failure = "not_allowed";
    else if (!(yield* digThrough(client, approach, hit, fields))) interruptions++;
    else {
      for (let ticks = 0; ticks < LATE_BREAK_TICKS && isThere(); ticks++) yield;
      if (++digs >= MOST_DIGS) failure = "not_allowed";
    }
  }
  if (isThere()) return failure;
  if (isDiggable(table, confirmed()) || confirmed() === table.unloaded) return "target_changed";
  fields.progress = 1;
  return undefined;
}

/** Holds the button down. Returns whether the bot dug for long enough, and the game has answered. */
function* digThrough(
  client: Client,
  approach: Approach,
  first: RayHit,
  fields: BreakBlockFields,
): Generator<void, boolean, void> {
  const { digging } = client;
  const { breaks } = digging;
  digging.start(first.cell, first.side);
  try {
    do {
      yield;
      const { body } = client;
      body.keys = approach.keys;
      if (digging.breaks > breaks) continue;
      fields.progress = digging.progress;
      const hit = approach.found;
      if (!hit || approach.breather.isDue) return false;
      turnTowards(body, hit.point);
    } while (digging.isActive);
    return digging.breaks > breaks;
  } finally {
    digging.stop();
  }
}

function reachesIntoColumn({ body }: Client, feet: Vec3, { x, z }: Vec3): boolean {
  return Math.max(Math.abs(feet.x - x - 0.5), Math.abs(feet.z - z - 0.5)) < 0.5 + body.halfWidth;
}

/** Whether a body there is under the block, with sand or the like on top of that. */
function wouldBeBuried(client: Client, feet: Vec3, cell: Vec3): boolean {
  const { world } = client;
  const isLoaded = hasGravity(world.table, world.stateAt(cell.x, cell.y + 1, cell.z));
  return isLoaded && feet.y <= cell.y && reachesIntoColumn(client, feet, cell);
}

/** Whether feet there rest on the block, with a long drop or something harmful under it. */
function wouldFallFar(client: Client, feet: Vec3, cell: Vec3, maxFall: number): boolean {
  const { world } = client;
  const { x, y, z } = cell;
  if (!reachesIntoColumn(client, feet, cell) || Math.ceil(feet.y) - 1 !== y) return false;
  const own = { x: Math.floor(feet.x), z: Math.floor(feet.z) };
  // On the block's rim, the body has another floor or none at all.
  if (own.x !== x || own.z !== z) return !(world.traitsAt(own.x, y, own.z) & Trait.FullCube);
  for (let below = y - 1; below >= Math.max(y - Math.max(maxFall, 1), world.minY); below--) {
    const state = world.stateAt(x, below, z);
    const traits = world.table.traits[state];
    if (traits & (Trait.HurtsInside | Trait.HurtsUnderfoot)) return true;
    if (traits & Trait.Water || world.table.shapes[state].length > 0) return false;
  }
  return true;
}
