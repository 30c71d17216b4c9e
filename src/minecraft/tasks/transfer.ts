import { z } from "zod";
import type { Steps } from "../../core/task.ts";
import type { Vec3 } from "../../core/vec.ts";
import type { ItemFilter } from "../bot/belongings.ts";
import type { Client } from "../bot/client.ts";
import type { Menu } from "../rules/items/menu.ts";
import type { SlotRange } from "../rules/items/menu-layouts.ts";
import { type ClickMode, type ItemStack, sameStack } from "../rules/items/stack.ts";
import { type TaskFailure, type TravelOptions, travelOptionsSchema } from "./task.ts";

/** A server that has not answered a click after this many ticks never will. */
const LONGEST_ANSWER_TICKS = 100;
/** An answer that shows no change may have crossed the click on its way, so the bot listens this much longer. */
const CROSSING_TICKS = 2;
/** How often the bot goes through the slots, where others keep getting in first. */
const MOST_PASSES = 4;
/** Of a furnace's menu, as the protocol numbers them: the ticks that the item has cooked, and those that it takes. */
const COOKED = 2;
const COOKING_TIME = 3;
const LEFT = 0;
const RIGHT = 1;

const itemFilterSchema = z.union([z.string(), z.array(z.string()).min(1)], "expected an item's id or tag, or a list");

export const transferOptionsSchema = travelOptionsSchema.extend({
  item: itemFilterSchema.optional(),
  count: z.int().min(1).optional(),
  slot: z.int().min(0).optional(),
});

export interface TransferOptions extends TravelOptions {
  /** Which items. Default: to put in, the selected stack; to take, everything. */
  item?: ItemFilter | undefined;
  /** At most this many. */
  count?: number | undefined;
  /** Only this slot of the container, as `clickSlot` counts it. */
  slot?: number | undefined;
}

export interface TransferFields extends TransferOptions {
  type: "putInto" | "takeFrom";
  target: Vec3;
  /** How many items have gone across, by the game's word. */
  moved: number;
}

/** Which slots a transfer goes between. */
export interface Direction {
  /** 1 if the bot gains what is moved, -1 if it loses it. */
  readonly sign: 1 | -1;
  sources(menu: Menu): number[];
  destinations(menu: Menu, source: number, stack: ItemStack): number[];
  /** Whether a shift-click sends a stack where it should go. */
  readonly mayShiftClick: boolean;
}

export function slotsOf({ start, end }: SlotRange): number[] {
  return Array.from({ length: end - start }, (_, step) => start + step);
}

/** Moves items within the open menu, a click at a time, each after the game has answered the last. */
export class Transfer {
  /** Whether the game has undone a click that the menu's rules allow. */
  #wasRefused = false;
  /** Whether somebody else has changed a slot just before a click on it. */
  #wasOvertaken = false;

  constructor(
    private readonly client: Client,
    private readonly fields: TransferFields,
    private readonly direction: Direction,
  ) {}

