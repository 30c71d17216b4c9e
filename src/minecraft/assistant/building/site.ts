import { cellOf, distance, type Vec3 } from "../../../core/vec.ts";
import { attempt, Failure, type MindTask, type Work } from "../../../mind/task.ts";
import { stateIn } from "../../rules/items/directions.ts";
import { isReplaceable } from "../../rules/items/use.ts";
import { AIR } from "../../world/blocks.ts";
import { World } from "../../world/world.ts";
import type { Assistant } from "../assistant.ts";
import { above, type Box, isBuried, isFirm, isInBox, middleOfFloor, shifted, spell } from "../cells.ts";
import { isNight } from "../survival/shelter.ts";
import { awaitAnswer, bodyTask, finish } from "../tasks/act.ts";
import { navigate } from "../tasks/basics.ts";
import { centre, digBlock, placeUnder } from "../tasks/blocks.ts";
import type { Aim } from "../tasks/clicks.ts";
import { countOf } from "../tasks/gear.ts";
import type { Blueprint } from "./blueprint.ts";
import { type RouteQuery, Routes, type Stage } from "./route.ts";

/** How far around the building it walks and puts up scaffolding, in blocks. */
const MARGIN = 5;
/** Rough ticks that a block of scaffolding costs. Indoors it may get walled in, and in a planned cell it is in the way. */
const SCAFFOLD_TICKS = { outdoors: 25, indoors: 60, planned: 200 };
/** Places that may turn out to be no good for one job. */
const MOST_STANDS = 4;
/** Long enough to dig down a tower and walk out. */
const KNOCK_OFF_TICKS = 400;
const WALK_LIMIT_TICKS = 600;
const CORNER_RADIUS = 2;
/** From a cell's middle to the furthest point of a neighbour that is aimed at, in blocks. */
const AIM_RADIUS = 1;
const NO_STAND = "I cannot get at it";

/** Gets a bot about a building site, by scaffolding where it must, and takes that down again. */
export class Site {
  readonly bounds: Box;
  /** A drop of 1 can be climbed again, so the way back to a tower stays open. */
  maxFall = 1;
  /** What it may build scaffolding of, best first. */
  scaffoldItems: readonly string[] = [];

  readonly #routes: Routes;
  /** For a search within a search. */
  readonly #exits: Routes;
  #wasEvening = false;

  constructor(
    private readonly assistant: Assistant,
    private readonly blueprint: Blueprint,
  ) {
    const { low, high } = blueprint.box;
    this.bounds = { low: shifted(low, -MARGIN, -3 * MARGIN, -MARGIN), high: shifted(high, MARGIN + 1) };
    this.#routes = new Routes(assistant.bot.client);
    this.#exits = new Routes(assistant.bot.client);
  }

  get world(): World {
    return this.assistant.bot.client.world;
  }

  /** What still stands of its scaffolding here, from the top down. */
  get scaffolding(): Vec3[] {
    const cells = [...this.assistant.scaffolds.values()];
    return cells.filter((cell) => isInBox(this.bounds, cell) && this.isScaffold(cell)).sort((a, b) => b.y - a.y);
  }

  isScaffold(cell: Vec3): boolean {
    const state = stateIn(this.world, cell);
    const isPlanned = this.blueprint.stateAt(cell) === state;
    return this.assistant.scaffolds.has(spell(cell)) && isFirm(this.world, cell) && !isPlanned;
  }

  /** Called before the block is placed, so that no interruption can make it forget one. */
  noteScaffold(cell: Vec3): void {
    this.assistant.scaffolds.set(spell(cell), cell);
  }

  *approach(): Work {
    const { assistant, bounds } = this;
    if (isInBox(bounds, assistant.bot.pos)) return;
    const isThere = () => isInBox({ low: shifted(bounds.low, 1), high: shifted(bounds.high, -1) }, assistant.bot.pos);
    const until = () => isThere() && assistant.bot.onGround;
    yield* navigate(assistant, this.blueprint.box.low, MARGIN - 1, { until });
  }

  /** Its own routes neither dig nor leave the site. So from a pit or a pond, the navigator takes it back to the corner. */
  *regain(): Work {
    yield* attempt(navigate(this.assistant, this.blueprint.box.low, CORNER_RADIUS));
  }

