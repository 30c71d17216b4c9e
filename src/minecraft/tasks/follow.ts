import { z } from "zod";
import type { Steps } from "../../core/task.ts";
import { distance } from "../../core/vec.ts";
import type { Entity } from "../bot/entity.ts";
import { turnTowards } from "../moves/look.ts";
import { isSliding } from "../moves/rest.ts";
import { Breather } from "./breather.ts";
import { Chase, type ChaseOptions, chaseOptionsSchema, type Reach } from "./chase.ts";
import { Quarry } from "./quarry.ts";
import { type Actor, type Launch, noWayYet, type TaskFailure, type WayFields } from "./task.ts";
import { pointOf } from "./way.ts";

/** Two bodies are as near as they get, whatever distance was asked for. In blocks. */
const LEAST_DISTANCE = 0.6;

export const followOptionsSchema = chaseOptionsSchema.extend({ distance: z.number().min(0).default(2) });

export interface FollowOptions extends ChaseOptions {
  /** How near is near enough, in blocks. Default 2. */
  distance: number;
}

export interface FollowFields extends FollowOptions, WayFields {
  type: "follow";
  target: Entity;
}

export function follow(actor: Actor, target: Entity, options: FollowOptions): Launch<FollowFields> {
  const fields: FollowFields = { type: "follow", target, ...options, ...noWayYet(), reachable: true };
  const quarry = new Quarry(actor.client, target);
  const { refusal } = quarry;
  return refusal ? { fields, refusal } : { fields, steps: keepUp(actor, quarry, fields) };
}

function* keepUp(actor: Actor, quarry: Quarry, fields: FollowFields): Steps<TaskFailure> {
  const { target } = fields;
  const near = Math.max(fields.distance, LEAST_DISTANCE);
  const reach: Reach = { range: near, worksFrom: () => true };
  const chase = new Chase(actor, target, fields, fields);
  const breather = new Breather(actor, fields);
  try {
    while (quarry.isThere) {
      const { body, world } = actor.client;
      const isNear = distance(body, target.placement) <= near && chase.mayStop && !isSliding(body, world);
      if (isNear) chase.rest();
      if (isNear || !chase.step(near, reach)) turnTowards(body, pointOf(fields.watchTarget) ?? target.eyes);
      yield;
      if (isNear) yield* breather.breathe(() => quarry.isThere);
    }
    yield* chase.pullUp();
    return yield* quarry.loss();
  } finally {
    chase.end();
  }
}
