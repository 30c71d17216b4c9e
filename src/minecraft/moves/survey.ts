import type { Shape } from "../world/blocks.ts";
import { isHatch } from "../world/doors.ts";
import { Trait } from "../world/traits.ts";
import type { Build } from "./build.ts";
import {
  BERRY_BUSH_FACTOR,
  COBWEB_FACTOR,
  FAST_SWIM_TICKS,
  HARM_FACTOR,
  POWDER_SNOW_FACTOR,
  SLIME_FACTOR,
  SLOW_FLOOR_FACTOR,
  SLOW_SWIM_TICKS,
} from "./costs.ts";
import type { Point } from "./line.ts";
import { PLATE_THICKNESS, stanceIn } from "./plates.ts";
import { Spot } from "./spots.ts";
import type { Terrain } from "./terrain.ts";

/** Heights and widths that differ by less than this are equal, in blocks. */
export const SLACK = 1e-4;
/** A floor must reach this far in under the body's edge, in blocks, so that nobody balances on a rim. */
const FOOTHOLD = 0.2;

export const HARMFUL = Trait.HurtsInside | Trait.Treacherous | Trait.BubbleColumn;

const NOTHING: Shape = new Float64Array(0);
const CUBE: Shape = Float64Array.of(0, 0, 0, 1, 1, 1);

export function roomFlags(build: Build, room: number): number {
  if (room >= build.height - SLACK) return Spot.Room;
  if (room >= build.crouchHeight - SLACK) return Spot.Crouch | Spot.Prone;
  return room >= build.proneHeight - SLACK ? Spot.Prone : 0;
}

/** Scaffolding, and powder snow under boots, bear a body from above and let it through otherwise. */
export function shapeFor({ world, build }: Terrain, state: number, isUnderfoot: boolean): Shape {
  const traits = world.table.traits[state];
  if (!(traits & (Trait.Scaffolding | Trait.PowderSnow))) return world.table.shapes[state];
  return isUnderfoot && (build.boots || traits & Trait.Scaffolding) ? CUBE : NOTHING;
}

/** Whether a box of a shape meets the square of that half width around (x, z), measured from the shape's cell. */
export function spans(shape: Shape, box: number, x: number, z: number, half: number): boolean {
  return shape[box] < x + half && shape[box + 3] > x - half && shape[box + 2] < z + half && shape[box + 5] > z - half;
}

/** Judges a spot by the shapes and traits of all the blocks that a body there would meet. */
export function survey(terrain: Terrain, spot: number): void {
  let flags = measure(terrain, spot, 0);
  if (flags & Spot.Clickable && !(flags & Spot.Crouch)) flags = measure(terrain, spot, Trait.Openable) | Spot.Shut;
  terrain.flags[spot] = flags;
}

/** Sets the spot's heights and pace and returns its flags, as if blocks with the `ignored` trait were not there. */
function measure(terrain: Terrain, spot: number, ignored: number): number {
  const { world, build } = terrain;
  const x = terrain.x[spot];
  const y = terrain.y[spot];
  const z = terrain.z[spot];
  const stance = stanceIn(terrain, spot);
  const floor = findFloor(terrain, spot, stance, ignored);
  const atFeet = world.traitsAt(x, y, z);
  const mayOpen = atFeet & Trait.Open || (build.doors && atFeet & Trait.Openable);
  const isOnHatch = mayOpen && isHatch(world, x, y, z);
  // A climber holds on where it can close a low hatch under itself.
  if (isOnHatch && world.table.property(world.stateAt(x, y, z), "half") === "bottom") {
    terrain.feet[spot] = y + PLATE_THICKNESS;
  }
  const touched = findCeiling(terrain, spot, stance, ignored);
  const feet = terrain.feet[spot];

  let flags = roomFlags(build, terrain.ceiling[spot] - feet);
  if (floor >= 0) flags |= Spot.Floor;
  const underfoot = Math.max(floor, 0) | (floor >= 0 ? world.traitsAt(x, Math.floor(feet - 0.5 - SLACK), z) : 0);
  if (build.ladders && (isOnHatch || (atFeet & (Trait.Climbable | Trait.Scaffolding)) === Trait.Climbable)) {
    flags |= Spot.Climb;
  }
  if (touched & Trait.Irregular) flags |= Spot.Irregular;
  if (build.doors && touched & Trait.Openable) flags |= Spot.Clickable;
  if (touched & Trait.Sticky) flags |= Spot.Sticky;
  if (build.boots && atFeet & Trait.PowderSnow) flags |= Spot.Snow;
  if (touched & HARMFUL || (floor >= 0 && floor & (Trait.HurtsUnderfoot | Trait.Treacherous))) flags |= Spot.Harm;
  if (underfoot & Trait.Honey) flags |= Spot.Honey;
  if (touched & Trait.Water) flags |= wetFlags(terrain, spot, flags);

  terrain.pace[spot] = paceIn(build, flags, touched, underfoot);
  const isPlain = flags === (Spot.Floor | Spot.Room) && feet === y && terrain.pace[spot] === build.walkTicks;
  const leadsDown = floor >= 0 && floor & Trait.Trapdoor && isHatch(world, x, y - 1, z);
  return isPlain && !(touched & Trait.Climbable) && !leadsDown ? flags | Spot.Plain : flags;
}

