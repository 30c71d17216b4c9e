import nbt from "prismarine-nbt";
import { z } from "zod";
import { blockTable } from "../world/blocks.ts";
import { SECTION_SIZE } from "../world/section.ts";
import { type GameVersion, plainName } from "../world/versions.ts";
import { knownState, readChunk } from "./chunks.ts";
import { codecFor } from "./codec.ts";
import { HeldChunks } from "./held-chunks.ts";
import { GAME_MODES } from "./numbers.ts";
import type { WorldState } from "./packets.ts";
import { SeenChunks } from "./seen-chunks.ts";
import type { Session } from "./session.ts";

/** The rate that a bot asks for: the most that a server grants. */
const CHUNKS_PER_TICK = 64;
/** The game's limit, in blocks. */
const MAX_WORLD_HEIGHT = 4064;

const dimensionSchema = z.object({
  min_y: z.int().multipleOf(SECTION_SIZE),
  height: z.int().multipleOf(SECTION_SIZE).positive().max(MAX_WORLD_HEIGHT),
  default_clock: z.string().optional(),
});

/** The same bytes are other blocks in another version, or in a world of another height. */
const seenByLayout = new Map<string, SeenChunks>();

/** Reads which world the player is in, and its blocks. */
export function readWorld(session: Session): void {
  const { connection, version, post } = session;
  const table = blockTable(version);
  const chunkPacketId = codecFor(version, "play", "toClient").names.indexOf("map_chunk");
  let world = "";
  let sectionCount = 0;
  let seen = seenChunks(version, sectionCount);
  const held = new HeldChunks(session);

  function enter({ dimension, name, gamemode }: WorldState, keepsSurroundings: boolean): void {
    const gameMode = GAME_MODES.includes(gamemode) ? gamemode : "survival";
    const { min_y: minY, height } = dimensionOf(session, dimension);
    sectionCount = height / SECTION_SIZE;
    seen = seenChunks(version, sectionCount);
    world = plainName(name);
    session.seats.forget(session.entityId);
    session.lostVehicleId = null;
    if (!keepsSurroundings) for (const known of [session.sighted, session.places, session.seats, held]) known.clear();
    post({ type: "enterWorld", entityId: session.entityId, world, minY, height, gameMode, keepsSurroundings });
  }

  connection.on("login", ({ entityId, worldState, enableRespawnScreen }) => {
    session.entityId = entityId;
    enter(worldState, false);
    post({ type: "immediateRespawn", enabled: !enableRespawnScreen });
  });
  connection.on("respawn", ({ worldState }) => enter(worldState, plainName(worldState.name) === world));
  connection.on("game_state_change", ({ reason, gameMode: value }) => {
    if (reason === "change_game_mode") post({ type: "gameMode", gameMode: GAME_MODES[value] ?? "survival" });
    else if (reason === "immediate_respawn") post({ type: "immediateRespawn", enabled: value !== 0 });
    // On leaving the End, a player is in no world until it has skipped the credits.
    else if (reason === "win_game") connection.write("client_command", { actionId: "perform_respawn" });
  });

  connection.recognize = (packed) => {
    const chunk = seen.find(packed);
    if (chunk) held.add(chunk);
    return chunk ? chunkPacketId : -1;
  };
  connection.onRaw("map_chunk", (packet) => {
    const chunk = readChunk(packet, table, sectionCount);
    held.add(connection.packed ? seen.add(connection.packed, chunk) : chunk);
  });
  connection.onRaw("chunk_batch_finished", () => {
    connection.write("chunk_batch_received", { chunksPerTick: CHUNKS_PER_TICK });
  });
  connection.on("block_change", ({ location: { x, y, z }, type }) => {
    post({ type: "blocks", changes: [x, y, z, knownState(type, table)] });
  });
  connection.on("multi_block_change", ({ chunkCoordinates: section, records }) => {
    const changes = new Int32Array(4 * records.length);
    // A record is the state id, then four bits each of x, z and y within the section.
    for (const [index, record] of records.entries()) {
      changes[4 * index] = section.x * SECTION_SIZE + ((record >> 8) & 15);
      changes[4 * index + 1] = section.y * SECTION_SIZE + (record & 15);
      changes[4 * index + 2] = section.z * SECTION_SIZE + ((record >> 4) & 15);
      changes[4 * index + 3] = knownState(record >>> 12, table);
    }
    post({ type: "blocks", changes });
  });
  connection.on("acknowledge_player_digging", ({ sequenceId }) => post({ type: "acknowledge", sequence: sequenceId }));
}

export function dimensionOf({ registries }: Session, id: number): z.output<typeof dimensionSchema> {
  const entry = registries.get("dimension_type")?.values[id];
  const { data } = dimensionSchema.safeParse(entry && nbt.simplify(entry));
  if (!data) throw new Error(`the registries give no valid heights for dimension type ${id}`);
  return data;
}

function seenChunks(version: GameVersion, sectionCount: number): SeenChunks {
  const layout = `${version} ${sectionCount}`;
  const seen = seenByLayout.get(layout) ?? new SeenChunks();
  seenByLayout.set(layout, seen);
  return seen;
}
