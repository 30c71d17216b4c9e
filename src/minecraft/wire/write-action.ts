import type { EntityAction } from "../messages/entities.ts";
import type { ItemAction } from "../messages/items.ts";
import { CLICK_MODES, type Hand, type Slot } from "../rules/items/stack.ts";
import { SIDES } from "../world/sides.ts";
import { FEATURES } from "./features.ts";
import { hashSlot } from "./item-hashes.ts";
import { writeSlot } from "./items.ts";
import { DIG_STATUS, Mouse } from "./numbers.ts";
import { itemIdsOf, type Session } from "./session.ts";

const HAND_IDS: Readonly<Record<Hand, number>> = { mainhand: 0, offhand: 1 };
const NO_BLOCK = { location: { x: 0, y: 0, z: 0 }, face: SIDES.indexOf("down"), sequence: 0 };

/** Writes what a player does with its hands. */
export function writeAction(session: Session, action: ItemAction | EntityAction): void {
  const { connection } = session;
  const { attackPacket } = FEATURES[session.version];
  switch (action.type) {
    case "selectSlot":
      connection.write("held_item_slot", { slotId: action.slot });
      break;
    case "dig": {
      const { stage, cell: location, side, sequence } = action;
      connection.write("block_dig", { status: DIG_STATUS[stage], location, face: SIDES.indexOf(side), sequence });
      break;
    }
    case "dropItem":
      connection.write("block_dig", { status: DIG_STATUS[action.wholeStack ? "dropStack" : "dropOne"], ...NO_BLOCK });
      break;
    case "releaseItem":
      connection.write("block_dig", { status: DIG_STATUS.release, ...NO_BLOCK });
      break;
    case "swapHands":
    case "jab":
      connection.write("block_dig", { status: DIG_STATUS[action.type], ...NO_BLOCK });
      break;
    case "useOnBlock":
      connection.write("block_place", {
        hand: HAND_IDS[action.hand],
        location: action.cell,
        direction: SIDES.indexOf(action.side),
        cursorX: action.cursor.x,
        cursorY: action.cursor.y,
        cursorZ: action.cursor.z,
        insideBlock: false,
        worldBorderHit: false,
        sequence: action.sequence,
      });
      break;
    case "useItem": {
      const { hand, sequence, yaw, pitch } = action;
      connection.write("use_item", { hand: HAND_IDS[hand], sequence, rotation: { x: yaw, y: pitch } });
      break;
    }
    case "swing":
      connection.write("arm_animation", { hand: HAND_IDS[action.hand] });
      break;
    case "attack":
      if (attackPacket) connection.write("attack", { entityId: action.id });
      else connection.write("use_entity", { target: action.id, mouse: Mouse.Attack, sneaking: action.sneaking });
      break;
    case "useOnEntity": {
      const use = { target: action.id, hand: HAND_IDS[action.hand], sneaking: action.sneaking };
      if (!attackPacket) connection.write("use_entity", { ...use, mouse: Mouse.InteractAt, ...action.point });
      connection.write("use_entity", { ...use, mouse: Mouse.Interact, location: action.point });
      break;
    }
    case "clickSlot":
      writeClick(session, action);
      break;
    case "closeMenu":
      if (action.menuId === session.menuId) session.menuId = null;
      connection.write("close_window", { windowId: action.menuId });
      break;
    case "selectTrade":
      connection.write("select_trade", { slot: action.index });
      break;
    default:
      action satisfies never;
  }
}

function writeClick(session: Session, click: Extract<ItemAction, { type: "clickSlot" }>): void {
  const write = FEATURES[session.version].hashedClicks ? hashSlot : writeSlot;
  const expected = (slot: Slot) => write(slot, itemIdsOf(session));
  session.connection.write("window_click", {
    windowId: click.menuId,
    stateId: click.stateId,
    slot: click.slot,
    mouseButton: click.button,
    mode: CLICK_MODES.indexOf(click.mode),
    changedSlots: click.changed.map(({ slot, item }) => ({ location: slot, item: expected(item) })),
    cursorItem: expected(click.cursor),
  });
}
