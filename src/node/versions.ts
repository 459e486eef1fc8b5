// Opens the versions of a folder's scenarios: those on disk, those of a git commit, and those that stored results hold.
import { basename, dirname, join, relative } from "node:path";
import type { Commit, Timeline } from "../analysis/compare/history.ts";
import type { Version, Versions } from "../analysis/compare/whole-game.ts";
import { inTodaysFormat, isOurs } from "../analysis/read-results.ts";
import type { About } from "../analysis/results.ts";
import { InputError, isInputError } from "../common/input-error.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { tidyPath } from "../scenario/parse/layers.ts";
import { openScenario } from "../scenario/parse-scenario.ts";
import { type Change, isScenario, type Scenario } from "../scenario/scenario.ts";
import type { Repository, Snapshot } from "./git.ts";
import { isFolder } from "./read-file.ts";
import { findResults, RESULTS_FILE, readJson } from "./results-files.ts";
import { findScenarios, isScenarioName, readInput } from "./scenario-files.ts";

/** The games that scenarios may name, and what `--set` changes in them all. */
interface OpenOptions {
  readonly rulesets: readonly AnyRuleset[];
  readonly changes: readonly Change[];
}

/** A file as it was opened, with the bytes of everything that it read. A file that was missing has none. */
interface Opened {
  readonly file: string;
  readonly version: Version;
  readonly reads: ReadonlyMap<string, Uint8Array | undefined>;
  /** It is no scenario by itself, and another file reads it: shared rules, a game or a bestiary. */
  readonly isPart?: boolean;
}

function problemOf(error: unknown): { problem: string } {
  if (!isInputError(error)) throw error;
  return { problem: error.message };
}

async function openOne(file: string, read: Snapshot["read"], { rulesets, changes }: OpenOptions): Promise<Opened> {
  const reads = new Map<string, Uint8Array | undefined>();
  const readFile: Snapshot["read"] = (path, most) => {
    reads.set(tidyPath(path), undefined);
    const bytes = read(path, most);
    reads.set(tidyPath(path), bytes);
    return bytes;
  };
  const open = async (): Promise<Scenario> => openScenario(readFile(file), { file, rulesets, readFile, changes });
  return { file, version: await open().catch(problemOf), reads };
}

function isUnchanged({ reads }: Opened, read: Snapshot["read"]): boolean {
  return [...reads].every(([path, bytes]) => {
    try {
      const now = read(path, bytes?.length);
      return bytes !== undefined && Buffer.compare(now, bytes) === 0;
    } catch (error) {
      return problemOf(error) && bytes === undefined;
    }
  });
}

/** One of the `earlier` versions serves again if all that it read is the same. */
async function openAll(
  files: readonly string[],
  read: Snapshot["read"],
  options: OpenOptions,
  earlier: readonly Opened[] = [],
): Promise<Opened[]> {
  const all: Opened[] = [];
  for (const file of files) {
    const known = earlier.find((each) => each.file === file);
    all.push(known && isUnchanged(known, read) ? known : await openOne(file, read, options));
  }
  const readByOthers = new Set(all.flatMap(({ reads }) => [...reads.keys()].slice(1)));
  return all.map((each) => ({ ...each, isPart: !isScenario(each.version) && readByOthers.has(tidyPath(each.file)) }));
}

/** Today's files must all be sound, so the first fault among them is thrown. */
function scenariosAmong(all: readonly Opened[]): Scenario[] {
  return all.flatMap(({ version, isPart }) => {
    if (isScenario(version) || isPart) return isScenario(version) ? version : [];
    throw new InputError(version.problem);
  });
}

/** The scenarios of these files and folders, without the files that are only parts of them. */
export async function openScenarios(names: readonly string[], options: OpenOptions): Promise<Scenario[]> {
  return scenariosAmong(await openAll([...new Set(findScenarios(names))], readInput, options));
}

async function storedIn(file: string): Promise<unknown> {
  try {
    return /\.json$/i.test(file) ? await readJson(file) : undefined;
  } catch (error) {
    // A scenario's JSON may have comments, and its own reader gives the line of a fault.
    if (basename(file) === RESULTS_FILE || !isInputError(error)) throw error;
  }
}

export async function holdsResults(file: string): Promise<boolean> {
  return isOurs(await storedIn(file));
}

