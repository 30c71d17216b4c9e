import { messageOf } from "../../../core/errors.ts";
import { validate } from "../../../core/validate.ts";
import { cellOf, distance, type Vec3 } from "../../../core/vec.ts";
import { attempt, defineTask, Failure, type MindTask, type Work } from "../../../mind/task.ts";
import { stateIn } from "../../rules/items/directions.ts";
import { hasTag } from "../../rules/items/tags.ts";
import { positionSchema } from "../../tasks/options.ts";
import { AIR } from "../../world/blocks.ts";
import type { Assistant } from "../assistant.ts";
import { shifted, spell } from "../cells.ts";
import { Land } from "../land.ts";
import { FILLERS, pickUpNear } from "../tasks/blocks.ts";
import { gather } from "../tasks/gather.ts";
import { countOf } from "../tasks/gear.ts";
import { Blueprint } from "./blueprint.ts";
import { Builder } from "./builder.ts";
import { type PlannedBlock, readBlocks } from "./schematics.ts";
import { Site } from "./site.ts";

/** It sets out with enough scaffolding for so many towers as high as the building. */
const TOWERS = 5;
/** Layers that it reaches from the ground. */
const LOW_BUILDING = 2;
const MOST_NAMED = 12;
/** Bounds the cells that each pass looks at. */
const MAX_VOLUME = 1_000_000;

export interface BuildResult {
  /** The blocks of the schematic that are not air. */
  readonly total: number;
  /** Those that do not match it, in name or state. */
  readonly wrong: readonly { readonly pos: Vec3; readonly name: string }[];
  /** The items that it would take to finish, beyond what it carries. */
  readonly lacks: ReadonlyMap<string, number>;
  /** What it could not take down. */
  readonly scaffolding: readonly Vec3[];
}

