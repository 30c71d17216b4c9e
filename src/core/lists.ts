// Schemas that stop at the first bad entry. zod's own go on to describe every one, and a file can hold millions.
import { z } from "zod";
import { causeOf } from "./validate.ts";

export function listOf<Entry extends z.ZodType>(entry: Entry) {
  return z
    .custom<unknown[]>(Array.isArray, "expected a list")
    .transform((list, context) => readEach(entry, list, context, (index) => index));
}

/** Whether it is an object whose keys are names. */
export function isKeyed(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** An object whose keys are any names, as pairs of a name and its entry. */
export function entriesOf<Entry extends z.ZodType>(entry: Entry) {
  return z.custom<Record<string, unknown>>(isKeyed, "expected entries by name").transform((keyed, context) => {
    const names = Object.keys(keyed);
    const values = names.map((name) => keyed[name]);
    return readEach(entry, values, context, (index) => names[index]).map((read, at) => [names[at], read] as const);
  });
}

/** The same, as an object. */
export function byName<Entry extends z.ZodType>(entry: Entry) {
  return entriesOf(entry).transform((entries) => Object.fromEntries(entries));
}

function readEach<Entry extends z.ZodType>(
  entry: Entry,
  values: readonly unknown[],
  context: z.RefinementCtx,
  keyAt: (index: number) => PropertyKey,
): z.output<Entry>[] {
  const entries: z.output<Entry>[] = [];
  for (const value of values) {
    const result = entry.safeParse(value);
    if (!result.success) {
      const { message, path } = causeOf(entry, value, result.error);
      context.addIssue({ code: "custom", message, path: [keyAt(entries.length), ...path] });
      break;
    }
    entries.push(result.data);
  }
  return entries;
}
