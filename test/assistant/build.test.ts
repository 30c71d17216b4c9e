import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import nbt from "prismarine-nbt";
import { expect, test } from "vitest";
import { splitBlockText } from "../../src/minecraft/world/blocks.ts";
import { LAGS } from "../bot/helpers.ts";
import { assisted, MEADOW, scratchFolder } from "./helpers.ts";

/** Saves `[x, y, z, block]` as a structure file, and returns its folder. */
function saved(blocks, folder = scratchFolder()) {
  const ints = (values) => nbt.list(nbt.int(values));
  const palette = blocks.map(([, , , text]) => {
    const { name, properties } = splitBlockText(text);
    const entries = Object.entries(properties).map(([key, value]) => [key, nbt.string(value)]);
    return { Name: nbt.string(`minecraft:${name}`), Properties: nbt.comp(Object.fromEntries(entries)) };
  });
  const root = nbt.comp({
    DataVersion: nbt.int(4189),
    size: ints([0, 1, 2].map((axis) => Math.max(...blocks.map((block) => block[axis])) + 1)),
    palette: nbt.list(nbt.comp(palette)),
    blocks: nbt.list(nbt.comp(blocks.map((block, state) => ({ pos: ints(block.slice(0, 3)), state: nbt.int(state) })))),
  });
  writeFileSync(join(folder, "My House.nbt"), nbt.writeUncompressed(root));
  return folder;
}

/** Has them built at 4 64 4, and checks that the game holds just these blocks above the plain, less those `missing`. */
async function expectBuilt(blocks, give, { missing = [], land = [], lag = 0 } = {}) {
  const world = await assisted(land, { give, lag, schematics: saved(blocks) });
  const report = await world.assistant.order("build my-house at 4 64 4");
  const standing = blocks.filter(([, , , text]) => !missing.includes(text));
  for (const [x, y, z, text] of standing) {
    const { name, properties } = world.game.blockAt({ x: x + 4, y: y + 64, z: z + 4 });
    const strings = Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, `${value}`]));
    expect({ name, properties: strings }, report.reply).toMatchObject(splitBlockText(text));
  }
  expect((await world.game.command("fill -4 64 -4 20 90 20 air")).result, report.reply).toBe(standing.length);
  return { ...world, report };
}

test.each(LAGS)("it gives each block its facing, half and axis (lag %i)", async (lag) => {
  const blocks = [
    ...["north", "east", "south", "west"].map((facing, x) => [2 * x, 0, 0, `oak_stairs[facing=${facing},half=bottom]`]),
    [0, 0, 3, "stone"],
    [0, 1, 3, "stone"],
    [1, 1, 3, "oak_stairs[facing=north,half=top]"],
    [0, 1, 2, "wall_torch[facing=north]"],
    [0, 1, 4, "oak_trapdoor[facing=south,half=top,open=true]"],
    [3, 0, 3, "oak_log[axis=x]"],
    [5, 0, 3, "oak_slab[type=double]"],
    [7, 2, 3, "oak_slab[type=top]"],
    [7, 1, 3, "stone"],
    [3, 0, 6, "oak_door[facing=east,half=lower,hinge=right]"],
    [3, 1, 6, "oak_door[facing=east,half=upper,hinge=right]"],
    [5, 0, 6, "chest[facing=west]"],
    [5, 1, 6, "furnace[facing=south]"],
  ];
  const singles = ["torch", "oak_trapdoor", "oak_log", "oak_door", "chest", "furnace"];
  const { report } = await expectBuilt(blocks, ["oak_stairs 5", "stone 3", "oak_slab 3", "dirt 16", ...singles], {
    lag,
  });
  expect(report).toEqual({ ok: true, reply: "I built 17 of 17 blocks." });
});

test("it builds a closed tower from scaffolding, and leaves none of that, nor itself, inside", async () => {
  const blocks = [];
  for (let y = 0; y < 9; y++) {
    for (let cell = 0; cell < 16; cell++) {
      const [x, z] = [cell % 4, cell >> 2];
      if (y === 8 || x % 3 === 0 || z % 3 === 0) blocks.push([x, y, z, "bricks"]);
    }
  }
  const { bot } = await expectBuilt(blocks, ["bricks 112", "dirt 48"], { land: ["fill 4 64 4 5 65 5 dirt"] });
  expect([bot.pos.y, bot.damageTaken]).toEqual([64, 0]);
  expect(Math.max(Math.abs(bot.pos.x - 6), Math.abs(bot.pos.z - 6))).toBeGreaterThan(2);
});

test("it digs its way out of a pit on the site", async () => {
  const land = [...MEADOW, "fill 0 61 0 0 63 0 air"];
  const { report } = await expectBuilt([[0, 0, 0, "bricks"]], ["bricks"], { land });
  expect(report.ok).toBe(true);
});

