import type { Vec3 } from "../../../core/vec.ts";
import type { BlockTable, Shape } from "../../world/blocks.ts";
import { SIDE_NORMALS, SIDES, type Side } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import type { World } from "../../world/world.ts";
import { axisOf, beside, COMPASS, clockwise, facingOf, opposite, stateIn } from "./directions.ts";
import { lookUp, mountSide, nameOf } from "./states.ts";
import { hasTag } from "./tags.ts";

/** Points on a face, in sixteenths of a block: along the first of its two axes, then along the second. */
export type Patch = readonly (readonly [number, number])[];

function grid(steps: number[]): Patch {
  return steps.flatMap((u) => steps.map((v) => [u, v] as const));
}

const WHOLE_FACE = grid([0.5, 4.5, 7.5, 8.5, 11.5, 15.5]);
export const MIDDLE = grid([7.5, 8.5]);
const RIM = WHOLE_FACE.filter((point) => point.some((along) => along < 2 || along > 14));

/** Whether a shape reaches a side of its cell at each of the points. */
export function covers(shape: Shape, side: Side, patch: Patch): boolean {
  const axis = ["x", "y", "z"].indexOf(axisOf(side));
  const depth = SIDE_NORMALS[side][axisOf(side)] > 0 ? 15.99 : 0.01;
  return patch.every((onFace) => {
    const point = onFace.toSpliced(axis, 0, depth).map((along) => along / 16);
    for (let box = 0; box < shape.length; box += 6) {
      if (point.every((along, i) => along > shape[box + i] && along < shape[box + i + 3])) return true;
    }
    return false;
  });
}

/** Whether things can be fixed to that side of a block. Leaves hold nothing; soul sand and mud count as whole. */
export function isSturdy(table: BlockTable, state: number, side: Side, patch = WHOLE_FACE): boolean {
  const name = nameOf(table, state);
  if (name === "soul_sand" || name === "mud") return true;
  return !name.endsWith("_leaves") && covers(table.shapes[state], side, patch);
}

/** A block in its cell. */
interface Site {
  readonly world: World;
  readonly table: BlockTable;
  readonly cell: Vec3;
  readonly state: number;
  at(side: Side): number;
}

type Need = (site: Site) => boolean;

const SOIL = "((coarse_|rooted_)?dirt|grass_block|podzol|mycelium|mud|muddy_mangrove_roots|(pale_)?moss_block)";
const SAND = "(red_|suspicious_)?sand";

function onto(pattern: string, side: Side = "down"): Need {
  const names = new RegExp(`^(${pattern})$`);
  return ({ table, at }) => names.test(nameOf(table, at(side)));
}

function fixedTo(side: Side, patch?: Patch): Need {
  return ({ table, at }) => isSturdy(table, at(side), opposite(side), patch);
}

function mounted(patch?: Patch): Need {
  return (site) => fixedTo(mountSide(site.table, site.state), patch)(site);
}

function either(...needs: Need[]): Need {
  return (site) => needs.some((need) => need(site));
}

/** The game calls a block solid if it is about as large as a slab, or is one of a few thin ones. */
export function isSolid(table: BlockTable, state: number): boolean {
  const name = nameOf(table, state);
  if (/_(sign|banner|pressure_plate)$|lantern$/.test(name)) return true;
  return table.shapes[state].length > 0 && !/^(ladder|snow|end_rod|flower_pot|lily_pad)$|_carpet$|^potted_/.test(name);
}

const onSolid: Need = ({ table, state, at }) => isSolid(table, at(mountSide(table, state)));

const cactus: Need = (site) => {
  const { table, at } = site;
  const crowded = COMPASS.some((side) => isSolid(table, at(side)) || table.traits[at(side)] & Trait.Lava);
  return !crowded && onto(`cactus|${SAND}`)(site);
};

const sugarCane: Need = (site) => {
  const { world, table, cell } = site;
  const watered = COMPASS.some(
    (side) => table.traits[stateIn(world, beside(beside(cell, "down"), side))] & Trait.Water,
  );
  return onto("sugar_cane")(site) || (watered && onto(`${SOIL}|${SAND}`)(site));
};

const snow: Need = (site) => {
  const { table, at } = site;
  if (onto("(packed_)?ice|barrier")(site)) return false;
  const full = covers(table.shapes[at("down")], "up", WHOLE_FACE);
  return full || onto("honey_block|soul_sand|mud")(site) || table.property(at("down"), "layers") === "8";
};

/** A vine also hangs on from the one above it. */
const onFaces: Need = ({ table, state, at }) =>
  SIDES.some((side) => {
    if (table.property(state, side) !== "true") return false;
    const hangs = nameOf(table, at("up")) === "vine" && table.property(at("up"), side) === "true";
    return hangs || covers(table.shapes[at(side)], opposite(side), WHOLE_FACE);
  });

