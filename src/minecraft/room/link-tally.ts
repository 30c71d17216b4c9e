import { TrafficMeter } from "../../play/traffic.ts";
import type { Bot } from "../game/bot.ts";
import type { DownMessage } from "../messages/down.ts";
import type { Link } from "../messages/link.ts";
import type { Action, Turn } from "../messages/up.ts";

const THROWN = ["snowball", "egg", "blue_egg", "brown_egg"];
const AT_THE_AIR: readonly Action["type"][] = ["swing", "selectSlot", "confirmTeleport", "command", "chat"];

/** Counts what passes over one bot's link. It goes by the game's word alone, so it is the same on a server. */
export class LinkTally {
  readonly traffic = new TrafficMeter();
  readonly commands = new Map<string, number>();
  moves = 0;
  shots = 0;
  hits = 0;
  damageDealt = 0;
  /** Set once it has joined. */
  bot: Bot | undefined;
  /** The health before the hit, of those that the bot has hit and whose new health is yet to be told. */
  readonly #wounded = new Map<number, number>();

  wrap(link: Link): Link {
    return {
      receive: () => this.#receive(link.receive()),
      send: (turn) => {
        this.#send(turn);
        link.send(turn);
      },
      close: () => link.close(),
    };
  }

  #receive(messages: readonly DownMessage[]): readonly DownMessage[] {
    const { bot } = this;
    let entityMoves = 0;
    let lastDirectId: number | null | undefined;
    for (const message of messages) {
      // Nearly all that a crowded game sends.
      if (message.type === "moveEntity") {
        entityMoves++;
        continue;
      }
      this.traffic.count("down", message.type);
      if (message.type === "entityState") this.#noteHealth(message.id, message.state.health);
      if (message.type !== "entityHurt" || !bot || message.attackerId !== bot.id || message.id === bot.id) continue;
      // A sweep hurts several with one blow.
      if (message.directId !== lastDirectId) this.hits++;
      lastDirectId = message.directId;
      this.#wounded.set(message.id, bot.client.view.entities.get(message.id)?.health ?? 0);
    }
    if (entityMoves > 0) this.traffic.count("down", "moveEntity", entityMoves);
    return messages;
  }

  #noteHealth(id: number, health: number | undefined): void {
    const before = this.#wounded.get(id);
    if (before === undefined || health === undefined) return;
    this.damageDealt += Math.max(before - health, 0);
    this.#wounded.delete(id);
  }

  #send({ actions, movement }: Turn): void {
    this.moves++;
    if (movement) this.traffic.count("up", "move");
    for (const action of actions) {
      this.traffic.count("up", action.type);
      if (this.#isShot(action, actions)) this.shots++;
      if (action.type !== "command") continue;
      const [name] = action.text.split(" ", 1);
      this.commands.set(name, (this.commands.get(name) ?? 0) + 1);
    }
  }

  #isShot({ type }: Action, turn: readonly Action[]): boolean {
    const held = this.bot?.mainHandItem;
    if (type === "releaseItem") return held?.name === "bow";
    if (type === "useItem") return Boolean(held?.charged?.length) || THROWN.includes(held?.name ?? "");
    // A swing that goes with no other click, and digs nothing, is a blow at the air.
    if (type === "swing") return !this.bot?.digging && turn.every(({ type }) => AT_THE_AIR.includes(type));
    return type === "attack" || type === "jab";
  }
}
