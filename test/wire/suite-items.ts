import fc from "fast-check";
import minecraftData from "minecraft-data";
import nbt from "prismarine-nbt";
import { describe, expect, test } from "vitest";
import { codecFor } from "../../src/minecraft/wire/codec.ts";
import { hashSlot } from "../../src/minecraft/wire/item-hashes.ts";
import { componentNames, readSlot, writeSlot } from "../../src/minecraft/wire/items.ts";
import { readText, writeText } from "../../src/minecraft/wire/text.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import { joinMockServer, text } from "./mock-server.ts";

const NONE = { itemCount: 0 };
const named = (words) => ({ text: words, rich: { text: words } });

describe.each(GAME_VERSIONS)("items on %s", (version) => {
  const { itemsByName, loginPacket } = minecraftData(version);
  const sharpness = loginPacket.dimensionCodec["minecraft:enchantment"].entries.findIndex(({ key }) =>
    /sharp/.test(key),
  );
  function wire(name, itemCount, added = {}, removed = []) {
    const components = Object.entries(added).map(([type, data]) => ({ type, data }));
    const counts = { addedComponentCount: components.length, removedComponentCount: removed.length };
    return {
      itemId: itemsByName[name].id,
      itemCount,
      ...counts,
      components,
      removeComponents: removed.map((type) => ({ type })),
    };
  }
  const enchantments = { enchantments: [{ id: sharpness, level: 5 }], showTooltip: true };
  const parts = { damage: 3, custom_name: text("Edge"), lore: [text("Old")], enchantments, repair_cost: 2 };
  const wireSword = wire("iron_sword", 1, parts, ["tool"]);
  const sword = {
    ...{ name: "iron_sword", count: 1, damage: 3, customName: named("Edge"), lore: [named("Old")] },
    ...{ enchantments: { sharpness: 5 }, components: { repair_cost: 2, "!tool": true } },
  };
  const coal = { name: "coal", count: 9 };

  test("menus, slots, trades and tags come as messages", async (context) => {
    const { tell } = await joinMockServer(context, version);
    const loaded = wire("crossbow", 1, { charged_projectiles: { projectiles: [wire("arrow", 1)] } });
    const terms = { tradeDisabled: false, nbTradeUses: 1, maximumNbTradeUses: 12, xp: 0, priceMultiplier: 0.05 };
    const trade = {
      ...terms,
      inputItem1: wire("coal", 15),
      outputItem: wire("emerald", 1),
      specialPrice: -2,
      demand: 4,
    };
    const village = { villagerLevel: 1, experience: 0, isRegularVillager: true, canRestock: true };
    const tags = [{ tagType: "minecraft:item", tags: [{ tagName: "game:fuel", entries: [itemsByName.coal.id] }] }];
    expect(
      await tell(
        ["open_window", { windowId: 3, inventoryType: 14, windowTitle: text("Oven") }],
        ["window_items", { windowId: 3, stateId: 5, items: [wireSword, NONE], carriedItem: wire("coal", 9) }],
        ["set_slot", { windowId: 3, stateId: 6, slot: 1, item: loaded }],
        ["craft_progress_bar", { windowId: 3, property: 2, value: 150 }],
        ["set_cursor_item", { contents: NONE }],
        ["set_player_inventory", { slotId: 40, contents: wire("coal", 9) }],
        ["trade_list", { windowId: 3, trades: [trade], ...village }],
        ["held_item_slot", { slot: 4 }],
        ["set_cooldown", { cooldownGroup: "minecraft:shield", cooldownTicks: 100 }],
        ["close_window", { windowId: 3 }],
        ["tags", { tags }],
      ),
    ).toEqual([
      { type: "openMenu", menuId: 3, menuType: "furnace", title: named("Oven") },
      { type: "menuItems", menuId: 3, stateId: 5, items: [sword, null], cursor: coal },
      {
        type: "menuSlot",
        menuId: 3,
        stateId: 6,
        slot: 1,
        item: { name: "crossbow", count: 1, charged: [{ name: "arrow", count: 1 }] },
      },
      { type: "menuProperty", menuId: 3, property: 2, value: 150 },
      { type: "cursor", item: null },
      { type: "inventorySlot", slot: 40, item: coal },
      {
        ...{ type: "trades", menuId: 3 },
        trades: [
          {
            price: { ...coal, count: 16 },
            secondPrice: null,
            result: { name: "emerald", count: 1 },
            uses: 1,
            maxUses: 12,
          },
        ],
      },
      { type: "selectSlot", slot: 4 },
      { type: "itemCooldown", item: "shield", ticks: 100 },
      { type: "closeMenu", menuId: 3 },
      { type: "itemTags", tags: { "game:fuel": ["coal"] } },
    ]);
  });

  test("a click carries what the player expects", async (context) => {
    const { turn } = await joinMockServer(context, version);
    const click = { type: "clickSlot", menuId: 3, stateId: 6, slot: 2, button: 1, mode: "quick_move" };
    const [sent] = await turn(null, { ...click, changed: [{ slot: 2, item: null }], cursor: sword });
    expect(sent).toMatchObject({ packet: "window_click", windowId: 3, stateId: 6, slot: 2, mouseButton: 1, mode: 1 });
    if (version === "1.21.4") {
      expect(sent.changedSlots).toMatchObject([{ location: 2, item: NONE }]);
      expect(sent.cursorItem).toEqual(wireSword);
    } else {
      expect(sent.changedSlots).toEqual([{ location: 2, item: undefined }]);
      expect(sent.cursorItem).toMatchObject({
        itemId: wireSword.itemId,
        itemCount: 1,
        removeComponents: [{ type: "tool" }],
      });
      expect(sent.cursorItem.components.filter(({ hash }) => hash !== 0).map(({ type }) => type)).toEqual(
        Object.keys(parts),
      );
    }
  });

  test("what the hands do goes out in order", async (context) => {
    const { turn } = await joinMockServer(context, version);
    const cell = { x: 1, y: -2, z: 3 };
    const point = { x: 0, y: 1, z: 0 };
    const nowhere = { packet: "block_dig", location: { x: 0, y: 0, z: 0 }, face: 0, sequence: 0 };
    const use = { packet: "use_entity", target: 8, sneaking: true };
    const onEntity =
      version === "26.1"
        ? [
            { packet: "attack", entityId: 8 },
            { ...use, hand: "off_hand", location: point },
          ]
        : [
            { ...use, mouse: 1 },
            { ...use, mouse: 2, hand: 1, ...point },
            { ...use, mouse: 0, hand: 1 },
          ];
    expect(
      await turn(
        null,
        { type: "selectSlot", slot: 2 },
        ...["start", "cancel", "finish"].map((stage) => ({ type: "dig", stage, cell, side: "up", sequence: 7 })),
        { type: "dropItem", wholeStack: true },
        { type: "dropItem", wholeStack: false },
        { type: "releaseItem" },
        { type: "swapHands" },
        { type: "useItem", hand: "mainhand", sequence: 8, yaw: 90, pitch: -45 },
        { type: "attack", id: 8, sneaking: true },
        { type: "useOnEntity", id: 8, hand: "offhand", point, sneaking: true },
        { type: "selectTrade", index: 3 },
        { type: "closeMenu", menuId: 4 },
      ),
    ).toMatchObject([
      { packet: "held_item_slot", slotId: 2 },
      ...[0, 1, 2].map((status) => ({ packet: "block_dig", status, location: cell, face: 1, sequence: 7 })),
      ...[3, 4, 5, 6].map((status) => ({ ...nowhere, status })),
      { packet: "use_item", sequence: 8, rotation: { x: 90, y: -45 } },
      ...onEntity,
      { packet: "select_trade", slot: 3 },
      { packet: "close_window", windowId: 4 },
    ]);
  });
});

