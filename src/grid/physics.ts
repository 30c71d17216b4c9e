import { length2, type Vec3 } from "../core/vec.ts";
import {
  cellAt,
  type GridMap,
  isPadCell,
  isSolid,
  ladderSide,
  type MaybeCell,
  NO_SIDE,
  overhangSide,
  rampSide,
  SIDE_X,
  SIDE_Z,
} from "./cells.ts";
import type { Controls, GridBody } from "./pilot.ts";
import { constantsWith, type GameConstants } from "./profile.ts";

// In cells and ticks.
const DEATH_LEVEL = -3;
const TERMINAL_SPEED = 0.2;
/** A blocked step is tried again this much higher than it is long, which climbs a slope of 45 degrees. */
const STEP_SPARE = 0.01;
/** A body this near above something stands on it. */
const GROUND_GAP = 0.04;
const LADDER_THICKNESS = 0.1;
/** A ladder is caught within this of its middle, looking at it within this many radians. */
const LADDER_HALF_WIDTH = 0.2;
const LADDER_ANGLE = 0.75;
const LET_GO_SPEED = 0.03;
const PAD_RADIUS = 0.3;
const TOUCH = 1e-9;

/** A body with the movement of the game that the map format comes from. It knows nothing of the planner's edges. */
export class GridPlayer implements GridBody {
  readonly constants: GameConstants;
  x = 0;
  y = 0;
  z = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  onGround = false;
  /** The side of the ladder that it holds. */
  #ladder = NO_SIDE;

  constructor(
    readonly map: GridMap,
    pos: Vec3,
    constants: Partial<GameConstants> = {},
  ) {
    this.constants = constantsWith(constants, "GridPlayer");
    this.placeAt(pos);
  }

  get climbing(): boolean {
    return this.#ladder !== NO_SIDE;
  }

  get fellOut(): boolean {
    return this.y < DEATH_LEVEL;
  }

  placeAt({ x, y, z }: Vec3): void {
    Object.assign(this, { x, y, z, vx: 0, vy: 0, vz: 0, onGround: false });
    this.#ladder = NO_SIDE;
  }

  /** One tick. */
  step(controls: Controls): void {
    const push = Number(controls.forward) - Number(controls.back);
    if (controls.jump && (this.climbing || this.onGround)) {
      this.vy = this.climbing ? LET_GO_SPEED : this.constants.jumpSpeed;
      this.#ladder = NO_SIDE;
    }
    if (this.climbing) this.#climb(push);
    else this.#walk(push, controls.yaw);
    this.onGround = !this.climbing && this.vy <= 0 && this.#collides(this.x, this.y - GROUND_GAP, this.z);
    if (this.onGround) this.#bounce();
  }

  #walk(push: number, yaw: number): void {
    const { acceleration, drag, gravity } = this.constants;
    const ax = Math.sin(yaw) * acceleration * push;
    const az = Math.cos(yaw) * acceleration * push;
    const movedX = this.#slide(this.vx + ax / 2, 0);
    const movedZ = this.#slide(0, this.vz + az / 2);
    this.vx = (this.vx + ax) * (movedX ? drag : drag / 2);
    this.vz = (this.vz + az) * (movedZ ? drag : drag / 2);
    if (push > 0 && !(movedX && movedZ) && this.#catchLadder(yaw)) return;
    const dy = this.vy - gravity / 2;
    this.vy = Math.max(this.vy - gravity, -TERMINAL_SPEED);
    if (this.#collides(this.x, this.y + dy, this.z)) this.vy /= 2;
    else this.y += dy;
  }

  #slide(dx: number, dz: number): boolean {
    const lift = this.#collides(this.x + dx, this.y, this.z + dz) ? Math.abs(dx + dz) + STEP_SPARE : 0;
    if (lift > 0 && this.#collides(this.x + dx, this.y + lift, this.z + dz)) return false;
    this.x += dx;
    this.y += lift;
    this.z += dz;
    return true;
  }

  #catchLadder(yaw: number): boolean {
    const side = Math.round(yaw / (Math.PI / 2)) & 3;
    const across = SIDE_X[side] === 0 ? this.x : this.z;
    const isFacing = Math.sin(yaw) * SIDE_X[side] + Math.cos(yaw) * SIDE_Z[side] > Math.cos(LADDER_ANGLE);
    const isCentred = Math.abs(across - Math.floor(across) - 0.5) <= LADDER_HALF_WIDTH;
    if (!isFacing || !isCentred || !this.#touchesLadder(side)) return false;
    this.#ladder = side;
    this.vx = this.vy = this.vz = 0;
    return true;
  }

  #touchesLadder(side: number): boolean {
    const sideAt = (y: number) => ladderSide(cellAt(this.map, Math.floor(this.x), Math.floor(y), Math.floor(this.z)));
    return sideAt(this.y) === side || sideAt(this.y + this.constants.bodyHeight) === side;
  }

  #climb(push: number): void {
    const dy = push * this.constants.ladderSpeed;
    const isBlocked = this.#collides(this.x, this.y + dy, this.z);
    if (!isBlocked) this.y += dy;
    if (this.#touchesLadder(this.#ladder) && !(isBlocked && push < 0)) return;
    this.#ladder = NO_SIDE;
    this.vy = dy;
  }

  #bounce(): void {
    const [x, z] = [Math.floor(this.x), Math.floor(this.z)];
    if (!isPadCell(cellAt(this.map, x, Math.floor(this.y - 0.5), z))) return;
    if (length2(this.x - x - 0.5, this.z - z - 0.5) >= PAD_RADIUS) return;
    const { padLift, padSpeed } = this.constants;
    if (!this.#collides(this.x, this.y + padLift, this.z)) this.y += padLift;
    this.vy = padSpeed;
    this.onGround = false;
  }

  #collides(x: number, y: number, z: number): boolean {
    const half = this.constants.bodyWidth / 2 - TOUCH;
    const head = y + this.constants.bodyHeight;
    for (let cellX = Math.floor(x - half); cellX <= x + half; cellX++) {
      for (let cellZ = Math.floor(z - half); cellZ <= z + half; cellZ++) {
        for (let cellY = Math.floor(y); cellY < head; cellY++) {
          const cell = cellAt(this.map, cellX, cellY, cellZ);
          if (cell && meets(cell, x - cellX, z - cellZ, half, y - cellY, head - cellY)) return true;
        }
      }
    }
    return false;
  }
}

/** Whether a box that reaches into a cell meets its collider. It is measured from the cell's low corner. */
function meets(cell: MaybeCell, x: number, z: number, half: number, feet: number, head: number): boolean {
  const towards = (side: number) => 0.5 + (x - 0.5) * SIDE_X[side] + (z - 0.5) * SIDE_Z[side];
  if (ladderSide(cell) !== NO_SIDE) return towards(ladderSide(cell)) + half > 1 - LADDER_THICKNESS;
  if (rampSide(cell) !== NO_SIDE) return feet < towards(rampSide(cell)) + half;
  if (overhangSide(cell) !== NO_SIDE) return head > towards(overhangSide(cell)) - half;
  return isSolid(cell);
}

/** Whether something solid lies at a point. */
export function isSolidAt(map: GridMap, { x, y, z }: Vec3): boolean {
  const [cellX, cellY, cellZ] = [x, y, z].map(Math.floor);
  const cell = cellAt(map, cellX, cellY, cellZ);
  return isSolid(cell) && meets(cell, x - cellX, z - cellZ, 0, y - cellY, y - cellY);
}