/** Builds a schematic from what it carries, with its low corner in that cell, and gives how that came out. */
export function build(assistant: Assistant, path: string, pos: Vec3): MindTask<BuildResult> {
  const { bot } = assistant;
  const corner = cellOf(validate(positionSchema, pos, "build"));
  let blueprint: Blueprint | undefined;
  function* work(): Work<BuildResult> {
    blueprint = new Blueprint(bot.client.world.table, yield* load(assistant, path, corner));
    const { low, high } = blueprint.box;
    if ((high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > MAX_VOLUME) {
      throw new Failure("too_large", `the schematic spans more than ${MAX_VOLUME} blocks`);
    }
    const { minY, height } = bot.client.world;
    if (low.y < minY || high.y >= minY + height)
      throw new Failure("too_large", "it does not fit into the world's height");
    const site = new Site(assistant, blueprint);
    // No path may bridge, since nothing would take that down.
    return yield* assistant.keeping(bot.client.view.belongings.items.names, raise(assistant, blueprint, site));
  }
  const progress = () => {
    const total = blueprint?.blocks.length ?? 0;
    return blueprint ? `${total - wrongIn(assistant, blueprint).length} of ${total}` : "";
  };
  return defineTask(`build at ${spell(corner)}`, work, { progress });
}

/** The sandbox's clock stands still meanwhile, so the time that the disk takes does not change a run. */
function* load({ game, bot }: Assistant, path: string, corner: Vec3): Work<PlannedBlock[]> {
  const reading: { result?: PlannedBlock[] | Failure } = {};
  const read = readBlocks(path, bot.client.world.table, corner).catch(
    (error) => new Failure("bad_file", messageOf(error).replaceAll(path, "the file").replace(/\.$/, "")),
  );
  void game.external(read.then((result) => Object.assign(reading, { result })));
  while (!reading.result) yield;
  if (reading.result instanceof Failure) throw reading.result;
  return reading.result;
}

function* raise(assistant: Assistant, blueprint: Blueprint, site: Site): Work<BuildResult> {
  const { box } = blueprint;
  yield* site.approach();
  const lacks = lacksOf(assistant, blueprint);
  if (lacks.size > 0) assistant.say(`I lack ${listed(lacks)}. I will build what I can.`);

  const builder = new Builder(assistant, blueprint, site, claimSite(assistant, blueprint, site));

  for (let idle = 0; idle < 2; ) {
    if (wrongIn(assistant, blueprint).length === 0 && site.scaffolding.length === 0) break;
    if (idle > 0) yield* site.regain();
    const runsShort = yield* stockUp(assistant, blueprint, site);
    site.maxFall = idle > 0 ? 3 : 1;
    idle = (yield* builder.pass(runsShort)) ? 0 : idle + 1;
    yield* site.clear((cell) => builder.dig(cell));
    yield* attempt(site.leave());
    const wanted = [...lacksOf(assistant, blueprint).keys()];
    yield* pickUpNear(assistant, box.low, distance(site.bounds.low, site.bounds.high), wanted);
  }
  const { scaffolding } = site;
  for (const [key, cell] of assistant.scaffolds) if (!site.isScaffold(cell)) assistant.scaffolds.delete(key);
  const wrong = wrongIn(assistant, blueprint).map(({ state, ...pos }) => ({ pos, name: blueprint.table.name(state) }));
  return { total: blueprint.blocks.length, wrong, lacks: lacksOf(assistant, blueprint), scaffolding };
}

/** Notes the site as its own, and gives the land there as it was before an earlier order built on it. */
function claimSite({ bot, memory }: Assistant, blueprint: Blueprint, site: Site): Land {
  const { box } = blueprint;
  const builds = memory.buildsIn(bot.world);
  const others = builds.filter(({ low, high }) => distance(low, box.low) + distance(high, box.high) > 0);
  const isResumed = others.length < builds.length;
  if (!isResumed) memory.addBuild(bot.world, box);
  const isBuilt = (block: PlannedBlock) => isResumed && blueprint.fits(stateIn(site.world, block), block.state);
  const world = site.imagine(blueprint.blocks.filter(isBuilt), AIR);
  return new Land(
    () => world,
    () => others,
  );
}

/**
 * Scaffolding is dirt, dug well clear of the site if need be. Failing that, it borrows the building's own planks, of
 * which some get lost. So it gives a test for when it is time to fetch more.
 */
function* stockUp(assistant: Assistant, blueprint: Blueprint, site: Site): Work<() => boolean> {
  const { bot } = assistant;
  const materials = blueprint.materials(site.world);
  const spare = FILLERS.filter((item) => !materials.has(item));
  const borrowed = [...materials.keys()].filter((item) => FILLERS.includes(item) || hasTag(item, "planks"));
  site.scaffoldItems = [...spare, ...borrowed];
  const { low, high } = blueprint.box;
  const height = high.y - low.y + 1;
  const lacking = TOWERS * height - countOf(bot, spare);
  if (height <= LOW_BUILDING || countOf(bot, [...materials.keys()]) === 0) return () => false;
  const grounds = { low: shifted(low, -3), high: shifted(high, 3) };
  if (lacking > 2 * height) yield* attempt(assistant.sparing(grounds, gather(assistant, ["dirt"], lacking)));
  const hasSupply = countOf(bot, spare) >= 2 * height;
  return () => hasSupply && countOf(bot, spare) < height;
}

function wrongIn({ bot }: Assistant, { blocks, table }: Blueprint): PlannedBlock[] {
  return blocks.filter((block) => {
    const state = stateIn(bot.client.world, block);
    // Placed leaves are not those of a tree, whatever the schematic says.
    return (
      state !== block.state &&
      !(table.kinds[state] === table.kinds[block.state] && table.name(state).endsWith("_leaves"))
    );
  });
}

function lacksOf({ bot }: Assistant, blueprint: Blueprint): Map<string, number> {
  const lacks = [...blueprint.materials(bot.client.world)].map(
    ([item, count]) => [item, count - countOf(bot, [item])] as const,
  );
  return new Map(lacks.filter(([, count]) => count > 0));
}

function listed(counts: ReadonlyMap<string, number>): string {
  return some([...counts].map(([item, count]) => `${count} ${item}`));
}

function some(things: readonly string[]): string {
  const more = things.length > MOST_NAMED ? ` and ${things.length - MOST_NAMED} more` : "";
  return `${things.slice(0, MOST_NAMED).join(", ")}${more}`;
}

/** For chat. */
export function tellOf({ total, wrong, lacks, scaffolding }: BuildResult): string {
  return [
    `I built ${total - wrong.length} of ${total} blocks.`,
    lacks.size > 0 && `I lack ${listed(lacks)}.`,
    wrong.length > 0 && `Not done: ${some(wrong.map(({ name, pos }) => `${name} at ${spell(pos)}`))}.`,
    scaffolding.length > 0 && `Scaffolding is left at ${some(scaffolding.map(spell))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
