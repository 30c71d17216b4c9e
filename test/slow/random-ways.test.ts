import { expect, test } from "vitest";
import { cave, house, scatter } from "../nav/buildings.js";
import { BODIES, jumpCourse, junkyard, walkAll } from "../nav/worlds.js";

test("random jump courses that findPath calls reachable are jumped", async () => {
  const { reachable, failures } = await walkAll(jumpCourse, 300, () => ({ jumps: true }));
  expect(reachable).toBeGreaterThan(100);
  expect(failures).toEqual([]);
});

test("a bot gets through ground strewn with awkward and harmful blocks", async () => {
  const { reachable, failures } = await walkAll(junkyard, 150, (seed) => ({ jumps: seed % 5 === 4 }));
  expect(reachable).toBeGreaterThan(100);
  expect(failures).toEqual([]);
});

test.for(Object.keys(BODIES))("a %s body gets through houses, caves and blocks in the air", async (body) => {
  for (const build of [house, cave, scatter]) {
    const { reachable, failures } = await walkAll(build, 60, () => ({ jumps: build === scatter }), BODIES[body]);
    expect(reachable, build.name).toBeGreaterThan(2);
    expect(failures, build.name).toEqual([]);
  }
});
