import { GAME_VERSIONS, type GameVersion, isAtLeast } from "../world/versions.ts";

/**
 * Where minecraft-data's names are not the game's. Its attribute ids agree with Minestom's registry, but many keep a
 * prefix that the game dropped in 1.21.2; and it spells effects as class names.
 */
const NAMES = {
  attribute: (name: string) => name.replace(/^(minecraft:)?((generic|player|zombie)\.)?/, ""),
  effect: (name: string) => (name === "BadLuck" ? "unluck" : name.replace(/(?<=.)(?=[A-Z])/g, "_")),
};

/** The game's own name for what minecraft-data calls `name`. */
export function gameName(kind: keyof typeof NAMES, name: string): string {
  return NAMES[kind](name).toLowerCase();
}

/** Whose packets they are. Minestom lays some out otherwise than the game's server does. */
export type Dialect = "game" | "minestom";

/** `type` and `field` name a place in minecraft-data's description of the protocol. A dot leads into a field. */
type Layout = [type: string, field: string, layout: unknown];

const holder = (type: string) => ["registryEntryHolder", { baseName: "id", otherwise: { name: "data", type } }];
const fields = (members: Record<string, unknown>) => [
  "container",
  Object.entries(members).map(([name, type]) => ({ name, type })),
];
const listOf = (type: unknown) => ["array", { countType: "varint", type }];
const oneOf = (...names: string[]) => ["mapper", { type: "varint", mappings: { ...names } }];
const TYPED_NBT = { type: "varint", data: "anonymousNbt" };
const GLOBAL_POS = fields({ dimensionName: "string", location: "position" });
/** The flags that say which parts a `player_info` packet holds, from the lowest bit up. */
const PLAYER_INFO_PARTS = [
  ...["add_player", "initialize_chat", "update_game_mode", "update_listed", "update_latency", "update_display_name"],
  ...["update_list_order", "update_hat"],
];
const EQUIPPABLE_SLOTS = ["main_hand", "feet", "legs", "chest", "head", "off_hand", "body", "saddle"];
const USE_ANIMATIONS = [
  ...["none", "eat", "drink", "block", "bow", "trident"],
  ...["crossbow", "spyglass", "toot_horn", "brush", "bundle", "spear"],
];

/** Where minecraft-data's layouts are not the game's. A later row for a field takes its place. */
const LAYOUTS: readonly [since: GameVersion, ...Layout][] = [
  ["1.21.4", "ChatType", "parameters", listOf(oneOf("sender", "target", "content"))],
  ["1.21.4", "packet_initialize_world_border", "speed", "varlong"],
  ["1.21.4", "packet_world_border_lerp_size", "speed", "varlong"],
  ["1.21.4", "packet_player_info", "action", ["bitflags", { type: "u8", flags: PLAYER_INFO_PARTS }]],
  ["1.21.4", "ItemBlockPredicate", "nbt", ["option", "anonymousNbt"]],
  ["1.21.4", "ItemBlockProperty", "minValue", ["option", "string"]],
  ["1.21.4", "ItemBlockProperty", "maxValue", ["option", "string"]],
  ["1.21.4", "ItemWrittenBookPage", "filteredContent", ["option", "anonymousNbt"]],
  ["1.21.4", "EntityMetadataPaintingVariant", "width", "varint"],
  ["1.21.4", "EntityMetadataPaintingVariant", "height", "varint"],
  ["1.21.4", "SlotComponent", "equippable.slot", oneOf(...EQUIPPABLE_SLOTS)],
  ["1.21.4", "entityMetadataEntry", "optional_global_pos", ["option", GLOBAL_POS]],
  ["1.21.8", "DataComponentMatchers", "partialMatchers", listOf(fields(TYPED_NBT))],
  ["1.21.8", "packet_chat_command_signed", "checksum", "u8"],
  ["1.21.8", "packet_common_custom_click_action", "nbt", "ByteArray"],
  ["1.21.11", "DataComponentMatchers", "partialMatchers", listOf(fields({ isPredicate: "bool", ...TYPED_NBT }))],
  ["1.21.11", "SlotComponent", "nbtData", fields(TYPED_NBT)],
  ["1.21.11", "SlotComponent", "consumable.animation", oneOf(...USE_ANIMATIONS)],
  ["26.1", "SlotComponent", "jukebox_playable", holder("JukeboxSongData")],
  ["26.1", "SlotComponent", "provides_banner_patterns", "IDSet"],
  ["26.1", "SlotComponent", "damage_type", "varint"],
  ["26.1", "SlotComponent", "damage_resistant", "IDSet"],
  ["26.1", "SlotComponent", "bypassedBy", ["option", "IDSet"]],
  ["26.1", "SlotComponent", "instrument", holder("InstrumentData")],
  ["26.1", "SlotComponent", "provides_trim_material", holder("ArmorTrimMaterial")],
  ["26.1", "SlotComponent", "chicken/variant", "varint"],
  ["26.1", "SlotComponent", "chicken/sound_variant", "varint"],
  ["26.1", "SlotComponent", "zombie_nautilus/variant", "varint"],
];

