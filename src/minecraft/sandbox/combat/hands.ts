import { clamp } from "../../../core/vec.ts";
import { isHeldUse, SHIELD_DELAY_TICKS, type UseKind, useKindOf, useTicks } from "../../rules/item-use.ts";
import { enchantmentLevel, type Hand, type ItemStack, withCount } from "../../rules/items/stack.ts";
import type { Look } from "../../rules/look.ts";
import { attackCharge } from "../../rules/melee.ts";
import { Bobber } from "../fishing/bobber.ts";
import { dropItem } from "../items/drop.ts";
import type { Player } from "../player.ts";
import { tellUnmodelled, UNMODELLED_ITEMS } from "../unmodelled.ts";
import { consume } from "./consume.ts";
import { loadCrossbow, shootBow, shootCrossbow, throwItem } from "./shoot.ts";

const PEARL_COOLDOWN_TICKS = 20;
const SHIELD_COOLDOWN_TICKS = 100;

interface Use {
  readonly hand: Hand;
  readonly kind: UseKind;
  readonly name: string;
  /** Of the inventory. */
  readonly slot: number;
  /** The tick in which it began. */
  readonly since: number;
}

/** What a player's hands are about: the charge of its attack, the item in use, and the items that must rest. */
export class Hands {
  #chargingSince = 0;
  #weapon: string | undefined;
  #use: Use | null = null;
  #bobber: Bobber | null = null;
  /** By item name: the tick from which it works again. */
  readonly #cooldowns = new Map<string, number>();

  constructor(private readonly player: Player) {}

  get charge(): number {
    const { server, attributes } = this.player;
    return attackCharge(server.tick - this.#chargingSince, attributes.attack_speed);
  }

  get shieldHand(): Hand | null {
    const use = this.#use;
    return use?.kind === "block" && this.#ticksOf(use) >= SHIELD_DELAY_TICKS ? use.hand : null;
  }

  restartCharge(): void {
    this.#chargingSince = this.player.server.tick;
  }

  /** Notices a change of item. */
  update(): void {
    const { player } = this;
    const use = this.#use;
    const weapon = player.items.inventory.held?.name;
    player.updateEquipment();
    if (weapon !== this.#weapon) this.restartCharge();
    this.#weapon = weapon;
    if (!use) return;
    if (player.equipped(use.hand)?.name !== use.name || player.items.inventory.indexOf(use.hand) !== use.slot)
      this.stop();
  }

  /** A right click into the air. */
  use(hand: Hand, look: Look): void {
    const { player } = this;
    if (this.#use) return;
    const item = player.equipped(hand);
    const isAllowed = item !== null && this.#mayUse(hand, item, look);
    const kind = isAllowed ? this.#kindOf(item) : null;
    if (isAllowed && UNMODELLED_ITEMS.inAir.test(item.name)) tellUnmodelled(player, item.name, "used");
    if (item && kind) this.#begin(hand, item, kind, { yaw: look.yaw, pitch: clamp(look.pitch, -90, 90) });
    // The client may have begun by itself.
    else if (item) player.send({ type: "entityState", id: player.id, state: { usingHand: null } });
  }

  /** Letting go of the button. */
  release(): void {
    const use = this.#use;
    this.stop();
    if (use?.kind === "draw") shootBow(this.player, use.hand, this.#ticksOf(use));
  }

  /** Ends the use with nothing done. */
  stop(): void {
    if (!this.#use) return;
    this.#use = null;
    this.player.setState({ usingHand: null });
  }

  /** After an axe has hit the shield. */
  disableShield(): void {
    this.#rest("shield", SHIELD_COOLDOWN_TICKS);
    this.stop();
  }

  tick(): void {
    this.update();
    const { player } = this;
    const use = this.#use;
    const item = use && player.equipped(use.hand);
    // This tick counts too.
    if (!item || this.#ticksOf(use) + 1 < useTicks(item, player.itemTable)) return;
    if (use.kind === "consume") this.#swallow(use.hand, item);
    else if (!item.charged?.length) loadCrossbow(player, use.hand, item);
  }

  #mayUse(hand: Hand, item: ItemStack, { yaw, pitch }: Look): boolean {
    const { player } = this;
    const { server } = player;
    if (!player.visible || !Number.isFinite(yaw + pitch)) return false;
    if (server.tick < (this.#cooldowns.get(item.name) ?? 0)) return false;
    // A listener may have taken the item, or the player.
    return server.events.fire("useItem", { player, hand, item }) && player.equipped(hand) === item && player.alive;
  }

  #kindOf(item: ItemStack): UseKind | null {
    const { items, life, mortal } = this.player;
    return useKindOf(item, items.inventory, life.hunger.food, !mortal);
  }

  #begin(hand: Hand, item: ItemStack, kind: UseKind, look: Look): void {
    const { player } = this;
    if (isHeldUse(kind)) {
      this.#use = {
        hand,
        kind,
        name: item.name,
        slot: player.items.inventory.indexOf(hand),
        since: player.server.tick,
      };
      player.setState({ usingHand: hand });
    } else if (kind === "shoot") {
      shootCrossbow(player, hand, item, look);
    } else if (kind === "throw") {
      throwItem(player, item, look);
      player.items.consume(hand);
      if (item.name === "ender_pearl") this.#rest(item.name, PEARL_COOLDOWN_TICKS);
    } else if (kind === "fish") {
      this.#fish(hand, item, look);
    } else {
      this.#putOn(hand, item);
    }
  }

  #fish(hand: Hand, rod: ItemStack, look: Look): void {
    if (this.#bobber?.alive) this.player.wear(hand, this.#bobber.reelIn());
    else this.#bobber = Bobber.cast(this.player, rod, look);
  }

  #putOn(hand: Hand, item: ItemStack): void {
    const { player } = this;
    const slot = player.itemTable.kind(item.name)?.equipmentSlot;
    if (!slot || (player.mortal && enchantmentLevel(player.equipped(slot), "binding_curse") > 0)) return;
    const worn = player.equipped(slot);
    player.setEquipped(slot, withCount(item, 1));
    exchangeHeld(player, hand, worn);
  }

  #swallow(hand: Hand, item: ItemStack): void {
    const { player } = this;
    const remainder = player.itemTable.kind(item.name)?.remainder;
    player.send({ type: "finishUsingItem" });
    this.stop();
    consume(player, item);
    if (player.mortal) exchangeHeld(player, hand, remainder ? { name: remainder, count: 1 } : null);
  }

  #rest(name: string, ticks: number): void {
    this.#cooldowns.set(name, this.player.server.tick + ticks);
    this.player.send({ type: "itemCooldown", item: name, ticks });
  }

  #ticksOf(use: Use): number {
    return this.player.server.tick - use.since;
  }
}

/** Takes one item from a hand. What the player gets for it goes to that hand if it is free, or where there is room. */
export function exchangeHeld(player: Player, hand: Hand, gained: ItemStack | null): void {
  const held = player.equipped(hand);
  const left = held && withCount(held, held.count - 1);
  player.setEquipped(hand, left ?? gained);
  const rest = left && gained && player.items.give(gained);
  if (rest) dropItem(player.level, player.body, rest);
}
