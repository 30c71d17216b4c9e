// Prints the longest tick of each round in which a crowd searches. See crowd.js.
import { createSandbox } from "../../build/index.js";
import { mapPath, TERRAINS } from "./places.js";

const BOTS = 30;
const ROUNDS = 4;
const TICKS_PER_ROUND = 150;

const terrain = TERRAINS[process.argv[2]];
const game = await createSandbox({ map: mapPath(terrain.name), seed: 5 });
const bots = [];
for (let index = 0; index < BOTS; index++) bots.push(await game.spawn(`Bot${index}`));
const random = game.random("goals");
const worst = [];
for (let round = 0; round < ROUNDS; round++) {
  let start = performance.now();
  for (const [index, bot] of bots.entries()) {
    const [x, z] = [random.int(...terrain.x), random.int(...terrain.z)];
    const goal = (index % 3 > 0 && bot.groundAt(x, z)) || { x, y: 200, z };
    bot.startPathTo(goal, { searchRange: 256, jumps: index % 2 === 0 });
  }
  worst.push(0);
  for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
    await game.sleep(1);
    worst[round] = Math.max(worst[round], performance.now() - start);
    start = performance.now();
  }
}
await game.close();
console.log(JSON.stringify(worst));
