import type { Amount, Traffic } from "./result.ts";

export type Direction = keyof Traffic;

/** Counts one bot's messages by kind. */
export class TrafficMeter {
  readonly #amounts = { down: new Map<string, Amount>(), up: new Map<string, Amount>() };

  /** Give `bytes` only where bytes were really sent. */
  count(direction: Direction, kind: string, count = 1, bytes: number | null = null): void {
    const amounts = this.#amounts[direction];
    const amount = amounts.get(kind);
    if (amount) addTo(amount, { count, bytes });
    else amounts.set(kind, { count, bytes });
  }

  /** Adds all of `traffic`, or with a `sign` of -1 takes it away. */
  add(traffic: Traffic, sign = 1): this {
    for (const direction of ["down", "up"] as const) {
      for (const [kind, { count, bytes }] of Object.entries(traffic[direction])) {
        this.count(direction, kind, count * sign, bytes === null ? null : bytes * sign);
      }
    }
    return this;
  }

  clear(): void {
    this.#amounts.down.clear();
    this.#amounts.up.clear();
  }

  get received(): Amount {
    return totalOf(this.#amounts.down.values());
  }

  /** A copy, with the largest kinds first. */
  get traffic(): Traffic {
    return { down: listed(this.#amounts.down), up: listed(this.#amounts.up) };
  }
}

function listed(amounts: Map<string, Amount>): Record<string, Amount> {
  const used = [...amounts].filter(([, amount]) => amount.count > 0 || sizeOf(amount) > 0);
  used.sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  return Object.fromEntries(used.map(([kind, amount]) => [kind, { ...amount }]));
}

function addTo(total: Amount, { count, bytes }: Amount): void {
  total.count += count;
  if (bytes !== null) total.bytes = (total.bytes ?? 0) + bytes;
}

export function totalOf(amounts: Iterable<Amount>): Amount {
  const total: Amount = { count: 0, bytes: null };
  for (const amount of amounts) addTo(total, amount);
  return total;
}

/** Bytes where there are any, and otherwise messages. */
export function sizeOf({ count, bytes }: Amount): number {
  return bytes ?? count;
}
