import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { messageOf, TickhopError } from "../core/errors.ts";
import { jsonText } from "../report/json.ts";
import { printable } from "../report/text.ts";
import { writeWhole } from "../report/write.ts";
import { textFlag } from "./flags.ts";
import { SCENARIO, testFile } from "./init-files.ts";
import { writeResult } from "./output.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a small minigame and its play-test into this project; it overwrites nothing")
    .argument("[folder]", "where to put them", textFlag, "playtests")
    .option("--json", "print { written, kept }")
    .action(init);
}

function init(folder: string, { json }: { json?: boolean }): void {
  // Searched as text, so that a package.json with a fault in it is no obstacle.
  const manifest = existsSync("package.json") ? readFileSync("package.json", "utf8") : "";
  const hasVitest = /"vitest"\s*:/.test(manifest);
  const scenario = join(folder, "race.ts");
  // Node 20 runs no TypeScript by itself.
  const test = join(folder, hasVitest ? "race.test.ts" : "race.test.mjs");
  const files = { [scenario]: SCENARIO, [test]: testFile(hasVitest ? "vitest" : "node:test") };
  const written = Object.keys(files).filter((path) => writeIfNew(folder, path, files[path]));
  const kept = Object.keys(files).filter((path) => !written.includes(path));

  const lines = [
    ...written.map((path) => `Wrote ${path}`),
    ...kept.map((path) => `Kept ${path}, which was there already`),
    "",
    ...(/"tickhop"\s*:/.test(manifest)
      ? []
      : ["The test imports tickhop, so add that to this project's devDependencies."]),
    `Test it:  ${hasVitest ? "npx vitest run" : "node --test"} ${asWord(test)}`,
    `Watch it: npx tickhop play ${asWord(scenario)} --watch`,
  ];
  writeResult(json ? jsonText({ written, kept }) : `${lines.map(printable).join("\n")}\n`);
}

function writeIfNew(folder: string, path: string, text: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    writeWhole(path, text, "wx");
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall === "open") return false;
    throw new TickhopError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

function asWord(path: string): string {
  return /\s/.test(path) ? `"${path}"` : path;
}
