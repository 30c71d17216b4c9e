import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

const OWN_CODE = dirname(dirname(fileURLToPath(import.meta.url))) + sep;

/** A line of a V8 stack that names a file: `at name (FILE:LINE:COLUMN)` or `at FILE:LINE:COLUMN`. */
const FRAME = /^ +at (?:.*? \(|async )?((?:file:|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/gm;

/** What was thrown, and the innermost line of the user's own code that led to it. */
export function blame(thrown: unknown): string {
  if (!(thrown instanceof Error)) return inspect(thrown, { breakLength: Number.POSITIVE_INFINITY });
  const message = thrown.message.replace(/\s+/g, " ").trim() || thrown.name;
  const line = usersLineOf(thrown);
  return line === undefined ? message : `${message} (${line})`;
}

/** `FILE:LINE`, or nothing if none of the user's code led to it. */
export function usersLineOf(thrown: unknown): string | undefined {
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  for (const [, place, line] of stack?.matchAll(FRAME) ?? []) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!file.startsWith(OWN_CODE) && !file.includes(`${sep}node_modules${sep}`)) return `${file}:${line}`;
  }
  return undefined;
}
