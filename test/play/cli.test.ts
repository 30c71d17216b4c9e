import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { envFlag, numberFlag, rangeFlag, speedFlag, stallFlag, textFlag, timeFlag } from "../../src/cli/flags.ts";
import { makeProgram } from "../../src/cli/program.ts";
import { shardFlag, startFlag } from "../../src/cli/scale-flags.ts";
import { checkScenario } from "../../src/minecraft/room/scenario.ts";
import { importScenario } from "../../src/play/scenario-file.ts";
import { planSweep } from "../../src/play/sweep.ts";
import { keepReport } from "../../src/report/write.ts";
import { cli, example, play, ROOT, scratch, startCli } from "./helpers.ts";

const FLOOR = 'setup: ({ game }) => game.command("fill 0 63 0 9 63 9 stone")';

describe.concurrent("the command", () => {
  test("prints a table with a row for each bot", async ({ expect }) => {
    const { code, stdout, stderr } = await cli("play", "--bots", "2", "--seconds", "5");
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/2 bots, seed 1: played its 0:05.*Bot1.*Bot2.*Passed: roaming on meadow/s);
  });

  test("keeps stdout for the JSON, starts each run afresh, and exits whatever is left open", async (context) => {
    const folder = scratch(context, {
      "noisy.mjs": `import { defineScenario } from "tickhop";
        let runs = 0;
        setInterval(() => {}, 1000);
        export default defineScenario({ ${FLOOR}, run() { console.log("run", ++runs); process.stdout.write("raw\\n"); } });`,
    });
    const out = join(folder, "out");
    const { code, stdout, stderr } = await cli(
      "play",
      join(folder, "noisy.mjs"),
      "--seed",
      "1-2",
      "--jobs",
      "1",
      "--json",
      "--out",
      out,
    );
    expect(code).toBe(0);
    expect(JSON.parse(stdout).runs.map((run) => run.seed)).toEqual([1, 2]);
    expect(stderr).toContain("run 1\nraw\nrun 1\nraw\n");
    expect(readFileSync(join(out, "report-1.json"), "utf8")).toBe(stdout);
  });

  test("fails a run for an error that nothing awaited, with its file and line", async (context) => {
    const folder = scratch(context, {
      "stray.ts": `type Unused = { spans: "three"
        lines: true
        };
        async function helper(): Promise<Unused> { throw new Error("\\u001b[2Jlost"); }
        export default { ${FLOOR}, async run({ game }) { helper(); await game.sleep(5); } };`,
    });
    const { code, stdout } = await cli("play", join(folder, "stray.ts"));
    expect(code).toBe(1);
    expect(stdout).toMatch(/FAILED: Uncaught error: \\u001b\[2Jlost \(.*stray\.ts:4\)/);
  });

  test("does not pass a scenario that ends the process", async (context) => {
    const folder = scratch(context, { "quit.js": `export default { ${FLOOR}, run: () => process.exit(0) };` });
    const { code, stdout } = await cli("play", join(folder, "quit.js"), "--json");
    expect([code, JSON.parse(stdout).passed]).toEqual([1, false]);
  });

  test.skipIf(process.platform === "win32")("reports after Ctrl-C, and not as a pass", async (context) => {
    const folder = scratch(context, {
      "long.js": `export default { ${FLOOR}, async run({ game, ticks }) {
        await game.sleep(2); console.log("playing"); await game.sleep(ticks - 2); } };`,
    });
    const { child, ended } = startCli(
      "play",
      join(folder, "long.js"),
      "--speed",
      "1",
      "--seed",
      "1-3",
      "--jobs",
      "1",
      "--json",
    );
    await once(child.stderr, "data");
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      passed: false,
      runs: [{ ended: "interrupted", bots: [{ name: "Bot1" }] }],
    });
  });

  test.for([
    [["--bots", "0"], "from 1 to 1000"],
    [["--bots", "1001"], "One process plays from 1 to 1000 bots"],
    [["--junit", "a".repeat(300)], "ENAMETOOLONG"],
    [["--junit", "a.xml", "--html", "./a.xml"], "the same file"],
    [["--skill", '{"spreadRadian":1}'], 'Did you mean "spreadRadians"?'],
    [["--secnds", "5"], "Did you mean --seconds?"],
    [["--map", "meadow", "--server", "127.0.0.1:25565"], "cannot be used with"],
    [["--map", "no\u001bsuch"], "no such file or folder"],
  ])("refuses %j in one line", async ([args, cause]) => {
    const { code, stdout, stderr } = await cli("play", ...args, "--json");
    expect(code).toBe(2);
    expect(stderr).toMatch(/^tickhop: \P{Cc}+\n$/u);
    expect(JSON.parse(stdout)).toEqual({ passed: false, error: expect.stringContaining(cause) });
  });
});

