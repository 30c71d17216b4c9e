import { z } from "zod";
import { byName, listOf } from "../core/lists.ts";
import { settingsSchema } from "./job-schema.ts";
import type { RunResult } from "./result.ts";

/** A run's result that comes from a file. It is built when it is first used. */
export const resultSchema: z.ZodType<RunResult> = z.lazy(() => {
  const text = z.string();
  // JSON writes null for a figure that is not finite.
  const number = z.preprocess((value) => value ?? Number.NaN, z.number().or(z.nan()));
  const count = z.int().min(0);
  const figures = byName(number);
  const pos = z.object({ x: number, y: number, z: number });
  const amounts = byName(z.object({ count: number, bytes: number.nullable() }));
  const traffic = z.object({ down: amounts, up: amounts });
  const rate = z.object({ mean: number, peak: number });

  const bot = z.object({
    name: text,
    moves: number,
    walked: number,
    corrections: number,
    goals: listOf(z.object({ pos, tick: number })),
    failedGoals: number,
    shots: number,
    hits: number,
    damageDealt: number,
    damage: number,
    deaths: number,
    health: number,
    pos,
    commands: figures,
    traffic,
  });
  const part = z.object({
    labels: byName(text.or(z.number())),
    startSeconds: number,
    seconds: number,
    counters: figures,
    peaks: figures,
    stepMs: z.object({ mean: number, max: number }).nullable(),
    messagesPerSecond: rate,
    bytesPerSecond: rate.nullable(),
  });
  const bound = number.nullable();
  const threshold = z.object({ measure: text, min: bound, max: bound, value: bound, passed: z.boolean() });
  const percentiles = { p50: number, p95: number, p99: number, max: number };
  const load = z.object({
    lapses: listOf(text),
    processes: count,
    playBeganAt: number,
    kicks: figures,
    refusals: figures,
    throttled: count,
    serverTickRate: z.object({ mean: number, lowest: number, target: number }).nullable(),
    busyShare: number,
    chunks: listOf(z.number()),
    verdict: z.enum(["kept-up", "server-behind", "unknown", "invalid"]),
  });

  return z.object({
    seed: count,
    passed: z.boolean(),
    ended: z.enum(["time", "finished", "failed", "interrupted"]),
    failures: listOf(text),
    hash: text.nullable(),
    record: text.nullable(),
    settings: settingsSchema,
    thresholds: listOf(threshold),
    ticks: count,
    seconds: z.number(),
    wallSeconds: z.number(),
    bots: listOf(bot),
    parts: listOf(part),
    whole: part.nullable(),
    measures: figures,
    traffic,
    histograms: byName(z.object({ count, mean: number, ...percentiles, encoded: text })),
    load: load.optional(),
  });
});
