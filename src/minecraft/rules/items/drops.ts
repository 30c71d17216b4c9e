import type { Random } from "../../../core/random.ts";
import type { BlockTable } from "../../world/blocks.ts";
import { canHarvest, hardnessOf } from "./dig.ts";
import { enchantmentLevel, type ItemStack, type Slot } from "./stack.ts";
import { countProperty, lookUp } from "./states.ts";
import { itemTable } from "./table.ts";

// The game's loot tables. minecraft-data's give every choice the same chance, and lack some blocks.

/** One roll of a block's loot. */
export interface Drop {
  readonly name: string;
  /** Each count from `least` to `most` is as likely. */
  readonly least: number;
  readonly most: number;
  /** From 0 to 1. */
  readonly chance: number;
  /** The item of which one drops if the chance is missed. */
  readonly otherwise?: string;
  /** Fortune's level, where it multiplies the count as for an ore. */
  readonly fortune?: number;
}

interface Broken {
  readonly name: string;
  readonly fortune: number;
  readonly tool: string;
  property(name: string): string | undefined;
}

interface Loot {
  /** What makes it drop as itself. */
  readonly keptBy?: "silk_touch" | "shears" | "either";
  drops(block: Broken): Drop[];
}

function some(name: string, least = 1, most = least, chance = 1): Drop {
  return { name, least, most, chance };
}

function always(name: string, least = 1, most = least): Loot {
  return { drops: () => [some(name, least, most)] };
}

function unlessSilk(name: string, least = 1, most = least): Loot {
  return { ...always(name, least, most), keptBy: "silk_touch" };
}

function ore(name: string, least = 1, most = least): Loot {
  return { keptBy: "silk_touch", drops: ({ fortune }) => [{ ...some(name, least, most), fortune }] };
}

/** Fortune adds up to its level, but not past `cap`. */
function shards(name: string, least: number, most: number, cap: number): Loot {
  return { keptBy: "silk_touch", drops: ({ fortune }) => [some(name, least, Math.min(most + fortune, cap))] };
}

function byFortune(chances: number[], fortune: number): number {
  return chances[Math.min(fortune, chances.length - 1)];
}

const RIPE_STEM_AGE = 7;
/** A roll gives a seed as often in this many as the stem is old, and once more. */
const STEM_SEED_ODDS = 15;
const FULL_SNOW_LAYERS = 8;
const EXTRA_SEED_CHANCE = 4 / 7;

/** A ripe crop rolls three times for more seed, and once more for each level of Fortune. */
function crop(seed: string, ripeAge: number, ...harvest: Drop[]): Loot {
  return {
    drops({ property, fortune }) {
      if (Number(property("age")) < ripeAge) return [some(seed)];
      return [...harvest, some(seed), ...new Array(3 + fortune).fill(some(seed, 1, 1, EXTRA_SEED_CHANCE))];
    },
  };
}

function leaves({ name, fortune }: Broken): Drop[] {
  const tree = name.replace("_leaves", "");
  const saplings = tree === "jungle" ? [1 / 40, 1 / 36, 1 / 32, 1 / 24, 1 / 10] : [1 / 20, 1 / 16, 1 / 12, 1 / 10];
  const drops = [some("stick", 1, 2, byFortune([1 / 50, 1 / 45, 1 / 40, 1 / 30, 1 / 10], fortune))];
  const sapling = tree.endsWith("azalea") ? tree : `${tree}_sapling`;
  if (tree !== "mangrove") drops.push(some(sapling, 1, 1, byFortune(saplings, fortune)));
  const apple = some("apple", 1, 1, byFortune([1 / 200, 1 / 180, 1 / 160, 1 / 120, 1 / 40], fortune));
  return tree === "oak" || tree === "dark_oak" ? [...drops, apple] : drops;
}

/** The block itself, or now and then a find. */
function unlessLucky(find: string, least: number, most: number): Loot["drops"] {
  return ({ name, fortune }) => [
    { ...some(find, least, most, byFortune([1 / 10, 1 / 7, 1 / 4, 1], fortune)), otherwise: name },
  ];
}

function berries({ property, fortune }: Broken): Drop[] {
  const age = Number(property("age"));
  return age < 2 ? [] : [some("sweet_berries", age - 1, age + fortune)];
}

function netherWart({ property, fortune }: Broken): Drop[] {
  return [property("age") === "3" ? some("nether_wart", 2, 4 + fortune) : some("nether_wart")];
}

