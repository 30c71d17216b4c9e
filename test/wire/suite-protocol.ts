// Rules that the game's client, the Minecraft Wiki's protocol pages and Velocity give, beyond the packets' layouts.
import minecraftData from "minecraft-data";
import nbt from "prismarine-nbt";
import { expect, test, vi } from "vitest";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import { bothEnds, failure, joinMockServer, names, openHost, spawnPacket, text, until } from "./mock-server.ts";
import { startScriptedServer } from "./scripted-server.ts";

const VERSION = "1.21.8";
const UUID = "00000000-0000-0000-0000-000000000001";
const registry = (name, keys) => ({ id: `minecraft:${name}`, entries: keys.map((key) => ({ key })) });

async function joinScripted(context, script) {
  const { address, players } = await startScriptedServer(context, VERSION, script);
  return { ...bothEnds(await (await openHost(context, address)).join("Bob"), players[0]), player: players[0] };
}

async function admitAs(brand, player) {
  await player.logIn();
  const data = Buffer.of(brand.length, ...Buffer.from(brand));
  player.client.write("custom_payload", { channel: "minecraft:brand", data });
  await player.finish();
}

test("a bundle reaches a bot whole, and a ping in it is answered after that", async (context) => {
  const { player, client, link, tell, turn } = await joinScripted(context, (joining) => joining.admit());
  client.write("bundle_delimiter", {});
  client.write(...spawnPacket(VERSION, 8, "pig"));
  client.write("ping", { id: 5 });
  client.write("keep_alive", { keepAliveId: 1n });
  await player.got("keep_alive");
  expect(link.receive()).toEqual([]);
  expect(await turn(null)).toEqual([]);

  const rest = await tell(["animation", { entityId: 8, animation: 0 }], ["bundle_delimiter", {}]);
  expect(rest.map(({ type }) => type)).toEqual(["addEntity", "entitySwing"]);
  expect(await turn(null)).toMatchObject([{ packet: "pong", id: 5 }]);
});

test("a step after a short teleport starts where the entity was, and after a long one where it is", async (context) => {
  const { tell } = await joinMockServer(context, VERSION);
  const pig = { entityId: 8, onGround: true, y: 64, z: 1, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0 };
  const teleport = (x) => ["entity_teleport", { ...pig, x, flags: {} }];
  const step = (blocks) => ["rel_entity_move", { ...pig, dX: 4096 * blocks, dY: 0, dZ: 0 }];
  const places = async (...packets) => (await tell(...packets)).map(({ x }) => x);
  await tell(spawnPacket(VERSION, 8, "pig"));
  expect(await places(teleport(3), teleport(4), ["entity_look", pig], step(3), step(1))).toEqual([3, 4, 4, 4, 5]);
  expect(await places(teleport(6), ["sync_entity_position", { ...pig, x: 7 }], step(1))).toEqual([6, 7, 8]);
  expect(await places(teleport(20), step(1))).toEqual([20, 21]);
});

test.for(GAME_VERSIONS)("a chat type that comes with its message shapes the line on %s", async (version, context) => {
  const { client, tell } = await joinMockServer(context, version);
  const { proto } = client.serializer;
  const packed = (type, value) => proto.createPacketBuffer(type, value);
  // Bytes, since minecraft-data numbers the parameters wrongly: 2 is the content, 0 the sender and 1 the target.
  const decoration = [
    packed("string", "%s, says %s to %s"),
    Buffer.of(3, 2, 0, 1),
    packed("anonymousNbt", nbt.comp({})),
  ];
  const usual = { message: text("hi"), type: { chatType: 0 }, name: text("A"), target: text("B") };
  const bytes = packed("packet", { name: "profileless_chat", params: usual });
  const typeAt = 1 + packed("anonymousNbt", usual.message).length;
  const inline = [Buffer.of(0), ...decoration, ...decoration];
  client.writeRaw(Buffer.concat([bytes.subarray(0, typeAt), ...inline, bytes.subarray(typeAt + 1)]));
  expect(await tell()).toMatchObject([{ text: "hi, says A to B" }]);
});

test("a registry's packets add up, and hold until a later configuration sends any", async (context) => {
  const { player, client, tell } = await joinScripted(context, async (joining) => {
    await joining.logIn();
    await joining.finish(7, registry("damage_type", ["a", "b"]), registry("damage_type", ["c"]));
  });
  const hurt = (sourceTypeId) => ["damage_event", { entityId: 7, sourceTypeId, sourceCauseId: 0, sourceDirectId: 0 }];
  const causes = async () => (await tell(hurt(0), hurt(2))).flatMap(({ cause }) => cause ?? []);
  expect(await causes()).toEqual(["a", "c"]);

  await player.reconfigure();
  client.write("finish_configuration", {});
  await player.got("finish_configuration", 2);
  client.state = "play";
  expect(await causes()).toEqual(["a", "c"]);

  await player.reconfigure();
  await player.finish(7, registry("damage_type", ["d"]));
  expect(await causes()).toEqual(["d", "generic"]);
});

