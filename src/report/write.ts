import { accessSync, constants, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf, TickhopError } from "../core/errors.ts";
import { jsonText } from "./json.ts";

/** Leaves no part of a file behind on a full disk, where it would pass for the whole. */
export function writeWhole(file: string, text: string, flag: "w" | "wx"): void {
  try {
    writeFileSync(file, text, { flag });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === "write" && lstatSync(file).isFile()) rmSync(file);
    throw error;
  }
}

/** Writes a report, and the folders above it. Gives its absolute path. */
export function writeReport(file: string, text: string): string {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeWhole(file, text, "w");
  } catch (error) {
    throw new TickhopError(`Cannot write the report ${file}: ${messageOf(error)}`);
  }
  return resolve(file);
}

/** Makes the folder before the runs are played, so that a bad one costs no time. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw cannotWrite(folder, error);
  }
}

/** Writes the first of `report-1.json`, `report-2.json`, ... that is not there yet, and gives its path. */
export function keepReport(folder: string, report: unknown): string {
  const text = jsonText(report);
  for (let number = 1; ; number++) {
    const path = join(folder, `report-${number}.json`);
    try {
      writeWhole(path, text, "wx");
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw cannotWrite(folder, error);
    }
  }
}

function cannotWrite(folder: string, error: unknown): TickhopError {
  return new TickhopError(`Cannot write reports to ${folder}: ${messageOf(error)}`);
}
