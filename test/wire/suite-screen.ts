import minecraftData from "minecraft-data";
import { describe, expect, test, vi } from "vitest";
import { codecFor } from "../../src/minecraft/wire/codec.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import { ENTITY_ID, joinMockServer, SPAWN, spawnPacket, text } from "./mock-server.ts";

const UUID = "11111111-2222-3333-4444-555555555555";
const named = (words) => ({ text: words, rich: { text: words } });

describe.each(GAME_VERSIONS)("what a bot sees and hears on %s", (version) => {
  const data = minecraftData(version);
  const objective = ["scoreboard_objective", { name: "kills", action: 0, displayText: text("Arena"), type: 0 }];
  const bar = [
    "boss_bar",
    { entityUUID: UUID, action: 0, title: text("Boss"), health: 1, color: 2, dividers: 1, flags: 0 },
  ];
  const team = (mode, fields) => [
    "teams",
    {
      team: "red",
      mode: version === "1.21.4" ? ["add", "remove", "change", "join", "leave"].indexOf(mode) : mode,
      ...fields,
    },
  ];
  const rules = { friendlyFire: 0, flags: {}, nameTagVisibility: "always", collisionRule: "always", formatting: 0 };
  const newTeam = team("add", { ...rules, name: text("Red"), prefix: text("["), suffix: text("]"), players: ["Al"] });
  const properties = [{ name: "textures", value: "skin", signature: "sig" }];
  const action = { add_player: true, update_game_mode: true, update_listed: true, update_latency: true };
  const listing = [
    "player_info",
    { action, data: [{ uuid: UUID, player: { name: "Al", properties }, gamemode: 2, listed: 1, latency: 30 }] },
  ];

  test("F13: a sidebar, its line, and then none", async (context) => {
    const { tell } = await joinMockServer(context, version);
    expect(
      await tell(
        objective,
        ["scoreboard_display_objective", { position: 1, name: "kills" }],
        ["scoreboard_score", { itemName: "Kills", scoreName: "kills", value: 3 }],
        ["reset_score", { entity_name: "Kills" }],
        ["scoreboard_display_objective", { position: 15, name: "" }],
        ["scoreboard_objective", { name: "kills", action: 1 }],
      ),
    ).toEqual([
      { type: "objective", name: "kills", title: named("Arena") },
      { type: "displayObjective", slot: "sidebar", name: "kills" },
      { type: "score", objective: "kills", holder: "Kills", value: 3, display: null },
      { type: "score", objective: null, holder: "Kills", value: null, display: null },
      { type: "displayObjective", slot: "sidebar.team.red", name: null },
      { type: "objective", name: "kills", title: null },
    ]);
  });

  test("teams, bars and the player list, all of which go with the server", async (context) => {
    const { tell, client, receiveUntil } = await joinMockServer(context, version);
    const rename = { action: { update_display_name: true }, data: [{ uuid: UUID, displayName: text("Sir Al") }] };
    const drain = ["boss_bar", { entityUUID: UUID, action: 2, health: 0.5 }];
    expect(
      await tell(newTeam, team("leave", { players: ["Al"] }), bar, drain, listing, ["player_info", rename]),
    ).toEqual([
      { type: "team", name: "red", prefix: named("["), suffix: named("]"), join: ["Al"] },
      { type: "team", name: "red", leave: ["Al"] },
      { type: "bossBar", id: UUID, bar: { title: named("Boss"), progress: 1, color: "red", style: "notched_6" } },
      { type: "bossBar", id: UUID, bar: { progress: 0.5 } },
      {
        ...{ type: "listedPlayer", uuid: UUID },
        player: {
          name: "Al",
          skin: { value: "skin", signature: "sig" },
          gameMode: "adventure",
          listed: true,
          ping: 30,
        },
      },
      { type: "listedPlayer", uuid: UUID, player: { displayName: named("Sir Al") } },
    ]);
    await tell(objective);
    client.write("start_configuration", {});
    expect(await receiveUntil(({ type }) => type === "enterWorld")).toMatchObject([
      { type: "objective", name: "kills", title: null },
      { type: "removeTeam", name: "red" },
      { type: "bossBar", id: UUID, bar: null },
      { type: "listedPlayer", uuid: UUID, player: null },
      { type: "enterWorld", world: "" },
    ]);
  });

  test("titles, sounds, time, difficulty and the border", async (context) => {
    const { tell } = await joinMockServer(context, version);
    const sound = { soundCategory: "player", volume: 1, pitch: 0.5, seed: 0n };
    const heard = { type: "sound", category: "player", volume: 1, pitch: 0.5 };
    const time = {
      time: 6000n,
      tickDayTime: true,
      clockUpdates: [{ id: 0, totalTicks: 6000, partialTick: 0, rate: 1 }],
    };
    const border = { x: 1, z: 2, oldDiameter: 9, newDiameter: 50, speed: 0 };
    expect(
      await tell(
        ["set_title_text", { text: text("Go") }],
        ["set_title_subtitle", { text: text("Now") }],
        ["action_bar", { text: text("3 left") }],
        ["clear_titles", { reset: false }],
        // The first and the third in Minestom's registry.
        ["sound_effect", { ...sound, sound: { soundId: 0 }, x: 12, y: -8, z: 0 }],
        ["entity_sound_effect", { ...sound, sound: { soundId: 2 }, entityId: ENTITY_ID }],
        ["update_time", { age: 100n, ...time }],
        ["update_time", { age: 120n, ...time, time: 6020n, clockUpdates: [] }],
        ["difficulty", { difficulty: "hard", difficultyLocked: false }],
        ["game_state_change", { reason: "immediate_respawn", gameMode: 1 }],
        ["initialize_world_border", { ...border, portalTeleportBoundary: 0, warningBlocks: 0, warningTime: 0 }],
      ),
    ).toMatchObject([
      { kind: "title", ...named("Go") },
      { kind: "subtitle", text: "Now" },
      { kind: "actionBar", text: "3 left" },
      { type: "clearTitle" },
      { ...heard, name: "entity.allay.ambient_with_item", x: 1.5, y: -1, z: 0 },
      { ...heard, name: "entity.allay.death", x: SPAWN.x, y: SPAWN.y },
      { type: "time", dayTime: 6000, advances: true },
      { type: "time", dayTime: 6020, advances: true },
      { type: "difficulty", difficulty: "hard" },
      { type: "immediateRespawn", enabled: true },
      { type: "border", centerX: 1, centerZ: 2 },
      { type: "border", size: 50 },
    ]);
  });

  test("a border that shrinks does so step by step", async (context) => {
    const { tell, link } = await joinMockServer(context, version);
    const clock = vi.spyOn(performance, "now").mockReturnValue(0);
    context.onTestFinished(() => clock.mockRestore());
    // Four seconds, which are counted in ticks from 1.21.11.
    const speed = version === "1.21.4" || version === "1.21.8" ? 4000 : 80;
    await tell(["world_border_lerp_size", { oldDiameter: 50, newDiameter: 10, speed }]);
    const sizes = [1000, 2000, 5000].map((nowMs) => clock.mockReturnValue(nowMs) && link.receive()[0].size);
    expect(sizes).toEqual([40, 30, 10]);
    expect(link.receive()).toEqual([]);

    const slowed = ["set_ticking_state", { tick_rate: 10, is_frozen: false }];
    await tell(slowed, ["world_border_lerp_size", { oldDiameter: 50, newDiameter: 10, speed }]);
    clock.mockReturnValue(7000);
    expect(link.receive()[0].size).toBe(speed === 80 ? 40 : 30);
  });

  test("a fishing bobber has an owner, hooks, bites and is reeled in", async (context) => {
    const { tell } = await joinMockServer(context, version);
    // The keys are Minestom's.
    const metadata = (hooked) => [
      "entity_metadata",
      {
        entityId: 8,
        metadata: [
          { key: 8, type: "int", value: hooked },
          { key: 9, type: "boolean", value: hooked === 0 },
        ],
      },
    ];
    const cast = spawnPacket(version, 8, "fishing_bobber", { objectData: 3 });
    expect(
      await tell(cast, metadata(5), metadata(0), ["entity_status", { entityId: 8, entityStatus: 31 }]),
    ).toMatchObject([
      { type: "addEntity", ownerId: 3 },
      { state: { hookedId: 4, biting: false } },
      { state: { hookedId: null, biting: true } },
      { id: 8, state: { reeled: true } },
    ]);
  });

  test("how entities look, and what happens to them", async (context) => {
    const { tell } = await joinMockServer(context, version);
    const bare = { addedComponentCount: 0, removedComponentCount: 0, components: [], removeComponents: [] };
    const wireBow = { itemCount: 1, itemId: data.itemsByName.bow.id, ...bare };
    const bow = { name: "bow", count: 1 };
    const entry = (key, type, value) => ({ key, type, value });
    // The keys are Minestom's.
    const looks = [entry(0, "byte", 1), entry(2, "optional_component", text("Zed")), entry(6, "pose", 5)];
    const life = [entry(8, "byte", 3), entry(9, "float", 7), entry(16, "boolean", true)];
    const arrow = data.loginPacket.dimensionCodec["minecraft:damage_type"].entries.findIndex(({ key }) =>
      /:arrow$/.test(key),
    );
    await tell(spawnPacket(version, 8, "zombie"), spawnPacket(version, 9, "item"));
    expect(
      await tell(
        spawnPacket(version, 10, "falling_block", { objectData: 118 }),
        ["entity_metadata", { entityId: 8, metadata: [...looks, ...life] }],
        ["entity_metadata", { entityId: 9, metadata: [entry(8, "item_stack", wireBow)] }],
        [
          "entity_equipment",
          {
            entityId: 8,
            equipments: [
              { slot: 0, item: wireBow },
              { slot: 5, item: { itemCount: 0 } },
            ],
          },
        ],
        ["entity_status", { entityId: 8, entityStatus: 55 }],
        ["animation", { entityId: 8, animation: 3 }],
        ["damage_event", { entityId: ENTITY_ID, sourceTypeId: arrow, sourceCauseId: 9, sourceDirectId: 0 }],
        ["collect", { collectedEntityId: 9, collectorEntityId: 8, pickupItemCount: 2 }],
        ["entity_status", { entityId: 8, entityStatus: 3 }],
        ["entity_status", { entityId: 8, entityStatus: 9 }],
        ["entity_status", { entityId: ENTITY_ID, entityStatus: 9 }],
        ["death_combat_event", { playerId: ENTITY_ID, message: text("Bob fell") }],
      ),
    ).toMatchObject([
      { type: "addEntity", entityType: "falling_block", blockState: 118 },
      {
        id: 8,
        state: {
          onFire: true,
          customName: named("Zed"),
          pose: "crouching",
          usingHand: "offhand",
          health: 7,
          baby: true,
        },
      },
      { type: "entityState", id: 9, state: { item: bow } },
      { type: "equipment", id: 8, slot: "mainhand", item: bow },
      { slot: "head", item: null },
      { slot: "mainhand", item: null },
      { slot: "offhand", item: bow },
      { type: "entitySwing", id: 8, hand: "offhand" },
      { type: "entityHurt", id: ENTITY_ID, cause: "arrow", attackerId: 8, directId: null },
      { type: "pickUp", id: 9, collectorId: 8, count: 2 },
      { type: "entityDied", id: 8 },
      { type: "finishUsingItem" },
      { type: "died", message: named("Bob fell") },
    ]);
  });
});

test("a border may take longer than 32 bits of milliseconds", () => {
  const codec = codecFor("26.1", "play", "toClient");
  const packet = Buffer.of(
    codec.names.indexOf("world_border_lerp_size"),
    ...Buffer.alloc(16),
    ...Buffer.alloc(5, 0x80),
    1,
  );
  expect(codec.parse(packet).speed).toBe(2 ** 35);
});
