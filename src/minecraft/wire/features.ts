import type { GameVersion } from "../world/versions.ts";

/** How the protocol differs between the supported versions, beyond the layouts that minecraft-data describes. */
export interface Features {
  /** Releases that share this number play alike: 1.21.7 and 1.21.8, or 26.1 and its patches. */
  readonly protocolNumber: number;
  /** Up to 1.21.4, a chunk's heightmaps are NBT; later they are a list of arrays. */
  readonly nbtHeightmaps: boolean;
  /** Up to 1.21.4, the packed entries of a palette follow their count. */
  readonly paletteDataLength: boolean;
  /** From 26.1, a section's count of blocks is followed by a count of fluids. */
  readonly sectionFluidCount: boolean;
  /** Up to 1.21.5, sneaking is an `entity_action` as well as a key. */
  readonly sneakAction: boolean;
  /** How much of `entity_velocity` makes one block a tick: whole numbers up to 1.21.8, then a packed vector. */
  readonly velocityUnits: number;
  /** From 1.21.5, a click carries hashes of the stacks' components instead of the components. */
  readonly hashedClicks: boolean;
  /** From 26.1, an attack is a packet of its own, and using an entity is one packet instead of two. */
  readonly attackPacket: boolean;
  /** From 1.21.11, a border's time to move is in ticks instead of milliseconds. */
  readonly borderTicks: boolean;
}

export const FEATURES: Readonly<Record<GameVersion, Features>> = {
  "1.21.4": {
    protocolNumber: 769,
    nbtHeightmaps: true,
    paletteDataLength: true,
    sectionFluidCount: false,
    sneakAction: true,
    velocityUnits: 8000,
    hashedClicks: false,
    attackPacket: false,
    borderTicks: false,
  },
  "1.21.8": {
    protocolNumber: 772,
    nbtHeightmaps: false,
    paletteDataLength: false,
    sectionFluidCount: false,
    sneakAction: false,
    velocityUnits: 8000,
    hashedClicks: true,
    attackPacket: false,
    borderTicks: false,
  },
  "1.21.11": {
    protocolNumber: 774,
    nbtHeightmaps: false,
    paletteDataLength: false,
    sectionFluidCount: false,
    sneakAction: false,
    velocityUnits: 1,
    hashedClicks: true,
    attackPacket: false,
    borderTicks: true,
  },
  "26.1": {
    protocolNumber: 775,
    nbtHeightmaps: false,
    paletteDataLength: false,
    sectionFluidCount: true,
    sneakAction: false,
    velocityUnits: 1,
    hashedClicks: true,
    attackPacket: true,
    borderTicks: true,
  },
};
