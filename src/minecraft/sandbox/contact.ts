import { Key } from "../physics/keys.ts";
import { stateUnderfoot } from "../physics/senses.ts";
import type { DamageCause } from "../rules/damage.ts";
import { Trait } from "../world/traits.ts";
import { TICKS_PER_SECOND } from "../world/versions.ts";
import { cellsAround, cellsIn } from "./cells.ts";
import { FIRE_GRACE_TICKS } from "./life.ts";
import type { Living } from "./living.ts";

const LAVA_DAMAGE = 4;
const LAVA_BURN_TICKS = 15 * TICKS_PER_SECOND;
const FIRE_BURN_TICKS = 8 * TICKS_PER_SECOND;
const WITHER_ROSE_TICKS = 40;
/** Blocks: the surface of the lava in a cauldron. */
const CAULDRON_DEPTH = 15 / 16;
/** Blocks a tick along an axis: a body who moves less is not pricked by a bush. */
const BUSH_MOVEMENT = 0.003;

const DAMAGE_INSIDE: Readonly<Record<string, readonly [number, DamageCause]>> = {
  cactus: [1, "cactus"],
  campfire: [1, "campfire"],
  soul_campfire: [2, "campfire"],
  fire: [1, "in_fire"],
  soul_fire: [2, "in_fire"],
};

/** One tick of harm from the blocks that a body is in or on, and of burning. `touched` has their traits. */
export function touchBlocks(living: Living, touched: number): void {
  const { body, life } = living;
  const { world } = living.level;
  const inFire = (touched & Trait.HurtsInside) !== 0 && touchHarmfulCells(living);
  if (body.inLava) touchLava(living);
  if (body.onGround && !(body.keys & Key.Sneak)) {
    if (world.table.traits[stateUnderfoot(body, world)] & Trait.HurtsUnderfoot) living.hurt(1, "hot_floor");
  }

  if (body.inWater || touched & Trait.PowderSnow || !living.mortal) life.fire = -FIRE_GRACE_TICKS;
  else if (life.fire > 0) burn(living);
  else if (!inFire) life.fire = -FIRE_GRACE_TICKS;
  // Only a player has a moment of grace in fire.
  else if (++life.fire >= 0 || living.type !== "player") living.ignite(FIRE_BURN_TICKS);
}

/** Returns whether one of them is fire. */
function touchHarmfulCells(living: Living): boolean {
  const { body, life } = living;
  const { world } = living.level;
  let inFire = false;
  for (const { x, y, z } of cellsIn(cellsAround(body))) {
    const state = world.stateAt(x, y, z);
    if (!(world.table.traits[state] & Trait.HurtsInside)) continue;
    const name = world.table.name(state);
    if (name === "wither_rose") living.addEffect({ name: "wither", level: 1, ticksLeft: WITHER_ROSE_TICKS });
    else if (name === "lava_cauldron" && body.y < y + CAULDRON_DEPTH) touchLava(living);
    else if (name in DAMAGE_INSIDE) living.hurt(...DAMAGE_INSIDE[name]);
    inFire ||= DAMAGE_INSIDE[name]?.[1] === "in_fire";
  }
  if (inFire && life.fire > 0) living.ignite(FIRE_BURN_TICKS);
  return inFire;
}

function touchLava(living: Living): void {
  living.hurt(LAVA_DAMAGE, "lava");
  living.ignite(LAVA_BURN_TICKS);
}

function burn(living: Living): void {
  if (living.life.fire-- % TICKS_PER_SECOND === 0) living.hurt(1, "on_fire");
}

/** A berry bush that has begun to grow pricks whoever moves in it. */
export function brushBushes(living: Living, dx: number, dz: number): void {
  const { world } = living.level;
  if (Math.abs(dx) < BUSH_MOVEMENT && Math.abs(dz) < BUSH_MOVEMENT) return;
  for (const { x, y, z } of cellsIn(cellsAround(living.body))) {
    const state = world.stateAt(x, y, z);
    const grown = world.table.traits[state] & Trait.BerryBush && world.table.property(state, "age") !== "0";
    if (grown) living.hurt(1, "sweet_berry_bush");
  }
}
