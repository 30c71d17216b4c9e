import { TickhopError } from "../../../core/errors.ts";
import { BLOCK_TAG_NAMES } from "../../rules/items/block-tags.ts";
import type { BlockTest, Permit, PermitName, PropertyTest } from "../../rules/items/permits.ts";
import { gameData } from "../../world/game-data.ts";
import type { GameVersion } from "../../world/versions.ts";
import { choose } from "../commands/reader.ts";
import { type Data, recordOf, shown } from "../commands/snbt.ts";

/** From one test such as `{blocks:"#logs",state:{axis:"y"}}`, or a list. Before 1.21.5 the list stood under `predicates`. */
export function parsePermit(name: PermitName, data: Data, version: GameVersion): Permit {
  const tests = [Array.isArray(data) ? data : (recordOf(name, data).predicates ?? data)].flat();
  if (tests.length === 0) throw new TickhopError(`Expected at least one {blocks:...} for ${name}.`);
  return { predicates: tests.map((test) => blockTest(name, test, version)) };
}

function blockTest(name: PermitName, data: Data, version: GameVersion): BlockTest {
  const { show_in_tooltip: _, ...test } = recordOf(name, data);
  for (const key of Object.keys(test)) {
    if (key !== "blocks" && key !== "state") {
      throw new TickhopError(`The sandbox takes "blocks" and "state" in ${name}, not ${shown(key)}.`);
    }
  }
  const { blocks, state } = test;
  return {
    blockSet: blocks === undefined ? undefined : blockSet(blocks, version),
    properties: state === undefined ? undefined : Object.entries(recordOf("state", state)).map(propertyTest),
  };
}

function blockSet(data: Data, version: GameVersion): BlockTest["blockSet"] {
  if (typeof data === "string" && data.startsWith("#")) {
    return { name: `minecraft:${choose("a block tag", data.slice(1), BLOCK_TAG_NAMES)}` };
  }
  const { blocksByName } = gameData(version);
  const names = Object.keys(blocksByName);
  return { blockIds: [data].flat().map((block) => blocksByName[choose("a block", word(block), names)].id) };
}

function propertyTest([name, data]: [string, Data]): PropertyTest {
  if (typeof data !== "object") return { name, isExactMatch: true, value: { exactValue: word(data) } };
  const { min, max, ...others } = recordOf(name, data);
  if (Object.keys(others).length > 0) throw new TickhopError(`Expected min and max for ${name}, not ${shown(others)}.`);
  const [minValue, maxValue] = [min, max].map((bound) => (bound === undefined ? undefined : word(bound)));
  return { name, isExactMatch: false, value: { minValue, maxValue } };
}

function word(data: Data): string {
  if (typeof data === "object") throw new TickhopError(`Expected a word, not ${shown(data)}.`);
  return String(data);
}
