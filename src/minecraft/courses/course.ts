import { z } from "zod";
import { messageOf, TickhopError } from "../../core/errors.ts";
import { listOf } from "../../core/lists.ts";
import { validate } from "../../core/validate.ts";
import type { Vec3 } from "../../core/vec.ts";
import { MAX_BUILD_VOLUME } from "../maps/limits.ts";
import { attributeRanges } from "../rules/attributes.ts";
import { MAX_FOOD } from "../rules/hunger.ts";
import { decimalWord, Reader } from "../sandbox/commands/reader.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { ORIGIN } from "../sandbox/server.ts";
import { pathToOptionsSchema } from "../tasks/options.ts";
import { blockTable } from "../world/blocks.ts";
import { SECTION_SIZE } from "../world/section.ts";
import { DEFAULT_VERSION, type GameVersion, plainName } from "../world/versions.ts";
import { OVERWORLD_HEIGHTS, WORLD_LIMIT, World } from "../world/world.ts";
import { readHead } from "./command-head.ts";

/** The bot that runs a course. */
export const RUNNER = "Runner";

/** An hour of play. */
const MAX_TICKS = 72_000;
const MAX_EFFECT_LEVEL = 256;

const coordinate = z.number().gt(-WORLD_LIMIT).lt(WORLD_LIMIT);
const position = z
  .tuple([coordinate, coordinate, coordinate], "expected a position as [x, y, z]")
  .transform(([x, y, z]): Vec3 => ({ x, y, z }));

const courseSchema = z.strictObject({
  about: z.string().default(""),
  build: listOf(z.string()),
  start: position,
  goal: position,
  player: z
    .strictObject({
      attributes: z.record(z.string(), z.number()).default({}),
      effects: z.record(z.string(), z.int().min(1).max(MAX_EFFECT_LEVEL)).default({}),
      food: z.int().min(0).max(MAX_FOOD).default(MAX_FOOD),
      feet: z.string().default("air"),
    })
    .prefault({}),
  options: pathToOptionsSchema.prefault({}),
  during: listOf(z.strictObject({ tick: z.int().min(0).max(MAX_TICKS), command: z.string() })).default([]),
  expect: z.strictObject({
    arrives: z.boolean(),
    withinTicks: z.int().min(1).max(MAX_TICKS),
    maxDamage: z.number().min(0),
    /** A block by its cell, written as "x y z". */
    blocksAfter: z.record(z.string(), z.string()).default({}),
    neverIn: listOf(z.string()).default([]),
  }),
});

export interface Course extends z.output<typeof courseSchema> {
  name: string;
  /** What errors call it: its file, if it has one. */
  source: string;
  /** The version whose blocks, items and effects it was checked against. */
  mcVersion: GameVersion;
}

/** Checks all of a course, its commands and block names too. An error names the source and the key at fault. */
export function parseCourse(data: unknown, name: string, { source = name, mcVersion = DEFAULT_VERSION } = {}): Course {
  const course = { ...validate(courseSchema, data, source), name, source, mcVersion };
  const sandbox = voidSandbox(mcVersion);
  const check = (path: readonly PropertyKey[], test: () => unknown) => {
    try {
      test();
    } catch (error) {
      if (!(error instanceof TickhopError)) throw error;
      throw courseError(course, path, messageOf(error.cause ?? error));
    }
  };

  for (const [index, command] of course.build.entries()) {
    check(["build", index], () => new Reader(command).oneOf("fill or setblock", ["fill", "setblock"]));
    check(["build", index], () => sandbox.checkCommand(command));
  }
  for (const { path, command } of outfit(course)) check(["player", ...path], () => sandbox.checkCommand(command));
  for (const [key, value] of Object.entries(course.player.attributes)) {
    check(["player", "attributes", key], () => checkRange(key, value));
  }
  for (const [index, { command }] of course.during.entries()) {
    check(["during", index, "command"], () => sandbox.checkCommand(command));
  }
  const commands = [...course.build, ...course.during.map(({ command }) => command)];
  check(["build"], () => checkVolume(commands));
  for (const [cell, block] of Object.entries(course.expect.blocksAfter)) {
    check(["expect", "blocksAfter", cell], () => [parseCell(cell), sandbox.table.parse(block)]);
  }
  for (const [index, block] of course.expect.neverIn.entries()) {
    check(["expect", "neverIn", index], () => sandbox.table.parse(block));
  }
  return course;
}

export function courseError({ source }: Course, path: readonly PropertyKey[], message: string): TickhopError {
  return new TickhopError(`${source}: ${z.core.toDotPath(path)}: ${message}`);
}

export function voidSandbox(mcVersion: GameVersion, seed = 1): Sandbox {
  return new Sandbox({ world: new World(blockTable(mcVersion), OVERWORLD_HEIGHTS, "void"), seed, msPerTick: 0 });
}

/** The commands that give the runner its body, each with its key under `player`. */
export function outfit({ player }: Course): { path: string[]; command: string }[] {
  return [
    ...Object.entries(player.attributes).map(([name, value]) => ({
      path: ["attributes", name],
      command: `attribute ${RUNNER} ${name} base set ${decimalWord(value)}`,
    })),
    ...Object.entries(player.effects).map(([name, level]) => ({
      path: ["effects", name],
      command: `effect give ${RUNNER} ${name} infinite ${level - 1}`,
    })),
    { path: ["food"], command: `food ${RUNNER} ${player.food}` },
    { path: ["feet"], command: `item replace entity ${RUNNER} armor.feet with ${player.feet}` },
  ];
}

/** Reads a key of `blocksAfter`. */
export function parseCell(text: string): Vec3 {
  const reader = new Reader(text);
  if (reader.remaining !== 3) throw new TickhopError('Expected a cell as "x y z".');
  return reader.cell(ORIGIN);
}

/** Takes well-formed commands. A thin fill is dear too, so each counts as whole chunks wide and deep. */
function checkVolume(commands: readonly string[]): void {
  const rounded = (blocks: number) => Math.ceil(blocks / SECTION_SIZE) * SECTION_SIZE;
  let volume = 0;
  for (const command of commands) {
    const [from, to = from] = readHead(new Reader(command)).cells;
    const side = (axis: keyof Vec3) => Math.abs(to[axis] - from[axis]) + 1;
    if (from) volume += rounded(side("x")) * side("y") * rounded(side("z"));
  }
  if (volume > MAX_BUILD_VOLUME) {
    throw new TickhopError(`The commands span ${volume} blocks, more than the limit of ${MAX_BUILD_VOLUME}.`);
  }
}

/** The game would hold the value within the range, and so run another course than the one written. */
function checkRange(attribute: string, value: number): void {
  const range = attributeRanges().get(plainName(attribute));
  if (range && (value < range.min || value > range.max)) {
    throw new TickhopError(`Expected a value from ${range.min} to ${range.max}, not ${value}.`);
  }
}
