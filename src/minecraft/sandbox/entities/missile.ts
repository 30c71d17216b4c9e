import { copyVec, distance, length3, type Vec3 } from "../../../core/vec.ts";
import { type Flight, moved, slowed } from "../../rules/ballistics.ts";
import { boxesMeet, entersBoxAt, entitySize } from "../../rules/entities.ts";
import { lookAlong } from "../../rules/look.ts";
import { type RayHit, raycast } from "../../world/raycast.ts";
import { Trait } from "../../world/traits.ts";
import { Entity } from "../entity.ts";
import { isLostToVoid } from "../items/tumble.ts";
import type { Level } from "../level.ts";
import { Living } from "../living.ts";
import { SizedBody } from "./sized-body.ts";

export interface Launch {
  readonly level: Level;
  readonly shooter: Living | null;
  readonly pos: Vec3;
  /** Blocks a tick. */
  readonly velocity: Vec3;
}

/** Blocks by which a missile may pass an entity's box and still hit. */
const HIT_MARGIN = 0.3;
/** Blocks: no box of a usual size reaches further from its feet. */
const TARGET_REACH = 5;

/** Something shot or thrown: it flies straight for a tick at a time, and meets the first block or entity on the way. */
export abstract class Missile extends Entity {
  readonly shooter: Living | null;
  velocity: Vec3;
  /** Those that it does not hit: its shooter until it is clear of it, and any that it has passed through. */
  protected readonly spared = new Set<Entity>();

  constructor(
    readonly type: string,
    { level, shooter, pos, velocity }: Launch,
    private readonly flight: Flight,
  ) {
    super(level.server.nextEntityId(), level);
    this.body = Object.assign(new SizedBody(entitySize(level.world.table.version, type), pos), lookAlong(velocity));
    this.shooter = shooter;
    this.velocity = velocity;
    if (shooter) this.spared.add(shooter);
  }

  /** The missile is where it touched the entity. */
  protected abstract hitEntity(target: Living): void;

  /** The missile is where it touched the block. */
  protected abstract hitBlock(hit: RayHit): void;

  protected get inWater(): boolean {
    const { x, y, z } = this.body;
    return (this.level.world.traitsAt(Math.floor(x), Math.floor(y), Math.floor(z)) & Trait.Water) !== 0;
  }

  /** Moves by one tick's velocity, or up to what it hits. */
  protected fly(): void {
    const { body, level, velocity, shooter } = this;
    const from = copyVec(body);
    const block = raycast(level.world, from, moved(from, velocity));
    const mayHit = (other: Entity): other is Living => other instanceof Living && !this.spared.has(other);
    const { share, target } = firstInWay(level, from, velocity, block, mayHit);
    Object.assign(body, moved(from, velocity, share));
    if (distance(from, body) > 0) Object.assign(body, lookAlong(velocity));
    level.moved(this);
    if (shooter && !boxesMeet(shooter.body, body, 1, 1)) this.spared.delete(shooter);
    if (target) this.hitEntity(target);
    else if (block) this.hitBlock(block);
    else if (isLostToVoid(body, level.world)) level.remove(this);
  }

  /** Drag and gravity. */
  protected slow(): void {
    this.velocity = slowed(this.velocity, this.flight, this.inWater);
  }
}

/** The entity that a tick's flight meets before the `block`, if any, and the share of the flight up to either. */
export function firstInWay<Target extends Entity>(
  level: Level,
  from: Vec3,
  velocity: Vec3,
  block: RayHit | null,
  mayHit: (other: Entity) => other is Target,
): { share: number; target: Target | undefined } {
  const speed = length3(velocity.x, velocity.y, velocity.z);
  let share = block ? block.distance / speed : 1;
  let target: Target | undefined;
  for (const other of level.entitiesNear(from, speed + TARGET_REACH)) {
    if (!mayHit(other) || !other.alive || !other.visible) continue;
    const enters = entersBoxAt(from, velocity, other.body, HIT_MARGIN);
    if (enters < share) [share, target] = [enters, other];
  }
  return { share, target };
}
