import { length2 } from "../../core/vec.ts";
import type { Client } from "../bot/client.ts";
import { KEYS_BY_OCTANT } from "../moves/drive.ts";
import { headingOf, wrapDegrees } from "../moves/look.ts";
import { restingKeys } from "../moves/rest.ts";
import { AIR_DRAG } from "../physics/constants.ts";
import { floorState } from "../physics/ground.ts";
import { Key } from "../physics/keys.ts";
import { Trait } from "../world/traits.ts";

/** The ground that it would coast over is checked at this spacing, in blocks. */
const SPACING = 0.5;
/** Pushing back would turn a slower body round, in blocks a tick. */
const LEAST_BRAKED_SPEED = 0.02;
const LONGEST_BRAKING_TICKS = 40;

/** Whether the body, with no key held, would coast off its floor or up against something that hurts. */
export function coastsIntoDanger(client: Client): boolean {
  const { body, world } = client;
  if (!body.onGround || body.inWater || (body.vx === 0 && body.vz === 0)) return false;
  const ticks = 1 / (1 - world.table.friction[floorState(body, world)] * AIR_DRAG);
  const samples = Math.ceil((length2(body.vx, body.vz) * ticks) / SPACING);
  for (let sample = 1; sample <= samples; sample++) {
    const share = (ticks * sample) / samples;
    if (isDangerAt(client, body.x + body.vx * share, body.z + body.vz * share)) return true;
  }
  return false;
}

function isDangerAt({ body, world }: Client, x: number, z: number): boolean {
  const floorY = Math.ceil(body.y) - 1;
  const floor = world.stateAt(Math.floor(x), floorY, Math.floor(z));
  if (world.table.shapes[floor].length === 0 || world.table.traits[floor] & Trait.HurtsUnderfoot) return true;
  for (let cellX = Math.floor(x - body.halfWidth); cellX <= x + body.halfWidth; cellX++) {
    for (let cellZ = Math.floor(z - body.halfWidth); cellZ <= z + body.halfWidth; cellZ++) {
      for (let y = Math.floor(body.y); y < body.y + body.height; y++) {
        if (world.traitsAt(cellX, y, cellZ) & Trait.HurtsInside) return true;
      }
    }
  }
  return false;
}

/** The keys for a body that stops part of the way along a path. Sneaking holds it back from an edge. */
export function stoppingKeys(client: Client): number {
  const { body, world } = client;
  if (!coastsIntoDanger(client)) return restingKeys(body, world);
  if (length2(body.vx, body.vz) < LEAST_BRAKED_SPEED) return Key.Sneak;
  return Key.Sneak | KEYS_BY_OCTANT[Math.round(wrapDegrees(headingOf(-body.vx, -body.vz) - body.yaw) / 45) & 7];
}

/** For the end of a task, which lets go of the keys. */
export function* brake(client: Client): Generator<void, void, void> {
  for (let ticks = 0; ticks < LONGEST_BRAKING_TICKS && coastsIntoDanger(client); ticks++) {
    client.body.keys = stoppingKeys(client);
    yield;
  }
}
