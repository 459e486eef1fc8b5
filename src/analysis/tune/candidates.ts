import { grouped } from "../../common/grouped.ts";
import { InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { axisOver, changeCell } from "../../scenario/change-scenario.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Axis, Cell, Scenario } from "../../scenario/scenario.ts";
import { describeParams } from "../measurement.ts";

const place = { file: "--vary" };

/** `light,heavy` is a list, but `1,000..2,000 by 100` is one range. */
function listOrRange(values: Plain): Plain {
  if (typeof values !== "string" || !values.includes(",") || /\d,\d{3}\.\.|\.\.\d+,\d{3}\b/.test(values)) return values;
  return values.split(",").map((value) => value.trim());
}

export function variedAxes(scenario: Scenario, vary: PlainRecord): Axis[] {
  const entries = Object.entries(vary ?? {});
  if (entries.length < 1 || entries.length > 2)
    throw new InputError(`Vary one path or two, each as PATH=1..30 or PATH=[a, b]; got ${entries.length}.`, place);
  const axes = entries.map(([path, values]) => axisOver(scenario, path, listOrRange(values), place));
  if (axes[0].path === axes[1]?.path) throw new InputError(`${axes[0].path} is varied twice. Keep one.`, place);
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count < 2) throw new InputError("One value leaves nothing to choose. Give a range, such as 1..30.", place);
  if (count > LIMITS.cells) {
    const problem = `This makes ${grouped(count)} candidates; the limit is ${grouped(LIMITS.cells)}.`;
    throw new InputError(`${problem} Take larger steps, as in 0..1000 by 50.`, place);
  }
  return axes;
}

/** Every combination on top of the featured cell, with the last axis varying fastest. */
export function candidatesOf(scenario: Scenario, axes: readonly Axis[]): Cell[] {
  const combinations = axes.reduce<PlainRecord[]>(
    (so, { path, values }) => so.flatMap((params) => values.map((value) => ({ ...params, [path]: value }))),
    [{}],
  );
  return combinations.map((params) => {
    const changes = Object.entries(params).map(([path, value]) => ({ path, value, place }));
    try {
      return { params, setup: changeCell(scenario, scenario.cells[scenario.featured], changes) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      throw new InputError(`${error.problem} (at ${describeParams(params)})`, error.place);
    }
  });
}

/** How many steps along the axes lie between two candidates. */
export function stepsBetween(axes: readonly Axis[], a: number, b: number): number {
  const width = axes[axes.length - 1].values.length;
  return Math.abs(Math.floor(a / width) - Math.floor(b / width)) + Math.abs((a % width) - (b % width));
}
