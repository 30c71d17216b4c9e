import { length2, type Vec3 } from "../core/vec.ts";
import { bordersVoid, costOf, linkEdges, ticksOf } from "../grid/edges.ts";
import { GridPlayer } from "../grid/physics.ts";
import { deriveProfile, type GameConstants } from "../grid/profile.ts";
import type { LoadedMap } from "../grid/read.ts";
import { Steering } from "../grid/steering.ts";
import { GridTerrain, middleOf } from "../grid/terrain.ts";
import { type Site, spawnsAt, type Walk } from "./site.ts";

/** A grid map, for a body that can do just what the game's constants allow. */
export function gridSite(map: LoadedMap, movement: Partial<GameConstants> = {}, maxFall = Infinity): Site {
  const profile = { ...deriveProfile(movement), maxFallLevels: Math.floor(maxFall) };
  const terrain = new GridTerrain(map, profile);

  async function walk(from: Vec3, to: Vec3, mostSeconds: number): Promise<Walk> {
    const player = new GridPlayer(map, from, movement);
    const steering = new Steering(map, player, profile);
    steering.pathTo(to, { maxExpansions: Infinity });
    for (let tick = 0; tick < mostSeconds * profile.ticksPerSecond; tick++) {
      const status = steering.followPath();
      const seconds = tick / profile.ticksPerSecond;
      if (status === "arrived") return { arrived: true, seconds, reason: null };
      if (status === "idle") return { arrived: false, seconds, reason: "unreachable" };
      player.step(steering.controls);
    }
    return { arrived: false, seconds: mostSeconds, reason: "timeout" };
  }

  return {
    kind: "grid",
    ownSpawns: () => spawnsAt(map.spawnPoints),
    placeAt(pos) {
      // Whole coordinates name a cell, not the corner where four meet.
      const cell = terrain.placeAt(middleOf({ x: Math.floor(pos.x), y: pos.y, z: Math.floor(pos.z) }));
      return cell && terrain.keyOf(cell.x, cell.y, cell.z);
    },
    feetAt: (place) => middleOf(terrain.cellOf(place)),
    linkEdges(place, link) {
      const from = terrain.cellOf(place);
      linkEdges(terrain, from, (x, y, z, type) => {
        const run = length2(x - from.x, z - from.z);
        const seconds = ticksOf(profile, type, run, y - from.y) / profile.ticksPerSecond;
        link(terrain.keyOf(x, y, z), costOf(type, run, y - from.y), seconds, type);
      });
    },
    bordersVoid: (place) => bordersVoid(terrain, terrain.cellOf(place)),
    openWalker: async () => ({ walk, close: async () => {} }),
  };
}
