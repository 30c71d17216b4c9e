import { cellOf, distance, horizontalDistance, type Vec3 } from "../../../core/vec.ts";
import { attempt, defineTask, Failure, type MindTask, type Work } from "../../../mind/task.ts";
import type { Entity } from "../../bot/entity.ts";
import type { Bot } from "../../game/bot.ts";
import { isDiggable } from "../../rules/items/dig.ts";
import { stateIn } from "../../rules/items/directions.ts";
import { isReplaceable } from "../../rules/items/use.ts";
import { sidle } from "../../tasks/sidle.ts";
import type { TravelOptions } from "../../tasks/task.ts";
import type { Assistant } from "../assistant.ts";
import { above, isBuried, middleOfFloor, spell } from "../cells.ts";
import { awaitAnswer, bodyTask, finish, withKeys } from "./act.ts";
import { orAshore } from "./ashore.ts";
import { navigate, walkLimit } from "./basics.ts";
import { aimAt, aimToPlace, rightClick } from "./clicks.ts";
import { hold, holdBest, type Items, idsOf, toolScore } from "./gear.ts";

/** Plain blocks that it builds shelters and scaffolding of, cheapest first. */
export const FILLERS = ["dirt", "netherrack", "cobblestone", "cobbled_deepslate", "andesite", "diorite", "granite"];
/** A drop cannot be picked up for this long. */
const DROP_DELAY_TICKS = 10;
const PICK_UP_LIMIT_TICKS = 400;
/** No drop is worth a longer way round, in blocks. For one on a treetop, a wider search would dig through all the land. */
const PICK_UP_DETOUR = 10;

/** Walks to a block and breaks it with the best tool, whoever it belongs to. */
export function digBlock(assistant: Assistant, pos: Vec3, travel?: Partial<TravelOptions>): MindTask {
  const { bot } = assistant;
  const cell = cellOf(pos);
  return bodyTask(bot, `dig at ${spell(cell)}`, function* () {
    const { world } = bot.client;
    const state = stateIn(world, cell);
    if (state !== world.table.unloaded && !isDiggable(world.table, state)) return;
    const options = travel ?? assistant.travel();
    const limit = walkLimit(bot.pos, cell);
    // A layer of snow hides the whole top of a block.
    if (bot.blockAt(above(cell))?.name === "snow") yield* digBlock(assistant, above(cell), options);
    // No place shows a buried block, so it first digs its way to the top of it.
    if (options.dig && isBuried(world, cell)) {
      const until = () => bot.onGround && aimAt(bot.client, cell)(bot.pos) !== undefined;
      yield* finish(bot, bot.startPathTo(above(cell), options), { limit, until });
      if (!isDiggable(world.table, stateIn(world, cell))) return;
    }
    function* dig(): Work {
      holdBest(bot, (tool) => toolScore(bot, state, tool));
      yield* finish(bot, bot.startBreakBlock(cell, options), { limit });
    }
    yield* options.dig ? orAshore(assistant, dig) : dig();
  });
}

function* land(bot: Bot): Work {
  if (!bot.onGround) yield* awaitAnswer(bot, () => bot.onGround);
}

/** Sneaks to the middle of the cell that it stands in, and returns that cell. */
export function* centre(bot: Bot): Work<Vec3> {
  yield* land(bot);
  const cell = cellOf(bot.pos);
  yield* withKeys(bot, sidle(bot.client, middleOfFloor(cell)));
  if (bot.pose === "crouching") yield* awaitAnswer(bot, () => bot.pose !== "crouching", 3);
  return cell;
}

/** Places the first of these items that it has, without leaving its spot. It jumps if it must. */
export function* placeHere(bot: Bot, cell: Vec3, items: readonly string[]): Work {
  const { client } = bot;
  yield* land(bot);
  const item = hold(bot, items);
  yield* rightClick(bot, aimToPlace(client, cell, item), true);
  if (isReplaceable(client.world.table, stateIn(client.world, cell))) {
    const other = bot.nearestEntity((entity) => entity.living && distance(entity.pos, middleOfFloor(cell)) < 1);
    const cause = other ? `: ${other.name ?? other.type} is in the way` : "";
    throw new Failure("cannot_place", `I could not place ${item} at ${spell(cell)}${cause}`);
  }
}

/** Jumps, and places a block where its feet were. Gives that cell. */
export function placeUnder(assistant: Assistant, blocks: Items = FILLERS): MindTask<Vec3> {
  const { bot } = assistant;
  const items = idsOf(bot, blocks);
  return bodyTask(bot, "place a block underfoot", function* () {
    const { world } = bot.client;
    const cell = yield* centre(bot);
    if (!isReplaceable(world.table, stateIn(world, cell)) && assistant.land.mayBreak(cell)) {
      yield* digBlock(assistant, cell, {});
    }
    yield* placeHere(bot, cell, items);
    yield* land(bot);
    return cell;
  });
}

export function dropsNear(bot: Bot, pos: Vec3, radius: number, items?: readonly string[]): Entity[] {
  return bot.entities
    .filter(({ type, item }) => type === "item" && item && (items?.includes(item.name) ?? true))
    .filter((drop) => distance(drop.pos, pos) <= radius)
    .sort((a, b) => distance(a.pos, bot.pos) - distance(b.pos, bot.pos));
}

/** Fetches a dropped item: from beside it, or else from its own cell. */
export function pickUp(assistant: Assistant, drop: Entity): MindTask {
  const { bot } = assistant;
  const isGone = () => !drop.present;
  return defineTask(`pick up ${drop.item?.name}`, function* () {
    for (const radius of [1.4, 1.4, 0]) {
      if (drop.velocity.y < 0) yield* awaitAnswer(bot, () => isGone() || drop.velocity.y >= 0);
      if (isGone()) return;
      const target = radius > 0 ? above(drop.pos, -0.5) : drop.pos;
      const searchRange = distance(bot.pos, target) + PICK_UP_DETOUR;
      const options = { until: isGone, limit: PICK_UP_LIMIT_TICKS, searchRange };
      const { ok } = yield* attempt(navigate(assistant, target, radius, options));
      const isNear = horizontalDistance(bot.pos, drop.pos) < 2;
      if (isGone() || (isNear && (yield* awaitAnswer(bot, isGone, DROP_DELAY_TICKS)))) return;
      if (!ok && distance(drop.pos, target) < 1) break;
    }
    throw new Failure("unreachable", `I cannot get at the ${drop.item?.name} at ${spell(drop.pos)}`);
  });
}

/** Picks up what has just been dropped near a place, as far as it can be had. */
export function* pickUpNear(assistant: Assistant, pos: Vec3, radius: number, items?: readonly string[]): Work {
  const { bot } = assistant;
  yield* awaitAnswer(bot, () => dropsNear(bot, pos, radius, items).length > 0, 2);
  for (const drop of dropsNear(bot, pos, radius, items)) yield* attempt(pickUp(assistant, drop));
}
