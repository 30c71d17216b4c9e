import { z } from "zod";
import { TickhopError } from "../../core/errors.ts";
import { entriesOf } from "../../core/lists.ts";
import { type BlockTable, splitBlockText } from "../world/blocks.ts";
import { type Box, checkVolume, ORIGIN, volumeOf } from "./build.ts";
import { damaged } from "./files.ts";
import type { Compound } from "./nbt.ts";
import { pickState } from "./packing.ts";
import { DataVersion, statesOf } from "./palette.ts";
import { byteArray, expectTags } from "./tags.ts";

/** A short that is meant to be unsigned. */
const side = z.int().transform((value) => value & 0xffff);

/** The size of a `.schem` or `.schematic`. */
export const sizeSchema = z
  .object({ Width: side, Height: side, Length: side })
  .transform(({ Width, Height, Length }) => ({ x: Width, y: Height, z: Length }));

// Version 1 states no data version; WorldEdit wrote it for 1.13.
const versionSchema = z.object({ Version: z.int(), DataVersion: z.int().default(DataVersion.V1_13_2) });
const blocksSchema = z.object({ Palette: entriesOf(z.int().min(0)), Data: byteArray });

/** A Sponge schematic (`.schem`), versions 1 to 3. */
export function readSponge(root: Compound, table: BlockTable): Box[] {
  const { Version, DataVersion: dataVersion } = expectTags(versionSchema, root);
  if (Version > 3) throw new TickhopError(`it is a Sponge schematic of version ${Version}; 1 to 3 can be read.`);
  const size = expectTags(sizeSchema, root);
  checkVolume([size]);
  const { Palette, Data } = expectTags(blocksSchema, root.Blocks ?? { Palette: root.Palette, Data: root.BlockData });
  const palette: number[] = [];
  for (const [text, index] of Palette) {
    const { name, properties } = splitBlockText(text);
    [palette[index]] = statesOf([{ Name: name, Properties: properties }], table, dataVersion);
  }
  return [{ corner: ORIGIN, size, states: readVarints(Data, palette, volumeOf(size)) }];
}

/** Seven bits of an index a byte, lowest first; the eighth says that more follow. */
function readVarints(bytes: Uint8Array, palette: readonly number[], count: number): Uint16Array {
  const states = new Uint16Array(count);
  let found = 0;
  let index = 0;
  let shift = 0;
  for (let i = 0; i < bytes.length; i++) {
    index |= (bytes[i] & 127) << shift;
    shift += 7;
    if (bytes[i] & 128) continue;
    states[found++] = pickState(palette, index);
    index = shift = 0;
  }
  if (found !== count) throw damaged(`it has ${found} blocks, and its size calls for ${count}`);
  return states;
}
