import fc from "fast-check";
import { deriveProfile, findPath, GridPlayer, Random, readMap } from "tickhop/grid";
import { expect, test } from "vitest";
import { runCommand } from "../../examples/grid/bots.ts";
import { AIR, BLUE, EAST, LADDER, PAD, quarry, RAMP, RED, towers, WALL } from "../../examples/grid/maps.ts";
import { Room } from "../../examples/grid/room.ts";
import { arrives, at, botAt, grid, typesOf } from "./helpers.ts";

const KEYS = { yaw: Math.PI / 2, forward: false, back: false, jump: false };

function heights(player, ticks, keys) {
  return Array.from({ length: ticks }, () => {
    player.step({ ...KEYS, ...keys });
    return player.y;
  });
}

test("the test bed moves by the game's figures", () => {
  const map = grid([9, 9, 1], [PAD, [2, 0, 0]], [LADDER, [8, 1, 0], [8, 8, 0], EAST]);
  expect(Math.max(...heights(new GridPlayer(map, at(0, 1, 0)), 30, { jump: true })) - 1).toBeCloseTo(0.6, 2);
  const springy = new GridPlayer(map, at(0, 1, 0), { jumpSpeed: 0.12 });
  expect(Math.max(...heights(springy, 60, { jump: true })) - 1).toBeCloseTo(2.4, 2);
  expect(Math.max(...heights(new GridPlayer(map, at(2, 1, 0)), 60)) - 1).toBeCloseTo(3, 0);
  const climb = heights(new GridPlayer(map, at(8, 1, 0)), 121, { forward: true });
  expect(climb[120] - climb[60]).toBeCloseTo(1.26, 2);
});

test.for([
  ["towers", "default", towers, undefined],
  ["towers", "derived", towers, deriveProfile()],
  ["quarry", "default", quarry, undefined],
  ["quarry", "derived", quarry, deriveProfile()],
])("a bot walks 200 random spawn pairs of %s under the %s profile", ([name, , file, profile]) => {
  const map = readMap(file);
  const random = new Random(1, name);
  const pairs = Array.from({ length: 200 }, () => {
    const from = random.pick(map.spawnPoints);
    return [from, random.pick(map.spawnPoints.filter((spawn) => spawn !== from))];
  });
  const types = new Set(pairs.flatMap(([from, to]) => typesOf(findPath(map, from, to, { profile }))));
  expect([...types]).toEqual(expect.arrayContaining(["walk", "ramp", "fall", "ladder", "pad"]));
  expect(pairs.filter(([from, to]) => !arrives(map, from, to, profile))).toEqual([]);
});

