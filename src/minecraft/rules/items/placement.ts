import type { Vec3 } from "../../../core/vec.ts";
import type { BlockTable } from "../../world/blocks.ts";
import type { BlockChange } from "../../world/doors.ts";
import type { Side } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import type { EntityBox } from "../entities.ts";
import { beside, compassOf, isLevel, sidesByLook, stateIn } from "./directions.ts";
import { joinedState } from "./joins.ts";
import { orientations, type Placing } from "./orientation.ts";
import { endOfScaffolding, isScaffolding } from "./scaffolding.ts";
import { CHEST, countProperty, otherHalfSide, type Properties, withProperties } from "./states.ts";
import { blockPlacedAt } from "./substitutes.ts";
import { canSurvive } from "./support.ts";
import { itemTable } from "./table.ts";
import { isReplaceable } from "./use.ts";

/** A right click on a block, and how the player stands. */
export interface PlaceClick {
  readonly cell: Vec3;
  readonly side: Side;
  /** The point clicked, measured from the block's low corner. */
  readonly cursor: Vec3;
  readonly yaw: number;
  readonly pitch: number;
  readonly sneaking: boolean;
}

/**
 * The blocks that a click with an item places: one, or two for a door, bed or tall plant; none if it cannot be placed.
 * The caller checks game mode, reach, bodies in the way, and whether the clicked block takes the click itself.
 */
export function stateForPlacement(world: World, item: string, click: PlaceClick): BlockChange[] {
  const { table } = world;
  const block = table.kind(itemTable(table.version).kind(item)?.block ?? "");
  if (!block) return [];
  const state = block.defaultState;
  const clicked = stateIn(world, click.cell);
  const { side, cursor, yaw, pitch, sneaking } = click;
  const inClicked =
    takes(table, clicked, state, click) && (table.kinds[clicked] !== block || joinsClicked(table, clicked, click));
  let cell = inClicked ? click.cell : beside(click.cell, side);
  if (item === "scaffolding" && isScaffolding(world, click.cell)) {
    cell = endOfScaffolding(world, click.cell, side, compassOf(yaw), sneaking);
  }
  const old = stateIn(world, cell);
  if (!isInHeight(world, cell) || !takes(table, old, state, click)) return [];
  if (table.kinds[old] === block) return [{ ...cell, state: oneMore(table, old) ?? old }];

  const along = (axis: keyof Vec3) => click.cell[axis] + cursor[axis] - cell[axis];
  const point = { x: along("x"), y: along("y"), z: along("z") };
  const look = { yaw, ahead: compassOf(yaw), looks: sidesByLook(yaw, pitch) };
  const placed = blockPlacedAt(world, cell, state);
  const placing: Placing = { world, table, cell, state: placed, side, point, inClicked, sneaking, ...look };
  const chosen = orientations(placing).find((candidate) => canSurvive(world, cell, candidate));
  if (chosen === undefined || (NEEDS_WATER.test(block.name) && !isStillWater(table, old))) return [];
  // A chest's half is the click's choice. The chest beside it follows.
  const joined = CHEST.test(block.name) ? chosen : joinedState(world, cell, chosen);
  return withOtherHalf(world, cell, joined).map((change) => soaked(world, change));
}

const NEEDS_WATER = /^(kelp|seagrass)$/;

function isInHeight(world: World, { y }: Vec3): boolean {
  return y >= world.minY && y < world.minY + world.height;
}

/** A second slab, or one more candle or layer of snow, if there is room. */
function oneMore(table: BlockTable, state: number): number | undefined {
  const count = countProperty(table, state);
  if (count) return table.with(state, count, String(Number(table.property(state, count)) + 1));
  const isHalf = table.name(state).endsWith("_slab") && table.property(state, "type") !== "double";
  return isHalf ? withProperties(table, state, { type: "double", waterlogged: false }) : undefined;
}

/** Whether a cell that holds `old` has room for the block. */
function takes(table: BlockTable, old: number, state: number, { sneaking }: PlaceClick): boolean {
  if (table.kinds[old] !== table.kinds[state]) return isReplaceable(table, old);
  const sneakingSetsBeside = !/_slab$|^snow$/.test(table.name(old));
  return oneMore(table, old) !== undefined && !(sneaking && sneakingSetsBeside);
}

/** A clicked slab is made whole only from its open side, and snow is heaped only from above. */
function joinsClicked(table: BlockTable, clicked: number, { side, cursor }: PlaceClick): boolean {
  if (table.name(clicked) === "snow") return side === "up";
  const type = table.property(clicked, "type");
  if (type === undefined) return true;
  return (isLevel(side) ? cursor.y > 0.5 : side === "up") === (type === "bottom");
}

function withOtherHalf(world: World, cell: Vec3, state: number): BlockChange[] {
  const { table } = world;
  const side = otherHalfSide(table, state);
  if (!side) return [{ ...cell, state }];
  const other = beside(cell, side);
  if (!isInHeight(world, other) || !isReplaceable(table, stateIn(world, other))) return [];
  return [
    { ...cell, state },
    { ...other, state: withProperties(table, state, { half: "upper", part: "head" }) },
  ];
}

function isStillWater(table: BlockTable, state: number): boolean {
  return (table.traits[state] & Trait.Water) !== 0 && (table.property(state, "level") ?? "0") === "0";
}

/** A block that can hold water keeps the source that it is placed in, which puts a campfire out. */
function soaked(world: World, change: BlockChange): BlockChange {
  const { table } = world;
  const waterlogged = isStillWater(table, stateIn(world, change));
  const doused: Properties = waterlogged ? { lit: false } : {};
  return { ...change, state: withProperties(table, change.state, { waterlogged, ...doused }) };
}

/** A body that only lies against a block is not in its way. */
const GRAZE = 1e-7;

/** Whether a placed block would collide with a body. */
export function isInTheWay(table: BlockTable, change: BlockChange, body: EntityBox): boolean {
  const shape = table.shapes[change.state];
  const low = [body.x - body.halfWidth - change.x, body.y - change.y, body.z - body.halfWidth - change.z];
  const size = [body.halfWidth * 2, body.height, body.halfWidth * 2];
  for (let box = 0; box < shape.length; box += 6) {
    if (low.every((from, i) => from < shape[box + i + 3] - GRAZE && from + size[i] > shape[box + i] + GRAZE))
      return true;
  }
  return false;
}
