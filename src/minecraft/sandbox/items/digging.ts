import { distance, type Vec3 } from "../../../core/vec.ts";
import type { ItemAction } from "../../messages/items.ts";
import { attributeOf } from "../../rules/attributes.ts";
import { digProgressPerTick, isDugThrough, wearFromDigging } from "../../rules/items/dig.ts";
import { stateIn } from "../../rules/items/directions.ts";
import { canReachBlock, SERVER_REACH_MARGIN } from "../../rules/reach.ts";
import type { Player } from "../player.ts";
import { breakBlock, isCellInView, sendTrueBlocks } from "./edits.ts";

type Dig = Extract<ItemAction, { type: "dig" }>;

/** The share of a dig from which a server believes a client that says it is done. It allows for lag. */
const ACCEPTED_PROGRESS = 0.7;
const EXHAUSTION_PER_BLOCK = 0.005;

/** Times one player's digging, as a server does. */
export class Digging {
  /** A dig that the client `finished` too soon goes on by itself until its full time is up. */
  #dig: { cell: Vec3; startTick: number; finished: boolean } | null = null;

  constructor(private readonly player: Player) {}

  play({ stage, cell, sequence }: Dig): void {
    const { player } = this;
    if (stage === "cancel") {
      if (!this.#dig?.finished) this.stop();
      return;
    }
    if (isCellInView(player, cell)) {
      const asPredicted = this.#mayDig(cell) && (stage === "start" ? this.#start(cell) : this.#finish(cell));
      if (!asPredicted) sendTrueBlocks(player, [cell]);
    }
    player.send({ type: "acknowledge", sequence });
  }

  stop(): void {
    this.#dig = null;
  }

  tick(): void {
    const dig = this.#dig;
    if (!dig?.finished) return;
    const progress = this.#progress(dig.cell, dig.startTick);
    if (progress === 0 || !this.#mayDig(dig.cell)) this.stop();
    else if (isDugThrough(progress)) this.#break(dig.cell);
  }

  #mayDig(cell: Vec3): boolean {
    const { player } = this;
    const reaches = canReachBlock(player.body, cell, SERVER_REACH_MARGIN);
    return player.alive && reaches && player.server.stage.mayWork(player, cell, "can_break", "mainhand");
  }

  #start(cell: Vec3): boolean {
    const { player } = this;
    const { tick, events } = player.server;
    this.stop();
    if (!events.fire("attackBlock", { player, cell })) return false;
    if (isDugThrough(this.#progress(cell, tick))) return this.#break(cell);
    this.#dig = { cell, startTick: tick, finished: false };
    return true;
  }

  #finish(cell: Vec3): boolean {
    const dig = this.#dig;
    if (!dig || distance(dig.cell, cell) !== 0) return false;
    dig.finished = true;
    return this.#progress(cell, dig.startTick) >= ACCEPTED_PROGRESS && this.#break(cell);
  }

  /** As if the player had dug the whole time as it does now. The tick of the first click counts. */
  #progress(cell: Vec3, startTick: number): number {
    const { items, body, level, life, server, gameMode } = this.player;
    const perTick = digProgressPerTick(level.world.table, stateIn(level.world, cell), {
      tool: items.equipped("mainhand"),
      helmet: items.equipped("head"),
      haste: Math.max(life.effects.level("haste"), life.effects.level("conduit_power")),
      fatigue: life.effects.level("mining_fatigue"),
      eyesInWater: body.eyesInWater,
      onGround: body.onGround,
      creative: gameMode === "creative",
      breakSpeed: attributeOf(body, "block_break_speed"),
    });
    return perTick * (server.tick - startTick + 1);
  }

  #break(cell: Vec3): boolean {
    const { player } = this;
    const { level, items } = player;
    const state = stateIn(level.world, cell);
    const tool = items.equipped("mainhand");
    this.stop();
    if (!player.server.events.fire("break", { player, cell, state })) return false;
    breakBlock(level, cell, player.gameMode === "creative" ? undefined : tool);
    items.wear("mainhand", wearFromDigging(level.world.table, state, tool));
    player.exhaust(EXHAUSTION_PER_BLOCK);
    return true;
  }
}
