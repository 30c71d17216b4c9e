import { cellOf, clamp, distance, length2, type Vec3 } from "../../../core/vec.ts";
import { moved } from "../../rules/ballistics.ts";
import { hookOn, LINE_LENGTH, pullOfLine } from "../../rules/fishing.ts";
import { beside, stateIn } from "../../rules/items/directions.ts";
import { enchantmentLevel, type ItemStack } from "../../rules/items/stack.ts";
import { directionOf, eyesOf, type Look } from "../../rules/look.ts";
import { raycast } from "../../world/raycast.ts";
import { Trait } from "../../world/traits.ts";
import { firstInWay } from "../entities/missile.ts";
import { Entity } from "../entity.ts";
import { dropItem } from "../items/drop.ts";
import { DroppedItem } from "../items/dropped-item.ts";
import { isLostToVoid, looseBody, slide } from "../items/tumble.ts";
import { Living } from "../living.ts";
import { seesSky } from "../mobs/light.ts";
import type { Player } from "../player.ts";
import { Bite } from "./bite.ts";
import { drawCatch, isOpenWater } from "./catch.ts";

const SIDE = 0.25;
/** It starts `ahead` of the eyes, with a speed of `base` + `gain` × the length of (1, slope), in blocks a tick. */
const CAST = { ahead: 0.3, base: 0.6, gain: 0.5, spread: 0.0103365, steepest: 5 };
/** Blocks a tick, each tick. */
const GRAVITY = 0.03;
/** Shares of its speed that it keeps: each tick, on meeting water, and sideways each tick afloat. */
const DRAG = { always: 0.92, splash: 0.3, splashDown: 0.2, afloat: 0.9 };
/** Up to this share of its distance from the surface goes into its upward speed, each tick. */
const BUOYANCY = 0.2;
/** Blocks a tick, by which a fish pulls it under: the middle of the game's range. */
const DIP_SPEED = 0.32;
/** A catch flies up by this much times the root of the line's length, in blocks a tick. */
const CATCH_LIFT = 0.08;
const LYING_TICKS = 1200;
const WEAR = { catch: 1, ground: 2, item: 3, creature: 5 };

/** The end of a fishing line. It flies until it hooks something, lies on the ground or floats. */
export class Bobber extends Entity {
  readonly type = "fishing_bobber";
  override readonly ownerId: number;
  #hooked: Entity | undefined;
  /** From when it meets water. */
  #bite: Bite | undefined;
  #ticksLying = 0;

  static cast(angler: Player, rod: ItemStack, { yaw, pitch }: Look): Bobber {
    const ahead = directionOf({ yaw, pitch: 0 });
    const aim = directionOf({ yaw, pitch });
    const slope = clamp(aim.y / length2(aim.x, aim.z), -CAST.steepest, CAST.steepest);
    const random = angler.random("fishing");
    const speed = () => CAST.base / length2(1, slope) + CAST.gain + (random.float() - random.float()) * CAST.spread;
    const bobber = new Bobber(angler, rod);
    bobber.body = looseBody(SIDE, moved(eyesOf(angler.body), ahead, CAST.ahead));
    Object.assign(bobber.body, { vx: ahead.x * speed(), vy: slope * speed(), vz: ahead.z * speed(), yaw });
    angler.level.add(bobber);
    bobber.#sound(angler.body, "throw", 0.5);
    return bobber;
  }

  private constructor(
    private readonly angler: Player,
    private readonly rod: ItemStack,
  ) {
    super(angler.server.nextEntityId(), angler.level);
    this.ownerId = angler.id;
  }

