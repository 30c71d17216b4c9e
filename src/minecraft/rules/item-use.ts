import { MAX_FOOD } from "./hunger.ts";
import { type Inventory, OFF_HAND_SLOT } from "./items/inventory.ts";
import { enchantmentLevel, type ItemStack } from "./items/stack.ts";
import type { ItemTable } from "./items/table.ts";

/** What a right click into the air does with an item. The first four last until they are done or let go. */
export type UseKind = "consume" | "draw" | "load" | "block" | "shoot" | "throw" | "fish" | "equip";

/** Ticks from raising a shield until it blocks. */
export const SHIELD_DELAY_TICKS = 5;

const CONSUME_TICKS = 32;
const OTHER_CONSUME_TICKS: Readonly<Record<string, number>> = { dried_kelp: 16, honey_bottle: 40 };
const LOAD_TICKS = 25;
const QUICK_CHARGE_TICKS = 5;

const ARROWS = /^((spectral|tipped)_)?arrow$/;
const THROWN = /^(snowball|((blue|brown)_)?egg|ender_pearl)$/;

/** Null if the click does nothing for this player now: food on a full stomach, or a bow without arrows. */
export function useKindOf(stack: ItemStack, inventory: Inventory, food: number, creative: boolean): UseKind | null {
  const { name } = stack;
  const kind = inventory.items.kind(name);
  if (name === "shield") return "block";
  if (name === "crossbow" && stack.charged?.length) return "shoot";
  if (name === "bow" || name === "crossbow") {
    if (!creative && ammunitionSlot(inventory, name) === undefined) return null;
    return name === "bow" ? "draw" : "load";
  }
  if (THROWN.test(name)) return "throw";
  if (name === "fishing_rod") return "fish";
  if (name === "potion" || name === "milk_bucket") return "consume";
  if (kind?.food) return food < MAX_FOOD || kind.food.alwaysEdible || creative ? "consume" : null;
  return kind?.armor || name === "elytra" ? "equip" : null;
}

/** Whether that use goes on over time, and slows the player meanwhile. */
export function isHeldUse(kind: UseKind | null): boolean {
  return kind === "consume" || kind === "draw" || kind === "load" || kind === "block";
}

/** Ticks until food is eaten, a drink drunk or a crossbow loaded. Infinite for what is held until it is let go. */
export function useTicks(stack: ItemStack, items: ItemTable): number {
  const { name } = stack;
  if (name === "crossbow") {
    return Math.max(LOAD_TICKS - QUICK_CHARGE_TICKS * enchantmentLevel(stack, "quick_charge"), 0);
  }
  const consumed = items.kind(name)?.food || name === "potion" || name === "milk_bucket";
  return consumed ? (OTHER_CONSUME_TICKS[name] ?? CONSUME_TICKS) : Infinity;
}

/** The inventory slot that a bow or crossbow shoots from. The hands come first, and only they offer fireworks. */
export function ammunitionSlot({ slots, selected }: Inventory, weapon: string): number | undefined {
  const holdsArrows = (index: number) => ARROWS.test(slots[index]?.name ?? "");
  const holdsRockets = (index: number) => weapon === "crossbow" && slots[index]?.name === "firework_rocket";
  const held = [OFF_HAND_SLOT, selected].find((index) => holdsArrows(index) || holdsRockets(index));
  return held ?? [...slots.keys()].find(holdsArrows);
}
