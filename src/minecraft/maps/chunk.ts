import { z } from "zod";
import { TickhopError } from "../../core/errors.ts";
import { listOf } from "../../core/lists.ts";
import { AIR, type BlockTable } from "../world/blocks.ts";
import {
  type Column,
  EMPTY_SECTION,
  SECTION_SIZE,
  SECTION_VOLUME,
  type Section,
  shareSection,
} from "../world/section.ts";
import { Trait } from "../world/traits.ts";
import { plainName } from "../world/versions.ts";
import { OVERWORLD_HEIGHTS } from "../world/world.ts";
import { damaged } from "./files.ts";
import type { Compound } from "./nbt.ts";
import { numberedStates } from "./numbered.ts";
import { unpackStates } from "./packing.ts";
import { DataVersion, paletteSchema, statesOf } from "./palette.ts";
import { byteArray, expectTags, longArray } from "./tags.ts";

export interface Chunk {
  x: number;
  z: number;
  column: Column;
  /** Saved before 1.13, so its blocks have yet to be shaped by their neighbours. */
  numbered: boolean;
}

/**
 * The statuses at which a chunk's blocks are final: those of 1.14 and later, then those of 1.13. Chunks that the game
 * has upgraded but no player has visited since stop short of `full`.
 */
const FINISHED = new Set(["full", "heightmaps", "spawn", "postprocessed", "fullchunk", "finalized", "mobs_spawned"]);

/** A section's indices take at least this many bits each. */
const MIN_BITS = 4;
/** A section's height is saved as a byte. */
const MAX_SECTIONS = 256;

const headSchema = z.object({
  xPos: z.int(),
  zPos: z.int(),
  Status: z.string().optional(),
  // A chunk from before 1.18 that waits for its deep layers keeps its real status here.
  below_zero_retrogen: z.object({ target_status: z.string() }).optional(),
});

const sectionSchema = z.object({
  Y: z.int(),
  // From 1.18.
  block_states: z.object({ palette: paletteSchema, data: longArray.optional() }).optional(),
  // From 1.13 to 1.17.
  Palette: paletteSchema.optional(),
  BlockStates: longArray.optional(),
  // Before 1.13.
  Blocks: byteArray.optional(),
  Data: byteArray.optional(),
  Add: byteArray.optional(),
});

const bodySchema = z.object({ DataVersion: z.int().default(DataVersion.Newest), sections: listOf(sectionSchema) });

/** A chunk of any version since 1.2, or null if the game had not finished generating it. */
export function readChunk(root: Compound, table: BlockTable): Chunk | null {
  const level = (root.Level ?? root) as Compound;
  if (level.xPos === undefined) {
    throw new TickhopError('it holds no terrain. Blocks are in a world\'s "region" folder, not "entities" or "poi".');
  }
  const head = expectTags(headSchema, level);
  const status = head.below_zero_retrogen?.target_status ?? head.Status;
  if (status !== undefined && !FINISHED.has(plainName(status))) return null;

  const body = { DataVersion: root.DataVersion, sections: level.sections ?? level.Sections };
  const { DataVersion: dataVersion, sections } = expectTags(bodySchema, body);
  if (sections.length > MAX_SECTIONS) throw damaged(`it has ${sections.length} sections`);
  const { minY, height } = OVERWORLD_HEIGHTS;
  const column: Section[] = new Array(height / SECTION_SIZE).fill(EMPTY_SECTION);
  for (const section of sections) {
    const blocks = readSection(section, table, dataVersion);
    const index = section.Y - minY / SECTION_SIZE;
    if (index >= 0 && index < column.length) column[index] = blocks;
    else if (blocks.some((state) => !(table.traits[state] & Trait.Air))) {
      const limits = `the heights that a map can have, ${minY} to ${minY + height - 1}`;
      throw new TickhopError(`it has blocks near y ${section.Y * SECTION_SIZE}, outside ${limits}.`);
    }
  }
  return { x: head.xPos, z: head.zPos, column, numbered: sections.some(({ Blocks }) => Blocks) };
}

function readSection(section: z.output<typeof sectionSchema>, table: BlockTable, dataVersion: number): Section {
  const { Blocks, Data, Add } = section;
  if (Blocks) {
    if (Blocks.length !== SECTION_VOLUME || Data?.length !== SECTION_VOLUME / 2) {
      throw damaged("a section has the wrong size");
    }
    // Two blocks' data a byte, the low half first.
    return shareSection(numberedStates(Blocks, Add, (i) => Data[i >> 1] >> ((i & 1) * 4), table));
  }
  const { palette, data } = section.block_states ?? { palette: section.Palette, data: section.BlockStates };
  // A section may be saved for its light alone.
  if (!palette && !data) return EMPTY_SECTION;
  const states = statesOf(palette ?? [], table, dataVersion);
  if (states.length === 1 && states[0] === AIR) return EMPTY_SECTION;
  if (states.length === 1) return shareSection(new Uint16Array(SECTION_VOLUME).fill(states[0]));
  if (!data) throw damaged("a section has a palette but no blocks");
  return shareSection(unpackStates(data, states, MIN_BITS, SECTION_VOLUME));
}
