import { InputError } from "../../common/input-error.ts";
import { mapValues, type PlainRecord, spelled } from "../../common/plain.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { AUTO_LIMITS, EXACT_LIMITS } from "../../engine/exact/budget.ts";
import { PERFECT_PLAY_ADVICE } from "../../engine/exact/perfect/perfect-program.ts";
import type { JobOf, ResultOf, Worst } from "../../engine/job.ts";
import { worseOf } from "../../engine/sample/worst-trial.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { significant } from "../../stats/figure.ts";
import { figureOf, type Kind, leanFigureOf } from "../../stats/figure-of.ts";
import { mergeTallies, sharedTallies, type Tally } from "../../stats/tally.ts";
import type { Method, RunContext } from "../options.ts";
import type { About, CellResult } from "../results.ts";
import { performEach } from "./schedule.ts";

export type Kinds = ReadonlyMap<string, Kind>;

export function kindsOf({ metrics }: Pick<About, "metrics">): Kinds {
  return new Map(metrics.map(({ id, kind }) => [id, kind]));
}

/** In results with more figures than this, the distributions would take most of the memory. */
const MOST_WHOLE_FIGURES = 20_000;

/** Whether results of so many cells and metrics are kept small: equal tallies shared, and distributions made on demand. */
function isLarge(cells: number, metrics: number): boolean {
  return cells * metrics > MOST_WHOLE_FIGURES;
}

/** Derives a cell's figures. It is done once, from the merged tallies. `among` is the number of cells in its results. */
export function cellResultOf(params: PlainRecord, measured: Measurement, kinds: Kinds, among = 1): CellResult {
  const { method, trials, ranges, tallies, worst, given } = measured;
  const derive = isLarge(among, kinds.size) ? leanFigureOf : figureOf;
  const metrics = mapValues(tallies, (tally, id) => derive(tally, kinds.get(id) ?? "mean", method === "exact"));
  const result = { params, method, trials, ranges, ...(given && { given }), metrics, tallies };
  return worst ? { ...result, worst } : result;
}

/** A cell's figures alone, each with its interval and quantiles, and none of its long distributions. */
export function withoutTallies({
  params,
  method,
  trials,
  metrics,
}: CellResult): Pick<CellResult, "params" | "method" | "trials" | "metrics"> {
  return { params, method, trials, metrics: mapValues(metrics, ({ histogram: _, survival: __, ...figure }) => figure) };
}

export type Range = readonly [from: number, to: number];

/** How often a `given` held. */
export type Given = NonNullable<CellResult["given"]>;

/** What is known of one cell so far, before any figure is derived. */
export interface Measurement {
  readonly method: "sample" | "exact";
  readonly trials: number;
  readonly ranges: readonly Range[];
  readonly tallies: { readonly [id: string]: Tally };
  readonly worst?: Worst;
  readonly given?: Given;
}

export const UNMEASURED: Measurement = { method: "sample", trials: 0, ranges: [], tallies: {} };

export function joinRanges(ranges: readonly Range[]): Range[] {
  const joined: Range[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (joined.at(-1)?.[1] === from) joined[joined.length - 1] = [joined[joined.length - 1][0], to];
    else joined.push([from, to]);
  }
  return joined;
}

/** Joins two samples of one cell over different trials. The order makes no difference. */
export function mergeMeasurements(a: Measurement, b: Measurement): Measurement {
  if (a.trials === 0 || b.trials === 0) return a.trials === 0 ? b : a;
  return {
    method: "sample",
    trials: a.trials + b.trials,
    ranges: joinRanges([...a.ranges, ...b.ranges]),
    tallies: mapValues(a.tallies, (tally, id) => mergeTallies(tally, b.tallies[id])),
    worst: worseOf(a.worst, b.worst),
    ...givenIn(a.given?.formula, (a.given?.trials ?? 0) + (b.given?.trials ?? 0), a.trials + b.trials),
  };
}

/** How often a `given` held, if there is one. */
export function givenIn(formula: string | undefined, held: number, trials: number): Pick<Measurement, "given"> {
  return formula === undefined ? {} : { given: { formula, trials: held, share: held / trials } };
}

export function sampledMeasurement(
  { given }: Setup,
  { tallies, held, worst }: ResultOf<"sample">,
  [from, to]: Range,
): Measurement {
  const trials = to - from;
  return { method: "sample", trials, ranges: [[from, to]], tallies, worst, ...givenIn(given, held, trials) };
}

export function solvedMeasurement(
  { given: formula }: Setup,
  { tallies, held = 1 }: Extract<ResultOf<"solve">, { tallies: object }>,
): Measurement {
  const given = formula === undefined ? {} : { given: { formula, trials: 0, share: significant(held) } };
  return { method: "exact", trials: 0, ranges: [], tallies, ...given };
}

/** The same, and among many cells smaller. */
export function compacted<Measured extends Pick<Measurement, "tallies">>(measured: Measured, among: number): Measured {
  const { tallies } = measured;
  return isLarge(among, Object.keys(tallies).length) ? { ...measured, tallies: sharedTallies(tallies) } : measured;
}

export function describeParams(params: PlainRecord): string {
  return Object.entries(params)
    .map(([path, value]) => `${path}=${spelled(value)}`)
    .join(", ");
}

/**
 * Solves the cells that the method calls for. A cell that is left to sampling, or that an abort came before, is
 * `UNMEASURED`. Under `exact`, one that is too large is an error. Perfect play has to be solved in any case, so with
 * it the method is `auto` unless given.
 */
export async function solveCells(
  cells: readonly Cell[],
  method: Method | undefined,
  file: string,
  context: RunContext,
  hasPerfectPlay = cells.some(({ setup }) => setup.perfect),
): Promise<Measurement[]> {
  if (method === "sample" || (method === undefined && !hasPerfectPlay)) return cells.map(() => UNMEASURED);
  const limits = method === "exact" || hasPerfectPlay ? EXACT_LIMITS : AUTO_LIMITS;
  const jobs = cells.map(({ setup }): JobOf<"solve"> => ({ kind: "solve", setup, limits }));
  const results = await performEach<"solve">(jobs, context, (result, cell) => {
    if (!("tooLarge" in result) || (method !== "exact" && !result.cannotBeSampled)) return;
    const params = describeParams(cells[cell].params);
    const advice = result.cannotBeSampled ? PERFECT_PLAY_ADVICE : "Use --method auto or sample.";
    const fault = `${result.isForFormula ? "not possible" : "too large"} to solve exactly${params && ` at ${params}`}`;
    throw new InputError(`${fault}: ${result.tooLarge} ${advice}`, { file });
  });
  return results.map((result, cell) =>
    result && "tallies" in result ? solvedMeasurement(cells[cell].setup, result) : UNMEASURED,
  );
}

/** Each trial's value of each metric, for some trials of one cell. */
export interface Rows {
  readonly cell: number;
  /** As users count, from 1. */
  readonly firstTrial: number;
  readonly metrics: readonly string[];
  readonly rows: readonly (readonly (number | null)[])[];
}
