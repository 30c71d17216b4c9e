import type { DownMessage, Placement } from "../messages/down.ts";
import type { Slot } from "../rules/items/stack.ts";
import type { GameVersion } from "../world/versions.ts";
import type { Connection } from "./connection.ts";
import type { ItemIds } from "./items.ts";
import type { Meters } from "./meters.ts";
import type { ConnectSettings } from "./options.ts";
import type { Packets } from "./packets.ts";
import type { Places } from "./places.ts";
import type { Seats } from "./seats.ts";
import type { Tag } from "./text.ts";

/** What all the bots on one server share. */
export interface Venue {
  readonly settings: ConnectSettings;
  readonly version: GameVersion;
  readonly meters: Meters;
  /** The server has asked its clients for this many ticks a second. */
  setTickRate(rate: number): void;
  /** Tells the user of something that stops no bot, once for each `topic`. */
  warn(topic: string, text: string): void;
}

/** An entry's place is its id. */
export interface Registry {
  /** Plain names. */
  readonly names: readonly string[];
  readonly values: readonly (Tag | undefined)[];
}

/** An entity in sight. */
export interface Sighted {
  readonly type: string;
  mainhand: Slot;
  offhand: Slot;
}

/** What the readers of one connection's packets share. Each reader listens on the connection, and posts messages. */
export interface Session extends Venue {
  readonly connection: Connection;
  /** By plain name, such as `dimension_type`. */
  readonly registries: Map<string, Registry>;
  /** By UUID. */
  readonly playerNames: Map<string, string>;
  readonly sighted: Map<number, Sighted>;
  /** Most moves are sent as differences. */
  readonly places: Places;
  readonly seats: Seats;
  /** Called just before the bot takes its messages, for what a client works out by itself as time passes. */
  readonly beforeDelivery: (() => void)[];
  /** Called as the player leaves for another server, to take back what this one has shown it. */
  readonly onLeaving: (() => void)[];
  /** The player's own. */
  entityId: number;
  /** Where the player last said that it was, or was last put. */
  self: Placement;
  sneaking: boolean;
  /** The player's vehicle, if that went out of sight under it. */
  lostVehicleId: number | null;
  /** The menu that the server has open for the player, other than its inventory. */
  menuId: number | null;
  post(message: DownMessage): void;
}

export function registryName({ registries }: Session, registry: string, id: number | undefined): string | undefined {
  return registries.get(registry)?.names[id ?? -1];
}

/** Of the player or of an entity in sight. */
export function entityTypeOf({ entityId, sighted }: Session, id: number): string | undefined {
  return id === entityId ? "player" : sighted.get(id)?.type;
}

/** Of the player or of an entity in sight. */
export function placeOf({ entityId, self, places }: Session, id: number): Placement | undefined {
  return id === entityId ? self : places.get(id);
}

export function itemIdsOf({ version, registries }: Session): ItemIds {
  return { version, enchantments: registries.get("enchantment")?.names ?? [] };
}

/** Listens to a packet that begins with an entity's id, and parses it only if that is the player's own. */
export function onOwn<Name extends keyof Packets>(
  session: Session,
  name: Name,
  handler: (packet: Packets[Name]) => void,
): void {
  session.connection.onRaw(name, (packet) => {
    if (packet.varint() === session.entityId) handler(session.connection.parse());
  });
}
