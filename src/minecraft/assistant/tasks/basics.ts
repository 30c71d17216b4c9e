import { z } from "zod";
import { validate } from "../../../core/validate.ts";
import { cellOf, distance, type Vec3 } from "../../../core/vec.ts";
import { attempt, defineTask, Failure, type MindTask, type Work } from "../../../mind/task.ts";
import type { Entity } from "../../bot/entity.ts";
import type { Bot } from "../../game/bot.ts";
import { turnTowards } from "../../moves/look.ts";
import { Key } from "../../physics/keys.ts";
import { Trait } from "../../world/traits.ts";
import type { Assistant } from "../assistant.ts";
import { cellsOf, spell, traitsIn } from "../cells.ts";
import { nearestBlock } from "../find-blocks.ts";
import { awaitAnswer, bodyTask, finish, type Patience, withKeys } from "./act.ts";
import { orAshore } from "./ashore.ts";
import { damagePerSecond, holdBest } from "./gear.ts";

/** How far it looks for blocks. */
export const SIGHT_RANGE = 96;
/** No server shows more than 32 chunks around a player. */
const MAX_RANGE = 512;
/** A walk may take this many ticks, and so many more for each block of the straight line, digging included. */
const WALK_LIMIT = { ticks: 1200, perBlock: 60 };

const SCOUTING = { trips: 3, blocks: 40, draws: 16 };
/** From how near it sets upon its prey, and for how long. */
const STALKING = { blocks: 4, ticks: 600 };

export function walkLimit(from: Vec3, to: Vec3): number {
  return WALK_LIMIT.ticks + WALK_LIMIT.perBlock * distance(from, to);
}

export function chat(assistant: Assistant, text: string): MindTask {
  return defineTask("chat", function* () {
    assistant.say(text);
    yield;
  });
}

export function jump({ bot }: Assistant): MindTask {
  function* leap() {
    bot.client.body.keys = Key.Jump;
    yield* awaitAnswer(bot, () => !bot.onGround);
    bot.client.body.keys = 0;
    yield* awaitAnswer(bot, () => bot.onGround);
  }
  return bodyTask(bot, "jump", () => withKeys(bot, leap()));
}

/** Walks to a position. It digs and bridges where that helps, but leaves buildings alone. */
export function navigate(
  assistant: Assistant,
  target: Vec3,
  targetRadius = 0,
  options: Patience & { searchRange?: number } = {},
): MindTask {
  const { bot } = assistant;
  const { searchRange, ...patience } = options;
  const walk = () =>
    finish(bot, bot.startPathTo(target, { ...assistant.travel(), targetRadius, searchRange }), {
      limit: walkLimit(bot.pos, target),
      ...patience,
    });
  return bodyTask(bot, `go to ${spell(target)}`, () => orAshore(assistant, walk));
}

/** Does a task that needs something in sight. While it finds none, it tries again from a few other places. */
export function* scouting(assistant: Assistant, make: () => MindTask): Work {
  const { bot } = assistant;
  for (let trips = 0; trips < SCOUTING.trips; trips++) {
    const outcome = yield* attempt(make());
    if (outcome.ok) return;
    if (outcome.failure.reason !== "not_found") throw outcome.failure;
    const lookout = pickLookout(bot);
    if (lookout) yield* attempt(navigate(assistant, lookout, SCOUTING.blocks / 4));
  }
  yield* make();
}

/** Not under a lake, where the highest dry ground is the floor of some cave. */
function pickLookout(bot: Bot): Vec3 | undefined {
  const { world } = bot.client;
  for (let draws = 0; draws < SCOUTING.draws; draws++) {
    const [dx, dz] = [0, 0].map(() => bot.random("scouting").int(-SCOUTING.blocks, SCOUTING.blocks));
    const ground = bot.groundAt(bot.pos.x + dx, bot.pos.z + dz);
    if (!ground) continue;
    const overhead = cellsOf({ low: cellOf(ground), high: { ...cellOf(ground), y: world.minY + world.height - 1 } });
    if (![...overhead].some((cell) => traitsIn(world, cell) & Trait.Fluid)) return ground;
  }
  return undefined;
}

/** Keeps its eyes on an entity, for so many ticks or until that is gone. */
export function stareAt({ bot }: Assistant, entity: Entity, ticks = Infinity): MindTask {
  return defineTask(`look at ${entity.name ?? entity.type}`, function* () {
    for (let left = ticks; left > 0 && entity.present; left--) {
      turnTowards(bot.client.body, entity.eyes);
      yield;
    }
  });
}

/** By default, the nearest monster. It becomes the fact `nearestEntity`. */
export function findNearestEntity(
  { bot, mind }: Assistant,
  filter: string | ((entity: Entity) => boolean) = (entity) => entity.hostile,
): MindTask<Entity> {
  return defineTask("find the nearest entity", function* () {
    const entity = bot.nearestEntity(filter);
    if (!entity) throw new Failure("not_found", `I see no ${typeof filter === "string" ? filter : "enemy"}`);
    mind.facts.set("nearestEntity", entity);
    yield;
    return entity;
  });
}

/** The nearest block of that name, whoever it belongs to. It becomes the fact `targetBlock`. */
export function findBlock({ bot, mind }: Assistant, block: string, range = SIGHT_RANGE): MindTask<Vec3> {
  const { table } = bot.client.world;
  const kind = table.kinds[table.parse(block)];
  const matches = (state: number) => table.kinds[state] === kind;
  validate(z.number().min(0).max(MAX_RANGE), range, "findBlock: range");
  return defineTask(`find ${block}`, function* () {
    const cell = nearestBlock(bot.client.world, { from: cellOf(bot.pos), range, matches });
    if (!cell) throw new Failure("not_found", `I see no ${block}`);
    mind.facts.set("targetBlock", cell);
    yield;
    return cell;
  });
}

/** With its best weapon, until the entity is dead. */
export function attack({ bot }: Assistant, entity: Entity, patience?: Patience): MindTask {
  return bodyTask(bot, `attack ${entity.name ?? entity.type}`, function* () {
    if (!entity.alive) return;
    holdBest(bot, (stack) => damagePerSecond(bot, stack));
    yield* finish(bot, bot.startAttack(entity, { sprint: true }), patience);
  });
}

export function attackNearest(assistant: Assistant, filter?: string | ((entity: Entity) => boolean)): MindTask {
  return defineTask("attack the nearest", function* () {
    yield* stalk(assistant, yield* findNearestEntity(assistant, filter));
  });
}

/** An attack only chases on foot. This first makes its way there, as out of a pit that it has dug. */
export function* stalk(assistant: Assistant, entity: Entity): Work {
  yield* navigate(assistant, entity.pos, STALKING.blocks, { until: () => !entity.present });
  yield* attack(assistant, entity, { limit: STALKING.ticks });
}
