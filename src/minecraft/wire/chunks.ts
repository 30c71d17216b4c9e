import { AIR, type BlockTable } from "../world/blocks.ts";
import { type Column, EMPTY_SECTION, SECTION_VOLUME, type Section, shareSection } from "../world/section.ts";
import type { GameVersion } from "../world/versions.ts";
import { ByteReader } from "./bytes.ts";
import { codecFor } from "./codec.ts";
import { FEATURES, type Features } from "./features.ts";
import { decodeOnce } from "./weak-cache.ts";

/** A paletted container: how many entries it has, and the sizes of entry at which they index a palette. */
interface ContainerKind {
  readonly entries: number;
  readonly minBits: number;
  readonly maxPaletteBits: number;
}

const BLOCKS: ContainerKind = { entries: SECTION_VOLUME, minBits: 4, maxPaletteBits: 8 };
const BIOMES: ContainerKind = { entries: 64, minBits: 1, maxPaletteBits: 3 };
const MAX_ENTRY_BITS = 31;
const LONG_BYTES = 8;
const SHORT_BYTES = 2;
const NO_STATE = -1;
/** The palette of the section being unpacked. */
const paletteStates = new Int32Array(1 << BLOCKS.maxPaletteBits);

interface Container {
  /** Bits an entry; 0 when all entries are the palette's only value. */
  readonly bits: number;
  /** Null when the entries are the ids themselves. */
  readonly palette: number[] | null;
  readonly longs: Buffer;
}

export interface Chunk {
  readonly x: number;
  readonly z: number;
  readonly sections: Column;
}

/** Reads a `map_chunk` packet as far as its blocks. Blocks that any bot still holds are not decoded again. */
export function readChunk(reader: ByteReader, table: BlockTable, sectionCount: number): Chunk {
  const features = FEATURES[table.version];
  const x = reader.int();
  const z = reader.int();
  skipHeightmaps(reader, table.version);
  const data = new ByteReader(reader.take(reader.varint()));
  const sections = decodeOnce(`chunk ${table.version} ${sectionCount} `, data.bytes, () =>
    Array.from({ length: sectionCount }, () => readSection(data, table, features)),
  );
  return { x, z, sections };
}

/** Throws for an id that the version lacks, as a server with modded blocks would send. */
export function knownState(state: number, table: BlockTable): number {
  if (state >= 0 && state < table.unloaded) return state;
  throw new Error(`Minecraft ${table.version} has no block state ${state}`);
}

/** The size of an entry that tells so many values apart. */
export function bitsFor(valueCount: number): number {
  return 32 - Math.clz32(valueCount - 1);
}

function skipHeightmaps(reader: ByteReader, version: GameVersion): void {
  if (FEATURES[version].nbtHeightmaps) {
    const bytes = reader.bytes.subarray(0, reader.end);
    reader.skip(codecFor(version, "play", "toClient").read("anonymousNbt", bytes, reader.offset).size);
    return;
  }
  for (let count = reader.varint(); count > 0; count--) {
    reader.varint(); // Which heightmap it is.
    reader.skip(reader.varint() * LONG_BYTES);
  }
}

function readSection(reader: ByteReader, table: BlockTable, features: Features): Section {
  reader.skip(features.sectionFluidCount ? 2 * SHORT_BYTES : SHORT_BYTES);
  const blocks = readContainer(reader, BLOCKS, features, bitsFor(table.unloaded));
  readContainer(reader, BIOMES, features);
  if (blocks.bits > 0 || !blocks.palette) return shareSection(unpack(blocks, table));
  const state = knownState(blocks.palette[0], table);
  return state === AIR ? EMPTY_SECTION : shareSection(new Uint16Array(SECTION_VOLUME).fill(state));
}

/** `idBits` is the size of an entry that is an id. The game's client knows it, and so a server may state less. */
function readContainer(reader: ByteReader, kind: ContainerKind, features: Features, idBits = 0): Container {
  const stated = reader.byte();
  if (stated > MAX_ENTRY_BITS) throw new Error(`a palette has entries of ${stated} bits`);
  const bits = stated === 0 ? 0 : Math.max(stated, stated > kind.maxPaletteBits ? idBits : kind.minBits);
  let palette: number[] | null = null;
  if (bits <= kind.maxPaletteBits) {
    palette = [];
    for (let count = bits === 0 ? 1 : reader.varint(); count > 0; count--) palette.push(reader.varint());
  }
  const needed = bits === 0 ? 0 : Math.ceil(kind.entries / Math.floor(64 / bits));
  const longCount = features.paletteDataLength ? reader.varint() : needed;
  if (longCount < needed) throw new Error("a section has too few entries");
  return { bits, palette, longs: reader.take(longCount * LONG_BYTES) };
}

/** Entries fill each big-endian long from its low end, and never run over into the next. */
function unpack({ bits, palette, longs }: Container, table: BlockTable): Section {
  const states = palette ? paletteStates.fill(NO_STATE) : null;
  if (palette) for (const [index, state] of palette.entries()) paletteStates[index] = knownState(state, table);
  const view = new DataView(longs.buffer, longs.byteOffset, longs.length);
  const section = new Uint16Array(SECTION_VOLUME);
  const perLong = Math.floor(64 / bits);
  const mask = (-1 >>> (32 - bits)) | 0;
  // This loop is most of the cost of a new chunk, so entries outside the palette are looked for only once, at its end.
  let allBits = 0;
  for (let index = 0, offset = 0; index < SECTION_VOLUME; offset += LONG_BYTES) {
    let high = view.getInt32(offset);
    let low = view.getInt32(offset + 4);
    for (const end = Math.min(index + perLong, SECTION_VOLUME); index < end; index++) {
      const state = states ? states[low & mask] : knownState(low & mask, table);
      section[index] = state;
      allBits |= state;
      low = (low >>> bits) | (high << (32 - bits));
      high = (high >>> bits) | 0;
    }
  }
  if (allBits === NO_STATE) throw new Error("a section has an entry that its palette lacks");
  return section;
}
