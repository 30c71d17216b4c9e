import type { Player } from "./player.ts";

/** Items that do something in the game, and nothing here: on a click into the air, and on a click at a block. */
export const UNMODELLED_ITEMS = {
  inAir:
    /^(splash|lingering)_potion$|^(wind_charge|trident|ender_eye|experience_bottle)$|^(?!milk|powder_snow).*bucket$|_(boat|raft)$/,
  onBlock:
    /_spawn_egg$|minecart$|item_frame$|^(flint_and_steel|fire_charge|bone_meal|armor_stand|painting|end_crystal|firework_rocket|powder_snow_bucket)$/,
};

/** So that a test does not take the sandbox's silence for the game's. */
export function tellUnmodelled(player: Player, name: string, how: "clicked" | "used"): void {
  const text = `The sandbox does not model what ${name} does when it is ${how}.`;
  player.send({ type: "message", kind: "system", text, sender: null });
}
