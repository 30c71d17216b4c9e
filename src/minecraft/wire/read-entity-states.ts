import type { EntityState } from "../messages/entities.ts";
import type { Pose } from "../physics/body.ts";
import { EQUIPMENT_SLOTS } from "../rules/items/inventory.ts";
import type { EquipmentSlot, Hand, Slot } from "../rules/items/stack.ts";
import { gameData } from "../world/game-data.ts";
import { readSlot, type WireSlot } from "./items.ts";
import { ON_FIRE, Status, USING_ITEM, USING_OFF_HAND } from "./numbers.ts";
import { entityTypeOf, itemIdsOf, registryName, type Session } from "./session.ts";
import { readText, type Tag } from "./text.ts";

/** By id. Gliding and spinning have a swimmer's box; all that are left out count as standing. */
const POSES: Readonly<Record<number, Pose>> = { 1: "swimming", 3: "swimming", 4: "swimming", 5: "crouching" };
/** By the id of the animation. */
const SWINGS: Readonly<Record<number, Hand>> = { 0: "mainhand", 3: "offhand" };

/** Reads what can be seen of entities, the player among them, and what happens to them. */
export function readEntityStates(session: Session): void {
  const { connection, sighted, post } = session;

  function equip(id: number, slot: EquipmentSlot, item: Slot): void {
    const entity = sighted.get(id);
    if (entity && (slot === "mainhand" || slot === "offhand")) entity[slot] = item;
    post({ type: "equipment", id, slot, item });
  }

  connection.on("entity_equipment", ({ entityId, equipments }) => {
    for (const { slot, item } of equipments) {
      // The later slots hold a horse's armour and saddle.
      if (slot < EQUIPMENT_SLOTS.length) equip(entityId, EQUIPMENT_SLOTS[slot], readSlot(item, itemIdsOf(session)));
    }
  });
  connection.on("entity_status", ({ entityId: id, entityStatus: status }) => {
    const entity = sighted.get(id);
    if (status === Status.Died) post({ type: "entityDied", id });
    else if (status === Status.FinishedUsingItem && id === session.entityId) post({ type: "finishUsingItem" });
    else if (status === Status.ReeledIn) post({ type: "entityState", id, state: { reeled: true } });
    else if (status === Status.SwappedHands && entity) {
      const { mainhand, offhand } = entity;
      equip(id, "mainhand", offhand);
      equip(id, "offhand", mainhand);
    }
  });
  connection.on("animation", ({ entityId: id, animation }) => {
    if (SWINGS[animation]) post({ type: "entitySwing", id, hand: SWINGS[animation] });
  });
  connection.on("damage_event", ({ entityId: id, sourceTypeId, sourceCauseId, sourceDirectId }) => {
    const cause = registryName(session, "damage_type", sourceTypeId) ?? "generic";
    // Ids are sent plus one, and 0 is nobody.
    const [attackerId, directId] = [sourceCauseId, sourceDirectId].map((sent) => (sent === 0 ? null : sent - 1));
    post({ type: "entityHurt", id, cause, attackerId, directId });
  });
  connection.on("collect", ({ collectedEntityId: id, collectorEntityId: collectorId, pickupItemCount: count }) => {
    post({ type: "pickUp", id, collectorId, count });
  });
  readMetadata(session);
}

function readMetadata(session: Session): void {
  const { connection, version, post } = session;
  const { entitiesByName } = gameData(version);

  connection.on("entity_metadata", ({ entityId: id, metadata }) => {
    const isOwn = id === session.entityId;
    const keys = entitiesByName[entityTypeOf(session, id) ?? ""]?.metadataKeys ?? [];
    const state: Partial<EntityState> = {};
    for (const { key, type, value } of metadata) {
      // With its type, since a server may send a key that it meant for another kind of entity.
      const field = `${keys[key]} ${type}`;
      if (type === "float" && !Number.isFinite(value)) continue;
      if (isOwn && field === "air_supply int") post({ type: "air", air: value as number });
      else Object.assign(state, stateOf(field, value, session));
    }
    if (Object.keys(state).length > 0) post({ type: "entityState", id, state });
  });
}

function stateOf(field: string, value: unknown, session: Session): Partial<EntityState> | null {
  const number = value as number;
  switch (field) {
    case "shared_flags byte":
      return { onFire: (number & ON_FIRE) !== 0 };
    case "pose pose":
      return { pose: POSES[number] ?? "standing" };
    case "health float":
      return { health: number };
    case "player_absorption float":
      return { absorption: number };
    case "baby boolean":
      return { baby: value as boolean };
    case "custom_name optional_component":
      return { customName: value ? readText(value as Tag, session.version) : null };
    case "living_entity_flags byte":
      return { usingHand: number & USING_ITEM ? (number & USING_OFF_HAND ? "offhand" : "mainhand") : null };
    case "hooked_entity int":
      // The id is sent plus one, and 0 is nobody.
      return { hookedId: number === 0 ? null : number - 1 };
    case "biting boolean":
      return { biting: value as boolean };
    case "item item_stack":
    case "item_stack item_stack":
      return { item: readSlot(value as WireSlot, itemIdsOf(session)) };
    default:
      return null;
  }
}
