import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { messageOf, TickhopError } from "../../core/errors.ts";
import type { Footer, Frame, Header, RecordSink } from "./format.ts";

/** Lines go to the disk once there are this many, or the oldest has waited this long. A crash loses no more. */
const FLUSH_LINES = 200;
const FLUSH_MS = 1000;
/** The lowest level, since the game waits while lines are packed. */
const GZIP_LEVEL = 1;

/** Writes JSON lines as a series of whole gzip members, so that whatever has been written can be read. */
export class RecordFile implements RecordSink {
  #lines: string[] = [];
  #flushedAtMs = 0;
  /** After a write that may have broken off, any other would turn a record that is cut short into a damaged one. */
  #failure: TickhopError | undefined;

  constructor(private readonly path: string) {
    this.#attempt(() => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, "");
    });
  }

  write(line: Header | Frame | Footer): void {
    this.#lines.push(`${JSON.stringify(line)}\n`);
    const nowMs = performance.now();
    if ("tick" in line && this.#lines.length < FLUSH_LINES && nowMs - this.#flushedAtMs < FLUSH_MS) return;
    this.#attempt(() => appendFileSync(this.path, gzipSync(this.#lines.join(""), { level: GZIP_LEVEL })));
    this.#lines = [];
    this.#flushedAtMs = nowMs;
  }

  #attempt(work: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      work();
    } catch (error) {
      this.#failure = new TickhopError(`Cannot write the record ${this.path}: ${messageOf(error)}`);
      throw this.#failure;
    }
  }
}
