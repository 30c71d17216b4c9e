import type { Steps } from "../../core/task.ts";
import { cellOf, length2, type Vec3 } from "../../core/vec.ts";
import { isHeld } from "../moves/footing.ts";
import type { Goal } from "../moves/goal.ts";
import type { RayHit } from "../world/raycast.ts";
import { Trait } from "../world/traits.ts";
import { stoppingKeys } from "./brake.ts";
import { Breather } from "./breather.ts";
import { Journey } from "./journey.ts";
import { sidle } from "./sidle.ts";
import { type Actor, type Launch, perform, type TaskFailure, type TaskFields, type TravelOptions } from "./task.ts";
import { middleOfCell, Vantages } from "./vantages.ts";

/** From a block's middle to its corner, and the search's own margin. In blocks. */
const BLOCK_RADIUS = 1.2;
/** A place is chosen with this much reach to spare, which is more than `sidle` can miss it by. */
const SPARE_REACH = 0.1;
/** A body that is slower than this slides on by less than a tenth of a block on plain ground. In blocks a tick. */
const SLOW = 0.04;
const LONGEST_STOP_TICKS = 20;
/** The eyes are back up this long after sneaking. */
const GETTING_UP_TICKS = 2;
/** How often the bot may arrive, or slide past a place, and find that it does not see the block after all. */
const MOST_ARRIVALS = 16;

/** What a player with its feet and eyes there would click, within `reach`; undefined if it is no place to work from. */
export type Sight = (feet: Vec3, eyes: Vec3, reach: number) => RayHit | undefined;

/** Gets a bot to a place from which it can work on a block. */
export class Approach {
  readonly breather: Breather;
  readonly #journey: Journey;
  readonly #vantages: Vantages;
  readonly #goal: Goal;
  #isUnderWay = false;

  constructor(
    private readonly actor: Actor,
    private readonly cell: Vec3,
    options: TravelOptions,
    private readonly sight: Sight,
  ) {
    const { body } = actor.client;
    const { eyeHeight } = body.sizeIn("standing");
    const reach = body.attributes.block_interaction_range;
    this.#journey = new Journey(actor, { ...options, targetRadius: 0 });
    this.breather = new Breather(actor, options);
    this.#vantages = new Vantages(actor.client, (feet, eyes) => sight(feet, eyes, reach - SPARE_REACH) !== undefined);
    this.#goal = {
      target: { x: cell.x + 0.5, y: cell.y + 0.5 - eyeHeight, z: cell.z + 0.5 },
      radius: reach + BLOCK_RADIUS,
      block: cell,
      accepts: (place) => this.#vantages.accepts(place),
    };
  }

  /** What the bot would click from where it is. */
  get found(): RayHit | undefined {
    const { x, y, z, eyeHeight, attributes } = this.actor.client.body;
    return this.sight({ x, y, z }, { x, y: y + eyeHeight, z }, attributes.block_interaction_range);
  }

  /** What holds the bot at its work. A diver lets itself sink towards that, since it would float out of reach. */
  get keys(): number {
    const { body, world } = this.actor.client;
    const { x, y, z } = cellOf(body);
    const sinks = body.onGround ? body.eyesInWater : this.cell.y <= y + 1 && world.traitsAt(x, y + 1, z) & Trait.Water;
    return sinks && !this.breather.isDue ? 0 : stoppingKeys(this.actor.client);
  }

  /** Searches at once. False if the bot must walk, and has no step to take. */
  begin(): boolean {
    if (this.found !== undefined) return true;
    this.#setOut();
    return !this.#journey.hasNoStep;
  }

  /** Walks until the bot stands and sees its work, and returns that. Undefined if it cannot, or if `goesOn` fails. */
  *arrive(goesOn: () => boolean): Generator<void, RayHit | undefined, void> {
    const { client } = this.actor;
    if (!this.#isUnderWay && this.found === undefined) this.#vantages.doubt();
    try {
      for (let arrivals = 0; arrivals < MOST_ARRIVALS && goesOn(); arrivals++) {
        const walks = this.#isUnderWay || this.found === undefined;
        const hasArrived = walks && (yield* this.#walk(goesOn));
        if (hasArrived && this.found === undefined) yield* sidle(client, middleOfCell(client.body));
        yield* this.#comeToRest(goesOn);
        const { found } = this;
        if (found !== undefined) return goesOn() ? found : undefined;
        if (walks && !this.#vantages.ruleOut() && !hasArrived) break;
      }
      return undefined;
    } finally {
      this.#journey.halt();
      this.#isUnderWay = false;
    }
  }

  #setOut(): void {
    this.#isUnderWay = true;
    this.#journey.head(this.#goal);
  }

  /** Returns whether the bot has arrived. */
  *#walk(goesOn: () => boolean): Generator<void, boolean, void> {
    const journey = this.#journey;
    if (!this.#isUnderWay) this.#setOut();
    this.#isUnderWay = false;
    while (goesOn() || !journey.mayStop) {
      const standing = journey.step();
      if (standing !== "going") return standing === "arrived";
      yield;
    }
    return false;
  }

  *#comeToRest(goesOn: () => boolean): Generator<void, void, void> {
    const { body } = this.actor.client;
    for (let ticks = 0; ticks < LONGEST_STOP_TICKS && goesOn(); ticks++) {
      body.keys = this.keys;
      const isGettingUp = body.pose === "crouching" && ticks < GETTING_UP_TICKS;
      if (isHeld(body) && length2(body.vx, body.vz) < SLOW && !isGettingUp) return;
      yield;
    }
  }
}

/**
 * A task on one block. `prepare` judges the block and makes the steps; for a block that the game has not sent yet,
 * that waits until the bot has walked near enough.
 */
export function workAt<Fields extends TaskFields & TravelOptions & { target: Vec3 }>(
  actor: Actor,
  fields: Fields,
  prepare: () => Steps<TaskFailure> | TaskFailure,
): Launch<Fields> {
  const { x, y, z } = fields.target;
  const isUnseen = () => (actor.client.world.traitsAt(x, y, z) & Trait.Unloaded) !== 0;
  const launch = (): Launch<Fields> => {
    const prepared = prepare();
    return typeof prepared === "string" ? { fields, refusal: prepared } : { fields, steps: prepared };
  };
  if (!isUnseen()) return launch();
  const approach = new Approach(actor, fields.target, fields, () => undefined);
  function* walkThere(): Steps<TaskFailure> {
    yield* approach.arrive(isUnseen);
    return isUnseen() ? "unreachable" : yield* perform(launch());
  }
  return approach.begin() ? { fields, steps: walkThere() } : { fields, refusal: "no_path" };
}
