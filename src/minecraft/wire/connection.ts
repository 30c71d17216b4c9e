import { type Cipher, createCipheriv, createDecipheriv, type Decipher } from "node:crypto";
import { connect, type Socket } from "node:net";
import type { GameVersion } from "../world/versions.ts";
import type { Address } from "./address.ts";
import { ByteReader } from "./bytes.ts";
import { type Codec, codecFor, type State } from "./codec.ts";
import type { Dialect } from "./corrections.ts";
import { FEATURES } from "./features.ts";
import { FrameSplitter, inflatePacket, Outbox } from "./frames.ts";
import type { Meters, Tally } from "./meters.ts";
import type { Packets } from "./packets.ts";

/** As in the game's client. A server sends a keep-alive every 15 seconds. */
const SILENCE_LIMIT_SECONDS = 30;
/** Silence is counted in checks rather than by the clock, so that a stall of this process is not taken for it. */
const SILENCE_CHECKS = 6;
/** How long a server gets to read a leaving player's last packets and hang up. */
const FAREWELL_MS = 1000;
/** Written, but not yet taken by the server: an hour of play. */
const MAX_BACKLOG_BYTES = 8 << 20;
const REMEMBERED_PACKETS = 5;
const CIPHER = "aes-128-cfb8";

export const HUNG_UP = "the server closed the connection";

const SOCKET_FAULTS: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: HUNG_UP,
  EPIPE: HUNG_UP,
  ENOTFOUND: "the host name is unknown",
};

/** What a handshake asks for. */
export const enum Intent {
  Status = 1,
  Login = 2,
  Transfer = 3,
}

export interface Listener {
  /** Called once, unless `close` came first. */
  lost(reason: string): void;
  /** One packet could not be parsed, or its handler threw. Later packets are still read. */
  unreadable(packet: string, error: unknown): void;
}

/** Gets a packet's bytes after its id. They last only as long as the call. */
type Handler = (packet: ByteReader) => void;

/** Every socket reads into this, and is done with it before the next one reads. */
const readBuffer = Buffer.allocUnsafeSlow(1 << 18);

/**
 * One socket to a server, in place of minecraft-protocol's chain of streams. It parses only the packets that have a
 * handler, writes once for each batch, and turns every fault into a call of its listener.
 */
export class Connection {
  /** Settles when the socket is gone. */
  readonly closed: Promise<void>;
  /** The latest packets sent, oldest first, without those of every tick. */
  readonly lastSent: string[] = [];
  /** May deal with a compressed packet without inflating it. It then returns the packet's id, and otherwise -1. */
  recognize: (packed: Buffer) => number = () => -1;
  /** The compressed bytes of the packet being handled, if it came so. */
  packed: Buffer | null = null;
  /** Whose layouts the packets are read by, from the next state on. */
  dialect: Dialect = "game";

  readonly #meters: Meters;
  readonly #listener: Listener;
  readonly #socket: Socket;
  readonly #splitter = new FrameSplitter((bytes, start, end) => this.#readFrame(bytes, start, end));
  readonly #reader = new ByteReader(readBuffer);
  readonly #outbox = new Outbox();
  readonly #handlers = new Map<string, Handler>();
  #handlersById: (Handler | undefined)[] = [];
  #state: State = "handshaking";
  #inbound!: Codec;
  #outbound!: Codec;
  #received!: Tally;
  #sent!: Tally;
  #packetStart = 0;
  #cipher: Cipher | undefined;
  #decipher: Decipher | undefined;
  #timer: NodeJS.Timeout;
  #quietChecks = 0;
  #batching = false;
  #open = true;

