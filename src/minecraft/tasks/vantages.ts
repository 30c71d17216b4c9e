import { cellOf, distance, type Vec3 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import { raycast } from "../world/raycast.ts";
import { Trait } from "../world/traits.ts";

/** A swimmer's feet drift up to this far above the foot of their cell, in blocks. */
const BOBBING = 1.3;
/** A body that has come this near a place has tried it, in blocks. */
const TRIED_DISTANCE = 2;
/** For rounding, in blocks. */
const TOLERANCE = 1e-6;
/** A bot may be pushed from any place. One that it loses this often is one where it cannot stay. */
const MOST_LOSSES = 3;
const TALLEST_FIRST = ["standing", "crouching", "swimming"] as const;

/** Judges the places that a bot could do its work from, and remembers those that have turned out not to do. */
export class Vantages {
  readonly #ruledOut: Vec3[] = [];
  readonly #lost: Vec3[] = [];
  /** The cell that was accepted last, which is where a search has ended. */
  #chosen: Vec3 | undefined;

  constructor(
    private readonly client: Client,
    private readonly sees: (feet: Vec3, eyes: Vec3) => boolean,
  ) {}

  /** Whether the bot would see its work from the middle of that cell, held there as it would be. */
  accepts(place: Vec3): boolean {
    const cell = cellOf(place);
    const isGood = !this.#ruledOut.some((other) => distance(other, cell) === 0) && this.#shows(place);
    if (isGood) this.#chosen = cell;
    return isGood;
  }

  /** For a bot whose way has ended with its work out of sight. False if it has not come to the place chosen. */
  ruleOut(): boolean {
    const chosen = this.#chosen;
    this.#chosen = undefined;
    if (!chosen || distance(middleOfCell(chosen), this.client.body) > TRIED_DISTANCE) return false;
    this.#ruledOut.push(chosen);
    return true;
  }

  /** For a bot that has seen its work from the place chosen, and has lost sight of it. */
  doubt(): void {
    const chosen = this.#chosen;
    if (!chosen) return;
    this.#lost.push(chosen);
    if (this.#lost.filter((other) => distance(other, chosen) === 0).length >= MOST_LOSSES) this.ruleOut();
  }

  #shows(place: Vec3): boolean {
    const { body, world } = this.client;
    const feet = middleOfCell(place);
    const { x, y, z } = cellOf(feet);
    const traits = world.traitsAt(x, y, z);
    const hasFloor = world.table.shapes[world.stateAt(x, Math.ceil(feet.y) - 1, z)].length > 0;
    const isAloft = !(world.traitsAt(x, y - 1, z) & Trait.FullCube);
    // The body itself may stand on the rim of the next block, with nothing under the middle of its own.
    const isOverDrop = isAloft && !hasFloor && !(traits & (Trait.Water | Trait.Climbable));
    if (isOverDrop && place.x === body.x && place.z === body.z) return false;

    const floats = isAloft && (traits & Trait.Water) !== 0;
    const lowest = floats ? y : feet.y;
    const raised = (by: number) => ({ ...feet, y: lowest + by });
    const { height: fullHeight } = body.sizeIn("standing");
    const knee = body.sizeIn("swimming").eyeHeight;
    const room = knee + (raycast(world, raised(knee), raised(fullHeight + BOBBING))?.distance ?? Infinity);
    const holdsOn = isAloft && (traits & Trait.Climbable) !== 0;
    const pose = TALLEST_FIRST.slice(holdsOn ? 1 : 0).find((tried) => body.sizeIn(tried).height <= room + TOLERANCE);
    if (!pose || (pose === "swimming" && !(traits & Trait.Water))) return false;
    const { height, eyeHeight } = body.sizeIn(pose);
    // A body can pass through the rim of a block that has a post in its middle.
    if (raycast(world, raised(height - TOLERANCE), raised(knee - TOLERANCE))) return false;
    const rises = floats ? [0, Math.min(BOBBING, room - height)] : [0];
    return rises.every((rise) => this.sees(raised(rise), raised(rise + eyeHeight)));
  }
}

export function middleOfCell(feet: Vec3): Vec3 {
  const { x, z } = cellOf(feet);
  return { x: x + 0.5, y: feet.y, z: z + 0.5 };
}
