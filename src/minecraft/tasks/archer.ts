import { distance, horizontalDistance, type Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import type { Entity } from "../bot/entity.ts";
import { turnTo } from "../moves/look.ts";
import {
  type Aim,
  aimArrow,
  bowPower,
  FIREWORK_FLIGHT,
  FULL_DRAW_TICKS,
  LAUNCH_SPEED,
  moved,
  type Shot,
} from "../rules/ballistics.ts";
import { entersBoxAt } from "../rules/entities.ts";
import { ammunitionSlot, useTicks } from "../rules/item-use.ts";
import type { ItemStack, Slot } from "../rules/items/stack.ts";
import { between, eyesOf } from "../rules/look.ts";
import { raycast } from "../world/raycast.ts";
import { Trait } from "../world/traits.ts";
import type { Reach } from "./chase.ts";

const LEAST_DRAW_TICKS = 3;
/** The aim is worked out in each of the last ticks of a draw, and before them at this interval. */
const FINE_AIM_TICKS = 5;
const ROUGH_AIM_INTERVAL = 3;
/** A drawn bow is held this long for an entity that has gone behind something. */
const LONGEST_HOLD_TICKS = 10;
/** A shot is put off this long at most for an entity that is starting, stopping, turning or flying back from a hit. */
const LONGEST_PATIENCE_TICKS = 20;
/** An entity is steady if its velocity has changed by less than this, in blocks a tick, for so many ticks. */
const STEADY_CHANGE = 0.025;
const STEADY_TICKS = 4;
/** A missile meets an entity where that is at the end of the tick: on average this much later than it arrives. */
const TICK_END = 0.5;
/** How long the game may take, beyond its usual lag, to tell what a crossbow holds now. */
const ANSWER_TICKS = 10;
/** An arrow hits whoever it passes nearer than this, in blocks. */
const ARROW_MARGIN = 0.3;
/** A shot must clear blocks by this much above and below, since the game scatters it. In blocks. */
const CLEARANCE = 0.12;
/** Water slows an arrow so much that it carries only this many blocks true. */
const RANGE_IN_WATER = 3;
/** Of any creature but the dragon, with the arrow's margin, from its middle to a corner. In blocks. */
const LARGEST_HALF_WIDTH = 4;

type Missile = Pick<Shot, "speed" | "flight">;

interface Orders {
  readonly target: Entity;
  readonly distance: number;
  readonly cooldown?: number | undefined;
  shots: number;
}

/** Whether the main hand holds a bow or crossbow with something to shoot. */
export function holdsLoadedWeapon({ view }: Client): boolean {
  const { inventory } = view.belongings;
  const { held } = inventory;
  if (held?.name !== "bow" && held?.name !== "crossbow") return false;
  return isCharged(held) || view.gameMode === "creative" || ammunitionSlot(inventory, held.name) !== undefined;
}

function isCharged(stack: Slot): boolean {
  return (stack?.charged?.length ?? 0) > 0;
}

/** Shoots at an entity with the bow or crossbow in the main hand. */
export class Archer implements Reach {
  /** The last tick in which the eyes were on the aim, and in which there was a clear shot at all. */
  #aimedAt = -Infinity;
  #clearAt = -Infinity;
  #shotAt = -Infinity;
  /** The entity's velocity when that last changed much. */
  #course = { velocity: { x: 0, y: 0, z: 0 }, since: -Infinity };
  #ticksPutOff = 0;
  /** The crossbow as it was when it was last fired or let go, and until when the game's word on it is awaited. */
  #awaited: { isCharged: boolean; until: number } | undefined;

  constructor(
    private readonly client: Client,
    private readonly orders: Orders,
  ) {}

  get range(): number {
    return this.orders.distance;
  }

  worksFrom(eye: Vec3, place: Vec3): boolean {
    const { target } = this.orders;
    const shift = between(target.placement, place);
    const missile = this.#missileAfter(this.#drawTicks);
    return [target.center, target.eyes].some((now) => {
      const point = moved(now, shift);
      // One straight ray rules out most places, and costs far less than an aim.
      const aim = raycast(this.client.world, eye, point) ? null : aimArrow({ ...missile, eye, target: point });
      return aim !== null && this.#isClear(aim);
    });
  }

  /** One tick. False if there is no shot from here. */
  step(): boolean {
    const weapon = this.client.view.belongings.inventory.held;
    if (!weapon) return false;
    const { velocity } = this.orders.target;
    if (horizontalDistance(velocity, this.#course.velocity) > STEADY_CHANGE) {
      this.#course = { velocity, since: this.client.view.tick };
    }
    return weapon.name === "bow" ? this.#workBow() : this.#workCrossbow(weapon);
  }

  end(): void {
    const { hands } = this.client;
    if (hands.use?.kind === "draw" || hands.use?.kind === "load") hands.putAway();
  }

  get #drawTicks(): number {
    return Math.max(this.orders.cooldown ?? FULL_DRAW_TICKS, LEAST_DRAW_TICKS);
  }

  /** What the weapon in hand sends off; for a bow, after so many ticks of drawing. */
  #missileAfter(drawTicks: number): Missile {
    const { held } = this.client.view.belongings.inventory;
    if (held?.name === "bow") return { speed: LAUNCH_SPEED.bow * bowPower(drawTicks) };
    const hasRocket = held?.charged?.[0]?.name === "firework_rocket";
    return hasRocket ? { speed: LAUNCH_SPEED.firework, flight: FIREWORK_FLIGHT } : { speed: LAUNCH_SPEED.crossbow };
  }

  #workBow(): boolean {
    const { hands, view } = this.client;
    const { tick } = view;
    const drawTicks = this.#drawTicks;
    const drawnSince = hands.use?.kind === "draw" ? hands.use.since : undefined;
    // The game shoots along the look of the tick before the release.
    const isDrawn = drawnSince !== undefined && tick - drawnSince >= drawTicks;
    if (isDrawn && this.#aimedAt === tick - 1 && this.#isTime()) {
      hands.release();
      this.#countShot();
      return true;
    }
    // Early in a draw only the shot's being clear is of interest, and that need not be asked in every tick.
    const isEarly = drawnSince !== undefined && drawTicks - (tick - drawnSince) > FINE_AIM_TICKS;
    if (isEarly && this.#aimedAt === this.#clearAt && tick - this.#clearAt < ROUGH_AIM_INTERVAL) return true;
    const missile = this.#missileAfter(Math.max(drawTicks, tick + 1 - (drawnSince ?? tick)));
    const isClear = this.#aim(missile, 1, drawnSince !== undefined);
    // The last arrow may be gone already, with the game's word of that still on its way.
    const { inventory } = view.belongings;
    const arrows = inventory.slots[ammunitionSlot(inventory, "bow") ?? inventory.selected]?.count ?? 0;
    const isSure = arrows > 1 || tick - this.#shotAt > view.predictions.lag;
    if (isClear && isSure) hands.useItem("mainhand");
    if (isClear || drawnSince === undefined) return isClear;
    if (tick - this.#clearAt > LONGEST_HOLD_TICKS) hands.putAway();
    return true;
  }

  #workCrossbow(weapon: ItemStack): boolean {
    const { hands, view } = this.client;
    const { tick, belongings, predictions } = view;
    const isLoaded = isCharged(weapon);
    const isClear = this.#aim(this.#missileAfter(0), 0, false);
    if (this.#awaited?.isCharged === isLoaded && tick < this.#awaited.until) return true;
    const awaitGame = () => {
      this.#awaited = { isCharged: isLoaded, until: tick + predictions.lag + ANSWER_TICKS };
    };
    const hasJustShot = this.#awaited?.isCharged === true;
    this.#awaited = undefined;

    if (hands.use?.kind === "load") {
      // One tick more, for a connection that delivers the two clicks closer together than they were made.
      if (!isLoaded && tick - hands.use.since <= useTicks(weapon, belongings.items)) return true;
      hands.release();
      if (!isLoaded) awaitGame();
      return true;
    }
    if (!isLoaded && (isClear || hasJustShot)) {
      hands.useItem("mainhand");
      return true;
    }
    const isReady = isLoaded && !hands.use && tick - this.#shotAt >= (this.orders.cooldown ?? 0);
    if (isReady && this.#aimedAt === tick && this.#isTime()) {
      hands.useItem("mainhand");
      this.#countShot();
      awaitGame();
    }
    return isClear;
  }

  /** Whether to shoot now, or wait for a steadier target. A `cooldown` keeps its beat. */
  #isTime(): boolean {
    const isSteady = this.client.view.tick - this.#course.since >= STEADY_TICKS;
    return isSteady || this.orders.cooldown !== undefined || ++this.#ticksPutOff > LONGEST_PATIENCE_TICKS;
  }

  #countShot(): void {
    this.#ticksPutOff = 0;
    this.orders.shots++;
    this.#shotAt = this.client.view.tick;
  }

  /** Turns to shoot in `delay` ticks. False if there is no clear shot. A draw that has begun may go beyond the range. */
  #aim(missile: Missile, delay: number, isDrawn: boolean): boolean {
    const { body, view } = this.client;
    const { target } = this.orders;
    if (!isDrawn && distance(body, target.placement) > this.orders.distance) return false;
    // A hop or a knock says nothing of where the entity will be, so only its level speed counts.
    const targetVelocity = { ...target.velocity, y: 0 };
    const lead = delay + view.predictions.lag + target.ticksSinceMove + TICK_END;
    for (const point of [target.center, target.eyes]) {
      const shot = { ...missile, eye: eyesOf(body), targetVelocity };
      const aim = aimArrow({ ...shot, target: moved(point, targetVelocity, lead) });
      if (!aim || !this.#isClear(aim)) continue;
      this.#clearAt = view.tick;
      if (turnTo(body, aim.yaw, aim.pitch)) this.#aimedAt = view.tick;
      return true;
    }
    return false;
  }

  #isClear({ path }: Aim): boolean {
    const { world, view } = this.client;
    const range = distance(path[0], path[path.length - 1]);
    const isNear = ({ placement }: Entity) => horizontalDistance(placement, path[0]) <= range + LARGEST_HALF_WIDTH;
    const bystanders = view.entities.all
      .filter((entity) => isNear(entity) && entity.living && entity !== this.orders.target)
      .map(({ box }) => box);
    const isFar = range > RANGE_IN_WATER;
    const raised = (point: Vec3, by: number) => ({ ...point, y: point.y + by });
    return path.slice(1).every((to, index) => {
      const from = path[index];
      if (isFar && world.traitsAt(Math.floor(from.x), Math.floor(from.y), Math.floor(from.z)) & Trait.Water)
        return false;
      if ([-CLEARANCE, CLEARANCE].some((by) => raycast(world, raised(from, by), raised(to, by)))) return false;
      const line = between(from, to);
      return bystanders.every((box) => entersBoxAt(from, line, box, ARROW_MARGIN) === Infinity);
    });
  }
}
