import type { Hasher } from "../../core/hash.ts";
import type { Random } from "../../core/random.ts";
import type { Vec3 } from "../../core/vec.ts";
import { type DownMessage, type GameMode, Relative } from "../messages/down.ts";
import { Body } from "../physics/body.ts";
import { jumpPower } from "../physics/jump.ts";
import { settleBody } from "../physics/senses.ts";
import { ATTRIBUTE_NAMES, BASE_ATTRIBUTES } from "../rules/attributes.ts";
import type { DamageCause } from "../rules/damage.ts";
import type { EquipmentSlot, Hand, Slot } from "../rules/items/stack.ts";
import type { Look } from "../rules/look.ts";
import { deathMessage } from "./combat/death.ts";
import { Hands } from "./combat/hands.ts";
import type { Blow } from "./combat/harm.ts";
import { Connection } from "./connection.ts";
import type { Entity } from "./entity.ts";
import { PlayerItems } from "./items/player-items.ts";
import type { Level } from "./level.ts";
import { Life } from "./life.ts";
import { Living } from "./living.ts";
import { MoveCheck } from "./move-check.ts";
import { tickPlayer } from "./upkeep.ts";

/** A player as the game knows it. Each change made through a method is sent to the client at once. */
export class Player extends Living {
  readonly type = "player";
  override readonly name: string;
  readonly connection: Connection;
  readonly moveCheck = new MoveCheck(this);
  readonly items: PlayerItems;
  readonly hands = new Hands(this);
  /** The entities that it has in view. */
  readonly watching = new Set<Entity>();
  /** Its last accepted move. The body's velocity is only what the game itself gave it, as on a server. */
  readonly lastMove: Vec3 = { x: 0, y: 0, z: 0 };
  gameMode: GameMode = "survival";
  /** The teleport that the client has yet to confirm. Its moves until then were made somewhere else. */
  awaitedTeleport: number | null = null;
  corrections = 0;
  /** Why the last move was set back. */
  lastCorrection: string | null = null;
  #lastTeleport = 0;
  #sentEffects = new Map<string, number>();
  #sentHealth = { health: -1, food: -1, saturation: -1 };

  constructor(id: number, level: Level, name: string) {
    super(id, level);
    this.name = name;
    this.connection = new Connection(() => this.server.remove(this));
    this.items = new PlayerItems(this);
  }

  override get visible(): boolean {
    return this.alive && this.gameMode !== "spectator";
  }

  /** In creative and spectator mode a player may fly, takes no damage, and needs no air or food. */
  override get mortal(): boolean {
    return this.gameMode === "survival" || this.gameMode === "adventure";
  }

  override get shieldHand(): Hand | null {
    return this.hands.shieldHand;
  }

  send(message: DownMessage): void {
    this.connection.send(message);
  }

  /** A player also sees itself. */
  override show(message: DownMessage): void {
    super.show(message);
    this.send(message);
  }

  override random(purpose: string): Random {
    return this.server.random(`${purpose} ${this.name}`);
  }

  tick(): void {
    tickPlayer(this);
  }

  /** Begins a new life, on joining or respawning. */
  enter(level: Level, pos: Vec3): void {
    this.life = new Life();
    // Cut down to the most that its attributes allow, once those are known.
    this.life.health = Number.POSITIVE_INFINITY;
    this.setState({ onFire: false, absorption: 0 });
    this.#arrive(level, pos, { yaw: 0, pitch: 0 });
  }

  /** It keeps its health, effects and items. */
  override changeLevel(level: Level, pos: Vec3, look?: Look): void {
    if (level === this.level) this.teleport(pos, look);
    else this.#arrive(level, pos, look ?? { yaw: this.body.yaw, pitch: this.body.pitch });
  }

  override teleport(pos: Vec3, look?: Look): void {
    this.life.fallDistance = 0;
    this.#place(pos, look, false);
    this.moveCheck.restart();
    this.level.moved(this);
  }

  setBack(pos: Vec3, reason: string): void {
    this.corrections++;
    this.lastCorrection = reason;
    this.#place(pos, undefined, true);
    this.level.moved(this);
  }

  /** Sets it back to where its move was cut short. It keeps its speed along the wall, or else it would hang there. */
  holdAtBorder(claimed: Vec3): void {
    const keptX = claimed.x === this.body.x ? Relative.VelocityX : 0;
    const keptZ = claimed.z === this.body.z ? Relative.VelocityZ : 0;
    this.corrections++;
    this.lastCorrection = "crossed the world border";
    this.#sendPlace(undefined, true, keptX | Relative.VelocityY | keptZ);
  }

  setGameMode(gameMode: GameMode): void {
    this.gameMode = gameMode;
    this.send({ type: "gameMode", gameMode });
    if (gameMode === "spectator") this.hands.stop();
    this.level.updateWatchers(this);
    this.level.blockLife.switches.feel(this);
  }

