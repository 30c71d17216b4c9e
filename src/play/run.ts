import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../core/errors.ts";
import { blame, usersLineOf } from "./blame.ts";
import type { Game, Room } from "./game.ts";
import type { RunSettings } from "./job.ts";
import { MAX_STALL_SECONDS } from "./limits.ts";
import { rampUp } from "./load/ramp.ts";
import { indexesOf } from "./load/share.ts";
import { explainMiss, judge } from "./measures.ts";
import type { Recorder } from "./record/recorder.ts";
import type { Ending, RunResult, ThresholdResult } from "./result.ts";
import { Tally } from "./tally.ts";

/** Wall time between two looks at a run, for progress and stalls. */
const WATCH_INTERVAL_MS = 100;

/** Ends a run as failed, in its own words: thrown by a room, or as the reason of an abort. */
export class RunFailure extends Error {}

export interface Progress {
  readonly settings: RunSettings;
  readonly phase: "loading" | "setting up" | "joining" | "playing";
  readonly joined: number;
  /** Of play so far. */
  readonly ticks: number;
  readonly seconds: number;
  readonly wallSeconds: number;
}

/** Where the processes of a swarm wait for each other: before their bots join, and before they play. */
export type MeetingPoint = "ready" | "joined";

export interface RunOptions {
  /** Stops the run where it is. It still gives a result, which is not a pass. */
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
  /** The run goes on from that point once this has settled. */
  readonly meet?: ((point: MeetingPoint) => Promise<void>) | undefined;
}

export interface PlayOptions extends RunOptions {
  /** `path` is where its lines go, if to a file. */
  readonly record?: { readonly recorder: Recorder; readonly path: string | null } | undefined;
  /** Up to this tick of play the room runs as fast as it can, and only then at the speed of its settings. */
  readonly liveFromTick?: number | undefined;
}

/** Plays one run to its end. It throws only if there is no way to run: no room, or no seat for even the first bot. */
export function playRun(game: Game, settings: RunSettings, options: PlayOptions): Promise<RunResult> {
  return new Run(game, settings, options).play();
}

class Run {
  readonly #tally: Tally;
  #room: Room | undefined;
  #phase: Progress["phase"] = "loading";
  /** When the run last got on. */
  #moved = { tick: 0, ms: 0 };
  #result: RunResult | undefined;
  /** The failure of bots that could not join. */
  #shortfall: string | undefined;
  #resolve: (result: RunResult) => void = () => {};

  constructor(
    private readonly game: Game,
    private readonly settings: RunSettings,
    private readonly options: PlayOptions,
  ) {
    this.#tally = new Tally(game.ticksPerSecond, options.record?.recorder ?? null);
  }

