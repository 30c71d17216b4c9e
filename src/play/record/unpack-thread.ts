// Node's zlib goes piece by piece only as a stream, and records are read synchronously. So this thread runs the stream.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { type MessagePort, workerData } from "node:worker_threads";
import { createGunzip, type ZlibOptions } from "node:zlib";

export interface Unpacking {
  readonly path: string;
  readonly options: ZlibOptions;
  /** Each message on it asks for the next piece. */
  readonly port: MessagePort;
  /** Set to 1 once the answer has been posted. */
  readonly answered: Int32Array;
}

/** With neither, the file has ended. */
export interface Answer {
  value?: Uint8Array;
  error?: { code: string; message: string };
}

const { path, options, port, answered }: Unpacking = workerData;
const pieces = pipeline(createReadStream(path), createGunzip(options), () => {}).iterator();
port.on("message", async () => {
  const answer: Answer = await pieces.next().catch(({ code, message }) => ({ error: { code, message } }));
  port.postMessage(answer);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
