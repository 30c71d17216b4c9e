import type { Vec3 } from "../../core/vec.ts";
import { entitySize } from "../rules/entities.ts";
import type { GameVersion } from "../world/versions.ts";

/** In blocks above a vehicle's feet, from the game's entity types. Any other's seat is taken for its top. */
const SEAT_HEIGHTS: readonly (readonly [vehicles: RegExp, blocks: number])[] = [
  [/_boat$|minecart$/, 0.1875],
  [/_raft$/, 0.5],
  [/^horse$/, 1.44375],
  [/_horse$/, 1.31875],
  [/^donkey$/, 1.1125],
  [/^mule$/, 1.2125],
];
/** How far below its seat a rider's feet are, in blocks. Any other stands on it. */
const LEG_LENGTHS: readonly (readonly [riders: RegExp, blocks: number])[] = [
  [/^(player|mannequin|evoker|illusioner|pillager|vindicator)$/, 0.6],
  [/^(zombie|zombie_villager|husk|drowned|skeleton|stray|bogged|parched)$|piglin/, 0.7],
];

export interface Seat {
  readonly vehicleId: number;
  /** From the vehicle's feet to the rider's, in blocks. */
  readonly rise: number;
}

/** Who rides what. A server does not send a rider's moves: its clients work them out. */
export class Seats {
  readonly byRider = new Map<number, Seat>();
  readonly #ridersOf = new Map<number, readonly number[]>();

  /** These take the place of the vehicle's earlier riders. Each id comes with its seat's rise. */
  fill(vehicleId: number, riders: ReadonlyMap<number, number>): void {
    this.#empty(vehicleId);
    for (const [id, rise] of riders) this.byRider.set(id, { vehicleId, rise });
    if (riders.size > 0) this.#ridersOf.set(vehicleId, [...riders.keys()]);
  }

  /** The entity is gone, as a rider and as a vehicle. */
  forget(id: number): void {
    this.byRider.delete(id);
    this.#empty(id);
  }

  clear(): void {
    this.byRider.clear();
    this.#ridersOf.clear();
  }

  #empty(vehicleId: number): void {
    for (const id of this.#ridersOf.get(vehicleId) ?? []) {
      if (this.byRider.get(id)?.vehicleId === vehicleId) this.byRider.delete(id);
    }
    this.#ridersOf.delete(vehicleId);
  }
}

export function riseOf(version: GameVersion, vehicleType: string, riderType: string): number {
  const seat = SEAT_HEIGHTS.find(([types]) => types.test(vehicleType))?.[1] ?? entitySize(version, vehicleType).height;
  return seat - (LEG_LENGTHS.find(([types]) => types.test(riderType))?.[1] ?? 0);
}

/** Where a rider's feet are. */
export function seatedAt({ x, y, z }: Vec3, { rise }: Seat): Vec3 {
  return { x, y: y + rise, z };
}
