// Holds a run to a summary of an earlier one. The two are separate samples, so neither needs the other's trials.
import type { z } from "zod";
import { InputError } from "../../common/input-error.ts";
import { own, type PlainRecord } from "../../common/plain.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { independentDifference, strictInterval, zFor } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";
import { binomialBounds, spreadOfTrials, wilson } from "../../stats/intervals.ts";
import type { Tally } from "../../stats/tally.ts";
import type { Move } from "../compare/moves.ts";
import { isSameFormula } from "../compare/what-changed.ts";
import { type Kinds, kindsOf, type Measurement } from "../measure/measurement.ts";
import { damaged, inTodaysFormat, readResults } from "../read-results.ts";
import { type About, RESULTS_VERSION } from "../results.ts";
import type * as schema from "./schema.ts";
import { type Check, ERROR_RATE, roundingAt, storedInterval } from "./verdict.ts";

export interface Baseline extends z.infer<typeof schema.baseline> {}
type StoredCell = Baseline["cells"][number];
type StoredFigure = StoredCell["figures"][string];
type StoredMean = Exclude<StoredFigure, number>;
type Judged = Pick<Check, "verdict" | "reason" | "baseline" | "estimate" | "low" | "high">;

/** What a baseline is made from. The results of a run will do. */
interface Measured extends Pick<About, "tool" | "scenario" | "metrics"> {
  readonly cells: readonly (Measurement & { readonly params: PlainRecord })[];
}

/** A move this many standard errors past the threshold is caught 99 times in 100. */
const Z_99 = 2.33;
const GONE: Judged = { verdict: "fail", reason: "gone", ...storedInterval(undefined) };

function storedFigure(tally: Tally, kind: Kind, isExact: boolean, z: number): StoredFigure {
  const { values, counts, trials, copies, scale = 1 } = tally;
  const short = (value: number): number => Number(value.toPrecision(isExact ? 12 : 6));
  const share = short(Math.min(1, counts.reduce((sum, count) => sum + count, 0) / (trials * copies)));
  if (kind === "chance") return share;
  const [floor, ceiling] = [values[0], values[values.length - 1]];
  // A limit that neither run reached cannot explain why they differ, so allowing for it would only hide a real move.
  const interval = strictInterval({ ...tally, floor, ceiling }, kind, isExact, z);
  if (!interval) return [null, null, null, null, null, 0, share];
  const [estimate, low, high, least, most] = [
    interval.estimate,
    interval.low,
    interval.high,
    floor / scale,
    ceiling / scale,
  ].map((value) => (Number.isFinite(value) ? short(value) : null));
  return [estimate, low, high, least, most, isExact ? 0 : spreadOfTrials(tally).n, share];
}

/** Unless `z` is given, the error rate is split over the figures of these cells. */
export function baselineOf(
  { tool, scenario, metrics, cells }: Measured,
  z: number = zFor(ERROR_RATE, cells.flatMap(({ tallies }) => Object.keys(tallies)).length),
): Baseline {
  const kinds = kindsOf({ metrics });
  const formulas = Object.fromEntries(metrics.flatMap(({ id, formula }) => (formula ? [[id, formula]] : [])));
  const stored = cells.map(({ params, method, trials, given, tallies }) => {
    const figures = Object.entries(tallies)
      .filter(([, tally]) => tally.trials * tally.copies > 0)
      .map(([id, tally]) => [id, storedFigure(tally, kinds.get(id) ?? "mean", method === "exact", z)]);
    return { params, trials: given?.trials ?? trials, given: given?.formula, figures: Object.fromEntries(figures) };
  });
  return { version: RESULTS_VERSION, analysis: "baseline", tool, scenario, formulas, z, cells: stored };
}

/** Checks a stored baseline. The whole results of a run serve as one too. */
export async function openBaseline(data: unknown, file: string): Promise<Baseline> {
  const stored = inTodaysFormat(data, file);
  if (stored.analysis === "baseline") {
    const fault = (await import("../results-schema.ts")).faultIn((await import("./schema.ts")).baseline, stored);
    if (fault) throw damaged(fault, file);
    return stored as Baseline;
  }
  const results = await readResults(stored, file);
  if (!results.partial && !results.shard) return baselineOf(results);
  const what = results.shard ? "one shard of a run. Merge the shards first" : "of an interrupted run. Store it anew";
  throw new InputError(`This baseline is ${what}.`, { file });
}

