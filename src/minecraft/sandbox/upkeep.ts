import { touchedTraits } from "../physics/senses.ts";
import {
  AIR_REGAINED_PER_TICK,
  airLossChance,
  breathesWater,
  DROWNING_AIR,
  DROWNING_DAMAGE,
  MAX_AIR,
} from "../rules/air.ts";
import { FULL_FROST } from "../rules/attributes.ts";
import { MAX_FOOD } from "../rules/hunger.ts";
import { ARMOR_SLOTS } from "../rules/items/gear.ts";
import { Trait } from "../world/traits.ts";
import { touchBlocks } from "./contact.ts";
import { tickEffects } from "./effects.ts";
import { isLostToVoid } from "./items/tumble.ts";
import type { Living } from "./living.ts";
import type { Player } from "./player.ts";

const VOID_DAMAGE = 4;
/** On peaceful difficulty: ticks for a point of health, and for one of food. */
const PEACEFUL_TICKS = { heal: 20, feed: 10 };
const THAW_PER_TICK = 2;
const FREEZE_DAMAGE_TICKS = 40;
/** The share of a body's width that its head takes. */
const HEAD_WIDTH = 0.8;

/** What one tick of its surroundings and effects does to a player or mob, whether or not it moved. */
export function tickLiving(living: Living, touched: number): void {
  const { life } = living;
  if (isLostToVoid(living.body, living.level.world)) living.hurt(VOID_DAMAGE, "out_of_world");
  if (touched & Trait.FullCube && isHeadInWall(living)) living.hurt(1, "in_wall");
  breathe(living);
  touchBlocks(living, touched);
  freeze(living, (touched & Trait.PowderSnow) !== 0);
  if (!life.effects.isEmpty) tickEffects(living);
  const onFire = life.fire > 0;
  if (onFire !== (living.state.onFire ?? false)) living.setState({ onFire });
}

export function tickPlayer(player: Player): void {
  if (!player.alive) return;
  const { body, life } = player;
  const { air } = life;
  player.hands.tick();
  tickLiving(player, player.gameMode === "spectator" ? 0 : touchedTraits(body, player.level.world));
  if (life.air !== air) player.send({ type: "air", air: life.air });
  if (body.pose !== (player.state.pose ?? "standing")) player.setState({ pose: body.pose });
  digest(player);
}

function digest(player: Player): void {
  const { life, server } = player;
  const { hunger } = life;
  const { food, saturation } = hunger;
  const { difficulty, rules } = server.stage;
  const gain = hunger.step(life.health, player.attributes.max_health, difficulty, rules.natural_health_regeneration);
  if (gain > 0) player.heal(gain);
  else if (gain < 0) player.hurt(-gain, "starve");
  if (difficulty === "peaceful" && rules.natural_health_regeneration) {
    if (server.tick % PEACEFUL_TICKS.heal === 0) player.heal(1);
    if (server.tick % PEACEFUL_TICKS.feed === 0 && hunger.food < MAX_FOOD) hunger.eat(1, 0);
  }
  if (food !== hunger.food || saturation !== hunger.saturation) player.setHealth();
}

function isHeadInWall({ body, level: { world } }: Living): boolean {
  const reach = body.halfWidth * HEAD_WIDTH;
  const y = Math.floor(body.y + body.eyeHeight);
  for (let x = Math.floor(body.x - reach); x < body.x + reach; x++) {
    for (let z = Math.floor(body.z - reach); z < body.z + reach; z++) {
      if ((world.traitsAt(x, y, z) & (Trait.FullCube | Trait.Breathable)) === Trait.FullCube) return true;
    }
  }
  return false;
}

function breathe(living: Living): void {
  const { body, life } = living;
  if (isHoldingBreath(living)) {
    const chance = airLossChance(body);
    if (chance === 1 || living.random("air").float() < chance) life.air--;
  } else {
    life.air = Math.min(life.air + AIR_REGAINED_PER_TICK, MAX_AIR);
  }
  if (life.air <= DROWNING_AIR) {
    life.air = 0;
    living.hurt(DROWNING_DAMAGE, "drown");
  }
}

function isHoldingBreath({ body, mortal, undead, level }: Living): boolean {
  if (!body.eyesInWater || !mortal || undead || breathesWater(body)) return false;
  const atEyes = level.world.traitsAt(Math.floor(body.x), Math.floor(body.y + body.eyeHeight), Math.floor(body.z));
  return !(atEyes & Trait.BubbleColumn);
}

function freeze(living: Living, inSnow: boolean): void {
  const { life } = living;
  const freezing = inSnow && !ARMOR_SLOTS.some((slot) => living.equipped(slot)?.name.startsWith("leather_"));
  const frost = freezing ? Math.min(life.frost + 1, FULL_FROST) : Math.max(life.frost - THAW_PER_TICK, 0);
  if (frost !== life.frost) {
    life.frost = frost;
    living.updateAttributes();
  }
  if (frost === FULL_FROST && living.server.tick % FREEZE_DAMAGE_TICKS === 0) living.hurt(1, "freeze");
}
