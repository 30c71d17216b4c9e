import fc from "fast-check";
import protocol from "minecraft-protocol";
import loadChunk from "prismarine-chunk";
import { describe, expect, test } from "vitest";
import { ByteReader } from "../../src/minecraft/wire/bytes.ts";
import { readChunk } from "../../src/minecraft/wire/chunks.ts";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { EMPTY_SECTION, indexInSection } from "../../src/minecraft/world/section.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import { chunkPacket, floorData } from "./mock-server.ts";

describe.each(GAME_VERSIONS)("chunks of %s", (version) => {
  const table = blockTable(version);
  const Chunk = loadChunk(version);
  const serializer = protocol.createSerializer({ state: "play", isServer: true, version });

  function read(data, sectionCount, x = 0) {
    const packet = serializer.createPacketBuffer({ name: "map_chunk", params: chunkPacket(version, x, 0, data) });
    return readChunk(new ByteReader(packet, 1), table, sectionCount).sections;
  }

  test("hold what prismarine-chunk wrote, at every size of palette", () => {
    const cells = Array.from({ length: 4096 }, (_, i) => ({ x: i & 15, y: i >> 8, z: (i >> 4) & 15 }));
    // One section for each size of entry, from 4 bits to the ids themselves, with biomes of several sizes between.
    const kindsBySection = [1, 15, 31, 63, 127, 255, 1000];
    const agrees = (seed) => {
      const chunk = new Chunk({ minY: 0, worldHeight: kindsBySection.length * 16 });
      const written = kindsBySection.map((kinds, level) => {
        const palette = fc.sample(fc.nat(table.unloaded - 1), { seed: seed + level, numRuns: kinds, unbiased: true });
        const picks = fc.sample(fc.nat(kinds - 1), { seed, numRuns: cells.length, unbiased: true });
        const section = new Uint16Array(cells.length);
        cells.forEach(({ x, y, z }, i) => {
          chunk.setBlockStateId({ x, y: level * 16 + y, z }, palette[picks[i]]);
          chunk.setBiome({ x, y: level * 16 + y, z }, picks[i] % (1 + level * 3));
          section[indexInSection(x, y, z)] = palette[picks[i]];
        });
        return section.join();
      });
      expect(read(chunk.dump(), written.length).map((section) => section.join())).toEqual(written);
    };
    fc.assert(fc.property(fc.nat(1e6), agrees), { seed: 1, numRuns: 2, endOnFailure: true });
  });

  test("hold ids of the size that the game's client knows, even if the server states less", () => {
    const chunk = new Chunk({ minY: 0, worldHeight: 16 });
    for (let i = 0; i < 300; i++) chunk.setBlockStateId({ x: i & 15, y: i >> 8, z: (i >> 4) & 15 }, 1 + i);
    const data = chunk.dump();
    const understated = Buffer.from(data);
    const sizeAt = version === "26.1" ? 4 : 2;
    expect(data[sizeAt]).toBe(15);
    understated[sizeAt] = 9;
    expect(read(understated, 1)).toEqual(read(data, 1));
  });

  test("are decoded once for equal bytes, wherever they lie", () => {
    const column = read(floorData(version), 24);
    expect(read(floorData(version), 24, 5)).toBe(column);
    expect(column.filter((section) => section === EMPTY_SECTION)).toHaveLength(23);
  });

  test("are refused when cut short or with a block that the version lacks", () => {
    expect(() => read(floorData(version).subarray(0, 500), 24)).toThrow("cut short");
    const chunk = new Chunk({ minY: 0, worldHeight: 16 });
    chunk.setBlockStateId({ x: 0, y: 0, z: 0 }, 1);
    expect(() => read(chunk.dump().fill(0xff, 100, 101), 1)).toThrow("its palette lacks");
    chunk.setBlockStateId({ x: 0, y: 0, z: 0 }, table.unloaded);
    expect(() => read(chunk.dump(), 1)).toThrow(`no block state ${table.unloaded}`);
  });
});
