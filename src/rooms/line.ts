import { TickhopError } from "../core/errors.ts";
import { Random } from "../core/random.ts";
import { type LinkSettings, slowLink } from "../play/link.ts";
import { type Direction, TrafficMeter } from "../play/traffic.ts";

type Work = () => void;

export interface LineSettings {
  readonly link: LinkSettings | null;
  readonly seed: number;
  readonly name: string;
  /** The game's time. */
  nowMs(): number;
  onPing(ms: number): void;
}

/** What lies between a bot and its socket: the slow link and the counting. A frame is read only in the bot's tick. */
export class Line {
  /** The harness clears it when play begins. */
  readonly traffic = new TrafficMeter();
  /** Since the socket opened. */
  readonly bytes = { up: 0, down: 0 };
  /** As the socket has seen them, whatever the slow link still holds. */
  readonly frames = { up: 0, down: 0 };
  /** Why the connection ended, once the bot has come to that. */
  ending: string | null = null;
  isSocketClosed = false;
  /** Called whenever the socket has had a frame, or has closed. */
  onSocket: Work = () => {};

  readonly #settings: LineSettings;
  readonly #delays: ReturnType<typeof slowLink<Work, Work>> | null;
  readonly #pingDelays: ReturnType<typeof slowLink<Work, Work>> | null;
  #arrived: Work[] = [];
  #isJoined = false;

  constructor(settings: LineSettings) {
    const { link, seed, name } = settings;
    this.#settings = settings;
    // Two of one seed stall together. A pong comes when it likes, and must not move the draws of the frames.
    [this.#delays, this.#pingDelays] = [0, 1].map(() => link && slowLink(link, new Random(seed, name, "link")));
  }

  /** Ends the handshake, whose frames pass at once. */
  joined(): void {
    this.#isJoined = true;
  }

  /** `read` takes the frame in, and returns its kind, which gets the bytes that were not `spent` on a named part. */
  receive(bytes: number, read: (spent: (part: string, bytes: number) => void) => string): void {
    this.frames.down++;
    this.#arrive(() => {
      let left = bytes;
      const kind = read((part, partBytes) => {
        if (!(partBytes >= 0 && partBytes <= left)) {
          throw new TickhopError(`spent: ${part} cannot take ${partBytes} bytes of a frame that has ${left} left.`);
        }
        left -= partBytes;
        this.count("down", part, partBytes, 0);
      });
      this.count("down", kind, left);
    });
  }

  count(direction: Direction, kind: string, bytes: number, frames = 1): void {
    this.bytes[direction] += bytes;
    this.traffic.count(direction, kind, frames, bytes);
  }

  closed(reason: string): void {
    if (this.isSocketClosed) return;
    this.isSocketClosed = true;
    this.#arrive(() => {
      this.ending = reason;
    });
  }

  send(kind: string, bytes: number, write: Work): void {
    const work = () => {
      if (this.isSocketClosed) return;
      this.frames.up++;
      this.count("up", kind, bytes);
      write();
    };
    if (this.#delays && this.#isJoined) this.#delays.up.put(work, this.#settings.nowMs());
    else work();
  }

  /** A ping's time is the socket's, and what the slow link adds each way. */
  ping(write: (onPong: Work) => void): void {
    const { nowMs, onPing } = this.#settings;
    const pass = (way: "up" | "down", next: (waitedMs: number) => void) => {
      const fromMs = nowMs();
      if (this.#pingDelays) this.#pingDelays[way].put(() => next(nowMs() - fromMs), fromMs);
      else next(0);
    };
    pass("up", (upMs) => {
      if (this.isSocketClosed) return;
      const sentAtMs = performance.now();
      write(() => {
        const socketMs = performance.now() - sentAtMs;
        pass("down", (downMs) => onPing(upMs + socketMs + downMs));
      });
    });
  }

  /** Has the bot read what has reached it. */
  deliver(): void {
    const nowMs = this.#settings.nowMs();
    const arrived = this.#arrived;
    this.#arrived = [];
    for (const work of arrived) this.#delays?.down.put(work, nowMs);
    for (const work of this.#delays?.down.take(nowMs) ?? arrived) work();
    for (const work of this.#pingDelays?.down.take(nowMs) ?? []) work();
  }

  /** Writes what the slow link has held long enough. */
  flush(): void {
    const nowMs = this.#settings.nowMs();
    for (const delays of [this.#delays, this.#pingDelays]) for (const work of delays?.up.take(nowMs) ?? []) work();
  }

  #arrive(work: Work): void {
    if (this.#isJoined) this.#arrived.push(work);
    else work();
    this.onSocket();
  }
}

/** The words for a WebSocket's end. */
export function explainClose(code: number, reason: string | undefined): string {
  return reason ? `${reason} (code ${code})` : `the socket closed (code ${code})`;
}
