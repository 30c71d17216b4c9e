import { copyFileSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, win32 } from "node:path";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { filesBelow } from "../../core/folders.ts";
import { validate } from "../../core/validate.ts";
import { BYTES_PER_MB } from "../limits.ts";
import { joinSwarms } from "../load/join-runs.ts";
import { RECORD_EXTENSION } from "../record/format.ts";
import type { RunResult } from "../result.ts";
import { type Report, reportOf } from "../sweep.ts";
import { SHARD_FILE, type ShardFile, shardFileSchema } from "./shard.ts";

/** The longest text that Node can write. */
const MAX_SHARD_MB = 512;
/** Of the missing shards, so many are named. */
const NAMED_SHARDS = 20;

const DIFFERENCES: Record<keyof ShardFile["sweep"], string> = {
  version: "version of tickhop",
  files: "scenario or map",
  settings: "choice of flags",
};

type Found = ShardFile & { path: string };

/** The report of a whole sweep, from its shards in these folders or below them. Their records are copied to `out`. */
export function mergeShards(folders: readonly string[], out?: string): Report {
  const shards = folders.flatMap(shardsIn).sort((a, b) => a.index - b.index);
  checkComplete(shards);
  const [{ title, plannedRuns, count }] = shards;
  const played = shards.flatMap((shard) => withRecords(shard, out));
  const runs = joinSwarms(played);
  const stopped = shards.find(({ error }) => error !== null);
  return reportOf(title, runs, plannedRuns, stopped ? `Shard ${stopped.index}/${count}: ${stopped.error}` : null);
}

function shardsIn(folder: string): Found[] {
  const paths = attempt(`read ${folder}`, () => filesBelow(folder)).filter((path) => SHARD_FILE.test(basename(path)));
  if (paths.length === 0) {
    throw new TickhopError(`The folder ${folder} holds no shard. Write one with: tickhop play --shard i/n --out DIR`);
  }
  return paths.sort().map((path) => {
    const parsed: unknown = attempt(`read ${path}`, () => readShard(path));
    return { ...validate(shardFileSchema, parsed, path), path };
  });
}

function readShard(path: string): unknown {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is no file.");
  if (stats.size > MAX_SHARD_MB * BYTES_PER_MB) throw new Error(`it is over the limit of ${MAX_SHARD_MB} MB.`);
  // The decoder drops a byte-order mark.
  return JSON.parse(new TextDecoder().decode(readFileSync(path)));
}

function attempt<Value>(what: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new TickhopError(`Cannot ${what}: ${messageOf(error)}`);
  }
}

function checkComplete(shards: readonly Found[]): void {
  const [first] = shards;
  const { count } = first;
  const byIndex = new Map<number, Found>();
  for (const shard of shards) {
    const differs = Object.entries(DIFFERENCES).find(
      ([key]) => Reflect.get(shard.sweep, key) !== Reflect.get(first.sweep, key),
    );
    const difference = shard.count === count ? differs?.[1] : "count of shards";
    if (difference) {
      throw new TickhopError(`${shard.path} is not of the same sweep as ${first.path}: it has another ${difference}.`);
    }
    const twin = byIndex.get(shard.index);
    if (twin) throw new TickhopError(`Shard ${shard.index}/${count} is there twice: ${twin.path} and ${shard.path}.`);
    byIndex.set(shard.index, shard);
  }
  const missing = [];
  for (let index = 1; index <= count && missing.length <= NAMED_SHARDS; index++) {
    if (!byIndex.has(index)) missing.push(missing.length < NAMED_SHARDS ? `${index}/${count}` : "and more");
  }
  if (missing.length === 1) throw new TickhopError(`Shard ${missing[0]} is missing.`);
  if (missing.length > 1) throw new TickhopError(`These shards are missing: ${missing.join(", ")}.`);
}

/** The folder has been carried over from another machine, with or without its records. */
function withRecords({ runs, path }: Found, out: string | undefined): RunResult[] {
  const home = dirname(path);
  if (out !== undefined) {
    // All of them, since a shard with several processes has more records than runs.
    for (const name of readdirSync(home).filter((name) => name.endsWith(RECORD_EXTENSION))) {
      const [from, to] = [resolve(home, name), resolve(out, name)];
      attempt(`copy ${from}`, () => copyNew(from, to));
    }
  }
  return runs.map((run) => {
    // This kind of path may have either slash.
    const name = win32.basename(run.record ?? "");
    return { ...run, record: name && existsSync(join(home, name)) ? resolve(out ?? home, name) : null };
  });
}

function copyNew(from: string, to: string): void {
  if (!existsSync(to)) copyFileSync(from, to);
  else if (!readFileSync(from).equals(readFileSync(to)))
    throw new Error(`${to} is another record. Give --out a new folder.`);
}
