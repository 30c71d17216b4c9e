import { distance } from "../../core/vec.ts";
import type { Placement } from "../messages/down.ts";
import type { EntityMessage } from "../messages/entities.ts";
import { type Beholder, Entity } from "./entity.ts";
import { Trails } from "./trails.ts";

/** How long a player that is known to be about may take to be shown. */
const LONGEST_ARRIVAL_TICKS = 40;
/** A player is seen no further than this from where it is, in blocks. */
const FARTHEST_LAG = 4;

/** The entities that one player is shown. */
export class Entities {
  readonly #byId = new Map<number, Entity>();
  readonly #trails = new Trails();
  /** A player stays one object while it is online, so a reference outlasts its respawn or its time out of view. */
  readonly #players = new Map<string, Entity>();
  /** Players that a task is after before the game has shown them, with the tick at which that is given up. */
  readonly #expected = new Map<Entity, number>();

  constructor(private readonly beholder: Beholder) {}

  get all(): Entity[] {
    return [...this.#byId.values()].filter((entity) => entity.present);
  }

  get(id: number | null): Entity | undefined {
    return id === null ? undefined : this.#byId.get(id);
  }

  isShown(entity: Entity): boolean {
    return entity.present && this.#byId.get(entity.id) === entity;
  }

  /** Whether it is a player who is still in the game, in view or not. */
  isOnline(entity: Entity): boolean {
    return entity.name !== null && this.#players.get(entity.name) === entity;
  }

  /** A player known to be in this world. One that has just joined is shown only a few ticks later. */
  expect({ name, id, placement }: { name: string; id: number; placement: Placement }): Entity {
    const entity = this.#playerNamed(name);
    if (this.isShown(entity)) return entity;
    // Some servers show a player without its name. Behind a proxy, the id alone could be another server's.
    const nameless = this.#byId.get(id);
    if (nameless?.present && !nameless.name && distance(nameless.placement, placement) < FARTHEST_LAG) return nameless;
    this.#forget(entity);
    entity.appear(id, placement);
    this.#expected.set(entity, this.beholder.tick + LONGEST_ARRIVAL_TICKS);
    return entity;
  }

  /** What this player sees of an entity that some player sees. */
  counterpartOf(entity: Entity): Entity {
    if (entity.isSeenBy(this.beholder)) return entity;
    const own = entity.world === this.beholder.worldName ? this.#byId.get(entity.id) : undefined;
    return own?.type === entity.type ? own : this.absent(entity);
  }

  /** Stands for an entity that this player does not see. */
  absent({ type, name, id, world, placement }: Pick<Entity, "type" | "name" | "id" | "world" | "placement">): Entity {
    const entity = new Entity(type, name, this.beholder, this.#trails);
    entity.appear(id, placement);
    return Object.assign(entity, { world, present: false });
  }

  playerLeft(name: string): void {
    this.#players.delete(name);
  }

  clear(): void {
    for (const id of this.#byId.keys()) this.#remove(id);
  }

  tick(): void {
    if (this.#expected.size === 0) return;
    for (const [entity, dueAt] of this.#expected) {
      if (this.beholder.tick < dueAt) continue;
      this.#expected.delete(entity);
      entity.present = false;
    }
  }

  move(message: Placement & { readonly id: number }): void {
    this.#trails.extend(message.id, message, this.beholder.tick);
  }

  apply(message: Extract<EntityMessage, { id: number }>): void {
    if (message.type === "addEntity") {
      this.#add(message);
      return;
    }
    const entity = this.#byId.get(message.id);
    if (!entity) return;
    switch (message.type) {
      case "moveEntity":
        this.move(message);
        break;
      case "removeEntity":
        this.#remove(message.id);
        break;
      case "entityState":
        entity.state = { ...entity.state, ...message.state };
        if (message.state.health === 0) entity.die();
        break;
      case "equipment":
        entity.equipment = { ...entity.equipment, [message.slot]: message.item };
        break;
      case "entityHurt":
        entity.hurtAt = this.beholder.tick;
        if (message.attackerId === this.beholder.entityId) entity.hitsTaken++;
        break;
      case "entityDied":
        entity.die();
        break;
    }
  }

  #add(message: Extract<EntityMessage, { type: "addEntity" }>): void {
    const { id, entityType, name } = message;
    this.#remove(id);
    const known = name === null ? undefined : this.#playerNamed(name);
    // Figures that a plugin dresses as players can share a name.
    const entity = known && !this.isShown(known) ? known : new Entity(entityType, name, this.beholder, this.#trails);
    this.#forget(entity);
    this.#expected.delete(entity);
    entity.appear(id, message, this.#trails.begin(id, message));
    entity.ownerId = message.ownerId ?? null;
    this.#byId.set(id, entity);
  }

  #playerNamed(name: string): Entity {
    const entity = this.#players.get(name) ?? new Entity("player", name, this.beholder, this.#trails);
    this.#players.set(name, entity);
    return entity;
  }

  /** A player that has died may still lie there under its old id. */
  #forget(entity: Entity): void {
    if (this.#byId.get(entity.id) === entity) this.#remove(entity.id);
  }

  #remove(id: number): void {
    this.#byId.get(id)?.vanish();
    this.#byId.delete(id);
    this.#trails.end(id);
  }
}
