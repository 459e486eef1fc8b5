import { InputError } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import type { Cell } from "../../scenario/scenario.ts";
import type { Figure } from "../../stats/figure.ts";
import { NO_FIGURE, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { cellResultOf, withoutTallies } from "../measure/measurement.ts";
import { metricsIn } from "../search/goals.ts";
import type { Grid, Point } from "../search/grid.ts";
import type { Problem } from "../search/problem.ts";
import { figuresOf, randomOf } from "../search/problem.ts";
import { placed } from "../search/race.ts";
import { atLeast, confirmWinner, isRival, outcomeOf, search } from "../search/search.ts";
import type { Candidate, Tuned } from "./schema.ts";

/** The climbing may play this share of a full sweep's trials, within these limits. */
const BUDGET = { share: 0.006, least: 100_000, most: 3_000_000 };

/** The share of the cap that a neighbour of the best plays. */
const NEIGHBOUR_SHARE = 0.02;

/** Tunes one grid to one set of goals. An entry of a table goes without its neighbours. */
export async function tuneOnce(
  grid: Grid,
  cellOf: (point: Point) => Cell,
  problem: Problem<Point>,
  { file, isInTable }: { readonly file: string; readonly isInTable: boolean },
): Promise<Tuned> {
  const { goals, kinds, cap, sampler, sampleOf } = problem;
  const { count, isWhole } = grid.census;
  const budget = Math.min(BUDGET.most, Math.max(BUDGET.least, count * cap * BUDGET.share));
  const found = await search(grid.isListed ? grid.listed() : grid.open(randomOf(sampler.seed), budget), problem);
  const [ranked, ...bounded] = metricsIn(goals);
  if (!found) {
    const fault = `${metricsIn(goals).join(" or ")} has no value for any candidate, as there was nothing to measure.`;
    const { given } = cellOf(grid.samples()[0]).setup;
    const advice = given === undefined ? "Aim at a chance instead, or vary" : `It may be that ${given} never held. Try`;
    throw new InputError(`${fault} ${advice} other values.`, { file });
  }
  const { winner, fresh, trials } = await confirmWinner(found, problem, "report");

  const near = (isInTable ? [] : grid.neighboursOf(winner.candidate)).map((candidate) => {
    return { candidate, sample: sampleOf(candidate) };
  });
  const nearTrials = atLeast(problem, cap * NEIGHBOUR_SHARE);
  await sampler.reserve("report", nearTrials).measure(
    near.map(({ sample }) => sample),
    [nearTrials],
  );

  // A neighbour's figures take the place of the race's where they rest on more trials.
  const longest = new Map<string, (typeof near)[number]>();
  for (const each of [...found.contenders, ...near]) {
    const key = each.candidate.join();
    if (each.sample.trials > (longest.get(key)?.sample.trials ?? -1)) longest.set(key, each);
  }
  const rivals = found.finalists
    .filter((each) => isRival(each, winner, goals))
    .map(({ candidate }) => candidate.join());
  const candidates = [...longest].map(([key, { candidate, sample }]): Candidate => {
    const { method, trials, tallies } = sample.measured;
    const figureFor = (id: string): Figure => {
      const tally = own(tallies, id);
      const interval = tally && intervalOf(tally, kinds.get(id) ?? "mean", method === "exact");
      return interval ? rounded(interval) : NO_FIGURE;
    };
    const role = key === winner.candidate.join() ? "best" : rivals.includes(key) ? "rival" : undefined;
    return {
      params: cellOf(candidate).params,
      method,
      trials,
      ...figureFor(ranked),
      ...(bounded.length > 0 && { metrics: Object.fromEntries(bounded.map((id) => [id, figureFor(id)])) }),
      ...(role && { role }),
    };
  });

  const others = placed(found.contenders, problem).flatMap((each) =>
    each.sample === winner.sample ? [] : [each.figures],
  );
  const bounds = goals.bounds.filter((bound) => bound !== goals.target);
  return {
    target: goals.target,
    ...(bounds.length > 0 && { bounds }),
    outcome: sampler.context.signal?.aborted ? "undecided" : outcomeOf(figuresOf(fresh, problem), others, goals),
    ...(found.isFlat && { noEffect: true }),
    ...(!grid.isListed && { searched: { tried: found.tried, of: count, ...(!isWhole && { orMore: true }) } }),
    best: cellResultOf(cellOf(winner.candidate).params, fresh, kinds),
    neighbours: near.map(({ candidate, sample }) =>
      withoutTallies(cellResultOf(cellOf(candidate).params, sample.measured, kinds)),
    ),
    candidates,
    trials: near.reduce((sum, { sample }) => sum + sample.trials, found.trials + trials),
  };
}
