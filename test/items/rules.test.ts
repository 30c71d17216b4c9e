import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import { OUTSIDE } from "../../src/minecraft/rules/items/clicks.ts";
import { digTicks, wearFromDigging } from "../../src/minecraft/rules/items/dig.ts";
import { dropsOf } from "../../src/minecraft/rules/items/drops.ts";
import { Inventory } from "../../src/minecraft/rules/items/inventory.ts";
import { Menu } from "../../src/minecraft/rules/items/menu.ts";
import { outlineOf } from "../../src/minecraft/rules/items/outline.ts";
import { craftingResult, recipes } from "../../src/minecraft/rules/items/recipes.ts";
import { fuelTicks, smeltingResult } from "../../src/minecraft/rules/items/smelting.ts";
import { itemTable } from "../../src/minecraft/rules/items/table.ts";
import { checkItemFilter, matchesItem } from "../../src/minecraft/rules/items/tags.ts";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";

const one = (name, enchantments?) => (name ? { name, count: 1, enchantments } : null);

describe.each(GAME_VERSIONS)("in %s", (version) => {
  const table = blockTable(version);

  // Progress a tick is speed / hardness / 30, or / 100 with a tool that cannot harvest the block.
  test.each([
    ["stone", null, {}, 150],
    ["stone", "diamond_pickaxe", {}, 6],
    ["iron_ore", "diamond_pickaxe", {}, 12],
    ["obsidian", "diamond_pickaxe", {}, 188],
    ["obsidian", "iron_pickaxe", {}, 834],
    ["stone", "wooden_pickaxe", {}, 23],
    ["stone", "stone_pickaxe", {}, 12],
    ["stone", "iron_pickaxe", {}, 8],
    ["stone", "netherite_pickaxe", {}, 5],
    ["stone", "golden_pickaxe", {}, 4],
    ["iron_ore", "wooden_pickaxe", {}, 150],
    ["iron_ore", "wooden_shovel", {}, 300],
    ["oak_log", null, {}, 60],
    ["oak_log", "iron_axe", {}, 10],
    ["dirt", "stone_shovel", {}, 4],
    ["cobweb", "wooden_sword", {}, 8],
    ["oak_leaves", "shears", {}, 0],
    ["poppy", null, {}, 0],
    ["bedrock", "diamond_pickaxe", {}, Infinity],
    ["water", null, {}, Infinity],
    ["obsidian", "diamond_pickaxe", { efficiency: 5 }, 45],
    ["dirt", "diamond_pickaxe", { efficiency: 5 }, 15],
    ["stone", "diamond_pickaxe", { efficiency: 5, haste: 2 }, 0],
    ["stone", null, { haste: 1 }, 125],
    ["stone", null, { fatigue: 1 }, 500],
    ["stone", "diamond_pickaxe", { fatigue: 3 }, 2084],
    ["stone", null, { eyesInWater: true }, 750],
    ["stone", null, { eyesInWater: true, helmet: one("iron_helmet", { aqua_affinity: 1 }) }, 150],
    ["stone", null, { eyesInWater: true, onGround: false }, 3750],
    ["bedrock", null, { creative: true }, 0],
    ["stone", "iron_sword", { creative: true }, Infinity],
  ])("%s with %s and %j takes %d ticks", (block, tool, { efficiency, ...digger }, ticks) => {
    expect(digTicks(table, table.parse(block), { ...digger, tool: one(tool, { efficiency }) })).toBe(ticks);
  });

  test("items have the game's figures", () => {
    const items = itemTable(version);
    expect(items.kind("bread").food).toEqual({ points: 5, saturation: 6, alwaysEdible: false });
    expect(items.kind("diamond_sword")).toMatchObject({ attackDamage: 7, attackSpeed: 1.6, durability: 1561 });
    expect(items.kind("iron_chestplate")).toMatchObject({ armor: { points: 6 }, equipmentSlot: "chest" });
    expect(["wheat", "wheat_seeds", "stick"].map((name) => items.kind(name).block)).toEqual([null, "wheat", null]);
  });

  test("a click meets every block but air, fluids and a few that are not seen", () => {
    const missed = table.names.filter((name) => outlineOf(table, table.parse(name)).length === 0);
    expect(missed.join(" ")).toBe("air water lava moving_piston light void_air cave_air bubble_column");
    expect([...outlineOf(table, table.parse("torch"))]).toEqual([6, 0, 6, 10, 10, 10].map((n) => n / 16));
    expect(Math.max(...outlineOf(table, table.parse("oak_fence")))).toBe(1);
  });

  const craft = (...names) =>
    craftingResult(
      version,
      names.map((name) => one(name)),
    );
  const _ = null;

  test("a recipe fits anywhere in the grid, mirrored, and with mixed planks", () => {
    expect(craft(_, "oak_planks", _, "birch_planks")).toEqual({ name: "stick", count: 4 });
    expect(craft(_, _, _, "stripped_birch_wood")).toEqual({ name: "birch_planks", count: 4 });
    const iron = "iron_ingot";
    expect(craft(iron, iron, _, iron, "stick", _, _, "stick", _).name).toBe("iron_axe");
    expect(craft(_, iron, iron, _, "stick", iron, _, "stick", _).name).toBe("iron_axe");
    expect(craft("oak_planks", _, _, "oak_planks")).toBeNull();
    expect(craft("oak_planks", "birch_planks", "oak_planks", _, _, _, _, _, _)).toBeNull();
  });

  test("a planner can read the recipes", () => {
    const recipesFor = (item) => recipes(version).filter(({ result }) => result.name === item);
    expect(recipesFor("crafting_table").map(({ needsTable }) => needsTable)).toEqual([false]);
    expect(recipesFor("stone_pickaxe")[0]).toMatchObject({ needsTable: true, ingredients: { length: 5 } });
    expect(recipes(version).filter(({ ingredients }) => ingredients.some(({ length }) => length === 0))).toEqual([]);
  });

  test("each furnace smelts its own", () => {
    expect(smeltingResult(version, "blast_furnace", "raw_iron")).toBe("iron_ingot");
    expect(smeltingResult(version, "smoker", "raw_iron")).toBeNull();
    expect(smeltingResult(version, "furnace", "crimson_stem")).toBeNull();
    expect(["coal", "oak_planks", "warped_planks", "stone"].map((name) => fuelTicks(name))).toEqual([1600, 300, 0, 0]);
  });
});