/** The order of the axes makes no difference. */
function keyOf(params: PlainRecord): string {
  return JSON.stringify(Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Figures over other trials would move, or fail to, for a reason that is no part of the game. */
export function refuseOtherGiven(stored: Baseline, { cells, file }: Scenario): void {
  const setups = new Map(cells.map(({ params, setup }) => [keyOf(params), setup]));
  const counts = (formula: string | undefined): string =>
    formula === undefined ? "all trials" : `only the trials in which ${formula}`;
  for (const { params, given } of stored.cells) {
    const setup = setups.get(keyOf(params));
    if (!setup || isSameFormula(given, setup.given)) continue;
    const problem = `Its baseline counts ${counts(given)}, and this check ${counts(setup.given)}.`;
    throw new InputError(`${problem} Use the same given, or store the baseline anew with --update-baseline.`, { file });
  }
}

function judgeMove([before, after]: readonly Interval[], kind: Kind, tolerance: number): Judged {
  const change = independentDifference(before, after);
  const rounding = roundingAt(before.estimate, kind);
  const isReal = change.low > rounding || change.high < -rounding;
  const matters =
    Math.abs(change.estimate) > tolerance * (kind === "chance" ? 1 : Math.abs(before.estimate)) + rounding;
  return { verdict: isReal && matters ? "fail" : "pass", baseline: before.estimate, ...storedInterval(change) };
}

/** Each average's interval, widened for an extreme that only the other run saw, such as one timeout. */
function meanIntervals(means: readonly StoredMean[], z: number): Interval[] {
  const seen = means.flatMap(([, , , least, most]) => [least ?? 0, most ?? 0]);
  return means.map(([mean, low, high, , , trials]) => {
    const [estimate, unseen] = [mean ?? 0, trials > 0 ? wilson(0, trials, z).high : 0];
    return {
      estimate,
      low: Math.min(low ?? -Infinity, estimate - (estimate - Math.min(...seen)) * unseen),
      high: Math.max(high ?? Infinity, estimate + (Math.max(...seen) - estimate) * unseen),
    };
  });
}

/** Nothing, if the metric has no value in either cell. */
function judgeFigure(
  cells: readonly StoredCell[],
  id: string,
  kind: Kind,
  tolerance: number,
  z: number,
): Judged | undefined {
  const [before, after] = cells.map(({ figures }) => own(figures, id));
  const chances = (...shares: number[]): Interval[] =>
    shares.map((share, at) =>
      cells[at].trials > 0 ? binomialBounds(share, cells[at].trials, z) : { estimate: share, low: share, high: share },
    );
  if (typeof before === "number" && typeof after === "number")
    return judgeMove(chances(before, after), kind, tolerance);
  if (typeof before !== "object" || typeof after !== "object") return GONE;
  if (before[0] === null && after[0] === null) return undefined;
  if ([before, after].every(([mean, low]) => mean !== null && (kind !== "time" || low !== null)))
    return judgeMove(meanIntervals([before, after], z), kind, tolerance);
  // A rare event comes and goes with the seed. But one that has really stopped is gone, however rare it was.
  return {
    ...judgeMove(chances(before[6], after[6]), "chance", after[0] === null ? 0 : tolerance),
    reason: "frequency",
  };
}

/** One check for each figure of the baseline. `fresh` must have been summarised at the baseline's `z`. */
export function baselineChecks(
  file: string,
  stored: Baseline,
  fresh: Baseline,
  kinds: Kinds,
  tolerance: number,
): Check[] {
  const freshCells = new Map(fresh.cells.map((cell) => [keyOf(cell.params), cell]));
  const claim = { type: "baseline", tolerance } as const;
  return stored.cells.flatMap((before): Check[] => {
    const { params } = before;
    const after = freshCells.get(keyOf(params));
    if (!after) return [{ file, params, metric: "*", kind: "chance", claim, ...GONE, trials: 0 }];
    return Object.entries(before.figures).flatMap(([metric, figure]) => {
      const kind = typeof figure === "number" ? "chance" : (kinds.get(metric) ?? "mean");
      const judged = judgeFigure([before, after], metric, kind, tolerance, stored.z);
      return judged ? { file, params, metric, kind, claim, ...judged, trials: after.trials } : [];
    });
  });
}

export function movesIn(checks: readonly Check[]): Move[] {
  return checks.flatMap(({ params, metric, kind, reason, verdict, baseline: before, estimate, low, high }) => {
    if (before === undefined || estimate === null) return [];
    const figures = { before, after: Number((before + estimate).toFixed(12)), estimate, low, high };
    return { params, metric, kind: reason === "frequency" ? "chance" : kind, ...figures, moved: verdict === "fail" };
  });
}

/** What could not be held against anything, or only weakly. It refuses a baseline that can show nothing at all. */
export function baselineNotes(
  stored: Baseline,
  fresh: Baseline,
  checks: readonly Check[],
  tolerance: number,
  file: string,
): string[] {
  const storedCells = new Map(stored.cells.map((cell) => [keyOf(cell.params), cell]));
  const pairs = fresh.cells.flatMap((after) => {
    const before = storedCells.get(keyOf(after.params));
    return before ? [[before, after]] : [];
  });
  if (checks.every(({ reason }) => reason === "gone")) {
    const problem = `Its baseline shares no ${pairs.length === 0 ? "cell" : "metric"} with it, so nothing can be compared.`;
    throw new InputError(`${problem} If the scenario was meant to change, store it anew with --update-baseline.`, {
      file,
    });
  }
  const newCells = fresh.cells.length - pairs.length;
  const newMetrics = new Set(
    pairs.flatMap(([before, after]) => Object.keys(after.figures).filter((id) => !Object.hasOwn(before.figures, id))),
  );
  const variances = pairs.map((pair) => pair.reduce((sum, { trials }) => sum + (trials > 0 ? 0.25 / trials : 0), 0));
  // The least move in an even chance that these trials are all but sure to catch.
  const surest = (stored.z + Z_99) * Math.sqrt(Math.max(...variances));
  if (surest >= 0.5 && checks.every(({ verdict }) => verdict === "pass"))
    throw new InputError("There are too few trials to show any change. Use more, in the baseline too.", { file });
  const notes = [
    newCells > 0 &&
      `The baseline lacks ${newCells} of the cells, which ${newCells === 1 ? "was" : "were"} not compared.`,
    newMetrics.size > 0 && `The baseline lacks ${newMetrics.size} of the metrics, such as ${[...newMetrics][0]}.`,
    ...Object.entries(fresh.formulas).map(([id, is]) => {
      const was = own(stored.formulas, id) ?? is;
      return (
        !isSameFormula(was, is) && `${id} is ${is}, and is held to a baseline in which it was ${was}. Store it anew.`
      );
    }),
    surest > 2 * Math.max(tolerance, 0.01) &&
      `With so few trials, an even chance could move by ${Math.min(50, Math.ceil(surest * 100))} points unseen. Use more, in the baseline too.`,
  ];
  return notes.filter((note) => note !== false);
}
