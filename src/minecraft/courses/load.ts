import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { TickhopError } from "../../core/errors.ts";
import { filesBelow } from "../../core/folders.ts";
import { reading } from "../maps/files.ts";
import { readJson } from "../maps/json.ts";
import { DEFAULT_VERSION, type GameVersion } from "../world/versions.ts";
import { type Course, parseCourse } from "./course.ts";

const JSON_ENDING = /\.json$/i;

/** Reads and checks course files. A folder stands for the `.json` files in and below it, by name, but no hidden ones. */
export async function loadCourses(
  paths: readonly string[],
  mcVersion: GameVersion = DEFAULT_VERSION,
): Promise<Course[]> {
  const courses: Course[] = [];
  for (const path of paths) {
    for (const file of await reading(path, () => filesAt(path))) {
      const data = await readJson(file);
      courses.push(parseCourse(data, basename(file).replace(JSON_ENDING, ""), { source: file, mcVersion }));
    }
  }
  return courses;
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const files = filesBelow(path, (name) => !name.startsWith(".")).filter((file) => JSON_ENDING.test(file));
  if (files.length === 0) throw new TickhopError("the folder holds no .json files.");
  return files.sort();
}
