import type { Vec3 } from "../../core/vec.ts";
import { stateIn } from "../rules/items/directions.ts";
import { lookUp, nameOf } from "../rules/items/states.ts";
import { hasTag } from "../rules/items/tags.ts";
import { isReplaceable } from "../rules/items/use.ts";
import type { BlockTable } from "../world/blocks.ts";
import type { Section } from "../world/section.ts";
import type { World } from "../world/world.ts";
import { type Box, boxAround, cellsOf, isInBox, spell } from "./cells.ts";
import { paletteOf } from "./find-blocks.ts";

// A client is not told who placed a block. So what nature does not make counts as somebody's, with all that is near it.

/** Natural blocks this near a made one may be its floor, its beam or its lawn. */
const MARGIN = 2;
/** How far an oak's or a birch's leaves reach from its trunk. */
const CROWN_RADIUS = 2;
/** More joined logs than this are not looked at. */
const MOST_LOGS = 256;

const growsWild = lookUp([
  [/^(stripped_|potted_)/, false],
  [
    /^(stone|deepslate|granite|diorite|andesite|tuff|calcite|bedrock|obsidian|gravel|clay|mud|(red_)?sand(stone)?)$/,
    true,
  ],
  [/^((coarse_|rooted_)?dirt|grass_block|podzol|mycelium|(packed_|blue_)?ice|(powder_)?snow(_block)?)$/, true],
  [/^((white_|orange_|yellow_|red_|brown_|light_gray_)?terracotta|(smooth_)?basalt|blackstone|end_stone)$/, true],
  [/^(netherrack|soul_s(and|oil)|glowstone|magma_block|ancient_debris|shroomlight|raw_(iron|copper)_block)$/, true],
  [/^(cactus|sugar_cane|bamboo|pumpkin|melon|cocoa|lily_pad|bee_nest|sea_pickle|spore_blossom|cobweb)$/, true],
  [/^(sunflower|lilac|peony|pink_petals|wildflowers|cactus_flower|creaking_heart|(crimson|warped)_stem)$/, true],
  [/_(ore|log|leaves|nylium|fungus|roots|bush|wart_block)$|^(infested_|suspicious_|kelp|chorus_)/, true],
  [
    /moss(_block|_carpet)?$|mushroom(_block|_stem)?$|azalea$|vines|coral|sculk|amethyst|drip(stone|leaf)|propagule/,
    true,
  ],
]);

function isNatural(table: BlockTable, state: number): boolean {
  if (state === table.unloaded || isReplaceable(table, state)) return true;
  return growsWild(table, state) ?? hasTag(table.name(state), "small_flowers");
}

/** Tells the land that anyone may dig from what somebody has built. */
export class Land {
  /** By state: 1 if nature does not make it. */
  #made: Uint8Array | undefined;
  readonly #holdsMade = new WeakMap<Section, boolean>();
  /** What is known of logs, while the world stays as it is. */
  #logs = { revision: -1, wild: new Map<string, boolean>() };

  constructor(
    private readonly worldNow: () => World,
    private readonly ownBuilds: () => readonly Box[],
  ) {}

  /** Whether the block is nobody's. */
  mayBreak(cell: Vec3): boolean {
    const world = this.worldNow();
    if (stateIn(world, cell) === world.table.unloaded || this.isSettled(cell)) return false;
    if (this.ownBuilds().some((box) => isInBox(box, cell))) return false;
    // Leaves that were placed may be a hedge, but also those of a tree on a made map, so they guard only themselves.
    if (world.table.property(stateIn(world, cell), "persistent") === "true") return false;
    return !this.#isLog(cell) || this.#isWildLog(cell);
  }

  /** Whether it is leaves, placed or grown, near the trunk of a tree that is nobody's. */
  isOfWildTree(cell: Vec3): boolean {
    const world = this.worldNow();
    if (!nameOf(world.table, stateIn(world, cell)).endsWith("_leaves") || this.isSettled(cell)) return false;
    return [...cellsOf(boxAround(cell, CROWN_RADIUS))].some((near) => this.#isLog(near) && this.mayBreak(near));
  }

  isMade(state: number): boolean {
    const { table } = this.worldNow();
    this.#made ??= new Uint8Array(table.unloaded + 1).map((_, each) => Number(!isNatural(table, each)));
    return this.#made[state] === 1;
  }

  /** Whether a made block is in the cell or near it. */
  isSettled(cell: Vec3): boolean {
    const world = this.worldNow();
    const box = boxAround(cell, MARGIN);
    if (!this.#mayHoldMade(world, box)) return false;
    for (const near of cellsOf(box)) if (this.isMade(stateIn(world, near))) return true;
    return false;
  }

  #mayHoldMade(world: World, { low, high }: Box): boolean {
    for (let x = low.x >> 4; x <= high.x >> 4; x++) {
      for (let z = low.z >> 4; z <= high.z >> 4; z++) {
        for (let level = (low.y - world.minY) >> 4; level <= (high.y - world.minY) >> 4; level++) {
          const section = world.column(x, z)?.[level];
          if (!section) continue;
          const holds = this.#holdsMade.get(section) ?? paletteOf(section).some((state) => this.isMade(state));
          this.#holdsMade.set(section, holds);
          if (holds) return true;
        }
      }
    }
    return false;
  }

  #isLog(cell: Vec3): boolean {
    const world = this.worldNow();
    return nameOf(world.table, stateIn(world, cell)).endsWith("_log");
  }

  /** Joined logs are a tree if leaves grow on them. Without leaves, a post or a row is nobody's, but a wall is. */
  #isWildLog(first: Vec3): boolean {
    const world = this.worldNow();
    if (this.#logs.revision !== world.revision) this.#logs = { revision: world.revision, wild: new Map() };
    const known = this.#logs.wild.get(spell(first));
    if (known !== undefined) return known;
    const logs = new Map([[spell(first), first]]);
    let hasLeaves = false;
    for (const log of logs.values()) {
      for (const near of cellsOf(boxAround(log, 1))) {
        if (!this.#isLog(near)) hasLeaves ||= nameOf(world.table, stateIn(world, near)).endsWith("_leaves");
        else if (logs.size < MOST_LOGS) logs.set(spell(near), near);
      }
    }
    const cells = [...logs.values()];
    const span = (axis: keyof Vec3) => new Set(cells.map((cell) => cell[axis])).size;
    const isWall = span("y") > 1 && Math.max(span("x"), span("z")) > 2;
    const isWild = (hasLeaves || !isWall) && !cells.some((cell) => this.isSettled(cell));
    for (const key of logs.keys()) this.#logs.wild.set(key, isWild);
    return isWild;
  }
}
