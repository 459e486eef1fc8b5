import { InputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { grouped } from "../../common/text.ts";
import { axisOver, valueAt } from "../../scenario/change-scenario.ts";
import type { Axis, Scenario } from "../../scenario/scenario.ts";
import { axesOver } from "../search/varied.ts";

const MOST_TUNINGS = 1000;
const place = { file: "--each" };

/** Swept paths, or paths with their lists or ranges, where `null` stands for the swept values. */
export type Each = string | readonly string[] | PlainRecord;

function sweptValues(scenario: Scenario, typed: string): Plain {
  const value = valueAt(scenario, scenario.cells[scenario.featured], typed);
  const path = value === undefined ? typed : axisOver(scenario, typed, [value], place).path;
  const swept = scenario.axes.find((axis) => axis.path === path);
  if (swept) return swept.values;
  throw new InputError(
    `The scenario does not sweep ${path}, so give its values, as in ${path}=[a, b] or =1..6.`,
    place,
  );
}

/** The paths that have a tuning for each of their values. */
export function eachAxes(scenario: Scenario, each: Each, varied: readonly Axis[]): Axis[] {
  const arePaths = typeof each === "string" || Array.isArray(each);
  const entries = arePaths ? [each].flat().map((path) => [String(path), null] as const) : Object.entries(each);
  const ranges = entries.map(([path, values]) => [path, values ?? sweptValues(scenario, path)]);
  const axes = axesOver(scenario, Object.fromEntries(ranges), place.file);
  const both = axes.find(({ path }) => varied.some((axis) => axis.path === path));
  if (both) throw new InputError(`${both.path} is given to --vary too. Keep one.`, place);
  return axes;
}

/** A name, such as "deadly", with its own targets and those that have no name. */
interface Level {
  readonly name?: string;
  readonly targets: readonly string[];
}

/** Sorts targets such as `deadly: win.party=50%` by their names. Without names, there is one level. */
export function levelsOf(target: string | readonly string[]): Level[] {
  const parts = [target ?? []].flat().map((text) => {
    const [, name, rest] = /^(?:([^:<>=≤≥]*):)?(.*)$/s.exec(String(text)) ?? [];
    return { name: name?.trim() || undefined, text: rest };
  });
  const names = [...new Set(parts.flatMap(({ name }) => name ?? []))];
  const textsOf = (name?: string): string[] => parts.filter((part) => part.name === name).map(({ text }) => text);
  if (names.length === 0) return [{ targets: textsOf() }];
  return names.map((name) => ({ name, targets: [...textsOf(name), ...textsOf()] }));
}

/** Every combination of the axes' values, with the last varying fastest. */
export function combinationsOf(axes: readonly Axis[], levels: number): PlainRecord[] {
  const count = axes.reduce((product, { values }) => product * values.length, levels);
  if (count > MOST_TUNINGS)
    throw new InputError(`This makes ${grouped(count)} tunings; the limit is ${grouped(MOST_TUNINGS)}.`, place);
  return axes.reduce<PlainRecord[]>(
    (so, { path, values }) => so.flatMap((params) => values.map((value) => ({ ...params, [path]: value }))),
    [{}],
  );
}
