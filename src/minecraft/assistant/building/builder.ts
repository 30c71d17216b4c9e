import { distance, type Vec3 } from "../../../core/vec.ts";
import { attempt, Failure, type MindTask, type Work } from "../../../mind/task.ts";
import { beside, COMPASS, opposite, stateIn } from "../../rules/items/directions.ts";
import { outlineOf } from "../../rules/items/outline.ts";
import { stateForPlacement } from "../../rules/items/placement.ts";
import { canSurvive } from "../../rules/items/support.ts";
import { isReplaceable } from "../../rules/items/use.ts";
import { AIR } from "../../world/blocks.ts";
import { SIDES, type Side } from "../../world/sides.ts";
import type { World } from "../../world/world.ts";
import type { Assistant } from "../assistant.ts";
import { above, cellsOf, indexIn, isFirm, isInBox, spell } from "../cells.ts";
import type { Land } from "../land.ts";
import { bodyTask } from "../tasks/act.ts";
import { digBlock } from "../tasks/blocks.ts";
import { type Aim, aimAt, aimToPlace, rightClick } from "../tasks/clicks.ts";
import { countOf, hold } from "../tasks/gear.ts";
import type { Blueprint } from "./blueprint.ts";
import { elbowRoom } from "./elbow-room.ts";
import { Jobs } from "./jobs.ts";
import type { Site } from "./site.ts";

/** How often one cell is worked on, so that nothing is placed and dug for ever. Eight layers of snow take eight. */
const MOST_VISITS = 10;
/** The most blocks that lead up to a prop, and the sides on which one is tried. */
const PROPS = { length: 8, sides: 2 };
/** Of the nearest jobs, so many are tried from where it stands before it moves. */
const HANDY_JOBS = 12;

/** Does the work in each cell of a blueprint, in an order that works. */
export class Builder {
  /** The clearing comes first, and then each layer. */
  readonly #jobs = new Jobs();
  readonly #visits = new Map<string, number>();
  /** Cells in which it has placed a block. */
  readonly #own = new Set<string>();

  /** `landAsFound` tells whose the blocks in the way are. */
  constructor(
    private readonly assistant: Assistant,
    private readonly blueprint: Blueprint,
    private readonly site: Site,
    private readonly landAsFound: Land,
  ) {}