/** Every command that does something, with the words that name it. */
function commandsIn(parent, words = []) {
  if (parent.commands.length === 0) return [[words, parent]];
  return parent.commands.flatMap((command) => commandsIn(command, [...words, command.name()]));
}

test("every flag of every command refuses nonsense before anything runs", () => {
  const NOT_TEXT = ["", " ", "--json"];
  const NOT_NUMBER = [...NOT_TEXT, "abc", "-1", "NaN", "Infinity", "1e3", "0x10", "5s", "3-1", "1,5", "9".repeat(400)];
  const program = makeProgram().hook("preAction", () => expect.unreachable("the command was run"));
  let checked = 0;
  for (const [words, command] of commandsIn(program)) {
    // A queue's URL is checked later, by code that does not quote it.
    for (const { long, flags } of command.options.filter(
      ({ long, flags }) => /[<[]/.test(flags) && long !== "--queue",
    )) {
      const isText = /[<[](path|file|dir|name|version|json\|none|host:port|address)[>\]]/.test(flags);
      for (const typed of isText ? NOT_TEXT : NOT_NUMBER) {
        const parse = () => program.parse([...words, `${long}=${typed}`], { from: "user" });
        expect(parse, `${words.join(" ")} ${long}=${typed}`).toThrow(/^error: option .* is invalid\. .+$/);
        checked++;
      }
    }
  }
  expect(checked).toBeGreaterThan(400);
});

test("a scenario with a byte-order mark, CRLF and an odd name loads", async (context) => {
  const folder = scratch(context, { "Моя 游戏.TS": "\ufeffconst text: string = `é\r\n`;\r\nexport default { text };" });
  expect(await importScenario(join(folder, "Моя 游戏.TS"), {})).toEqual({ text: "é\n" });
});

test("the environment may give the skill and the aim zone, below the flags", (context) => {
  vi.stubEnv("BOT_SKILL", "none").stubEnv("BOT_AIM_ZONE", "head");
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const command = makeProgram().commands.find((command) => command.name() === "play");
  command.action(() => {}).parse(["--aim-zone", "legs"], { from: "user" });
  expect(command.opts()).toMatchObject({ skill: "none", aimZone: "legs" });
});

test("flags take what they say and nothing else", () => {
  expect(["4", "1-4", "2-2"].map(rangeFlag(1, 9))).toEqual([
    { from: 4, to: 4 },
    { from: 1, to: 4 },
    { from: 2, to: 2 },
  ]);
  for (const typed of ["", "0", "10", "3-1", "1-", "-1", "1.5", "1-2-3", "1,2", "0x2", "two"]) {
    expect(() => rangeFlag(1, 9)(typed), typed).toThrow("from 1 to 9");
  }
  for (const typed of ["", "0", "-1", "abc", "5s", "NaN", "Infinity", "1e1", "61"]) {
    expect(() => numberFlag(1, 60)(typed), typed).toThrow("from 1 to 60");
  }
  expect(["max", "0.5", "8"].map(speedFlag)).toEqual(["max", 0.5, 8]);
  expect(() => textFlag("--json")).toThrow("missing");
  expect(() => planSweep({ from: 1, to: 2 }, { from: 0, to: 4e9 }, {})).toThrow("The limit is 10000");
  expect(["90", "1:30", "1:00:01.5"].map(timeFlag)).toEqual([90, 90, 3601.5]);
  for (const typed of ["", "1:5", "1:60", "-1", ":30"]) expect(() => timeFlag(typed), typed).toThrow("such as 1:30");
  expect(stallFlag("300/5")).toEqual({ stallMs: 300, stallEverySeconds: 5 });
  for (const typed of ["", "5000/5", "300/0", "1s"]) expect(() => stallFlag(typed), typed).toThrow("300/5");
  expect(envFlag("B=x=y", envFlag("A="))).toEqual({ A: "", B: "x=y" });
  expect(envFlag("\ufeffA=é\r")).toEqual({ A: "é" });
  expect(() => envFlag("A")).toThrow("NAME=VALUE");
  expect(shardFlag(" 2/3")).toEqual({ index: 2, count: 3 });
  for (const typed of ["", "0/3", "4/3", "1", "1/0", "1/2/3", "1.5/3"]) expect(() => shardFlag(typed)).toThrow("i/n");
  const now = Math.round(Date.now() / 1000) * 1000;
  const iso = new Date(now).toISOString();
  expect([iso, String(now / 1000)].map(startFlag)).toEqual([now, now]);
  for (const typed of ["", "60", "noon", iso.slice(0, -1), String(now)]) expect(() => startFlag(typed)).toThrow("ISO");
});

test.for([
  [{ server: "127.0.0.1:1", speed: "max" }, "cannot do --speed max"],
  [{ server: "127.0.0.1:1", invulnerable: true }, "cannot do --invulnerable"],
  [{ aimZone: "hed" }, 'Did you mean "head"?'],
  [{ skill: "none" }, "are for fighters"],
])("a room refuses %j", async ([settings, cause]) => {
  await expect(play(undefined, settings)).rejects.toThrow(cause);
});

test.for([
  ["export default { secnds: 5 };", 'Did you mean "seconds"?'],
  ["export default { bots: 1.5 };", "bots: "],
  ["export default { *run() {} };", "run: expected a plain or async function"],
  ["export default { bot: { weapon: [] } };", 'Did you mean "weapons"?'],
  ["export default { thresholds: { wave: { min: 3, max: 2 } } };", "thresholds: wave: min is above max"],
  ["export const bots = 2;", "has no default export"],
  ["\nexport default {", /Cannot load the scenario .*bad\.ts:2/],
  ["\n\nnull.x;", /Cannot load the scenario .*bad\.ts:3\)/],
])("the scenario %j is refused", async ([text, cause], context) => {
  const file = join(scratch(context, { "bad.ts": text }), "bad.ts");
  await expect(importScenario(file, {}).then((exported) => checkScenario(exported, file))).rejects.toThrow(cause);
});

