import type { Vec3 } from "../../../core/vec.ts";
import { afterArmor, afterProtection, atDifficulty, DAMAGE_KINDS, type DamageCause } from "../../rules/damage.ts";
import { ARMOR_SLOTS } from "../../rules/items/gear.ts";
import { between, directionOf } from "../../rules/look.ts";
import { HIT_KNOCKBACK } from "../../rules/melee.ts";
import type { Entity } from "../entity.ts";
import type { Living } from "../living.ts";
import type { GameRules } from "../stage/game-rules.ts";
import { faceDeath } from "./death.ts";

/** Who dealt a hit. An arrow is the `direct` one, and its archer the `attacker`. */
export interface Blow {
  readonly attacker: Entity | null;
  readonly direct: Entity | null;
  /** The way that it travels, where that is not from `direct` to the victim. */
  readonly direction?: Vec3;
  /** No shield stops it. */
  readonly piercing?: boolean;
}

export const NO_BLOW: Blow = { attacker: null, direct: null };

const HIT_EXHAUSTION = 0.1;
/** Damage for each point of durability that a piece of armour loses. */
const DAMAGE_PER_WEAR = 4;
/** A weaker hit does not wear a shield. */
const LEAST_SHIELD_DAMAGE = 3;

/** Takes a hit through all that can stop or soften it, in the game's order. Returns whether it landed. */
export function harm(victim: Living, dealt: number, cause: DamageCause, blow: Blow): boolean {
  const { server, life } = victim;
  const { attacker, direct } = blow;
  // A snowball does no damage, but still knocks a mob back.
  const isNothing = (amount: number) => !(amount > 0) && (direct === null || victim.type === "player");
  if (!victim.alive || isNothing(dealt) || isSpared(victim, cause, attacker)) return false;
  const byMob = victim.type === "player" && attacker !== null && attacker.type !== "player";
  const scaled = byMob ? atDifficulty(dealt, server.stage.difficulty) : dealt;
  const isFresh = !life.hurtWindow.isOpen(server.tick);
  if (isNothing(scaled) || !(isFresh || life.hurtWindow.excess(scaled, server.tick) > 0)) return false;
  const direction = blow.direction ?? (direct && between(direct.body, victim.body));
  if (direction && !blow.piercing && stopWithShield(victim, scaled, direction)) return false;

  const event = { entity: victim, amount: scaled, cause, attacker };
  if (!server.events.fire("damage", event) || !victim.alive || isNothing(event.amount)) return false;
  const landed = life.hurtWindow.excess(event.amount, server.tick);
  if (landed > 0) life.hurtWindow.note(event.amount, server.tick);
  if (attacker) life.lastHit = { attacker, tick: server.tick };
  if (isFresh) {
    const ids = { attackerId: attacker?.id ?? null, directId: direct?.id ?? null };
    victim.show({ type: "entityHurt", id: victim.id, cause, ...ids });
    // A jab pushes along the attacker's look instead.
    if (direction && cause !== "spear") victim.knockBack(HIT_KNOCKBACK, direction);
  }
  wound(victim, soften(victim, landed, cause), cause, blow);
  return true;
}

function isSpared(victim: Living, cause: DamageCause, attacker: Entity | null): boolean {
  const { stage } = victim.server;
  const { unstoppable, guard } = DAMAGE_KINDS[cause];
  if (unstoppable) return false;
  if (!victim.mortal || (attacker && !stage.mayHarm(attacker, victim))) return true;
  if (guard === "fire_protection" && victim.life.effects.level("fire_resistance") > 0) return true;
  return victim.type === "player" && !isAllowedBy(stage.rules, cause);
}

function isAllowedBy(rules: GameRules, cause: DamageCause): boolean {
  const { guard } = DAMAGE_KINDS[cause];
  if (guard === "fire_protection") return rules.fire_damage;
  if (guard === "feather_falling") return rules.fall_damage;
  if (cause === "drown") return rules.drowning_damage;
  return cause !== "freeze" || rules.freeze_damage;
}

/** Whether a raised shield faces a hit that travels this way. It covers the half circle in front. */
export function isShielded(victim: Living, direction: Vec3): boolean {
  if (!victim.shieldHand) return false;
  const facing = directionOf({ yaw: victim.body.yaw, pitch: 0 });
  return facing.x * direction.x + facing.z * direction.z < 0;
}

function stopWithShield(victim: Living, amount: number, direction: Vec3): boolean {
  const hand = victim.shieldHand;
  if (!hand || !isShielded(victim, direction)) return false;
  if (amount >= LEAST_SHIELD_DAMAGE) victim.wear(hand, 1 + Math.floor(amount));
  victim.server.stage.playSound(victim.level, victim.body, "item.shield.block", { category: "player" });
  return true;
}

function soften(victim: Living, amount: number, cause: DamageCause): number {
  victim.updateEquipment();
  const { physical, guard } = DAMAGE_KINDS[cause];
  const { armor, armor_toughness } = victim.attributes;
  const worn = ARMOR_SLOTS.map((slot) => victim.equipped(slot));
  if (physical && amount > 0) {
    worn.forEach((stack, index) => {
      const fireproof = guard === "fire_protection" && stack?.name.startsWith("netherite_");
      if (!stack || fireproof || !victim.itemTable.kind(stack.name)?.armor) return;
      victim.wear(ARMOR_SLOTS[index], Math.max(Math.floor(amount / DAMAGE_PER_WEAR), 1));
    });
  }
  const left = physical ? afterArmor(amount, Math.floor(armor), armor_toughness) : amount;
  return afterProtection(left, cause, victim.life.effects.level("resistance"), worn);
}

function wound(victim: Living, amount: number, cause: DamageCause, blow: Blow): void {
  const { life } = victim;
  const absorbed = Math.min(amount, life.absorption);
  victim.setAbsorption(life.absorption - absorbed);
  const taken = Math.min(amount - absorbed, life.health);
  if (taken === 0) return;
  victim.damageTaken.set(cause, (victim.damageTaken.get(cause) ?? 0) + taken);
  if (DAMAGE_KINDS[cause].physical) victim.exhaust(HIT_EXHAUSTION);
  if (taken < life.health) victim.setHealth(life.health - taken);
  else faceDeath(victim, cause, blow);
}