test("whatever the derived profile plans over random ground, the body can do", () => {
  const [x, y, side] = [fc.nat(5), fc.integer({ min: 1, max: 3 }), fc.nat(3)];
  const piece = fc
    .tuple(fc.constantFrom(WALL, WALL, RAMP, RAMP, LADDER, PAD), x, y, x, side)
    .map(([key, x, y, z, ry]) => [
      [WALL, [x, 0, z], [x, key === LADDER ? 0 : y - 1, z]],
      [key, [x, key === LADDER ? 1 : y, z], [x, y, z], ry],
    ]);
  const profile = deriveProfile();
  const property = fc.property(fc.array(piece, { minLength: 8, maxLength: 30 }), x, x, (pieces, goalX, goalZ) => {
    const map = grid([6, 6, 7], ...pieces.flat());
    const goal = findPath(map, at(0, 1, 6), at(goalX, 6, goalZ), { profile })?.at(-1);
    return !goal || arrives(map, at(0, 1, 6), goal, profile);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

/** A low wall along nearly all the map. */
const fenced = () => grid([7, 4, 24], [WALL, [3, 1, 0], [3, 1, 22]]);

test("an overstated jump is nudged, avoided after 1.8 s, and soon not tried again", () => {
  const { player, steering, play } = botAt(fenced(), at(2, 1, 0));
  steering.pathTo(at(4, 1, 0));
  expect(typesOf(steering.path)).toEqual(["jump", "fall"]);
  let avoidedAt = 0;
  let mostAvoided = 0;
  const { status } = play(3000, (tick) => {
    if (steering.avoidedEdges.size === 0) avoidedAt = tick;
    else expect(steering.avoidedEdges).toContain("2,1,0->3,2,0");
    mostAvoided = Math.max(mostAvoided, steering.avoidedEdges.size);
  });
  expect(avoidedAt / 60).toBeGreaterThanOrEqual(1.8);
  expect(avoidedAt / 60).toBeLessThan(2.3);
  expect([status, mostAvoided, Math.floor(player.x)]).toEqual(["arrived", 2, 4]);
});

test("a body that is held up jumps after 0.6 to 0.9 s", () => {
  const { steering } = botAt(grid([7, 2, 1]), at(0, 1, 0));
  steering.pathTo(at(6, 1, 0));
  const jumps = Array.from({ length: 60 }, () => steering.followPath() && steering.controls.jump);
  expect(jumps.indexOf(true)).toBeGreaterThanOrEqual(36);
  expect(jumps.indexOf(true)).toBeLessThanOrEqual(54);
});

test("with no way left, a bot goes idle and lets go of its keys", () => {
  const { steering, play } = botAt(grid([7, 4, 1], [WALL, [3, 1, 0]]), at(0, 1, 0));
  expect(steering.pathTo(at(6, 1, 0))).toBe(true);
  expect(play().status).toBe("idle");
  expect(steering.controls).toMatchObject({ forward: false, jump: false });
});

test("pathTo searches once a second unless forced, and stopPath ends it all", () => {
  const { steering, play } = botAt(grid([20, 2, 1]), at(0, 1, 0));
  const end = () => steering.path.at(-1).x;
  steering.pathTo(at(10, 1, 0));
  play(59, () => steering.pathTo(at(12, 1, 0)));
  expect(end()).toBe(10.5);
  play(2, () => steering.pathTo(at(12, 1, 0)));
  expect(end()).toBe(12.5);
  steering.pathTo(at(14, 1, 0), { force: true });
  expect(end()).toBe(14.5);
  steering.stopPath();
  expect([steering.followPath(), steering.path, steering.controls.forward]).toEqual(["idle", null, false]);
});

test("a new destination clears the avoided edges", () => {
  const { steering, play } = botAt(fenced(), at(2, 1, 0));
  steering.pathTo(at(4, 1, 0));
  play(150);
  steering.pathTo(at(4, 1, 0), { force: true });
  expect(steering.avoidedEdges.size).toBe(1);
  steering.pathTo(at(6, 1, 0), { force: true });
  expect(steering.avoidedEdges.size).toBe(0);
});

test("a bot that is told on every tick to chase a moving target still finds out that it is stuck", () => {
  const { steering, play } = botAt(fenced(), at(2, 1, 0));
  const target = at(5, 1, 0);
  const chase = (tick) => {
    target.x = 5.5 + (Math.floor(tick / 50) % 2);
    steering.pathTo(target);
  };
  expect(play(3000, chase).status).toBe("arrived");
});

test("a bot finds a new way when it is moved, or the map changes", () => {
  const map = grid([9, 2, 5]);
  const { player, steering, play } = botAt(map, at(0, 1, 0));
  steering.pathTo(at(8, 1, 0));
  play(30);
  player.placeAt(at(0, 1, 4));
  play(30);
  for (const z of [0, 1, 2, 3]) map.data[6][0][z] = undefined;
  expect(play().status).toBe("arrived");
  expect([Math.floor(player.x), player.y]).toEqual([8, 1]);
});

test("a gap of one is jumped if the profile says so", () => {
  const map = grid([7, 4, 1], [AIR, [3, 0, 0]]);
  expect(arrives(map, at(0, 1, 0), at(6, 1, 0), deriveProfile())).toBe(true);
  expect(findPath(map, at(0, 1, 0), at(6, 1, 0))).toBeNull();
});

function open(map, command, skill) {
  const chat = [];
  const room = new Room(map, (text) => chat.push({ text, tick: room.tick }));
  runCommand(room, command, skill);
  const play = (seconds) => {
    for (let tick = 0; tick < seconds * 60; tick++) room.step();
  };
  const total = (key) => room.players.reduce((sum, { score }) => sum + score[key], 0);
  return { room, chat, play, total };
}

test("/bots pathtest wanders, tells of each route, rests a second, and goes on after a death", () => {
  const { room, chat, play } = open(readMap(towers), "/bots pathtest");
  play(60);
  const [, route, arrival, next] = chat;
  expect(route.text).toMatch(/^Bot1 heads for [\d. ]+: \d+ waypoints \(\d+ \w+/);
  expect(arrival.text).toMatch(/^Bot1 arrived at /);
  expect(next.tick - arrival.tick).toBe(60);
  room.kill(room.players[0]);
  chat.length = 0;
  play(40);
  expect(chat[1].text).toContain("arrived");
  runCommand(room, "/bots remove");
  expect(room.players).toEqual([]);
});

test("/bots pathtest says when a spawn cannot be reached, and tries another", () => {
  const map = grid([5, 4, 1], [WALL, [2, 1, 0], [2, 3, 0]], [BLUE, [0, 1, 0], [1, 1, 0]], [RED, [4, 1, 0]]);
  const { chat, play } = open(map, "/bots pathtest");
  play(30);
  const refusal = chat.findIndex(({ text }) => text === "Bot1 cannot reach 4.5 1.0 0.5.");
  expect(refusal).toBeGreaterThan(0);
  expect(chat[refusal + 1].tick - chat[refusal].tick).toBe(60);
});

test("/bots add brings bots that find each other and fight, alike in every run", () => {
  const [first, second] = [0, 1].map(() => open(readMap(towers), "/bots add 4"));
  for (const { play } of [first, second]) play(45);
  expect(first.total("kills")).toBeGreaterThan(2);
  expect(first.chat).toEqual(second.chat);
});

test("skill sets when a bot fires and how often it hits", () => {
  const range = grid([9, 3, 3], [BLUE, [0, 1, 1]], [RED, [8, 1, 1]]);
  const perfect = open(range, "/bots add 2", null);
  const skill = { reactionSeconds: 1, trackingSeconds: 0, spreadRadians: 0.05, backAwayMetres: 0 };
  const flawed = open(range, "/bots add 2", skill);
  for (const { play } of [perfect, flawed]) play(0.9);
  expect([perfect.total("shots"), flawed.total("shots")]).toEqual([4, 0]);
  for (const { play } of [perfect, flawed]) play(60);
  expect(perfect.total("hits")).toBe(perfect.total("shots"));
  // At 7.75 cells a stray has a deviation of 0.39, and a body is 0.5 by 0.6: about 0.48 times 0.56 of the shots hit.
  expect(flawed.total("hits") / flawed.total("shots")).toBeCloseTo(0.27, 1);
});