/** What water makes of a spot whose room, floor and ceiling are known. */
export function wetFlags(terrain: Terrain, spot: number, flags: number): number {
  const isWater = (y: number) => (terrain.world.traitsAt(terrain.x[spot], y, terrain.z[spot]) & Trait.Water) !== 0;
  const y = terrain.y[spot];
  const highestEyes = Math.min(terrain.feet[spot] + terrain.build.eyeHeight, terrain.ceiling[spot] - SLACK);
  const eyes = flags & Spot.Crouch ? Math.floor(highestEyes) : y;
  // In open water a body rises until its eyes are out, however small it is, unless a roof lies on the water.
  const floats = flags & Spot.Crouch && !(flags & Spot.Floor) && terrain.ceiling[spot] > y + 1;
  const breath = isWater(floats ? Math.max(eyes, y + 1) : eyes);
  const depth = isWater(y) ? Spot.Water | (isWater(y - 1) ? Spot.Deep : 0) : 0;
  return breath ? depth | Spot.Submerged : depth;
}

/** Sets the height of the feet. Returns the traits of the floor's block, or -1 if there is none. */
function findFloor(terrain: Terrain, spot: number, { x: atX, z: atZ }: Point, ignored: number): number {
  const { world, build } = terrain;
  const y = terrain.y[spot];
  const half = Math.max(build.halfWidth - FOOTHOLD, build.halfWidth / 3);
  let feet = y;
  let floor = -1;
  for (let x = Math.floor(atX - half); x < atX + half; x++) {
    for (let z = Math.floor(atZ - half); z < atZ + half; z++) {
      for (let cellY = y - 1; cellY <= y; cellY++) {
        const state = world.stateAt(x, cellY, z);
        const traits = world.table.traits[state];
        const shape = cellY === y && traits & ignored ? NOTHING : shapeFor(terrain, state, cellY < y);
        // A wide body that has a stair's lower half well under it stands on as little of the upper half as it touches.
        const reach = build.halfWidth > 0.5 && shape.length > 6 ? build.halfWidth - SLACK : half;
        for (let box = 0; box < shape.length; box += 6) {
          const top = cellY + shape[box + 4];
          if (top < feet || top >= y + 1 || !spans(shape, box, atX - x, atZ - z, reach)) continue;
          floor = top === feet && floor >= 0 ? floor | traits : traits;
          feet = top;
        }
      }
    }
  }
  terrain.feet[spot] = feet;
  return floor;
}

/** Sets the ceiling. Returns the traits of the cells that a standing body reaches into. */
function findCeiling(terrain: Terrain, spot: number, { x: atX, z: atZ }: Point, ignored: number): number {
  const { world, build } = terrain;
  const y = terrain.y[spot];
  const feet = terrain.feet[spot];
  const half = build.halfWidth - SLACK;
  let ceiling = Math.ceil(feet - 0.2) + terrain.headCells + 1;
  let touched = 0;
  for (let cellY = y - 1; cellY < ceiling; cellY++) {
    for (let x = Math.floor(atX - half); x < atX + half; x++) {
      for (let z = Math.floor(atZ - half); z < atZ + half; z++) {
        const state = world.stateAt(x, cellY, z);
        const traits = world.table.traits[state];
        const isOverhead = cellY >= feet + build.height - SLACK;
        touched |= cellY < y || isOverhead ? traits & Trait.Irregular : traits;
        // Nobody should hop into these.
        if (isOverhead && traits & (HARMFUL | Trait.Sticky)) ceiling = cellY;
        const shape = cellY >= y && traits & ignored ? NOTHING : shapeFor(terrain, state, false);
        for (let box = 0; box < shape.length; box += 6) {
          if (cellY + shape[box + 4] <= feet + SLACK || !spans(shape, box, atX - x, atZ - z, half)) continue;
          ceiling = Math.min(ceiling, cellY + shape[box + 1]);
        }
      }
    }
  }
  terrain.ceiling[spot] = ceiling;
  return touched;
}

/** Ticks a block. `touched` and `underfoot` are traits. */
export function paceIn(build: Build, flags: number, touched: number, underfoot: number): number {
  const { walkTicks } = build;
  if (flags & Spot.Harm) return walkTicks * HARM_FACTOR;
  if (touched & Trait.Cobweb) return walkTicks * COBWEB_FACTOR;
  if (touched & Trait.BerryBush) return walkTicks * BERRY_BUSH_FACTOR;
  if (touched & Trait.PowderSnow) return walkTicks * POWDER_SNOW_FACTOR;
  if (flags & Spot.Water) {
    return build.canSprint && flags & (Spot.Deep | Spot.Submerged) ? FAST_SWIM_TICKS : SLOW_SWIM_TICKS;
  }
  if (underfoot & Trait.Slime) return walkTicks * SLIME_FACTOR;
  return underfoot & (Trait.SoulSand | Trait.Honey) ? walkTicks * SLOW_FLOOR_FACTOR : walkTicks;
}
