import { InputError, isInputError } from "../../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../../common/plain.ts";
import { axisOver, changeCell } from "../../../scenario/change-scenario.ts";
import { LIMITS } from "../../../scenario/limits.ts";
import type { Axis, Cell, Scenario } from "../../../scenario/scenario.ts";
import { describeParams } from "../../measure/measurement.ts";
import type { Point } from "./legal.ts";

/** `light,heavy` is a list, but `1,000..2,000 by 100` is one range. */
function listOrRange(values: Plain): Plain {
  if (typeof values !== "string" || !values.includes(",") || /\d,\d{3}\.\.|\.\.\d+,\d{3}\b/.test(values)) return values;
  return values.split(",").map((value) => value.trim());
}

/** Checks paths with their lists or ranges, as given to `flag`. */
export function axesOver(
  scenario: Scenario,
  ranges: PlainRecord,
  flag: string,
  warn?: (warning: string) => void,
): Axis[] {
  const place = { file: flag };
  const entries = Object.entries(ranges);
  if (entries.length > LIMITS.axes) throw new InputError(`Give at most ${LIMITS.axes} paths.`, place);
  const axes = entries.map(([path, values]) => axisOver(scenario, path, listOrRange(values), place, warn));
  const twice = axes.find(({ path }, at) => axes.findIndex((other) => other.path === path) < at);
  if (twice) throw new InputError(`${twice.path} is varied twice. Keep one.`, place);
  return axes;
}

export function variedAxes(scenario: Scenario, vary: PlainRecord | undefined): Axis[] {
  const place = { file: "--vary" };
  const axes = axesOver(scenario, vary ?? {}, place.file);
  if (axes.length === 0) throw new InputError("Vary one path or more, each as PATH=1..30 or PATH=[a, b].", place);
  if (axes.every(({ values }) => values.length === 1))
    throw new InputError("One value leaves nothing to choose. Give a range, such as 1..30.", place);
  return axes;
}

export function paramsAt(axes: readonly Axis[], point: Point): PlainRecord {
  return Object.fromEntries(axes.map(({ path, values }, at) => [path, values[point[at]]]));
}

/** The featured cell's values of the swept paths that are not among these. */
export function heldBeside(scenario: Scenario, axes: readonly Axis[]): PlainRecord {
  const { params } = scenario.cells[scenario.featured];
  return Object.fromEntries(Object.entries(params).filter(([path]) => !axes.some((axis) => axis.path === path)));
}

/** Makes a point's cell when it is first asked for: the featured cell, with `fixed` and then the point's values on top. */
export function cellMaker(scenario: Scenario, axes: readonly Axis[], fixed: PlainRecord = {}): (point: Point) => Cell {
  const made = new Map<string, Cell>();
  const make = (params: PlainRecord): Cell => {
    const all = { ...fixed, ...params };
    const changes = Object.entries(all).map(([path, value]) => {
      return { path, value, place: { file: Object.hasOwn(fixed, path) ? "--each" : "--vary" } };
    });
    try {
      return { params, setup: changeCell(scenario, scenario.cells[scenario.featured], changes) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      throw new InputError(`${error.problem} (at ${describeParams(all)})`, error.place);
    }
  };
  return (point) => {
    const cell = made.get(point.join()) ?? make(paramsAt(axes, point));
    made.set(point.join(), cell);
    return cell;
  };
}
