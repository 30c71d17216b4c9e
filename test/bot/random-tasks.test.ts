import { expect, test } from "vitest";
import { house } from "../nav/buildings.js";
import { TRIALS, trySeeds } from "./trials.js";

test.for(Object.keys(TRIALS))("random jobs in houses are done without harm: %s", async (name) => {
  const { jobs, faults } = await trySeeds(house, TRIALS[name], 3);
  expect(faults).toEqual([]);
  expect(jobs).toBeGreaterThan(0);
});
