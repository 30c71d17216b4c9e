import { once } from "node:events";
import minecraftData from "minecraft-data";
import { describe, expect, test } from "vitest";
import { Game } from "../../src/minecraft/game/game.ts";
import { roam } from "../../src/minecraft/room/roam.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import {
  ENTITY_ID,
  names,
  openHost,
  SPAWN,
  spawnPacket,
  teleportPacket,
  text,
  until,
  warningsOf,
} from "./mock-server.ts";
import { startScriptedServer } from "./scripted-server.ts";

const tickRate = (rate) => ["set_ticking_state", { tick_rate: rate, is_frozen: false }];
const isMove = ({ packet }) => packet === "position" || packet === "position_look";

/** Bots that stand on a mock server, which runs at this rate. */
async function play(context, version, { bots = 1, rate = 200, seed = 1 } = {}) {
  const { address, players } = await startScriptedServer(context, version, async (player) => {
    await player.admit();
    player.client.write(...tickRate(rate));
  });
  const host = await openHost(context, address);
  const game = new Game(host, seed);
  context.onTestFinished(() => game.close());
  for (let index = 0; index < bots; index++) await game.spawn(`Bot${index}`);
  await players[0].got("player_loaded");
  await until(() => game.bots.every((bot) => bot.onGround));
  const [[bot], [player]] = [game.bots, players];

  /** Sends packets, and gives what the first bot sends from then until so many ticks after it has them. */
  async function after(ticks, ...packets) {
    const first = player.sent.length;
    const heard = new Promise((resolve) => bot.once("message", resolve));
    for (const packet of [...packets, ["system_chat", { content: text("over") }]]) player.client.write(...packet);
    await heard;
    await game.sleep(ticks);
    bot.chat("done");
    await once(player.client, "chat_message");
    return player.sent.slice(first);
  }
  return { host, game, players, bot, player, after };
}

test("F10: knockback gives the same arc in the old form and the new", async (context) => {
  const arcs = [];
  for (const [version, size] of [
    ["1.21.8", 3200],
    ["1.21.11", 0.4],
  ]) {
    const { bot, after } = await play(context, version);
    const sent = await after(20, ["entity_velocity", { entityId: ENTITY_ID, velocity: { x: size, y: size, z: 0 } }]);
    arcs.push(sent.filter((packet) => isMove(packet) && packet.y > SPAWN.y).flatMap(({ x, y }) => [x, y]));
    expect([bot.onGround, bot.pos.y]).toEqual([true, SPAWN.y]);
  }
  expect(arcs[0].slice(0, 2)).toEqual([expect.closeTo(8.9, 6), expect.closeTo(64.4, 6)]);
  expect(arcs[1]).toEqual(arcs[0].map((value) => expect.closeTo(value, 2)));
});

