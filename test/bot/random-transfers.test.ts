import { expect, test } from "vitest";
import { cell, LAGS, play } from "./helpers.ts";

const BOX = cell(2, 64, 0);
const CONTAINERS = { chest: 27, hopper: 5, dropper: 9, shulker_box: 27, furnace: 3 };
/** With how many make a stack. Nothing here can be smelted, so the totals must stay. */
const GOODS = { coal: 64, 'coal[custom_name="Lump"]': 64, dirt: 64, egg: 16, shears: 1 };
const NAMES = ["coal", "dirt", "egg", "shears"];

const total = (stacks) => stacks.reduce((sum, stack) => sum + (stack?.count ?? 0), 0);
/** By the game's word. */
const carried = async (game, item) => (await game.command(`clear Bob ${item} 0`)).result;

async function contents({ game, bot, until }) {
  bot.useOnBlock(BOX);
  await until(() => bot.menu.type !== "inventory");
  const stacks = bot.menu.slots.slice(0, -36);
  bot.closeMenu();
  await game.sleep(4);
  return stacks;
}

/** Fills about that share of the slots with random goods. */
function stock(random, holder, slots, share) {
  return Array.from({ length: slots }, (_, slot) => {
    const [item, most] = random.pick(Object.entries(GOODS));
    const stack = random.float() < share ? `${item} ${random.pick([1, most, random.int(1, most)])}` : "air";
    return `item replace ${holder} container.${slot} with ${stack}`;
  });
}

test.each(LAGS)("random transfers move what they say, all that they can, and lose nothing (lag %i)", async (lag) => {
  const scene = await play([], { lag });
  const { game, bot, run } = scene;
  const random = game.random();
  let successes = 0;
  for (let round = 0; round < 60; round++) {
    const [block, size] = random.pick(Object.entries(CONTAINERS));
    await run("setblock 2 64 0 air", `setblock 2 64 0 ${block}`, "kill @e[type=item]");
    await run(...stock(random, "block 2 64 0", size, random.pick([0.3, 1])));
    await run(...stock(random, "entity Bob", 36, random.pick([0.3, 1])));
    await game.sleep(1);
    const start = random.pick(["startPutInto", "startTakeFrom"]);
    const options = {
      item: random.pick([random.pick(NAMES), NAMES.slice(random.int(0, 2))]),
      slot: random.pick([undefined, undefined, random.int(0, size - 1)]),
    };
    const count = random.pick([undefined, random.int(1, 9), random.int(10, 150)]);
    const label = `round ${round}: ${start} ${block} ${JSON.stringify({ ...options, count })}`;
    const [stored, had] = [total(await contents(scene)), await carried(game, "*")];

    const task = bot[start](BOX, { ...options, count });
    const { ok } = await task.done;
    await game.sleep(2 * lag + 2);
    const gained = start === "startTakeFrom" ? task.moved : -task.moved;
    expect([await carried(game, "*"), total(await contents(scene))], label).toEqual([had + gained, stored - gained]);
    expect([total(bot.inventory.slots), ok], label).toEqual([had + gained, task.moved > 0]);
    expect(task.moved, label).toBeLessThanOrEqual(count ?? Infinity);
    if (ok) successes++;
    if (task.moved === count) continue;
    const again = bot[start](BOX, { ...options, count: 1 });
    await again.done;
    expect(again.moved, label).toBe(0);
  }
  expect(successes).toBeGreaterThan(15);
});

test.each(LAGS)("a count holds for a furnace that finishes an item as the bot clicks (lag %i)", async (lag) => {
  const { game, bot, run } = await play([], { lag });
  for (const count of [4, 2]) {
    for (let wait = 75; wait < 100; wait++) {
      await run("clear Bob", "setblock 2 64 0 air", "setblock 2 64 0 smoker");
      await run(
        ...["beef 9", "coal", "cooked_beef 4"].map(
          (item, slot) => `item replace block 2 64 0 container.${slot} with ${item}`,
        ),
      );
      await game.sleep(wait);
      const task = bot.startTakeFrom(BOX, { slot: 2, count });
      await task.done;
      await game.sleep(2 * lag + 2);
      expect(await carried(game, "cooked_beef")).toBe(task.moved);
      expect(task.moved, `count ${count} after ${wait} ticks`).toBeLessThanOrEqual(count);
    }
  }
});

test.each(LAGS)("a count holds for a stack that grows as the bot clicks, as under a hopper (lag %i)", async (lag) => {
  const { game, bot, run } = await play(["setblock 2 64 0 chest"], { lag });
  for (let wait = 0; wait < 20; wait++) {
    await run("clear Bob", "item replace block 2 64 0 container.0 with coal 4");
    const task = bot.startTakeFrom(BOX, { count: 4 });
    await game.sleep(wait);
    await game.command("item replace block 2 64 0 container.0 with coal 5");
    await task.done;
    await game.sleep(2 * lag + 2);
    expect([task.moved, await carried(game, "coal")], `after ${wait} ticks`).toEqual([4, 4]);
  }
});
