export type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

/** Gives a copy with twice the room. */
export type Grow = <T extends Numbers>(array: T) => T;

/** A copy with twice the room. */
export function grown<T extends Numbers>(array: T, buffer = new ArrayBuffer(array.byteLength * 2)): T {
  const larger = new (array.constructor as new (buffer: ArrayBuffer) => T)(buffer);
  larger.set(array);
  return larger;
}
