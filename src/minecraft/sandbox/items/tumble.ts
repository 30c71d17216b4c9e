import type { Vec3 } from "../../../core/vec.ts";
import { PLAYER_ATTRIBUTES } from "../../physics/attributes.ts";
import type { Body, Size } from "../../physics/body.ts";
import { collide } from "../../physics/collide.ts";
import type { World } from "../../world/world.ts";
import { SizedBody } from "../entities/sized-body.ts";

// How dropped items and falling blocks move.

/** Blocks a tick, each tick. */
export const GRAVITY = 0.04;
/** The share of its speed that the air leaves it. */
const DRAG = 0.98;
/** How far below the world it is gone. */
const VOID_DEPTH = 64;
const NO_STEP = { ...PLAYER_ATTRIBUTES, step_height: 0 };

export function looseBody(side: number, pos: Vec3): Body {
  const size: Size = { halfWidth: side / 2, height: side, eyeHeight: side / 2 };
  return Object.assign(new SizedBody(size, pos), { attributes: NO_STEP });
}

/** Moves a body by its velocity as far as the blocks allow. It loses its speed along each axis on which it is stopped. */
export function slide(body: Body, world: World): void {
  const { motion } = body;
  body.near.coverBody(body, world);
  motion.wantedX = body.vx;
  motion.wantedY = body.vy;
  motion.wantedZ = body.vz;
  collide(body, world);
  body.x += motion.movedX;
  body.y += motion.movedY;
  body.z += motion.movedZ;
  body.onGround = body.vy < 0 && motion.movedY !== body.vy;
  body.hitWall = motion.movedX !== body.vx || motion.movedZ !== body.vz;
  if (motion.movedX !== body.vx) body.vx = 0;
  if (motion.movedY !== body.vy) body.vy = 0;
  if (motion.movedZ !== body.vz) body.vz = 0;
}

/** The same, and then the air and the floor slow it. */
export function tumble(body: Body, world: World): void {
  slide(body, world);
  const floor = world.stateAt(Math.floor(body.x), Math.floor(body.y - 0.5), Math.floor(body.z));
  const grip = DRAG * (body.onGround ? world.table.friction[floor] : 1);
  body.vx *= grip;
  body.vy *= DRAG;
  body.vz *= grip;
}

export function isLostToVoid(body: Body, world: World): boolean {
  return body.y < world.minY - VOID_DEPTH;
}
