import type { ItemMessage } from "../../messages/items.ts";
import type { Permit } from "../../rules/items/permits.ts";
import type { ItemStack, Slot, Trade } from "../../rules/items/stack.ts";
import type { RichText } from "../../rules/text.ts";
import { type ItemIds, type WireSlot, writeSlot, writeStack } from "../items.ts";
import { MENU_TYPES } from "../numbers.ts";
import { writeText } from "../text.ts";
import type { Packet } from "./packer.ts";
import { tagsPacket } from "./tags.ts";

const RARITIES: readonly unknown[] = ["common", "uncommon", "rare", "epic"];
const whole = (data: unknown) => (Number.isInteger(data) ? data : undefined);
const isRecord = (data: unknown) => typeof data === "object" && !Array.isArray(data);

/**
 * The sandbox carries most components as they were typed. These have a known form on the wire,
 * and give undefined for data of another form. The rest stay behind, since a client leaves over a malformed one.
 */
const CARRIED: Readonly<Record<string, (data: unknown) => unknown>> = {
  can_break: wirePermit,
  can_place_on: wirePermit,
  custom_data: (data) => (isRecord(data) ? writeText(data as RichText) : undefined),
  enchantment_glint_override: Boolean,
  item_name: (data) => (typeof data === "string" ? writeText(data) : undefined),
  max_damage: whole,
  max_stack_size: whole,
  rarity: (data) => (RARITIES.includes(data) ? data : undefined),
  repair_cost: whole,
  unbreakable: () => true,
};

/** A stack as a client gets to see it. */
export function shownStack({ components = {}, ...stack }: ItemStack): ItemStack {
  const carried = Object.entries(CARRIED).flatMap(([name, convert]) => {
    const data = name in components ? convert(components[name]) : undefined;
    return data === undefined ? [] : [[name, data]];
  });
  return { ...stack, charged: stack.charged?.map(shownStack), components: Object.fromEntries(carried) };
}

/** With the fields that the sandbox has no use for: a flag up to 1.21.4, and later each test's components. */
function wirePermit(data: unknown): object {
  const components = { exactMatchers: [], partialMatchers: [] };
  return { predicates: (data as Permit).predicates.map((test) => ({ ...test, components })), showTooltip: true };
}

export function wireSlot(slot: Slot, ids: ItemIds): WireSlot {
  return writeSlot(slot && shownStack(slot), ids);
}

export function itemPacket(message: ItemMessage, ids: ItemIds): Packet {
  const write = (slot: Slot) => wireSlot(slot, ids);
  const windowId = "menuId" in message ? message.menuId : 0;
  switch (message.type) {
    case "openMenu": {
      const inventoryType = MENU_TYPES.indexOf(message.menuType);
      return ["open_window", { windowId, inventoryType, windowTitle: writeText(message.title.rich) }];
    }
    case "closeMenu":
      return ["close_window", { windowId }];
    case "menuItems": {
      const { stateId, items, cursor } = message;
      return ["window_items", { windowId, stateId, items: items.map(write), carriedItem: write(cursor) }];
    }
    case "menuSlot":
      return ["set_slot", { windowId, stateId: message.stateId, slot: message.slot, item: write(message.item) }];
    case "cursor":
      return ["set_cursor_item", { contents: write(message.item) }];
    case "inventorySlot":
      return ["set_player_inventory", { slotId: message.slot, contents: write(message.item) }];
    case "menuProperty":
      return ["craft_progress_bar", { windowId, property: message.property, value: message.value }];
    case "trades": {
      const merchant = { villagerLevel: 0, experience: 0, isRegularVillager: false, canRestock: false };
      return ["trade_list", { windowId, trades: message.trades.map((trade) => wireTrade(trade, ids)), ...merchant }];
    }
    case "selectSlot":
      return ["held_item_slot", { slot: message.slot }];
    case "itemTags":
      return tagsPacket(ids.version, message.tags);
  }
}

function wireTrade({ price, secondPrice, result, uses, maxUses }: Trade, ids: ItemIds): object {
  return {
    inputItem1: writeStack(shownStack(price), ids),
    inputItem2: secondPrice ? writeStack(shownStack(secondPrice), ids) : undefined,
    outputItem: wireSlot(result, ids),
    tradeDisabled: uses >= maxUses,
    nbTradeUses: uses,
    maximumNbTradeUses: maxUses,
    ...{ xp: 0, specialPrice: 0, priceMultiplier: 0, demand: 0 },
  };
}