  tick(): void {
    const { body, level } = this;
    this.#ticksLying = body.onGround ? this.#ticksLying + 1 : 0;
    if (!this.#isOnLine || this.#ticksLying >= LYING_TICKS || isLostToVoid(body, level.world)) {
      level.remove(this);
      return;
    }
    if (this.#hooked) this.#hangOn(this.#hooked);
    else if (this.#bite) this.#float(this.#bite);
    else this.#fly();
    level.moved(this);
  }

  /** Returns the durability that it costs the rod. */
  reelIn(): number {
    const wear = this.#isOnLine ? this.#land() : 0;
    this.#sound(this.angler.body, "retrieve", 1);
    this.level.remove(this);
    return wear;
  }

  get #isOnLine(): boolean {
    const { angler } = this;
    const holdsRod = [angler.equipped("mainhand"), angler.equipped("offhand")].some(
      (item) => item?.name === "fishing_rod",
    );
    return holdsRod && angler.visible && angler.level === this.level && distance(angler.body, this.body) <= LINE_LENGTH;
  }

  /** The height of the water's surface, if the bobber is in a cell of water. */
  get #surface(): number | undefined {
    const { world } = this.level;
    const cell = cellOf(this.body);
    const state = stateIn(world, cell);
    if (!(world.table.traits[state] & Trait.Water)) return undefined;
    const isFull = world.traitsAt(cell.x, cell.y + 1, cell.z) & Trait.Water;
    return cell.y + (isFull ? 1 : world.table.fluidAmount[state] / 9);
  }

  #fly(): void {
    const { body, level, angler } = this;
    if (this.#surface !== undefined) {
      this.#bite = new Bite(angler.random("fishing"), enchantmentLevel(this.rod, "lure"));
      this.#slow(DRAG.splash, DRAG.splashDown);
      return;
    }
    const velocity = { x: body.vx, y: body.vy, z: body.vz };
    const block = raycast(level.world, body, moved(body, velocity));
    const { target } = firstInWay(
      level,
      body,
      velocity,
      block,
      (other): other is Entity => other !== angler && (other instanceof Living || other instanceof DroppedItem),
    );
    if (target) this.#hook(target);
    else this.#move(true);
    if (target || body.onGround || body.hitWall) this.#slow(0, 0);
  }

  #float(bite: Bite): void {
    const { body, level } = this;
    const surface = this.#surface;
    const cell = cellOf(body);
    this.#slow(DRAG.afloat, 1);
    body.vy -= (body.y + body.vy - (surface ?? cell.y)) * this.angler.random("bobbing").float() * BUOYANCY;
    if (surface !== undefined) bite.tick(seesSky(level.world, beside(cell, "up")));
    if (bite.isOn !== (this.state.biting ?? false)) {
      this.setState({ biting: bite.isOn });
      if (bite.isOn) this.#dip();
    }
    this.#move(surface === undefined);
  }

  #dip(): void {
    this.body.vy = -DIP_SPEED;
    this.#sound(this.body, "splash", 0.25);
  }

  #move(falls: boolean): void {
    if (falls) this.body.vy -= GRAVITY;
    slide(this.body, this.level.world);
    this.#slow(DRAG.always, DRAG.always);
  }

  #slow(sideways: number, upright: number): void {
    this.body.vx *= sideways;
    this.body.vy *= upright;
    this.body.vz *= sideways;
  }

  #hook(target: Entity | undefined): void {
    this.#hooked = target;
    this.setState({ hookedId: target?.id ?? null });
    if (target) this.#hangOn(target);
  }

  #hangOn(target: Entity): void {
    if (!target.alive || !target.visible || target.level !== this.level) this.#hook(undefined);
    else Object.assign(this.body, hookOn(target.body), { onGround: false });
  }

  #land(): number {
    const { body, level, angler } = this;
    const pull = pullOfLine(body, angler.body);
    if (this.#hooked) {
      this.#hooked.tug(pull);
      this.setState({ reeled: true });
      return this.#hooked instanceof DroppedItem ? WEAR.item : WEAR.creature;
    }
    if (this.#bite?.isOn) {
      const luck = enchantmentLevel(this.rod, "luck_of_the_sea");
      const stack = drawCatch(angler.random("fishing"), luck, isOpenWater(level.world, cellOf(body)));
      const velocity = { ...pull, y: pull.y + Math.sqrt(distance(body, angler.body)) * CATCH_LIFT };
      dropItem(level, body, stack, { velocity, pickupDelay: 0 });
    }
    if (body.onGround) return WEAR.ground;
    return this.#bite?.isOn ? WEAR.catch : 0;
  }

  #sound(pos: Vec3, name: string, volume: number): void {
    this.server.stage.playSound(this.level, pos, `entity.fishing_bobber.${name}`, { category: "neutral", volume });
  }
}
