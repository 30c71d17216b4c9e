import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { shown, TickhopError } from "./errors.ts";
import { copyVec, type Vec3 } from "./vec.ts";

/** Any object with a finite x, y and z, as a plain copy. */
export const vec3Schema = z.object({ x: z.number(), y: z.number(), z: z.number() });

/** The same as validating with `vec3Schema`, at a fraction of the cost: scripts ask for blocks by the thousand. */
export function validateVec3(value: Vec3, subject: string): Vec3 {
  const isGood = Number.isFinite(value?.x) && Number.isFinite(value.y) && Number.isFinite(value.z);
  return isGood ? copyVec(value) : validate(vec3Schema, value, subject);
}

export function validateText(value: string, subject: string): string {
  if (typeof value === "string") return value;
  throw new TickhopError(`${subject}: expected a text, not ${shown(value)}.`);
}

/** ` Did you mean "sprint"?`, or nothing if no known name is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const folded = typed.toLowerCase();
  if (known.length === 0) return "";
  const best = known.find((name) => name.toLowerCase() === folded) ?? closest(typed, known);
  return distance(folded, best.toLowerCase()) <= Math.max(2, typed.length / 3) ? ` Did you mean "${best}"?` : "";
}

/** Checks what a user passed. The error begins with `subject` and names the key at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, subject: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = causeOf(schema, value, result.error);
  const where = issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ` : "";
  throw new TickhopError(`${subject}: ${where}${issue.message}`);
}

/** The one issue to tell of, of those that `schema` has found with `value`. */
export function causeOf(schema: z.ZodType, value: unknown, error: z.ZodError): z.core.$ZodIssue {
  const { issues } = schema.safeParse(value, { error: explain }).error ?? error;
  // A misspelt key also makes the right one missing; the misspelling is the cause.
  return issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const known = Object.keys(issue.inst.shape);
  const [key] = issue.keys;
  return `unknown key ${JSON.stringify(key)}.${didYouMean(key, known) || ` Known keys: ${known.join(", ")}.`}`;
}
