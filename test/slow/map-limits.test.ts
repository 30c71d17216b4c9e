import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { readMap } from "tickhop/grid";
import { expect, test } from "vitest";
import { BLUE, WALL } from "../../examples/grid/maps.ts";
import { Atlas } from "../../src/mapcheck/atlas.ts";
import { gridSite } from "../../src/mapcheck/grid-site.ts";
import { floored } from "../grid/helpers.ts";
import { save } from "../maps/helpers.ts";
import { plainNbt } from "../maps/write.ts";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const [BYTE_ARRAY, COMPOUND] = [7, 10];

/** A structure whose palette is `count` tags of `size` zero bytes each. */
function structureOf(type, size, count) {
  const head = plainNbt({ size: [1, 1, 1], palette: [] }).subarray(0, -1);
  head[head.length - 5] = type;
  head.writeUInt32BE(count, head.length - 4);
  return gzipSync(Buffer.concat([head, Buffer.alloc(size * count + 1)]));
}

function plain(side) {
  const floor = Array.from({ length: side * side }, (_, i) => ({ x: i % side, y: 0, z: Math.floor(i / side) }));
  const data = { [WALL]: floor, [BLUE]: [{ x: 0, y: 1, z: 0 }] };
  return JSON.stringify({ width: side, height: 1, depth: side, data });
}

test.each([
  ["palette[0].Name", "map check", "a.nbt", () => structureOf(COMPOUND, 1, 3_900_000)],
  ["limit of 4000000 NBT tags", "map check", "a.nbt", () => structureOf(BYTE_ARRAY, 4, 3_900_000)],
  ["limit of 5000000 values", "map check", "a.json", () => `[${"{},".repeat(10_000_000)}0]`],
  ["nested over the limit of 512", "map check", "a.json", () => `\ufeff${"[".repeat(4_900_000)}`],
  ["limit of 64 MiB", "map check", "a.json", () => " ".repeat(65 << 20)],
  ["More than 500000 places", "map check", "a.json", () => plain(720)],
  ["build[0]", "course", "a.json", () => `{"build":[${"0,".repeat(199_000)}0]}`],
])("within 512 MB of heap, a huge file is refused with: %s", (cause, command, name, contents) => {
  const args = ["--max-old-space-size=512", CLI, ...command.split(" "), save(name, contents())];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("a map with too many moves is refused", () => {
  const linkEdges = (place, link) => {
    for (let edge = 0; edge < 5_000_000; edge++) link(place + 1, 1, 1, "walk");
  };
  const site = { ...gridSite(readMap(floored([4, 1, 1]))), linkEdges };
  expect(() => new Atlas(site, [0], undefined)).toThrow("More than 8000000 moves");
});
