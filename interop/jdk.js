import { join } from "node:path";

/** The versions that minestom/pom.xml has a profile for. */
export const MINESTOM_VERSIONS = ["26.1", "1.21.11", "1.21.8", "1.21.4"];

/** A tool of the JDK in `TICKHOP_JDK`, or else of the one on the path. Minestom needs version 25. */
export function jdkTool(name) {
  return process.env.TICKHOP_JDK ? join(process.env.TICKHOP_JDK, "bin", name) : name;
}
