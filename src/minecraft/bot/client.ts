import { copyVec, length2, type Vec3 } from "../../core/vec.ts";
import type { DownMessage } from "../messages/down.ts";
import type { Link } from "../messages/link.ts";
import type { Action, Movement } from "../messages/up.ts";
import type { Walker } from "../moves/walker.ts";
import type { Body } from "../physics/body.ts";
import { settleBody } from "../physics/senses.ts";
import { stepBody } from "../physics/step.ts";
import { breathesWater } from "../rules/air.ts";
import { stopAtBorder } from "../rules/border.ts";
import type { BlockTable } from "../world/blocks.ts";
import type { RayHit } from "../world/raycast.ts";
import type { World } from "../world/world.ts";
import { Commands } from "./commands.ts";
import { Digging } from "./digging.ts";
import { Hands } from "./hands.ts";
import { Loading } from "./loading.ts";
import { type Emitter, Notices } from "./notices.ts";
import { Outbox } from "./outbox.ts";
import { applyTeleport } from "./teleport.ts";
import { View } from "./view.ts";

/** Why whatever the player was doing cannot go on. */
export type Upheaval = "died" | "other_dimension" | "disconnected";

/** What a game client is, without the screen: it takes messages in, runs the physics, and sends a turn each tick. */
export class Client implements Walker {
  readonly view: View;
  readonly outbox = new Outbox();
  readonly hands: Hands;
  readonly digging: Digging;
  readonly commands = new Commands();
  online = true;
  /** Blocks moved over the ground by its own physics. */
  walked = 0;
  corrections = 0;
  damageTaken = 0;
  /** Hears of each path that the player sets out on, for a record. */
  onPath: ((nodes: readonly Vec3[]) => void) | undefined;

  readonly #notices: Notices;
  readonly #loading: Loading;
  #placed = false;
  #loaded = false;
  #healthKnown = false;
  #life: "alive" | "dead" | "respawning" = "alive";

  constructor(
    private readonly link: Link,
    table: BlockTable,
    events: Emitter,
    private readonly onUpheaval: (upheaval: Upheaval) => void,
  ) {
    this.view = new View(table);
    this.hands = new Hands(this.view, this.outbox);
    this.digging = new Digging(this.view, this.hands);
    this.#notices = new Notices(events, this.view);
    this.#loading = new Loading(this.view);
  }

  get body(): Body {
    return this.view.body;
  }

  get world(): World {
    return this.view.world;
  }

  get air(): number {
    return this.view.air;
  }

  isWithinBorder(x: number, z: number): boolean {
    const { centerX, centerZ, size } = this.view.screen.border;
    return Math.max(Math.abs(x - centerX), Math.abs(z - centerZ)) + this.body.halfWidth <= size / 2;
  }

  get needsAir(): boolean {
    return this.view.gameMode !== "creative" && !breathesWater(this.body);
  }

  get awaitsGame(): boolean {
    return !this.view.predictions.settled;
  }

  get alive(): boolean {
    return this.view.health > 0;
  }

  /** From its asking to respawn until it has its new place, and the chunk there. */
  get isRespawning(): boolean {
    return this.#life === "respawning" && this.#loading.isPatient;
  }

  /** Whether its place, or the chunk there, is still to come. */
  get awaitsPlace(): boolean {
    const hasPlace = this.#life !== "respawning" && this.#placed && this.#loading.hasOwnChunk;
    return !hasPlace && this.#loading.isPatient;
  }

  get awaitsChunksAround(): boolean {
    return this.#loading.awaitsChunksAround;
  }

  /** Queues an action for this tick's turn. */
  act(action: Action): void {
    this.outbox.add(action);
  }

  click(hit: RayHit): void {
    this.hands.useOnBlock(hit, "mainhand");
  }

  closeMenu(): void {
    const { belongings } = this.view;
    this.act({ type: "closeMenu", menuId: belongings.menu.id });
    belongings.close();
  }

