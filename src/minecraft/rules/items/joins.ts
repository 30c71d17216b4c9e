import type { Vec3 } from "../../../core/vec.ts";
import { shapedState } from "../../maps/neighbours.ts";
import { AIR, type BlockTable } from "../../world/blocks.ts";
import { SIDE_NORMALS, type Side } from "../../world/sides.ts";
import type { World } from "../../world/world.ts";
import { beside, COMPASS, clockwise, facingOf, opposite, stateIn } from "./directions.ts";
import { CHEST, chestPartnerSide, lookUp, nameOf, type Properties, withProperties } from "./states.ts";
import { covers, isSturdy, MIDDLE } from "./support.ts";

/** Gives the state of the neighbour on a side. */
type Around = (side: Side) => number;
type Join = (table: BlockTable, state: number, at: Around) => Properties;

const PANE = /_bars$|glass_pane$/;
const WALL = /_wall$/;
const RAISES_POST = /(?<!wall_)torch$|(?<!hanging)_sign$|_(banner|pressure_plate)$|^tripwire$/;

function asMapsShapeIt(table: BlockTable, state: number, at: Around): number {
  return shapedState(table, state, (side) => (at(side) === table.unloaded ? AIR : at(side)));
}

/** The sides on which a fence, pane or wall joins. Old maps know no thin faces, and no wall that joins a pane. */
function joinedSides(table: BlockTable, state: number, at: Around): Side[] {
  const isFence = table.name(state).endsWith("_fence");
  const shaped = asMapsShapeIt(table, state, at);
  return COMPASS.filter((side) => {
    const name = nameOf(table, at(side));
    if (!isFence && (PANE.test(name) || WALL.test(name))) return true;
    if (/door$|_(stairs|shelf)$|piston|^(soul_sand|mud|ladder|composter)$/.test(name))
      return isSturdy(table, at(side), opposite(side));
    return /true|low/.test(table.property(shaped, side) ?? "");
  });
}

const fenceOrPane: Join = (table, state, at) => {
  const joined = joinedSides(table, state, at);
  return Object.fromEntries(COMPASS.map((side) => [side, joined.includes(side)]));
};

/** An arm is tall under a block that covers it. A straight run has no post, unless something stands on it. */
const wall: Join = (table, state, at) => {
  const joined = joinedSides(table, state, at);
  const above = at("up");
  const arms = COMPASS.map((side) => {
    if (!joined.includes(side)) return "none";
    const { x, z } = SIDE_NORMALS[side];
    return covers(table.shapes[above], "down", [...MIDDLE, [8 + 7.5 * x, 8 + 7.5 * z]]) ? "tall" : "low";
  });
  const straight = joined.length > 0 && joined.every((side) => joined.includes(opposite(side)));
  const tallRun = [0, 1].some((arm) => arms[arm] === "tall" && arms[arm + 2] === "tall");
  const carries = RAISES_POST.test(nameOf(table, above)) || covers(table.shapes[above], "down", MIDDLE);
  const underPost = WALL.test(nameOf(table, above)) && table.property(above, "up") === "true";
  const up = underPost || !straight || (!tallRun && carries);
  return { ...Object.fromEntries(COMPASS.map((side, arm) => [side, arms[arm]])), up };
};

function taking(property: string): Join {
  return (table, state, at) => ({ [property]: table.property(asMapsShapeIt(table, state, at), property) ?? "" });
}

const gate: Join = (table, state, at) => ({
  in_wall: [1, 3].some((quarters) => WALL.test(nameOf(table, at(clockwise(facingOf(table, state), quarters))))),
});

/** A chest follows a neighbour that was placed as its other half, and is single again without it. */
const chest: Join = (table, state, at) => {
  const facing = facingOf(table, state);
  const claims = (side: Side) =>
    table.kinds[at(side)] === table.kinds[state] &&
    facingOf(table, at(side)) === facing &&
    chestPartnerSide(table, at(side)) === opposite(side);
  if (claims(clockwise(facing))) return { type: "left" };
  return { type: claims(clockwise(facing, 3)) ? "right" : "single" };
};

const joinOf = lookUp<Join>([
  [/_fence$/, fenceOrPane],
  [PANE, fenceOrPane],
  [WALL, wall],
  [/_stairs$/, taking("shape")],
  [/^(grass_block|podzol|mycelium)$/, taking("snowy")],
  [/_fence_gate$/, gate],
  [CHEST, chest],
  [/campfire$/, (table, _state, at) => ({ signal_fire: nameOf(table, at("down")) === "hay_block" })],
]);

/** A block with the connections and corners that its neighbours call for. */
export function joinedState(world: World, cell: Vec3, state: number): number {
  const { table } = world;
  const properties = joinOf(table, state)?.(table, state, (side) => stateIn(world, beside(cell, side)));
  return properties ? withProperties(table, state, properties) : state;
}
