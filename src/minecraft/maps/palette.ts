import { z } from "zod";
import { TickhopError } from "../../core/errors.ts";
import { isKeyed, listOf } from "../../core/lists.ts";
import { didYouMean } from "../../core/validate.ts";
import type { BlockTable } from "../world/blocks.ts";
import { DEFAULT_VERSION, plainName } from "../world/versions.ts";

/** A block as a file of any game version since 1.13 spells it. */
export interface SavedBlock {
  name: string;
  properties: Readonly<Record<string, string>>;
}

const propertiesSchema = z.custom<SavedBlock["properties"]>(
  (tag) => isKeyed(tag) && Object.values(tag).every((value) => typeof value === "string"),
  "expected a compound of strings",
);

/** The palette of a chunk's section, a structure or a Litematica region. */
export const paletteSchema = listOf(z.object({ Name: z.string(), Properties: propertiesSchema.optional() }));

/** The game numbers its save formats; these are the "data versions" that matter here. */
export const DataVersion = {
  /** 17w47a gave blocks the names and properties that 1.13 came out with. */
  Flattening: 1451,
  V1_13_2: 1631,
  /** What a file that states none is taken for. */
  Newest: Number.MAX_SAFE_INTEGER,
} as const;

/** Tried when the table lacks the name, so a pair can be listed both ways. */
const OTHER_NAMES = new Map([
  ["sign", "oak_sign"], // 1.14
  ["wall_sign", "oak_wall_sign"], // 1.14
  ["grass_path", "dirt_path"], // 1.17
  ["grass", "short_grass"], // 1.20.3
  ["chain", "iron_chain"], // 1.21.9
  ["iron_chain", "chain"],
]);

const WALL_SIDES = new Map([
  ["true", "low"],
  ["false", "none"],
]);

const JIGSAW_ORIENTATIONS = new Map([
  ["down", "down_south"],
  ["up", "up_north"],
]);

export function statesOf(palette: z.output<typeof paletteSchema>, table: BlockTable, dataVersion: number): number[] {
  if (dataVersion < DataVersion.Flattening) {
    throw new TickhopError("it uses the block names of Minecraft 1.12 or older. Save it again in a newer version.");
  }
  return palette.map(({ Name, Properties = {} }) =>
    stateOf({ name: Name, properties: Properties }, table, dataVersion),
  );
}

/** The table's state for a block that an older or newer game saved. Properties that the block lacks are dropped. */
export function stateOf(saved: SavedBlock, table: BlockTable, dataVersion: number): number {
  const { name, properties } = translate(plainName(saved.name), saved.properties, dataVersion);
  const kind = table.kind(name) ?? table.kind(OTHER_NAMES.get(name) ?? name);
  if (!kind) {
    const hint = table.version === DEFAULT_VERSION ? "" : " If the map is newer, choose a newer game version.";
    const lack = `it holds the block ${JSON.stringify(name)}, which Minecraft ${table.version} does not have.`;
    throw new TickhopError(`${lack}${hint || didYouMean(name, table.names)}`);
  }
  let state = kind.defaultState;
  for (const { name: key } of kind.properties) {
    const value = properties[key];
    if (value === undefined) continue;
    const changed = table.with(state, key, value);
    // A note block's sound is no reason to refuse a map, and new versions keep adding some.
    if (changed === undefined && key !== "instrument") {
      const block = JSON.stringify(`${name}[${key}=${value}]`);
      throw new TickhopError(`it holds the block ${block}, which Minecraft ${table.version} does not have.`);
    }
    state = changed ?? state;
  }
  return state;
}

/** Where a property was renamed, gives both spellings: the table takes the one it knows. */
function translate(name: string, properties: SavedBlock["properties"], dataVersion: number): SavedBlock {
  // 1.14 gave this name to a new block.
  if (name === "stone_slab" && dataVersion <= DataVersion.V1_13_2) return { name: "smooth_stone_slab", properties };
  // 1.16: a wall's side has a height, and a jigsaw a top.
  if (name.endsWith("_wall")) {
    const sides = ["north", "east", "south", "west"].map((side) => [
      side,
      WALL_SIDES.get(properties[side]) ?? properties[side],
    ]);
    return { name, properties: { ...properties, ...Object.fromEntries(sides) } };
  }
  if (name === "jigsaw" && properties.facing) {
    return {
      name,
      properties: { orientation: JIGSAW_ORIENTATIONS.get(properties.facing) ?? `${properties.facing}_up` },
    };
  }
  // 1.17: a filled cauldron is a block of its own.
  if (name === "cauldron" && Number(properties.level) > 0) return { name: "water_cauldron", properties };
  // 1.20: so is the grown crop.
  if (name === "torchflower_crop" && properties.age === "2") return { name: "torchflower", properties };
  if (name === "creaking_heart") return { name, properties: { ...heartSpellings(properties), ...properties } };
  return { name, properties };
}

/** `creaking` in 1.21.2, `active` in 1.21.4, and `creaking_heart_state` from 1.21.5. */
function heartSpellings({ creaking, active, creaking_heart_state }: SavedBlock["properties"]) {
  const awake = creaking === "active" || active === "true" || creaking_heart_state === "awake";
  const asleep = creaking === "dormant" ? "dormant" : "uprooted";
  return { active: String(awake), creaking_heart_state: awake ? "awake" : asleep };
}
