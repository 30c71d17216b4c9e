import type { Placement } from "../../messages/down.ts";
import type { EntityMessage, EntityState } from "../../messages/entities.ts";
import type { Pose } from "../../physics/body.ts";
import { EQUIPMENT_SLOTS } from "../../rules/items/inventory.ts";
import { offlineUuid } from "../../sandbox/stage/player-list.ts";
import { gameData } from "../../world/game-data.ts";
import type { GameVersion } from "../../world/versions.ts";
import type { ItemIds } from "../items.ts";
import { DEGREES_PER_STEP, ON_FIRE, STEPS_PER_BLOCK, Status, USING_ITEM, USING_OFF_HAND } from "../numbers.ts";
import { writeText } from "../text.ts";
import type { Packet } from "./packer.ts";
import { registryId } from "./registries.ts";
import { wireSlot } from "./write-items.ts";

type Of<Type> = Extract<EntityMessage, { type: Type }>;
export type Move = Of<"moveEntity">;
/** Under minecraft-data's name for its key. */
type Field = readonly [key: string, type: string, value: unknown];

/** A step's parts have 16 bits. */
const MAX_STEPS = 0x7fff;
const POSE_IDS: Readonly<Record<Pose, number>> = { standing: 0, swimming: 3, crouching: 5 };
const SWING_IDS = { mainhand: 0, offhand: 3 };
const ALL_SKIN_LAYERS = 0x7f;

export function spawnPackets(message: Of<"addEntity">, version: GameVersion): Packet[] {
  const { id, entityType, name, blockState, ownerId, x, y, z } = message;
  const type = gameData(version).entitiesByName[entityType].id;
  const look = packedLook(message);
  // A client finds a player's name and skin in its list, by the UUID.
  const objectUUID = offlineUuid(name ?? `entity ${id}`);
  const objectData = blockState ?? ownerId ?? 0;
  const spawn = { entityId: id, objectUUID, type, x, y, z, ...look, headPitch: look.yaw, objectData };
  return [
    ["spawn_entity", { ...spawn, velocity: { x: 0, y: 0, z: 0 } }],
    ...metadataPackets(id, entityType, [["player_mode_customisation", "byte", ALL_SKIN_LAYERS]], version),
  ];
}

/** A move as a difference, counted between rounded positions so that rounding errors do not add up. */
export function stepPackets(to: Move, from: Placement, onGround: boolean): Packet[] {
  const [dX, dY, dZ] = [steps(from.x, to.x), steps(from.y, to.y), steps(from.z, to.z)];
  if (Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ)) > MAX_STEPS) return syncPackets(to, onGround);
  const look = packedLook(to);
  const before = packedLook(from);
  const moves = dX !== 0 || dY !== 0 || dZ !== 0;
  const turns = look.yaw !== before.yaw || look.pitch !== before.pitch;
  if (!moves && !turns) return [];
  const name = turns ? (moves ? "entity_move_look" : "entity_look") : "rel_entity_move";
  const step: Packet = [name, { entityId: to.id, dX, dY, dZ, ...look, onGround }];
  return look.yaw === before.yaw ? [step] : [step, headPacket(to)];
}

export function syncPackets(to: Move, onGround: boolean): Packet[] {
  return [["sync_entity_position", { ...to, entityId: to.id, dx: 0, dy: 0, dz: 0, onGround }], headPacket(to)];
}

export function statePackets({ id, state }: Of<"entityState">, entityType: string, ids: ItemIds): Packet[] {
  const packets = metadataPackets(id, entityType, fieldsOf(state, ids), ids.version);
  if (state.reeled) packets.push(["entity_status", { entityId: id, entityStatus: Status.ReeledIn }]);
  return packets;
}

/** Leaves out the fields that this kind of entity lacks. */
export function metadataPackets(id: number, entityType: string, fields: Field[], version: GameVersion): Packet[] {
  const keys = gameData(version).entitiesByName[entityType].metadataKeys ?? [];
  const metadata = fields
    .map(([key, type, value]) => ({ key: keys.indexOf(key), type, value }))
    .filter(({ key }) => key >= 0);
  return metadata.length > 0 ? [["entity_metadata", { entityId: id, metadata }]] : [];
}

/** What happens to an entity. */
export function eventPacket(
  message: Of<"removeEntity" | "equipment" | "entityHurt" | "entityDied" | "entitySwing" | "pickUp">,
  ids: ItemIds,
): Packet {
  const entityId = message.id;
  switch (message.type) {
    case "removeEntity":
      return ["entity_destroy", { entityIds: [entityId] }];
    case "equipment": {
      const equipments = [{ slot: EQUIPMENT_SLOTS.indexOf(message.slot), item: wireSlot(message.item, ids) }];
      return ["entity_equipment", { entityId, equipments }];
    }
    case "entityHurt": {
      const known = registryId(ids.version, "damage_type", message.cause);
      const sourceTypeId = known >= 0 ? known : registryId(ids.version, "damage_type", "generic");
      // Ids are sent plus one, and 0 is nobody.
      const [sourceCauseId, sourceDirectId] = [message.attackerId, message.directId].map((id) => (id ?? -1) + 1);
      return ["damage_event", { entityId, sourceTypeId, sourceCauseId, sourceDirectId }];
    }
    case "entityDied":
      return ["entity_status", { entityId, entityStatus: Status.Died }];
    case "entitySwing":
      return ["animation", { entityId, animation: SWING_IDS[message.hand] }];
    case "pickUp": {
      const { collectorId: collectorEntityId, count: pickupItemCount } = message;
      return ["collect", { collectedEntityId: entityId, collectorEntityId, pickupItemCount }];
    }
  }
}

function fieldsOf(state: Partial<EntityState>, ids: ItemIds): Field[] {
  const { health, absorption, pose, onFire, baby, customName, usingHand, item, hookedId, biting } = state;
  const fields: Field[] = [];
  if (health !== undefined) fields.push(["health", "float", health]);
  if (absorption !== undefined) fields.push(["player_absorption", "float", absorption]);
  if (pose !== undefined) fields.push(["pose", "pose", POSE_IDS[pose]]);
  if (onFire !== undefined) fields.push(["shared_flags", "byte", onFire ? ON_FIRE : 0]);
  if (baby !== undefined) fields.push(["baby", "boolean", baby]);
  if (customName !== undefined) {
    fields.push(["custom_name", "optional_component", customName ? writeText(customName.rich) : undefined]);
  }
  if (usingHand !== undefined) {
    const flags = (usingHand ? USING_ITEM : 0) | (usingHand === "offhand" ? USING_OFF_HAND : 0);
    fields.push(["living_entity_flags", "byte", flags]);
  }
  if (hookedId !== undefined) fields.push(["hooked_entity", "int", (hookedId ?? -1) + 1]);
  if (biting !== undefined) fields.push(["biting", "boolean", biting]);
  // A dropped item has the one key, and a thrown one the other.
  if (item !== undefined)
    for (const key of ["item", "item_stack"]) fields.push([key, "item_stack", wireSlot(item, ids)]);
  return fields;
}

function steps(from: number, to: number): number {
  return Math.round(to * STEPS_PER_BLOCK) - Math.round(from * STEPS_PER_BLOCK);
}

function packedLook({ yaw, pitch }: Placement): { yaw: number; pitch: number } {
  const pack = (degrees: number) => (Math.round(degrees / DEGREES_PER_STEP) << 24) >> 24;
  return { yaw: pack(yaw), pitch: pack(pitch) };
}

function headPacket(to: Move): Packet {
  return ["entity_head_rotation", { entityId: to.id, headYaw: packedLook(to).yaw }];
}
