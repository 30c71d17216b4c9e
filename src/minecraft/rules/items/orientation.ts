import type { Vec3 } from "../../../core/vec.ts";
import type { BlockTable } from "../../world/blocks.ts";
import { SIDE_NORMALS, type Side } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import { axisOf, beside, COMPASS, clockwise, facingOf, isLevel, opposite, stateIn } from "./directions.ts";
import { scaffoldingAt } from "./scaffolding.ts";
import { CHEST, lookUp, nameOf, type Properties, withProperties } from "./states.ts";
import { isSturdy } from "./support.ts";
import { hasTag } from "./tags.ts";
import { isReplaceable } from "./use.ts";

/** A click that places a block, seen from the cell that the block goes in. */
export interface Placing {
  readonly world: World;
  readonly table: BlockTable;
  readonly cell: Vec3;
  /** The block's default state. */
  readonly state: number;
  /** The side that was clicked. */
  readonly side: Side;
  /** The point clicked, measured from the low corner of `cell`. */
  readonly point: Vec3;
  /** Whether it goes in the clicked cell itself, as in grass. */
  readonly inClicked: boolean;
  readonly yaw: number;
  /** The compass direction in which the player looks. */
  readonly ahead: Side;
  /** All six directions, nearest to the player's look first. */
  readonly looks: readonly Side[];
  readonly sneaking: boolean;
}

/** The states that a click may give a block, in the order in which the game tries them. */
type Orienter = (placing: Placing) => number[];

const HEAD = /_(head|skull)$/;

function only(choose: (placing: Placing) => Properties): Orienter {
  return (placing) => [withProperties(placing.table, placing.state, choose(placing))];
}

/** For a block that is fixed to a neighbour: the clicked one first, then those that the player looks towards. */
function sidesToTry({ inClicked, looks, side }: Placing): Side[] {
  return [...(inClicked ? looks : new Set([opposite(side), ...looks]))];
}

function mountedBy(choose: (placing: Placing, towards: Side) => Properties | null): Orienter {
  return (placing) =>
    sidesToTry(placing).flatMap((towards) => {
      const properties = choose(placing, towards);
      return properties ? withProperties(placing.table, placing.state, properties) : [];
    });
}

/** Torches, signs, banners, heads and coral fans are another block on a wall. Any wall will do, once one is looked to. */
function uprightOrOnWall(upright: Side, choose: (placing: Placing) => Properties): Orienter {
  return (placing) => {
    const { table, state } = placing;
    const wallKind = table.kind(table.name(state).replace(/(torch|(hanging_)?sign|banner|head|skull|fan)$/, "wall_$1"));
    const sides = sidesToTry(placing).filter((towards) => towards !== opposite(upright));
    const onWalls = sides
      .filter((towards) => isLevel(towards) && mayUseWall(placing, towards))
      .flatMap((towards) =>
        wallKind ? withProperties(table, wallKind.defaultState, { facing: opposite(towards) }) : [],
      );
    const standing = withProperties(table, state, choose(placing));
    return sides[0] === upright ? [standing, ...onWalls] : [...onWalls, standing];
  };
}

/** A hanging sign sticks out of the wall that was clicked. A head needs a wall only to be placed. */
function mayUseWall({ world, table, cell, state, side }: Placing, towards: Side): boolean {
  const name = table.name(state);
  if (name.endsWith("_hanging_sign")) return axisOf(towards) !== axisOf(side);
  return !HEAD.test(name) || !isReplaceable(table, stateIn(world, beside(cell, towards)));
}

function rotationOf(yaw: number): number {
  return Math.floor(yaw / 22.5 + 0.5) & 15;
}

/** Under a whole face or a sign that runs its way, it hangs by two chains and square to the world. */
function hangingSign({ world, table, cell, yaw, ahead, sneaking }: Placing): Properties {
  const above = stateIn(world, beside(cell, "up"));
  const runsAlike =
    nameOf(table, above).endsWith("_hanging_sign") &&
    axisOf(facingOf(table, above) ?? COMPASS[Number(table.property(above, "rotation")) / 4]) === axisOf(ahead);
  const attached = sneaking || !(runsAlike || isSturdy(table, above, "down"));
  return { attached, rotation: rotationOf((attached ? yaw : COMPASS.indexOf(ahead) * 90) + 180) };
}

