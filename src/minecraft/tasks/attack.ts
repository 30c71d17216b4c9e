import { z } from "zod";
import type { Steps } from "../../core/task.ts";
import { horizontalDistance, type Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import type { Entity } from "../bot/entity.ts";
import { turnTowards } from "../moves/look.ts";
import { entityPointFrom } from "../moves/sight.ts";
import { Key } from "../physics/keys.ts";
import { moved } from "../rules/ballistics.ts";
import { directionOf, eyesOf } from "../rules/look.ts";
import { isSpear, JAB, jabMeets, meleeReach } from "../rules/spear.ts";
import { Archer, holdsLoadedWeapon } from "./archer.ts";
import { Breather } from "./breather.ts";
import { Chase, type ChaseOptions, chaseOptionsSchema, isOpenGround, type Reach } from "./chase.ts";
import { Quarry } from "./quarry.ts";
import { type Actor, type Launch, noWayYet, type TaskFailure, type WayFields } from "./task.ts";
import { pointOf } from "./way.ts";

/** For this many ticks after a hit an entity flashes red, and takes only what a stronger hit adds. */
const FLASH_TICKS = 10;
/** Something that is hurt all the time, as in lava, never stops flashing. It is hit this long after the last hit. */
const LONGEST_PAUSE_TICKS = 40;
const STAND_PUNCH_TICKS = 3;
/** A path ends where the entity is this far within reach, in blocks. */
const SPARE_REACH = 0.6;
/** A walker who lets go of the keys stops within this many blocks. */
const RETREAT_ROOM = 0.6;

export const attackOptionsSchema = chaseOptionsSchema.extend({
  cooldown: z.int().min(1).optional(),
  distance: z.number().positive().default(15),
  chase: z.boolean().default(true),
});

export interface AttackOptions extends ChaseOptions {
  /** Ticks between hits or crossbow shots, or of drawing a bow. Default: as long as full damage takes. */
  cooldown?: number | undefined;
  /** From how far it shoots, in blocks. Default 15. */
  distance: number;
  /** False waits for the entity to come near. Default true. */
  chase: boolean;
}

export interface AttackFields extends AttackOptions, WayFields {
  type: "attack";
  target: Entity;
  /** By what the bot holds. */
  mode: "melee" | "ranged";
  /** Hits and arrows that have hurt the entity, by the game's word. */
  hits: number;
  shots: number;
}

export function attack(actor: Actor, target: Entity, options: AttackOptions): Launch<AttackFields> {
  const { client } = actor;
  const tally = { mode: modeOf(client), hits: 0, shots: 0 };
  const fields: AttackFields = { type: "attack", target, ...options, ...noWayYet(), reachable: true, ...tally };
  const quarry = new Quarry(client, target);
  const refusal = quarry.refusal ?? (isProtected(client, target) ? "invalid_target" : undefined);
  return refusal ? { fields, refusal } : { fields, steps: fight(actor, quarry, fields) };
}

function isProtected({ view }: Client, target: Entity): boolean {
  const gameMode = view.screen.player(target.name)?.gameMode;
  return !target.living || gameMode === "creative" || gameMode === "spectator";
}

function modeOf(client: Client): AttackFields["mode"] {
  return holdsLoadedWeapon(client) ? "ranged" : "melee";
}

function* fight(actor: Actor, quarry: Quarry, fields: AttackFields): Steps<TaskFailure> {
  const { client } = actor;
  const { target } = fields;
  const earlierHits = target.hitsTaken;
  const chase = new Chase(actor, target, fields, fields);
  const styles = { melee: new Fencer(client, fields), ranged: new Archer(client, fields) };
  const breather = new Breather(actor, fields);
  try {
    for (let isEngaged = false; ; yield) {
      if (isEngaged && breather.isDue) {
        // With a drawn bow, a swimmer hardly gets anywhere.
        styles.ranged.end();
        yield* breather.breathe(() => quarry.isThere);
      }
      fields.hits = target.hitsTaken - earlierHits;
      if (!quarry.isThere) break;
      if (isProtected(client, target)) return "invalid_target";
      fields.mode = modeOf(client);
      isEngaged = chase.mayStop && client.view.entities.isShown(target) && styles[fields.mode].step();
      if (isEngaged || !fields.chase) chase.rest();
      if (isEngaged && fields.chase) styles.melee.giveGround();
      if (isEngaged || (fields.chase && chase.step(closeRange(client), styles[fields.mode]))) continue;
      turnTowards(client.body, pointOf(fields.watchTarget) ?? target.eyes);
    }
    yield* chase.pullUp();
  } finally {
    chase.end();
    styles.ranged.end();
  }
  return quarry.hasDied ? undefined : yield* quarry.loss();
}

function closeRange({ body, view }: Client): number {
  return meleeReach(body, view.belongings.inventory.held) - SPARE_REACH;
}

/** Hits an entity that is within reach. */
class Fencer implements Reach {
  readonly #beganAt: number;
  #hitAt = -Infinity;
  #hasLoweredShield = false;

  constructor(
    private readonly client: Client,
    private readonly fields: AttackFields,
  ) {
    this.#beganAt = client.view.tick;
  }

  get range(): number {
    const { width, height } = this.fields.target;
    return closeRange(this.client) + Math.max(this.client.body.sizeIn("standing").eyeHeight, height) + width;
  }

  worksFrom(eyes: Vec3, place: Vec3): boolean {
    const box = { ...this.fields.target.box, ...place };
    return entityPointFrom(this.client.world, eyes, closeRange(this.client), box) !== undefined;
  }

  /** One tick. False if the entity is out of reach or out of sight. */
  step(): boolean {
    const { body, world, hands, view } = this.client;
    const { target } = this.fields;
    const { held } = view.belongings.inventory;
    const point = entityPointFrom(world, eyesOf(body), meleeReach(body, held), target.box);
    const shield = view.belongings.inventory.equipped("offhand")?.name;
    const isAimed = point !== undefined && turnTowards(body, point);
    const isDue =
      isAimed && this.#isReady() && (!isSpear(held) || (hands.charge === 1 && jabMeets(world, body, target.box)));
    if (isDue && !hands.use) {
      hands.attack(target);
      this.#hitAt = view.tick;
    } else if (isDue && hands.use?.kind === "block" && hands.use.hand === "offhand") {
      // A player cannot hit from behind a raised shield.
      hands.release();
      this.#hasLoweredShield = true;
    } else if (this.#hasLoweredShield && hands.cooldownOf(shield) === 0) {
      hands.useItem("offhand");
      this.#hasLoweredShield = false;
    }
    return point !== undefined;
  }

  /** With a spear, backs away over open ground from an entity that is too near for it. */
  giveGround(): void {
    const { body, world, view } = this.client;
    const isCrowded = horizontalDistance(body, this.fields.target.placement) < JAB.nearest + SPARE_REACH;
    if (!isCrowded || !isSpear(view.belongings.inventory.held) || !body.onGround) return;
    const behind = moved(body, directionOf({ yaw: body.yaw, pitch: 0 }), -RETREAT_ROOM);
    if (isOpenGround(world, body, behind, body.halfWidth, body.height)) body.keys = Key.Backward;
  }

  #isReady(): boolean {
    const { view, hands } = this.client;
    const { cooldown, target } = this.fields;
    const pause = view.tick - this.#hitAt;
    if (cooldown !== undefined) return pause >= cooldown;
    // Only two punches in quick succession break it.
    if (target.type === "armor_stand") return pause >= STAND_PUNCH_TICKS;
    const isFlashing = Math.min(pause, view.tick - target.hurtAt) < FLASH_TICKS;
    return hands.charge === 1 && (!isFlashing || Math.min(pause, view.tick - this.#beganAt) >= LONGEST_PAUSE_TICKS);
  }
}
