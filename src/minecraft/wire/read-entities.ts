import { NO_ROW } from "../../core/rows.ts";
import type { Placement } from "../messages/down.ts";
import { gameData } from "../world/game-data.ts";
import { type ByteReader, checkFinite, shortAt } from "./bytes.ts";
import { DEGREES_PER_STEP, STEPS_PER_BLOCK } from "./numbers.ts";
import { placementAfter } from "./read-motion.ts";
import { riseOf, seatedAt } from "./seats.ts";
import { entityTypeOf, placeOf, type Session } from "./session.ts";
import { SAME_LOOK, sharedMove, sharedStep } from "./shared-moves.ts";

const STEP_BYTES = 6;
const LOOK_BYTES = 2;
const VELOCITY_BYTES = 24;
/** Along each axis, in blocks: what fits in a short. */
const LONGEST_STEP = 0x8000 / STEPS_PER_BLOCK;

/** Reads who else is in sight, and where. */
export function readEntities(session: Session): void {
  const { connection, version, playerNames, sighted, places, seats, post } = session;
  const { entities: entityTypes } = gameData(version);
  /** By entity: where its next step starts, if a teleport or a ride has since put it elsewhere. */
  const stepStarts = new Map<number, Placement>();

  function add(
    id: number,
    entityType: string,
    at: Placement,
    more: { name: string | null; blockState?: number; ownerId?: number },
  ): void {
    checkFinite(at.x, at.y, at.z);
    sighted.set(id, { type: entityType, mainhand: null, offhand: null });
    places.set(id, at);
    stepStarts.delete(id);
    seats.forget(id);
    if (id === session.lostVehicleId) session.lostVehicleId = null;
    post({ type: "addEntity", id, entityType, ...more, ...at });
  }

  connection.on("spawn_entity", ({ entityId, objectUUID, type, objectData, x, y, z, yaw, pitch }) => {
    const entityType = entityTypes[type]?.name ?? "unknown";
    const name = playerNames.get(objectUUID) ?? null;
    const at = { x, y, z, yaw: yaw * DEGREES_PER_STEP, pitch: pitch * DEGREES_PER_STEP };
    if (entityType === "falling_block") add(entityId, entityType, at, { name, blockState: objectData });
    else if (entityType === "fishing_bobber") add(entityId, entityType, at, { name, ownerId: objectData });
    else add(entityId, entityType, at, { name });
  });
  connection.on("spawn_entity_experience_orb", ({ entityId, x, y, z }) => {
    add(entityId, "experience_orb", { x, y, z, yaw: 0, pitch: 0 }, { name: null });
  });
  connection.on("entity_destroy", ({ entityIds }) => {
    for (const id of entityIds) {
      if (id === seats.byRider.get(session.entityId)?.vehicleId) session.lostVehicleId = id;
      seats.forget(id);
      places.delete(id);
      stepStarts.delete(id);
      if (sighted.delete(id)) post({ type: "removeEntity", id });
    }
  });
  readMoves(session, stepStarts);
  readRiders(session, stepStarts);
}

/** Seats riders, and takes those other than the player along with their vehicles. */
function readRiders(session: Session, stepStarts: Map<number, Placement>): void {
  const { connection, version, places, seats, post } = session;
  connection.on("set_passengers", ({ entityId: vehicleId, passengers }) => {
    const vehicleType = entityTypeOf(session, vehicleId);
    if (!vehicleType) return;
    const riders = new Map<number, number>();
    for (const id of passengers) {
      const type = entityTypeOf(session, id);
      if (type && id !== vehicleId) riders.set(id, riseOf(version, vehicleType, type));
    }
    seats.fill(vehicleId, riders);
    if (riders.has(session.entityId)) session.lostVehicleId = null;
  });

  session.beforeDelivery.push(() => {
    if (seats.byRider.size === 0) return;
    for (const [id, seat] of seats.byRider) {
      const [from, vehicle] = [places.get(id), placeOf(session, seat.vehicleId)];
      if (!from || !vehicle) continue;
      const { x, y, z } = seatedAt(vehicle, seat);
      if (x === from.x && y === from.y && z === from.z) continue;
      if (!stepStarts.has(id)) stepStarts.set(id, from);
      const move = sharedMove(id, x, y, z, from.yaw, from.pitch);
      places.set(id, move);
      post(move);
    }
  });
}

/** In a crowd these are nearly all that a server sends, so they are read straight from their bytes. */
function readMoves({ connection, places, post }: Session, stepStarts: Map<number, Placement>): void {
  function moveExactly(id: number, x: number, y: number, z: number, yaw: number, pitch: number): void {
    checkFinite(x, y, z, yaw, pitch);
    const move = sharedMove(id, x, y, z, yaw, pitch);
    places.set(id, move);
    post(move);
  }

  function takeStepStart(id: number, place: Placement): Placement {
    const start = stepStarts.get(id);
    stepStarts.delete(id);
    return start ? { ...start, yaw: place.yaw, pitch: place.pitch } : place;
  }

  function readStep(packet: ByteReader, moves: boolean, turns: boolean): void {
    const id = packet.varint();
    const row = places.find(id);
    if (row === NO_ROW) return;
    const place = places.byRow[row];
    const from = moves && stepStarts.size > 0 ? takeStepStart(id, place) : place;
    const { bytes } = packet;
    const at = packet.skip((moves ? STEP_BYTES : 0) + (turns ? LOOK_BYTES : 0));
    const dx = moves ? shortAt(bytes, at) : 0;
    const dy = moves ? shortAt(bytes, at + 2) : 0;
    const dz = moves ? shortAt(bytes, at + 4) : 0;
    const move = sharedStep(id, from, dx, dy, dz, turns ? shortAt(bytes, packet.offset - LOOK_BYTES) : SAME_LOOK);
    places.byRow[row] = move;
    post(move);
  }

  connection.onRaw("rel_entity_move", (packet) => readStep(packet, true, false));
  connection.onRaw("entity_look", (packet) => readStep(packet, false, true));
  connection.onRaw("entity_move_look", (packet) => readStep(packet, true, true));
  connection.onRaw("sync_entity_position", (packet) => {
    const id = packet.varint();
    if (!places.get(id)) return;
    const x = packet.double();
    const y = packet.double();
    const z = packet.double();
    packet.skip(VELOCITY_BYTES);
    moveExactly(id, x, y, z, packet.float(), packet.float());
    stepStarts.delete(id);
  });
  connection.on("entity_teleport", (packet) => {
    const from = places.get(packet.entityId);
    if (!from) return;
    const { x, y, z, yaw, pitch } = placementAfter(from, packet, packet.flags._value);
    moveExactly(packet.entityId, x, y, z, yaw, pitch);
    // The game counts the next step from where the entity was. Minestom counts from here, but sends this packet only
    // for a move that is too long for a step, which the game would follow with an exact position.
    const start = takeStepStart(packet.entityId, from);
    const longest = Math.max(Math.abs(x - start.x), Math.abs(y - start.y), Math.abs(z - start.z));
    if (longest < LONGEST_STEP) stepStarts.set(packet.entityId, start);
  });
}
