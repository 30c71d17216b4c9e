import { perVersion } from "../../rules/items/table.ts";
import { blockTable } from "../../world/blocks.ts";
import { gameData } from "../../world/game-data.ts";
import { SECTION_VOLUME, type Section } from "../../world/section.ts";
import { Trait } from "../../world/traits.ts";
import type { GameVersion } from "../../world/versions.ts";
import { bitsFor } from "../chunks.ts";
import { FEATURES } from "../features.ts";
import { varints } from "./packer.ts";
import { registryId } from "./registries.ts";

const MIN_PALETTE_BITS = 4;
const MAX_PALETTE_BITS = 8;
const LONG_BYTES = 8;
/** A game client draws these only where the chunk lists a block entity. */
const DRAWN_AS_ENTITY =
  /chest$|shulker_box$|_(bed|sign|banner|skull|statue)$|(?<!piston)_head$|^(bell|conduit|decorated_pot|enchanting_table|end_portal)$/;

export interface WrittenSection {
  /** Its counts, blocks and biomes. */
  readonly bytes: Buffer;
  /** Whether light can be anywhere in it. */
  readonly letsLightIn: boolean;
  /** Indices into the section. */
  readonly blockEntities: readonly number[];
}

const writers = perVersion((version) => {
  const table = blockTable(version);
  const { blocksArray } = gameData(version);
  const clear = new Uint8Array(table.unloaded);
  const drawnAsEntity = new Uint8Array(table.unloaded);
  for (const { name, transparent, minStateId, maxStateId } of blocksArray) {
    clear.fill(Number(transparent), minStateId, maxStateId + 1);
    drawnAsEntity.fill(Number(DRAWN_AS_ENTITY.test(name)), minStateId, maxStateId + 1);
  }
  const biomes = container(0, [registryId(version, "worldgen/biome", "plains")], [], version);
  return { table, clear, drawnAsEntity, biomes, written: new WeakMap<Section, WrittenSection>() };
});

/** A shared section is written once, however many chunks and clients hold it. */
export function writeSection(section: Section, version: GameVersion): WrittenSection {
  const { table, clear, drawnAsEntity, biomes, written } = writers(version);
  const known = written.get(section);
  if (known) return known;

  const places = new Map<number, number>();
  const entries = new Uint16Array(SECTION_VOLUME);
  const blockEntities: number[] = [];
  let blockCount = 0;
  let fluidCount = 0;
  for (let index = 0, last = -1, place = 0; index < SECTION_VOLUME; index++) {
    const state = section[index];
    if (state !== last) {
      place = places.get(state) ?? places.size;
      places.set(state, place);
      last = state;
    }
    entries[index] = place;
    if (!(table.traits[state] & Trait.Air)) blockCount++;
    if (table.fluidAmount[state] > 0) fluidCount++;
    if (drawnAsEntity[state]) blockEntities.push(index);
  }

  const counts = Buffer.alloc(FEATURES[version].sectionFluidCount ? 4 : 2);
  counts.writeInt16BE(blockCount);
  if (FEATURES[version].sectionFluidCount) counts.writeInt16BE(fluidCount, 2);
  const palette = [...places.keys()];
  const bits = bitsFor(palette.length);
  const blocks =
    bits > MAX_PALETTE_BITS
      ? container(bitsFor(table.unloaded), [], section, version)
      : bits === 0
        ? container(0, palette, [], version)
        : container(Math.max(bits, MIN_PALETTE_BITS), [palette.length, ...palette], entries, version);
  const letsLightIn = palette.some((state) => clear[state] || !(table.traits[state] & Trait.FullCube));
  const result = { bytes: Buffer.concat([counts, blocks, biomes]), letsLightIn, blockEntities };
  written.set(section, result);
  return result;
}

/** Entries fill each big-endian long from its low end, and never run over into the next. */
function container(bits: number, palette: number[], entries: ArrayLike<number>, version: GameVersion): Buffer {
  const perLong = Math.floor(64 / bits);
  const longCount = Math.ceil(entries.length / perLong);
  const longs = Buffer.allocUnsafe(longCount * LONG_BYTES);
  for (let long = 0; long < longCount; long++) {
    let high = 0;
    let low = 0;
    for (let index = Math.min((long + 1) * perLong, entries.length) - 1; index >= long * perLong; index--) {
      high = (high << bits) | (low >>> (32 - bits));
      low = (low << bits) | entries[index];
    }
    longs.writeInt32BE(high, long * LONG_BYTES);
    longs.writeInt32BE(low, long * LONG_BYTES + 4);
  }
  const length = FEATURES[version].paletteDataLength ? [longCount] : [];
  return Buffer.concat([varints(bits, ...palette, ...length), longs]);
}
