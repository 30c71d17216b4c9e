import type { Placement } from "../messages/down.ts";
import type { Movement } from "../messages/up.ts";
import { Key } from "../physics/keys.ts";
import { codecFor } from "./codec.ts";
import { FEATURES } from "./features.ts";
import { HIT_WALL, ON_GROUND } from "./numbers.ts";
import type { Session } from "./session.ts";

/** A client reports its position after a move longer than this, in blocks, and otherwise every so many ticks. */
const LEAST_MOVE = 2e-4;
const POSITION_REMINDER_TICKS = 20;

/** Holds the longest movement packet. The connection copies it at once, so all bots can share it. */
const packet = Buffer.alloc(34);

/** Tells the server of keys and movement. These packets go out every tick, so their bytes are written directly. */
export class MoveWriter {
  readonly #session: Session;
  readonly #ids: Readonly<Record<"flying" | "position" | "look" | "both" | "input" | "tickEnd", number>>;
  /** What the server was last told. A client sends only what has changed. */
  readonly #told = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, flags: 0, keys: 0, sprinting: false };
  #ticksSincePosition = 0;
  #isNewInWorld = true;

  constructor(session: Session) {
    this.#session = session;
    const id = (name: string) => codecFor(session.version, "play", "toServer").names.indexOf(name);
    const moves = { flying: id("flying"), position: id("position"), look: id("look"), both: id("position_look") };
    this.#ids = { ...moves, input: id("player_input"), tickEnd: id("tick_end") };
  }

  /** On a change of dimension, unlike a death, the server keeps the player's keys and sprint. */
  enterWorld(keepsInput: boolean): void {
    Object.assign(this.#told, { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, flags: 0 });
    if (!keepsInput) Object.assign(this.#told, { keys: 0, sprinting: false });
    this.#ticksSincePosition = 0;
    this.#isNewInWorld = true;
  }

  /** Answers a teleport, or with `withPosition` false a turn. */
  answer(placement: Placement, withPosition: boolean): void {
    this.#writePlacement(placement, withPosition, true, 0);
  }

  move(movement: Movement): void {
    const session = this.#session;
    const told = this.#told;
    const { x, y, z } = movement;
    session.self = movement;
    // The server knows where a passenger is, and a passenger does not sprint.
    const riding = session.seats.byRider.has(session.entityId);
    this.#writeInput(movement.keys, riding ? told.sprinting : movement.sprinting);
    // A client starts at rest, and so meets the ground in its second tick. Minestom would miss it in the first, since
    // it ignores the flags of a position that it already has.
    const onGround = movement.onGround && !this.#isNewInWorld;
    this.#isNewInWorld = false;
    const flags = (onGround ? ON_GROUND : 0) | (movement.hitWall ? HIT_WALL : 0);
    const distanceSquared = (x - told.x) * (x - told.x) + (y - told.y) * (y - told.y) + (z - told.z) * (z - told.z);
    const overdue = ++this.#ticksSincePosition >= POSITION_REMINDER_TICKS;
    const moved = !riding && (overdue || distanceSquared > LEAST_MOVE * LEAST_MOVE);
    const yaw = Math.fround(movement.yaw);
    const pitch = Math.fround(movement.pitch);
    const turned = riding || yaw !== told.yaw || pitch !== told.pitch;
    if (moved || turned || flags !== told.flags) this.#writePlacement(movement, moved, turned, flags);

    told.yaw = yaw;
    told.pitch = pitch;
    told.flags = flags;
    if (!moved) return;
    session.meters.visit(Math.floor(x) >> 4, Math.floor(z) >> 4);
    told.x = x;
    told.y = y;
    told.z = z;
    this.#ticksSincePosition = 0;
  }

  endTick(): void {
    packet[0] = this.#ids.tickEnd;
    this.#session.connection.writeRaw(packet, 1);
  }

  #writeInput(keys: number, sprinting: boolean): void {
    const session = this.#session;
    const told = this.#told;
    session.sneaking = (keys & Key.Sneak) !== 0;
    if ((keys ^ told.keys) & Key.Sneak && FEATURES[session.version].sneakAction) {
      this.#writeEntityAction(session.sneaking ? "start_sneaking" : "stop_sneaking");
    }
    if (keys !== told.keys) {
      packet[0] = this.#ids.input;
      packet[1] = keys;
      session.connection.writeRaw(packet, 2);
    }
    if (sprinting !== told.sprinting) this.#writeEntityAction(sprinting ? "start_sprinting" : "stop_sprinting");
    told.keys = keys;
    told.sprinting = sprinting;
  }

  #writeEntityAction(actionId: string): void {
    this.#session.connection.write("entity_action", { entityId: this.#session.entityId, actionId, jumpBoost: 0 });
  }

  #writePlacement({ x, y, z, yaw, pitch }: Placement, moved: boolean, turned: boolean, flags: number): void {
    const ids = this.#ids;
    packet[0] = moved ? (turned ? ids.both : ids.position) : turned ? ids.look : ids.flying;
    let at = 1;
    if (moved) at = packet.writeDoubleBE(z, packet.writeDoubleBE(y, packet.writeDoubleBE(x, at)));
    if (turned) at = packet.writeFloatBE(pitch, packet.writeFloatBE(yaw, at));
    packet[at] = flags;
    this.#session.connection.writeRaw(packet, at + 1);
  }
}
