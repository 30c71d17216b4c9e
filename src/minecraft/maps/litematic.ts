import { z } from "zod";
import { entriesOf } from "../../core/lists.ts";
import type { BlockTable } from "../world/blocks.ts";
import { type Box, checkVolume, volumeOf } from "./build.ts";
import type { Compound } from "./nbt.ts";
import { unpackStates } from "./packing.ts";
import { paletteSchema, statesOf } from "./palette.ts";
import { expectTags, longArray } from "./tags.ts";

const MIN_BITS = 2;

const cellSchema = z.object({ x: z.int(), y: z.int(), z: z.int() });

const litematicSchema = z.object({
  // Only files from 1.12 lack it.
  MinecraftDataVersion: z.int().default(0),
  Regions: entriesOf(
    z.object({ Position: cellSchema, Size: cellSchema, BlockStatePalette: paletteSchema, BlockStates: longArray }),
  ),
});

/** A Litematica schematic (`.litematic`). */
export function readLitematic(root: Compound, table: BlockTable): Box[] {
  const { MinecraftDataVersion, Regions } = expectTags(litematicSchema, root);
  const regions = Regions.map(([, { Position, Size, BlockStatePalette, BlockStates }]) => {
    // A negative size reaches back from the position, which it includes. The blocks still run from the low corner.
    const low = (axis: "x" | "y" | "z") => Position[axis] + Math.min(Size[axis] + 1, 0);
    return {
      corner: { x: low("x"), y: low("y"), z: low("z") },
      size: { x: Math.abs(Size.x), y: Math.abs(Size.y), z: Math.abs(Size.z) },
      palette: statesOf(BlockStatePalette, table, MinecraftDataVersion),
      longs: BlockStates,
    };
  });
  checkVolume(regions.map(({ size }) => size));
  return regions.map(({ corner, size, palette, longs }) => ({
    corner,
    size,
    states: unpackStates(longs, palette, MIN_BITS, volumeOf(size)),
  }));
}