test.for(["patrol.ts", "race.ts"])("examples/%s passes", async (name) => {
  const scenario = await example(name);
  const run = await play(scenario, { bots: scenario.bots, seconds: scenario.seconds });
  expect(run.failures).toEqual([]);
  for (const bot of run.bots) expect(bot.goals).not.toEqual([]);
});

test("a report never overwrites an earlier one", (context) => {
  const folder = scratch(context, { "report-1.json": "mine" });
  expect(keepReport(folder, {})).toBe(join(folder, "report-2.json"));
  expect(readFileSync(join(folder, "report-1.json"), "utf8")).toBe("mine");
});

test("on a full disk a command says so in a line, and leaves no part of a file", (context) => {
  const folder = scratch(context);
  const withNoRoom = (words) => {
    const script = `ulimit -f 0; exec "$0" "$1" ${words}`;
    const args = ["-c", script, process.execPath, join(ROOT, "dist/cli/main.js")];
    const { status, stderr } = spawnSync("sh", args, { cwd: folder, encoding: "utf8" });
    return [status, stderr];
  };
  expect(withNoRoom("init new")).toEqual([2, expect.stringMatching(/^tickhop: Cannot write new.race\.ts: .*\n$/)]);
  expect(readdirSync(join(folder, "new"))).toEqual([]);
  const lost = expect.stringMatching(/^tickhop: Cannot write to standard output: .*\n$/);
  expect(withNoRoom("--version > out.txt")).toEqual([2, lost]);
});
