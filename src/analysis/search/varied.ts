import { InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { compileOverValues } from "../../formula/compile/compile.ts";
import { type Bounds, boundsGiven } from "../../formula/expression.ts";
import { type Name, readFormula } from "../../formula/formula.ts";
import { axisOver, changeCell } from "../../scenario/change-scenario.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Axis, Cell, Scenario } from "../../scenario/scenario.ts";
import { describeParams } from "../measure/measurement.ts";
import { type Box, type Constraint, Grid, type Point } from "./grid.ts";

/** `light,heavy` is a list, but `1,000..2,000 by 100` is one range. */
function listOrRange(values: Plain): Plain {
  if (typeof values !== "string" || !values.includes(",") || /\d,\d{3}\.\.|\.\.\d+,\d{3}\b/.test(values)) return values;
  return values.split(",").map((value) => value.trim());
}

/** Checks paths with their lists or ranges, as given to `flag`. */
export function axesOver(scenario: Scenario, ranges: PlainRecord, flag: string): Axis[] {
  const place = { file: flag };
  const entries = Object.entries(ranges);
  if (entries.length > LIMITS.axes) throw new InputError(`Give at most ${LIMITS.axes} paths.`, place);
  const axes = entries.map(([path, values]) => axisOver(scenario, path, listOrRange(values), place));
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

const place = { file: "--subject-to" };

/** What `--vary` and `--subject-to` were given. */
export interface Choices {
  /** Paths, each with a list of values or a range such as "1..30". */
  readonly vary: PlainRecord;
  /** Formulas over the varied paths. Only candidates that satisfy them all are played. */
  readonly subjectTo?: string | readonly string[];
}

/** A path that a formula may name. A fixed one has no `axis`, and one number. */
interface Variable extends Name {
  readonly axis?: number;
  /** None if its values are not numbers. */
  readonly numbers?: readonly number[];
}

function variableOf({ path, values, numbers }: Axis): Variable {
  const isTruth = values.every((value) => typeof value === "boolean");
  return isTruth ? { id: path, type: "truth", numbers: values.map(Number) } : { id: path, numbers };
}

function rangeIn({ axis, numbers = [] }: Variable, { first, last }: Box): Bounds {
  const [from, to] = axis === undefined ? [0, 0] : [first[axis], last[axis]];
  let [min, max] = [numbers[from], numbers[from]];
  for (let at = from + 1; at <= to; at++) {
    min = Math.min(min, numbers[at]);
    max = Math.max(max, numbers[at]);
  }
  return { min, max };
}

function constraintOf(text: string, variables: readonly Variable[]): Constraint {
  const formula = readFormula(String(text), { names: variables, want: "truth" });
  const wordy = formula.uses.find(({ index }) => !variables[index].numbers);
  if (wordy) throw new InputError(`The values of ${wordy.id} are not all numbers, so a formula cannot use it.`);
  const axes = [...new Set(formula.uses.flatMap(({ index }) => variables[index].axis ?? []))];
  const holds = compileOverValues(formula, { divisionByZero: "NaN" });
  return (box) => {
    if (axes.every((axis) => box.first[axis] === box.last[axis]))
      return holds(variables.map(({ axis, numbers }) => numbers?.[box.first[axis ?? -1] ?? 0] ?? 0)) ? "all" : "none";
    const { min, max } = boundsGiven(formula.tree, (index) => rangeIn(variables[index], box));
    return min > 0 ? "all" : max <= 0 ? "none" : "some";
  };
}

/** The combinations of the varied values that satisfy `subjectTo`, which may also name the `fixed` paths. */
export function legalGrid(
  varied: readonly Axis[],
  { vary, subjectTo = [] }: Choices,
  fixed: { readonly axes: readonly Axis[]; readonly params: PlainRecord } = { axes: [], params: {} },
): Grid {
  const typed = Object.keys(vary);
  const variables = [
    ...varied.flatMap((each, axis) =>
      [...new Set([each.path, typed[axis]])].map((id) => ({ ...variableOf(each), id, axis })),
    ),
    ...fixed.axes.map((each) => {
      const { numbers, ...name } = variableOf(each);
      return { ...name, numbers: numbers && [numbers[each.values.indexOf(fixed.params[each.path])]] };
    }),
  ];
  const constraints = [subjectTo].flat().map((text) => {
    try {
      return constraintOf(text, variables);
    } catch (error) {
      throw isInputError(error) ? new InputError(error.problem, place) : error;
    }
  });
  const grid = new Grid(varied, (box) => {
    const verdicts = constraints.map((constraint) => constraint(box));
    return verdicts.includes("none") ? "none" : verdicts.includes("some") ? "some" : "all";
  });
  if (grid.census.count > 0) return grid;
  const where = fixed.axes.length > 0 ? ` at ${describeParams(fixed.params)}` : "";
  const problem = grid.census.isWhole
    ? "No combination of the varied values satisfies"
    : "No combination was found that satisfies";
  throw new InputError(`${problem} this${where}. Loosen it, or change the ranges.`, place);
}
