import type { Vec3 } from "../../core/vec.ts";
import type { GameMode, Placement } from "../messages/down.ts";
import type { Difficulty } from "../messages/screen.ts";
import type { WireSlot, WireStack } from "./items.ts";
import type { Component, Tag } from "./text.ts";

export interface WorldState {
  /** An index into the `dimension_type` registry. */
  dimension: number;
  name: string;
  gamemode: GameMode;
}

export interface Modifier {
  /** The modifier's name, such as `minecraft:sprinting`. */
  uuid: string;
  amount: number;
  operation: number;
}

interface OfEntity {
  entityId: number;
}

/** In 256ths of a turn. */
export interface PackedLook {
  yaw: number;
  pitch: number;
}

/** `_value` holds the `Relative` bits. */
export interface Teleport extends Placement {
  dx: number;
  dy: number;
  dz: number;
  flags: { _value: number };
}

/** The library gives a 64-bit number as an object that converts to one. */
type Long = bigint | object;

export interface WireTrade {
  inputItem1: WireStack;
  inputItem2?: WireStack;
  outputItem: WireSlot;
  tradeDisabled: boolean;
  nbTradeUses: number;
  maximumNbTradeUses: number;
  specialPrice: number;
  priceMultiplier: number;
  demand: number;
}

export interface PlayerEntry {
  uuid: string;
  player?: { name: string; properties: { name: string; value: string; signature?: string }[] };
  gamemode?: number;
  listed?: number;
  latency?: number;
  displayName?: Tag;
}

export interface CommandNode {
  children: number[];
  redirectNode?: number;
  /** A literal has no parser. */
  extraNodeData?: { name: string; parser?: string };
}

export interface MovingBorder {
  oldDiameter: number;
  newDiameter: number;
  /** How long it moves for. */
  speed: number;
}

interface Sound {
  sound: { soundId?: number; data?: { soundName: string } };
  soundCategory: string;
  volume: number;
  pitch: number;
}

/** An id in the `chat_type` registry, or else the type itself. */
export interface ChatTypeHolder {
  chatType?: number;
  data?: { chat: { translationKey: string; parameters: ("sender" | "target" | "content")[] } };
}

interface OfWindow {
  windowId: number;
}

/** The packets that the library parses for a bot, under minecraft-data's names and with only the fields in use. */
export interface Packets {
  server_info: { response: string };
  encryption_begin: { serverId: string; publicKey: Buffer; verifyToken: Buffer; shouldAuthenticate: boolean };
  compress: { threshold: number };
  success: { uuid: string };
  login_plugin_request: { messageId: number };
  disconnect: { reason: Component };
  kick_disconnect: { reason: Component };
  keep_alive: { keepAliveId: Long };
  ping: { id: number };
  registry_data: { entries: { key: string; value?: Tag }[] };
  tags: { tags: { tagType: string; tags: { tagName: string; entries: number[] }[] }[] };

  code_of_conduct: { contents: string };
  add_resource_pack: { uuid: string; url: string };
  store_cookie: { key: string; value: Buffer };
  cookie_request: { cookie: string };
  transfer: { host: string; port: number };
  /** In configuration it is the dialog itself; in play, its id in the registry or else its `data`. */
  show_dialog: { dialog: Tag | { dialog?: number; data?: Tag } };

  login: OfEntity & { worldState: WorldState; enableRespawnScreen: boolean; viewDistance: number };
  respawn: { worldState: WorldState; copyMetadata: number };
  game_state_change: { reason: string; gameMode: number };
  update_view_distance: { viewDistance: number };
  update_view_position: { chunkX: number; chunkZ: number };
  unload_chunk: { chunkX: number; chunkZ: number };
  block_change: { location: Vec3; type: number };
  multi_block_change: { chunkCoordinates: Vec3; records: number[] };
  acknowledge_player_digging: { sequenceId: number };
  update_time: { age: Long } & (
    | { time: Long; tickDayTime: boolean }
    | { clockUpdates: { id: number; totalTicks: number; rate: number }[] }
  );
  set_ticking_state: { tick_rate: number; is_frozen: boolean };
  difficulty: { difficulty: Difficulty };
  initialize_world_border: MovingBorder & { x: number; z: number };
  world_border_center: { x: number; z: number };
  world_border_lerp_size: MovingBorder;
  world_border_size: { diameter: number };