  /** Goes where `aim` has a click for the cell. With `state`, not where that block would wall it in. */
  *reach(cell: Vec3, aim: Aim, state = AIR): Work {
    const { bot } = this.assistant;
    const { body } = bot.client;
    const target = shifted(cell, 0.5, 0.5 - body.sizeIn("standing").eyeHeight, 0.5);
    const radius = body.attributes.block_interaction_range + AIM_RADIUS;
    const isGood = (feet: Vec3) => aim(feet) !== undefined && !this.#wouldTrap(feet, cell, state);
    const tried = new Set<string>();
    let hasLeft = false;
    if (isBuried(this.world, cell)) throw new Failure("unreachable", NO_STAND);
    yield* this.approach();
    while (!(bot.onGround && isGood(bot.pos))) {
      const hasBlocks = countOf(bot, this.scaffoldItems) > 0;
      const route =
        tried.size < MOST_STANDS &&
        this.#routes.find({
          ...this.#basics(),
          remoteness: (feet) => distance(feet, target) - radius,
          accepts: (feet) => !tried.has(spell(feet)) && isGood(feet),
          scaffoldTicks: (at) => (hasBlocks && distance(at, cell) > 0 ? this.#scaffoldTicks(at) : Infinity),
        });
      if (!route) {
        // A search that fails has looked at the whole site. Dozens of those in one tick would hold the game up.
        yield;
        // On a ledge with no way down of `maxFall`, every job would fail alike.
        const from = bot.pos;
        if (!hasLeft && !this.#exits.find(this.#exit())) yield* attempt(this.leave(0));
        hasLeft = true;
        if (distance(from, bot.pos) < 1) throw new Failure("unreachable", NO_STAND);
        continue;
      }
      const stand = spell(route.at(-1) ?? bot.pos);
      if (tried.has(stand)) throw new Failure("unreachable", NO_STAND);
      tried.add(stand);
      yield* attempt(this.#travel(route));
      yield* centre(bot);
    }
  }

  /** Takes all scaffolding down: towers from their tops, and what it cannot stand on from wherever it sees it. */
  *clear(dig: (cell: Vec3) => MindTask): Work {
    const failed = new Set<string>();
    for (;;) {
      const left = this.scaffolding.filter((cell) => !failed.has(spell(cell)));
      if (left.length === 0) return;
      const tops = new Set(
        left.filter((cell) => isFirm(this.world, above(cell, -1))).map((cell) => spell(above(cell))),
      );
      const route = this.#routes.find({ ...this.#onFoot(), accepts: (feet) => tops.has(spell(feet)) });
      const cell = route ? above(cellOf(route.at(-1) ?? this.assistant.bot.pos), -1) : left[0];
      yield* attempt(route ? this.#travel([...route, { ...middleOfFloor(cell), by: "down" }]) : dig(cell));
      if (this.isScaffold(cell) && route) yield* attempt(dig(cell));
      if (this.isScaffold(cell)) failed.add(spell(cell));
    }
  }

  /** Goes down and out, by the least drop that it can, and with no more than that much damage. */
  *leave(damage = this.assistant.bot.health / 3): Work {
    for (const maxFall of new Set([1, 3, 3 + damage])) {
      const route = this.#routes.find({ ...this.#exit(), maxFall });
      if (route) return yield* this.#travel(route, maxFall);
    }
  }

  /** A roof is a poor place for a shelter, so it comes down in time, and waits there for the dusk. */
  *knockOffAtDusk(): Work {
    const { bot } = this.assistant;
    const isEvening = () => isNight(bot, KNOCK_OFF_TICKS) && !isNight(bot);
    const isNews = isEvening() && !this.#wasEvening;
    this.#wasEvening = isEvening();
    if (!isNews) return;
    yield* attempt(this.leave());
    // The game's time may stand still.
    for (let ticks = 0; ticks < KNOCK_OFF_TICKS && isEvening(); ticks++) yield;
  }

  /** A copy of the site's blocks, with some changed. */
  imagine(cells: readonly Vec3[], state: number): World {
    const { world, bounds } = this;
    const copy = new World(world.table, world, "unloaded");
    for (let x = bounds.low.x >> 4; x <= bounds.high.x >> 4; x++) {
      for (let z = bounds.low.z >> 4; z <= bounds.high.z >> 4; z++) copy.setColumn(x, z, world.column(x, z));
    }
    for (const { x, y, z } of cells) copy.setState(x, y, z, state);
    return copy;
  }

  #basics(): Pick<RouteQuery, "world" | "bounds" | "maxFall" | "isScaffold"> {
    const { world, bounds, maxFall } = this;
    return { world, bounds, maxFall, isScaffold: (cell) => this.isScaffold(cell) };
  }

  #onFoot(): Omit<RouteQuery, "accepts"> {
    return { ...this.#basics(), remoteness: () => 0, scaffoldTicks: () => Infinity };
  }

  #exit(): RouteQuery {
    const { low, high } = this.blueprint.box;
    return {
      ...this.#onFoot(),
      remoteness: ({ x, z }) => Math.min(x - low.x + 0.5, high.x + 1.5 - x, z - low.z + 0.5, high.z + 1.5 - z),
      accepts: (feet) => !this.isScaffold(cellOf(above(feet, -1))),
    };
  }

  #wouldTrap(start: Vec3, cell: Vec3, state: number): boolean {
    if (this.world.table.shapes[state].length === 0 || !this.blueprint.covers(above(start, 2))) return false;
    const exit = { ...this.#exit(), start };
    return !this.#exits.find({ ...exit, world: this.imagine([cell], state) }) && this.#exits.find(exit) !== undefined;
  }

  #scaffoldTicks(cell: Vec3): number {
    const { blueprint, world } = this;
    if (!isReplaceable(world.table, stateIn(world, cell))) return Infinity;
    if (blueprint.stateAt(cell) !== AIR) return SCAFFOLD_TICKS.planned;
    return blueprint.covers(cell) ? SCAFFOLD_TICKS.indoors : SCAFFOLD_TICKS.outdoors;
  }

  *#travel(route: readonly Stage[], maxFall = this.maxFall): Work {
    const { assistant } = this;
    const { bot } = assistant;
    for (const [index, { by, ...feet }] of route.entries()) {
      if (by === "walk") {
        if (route[index + 1]?.by === "walk") continue;
        const walk = () => finish(bot, bot.startPathTo(feet, { maxFall }), { limit: WALK_LIMIT_TICKS });
        yield* bodyTask(bot, `walk to ${spell(feet)}`, walk);
        continue;
      }
      const from = yield* centre(bot);
      if (distance(above(from, by === "up" ? 1 : -1), cellOf(feet)) > 0) throw new Failure("off_path");
      if (by === "up") {
        this.noteScaffold(from);
        yield* placeUnder(assistant, this.scaffoldItems);
      } else {
        yield* digBlock(assistant, feet, {});
        yield* awaitAnswer(bot, () => bot.onGround && bot.pos.y < from.y);
      }
    }
  }
}
