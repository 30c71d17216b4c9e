import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readRecord } from "../../src/play/record/file.ts";
import { readReport } from "../../src/play/record/folder.ts";
import { stateAt } from "../../src/play/record/state.ts";
import { building, cli, play } from "./helpers.ts";

const folder = mkdtempSync(join(tmpdir(), "tickhop-replay-"));
const record = join(folder, "duel.tickhop.gz");
const SETTINGS = { seconds: 12, link: { latencyMs: 100, jitterMs: 60, stallMs: 200, stallEverySeconds: 3 } };
let recorded = { hash: "" };

/** A fighter and a husk, which a rule hurts by `amount` in the 50th tick. */
function duel(amount = 1) {
  const setup = async (context) => {
    const { minigame } = context.game;
    await building("fill 0 63 0 20 63 20 stone", "setworldspawn 1 64 1")(context);
    const husk = minigame.world().summon("husk", { x: 19, y: 64, z: 19 });
    minigame.after(50, () => husk.hurt(amount));
  };
  return {
    setup,
    bot: { skill: { spreadRadians: 0.1 } },
    timeline: ({ game }) => ({ part: { late: Number(game.tick > 100) } }),
  };
}

function altered(alter) {
  const lines = gunzipSync(readFileSync(record))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  alter(lines);
  const file = join(folder, "altered.gz");
  writeFileSync(file, gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join("")));
  return file;
}

const check = (file, scenario = duel(), settings = SETTINGS) =>
  play(scenario, { ...settings, repeats: { record: file, untilTick: null, playsOn: false } });

beforeAll(async () => {
  recorded = await play(duel(), { ...SETTINGS, record });
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a run repeats, and its report can be read again", async () => {
  expect(await check(record)).toMatchObject({ difference: null, hash: recorded.hash, ticks: 240 });
  expect(readReport(record).runs).toEqual([JSON.parse(JSON.stringify(recorded))]);
});

test("an altered rule is named by its tick and field", async () => {
  const { difference, failures } = await check(record, duel(2));
  expect(difference).toEqual({ tick: 50, field: "husk 1.health", recorded: 19, replayed: 18 });
  expect(failures).toEqual([
    "The run differs from its record at tick 50: husk 1.health was 19, and is now 18. Has the scenario, the map or tickhop changed?",
  ]);
});

// The header is line 0, so the frame of a tick is the line after its number.
test.for([
  ["a hash", (lines) => Object.assign(lines[78], { hash: "0" }), 77, "hash"],
  ["a move", (lines) => lines[31].moves[1]++, 30, expect.stringMatching(/\.x$/)],
  [
    "an input",
    (lines) => Object.assign(lines[41], { inputs: { Bot1: [99] } }),
    40,
    expect.stringMatching(/^inputs\.Bot1/),
  ],
  ["the timeline", (lines) => Object.assign(lines[10], { values: { late: 7 } }), 9, "timeline.late"],
  ["a missing tick", (lines) => lines.splice(21, 1), 20, "tick"],
  ["the result", (lines) => lines.at(-1).result.bots[0].hits++, 240, "result.bots.0.hits"],
])("an altered record is caught: %s", async ([, alter, tick, field]) => {
  expect((await check(altered(alter))).difference).toMatchObject({ tick, field });
});

test("a run goes on live from a tick, where it no longer need agree, but not before", async () => {
  const from = (untilTick, scenario) => play(scenario, { ...SETTINGS, repeats: { record, untilTick, playsOn: true } });
  expect(await from(100, duel())).toMatchObject({ passed: true, hash: recorded.hash });
  expect(await from(40, duel(2))).toMatchObject({
    passed: true,
    ticks: 240,
    hash: expect.not.stringMatching(recorded.hash),
  });
  expect(await from(60, duel(2))).toMatchObject({ passed: false, difference: { tick: 50 } });
});

test("the state at a time has the world, the timeline and what each bot is at", () => {
  const recording = readRecord(record);
  expect(stateAt(recording, 0.5)).toMatchObject({
    values: { late: 0 },
    figures: [{ name: "Bot1" }, { type: "husk", health: 20 }],
    notes: [{ bot: "Bot1", topic: "fighter", data: "approaching" }],
  });
  expect(stateAt(recording, undefined)).toMatchObject({ hash: recorded.hash, values: { late: 1 } });
  expect(() => stateAt(recording, 13)).toThrow("ends after 12 s of play");
});

test("the commands show a record's state and report, and exit as its run did", async () => {
  const [state, report] = await Promise.all([cli("replay", "state", record, "--at", "0:05"), cli("report", record)]);
  expect(state).toMatchObject({ code: 0, stdout: expect.stringMatching(/at 0:05 \(tick 100.*Bot1/s) });
  expect(report).toMatchObject({ code: 0, stdout: expect.stringContaining(`hash ${recorded.hash}`) });
});
