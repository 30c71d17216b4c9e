import { clamp, length2, type Vec3 } from "../../core/vec.ts";
import { MAX_SPEED, type Placement, Relative, type Velocity } from "../messages/down.ts";
import { POSE_EYE_HEIGHT } from "../physics/body.ts";
import { entitySize } from "../rules/entities.ts";
import { WORLD_LIMIT } from "../world/world.ts";
import { FEATURES } from "./features.ts";
import type { Packets, Teleport } from "./packets.ts";
import { seatedAt } from "./seats.ts";
import { entityTypeOf, onOwn, placeOf, type Session } from "./session.ts";
import type { SetBackJudge } from "./set-backs.ts";

/** Ids for the teleports that stand for other packets. A client answers a turn with its look, and a shove not at all. */
export const TURN_ID = -0x7fffffff;
const SHOVE_ID = TURN_ID - 1;

const POSITION = Relative.X | Relative.Y | Relative.Z;
const LOOK = Relative.Yaw | Relative.Pitch;
const VELOCITY = Relative.VelocityX | Relative.VelocityY | Relative.VelocityZ;
const NO_CHANGE = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, vx: 0, vy: 0, vz: 0 };
const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Reads every way in which a server moves the player. `onTeleport` hears of each that must be confirmed. */
export function readMotion(session: Session, setBacks: SetBackJudge, onTeleport: (id: number) => void): void {
  const { connection, version, seats, post } = session;

  function teleport(id: number, relative: number, change: Partial<Placement & Velocity>, setBack = false): void {
    const message = { type: "teleport", id, relative, setBack, ...NO_CHANGE, ...change } as const;
    session.self = placementAfter(session.self, message, relative);
    post(message);
  }

  connection.on("position", (packet) => {
    const relative = packet.flags._value;
    // A rider only confirms it, from where it is.
    if (seats.byRider.has(session.entityId)) teleport(packet.teleportId, POSITION | LOOK | VELOCITY, {});
    else teleport(packet.teleportId, relative, changeOf(packet), setBacks.isSetBack(packet, relative));
    onTeleport(packet.teleportId);
  });
  connection.onRaw("entity_teleport", (bytes) => {
    // A vehicle that is sent far away may leave its rider's sight first. Its teleport is then the rider's.
    const id = bytes.varint();
    if (id !== session.entityId && id !== session.lostVehicleId) return;
    const packet = connection.parse<Teleport>();
    teleport(SHOVE_ID, packet.flags._value, changeOf(packet));
  });
  connection.on("player_rotation", ({ yaw, pitch, relativeYaw, relativePitch }) => {
    const relative = (relativeYaw ? Relative.Yaw : 0) | (relativePitch ? Relative.Pitch : 0);
    teleport(TURN_ID, POSITION | VELOCITY | relative, { yaw: finite(yaw), pitch: finite(pitch) });
  });
  connection.on("face_player", (packet) => {
    const { self, sneaking } = session;
    const { x, y, z } = pointToFace(session, packet);
    const height = packet.feet_eyes ? POSE_EYE_HEIGHT[sneaking ? "crouching" : "standing"] : 0;
    const yaw = Math.atan2(self.x - x, z - self.z) * DEGREES_PER_RADIAN;
    const pitch = Math.atan2(self.y + height - y, length2(x - self.x, z - self.z)) * DEGREES_PER_RADIAN;
    teleport(SHOVE_ID, POSITION | VELOCITY, { yaw: finite(yaw), pitch: finite(pitch) });
  });
  connection.on("explosion", ({ playerKnockback: push }) => {
    if (!push) return;
    teleport(SHOVE_ID, POSITION | LOOK | VELOCITY, { vx: speed(push.x), vy: speed(push.y), vz: speed(push.z) });
  });
  onOwn(session, "entity_velocity", ({ velocity: { x, y, z } }) => {
    const units = FEATURES[version].velocityUnits;
    post({ type: "velocity", vx: speed(x / units), vy: speed(y / units), vz: speed(z / units) });
  });

  session.beforeDelivery.push(() => {
    const seat = seats.byRider.get(session.entityId);
    const vehicle = seat && session.places.get(seat.vehicleId);
    if (vehicle) teleport(SHOVE_ID, LOOK, inWorld(seatedAt(vehicle, seat)));
  });
}

/** Where a teleport leads, of which the `relative` parts add to what was. */
export function placementAfter(from: Placement, { x, y, z, yaw, pitch }: Placement, relative: number): Placement {
  return {
    x: relative & Relative.X ? from.x + x : x,
    y: relative & Relative.Y ? from.y + y : y,
    z: relative & Relative.Z ? from.z + z : z,
    yaw: relative & Relative.Yaw ? from.yaw + yaw : yaw,
    pitch: relative & Relative.Pitch ? from.pitch + pitch : pitch,
  };
}

/** The packet's own point is for an entity that is out of sight. Minestom gives its feet there, whatever is meant. */
function pointToFace(session: Session, packet: Packets["face_player"]): Vec3 {
  const { entityId: id, entity_feet_eyes: atEyes } = packet;
  if (id === undefined) return packet;
  const [type, place] = [entityTypeOf(session, id), placeOf(session, id)];
  if (!type || !place) return packet;
  return { ...place, y: place.y + (atEyes ? entitySize(session.version, type).eyeHeight : 0) };
}

function changeOf({ x, y, z, yaw, pitch, dx, dy, dz }: Teleport): Placement & Velocity {
  if (![x, y, z].every(Number.isFinite)) throw new Error("its position is not a number");
  // flying-squid sends NaN for the fields that it does not know.
  return {
    ...inWorld({ x, y, z }),
    yaw: finite(yaw),
    pitch: finite(pitch),
    vx: speed(dx),
    vy: speed(dy),
    vz: speed(dz),
  };
}

function inWorld(pos: Vec3): Vec3 {
  const [x, y, z] = [pos.x, pos.y, pos.z].map((blocks) => clamp(blocks, -WORLD_LIMIT, WORLD_LIMIT));
  return { x, y, z };
}

function speed(value: number): number {
  return clamp(finite(value), -MAX_SPEED, MAX_SPEED);
}

function finite(value: number): number {
  return Number.isFinite(value) ? value : 0;
}