// The figures are those that Azalea's tests expect.
const disc = { name: "music_disc_cat", count: 1 };
const mixedList = [{ "": nbt.int(1) }, { "": nbt.int(2) }, {}, { data: nbt.byte(1) }];
test.for([
  [{ customName: named("meow") }, 2222287064],
  [{ customName: { rich: { type: "text", text: "meow", color: "red", underlined: true } } }, 187682122],
  [{ lore: [named("first"), named("second")] }, 1545409323],
  [{ enchantments: { sharpness: 5, knockback: 1 } }, 3717391112],
  [{ charged: [disc] }, 3435761017],
  [{ charged: [{ ...disc, charged: [disc], components: { "!jukebox_playable": true } }] }, 170375255],
  [{ components: { map_color: 1 } }, 1565579036],
  [{ components: { rarity: "rare" } }, 2874400570],
  [{ components: { glider: true } }, 3312760008],
  [
    { components: { custom_data: nbt.comp({ meow: nbt.string("mrrp"), nya: nbt.list(nbt.comp(mixedList)) }) } },
    1035780974,
  ],
])("the hash of %j", ([part, expected]) => {
  const ids = { version: "1.21.11", enchantments: ["knockback", "sharpness"] };
  expect(hashSlot({ name: "stick", count: 1, ...part }, ids).components.map(({ hash }) => hash >>> 0)).toEqual([
    expected,
  ]);
});

