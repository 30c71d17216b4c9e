import { copyVec, distance, type Vec3 } from "../../../core/vec.ts";
import { senseBody, stateUnderfoot, touchedTraits } from "../../physics/senses.ts";
import { MAX_AIR } from "../../rules/air.ts";
import { BASE_ATTRIBUTES } from "../../rules/attributes.ts";
import { stopAtBorder } from "../../rules/border.ts";
import { DAMAGE_KINDS, type DamageCause } from "../../rules/damage.ts";
import { boxesMeet, entitySize, scaledSize } from "../../rules/entities.ts";
import { fallDamage } from "../../rules/falls.ts";
import type { EquipmentSlot, Hand, ItemStack, Slot } from "../../rules/items/stack.ts";
import type { Look } from "../../rules/look.ts";
import { Trait } from "../../world/traits.ts";
import { type Blow, NO_BLOW } from "../combat/harm.ts";
import { SizedBody } from "../entities/sized-body.ts";
import { dropItem } from "../items/drop.ts";
import type { Level } from "../level.ts";
import { Living } from "../living.ts";
import type { Player } from "../player.ts";
import { tickLiving } from "../upkeep.ts";
import { lootOf } from "./loot.ts";
import type { Species } from "./species.ts";
import { stride } from "./stride.ts";
import { Walker } from "./walker.ts";

/** Blocks from the nearest player within which a mob wanders, and does not despawn. */
export const ACTIVE_RANGE = 32;

/** Ticks between a mob's decisions: usually, and when no player is within `FAR_MARGIN` blocks of its range. */
const THINK_TICKS = { near: 10, far: 40 };
const FAR_MARGIN = 16;
/** The mean pause between two strolls. */
const STROLL_TICKS = 120;
const CORPSE_TICKS = 20;
/** The share of its downward speed that a fluttering mob keeps each tick. */
const FLUTTER = 0.6;
/** Blocks a tick by which overlapping bodies push each other apart, how often that is looked at, and for how many. */
const JOSTLE = { push: 0.05, ticks: 3, radius: 2, most: 32 };
const UNRESTFUL = Trait.Fluid | Trait.HurtsInside | Trait.HurtsUnderfoot | Trait.PowderSnow;
const AWAKE = -1;

/** A living entity that the game itself moves. One at rest costs a few comparisons a tick. */
export abstract class Mob extends Living {
  declare body: SizedBody;
  readonly walker = new Walker(this);
  /** It neither decides nor moves, not even by a fall or a hit. */
  noAI = false;
  invulnerable = false;
  /** It never despawns. */
  persistent = false;
  protected readonly equipment: Partial<Record<EquipmentSlot, Slot>> = {};
  #thinksAt: number;
  #thoughtAt: number;
  /** The world's revision when it came to rest. It has nothing to do until that changes or something wakes it. */
  #restsAt = AWAKE;
  #corpseTicks = 0;

  constructor(
    level: Level,
    readonly type: string,
    readonly species: Species,
    pos: Vec3,
  ) {
    super(level.server.nextEntityId(), level);
    this.body = new SizedBody(entitySize(level.world.table.version, type), pos);
    this.defaultAttributes = { ...BASE_ATTRIBUTES, ...species.attributes };
    this.baseAttributes = this.defaultAttributes;
    this.#thoughtAt = this.server.tick;
    // Mobs made together take turns.
    this.#thinksAt = this.server.tick + (this.id % THINK_TICKS.near);
  }

  get baby(): boolean {
    return this.state.baby ?? false;
  }

  setBaby(baby: boolean): void {
    this.setState({ baby });
    this.updateAttributes();
  }

  equipped(slot: EquipmentSlot): Slot {
    return this.equipment[slot] ?? null;
  }

  setEquipped(slot: EquipmentSlot, item: Slot): void {
    this.equipment[slot] = item;
    this.updateEquipment();
  }

  /** A player's right click, at a point measured from its feet. Returns whether that did something. */
  interact(_player: Player, _hand: Hand, _point: Vec3): boolean {
    return false;
  }

  /** Every few ticks, AI or not: `ticks` have passed, and the nearest player is `remoteness` blocks away. */
  protected age(_ticks: number, _remoteness: number): void {}

  /** Every few ticks: decides where to go. */
  protected abstract think(ticks: number, remoteness: number): void;

  /** Every tick. */
  protected act(): void {}

