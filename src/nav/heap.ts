import type { Grow } from "../core/arrays.ts";

/** A binary min-heap of whole numbers. */
export class Heap {
  size = 0;
  private keys = new Float64Array(256);
  private items = new Int32Array(256);

  constructor(private readonly grow: Grow) {}

  push(item: number, key: number): void {
    if (this.size === this.keys.length) {
      this.keys = this.grow(this.keys);
      this.items = this.grow(this.items);
    }
    const { keys, items } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[slot] = keys[parent];
      items[slot] = items[parent];
      slot = parent;
    }
    keys[slot] = key;
    items[slot] = item;
  }

  /** Takes out the item with the least key. The heap must not be empty. */
  pop(): number {
    const { keys, items } = this;
    const least = items[0];
    const size = --this.size;
    const key = keys[size];
    let slot = 0;
    for (let child = 1; child < size; child = slot * 2 + 1) {
      // Without a branch, which the CPU would mispredict half the time. Past the end lies `key`, which ends the loop.
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[slot] = keys[child];
      items[slot] = items[child];
      slot = child;
    }
    keys[slot] = key;
    items[slot] = items[size];
    return least;
  }
}
