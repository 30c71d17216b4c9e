import { TickhopError } from "../../core/errors.ts";
import { JsonOutline } from "../../core/json-outline.ts";
import { BYTES_PER_MB, MAX_NESTING } from "../limits.ts";
import { PIECE_BYTES, unpack } from "./unpack.ts";

const NEWLINE = 0x0a;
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
  readonly #junkStarts = new Set<number>();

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
        if (!outline.isObject && at + first - this.end > PIECE_BYTES) this.#junkStarts.add(this.end);
        outline = new JsonOutline(MAX_DEPTH);
        this.lastStart = first === last ? this.end : at + piece.lastIndexOf(NEWLINE, last - 1) + 1;
        this.end = at + last + 1;
      }
      outline.add(piece.subarray(last + 1));
    }
  }

  /** Both offsets are where a line begins or ends. */
  *between(from: number, to: number): Generator<Line> {
    if (from >= to) return;
    let [at, lineStart] = [0, from];
    let parts: Buffer[] = [];
    for (const piece of this.#pieces) {
      for (let start = Math.max(lineStart - at, 0); start < piece.length; ) {
        const end = piece.indexOf(NEWLINE, start) + 1;
        const isJunk = this.#junkStarts.has(lineStart);
        if (!isJunk) parts.push(piece.subarray(start, end || piece.length));
        if (end === 0) break;
        const text = parts.length === 1 ? parts[0] : Buffer.concat(parts);
        [parts, start, lineStart] = [[], end, at + end];
        yield { text: isJunk ? null : text, end: lineStart };
        if (lineStart >= to) return;
      }
      at += piece.length;
    }
  }
}
