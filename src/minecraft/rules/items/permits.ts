import type { BlockTable } from "../../world/blocks.ts";
import { gameData } from "../../world/game-data.ts";
import { plainName } from "../../world/versions.ts";
import { hasBlockTag } from "./block-tags.ts";
import type { Slot } from "./stack.ts";

/** The components with which an item breaks a block, or is used on one, in adventure mode. */
export type PermitName = "can_break" | "can_place_on";

/** Such a component, laid out as a server sends it. It covers a block that passes any of its tests. */
export interface Permit {
  readonly predicates: readonly BlockTest[];
}

export interface BlockTest {
  /** A tag's name, or the ids of kinds of block. Without it, any block will do. */
  readonly blockSet?: { readonly name: string } | { readonly blockIds: readonly number[] } | undefined;
  readonly properties?: readonly PropertyTest[] | undefined;
}

export interface PropertyTest {
  readonly name: string;
  readonly isExactMatch: boolean;
  readonly value: { exactValue?: string; minValue?: string | undefined; maxValue?: string | undefined };
}

/** A tag that we do not know, and a test of a block's data, count as met: only a server has them, and it decides. */
export function permits(stack: Slot, name: PermitName, table: BlockTable, state: number): boolean {
  const permit = stack?.components?.[name] as Permit | undefined;
  if (!permit || state === table.unloaded) return false;
  return permit.predicates.some(
    ({ blockSet, properties = [] }) =>
      isInSet(table, state, blockSet) && properties.every((test) => hasProperty(table, state, test)),
  );
}

function isInSet(table: BlockTable, state: number, set: BlockTest["blockSet"]): boolean {
  if (!set) return true;
  if ("name" in set) return hasBlockTag(table, state, plainName(set.name)) ?? true;
  return set.blockIds.includes(gameData(table.version).blocksByName[table.name(state)].id);
}

function hasProperty(table: BlockTable, state: number, { name, value }: PropertyTest): boolean {
  const own = table.property(state, name);
  const values = table.kinds[state].properties.find((property) => property.name === name)?.values;
  if (own === undefined || !values) return false;
  // A block lists true before false, but false is the lesser.
  const order = values[0] === "true" ? ["false", "true"] : values;
  const { exactValue, minValue = exactValue ?? own, maxValue = exactValue ?? own } = value;
  const least = order.indexOf(minValue);
  return least >= 0 && least <= order.indexOf(own) && order.indexOf(own) <= order.indexOf(maxValue);
}
