import { TickhopError } from "../../core/errors.ts";
import { JsonOutline } from "../../core/json-outline.ts";
import { BYTES_PER_MB, MAX_NESTING } from "../limits.ts";
import { PIECE_BYTES, unpack } from "./unpack.ts";

const NEWLINE = 0x0a;
const TAIL_PIECES = 16;
/** A note's data lies three levels down in its line. */
const MAX_DEPTH = MAX_NESTING + 3;

export interface Line {
  /** Null for a long line that was seen to be junk, and so was never held. */
  readonly text: Buffer | null;
  /** Where the next begins. */
  readonly end: number;
}

/** The whole lines of a record's file. A first pass, which holds none of them, finds its size and its long junk. */
export class Lines {
  /** Where the last whole line begins and ends. */
  readonly lastStart: number = 0;
  readonly end: number = 0;
  readonly #pieces: Iterable<Buffer>;
  /** The last pieces and where they begin, which spare a pass for the last line. */
  readonly #tail = { at: 0, pieces: [] as Buffer[] };
  /** Where each long line of junk ends, by where it begins. */
  readonly #junk = new Map<number, number>();

  constructor(path: string, mostMb: number) {
    this.#pieces = unpack(path);
    let size = 0;
    let outline = new JsonOutline(MAX_DEPTH);
    for (const piece of this.#pieces) {
      const at = size;
      size += piece.length;
      if (size > mostMb * BYTES_PER_MB) {
        throw new TickhopError(`The record ${path} unpacks to over ${mostMb} MB, which is the limit.`);
      }
      const [first, last] = [piece.indexOf(NEWLINE), piece.lastIndexOf(NEWLINE)];
      if (first >= 0) {
        outline.add(piece.subarray(0, first));
        if (!outline.isObject && at + first - this.end > PIECE_BYTES) this.#junk.set(this.end, at + first + 1);
        outline = new JsonOutline(MAX_DEPTH);
        this.lastStart = first === last ? this.end : at + piece.lastIndexOf(NEWLINE, last - 1) + 1;
        this.end = at + last + 1;
      }
      outline.add(piece.subarray(last + 1));
      if (this.#tail.pieces.push(piece) > TAIL_PIECES) this.#tail.at += this.#tail.pieces.shift()?.length ?? 0;
    }
  }

  /** Both offsets are where a line begins or ends. It goes no further than the first long line of junk. */
  *between(from: number, to: number): Generator<Line> {
    const [junkStart, junkEnd] = [...this.#junk].find(([start]) => start >= from && start < to) ?? [to];
    if (from < junkStart) yield* this.#read(from, junkStart);
    if (junkEnd !== undefined) yield { text: null, end: junkEnd };
  }

  *#read(from: number, to: number): Generator<Line> {
    let { at, pieces } = from >= this.#tail.at ? this.#tail : { at: 0, pieces: this.#pieces };
    let parts: Buffer[] = [];
    for (const piece of pieces) {
      for (let start = Math.max(from - at, 0); start < piece.length; ) {
        const end = piece.indexOf(NEWLINE, start) + 1;
        parts.push(piece.subarray(start, end || piece.length));
        if (end === 0) break;
        const text = parts.length === 1 ? parts[0] : Buffer.concat(parts);
        [parts, start] = [[], end];
        yield { text, end: at + end };
        if (at + end >= to) return;
      }
      at += piece.length;
    }
  }
}
