import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { jdkTool } from "../../interop/jdk.js";
import { isAtLeast } from "../../src/minecraft/world/versions.ts";

const JVM_OPTIONS = [
  ...["-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"],
  "--sun-misc-unsafe-memory-access=allow",
  "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
];

/** Up to 1.21.8, Minestom judges a packet that waits for its tick by the state that the player is in by then. */
const LATE_PLAY_PACKET = /client\.play\.\w+:CONFIGURATION does not have any default listener/;

/** Starts the server that interop/run.js has built. It also ends when this process does. */
export async function startMinestom(version) {
  const target = fileURLToPath(new URL(`../../interop/minestom/target/${version}`, import.meta.url));
  const classPath = [join(target, "classes"), readFileSync(join(target, "classpath.txt"), "utf8")].join(delimiter);
  const child = spawn(jdkTool("java"), [...JVM_OPTIONS, "-cp", classPath, "tickhop.interop.Main"]);
  /** Every warning and exception of the server's, a line each. */
  const complaints = [];
  createInterface(child.stderr).on("line", (line) => {
    if (isAtLeast(version, "1.21.11") || !LATE_PLAY_PACKET.test(line)) complaints.push(line);
  });
  const exited = once(child, "close");
  const crash = exited.then(() => Promise.reject(new Error(`Minestom has exited:\n${complaints.join("\n")}`)));
  const [port] = await Promise.race([once(createInterface(child.stdout), "line"), crash]);
  return {
    port: Number(port),
    complaints,
    async stop() {
      child.stdin.end();
      await exited;
    },
  };
}