test("a registry that grows without end fails the join", async (context) => {
  const part = registry("damage_type", new Array(9000).fill("a"));
  const { address } = await startScriptedServer(context, VERSION, async (player) => {
    await player.logIn();
    player.finish(7, part, part);
  });
  expect(await failure((await openHost(context, address)).join("Bob"))).toContain("more than 16384 entries");
});

test("a packet replaces all the tags of the registries that it names", async (context) => {
  const { tell } = await joinMockServer(context, VERSION);
  const { itemsByName } = minecraftData(VERSION);
  const tags = (members) => {
    const ofItems = Object.entries(members).map(([tagName, item]) => ({ tagName, entries: [itemsByName[item].id] }));
    return ["tags", { tags: [{ tagType: "minecraft:item", tags: ofItems }] }];
  };
  const messages = await tell(tags({ "game:fuel": "coal", "game:food": "apple" }), tags({ "game:fuel": "stick" }));
  expect(messages.at(-1).tags).toEqual({ "game:fuel": ["stick"] });
  expect(await tell(["tags", { tags: [{ tagType: "minecraft:block", tags: [] }] }])).toEqual([]);
  expect(await tell(tags({}))).toEqual([{ type: "itemTags", tags: {} }]);
});

test("a player who is added to the list again keeps its profile, and stays listed", async (context) => {
  const { tell } = await joinMockServer(context, VERSION);
  const add = (name, action) => [
    "player_info",
    { action: { add_player: true, ...action }, data: [{ uuid: UUID, player: { name, properties: [] }, listed: 1 }] },
  ];
  const messages = await tell(add("Ann", { update_listed: true }), add("Eve"));
  expect(Object.assign({}, ...messages.map(({ player }) => player))).toMatchObject({ name: "Ann", listed: true });
});

test("a menu that is still open is closed on a respawn", async (context) => {
  const { tell, turn, sent } = await joinMockServer(context, VERSION);
  const open = (windowId) => ["open_window", { windowId, inventoryType: 2, windowTitle: text("Chest") }];
  const respawn = ["respawn", { worldState: minecraftData(VERSION).loginPacket.worldState, copyMetadata: 3 }];
  await tell(open(1), ["close_window", { windowId: 1 }], respawn, open(2));
  await turn(null, { type: "closeMenu", menuId: 2 });
  await tell(respawn, open(3), respawn, respawn);
  await turn(null);
  expect(sent.filter(({ packet }) => packet === "close_window").map(({ windowId }) => windowId)).toEqual([2, 3]);
});

test("a rider goes with its vehicle, and steps on from where it mounted", async (context) => {
  const { tell, link } = await joinMockServer(context, VERSION);
  const step = (entityId, blocks) => ["rel_entity_move", { entityId, dX: 4096 * blocks, dY: 0, dZ: 0, onGround: true }];
  const seat = (...passengers) => ["set_passengers", { entityId: 8, passengers }];
  const placeOfRider = async (...packets) =>
    [...(await tell(...packets)), ...link.receive()].findLast(({ type, id }) => type === "moveEntity" && id === 9);
  await tell(spawnPacket(VERSION, 8, "oak_boat"), spawnPacket(VERSION, 9, "player"));
  expect(await placeOfRider(seat(9), step(8, 5))).toMatchObject({ x: 6, y: expect.closeTo(63.5875), z: 1 });
  expect(await placeOfRider(seat(), step(8, 5))).toBeUndefined();
  expect(await placeOfRider(step(9, 2))).toMatchObject({ x: 3, y: 64 });
});

test.for([
  ["Paper", 49.6],
  ["Minestom", 30],
  ["Minestom (Velocity)", 30],
])("a border's time is in the unit of the server's brand: %s", async ([brand, size], context) => {
  const { address, players } = await startScriptedServer(context, "26.1", (player) => admitAs(brand, player));
  const { tell, link } = bothEnds(await (await openHost(context, address)).join("Bob"), players[0]);
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  context.onTestFinished(() => clock.mockRestore());
  await tell(["world_border_lerp_size", { oldDiameter: 50, newDiameter: 10, speed: 2000 }]);
  clock.mockReturnValue(1000);
  expect(link.receive()).toEqual([{ type: "border", size }]);
});

test.for([
  ["Paper", [["chat_command", "chat_message", "chat_command"], [], []]],
  ["Paper (Velocity)", [["chat_command", "chat_message"], [], ["chat_command"]]],
])("commands are spaced only behind Velocity: %s", async ([brand, ticks], context) => {
  const { sent, turn } = await joinScripted(context, (player) => admitAs(brand, player));
  await until(() => sent.at(-1).packet === "position_look");
  const lines = ["/glist", "hi", "/server lobby"].map((line) => ({ type: "chat", text: line }));
  expect([await turn(null, ...lines), await turn(null), await turn(null)].map(names)).toEqual(ticks);
});
