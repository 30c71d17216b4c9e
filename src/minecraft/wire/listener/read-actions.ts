import { copyVec, type Vec3 } from "../../../core/vec.ts";
import type { Action } from "../../messages/up.ts";
import type { Hand } from "../../rules/items/stack.ts";
import type { Player } from "../../sandbox/player.ts";
import { SIDES, type Side } from "../../world/sides.ts";
import type { ItemIds } from "../items.ts";
import { DIG_STATUS, Mouse } from "../numbers.ts";
import { Breach } from "./limits.ts";
import type { Handlers, Peer } from "./peer.ts";
import { readClick } from "./read-click.ts";

/** minecraft-data gives a hand as a number up to 1.21.11, and then by name. */
type WireHand = number | string;
const HANDS = new Map<WireHand | undefined, Hand>([
  [0, "mainhand"],
  [1, "offhand"],
  ["main_hand", "mainhand"],
  ["off_hand", "offhand"],
]);

interface Dig {
  status: number;
  location: Vec3;
  face: number;
  sequence: number;
}

interface UseOnBlock {
  hand: WireHand;
  location: Vec3;
  direction: number;
  cursorX: number;
  cursorY: number;
  cursorZ: number;
  sequence: number;
}

/** Up to 1.21.11 it has a `mouse`, and later a `location`. */
interface UseOnEntity extends Vec3 {
  target: number;
  mouse?: Mouse;
  hand?: WireHand;
  location?: Vec3;
  sneaking: boolean;
}

/** Reads what a player does with its hands. Each value is checked, since the sandbox trusts the types. */
export function actionHandlers(peer: Peer, player: Player, ids: ItemIds, act: (action: Action) => void): Handlers {
  /** A client names the point in one packet, and then uses the entity in the next. */
  let point: Vec3 = { x: 0, y: 0, z: 0 };
  return {
    held_item_slot: (packet) => act({ type: "selectSlot", slot: packet.short() }),
    block_dig() {
      const action = digAction(peer.parse());
      if (action) act(action);
    },
    block_place() {
      const { hand, location, direction, cursorX, cursorY, cursorZ, sequence } = peer.parse<UseOnBlock>();
      const cursor = finitePoint({ x: cursorX, y: cursorY, z: cursorZ });
      act({
        type: "useOnBlock",
        cell: copyVec(location),
        side: sideOf(direction),
        cursor,
        hand: handOf(hand),
        sequence,
      });
    },
    use_item(packet) {
      const [hand, sequence] = [handOf(packet.varint()), packet.varint()];
      act({ type: "useItem", hand, sequence, yaw: finite(packet.float()), pitch: finite(packet.float()) });
    },
    arm_animation: (packet) => act({ type: "swing", hand: handOf(packet.varint()) }),
    attack: (packet) => act({ type: "attack", id: packet.varint(), sneaking: player.body.pose === "crouching" }),
    use_entity() {
      const use = peer.parse<UseOnEntity>();
      const { target: id, mouse, sneaking } = use;
      if (mouse === Mouse.Attack) act({ type: "attack", id, sneaking });
      else if (mouse === Mouse.InteractAt) point = finitePoint(use);
      else
        act({ type: "useOnEntity", id, hand: handOf(use.hand), point: finitePoint(use.location ?? point), sneaking });
    },
    window_click(packet) {
      const { slots, cursor } = player.items.menus.current;
      act(readClick(packet, [...slots, cursor], ids));
    },
    close_window: (packet) => act({ type: "closeMenu", menuId: packet.varint() }),
    select_trade: (packet) => act({ type: "selectTrade", index: packet.varint() }),
  };
}

export function finite(value: number): number {
  if (Number.isFinite(value)) return value;
  throw new Breach("A position or a look is not a number");
}

/** Null for a status that the game does not have. */
function digAction({ status, location, face, sequence }: Dig): Action | null {
  const stage = (["start", "cancel", "finish"] as const).find((name) => DIG_STATUS[name] === status);
  if (stage) return { type: "dig", stage, cell: copyVec(location), side: sideOf(face), sequence };
  if (status === DIG_STATUS.release) return { type: "releaseItem" };
  if (status === DIG_STATUS.swapHands) return { type: "swapHands" };
  if (status === DIG_STATUS.jab) return { type: "jab" };
  if (status !== DIG_STATUS.dropStack && status !== DIG_STATUS.dropOne) return null;
  return { type: "dropItem", wholeStack: status === DIG_STATUS.dropStack };
}

function finitePoint({ x, y, z }: Vec3): Vec3 {
  return { x: finite(x), y: finite(y), z: finite(z) };
}

function handOf(sent: WireHand | undefined): Hand {
  const hand = HANDS.get(sent);
  if (hand) return hand;
  throw new Breach("A player has two hands");
}

/** The game, too, takes any number for some side. */
function sideOf(sent: number): Side {
  return SIDES[Math.abs(sent % SIDES.length)];
}
