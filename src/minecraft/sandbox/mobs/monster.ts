import { cellOf, distance, length2, length3 } from "../../../core/vec.ts";
import { FULL_DRAW_TICKS, LAUNCH_DROP, LAUNCH_SPEED } from "../../rules/ballistics.ts";
import { boxesMeet } from "../../rules/entities.ts";
import { between, eyesOf, lookAlong } from "../../rules/look.ts";
import { raycast } from "../../world/raycast.ts";
import { TICKS_PER_SECOND } from "../../world/versions.ts";
import { mobAttack } from "../combat/melee.ts";
import { launchOf, PLAIN_ARROW } from "../combat/shoot.ts";
import { Arrow } from "../entities/arrow.ts";
import { Living } from "../living.ts";
import { seesSky } from "./light.ts";
import { ACTIVE_RANGE, Mob } from "./mob.ts";

/** Blocks from the nearest player at which a monster despawns at once. It spawns no further away. */
export const DESPAWN_RANGE = 128;

/** After so many ticks with no player near, a monster despawns with this chance each tick. */
const IDLE_DESPAWN = { ticks: 600, chance: 1 / 800 };
const SUNBURN = { chancePerTick: 0.04, ticks: 8 * TICKS_PER_SECOND };
/** Ticks that it keeps after a target out of sight: one that it saw, and one that hit it. */
const MEMORY_TICKS = { seen: 60, hit: 300 };
/** The share of `follow_range` within which a sneaking player is noticed. */
const SNEAKING_RANGE = 0.8;
/** `reach` is in blocks between the two boxes. */
const MELEE = { reach: 0.828, ticks: 20 };
/** `arc` is how far above the target it aims, for each block of distance. */
const ARCHERY = { range: 15, arc: 0.2 };
/** By difficulty: ticks from a shot to the next draw, the inaccuracy, where a player's is 1, and the mean extra damage. */
const MARKSMANSHIP = {
  peaceful: { pause: 40, inaccuracy: 14, extraDamage: 0 },
  easy: { pause: 40, inaccuracy: 10, extraDamage: 0.11 },
  normal: { pause: 40, inaccuracy: 6, extraDamage: 0.22 },
  hard: { pause: 20, inaccuracy: 2, extraDamage: 0.33 },
};
/** The most by which an arrow's extra damage differs from the mean. */
const DAMAGE_SPREAD = 0.57425;
/** The game's local difficulty, in a new world. The next two are for each point of it. */
const LOCAL_DIFFICULTY = { peaceful: 0, easy: 0.75, normal: 1.5, hard: 2.25 };
const HUNGER_TICKS = 140;
const FIRE_TOUCH = { chance: 0.3, ticks: 2 * TICKS_PER_SECOND };
/** The multiple of its speed at which a baby hunts. */
const BABY_PACE = 1.5;

/** A zombie or skeleton: it hunts players that it sees, and whoever hits it. With a bow it shoots. */
export class Monster extends Mob {
  #target: Living | null = null;
  #seesTarget = false;
  #forgetsAt = 0;
  #answeredHit = -1;
  #strikesAt = 0;
  #idleTicks = 0;

  override get undead(): boolean {
    return true;
  }

