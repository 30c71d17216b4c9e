// Records and shards as they come from elsewhere: old, cut, changed, too large.
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { readRecord, TickhopError } from "tickhop";
import { expect, test } from "vitest";
import { RecordCheck } from "../../src/play/record/check.ts";
import { openRecord } from "../../src/play/record/file.ts";
import { readReport } from "../../src/play/record/folder.ts";
import { Scenery } from "../../src/play/record/playback.ts";
import { stateAt } from "../../src/play/record/state.ts";
import { mergeShards } from "../../src/play/shards/merge.ts";
import { withBaseline } from "../../src/play/sweep.ts";
import { pageOfRecording, pageOfReport } from "../../src/report/html/pages.ts";
import { jsonText } from "../../src/report/json.ts";
import { junitXml } from "../../src/report/junit.ts";
import { describeRun } from "../../src/report/run-text.ts";
import { describeState } from "../../src/report/state-text.ts";
import { summarise } from "../../src/report/sweep-text.ts";
import { ROOT, scratch } from "./helpers.ts";

/** Written by the first release. Never make it anew: add a file for each later version. */
const STORED = join(ROOT, "test/play/records/version-1.tickhop.gz");
const BYTES = readFileSync(STORED);
const TEXT = gunzipSync(BYTES).toString();
const LINES = TEXT.trim().split("\n");
const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 40) };

test("a record of version 1 opens", () => {
  const recording = readRecord(STORED);
  expect(stateAt(recording, 1)).toMatchObject({
    hash: "aacdf45dd8118c8f",
    values: { half: 1, health: 20 },
    figures: [
      { name: "Bot1", x: 4.27, z: 2.96 },
      { type: "husk", x: 6.02 },
    ],
    notes: [{ data: "approaching" }],
  });
  const scenery = new Scenery();
  for (const frame of recording.frames) scenery.apply(frame);
  expect(scenery.kindAt("overworld", 8, 64, 0).name).toBe("oak_slab");
  const report = readReport(STORED);
  expect(report.runs).toEqual([{ ...JSON.parse(LINES.at(-1)).result, record: STORED }]);
  expect(describeRun(report.runs[0])).toMatch(/hash 085af5c6c146f952.*FAILED: deaths is 1, over its maximum of 0/s);
  expect(pageOfReport(report).runs[0].replay).toHaveProperty("packed");
});

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const flipLast = (byte, at, bytes) => (at === bytes.length - 1 ? ~byte : byte);
const edit = (from, to) => gzipSync(TEXT.replace(from, to));

test.for([
  ["a newer format", gzipSync('{"format":"tickhop-record","version":2}\n?\n'), "in a newer format, version 2"],
  ["no version", edit('"version":1,', ""), "damaged at line 1: version"],
  ["a broken line", edit('{"tick":3,', '{"tick":3'), "damaged at line 5: it is no JSON"],
  ["a tick out of order", edit('{"tick":3,', '{"tick":1,'), "line 5: tick 1 follows tick 2"],
  ["half a move", edit('"moves":[', '"moves":[1,'), "moves: expected numbers, in groups of 6"],
  ["a deep note", edit('"approaching"', nested(100_000)), "nested over 100 deep"],
  ["a very deep note", edit('"approaching"', nested(1e6)), "no JSON object, or is nested over 100 deep"],
  ["a result without bots", edit('"bots":[', '"robots":['), "its last line: result.bots"],
  ["a million empty lines", gzipSync(LINES[0] + "\n".repeat(1e6)), "damaged at line 2"],
  ["other JSON", gzipSync("{}\n"), "is not a tickhop record"],
  ["no gzip", TEXT, "is damaged, or no record"],
  ["nothing", "", "cut short"],
])("a record with %s gets a clear message", ([, content, message], context) => {
  expect(() => readRecord(join(scratch(context, { "a.gz": content }), "a.gz"))).toThrow(message);
});

test("a record is not unpacked past the limit", (context) => {
  const bomb = Buffer.concat(Array(5000).fill(gzipSync(Buffer.alloc(1 << 20))));
  expect(() => openRecord(join(scratch(context, { "a.gz": bomb }), "a.gz"), 4)).toThrow("unpacks to over 4 MB");
});