describe("drops", () => {
  const table = blockTable("26.1");

  function meanDrops(block, tool, rolls) {
    const random = new Random(1, "drops");
    const means = {};
    for (let roll = 0; roll < rolls; roll++) {
      for (const { name, count } of dropsOf(table, table.parse(block), tool, random)) {
        means[name] = (means[name] ?? 0) + count / rolls;
      }
    }
    return means;
  }

  test.each([
    ["oak_log", null, { oak_log: 1 }],
    ["stone", null, {}],
    ["stone", one("wooden_pickaxe"), { cobblestone: 1 }],
    ["stone", one("wooden_pickaxe", { silk_touch: 1 }), { stone: 1 }],
    ["iron_ore", one("wooden_pickaxe"), {}],
    ["deepslate_iron_ore", one("stone_pickaxe"), { raw_iron: 1 }],
    ["diamond_ore", one("golden_pickaxe"), {}],
    ["glass", null, {}],
    ["oak_slab[type=double]", null, { oak_slab: 2 }],
    ["wall_torch", null, { torch: 1 }],
    ["oak_leaves", one("shears"), { oak_leaves: 1 }],
    ["wheat[age=3]", null, { wheat_seeds: 1 }],
    ["snow[layers=3]", one("iron_shovel"), { snowball: 3 }],
    ["cobweb", one("iron_sword"), { string: 1 }],
    ["amethyst_cluster", null, { amethyst_shard: 2 }],
    ["snow[layers=8]", one("iron_shovel", { silk_touch: 1 }), { snow_block: 1 }],
    ["weeping_vines", one("iron_hoe", { fortune: 3 }), { weeping_vines: 1 }],
    ["composter[level=8]", null, { composter: 1, bone_meal: 1 }],
  ])("%s with %j gives %j", (block, tool, expected) => {
    expect(meanDrops(block, tool, 1)).toEqual(expected);
  });

  test.each([
    ["oak_leaves", null, { oak_sapling: 0.05, stick: 0.03, apple: 0.005 }],
    ["birch_leaves", null, { birch_sapling: 0.05, stick: 0.03 }],
    ["gravel", null, { flint: 0.1, gravel: 0.9 }],
    ["short_grass", null, { wheat_seeds: 0.125 }],
    ["melon_stem[age=4]", null, { melon_seeds: 1 }],
    ["wheat[age=7]", null, { wheat: 1, wheat_seeds: 2.71 }],
    ["diamond_ore", one("iron_pickaxe", { fortune: 3 }), { diamond: 2.2 }],
  ])("%s with %j gives on average %j", (block, tool, expected) => {
    const means = meanDrops(block, tool, 20_000);
    expect(Object.keys(means).sort()).toEqual(Object.keys(expected).sort());
    for (const [name, mean] of Object.entries(expected))
      expect(Math.abs(means[name] - mean)).toBeLessThan(0.02 * Math.sqrt(mean));
  });

  test("a block costs a tool 1, a sword 2, and nothing if it is instant for a hand", () => {
    const wear = (block, tool) => wearFromDigging(table, table.parse(block), one(tool));
    expect([wear("dirt", "iron_axe"), wear("dirt", "iron_sword"), wear("poppy", "iron_axe")]).toEqual([1, 2, 0]);
  });
});

