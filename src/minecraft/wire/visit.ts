import { messageOf, TickhopError } from "../../core/errors.ts";
import type { Vec3 } from "../../core/vec.ts";
import type { DownMessage } from "../messages/down.ts";
import type { Turn } from "../messages/up.ts";
import { OVERWORLD_HEIGHTS } from "../world/world.ts";
import type { Identity } from "./account.ts";
import type { Address } from "./address.ts";
import { Arrival } from "./arrival.ts";
import type { ChatQueue } from "./chat-queue.ts";
import { Connection, type Intent } from "./connection.ts";
import { logIn } from "./login.ts";
import { countUp } from "./meters.ts";
import { BRAND_PAYLOAD } from "./numbers.ts";
import { Places } from "./places.ts";
import { readBoards } from "./read-boards.ts";
import { readChat } from "./read-chat.ts";
import { readEntities } from "./read-entities.ts";
import { readEntityStates } from "./read-entity-states.ts";
import { readItems } from "./read-items.ts";
import { readMotion } from "./read-motion.ts";
import { readRegistries } from "./read-registries.ts";
import { readSelf } from "./read-self.ts";
import { readSettings } from "./read-settings.ts";
import { readWorld } from "./read-world.ts";
import { answerRequests } from "./requests.ts";
import { Seats } from "./seats.ts";
import type { Session, Venue } from "./session.ts";
import { SetBackJudge } from "./set-backs.ts";
import { Voice } from "./voice.ts";
import { type Owed, TurnWriter } from "./write-turn.ts";

/** The bit of a respawn packet that says that the player keeps its entity's state. */
const KEEPS_METADATA = 2;

/** Between two of a bot's ticks. Ten seconds of a thousand entities that all move are a fifth of this. */
const MAX_WAITING_MESSAGES = 1_000_000;

const PHASES: Readonly<Record<string, string>> = {
  handshaking: "connecting",
  login: "logging in",
  configuration: "being configured",
};

/** Without one of these, a bot would play on in the wrong place or among the wrong blocks. */
const VITAL_PACKETS: ReadonlySet<string> = new Set([
  ...["login", "respawn", "position", "kick_disconnect", "transfer"],
  ...["map_chunk", "block_change", "multi_block_change"],
]);

/** What a player takes along from one connection to the next. */
export interface Traveller {
  readonly identity: Identity;
  readonly cookies: Map<string, Buffer>;
  readonly chat: ChatQueue;
  readonly inbox: DownMessage[];
  /** Whether a bot takes the messages and answers them. Until then, teleports and pings are answered as they come. */
  attended: boolean;
}

export interface Ending {
  readonly reason: string;
  /** What the player was doing, to follow "while". */
  readonly phase: string;
  /** Where the server sends the player. */
  readonly transfer?: Address;
}

/** A player's time on one connection. It starts to log in as it is made. */
export class Visit {
  readonly connection: Connection;
  /** Settles when the connection is lost or transferred, but not if the player closes it. */
  readonly ended: Promise<Ending>;
  readonly #traveller: Traveller;
  readonly #session: Session;
  readonly #writer: TurnWriter;
  readonly #setBacks = new SetBackJudge();
  readonly #pings: ((answered: boolean) => void)[] = [];
  #arrival: Arrival | null = new Arrival();
  /** The socket runs ahead of the bot. What belongs to a message takes effect only once the bot has that message. */
  #onDelivery: (() => void)[] = [];
  /** Whether the bot's turns are about the world that the server has it in. */
  #inWorld = false;
  #wasSentWorld = false;
  /** What the packets of an unfinished bundle have for the bot, which must get all of it in one tick. */
  #bundle: (() => void)[] | null = null;
  #behindVelocity = false;

