import { enchantmentLevel, type ItemStack, type Slot } from "../../rules/items/stack.ts";
import type { Entity } from "../entity.ts";
import { Living } from "../living.ts";
import type { Mob } from "./mob.ts";

/** Of what only a player's kill gives. A level of Looting adds `looting` to each. */
const CHANCE = { rare: 0.025, equipment: 0.085, looting: 0.01 };
/** Dropped equipment has up to all but this much of its durability left, and mostly far less. */
const LEAST_WEAR = 3;

/** What a mob leaves when it dies. */
export function lootOf(mob: Mob, equipment: readonly Slot[], killer: Entity | null): ItemStack[] {
  const random = mob.random("loot");
  const { drops, rareDrops } = mob.species;
  const weapon = killer instanceof Living ? killer.equipped("mainhand") : null;
  const looting = enchantmentLevel(weapon, "looting");
  const isBurning = mob.life.fire > 0 || enchantmentLevel(weapon, "fire_aspect") > 0;
  const loot = drops.map(([raw, least, most, cooked = raw]) => {
    const count = random.int(least, most);
    // A number from 0 to the level is rounded, so both ends are half as likely as the rest.
    const extra = Math.ceil(random.int(0, Math.max(2 * looting - 1, 0)) / 2);
    return { name: isBurning ? cooked : raw, count: raw.endsWith("_wool") ? count : count + extra };
  });
  if (killer?.type === "player") {
    const bonus = CHANCE.looting * looting;
    const rarely = mob.random("rare loot");
    if (rareDrops && rarely.float() < CHANCE.rare + bonus) {
      const [raw, cooked = raw] = rarely.pick(rareDrops);
      loot.push({ name: isBurning ? cooked : raw, count: 1 });
    }
    for (const stack of equipment) if (stack && random.float() < CHANCE.equipment + bonus) loot.push(worn(mob, stack));
  }
  return loot.filter(({ count }) => count > 0);
}

function worn(mob: Mob, stack: ItemStack): ItemStack {
  const durability = mob.itemTable.durability(stack);
  if (durability === 0) return stack;
  const random = mob.random("rare loot");
  return { ...stack, damage: durability - random.int(0, random.int(0, Math.max(durability - LEAST_WEAR - 1, 0))) };
}
