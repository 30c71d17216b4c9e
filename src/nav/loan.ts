import { type Grow, grown, type Numbers } from "../core/arrays.ts";

/** Buffers beyond this are left to the collector. A search of 250,000 nodes goes through about 40 MB. */
const MOST_SPARE_BYTES = 64 << 20;

/** Buffers that no search holds, by their length. */
class Shelf {
  readonly #buffers = new Map<number, ArrayBuffer[]>();
  #bytes = 0;

  take(bytes: number): ArrayBuffer {
    const spare = this.#buffers.get(bytes)?.pop();
    if (spare) this.#bytes -= bytes;
    return spare ?? new ArrayBuffer(bytes);
  }

  put(buffer: ArrayBuffer): void {
    const bytes = buffer.byteLength;
    if (this.#bytes + bytes > MOST_SPARE_BYTES) return;
    this.#bytes += bytes;
    const alike = this.#buffers.get(bytes);
    if (alike) alike.push(buffer);
    else this.#buffers.set(bytes, [buffer]);
  }
}

// Weak, so that it goes once nothing searches.
let sharedShelf: WeakRef<Shelf> | undefined;

/**
 * The memory of one search's growing arrays, borrowed from the searches before it. V8 answers every few megabytes of
 * new typed arrays with a full collection, which for a crowd of searches would be ten stalls a second.
 */
export class Loan {
  readonly #shelf = sharedShelf?.deref() ?? new Shelf();
  readonly #inUse = new Set<ArrayBufferLike>();
  readonly #outgrown: ArrayBuffer[] = [];

  constructor() {
    sharedShelf = new WeakRef(this.#shelf);
  }

  /** The new half of the array holds whatever another search left there. */
  readonly grow: Grow = <T extends Numbers>(array: T): T => {
    const buffer = this.#shelf.take(array.byteLength * 2);
    this.#inUse.add(buffer);
    if (this.#inUse.delete(array.buffer)) this.#outgrown.push(array.buffer as ArrayBuffer);
    return grown(array, buffer);
  };

  /** Call it between slices: within one, code may go on reading an array that has been replaced. */
  returnOutgrown(): void {
    while (this.#outgrown.length > 0) this.#shelf.put(this.#outgrown.pop() as ArrayBuffer);
  }

  /** No array that it has grown may be used again. */
  returnAll(): void {
    this.returnOutgrown();
    for (const buffer of this.#inUse) this.#shelf.put(buffer as ArrayBuffer);
    this.#inUse.clear();
  }
}
