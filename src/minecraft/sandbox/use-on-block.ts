import type { ItemAction } from "../messages/items.ts";
import { Key } from "../physics/keys.ts";
import { beside, stateIn } from "../rules/items/directions.ts";
import { isInTheWay, stateForPlacement } from "../rules/items/placement.ts";
import type { ItemStack } from "../rules/items/stack.ts";
import { toolChange } from "../rules/items/tool-use.ts";
import { reactsToClick, skipsBlockUse } from "../rules/items/use.ts";
import { canReachBlock, SERVER_REACH_MARGIN } from "../rules/reach.ts";
import { type BlockChange, swingChanges } from "../world/doors.ts";
import { SIDES } from "../world/sides.ts";
import { openBlockMenu } from "./items/block-menus.ts";
import { editBlocks, isCellInView, sendTrueBlocks } from "./items/edits.ts";
import type { Level } from "./level.ts";
import { Living } from "./living.ts";
import type { Player } from "./player.ts";
import { tellUnmodelled, UNMODELLED_ITEMS } from "./unmodelled.ts";

type Click = Extract<ItemAction, { type: "useOnBlock" }>;

/** A server refuses a click whose point is further than this from the block's middle, along any axis. */
const MAX_CURSOR_OFFSET = 1.0000001;
/** Further than the feet of any entity that reaches into a cell. */
const BODY_RANGE = 8;

/** A right click on a block. The acknowledgement comes last, when the client holds the true blocks. */
export function useOnBlock(player: Player, click: Click): void {
  const { cell, side, hand } = click;
  if (isCellInView(player, cell) && SIDES.includes(side)) {
    const allowed = mayUse(player, click) && player.server.events.fire("useBlock", { player, cell, side, hand });
    if (!allowed || !use(player, click)) {
      // The client may have predicted a swing or a new block, with the other half of a door or bed.
      const around = [cell, beside(cell, side)].flatMap((middle) => SIDES.map((next) => beside(middle, next)));
      sendTrueBlocks(player, around);
      player.server.stage.explainRefusal(player, cell);
      if (player.items.equipped(hand)) player.items.menus.sendAll();
    }
  }
  player.send({ type: "acknowledge", sequence: click.sequence });
}

function mayUse(player: Player, { cell, cursor }: Click): boolean {
  const able = player.alive && player.gameMode !== "spectator" && player.awaitedTeleport === null;
  const onBlock = [cursor.x, cursor.y, cursor.z].every((along) => Math.abs(along - 0.5) < MAX_CURSOR_OFFSET);
  const reaches = canReachBlock(player.body, cell, SERVER_REACH_MARGIN);
  return able && onBlock && reaches && player.server.stage.mayInteract(player, cell);
}

/** Returns whether the click did anything. */
function use(player: Player, click: Click): boolean {
  const { level, items, body } = player;
  const sneaking = (body.keys & Key.Sneak) !== 0;
  // Only the main hand works a block.
  const worksBlock = click.hand === "mainhand" && !skipsBlockUse(items.inventory, sneaking);
  if (worksBlock && reactsToClick(level.world.table, stateIn(level.world, click.cell))) return work(player, click);
  const stack = items.equipped(click.hand);
  if (!stack || !player.server.stage.mayWork(player, click.cell, "can_place_on", click.hand)) return false;
  if (UNMODELLED_ITEMS.onBlock.test(stack.name)) tellUnmodelled(player, stack.name, "used");
  return useTool(player, click, stack) || place(player, click, stack, sneaking);
}

function work(player: Player, { cell }: Click): boolean {
  const { level } = player;
  const { world } = level;
  const swing = swingChanges(world, cell, player.body.yaw);
  if (swing.length > 0) {
    editBlocks(level, swing);
    return true;
  }
  if (level.blockLife.switches.click(cell, player) || openBlockMenu(player, cell)) return true;
  tellUnmodelled(player, world.table.name(stateIn(world, cell)), "clicked");
  return false;
}

function useTool(player: Player, { cell, side, hand }: Click, stack: ItemStack): boolean {
  const change = toolChange(player.level.world, stack.name, cell, side);
  if (!change) return false;
  editBlocks(player.level, [change]);
  player.items.wear(hand, 1);
  return true;
}

function place(player: Player, click: Click, stack: ItemStack, sneaking: boolean): boolean {
  const { level, server, body } = player;
  const changes = stateForPlacement(level.world, stack.name, { ...click, yaw: body.yaw, pitch: body.pitch, sneaking });
  if (changes.length === 0 || !changes.every((change) => server.stage.mayInteract(player, change))) return false;
  // The game tries only the first half of a door or bed.
  const [{ state, ...cell }] = changes;
  if (isObstructed(level, changes[0]) || !server.events.fire("place", { player, cell, state })) return false;
  editBlocks(level, changes);
  player.items.consume(click.hand);
  return true;
}

/** Dropped items and arrows are in nobody's way. */
function isObstructed(level: Level, change: BlockChange): boolean {
  return level
    .entitiesNear(change, BODY_RANGE)
    .filter((entity) => entity.visible && (entity instanceof Living || entity.type === "falling_block"))
    .some(({ body }) => isInTheWay(level.world.table, change, body));
}
