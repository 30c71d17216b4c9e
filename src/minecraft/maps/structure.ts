import { z } from "zod";
import { listOf } from "../../core/lists.ts";
import type { BlockTable } from "../world/blocks.ts";
import { type Box, checkVolume, ORIGIN, volumeOf } from "./build.ts";
import { damaged } from "./files.ts";
import type { Compound } from "./nbt.ts";
import { pickState } from "./packing.ts";
import { DataVersion, paletteSchema, statesOf } from "./palette.ts";
import { expectTags } from "./tags.ts";

type Cell = [x: number, y: number, z: number];

// By hand, since there is one for every block.
const cellSchema = z.custom<Cell>(
  (tag) => Array.isArray(tag) && tag.length === 3 && tag.every((value) => Number.isInteger(value) && value >= 0),
  "expected three whole numbers from 0",
);

const structureSchema = z.object({
  DataVersion: z.int().default(DataVersion.Newest),
  size: cellSchema.transform(([x, y, z]) => ({ x, y, z })),
  palette: paletteSchema.optional(),
  // Shipwrecks come in several woods. The game picks one at random; a map takes the first.
  palettes: listOf(paletteSchema).optional(),
  blocks: listOf(z.object({ pos: cellSchema, state: z.int() })),
});

/** What a structure block saves (`.nbt`). */
export function readStructure(root: Compound, table: BlockTable): Box[] {
  const { DataVersion: dataVersion, size, palette, palettes, blocks } = expectTags(structureSchema, root);
  checkVolume([size]);
  const choices = statesOf(palette ?? palettes?.[0] ?? [], table, dataVersion);
  const states = new Uint16Array(volumeOf(size));
  for (const { pos, state } of blocks) {
    const [x, y, z] = pos;
    if (x >= size.x || y >= size.y || z >= size.z) throw damaged("a block lies outside its size");
    states[(y * size.z + z) * size.x + x] = pickState(choices, state);
  }
  return [{ corner: ORIGIN, size, states }];
}