test("it builds what it can, and lists what it lacks", async () => {
  const blocks = [
    [0, 0, 0, "bricks"],
    [1, 0, 0, "glass"],
    [2, 0, 0, "glass"],
    [3, 0, 0, "bricks"],
  ];
  const { report, replies } = await expectBuilt(blocks, ["bricks 2"], { missing: ["glass"] });
  expect(replies()).toContain("I lack 2 glass. I will build what I can.");
  expect(report).toEqual({
    ok: false,
    reason: "no_items",
    reply: "Sorry: I built 2 of 4 blocks. I lack 2 glass. Not done: glass at 5 64 4, glass at 6 64 4.",
  });
});

test("it leaves a player's block that is in the way, and names it", async () => {
  const schematics = saved([
    [0, 0, 0, "bricks"],
    [1, 0, 0, "bricks"],
  ]);
  const { assistant, nameAt } = await assisted(["setblock 4 64 4 chest"], { give: ["bricks 2"], schematics });
  expect((await assistant.order("build my house at 4 64 4")).reply).toContain("Not done: bricks at 4 64 4");
  expect([nameAt(4, 64, 4), nameAt(5, 64, 4)]).toEqual(["chest", "bricks"]);
});

test("the same order again goes on from there, and still leaves a player's wall of logs", async () => {
  const schematics = saved([
    [0, 0, 0, "bricks"],
    [5, 0, 0, "bricks"],
    [6, 0, 0, "glass"],
  ]);
  const land = ["fill 4 64 3 4 66 6 oak_log"];
  const { assistant, nameAt, run } = await assisted(land, { give: ["bricks 2"], schematics });
  expect((await assistant.order("build my house at 4 64 4")).reply).toContain("I built 1 of 3");
  await run("give Bob glass", "setblock 10 64 4 dirt");
  expect((await assistant.order("build my house at 4 64 4")).reply).toContain("I built 2 of 3");
  expect([4, 9, 10].map((x) => nameAt(x, 64, 4))).toEqual(["oak_log", "bricks", "glass"]);
});

test("it finds a file by its name as that is typed, and refuses a build that leaves the world", async () => {
  const schematics = saved([
    [0, 0, 0, "bricks"],
    [0, 2, 0, "bricks"],
  ]);
  const names = ["Inn at St. Mary's, v2.NBT", "Höhle 家.nbt".normalize("NFD")];
  for (const name of names) copyFileSync(join(schematics, "My House.nbt"), join(schematics, name));
  const { assistant, replies } = await assisted([], { schematics });
  await assistant.order("build inn at St. Mary's, v2");
  expect((await assistant.order("build HÖHLE 家.nbt 0 318 0")).reason).toBe("too_large");
  expect(replies()).toEqual(
    expect.arrayContaining([`I will build ${names[0]} at -5 64 -5.`, `I will build ${names[1]} at 0 318 0.`]),
  );
});

test("it reads only the files of its folder", async () => {
  const outside = join(saved([[0, 0, 0, "bricks"]]), "My House.nbt");
  const schematics = scratchFolder();
  symlinkSync(outside, join(schematics, "link.nbt"));
  writeFileSync(join(schematics, "broken.schem"), "not a schematic");
  const { assistant } = await assisted([], { give: ["bricks"], schematics });
  for (const name of [
    outside,
    `..${outside.slice(schematics.lastIndexOf("/"))}`,
    "link",
    "link.nbt",
    "..",
    "..\\My House",
  ]) {
    expect((await assistant.order(`build ${name}`)).reply).toMatch(/^I have no schematic/);
  }
  const { reason, reply } = await assistant.order("build broken");
  expect([reason, reply.includes(schematics)]).toEqual(["bad_file", false]);
});

test("in a hillside it clears the ground from windows and fences, but not from plain walls or a ladder", async () => {
  const blocks = [
    [0, 0, 0, "stone_bricks"],
    [0, 1, 0, "glass_pane[east=false,west=false,north=false,south=false]"],
    [0, 0, 4, "oak_fence[east=false,west=false,north=false,south=false]"],
    [0, 0, 8, "stone_bricks"],
    [0, 0, 11, "ladder[facing=west]"],
  ];
  const give = ["stone_bricks 2", "glass_pane", "oak_fence", "ladder", "iron_shovel"];
  const hill = "fill 5 64 0 9 66 18 dirt";
  const { assistant, nameAt } = await assisted([hill], { give, schematics: saved(blocks) });
  expect((await assistant.order("build my-house at 4 64 4")).reply).toBe("I built 5 of 5 blocks.");
  const behind = blocks.map(([, y, z]) => nameAt(5, 64 + y, 4 + z));
  expect(behind).toEqual(["dirt", "air", "air", "dirt", "dirt"]);
});

test("it clears a made map's tree from the site, but not a hedge", async () => {
  const leaves = "oak_leaves[persistent=true]";
  const land = ["fill 2 64 4 2 66 4 oak_log", `fill 3 64 4 4 66 4 ${leaves}`, `setblock 10 64 4 ${leaves}`];
  const blocks = [0, 6].map((x) => [x, 0, 0, "stone_bricks"]);
  const { assistant, nameAt } = await assisted(land, { give: ["stone_bricks 2"], schematics: saved(blocks) });
  await assistant.order("build my-house at 4 64 4");
  expect([nameAt(4, 64, 4), nameAt(10, 64, 4)]).toEqual(["stone_bricks", "oak_leaves"]);
});
