import { distance, length2 } from "../../../core/vec.ts";
import { boxesMeet } from "../../rules/entities.ts";
import { EXHAUSTION } from "../../rules/hunger.ts";
import { enchantmentLevel, type Hand, type Slot } from "../../rules/items/stack.ts";
import { between, directionOf } from "../../rules/look.ts";
import * as melee from "../../rules/melee.ts";
import { canReachEntity, SERVER_REACH_MARGIN } from "../../rules/reach.ts";
import { isSpear, JAB, jabMeets } from "../../rules/spear.ts";
import { TICKS_PER_SECOND } from "../../world/versions.ts";
import type { Entity } from "../entity.ts";
import { isPlayer } from "../level.ts";
import { Living } from "../living.ts";
import type { Player } from "../player.ts";
import { isShielded } from "./harm.ts";
import { prickAttacker } from "./thorns.ts";

/** A jab takes a full charge, less these ticks, since the server sees the player late. */
const JAB_GRACE_TICKS = 5;
const JAB_KNOCKBACK_LEVELS = melee.HIT_KNOCKBACK / melee.EXTRA_KNOCKBACK;
const FIRE_ASPECT_TICKS = 4 * TICKS_PER_SECOND;
/** Blocks by which a sweep reaches around the target's box, and from the attacker. */
const SWEEP = { sideways: 1, upright: 0.25, range: 3 };
/** An attacker that moves more than this multiple of its `movement_speed` in a tick does not sweep. */
const SWEEP_PACE = 2.5;

/** The entity of that id, if the player may click it: in its world and its reach. Like a server, this ignores walls. */
export function clickedEntity(player: Player, id: number): Entity | undefined {
  const target = player.server.entity(id);
  if (!player.visible || !target?.alive || !target.visible || target.level !== player.level) return undefined;
  const isInReach = canReachEntity(player.body, target.body, SERVER_REACH_MARGIN);
  return isInReach && player.server.stage.border.contains(target.body) ? target : undefined;
}

export function swing(player: Player, hand: Hand): void {
  if (!player.visible || !player.server.events.fire("swing", { player, hand })) return;
  player.hands.restartCharge();
  player.swing(hand);
}

/** A player's left click at an entity. */
export function attack(player: Player, id: number): void {
  const { server } = player;
  const target = clickedEntity(player, id);
  if (!target || isSpear(player.equipped("mainhand"))) return;
  if (target === player || !target.kind?.attackable) {
    server.kick(player, "Attempting to attack an invalid entity");
    return;
  }
  const { charge } = player.hands;
  if (!server.events.fire("attack", { player, target })) return;
  player.hands.restartCharge();
  if (target instanceof Living) hit(player, target, charge);
}

/** A player's left click with a spear. It is never critical, and pushes even what it does not hurt. */
export function jab(player: Player): void {
  const { server, level, body, attributes } = player;
  const { charge } = player.hands;
  const isCharged = charge + (JAB_GRACE_TICKS * attributes.attack_speed) / TICKS_PER_SECOND >= 1;
  if (!player.visible || !isSpear(player.equipped("mainhand")) || !isCharged) return;
  player.hands.restartCharge();
  for (const target of level.entitiesNear(body, JAB.farthest + body.height)) {
    if (target === player || !(target instanceof Living) || !target.alive || !target.visible) continue;
    if (!jabMeets(level.world, body, target.body) || (isPlayer(target) && !server.stage.mayHarm(player, target)))
      continue;
    if (!server.events.fire("attack", { player, target })) continue;
    strike(player, target, attributes.attack_damage * melee.chargedShare(charge), charge);
    if (!isPlayer(target) || target.gameMode !== "creative") knockFurther(player, target, JAB_KNOCKBACK_LEVELS);
    player.wear("mainhand", 1);
    player.exhaust(EXHAUSTION.attack);
  }
}

