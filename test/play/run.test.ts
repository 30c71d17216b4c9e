import { readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createSandbox } from "tickhop";
import { expect, test } from "vitest";
import { TickhopError } from "../../src/core/errors.ts";
import { minecraftGame } from "../../src/minecraft/room/game.ts";
import { LinkTally } from "../../src/minecraft/room/link-tally.ts";
import { BotSeat } from "../../src/minecraft/room/seat.ts";
import { runSettings } from "../../src/play/job.ts";
import { playJobHere } from "../../src/play/play-job.ts";
import { claimingRecords } from "../../src/play/record/claim.ts";
import { planSweep, playSweep } from "../../src/play/sweep.ts";
import { building, play, scratch } from "./helpers.ts";

const setup = building("fill 0 63 0 20 63 20 stone");

test("a run ends when every script has returned, and counts the walks", async () => {
  const run = await play({
    setup,
    async eachBot({ bot }) {
      await bot.startPathTo({ x: 1.5, y: 64, z: 1.5 }).done;
      await bot.startPathTo({ x: 1.5, y: 80, z: 4.5 }).done;
      bot.startPathTo({ x: 19.5, y: 64, z: 19.5 });
      bot.stopTask();
    },
  });
  expect(run).toMatchObject({ passed: true, ended: "finished", record: null });
  expect(run.ticks).toBeLessThan(200);
  const [{ goals, failedGoals }] = run.bots;
  expect(goals.map(({ pos }) => [pos.x, pos.y, pos.z].map(Math.floor))).toEqual([[1, 64, 1]]);
  expect(goals[0].tick).toBeGreaterThan(20);
  expect(failedGoals).toBe(1);
});

test("when time is up a bot's script is cut off, but the run script must have returned", async () => {
  const forever = async ({ game }) => {
    for (;;) await game.sleep(7);
  };
  expect(await play({ setup, eachBot: forever })).toMatchObject({ passed: true, ended: "time", ticks: 200 });
  expect(await play({ setup, run: forever })).toMatchObject({
    passed: false,
    failures: ["The run script had not returned when the 10 s were over."],
  });
});

test("a check in the very last tick still counts", async () => {
  const checking =
    (check) =>
    async ({ game, ticks }) => {
      await game.sleep(ticks);
      for (let hop = 0; hop < 20; hop++) await game.command("setblock 0 70 0 stone").catch(() => {});
      check();
    };
  expect(await play({ setup, run: checking(() => {}) })).toMatchObject({ passed: true, ticks: 200 });
  const run = await play({ setup, eachBot: checking(() => JSON.parse("{")) });
  expect(run).toMatchObject({ passed: false, ended: "failed", ticks: 200 });
});

test("a mistake is blamed on the user's line, not on the one inside tickhop that noticed it", async () => {
  const { failures } = await play({ setup, eachBot: ({ bot }) => bot.startPathTo(bot.pos, { sprnt: true }) });
  expect(failures).toEqual([expect.stringMatching(/^Bot1's script threw: .*"sprint"\? \(.*run\.test\.ts:\d+\)$/)]);
});

test("a setup that throws fails the run before any bot joins", async () => {
  const run = await play({ setup: () => Promise.reject("no luck") });
  expect(run).toMatchObject({ passed: false, failures: ["The setup threw: 'no luck'"], bots: [] });
});

test("a listener that throws as the first bot joins fails the run, at its line", async () => {
  const { failures } = await play({
    async setup(context) {
      await setup(context);
      context.game.minigame.on("join", ({ player }) => player.give("nothing_at_all"));
    },
  });
  expect(failures).toEqual([expect.stringMatching(/^A script threw as a bot joined: .*run\.test\.ts:\d+\)$/)]);
});

test("a world with nowhere to stand is no way to run", async () => {
  await expect(play({})).rejects.toThrow(/no safe ground to start on/);
  await expect(play({ setup: building("fill 0 63 0 9 63 9 lava") })).rejects.toThrow(/no safe ground/);
});

test("a bot may leave, but a disconnect fails its run, and so does a correction in the sandbox", async () => {
  expect(await play({ setup, eachBot: ({ bot }) => bot.leave() })).toMatchObject({ passed: true });

  const game = await createSandbox();
  const bot = await game.spawn("Bob");
  const [strict, lenient] = [true, false].map((strict) => new BotSeat(bot, game, strict, new LinkTally()));
  bot.emit("correction", { from: { x: 1, y: 2, z: 3 }, to: bot.pos });
  Object.defineProperty(bot, "corrections", { value: 1 });
  bot.emit("disconnect", { reason: "Banned" });
  await game.close();
  expect(lenient.failures()).toEqual(["Bob was disconnected at tick 0: Banned"]);
  expect(strict.failures()[1]).toBe("The sandbox corrected 1 of Bob's moves, the first at tick 0, near 1.0 2.0 3.0.");
});

test("a sweep plays each count over each seed, and keeps its runs if a later one cannot start", async () => {
  const plan = planSweep({ from: 1, to: 2 }, { from: 5, to: 6 }, runSettings({ seconds: 1 }));
  const scenario = { setup, run: ({ game }) => expect(game.seed).toBe(6) };
  let started = 0;
  const fresh = async () => {
    if (++started === 4) throw new TickhopError("The file is gone.");
    return scenario;
  };
  const game = minecraftGame({}, { file: "inline.ts", declared: scenario, fresh });
  const jobs = plan.map((settings) => ({ settings, record: null }));
  const options = { title: "", lanes: 1, signal: new AbortController().signal, onProgress() {}, onRun() {} };
  const report = await playSweep(jobs, (job, options) => playJobHere(game, job, options), options);
  expect(report).toMatchObject({ passed: false, plannedRuns: 4, error: "The file is gone." });
  expect(report.runs.map((run) => [run.bots.length, run.seed, run.passed])).toEqual([
    [1, 5, false],
    [1, 6, true],
    [2, 5, false],
  ]);
});

test("two sweeps that share a folder keep a record each, and a run that wrote none leaves none", async (context) => {
  const folder = scratch(context);
  const job = { settings: runSettings(), record: join(folder, "bots1-seed1.tickhop.gz") };
  const writing = claimingRecords(async ({ record }, text) => {
    await writeFile(record, text);
    return { record };
  });
  const runs = await Promise.all(["first", "second", ""].map((text) => writing(job, text)));
  expect(runs.map(({ record }) => record && readFileSync(record, "utf8"))).toEqual(["first", "second", null]);
  expect(readdirSync(folder)).toHaveLength(2);
});
