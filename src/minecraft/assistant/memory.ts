import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { listOf } from "../../core/lists.ts";
import { validate } from "../../core/validate.ts";
import { copyVec, type Vec3 } from "../../core/vec.ts";
import { Failure } from "../../mind/task.ts";
import { positionSchema } from "../tasks/options.ts";
import { plainName } from "../world/versions.ts";
import type { Box } from "./cells.ts";
import { fold } from "./orders/words.ts";

const VERSION = 1;
const MAX_PLACES = 500;
/** The oldest are forgotten first. Most builds are still known by their blocks. */
const MAX_BUILDS = 500;
/** Five times what the most places and builds take. */
const MAX_FILE_BYTES = 1_000_000;

export interface Place extends Vec3 {
  readonly name: string;
  readonly world: string;
}

// Strict throughout: a key that it does not know would be lost at the next change.
const cornerSchema = z.strictObject(positionSchema.shape);
const worldSchema = z.string().transform((world) => plainName(fold(world)));
const contentsSchema = z.strictObject({
  version: z.literal(VERSION),
  places: listOf(z.strictObject({ name: z.string(), world: worldSchema, ...positionSchema.shape })).default([]),
  builds: listOf(z.strictObject({ world: worldSchema, low: cornerSchema, high: cornerSchema })).default([]),
});

type Contents = z.output<typeof contentsSchema>;

/** Named places, and where the assistant has built. With a file, they outlast a restart. */
export class Memory {
  #contents: Contents = { version: VERSION, places: [], builds: [] };

  /** Throws for a file that it cannot read, and leaves that as it is. */
  constructor(private readonly file?: string) {
    if (file !== undefined && existsSync(file)) this.#contents = read(file, file);
  }

  get places(): readonly Place[] {
    return this.#contents.places;
  }

  place(name: string): Place | undefined {
    return this.places.find((place) => isNamed(place, name));
  }

  buildsIn(world: string): Box[] {
    return this.#contents.builds.filter((build) => build.world === world);
  }

  remember(place: Place): void {
    this.#change(({ places }) => {
      const others = places.filter((other) => !isNamed(other, place.name));
      if (others.length >= MAX_PLACES)
        throw new Failure("cannot_save", `I know ${MAX_PLACES} places. Have me forget one first`);
      return { places: [...others, place] };
    });
  }

  forget(name: string): void {
    this.#change(({ places }) => ({ places: places.filter((place) => !isNamed(place, name)) }));
  }

  addBuild(world: string, { low, high }: Box): void {
    const build = { world, low: copyVec(low), high: copyVec(high) };
    this.#change(({ builds }) => ({ builds: [...builds, build].slice(-MAX_BUILDS) }));
  }

  /** Reads first, to keep what another has written since. Its failure is said in chat, and so names no path. */
  #change(edit: (contents: Contents) => Partial<Contents>): void {
    const { file } = this;
    const before =
      file !== undefined && existsSync(file) ? orFail(() => read(file, "my file of places")) : this.#contents;
    const contents = { ...before, ...edit(before) };
    if (file !== undefined) orFail(() => write(file, `${JSON.stringify(contents, null, 2)}\n`));
    this.#contents = contents;
  }
}

/** A name that was written by hand stays as it was written. */
function isNamed(place: Place, name: string): boolean {
  const key = (text: string) => fold(text).trim().replace(/\s+/g, " ");
  return key(place.name) === key(name);
}

function orFail<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new Failure("cannot_save", causeOf(error).replace(/\.$/, ""));
  }
}

/** The system's own message would name the path. */
function causeOf(error: unknown): string {
  return error instanceof Error && "syscall" in error && "code" in error ? `${error.code}` : messageOf(error);
}

function read(file: string, subject: string): Contents {
  let stored: { version?: unknown } | null;
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES)
      throw new Error(`it is no file of up to ${MAX_FILE_BYTES} bytes`);
    // A letter in another encoding would otherwise be lost at the next change.
    stored = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    throw new TickhopError(`Cannot read the places in ${subject}: ${causeOf(error).replace(/\s+/g, " ")}`);
  }
  if (typeof stored?.version === "number" && stored.version > VERSION) {
    throw new TickhopError(`${subject} is of version ${stored.version}, and this tickhop reads version ${VERSION}.`);
  }
  return validate(contentsSchema, stored, subject);
}

/** A crash leaves the old file or the new, never half of one. A link stays a link, and a private file private. */
function write(file: string, text: string): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, text, { flush: true, mode: statSync(target, { throwIfNoEntry: false })?.mode });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new TickhopError(`I cannot write my file of places (${causeOf(error)})`);
  }
}
