import { createReadStream } from "node:fs";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { JsonOutline } from "../../core/json-outline.ts";
import { reading, tooLarge } from "./files.ts";
import { MAX_DEPTH, MAX_JSON_BYTES } from "./limits.ts";

/** Ample for a file that people write: a course of as many commands, or settings. */
const MAX_VALUES = 200_000;

/** Reads a course, a grid map or settings, from a file or a pipe. */
export function readJson(path: string, maxValues = MAX_VALUES): Promise<unknown> {
  return reading(path, async () => {
    // The decoder drops a byte order mark.
    const text = new TextDecoder().decode(await readWithinLimit(path));
    // A value of three bytes can take sixty once parsed, so the size alone does not bound the memory.
    const outline = new JsonOutline(MAX_DEPTH);
    outline.add(Buffer.from(text));
    if (outline.fault === "too deep") throw new TickhopError(`it is nested over the limit of ${MAX_DEPTH} deep.`);
    if (outline.marks > maxValues) throw new TickhopError(`it holds more than the limit of ${maxValues} values.`);
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new TickhopError(`it is not JSON in UTF-8 (${messageOf(error)}).`);
    }
  });
}

async function readWithinLimit(path: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of createReadStream(path)) {
    size += piece.length;
    if (size > MAX_JSON_BYTES) throw tooLarge(MAX_JSON_BYTES);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}
