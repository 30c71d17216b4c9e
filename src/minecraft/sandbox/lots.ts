import type { Random } from "../../core/random.ts";

/** Whole numbers, by name. */
export type Weights = Readonly<Record<string, number>>;

/** One of the names, each as often as its weight says. A weight below 0 counts as 0. */
export function drawLot(random: Random, weights: Weights): string {
  const lots = Object.entries(weights).flatMap(([name, weight]) => new Array<string>(Math.max(weight, 0)).fill(name));
  return random.pick(lots);
}
