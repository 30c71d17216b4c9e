import { clamp } from "../../core/vec.ts";
import { HOTBAR_SIZE } from "../rules/items/inventory.ts";
import type { Trade } from "../rules/items/stack.ts";
import { itemTable } from "../rules/items/table.ts";
import { plainName } from "../world/versions.ts";
import { type ItemIds, readSlot, type WireSlot } from "./items.ts";
import { MENU_TYPES } from "./numbers.ts";
import type { WireTrade } from "./packets.ts";
import { itemIdsOf, type Session } from "./session.ts";
import { readText } from "./text.ts";

/** Reads the player's inventory and menus. */
export function readItems(session: Session): void {
  const { connection, version, post } = session;
  const read = (slot: WireSlot) => readSlot(slot, itemIdsOf(session));

  connection.on("open_window", ({ windowId: menuId, inventoryType, windowTitle }) => {
    session.menuId = menuId;
    const menuType = MENU_TYPES[inventoryType] ?? "unknown";
    post({ type: "openMenu", menuId, menuType, title: readText(windowTitle, version) });
  });
  // A mount's menu is in no registry. Left open, it would make the server ignore every click in the inventory.
  connection.on("open_horse_window", ({ windowId }) => connection.write("close_window", { windowId }));
  connection.on("close_window", ({ windowId: menuId }) => {
    session.menuId = null;
    post({ type: "closeMenu", menuId });
  });
  // The game's client closes its menu as it respawns or changes world, and a server may count on that.
  connection.onRaw("respawn", () => {
    if (session.menuId !== null) connection.write("close_window", { windowId: session.menuId });
    session.menuId = null;
  });
  connection.onRaw("login", () => {
    session.menuId = null;
  });
  connection.on("window_items", ({ windowId: menuId, stateId, items, carriedItem }) => {
    post({ type: "menuItems", menuId, stateId, items: items.map(read), cursor: read(carriedItem) });
  });
  connection.on("set_slot", ({ windowId: menuId, stateId, slot, item }) => {
    post({ type: "menuSlot", menuId, stateId, slot, item: read(item) });
  });
  connection.on("set_cursor_item", ({ contents }) => post({ type: "cursor", item: read(contents) }));
  connection.on("set_player_inventory", ({ slotId: slot, contents }) => {
    post({ type: "inventorySlot", slot, item: read(contents) });
  });
  connection.on("craft_progress_bar", ({ windowId: menuId, property, value }) => {
    post({ type: "menuProperty", menuId, property, value });
  });
  connection.on("trade_list", ({ windowId: menuId, trades }) => {
    post({ type: "trades", menuId, trades: trades.map((trade) => readTrade(trade, itemIdsOf(session))) });
  });
  // An item's group is its own name, unless a component says otherwise.
  connection.on("set_cooldown", ({ cooldownGroup, cooldownTicks: ticks }) => {
    post({ type: "itemCooldown", item: plainName(cooldownGroup), ticks });
  });
  connection.on("held_item_slot", ({ slot }) => {
    if (slot >= 0 && slot < HOTBAR_SIZE) post({ type: "selectSlot", slot });
  });
}

function readTrade(trade: WireTrade, ids: ItemIds): Trade {
  const price = readSlot(trade.inputItem1, ids);
  const result = readSlot(trade.outputItem, ids);
  if (!price || !result) throw new Error("a trade has no price or no result");
  // The first price rises with demand, and falls with the player's good name.
  const surcharge = Math.max(0, Math.floor(Math.fround(price.count * trade.demand * trade.priceMultiplier)));
  const count = clamp(price.count + surcharge + trade.specialPrice, 1, itemTable(ids.version).stackSize(price));
  return {
    price: { ...price, count },
    secondPrice: trade.inputItem2 ? readSlot(trade.inputItem2, ids) : null,
    result,
    uses: trade.tradeDisabled ? trade.maximumNbTradeUses : trade.nbTradeUses,
    maxUses: trade.maximumNbTradeUses,
  };
}