  /** The menu that is open now. A server may have opened it anew since the last click. */
  get #menu(): Menu {
    return this.client.view.belongings.menu;
  }

  /** Fails with `noRoom` if nothing fitted. */
  *run(noRoom: TaskFailure): Steps<TaskFailure> {
    for (let passes = 0; passes === 0 || (this.#wasOvertaken && passes < MOST_PASSES); passes++) {
      this.#wasOvertaken = false;
      yield* this.#pass();
    }
    if (this.fields.moved > 0) return undefined;
    return this.#wasRefused || this.#wasOvertaken ? "not_allowed" : noRoom;
  }

  *#pass(): Generator<void, void, void> {
    const { fields, direction } = this;
    const { belongings } = this.client.view;
    for (const source of direction.sources(this.#menu)) {
      const wanted = (fields.count ?? Infinity) - fields.moved;
      if (wanted <= 0 || !belongings.hasMenuOpen || this.#menu.cursor) break;
      if (wanted < Infinity) yield* this.#awaitSteady(source);
      const stack = this.#menu.get(source);
      if (!stack || !direction.sources(this.#menu).includes(source)) continue;
      const before = this.#carried(stack);
      try {
        yield* this.#move(source, stack, wanted);
      } finally {
        fields.moved += Math.max(0, (this.#carried(stack) - before) * direction.sign);
      }
    }
  }

  /** An output that grew while a click was on its way would give more than was counted on, and take nothing back. */
  *#awaitSteady(source: number): Generator<void, void, void> {
    const { belongings, predictions } = this.client.view;
    const window = predictions.lag + CROSSING_TICKS;
    for (let ticks = 0; ticks <= window && source === this.#menu.layout.output; ticks++) {
      const { properties } = belongings.menuView;
      if (!(properties[COOKED] > 0 && properties[COOKING_TIME] - properties[COOKED] <= window)) return;
      yield;
    }
  }

  #carried({ name }: ItemStack): number {
    const { cursor, inventory } = this.#menu;
    return inventory.count(name) + (cursor?.name === name ? cursor.count : 0);
  }

  *#move(source: number, stack: ItemStack, wanted: number): Generator<void, void, void> {
    const menu = this.#menu;
    const open = this.direction.destinations(menu, source, stack).filter((slot) => menu.roomFor(slot, stack) > 0);
    // Stacks are topped up before new ones are begun, as a shift-click does.
    const slots = [...open.filter((slot) => menu.get(slot)), ...open.filter((slot) => !menu.get(slot))];
    if (slots.length === 0) return;
    const most = menu.limit(source, stack);
    // A hopper or another player may add to a container's stack before the click gets there.
    const mayGrowTo = this.direction.sign > 0 ? Math.max(most, stack.count) : stack.count;
    if (this.direction.mayShiftClick && mayGrowTo <= wanted) yield* this.#click(source, LEFT, "quick_move");
    else if (most > 0) yield* this.#carry(source, slots, wanted);
    else yield* this.#carryHalves(source, slots, wanted);
  }

  /** Picks the stack up, puts down what is wanted, and puts the rest back. */
  *#carry(source: number, slots: readonly number[], wanted: number): Generator<void, void, void> {
    if (!(yield* this.#click(source, LEFT, "pickup"))) return;
    yield* this.#putDown(slots, wanted);
    if (this.#menu.cursor) yield* this.#click(source, LEFT, "pickup");
  }

  /** An output slot takes nothing back, and the least that it gives is half of its stack. */
  *#carryHalves(source: number, slots: readonly number[], wanted: number): Generator<void, void, void> {
    for (let left = wanted; left > 0; ) {
      yield* this.#awaitSteady(source);
      const stack = this.#menu.get(source);
      if (!stack) return;
      const half = Math.ceil(stack.count / 2);
      const room = slots.reduce((sum, slot) => sum + this.#menu.roomFor(slot, stack), 0);
      if (half > Math.min(left, room) || !(yield* this.#click(source, RIGHT, "pickup"))) return;
      yield* this.#putDown(slots, left);
      if (this.#menu.cursor) return;
      left -= half;
    }
  }

  *#putDown(slots: readonly number[], wanted: number): Generator<void, void, void> {
    const spare = Math.max(0, (this.#menu.cursor?.count ?? 0) - wanted);
    for (const slot of slots) {
      for (let held = this.#menu.cursor; held && held.count > spare; held = this.#menu.cursor) {
        const room = this.#menu.roomFor(slot, held);
        if (room === 0) break;
        const fitsWhole = Math.min(room, held.count) <= held.count - spare;
        if (!(yield* this.#click(slot, fitsWhole ? LEFT : RIGHT, "pickup"))) break;
      }
    }
  }

  /** Returns whether the game has changed the slot or the cursor. */
  *#click(slot: number, button: number, mode: ClickMode): Generator<void, boolean, void> {
    const { client } = this;
    const { belongings, predictions } = client.view;
    const { resends } = belongings;
    const { cursor } = this.#menu;
    const stack = this.#menu.get(slot);
    const carried = stack && this.#carried(stack);
    if (!belongings.hasMenuOpen) return false;
    client.act(belongings.clickForAnswer(slot, button, mode));
    for (let left = LONGEST_ANSWER_TICKS; left > 0; left--) {
      yield;
      if (!belongings.hasMenuOpen) return false;
      if (!belongings.isFilled) continue;
      if (!sameStack(this.#menu.cursor, cursor)) return true;
      if (mode === "quick_move" && stack && this.#carried(stack) !== carried) return true;
      if (belongings.resends > resends) left = Math.min(left, predictions.lag + CROSSING_TICKS + 1);
    }
    if (sameStack(this.#menu.get(slot), stack)) this.#wasRefused = true;
    else if (mode === "quick_move") return true;
    else this.#wasOvertaken = true;
    return false;
  }
}