const bell: Orienter = ({ world, table, cell, state, side, ahead }) => {
  const holds = (towards: Side) => isSturdy(table, stateIn(world, beside(cell, towards)), opposite(towards));
  const fromSide = [
    holds(side) && holds(opposite(side)) ? "double_wall" : "single_wall",
    holds("down") ? "floor" : "ceiling",
  ];
  const attachments = isLevel(side) ? fromSide : [side === "up" ? "floor" : "ceiling"];
  const facing = isLevel(side) ? opposite(side) : ahead;
  return attachments.map((attachment) => withProperties(table, state, { attachment, facing }));
};

/** Whether the clicked block is one of the same kind that points at the new one. */
function isOnOwnFront({ world, table, cell, state, side }: Placing): boolean {
  const clicked = stateIn(world, beside(cell, opposite(side)));
  return table.kinds[clicked] === table.kinds[state] && facingOf(table, clicked) === side;
}

const onWall = mountedBy((_, towards) => (isLevel(towards) ? { facing: opposite(towards) } : null));

function crafter({ looks, ahead }: Placing): Properties {
  const front = opposite(looks[0]);
  const top = front === "up" ? ahead : opposite(ahead);
  return { orientation: `${front}_${isLevel(front) ? "up" : top}` };
}

const dripstone: Orienter = ({ table, state, looks }) =>
  looks
    .filter((side) => !isLevel(side))
    .map((towards) => withProperties(table, state, { vertical_direction: opposite(towards) }));

function halfOf({ side, point }: Placing): "top" | "bottom" {
  return side === "down" || (side !== "up" && point.y > 0.5) ? "top" : "bottom";
}

function trapdoor(placing: Placing): Properties {
  const { side, inClicked, ahead } = placing;
  if (!inClicked && isLevel(side)) return { facing: side, half: halfOf(placing) };
  return { facing: opposite(ahead), half: side === "up" ? "bottom" : "top" };
}

/** The hinge goes away from a door beside it, else towards the side with more wall, else where the click was. */
function door({ world, table, cell, ahead, point }: Placing): Properties {
  const [left, right] = [3, 1].map((quarters) => {
    const next = beside(cell, clockwise(ahead, quarters));
    const [low, high] = [stateIn(world, next), stateIn(world, beside(next, "up"))];
    const isDoor = (table.traits[low] & Trait.Door) !== 0 && table.property(low, "half") === "lower";
    return { isDoor, walls: [low, high].filter((state) => table.traits[state] & Trait.FullCube).length };
  });
  const toRight = SIDE_NORMALS[clockwise(ahead)];
  const clickedRight = (point.x - 0.5) * toRight.x + (point.z - 0.5) * toRight.z > 0;
  const mustBeRight = (left.isDoor && !right.isDoor) || right.walls > left.walls;
  const mustBeLeft = (right.isDoor && !left.isDoor) || left.walls > right.walls;
  return { facing: ahead, hinge: mustBeRight || (!mustBeLeft && clickedRight) ? "right" : "left" };
}

/** It pairs with a single chest beside it. Sneaking, only with the one that was clicked. */
function chest({ world, table, cell, state, side, ahead, sneaking }: Placing): Properties {
  const singleFacing = (towards: Side) => {
    const other = stateIn(world, beside(cell, towards));
    const pairs = table.kinds[other] === table.kinds[state] && table.property(other, "type") === "single";
    return pairs ? facingOf(table, other) : undefined;
  };
  const clicked = sneaking && isLevel(side) ? singleFacing(opposite(side)) : undefined;
  if (clicked && axisOf(clicked) !== axisOf(side)) {
    return { facing: clicked, type: clockwise(clicked) === opposite(side) ? "left" : "right" };
  }
  const facing = opposite(ahead);
  if (!sneaking && singleFacing(clockwise(facing)) === facing) return { facing, type: "left" };
  return { facing, type: !sneaking && singleFacing(clockwise(facing, 3)) === facing ? "right" : "single" };
}

