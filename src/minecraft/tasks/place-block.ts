import { z } from "zod";
import type { Steps } from "../../core/task.ts";
import { distance, type Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import type { Entity } from "../bot/entity.ts";
import { clickFrom } from "../moves/sight.ts";
import { boxesMeet } from "../rules/entities.ts";
import { beside, opposite, stateIn } from "../rules/items/directions.ts";
import { outlineOf } from "../rules/items/outline.ts";
import { isScaffolding } from "../rules/items/scaffolding.ts";
import { type Hand, type Slot, sameStack } from "../rules/items/stack.ts";
import { isReplaceable, reactsToClick } from "../rules/items/use.ts";
import type { RayHit } from "../world/raycast.ts";
import { SIDES, type Side } from "../world/sides.ts";
import type { World } from "../world/world.ts";
import { Approach, type Sight, workAt } from "./approach.ts";
import { aimAtBlock, useAndWait } from "./click-block.ts";
import { type Actor, type Launch, type TaskFailure, type TravelOptions, travelOptionsSchema } from "./task.ts";

const NEIGHBOURS: readonly Side[] = ["down", "north", "south", "west", "east", "up"];

/** A block that another player has placed, and that player's swing, reach a client this many ticks apart at most. */
const NEWS_TICKS = 3;
/** From further off than this nobody places a block, in blocks. */
const RIVAL_RANGE = 8;

export const handSchema = z.enum(["mainhand", "offhand"]).default("mainhand");

export const placeBlockOptionsSchema = travelOptionsSchema.extend({
  hand: handSchema,
  against: z.enum(SIDES).optional(),
});

export interface PlaceBlockOptions extends TravelOptions {
  /** Default `mainhand`. */
  hand: Hand;
  /** On which side of the new block the one to click lies. Default: the first that the bot sees, preferably below. */
  against?: Side | undefined;
}

export interface PlaceBlockFields extends PlaceBlockOptions {
  type: "placeBlock";
  target: Vec3;
}

export function placeBlock(actor: Actor, target: Vec3, options: PlaceBlockOptions): Launch<PlaceBlockFields> {
  const fields: PlaceBlockFields = { type: "placeBlock", target, ...options };
  const { client } = actor;
  const refusal = handFault(client, options.hand);
  if (refusal) return { fields, refusal };
  return workAt(actor, fields, () => {
    const fault = placeFault(client, fields);
    if (fault) return fault;
    const approach = new Approach(actor, target, options, sightOf(client, fields));
    return approach.begin() ? place(client, approach, fields) : "no_path";
  });
}

function handFault({ view }: Client, hand: Hand): TaskFailure | undefined {
  const stack = view.belongings.inventory.equipped(hand);
  if (!stack) return "hand_empty";
  return view.belongings.items.kind(stack.name)?.block ? undefined : "not_a_block";
}

function placeFault(client: Client, fields: PlaceBlockFields): TaskFailure | undefined {
  const { world, view } = client;
  const { target } = fields;
  if (target.y < world.minY || target.y >= world.minY + world.height) return "cannot_place";
  if (!isReplaceable(world.table, view.predictions.confirmedAt(target))) return "occupied";
  if (!view.screen.isInsideBorder(target.x, target.z)) return "not_allowed";
  if (supportsOf(client, fields).length > 0) return undefined;
  return view.mayBuildAt(target) ? "cannot_place" : "not_allowed";
}

/** The sides of the target on which there is a block that the bot may click. */
function supportsOf({ world, view }: Client, { target, against, hand }: PlaceBlockFields): Side[] {
  return (against ? [against] : NEIGHBOURS).filter((side) => {
    const cell = beside(target, side);
    const state = stateIn(world, cell);
    const isSolid = !isReplaceable(world.table, state) && outlineOf(world.table, state).length > 0;
    return isSolid && view.mayWork(cell, "can_place_on", hand);
  });
}

/** A plain click would work a chest or a door, and lengthen scaffolding somewhere else. */
function needsSneaking(world: World, support: Vec3): boolean {
  return reactsToClick(world.table, stateIn(world, support)) || isScaffolding(world, support);
}

/** Sees a click that places the block, from anywhere but inside it. Failing that, any click on a neighbour. */
function sightOf(client: Client, fields: PlaceBlockFields): Sight {
  const { target, hand } = fields;
  const cell = { x: target.x + 0.5, y: target.y, z: target.z + 0.5, halfWidth: 0.5, height: 1 };
  return (feet, eyes, reach) => {
    const { world, body, hands } = client;
    if (boxesMeet({ ...feet, halfWidth: body.halfWidth, height: body.height }, cell)) return undefined;
    let futile: RayHit | undefined;
    for (const side of supportsOf(client, fields)) {
      const support = beside(target, side);
      const isSneaked = needsSneaking(world, support);
      const from = isSneaked ? { ...feet, y: feet.y + body.sizeIn("crouching").eyeHeight } : eyes;
      const hit = clickFrom(world, from, reach, support, { side: opposite(side), through: target });
      const [placed] = hit ? hands.placement(hit, hand, body, isSneaked || undefined) : [];
      if (placed && distance(placed, target) === 0) return hit;
      // A click that would place the block elsewhere, such as into a slab's other half, is never made.
      if (!placed) futile ??= hit;
    }
    return futile;
  };
}

function* place(client: Client, approach: Approach, fields: PlaceBlockFields): Steps<TaskFailure> {
  const { target, hand } = fields;
  const { world, view, hands } = client;
  const { table } = world;
  const fault = () => handFault(client, hand) ?? placeFault(client, fields);
  const hit = yield* aimAtBlock(client, approach, {
    goesOn: () => fault() === undefined,
    sneaks: ({ cell }) => needsSneaking(world, cell) || undefined,
  });
  if (!hit) return fault() ?? "unreachable";
  const changes = hands.placement(hit, hand);
  if (changes.some((change) => hands.isOccupied(change))) return "occupied";

  const before = view.predictions.confirmedAt(target);
  const { actionBar } = view.screen;
  const stack = view.belongings.inventory.equipped(hand);
  const clickedAt = view.tick;
  yield* useAndWait(client, hit, hand, () => !isReplaceable(table, view.predictions.confirmedAt(target)));
  const after = view.predictions.confirmedAt(target);
  const isItems =
    after !== before && isPlacedBy(table.name(after), view.belongings.items.kind(stack?.name ?? "")?.block);
  const isForeseen = !isReplaceable(table, after) && table.kinds[after] === table.kinds[changes[0]?.state];
  if (isItems || isForeseen) return (yield* wasForestalled(client, fields, stack, clickedAt)) ? "occupied" : undefined;
  if (!isReplaceable(table, after)) return "occupied";
  // This is all that a client is told of spawn protection.
  const notice = view.screen.actionBar === actionBar ? "" : JSON.stringify(view.screen.actionBar?.rich);
  return notice.includes('"build.spawn_protection"') ? "not_allowed" : "cannot_place";
}

/**
 * Whether the new block is another player's, whose click came first. The game tells only by using nothing up, which
 * some plugins never do, so it also takes a player near the block who has just swung a hand.
 */
function* wasForestalled(
  { view, hands }: Client,
  { target, hand }: PlaceBlockFields,
  held: Slot,
  clickedAt: number,
): Generator<void, boolean, void> {
  const isUnspent = () => view.gameMode !== "creative" && sameStack(view.belongings.inventory.equipped(hand), held);
  const isRival = (entity: Entity) =>
    (hands.swingsSeen.get(entity) ?? -Infinity) >= clickedAt - NEWS_TICKS &&
    entity.type === "player" &&
    distance(entity.placement, target) <= RIVAL_RANGE;
  if (!isUnspent() || !view.entities.all.some(isRival)) return false;
  for (let ticks = 0; ticks < NEWS_TICKS + view.predictions.lag && isUnspent(); ticks++) yield;
  return isUnspent();
}

/** Against a wall, a torch becomes a wall torch, and a sign a wall sign. */
function isPlacedBy(placed: string, block: string | null | undefined): boolean {
  return placed === block || placed.replace("wall_", "") === block;
}