describe.each(GAME_VERSIONS)("a server of %s moves a bot", (version) => {
  const hasRelativeTurns = version === "1.21.11" || version === "26.1";

  test("by turning it, by a blast and by a teleport that needs no answer", async (context) => {
    const { bot, after } = await play(context, version);
    const turned = await after(2, [
      "player_rotation",
      { yaw: 90, pitch: 10, relativeYaw: false, relativePitch: false },
    ]);
    expect(turned.find(({ packet }) => packet === "look")).toMatchObject({
      yaw: 90,
      pitch: 10,
      flags: { onGround: false },
    });
    const more = await after(2, ["player_rotation", { yaw: 5, pitch: 0, relativeYaw: true, relativePitch: false }]);
    expect(more.find(({ packet }) => packet === "look")).toMatchObject({ yaw: hasRelativeTurns ? 95 : 5, pitch: 0 });
    const faced = await after(2, ["face_player", { feet_eyes: 0, x: 10.5, y: 66, z: 8.5, isEntity: false }]);
    expect(faced.find(({ yaw }) => yaw !== undefined)).toMatchObject({ yaw: -90, pitch: -45 });

    const atEyes = { feet_eyes: 0, x: 0, y: 0, z: 0, isEntity: true, entityId: 8, entity_feet_eyes: 1 };
    await after(2, spawnPacket(version, 8, "player", { x: 8.5, z: 8.5 - 1.62 }), ["face_player", atEyes]);
    expect([Math.abs(bot.yaw), bot.pitch]).toEqual([180, expect.closeTo(-45, 3)]);

    const center = { x: 0, y: 0, z: 0 };
    const show = {
      radius: 1,
      blockCount: 0,
      explosionParticle: { type: "explosion" },
      sound: { soundId: 0 },
      blockParticles: [],
    };
    const blown = await after(25, [
      "explosion",
      { ...center, center, ...show, playerKnockback: { x: 0, y: 0.6, z: 0.5 } },
    ]);
    // It adds to the fall that the ground stops each tick.
    expect(blown.find((packet) => isMove(packet) && packet.y > 64)).toMatchObject({
      y: expect.closeTo(64.5216, 4),
      z: 9,
    });

    const moved = await after(2, [
      "entity_teleport",
      { ...teleportPacket(0, { x: 3, z: 4 }), entityId: ENTITY_ID, onGround: true },
    ]);
    expect(bot.pos).toEqual({ x: 3, y: 64, z: 4 });
    expect(names([...turned, ...faced, ...blown, ...moved])).not.toContain("teleport_confirm");
    expect(bot.corrections).toBe(0);
  });

  test("on a vehicle, and past the credits", async (context) => {
    const { bot, after } = await play(context, version);
    await after(2, spawnPacket(version, 8, "pig", { y: 70 }), [
      "set_passengers",
      { entityId: 8, passengers: [ENTITY_ID] },
    ]);
    const ride = await after(25, ["rel_entity_move", { entityId: 8, dX: 4096, dY: 0, dZ: 0, onGround: false }]);
    expect(bot.pos).toEqual({ x: 2, y: expect.closeTo(70.3, 3), z: 1 });
    expect(new Set(names(ride))).toEqual(new Set(["look", "tick_end", "chat_message"]));

    const ignored = await after(2, ["position", teleportPacket(9, { yaw: 90 })]);
    const answer = ignored.slice(names(ignored).indexOf("teleport_confirm")).slice(0, 2);
    expect(answer).toMatchObject([{ teleportId: 9 }, { packet: "position_look", x: 2, z: 1, yaw: 0 }]);
    bot.input = { forward: true, sprint: true };
    expect(names(await after(3))).not.toContain("entity_action");
    bot.input = null;

    const credits = ["game_state_change", { reason: "win_game", gameMode: 1 }];
    const off = await after(30, ["set_passengers", { entityId: 8, passengers: [] }], credits);
    expect(off.findLast(isMove)).toMatchObject({ x: 2, y: 64 });
    expect(off.filter(({ packet }) => packet === "client_command")).toMatchObject([{ actionId: "perform_respawn" }]);
  });

  test("by the teleport of a vehicle that has gone from under it", async (context) => {
    const { bot, after } = await play(context, version);
    const pig = spawnPacket(version, 8, "pig");
    const away = (x) => ["entity_teleport", { ...teleportPacket(0, { x }), entityId: 8, onGround: true }];
    await after(1, pig, ["set_passengers", { entityId: 8, passengers: [ENTITY_ID] }]);
    await after(1, ["entity_destroy", { entityIds: [8] }], away(12));
    expect(bot.pos.x).toBe(12);
    await after(1, pig, away(3));
    expect(bot.pos.x).toBe(12);
  });
});

test("F7: a burst of blocks or a stall brings no rush of moves", async (context) => {
  const warnings = warningsOf(context);
  const { host, game, bot, after } = await play(context, "26.1", { bots: 20, rate: 20 });
  for (const walker of game.bots) walker.input = { forward: true };
  const { glass } = minecraftData("26.1").blocksByName;
  const records = Array.from({ length: 4096 }, (_, index) => (glass.defaultState << 12) | index);
  const sections = Array.from({ length: 13 }, (_, y) => [
    "multi_block_change",
    { chunkCoordinates: { x: 0, y: 5 + y, z: 0 }, records },
  ]);
  const order = names(await after(1, ...sections)).filter((name) => name !== "player_input");
  expect(bot.blockAt({ x: 15, y: 287, z: 15 }).name).toBe("glass");
  expect(order.join()).not.toMatch(/position(_look)?,position/);

  await game.sleep(1);
  const [tick, stalls] = [game.tick, host.meters.stalls];
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
  // Ticks that make up for lost time follow each other with no timer between. The stall was worth 30.
  for (let turn = 0; turn < 30; turn++) await new Promise(setImmediate);
  expect(game.tick - tick).toBeLessThan(15);
  expect(host.meters.stalls).toBeGreaterThan(stalls);
  expect(warnings).toEqual([[expect.stringContaining("stalled"), "TickhopWarning"]]);
});

test("F19: bots roam at the server's rate, and a seed makes their choices", async (context) => {
  async function firstGoals(seed) {
    const { host, game } = await play(context, "26.1", { bots: 5, rate: 100, seed });
    expect(host.pace.msPerTick).toBe(10);
    const goals = game.bots.map((bot) => {
      const findPath = bot.findPath.bind(bot);
      const targets = [];
      bot.findPath = (target, options) => targets.push(target) && findPath(target, options);
      roam(bot, game).catch(() => {});
      return targets;
    });
    await game.sleep(120);
    expect(host.meters.chunksVisited).toBeGreaterThan(2);
    await game.close();
    return goals.map(([first]) => first);
  }
  const [goals, again, others] = await Promise.all([7, 7, 8].map(firstGoals));
  expect(again).toEqual(goals);
  expect(others).not.toEqual(goals);
});
