// What the protocol's numbers stand for, to the client and the listener alike.
import type { GameMode } from "../messages/down.ts";

/** An entity's step is sent in 4096ths of a block, its look in 256ths of a turn, and a sound's place in eighths. */
export const STEPS_PER_BLOCK = 4096;
export const DEGREES_PER_STEP = 360 / 256;
export const SOUND_STEPS_PER_BLOCK = 8;

// The bits of a movement packet's flags.
export const ON_GROUND = 1;
export const HIT_WALL = 2;

// A bit of an entity's `shared_flags`, and two of its `living_entity_flags`.
export const ON_FIRE = 1;
export const USING_ITEM = 1;
export const USING_OFF_HAND = 2;

/** The `status` of a `block_dig` packet, which also carries actions that have nothing to do with blocks. */
export const DIG_STATUS = {
  start: 0,
  cancel: 1,
  finish: 2,
  dropStack: 3,
  dropOne: 4,
  release: 5,
  swapHands: 6,
  jab: 7,
};

/** What `use_entity` does, up to 1.21.11. */
export const enum Mouse {
  Interact = 0,
  Attack = 1,
  InteractAt = 2,
}

/** What `entity_status` tells of. */
export const enum Status {
  Died = 3,
  FinishedUsingItem = 9,
  NoOperator = 24,
  Operator = 28,
  ReeledIn = 31,
  SwappedHands = 55,
}

export const enum BarAction {
  Add = 0,
  Remove = 1,
  Progress = 2,
  Title = 3,
  Style = 4,
}

const TEAM_COLORS = [
  ...["black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray"],
  ...["dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white"],
];

// Each in the order of its ids, which is the same in every supported version.
export const GAME_MODES: readonly GameMode[] = ["survival", "creative", "adventure", "spectator"];
export const DISPLAY_SLOTS = ["list", "sidebar", "below_name", ...TEAM_COLORS.map((color) => `sidebar.team.${color}`)];
export const TEAM_MODES = ["add", "remove", "change", "join", "leave"];
export const BAR_COLORS = ["pink", "blue", "red", "green", "yellow", "purple", "white"];
export const BAR_STYLES = ["progress", "notched_6", "notched_10", "notched_12", "notched_20"];
export const MENU_TYPES: readonly string[] = [
  ...["generic_9x1", "generic_9x2", "generic_9x3", "generic_9x4", "generic_9x5", "generic_9x6", "generic_3x3"],
  ...["crafter_3x3", "anvil", "beacon", "blast_furnace", "brewing_stand", "crafting", "enchantment", "furnace"],
  ...["grindstone", "hopper", "lectern", "loom", "merchant", "shulker_box", "smithing", "smoker"],
  ...["cartography_table", "stonecutter"],
];

const BRAND = "tickhop";
/** The `custom_payload` with which either end says what program it is: the name after its length. */
export const BRAND_PAYLOAD = { channel: "minecraft:brand", data: Buffer.of(BRAND.length, ...Buffer.from(BRAND)) };
