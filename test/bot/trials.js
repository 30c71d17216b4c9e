// Each task, set a random job in a seeded world. A job is set only where `findPath` shows a way to a place from which
// it can be done. A trial gives its fault, or "" if it has none, or undefined if the world offers no such job.

import { createSandbox } from "tickhop";
import { cellOf, gap, LONGEST_TICKS, SIDES, Site, shifted, words } from "./site.js";

async function breakBlock(site) {
  const { bot, nameAt } = site;
  const job = await site.cellInView((cell) => !site.isOpen(cell) && !/lava|fire/.test(nameAt(cell)));
  if (!job || !(await site.reaches(job.place))) return undefined;
  await site.run("item replace entity Bob weapon.mainhand with diamond_pickaxe[enchantments={efficiency:3}]");
  const name = nameAt(job.cell);
  bot.startBreakBlock(job.cell, site.options);
  return site.outcome(() => nameAt(job.cell) !== name);
}

async function placeBlock(site) {
  const { bot, nameAt } = site;
  const showsSupport = (cell, place) =>
    SIDES.some((side) => {
      const face = shifted(
        cell,
        side.map((by) => 0.5 + by * 0.39),
      );
      const beyond = shifted(
        cell,
        side.map((by) => 0.5 - by * 3),
      );
      const eyes = shifted(place, [0, site.eyeHeight, 0]);
      const isFacing =
        gap(eyes, beyond) <
        gap(
          eyes,
          shifted(
            cell,
            side.map((by) => 0.5 + by * 3),
          ),
        );
      return nameAt(shifted(cell, side)) === "stone" && isFacing && site.sees(place, face);
    });
  const job = await site.cellInView((cell, place) => site.isOpen(cell) && showsSupport(cell, place));
  if (!job || !(await site.reaches(job.place))) return undefined;
  await site.run("item replace entity Bob weapon.mainhand with bricks 5");
  bot.startPlaceBlock(job.cell, site.options);
  return site.outcome(() => nameAt(job.cell) === "bricks" && bot.inventory.count("bricks") === 4);
}

async function useContainer(site) {
  const { bot } = site;
  const job = await site.cellInView((cell) => site.nameAt(cell) === "stone");
  if (!job) return undefined;
  await site.run(`setblock ${words(job.cell)} barrel`, "clear Bob", "give Bob coal 9");
  if (!(await site.reaches(job.place))) return undefined;
  bot.startPutInto(job.cell, { ...site.options, item: "coal", count: 5 });
  const fault = await site.outcome(() => bot.inventory.count("coal") === 4);
  if (fault) return fault;
  bot.startTakeFrom(job.cell, { ...site.options, count: 2 });
  return site.outcome(() => bot.inventory.count("coal") === 6);
}

const attackWith = (weapon) => async (site) => {
  const place = await site.place();
  if (!place || !site.isOpen(place) || !(await site.reaches(place))) return undefined;
  await site.run("clear Bob", `item replace entity Bob weapon.mainhand with ${weapon}`, "give Bob arrow 64");
  const pig = await site.pig(place, "{NoAI:1b}");
  const task = site.bot.startAttack(pig, site.options);
  const fault = await site.outcome(() => !pig.alive);
  return fault || (task.shots > task.hits + 8 ? "wasted arrows" : "");
};

async function follow(site) {
  const { game, bot, options } = site;
  const place = await site.place();
  if (!place) return undefined;
  const leader = await game.spawn("Ann", bot.pos);
  await site.run("effect give Ann resistance infinite 4", "effect give Ann water_breathing infinite");
  const distance = site.random.pick([1.5, 2, 3]);
  leader.startPathTo(place, options);
  await game.sleep(site.random.pick([15, 40]));
  bot.startFollow(leader, { ...options, distance });
  await leader.awaitTask(LONGEST_TICKS);
  const isNear = await site.until(() => gap(bot.pos, leader.pos) <= distance + 0.1, 1000);
  const fault = bot.busy ? !isNear && (await site.reaches(leader.pos)) && "left behind" : bot.task.reason;
  await site.until(() => false, 20);
  bot.stopTask();
  leader.leave();
  return fault || "";
}

async function flee(site) {
  const { bot, random } = site;
  const { jumps, ...options } = site.options;
  const around = Array.from({ length: 8 }, () => shifted(bot.pos, [random.float() * 4 - 2, 0, random.float() * 4 - 2]));
  const threat = around.find((pos) => gap(bot.pos, pos) >= 1 && site.isOpen(pos));
  if (!threat) return undefined;
  const waysOut = async () => {
    const nodes = (await site.way({ ...options, searchRange: 24 })).slice(0, 20);
    const nearer = nodes.findIndex((node) => gap(node, threat) < gap(bot.pos, threat) * 0.8);
    return nearer < 0 ? nodes : nodes.slice(0, nearer);
  };
  const reached = [...(await waysOut()), ...(await waysOut()), ...(await waysOut())];
  const distance = Math.max(...reached.map((node) => gap(node, threat))) - 1;
  if (distance < 4) return undefined;
  const pig = await site.pig(threat, "{NoAI:1b}");
  bot.startFleeFrom(pig, { ...options, distance });
  const fault = await site.outcome(() => gap(bot.pos, pig.pos) >= distance - 0.5);
  if (!pig.alive) return undefined;
  if (fault !== "unreachable") return fault;
  // It may have run into a dead end, if that really is one.
  for (let tries = 0; tries < 5; tries++) {
    if ((await waysOut()).some((node) => gap(node, threat) > distance + 1)) return fault;
  }
  return "";
}

