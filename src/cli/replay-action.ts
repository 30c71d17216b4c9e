import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { TickhopError } from "../core/errors.ts";
import type { RunJob, Speed } from "../play/job.ts";
import { DEFAULT_SECONDS, MAX_SECONDS } from "../play/limits.ts";
import { explainDifference } from "../play/record/check.ts";
import { openRecord } from "../play/record/file.ts";
import { cutShort, newRecordFolder, recordPath } from "../play/record/folder.ts";
import type { OpenRecord } from "../play/record/format.ts";
import { type State, stateAt } from "../play/record/state.ts";
import { clockTime } from "../report/format.ts";
import { jsonText } from "../report/json.ts";
import { describeState } from "../report/state-text.ts";
import { printable } from "../report/text.ts";
import { prepareFolder } from "../report/write.ts";
import { ExitCode, writeResult } from "./output.ts";
import { showReport, sweepOnTerminal, withPool } from "./play-sweep.ts";

interface ReplayFlags {
  /** In seconds. */
  at?: number;
  scenario?: string;
  json?: boolean;
}

export function showState(file: string, { at, json }: ReplayFlags): void {
  const recording = openRecord(file);
  const state = stateAt(recording, at);
  if (!recording.footer) {
    console.error(
      `tickhop: The record is cut short after ${clockTime(stateAt(recording, undefined).seconds)} of play.`,
    );
  }
  writeResult(json ? jsonText(state) : `${describeState(recording.header.title, state)}\n`);
}

export async function check(file: string, flags: ReplayFlags): Promise<void> {
  const recording = openRecord(file);
  // This also finds damage, before the run would take it for a fault of its own.
  const end = stateAt(recording, flags.at);
  const ticks = end.tick;
  const recorded = jobOf(file, recording, end, flags);
  const isWhole = flags.at === undefined;
  // With no cap, a run that reached its own can be checked as far as it got.
  const job: RunJob = {
    ...recorded,
    settings: { ...recorded.settings, speed: null },
    heapMb: null,
    repeats: { record: resolve(file), untilTick: isWhole ? null : ticks, playsOn: false },
  };
  const { runs } = await withPool(flags.json === true, (pool) =>
    sweepOnTerminal([job], (job, options) => pool.play(job, options), { title: file, lanes: 1, quiet: true }),
  );
  const { difference, hash, failures } = runs[0];
  if (difference === undefined) throw new TickhopError(`The check did not come to an end. ${failures[0]}`);
  if (!difference && isWhole && !recording.footer) {
    throw new TickhopError(`${cutShort(file)} The ${clockTime(end.seconds)} that it holds repeat exactly.`);
  }
  const time = (tick: number) => clockTime(tick / recording.header.ticksPerSecond);
  const verdict = difference
    ? `FAILED at ${time(difference.tick)}: ${explainDifference(difference)}`
    : `Passed: ${recording.header.title} repeats exactly, for ${ticks} ticks (${time(ticks)}).`;
  const result = {
    passed: !difference,
    ticks: difference?.tick ?? ticks,
    hash: isWhole && !difference ? hash : null,
    difference,
  };
  writeResult(flags.json ? jsonText(result) : `${printable(verdict)}\n`);
  process.exitCode = difference ? ExitCode.CheckFailed : ExitCode.Passed;
}

export async function playOn(
  file: string,
  flags: ReplayFlags & { seconds?: number; speed?: Speed; out?: string },
): Promise<void> {
  const { json = false, out } = flags;
  const recording = openRecord(file);
  const end = stateAt(recording, flags.at);
  const { tick: untilTick, seconds: liveAt } = end;
  const recorded = jobOf(file, recording, end, flags);
  const { title, ticksPerSecond } = recording.header;
  const rest = recorded.settings.seconds - liveAt;
  const seconds = liveAt + (flags.seconds ?? (rest * ticksPerSecond >= 1 ? rest : DEFAULT_SECONDS));
  if (seconds > MAX_SECONDS) throw new TickhopError(`That makes a run of ${seconds} s. The limit is ${MAX_SECONDS}.`);
  const settings = { ...recorded.settings, seconds, speed: flags.speed ?? recorded.settings.speed };
  if (out !== undefined) prepareFolder(out);
  const record = recordPath(out ?? newRecordFolder(), settings);
  const job: RunJob = { ...recorded, settings, record, repeats: { record: resolve(file), untilTick, playsOn: true } };
  const sweep = { title: `${title}, live from ${clockTime(liveAt)}`, lanes: 1, quiet: json };
  showReport(
    await withPool(json, (pool) => sweepOnTerminal([job], (job, options) => pool.play(job, options), sweep)),
    json,
  );
}

function jobOf(file: string, { header: { job } }: OpenRecord, { hash }: State, { scenario }: ReplayFlags): RunJob {
  if (!job)
    throw new TickhopError(`${file} was not recorded by tickhop play, so it can be viewed but not played again.`);
  if (hash === null) {
    throw new TickhopError(
      `${file} has no hashes. A run on a real server, or in a room without the hooks step and hash, can only be viewed.`,
    );
  }
  const game = {
    ...job.game,
    // As for a record that was fetched from CI.
    folder: existsSync(job.game.folder) ? job.game.folder : process.cwd(),
    scenario: scenario === undefined ? job.game.scenario : resolve(scenario),
  };
  return { ...job, record: null, game };
}
