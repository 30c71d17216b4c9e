import type { Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import type { Entity } from "../bot/entity.ts";
import type { Bot } from "../game/bot.ts";
import { turnTo, turnTowards } from "../moves/look.ts";
import { aimArrow, bowPower, FULL_DRAW_TICKS, LAUNCH_SPEED, moved } from "../rules/ballistics.ts";
import { entersBoxAt } from "../rules/entities.ts";
import { ammunitionSlot, useTicks } from "../rules/item-use.ts";
import { HOTBAR_SIZE, STORAGE_SIZE } from "../rules/items/inventory.ts";
import type { Slot } from "../rules/items/stack.ts";
import { directionOf, eyesOf } from "../rules/look.ts";
import { meleeReach } from "../rules/spear.ts";
import { raycast } from "../world/raycast.ts";

/** Blocks. */
const BOW_RANGE = 24;
/** A bow that is let go sooner shoots nothing. */
const LEAST_DRAW_TICKS = 3;
/** The share of its speed that a tick on ordinary ground leaves a player: 0.6 of friction, 0.91 of air. */
const GROUND_DRAG = 0.546;

export interface Weapon {
  /** An item's id, or a tag such as `#swords`. */
  readonly item: string;
  /** From how far it is used, in blocks. Default: 24 for a bow or crossbow, and otherwise the player's reach. */
  readonly range?: number | undefined;
  /** Ticks between blows or crossbow shots, or of drawing a bow. Default: as long as full damage takes. */
  readonly cooldown?: number | undefined;
}

/** Holds and works a fighter's weapon. Unlike the attack task, it hits where it is told to, and so can miss. */
export class WeaponHand {
  readonly #client: Client;
  #weapon: Omit<Weapon, "item"> | null = null;
  #launcher: "bow" | "crossbow" | null = null;
  /** What the last choice was made from. Stacks are replaced, never written to. */
  #chosenFrom: { slots: readonly Slot[]; selected: number } = { slots: [], selected: -1 };
  #firedAt = -Infinity;
  #busyUntil = 0;

  /** Without `weapons`, it uses whatever is in its hand. */
  constructor(
    private readonly bot: Bot,
    private readonly weapons: readonly Weapon[] | undefined,
  ) {
    this.#client = bot.client;
    for (const { item } of weapons ?? []) bot.client.view.belongings.check(item);
  }

  get range(): number | null {
    if (!this.#weapon) return null;
    return this.#weapon.range ?? (this.#launcher ? BOW_RANGE : this.#reach);
  }

  /** Once a tick: takes up the first of its weapons that it carries, and has something to shoot from. */
  choose(): void {
    const { inventory } = this.#client.view.belongings;
    const { slots, selected } = this.#chosenFrom;
    if (selected === inventory.selected && inventory.slots.every((stack, slot) => stack === slots[slot])) return;
    this.#takeUp();
    const name = inventory.held?.name;
    this.#launcher =
      (name === "bow" || name === "crossbow") && !this.#isEmptyLauncher(inventory.selected) ? name : null;
    // With a menu open it could not reach all of its weapons, so it looks again.
    if (!this.#client.view.belongings.hasMenuOpen)
      this.#chosenFrom = { slots: [...inventory.slots], selected: inventory.selected };
  }

  #takeUp(): void {
    const { belongings } = this.#client.view;
    const { slots, selected } = belongings.inventory;
    this.#weapon = this.weapons ? null : {};
    for (const weapon of this.weapons ?? []) {
      const fits = (slot: number) => belongings.matches(slots[slot], weapon.item) && !this.#isEmptyLauncher(slot);
      const slot = fits(selected) ? selected : slots.findIndex((_, slot) => slot < STORAGE_SIZE && fits(slot));
      if (slot < 0) continue;
      if (slot < HOTBAR_SIZE) this.#client.hands.select(slot);
      else if (belongings.hasMenuOpen) continue;
      else this.bot.clickSlot(slot, selected, "swap");
      this.#weapon = weapon;
      return;
    }
  }

  /** Turns to hit a point, and with `mayFire` fires if it can. Returns whether it did. In a hurry it draws no bow. */
  work(target: Entity, point: Vec3, mayFire: boolean, hurries: boolean): boolean {
    const launcher = this.#weapon && this.#launcher;
    const { body, view, hands } = this.#client;
    const isDue = view.tick - this.#firedAt >= (launcher === "bow" ? 0 : (this.#weapon?.cooldown ?? 0));
    // An arrow's flight is worked out only when the shot is near.
    const isDrawing = launcher === "bow" && view.tick - (hands.use?.since ?? view.tick) < this.#drawTicks;
    const isAimed = launcher && !isDrawing ? this.#aimArrow(launcher, target, point) : turnTowards(body, point);
    const fires = this.#weapon !== null && mayFire && isAimed && isDue;
    const hasFired = launcher ? this.#shoot(launcher, fires, !hurries) : fires && this.#strike();
    if (hasFired) this.#firedAt = view.tick;
    else if (hurries) this.lower();
    return hasFired;
  }

  /** Stops drawing, which slows a player to a crawl. */
  lower(): void {
    const { hands } = this.#client;
    if (hands.use?.kind === "draw" || hands.use?.kind === "load") hands.putAway();
  }

  get #reach(): number {
    return meleeReach(this.#client.body, this.#client.view.belongings.inventory.held);
  }

  get #drawTicks(): number {
    return Math.max(this.#weapon?.cooldown ?? FULL_DRAW_TICKS, LEAST_DRAW_TICKS);
  }

  #isEmptyLauncher(slot: number): boolean {
    const { belongings, gameMode } = this.#client.view;
    const stack = belongings.inventory.slots[slot];
    if ((stack?.name !== "bow" && stack?.name !== "crossbow") || stack.charged?.length) return false;
    return gameMode !== "creative" && ammunitionSlot(belongings.inventory, stack.name) === undefined;
  }

  /** The click meets whatever is first on the line of sight, or nothing. */
  #strike(): boolean {
    const { body, hands, view, world } = this.#client;
    if (hands.use || (this.#weapon?.cooldown === undefined && hands.charge < 1)) return false;
    const eyes = eyesOf(body);
    const line = moved({ x: 0, y: 0, z: 0 }, directionOf(body), this.#reach);
    let first: { entity?: Entity; share: number } = { share: Infinity };
    for (const entity of view.entities.all) {
      const share = entity.living ? entersBoxAt(eyes, line, entity.box) : Infinity;
      if (share < first.share) first = { entity, share };
    }
    if (first.entity && !raycast(world, eyes, moved(eyes, line, first.share))) hands.attack(first.entity);
    else hands.attack();
    return true;
  }

  /** It allows for the arrow's drop, its own speed and the target's, as a practised player does. */
  #aimArrow(launcher: "bow" | "crossbow", target: Entity, point: Vec3): boolean {
    const { body, view } = this.#client;
    const targetVelocity = { ...target.velocity, y: 0 };
    const aim = aimArrow({
      eye: eyesOf(body),
      target: moved(point, targetVelocity, 1 + view.predictions.lag),
      speed: LAUNCH_SPEED[launcher] * (launcher === "bow" ? bowPower(this.#drawTicks) : 1),
      targetVelocity,
      shooterVelocity: launcher === "bow" ? this.#pace : { x: 0, y: 0, z: 0 },
    });
    return aim !== null && turnTo(body, aim.yaw, aim.pitch);
  }

  /** Blocks a tick over the ground. On it, the body's velocity has had the friction of the coming tick already. */
  get #pace(): Vec3 {
    const { vx, vz, onGround } = this.#client.body;
    const kept = onGround ? GROUND_DRAG : 1;
    return { x: vx / kept, y: 0, z: vz / kept };
  }

  #shoot(launcher: "bow" | "crossbow", fires: boolean, mayDraw: boolean): boolean {
    const { hands, view } = this.#client;
    const { tick, belongings, predictions } = view;
    const { held } = belongings.inventory;
    if (!held || tick < this.#busyUntil) return false;
    const isLoaded = (held.charged?.length ?? 0) > 0;
    const heldTicks = tick - (hands.use?.since ?? tick);
    if (launcher === "bow") {
      if (!hands.use && mayDraw) hands.useItem("mainhand");
      if (!fires || hands.use?.kind !== "draw" || heldTicks < this.#drawTicks) return false;
      hands.release();
      // The release may wait a tick for the look, and the next draw must follow it.
      this.#busyUntil = tick + 2;
      return true;
    }
    const hasLoaded = hands.use?.kind === "load" && heldTicks > useTicks(held, belongings.items);
    const shoots = isLoaded && !hands.use && fires;
    if (hasLoaded) hands.release();
    else if (shoots || (!isLoaded && mayDraw)) hands.useItem("mainhand");
    if (hasLoaded || shoots) this.#busyUntil = tick + predictions.lag + 2;
    return shoots;
  }
}