test("a record that is too large to keep unpacked is read alike, whole or cut short", (context) => {
  const data = 'é"\\{'.repeat(3 << 20);
  const long = edit('"approaching"', JSON.stringify(data));
  const folder = scratch(context, { "a.gz": long, "cut.gz": long.subarray(0, -200), "bad.gz": long.map(flipLast) });
  const expected = JSON.stringify(readRecord(STORED)).replace('"approaching"', JSON.stringify(data));
  expect(JSON.stringify(readRecord(join(folder, "a.gz"))) === expected).toBe(true);
  expect(openRecord(join(folder, "cut.gz")).footer).toBeNull();
  expect(() => openRecord(join(folder, "bad.gz"))).toThrow("is damaged, or no record");
});

test("a folder's report is of one game, however its path was typed", (context) => {
  const folder = scratch(context, {
    "typed.tickhop.gz": edit('"scenario":"duel.ts"', '"scenario":"C:\\\\game\\\\duel.ts"'),
    "._typed.tickhop.gz": "macOS",
  });
  copyFileSync(STORED, join(folder, "first.tickhop.gz"));
  expect(readReport(folder).runs).toHaveLength(1);
  writeFileSync(join(folder, "other.tickhop.gz"), edit(/duel\.ts/g, "race.ts"));
  expect(() => readReport(folder)).toThrow("holds records of both duel.ts and race.ts");
});

const JUNK = ["null", "true", '"x"', '""', "-1", "0.5", "1e300", "[]", "[null]", "{}", '{"a":{}}', nested(20_000)];
const change = fc.tuple(fc.nat(), fc.constantFrom(undefined, ...JUNK));

/** Puts junk in the place of one value, at any depth, or takes it out. */
function changed(json, [place, junk]) {
  const values = [];
  const value = JSON.parse(json, (_, inner) => values.push(inner) && inner);
  let left = place % values.length;
  const marked = JSON.stringify(value, (_, inner) => (left-- === 0 ? junk && "JUNK" : inner));
  return marked?.replace('"JUNK"', junk) ?? "";
}

function worksOrIsRefused(...uses) {
  for (const use of uses) {
    try {
      use();
    } catch (error) {
      if (!(error instanceof TickhopError)) throw error;
    }
  }
}

function showAll(report) {
  const compared = withBaseline(report, { folder: "old", groups: report.groups });
  return [compared.runs.map(describeRun), summarise(compared), junitXml(compared), jsonText(pageOfReport(compared))];
}

test("a record with any byte flipped, or any value changed, is read or refused in words", (context) => {
  const file = join(scratch(context), "a.tickhop.gz");
  const { frames, footer } = readRecord(STORED);
  const flipped = fc
    .tuple(fc.nat(BYTES.length - 1), fc.nat(7))
    .map(([at, bit]) => BYTES.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte)));
  const line = fc.oneof(fc.constantFrom(0, 1, LINES.length - 1), fc.nat(LINES.length - 1));
  const edited = fc
    .tuple(line, change)
    .map(([at, how]) => gzipSync(`${LINES.with(at, changed(LINES[at], how)).join("\n")}\n`));
  const read = (bytes) => {
    writeFileSync(file, bytes);
    worksOrIsRefused(
      () => showAll(readReport(file)),
      () => describeState("", stateAt(openRecord(file), undefined)),
      () => pageOfRecording(readRecord(file)),
      () => {
        const check = new RecordCheck(openRecord(file), null, () => {});
        for (const line of [...frames, footer]) check.write(line);
      },
    );
  };
  fc.assert(fc.property(fc.oneof(flipped, edited, edited, edited), read), FUZZ);
});

test("so is a shard with any value changed, and one that an editor has saved is read", (context) => {
  const { result } = JSON.parse(LINES.at(-1));
  const shard = (index) => {
    const run = { ...result, settings: { ...result.settings, bots: 2, share: { first: index - 1, step: 2 } } };
    const sweep = { version: "1", files: "f", settings: "s" };
    return JSON.stringify({ index, count: 2, sweep, title: "t", plannedRuns: 1, error: null, runs: [run] }, null, 1);
  };
  const saved = `\ufeff${shard(2).replaceAll("\n", "\r\n")}`;
  const folder = scratch(context, { "shard-1-of-2.json": shard(1), "shard-2-of-2.json": saved });
  expect(mergeShards([folder]).runs).toMatchObject([{ measures: { deaths: 2 } }]);
  for (const name of ["a", "b"]) symlinkSync(folder, join(folder, name), "junction");
  expect(mergeShards([folder]).runs).toHaveLength(1);
  const merge = (how) => {
    writeFileSync(join(folder, "shard-1-of-2.json"), changed(shard(1), how));
    worksOrIsRefused(() => showAll(mergeShards([folder])));
  };
  fc.assert(fc.property(change, merge), FUZZ);
});
