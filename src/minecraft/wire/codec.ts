import { gameData } from "../world/game-data.ts";
import type { GameVersion } from "../world/versions.ts";
import { correctLayouts, type Dialect } from "./corrections.ts";
import { requireFromLibrary } from "./library.ts";
import { limitNesting, MENDED_TYPES } from "./mended-types.ts";

export type State = "handshaking" | "status" | "login" | "configuration" | "play";
export type Direction = "toClient" | "toServer";

type Types = Record<string, unknown>;
type Description = { types: Types } & Record<State, Record<Direction, { types: Types }>>;
/** The part of a state's description that names the packets: `{ "0x00": "disconnect" }`. */
type PacketSwitch = [string, [{ type: [string, { mappings: Record<string, string> }] }]];

interface Compiled {
  read(bytes: Buffer, offset: number, type: string): { value: unknown; size: number };
  sizeOf(value: unknown, type: string): number;
  write(value: unknown, bytes: Buffer, offset: number, type: string): number;
}

/** The packets of one version, state and direction: minecraft-protocol's compiler, run on corrected layouts. */
export class Codec {
  /** By id, as minecraft-data names them. */
  readonly names: string[] = [];
  readonly #compiled: Compiled;

  constructor(version: GameVersion, state: State, direction: Direction, dialect: Dialect) {
    const description = gameData(version).protocol as Description;
    const types = correctLayouts({ ...description.types, ...description[state][direction].types }, version, dialect);
    const [, [idField]] = types.packet as PacketSwitch;
    for (const [hex, name] of Object.entries(idField.type[1].mappings)) {
      this.names[Number(hex)] = name;
    }
    this.#compiled = compile(types);
  }

  /** The fields of a packet that begins with its id. They may hold views of `packet`. */
  parse(packet: Buffer): unknown {
    return (this.read("packet", packet, 0).value as { params: unknown }).params;
  }

  /** A value of one of the protocol's types, and how many bytes it takes. */
  read(type: string, bytes: Buffer, offset: number): { value: unknown; size: number } {
    try {
      return this.#compiled.read(bytes, offset, type);
    } catch (error) {
      // Some of these come without a message.
      throw (error as { partialReadError?: boolean }).partialReadError ? new Error("it is cut short") : error;
    }
  }

  serialize(name: string, fields: object): Buffer {
    return this.encode("packet", { name, params: fields });
  }

  /** A value of one of the protocol's types, such as `anonymousNbt`. */
  encode(type: string, value: unknown): Buffer {
    // Zeroed, because the library skips the zero byte before an inline registry entry instead of writing it.
    const bytes = Buffer.allocUnsafe(this.#compiled.sizeOf(value, type)).fill(0);
    this.#compiled.write(value, bytes, 0, type);
    return bytes;
  }
}

const codecs = new Map<string, Codec>();

export function codecFor(version: GameVersion, state: State, direction: Direction, dialect: Dialect = "game"): Codec {
  const key = `${version} ${state} ${direction} ${dialect}`;
  const codec = codecs.get(key) ?? new Codec(version, state, direction, dialect);
  codecs.set(key, codec);
  return codec;
}

function compile(types: Types): Compiled {
  const compiler = new (requireFromLibrary("protodef").Compiler.ProtoDefCompiler)();
  compiler.addTypes(requireFromLibrary("./datatypes/compiler-minecraft"));
  compiler.addTypesToCompile(typesInUse(types));
  requireFromLibrary("prismarine-nbt").addTypesToCompiler("big", compiler);
  compiler.addTypes(MENDED_TYPES);
  const compiled = compiler.compileProtoDefSync();
  limitNesting(compiled.readCtx);
  return compiled;
}

/** Those that a state's packets lead to. Compiling the items' components for a handshake would only slow the start. */
function typesInUse(types: Types): Types {
  // The library's own code for registry holders and the like calls these two by name.
  const names = new Set(["packet", "string", "varint"]);
  for (const name of names) {
    for (const [word] of JSON.stringify(types[name]).matchAll(/\w+/g)) if (Object.hasOwn(types, word)) names.add(word);
  }
  return Object.fromEntries([...names].map((name) => [name, types[name]]));
}
