import type { Vec3 } from "../../core/vec.ts";
import type { DownMessage } from "../messages/down.ts";
import type { Action } from "../messages/up.ts";
import { Key } from "../physics/keys.ts";
import type { LivingAttributes } from "../rules/attributes.ts";
import { isHeldUse, type UseKind, useKindOf } from "../rules/item-use.ts";
import { stateIn } from "../rules/items/directions.ts";
import { BARE_HAND } from "../rules/items/gear.ts";
import { HOTBAR_SIZE } from "../rules/items/inventory.ts";
import { isInTheWay, stateForPlacement } from "../rules/items/placement.ts";
import type { Hand } from "../rules/items/stack.ts";
import { toolChange } from "../rules/items/tool-use.ts";
import { reactsToClick, skipsBlockUse } from "../rules/items/use.ts";
import { between, type Look } from "../rules/look.ts";
import { ATTACKER_SLOWDOWN, attackCharge, STRONG_CHARGE } from "../rules/melee.ts";
import { isSpear } from "../rules/spear.ts";
import { type BlockChange, swingChanges } from "../world/doors.ts";
import type { RayHit } from "../world/raycast.ts";
import type { Entity } from "./entity.ts";
import type { Outbox } from "./outbox.ts";
import type { View } from "./view.ts";

/** These work by the player's line of sight, so a click on a block goes on to use them. */
const USED_BY_SIGHT = /^((?!milk|powder_snow).*bucket|.*_(boat|raft)|glass_bottle|lily_pad|frogspawn)$/;

/** An item that is being eaten, drawn, loaded or held up. */
export interface ItemUse {
  readonly hand: Hand;
  readonly kind: UseKind;
  readonly name: string;
  /** The tick in which it began. */
  readonly since: number;
}

/** A player's clicks and keys for items, with what a client predicts of each. */
export class Hands {
  use: ItemUse | null = null;
  /** By entity: the tick in which it was last seen to swing a hand. */
  readonly swingsSeen = new WeakMap<Entity, number>();

  /** The hotbar slot that the game knows to be selected. */
  #toldSlot = 0;
  #actedAt = -1;
  #heldName: string | undefined;
  #chargingSince = -Infinity;
  /** By item name: the tick from which it works again. */
  readonly #restsUntil = new Map<string, number>();

  constructor(
    private readonly view: View,
    private readonly outbox: Outbox,
  ) {}

