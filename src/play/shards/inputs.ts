import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { filesBelow } from "../../core/folders.ts";
import { inPackage } from "../../core/package.ts";
import type { GameFacts } from "../game.ts";
import type { GameSpec } from "../job.ts";

/** A quoted relative path after `from`, `import`, `import(`, `require(` or `new URL(`. */
const RELATIVE_IMPORT = /\b(?:from|import|require|URL)\s*\(?\s*["'`](\.\.?(?:\/[^"'`\n]*)?)["'`]/g;
const SOURCE_FILE = /\.[cm]?[jt]sx?$/i;
/** What a loader tries after a path as it is written. */
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"];

/** The absolute paths of all that a game is played from: the scenario, such as its map, and what they import by path. */
export function inputFiles(
  { folder, scenario }: GameSpec,
  { paths = {} }: GameFacts,
  extras: readonly string[] = [],
): string[] {
  try {
    const named = [...(scenario === null ? [] : [scenario]), ...Object.values(paths), ...extras];
    const files = new Set(named.flatMap((path) => filesAt(resolve(folder, path))));
    // The set grows as it is walked.
    for (const file of files) for (const imported of importsOf(file)) files.add(imported);
    return [...files];
  } catch (error) {
    throw new TickhopError(`Cannot read the game's files: ${messageOf(error)}`);
  }
}

/** A fingerprint of what the files hold, wherever they lie. */
export async function digestOf(files: readonly string[]): Promise<string> {
  const all = createHash("sha256");
  for (const file of files) {
    const one = createHash("sha256");
    // Git on Windows checks sources out with other line ends, and the decoder drops a byte-order mark.
    if (SOURCE_FILE.test(file)) one.update(new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n"));
    else for await (const chunk of createReadStream(file)) one.update(chunk);
    all.update(one.digest());
  }
  return all.digest("hex");
}

/** Runs are the same only under the same code. */
export function ownVersion(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}

function importsOf(file: string): string[] {
  if (!SOURCE_FILE.test(file)) return [];
  return [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].flatMap(([, written]) => {
    const path = resolve(dirname(file), written);
    // TypeScript has a source imported by the name of its output.
    return [...ENDINGS.map((ending) => resolve(path + ending)), path.replace(/js$/, "ts")].find(isFile) ?? [];
  });
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return filesBelow(path).sort().filter(isFile);
}