  protected override age(ticks: number, remoteness: number): void {
    const { stage } = this.server;
    const random = this.random("mobs");
    this.#idleTicks = remoteness < ACTIVE_RANGE ? 0 : this.#idleTicks + ticks;
    const isForgotten = this.#idleTicks > IDLE_DESPAWN.ticks && random.float() < IDLE_DESPAWN.chance * ticks;
    const despawns = !this.persistent && this.level.players.size > 0 && (remoteness > DESPAWN_RANGE || isForgotten);
    if (despawns || stage.difficulty === "peaceful") this.level.remove(this);
    else if (stage.isSunny && random.float() < SUNBURN.chancePerTick * ticks && this.#isInSun())
      this.ignite(SUNBURN.ticks);
  }

  protected think(ticks: number, remoteness: number): void {
    const { body, walker } = this;
    this.#chooseTarget(remoteness);
    const target = this.#target;
    if (!target) {
      this.#draw(false);
      this.wander(ticks, remoteness);
    } else if (this.#isArcher() && this.#seesTarget && distance(body, target.body) <= ARCHERY.range) {
      walker.stop();
      Object.assign(body, lookAlong(between(eyesOf(body), eyesOf(target.body))));
      this.level.moved(this);
    } else {
      walker.pursue(target.body, this.baby ? BABY_PACE : 1);
    }
  }

  protected override act(): void {
    const target = this.#target;
    const { tick } = this.server;
    if (!target || tick < this.#strikesAt || !target.alive || target.level !== this.level) return;
    if (this.#isArcher()) {
      this.#workBow(target);
    } else if (boxesMeet(this.body, target.body, MELEE.reach) && this.#sees(target)) {
      this.#strikesAt = tick + MELEE.ticks;
      if (mobAttack(this, target) && !this.equipped("mainhand")) this.#afflict(target);
    }
  }

  /** What a zombie's bare hand does beside its damage. */
  #afflict(target: Living): void {
    const severity = LOCAL_DIFFICULTY[this.server.stage.difficulty];
    const steps = Math.floor(severity);
    if (this.species.weapon || steps === 0) return;
    if (this.species.inflictsHunger) target.addEffect({ name: "hunger", level: 1, ticksLeft: HUNGER_TICKS * steps });
    const passesFire = this.life.fire > 0 && this.random("afflictions").float() < FIRE_TOUCH.chance * severity;
    if (passesFire) target.ignite(FIRE_TOUCH.ticks * steps);
  }

  #chooseTarget(remoteness: number): void {
    const { tick } = this.server;
    const hit = this.life.lastHit;
    if (hit && hit.tick > this.#answeredHit && hit.attacker instanceof Living && this.#mayHunt(hit.attacker)) {
      this.#target = hit.attacker;
      this.#forgetsAt = tick + MEMORY_TICKS.hit;
    }
    this.#answeredHit = hit?.tick ?? -1;
    if (this.#target && (!this.#mayHunt(this.#target) || tick >= this.#forgetsAt)) {
      // Out of sight, it still walks to where its path leads.
      if (tick < this.#forgetsAt) this.walker.stop();
      this.#target = null;
    }
    this.#seesTarget = this.#target !== null && this.#sees(this.#target);
    if (!this.#target && remoteness <= this.attributes.follow_range) {
      this.#target = this.#nearestPrey() ?? null;
      this.#seesTarget = this.#target !== null;
    }
    if (this.#seesTarget) this.#forgetsAt = Math.max(this.#forgetsAt, tick + MEMORY_TICKS.seen);
  }

  #nearestPrey(): Living | undefined {
    const { body, level, attributes } = this;
    const away = (other: Living) => distance(body, other.body);
    const isNoticed = (other: Living) =>
      other.body.pose !== "crouching" || away(other) <= attributes.follow_range * SNEAKING_RANGE;
    return level
      .playersNear(body, attributes.follow_range)
      .sort((a, b) => away(a) - away(b))
      .find((player) => this.#mayHunt(player) && isNoticed(player) && this.#sees(player));
  }

  #mayHunt(other: Living): boolean {
    if (other === this || !other.alive || !other.mortal || other.level !== this.level) return false;
    return distance(this.body, other.body) <= this.attributes.follow_range;
  }

  #sees(other: Living): boolean {
    return !raycast(this.level.world, eyesOf(this.body), eyesOf(other.body));
  }

  #isInSun(): boolean {
    const { body, level } = this;
    if (!this.species.burnsByDay || this.equipped("head") || body.inWater) return false;
    return seesSky(level.world, cellOf(eyesOf(body)));
  }

  #isArcher(): boolean {
    return this.species.weapon === "bow" && this.equipped("mainhand")?.name === "bow";
  }

  #workBow(target: Living): void {
    const { tick, stage } = this.server;
    if (!this.#seesTarget) return;
    const isDrawn = Boolean(this.state.usingHand);
    const { pause, inaccuracy, extraDamage } = MARKSMANSHIP[stage.difficulty];
    this.#strikesAt = tick + (isDrawn ? pause : FULL_DRAW_TICKS);
    this.#draw(!isDrawn);
    if (!isDrawn) return;
    const { x, y, z } = between(eyesOf(this.body), target.body);
    const rise = y + LAUNCH_DROP + target.body.height / 3 + ARCHERY.arc * length2(x, z);
    const length = length3(x, rise, z) || 1;
    const direction = { x: x / length, y: rise / length, z: z / length };
    const launch = launchOf(this, direction, LAUNCH_SPEED.skeleton, inaccuracy);
    const random = this.random("arrow edges");
    const shot = { weapon: this.equipped("mainhand"), critical: false, collectable: false };
    this.level.add(
      new Arrow(launch, PLAIN_ARROW, {
        ...shot,
        extraDamage: extraDamage + (random.float() - random.float()) * DAMAGE_SPREAD,
      }),
    );
    stage.playSound(this.level, this.body, "entity.skeleton.shoot", { category: "hostile" });
  }

  #draw(drawn: boolean): void {
    if (drawn !== Boolean(this.state.usingHand)) this.setState({ usingHand: drawn ? "mainhand" : null });
  }
}
