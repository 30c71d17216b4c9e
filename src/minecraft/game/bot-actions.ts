import { z } from "zod";
import { shown, TickhopError } from "../../core/errors.ts";
import { validate, validateText, validateVec3 } from "../../core/validate.ts";
import { cellOf, type Vec3 } from "../../core/vec.ts";
import type { Entity } from "../bot/entity.ts";
import type { CommandResult } from "../messages/link.ts";
import { lookAt } from "../moves/look.ts";
import { clickOnSide, entityPointFrom } from "../moves/sight.ts";
import { attributeOf } from "../rules/attributes.ts";
import { chatFault, MAX_CHAT_LENGTH } from "../rules/chat.ts";
import { OUTSIDE } from "../rules/items/clicks.ts";
import { HOTBAR_SIZE, OFF_HAND_SLOT } from "../rules/items/inventory.ts";
import { CLICK_MODES, type ClickMode, type Hand, type Slot } from "../rules/items/stack.ts";
import { eyesOf } from "../rules/look.ts";
import { canReachBlock } from "../rules/reach.ts";
import { isSpear, jabMeets, meleeReach } from "../rules/spear.ts";
import { positionSchema } from "../tasks/options.ts";
import { handSchema } from "../tasks/place-block.ts";
import type { RayHit } from "../world/raycast.ts";
import { SIDES, type Side } from "../world/sides.ts";
import { BotSenses, type Target } from "./bot-senses.ts";

/** The protocol's limit, in UTF-16 units. */
const MAX_COMMAND_LENGTH = 32_767;
const HOTBAR = Array.from({ length: HOTBAR_SIZE }, (_, slot) => slot);
/** The buttons that each kind of click knows. A drag's are its three stages, for each of three mouse buttons. */
const BUTTONS: Readonly<Record<ClickMode, readonly number[]>> = {
  pickup: [0, 1],
  quick_move: [0, 1],
  swap: [...HOTBAR, OFF_HAND_SLOT],
  clone: [0, 1, 2],
  throw: [0, 1],
  quick_craft: [0, 1, 2, 4, 5, 6, 8, 9, 10],
  pickup_all: [0, 1],
};

const typedSchema = z.string().trim().min(1, "the text is empty");
const sideSchema = z.enum(SIDES).optional();
const clickModeSchema = z.enum(CLICK_MODES);
const clickItemSchema = z.strictObject({
  button: z.int().default(0),
  mode: clickModeSchema.default("pickup"),
  timeout: z.int().min(0).default(100),
});

export interface ClickItemOptions {
  /** Default 0. */
  button?: number;
  /** Default `pickup`. */
  mode?: ClickMode;
  /** Ticks to wait for the item. Default 100. */
  timeout?: number;
}

/**
 * The second layer of `Bot`: a player's clicks and keys. Each goes out with this tick's turn, and leaves a running
 * task alone. While the bot is dead they do nothing, and once it has left they throw.
 */
export abstract class BotActions extends BotSenses {
  /** Whether it still digs at the block that it began with `dig`, or awaits the game's word on it. */
  get digging(): boolean {
    return this.online && this.client.digging.isActive;
  }

  /** Whether it is eating, drinking, drawing, loading or blocking. */
  get usingItem(): boolean {
    return this.client.hands.use !== null;
  }

  /** How far the weapon in its hand has recharged, from 0 to 1. */
  get attackCharge(): number {
    return this.client.hands.charge;
  }

  /** Ticks until it can use such an item again, as after throwing a pearl; 0 if it can now. */
  cooldownOf(item: string): number {
    const { view, hands } = this.client;
    return hands.cooldownOf(view.belongings.items.parse(validateText(item, "cooldownOf")).name);
  }

  /** Turns its eyes to a position at once. */
  lookAt(pos: Vec3): void {
    this.assertOnline();
    lookAt(this.client.body, validateVec3(pos, "lookAt"));
  }

  /** Says something in chat. It is never run as a command, whatever it starts with. */
  chat(message: string): void {
    this.assertOnline();
    const text = validate(typedSchema, message, "chat");
    const fault = chatFault(text);
    if (fault) throw new TickhopError(`chat: ${fault}.`);
    this.client.act({ type: "chat", text });
  }

