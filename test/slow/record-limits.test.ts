import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../play/helpers.ts";

const STORED = gunzipSync(readFileSync(join(ROOT, "test/play/records/version-1.tickhop.gz"))).toString();
const HEADER = STORED.slice(0, STORED.indexOf("\n") + 1);
const TELL_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

test.for([
  ["unpacks to over 1024 MB", "", "\0", 3000],
  ["unpacks to over 1024 MB", `${HEADER}{"tick":0,"hash":"`, "a", 3000],
  ["is not a tickhop record", "", " ", 900],
  ["damaged at line 2", HEADER, "a", 900],
  ["damaged at line 2", HEADER, "\n", 900],
  ["nested over 100 deep", `${HEADER}{"tick":0,"events":`, "[", 900],
])("in under 300 MB, a file that packs well is refused with: %s", ([cause, head, filling, megabytes], context) => {
  const members = [gzipSync(head), ...Array(megabytes).fill(gzipSync(Buffer.alloc(1 << 20, filling))), gzipSync("\n")];
  const file = join(scratch(context, { "a.gz": Buffer.concat(members) }), "a.gz");
  const args = ["--import", TELL_PEAK, join(ROOT, "dist/cli/main.js"), "replay", "state", file];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(Number.parseInt(stdout, 10) / 1024).toBeLessThan(300);
});
