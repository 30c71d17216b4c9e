import type { LivingAttributes } from "../../rules/attributes.ts";

/** `cooked` is what it drops instead if it dies burning. */
export type Drop = readonly [item: string, least: number, most: number, cooked?: string];

/** What sets one type of mob apart. The figures are the game's; minecraft-data has none of them. */
export interface Species {
  readonly role: "monster" | "animal" | "villager" | "stand";
  /** Those that differ from a player's. A mob's pace goes by the square of `movement_speed`. */
  readonly attributes: Partial<LivingAttributes>;
  readonly drops: readonly Drop[];
  /** A player who kills it now and then gets one of these. */
  readonly rareDrops?: readonly (readonly [item: string, cooked?: string])[];
  /** With its bare hand. */
  readonly inflictsHunger?: true;
  /** How often it is picked to spawn by itself, against the others of its role. */
  readonly weight?: number;
  readonly burnsByDay?: true;
  readonly weapon?: string;
  /** The items that tempt it and make it breed. */
  readonly food?: RegExp;
  /** The multiples of its speed at which it flees, and follows food. */
  readonly paces?: { readonly flee: number; readonly tempted: number };
  /** It falls slowly, and takes no harm from it. */
  readonly flutters?: true;
}

const ZOMBIE: Species = {
  role: "monster",
  attributes: { movement_speed: 0.23, attack_damage: 3, armor: 2, follow_range: 35 },
  drops: [["rotten_flesh", 0, 2]],
  rareDrops: [["iron_ingot"], ["carrot"], ["potato", "baked_potato"]],
};

export const SPECIES: ReadonlyMap<string, Species> = new Map<string, Species>([
  ["zombie", { ...ZOMBIE, weight: 95, burnsByDay: true }],
  ["husk", { ...ZOMBIE, inflictsHunger: true }],
  [
    "skeleton",
    {
      role: "monster",
      attributes: { movement_speed: 0.25, attack_damage: 2 },
      drops: [
        ["bone", 0, 2],
        ["arrow", 0, 2],
      ],
      weight: 100,
      burnsByDay: true,
      weapon: "bow",
    },
  ],
  [
    "chicken",
    {
      role: "animal",
      attributes: { max_health: 4, movement_speed: 0.25, fall_damage_multiplier: 0 },
      drops: [
        ["chicken", 1, 1, "cooked_chicken"],
        ["feather", 0, 2],
      ],
      weight: 10,
      food: /_seeds$|^pitcher_pod$/,
      paces: { flee: 1.4, tempted: 1 },
      flutters: true,
    },
  ],
  [
    "cow",
    {
      role: "animal",
      attributes: { max_health: 10, movement_speed: 0.2 },
      drops: [
        ["beef", 1, 3, "cooked_beef"],
        ["leather", 0, 2],
      ],
      weight: 8,
      food: /^wheat$/,
      paces: { flee: 2, tempted: 1.25 },
    },
  ],
  [
    "pig",
    {
      role: "animal",
      attributes: { max_health: 10, movement_speed: 0.25 },
      drops: [["porkchop", 1, 3, "cooked_porkchop"]],
      weight: 10,
      food: /^(carrot|potato|beetroot)$/,
      paces: { flee: 1.25, tempted: 1.2 },
    },
  ],
  [
    "sheep",
    {
      role: "animal",
      attributes: { max_health: 8, movement_speed: 0.23 },
      drops: [
        ["mutton", 1, 2, "cooked_mutton"],
        ["white_wool", 1, 1],
      ],
      weight: 12,
      food: /^wheat$/,
      paces: { flee: 1.25, tempted: 1.1 },
    },
  ],
  ["villager", { role: "villager", attributes: { movement_speed: 0.5 }, drops: [] }],
  ["armor_stand", { role: "stand", attributes: { knockback_resistance: 1, step_height: 0 }, drops: [] }],
]);
