import { length2, length3, type Vec3 } from "../../../core/vec.ts";
import { ARROW_FLIGHT } from "../../rules/ballistics.ts";
import { boxesMeet } from "../../rules/entities.ts";
import { enchantmentLevel, type ItemStack, type Slot } from "../../rules/items/stack.ts";
import type { RayHit } from "../../world/raycast.ts";
import { TICKS_PER_SECOND } from "../../world/versions.ts";
import { prickAttacker } from "../combat/thorns.ts";
import type { Living } from "../living.ts";
import { type Launch, Missile } from "./missile.ts";

export interface ArrowShot {
  /** The bow or crossbow, for its enchantments. */
  readonly weapon: Slot;
  /** A full draw, which adds some damage by chance. */
  readonly critical: boolean;
  /** A player can take it back. */
  readonly collectable: boolean;
  /** What a mob's arrow adds to the damage for each block a tick of speed. */
  readonly extraDamage?: number;
}

/** Damage for each block a tick of speed. */
const BASE_DAMAGE = 2;
/** Blocks a tick. */
const PUNCH = { perLevel: 0.6, rise: 0.1 };
const FLAME_TICKS = 5 * TICKS_PER_SECOND;
/** What an arrow's velocity is multiplied by when it glances off. */
const REBOUND = -0.1;
const STUCK_TICKS = { untilCollectable: 7, untilGone: 1200 };
/** Blocks around a player's box within which it collects. */
const PICKUP = { sideways: 1, upright: 0.5, radius: 4 };

export class Arrow extends Missile {
  #stuckIn: { cell: Vec3; state: number; since: number } | null = null;
  #pierced = 0;
  #harmless = false;

  constructor(
    launch: Launch,
    private readonly item: ItemStack,
    private readonly shot: ArrowShot,
  ) {
    super(item.name === "spectral_arrow" ? item.name : "arrow", launch, ARROW_FLIGHT);
    if (enchantmentLevel(shot.weapon, "flame") > 0) this.setState({ onFire: true });
  }

  tick(): void {
    const stuck = this.#stuckIn;
    if (!stuck) {
      this.fly();
      this.slow();
      if (this.state.onFire && this.inWater) this.setState({ onFire: false });
      return;
    }
    const { x, y, z } = stuck.cell;
    const ticks = this.server.tick - stuck.since;
    if (ticks >= STUCK_TICKS.untilGone) this.level.remove(this);
    else if (this.level.world.stateAt(x, y, z) !== stuck.state) this.#stuckIn = null;
    else if (this.shot.collectable && ticks >= STUCK_TICKS.untilCollectable) this.#offer();
  }

  protected hitBlock({ cell }: RayHit): void {
    this.#stuckIn = { cell, state: this.level.world.stateAt(cell.x, cell.y, cell.z), since: this.server.tick };
    this.velocity = { x: 0, y: 0, z: 0 };
  }

  protected hitEntity(target: Living): void {
    const { velocity } = this;
    const piercing = enchantmentLevel(this.shot.weapon, "piercing");
    const blow = { attacker: this.shooter, direct: this, direction: velocity, piercing: piercing > 0 };
    this.spared.add(target);
    if (this.#harmless) return;
    if (!target.hurt(this.#damage(), "arrow", blow)) {
      this.#harmless = true;
      this.velocity = { x: velocity.x * REBOUND, y: velocity.y * REBOUND, z: velocity.z * REBOUND };
      return;
    }
    if (this.state.onFire) target.ignite(FLAME_TICKS);
    this.#punch(target);
    if (this.shooter) prickAttacker(target, this.shooter);
    if (this.#pierced++ >= piercing) this.level.remove(this);
  }

  #damage(): number {
    const { x, y, z } = this.velocity;
    const power = enchantmentLevel(this.shot.weapon, "power");
    const damage = Math.ceil(
      length3(x, y, z) * (BASE_DAMAGE + (this.shot.extraDamage ?? 0) + (power > 0 ? 0.5 + 0.5 * power : 0)),
    );
    return this.shot.critical ? damage + this.random("arrows").int(0, Math.floor(damage / 2) + 1) : damage;
  }

  #punch(target: Living): void {
    const { x, z } = this.velocity;
    const { vx, vy, vz } = target.body;
    const level = enchantmentLevel(this.shot.weapon, "punch");
    const push = (PUNCH.perLevel * level * (1 - target.attributes.knockback_resistance)) / length2(x, z);
    if (push > 0 && push < Infinity) target.setVelocity({ x: vx + x * push, y: vy + PUNCH.rise, z: vz + z * push });
  }

  #offer(): void {
    const { item } = this;
    for (const player of this.level.playersNear(this.body, PICKUP.radius)) {
      if (!player.visible || !boxesMeet(player.body, this.body, PICKUP.sideways, PICKUP.upright)) continue;
      if (!this.server.events.fire("pickUp", { player, item }) || player.items.give(item)) continue;
      this.show({ type: "pickUp", id: this.id, collectorId: player.id, count: 1 });
      this.level.remove(this);
      return;
    }
  }
}
