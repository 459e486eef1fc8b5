import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../common/input-error.ts";
import { closest, quote } from "../common/suggest.ts";
import type { AnyRuleset } from "../engine/ruleset.ts";
import { LIMITS } from "../scenario/limits.ts";
import { parseScenario } from "../scenario/parse-scenario.ts";
import type { Change, Scenario } from "../scenario/scenario.ts";
import { packageRoot } from "./package-root.ts";
import { readFile } from "./read-file.ts";

const SCENARIO_FILE = /^[^.].*\.(ya?ml|json)$/i;

function experimentsFolder(): string {
  return join(packageRoot(), "experiments");
}

/** The scenarios that come with the package, by name. */
export function bundledExperiments(): string[] {
  return scenariosIn(experimentsFolder()).map((file) => file.replace(/\.\w+$/, ""));
}

function scenariosIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => SCENARIO_FILE.test(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort();
}

/** A path as it is, or the bundled experiment of that name if there is no such path. */
export function findScenario(name: string): string {
  if (existsSync(name)) return name;
  const bundled = bundledExperiments();
  if (bundled.includes(name)) return join(experimentsFolder(), `${name}.yaml`);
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

export function readInput(path: string): Uint8Array {
  return readFile(path, LIMITS.bytes);
}

export function readScenario(name: string, rulesets: readonly AnyRuleset[], changes: readonly Change[] = []): Scenario {
  const file = findScenario(name);
  return parseScenario(readInput(file), { file, rulesets, readFile: readInput, changes });
}
