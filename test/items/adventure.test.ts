import { expect, test } from "vitest";
import { hasBlockTag } from "../../src/minecraft/rules/items/block-tags.ts";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { cell, failed, OK, play } from "../bot/helpers.ts";

const NEAR = cell(2, 64, 0);

async function adventurer(blocks, item, options) {
  const played = await play(blocks, options);
  await played.run("gamemode adventure Bob", `give Bob ${item}`);
  await played.game.sleep(1);
  return played;
}

test.each([
  ['{blocks:"minecraft:dirt"}', "dirt", "sand"],
  ['{blocks:["clay","dirt"]}', "dirt", "sand"],
  ['{predicates:[{blocks:"clay"},{blocks:"dirt"}],show_in_tooltip:false}', "dirt", "sand"],
  ['[{blocks:"clay"},{blocks:"#minecraft:wool"}]', "red_wool", "red_carpet"],
  ['{blocks:"#mineable/shovel"}', "dirt", "oak_planks"],
  ['{blocks:"hay_block",state:{axis:"x"}}', "hay_block[axis=x]", "hay_block[axis=y]"],
  ['{state:{layers:{min:"3",max:"5"}}}', "snow[layers=3]", "snow[layers=6]"],
  ['{state:{snowy:{min:"true"}}}', "podzol[snowy=true]", "podzol[snowy=false]"],
])("can_break=%s breaks %s, and not %s", async (permit, covered, other) => {
  const blocks = [`setblock 2 64 0 ${covered}`, `setblock 0 64 2 ${other}`];
  const { game, bot } = await adventurer(blocks, `iron_shovel[can_break=${permit}]`);
  expect(bot.dig(cell(0, 64, 2))).toBe(false);
  expect(bot.startBreakBlock(cell(0, 64, 2))).toMatchObject({ status: "failed", reason: "not_allowed" });
  expect(await bot.startBreakBlock(NEAR).done).toEqual(OK);
  expect(game.blockAt(NEAR).name).toBe("air");
});

test("a dig ends when the tool with the permit is put away", async () => {
  const { game, bot } = await adventurer(["setblock 2 64 0 dirt"], 'stick[can_break={blocks:"dirt"}]');
  const task = bot.startBreakBlock(NEAR);
  await game.sleep(5);
  bot.selectSlot(1);
  expect(await task.done).toEqual(failed("not_allowed"));
  expect([bot.digging, game.blockAt(NEAR).name]).toEqual([false, "dirt"]);
});

test("a block is placed only against the neighbour that its permit covers", async () => {
  const blocks = ["setblock 3 64 0 gold_block"];
  const { game, bot, tap } = await adventurer(blocks, 'red_wool[can_place_on={blocks:"gold_block"}] 2');
  expect(bot.startPlaceBlock(cell(0, 64, 2)).reason).toBe("not_allowed");
  expect(bot.startPlaceBlock(NEAR, { against: "down" }).reason).toBe("not_allowed");
  expect(await bot.startPlaceBlock(NEAR).done).toEqual(OK);
  expect(tap.actions("useOnBlock")).toMatchObject([{ cell: cell(3, 64, 0), side: "west" }]);
  expect([game.blockAt(NEAR).name, bot.inventory.count("red_wool")]).toEqual(["red_wool", 1]);
});

test("a hoe tills what its permit covers", async () => {
  const blocks = ["setblock 2 63 0 dirt", "setblock 0 63 2 grass_block"];
  const { game, bot } = await adventurer(blocks, 'iron_hoe[can_place_on={blocks:"dirt"}]');
  const soil = [cell(2, 63, 0), cell(0, 63, 2)];
  for (const pos of soil) {
    bot.useOnBlock(pos, "up");
    await game.sleep(2);
  }
  expect(soil.map((pos) => game.blockAt(pos).name)).toEqual(["farmland", "grass_block"]);
});

test("the game holds a client that ignores the permits to them", async () => {
  const item = 'red_wool[can_break={blocks:"clay"},can_place_on={blocks:"clay"}]';
  const { game, bot, tap } = await adventurer(["setblock 2 64 0 dirt"], item);
  tap.inject({ type: "gameMode", gameMode: "survival" });
  await game.sleep(1);
  expect(await bot.startBreakBlock(NEAR).done).toEqual(failed("not_allowed"));
  expect(await bot.startPlaceBlock(cell(0, 64, 2)).done).toEqual(failed("cannot_place"));
});

test.each([
  ['{blocks:"drit"}', 'Did you mean "dirt"?'],
  ['{blocks:"#wooll"}', 'Did you mean "wool"?'],
  ['{block:"dirt"}', 'takes "blocks" and "state"'],
  ['{blocks:"chest",nbt:{a:1}}', 'takes "blocks" and "state"'],
  ["{state:{age:{least:1}}}", "Expected min and max"],
  ['"dirt"', "Expected {...} for can_break"],
  ["[]", "at least one"],
])("can_break=%s is refused", async (permit, message) => {
  const { game } = await play();
  await expect(game.command(`give Bob stick[can_break=${permit}]`)).rejects.toThrow(message);
});

// Counted in the game's own data pack.
test.each(Object.entries({ logs: 44, slabs: 62, saplings: 11, crops: 8, signs: 24, "mineable/pickaxe": 482 }))(
  "the block tag %s has %i members in 26.1",
  (tag, count) => {
    const table = blockTable("26.1");
    expect(table.names.filter((name) => hasBlockTag(table, table.parse(name), tag)).length).toBe(count);
  },
);