  /** Asks once for each death. */
  respawn(): void {
    if (this.#life !== "dead") return;
    this.#life = "respawning";
    this.#loading.restart();
    this.act({ type: "respawn" });
  }

  deliver(): void {
    if (!this.online) return;
    for (const message of this.link.receive()) this.#take(message);
    this.world.share();
    this.view.feelBoots();
    if (this.#placed && !this.#loaded && this.#loading.hasOwnChunk) {
      this.#loaded = true;
      this.outbox.addAnswer({ type: "loaded" });
      settleBody(this.body, this.world);
    }
    if (this.#life !== "alive") this.#awaitLife();
    this.#notices.flush();
  }

  /** One tick of physics, then the turn. */
  move(): void {
    this.hands.tick();
    this.digging.tick();
    const movement = this.#loaded && this.alive && this.#loading.hasOwnChunk ? this.#step() : null;
    this.outbox.told = movement;
    this.link.send({ actions: this.outbox.take(), movement });
    this.view.age();
  }

  close(): void {
    // What was said or done in this tick still goes out.
    while (this.online && !this.outbox.isEmpty) this.link.send({ actions: this.outbox.take(), movement: null });
    this.#hangUp();
  }

  #hangUp(): void {
    this.online = false;
    this.link.close();
    this.commands.abandon();
  }

  #step(): Movement {
    const { body } = this;
    const { aim } = this.outbox;
    const { yaw: wantedYaw, pitch: wantedPitch } = body;
    const from = copyVec(body);
    // Whatever has turned the eyes since a click takes effect a tick later.
    if (aim) [body.yaw, body.pitch] = [aim.yaw, aim.pitch];
    stepBody(body, this.world);
    if (this.view.gameMode !== "spectator") this.#meetBorder(from);
    this.walked += length2(body.x - from.x, body.z - from.z);
    const { x, y, z, yaw, pitch, keys, sprinting, onGround, hitWall } = body;
    if (aim) [body.yaw, body.pitch] = [wantedYaw, wantedPitch];
    return { x, y, z, yaw, pitch, keys, sprinting, onGround, hitWall };
  }

  #meetBorder(from: Vec3): void {
    const { body } = this;
    const { x, z } = body;
    if (!stopAtBorder(this.view.screen.border, from, body, body.halfWidth)) return;
    if (body.x !== x) body.vx = 0;
    if (body.z !== z) body.vz = 0;
    body.hitWall = true;
  }

  #take(message: DownMessage): void {
    // Nearly all that a crowded game sends.
    if (message.type === "moveEntity") {
      this.view.entities.move(message);
      return;
    }
    switch (message.type) {
      case "column":
        this.#loading.restart();
        break;
      case "teleport":
        this.#teleport(message);
        break;
      case "health":
        this.#feel(message.health);
        break;
      case "enterWorld":
        this.#placed = this.#loaded = this.#healthKnown = false;
        this.#loading.restart();
        // What it has begun since it asked to respawn is meant for the new place.
        if (this.#life !== "respawning") this.onUpheaval("other_dimension");
        this.digging.reset();
        break;
      case "disconnect":
        this.#hangUp();
        this.onUpheaval("disconnected");
        break;
    }
    this.commands.note(message);
    this.hands.note(message);
    this.#notices.note(message);
    this.view.apply(message);
  }

  #teleport(teleport: Extract<DownMessage, { type: "teleport" }>): void {
    const { body } = this;
    const from = copyVec(body);
    applyTeleport(body, teleport);
    const { x, y, z, yaw, pitch } = body;
    this.outbox.addAnswer({ type: "confirmTeleport", id: teleport.id, x, y, z, yaw, pitch });
    this.#placed = true;
    if (!teleport.setBack) return;
    this.corrections++;
    this.#notices.add("correction", () => [{ from, to: { x, y, z } }]);
  }

  #feel(health: number): void {
    // The first word on health after entering a world is news, not a wound.
    const amount = this.#healthKnown ? this.view.health - health : 0;
    this.#healthKnown = true;
    if (amount > 0) {
      this.damageTaken += amount;
      this.#notices.hurt(amount, health);
    }
    if (health > 0 || !this.alive) return;
    this.#life = "dead";
    this.onUpheaval("died");
    this.digging.reset();
    this.#notices.died();
  }

  #awaitLife(): void {
    if (this.alive && this.#loaded) {
      this.#life = "alive";
      this.#notices.add("respawn", () => []);
    } else if (!this.alive && this.view.screen.immediateRespawn) {
      this.respawn();
    }
  }
}