function potted({ name }: Broken): Drop[] {
  return [some("flower_pot"), some(name.replace("potted_", "").replace("azalea_bush", "azalea"))];
}

/** Only a pickaxe gets all of it. */
function amethyst({ tool, fortune }: Broken): Drop[] {
  return [tool.endsWith("_pickaxe") ? { ...some("amethyst_shard", 4), fortune } : some("amethyst_shard", 2)];
}

/** Three rolls, whose chance grows with the stem. One that bears fruit is of full age. */
function stem({ name, property }: Broken): Drop[] {
  const seeds = name.replace(/(attached_)?(.*)_stem/, "$2_seeds");
  return new Array(3).fill(some(seeds, 1, 1, (Number(property("age") ?? RIPE_STEM_AGE) + 1) / STEM_SEED_ODDS));
}

function netherVine({ name, fortune }: Broken): Drop[] {
  return [some(name.replace("_plant", ""), 1, 1, byFortune([0.33, 0.55, 0.77, 1], fortune))];
}

const nothing = () => [];

/** A block that is not listed drops the item that places it. */
const lootOf = lookUp<Loot>([
  [/^potted_/, { drops: potted }],
  [/^stone$/, unlessSilk("cobblestone")],
  [/^deepslate$/, unlessSilk("cobbled_deepslate")],
  [/^(grass_block|podzol|mycelium)$/, unlessSilk("dirt")],
  [/^(farmland|dirt_path)$/, always("dirt")],
  [/_nylium$/, unlessSilk("netherrack")],
  [/coal_ore$/, ore("coal")],
  [/iron_ore$/, ore("raw_iron")],
  [/copper_ore$/, ore("raw_copper", 2, 5)],
  [/^nether_gold_ore$/, ore("gold_nugget", 2, 6)],
  [/gold_ore$/, ore("raw_gold")],
  [/diamond_ore$/, ore("diamond")],
  [/emerald_ore$/, ore("emerald")],
  [/lapis_ore$/, ore("lapis_lazuli", 4, 9)],
  [/quartz_ore$/, ore("quartz")],
  [/^amethyst_cluster$/, { keptBy: "silk_touch", drops: amethyst }],
  [/redstone_ore$/, shards("redstone", 4, 5, Infinity)],
  [/^glowstone$/, shards("glowstone_dust", 2, 4, 4)],
  [/^sea_lantern$/, shards("prismarine_crystals", 2, 3, 5)],
  [/^melon$/, shards("melon_slice", 3, 7, 9)],
  [/^gravel$/, { keptBy: "silk_touch", drops: unlessLucky("flint", 1, 1) }],
  [/^gilded_blackstone$/, { keptBy: "silk_touch", drops: unlessLucky("gold_nugget", 2, 5) }],
  [/^clay$/, unlessSilk("clay_ball", 4)],
  [/^snow_block$/, unlessSilk("snowball", 4)],
  [/^snow$/, { keptBy: "silk_touch", drops: ({ property }) => [some("snowball", Number(property("layers")))] }],
  [/^bookshelf$/, unlessSilk("book", 3)],
  [/^ender_chest$/, unlessSilk("obsidian", 8)],
  [/^campfire$/, unlessSilk("charcoal", 2)],
  [/^soul_campfire$/, unlessSilk("soul_soil")],
  [/^creaking_heart$/, shards("resin_clump", 1, 3, 9)],
  [/_leaves$/, { keptBy: "either", drops: leaves }],
  [/^cobweb$/, { ...always("string"), keptBy: "either" }],
  [/^dead_bush$/, { ...always("stick", 0, 2), keptBy: "shears" }],
  [/^(tall_grass|large_fern)$/, { keptBy: "shears", drops: () => [some("wheat_seeds", 1, 1, 1 / 8)] }],
  [/^pitcher_crop$/, { drops: ({ property }) => [some(property("age") === "4" ? "pitcher_plant" : "pitcher_pod")] }],
  [
    /^composter$/,
    { drops: ({ name, property }) => [some(name), ...(property("level") === "8" ? [some("bone_meal")] : [])] },
  ],
  [
    /^(short_grass|fern)$/,
    { keptBy: "shears", drops: ({ fortune }) => [some("wheat_seeds", 1, 1 + 2 * fortune, 1 / 8)] },
  ],
  [/^wheat$/, crop("wheat_seeds", 7, some("wheat"))],
  [/^beetroots$/, crop("beetroot_seeds", 3, some("beetroot"))],
  [/^carrots$/, crop("carrot", 7, some("carrot"))],
  [/^potatoes$/, crop("potato", 7, some("potato"), some("poisonous_potato", 1, 1, 0.02))],
  [/(melon|pumpkin)_stem$/, { drops: stem }],
  [/^nether_wart$/, { drops: netherWart }],
  [/^sweet_berry_bush$/, { drops: berries }],
  [/^cocoa$/, { drops: ({ property }) => [some("cocoa_beans", property("age") === "2" ? 3 : 1)] }],
  [/^cave_vines/, { drops: ({ property }) => (property("berries") === "true" ? [some("glow_berries")] : []) }],
  [/^(weeping|twisting)_vines/, { keptBy: "either", drops: netherVine }],
  [/_mushroom_block$/, { keptBy: "silk_touch", drops: ({ name }) => [some(name.replace("_block", ""), 1, 2, 2 / 9)] }],
  [/^(?!dead_).*_coral_block$/, { keptBy: "silk_touch", drops: ({ name }) => [some(`dead_${name}`)] }],
  [/_candle_cake$|^candle_cake$/, { drops: ({ name }) => [some(name.replace("_cake", ""))] }],
  [/_cauldron$/, always("cauldron")],
  [/^kelp_plant$/, always("kelp")],
  [/^bamboo_sapling$/, always("bamboo")],
  [/^big_dripleaf_stem$/, always("big_dripleaf")],
  [/^chorus_plant$/, always("chorus_fruit", 0, 1)],
  [
    /^(vine|glow_lichen|hanging_roots|nether_sprouts|small_dripleaf|(tall_)?seagrass)$/,
    { keptBy: "shears", drops: nothing },
  ],
  [/^(bush|pale_hanging_moss)$|_dry_grass$/, { keptBy: "either", drops: nothing }],
  [
    /(?<!tinted_)glass(_pane)?$|^(packed_|blue_)?ice$|_coral(_fan|_wall_fan)?$|sculk|_bud$|^infested_/,
    { keptBy: "silk_touch", drops: nothing },
  ],
  [/^(bee_nest|turtle_egg|mushroom_stem|chiseled_bookshelf)$/, { keptBy: "silk_touch", drops: nothing }],
  [/^(cake|frogspawn|vault|budding_amethyst|reinforced_deepslate)$|spawner$|^suspicious_/, { drops: nothing }],
]);