  /**
   * Goes once through all that is left: first the clearing, then layer by layer. Returns whether it got on.
   * Once it has, it breaks off when it `runsShort` of scaffolding.
   */
  *pass(runsShort: () => boolean): Work<boolean> {
    const { blueprint, site } = this;
    const jobs = this.#jobs;
    for (const cell of cellsOf(blueprint.box)) if (blueprint.covers(cell)) this.#review(cell);
    for (const cell of elbowRoom(blueprint, site.imagine([], AIR))) this.#review(cell);
    /** What has failed, until a neighbour changes. */
    const stalled = new Map<string, Vec3>();
    const propped = new Set<string>();
    let gotOn = false;
    for (;;) {
      yield* site.knockOffAtDusk();
      const next = this.#nextJob();
      // A layer's stragglers are seen to before the next layer hides them.
      const isDue = (cell: Vec3) => cell.y < (next?.y ?? Infinity) && !propped.has(spell(cell)) && this.#mayProp(cell);
      const straggler = [...stalled.values()].find(isDue);
      const cell = straggler ?? next;
      if (!cell || (gotOn && runsShort())) return gotOn;
      if (this.#lacksItemFor(cell)) {
        jobs.deleteWhere((each) => this.#lacksItemFor(each));
        continue;
      }
      const key = spell(cell);
      const before = stateIn(site.world, cell);
      if (straggler) propped.add(key);
      yield* attempt(straggler ? this.#placeWithProp(cell) : this.#work(cell));
      jobs.delete(cell);
      if (stateIn(site.world, cell) === before) {
        stalled.set(key, cell);
        continue;
      }
      gotOn = true;
      this.#visits.set(key, (this.#visits.get(key) ?? 0) + 1);
      for (const near of [cell, ...SIDES.map((side) => beside(cell, side))]) {
        if (stalled.delete(spell(near)) || near === cell) this.#review(near);
      }
    }
  }

  /** Breaks a block from anywhere but on top of it, unless there is a floor under that. */
  dig(cell: Vec3): MindTask {
    const { assistant, site } = this;
    const { bot } = assistant;
    return bodyTask(bot, `clear ${spell(cell)}`, function* () {
      const sees = aimAt(bot.client, cell);
      const isOnIt = (feet: Vec3) => Math.max(Math.abs(feet.x - cell.x - 0.5), Math.abs(feet.z - cell.z - 0.5)) < 0.8;
      const holdsUp = (feet: Vec3) => isOnIt(feet) && feet.y > cell.y && !isFirm(site.world, above(cell, -1));
      yield* site.reach(cell, (feet) => (holdsUp(feet) ? undefined : sees(feet)));
      yield* digBlock(assistant, cell, { maxFall: 1 });
    });
  }

  #review(cell: Vec3): void {
    const { blueprint, site } = this;
    const key = spell(cell);
    const need = blueprint.needOf(site.world, cell);
    if (need === "nothing" || (this.#visits.get(key) ?? 0) >= MOST_VISITS) return;
    if (need === "dig" ? !this.#mayDig(cell) : this.#lacksItemFor(cell)) return;
    this.#jobs.add(cell, need === "dig" && !site.isScaffold(cell) ? -Infinity : cell.y);
  }

  #mayDig(cell: Vec3): boolean {
    const { assistant, blueprint, site } = this;
    if (site.isScaffold(cell)) return blueprint.stateAt(cell) !== AIR;
    if (this.#own.has(spell(cell))) return true;
    const isWild = this.landAsFound.mayBreak(cell) || this.landAsFound.isOfWildTree(cell);
    return isWild && !assistant.land.isMade(stateIn(site.world, cell));
  }

  #lacksItemFor(cell: Vec3): boolean {
    return this.blueprint.needOf(this.site.world, cell) === "place" && this.#itemToPlace(cell) === undefined;
  }

  #nextJob(): Vec3 | undefined {
    const { pos } = this.assistant.bot;
    const nearest = this.#jobs.nearest(pos, HANDY_JOBS);
    return nearest.find((cell) => this.#placing(cell)?.aim(pos)) ?? nearest[0];
  }

  /** Undefined unless a block is to be placed in the cell, and could be now. */
  #placing(cell: Vec3): { item: string; aim: Aim } | undefined {
    const item = this.#itemToPlace(cell);
    if (!item || !SIDES.some((side) => this.#hasClick(this.site.world, cell, item, side))) return undefined;
    const fits = (state: number) => this.blueprint.fits(state, this.blueprint.stateAt(cell));
    return { item, aim: aimToPlace(this.assistant.bot.client, cell, item, fits) };
  }

  #itemToPlace(cell: Vec3): string | undefined {
    const { assistant, blueprint, site } = this;
    const item = blueprint.needOf(site.world, cell) === "place" && blueprint.itemFor(blueprint.stateAt(cell));
    return item && countOf(assistant.bot, [item]) > 0 ? item : undefined;
  }

  /** Whether some click on the neighbour at that side gives the planned block, wherever it would be made from. */
  #hasClick(world: World, cell: Vec3, item: string, side: Side): boolean {
    const { blueprint } = this;
    const planned = blueprint.stateAt(cell);
    const support = beside(cell, side);
    if (outlineOf(world.table, stateIn(world, cell)).length > 0) return true;
    if (isReplaceable(world.table, stateIn(world, support))) return false;
    const turns = world.table.property(planned, "rotation") ? 16 : COMPASS.length;
    for (let yaw = 0; yaw < 360; yaw += 360 / turns) {
      for (const [along, pitch] of [
        [0.25, 0],
        [0.75, 0],
        [0.25, 80],
        [0.75, -80],
      ]) {
        const cursor = { x: along, y: along, z: along };
        const click = { cell: support, side: opposite(side), cursor, yaw, pitch, sneaking: true };
        const [change] = stateForPlacement(world, item, click);
        if (change && distance(change, cell) === 0 && blueprint.fits(change.state, planned)) return true;
      }
    }
    return false;
  }

  #work(cell: Vec3): MindTask {
    const { assistant, blueprint, site } = this;
    const { bot } = assistant;
    const planned = blueprint.stateAt(cell);
    const need = blueprint.needOf(site.world, cell);
    if (need === "dig") return this.dig(cell);
    const placing = () => this.#placing(cell);
    const own = this.#own;
    return bodyTask(
      bot,
      `${need === "swing" ? need : "place"} ${site.world.table.name(planned)} at ${spell(cell)}`,
      function* () {
        if (blueprint.needOf(site.world, cell) !== need || need === "nothing") return;
        const job = need === "swing" ? { item: undefined, aim: aimAt(bot.client, cell) } : placing();
        if (!job) throw new Failure("cannot_place");
        yield* site.reach(cell, job.aim, job.item ? planned : AIR);
        if (job.item) hold(bot, [job.item]);
        if (job.item) own.add(spell(cell));
        yield* rightClick(bot, job.aim);
      },
    );
  }

  #mayProp(cell: Vec3): boolean {
    return this.#itemToPlace(cell) !== undefined && canSurvive(this.site.world, cell, this.blueprint.stateAt(cell));
  }

