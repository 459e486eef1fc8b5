import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../common/input-error.ts";
import { closest } from "../common/suggest.ts";
import { printable, quote } from "../common/text.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { looksLikeBestiary } from "../scenario/bestiary/bestiary.ts";
import { LIMITS } from "../scenario/limits.ts";
import { openScenario, parseScenario } from "../scenario/parse-scenario.ts";
import type { Change, Scenario } from "../scenario/scenario.ts";
import { GAME_FILE } from "./game-files.ts";
import { packageRoot } from "./package-root.ts";
import { isFolder, readFile } from "./read-file.ts";

const SCENARIO_FILE = /^[^.].*\.(ya?ml|json)$/i;

function experimentsFolder(): string {
  return join(packageRoot(), "experiments");
}

/** The scenarios that come with the package, by name. */
export function bundledExperiments(): string[] {
  return scenariosIn(experimentsFolder()).map((file) => file.replace(/\.\w+$/, ""));
}

export function experimentPath(name: string): string {
  return join(experimentsFolder(), `${name}.yaml`);
}

export function isScenarioName(name: string): boolean {
  return SCENARIO_FILE.test(name) && !GAME_FILE.test(name);
}

function scenariosIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => isScenarioName(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .filter((name) => !/\.json$/i.test(name) || !looksLikeBestiary(String(readFile(join(folder, name), 500))))
    .sort();
}

/** A path as it is, or the bundled experiment of that name if there is no such path. */
export function findScenario(name: string): string {
  if (existsSync(name)) return name;
  const bundled = bundledExperiments();
  if (bundled.includes(name)) return experimentPath(name);
  const near = closest(name, bundled);
  const advice = near
    ? `Did you mean the bundled experiment ${quote(near)}?`
    : "`lethality list experiments` names the bundled ones.";
  throw new InputError(`There is no such file. ${advice}`, { file: name });
}

/** The files that arguments name. A folder stands for the scenarios directly in it. */
export function findScenarios(names: readonly string[]): string[] {
  return names.map(findScenario).flatMap((path) => {
    if (!statSync(path).isDirectory()) return path;
    const files = scenariosIn(path);
    if (files.length === 0) throw new InputError("This folder has no .yaml, .yml or .json file.", { file: path });
    return files.map((file) => join(path, file));
  });
}

/** A warning for each folder of YAML files that `findScenarios` passes over. Such a one may hold only parts to include. */
export function passedOver(names: readonly string[]): string[] {
  const named = names.map((name) => resolve(findScenario(name)));
  return names
    .filter(isFolder)
    .flatMap((folder) => readdirSync(folder, { withFileTypes: true }).map((entry) => [folder, entry] as const))
    .filter(([, entry]) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(([folder, { name }]) => join(folder, name))
    .filter((folder) => !named.includes(resolve(folder)) && scenariosIn(folder).some((file) => !/\.json$/i.test(file)))
    .map((folder) => `${printable(folder)} is left out, as subfolders are. Name it too, if it holds scenarios.`);
}

export function readInput(path: string, most: number = LIMITS.bytes): Uint8Array {
  return readFile(path, most);
}

/** Reads a file, or a bundled experiment by name. */
export function openScenarioFile(
  name: string,
  rulesets: readonly AnyRuleset[],
  changes: readonly Change[] = [],
): Promise<Scenario> {
  const file = findScenario(name);
  return openScenario(readInput(file), { file, rulesets, readFile: readInput, changes });
}

/** For a scenario that is known to name no workbook, such as a bundled one. */
export function readScenario(name: string, rulesets: readonly AnyRuleset[], changes: readonly Change[] = []): Scenario {
  const file = findScenario(name);
  return parseScenario(readInput(file), { file, rulesets, readFile: readInput, changes });
}
