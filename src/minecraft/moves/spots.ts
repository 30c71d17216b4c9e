import type { Grow } from "../../core/arrays.ts";

/** What a cell is to a body whose feet are in it, as bits. */
export const enum Spot {
  Floor = 1 << 0,
  /** There is room to stand; to crouch; to swim lying flat. Each implies the next. */
  Stand = 1 << 1,
  Crouch = 1 << 2,
  Prone = 1 << 3,
  Water = 1 << 4,
  /** There is no air to breathe. */
  Submerged = 1 << 5,
  /** Water with more water below. */
  Deep = 1 << 6,
  Climb = 1 << 7,
  Sticky = 1 << 8,
  /** Powder snow that the body's boots can climb. */
  Snow = 1 << 9,
  /** Some shape here covers only part of its cell, so heights alone do not tell what passes. */
  Irregular = 1 << 10,
  /** A door, gate or trapdoor that may be clicked is in it. */
  Clickable = 1 << 11,
  /** There is room only after a click. */
  Shut = 1 << 12,
  Harm = 1 << 13,
  Honey = 1 << 14,
  /** A floor at the cell's foot, room to stand, and nothing else. */
  Plain = 1 << 15,
  /** Stands for a jump to this spot that has yet to be proven. */
  Unproven = 1 << 16,
  /** Stands for this spot once digging or a placed block has made room and a floor there. */
  Made = 1 << 17,
  /** The body can stay here. */
  Hold = Floor | Water | Climb,
  Room = Stand | Crouch | Prone,
  /** A body that cuts across a corner of a spot must meet none of these. */
  Snags = Harm | Sticky | Irregular | Clickable,
}

const INITIAL_SPOTS = 256;
/** Moving a spot into a larger table, in the search's units of work. */
const MOVE_WORK = 0.1;
/** The hash table starts with this many slots, and keeps this many for each spot. */
const FIRST_SLOTS = 2048;
const SLOTS_PER_SPOT = 2;

/** Numbers the cells that a search looks at, and keeps what it found in arrays by that number. */
export class Spots {
  count = 0;
  /** Work done beyond the plain, in the search's units. Whoever counts it sets it back. */
  extraWork = 0;
  x = new Int32Array(INITIAL_SPOTS);
  y = new Int32Array(INITIAL_SPOTS);
  z = new Int32Array(INITIAL_SPOTS);
  flags = new Int32Array(INITIAL_SPOTS);
  /** The height of the feet: that of the floor, or else the foot of the cell. */
  feet = new Float64Array(INITIAL_SPOTS);
  /** The height of the first block above the feet, or as far up as was looked. */
  ceiling = new Float64Array(INITIAL_SPOTS);
  /** Ticks a block. */
  pace = new Float64Array(INITIAL_SPOTS);

  /** Open addressing: a spot's number plus 1, or 0. Only the first `mask + 1` are in use, to keep clearing cheap. */
  private slots = new Int32Array(FIRST_SLOTS);
  private mask = FIRST_SLOTS - 1;

  constructor(private readonly grow: Grow) {}

  clear(): void {
    this.count = 0;
    this.mask = FIRST_SLOTS - 1;
    this.slots.fill(0, 0, this.mask + 1);
  }

  /** The cell's number. A new one is `count - 1`, and has no flags yet. */
  find(x: number, y: number, z: number): number {
    const slot = this.slotOf(x, y, z);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.slots[slot] = this.count + 1;
    return this.add(x, y, z);
  }

  /** A second number for the same place, for a search that tells two ways of being there apart. */
  copy(spot: number): number {
    const copy = this.add(this.x[spot], this.y[spot], this.z[spot]);
    this.flags[copy] = this.flags[spot];
    this.feet[copy] = this.feet[spot];
    this.ceiling[copy] = this.ceiling[spot];
    this.pace[copy] = this.pace[spot];
    return copy;
  }

  private slotOf(x: number, y: number, z: number): number {
    const { slots, mask } = this;
    const mixed = (Math.imul(x, 0x9e3779b1) + Math.imul(z, 0x85ebca6b) + Math.imul(y, 0xc2b2ae35)) | 0;
    for (let slot = (mixed >>> 9) & mask; ; slot = (slot + 1) & mask) {
      const spot = slots[slot] - 1;
      if (spot < 0 || (this.x[spot] === x && this.z[spot] === z && this.y[spot] === y)) return slot;
    }
  }

  private add(x: number, y: number, z: number): number {
    if (this.count === this.x.length) this.makeRoom();
    const spot = this.count++;
    this.x[spot] = x;
    this.y[spot] = y;
    this.z[spot] = z;
    if (this.count * SLOTS_PER_SPOT > this.mask) this.rehash();
    return spot;
  }

  private makeRoom(): void {
    this.x = this.grow(this.x);
    this.y = this.grow(this.y);
    this.z = this.grow(this.z);
    this.flags = this.grow(this.flags);
    this.feet = this.grow(this.feet);
    this.ceiling = this.grow(this.ceiling);
    this.pace = this.grow(this.pace);
  }

  private rehash(): void {
    const size = (this.mask + 1) * 2;
    this.extraWork += this.count * MOVE_WORK;
    this.mask = size - 1;
    if (size > this.slots.length) this.slots = this.grow(this.slots);
    this.slots.fill(0, 0, size);
    for (let spot = 0; spot < this.count; spot++) {
      // A copy comes after its original, and finds the slot taken.
      const slot = this.slotOf(this.x[spot], this.y[spot], this.z[spot]);
      if (this.slots[slot] === 0) this.slots[slot] = spot + 1;
    }
  }
}
