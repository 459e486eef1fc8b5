import { InputError } from "../../common/input-error.ts";
import { own, type PlainRecord } from "../../common/plain.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { independentDifference, strictInterval, zFor } from "../../stats/decision.ts";
import { type Interval, significant } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";
import type { Tally } from "../../stats/tally.ts";
import { isSameFormula, redefinedMetrics } from "../changed-questions.ts";
import { kindsOf } from "../measure/measurement.ts";
import type { CellResult, Results } from "../results.ts";
import { type Check, ERROR_RATE, figuresOf, roundingAt } from "./verdict.ts";

/** A move this many standard errors past the threshold is caught 99 times in 100. */
const Z_99 = 2.33;

type Compared = Pick<Results, "cells" | "metrics">;
type Finding = Pick<Check, "verdict" | "reason" | "baseline" | "estimate" | "low" | "high">;

interface Reading {
  readonly tally: Tally;
  readonly exact: boolean;
}

const GONE: Finding = { verdict: "fail", reason: "gone", ...figuresOf(undefined) };

/** The order of the axes makes no difference. */
function keyOf(params: PlainRecord): string {
  return JSON.stringify(Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Figures over other trials would move, or fail to, for a reason that is no part of the game. */
export function refuseOtherGiven(stored: Compared, { cells, file }: Scenario): void {
  const setups = new Map(cells.map(({ params, setup }) => [keyOf(params), setup]));
  const counts = (formula: string | undefined): string =>
    formula === undefined ? "all trials" : `only the trials in which ${formula}`;
  for (const { params, given } of stored.cells) {
    const setup = setups.get(keyOf(params));
    if (!setup || isSameFormula(given?.formula, setup.given)) continue;
    const problem = `Its baseline counts ${counts(given?.formula)}, and this check ${counts(setup.given)}.`;
    throw new InputError(`${problem} Use the same given, or store the baseline anew with --update-baseline.`, { file });
  }
}

function howOften({ tally, exact }: Reading, z: number): Interval | undefined {
  const events = tally.counts.reduce((sum, count) => sum + count, 0);
  return strictInterval(
    { trials: tally.trials, copies: tally.copies, values: [1], counts: [events] },
    "chance",
    exact,
    z,
  );
}

function judgeMove(before: Interval, after: Interval, kind: Kind, tolerance: number): Finding {
  const change = independentDifference(before, after);
  const rounding = roundingAt(before.estimate, kind);
  const isReal = change.low > rounding || change.high < -rounding;
  const matters =
    Math.abs(change.estimate) > tolerance * (kind === "chance" ? 1 : Math.abs(before.estimate)) + rounding;
  return { verdict: isReal && matters ? "fail" : "pass", baseline: significant(before.estimate), ...figuresOf(change) };
}

/**
 * The two, bounded by the least and the most that either gave. An extreme that neither run saw cannot explain why they
 * differ, so allowing for it would only hide a real move. One that either saw can, even in a baseline with no bounds.
 */
function withBoundsSeen(...readings: Reading[]): Reading[] {
  const ends = readings.flatMap(({ tally: { values, scale = 1 } }) => [
    values[0] / scale,
    values[values.length - 1] / scale,
  ]);
  return readings.map(({ tally, exact }) => {
    const { scale = 1 } = tally;
    return { tally: { ...tally, floor: Math.min(...ends) * scale, ceiling: Math.max(...ends) * scale }, exact };
  });
}

/** Nothing, if the baseline has no figure to hold the run to. */
function judgeMetric(
  stored: Reading,
  fresh: Reading | undefined,
  kind: Kind,
  tolerance: number,
  z: number,
): Finding | undefined {
  if (stored.tally.copies * stored.tally.trials === 0) return undefined;
  if (!fresh || fresh.tally.copies * fresh.tally.trials === 0) return GONE;
  const [before, after] = [stored, fresh].map(({ tally, exact }) => strictInterval(tally, kind, exact, z));
  if (!before && !after) return undefined;
  if (before && after && (kind !== "time" || Number.isFinite(before.high + after.high))) {
    const finding = judgeMove(before, after, kind, tolerance);
    if (kind === "chance") return finding;
    const [was = before, is = after] = withBoundsSeen(stored, fresh).map(({ tally, exact }) =>
      strictInterval(tally, kind, exact, z),
    );
    const judged = judgeMove(was, is, kind, tolerance);
    return judged.verdict === "fail" ? judged : { ...finding, verdict: "pass" };
  }
  // A rare event comes and goes with the seed. But one that has really stopped is gone, however rare it was.
  const [was, is] = [howOften(stored, z), howOften(fresh, z)];
  return was && is && { ...judgeMove(was, is, "chance", after ? tolerance : 0), reason: "frequency" };
}

function readingOf({ tallies, method }: CellResult, id: string): Reading | undefined {
  const tally = own(tallies, id);
  return tally && { tally, exact: method === "exact" };
}

/** The least move in an even chance that these trials are all but sure to catch. */
function resolution(pairs: readonly (readonly CellResult[])[], z: number): number {
  const variances = pairs.map((pair) =>
    pair.reduce((sum, { trials, given }) => sum + (trials > 0 ? 0.25 / (given?.trials ?? trials) : 0), 0),
  );
  return (z + Z_99) * Math.sqrt(variances.reduce((most, variance) => Math.max(most, variance), 0));
}

/** Holds every figure of the baseline against the run's. `notes` say what could not be held against anything. */
export function compareWithBaseline(
  file: string,
  stored: Compared,
  fresh: Compared,
  tolerance: number,
): { checks: Check[]; notes: string[] } {
  const freshCells = new Map(fresh.cells.map((cell) => [keyOf(cell.params), cell]));
  const [storedKinds, freshKinds] = [kindsOf(stored), kindsOf(fresh)];
  const z = zFor(
    ERROR_RATE,
    Math.max(
      1,
      stored.cells.reduce((sum, { tallies }) => sum + Object.keys(tallies).length, 0),
    ),
  );
  const claim = { type: "baseline", tolerance } as const;
  const pairs: [CellResult, CellResult][] = [];
  const checks = stored.cells.flatMap((before): Check[] => {
    const { params } = before;
    const after = freshCells.get(keyOf(params));
    if (!after) return [{ file, params, metric: "*", kind: "chance", claim, ...GONE, trials: 0 }];
    pairs.push([before, after]);
    return Object.entries(before.tallies).flatMap(([metric, tally]) => {
      const kind = storedKinds.get(metric) ?? "mean";
      const now = freshKinds.get(metric) === kind ? readingOf(after, metric) : undefined;
      const finding = judgeMetric({ tally, exact: before.method === "exact" }, now, kind, tolerance, z);
      return finding
        ? { file, params, metric, kind, claim, ...finding, trials: after.given?.trials ?? after.trials }
        : [];
    });
  });
  if (checks.every(({ reason }) => reason === "gone")) {
    const problem = `Its baseline shares no ${pairs.length === 0 ? "cell" : "metric"} with it, so nothing can be compared.`;
    throw new InputError(`${problem} If the scenario was meant to change, store it anew with --update-baseline.`, {
      file,
    });
  }

  const newCells = fresh.cells.length - pairs.length;
  const newMetrics = new Set(
    pairs.flatMap(([before, { tallies }]) =>
      Object.keys(tallies).filter((id) => tallies[id].copies > 0 && !own(before.tallies, id)?.copies),
    ),
  );
  const surest = resolution(pairs, z);
  if (surest >= 0.5 && checks.every(({ verdict }) => verdict === "pass"))
    throw new InputError("There are too few trials to show any change. Use more, in the baseline too.", { file });
  const notes = [
    newCells > 0 &&
      `The baseline lacks ${newCells} of the cells, which ${newCells === 1 ? "was" : "were"} not compared.`,
    newMetrics.size > 0 && `The baseline lacks ${newMetrics.size} of the metrics, such as ${[...newMetrics][0]}.`,
    ...redefinedMetrics(stored, fresh).map(
      ({ id, was, is }) => `${id} is ${is}, and is held to a baseline in which it was ${was}. Store it anew.`,
    ),
    surest > 2 * Math.max(tolerance, 0.01) &&
      `With so few trials, an even chance could move by ${Math.min(50, Math.ceil(surest * 100))} points unseen. Use more, in the baseline too.`,
  ];
  return { checks, notes: notes.filter((note) => note !== false) };
}
