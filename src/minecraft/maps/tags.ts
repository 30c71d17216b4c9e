import { z } from "zod";
import { validate } from "../../core/validate.ts";

export const byteArray = z.instanceof(Uint8Array);
/** Eight bytes an entry, big-endian. */
export const longArray = z.instanceof(DataView);

/** Checks that the tags which a format needs are there, and of the right types. */
export function expectTags<Schema extends z.ZodType>(schema: Schema, tags: unknown): z.output<Schema> {
  return validate(schema, tags, "a tag is missing or wrong");
}