  /** How far the weapon has recharged, from 0 to 1. */
  get charge(): number {
    const { tick, body, belongings } = this.view;
    const name = belongings.inventory.held?.name;
    const told: Partial<LivingAttributes> = body.attributes;
    // Not every server tells the attribute.
    const attackSpeed = told.attack_speed ?? (belongings.items.kind(name ?? "") ?? BARE_HAND).attackSpeed;
    return attackCharge(name === this.#heldName ? tick - this.#chargingSince : 0, attackSpeed);
  }

  /** Ticks until items of that name can be used again. */
  cooldownOf(name: string | undefined): number {
    return Math.max((this.#restsUntil.get(name ?? "") ?? 0) - this.view.tick, 0);
  }

  /** Sends something that is done with the item in hand, after the game has been told which that is. */
  act(action: Action): void {
    this.#tellSlot();
    this.#actedAt = this.view.tick;
    this.outbox.add(action);
  }

  select(slot: number): void {
    const { inventory } = this.view.belongings;
    if (slot !== inventory.selected && this.use?.hand === "mainhand") this.#setUse(null);
    inventory.selected = slot;
  }

  swing(hand: Hand): void {
    this.act({ type: "swing", hand });
    this.#chargingSince = this.view.tick;
  }

  /** A left click at an entity, or into the air. */
  attack(entity?: Entity): void {
    if (isSpear(this.view.belongings.inventory.held)) this.#jab();
    else if (entity) this.#hit(entity);
    else this.swing("mainhand");
  }

  /** A client ignores the click until the spear is charged. */
  #jab(): void {
    const { body } = this.view;
    if (this.charge < 1) return;
    if (!this.outbox.knowsLook(body)) this.outbox.waitForMovement(body);
    this.act({ type: "jab" });
    this.swing("mainhand");
  }

  #hit(entity: Entity): void {
    const { body } = this.view;
    this.act({ type: "attack", id: entity.id, sneaking: this.#isSneaking });
    // A client knows that a hit has landed only if it is on a player.
    if (entity.type === "player" && body.sprinting && this.charge > STRONG_CHARGE) {
      body.vx *= ATTACKER_SLOWDOWN;
      body.vz *= ATTACKER_SLOWDOWN;
      body.keys &= ~Key.Sprint;
    }
    this.outbox.keepLook(body);
    this.swing("mainhand");
  }

  useOnEntity(entity: Entity, point: Vec3, hand: Hand): void {
    const from = between(entity.placement, point);
    this.act({ type: "useOnEntity", id: entity.id, hand, point: from, sneaking: this.#isSneaking });
    this.outbox.keepLook(this.view.body);
  }

  /** Returns the sequence number that the game will acknowledge. */
  useOnBlock(hit: RayHit, hand: Hand): number {
    const { body, world, predictions, belongings, gameMode } = this.view;
    const { cell, side, point } = hit;
    const isWorked =
      hand === "mainhand" &&
      gameMode !== "spectator" &&
      reactsToClick(world.table, stateIn(world, cell)) &&
      !skipsBlockUse(belongings.inventory, this.#isSneaking);
    const changes = isWorked ? swingChanges(world, cell, body.yaw) : this.#predictedPlacement(hit, hand);
    // The game turns a new block by the look that it was last told of.
    const asTold = isWorked ? changes : this.placement(hit, hand, this.outbox.told ?? body);
    if (changes.length > 0 && changes[0].state !== asTold[0]?.state) this.outbox.waitForMovement(body);
    const sequence = predictions.predict(changes);
    this.act({ type: "useOnBlock", cell, side, cursor: between(cell, point), hand, sequence });
    const item = belongings.inventory.equipped(hand)?.name ?? "";
    const worksAsTool = toolChange(world, item, cell, side) !== null && this.view.mayWork(cell, "can_place_on", hand);
    if (isWorked || changes.length > 0 || worksAsTool) this.swing(hand);
    else if (USED_BY_SIGHT.test(item)) this.useItem(hand);
    return sequence;
  }

  /** The blocks that a click would place, with nobody in the way. */
  placement(
    { cell, side, point }: RayHit,
    hand: Hand,
    { yaw, pitch }: Look = this.view.body,
    sneaking = this.#isSneaking,
  ): BlockChange[] {
    const item = this.view.belongings.inventory.equipped(hand);
    const click = { cell, side, cursor: between(cell, point), yaw, pitch, sneaking };
    return item ? stateForPlacement(this.view.world, item.name, click) : [];
  }

  /** Whether somebody else stands where a block would go. */
  isOccupied(change: BlockChange): boolean {
    const { world, entities } = this.view;
    return entities.all.some((entity) => entity.living && isInTheWay(world.table, change, entity.box));
  }

  useItem(hand: Hand): void {
    const { body, belongings, predictions, gameMode, tick } = this.view;
    if (this.use) return;
    const stack = belongings.inventory.equipped(hand);
    const kind = stack && useKindOf(stack, belongings.inventory, body.food, gameMode === "creative");
    this.act({ type: "useItem", hand, sequence: predictions.predict(), yaw: body.yaw, pitch: body.pitch });
    this.outbox.keepLook(body);
    // A client sends the click all the same, but foresees nothing.
    if (this.cooldownOf(stack?.name) > 0) return;
    if (stack && kind && isHeldUse(kind)) this.#setUse({ hand, kind, name: stack.name, since: tick });
    else if (kind === "throw" || kind === "fish" || kind === "equip") this.swing(hand);
  }

  /** Also for a use that the client did not foresee, such as a trident's. */
  release(): void {
    const { body } = this.view;
    if (this.use?.kind === "draw" && !this.outbox.knowsLook(body)) this.outbox.waitForMovement(body);
    this.act({ type: "releaseItem" });
    this.#setUse(null);
  }

  /** Ends a draw without a shot, as a player does: by scrolling away from the bow and back. */
  putAway(): void {
    if (this.use?.hand !== "mainhand") return;
    const slot = (this.view.belongings.inventory.selected + 1) % HOTBAR_SIZE;
    this.act({ type: "selectSlot", slot });
    this.#toldSlot = slot;
    this.#setUse(null);
  }

  drop(wholeStack: boolean): void {
    const { body, belongings, gameMode } = this.view;
    const { inventory } = belongings;
    if (gameMode === "spectator" || !inventory.held) return;
    if (!this.outbox.knowsLook(body)) this.outbox.waitForMovement(body);
    this.act({ type: "dropItem", wholeStack });
    inventory.take(inventory.selected, wholeStack ? Infinity : 1);
    this.swing("mainhand");
  }

  note(message: DownMessage): void {
    switch (message.type) {
      case "selectSlot":
        if (message.slot < 0 || message.slot >= HOTBAR_SIZE) break;
        this.select(message.slot);
        this.#toldSlot = message.slot;
        break;
      case "enterWorld":
        this.#toldSlot = 0;
        this.#setUse(null);
        this.#restsUntil.clear();
        break;
      case "itemCooldown":
        this.#restsUntil.set(message.item, this.view.tick + message.ticks);
        if (message.ticks > 0 && this.use?.kind === "block" && this.use.name === message.item) this.#setUse(null);
        break;
      case "entitySwing": {
        const entity = this.view.entities.get(message.id);
        if (entity) this.swingsSeen.set(entity, this.view.tick);
        break;
      }
      case "finishUsingItem":
        this.#setUse(null);
        break;
      case "entityState": {
        // Word of the last use's end may still be on its way when the next begins.
        const isNews = this.use && this.view.tick - this.use.since > this.view.predictions.lag + 1;
        if (isNews && message.id === this.view.entityId && message.state.usingHand === null) this.#setUse(null);
        break;
      }
    }
  }

  tick(): void {
    const { tick, belongings } = this.view;
    const { inventory } = belongings;
    // A client tells of a new slot first in a tick, so one that was selected after a click waits for the next.
    if (this.#actedAt !== tick) this.#tellSlot();
    if (inventory.held?.name !== this.#heldName) {
      this.#heldName = inventory.held?.name;
      this.#chargingSince = tick + 1;
    }
    if (this.use && inventory.equipped(this.use.hand)?.name !== this.use.name) this.#setUse(null);
    this.view.feelBoots();
  }

  get #isSneaking(): boolean {
    return (this.view.body.keys & Key.Sneak) !== 0;
  }

  #predictedPlacement(hit: RayHit, hand: Hand): BlockChange[] {
    const { view } = this;
    const changes = this.placement(hit, hand);
    const isFree = (change: BlockChange) =>
      view.screen.isInsideBorder(change.x, change.z) &&
      !isInTheWay(view.world.table, change, view.body) &&
      !this.isOccupied(change);
    return view.mayWork(hit.cell, "can_place_on", hand) && changes.every(isFree) ? changes : [];
  }

  #tellSlot(): void {
    const { selected } = this.view.belongings.inventory;
    if (selected !== this.#toldSlot) this.outbox.add({ type: "selectSlot", slot: selected });
    this.#toldSlot = selected;
  }

  #setUse(use: ItemUse | null): void {
    this.use = use;
    this.view.body.usingItem = use !== null;
  }
}
