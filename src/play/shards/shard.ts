import { createHash } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { TickhopError } from "../../core/errors.ts";
import { listOf } from "../../core/lists.ts";
import type { GameFacts } from "../game.ts";
import type { RunJob } from "../job.ts";
import { indexesOf } from "../load/share.ts";
import { shareOf } from "../load/swarm.ts";
import { freePath } from "../record/folder.ts";
import { resultSchema } from "../result-schema.ts";
import { digestOf, inputFiles, ownVersion } from "./inputs.ts";

/** The `index`th of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const SHARD_FILE = /^shard-\d+-of-\d+(-\d+)?\.json$/;

/** What a shard leaves for `merge`. */
export const shardFileSchema = z.object({
  index: z.int().min(1),
  count: z.int().min(1),
  /** All shards of one sweep agree in these. */
  sweep: z.object({ version: z.string(), files: z.string(), settings: z.string() }),
  title: z.string(),
  /** Of all shards together. */
  plannedRuns: z.int(),
  error: z.string().nullable(),
  runs: listOf(resultSchema),
});

export type ShardFile = z.output<typeof shardFileSchema>;

/** A shard that is played into a folder again replaces nothing, and so is there twice. */
export function shardPath(folder: string, { index, count }: Shard): string {
  return freePath(join(folder, `shard-${index}-of-${count}`), ".json");
}

/** A shard plays its share of the runs. On a server, it plays its share of each run's bots. */
export function jobsOfShard(jobs: readonly RunJob[], { index, count }: Shard, { swarms }: GameFacts): RunJob[] {
  const share = { first: index - 1, step: count };
  if (!swarms) return indexesOf(jobs.length, share).map((place) => jobs[place]);
  if (jobs.some(({ settings }) => settings.bots < count)) {
    throw new TickhopError(`On a server the shards share out the bots, so ${count} shards need ${count} bots or more.`);
  }
  return count === 1 ? [...jobs] : jobs.map((job) => shareOf(job, share));
}

/** What tells one sweep from another, on whichever machine and in whichever folder it is played. */
export async function identifySweep(jobs: readonly RunJob[], facts: GameFacts): Promise<ShardFile["sweep"]> {
  const [{ game }] = jobs;
  const options = Object.entries(game.options).filter(([name]) => !facts.paths?.[name]);
  // A speed never changes what happens.
  const plan = jobs.map(({ settings }) => ({ ...settings, speed: null }));
  const settings = createHash("sha256")
    .update(JSON.stringify([options, plan]))
    .digest("hex");
  return { version: ownVersion(), files: await digestOf(inputFiles(game, facts)), settings };
}
