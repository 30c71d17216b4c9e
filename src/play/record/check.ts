import { WALL_MEASURES } from "../measures.ts";
import type { Difference, RunResult } from "../result.ts";
import type { Footer, Frame, Header, OpenRecord, RecordSink } from "./format.ts";
import { type Moment, startTickOf, Trail } from "./playback.ts";

/** Compares the lines of a run, as they are made, with those of a record. */
export class RecordCheck implements RecordSink {
  difference: Difference | null = null;
  readonly #startTick: number;
  /** Only of a run that ended by itself, and is to be repeated to that end. */
  readonly #result: RunResult | null;
  /** The recorded frames that must agree, and the next of them. */
  readonly #due: Iterator<Frame, undefined>;
  #next: Frame | undefined;
  readonly #agreed = new Trail();

  /** `onEnd` is called at the first difference, or when all that can be compared has been. */
  constructor(
    { frames, footer }: OpenRecord,
    untilTick: number | null,
    private readonly onEnd: () => void,
  ) {
    const isWhole = untilTick === null && footer?.result && footer.result.ended !== "interrupted";
    this.#startTick = startTickOf(frames);
    this.#result = isWhole ? footer.result : null;
    this.#due = framesBefore(this.#startTick + (untilTick ?? Number.POSITIVE_INFINITY), frames, Boolean(isWhole));
    this.#next = this.#due.next().value;
  }

  write(line: Header | Frame | Footer): void {
    if (this.#isOver || "format" in line) return;
    this.difference = "end" in line ? this.#compareEnd(line) : this.#compare(line);
    if (this.#isOver) this.onEnd();
  }

  get #isOver(): boolean {
    return this.difference !== null || (!this.#result && !this.#next);
  }

  #compare(frame: Frame): Difference | null {
    const recorded = this.#next;
    const tick = frame.tick - this.#startTick;
    if (!recorded) return { tick, field: "the run", recorded: "over", replayed: "going on" };
    const text = JSON.stringify(repeatable(frame));
    const view = (last: Frame) => viewOf(this.#agreed.moment, last);
    const isSame = text === JSON.stringify(repeatable(recorded));
    const found = isSame ? null : firstDifference(view(repeatable(recorded)), view(JSON.parse(text)), "");
    this.#agreed.add(recorded);
    this.#next = this.#due.next().value;
    return found && { tick, ...found };
  }

  #compareEnd({ result }: Footer): Difference | null {
    const tick = result?.ticks ?? 0;
    if (this.#next) return { tick, field: "the run", recorded: "going on", replayed: "over" };
    const found = firstDifference(outcomeOf(this.#result), outcomeOf(result), "result");
    return found && { tick, ...found };
  }
}

/** The last frame of a run that was broken off lacks what would have followed in that tick, so it may be left out. */
function* framesBefore(endTick: number, frames: Iterable<Frame>, withLast: boolean): Generator<Frame, undefined> {
  let held: Frame | undefined;
  for (const frame of frames) {
    if (held) yield held;
    if (frame.tick >= endTick) return;
    held = frame;
  }
  if (held && withLast) yield held;
}

/** Without what depends on the machine. A failure's text may hold a path or a wall time. */
function repeatable({ costs: _, events = [], ...frame }: Frame): Frame {
  return { ...frame, events: events.filter(({ type }) => type !== "failure") };
}

/** As JSON has it, which knows no NaN and no -0. */
function outcomeOf(result: RunResult | null): unknown {
  if (!result) return null;
  const { seed, ticks, hash, bots, traffic } = result;
  const measures = Object.entries(result.measures).filter(([name]) => !WALL_MEASURES.includes(name));
  const parts = result.parts.map((part) => ({ ...part, stepMs: null }));
  return JSON.parse(
    JSON.stringify({ seed, ticks, hash, bots, traffic, parts, measures: Object.fromEntries(measures) }),
  );
}

/** The frame that follows a moment, with its figures by name, causes before effects. The hash names nothing, so is last. */
function viewOf(moment: Moment, frame: Frame): object {
  moment.apply(frame);
  const figures = [...moment.figures.values()].map((figure) => [
    figure.type === "player" ? figure.name : `${figure.type} ${figure.id}`,
    figure,
  ]);
  const { tick, inputs = {}, events, kinds, sections, blocks, hash } = frame;
  const timeline = Object.fromEntries(moment.values);
  return { tick, inputs, ...Object.fromEntries(figures), timeline, blocks, kinds, sections, events, hash };
}

function firstDifference(recorded: unknown, replayed: unknown, field: string): Omit<Difference, "tick"> | null {
  if (!(recorded instanceof Object && replayed instanceof Object)) {
    return recorded === replayed ? null : { field, recorded: recorded ?? null, replayed: replayed ?? null };
  }
  const keys = [...new Set([...Object.keys(recorded), ...Object.keys(replayed)])];
  for (const key of keys.sort((a, b) => Number(a === "hash") - Number(b === "hash"))) {
    const found = firstDifference(
      Reflect.get(recorded, key),
      Reflect.get(replayed, key),
      field ? `${field}.${key}` : key,
    );
    if (found) return found;
  }
  return null;
}

const MAX_SHOWN_LENGTH = 120;

export function explainDifference({ tick, field, recorded, replayed }: Difference): string {
  const shown = (value: unknown) => {
    const text = value === null ? "absent" : JSON.stringify(value);
    return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}...` : text;
  };
  const change = `${field} was ${shown(recorded)}, and is now ${shown(replayed)}`;
  return `The run differs from its record at tick ${tick}: ${change}. Has the scenario, the map or tickhop changed?`;
}
