import { InputError } from "../../common/input-error.ts";
import { mapValues, own } from "../../common/plain.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { NO_FIGURE, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { cellResultOf } from "../measure/measurement.ts";
import { metricsIn } from "../search/goals.ts";
import type { Grid, Point } from "../search/grid.ts";
import type { Problem } from "../search/problem.ts";
import { atLeast, type Entry, search } from "../search/search.ts";
import type { Candidate, Tuned } from "./tuning.ts";

/** The climbing may play this share of a full sweep's trials, within these limits. */
const BUDGET = { share: 0.006, least: 100_000, most: 3_000_000 };

/** The share of the cap that a neighbour of the best plays. */
const NEIGHBOUR_SHARE = 0.02;

/** Measures every metric of the candidates next to the best. */
async function measureNeighbours(points: readonly Point[], problem: Problem<Point>): Promise<Entry<Point>[]> {
  const { measurer, cap } = problem;
  const solved = await measurer.solve(points);
  const trials = atLeast(problem, cap * NEIGHBOUR_SHARE);
  const sampled = await measurer.sample(
    points.map((candidate, at) => ({ candidate, range: [0, solved[at].method === "exact" ? 0 : trials] })),
  );
  return points.map((candidate, at) => ({
    candidate,
    measured: solved[at].method === "exact" ? solved[at] : sampled[at],
  }));
}

/** The race's entries, with a neighbour's figures where they rest on more trials, and then the other neighbours. */
function joined(raced: readonly Entry<Point>[], near: readonly Entry<Point>[]): Entry<Point>[] {
  const entries = new Map(raced.map((entry) => [entry.candidate.join(), entry]));
  for (const entry of near) {
    const known = entries.get(entry.candidate.join());
    if (!known || known.measured.trials < entry.measured.trials)
      entries.set(entry.candidate.join(), { ...known, ...entry });
  }
  return [...entries.values()];
}

/** Tunes one grid to one set of goals. An entry of a table goes without its neighbours. */
export async function tuneOnce(
  grid: Grid,
  cellOf: (point: Point) => Cell,
  question: Omit<Problem<Point>, "space">,
  { file, isInTable }: { readonly file: string; readonly isInTable: boolean },
): Promise<Tuned> {
  const { goals, kinds, cap } = question;
  const { count, isWhole } = grid.census;
  const budget = Math.min(BUDGET.most, Math.max(BUDGET.least, count * cap * BUDGET.share));
  const problem = { ...question, space: grid.isListed ? grid.listed() : grid.open(budget) };
  const found = await search(problem);
  const [ranked, ...bounded] = metricsIn(goals);
  if (!found) {
    const fault = `${metricsIn(goals).join(" or ")} has no value for any candidate, as there was nothing to measure.`;
    const { given } = cellOf(grid.samples()[0]).setup;
    const advice = given === undefined ? "Aim at a chance instead, or vary" : `It may be that ${given} never held. Try`;
    throw new InputError(`${fault} ${advice} other values.`, { file });
  }

  const near = await measureNeighbours(isInTable ? [] : problem.space.neighboursOf(found.best), problem);

  const candidateOf = ({ candidate, measured: { method, trials, tallies }, role }: Entry<Point>): Candidate => {
    const figureFor = (id: string) => {
      const tally = own(tallies, id);
      const interval = tally && intervalOf(tally, kinds.get(id) ?? "mean", method === "exact");
      return interval ? rounded(interval) : NO_FIGURE;
    };
    return {
      params: cellOf(candidate).params,
      method,
      trials,
      ...figureFor(ranked),
      ...(bounded.length > 0 && { metrics: Object.fromEntries(bounded.map((id) => [id, figureFor(id)])) }),
      ...(role && { role }),
    };
  };
  const bounds = goals.bounds.filter((bound) => bound !== goals.target);
  return {
    target: goals.target,
    ...(bounds.length > 0 && { bounds }),
    outcome: found.outcome,
    ...(found.isFlat && { noEffect: true }),
    ...(!grid.isListed && { searched: { tried: found.tried, of: count, ...(!isWhole && { orMore: true }) } }),
    best: cellResultOf(cellOf(found.best).params, found.fresh, kinds),
    neighbours: near.map(({ candidate, measured }) => {
      const { params, method, trials, metrics } = cellResultOf(cellOf(candidate).params, measured, kinds);
      return { params, method, trials, metrics: mapValues(metrics, ({ histogram, survival, ...figure }) => figure) };
    }),
    candidates: joined(found.entries, near).map(candidateOf),
    trials: near.reduce((sum, { measured }) => sum + measured.trials, found.trials),
  };
}
