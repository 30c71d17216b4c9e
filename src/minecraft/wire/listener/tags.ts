import nbt from "prismarine-nbt";
import { BLOCK_TAG_NAMES, hasBlockTag } from "../../rules/items/block-tags.ts";
import { harvestToolsOf } from "../../rules/items/dig.ts";
import { hasTag, ITEM_TAG_NAMES, type ServerTags } from "../../rules/items/tags.ts";
import { blockTable } from "../../world/blocks.ts";
import { gameData } from "../../world/game-data.ts";
import { type GameVersion, plainName } from "../../world/versions.ts";
import { identifier, type Packet } from "./packer.ts";
import { registriesOf } from "./registries.ts";

// A game client has no tags of its own. It needs some to swim, climb and dig as the sandbox expects, and it refuses to
// play if its data names a tag that it was not sent. minecraft-data has none, so these are made from our own rules.

type Tags = Record<string, readonly number[]>;

/** By the field of a registry's entry that names a tag: the registry that the tag is of. */
const TAG_FIELDS: Readonly<Record<string, string>> = {
  biomes: "worldgen/biome",
  blocks: "block",
  dialogs: "dialog",
  exclusive_set: "enchantment",
  immune_blocks: "block",
  infiniburn: "block",
  primary_items: "item",
  supported_items: "item",
  timelines: "timeline",
  type: "entity_type",
};
/** Those that the items' own components name, which a client of 26.1 looks up as it joins. */
const NAMED_BY_ITEMS: Readonly<Record<string, readonly string[]>> = {
  damage_type: ["bypasses_shield", "is_explosion", "is_fire"],
  banner_pattern: [
    ...["bordure_indented", "creeper", "field_masoned", "flow", "flower"],
    ...["globe", "guster", "mojang", "piglin", "skull"],
  ].map((pattern) => `pattern_item/${pattern}`),
};
/** The `fluid` registry has the empty one, then each fluid as it flows and as a source. */
const FLUID_TAGS: Tags = { water: [1, 2], lava: [3, 4] };
/** As the tags spell them, and as the tools do. */
const TOOL_TIERS = { wooden: "wooden", gold: "golden", stone: "stone", copper: "copper", iron: "iron" };

/** `itemTags` are a game's own, which go with the usual ones. */
export function tagsPacket(version: GameVersion, itemTags: ServerTags = {}): Packet {
  const byRegistry: Record<string, Tags> = {
    block: blockTags(version),
    fluid: FLUID_TAGS,
    item: tagsOfItems(version, itemTags),
  };
  const timelines = registriesOf(version).get("timeline");
  // These make the sun and the moon move.
  if (timelines) byRegistry.timeline = { in_overworld: [...timelines.keys()] };
  for (const [registry, name] of namedTags(version)) byRegistry[registry] = { [name]: [], ...byRegistry[registry] };
  const tags = Object.entries(byRegistry).map(([registry, members]) => ({
    tagType: identifier(registry),
    tags: Object.entries(members).map(([name, entries]) => ({ tagName: identifier(name), entries })),
  }));
  return ["tags", { tags }];
}

function tagsOfItems(version: GameVersion, own: ServerTags): Tags {
  const idsOf = (isMember: (name: string) => boolean) =>
    gameData(version).itemsArray.flatMap(({ id, name }) => (isMember(name) ? id : []));
  return Object.fromEntries([
    ...ITEM_TAG_NAMES.map((tag) => [tag, idsOf((name) => hasTag(name, tag))]),
    ...Object.entries(own).map(([tag, names]) => [tag, idsOf((name) => names.includes(name))]),
  ]);
}

function blockTags(version: GameVersion): Tags {
  const table = blockTable(version);
  const { blocksArray, itemsByName } = gameData(version);
  const idsOf = (isMember: (state: number) => unknown) =>
    blocksArray.flatMap(({ id, defaultState }) => (isMember(defaultState) ? id : []));
  // A client leaves over an item whose `can_break` names a tag that it lacks.
  const tags: Tags = Object.fromEntries(
    BLOCK_TAG_NAMES.map((tag) => [tag, idsOf((state) => hasBlockTag(table, state, tag))]),
  );
  for (const [tier, material] of Object.entries(TOOL_TIERS)) {
    const pickaxe = `${material}_pickaxe`;
    if (!itemsByName[pickaxe]) continue;
    tags[`incorrect_for_${tier}_tool`] = idsOf((state) => {
      const tools = harvestToolsOf(table, state);
      return tools?.includes("diamond_pickaxe") && !tools.includes(pickaxe);
    });
  }
  return tags;
}

function namedTags(version: GameVersion): [registry: string, name: string][] {
  const named = Object.entries(NAMED_BY_ITEMS).flatMap(([registry, names]) =>
    names.map((name): [string, string] => [registry, name]),
  );
  for (const { value } of [...registriesOf(version).values()].flat()) {
    for (const [, field, name] of JSON.stringify(nbt.simplify(value)).matchAll(/"(\w+)":"#(minecraft:[\w/]+)"/g)) {
      if (TAG_FIELDS[field]) named.push([TAG_FIELDS[field], plainName(name)]);
    }
  }
  return named;
}
