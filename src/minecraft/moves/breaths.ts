import type { Grow } from "../../core/arrays.ts";
import type { Search } from "../../nav/search.ts";
import type { Spots } from "./spots.ts";

/** Ways to a spot whose air differs by less than this count as one. In ticks. */
const AIR_BAND = 40;

/**
 * The air used on the way to each node under water. A dearer way there may be the only one with air enough to go on,
 * so such a spot is several nodes: itself, and a copy for each other band of air.
 */
export class Breaths {
  /** By node: ticks of air, or -1 for one that no way has come to. */
  private used = new Float32Array(256);
  /** By node: the next one of the same spot, or -1. */
  private twins = new Int32Array(256);
  private known = 0;

  constructor(
    private readonly spots: Spots,
    private readonly search: Search,
    private readonly grow: Grow,
  ) {}

  clear(): void {
    this.known = 0;
  }

  usedAt(node: number): number {
    return node < this.known ? Math.max(this.used[node], 0) : 0;
  }

  set(node: number, used: number): void {
    this.admit(node);
    this.used[node] = used;
  }

  /** The node for a way to the spot, or -1 if a way that costs no more has come there with about as much air. */
  nodeFor(spot: number, used: number, cost: number): number {
    this.admit(spot);
    if (this.used[spot] < 0) return spot;
    let alike = -1;
    let last = spot;
    for (let node = spot; node >= 0; node = this.twins[node]) {
      const spared = this.used[node] - used;
      if (spared < AIR_BAND && this.search.costTo(node) <= cost) return -1;
      if (Math.abs(spared) < AIR_BAND) alike = node;
      last = node;
    }
    if (alike >= 0) return alike;
    const copy = this.spots.copy(spot);
    this.admit(copy);
    this.twins[last] = copy;
    return copy;
  }

  private admit(node: number): void {
    while (node >= this.used.length) {
      this.used = this.grow(this.used);
      this.twins = this.grow(this.twins);
    }
    for (; this.known <= node; this.known++) {
      this.used[this.known] = -1;
      this.twins[this.known] = -1;
    }
  }
}