/** What silk touch or shears give of the blocks that have no item of their own, or give another. */
function keptItem(name: string): string {
  const small = { tall_grass: "short_grass", large_fern: "fern", tall_seagrass: "seagrass" }[name];
  return small ?? name.replace(/^infested_|_plant$|wall_/, "");
}

/** The rolls that breaking a block makes, as data for a planner. Each half of a door or bed gives the whole. */
export function possibleDrops(table: BlockTable, state: number, tool: Slot): Drop[] {
  if (hardnessOf(table, state) === Infinity || !canHarvest(table, state, tool)) return [];
  const name = table.name(state);
  const property = (key: string) => table.property(state, key);
  const count = property("type") === "double" ? 2 : Number(property(countProperty(table, state) ?? "") ?? 1);
  const loot = lootOf(table, state);
  if (!loot) {
    const item = itemTable(table.version).forBlock(name);
    return item ? [some(item.name, count)] : [];
  }
  const silk = enchantmentLevel(tool, "silk_touch") > 0 && loot.keptBy !== "shears";
  const shears = tool?.name === "shears" && loot.keptBy !== "silk_touch";
  if (silk && name === "snow" && count === FULL_SNOW_LAYERS) return [some("snow_block")];
  if (loot.keptBy && (silk || shears))
    return [some(keptItem(name), /^(tall_(sea)?grass|large_fern)$/.test(name) ? 2 : count)];
  return loot.drops({ name, property, tool: tool?.name ?? "", fortune: enchantmentLevel(tool, "fortune") });
}

/** What breaking a block drops this time. */
export function dropsOf(table: BlockTable, state: number, tool: Slot, random: Random): ItemStack[] {
  const counts = new Map<string, number>();
  const add = (name: string, count: number) => counts.set(name, (counts.get(name) ?? 0) + count);
  for (const { name, least, most, chance, otherwise, fortune } of possibleDrops(table, state, tool)) {
    if (random.float() < chance) add(name, random.int(least, most) * Math.max(random.int(0, (fortune ?? 0) + 1), 1));
    else if (otherwise) add(otherwise, 1);
  }
  return [...counts].flatMap(([name, count]) => (count > 0 ? { name, count } : []));
}
