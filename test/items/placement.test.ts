import { expect, test } from "vitest";
import { stateForPlacement } from "../../src/minecraft/rules/items/placement.ts";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { OVERWORLD_HEIGHTS, World } from "../../src/minecraft/world/world.ts";

const table = blockTable("26.1");
const YAW = { south: 0, west: 90, north: 180, east: -90 };

/** Clicks the block at the origin, which is stone unless `blocks` says otherwise. Returns "x y z" and state for each. */
function place(item, side, { look = "south", pitch = 0, at = {}, sneaking = false, blocks = {} } = {}) {
  const world = new World(table, OVERWORLD_HEIGHTS, "void");
  for (const [cell, block] of Object.entries({ "0 0 0": "stone", ...blocks })) {
    world.setState(...cell.split(" ").map(Number), table.parse(block));
  }
  const cursor = { x: 0.5, y: 0.5, z: 0.5, ...at };
  const click = { cell: { x: 0, y: 0, z: 0 }, side, cursor, yaw: YAW[look], pitch, sneaking };
  return stateForPlacement(world, item, click).map(({ x, y, z, state }) => [`${x} ${y} ${z}`, table.describe(state)]);
}

test.each([
  ["oak_log", "east", {}, "1 0 0", "oak_log[axis=x]"],
  ["furnace", "up", { look: "east" }, "0 1 0", "furnace[facing=west]"],
  ["barrel", "up", { pitch: 80 }, "0 1 0", "barrel[facing=up]"],
  ["hopper", "north", {}, "0 0 -1", "hopper[facing=south]"],
  ["oak_slab", "north", { at: { y: 0.7 } }, "0 0 -1", "oak_slab[type=top]"],
  ["oak_slab", "up", { blocks: { "0 0 0": "oak_slab" } }, "0 0 0", "oak_slab[type=double]"],
  ["oak_slab", "up", { blocks: { "0 0 0": "oak_slab[type=top]" } }, "0 1 0", "oak_slab"],
  ["oak_slab", "up", { blocks: { "0 0 0": "birch_slab" } }, "0 1 0", "oak_slab"],
  ["oak_slab", "up", { blocks: { "0 1 0": "water" } }, "0 1 0", "oak_slab[waterlogged=true]"],
  ["oak_slab", "up", { blocks: { "0 1 0": "water[level=2]" } }, "0 1 0", "oak_slab"],
  ["oak_stairs", "down", { look: "west" }, "0 -1 0", "oak_stairs[facing=west,half=top]"],
  [
    "oak_stairs",
    "up",
    { blocks: { "0 1 1": "oak_stairs[facing=east]" } },
    "0 1 0",
    "oak_stairs[facing=south,shape=outer_left]",
  ],
  ["oak_trapdoor", "west", { at: { y: 0.9 } }, "-1 0 0", "oak_trapdoor[facing=west,half=top]"],
  ["oak_trapdoor", "up", { look: "east" }, "0 1 0", "oak_trapdoor[facing=west]"],
  ["oak_fence", "east", { blocks: { "2 0 0": "oak_leaves" } }, "1 0 0", "oak_fence[west=true]"],
  ["glass_pane", "up", { blocks: { "0 1 1": "cobblestone_wall" } }, "0 1 0", "glass_pane[south=true]"],
  [
    "cobblestone_wall",
    "east",
    { blocks: { "2 0 0": "iron_bars", "1 1 0": "stone" } },
    "1 0 0",
    "cobblestone_wall[east=tall,west=tall,up=false]",
  ],
  ["oak_fence_gate", "up", { blocks: { "1 1 0": "brick_wall" } }, "0 1 0", "oak_fence_gate[facing=south,in_wall=true]"],
  ["torch", "up", {}, "0 1 0", "torch"],
  ["torch", "north", {}, "0 0 -1", "wall_torch[facing=north]"],
  ["torch", "up", { blocks: { "0 0 0": "oak_fence" } }, "0 1 0", "torch"],
  [
    "torch",
    "down",
    { blocks: { "0 -2 0": "stone", "1 -1 0": "stone" }, pitch: 20 },
    "0 -1 0",
    "wall_torch[facing=west]",
  ],
  ["bell", "east", { blocks: { "2 0 0": "stone" } }, "1 0 0", "bell[facing=west,attachment=double_wall]"],
  ["bell", "down", {}, "0 -1 0", "bell[facing=south,attachment=ceiling]"],
  ["end_rod", "up", { blocks: { "0 0 0": "end_rod[facing=up]" } }, "0 1 0", "end_rod[facing=down]"],
  ["crafter", "up", { look: "east", pitch: 80 }, "0 1 0", "crafter[orientation=up_east]"],
  ["pointed_dripstone", "down", { pitch: 10 }, "0 -1 0", "pointed_dripstone[vertical_direction=down]"],
  ["oak_hanging_sign", "down", {}, "0 -1 0", "oak_hanging_sign[attached=false,rotation=8]"],
  ["oak_hanging_sign", "down", { sneaking: true }, "0 -1 0", "oak_hanging_sign[attached=true,rotation=8]"],
  ["oak_hanging_sign", "east", {}, "1 0 0", "oak_wall_hanging_sign[facing=north]"],
  ["red_concrete_powder", "up", { blocks: { "1 1 0": "water" } }, "0 1 0", "red_concrete"],
  ["dirt_path", "down", {}, "0 -1 0", "dirt"],
  ["bamboo", "up", { blocks: { "0 0 0": "sand" } }, "0 1 0", "bamboo_sapling"],
  ["wither_rose", "up", { blocks: { "0 0 0": "soul_sand" } }, "0 1 0", "wither_rose"],
  ["snow", "east", { blocks: { "0 0 0": "snow", "1 -1 0": "stone" } }, "1 0 0", "snow"],
  ["oak_fence", "east", { blocks: { "0 0 0": "composter" } }, "1 0 0", "oak_fence[west=true]"],
  ["scaffolding", "east", { blocks: { "0 0 0": "scaffolding[distance=0]" } }, "0 1 0", "scaffolding[distance=0]"],
  [
    "scaffolding",
    "up",
    { blocks: { "0 0 0": "scaffolding[distance=0]" } },
    "0 0 1",
    "scaffolding[distance=1,bottom=true]",
  ],
  ["ladder", "west", {}, "-1 0 0", "ladder[facing=west]"],
  ["oak_sign", "up", { look: "west" }, "0 1 0", "oak_sign[rotation=12]"],
  ["oak_sign", "east", {}, "1 0 0", "oak_wall_sign[facing=east]"],
  ["lantern", "down", {}, "0 -1 0", "lantern[hanging=true]"],
  ["lever", "down", { look: "east" }, "0 -1 0", "lever[face=ceiling,facing=east]"],
  ["campfire", "up", { blocks: { "0 1 0": "water" } }, "0 1 0", "campfire[facing=south,lit=false,waterlogged=true]"],
  ["chest", "up", { blocks: { "1 1 0": "chest[facing=north]" } }, "0 1 0", "chest[facing=north,type=left]"],
  ["chest", "up", { sneaking: true, blocks: { "1 1 0": "chest[facing=north]" } }, "0 1 0", "chest[facing=north]"],
  ["dirt", "north", { blocks: { "0 0 0": "short_grass" } }, "0 0 0", "dirt"],
  ["wheat_seeds", "up", { blocks: { "0 0 0": "farmland" } }, "0 1 0", "wheat"],
  ["oak_leaves", "up", { blocks: { "0 0 0": "oak_log" } }, "0 1 0", "oak_leaves[persistent=true,distance=1]"],
  ["candle", "up", { blocks: { "0 0 0": "candle" } }, "0 0 0", "candle[candles=2]"],
])("%s against the %s side, %j, puts at %s %s", (item, side, options, cell, block) => {
  expect(place(item, side, options)).toEqual([[cell, table.describe(table.parse(block))]]);
});

