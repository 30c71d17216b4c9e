// tickhop play examples/rooms/arena.ts --bots 1-4 --seed 1-3
import { defineRoom, type Entity, type Self, webSocket } from "tickhop/rooms";
import { RIFLE, TICK_RATE } from "./arena-game.ts";

interface World {
  id: number;
  phase: string;
  self: Self | null;
  monsters: Entity[];
}

const at = (x: number, z: number) => ({ x: x / 100, y: 0, z: z / 100 });

export default defineRoom({
  start: "arena-server.ts",
  bots: 4,
  rate: 20,
  tickRate: TICK_RATE,
  client: webSocket<World>({
    world: () => ({ id: 0, phase: "", self: null, monsters: [] }),
    read(world, frame, spent) {
      const message = JSON.parse(String(frame));
      if (message.type === "welcome") world.id = message.id;
      if (message.type === "state") {
        const [x, z, health, hits] = message.self;
        for (const part of ["self", "monsters"]) spent(part, JSON.stringify(message[part]).length);
        world.phase = message.phase;
        world.self = { id: world.id, pos: at(x, z), health, hits, damageDealt: 10 * hits };
        world.monsters = message.monsters.map(([id, x, z, health]: number[]) => ({ id, pos: at(x, z), health }));
      }
      return message.type;
    },
    isReady: (world) => world.self !== null,
  }),
  characters: { self: (world) => world.self, targets: (world) => world.monsters },
  bot: {
    weapons: [RIFLE],
    skill: { reactionSeconds: 0.25, trackingSeconds: 0.1, spreadRadians: 0.03, backAwayMetres: 6 },
    destination: ({ world }) => (world.phase === "breather" ? { x: 0, y: 0, z: 0 } : null),
    play({ world, send }) {
      if (world.phase === "waiting") send("ready");
    },
  },
  isOver: (world) => world.phase === "over",
  thresholds: { kills: { min: 1 } },
});
