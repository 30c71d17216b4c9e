import { copyVec, type Vec3 } from "../../core/vec.ts";
import type { Placement } from "../messages/down.ts";
import type { EntityState } from "../messages/entities.ts";
import type { Pose, Size } from "../physics/body.ts";
import { type EntityBox, type EntityKind, entityKinds, entitySize, middleOf } from "../rules/entities.ts";
import type { EquipmentSlot, Hand, Slot } from "../rules/items/stack.ts";
import type { Text } from "../rules/text.ts";
import type { GameVersion } from "../world/versions.ts";
import type { Trails } from "./trails.ts";

export type Equipment = Readonly<Record<EquipmentSlot, Slot>>;

const NO_EQUIPMENT: Equipment = { mainhand: null, offhand: null, feet: null, legs: null, chest: null, head: null };
const UNTOLD: Partial<EntityState> = {};

/** @internal What an entity needs of the one who sees it. */
export interface Beholder {
  readonly version: GameVersion;
  readonly tick: number;
  readonly entityId: number;
  readonly worldName: string;
}

/** Another player, a creature or a thing, as one bot sees it. It keeps up with the game while it is in view. */
export class Entity {
  readonly #beholder: Beholder;
  readonly #trails: Trails;
  /** Only while the game shows it. */
  #trail: number | null = null;
  #lastPlace!: Placement;

  /** False once it has died, left or gone out of view. The other fields then tell how it was last seen. */
  present = true;
  alive = true;
  id = -1;
  /** The name of the world that it was last seen in. */
  world = "";
  equipment = NO_EQUIPMENT;
  /** Of a fishing bobber: the `id` of the player who cast it. */
  ownerId: number | null = null;

  /** @internal */
  state = UNTOLD;
  /** @internal A player is the same entity in each of its lives. */
  deaths = 0;
  /** @internal The tick in which it was last seen to be hurt. */
  hurtAt = -Infinity;
  /** @internal How often the one who sees it has hurt it. */
  hitsTaken = 0;

  /** @internal */
  constructor(
    readonly type: string,
    /** A player's name; null for anything else. */
    readonly name: string | null,
    beholder: Beholder,
    trails: Trails,
  ) {
    this.#beholder = beholder;
    this.#trails = trails;
  }

  /** The middle of its feet. */
  get pos(): Vec3 {
    return copyVec(this.placement);
  }

  get eyes(): Vec3 {
    const { x, y, z } = this.placement;
    return { x, y: y + this.size.eyeHeight, z };
  }

  /** The middle of its box. */
  get center(): Vec3 {
    return middleOf(this.box);
  }

  get yaw(): number {
    return this.placement.yaw;
  }

  get pitch(): number {
    return this.placement.pitch;
  }

  /** Blocks a tick, worked out from where it has been seen. */
  get velocity(): Vec3 {
    return this.#trail === null ? { x: 0, y: 0, z: 0 } : this.#trails.velocity(this.#trail, this.#beholder.tick);
  }

  get width(): number {
    return this.size.halfWidth * 2;
  }

  get height(): number {
    return this.size.height;
  }

  /** Null for a thing, and where the game does not tell. */
  get health(): number | null {
    return this.state.health ?? null;
  }

  get pose(): Pose {
    return this.state.pose ?? "standing";
  }

  get onFire(): boolean {
    return this.state.onFire ?? false;
  }

  /** Of a fishing bobber: a fish is on it, and reeling in now lands a catch. */
  get biting(): boolean {
    return this.state.biting ?? false;
  }

  /** Of a fishing bobber: the `id` of the entity that it hangs on. */
  get hookedId(): number | null {
    return this.state.hookedId ?? null;
  }

  get baby(): boolean {
    return this.state.baby ?? false;
  }

  get customName(): Text | null {
    return this.state.customName ?? null;
  }

  /** The hand whose item it is eating, drawing or blocking with. */
  get usingHand(): Hand | null {
    return this.state.usingHand ?? null;
  }

  /** What a dropped or thrown item is. */
  get item(): Slot {
    return this.state.item ?? null;
  }

  /** Whether it is a player or a creature, rather than a thing. */
  get living(): boolean {
    return this.#kind?.living ?? false;
  }

  /** Whether it is a monster. */
  get hostile(): boolean {
    return this.#kind?.hostile ?? false;
  }

  /** @internal */
  get placement(): Placement {
    return this.#trail === null ? this.#lastPlace : this.#trails.place(this.#trail);
  }

  /** @internal How old its place is, while it moves. */
  get ticksSinceMove(): number {
    return this.#trail === null ? 0 : this.#trails.age(this.#trail, this.#beholder.tick);
  }

  /** @internal */
  get attackable(): boolean {
    return this.#kind?.attackable ?? false;
  }

  /** @internal */
  get size(): Size {
    return entitySize(this.#beholder.version, this.type, this.state);
  }

  /** @internal */
  get box(): EntityBox {
    const { x, y, z } = this.placement;
    const { halfWidth, height } = this.size;
    return { x, y, z, halfWidth, height };
  }

  get #kind(): EntityKind | undefined {
    return entityKinds(this.#beholder.version).get(this.type);
  }

  /** @internal */
  isSeenBy(beholder: Beholder): boolean {
    return beholder === this.#beholder;
  }

  toJSON(): { id: number; type: string; name: string | null; pos: Vec3 } {
    return { id: this.id, type: this.type, name: this.name, pos: this.pos };
  }

  /** @internal */
  appear(id: number, placement: Placement, trail: number | null = null): void {
    this.id = id;
    this.world = this.#beholder.worldName;
    this.present = this.alive = true;
    this.state = UNTOLD;
    this.equipment = NO_EQUIPMENT;
    this.#lastPlace = placement;
    this.#trail = trail;
  }

  /** @internal */
  vanish(): void {
    this.#lastPlace = this.placement;
    this.#trail = null;
    this.present = false;
  }

  /** @internal */
  die(): void {
    if (this.alive) this.deaths++;
    this.present = this.alive = false;
  }
}