// Each as the game lays it out, where minecraft-data has it otherwise.
const word = (letter) => [1, letter.charCodeAt(0)];
const [NBT_TEXT, NBT_COMPOUND] = [
  [8, 0, 1, 65],
  [10, 0],
];
/** One block predicate: any block, with a property of at most "3", and with NBT. */
const PREDICATE = [1, 0, 1, 1, ...word("p"), 0, 0, 1, ...word("3"), 1, ...NBT_COMPOUND];
test.for([
  ["can_break", "1.21.4", [...PREDICATE, 1]],
  ["can_break", "1.21.8", [...PREDICATE, 0, 1, 5, ...NBT_COMPOUND]],
  ["can_place_on", "1.21.11", [...PREDICATE, 0, 1, 1, 5, ...NBT_COMPOUND]],
  ["written_book_content", "1.21.4", [...word("t"), 0, ...word("a"), 0, 1, ...NBT_TEXT, 1, ...NBT_TEXT, 1]],
  ["painting/variant", "1.21.8", [0, 2, 2, ...word("a"), 0, 0]],
  ["bees", "1.21.8", [1, ...NBT_COMPOUND, 4, 5]],
  ["bees", "1.21.11", [1, 11, ...NBT_COMPOUND, 4, 5]],
  ["instrument", "26.1", [4]],
  ["jukebox_playable", "26.1", [4]],
  ["provides_banner_patterns", "26.1", [0, ...word("t")]],
])("the component %s of %s is read to its end, and written alike", ([type, version, bytes]) => {
  const codec = codecFor(version, "play", "toClient");
  const idOf = (name) => componentNames(version).indexOf(name);
  const stack = [1, 1, 2, 0, idOf("damage"), 9, idOf(type), ...bytes];
  // The stack on the cursor comes after it.
  const packet = Buffer.of(codec.names.indexOf("window_items"), 0, 0, 1, ...stack, 7, 1, 0, 0);
  const { items, carriedItem } = codec.parse(packet);
  const ids = { version, enchantments: [] };
  expect(readSlot(carriedItem, ids)).toEqual({ name: "stone", count: 7 });
  expect([...codec.encode("Slot", writeSlot(readSlot(items[0], ids), ids))]).toEqual(stack);
});

test.for([
  ["equippable", "1.21.4", [4, 1, 0, 0, 0, 1, 1, 1], { slot: "head" }],
  ["equippable", "26.1", [5, 1, 0, 0, 0, 1, 1, 1, 0, 0, 1], { slot: "off_hand" }],
  ["consumable", "1.21.8", [0, 0, 0, 0, 5, 1, 0, 0], { animation: "spear" }],
  ["consumable", "1.21.11", [0, 0, 0, 0, 5, 1, 0, 0], { animation: "trident" }],
  ["attribute_modifiers", "26.1", [1, 0, ...word("a"), ...Buffer.alloc(8), 0, 2, 0], [{ slot: "off_hand" }]],
])("the numbers in %s of %s have the game's names", ([type, version, bytes, data]) => {
  const component = Buffer.of(componentNames(version).indexOf(type), ...bytes);
  const read = codecFor(version, "play", "toClient").read("SlotComponent", component, 0);
  expect(read).toMatchObject({ value: { data }, size: component.length });
});

test("Minestom gives the size of a painting in whole integers", () => {
  const painting = Buffer.of(0, 0, 0, 2, 0, 0, 0, 3, ...word("a"), 0, 0);
  const { value } = codecFor("26.1", "play", "toClient", "minestom").read("EntityMetadataPaintingVariant", painting, 0);
  expect(value).toMatchObject({ width: 2, height: 3, assetId: "a" });
});

test("a place in an entity's metadata has a world and a position", () => {
  const entry = Buffer.of(9, 25, 1, ...word("w"), ...Buffer.alloc(8));
  const read = codecFor("1.21.4", "play", "toClient").read("entityMetadataEntry", entry, 0);
  expect(read).toMatchObject({ value: { type: "optional_global_pos" }, size: entry.length });
});

test("drops are spread over ticks, as Paper demands, and what follows them keeps its place", async (context) => {
  const { turn } = await joinMockServer(context, "26.1");
  const drops = new Array(25).fill({ type: "dropItem", wholeStack: false });
  const ticks = [await turn(null, ...drops, { type: "selectSlot", slot: 1 }), await turn(null), await turn(null)];
  expect(ticks.map((packets) => packets.length)).toEqual([10, 10, 6]);
  expect(ticks[2].at(-1).packet).toBe("held_item_slot");
});

test("a malformed component is hashed as 0", () => {
  const stack = { name: "stick", count: 1, components: { custom_data: { type: "end" } } };
  expect(hashSlot(stack, { version: "26.1", enchantments: [] }).components).toEqual([{ type: "custom_data", hash: 0 }]);
});

test("components that have no layout are left out of a stack", () => {
  const components = { max_damage: 5, potion_contents: { potion: "healing" }, made_up: 1 };
  const written = writeSlot({ name: "potion", count: 1, components }, { version: "26.1", enchantments: [] });
  expect(written).toMatchObject({ addedComponentCount: 1, components: [{ type: "max_damage", data: 5 }] });
});

test("text survives the trip through NBT, whose strings are Java's", () => {
  const codec = codecFor("26.1", "play", "toClient");
  const trip = (rich) => readText(codec.parse(codec.serialize("action_bar", { text: writeText(rich) })).text, "26.1");
  expect([...codec.encode("anonymousNbt", writeText("\0😀"))]).toEqual([
    8, 0, 8, 0xc0, 0x80, 0xed, 0xa0, 0xbd, 0xed, 0xb8, 0x80,
  ]);
  expect(trip({ translate: "chat.type.text", with: ["Al", { text: "hi", bold: true }] })).toEqual({
    text: "<Al> hi",
    rich: { translate: "chat.type.text", with: [{ text: "Al" }, { text: "hi", bold: true }] },
  });
  const survives = (words) => expect(trip({ text: words }).rich).toEqual({ text: words });
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (words) => void survives(words)),
    { seed: 1 },
  );
});