const betweenWalls: Need = (site) =>
  [1, 3].some((quarters) => fixedTo(clockwise(facingOf(site.table, site.state), quarters))(site));

const bell: Need = (site) => {
  const attachment = site.table.property(site.state, "attachment");
  if (attachment === "ceiling") return fixedTo("up", MIDDLE)(site);
  return fixedTo(attachment === "floor" ? "down" : facingOf(site.table, site.state))(site);
};

const dripstone: Need = (site) => {
  const { table, state, at } = site;
  const tip = table.property(state, "vertical_direction") as Side;
  return fixedTo(opposite(tip))(site) || table.property(at(opposite(tip)), "vertical_direction") === tip;
};

const needOf = lookUp<Need>([
  [/^potted_|^(sea_lantern|jack_o_lantern)$/, () => true],
  [/wall_torch$|^(ladder|lever|tripwire_hook|amethyst_cluster)$|_(button|wall_fan|amethyst_bud)$/, mounted()],
  [/torch$|lantern$|candle$/, mounted(MIDDLE)],
  [/_wall_hanging_sign$/, betweenWalls],
  [/_hanging_sign$|^spore_blossom$/, either(fixedTo("up", MIDDLE), onto(".*_hanging_sign", "up"))],
  [/_(sign|banner)$|cake$/, onSolid],
  [/_door$|^(redstone_wire|sea_pickle|leaf_litter|seagrass|tall_seagrass)$|_coral(_fan)?$/, fixedTo("down")],
  [/_pressure_plate$/, either(fixedTo("down", RIM), fixedTo("down", MIDDLE))],
  [/rail$|^(repeater|comparator)$/, fixedTo("down", RIM)],
  [/_carpet$/, ({ table, at }) => !(table.traits[at("down")] & Trait.Air)],
  [/^(wheat|carrots|potatoes|beetroots)$|_crop$|(melon|pumpkin)_stem$/, onto("farmland")],
  [/^bell$/, bell],
  [/^pointed_dripstone$/, dripstone],
  [/^(flowering_)?azalea$/, onto(`${SOIL}|farmland|clay`)],
  [/^mangrove_propagule$/, either(onto(`${SOIL}|farmland|clay`), onto("mangrove_leaves", "up"))],
  [/^wither_rose$/, onto(`${SOIL}|farmland|netherrack|soul_(sand|soil)`)],
  [/^big_dripleaf/, onto(`${SOIL}|farmland|clay|big_dripleaf(_stem)?`)],
  [/^nether_wart$/, onto("soul_sand")],
  [/^cactus$/, cactus],
  [/^sugar_cane$/, sugarCane],
  [/^bamboo(_sapling)?$/, onto(`${SOIL}|${SAND}|(suspicious_)?gravel|bamboo(_sapling)?`)],
  [/^dead_bush$|_dry_grass$/, onto(`${SOIL}|${SAND}|farmland|.*(?<!glazed_)terracotta`)],
  [/^(crimson|warped)_(fungus|roots)$|^nether_sprouts$/, onto(`${SOIL}|farmland|soul_soil|.*_nylium`)],
  [/^(brown|red)_mushroom$/, fixedTo("down")],
  [/^lily_pad$/, onto("water|(frosted_)?ice")],
  [/^snow$/, snow],
  [/^(vine|glow_lichen|sculk_vein|resin_clump)$/, onFaces],
  [/^cocoa$/, ({ table, state, at }) => hasTag(nameOf(table, at(facingOf(table, state))), "jungle_logs")],
  [/^kelp(_plant)?$/, either(fixedTo("down"), onto("kelp(_plant)?"))],
  [/^twisting_vines/, either(fixedTo("down"), onto("twisting_vines.*"))],
  [/^(weeping|cave)_vines|^hanging_roots$/, either(fixedTo("up"), onto("(weeping|cave)_vines.*", "up"))],
]);

const OTHER_PLANTS = /_grass$|fern$|bush$|^(sunflower|lilac|peony|pitcher_plant|pink_petals|wildflowers)$/;
const onSoil = onto(`${SOIL}|farmland`);

function isPlant(name: string): boolean {
  return OTHER_PLANTS.test(name) || hasTag(name, "saplings") || hasTag(name, "small_flowers");
}

/** Whether a block has what it needs to stand or hang in a cell. Light is not looked at. */
export function canSurvive(world: World, cell: Vec3, state: number): boolean {
  const { table } = world;
  const at = (side: Side) => stateIn(world, beside(cell, side));
  if (table.property(state, "half") === "upper") return table.kinds[at("down")] === table.kinds[state];
  const need = needOf(table, state) ?? (isPlant(table.name(state)) ? onSoil : undefined);
  return need?.({ world, table, cell, state, at }) ?? true;
}
