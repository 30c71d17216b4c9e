import { once } from "node:events";
import { WebSocket } from "ws";
import { z } from "zod";
import { validate } from "../core/validate.ts";
import type { Client, Joining, Player, Session } from "./client.ts";
import { plainFunction } from "./functions.ts";
import { explainClose } from "./line.ts";

export interface WebSocketOptions<World> {
  /** What a bot knows before its first frame. */
  world(player: Player): World;
  /**
   * Takes a frame into the world: text as a string, binary as a Buffer. For the traffic figures it returns the frame's
   * kind, and may tell how many of its bytes were `spent` on a part of the state.
   */
  read(world: World, frame: string | Buffer, spent: (part: string, bytes: number) => void): unknown;
  /** Makes the frame for a message. Default: the JSON of `{ type, payload }`. */
  write?(type: string, payload: unknown): string | Uint8Array;
  /** What follows the address, such as `/play?name=Bot1`. */
  path?(player: Player): string;
  /** Sends what a page sends as its socket opens. */
  greet?(send: (type: string, payload?: unknown) => void, player: Player): void;
  /** Whether the room has taken the bot in. Default: it has, once the socket is open. */
  isReady?(world: World): boolean;
  protocols?: string[];
  headers?: Record<string, string>;
}

const optionsSchema = z.strictObject({
  world: plainFunction,
  read: plainFunction,
  write: plainFunction.optional(),
  path: plainFunction.optional(),
  greet: plainFunction.optional(),
  isReady: plainFunction.optional(),
  protocols: z.array(z.string()).optional(),
  headers: z.record(z.string(), z.string()).optional(),
});

/** A game that speaks its own protocol over a WebSocket. */
export function webSocket<World>(options: WebSocketOptions<World>): Client<World> {
  validate(optionsSchema, options, "webSocket");
  return { canStep: true, connect: (joining) => connect(options, joining) };
}

async function connect<World>(options: WebSocketOptions<World>, joining: Joining): Promise<Session<World>> {
  const { url, player, line, signal } = joining;
  const { protocols, headers = {}, write = (type, payload) => JSON.stringify({ type, payload }) } = options;
  const world = options.world(player);
  const address = new URL(options.path?.(player) ?? "", url);
  joining.enter("socket");
  const socket = new WebSocket(address, protocols, { headers });
  const closed = new Promise<void>((resolve) => socket.on("close", () => resolve()));
  const pongs: (() => void)[] = [];
  signal.addEventListener("abort", () => socket.terminate());
  socket.on("open", () => line.joined());
  socket.on("error", (error) => line.closed(error.message));
  socket.on("close", (code, reason) => line.closed(explainClose(code, String(reason))));
  socket.on("pong", () => pongs.shift()?.());
  socket.on("message", (data: Buffer, isBinary) => {
    line.receive(data.length, (spent) => {
      const kind = options.read(world, isBinary ? data : String(data), spent);
      return typeof kind === "string" ? kind : "frame";
    });
  });
  await once(socket, "open");

  function send(type: string, payload?: unknown): void {
    const frame = write(type, payload);
    // A writer may use one buffer for all its frames, and the slow link keeps them.
    const data = typeof frame === "string" ? frame : Buffer.from(frame);
    line.send(type, Buffer.byteLength(data), () => socket.send(data));
  }

  function ping(onPong: () => void): void {
    pongs.push(onPong);
    socket.ping();
  }

  options.greet?.(send, player);
  return {
    world,
    send,
    isReady: () => !options.isReady || options.isReady(world),
    ping: () => line.ping(ping),
    leave() {
      socket.close(1000);
      return closed;
    },
  };
}
