import type { Random } from "../../../core/random.ts";

/** The least and the most ticks of each stage. They follow each other for as long as the bobber floats. */
const STAGE_TICKS = { waiting: [100, 600], nearing: [20, 80], biting: [20, 40] } as const;
const NEXT = { waiting: "nearing", nearing: "biting", biting: "waiting" } as const;
/** What a level of Lure takes off the wait. */
const LURE_TICKS = 100;
/** Under a roof, a tick of waiting or nearing counts only by this chance. */
const SHADED_PACE = 0.5;

/** When a fish is on the hook. */
export class Bite {
  #stage: keyof typeof STAGE_TICKS = "waiting";
  #ticksLeft = 0;

  constructor(
    private readonly random: Random,
    private readonly lure: number,
  ) {}

  get isOn(): boolean {
    return this.#stage === "biting";
  }

  tick(seesSky: boolean): void {
    // A wait that Lure has left nothing of is drawn again.
    if (this.#ticksLeft <= 0) this.#begin("waiting");
    else if (!this.isOn && !seesSky && this.random.float() >= SHADED_PACE) return;
    else if (--this.#ticksLeft === 0) this.#begin(NEXT[this.#stage]);
  }

  #begin(stage: keyof typeof STAGE_TICKS): void {
    const [least, most] = STAGE_TICKS[stage];
    this.#stage = stage;
    this.#ticksLeft = this.random.int(least, most) - (stage === "waiting" ? this.lure * LURE_TICKS : 0);
  }
}