  /** Puts up a block to click on, places the planned one against that, and takes the prop away. */
  *#placeWithProp(cell: Vec3): Work {
    const { site } = this;
    const item = this.#itemToPlace(cell) ?? "";
    const solid = site.world.table.parse("dirt");
    const chains = SIDES.filter((side) => this.#hasClick(site.imagine([beside(cell, side)], solid), cell, item, side))
      .map((side) => this.#chainTo(beside(cell, side), cell))
      .filter((chain) => chain.length > 0)
      .sort((a, b) => a.length - b.length);
    for (const chain of chains.slice(0, PROPS.sides)) {
      let isUp = true;
      for (const prop of chain) isUp &&= (yield* attempt(this.#placeProp(prop))).ok;
      const isPlaced = isUp && (yield* attempt(this.#work(cell))).ok;
      for (const prop of chain.toReversed()) if (site.isScaffold(prop)) yield* attempt(this.dig(prop));
      if (isPlaced) return;
    }
  }

  #placeProp(cell: Vec3): MindTask {
    const { site } = this;
    const { bot } = this.assistant;
    return bodyTask(bot, `prop at ${spell(cell)}`, function* () {
      if (isFirm(site.world, cell)) return;
      const item = hold(bot, site.scaffoldItems);
      const aim = aimToPlace(bot.client, cell, item);
      yield* site.reach(cell, aim);
      hold(bot, [item]);
      site.noteScaffold(cell);
      yield* rightClick(bot, aim);
    });
  }

  /** The fewest free cells that lead from something solid to `end`, without passing `spared`. Empty if there are none. */
  #chainTo(end: Vec3, spared: Vec3): Vec3[] {
    const { world, bounds } = this.site;
    const isFree = (cell: Vec3) => isReplaceable(world.table, stateIn(world, cell));
    const seen = new Set([indexIn(bounds, end), indexIn(bounds, spared)]);
    const chains = isFree(end) ? [[end]] : [];
    for (const chain of chains) {
      for (const side of SIDES) {
        const cell = beside(chain[0], side);
        if (!isFree(cell)) return chain;
        if (chain.length === PROPS.length || !isInBox(bounds, cell) || seen.has(indexIn(bounds, cell))) continue;
        seen.add(indexIn(bounds, cell));
        chains.push([cell, ...chain]);
      }
    }
    return [];
  }
}
