import { TickhopError } from "../core/errors.ts";
import { readMap } from "../grid/read.ts";
import { checkMap } from "../mapcheck/check.ts";
import { gridSite } from "../mapcheck/grid-site.ts";
import { DEFAULT_WALKS, type FindingKind } from "../mapcheck/kinds.ts";
import { mapCheckPage } from "../mapcheck/picture.ts";
import { mergeSettings, readSettings, refuseFor, type Settings } from "../mapcheck/settings.ts";
import type { Site } from "../mapcheck/site.ts";
import { reportText } from "../mapcheck/text.ts";
import { readJson } from "../minecraft/maps/json.ts";
import { jsonText } from "../report/json.ts";
import { writeReport } from "../report/write.ts";
import { ExitCode, writeResult } from "./output.ts";

/** A cell is four values, or seven with its rotations. */
const MAX_GRID_VALUES = 5_000_000;

export interface MapFlags {
  spawn?: object[];
  point?: object[];
  arena?: object;
  settings?: string;
  maxFall?: number;
  jumps?: boolean;
  mcVersion?: string;
  maxLead?: number;
  allow?: FindingKind[];
  walk?: boolean;
  walks?: number;
  html?: string;
  json?: boolean;
}

export async function runMapCheck(file: string, flags: MapFlags): Promise<void> {
  const { html } = flags;
  // This also keeps a slip of the hand from writing over a map.
  if (html && !/\.html?$/i.test(html)) throw new TickhopError(`--html: ${JSON.stringify(html)} must end in .html.`);
  const settings = await settingsOf(flags);
  const check = await checkMap(file, await openSite(file, settings, flags), settings, {
    walks: flags.walks ?? (flags.walk ? DEFAULT_WALKS : 0),
    maxLead: (flags.maxLead ?? 100) / 100,
    allowed: flags.allow ?? [],
  });
  if (html) writeReport(html, mapCheckPage(check));
  process.exitCode = check.report.passed ? ExitCode.Passed : ExitCode.CheckFailed;
  writeResult(flags.json ? jsonText(check.report) : reportText(check.report));
}

async function settingsOf({ settings: file, spawn, point, arena }: MapFlags): Promise<Settings> {
  const typed = readSettings({ spawns: spawn, points: point, ...(arena && { arena }) }, "The flags");
  return file ? mergeSettings(readSettings(await readJson(file), file), typed) : typed;
}

async function openSite(file: string, { movement }: Settings, flags: MapFlags): Promise<Site> {
  if (/\.json$/i.test(file)) {
    refuseFor("grid", { "--jumps": flags.jumps, "--mc-version": flags.mcVersion });
    return gridSite(readMap(await readJson(file, MAX_GRID_VALUES), file), movement, flags.maxFall);
  }
  refuseFor("Minecraft", { movement });
  const { minecraftSite } = await import("../mapcheck/minecraft-site.ts");
  return minecraftSite(file, flags);
}