function hit(player: Player, target: Living, charge: number): void {
  const { body } = player;
  const weapon = player.equipped("mainhand");
  const isStrong = charge > melee.STRONG_CHARGE;
  const isSprinting = isStrong && body.sprinting;
  const isCritical = isStrong && melee.isCritical(body, player.life.fallDistance);
  const sweeps = isStrong && !isSprinting && maySweep(player, weapon);
  const damage =
    player.attributes.attack_damage * melee.chargedShare(charge) * (isCritical ? melee.CRITICAL_FACTOR : 1);
  const landed = strike(player, target, damage, charge);
  const kinds = { nodamage: !landed, crit: isCritical, knockback: isSprinting, sweep: sweeps, strong: isStrong };
  const sound = Object.entries(kinds).find(([, applies]) => applies)?.[0] ?? "weak";
  player.server.stage.playSound(player.level, body, `entity.player.attack.${sound}`, { category: "player" });
  if (!landed) return;
  if (knockFurther(player, target, isSprinting ? 1 : 0)) body.sprinting = false;
  if (sweeps) sweep(player, target, damage, charge);
  player.wear("mainhand", wearFromHitting(player, weapon));
  player.exhaust(EXHAUSTION.attack);
}

/** A mob's hit, which is always charged. Returns whether it landed. */
export function mobAttack(mob: Living, target: Living): boolean {
  mob.swing("mainhand");
  const landed = strike(mob, target, mob.attributes.attack_damage, 1);
  if (landed) knockFurther(mob, target, 0);
  return landed;
}

/** Deals a weapon's damage with its enchantments. An axe that meets a shield disables it. */
function strike(attacker: Living, target: Living, damage: number, charge: number): boolean {
  const weapon = attacker.equipped("mainhand");
  const amount = damage + melee.enchantmentDamage(weapon, target.undead) * charge;
  const cause = !isPlayer(attacker) ? "mob_attack" : isSpear(weapon) ? "spear" : "player_attack";
  if (target.hurt(amount, cause, { attacker, direct: attacker })) {
    const fireAspect = enchantmentLevel(weapon, "fire_aspect");
    if (fireAspect > 0) target.ignite(FIRE_ASPECT_TICKS * fireAspect);
    prickAttacker(target, attacker);
    return true;
  }
  if (!isPlayer(target) || !weapon?.name.endsWith("_axe") || !target.server.stage.mayHarm(attacker, target))
    return false;
  if (isShielded(target, between(attacker.body, target.body))) target.hands.disableShield();
  return false;
}

/** Knockback beyond that of any hit goes the way the attacker looks. Returns whether there was any. */
function knockFurther(attacker: Living, target: Living, bonus: number): boolean {
  const levels =
    bonus + attacker.attributes.attack_knockback + enchantmentLevel(attacker.equipped("mainhand"), "knockback");
  if (levels > 0) target.knockBack(melee.EXTRA_KNOCKBACK * levels, directionOf({ yaw: attacker.body.yaw, pitch: 0 }));
  return levels > 0;
}

function maySweep({ body, lastMove, attributes }: Player, weapon: Slot): boolean {
  const isSlow = length2(lastMove.x, lastMove.z) < SWEEP_PACE * attributes.movement_speed;
  return body.onGround && isSlow && weapon?.name.endsWith("_sword") === true;
}

function sweep(player: Player, target: Living, damage: number, charge: number): void {
  const edge = enchantmentLevel(player.equipped("mainhand"), "sweeping_edge");
  for (const other of player.level.entitiesNear(player.body, SWEEP.range)) {
    if (other === player || other === target || !(other instanceof Living) || other.type === "armor_stand") continue;
    if (distance(other.body, player.body) >= SWEEP.range) continue;
    if (!boxesMeet(target.body, other.body, SWEEP.sideways, SWEEP.upright)) continue;
    if (strike(player, other, (1 + (damage * edge) / (edge + 1)) * charge, charge)) {
      other.knockBack(melee.HIT_KNOCKBACK, directionOf({ yaw: player.body.yaw, pitch: 0 }));
    }
  }
}

function wearFromHitting(player: Player, weapon: Slot): number {
  if (/_sword$|^(trident|mace)$/.test(weapon?.name ?? "")) return 1;
  const tool = player.itemTable.kind(weapon?.name ?? "")?.tool;
  return tool && tool.kind !== "shears" ? 2 : 0;
}
