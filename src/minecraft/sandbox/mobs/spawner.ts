import type { Random } from "../../../core/random.ts";
import { distance, type Vec3 } from "../../../core/vec.ts";
import { Trait } from "../../world/traits.ts";
import { TICKS_PER_SECOND } from "../../world/versions.ts";
import type { World } from "../../world/world.ts";
import type { Level } from "../level.ts";
import { drawLot } from "../lots.ts";
import { isInBounds } from "../move-check.ts";
import type { Player } from "../player.ts";
import type { Server } from "../server.ts";
import { isDaylit, isLamplit, skyLight } from "./light.ts";
import { Mob } from "./mob.ts";
import { DESPAWN_RANGE } from "./monster.ts";
import { SPECIES } from "./species.ts";
import { summon } from "./summon.ts";

interface Population {
  readonly role: "monster" | "animal";
  /** No more spawn near a player who has this many within `range` blocks. */
  readonly cap: number;
  readonly range: number;
  /** Seconds between the rounds of one player. */
  readonly seconds: number;
  /** Whether one may stand with its feet in this cell. */
  suits(level: Level, cell: Vec3): boolean;
}

/** Nothing spawns nearer to a player, in blocks. */
const LEAST_DISTANCE = 24;
/** Places tried in a round, and the packs after which it ends. */
const ROUND = { tries: 12, packs: 3 };
/** A pack's members stand within `spread` blocks of each other along each axis. */
const PACK = { size: 4, spread: 5 };
const LEAST_ANIMAL_LIGHT = 9;

const MONSTERS: Population = {
  role: "monster",
  cap: 70,
  range: DESPAWN_RANGE,
  seconds: 1,
  suits: ({ world, server }, cell) => (server.stage.isNight || !isDaylit(world, cell)) && !isLamplit(world, cell),
};

/** The game places most animals as it makes the land. Here they come near players, at any hour, in their stead. */
const ANIMALS: Population = {
  role: "animal",
  cap: 10,
  range: 64,
  seconds: 20,
  suits: ({ world }, cell) =>
    world.table.name(world.stateAt(cell.x, cell.y - 1, cell.z)) === "grass_block" &&
    skyLight(world, cell) >= LEAST_ANIMAL_LIGHT,
};

const NO_FLOOR = Trait.Breathable | Trait.HurtsUnderfoot | Trait.Unloaded;
const NO_ROOM = Trait.Fluid | Trait.HurtsInside | Trait.Sticky;

/** Spawns mobs around each player while the game rule `spawn_mobs` is on. */
export class Spawner {
  /** Since the rule was turned on. */
  #ticks = 0;

  constructor(private readonly server: Server) {}

  tick(): void {
    const { rules, difficulty } = this.server.stage;
    if (!rules.spawn_mobs) return;
    const ticks = this.#ticks++;
    const second = Math.floor(ticks / TICKS_PER_SECOND);
    const populations = rules.spawn_monsters && difficulty !== "peaceful" ? [MONSTERS, ANIMALS] : [ANIMALS];
    for (const player of this.server.players.values()) {
      // Players take turns within a second.
      if ((ticks + player.id) % TICKS_PER_SECOND !== 0 || player.gameMode === "spectator") continue;
      for (const population of populations) if (second % population.seconds === 0) this.#round(player, population);
    }
  }

  #round(player: Player, population: Population): void {
    const { level, body } = player;
    const { role, range, cap } = population;
    const random = this.server.random("spawning");
    // The cap counts all that the player could meet, also those that a neighbour drew.
    let room = cap;
    for (const mob of level.entitiesNear(body, range)) if (mob instanceof Mob && mob.species.role === role) room--;
    for (let tries = 0, packs = 0; tries < ROUND.tries && packs < ROUND.packs && room > 0; tries++) {
      const x = Math.floor(body.x) + random.int(-range, range);
      const z = Math.floor(body.z) + random.int(-range, range);
      const floors = floorsIn(level.world, x, z);
      if (floors.length === 0) continue;
      const first = { x, y: role === "animal" ? floors[0] : random.pick(floors), z };
      if (!this.#allows(player, population, first)) continue;
      const type = pickType(role, random);
      const near = (middle: number) => middle + random.int(-PACK.spread, PACK.spread);
      const others = Array.from({ length: PACK.size - 1 }, () => ({ x: near(x), y: first.y, z: near(z) }));
      for (const cell of [first, ...others.filter((other) => this.#allows(player, population, other))].slice(0, room)) {
        summon(level, type, middleOfFloor(cell), { look: { yaw: random.int(-180, 179), pitch: 0 } });
        room--;
      }
      packs++;
    }
  }

  #allows({ level, body }: Player, { range, suits }: Population, cell: Vec3): boolean {
    const pos = middleOfFloor(cell);
    if (distance(pos, body) > range || !isInBounds(pos) || !isFloor(level.world, cell.x, cell.y, cell.z)) return false;
    if (!this.server.stage.border.contains(cell)) return false;
    return (
      level.playersNear(pos, LEAST_DISTANCE).every(({ gameMode }) => gameMode === "spectator") && suits(level, cell)
    );
  }
}

function middleOfFloor({ x, y, z }: Vec3): Vec3 {
  return { x: x + 0.5, y, z: z + 0.5 };
}

/** Whether a mob can stand with its feet in this cell: on a whole opaque block, with two free cells. */
function isFloor(world: World, x: number, y: number, z: number): boolean {
  const below = world.stateAt(x, y - 1, z);
  if ((world.table.traits[below] & (Trait.FullCube | NO_FLOOR)) !== Trait.FullCube) return false;
  const isFree = (state: number) => world.table.shapes[state].length === 0 && !(world.table.traits[state] & NO_ROOM);
  if (!isFree(world.stateAt(x, y, z)) || !isFree(world.stateAt(x, y + 1, z))) return false;
  return !/^(bedrock|barrier)$/.test(world.table.name(below));
}

/** The heights in a column at which a mob can stand, from the top down. */
function floorsIn(world: World, x: number, z: number): number[] {
  const floors = [];
  for (let y = (world.highestBlock(x, z) ?? -Infinity) + 1; y > world.minY; y--)
    if (isFloor(world, x, y, z)) floors.push(y);
  return floors;
}

function pickType(role: Population["role"], random: Random): string {
  const weights = [...SPECIES].map(([type, species]) => [type, species.role === role ? (species.weight ?? 0) : 0]);
  return drawLot(random, Object.fromEntries(weights));
}
