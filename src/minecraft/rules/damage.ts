import { clamp } from "../../core/vec.ts";
import { enchantmentLevel, type Slot } from "./items/stack.ts";

export type Difficulty = "peaceful" | "easy" | "normal" | "hard";

export interface DamageKind {
  /** What the game says after the name of a player who dies of it. The attacker's name follows a final "by" or "hurt". */
  readonly death: string;
  /** Armour softens it and wears, and it costs the player exhaustion. */
  readonly physical?: true;
  /** The enchantment that guards against it, besides Protection. Fire Resistance stops all that Fire Protection does. */
  readonly guard?: keyof typeof GUARD_POINTS;
  /** Neither creative mode, nor an effect or enchantment, stops it. */
  readonly unstoppable?: true;
}

/** Points of protection for a level of each enchantment. */
const GUARD_POINTS = { blast_protection: 2, feather_falling: 3, fire_protection: 2, projectile_protection: 2 };

const KINDS = {
  arrow: { death: "was shot by", physical: true, guard: "projectile_protection" },
  cactus: { death: "was pricked to death", physical: true },
  campfire: { death: "went up in flames", physical: true, guard: "fire_protection" },
  drown: { death: "drowned" },
  ender_pearl: { death: "hit the ground too hard", guard: "feather_falling" },
  fall: { death: "hit the ground too hard", guard: "feather_falling" },
  fireworks: { death: "went off with a bang", physical: true, guard: "blast_protection" },
  freeze: { death: "froze to death" },
  generic: { death: "died" },
  generic_kill: { death: "was killed", unstoppable: true },
  hot_floor: { death: "discovered the floor was lava", physical: true, guard: "fire_protection" },
  in_fire: { death: "went up in flames", physical: true, guard: "fire_protection" },
  in_wall: { death: "suffocated in a wall" },
  lava: { death: "tried to swim in lava", physical: true, guard: "fire_protection" },
  magic: { death: "was killed by magic" },
  mob_attack: { death: "was slain by", physical: true },
  on_fire: { death: "burned to death", guard: "fire_protection" },
  out_of_world: { death: "fell out of the world", unstoppable: true },
  outside_border: { death: "left the confines of this world" },
  player_attack: { death: "was slain by", physical: true },
  spear: { death: "was speared by", physical: true },
  starve: { death: "starved to death" },
  sweet_berry_bush: { death: "was poked to death by a sweet berry bush", physical: true },
  thorns: { death: "was killed while trying to hurt", physical: true },
  thrown: { death: "was pummeled by", physical: true, guard: "projectile_protection" },
  wither: { death: "withered away" },
} satisfies Record<string, DamageKind>;

/** The names of the game's `damage_type` registry. */
export type DamageCause = keyof typeof KINDS;

export const DAMAGE_KINDS: Readonly<Record<DamageCause, DamageKind>> = KINDS;

const HURT_WINDOW_TICKS = 10;
const RESISTED_PER_LEVEL = 0.2;
/** A point of armour or of protection takes off a 25th, and at most 20 count. */
const POINTS_FOR_ALL = 25;
const MAX_POINTS = 20;

/** For 10 ticks after a hit, only the excess of a stronger hit lands. */
export class HurtWindow {
  #endsAt = 0;
  #strongest = 0;

  isOpen(tick: number): boolean {
    return tick < this.#endsAt;
  }

  /** How much of a hit would land. */
  excess(amount: number, tick: number): number {
    return this.isOpen(tick) ? Math.max(amount - this.#strongest, 0) : amount;
  }

  /** Takes note of a hit that landed. */
  note(amount: number, tick: number): void {
    if (!this.isOpen(tick)) this.#endsAt = tick + HURT_WINDOW_TICKS;
    this.#strongest = amount;
  }
}

/** What a mob's hit comes to for a player. */
export function atDifficulty(amount: number, difficulty: Difficulty): number {
  if (difficulty === "peaceful") return 0;
  if (difficulty === "easy") return Math.min(amount / 2 + 1, amount);
  return difficulty === "hard" ? amount * 1.5 : amount;
}

export function afterArmor(amount: number, armor: number, toughness: number): number {
  const points = clamp(armor - amount / (2 + toughness / 4), armor / 5, MAX_POINTS);
  return amount * (1 - points / POINTS_FOR_ALL);
}

/** After the Resistance effect, and the enchantments of the armour worn. */
export function afterProtection(amount: number, cause: DamageCause, resistance: number, worn: readonly Slot[]): number {
  const { unstoppable, guard } = DAMAGE_KINDS[cause];
  if (unstoppable || cause === "starve") return amount;
  let points = 0;
  for (const stack of worn) {
    points += enchantmentLevel(stack, "protection");
    if (guard) points += GUARD_POINTS[guard] * enchantmentLevel(stack, guard);
  }
  const resisted = amount * Math.max(1 - RESISTED_PER_LEVEL * resistance, 0);
  return resisted * (1 - Math.min(points, MAX_POINTS) / POINTS_FOR_ALL);
}
