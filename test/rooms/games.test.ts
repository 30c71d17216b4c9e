import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import arena from "../../examples/rooms/arena.ts";
import cards from "../../examples/rooms/cards.ts";
import duel from "../../examples/rooms/duel.ts";
import { byteCounter, differenceOf, play, roomWith } from "./helpers.ts";

test("the default bots play a Colyseus server, which takes the hits that they claim", async () => {
  const isOver = ({ state }) => [...state.players.values()].some(({ hits }) => hits > 0);
  const run = await play({ ...duel, isOver }, { bots: 6, env: { ROUND_SECONDS: "600" } });
  expect([run.failures, run.ended]).toEqual([[], "finished"]);
  expect(run.measures.hits).toBeGreaterThan(0);
  expect(run.traffic.down.patch.bytes).toBeGreaterThan(0);
});

test("a card game is played to its end through play alone", async () => {
  const run = await play(cards, { bots: 8 });
  expect([run.failures, run.ended, run.measures.tricks]).toEqual([[], "finished", 5]);
  expect(run.bots.map(({ commands }) => commands)).toEqual(Array(8).fill({ play: 5 }));
});

test("a stepped ws room is played to its end, and its bytes are counted", async () => {
  const counter = byteCounter();
  const run = await play(arena, { bots: 3, env: { ...counter.env, WAVES: "1" } });
  const { sent, received } = counter.read();
  expect(run).toMatchObject({ passed: true, measures: { bytesReceived: sent, bytesSent: received } });
  expect(run.parts.map(({ labels }) => labels.phase)).toEqual(["waiting", "breather", "fight", "over"]);
  const { state, self, monsters } = run.traffic.down;
  expect([self.count, monsters.count]).toEqual([0, 0]);
  // What is left of a state is its frame of keys, around a phase's name.
  const bare = '{"type":"state","phase":"","self":,"monsters":}'.length;
  expect(state.bytes / state.count - bare).toBeGreaterThan("over".length);
  expect(state.bytes / state.count - bare).toBeLessThan("breather".length);
  expect(monsters.bytes).toBeGreaterThan(2 * state.count);
});

test("a slow link shows in the pings, and repeats", async () => {
  const link = { latencyMs: 200, jitterMs: 50, stallMs: 300, stallEverySeconds: 2 };
  const run = await play(arena, { bots: 3, seconds: 10, link });
  expect(run.histograms.pingMs.p50).toBeGreaterThanOrEqual(200);
  expect(run.parts[0].seconds).toBeGreaterThanOrEqual(0.15);
  expect(await differenceOf(arena, run)).toBeNull();
});

test("skill decides the hits, and the room spares players on request", async () => {
  const perfect = (await play(arena, { seconds: 20, skill: "none" })).measures;
  const wild = { seconds: 20, skill: { spreadRadians: 0.8, backAwayMetres: 0 } };
  const poor = (await play(arena, wild)).measures;
  expect(perfect.hits / perfect.shots).toBeGreaterThan(0.9);
  expect(poor.hits / poor.shots).toBeLessThan(0.6);
  expect(poor.damage).toBeGreaterThan(0);
  expect((await play(arena, { ...wild, invulnerable: true })).measures.damage).toBe(0);
});

/** A room in this process that keeps the payloads of what it is sent. */
async function runningRoom() {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  await once(server, "listening");
  const payloads = [];
  server.on("connection", (socket) => socket.on("message", (frame) => payloads.push(JSON.parse(frame).payload)));
  return { server: `127.0.0.1:${server.address().port}`, payloads };
}

test("a running room gets a batch of inputs at each of its sends", async () => {
  const { server, payloads } = await runningRoom();
  const bot = { play: ({ input, tick }) => input.set("gas", tick) };
  await play(roomWith("", { rate: 10, tickRate: 25, bot }), { server, seconds: 0.4 });
  expect(payloads.map((batch) => batch.length)).toEqual([3, 2, 3, 2]);
  expect(payloads[1]).toEqual([3, 4].map((tick) => ({ tick, gas: 1 })));
});

test("the default bot asks for a path to a far target, and fires at a zone of a near one", async () => {
  const { server, payloads } = await runningRoom();
  const self = { id: "me", pos: { x: 0, y: 0, z: 0 }, health: 1, weapons: ["bow"] };
  const target = { id: "it", pos: { x: 0, y: 0, z: 30 }, health: 1, zones: { head: 4 } };
  const characters = { self: () => self, targets: () => [self, target], findsPaths: true };
  const weapons = ["cannon", "bow"].map((name) => ({ name, range: 10, shotsPerSecond: 8 }));
  const bot = { weapons, play: () => Object.assign(target.pos, { z: 4 }) };
  const run = await play(roomWith("", { characters, bot }), { server, seconds: 0.55, aimZone: "head" });
  const [first, second] = payloads.flat();
  expect(first).toMatchObject({ walkTo: { x: 0, y: 0, z: 30 }, move: { x: 0, z: 0 } });
  expect(second).toMatchObject({ walkTo: null, fire: { weapon: "bow", target: "it", direction: { y: 0.6, z: 0.8 } } });
  expect(run.bots[0].shots).toBe(4);
});

test("a shot claims the first that it meets, at the rate that the character's stats give", async () => {
  const { server, payloads } = await runningRoom();
  const at = (id, x, z, height) => ({ id, pos: { x, y: 0, z }, health: 1, height });
  const world = { self: () => ({ ...at("me", 0, 0), fireRate: 2 }), targets: () => [at("far", 0, 9), at("it", 0, 5)] };
  const bot = { weapons: [{ name: "bow", range: 10, shotsPerSecond: 5 }] };
  const claims = async (skill) => {
    await play(roomWith("", { characters: world, bot }), { server, seconds: 0.4, skill });
    return payloads.splice(0).flatMap(([{ fire }]) => (fire ? [fire.hit] : []));
  };
  expect(await claims("none")).toEqual(["it", "it", "it", "it"]);
  expect(await claims({ spreadRadians: 1 })).toEqual([null, null, null, null]);
});

test("a command acts through an entity that the player controls, and through no other", async () => {
  const { server, payloads } = await runningRoom();
  const waves = ({ send, controlled, player, tick }) => {
    if (tick === 0) send("wave", { from: player.name }, { entity: controlled[1] });
    if (tick === 1) send("wave", {}, { entity: { id: "theirs" } });
  };
  const room = roomWith("", { controlled: () => [{ id: "kart" }, { id: "dragon" }], bot: { play: waves } });
  const { failures } = await play(room, { server });
  expect(payloads).toEqual([{ from: "Bot1", entity: "dragon" }]);
  expect(failures).toEqual([expect.stringContaining("does not control the entity theirs")]);
});

test("a room on its own clock may still give the timeline", async () => {
  const server = "let looks = 0; listen(); offerHooks({ sample: () => ({ counters: { looks: looks++ } }) })";
  const run = await play(roomWith(server), { seconds: 1 });
  expect([run.failures, run.hash]).toEqual([[], null]);
  expect(run.measures.looks).toBeGreaterThan(0);
});
