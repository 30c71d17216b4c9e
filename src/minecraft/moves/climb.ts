import { cellOf, type Vec3 } from "../../core/vec.ts";
import type { Verdict } from "../../nav/follower.ts";
import { Key } from "../physics/keys.ts";
import { stateIn } from "../rules/items/directions.ts";
import { Trait } from "../world/traits.ts";
import { CLICK_TICKS, CLIMB_DOWN_TICKS, CLIMB_UP_TICKS, fallTicks } from "./costs.ts";
import type { Links } from "./edges.ts";
import { By } from "./node.ts";
import { awayFromPlate } from "./plates.ts";
import { hangs, holdingKeys, type Ride } from "./ride.ts";
import { Spot } from "./spots.ts";
import { harmOfFall, landingBelow } from "./strides.ts";
import { SLACK } from "./survey.ts";
import type { Terrain } from "./terrain.ts";

/** A climber hands over to the next step this far before a rung, in blocks. */
const RUNG_TOLERANCE = 0.3;
/** A body on the rim of a shaft may get this far past its aim, since its shortest step is longer than the way there. */
const RIM_RUN_OUT = 0.12;
/** It slides down this far in a tick at most. */
const LAST_SLIDE = 0.16;

/** Straight up and down: ladders, vines, hatches, and powder snow in boots. */
export function linkClimbs(terrain: Terrain, from: number, links: Links): void {
  const own = terrain.flags[from];
  const x = terrain.x[from];
  const y = terrain.y[from];
  const z = terrain.z[from];
  const above = terrain.at(x, y + 1, z);
  const canHopUp = own & Spot.Floor && !(own & (Spot.Sticky | Spot.Water)) && terrain.build.jump >= 1;
  const goesOn = terrain.flags[above] & (own & Spot.Snow ? Spot.Floor : Spot.Climb);
  const canHaulOut = own & Spot.Water && terrain.world.traitsAt(x, y + 1, z) & Trait.Ladder;
  if (goesOn && (own & (Spot.Climb | Spot.Snow) || canHopUp || canHaulOut))
    linkRung(terrain, from, above, CLIMB_UP_TICKS, links);

  const below = terrain.at(x, y - 1, z);
  if (terrain.flags[below] & Spot.Climb) {
    linkRung(terrain, from, below, CLIMB_DOWN_TICKS, links);
  } else if ((own & Spot.Hold) === Spot.Climb) {
    const landing = landingBelow(terrain, from, from);
    if (landing < 0 || terrain.flags[landing] & Spot.Harm) return;
    const drop = terrain.feet[from] - terrain.feet[landing];
    const harm = terrain.flags[landing] & Spot.Water ? 0 : harmOfFall(drop, terrain.build.safeFall);
    links.link(landing, CLIMB_DOWN_TICKS + fallTicks(drop) + harm, drop, By.Fall);
  }
}

function linkRung(terrain: Terrain, from: number, to: number, ticks: number, links: Links): void {
  const flags = terrain.flags[to];
  if (!(flags & Spot.Crouch) || flags & Spot.Harm) return;
  const mustOpen = (terrain.flags[from] | flags) & Spot.Clickable && hatchesBetween(terrain, from, to).length > 0;
  const length = Math.abs(terrain.feet[to] - terrain.feet[from]);
  links.link(to, mustOpen ? ticks + CLICK_TICKS : ticks, length, mustOpen ? By.Door : By.Climb);
}

/** The closed trapdoors in the way between two spots, one above the other. */
export function hatchesBetween(terrain: Terrain, from: number, to: number): Vec3[] {
  const x = terrain.x[from];
  const z = terrain.z[from];
  const head = Math.max(terrain.feet[from], terrain.feet[to]) + terrain.build.height - SLACK;
  const cells = [];
  for (let y = Math.min(terrain.y[from], terrain.y[to]); y < head; y++) {
    const traits = terrain.world.traitsAt(x, y, z) & (Trait.Trapdoor | Trait.Openable | Trait.Open);
    if (traits === (Trait.Trapdoor | Trait.Openable)) cells.push({ x, y, z });
  }
  return cells;
}

export function climb(ride: Ride): Verdict {
  const { body, from, to, next } = ride;
  const drive = ride.headOn();
  const above = body.y - to.y;
  const rises = to.y > from.y;
  const low = rises && next && next.y > to.y ? -RUNG_TOLERANCE : 0;
  const isLevel = rises ? above >= low : above <= RUNG_TOLERANCE;
  const isFirm = next !== undefined || (hangs(to) ? above >= 0 && above < 1 : body.onGround);
  if (isLevel && isFirm && ride.hasPassed()) return "reached";

  if (rises && body.inWater && !body.climbing) pushAgainstLadder(ride);
  if (!rises && body.onGround && above > RUNG_TOLERANCE) drive.runOut = RIM_RUN_OUT;
  drive.apply(body, ride.walker.world);
  if (hangs(to)) body.keys |= holdingKeys(body, to.y);
  else if (above < 0) body.keys |= Key.Jump;
  return "going";
}

/** Only a swimmer who pushes against something is lifted out of the water. */
function pushAgainstLadder({ terrain, drive, to }: Ride): void {
  const away = awayFromPlate(terrain, stateIn(terrain.world, cellOf(to.place)));
  if (!away) return;
  drive.line.set({ x: to.x + away.x, z: to.z + away.z }, to);
  drive.runOut = Infinity;
}

/** A sinking climber sinks for one more tick after it presses the jump key. On the last rung, only sneaking saves it. */
export function keepHold({ body, from, to, walker }: Ride): void {
  if (!body.climbing || body.onGround || body.vy >= 0 || body.keys & Key.Sneak || !(hangs(from) || hangs(to))) return;
  const { x, y, z } = cellOf({ x: body.x, y: body.y - LAST_SLIDE, z: body.z });
  if (y < Math.floor(to.y) && !(walker.world.traitsAt(x, y, z) & Trait.Climbable)) body.keys |= Key.Sneak | Key.Jump;
}