/** Placed leaves never wither, but still count their steps to a log. */
function leaves({ world, table, cell, looks }: Placing): Properties {
  const steps = looks.map((side) => {
    const other = stateIn(world, beside(cell, side));
    const name = nameOf(table, other);
    if (hasTag(name, "logs")) return 1;
    return name.endsWith("_leaves") ? Number(table.property(other, "distance")) + 1 : Infinity;
  });
  return { persistent: true, distance: Math.min(...steps, 7) };
}

const onSwitchFace = mountedBy(({ ahead }, towards) =>
  isLevel(towards)
    ? { face: "wall", facing: opposite(towards) }
    : { face: towards === "up" ? "ceiling" : "floor", facing: ahead },
);

const orienterOf = lookUp<Orienter>([
  [/_hanging_sign$/, uprightOrOnWall("up", hangingSign)],
  [/torch$|_(sign|banner|fan)$/, uprightOrOnWall("down", ({ yaw }) => ({ rotation: rotationOf(yaw + 180) }))],
  [HEAD, uprightOrOnWall("down", ({ yaw }) => ({ rotation: rotationOf(yaw) }))],
  [/_button$|^(lever|grindstone)$/, onSwitchFace],
  [/^ladder$/, (placing) => (!placing.inClicked && isOnOwnFront(placing) ? [] : onWall(placing))],
  [/^tripwire_hook$/, onWall],
  [/^bell$/, bell],
  [/^pointed_dripstone$/, dripstone],
  [/^cocoa$/, mountedBy((_, towards) => (isLevel(towards) ? { facing: towards } : null))],
  [/(?<!sea_|jack_o_)lantern$/, mountedBy((_, towards) => (isLevel(towards) ? null : { hanging: towards === "up" }))],
  [/^(vine|glow_lichen|sculk_vein|resin_clump)$/, mountedBy((_, towards) => ({ [towards]: true }))],
  [/_slab$/, only((placing) => ({ type: halfOf(placing) }))],
  [/_stairs$/, only((placing) => ({ facing: placing.ahead, half: halfOf(placing) }))],
  [/_trapdoor$/, only(trapdoor)],
  [/_door$/, only(door)],
  [CHEST, only(chest)],
  [/_leaves$/, only(leaves)],
  [/rail$/, only(({ ahead }) => ({ shape: axisOf(ahead) === "x" ? "east_west" : "north_south" }))],
  [/_(bed|fence_gate)$|campfire$|^(decorated_pot|calibrated_sculk_sensor)$/, only(({ ahead }) => ({ facing: ahead }))],
  [/anvil$/, only(({ ahead }) => ({ facing: clockwise(ahead) }))],
  [/^(barrel|dispenser|dropper)$|piston$|command_block$/, only(({ looks }) => ({ facing: opposite(looks[0]) }))],
  [/^observer$/, only(({ looks }) => ({ facing: looks[0] }))],
  [/^crafter$/, only(crafter)],
  [/^end_rod$/, only((placing) => ({ facing: isOnOwnFront(placing) ? opposite(placing.side) : placing.side }))],
  [/^scaffolding$/, ({ world, cell, state }) => [scaffoldingAt(world, cell, state) ?? []].flat()],
  [/^mangrove_propagule$/, only(() => ({ age: 4 }))],
  [/shulker_box$|_rod$|amethyst_(bud|cluster)$/, only(({ side }) => ({ facing: side }))],
  [/^hopper$/, only(({ side }) => ({ facing: isLevel(side) ? opposite(side) : "down" }))],
]);

/** A log lies along the click, and a furnace faces the player. */
const byDefault = only(({ side, ahead }) => ({ axis: axisOf(side), facing: opposite(ahead) }));

export function orientations(placing: Placing): number[] {
  return (orienterOf(placing.table, placing.state) ?? byDefault)(placing);
}
