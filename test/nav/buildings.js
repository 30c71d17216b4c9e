// More seeded worlds for `walkAll`, in three dimensions. Each builder returns the start and the goal.

const TOWARDS = { north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0] };
const SIDES = Object.keys(TOWARDS);
const FURNITURE = ["red_carpet", "chest", "cauldron", "flower_pot", "hopper", "lectern", "campfire", "cake", "mud"];

const trapdoor = (random, facing = random.pick(SIDES)) =>
  `oak_trapdoor[facing=${facing},half=${random.pick(["top", "bottom"])},open=${random.float() < 0.4}]`;

/** The lower and the upper block of a doorway. */
function doorway(random, facings) {
  const state = `facing=${random.pick(facings)},open=${random.float() < 0.3}`;
  const door = `${random.pick(["oak", "oak", "oak", "iron"])}_door[${state},hinge=${random.pick(["left", "right"])}`;
  return random.pick([
    [`${door},half=lower]`, `${door},half=upper]`],
    [`${door},half=lower]`, `${door},half=upper]`],
    [`oak_fence_gate[${state}]`, "air"],
    [trapdoor(random), trapdoor(random)],
    ["air", "stone_slab[type=top]"],
    ["air", "air"],
  ]);
}

/** Three floors of nine rooms, with doorways of every kind, furniture, ladders and hatches. */
export async function house(game, random) {
  const storey = random.pick([3, 3, 4]);
  const rooms = [0, 1, 2].flatMap((floor) =>
    [2, 6, 10].flatMap((x) => [2, 6, 10].map((z) => [x, 64 + floor * storey, z])),
  );
  const set = (x, y, z, block) => game.command(`setblock ${x} ${y} ${z} ${block}`);
  await game.command(`fill 0 63 0 12 ${63 + 3 * storey} 12 stone`);
  for (const [x, y, z] of rooms)
    await game.command(`fill ${x - 1} ${y} ${z - 1} ${x + 1} ${y + storey - 2} ${z + 1} air`);
  for (const [index, [x, y, z]] of rooms.entries()) {
    const walls = [
      [x + 2, z + random.int(-1, 1), ["east", "west"]],
      [x + random.int(-1, 1), z + 2, ["north", "south"]],
    ];
    for (const [atX, atZ, facings] of walls) {
      if (Math.max(atX, atZ) === 12 || random.float() < 0.25) continue;
      for (const [dy, block] of doorway(random, facings).entries()) await set(atX, y + dy, atZ, block);
    }
    if (index < 18 && random.float() < 0.3) {
      const facing = random.pick(SIDES);
      const [dx, dz] = TOWARDS[facing];
      const [atX, atZ] = [x - dx + dz, z - dz + dx];
      await game.command(
        `fill ${atX} ${y + random.int(0, 1)} ${atZ} ${atX} ${y + storey - 1} ${atZ} ladder[facing=${facing}]`,
      );
      if (random.float() < 0.6) await set(atX, y + storey - random.int(0, 1), atZ, trapdoor(random, facing));
    } else if (index % 26 > 0 && random.float() < 0.5) {
      await set(x + random.int(-1, 1), y, z + random.int(-1, 1), random.pick(FURNITURE));
    }
  }
  return { start: { x: 2.5, y: 64, z: 2.5 }, goal: { x: 10.5, y: 64 + 2 * storey, z: 10.5 } };
}

const BURROWING = [
  [1, 0, 0],
  [1, 0, 0],
  [0, 0, 1],
  [0, 0, 1],
  [-1, 0, 0],
  [0, 0, -1],
  [0, 1, 0],
  [0, -1, 0],
  [1, -1, 0],
  [0, 1, 1],
];

/** A winding cave, one to three blocks high, and flooded up to some level. */
export async function cave(game, random) {
  const waterLevel = random.int(60, 63);
  const carve = async ([x, y, z], width, height) => {
    for (let at = y; at < y + height; at++) {
      await game.command(`fill ${x} ${at} ${z} ${x + width} ${at} ${z + width} ${at < waterLevel ? "water" : "air"}`);
    }
  };
  await game.command("fill -2 50 -2 22 72 22 stone");
  let place = [1, 62, 1];
  for (let step = 0; step < 45; step++) {
    const [x, y, z] = random.pick(BURROWING).map((by, axis) => place[axis] + by);
    place = [Math.min(Math.max(x, 0), 19), Math.min(Math.max(y, 52), 66), Math.min(Math.max(z, 0), 19)];
    await carve(place, random.int(0, 1), random.pick([1, 2, 2, 3, 3]));
  }
  for (const [x, y, z] of [[1, 62, 1], place]) {
    await carve([x, y, z], 0, 3);
    await game.command(`setblock ${x} ${y - 1} ${z} stone`);
  }
  return { start: { x: 1.5, y: 62, z: 1.5 }, goal: { x: place[0] + 0.5, y: place[1], z: place[2] + 0.5 } };
}

const PERCHES = [
  "stone_slab",
  "stone_slab[type=top]",
  "stone_stairs",
  "oak_fence",
  "ice",
  "iron_trapdoor",
  "glass_pane",
  "chest",
];

/** Blocks, posts and short ladders that hang in the air, with the goal high among them. */
export async function scatter(game, random) {
  await game.command("fill 0 63 0 11 63 11 stone");
  for (let count = 0; count < 170; count++) {
    const [x, y, z] = [random.int(0, 11), random.int(64, 71), random.int(0, 11)];
    if (x + z < 4) continue;
    const kind = random.float();
    const top = kind < 0.12 ? y + random.int(0, 3) : y;
    await game.command(`fill ${x} ${y} ${z} ${x} ${top} ${z} ${kind < 0.7 ? "stone" : random.pick(PERCHES)}`);
    if (kind >= 0.12) continue;
    const facing = random.pick(SIDES);
    const [dx, dz] = TOWARDS[facing];
    await game.command(`fill ${x + dx} ${y} ${z + dz} ${x + dx} ${top} ${z + dz} ladder[facing=${facing}]`);
  }
  await game.command("fill 10 70 10 10 74 10 air");
  await game.command("setblock 10 69 10 stone");
  return { start: { x: 0.5, y: 64, z: 0.5 }, goal: { x: 10.5, y: 70, z: 10.5 } };
}
