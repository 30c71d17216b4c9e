import { distance, type Vec3 } from "../../core/vec.ts";
import type { DownMessage, GameMode } from "../messages/down.ts";
import type { EntityState } from "../messages/entities.ts";
import { PLAYER_ATTRIBUTES } from "../physics/attributes.ts";
import { Body } from "../physics/body.ts";
import { MAX_AIR } from "../rules/air.ts";
import { hookOn, LINE_LENGTH, pullOfLine } from "../rules/fishing.ts";
import { STORAGE_SIZE } from "../rules/items/inventory.ts";
import { type PermitName, permits } from "../rules/items/permits.ts";
import type { Hand } from "../rules/items/stack.ts";
import { itemTable } from "../rules/items/table.ts";
import type { BlockTable } from "../world/blocks.ts";
import type { GameVersion } from "../world/versions.ts";
import { OVERWORLD_HEIGHTS, World } from "../world/world.ts";
import { Belongings } from "./belongings.ts";
import { Entities } from "./entities.ts";
import { Predictions } from "./predictions.ts";
import { Screen } from "./screen.ts";

/** The armour follows the storage, from the feet up. */
const BOOTS_SLOT = STORAGE_SIZE;

/** All that one player has been told of the game. */
export class View {
  /** Turns that the player has sent. */
  tick = 0;
  entityId = -1;
  worldName = "";
  gameMode: GameMode = "survival";
  health: number = PLAYER_ATTRIBUTES.max_health;
  saturation = 0;
  absorption = 0;
  /** In ticks. */
  air = MAX_AIR;
  onFire = false;
  /** Levels by name. It is replaced, never written to. */
  effects: Readonly<Record<string, number>> = {};
  body = new Body();
  world: World;
  predictions: Predictions;
  readonly entities: Entities = new Entities(this);
  readonly screen = new Screen();
  readonly belongings: Belongings;
  readonly version: GameVersion;

  constructor(table: BlockTable) {
    this.version = table.version;
    this.world = new World(table, OVERWORLD_HEIGHTS, "unloaded");
    this.predictions = new Predictions(this.world);
    this.belongings = new Belongings(itemTable(table.version));
  }

  /** With any item, as far as a client can know. Only the game knows of spawn protection, and of what a plugin guards. */
  mayBuildAt({ x, z }: Vec3): boolean {
    return (this.gameMode === "survival" || this.gameMode === "creative") && this.screen.isInsideBorder(x, z);
  }

  /** Whether it may break this block, or use the item in a hand on it. In adventure mode that takes a permit. */
  mayWork(cell: Vec3, permit: PermitName, hand: Hand = "mainhand"): boolean {
    if (this.gameMode !== "adventure") return this.mayBuildAt(cell);
    const stack = this.belongings.inventory.equipped(hand);
    const state = this.predictions.confirmedAt(cell);
    return this.screen.isInsideBorder(cell.x, cell.z) && permits(stack, permit, this.world.table, state);
  }

  /** Call it when the inventory may have changed. Leather boots walk on powder snow. */
  feelBoots(): void {
    this.body.leatherBoots = this.belongings.inventory.slots[BOOTS_SLOT]?.name === "leather_boots";
  }

  age(): void {
    this.tick++;
    this.predictions.tick();
    this.entities.tick();
  }

  /** Takes in the messages that only tell something. Those that need an answer are the client's. */
  apply(message: DownMessage): void {
    const { body } = this;
    switch (message.type) {
      case "addEntity":
        if (message.name === null) this.predictions.noticeDrop(message);
        this.entities.apply(message);
        break;
      case "moveEntity":
      case "removeEntity":
      case "equipment":
      case "entityHurt":
      case "entityDied":
        this.entities.apply(message);
        break;
      case "entityState":
        if (message.id === this.entityId) this.#feel(message.state);
        else this.entities.apply(message);
        if (message.state.reeled) this.#followLine(message.id);
        break;
      case "column":
        this.world.setColumn(message.x, message.z, message.sections);
        break;
      case "dropColumn":
        this.world.setColumn(message.x, message.z, undefined);
        break;
      case "blocks":
        this.predictions.receive(message.changes);
        break;
      case "acknowledge":
        this.predictions.acknowledge(message.sequence);
        break;
      case "velocity":
        body.vx = message.vx;
        body.vy = message.vy;
        body.vz = message.vz;
        break;
      case "health":
        this.health = message.health;
        this.saturation = message.saturation ?? this.saturation;
        body.food = message.food;
        break;
      case "air":
        this.air = message.air;
        break;
      case "attributes":
        body.attributes = { ...body.attributes, ...message.values };
        break;
      case "effect":
        this.#affect(message.name, message.level);
        break;
      case "gameMode":
        this.gameMode = message.gameMode;
        break;
      case "enterWorld":
        this.#enter(message);
        break;
      case "listedPlayer":
        if (!message.player) this.entities.playerLeft(this.screen.nameOf(message.uuid) ?? "");
        this.screen.apply(message, this.tick);
        break;
      default:
        this.belongings.apply(message);
        this.screen.apply(message, this.tick);
    }
  }

  #feel({ onFire = this.onFire, absorption = this.absorption }: Partial<EntityState>): void {
    this.onFire = onFire;
    this.absorption = absorption;
  }

  /** A server sends a hooked player no velocity: its client works the pull out. */
  #followLine(bobberId: number): void {
    const bobber = this.entities.get(bobberId);
    const angler = this.entities.get(bobber?.ownerId ?? null);
    if (bobber?.hookedId !== this.entityId || !angler) return;
    // The angler may have been teleported since. No line is that long, and the pull would have no bound.
    if (distance(this.body, angler.placement) > 2 * LINE_LENGTH) return;
    const { x, y, z } = pullOfLine(hookOn(this.body), angler.placement);
    this.body.vx += x;
    this.body.vy += y;
    this.body.vz += z;
  }

  #affect(name: string, level: number): void {
    const { body } = this;
    const { [name]: _, ...others } = this.effects;
    this.effects = level > 0 ? { ...others, [name]: level } : others;
    if (Object.hasOwn(body.effects, name)) body.effects = { ...body.effects, [name]: level };
  }

  #enter(message: Extract<DownMessage, { type: "enterWorld" }>): void {
    this.entityId = message.entityId;
    this.worldName = message.world;
    this.gameMode = message.gameMode;
    this.air = MAX_AIR;
    this.onFire = false;
    this.absorption = 0;
    this.effects = {};
    this.belongings.reset();
    // The old place stands until the game sends the new one.
    const { x, y, z } = this.body;
    this.body = Object.assign(new Body(), { x, y, z });
    if (message.keepsSurroundings) return;
    this.world = new World(this.world.table, message, "unloaded");
    this.predictions = new Predictions(this.world);
    this.entities.clear();
  }
}