async function stay(site) {
  const { game, bot } = site;
  const [place, elsewhere] = [await site.place(), await site.place()];
  if (!place || !elsewhere || !(await site.reaches(place))) return undefined;
  const task = bot.startStay({ ...site.options, pos: place });
  const isThere = () => Math.hypot(bot.pos.x - place.x, bot.pos.z - place.z) <= 0.25 && gap(bot.pos, place) < 1.4;
  const holds = async () => {
    await site.until(() => !bot.busy || (isThere() && !task.away));
    await game.sleep(40);
    return bot.busy && (await site.until(isThere, 40));
  };
  if (!(await holds())) return task.reason ?? "off its spot";
  if (!site.isOpen(elsewhere)) return "";
  await game.teleport(bot, elsewhere);
  await site.until(() => !isThere(), 10);
  return !(await site.reaches(place)) || (await holds()) ? "" : (task.reason ?? "not back");
}

async function earthworks(site) {
  const { bot, random, start } = site;
  const target = shifted(cellOf(start), [random.int(0, 10) + 0.5, random.int(-2, 6), random.int(0, 10) + 0.5]);
  const options = { ...site.options, ...random.pick([{ dig: true }, { bridge: true }, { dig: true, bridge: true }]) };
  await site.run("clear Bob", "give Bob diamond_pickaxe", `give Bob dirt ${random.pick([3, 20])}`);
  if (!(await bot.findPath(target, options))?.reachable) return undefined;
  bot.startPathTo(target, options);
  return site.outcome(() => gap(bot.pos, target) < 1.3);
}

/** A pig that runs when it is hit, and that may drop dead at any moment. */
async function hunt(site) {
  const { game, bot, random } = site;
  const place = await site.place();
  if (!place || !site.isOpen(place)) return undefined;
  await site.run("clear Bob", `give Bob ${random.pick(["wooden_sword", "bow"])}`, "give Bob arrow 64");
  const pig = await site.pig(place, "{}");
  if (!pig) return undefined;
  bot.startAttack(pig, site.options);
  await bot.awaitTask(random.pick([random.int(5, 80), 600]));
  await game.command("kill @e[type=pig]");
  const fault = await site.outcome(() => !pig.alive);
  // It may have fallen out of the world.
  return fault === "invalid_target" ? "" : fault;
}

/** An ore that may be walled in, or out of reach overhead. */
async function mine(site) {
  const { bot, random, start } = site;
  const place = shifted(cellOf(start), [random.int(0, 10) + 0.5, random.int(-4, 5), random.int(0, 10) + 0.5]);
  const ore = shifted(cellOf(place), random.pick(SIDES.slice(2)));
  const options = { ...site.options, dig: true, bridge: true };
  if (gap(ore, bot.pos) < 3) return undefined;
  await site.run("clear Bob", "give Bob diamond_pickaxe", "give Bob dirt 20", `setblock ${words(ore)} gold_ore`);
  const path = await bot.findPath(place, { ...options, mayBreak: (cell) => gap(cell, ore) > 0 });
  if (!path?.reachable || site.nameAt(place) === "water") return undefined;
  bot.startBreakBlock(ore, options);
  return site.outcome(() => site.nameAt(ore) !== "gold_ore");
}

export const TRIALS = {
  hunt,
  mine,
  breakBlock,
  placeBlock,
  useContainer,
  melee: attackWith("iron_sword"),
  bow: attackWith("bow"),
  crossbow: attackWith("crossbow"),
  follow,
  flee,
  stay,
  earthworks,
};

/** Sets a bot a few jobs in a row, each from where the last has left it. Gives how many, and the first fault. */
export async function tryJobs(game, build, trial, body = []) {
  const ends = await build(game, game.random());
  const bot = await game.spawn("Bob", ends.start);
  for (const command of body) await game.command(command);
  await game.sleep(8);
  const options = { searchRange: 200, sprint: game.seed % 2 === 1, jumps: game.seed % 4 > 1 };
  const site = new Site(game, bot, ends, options);
  let [jobs, harm] = [0, ""];
  bot.on("damage", ({ cause }) => {
    harm ||= `hurt by ${cause}`;
  });
  for (let round = 0; round < 4; round++) {
    const outcome = await trial(site);
    if (outcome === undefined) continue;
    jobs++;
    // What is left of its speed must not carry the bot into harm.
    await game.sleep(outcome ? 0 : 15);
    const fault = harm || outcome || (bot.corrections > 0 && "corrected");
    if (fault) return { jobs, fault };
    bot.stopTask();
    await site.run("kill @e[type=!player]");
    // Left to itself under water, a bot would drown.
    if (bot.air < 300) break;
  }
  return { jobs };
}

/** The same in the world of each seed below `seeds`. Gives the number of jobs, and the faults. */
export async function trySeeds(build, trial, seeds, bodyOf = () => []) {
  const tally = { jobs: 0, faults: [] };
  for (let seed = 0; seed < seeds; seed++) {
    const game = await createSandbox({ seed });
    const { jobs, fault } = await tryJobs(game, build, trial, bodyOf(seed));
    await game.close();
    tally.jobs += jobs;
    if (fault) tally.faults.push(`${build.name} ${seed}: ${fault}`);
  }
  return tally;
}
