import type { Vec3 } from "../../core/vec.ts";
import { attributeOf } from "../rules/attributes.ts";
import {
  DIG_PAUSE_TICKS,
  type Digger,
  digProgressPerTick,
  isDiggable,
  isDugThrough,
  stateAfterBreaking,
} from "../rules/items/dig.ts";
import { type Slot, sameItem } from "../rules/items/stack.ts";
import { canReachBlock } from "../rules/reach.ts";
import type { BlockKind } from "../world/blocks.ts";
import type { Side } from "../world/sides.ts";
import type { Hands } from "./hands.ts";
import type { View } from "./view.ts";

interface Dig {
  readonly cell: Vec3;
  readonly side: Side;
  readonly kind: BlockKind;
  /** What it was begun with. Undefined until the game has been told of it. */
  tool?: Slot;
}

/** The left mouse button, held down on a block. */
export class Digging {
  /** From 0 to 1. */
  progress = 0;
  /** How many blocks it has dug through, whatever the game made of that. */
  breaks = 0;

  #dig: Dig | undefined;
  #workedAt = -1;
  #brokeAt = -Infinity;
  /** The sequence number of the action that broke the last block. */
  #breaking = 0;

  constructor(
    private readonly view: View,
    private readonly hands: Hands,
  ) {}

  /** True until the game has said what became of the block. */
  get isActive(): boolean {
    return this.#dig !== undefined || !this.view.predictions.isAnswered(this.#breaking);
  }

  /** The player as the dig time depends on it. */
  get digger(): Digger {
    const { body, effects, gameMode, belongings } = this.view;
    return {
      tool: belongings.inventory.held,
      helmet: belongings.inventory.equipped("head"),
      haste: Math.max(effects.haste ?? 0, effects.conduit_power ?? 0),
      fatigue: effects.mining_fatigue ?? 0,
      eyesInWater: body.eyesInWater,
      onGround: body.onGround,
      creative: gameMode === "creative",
      breakSpeed: attributeOf(body, "block_break_speed"),
    };
  }

  /** Returns false, and does nothing, where a player's click would do nothing. */
  start(cell: Vec3, side: Side): boolean {
    const { world, body } = this.view;
    const state = world.stateAt(cell.x, cell.y, cell.z);
    const mayBreak = isDiggable(world.table, state) && this.view.mayWork(cell, "can_break");
    if (!mayBreak || !canReachBlock(body, cell)) return false;
    const { x, y, z } = this.#dig?.cell ?? {};
    if (x === cell.x && y === cell.y && z === cell.z) return true;
    this.stop();
    this.#dig = { cell, side, kind: world.table.kinds[state] };
    this.#work(this.#dig);
    return true;
  }

  stop(): void {
    if (this.#dig) this.#cancel(this.#dig);
    this.#dig = undefined;
  }

  /** On entering a world, where the game knows nothing of the old dig. */
  reset(): void {
    this.#dig = undefined;
    this.#breaking = 0;
  }

  tick(): void {
    const dig = this.#dig;
    if (!dig || this.#workedAt === this.view.tick) return;
    const { world, body } = this.view;
    const isSame = world.table.kinds[world.stateAt(dig.cell.x, dig.cell.y, dig.cell.z)] === dig.kind;
    if (isSame && canReachBlock(body, dig.cell) && this.view.mayWork(dig.cell, "can_break")) this.#work(dig);
    else this.stop();
  }

  #work(dig: Dig): void {
    const { view, hands, digger } = this;
    const { cell } = dig;
    const state = view.world.stateAt(cell.x, cell.y, cell.z);
    const gain = digProgressPerTick(view.world.table, state, digger);
    const tool = view.belongings.inventory.held;
    this.#workedAt = view.tick;
    if (dig.tool !== undefined && dig.tool !== tool && !sameItem(dig.tool, tool)) this.#cancel(dig);
    if (dig.tool === undefined && isDugThrough(gain)) {
      this.#break(dig, "start", state);
    } else if (view.tick - this.#brokeAt > DIG_PAUSE_TICKS) {
      if (dig.tool === undefined) this.#tell(dig, "start", view.predictions.predict());
      dig.tool = tool;
      this.progress += gain;
      if (isDugThrough(this.progress)) this.#break(dig, "finish", state);
    }
    hands.swing("mainhand");
  }

  #break(dig: Dig, stage: "start" | "finish", state: number): void {
    const { predictions, world, tick } = this.view;
    this.#breaking = predictions.predict([{ ...dig.cell, state: stateAfterBreaking(world.table, state) }]);
    this.#tell(dig, stage, this.#breaking);
    this.#dig = undefined;
    this.progress = 0;
    this.breaks++;
    if (stage === "finish") this.#brokeAt = tick;
  }

  #cancel(dig: Dig): void {
    if (dig.tool !== undefined) this.#tell({ ...dig, side: "down" }, "cancel", 0);
    dig.tool = undefined;
    this.progress = 0;
  }

  #tell({ cell, side }: Dig, stage: "start" | "cancel" | "finish", sequence: number): void {
    this.hands.act({ type: "dig", stage, cell, side, sequence });
  }
}
