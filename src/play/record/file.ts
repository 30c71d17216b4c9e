import { TickhopError } from "../../core/errors.ts";
import { validate } from "../../core/validate.ts";
import { MAX_NESTING } from "../limits.ts";
import { FORMAT, FORMAT_VERSION, type Frame, type OpenRecord, type Recording } from "./format.ts";
import { type Line, Lines } from "./lines.ts";
import { footerSchema, frameSchema, headerSchema } from "./schemas.ts";

/** Unpacked. Frames take several times their text's size, so less is allowed where all are held at once. */
const MAX_OPEN_MB = 1024;
const MAX_HELD_MB = 256;

/** Reads a record, or as much as there is of one that was cut short. */
export function readRecord(path: string): Recording {
  const record = openRecord(path, MAX_HELD_MB);
  return { ...record, frames: [...record.frames] };
}

/** The same, but a frame is parsed only when it is reached, and a damaged one throws then. */
export function openRecord(path: string, mostMb = MAX_OPEN_MB): OpenRecord {
  const lines = new Lines(path, mostMb);
  const [firstLine] = lines.between(0, lines.end);
  if (!firstLine) throw new TickhopError(`The record ${path} is cut short: not even its first line is whole.`);
  const first = parseLine(firstLine);
  checkFormat(first, path);
  const header = validate(headerSchema, first, damageAt("line 1", path));

  const lastStart = Math.max(lines.lastStart, firstLine.end);
  const [lastLine] = lines.between(lastStart, lines.end);
  const last = lastLine && parseLine(lastLine);
  const footer = last?.end ? validate(footerSchema, last, damageAt("its last line", path)) : null;
  const frames = () => framesIn(lines.between(firstLine.end, footer ? lastStart : lines.end), path);
  return { header, footer, frames: { [Symbol.iterator]: frames } };
}

/** This comes before any other check, since another version may differ in all else. */
function checkFormat(header: Record<string, unknown> | undefined, path: string): void {
  if (header?.format !== FORMAT) throw new TickhopError(`${path} is not a tickhop record.`);
  const { version } = header;
  if (typeof version !== "number" || version <= FORMAT_VERSION) return;
  throw new TickhopError(
    `The record ${path} is in a newer format, version ${version}. This tickhop reads version ${FORMAT_VERSION}: update it.`,
  );
}

function* framesIn(lines: Iterable<Line>, path: string): Generator<Frame> {
  let [number, lastTick] = [1, -1];
  for (const line of lines) {
    const damage = damageAt(`line ${++number}`, path);
    if (!line.text) throw new TickhopError(`${damage}: it is no JSON object, or is nested over ${MAX_NESTING} deep.`);
    const frame: unknown = parseLine(line);
    const { tick } = validate(frameSchema, frame, damage);
    if (tick <= lastTick) throw new TickhopError(`${damage}: tick ${tick} follows tick ${lastTick}.`);
    lastTick = tick;
    // Not the checked copy, whose keys are in another order than a replay's.
    yield frame as Frame;
  }
}

/** Undefined if it is no JSON. */
function parseLine({ text }: Line): Record<string, unknown> | undefined {
  try {
    return text ? JSON.parse(text.toString()) : undefined;
  } catch {
    return undefined;
  }
}

function damageAt(place: string, path: string): string {
  return `The record ${path} is damaged at ${place}`;
}
