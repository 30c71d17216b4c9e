import type { BlockTable } from "../../world/blocks.ts";
import { Trait } from "../../world/traits.ts";
import { toolKindsOf } from "./dig.ts";
import { nameOf } from "./states.ts";
import { hasTag, ITEM_TAG_NAMES } from "./tags.ts";

type Membership = (table: BlockTable, state: number) => boolean;

/** The item tags that have a block tag of the same name and members. */
const LIKE_ITEM_TAGS =
  /(logs|stems|ores|doors|fences|buttons|slabs|stairs|plates)$|^(anvil|bamboo_blocks|beds|candles|fence_gates|leaves|logs_that_burn|planks|rails|sand|saplings|shulker_boxes|small_flowers|stone_bricks|terracotta|walls|wool|wool_carpets)$/;

/** Blocks that have no item, but are named like those of a tag. */
const NO_ITEMS = /^potted_|^bamboo_sapling$/;

const BY_NAME: Readonly<Record<string, RegExp>> = {
  all_signs: /_sign$/,
  banners: /_banner$/,
  base_stone_nether: /^(netherrack|basalt|blackstone)$/,
  base_stone_overworld: /^(stone|granite|diorite|andesite|tuff|deepslate)$/,
  campfires: /campfire$/,
  concrete_powder: /_concrete_powder$/,
  crops: /^(beetroots|carrots|potatoes|wheat|(melon|pumpkin)_stem|(torchflower|pitcher)_crop)$/,
  fire: /^(soul_)?fire$/,
  flower_pots: /^flower_pot$|^potted_/,
  ice: /(^|_)ice$/,
  impermeable: /glass$|^barrier$/,
  nylium: /_nylium$/,
  pressure_plates: /_pressure_plate$/,
  signs: /(?<!hanging)_sign$/,
  snow: /^(snow|snow_block|powder_snow)$/,
};

/** The game's own block tags that map makers have a use for. minecraft-data has none. */
const TAGS = new Map<string, Membership>([
  ["climbable", (table, state) => (table.traits[state] & Trait.Climbable) !== 0],
]);
for (const tag of ITEM_TAG_NAMES.filter((name) => LIKE_ITEM_TAGS.test(name))) {
  TAGS.set(tag, (table, state) => {
    const name = nameOf(table, state);
    return hasTag(name, tag) && !NO_ITEMS.test(name);
  });
}
for (const [tag, names] of Object.entries(BY_NAME)) TAGS.set(tag, (table, state) => names.test(nameOf(table, state)));
for (const tool of ["axe", "hoe", "pickaxe", "shovel"]) {
  TAGS.set(`mineable/${tool}`, (table, state) => toolKindsOf(table, state).includes(tool));
}

export const BLOCK_TAG_NAMES: readonly string[] = [...TAGS.keys()];

/** Undefined for a tag that is not one of `BLOCK_TAG_NAMES`. */
export function hasBlockTag(table: BlockTable, state: number, tag: string): boolean | undefined {
  return TAGS.get(tag)?.(table, state);
}
