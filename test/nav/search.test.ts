import fc from "fast-check";
import { expect, test } from "vitest";
import { Loan } from "../../src/nav/loan.ts";
import { Search } from "../../src/nav/search.ts";

const NODES = 12;
const node = fc.integer({ min: 0, max: NODES - 1 });

/** Bellman and Ford's answer. */
function leastCost(edges) {
  const costs = Array.from({ length: NODES }, (_, index) => (index === 0 ? 0 : Infinity));
  for (let round = 0; round < NODES; round++) {
    for (const [from, to, cost] of edges) costs[to] = Math.min(costs[to], costs[from] + cost);
  }
  return costs[NODES - 1];
}

test("the search finds the cheapest way, in slices of any size", () => {
  const edges = fc.array(fc.tuple(node, node, fc.integer({ min: 1, max: 9 })), { maxLength: 50, size: "max" });
  fc.assert(
    fc.property(edges, fc.integer({ min: 1, max: 20 }), (edges, slice) => {
      const search = new Search({
        expand(node) {
          for (const [from, to, cost] of edges) if (from === node) search.link(to, cost, 1, 0);
          return 1;
        },
        estimate: () => 0,
        isGoal: (node) => node === NODES - 1,
        remoteness: () => 1,
        mayEndAt: () => true,
      });
      search.begin(0, { range: 100, maxExpansions: 100 });
      while (search.outcome === undefined) expect(search.advance(slice)).toBeLessThanOrEqual(slice);
      expect(search.outcome === "reached" ? search.costTo(search.trail().at(-1)) : Infinity).toBe(leastCost(edges));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a loan's arrays keep their contents, and pass to another only once they are returned", () => {
  const [first, second] = [new Loan(), new Loan()];
  // An odd length, of which no other test has left a buffer.
  const outgrown = first.grow(Int32Array.of(1, 2, 3));
  const larger = first.grow(outgrown);
  expect([larger.length, ...larger.subarray(0, 3)]).toEqual([12, 1, 2, 3]);
  expect(second.grow(new Int32Array(3)).buffer).not.toBe(outgrown.buffer);
  first.returnOutgrown();
  expect(second.grow(new Int32Array(3)).buffer).toBe(outgrown.buffer);
  expect(second.grow(new Float64Array(3)).buffer).not.toBe(larger.buffer);
  first.returnAll();
  expect(second.grow(new Float64Array(3)).buffer).toBe(larger.buffer);
});