  async play(): Promise<RunResult> {
    const { signal } = this.options;
    const interrupt = () => {
      if (signal.reason instanceof RunFailure) this.#end("failed", signal.reason.message);
      else this.#end("interrupted", "Interrupted before the run was over.");
    };
    // A script's timer, or a promise that it did not await, fails its run instead of crashing the process.
    const catchStray = (error: unknown) => this.#end("failed", `Uncaught error: ${blame(error)}`);
    const watch = setInterval(() => this.#watch(), WATCH_INTERVAL_MS);
    signal.addEventListener("abort", interrupt);
    process.on("uncaughtException", catchStray).on("unhandledRejection", catchStray);
    try {
      return await new Promise((resolve, reject) => {
        this.#resolve = resolve;
        if (signal.aborted) interrupt();
        else this.#playPhases().catch(reject);
      });
    } finally {
      clearInterval(watch);
      await this.#room?.close();
      // Closing rejects whatever the scripts were waiting for. That is no failure, so let it pass unheard.
      await nextTurn();
      signal.removeEventListener("abort", interrupt);
      process.off("uncaughtException", catchStray).off("unhandledRejection", catchStray);
    }
  }

  async #playPhases(): Promise<void> {
    this.#enter("loading");
    const speed = this.options.liveFromTick === undefined ? this.settings.speed : null;
    const room = await this.game.start({ ...this.settings, speed }, this.#tally);
    if (this.#result) return room.close();
    this.#room = room;

    this.#enter("setting up");
    // The processes of a swarm have one world between them.
    if (!this.settings.share?.first) await this.#attempt("The setup", () => room.setUp());

    this.#enter("joining");
    if (!this.#result) await this.options.meet?.("ready");
    await this.#joinAll(room);
    if (!this.#result) await this.options.meet?.("joined");
    if (this.#result) return;

    this.#enter("playing");
    await this.#attempt("The game", () => this.#playScripts(room));
  }

  async #joinAll(room: Room): Promise<void> {
    const { seats } = this.#tally;
    const { joinsPerSecond } = room;
    const indexes = indexesOf(this.settings.bots, this.settings.share);
    let refusal: string | undefined;
    const join = async (index: number) => {
      try {
        seats.push(await room.join(index));
      } catch (error) {
        if (usersLineOf(error)) this.#end("failed", `A script threw as a bot joined: ${blame(error)}`);
        else if (index === 0) throw error;
        else refusal ??= messageOf(error);
      }
    };
    const isOver = () => this.#result !== undefined;
    if (joinsPerSecond) await rampUp({ indexes, joinsPerSecond, isOver }, join);
    else for (const index of indexes) if (!isOver() && refusal === undefined) await join(index);
    if (refusal === undefined) return;
    this.#shortfall = `Only ${seats.length} of ${indexes.length} bots could join: ${refusal}`;
    if (!joinsPerSecond || seats.length === 0) this.#end("failed");
  }

  async #playScripts(room: Room): Promise<void> {
    const ticks = Math.round(this.settings.seconds * this.game.ticksPerSecond);
    const running = new Set(room.scripts(ticks));
    this.#tally.beginPlay(room);
    const allReturned = Promise.all(
      [...running].map((script) => this.#attempt(script.name, script.play).then(() => running.delete(script))),
    );
    await Promise.race([allReturned, Promise.all([room.sleep(ticks), this.#goLive(room)])]);
    // Whatever else woke in the last tick still has its say.
    await room.hold(nextTurn());
    const late = [...running].find((script) => script.mustFinish);
    if (late) this.#end("time", `${late.name} had not returned when the ${this.settings.seconds} s were over.`);
    else this.#end(running.size > 0 ? "time" : "finished");
  }

  async #goLive(room: Room): Promise<void> {
    const { liveFromTick } = this.options;
    if (liveFromTick === undefined) return;
    await room.sleep(liveFromTick);
    room.setSpeed?.(this.settings.speed ?? "max");
  }

  async #attempt(name: string, work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#end("failed", error instanceof RunFailure ? error.message : `${name} threw: ${blame(error)}`);
    }
  }

  #enter(phase: Progress["phase"]): void {
    this.#phase = phase;
    this.#moved.ms = performance.now();
    if (!this.#result) this.#watch();
  }

  #watch(): void {
    const { elapsed, seats } = this.#tally;
    const phase = this.#phase;
    this.options.onProgress({ settings: this.settings, phase, joined: seats.length, ...elapsed });

    const ms = performance.now();
    if (phase === "playing" && this.#room && this.#room.tick > this.#moved.tick) {
      this.#moved = { tick: this.#room.tick, ms };
    }
    if (ms - this.#moved.ms < MAX_STALL_SECONDS * 1000) return;
    if (phase === "setting up") this.#end("failed", `The setup had not returned after ${MAX_STALL_SECONDS} s.`);
    if (phase === "playing") this.#end("failed", `A script held the game's clock for ${MAX_STALL_SECONDS} s.`);
  }

  /** Takes the result there and then, before another tick can pass. Only the first call counts. */
  #end(ended: Ending, failure?: string): void {
    if (this.#result) return;
    const { settings } = this;
    const { record } = this.options;
    const figures = this.#tally.finish();
    const own = [failure, this.#shortfall, ...(figures.load?.lapses ?? [])].filter((text) => text !== undefined);
    const failures = [...own, ...this.#tally.seats.flatMap((seat) => seat.failures())];
    // A run that was stopped early would miss thresholds for that reason alone.
    const thresholds = ended === "time" || ended === "finished" ? this.#judge(figures.measures, failures) : [];
    const verdict = { seed: settings.seed, passed: failures.length === 0, ended, failures };
    const hash = this.#room?.hash ?? null;
    const result = { ...verdict, hash, record: record?.path ?? null, settings, thresholds, ...figures };
    this.#result = result;
    try {
      for (const text of failures) record?.recorder.event({ type: "failure", bot: null, text });
      record?.recorder.end(result);
    } catch (error) {
      result.passed = false;
      failures.push(messageOf(error));
    }
    this.#resolve(result);
  }

  /** Adds a sentence to `failures` for each threshold that is missed. */
  #judge(measures: RunResult["measures"], failures: string[]): ThresholdResult[] {
    try {
      const results = judge(this.#room?.thresholds?.() ?? {}, measures);
      // A share of a swarm is judged with the others.
      if (this.settings.share) return results;
      for (const result of results) if (!result.passed) failures.push(explainMiss(result, Object.keys(measures)));
      return results;
    } catch (error) {
      failures.push(`The thresholds threw: ${blame(error)}`);
      return [];
    }
  }
}
