import { expect, test } from "vitest";
import { underground } from "../bot/site.js";
import { TRIALS, trySeeds } from "../bot/trials.js";
import { cave, house, scatter } from "../nav/buildings.js";
import { BODIES, jumpCourse } from "../nav/worlds.js";

const { mine, earthworks, ...onFoot } = TRIALS;
const bodies = Object.values(BODIES);
/** Four seeds in a row differ in their options. */
const bodyOf = (seed) => bodies[Math.floor(seed / 4) % bodies.length];

test.for(Object.keys(onFoot))("random jobs are done without harm, by bodies of every kind: %s", async (name) => {
  let total = 0;
  for (const [build, seeds] of [
    [house, 8],
    [cave, 16],
    [scatter, 4],
    [jumpCourse, 16],
  ]) {
    const { jobs, faults } = await trySeeds(build, TRIALS[name], seeds, bodyOf);
    expect(faults).toEqual([]);
    total += jobs;
  }
  expect(total).toBeGreaterThan(10);
});

test.for(["mine", "earthworks"])("a bot digs and bridges past lava, water and gravel: %s", async (name) => {
  const { jobs, faults } = await trySeeds(underground, TRIALS[name], 4);
  expect(faults).toEqual([]);
  expect(jobs).toBeGreaterThan(6);
});
