import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { type Baseline, openBaseline } from "../analysis/check/baseline.ts";
import { isOurs } from "../analysis/read-results.ts";
import { InputError, isInputError } from "../common/input-error.ts";
import { printable } from "../common/text.ts";
import { isFolder } from "./read-file.ts";
import { scratchFolder, stage } from "./replace-files.ts";
import { RESULTS_FILE, readJson } from "./results-files.ts";
import { writeFailure } from "./write-failure.ts";

/** Laid out as `run` lays out reports/, so that such a folder serves too. */
export function baselinePath(folder: string, file: string): string {
  return join(folder, parse(file).name, RESULTS_FILE);
}

export function refuseSharedBaselines(folder: string, files: readonly string[]): void {
  // Many disks ignore letter case.
  const paths = files.map((file) => resolve(baselinePath(folder, file)).toLowerCase());
  const second = paths.findIndex((path, i) => paths.indexOf(path) < i);
  if (second < 0) return;
  const both = `${files[paths.indexOf(paths[second])]} and ${files[second]}`;
  throw new InputError(`${both} would share the baseline ${baselinePath(folder, files[second])}. Rename one.`);
}

/** A warning for each baseline whose scenario is not among the files: nothing guards its figures any more. */
export function orphanedBaselines(folder: string, files: readonly string[]): string[] {
  const wanted = new Set(files.map((file) => baselinePath(folder, file)));
  return (isFolder(folder) ? readdirSync(folder) : [])
    .map((name) => join(folder, name, RESULTS_FILE))
    .filter((path) => existsSync(path) && !wanted.has(path))
    .map((path) => `${printable(path)} is the baseline of no scenario here, so it was not checked.`);
}

/** For a scenario that is checked `alone`, the baseline may also be one run's own folder, or its results.json. */
export async function readBaseline(folder: string, file: string, alone: boolean): Promise<Baseline> {
  const usual = baselinePath(folder, file);
  const places = alone ? [usual, join(folder, RESULTS_FILE), folder] : [usual];
  const found = places.find((path) => existsSync(path) && !isFolder(path));
  if (found) return openBaseline(await readJson(found), found);
  throw new InputError(`It has no baseline: ${usual} is missing. Store one with --update-baseline.`, { file });
}

/** A damaged baseline may be replaced, but not the sound JSON of some other program. */
export async function refuseToReplaceOthers(path: string): Promise<void> {
  try {
    if (!existsSync(path) || isOurs(await readJson(path))) return;
  } catch (error) {
    if (isInputError(error)) return;
    throw error;
  }
  throw new InputError("Lethality did not write this file, so it will not replace it. Choose another --baseline.", {
    file: path,
  });
}

/** JSON with a line for each figure and for each part of the scenario, so that a diff shows just what moved. */
function baselineText({ scenario, cells, ...head }: Baseline): string {
  const members = (record: object, between = ","): string =>
    Object.entries(record)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`)
      .join(between);
  const each = cells.map(({ figures, ...cell }) => `{${members(cell)},"figures":{\n${members(figures, ",\n")}\n}}`);
  return `{${members(head)},\n"scenario":{\n${members(scenario, ",\n")}\n},\n"cells":[\n${each.join(",\n")}\n]}\n`;
}

/** Replaces each file whole, and none until all are on disk. It touches no other. */
export function writeBaselines(folder: string, baselines: ReadonlyMap<string, Baseline>): void {
  const scratches: string[] = [];
  try {
    const moves = [...baselines].map(([path, baseline]) => {
      const scratch = scratchFolder(dirname(path));
      scratches.push(scratch);
      return [stage(join(scratch, RESULTS_FILE), baselineText(baseline)), path] as const;
    });
    for (const move of moves) renameSync(...move);
  } catch (error) {
    const failure = writeFailure(folder, error);
    throw isInputError(failure) ? new InputError(failure.message.replace(/--out\.$/, "--baseline.")) : failure;
  } finally {
    for (const scratch of scratches) rmSync(scratch, { recursive: true, force: true });
  }
}