  equipped(slot: EquipmentSlot): Slot {
    return this.items.equipped(slot);
  }

  setEquipped(slot: EquipmentSlot, item: Slot): void {
    this.items.setEquipped(slot, item);
    this.updateEquipment();
  }

  override wear(slot: EquipmentSlot, amount: number): void {
    this.items.wear(slot, amount);
  }

  override exhaust(amount: number): void {
    if (this.mortal) this.life.hunger.exhaust(amount);
  }

  override setVelocity(velocity: Vec3): void {
    super.setVelocity(velocity);
    const { vx, vy, vz } = this.body;
    this.send({ type: "velocity", vx, vy, vz });
    this.moveCheck.push(vy);
  }

  /** Its client works the pull out, and may be at the start of a jump when it does. */
  override tug({ y }: Vec3): void {
    this.moveCheck.push(Math.max(this.lastMove.y, jumpPower(this.body, 1)) + y);
  }

  die(cause: DamageCause, blow: Blow): void {
    const { rules } = this.server.stage;
    const message = deathMessage(this, cause, blow);
    this.hands.stop();
    this.send({ type: "died", message });
    if (rules.show_death_messages) this.server.announce(message.text);
    if (!rules.keep_inventory && this.gameMode !== "spectator") this.items.dropAll();
    this.level.updateWatchers(this);
  }

  /** Also sends food and saturation, if they changed. */
  override setHealth(value?: number): void {
    super.setHealth(value);
    const { health } = this.life;
    const { food, saturation } = this.life.hunger;
    const sent = this.#sentHealth;
    this.body.food = food;
    if (health === sent.health && food === sent.food && saturation === sent.saturation) return;
    this.#sentHealth = { health, food, saturation };
    this.send({ type: "health", health, food, saturation });
  }

  override updateEffects(): void {
    const levels = new Map(this.life.effects.inForce.map(({ name, level }) => [name, level]));
    for (const name of new Set([...this.#sentEffects.keys(), ...levels.keys()])) {
      const level = levels.get(name);
      if (level !== this.#sentEffects.get(name)) this.send({ type: "effect", name, level: level ?? 0 });
    }
    this.#sentEffects = levels;
    super.updateEffects();
  }

  override updateAttributes(): void {
    const before = this.attributes;
    super.updateAttributes();
    const changed = ATTRIBUTE_NAMES.filter((name) => this.attributes[name] !== before[name]);
    if (changed.length === 0) return;
    this.send({ type: "attributes", values: Object.fromEntries(changed.map((name) => [name, this.attributes[name]])) });
  }

  /** Its place, health and items reach the hash when they change. */
  addToHash(hasher: Hasher): void {
    const { body, life } = this;
    hasher.int(this.id).int(body.keys).int(life.hunger.food).int(life.air).int(life.frost).int(life.fire);
    hasher.int(this.items.inventory.selected);
  }

  /** Sends the client everything anew. */
  #arrive(level: Level, pos: Vec3, look: Look): void {
    if (!this.connection.open) return;
    this.hands.stop();
    this.level.remove(this);
    this.level = level;
    const { minY, height } = level.world;
    this.send({ type: "enterWorld", entityId: this.id, world: level.name, minY, height, gameMode: this.gameMode });
    this.server.stage.enter(this);
    this.body = new Body();
    this.attributes = BASE_ATTRIBUTES;
    this.life.fallDistance = 0;
    this.#sentEffects.clear();
    this.#sentHealth.health = -1;
    this.updateEffects();
    this.setHealth();
    this.send({ type: "air", air: this.life.air });
    this.items.enter();
    this.updateEquipment();
    this.hands.restartCharge();
    this.#place(pos, look, false);
    this.moveCheck.enter();
    level.add(this);
  }

  #place({ x, y, z }: Vec3, look: Look | undefined, setBack: boolean): void {
    Object.assign(this.body, { x, y, z, vx: 0, vy: 0, vz: 0 }, look);
    Object.assign(this.lastMove, { x: 0, y: 0, z: 0 });
    settleBody(this.body, this.level.world);
    this.#sendPlace(look, setBack);
  }

  /** `kept` has the `Relative` bits of the velocity that the client is to keep. */
  #sendPlace(look: Look | undefined, setBack: boolean, kept = 0): void {
    const { x, y, z } = this.body;
    const id = ++this.#lastTeleport;
    this.awaitedTeleport = id;
    const turn = look
      ? { ...look, relative: kept }
      : { yaw: 0, pitch: 0, relative: kept | Relative.Yaw | Relative.Pitch };
    this.send({ type: "teleport", id, setBack, x, y, z, ...turn, vx: 0, vy: 0, vz: 0 });
  }
}
