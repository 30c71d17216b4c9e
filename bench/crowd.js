// The longest tick while 30 bots search at once, a third of them for goals that cannot be reached.
// Method: each real map is played in three new processes of plain Node, and the worst figure counts. In each of four
// rounds, all bots get a new seeded goal in the same tick. Each tick is timed by the wall clock, since it is a stall that
// a server would notice. The first round is the warm-up, and is given apart.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { TERRAINS } from "./support/places.js";

const ROUNDS = fileURLToPath(new URL("support/crowd-rounds.js", import.meta.url));

function rowOf(name, figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  return { name, value: sorted.at(-1), unit: "ms", detail: `of ${sorted.map((ms) => ms.toFixed(1)).join(", ")}` };
}

export default function run() {
  return TERRAINS.flatMap(({ name }, index) => {
    const runs = Array.from({ length: 3 }, () => JSON.parse(execFileSync(process.execPath, [ROUNDS, String(index)])));
    const warm = runs.map((rounds) => Math.max(...rounds.slice(1)));
    const cold = runs.map((rounds) => rounds[0]);
    return [{ ...rowOf(`${name}: longest tick`, warm), ceiling: 25 }, rowOf(`${name}: in the warm-up`, cold)];
  });
}