test("an item is matched by id, tag or list, and a server's tags come first", () => {
  expect(matchesItem(one("stripped_oak_wood"), "#minecraft:logs")).toBe(true);
  expect(matchesItem(one("iron_pickaxe"), "#axes")).toBe(false);
  expect(matchesItem(one("coal"), ["stick", "Minecraft:Coal"])).toBe(true);
  expect(matchesItem(one("oak_log"), "#logs", { logs: ["stick"] })).toBe(false);
  expect(matchesItem(one("oak_log"), "#constructor")).toBe(false);
  expect(() => checkItemFilter(itemTable("26.1"), "#plank")).toThrow(/#plank.*planks/);
  expect(() => checkItemFilter(itemTable("26.1"), ["coal", "stik"])).toThrow(/no item "stik".*stick/);
});

const stack = (text) => ({ name: text.split(" ")[1], count: Number(text.split(" ")[0]) });
const shown = ({ count, name }) => `${count} ${name}`;

/** Plays clicks in a menu that holds `before`, and returns all that it then holds and has dropped. */
function play(type, before, clicks, prepare = (_menu) => {}) {
  const menu = new Menu(new Inventory(itemTable("26.1")), type);
  for (const [slot, text] of Object.entries(before)) {
    if (slot === "cursor") menu.cursor = stack(text);
    else menu.set(Number(slot), stack(text));
  }
  prepare(menu);
  menu.updatePreview();
  const dropped = clicks.flatMap(([slot, button, mode = "pickup"]) => menu.click(slot, button, mode).dropped);
  const held = Object.entries({ ...menu.slots, cursor: menu.cursor }).filter(([, item]) => item);
  const after = Object.fromEntries(held.map(([slot, item]) => [slot, shown(item)]));
  return dropped.length > 0 ? { ...after, dropped: dropped.map(shown).join(", ") } : after;
}

const shift = (slot) => [[slot, 0, "quick_move"]];
const drag = (first, ...slots) => [
  [OUTSIDE, first, "quick_craft"],
  ...slots.map((slot) => [slot, first + 1, "quick_craft"]),
  [OUTSIDE, first + 2, "quick_craft"],
];

// In a chest, 27 to 53 are the player's rows and 54 to 62 the hotbar.
test.each([
  ["a right click takes the larger half", { 0: "5 dirt" }, [[0, 1]], { 0: "2 dirt", cursor: "3 dirt" }],
  ["a right click puts one down", { cursor: "5 dirt" }, [[0, 1]], { 0: "1 dirt", cursor: "4 dirt" }],
  ["a stack fills to its size", { 0: "10 egg", cursor: "10 egg" }, [[0, 0]], { 0: "16 egg", cursor: "4 egg" }],
  ["unlike items change places", { 0: "1 egg", cursor: "2 dirt" }, [[0, 0]], { 0: "2 dirt", cursor: "1 egg" }],
  ["a click outside drops", { cursor: "5 dirt" }, [[OUTSIDE, 1]], { cursor: "4 dirt", dropped: "1 dirt" }],
  [
    "a shift-click fills from the hotbar's end",
    { 0: "9 dirt", 27: "60 dirt" },
    shift(0),
    { 27: "64 dirt", 62: "5 dirt" },
  ],
  ["a shift-click fills a chest from its start", { 0: "1 egg", 54: "9 dirt" }, shift(54), { 0: "1 egg", 1: "9 dirt" }],
  ["a number key swaps", { 0: "1 egg", 56: "2 dirt" }, [[0, 2, "swap"]], { 0: "2 dirt", 56: "1 egg" }],
  ["only creative mode clones", { 0: "1 egg" }, [[0, 2, "clone"]], { 0: "1 egg" }],
  ["Q throws one", { 0: "3 egg" }, [[0, 0, "throw"]], { 0: "2 egg", dropped: "1 egg" }],
  ["Ctrl+Q throws all", { 0: "3 egg" }, [[0, 1, "throw"]], { dropped: "3 egg" }],
  ["a left drag shares evenly", { cursor: "7 dirt" }, drag(0, 0, 1, 1), { 0: "3 dirt", 1: "3 dirt", cursor: "1 dirt" }],
  ["a right drag ends with its items", { cursor: "2 dirt" }, drag(4, 0, 1, 2), { 0: "1 dirt", 1: "1 dirt" }],
  ["a middle drag needs creative mode", { cursor: "2 dirt" }, drag(8, 0, 1), { cursor: "2 dirt" }],
  [
    "a click within a drag only ends it",
    { cursor: "2 dirt" },
    drag(0, 0).toSpliced(2, 0, [5, 0]),
    { cursor: "2 dirt" },
  ],
  [
    "a double click takes part stacks first",
    { 0: "16 egg", 1: "5 egg", cursor: "1 egg" },
    [[2, 0, "pickup_all"]],
    { 0: "6 egg", cursor: "16 egg" },
  ],
])("in a chest, %s", (_name, before, clicks, after) => {
  expect(play("generic_9x3", before, clicks)).toEqual(after);
});

test.each([
  ["inventory", "armour is put on", { 9: "1 iron_boots" }, shift(9), { 8: "1 iron_boots" }],
  ["inventory", "a shield goes to the off hand", { 36: "1 shield" }, shift(36), { 45: "1 shield" }],
  ["inventory", "dirt is no helmet", { cursor: "1 dirt" }, [[5, 0]], { cursor: "1 dirt" }],
  [
    "inventory",
    "a head wears one",
    { 36: "3 carved_pumpkin" },
    [[5, 0, "swap"]],
    { 5: "1 carved_pumpkin", 36: "2 carved_pumpkin" },
  ],
  ["inventory", "a result comes whole", { 1: "1 oak_log" }, [[0, 1]], { cursor: "4 oak_planks" }],
  ["inventory", "a shift-click crafts all", { 1: "17 oak_log" }, shift(0), { 43: "4 oak_planks", 44: "64 oak_planks" }],
  [
    "inventory",
    "a full cursor crafts nothing",
    { 1: "1 oak_log", cursor: "61 oak_planks" },
    [[0, 0]],
    { 0: "4 oak_planks", 1: "1 oak_log", cursor: "61 oak_planks" },
  ],
  ["crafting", "a bottle stays behind", { 5: "1 honey_bottle" }, [[0, 0]], { 5: "1 glass_bottle", cursor: "3 sugar" }],
  ["crafting", "a shift-click fills the grid", { 10: "1 dirt" }, shift(10), { 1: "1 dirt" }],
  ["furnace", "a log is smelted, not burnt", { 3: "2 oak_log" }, shift(3), { 0: "2 oak_log" }],
  ["furnace", "coal is burnt", { 3: "2 coal" }, shift(3), { 1: "2 coal" }],
  ["furnace", "dirt goes to the hotbar", { 3: "2 dirt" }, shift(3), { 30: "2 dirt" }],
  [
    "furnace",
    "fuel and output take no dirt",
    { cursor: "2 dirt" },
    [
      [1, 0],
      [2, 0],
    ],
    { cursor: "2 dirt" },
  ],
  ["shulker_box", "no box goes in a box", { 27: "1 shulker_box" }, shift(27), { 27: "1 shulker_box" }],
])("in the %s menu, %s", (type, _name, before, clicks, after) => {
  expect(play(type, before, clicks)).toEqual(after);
});

test("a merchant takes its price from the inventory, until the trade is used up", () => {
  const trade = { price: stack("2 emerald"), secondPrice: null, result: stack("3 bread"), uses: 0, maxUses: 2 };
  const after = play("merchant", { 10: "9 emerald" }, shift(2), (menu) => {
    menu.trades = [trade];
    menu.selectTrade(0);
  });
  expect(after).toEqual({ 0: "5 emerald", 38: "6 bread" });
});
