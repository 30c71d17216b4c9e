import type { Random } from "../../core/random.ts";
import { distance, type Vec3 } from "../../core/vec.ts";
import type { DownMessage, Placement } from "../messages/down.ts";
import type { EntityState } from "../messages/entities.ts";
import { Body } from "../physics/body.ts";
import { type EntityKind, entityKinds } from "../rules/entities.ts";
import type { Look } from "../rules/look.ts";
import type { Level } from "./level.ts";
import type { Player } from "./player.ts";
import type { Server } from "./server.ts";

/** Everybody hears at once of a move longer than this, such as a teleport. In blocks. */
const LEAP = 1;

/** Anything in a level that players see come, move and go. */
export abstract class Entity {
  abstract readonly type: string;
  /** A player's name, or null. */
  readonly name: string | null = null;
  /** A falling block's. */
  readonly blockState?: number;
  /** A fishing bobber's. */
  readonly ownerId?: number;
  readonly server: Server;
  /** Any but a player has a `SizedBody`. */
  body = new Body();
  /** The players who have it in view. */
  readonly watchers = new Set<Player>();
  /** Those of them who hear of every move. */
  readonly nearWatchers = new Set<Player>();
  /** The rest of them. */
  readonly farWatchers = new Set<Player>();
  /** The chunk that the level last filed it under. */
  chunkX = 0;
  chunkZ = 0;
  /** Whether it is in no level: not yet, or no longer. */
  removed = true;
  #state: Partial<EntityState> = {};
  #shown: (DownMessage & Placement) | undefined;
  #shownAfar: Placement | undefined;

  constructor(
    readonly id: number,
    public level: Level,
  ) {
    this.server = level.server;
  }

  get alive(): boolean {
    return !this.removed;
  }

  /** Whether players nearby are told of it. */
  get visible(): boolean {
    return true;
  }

  get kind(): EntityKind | undefined {
    return entityKinds(this.level.world.table.version).get(this.type);
  }

  /** What messages call it. */
  get displayName(): string {
    return this.name ?? this.#state.customName?.text ?? this.kind?.displayName ?? this.type;
  }

  /** What its watchers have been told of it. */
  get state(): Readonly<Partial<EntityState>> {
    return this.#state;
  }

  get placement(): Placement {
    const { x, y, z, yaw, pitch } = this.body;
    return { x, y, z, yaw, pitch };
  }

  /** The game's seeded stream for a purpose. */
  random(purpose: string): Random {
    return this.server.random(purpose);
  }

  /** Its own part of a tick. */
  abstract tick(): void;

  /** As by the `kill` command. */
  kill(): void {
    this.level.remove(this);
  }

  /** Without a `look`, it keeps its own. It arrives at rest, and a fall begins anew. */
  teleport({ x, y, z }: Vec3, look?: Look): void {
    Object.assign(this.body, { x, y, z, vx: 0, vy: 0, vz: 0, fallDistance: 0, onGround: false }, look);
    this.level.moved(this);
  }

  /** Adds a fishing line's pull to its velocity. */
  tug({ x, y, z }: Vec3): void {
    this.body.vx += x;
    this.body.vy += y;
    this.body.vz += z;
  }

  /** Takes it to a place in any world. */
  changeLevel(level: Level, pos: Vec3, look?: Look): void {
    const crosses = level !== this.level;
    if (crosses) this.level.remove(this);
    this.level = level;
    this.teleport(pos, look);
    if (crosses) level.add(this);
  }

  /** Sends a message to all who see it. */
  show(message: DownMessage): void {
    for (const watcher of this.watchers) watcher.send(message);
  }

  /** Tells those who see it, now or later. */
  setState(state: Partial<EntityState>): void {
    this.#state = { ...this.#state, ...state };
    if (!this.removed) this.show({ type: "entityState", id: this.id, state });
  }

  /** Sends a player who has just caught sight of it all that there is to see. */
  introduce(watcher: Player): void {
    const { id, type, name, blockState, ownerId } = this;
    const block = blockState === undefined ? {} : { blockState };
    const owner = ownerId === undefined ? {} : { ownerId };
    watcher.send({ type: "addEntity", id, entityType: type, name, ...block, ...owner, ...this.placement });
    watcher.send({ type: "entityState", id, state: this.#state });
  }

  /** Tells its watchers and the hash where it is, if that changed. Returns whether it did. */
  showMove(): boolean {
    const { x, y, z, yaw, pitch } = this.body;
    const shown = this.#shown;
    if (shown?.x === x && shown.y === y && shown.z === z && shown.yaw === yaw && shown.pitch === pitch) return false;
    const message = { type: "moveEntity", id: this.id, x, y, z, yaw, pitch } as const;
    this.#shown = message;
    this.server.hasher.int(this.id).number(x).number(y).number(z).number(yaw).number(pitch);
    for (const watcher of this.nearWatchers) watcher.send(message);
    if (!shown || distance(shown, message) > LEAP) this.showMoveAfar();
    return true;
  }

  /** Tells one watcher where it is, if it has moved since the far ones last heard. */
  catchUp(watcher: Player): void {
    if (this.#shown && this.#shown !== this.#shownAfar) watcher.send(this.#shown);
  }

  /** Brings the watchers who are not near up to date. */
  showMoveAfar(): void {
    const shown = this.#shown;
    if (!shown || shown === this.#shownAfar) return;
    this.#shownAfar = shown;
    for (const watcher of this.farWatchers) watcher.send(shown);
  }
}
