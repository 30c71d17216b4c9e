// Gives a record's text piece by piece, so that memory does not grow with the file.
import { readFileSync, statSync } from "node:fs";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { constants, gunzipSync } from "node:zlib";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { inPackage } from "../../core/package.ts";
import { BYTES_PER_MB } from "../limits.ts";
import { RECORD_EXTENSION } from "./format.ts";
import type { Answer, Unpacking } from "./unpack-thread.ts";

/** No piece is longer. */
export const PIECE_BYTES = 1 << 18;
/** Up to this size, which is hours of a few bots' play, a record is unpacked once and kept. That saves a thread. */
const MAX_KEPT_BYTES = 16 * BYTES_PER_MB;
/** How long the thread may take over one piece. */
const PATIENCE_MS = 60_000;
/** Flushing, and not finishing, gives what there is of a last member that was cut off. */
const GUNZIP = { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: PIECE_BYTES };

/** The pieces can be gone through any number of times. */
export function unpack(path: string): Iterable<Buffer> {
  const kept = unpackSmall(path);
  return { [Symbol.iterator]: () => (kept ? piecesOf(kept) : unpackInThread(path)) };
}

/** Null if it is not small. */
function unpackSmall(path: string): Buffer | null {
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new Error(stats.isDirectory() ? "it is a folder. Name one record in it." : "it is no file.");
    if (stats.size > MAX_KEPT_BYTES) return null;
    return gunzipSync(readFileSync(path), { ...GUNZIP, maxOutputLength: MAX_KEPT_BYTES });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") return null;
    throw refusal(path, code, messageOf(error));
  }
}

function* piecesOf(text: Buffer): Generator<Buffer> {
  for (let at = 0; at < text.length; at += PIECE_BYTES) yield text.subarray(at, at + PIECE_BYTES);
}

function* unpackInThread(path: string): Generator<Buffer> {
  const { port1: here, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const thread = new Worker(inPackage("dist/play/record/unpack-thread.js"), {
    workerData: { path, options: GUNZIP, port, answered } satisfies Unpacking,
    transferList: [port],
    // The program's own flags may name loaders, or code to run.
    execArgv: [],
  });
  thread.unref();
  try {
    for (;;) {
      Atomics.store(answered, 0, 0);
      here.postMessage(null);
      // A wake-up may be the late one of the piece before.
      while (Atomics.wait(answered, 0, 0, PATIENCE_MS) === "ok");
      const answer: Answer | undefined = receiveMessageOnPort(here)?.message;
      if (!answer) throw refusal(path, undefined, `nothing came of it for ${PATIENCE_MS / 1000} s.`);
      const { value, error } = answer;
      if (error) throw refusal(path, error.code, error.message);
      if (!value) return;
      yield Buffer.from(value.buffer, value.byteOffset, value.length);
    }
  } finally {
    void thread.terminate();
  }
}

function refusal(path: string, code: string | undefined, cause: string): TickhopError {
  const isDamage = code === "Z_DATA_ERROR";
  return new TickhopError(
    isDamage
      ? `${path} is damaged, or no record (*${RECORD_EXTENSION}): ${cause}.`
      : `Cannot read the record ${path}: ${cause}`,
  );
}