  /** Types a command, with the bot's own permissions, and waits for the game's answer. */
  execute(command: string): Promise<CommandResult> {
    this.assertOnline();
    const unslashed = validate(typedSchema, command, "execute").replace(/^\//, "");
    const text = validate(typedSchema.max(MAX_COMMAND_LENGTH), unslashed, "execute");
    for (let start = 0; start < text.length; start += MAX_CHAT_LENGTH) {
      const fault = chatFault(text.slice(start, start + MAX_CHAT_LENGTH));
      if (fault) throw new TickhopError(`execute: ${fault}.`);
    }
    const wait = this.clock.wait<CommandResult>();
    this.client.hands.act({ type: "command", text });
    this.client.commands.expect(wait.resolve);
    return wait.promise;
  }

  /** Turns to an entity and left-clicks. Out of reach or behind a block, that is a swing at nothing, and false. */
  attack(target: Target): boolean {
    const entity = this.#otherOf(target, "attack");
    if (!entity.attackable) throw new TickhopError(`attack: an entity of the type ${entity.type} cannot be attacked.`);
    if (!this.alive) return false;
    const { body, world, hands, view } = this.client;
    const { held } = view.belongings.inventory;
    const isInSight = this.#aimAt(entity, meleeReach(body, held)) !== undefined;
    const isHit = isInSight && (!isSpear(held) || (hands.charge === 1 && jabMeets(world, body, entity.box)));
    if (isHit) hands.attack(entity);
    else this.swing();
    return isHit;
  }

  /** Left-clicks into the air, which starts the weapon's charge over. */
  swing(): void {
    if (this.#mayAct()) this.client.hands.attack();
  }

  /** Turns to a block and holds the left button down until it breaks. False if it cannot dig there from here. */
  dig(pos: Vec3, side?: Side): boolean {
    const hit = this.#aimAtBlock(pos, side, "dig");
    return hit !== undefined && this.client.digging.start(hit.cell, hit.side);
  }

  stopDigging(): void {
    if (this.#mayAct()) this.client.digging.stop();
  }

  /** Right-clicks into the air. What is used over time stays in use until it is done, or until `stopUsingItem`. */
  useItem(hand?: Hand): void {
    const used = validate(handSchema, hand, "useItem: hand");
    if (this.#mayAct()) this.client.hands.useItem(used);
  }

  /** Lets go of the right button, which shoots a drawn bow. */
  stopUsingItem(): void {
    if (this.#mayAct()) this.client.hands.release();
  }

  /** Turns to a block's side and right-clicks it. False if it is out of reach. */
  useOnBlock(pos: Vec3, side?: Side, hand?: Hand): boolean {
    const used = validate(handSchema, hand, "useOnBlock: hand");
    const hit = this.#aimAtBlock(pos, side, "useOnBlock");
    if (!hit) return false;
    const { outbox, body, hands } = this.client;
    if (!outbox.knowsSneak(body)) outbox.waitForMovement(body);
    hands.useOnBlock(hit, used);
    return true;
  }

  /** Turns to an entity and right-clicks it. False if it is out of reach or behind a block. */
  useOnEntity(target: Target, hand?: Hand): boolean {
    const used = validate(handSchema, hand, "useOnEntity: hand");
    const entity = this.#otherOf(target, "useOnEntity");
    const point = this.alive ? this.#aimAt(entity) : undefined;
    if (point) this.client.hands.useOnEntity(entity, point, used);
    return point !== undefined;
  }

  /** Takes a hotbar slot, from 0 to 8, in hand. */
  selectSlot(slot: number): void {
    const selected = validate(z.int().min(0).lt(HOTBAR_SIZE), slot, "selectSlot");
    if (this.#mayAct()) this.client.hands.select(selected);
  }

  /** Presses Q, or with `wholeStack` Ctrl+Q. */
  dropSelectedItem(wholeStack = false): void {
    const isWhole = validate(z.boolean(), wholeStack, "dropSelectedItem");
    if (this.#mayAct()) this.client.hands.drop(isWhole);
  }

  /** Presses F. */
  swapHands(): void {
    if (this.#mayAct()) this.client.hands.act({ type: "swapHands" });
  }

  /** Clicks a slot of the open menu, or with -999 beside it. */
  clickSlot(slot: number, button = 0, mode: ClickMode = "pickup"): void {
    this.assertOnline();
    const { belongings, gameMode } = this.client.view;
    if (slot !== OUTSIDE) validate(z.int().min(0).lt(belongings.menu.size), slot, "clickSlot: slot");
    checkClick(button, mode, "clickSlot");
    if (this.alive) this.client.act(belongings.click(slot, button, mode, gameMode === "creative"));
  }

  /**
   * Waits until a menu that the game has opened shows an item, and clicks it. The item is named by its id, by a tag,
   * or by the name that it was given. Returns the slot, or null if it did not show in time.
   */
  async clickItem(item: string, options: ClickItemOptions = {}): Promise<number | null> {
    this.assertOnline();
    const name = validate(typedSchema, item, "clickItem");
    const { button, mode, timeout } = validate(clickItemSchema, options, "clickItem");
    checkClick(button, mode, "clickItem");
    const { belongings } = this.client.view;
    const isWanted = (stack: Slot) => stack?.customName?.text === name || belongings.matches(stack, name);
    for (let waited = 0; this.online; waited++) {
      const { slots, storage } = belongings.menu;
      const slot = belongings.hasMenuOpen ? slots.slice(0, storage.start).findIndex(isWanted) : -1;
      if (slot >= 0) this.clickSlot(slot, button, mode);
      if (slot >= 0) return slot;
      if (waited === timeout) break;
      await this.clock.sleep(1);
    }
    return null;
  }

  /** Picks one of `menu.trades`, which moves its price into the menu. A click on slot 2 then buys it. */
  selectTrade(index: number): void {
    this.assertOnline();
    const { menu } = this.client.view.belongings;
    if (menu.trades.length === 0) throw new TickhopError(`selectTrade: ${this.name} has no menu with trades open.`);
    menu.selectTrade(validate(z.int().min(0).lt(menu.trades.length), index, "selectTrade"));
    this.client.act({ type: "selectTrade", index });
  }

  /** Presses Escape. */
  closeMenu(): void {
    if (this.#mayAct()) this.client.closeMenu();
  }

  /** @internal */
  protected assertOnline(): void {
    if (!this.online) throw new TickhopError(`${this.name} has left the game.`);
  }

  #mayAct(): boolean {
    this.assertOnline();
    return this.alive;
  }

  #otherOf(target: Target, subject: string): Entity {
    this.assertOnline();
    const entity = this.entityOf(target, subject);
    if (entity.id === this.id) throw new TickhopError(`${subject}: ${this.name} cannot click itself.`);
    return entity;
  }

  /** Turns to an entity, and returns the point of it that a click meets. */
  #aimAt(entity: Entity, reach = attributeOf(this.client.body, "entity_interaction_range")): Vec3 | undefined {
    const { body, world } = this.client;
    if (!entity.present) return undefined;
    const point = entityPointFrom(world, eyesOf(body), reach, entity.box);
    lookAt(body, point ?? entity.center);
    return point;
  }

  #aimAtBlock(pos: Vec3, side: Side | undefined, subject: string): RayHit | undefined {
    const cell = cellOf(validate(positionSchema, pos, `${subject}: position`));
    const chosen = validate(sideSchema, side, `${subject}: side`);
    if (!this.#mayAct()) return undefined;
    const { body, world, outbox } = this.client;
    const hit = clickOnSide(world, eyesOf(body), cell, chosen);
    lookAt(body, hit.point);
    if (!canReachBlock(body, cell)) return undefined;
    outbox.keepLook(body);
    return hit;
  }
}

function checkClick(button: number, mode: ClickMode, subject: string): void {
  const buttons = BUTTONS[validate(clickModeSchema, mode, `${subject}: mode`)];
  if (buttons.includes(button)) return;
  throw new TickhopError(`${subject}: the mode ${mode} takes the buttons ${buttons.join(", ")}, not ${shown(button)}.`);
}