  tick(): void {
    const { level } = this;
    if (this.life.health <= 0) {
      if (++this.#corpseTicks >= CORPSE_TICKS) level.remove(this);
      return;
    }
    // Beyond every player's view, time stands still.
    const isFrozen = this.watchers.size === 0 && level.players.size > 0;
    if (this.server.tick >= this.#thinksAt) this.#reflect(isFrozen);
    if (isFrozen || this.removed) return;
    if (!this.noAI) this.act();
    if (this.#restsAt !== level.world.revision || this.walker.active) this.#live();
  }

  override hurt(amount: number, cause: DamageCause, blow: Blow = NO_BLOW): boolean {
    if (this.invulnerable && !DAMAGE_KINDS[cause].unstoppable) return false;
    this.wake();
    // It answers an attack at once.
    if (blow.attacker) this.#thinksAt = this.server.tick;
    return super.hurt(amount, cause, blow);
  }

  die(_cause: DamageCause, { attacker }: Blow): void {
    if (!this.server.stage.rules.mob_drops || (this.baby && this.species.role !== "monster")) return;
    for (const stack of lootOf(this, Object.values(this.equipment), attacker)) this.drop(stack);
  }

  override teleport(pos: Vec3, look?: Look): void {
    this.wake();
    this.walker.stop();
    super.teleport(pos, look);
  }

  override setVelocity(velocity: Vec3): void {
    this.wake();
    if (!this.noAI) super.setVelocity(velocity);
  }

  override tug({ x, y, z }: Vec3): void {
    this.setVelocity({ x: this.body.vx + x, y: this.body.vy + y, z: this.body.vz + z });
  }

  override ignite(ticks: number): void {
    this.wake();
    super.ignite(ticks);
  }

  override updateAttributes(): void {
    this.wake();
    super.updateAttributes();
    const size = entitySize(this.level.world.table.version, this.type, { baby: this.baby });
    this.body.size = scaledSize(size, this.attributes.scale);
  }

  protected wake(): void {
    this.#restsAt = AWAKE;
  }

  protected drop(stack: ItemStack): void {
    dropItem(this.level, this.body, stack);
  }

  /** Now and then, when a player is near enough to see it. */
  protected wander(ticks: number, remoteness: number, pace = 1): void {
    if (this.walker.active || remoteness > ACTIVE_RANGE) return;
    if (this.random("mobs").float() < ticks / STROLL_TICKS) this.walker.stroll(pace);
  }

  #reflect(isFrozen: boolean): void {
    const { tick } = this.server;
    const ticks = tick - this.#thoughtAt;
    let remoteness = Infinity;
    for (const { body, gameMode } of this.watchers) {
      if (gameMode !== "spectator") remoteness = Math.min(remoteness, distance(body, this.body));
    }
    const isFar = remoteness > Math.max(this.attributes.follow_range, ACTIVE_RANGE) + FAR_MARGIN;
    this.#thoughtAt = tick;
    this.#thinksAt = tick + (isFar ? THINK_TICKS.far : THINK_TICKS.near);
    this.age(ticks, remoteness);
    if (!this.noAI && !isFrozen && this.alive) this.think(ticks, remoteness);
  }

  #live(): void {
    const { body, life, level, server } = this;
    const { world } = level;
    if (this.noAI) senseBody(body, world);
    else this.#move();
    const isInPeril = (body.near.traits & UNRESTFUL) !== 0;
    const isStill = this.noAI || (body.vx === 0 && body.vz === 0 && (body.onGround ? body.vy <= 0 : body.vy === 0));
    // Away from fluids and hazards only a wall round its head can harm it, and a mob that walks is in none.
    const touched = isInPeril || isStill ? touchedTraits(body, world) : 0;
    this.#restsAt = world.revision;
    tickLiving(this, touched);
    const isWell = life.fire <= 0 && life.frost === 0 && life.air === MAX_AIR && life.effects.isEmpty;
    if (!isStill || isInPeril || !isWell || life.hurtWindow.isOpen(server.tick)) this.wake();
  }

  #move(): void {
    const { body, level } = this;
    const { world } = level;
    if ((this.server.tick + this.id) % JOSTLE.ticks === 0) this.#jostle();
    const from = copyVec(body);
    const fell = stride(body, world, this.walker.steer());
    stopAtBorder(this.server.stage.border, from, body, body.halfWidth);
    if (this.species.flutters && !body.onGround && body.vy < 0) body.vy *= FLUTTER;
    level.moved(this);
    if (fell > 0) this.hurt(fallDamage(fell, this.attributes, world.table, stateUnderfoot(body, world)), "fall");
  }

  /** Gives way to those that it overlaps, so that a crowd does not stand in one spot. */
  #jostle(): void {
    const { body } = this;
    if (this.species.role === "stand") return;
    for (const other of this.level.entitiesNear(body, JOSTLE.radius, JOSTLE.most)) {
      if (!(other instanceof Living) || !other.alive || !other.visible || !boxesMeet(body, other.body)) continue;
      const dx = body.x - other.body.x;
      const dz = body.z - other.body.z;
      const apart = Math.max(Math.abs(dx), Math.abs(dz));
      if (apart < 0.01) continue;
      const push = (JOSTLE.push * JOSTLE.ticks) / Math.sqrt(apart);
      body.vx += dx * push;
      body.vz += dz * push;
      if (other instanceof Mob) other.wake();
    }
  }
}
