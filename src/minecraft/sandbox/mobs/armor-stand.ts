import type { Vec3 } from "../../../core/vec.ts";
import { DAMAGE_KINDS, type DamageCause } from "../../rules/damage.ts";
import { type EquipmentSlot, type Hand, withCount } from "../../rules/items/stack.ts";
import { exchangeHeld } from "../combat/hands.ts";
import { type Blow, NO_BLOW } from "../combat/harm.ts";
import { isPlayer } from "../level.ts";
import type { Player } from "../player.ts";
import { Mob } from "./mob.ts";

/** A second punch within so many ticks breaks it. */
const WOBBLE_TICKS = 5;
/** The heights above its feet at which a bare hand takes each piece: the first that it wears. */
const PIECES: readonly (readonly [EquipmentSlot, low: number, high: number])[] = [
  ["feet", 0.1, 0.55],
  ["chest", 0.9, 1.6],
  ["legs", 0.4, 1.2],
  ["head", 1.6, Infinity],
  ["mainhand", -Infinity, Infinity],
];

/** It holds armour, and falls. It has no health to lose: it stands or breaks. */
export class ArmorStand extends Mob {
  #punchedAt = -Infinity;

  override interact(player: Player, hand: Hand, point: Vec3): boolean {
    const held = player.equipped(hand);
    const slot = held
      ? this.itemTable.kind(held.name)?.equipmentSlot
      : PIECES.find(([piece, low, high]) => this.equipped(piece) && point.y >= low && point.y < high)?.[0];
    // It has no arms to be handed a shield.
    if (!slot || slot === "offhand") return false;
    const worn = this.equipped(slot);
    this.setEquipped(slot, held && withCount(held, 1));
    exchangeHeld(player, hand, worn);
    return true;
  }

  override hurt(amount: number, cause: DamageCause, blow: Blow = NO_BLOW): boolean {
    const { server } = this;
    const { attacker } = blow;
    const player = attacker && isPlayer(attacker) ? attacker : null;
    const { unstoppable } = DAMAGE_KINDS[cause];
    const isPunch = cause === "player_attack" || cause === "spear";
    const isBlow = isPunch || cause === "arrow" || cause === "fireworks";
    if (!this.alive || (!unstoppable && (!isBlow || this.invulnerable || player?.gameMode === "adventure")))
      return false;
    if (!server.events.fire("damage", { entity: this, amount, cause, attacker })) return false;
    const isCreative = player?.gameMode === "creative";
    if (isPunch && !isCreative && server.tick - this.#punchedAt > WOBBLE_TICKS) {
      this.#punchedAt = server.tick;
    } else if (server.events.fire("death", { entity: this, cause, attacker })) {
      if (!unstoppable && !isCreative) this.die();
      this.show({ type: "entityDied", id: this.id });
      this.level.remove(this);
    }
    return true;
  }

  override die(): void {
    for (const stack of [{ name: this.type, count: 1 }, ...Object.values(this.equipment)]) if (stack) this.drop(stack);
  }

  protected think(): void {}
}
