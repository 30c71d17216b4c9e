// What the lines of a record must be. Each schema is built when it is first used, which most programs never do.
import { z } from "zod";
import { byName, listOf } from "../../core/lists.ts";
import { jobSchema } from "../job-schema.ts";
import { anyJson } from "../nesting.ts";
import { resultSchema } from "../result-schema.ts";
import { FORMAT, FORMAT_VERSION, type Footer, type Frame, type Header, MOVE_SIZE } from "./format.ts";

const NO_JSON = "it is no JSON object";

export const headerSchema: z.ZodType<Header> = z.lazy(() =>
  z.object({
    format: z.literal(FORMAT),
    version: z.literal(FORMAT_VERSION),
    title: z.string(),
    ticksPerSecond: z.number().min(1),
    seed: z.number(),
    startedAt: z.iso.datetime(),
    job: jobSchema.nullable(),
  }),
);

export const footerSchema: z.ZodType<Footer> = z.lazy(() =>
  z.object({ end: z.literal(true), result: resultSchema.nullable() }),
);

export const frameSchema: z.ZodType<Frame> = z.lazy(() => {
  const [text, number] = [z.string(), z.number()];
  const textOrNull = text.nullable();
  const place = { world: text, x: number, y: number, z: number };
  const body = { yaw: number, pitch: number, width: number, height: number, health: number.nullable() };
  const objects = <Shape extends z.ZodRawShape>(shape: Shape) => listOf(z.strictObject(shape));
  const changes = {
    hash: text,
    key: z.literal(true),
    figures: objects({ id: number, type: text, name: textOrNull, ...place, ...body, holding: textOrNull }),
    moves: numbers(MOVE_SIZE),
    gone: numbers(1),
    values: byName(z.union([text, number, z.boolean(), z.null()])),
    kinds: objects({ name: text, boxes: numbers(6) }),
    sections: objects({ ...place, runs: numbers(2) }),
    blocks: objects({ world: text, cells: numbers(4) }),
    inputs: byName(listOf(anyJson)),
    events: listOf(eventSchema()),
    costs: byName(number),
  };
  return z
    .strictObject(changes, { error: ({ code }) => (code === "invalid_type" ? NO_JSON : undefined) })
    .partial()
    .extend({ tick: z.int().min(0) });
});

function eventSchema() {
  const [text, textOrNull] = [z.string(), z.string().nullable()];
  const ofBot = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
    z.strictObject({ type: z.literal(type), bot: text, ...shape });
  return z.discriminatedUnion("type", [
    z.strictObject({ type: z.literal("start") }),
    ofBot("join", {}),
    ofBot("leave", { reason: textOrNull }),
    ofBot("task", { task: text, target: textOrNull }),
    ofBot("taskEnd", { task: text, status: text, reason: textOrNull }),
    ofBot("path", { points: numbers(3) }),
    ofBot("message", { kind: text, text, sender: textOrNull }),
    ofBot("damage", { amount: z.number(), cause: textOrNull }),
    ofBot("death", { text: textOrNull }),
    ofBot("correction", {}),
    z.strictObject({ type: z.literal("failure"), bot: textOrNull, text }),
    z.strictObject({ type: z.literal("note"), bot: textOrNull, topic: text, data: anyJson }),
  ]);
}

/** By hand, since these lists are most of a record. */
function numbers(groupSize: number) {
  return z.custom<number[]>(
    (list) => Array.isArray(list) && list.length % groupSize === 0 && list.every(Number.isFinite),
    `expected numbers, in groups of ${groupSize}`,
  );
}