  constructor(venue: Venue, traveller: Traveller, address: Address, intent: Intent) {
    let end: (ending: Ending) => void = () => {};
    this.ended = new Promise((resolve) => {
      end = resolve;
    });
    const connection = new Connection(address, venue.version, venue.meters, {
      lost: (reason) => end({ reason, phase: this.#phase }),
      unreadable: (packet, error) => this.#skipOrAbort(packet, error),
    });
    connection.on("transfer", ({ host, port }) => {
      end({ reason: "transferred", phase: this.#phase, transfer: { host, port } });
      connection.close();
    });
    connection.closed.then(() => this.#pings.splice(0).map((settle) => settle(false)));
    this.connection = connection;
    this.#traveller = traveller;
    this.#session = this.#newSession(venue);

    const voice = new Voice(connection, traveller.identity.chatKeys);
    this.#writer = new TurnWriter(this.#session, this.#setBacks, traveller.chat, {
      say: (text) => voice.say(text),
      command: (text) => voice.command(text),
      requestStatistics: () => connection.write("client_command", { actionId: "request_stats" }),
      isBehindVelocity: () => this.#behindVelocity,
    });
    this.#listen();
    logIn(this.#session, traveller.identity, intent);
  }

  /** Settles with null once the player can act, at `goal` if there is one; or else with what kept it from that. */
  async arrive(goal?: Vec3): Promise<Ending | null> {
    const { joinSeconds } = this.#session.settings;
    const late = () => this.connection.abort(`it was not in after ${joinSeconds} seconds`);
    const deadline = setTimeout(late, joinSeconds * 1000);
    const ready = new Promise<null>((resolve) => this.#arrival?.expect(goal, () => resolve(null)));
    const ending = await Promise.race([this.ended, ready]);
    clearTimeout(deadline);
    this.#arrival?.stopWaiting();
    return ending;
  }

  /** Nobody will call `arrive` again. */
  settleIn(): void {
    this.#arrival = null;
  }

  /** Called as the bot is about to take its messages. */
  deliver(): void {
    if (this.connection.playing) for (const work of this.#session.beforeDelivery) work();
    if (this.#onDelivery.length > 0) for (const effect of this.#onDelivery.splice(0)) effect();
  }

  /** False if the server has the player in no world, or in one that the bot has yet to hear of. */
  send(turn: Turn): boolean {
    if (!this.#inWorld || !this.connection.playing) return false;
    try {
      this.connection.together(() => this.#writer.write(turn));
    } catch (error) {
      // A click repeats what the server has sent, which may not fit a packet. That must not stop the other bots.
      this.connection.abort(`a packet could not be written (${messageOf(error)})`);
    }
    return true;
  }

  /** The time of a round trip in milliseconds, or null if the player is not in the game or leaves it first. */
  async ping(): Promise<number | null> {
    if (!this.connection.playing) return null;
    const sentAtMs = performance.now();
    this.connection.write("ping_request", { id: BigInt(Math.round(sentAtMs)) });
    const answered = await new Promise((resolve) => this.#pings.push(resolve));
    return answered ? performance.now() - sentAtMs : null;
  }

  /** Takes from the bot all that this server gave it, since another is to follow. */
  leaveWorld(): void {
    this.#endBundle();
    this.#inWorld = false;
    this.#onDelivery = [];
    this.#writer.forgetAnswers();
    this.#traveller.chat.shut();
    for (const settle of this.#pings.splice(0)) settle(false);
    if (!this.#wasSentWorld) return;
    this.#wasSentWorld = false;
    const { onLeaving, post } = this.#session;
    for (const takeBack of onLeaving) takeBack();
    post({ type: "enterWorld", entityId: -1, world: "", ...OVERWORLD_HEIGHTS, gameMode: "survival" });
  }

  get #phase(): string {
    return PHASES[this.connection.state] ?? (this.#arrival ? `waiting for ${this.#arrival.missing}` : "playing");
  }

  /** Without a spread, after which V8 would give each session a shape of its own, and look every field up slowly. */
  #newSession({ settings, version, meters, setTickRate, warn }: Venue): Session {
    return {
      settings,
      version,
      meters,
      setTickRate,
      warn,
      connection: this.connection,
      registries: new Map(),
      playerNames: new Map(),
      sighted: new Map(),
      places: new Places(),
      seats: new Seats(),
      beforeDelivery: [],
      onLeaving: [],
      entityId: -1,
      self: { x: 0, y: 0, z: 0, yaw: 0, pitch: 0 },
      sneaking: false,
      lostVehicleId: null,
      menuId: null,
      post: (message) => {
        if (this.#bundle) this.#checkWaiting(this.#bundle.push(this.#post.bind(this, message)));
        else this.#post(message);
      },
    };
  }

  #post(message: DownMessage): void {
    const { inbox } = this.#traveller;
    // V8 does not inline a `push` on an array that is emptied every tick.
    inbox[inbox.length] = message;
    this.#checkWaiting(inbox.length);
    this.#arrival?.see(message, this.#session.self);
  }

  #checkWaiting(count: number): void {
    if (count > MAX_WAITING_MESSAGES) this.connection.abort("the server sends more than a bot can take");
  }

  #whenDelivered(effect: () => void): void {
    if (this.#bundle) this.#checkWaiting(this.#bundle.push(() => this.#onDelivery.push(effect)));
    else this.#onDelivery.push(effect);
  }

  #endBundle(): void {
    const held = this.#bundle ?? [];
    this.#bundle = null;
    for (const release of held) release();
  }

  #listen(): void {
    const { connection } = this;
    const session = this.#session;
    // The world comes first: what the others post about a login belongs after its `enterWorld`.
    const readers = [readWorld, readRegistries, readSettings, readSelf, readItems];
    for (const read of [...readers, readEntities, readEntityStates, readChat, readBoards]) read(session);
    answerRequests(session, this.#traveller.cookies);
    readMotion(session, this.#setBacks, (id) => {
      if (this.#traveller.attended) this.#owe({ answer: "confirm", id });
      else this.#writer.confirmTeleport(id, session.self);
    });
    connection.on("ping", ({ id }) => {
      // While no turn is coming, the server may be holding the join for the answer.
      if (this.#traveller.attended && this.#inWorld) this.#owe({ answer: "pong", id });
      else connection.write("pong", { id });
    });
    connection.onRaw("bundle_delimiter", () => {
      if (this.#bundle) this.#endBundle();
      else this.#bundle = [];
    });
    connection.onRaw("custom_payload", (packet) => {
      if (packet.string() !== BRAND_PAYLOAD.channel) return;
      // A proxy adds its name to the server's, as in "Paper (Velocity)".
      const brand = packet.rest();
      if (brand.includes("(Velocity")) this.#behindVelocity = true;
      if (!connection.playing) connection.dialect = brand.includes("Minestom") ? "minestom" : "game";
    });
    connection.onRaw("login", () => this.#enterWorld(false));
    connection.on("respawn", ({ copyMetadata }) => this.#enterWorld((copyMetadata & KEEPS_METADATA) !== 0));
    connection.onRaw("start_configuration", () => this.leaveWorld());
    connection.onRaw("statistics", () => this.#traveller.chat.statisticsCame());
    connection.onRaw("ping_response", () => this.#pings.shift()?.(true));
  }

  #owe(owed: Owed): void {
    this.#whenDelivered(() => this.#writer.owe(owed));
  }

  #enterWorld(keepsInput: boolean): void {
    this.#wasSentWorld = true;
    this.#setBacks.enterWorld();
    this.#whenDelivered(() => {
      // Again, for the turn that the bot took in between.
      this.#setBacks.enterWorld();
      this.#writer.enterWorld(keepsInput);
      this.#inWorld = true;
    });
  }

  #skipOrAbort(packet: string, error: unknown): void {
    const { connection } = this;
    const { meters, warn } = this.#session;
    if (error instanceof TickhopError) connection.abort(error.message);
    else if (!connection.playing || VITAL_PACKETS.has(packet)) {
      connection.abort(`the server's ${packet} packet could not be read (${messageOf(error)})`);
    } else {
      countUp(meters.skipped, packet);
      warn(packet, `Skipped a ${packet} packet that could not be read: ${JSON.stringify(messageOf(error))}`);
    }
  }
}