test.each([
  ["stick", "up", {}],
  ["oak_sapling", "up", {}],
  ["torch", "down", {}],
  ["torch", "up", { "0 0 0": "oak_slab" }],
  ["torch", "up", { "0 0 0": "oak_leaves" }],
  ["ladder", "up", {}],
  ["oak_door", "east", {}],
  ["oak_door", "up", { "0 2 0": "stone" }],
  ["red_bed", "up", { "0 1 1": "stone" }],
  ["dirt", "up", { "0 1 0": "poppy" }],
  ["sugar_cane", "up", { "0 0 0": "sand" }],
  ["cactus", "up", { "0 0 0": "sand", "1 1 0": "stone" }],
])("%s cannot go against the %s side with %j", (item, side, blocks) => {
  expect(place(item, side, { blocks })).toEqual([]);
});

test("a bed's head lies away from the player", () => {
  expect(place("red_bed", "up", { look: "east" })).toMatchObject([
    ["0 1 0", { properties: { part: "foot", facing: "east" } }],
    ["1 1 0", { properties: { part: "head", facing: "east" } }],
  ]);
});

// Looking south, east (+x) is on the left.
test.each([
  ["left", { at: { x: 0.8 } }],
  ["right", { at: { x: 0.2 } }],
  ["right", { at: { x: 0.8 }, blocks: { "-1 1 0": "stone" } }],
  ["right", { at: { x: 0.8 }, blocks: { "1 1 0": "oak_door[facing=south]" } }],
])("a door's hinge is on the %s with %j", (hinge, options) => {
  expect(place("oak_door", "up", options)).toMatchObject([
    ["0 1 0", { properties: { half: "lower", facing: "south", hinge } }],
    ["0 2 0", { properties: { half: "upper", facing: "south", hinge } }],
  ]);
});
