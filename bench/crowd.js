// The longest tick while 30 bots search at once, a third of them for goals that cannot be reached.
// Method: each real map is played in a new process of plain Node. In each of four rounds, all bots get a new seeded goal
// in the same tick. Each tick is timed by the wall clock, since it is a stall that a server would notice. The first
// round is the warm-up, and is given apart.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { TERRAINS } from "./support/places.js";

const ROUNDS = fileURLToPath(new URL("support/crowd-rounds.js", import.meta.url));

export default function run() {
  return TERRAINS.flatMap(({ name }, index) => {
    const [cold, ...warm] = JSON.parse(execFileSync(process.execPath, [ROUNDS, String(index)]));
    return [
      { name: `${name}: longest tick`, value: Math.max(...warm), unit: "ms", ceiling: 25 },
      { name: `${name}: in the warm-up`, value: cold, unit: "ms", detail: "before V8 has compiled the code" },
    ];
  });
}
