import { TickhopError } from "../../../core/errors.ts";
import type { ItemStack } from "../../rules/items/stack.ts";
import type { ItemTable } from "../../rules/items/table.ts";
import { type RichText, type Text, textOf } from "../../rules/text.ts";
import { gameData } from "../../world/game-data.ts";
import { plainName } from "../../world/versions.ts";
import { checkLength, choose, MAX_INT, quote, splitOutsideBrackets } from "../commands/reader.ts";
import { type Data, listOf, parseData, recordOf, shown } from "../commands/snbt.ts";
import { parsePermit } from "./permit-argument.ts";

const MAX_ENCHANTMENT_LEVEL = 255;
const MAX_STACK_SIZE = 99;

type Component = (data: Data, items: ItemTable) => Partial<ItemStack>;

/** The components that the rules act on. The game's others are carried as they were typed. */
const COMPONENTS: Readonly<Record<string, Component>> = {
  damage: (data) => (whole("damage", data, 0) > 0 ? { damage: Number(data) } : {}),
  enchantments,
  custom_name: (data, items) => ({ customName: text(data, items) }),
  lore: (data, items) =>
    listOf("lore", data).length > 0 ? { lore: listOf("lore", data).map((line) => text(line, items)) } : {},
  charged_projectiles(data, items) {
    const charged = listOf("charged_projectiles", data).map((entry) => stackFromData(entry, items));
    return charged.length > 0 ? { charged } : {};
  },
  can_break: (data, { version }) => ({ components: { can_break: parsePermit("can_break", data, version) } }),
  can_place_on: (data, { version }) => ({ components: { can_place_on: parsePermit("can_place_on", data, version) } }),
  max_damage: (data) => ({ components: { max_damage: whole("max_damage", data, 1) } }),
  max_stack_size: (data) => ({ components: { max_stack_size: whole("max_stack_size", data, 1, MAX_STACK_SIZE) } }),
};

/** One item, from text such as `iron_sword[damage=3,enchantments={sharpness:2}]`. */
export function parseItem(typed: string, items: ItemTable): ItemStack {
  const match = /^([^[\]{}]+)(?:\[(.*)\])?$/s.exec(checkLength("An item", typed).trim());
  if (!match) throw new TickhopError(`${quote(typed)} is not an item. Write it as name or name[component=value,...].`);
  const entries = splitOutsideBrackets(match[2] ?? "", /,/).map(({ text: pair }): [string, Data] => {
    const equals = pair.indexOf("=");
    if (equals < 0) throw new TickhopError(`Expected component=value, not ${quote(pair)}.`);
    return [pair.slice(0, equals), parseData(pair.slice(equals + 1))];
  });
  return build(match[1], entries, items);
}

/** From the game's saved form, such as `{id:"arrow",count:3}`. */
export function stackFromData(data: Data, items: ItemTable): ItemStack {
  const { id, count = 1, components = {} } = recordOf("an item", data);
  if (typeof id !== "string") throw new TickhopError(`Expected an item with an id, not ${shown(data)}.`);
  const stack = build(id, Object.entries(recordOf("components", components)), items);
  return { ...stack, count: whole("count", count, 1, MAX_STACK_SIZE) };
}

function build(id: string, entries: [string, Data][], items: ItemTable): ItemStack {
  const known = Object.values<string>(gameData(items.version).protocol.types.SlotComponentType[1].mappings);
  const seen = new Set<string>();
  let stack: ItemStack = { name: items.parse(id).name, count: 1 };
  for (const [typed, data] of entries) {
    const name = choose("an item component", typed, known);
    if (seen.has(name)) throw new TickhopError(`The component ${name} is given twice.`);
    seen.add(name);
    const part = COMPONENTS[name]?.(data, items) ?? { components: { [name]: data } };
    stack = { ...stack, ...part, ...(part.components && { components: { ...stack.components, ...part.components } }) };
  }
  return stack;
}

/** Before 1.21.5 the levels could stand under `levels`. */
function enchantments(data: Data, items: ItemTable): Partial<ItemStack> {
  const known = Object.keys(gameData(items.version).enchantmentsByName);
  const given = recordOf("enchantments", data);
  const levels = Object.entries(recordOf("levels", given.levels ?? given)).map(([name, level]) => [
    choose("an enchantment", name, known),
    whole(`the level of ${plainName(name)}`, level, 1, MAX_ENCHANTMENT_LEVEL),
  ]);
  return levels.length > 0 ? { enchantments: Object.fromEntries(levels) } : {};
}

/** Before 1.21.5 a component was JSON within a string. */
function text(data: Data, { version }: ItemTable): Text {
  const rich = typeof data === "string" && /^(".*"|\{.*\}|\[["{].*\])$/s.test(data) ? parseData(data) : data;
  return textOf(typeof rich === "object" ? (rich as RichText) : { text: String(rich) }, version);
}

function whole(what: string, data: Data, low: number, high = MAX_INT): number {
  if (typeof data === "number" && Number.isInteger(data) && data >= low && data <= high) return data;
  throw new TickhopError(`Expected a whole number from ${low} to ${high} for ${what}, not ${shown(data)}.`);
}
