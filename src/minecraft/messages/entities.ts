import type { Vec3 } from "../../core/vec.ts";
import type { Pose } from "../physics/body.ts";
import type { EquipmentSlot, Hand, Slot } from "../rules/items/stack.ts";
import type { Text } from "../rules/text.ts";
import type { Placement } from "./down.ts";

/** What can be seen of an entity, apart from where it is. */
export interface EntityState {
  health: number;
  /** Health on top of that, which goes first. Told of only where the game does. */
  absorption?: number;
  pose: Pose;
  onFire: boolean;
  baby: boolean;
  customName: Text | null;
  /** The hand whose item it is eating, drawing or blocking with. */
  usingHand: Hand | null;
  /** Of a dropped or thrown item. */
  item: Slot;
  /** Of a fishing bobber: the entity that it hangs on. */
  hookedId?: number | null;
  /** Of a fishing bobber: a fish is on it. */
  biting?: boolean;
  /** Of a fishing bobber, just before it goes. A player who is hooked then adds the pull to its own velocity. */
  reeled?: true;
}

/** An `id` may be the player's own, except in the first three. */
export type EntityMessage =
  /** `name` is a player's name, or null. `blockState` is a falling block's, and `ownerId` a fishing bobber's. */
  | ({
      type: "addEntity";
      id: number;
      entityType: string;
      name: string | null;
      blockState?: number;
      ownerId?: number;
    } & Placement)
  | ({ type: "moveEntity"; id: number } & Placement)
  | { type: "removeEntity"; id: number }
  /** What changed. */
  | { type: "entityState"; id: number; state: Partial<EntityState> }
  | { type: "equipment"; id: number; slot: EquipmentSlot; item: Slot }
  /** `cause` is a name of the `damage_type` registry. An arrow is the `directId`, and its archer the `attackerId`. */
  | { type: "entityHurt"; id: number; cause: string; attackerId: number | null; directId: number | null }
  | { type: "entityDied"; id: number }
  | { type: "entitySwing"; id: number; hand: Hand }
  | { type: "pickUp"; id: number; collectorId: number; count: number }
  /** The player has eaten or drunk what it was using. */
  | { type: "finishUsingItem" }
  /** The player cannot use items of this name for so long: a shield after an axe's hit, a pearl after a throw. */
  | { type: "itemCooldown"; item: string; ticks: number }
  /** The player's own, with what the death screen says. */
  | { type: "died"; message: Text };

export type EntityAction =
  | { type: "attack"; id: number; sneaking: boolean }
  /** A left click with a spear, along the look that the game was last told of. */
  | { type: "jab" }
  /** `point` is measured from the entity's feet. */
  | { type: "useOnEntity"; id: number; hand: Hand; point: Vec3; sneaking: boolean }
  /** With the look of this tick's movement. */
  | { type: "useItem"; hand: Hand; sequence: number; yaw: number; pitch: number }
  | { type: "releaseItem" }
  | { type: "swing"; hand: Hand };