/** Where Minestom's layouts are not the game's. The game's own client cannot read these. */
const MINESTOM_LAYOUTS: readonly [versions: readonly GameVersion[], ...Layout][] = [
  [GAME_VERSIONS, "SlotComponent", "recipes", listOf("string")],
  [["1.21.4"], "packet_trade_list", "inputItem1", "Slot"],
  [["1.21.4"], "packet_trade_list", "inputItem2", ["option", "Slot"]],
  [["1.21.4"], "SlotComponent", "jukebox_playable.song", fields({ id: "varint" })],
  [["1.21.8", "1.21.11", "26.1"], "EntityMetadataPaintingVariant", "width", "i32"],
  [["1.21.8", "1.21.11", "26.1"], "EntityMetadataPaintingVariant", "height", "i32"],
  [["1.21.8", "1.21.11"], "SlotComponent", "chicken/variant", "varint"],
  [["1.21.11"], "SlotComponent", "damage_type", "varint"],
  [["1.21.11"], "SlotComponent", "zombie_nautilus/variant", "varint"],
  [["1.21.11", "26.1"], "SlotComponent", "nbtData", fields({ data: "anonymousNbt" })],
  [["26.1"], "SlotComponent", "container.contents", listOf("ItemStackTemplate")],
  [["26.1"], "SlotComponent", "jukebox_playable", fields({ hasHolder: "bool", song: holder("JukeboxSongData") })],
  [["26.1"], "SlotComponent", "provides_banner_patterns", fields({ name: "string" })],
];

/** A copy of minecraft-data's types with their faults mended. The originals are shared with other packages. */
export function correctLayouts(
  types: Readonly<Record<string, unknown>>,
  version: GameVersion,
  dialect: Dialect,
): Record<string, unknown> {
  const rows = [
    ...LAYOUTS.filter(([since]) => isAtLeast(version, since)),
    ...MINESTOM_LAYOUTS.filter(([versions]) => dialect === "minestom" && versions.includes(version)),
  ];
  const corrected = { ...types };
  for (const [, type, field, layout] of rows) {
    if (type in types) corrected[type] = withField(corrected[type], field.split("."), layout);
  }
  return corrected;
}

/** A field is a named member of a container, or a case of a switch. */
function withField(whole: unknown, [field, ...inner]: string[], layout: unknown): unknown {
  const changed = (old: unknown) => (inner.length > 0 ? withField(old, inner, layout) : layout);
  return JSON.parse(JSON.stringify(whole), (key, value) => {
    if (key === field) return changed(value);
    return value?.name === field && "type" in value ? { name: field, type: changed(value.type) } : value;
  });
}