  constructor(
    readonly address: Address,
    readonly version: GameVersion,
    meters: Meters,
    listener: Listener,
  ) {
    this.#meters = meters;
    this.#listener = listener;
    this.enter("handshaking");
    const onread = { buffer: readBuffer, callback: (length: number) => this.#read(length) };
    this.#socket = connect({ host: address.host, port: address.port, noDelay: true, onread });
    this.#socket.on("error", (error) => this.#break(error));
    this.#socket.on("end", () => this.abort(HUNG_UP));
    this.#timer = setInterval(() => this.#checkSilence(), (SILENCE_LIMIT_SECONDS * 1000) / SILENCE_CHECKS);
    this.closed = new Promise((resolve) => this.#socket.once("close", () => resolve(clearTimeout(this.#timer))));
  }

  get state(): State {
    return this.#state;
  }

  get playing(): boolean {
    return this.#open && this.#state === "play";
  }

  get encrypted(): boolean {
    return this.#cipher !== undefined;
  }

  get heardAnything(): boolean {
    return this.#socket.bytesRead > 0;
  }

  /** Once the socket is open: shakes hands, and calls `begin` in the state that was asked for. */
  shakeHands(intent: Intent, begin: () => void): void {
    const { host: serverHost, port: serverPort } = this.address;
    const protocolVersion = FEATURES[this.version].protocolNumber;
    this.#socket.once("connect", () =>
      this.together(() => {
        this.write("set_protocol", { protocolVersion, serverHost, serverPort, nextState: intent });
        this.enter(intent === Intent.Status ? "status" : "login");
        begin();
      }),
    );
  }

  /** Handlers that were added before now apply from here on. */
  enter(state: State): void {
    this.#state = state;
    this.#inbound = codecFor(this.version, state, "toClient", this.dialect);
    this.#outbound = codecFor(this.version, state, "toServer");
    this.#received = this.#meters.tally("toClient", this.#inbound);
    this.#sent = this.#meters.tally("toServer", this.#outbound);
    this.#handlersById = this.#inbound.names.map((name) => this.#handlers.get(name));
  }

  compress(threshold: number): void {
    this.#outbox.threshold = threshold;
  }

  /** From the next byte on, both ways. */
  encrypt(secret: Buffer): void {
    this.#flush();
    this.#cipher = createCipheriv(CIPHER, secret, secret);
    this.#decipher = createDecipheriv(CIPHER, secret, secret);
  }

  /** In every state that has a packet of this name. Handlers of one packet run in the order of their adding. */
  onRaw(name: string, handler: Handler): void {
    const earlier = this.#handlers.get(name);
    const both = (packet: ByteReader) => {
      const { offset } = packet;
      earlier?.(packet);
      packet.offset = offset;
      handler(packet);
    };
    this.#handlers.set(name, earlier ? both : handler);
  }

  on<Name extends keyof Packets>(name: Name, handler: (packet: Packets[Name]) => void): void {
    this.onRaw(name, () => handler(this.parse()));
  }

  /** The fields of the packet being handled. */
  parse<Fields>(): Fields {
    const { bytes, end } = this.#reader;
    // A copy, since fields may be views of it.
    return this.#inbound.parse(Buffer.from(bytes.subarray(this.#packetStart, end))) as Fields;
  }

  /** `fields` are as minecraft-data names them. */
  write(name: string, fields: object = {}): void {
    if (!this.#open) return;
    this.writeRaw(this.#outbound.serialize(name, fields));
    if (this.lastSent.push(name) > REMEMBERED_PACKETS) this.lastSent.shift();
  }

  /** The packet in the first `size` bytes, which are copied at once. */
  writeRaw(packet: Buffer, size = packet.length): void {
    if (!this.#open) return;
    this.#sent.count(packet[0], this.#outbox.add(packet, size));
    if (!this.#batching) this.#flush();
  }

  /** Sends all that `write` writes in one system call. */
  together(write: () => void): void {
    const nested = this.#batching;
    this.#batching = true;
    try {
      write();
    } finally {
      this.#batching = nested;
      if (!nested) this.#flush();
    }
  }

  /** Leaves, after what has been written. */
  close(): void {
    if (!this.#open) return;
    this.#flush();
    this.#open = false;
    clearTimeout(this.#timer);
    if (this.#socket.connecting) this.#socket.destroy();
    else {
      this.#socket.end();
      this.#timer = setTimeout(() => this.#socket.destroy(), FAREWELL_MS);
    }
  }

  abort(reason: string): void {
    if (!this.#open) return;
    this.#open = false;
    this.#socket.destroy();
    this.#listener.lost(reason);
  }

  #break({ code = "", message }: NodeJS.ErrnoException): void {
    this.abort(SOCKET_FAULTS[code] ?? `the connection broke (${message || code})`);
  }

  #checkSilence(): void {
    if (++this.#quietChecks > SILENCE_CHECKS)
      this.abort(`the server sent nothing for ${SILENCE_LIMIT_SECONDS} seconds`);
  }

  #flush(): void {
    const frames = this.#outbox.take();
    if (!frames || !this.#open) return;
    const hasRoom = this.#socket.write(this.#cipher ? this.#cipher.update(frames) : frames);
    if (!hasRoom && this.#socket.writableLength > MAX_BACKLOG_BYTES)
      this.abort("the server does not read what it is sent");
  }

  /** Returns true, which tells the socket to read on. */
  #read(length: number): boolean {
    this.#quietChecks = 0;
    const bytes = this.#decipher ? this.#decipher.update(readBuffer.subarray(0, length)) : readBuffer;
    try {
      this.together(() => this.#splitter.split(bytes, length));
    } catch (error) {
      this.#break(error as Error);
    }
    // Otherwise each bot would hold on to its last large packet.
    this.#reader.reset(readBuffer, 0, 0);
    this.packed = null;
    return true;
  }

  #readFrame(bytes: Buffer, start: number, end: number): void {
    if (!this.#open) return;
    const reader = this.#reader;
    const length = end - start;
    const frameSize = length + (length < 1 << 7 ? 1 : length < 1 << 14 ? 2 : 3);
    reader.reset(bytes, start, end);
    const inflatedSize = this.#outbox.threshold < 0 ? 0 : reader.varint();
    this.packed = inflatedSize === 0 ? null : reader.rest();
    if (this.packed) {
      const known = this.playing ? this.recognize(this.packed) : -1;
      if (known >= 0) {
        this.#received.count(known, frameSize);
        return;
      }
      const packet = inflatePacket(this.packed, inflatedSize);
      reader.reset(packet, 0, packet.length);
    }
    this.#packetStart = reader.offset;
    const id = reader.varint();
    this.#received.count(id, frameSize);
    const handler = this.#handlersById[id];
    if (!handler) return;
    // The handler may enter another state.
    const { names } = this.#inbound;
    try {
      handler(reader);
    } catch (error) {
      this.#listener.unreadable(names[id], error);
    }
  }
}