  position: Teleport & { teleportId: number };
  player_rotation: { yaw: number; pitch: number; relativeYaw?: boolean; relativePitch?: boolean };
  face_player: Vec3 & { feet_eyes: number; entityId?: number; entity_feet_eyes?: number };
  explosion: { playerKnockback?: Vec3 };
  set_passengers: OfEntity & { passengers: number[] };
  entity_velocity: { velocity: Vec3 };
  update_health: { health: number; food: number; foodSaturation: number };
  entity_update_attributes: { properties: { key: string | number; value: number; modifiers: Modifier[] }[] };
  entity_effect: { effectId: number; amplifier: number };
  remove_entity_effect: { effectId: number };
  death_combat_event: { message: Tag };

  open_window: OfWindow & { inventoryType: number; windowTitle: Tag };
  open_horse_window: OfWindow;
  close_window: OfWindow;
  window_items: OfWindow & { stateId: number; items: WireSlot[]; carriedItem: WireSlot };
  set_slot: OfWindow & { stateId: number; slot: number; item: WireSlot };
  set_cursor_item: { contents: WireSlot };
  set_player_inventory: { slotId: number; contents: WireSlot };
  craft_progress_bar: OfWindow & { property: number; value: number };
  trade_list: OfWindow & { trades: WireTrade[] };
  set_cooldown: { cooldownGroup: string; cooldownTicks: number };
  held_item_slot: { slot: number };

  spawn_entity: OfEntity & Vec3 & PackedLook & { objectUUID: string; type: number; objectData: number };
  spawn_entity_experience_orb: OfEntity & Vec3;
  entity_teleport: OfEntity & Teleport;
  entity_destroy: { entityIds: number[] };
  entity_metadata: OfEntity & { metadata: { key: number; type: string; value: unknown }[] };
  entity_equipment: OfEntity & { equipments: { slot: number; item: WireSlot }[] };
  entity_status: OfEntity & { entityStatus: number };
  animation: OfEntity & { animation: number };
  damage_event: OfEntity & { sourceTypeId: number; sourceCauseId: number; sourceDirectId: number };
  collect: { collectedEntityId: number; collectorEntityId: number; pickupItemCount: number };

  player_chat: {
    senderUuid: string;
    signature?: Buffer;
    plainMessage: string;
    /** What the server has made of it. */
    unsignedChatContent?: Tag;
    type: ChatTypeHolder;
    networkName: Tag;
    networkTargetName?: Tag;
  };
  profileless_chat: { message: Tag; type: ChatTypeHolder; name: Tag; target?: Tag };
  system_chat: { content: Tag; isActionBar: boolean };
  declare_commands: { nodes: CommandNode[]; rootIndex: number };
  action_bar: { text: Tag };
  set_title_text: { text: Tag };
  set_title_subtitle: { text: Tag };
  sound_effect: Sound & Vec3;
  entity_sound_effect: Sound & OfEntity;

  player_info: { action: { update_display_name: boolean }; data: PlayerEntry[] };
  player_remove: { players: string[] };
  scoreboard_objective: { name: string; displayText?: Tag };
  scoreboard_display_objective: { position: number; name: string };
  scoreboard_score: { itemName: string; scoreName: string; value: number; display_name?: Tag };
  reset_score: { entity_name: string; objective_name?: string };
  /** Its mode is a number up to 1.21.4, and later a name. */
  teams: { team: string; mode: number | string; prefix?: Tag; suffix?: Tag; players?: string[] };
  boss_bar: { entityUUID: string; action: number; title?: Tag; health?: number; color?: number; dividers?: number };
}
