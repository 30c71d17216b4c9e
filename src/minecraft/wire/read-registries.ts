import type { DownMessage } from "../messages/down.ts";
import { gameData } from "../world/game-data.ts";
import { plainName } from "../world/versions.ts";
import type { Packets } from "./packets.ts";
import type { Registry, Session } from "./session.ts";
import { decodeOnce } from "./weak-cache.ts";

/** The registries that some reader looks into. The rest are not even parsed. */
const KEPT_REGISTRIES: ReadonlySet<string> = new Set([
  "chat_type",
  "damage_type",
  "dialog",
  "dimension_type",
  "enchantment",
  "world_clock",
]);
/** Of a registry that comes in several packets. The largest of the game's own that is kept has about 50. */
const MAX_JOINED_ENTRIES = 16_384;
/** Stands for a packet that has only the tags of other registries. */
const NO_ITEM_TAGS = { type: "itemTags", tags: {} } as const;

/** Reads the server's registries and tags. Every bot is sent the same ones, so they are decoded once and shared. */
export function readRegistries({ connection, version, registries, post }: Session): void {
  let itemTags: Extract<DownMessage, { type: "itemTags" }> | undefined;
  /** An earlier configuration's registries hold until a later one sends any. Within one, entries add up. */
  let areOld = false;

  connection.onRaw("start_configuration", () => {
    areOld = true;
  });
  connection.onRaw("registry_data", (packet) => {
    if (areOld) registries.clear();
    areOld = false;
    const name = plainName(packet.string());
    if (!KEPT_REGISTRIES.has(name)) return;
    const decode = () => toRegistry(connection.parse());
    const added = decodeOnce(`registry ${name} `, packet.rest(), decode);
    const earlier = registries.get(name);
    registries.set(name, earlier ? joined(earlier, added) : added);
  });

  connection.onRaw("tags", (packet) => {
    const { items } = gameData(version);
    const message = decodeOnce(`tags ${version} `, packet.rest(), () => {
      const ofItems = connection.parse<Packets["tags"]>().tags.find(({ tagType }) => plainName(tagType) === "item");
      if (!ofItems) return NO_ITEM_TAGS;
      const tags: Record<string, string[]> = Object.create(null);
      for (const { tagName, entries } of ofItems.tags) {
        tags[plainName(tagName)] = entries.flatMap((id) => items[id]?.name ?? []);
      }
      return { type: "itemTags", tags } as const;
    });
    // A packet replaces all the tags of each registry that it names.
    if (message === NO_ITEM_TAGS) return;
    itemTags = message;
    if (connection.playing) post(itemTags);
  });
  connection.onRaw("login", () => itemTags && post(itemTags));
}

function joined(first: Registry, second: Registry): Registry {
  const names = first.names.concat(second.names);
  if (names.length > MAX_JOINED_ENTRIES) throw new Error(`a registry has more than ${MAX_JOINED_ENTRIES} entries`);
  return { names, values: first.values.concat(second.values) };
}

function toRegistry({ entries }: Packets["registry_data"]): Registry {
  return { names: entries.map(({ key }) => plainName(key)), values: entries.map(({ value }) => value) };
}