/** Results hold their scenario whole, so it can be played again. */
async function openStored(file: string, { rulesets, changes }: OpenOptions): Promise<Opened> {
  const { scenario, ruleset } = inTodaysFormat(await storedIn(file), file) as Partial<About>;
  if (!scenario) throw new InputError("These results hold no one scenario. Give those of a run.", { file });
  const version = await openScenario(scenario, { file, rulesets, changes }).catch(problemOf);
  if (ruleset?.plugin && !(isScenario(version) && version.ruleset.isPlugin))
    throw new InputError("These results were made with a plugin. Give it with --plugin.", { file });
  return { file, version, reads: new Map() };
}

/** A scenario, its results, or a folder of either. */
async function openPlace(path: string, options: OpenOptions): Promise<Opened[]> {
  let files: string[] = [];
  try {
    files = findScenarios([path]);
  } catch (error) {
    // A folder of reports, or of baselines, has its files one level down.
    files = await Promise.resolve(path)
      .then(findResults)
      .catch(() => Promise.reject(error));
  }
  if (!(await holdsResults(files[0]))) return openAll(files, readInput, options);
  const all: Opened[] = [];
  for (const file of files) all.push(await openStored(file, options));
  return all;
}

function openCommit(
  path: string,
  snapshot: Snapshot,
  options: OpenOptions,
  earlier?: readonly Opened[],
): Promise<Opened[]> {
  const files = isFolder(path)
    ? snapshot.names.filter(isScenarioName).map((name) => join(path, name))
    : snapshot.names.includes(basename(path))
      ? [path]
      : [];
  return openAll(files, snapshot.read, options, earlier);
}

/** `keyOf` gives what an old file and a new one must share to be the same scenario. */
function matched(
  old: readonly Opened[],
  now: readonly Opened[],
  keyOf: (file: string, isOld: boolean) => string,
): Versions[] {
  const left = new Map(old.map((each) => [keyOf(each.file, true), each]));
  const kept = scenariosAmong(now).map((after) => {
    const before = left.get(keyOf(after.file, false))?.version;
    left.delete(keyOf(after.file, false));
    return { file: after.file, before, after };
  });
  return [
    ...kept,
    ...[...left.values()].flatMap(({ file, version, isPart }) => (isPart ? [] : { file, before: version })),
  ];
}

/** The scenarios of two places, matched by their files' names. Two lone files always match. */
export async function versionsIn(old: string, now: string, options: OpenOptions): Promise<Versions[]> {
  const [before, after] = [await openPlace(old, options), await openPlace(now, options)];
  const areLone = [old, now].some((path) => !isFolder(path)) && before.length === 1 && after.length === 1;
  const stemOf = (file: string, isOld: boolean): string => {
    const place = isOld ? old : now;
    return relative(isFolder(place) ? place : dirname(place), file).replace(/[\\/]results\.json$|\.\w+$/i, "");
  };
  return matched(before, after, (file, isOld) => (areLone ? "" : stemOf(file, isOld)));
}

export async function versionsSince(path: string, snapshot: Snapshot, options: OpenOptions): Promise<Versions[]> {
  const now = await openAll(findScenarios([path]), readInput, options);
  return matched(await openCommit(path, snapshot, options, now), now, (file) => file);
}

/** Each scenario at the commits that touched it or a file that it reads, and last at the files on disk if they differ. */
export async function timelinesOf(
  path: string,
  repository: Repository,
  ref: string,
  options: OpenOptions,
): Promise<{ commits: Commit[]; timelines: Timeline[] }> {
  const today = { id: "", date: "", subject: "Not committed" };
  const steps = new Map<string, Timeline["steps"][number][]>();
  const commits: Commit[] = [];
  let all: Opened[] = [];
  for (const commit of [...repository.commitsSince(ref), today]) {
    all = await (commit === today
      ? openAll(findScenarios([path]), readInput, options, all)
      : openCommit(path, repository.at(commit.id), options, all));
    if (commit === today) scenariosAmong(all);
    const versions = new Map(all.flatMap(({ file, version, isPart }) => (isPart ? [] : [[file, version]])));
    const touched = [...new Set([...steps.keys(), ...versions.keys()])].filter(
      (file) => steps.get(file)?.at(-1)?.version !== versions.get(file),
    );
    for (const file of touched)
      steps.set(file, [...(steps.get(file) ?? []), { commit: commit.id, version: versions.get(file) }]);
    if (touched.length > 0) commits.push(commit);
  }
  return { commits, timelines: [...steps].map(([file, each]) => ({ file, steps: each })) };
}
