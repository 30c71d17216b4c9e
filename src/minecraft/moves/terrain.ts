import { type Grow, grown } from "../../core/arrays.ts";
import type { BlockTable } from "../world/blocks.ts";
import { EMPTY_SECTION, indexInSection } from "../world/section.ts";
import { Trait } from "../world/traits.ts";
import type { World } from "../world/world.ts";
import type { Build } from "./build.ts";
import { Spot, Spots } from "./spots.ts";
import { paceIn, roomFlags, survey, wetFlags } from "./survey.ts";

/** Most blocks are nothing to a body, water, or a plain cube. Only the others need their shapes looked at. */
const enum Sort {
  Nothing,
  Water,
  Cube,
  Other,
}

/** In the search's units. */
const SURVEY_WORK = 0.5;

const sortsByTable = new WeakMap<BlockTable, Uint8Array>();

function sortsOf(table: BlockTable): Uint8Array {
  let sorts = sortsByTable.get(table);
  if (!sorts) {
    sorts = Uint8Array.from(table.traits, (traits, state) => {
      const telling = traits & ~(Trait.Air | Trait.Breathable | Trait.Unloaded);
      if (telling === Trait.FullCube) return Sort.Cube;
      if (table.shapes[state].length > 0 || telling & ~Trait.Water) return Sort.Other;
      return telling === 0 ? Sort.Nothing : Sort.Water;
    });
    sortsByTable.set(table, sorts);
  }
  return sorts;
}

/** A world as one body finds it. Each cell is judged when it is first asked for, and never again. */
export class Terrain extends Spots {
  /** How many cells above its own a spot's ceiling is looked for: as far as the head gets on the highest step up. */
  headCells = 0;
  private sorts: Uint8Array;

  constructor(
    public world: World,
    public build: Build,
    grow: Grow = grown,
  ) {
    super(grow);
    this.sorts = sortsOf(world.table);
    this.reset(world, build);
  }

  reset(world: World, build: Build): void {
    this.clear();
    this.world = world;
    this.build = build;
    this.sorts = sortsOf(world.table);
    this.headCells = Math.floor(build.height + Math.max(build.jump, build.step, 1.2));
    this.extraWork = 0;
  }

  /** The spot in a cell. Calling this may replace the arrays. */
  at(x: number, y: number, z: number): number {
    const { count } = this;
    const spot = this.find(x, y, z);
    if (spot === count && (this.build.halfWidth > 0.5 || !this.judgeSimply(spot, x, y, z))) {
      survey(this, spot);
      this.extraWork += SURVEY_WORK;
    }
    return spot;
  }

  flagsAt(x: number, y: number, z: number): number {
    const spot = this.at(x, y, z);
    return this.flags[spot];
  }

  /** False only where a body surely could neither stand nor hang. It is far cheaper than `at`, and keeps nothing. */
  mayHold(x: number, y: number, z: number): boolean {
    const { world, sorts } = this;
    const sort = sorts[world.stateAt(x, y, z)];
    if (sort !== Sort.Nothing) return sort === Sort.Other;
    return this.build.halfWidth > 0.5 || sorts[world.stateAt(x, y - 1, z)] >= Sort.Cube;
  }

  /** Whether the first thing that a fall from this cell meets is water. */
  hasWaterBelow(x: number, fromY: number, z: number): boolean {
    const { world, sorts } = this;
    const column = world.peekColumn(x >> 4, z >> 4) ?? [];
    for (let y = Math.min(fromY, world.minY + column.length * 16 - 1); y >= world.minY; y--) {
      const section = column[(y - world.minY) >> 4];
      if (section === EMPTY_SECTION) y &= ~15;
      const state = section[indexInSection(x, y, z)];
      if (sorts[state] !== Sort.Nothing) return (world.table.traits[state] & Trait.Water) !== 0;
    }
    return false;
  }

  /** What `survey` would find, for a column of nothing but air, water and cubes. False for any other. */
  private judgeSimply(spot: number, x: number, y: number, z: number): boolean {
    const { world, sorts, build } = this;
    const column = world.peekColumn(x >> 4, z >> 4);
    this.feet[spot] = this.ceiling[spot] = y;
    this.flags[spot] = 0;
    if (column === undefined) return true;
    let below = Sort.Nothing;
    let isWet = false;
    let top = y - 1;
    let section = EMPTY_SECTION;
    for (const last = y + this.headCells; top <= last; top++) {
      if (top < y || (top & 15) === 0) {
        const level = (top - world.minY) >> 4;
        section = level >= 0 && level < column.length ? column[level] : EMPTY_SECTION;
      }
      const sort = sorts[section[indexInSection(x, top, z)]];
      if (top < y) below = sort;
      else if (sort === Sort.Other) return false;
      else if (sort === Sort.Cube) break;
      else isWet ||= sort === Sort.Water;
    }
    if (top === y) return true;
    if (below === Sort.Other) return false;
    let flags = roomFlags(build, top - y) | (below === Sort.Cube ? Spot.Floor : 0);
    this.ceiling[spot] = top;
    if (isWet) flags |= wetFlags(this, spot, flags);
    this.pace[spot] = isWet ? paceIn(build, flags, 0, 0) : build.walkTicks;
    this.flags[spot] = flags === (Spot.Floor | Spot.Room) ? flags | Spot.Plain : flags;
    return true;
  }
}
