import { sum } from "simple-statistics";
import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { legalCellWith } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Cell } from "../../scenario/sweep/cells.ts";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import { significant } from "../../stats/figure.ts";
import { aboutOf } from "../about.ts";
import { changesBetween } from "../compare/what-changed.ts";
import { looksUpTo } from "../measure/looks.ts";
import type { Kinds } from "../measure/measurement.ts";
import { cellResultOf, kindsOf } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import { Sampler } from "../measure/sampler.ts";
import type { CellResult } from "../results.ts";
import { RESULTS_VERSION } from "../results.ts";
import type { Goal, ValueGoal } from "../search/goals.ts";
import { excessOf, isBound, metricsIn, parseGoals, spellGoal } from "../search/goals.ts";
import type { Problem } from "../search/problem.ts";
import { figuresOf } from "../search/problem.ts";
import { refuseDecidedGoals } from "../search/search.ts";
import type { Direction, Notch } from "./levers.ts";
import { leversOf } from "./levers.ts";
import type { LeverSearch } from "./schema.ts";
import { levelsOf } from "./table.ts";
import type { TuneOptions } from "./tune.ts";

// Finds the smallest changes to an encounter that meet some goals, and confirms each on trials of its own.

const MOST_LEVERS = 3;
/** Where no one change is enough, the one that comes nearest is kept, and up to so many are put together. */
const MOST_TOGETHER = 3;
/** A chance that is aimed at is met within so much, and an average within this share of itself. */
const NEAR_ENOUGH = 0.05;
const FIRST_LOOK = 60;
/** The most trials for one change: in the search, and then afresh. */
const CAP = { search: 4000, fresh: 10_000 };
/** For each lever that is given, so many may be tried on fresh trials. */
const TRIES = 3;

/** One notch, with the changes that were kept before it. */
interface Attempt extends Notch {
  readonly cell: Cell;
  readonly sample: CellSample;
}

interface LeverProblem extends Pick<Problem<unknown>, "goals" | "kinds" | "sampler"> {
  readonly scenario: Scenario;
}

function boundsAround(goal: Goal, kinds: Kinds): ValueGoal[] {
  if (goal.value === undefined) {
    const advice = `Give a value, as in ${goal.metric}>=80%, or say what may change with --vary.`;
    throw new InputError(`There is no smallest change that makes ${spellGoal(goal)}. ${advice}`, { file: "--target" });
  }
  if (isBound(goal)) return [goal];
  const reach = NEAR_ENOUGH * (kinds.get(goal.metric) === "chance" ? 1 : Math.abs(goal.value));
  return [
    { metric: goal.metric, relation: ">=", value: significant(goal.value - reach) },
    { metric: goal.metric, relation: "<=", value: significant(goal.value + reach) },
  ];
}

/** How far a sample is past the bounds. One that has no value for a goal's metric is endlessly far. */
function excessIn(
  { measured }: CellSample,
  problem: LeverProblem,
  at: "best" | "estimate" | "worst",
  z?: number,
): number {
  const figures = figuresOf(measured, problem, z);
  if (!figures) return Infinity;
  // No number of trials shows that a chance is 0 or 1, so such a bound holds if no trial broke it.
  const isCertain = ({ metric, value }: ValueGoal): boolean =>
    problem.kinds.get(metric) === "chance" && value % 1 === 0;
  return sum(problem.goals.bounds.map((bound) => excessOf(figures, [bound], isCertain(bound) ? "estimate" : at)));
}

/**
 * Races every notch of every lever. One drops out when it clearly misses the goals, or when smaller notches of enough
 * other levers clearly meet them. Gives those that may meet them, smallest first, and the one that came nearest.
 */
async function raceNotches(directions: readonly Direction[], kept: PlainRecord, problem: LeverProblem) {
  const { scenario, goals } = problem;
  const metrics = metricsIn(goals);
  const attempts = directions.flat().flatMap((notch): Attempt[] => {
    const cell = Object.hasOwn(kept, notch.path)
      ? undefined
      : legalCellWith(scenario, { ...kept, [notch.path]: notch.value });
    return cell ? [{ ...notch, cell, sample: new CellSample(cell, { metrics }) }] : [];
  });
  attempts.sort((a, b) => a.size - b.size);
  const sampler = problem.sampler.reserve("search", Math.min(CAP.search, problem.sampler.trials));
  const looks = looksUpTo(sampler.trials, FIRST_LOOK, 4);
  const z = zFor(2 * ERROR_RATES.race, 1, looks.length);
  let hopeful = attempts;
  await sampler.growUntil(
    attempts.map(({ sample }) => sample),
    looks,
    () => {
      const met = new Set<string>();
      hopeful = hopeful.filter(({ path, sample }) => {
        if (met.has(path) || met.size === MOST_LEVERS || excessIn(sample, problem, "best", z) > 0) return false;
        // The next notch stays behind one that meets the goals only just.
        if (excessIn(sample, problem, "worst", 2 * z) === 0 && sample.trials > FIRST_LOOK) met.add(path);
        return true;
      });
      return hopeful.map(({ sample }) => sample);
    },
  );
  const missOf = ({ sample, size }: Attempt): number => excessIn(sample, problem, "estimate") + size / 100;
  return {
    likely: hopeful.filter(({ sample }) => excessIn(sample, problem, "worst", zFor(ERROR_RATES.hunch, 1)) === 0),
    nearest: attempts.toSorted((a, b) => missOf(a) - missOf(b)).at(0),
    tried: attempts.length,
  };
}

/** The first few that keep the bounds on fresh trials, each of another lever. */
async function confirmed(likely: readonly Attempt[], problem: LeverProblem): Promise<CellSample[]> {
  const found = new Map<string, CellSample>();
  let tries = MOST_LEVERS * TRIES;
  for (const { path, cell } of likely) {
    if (found.has(path) || found.size === MOST_LEVERS || tries-- <= 0) continue;
    const sample = new CellSample(cell);
    const sampler = problem.sampler.reserve("report", Math.min(CAP.fresh, problem.sampler.trials));
    await sampler.measure([sample], [sampler.trials]);
    if (excessIn(sample, problem, "worst") === 0) found.set(path, sample);
  }
  return [...found.values()];
}

export async function findLevers(scenario: Scenario, options: TuneOptions): Promise<LeverSearch> {
  const cell = scenario.cells[scenario.featured];
  const about = aboutOf(scenario, scenario.seed, [cell]);
  const kinds = kindsOf(about);
  if (levelsOf(options.target)[0].name !== undefined)
    throw new InputError("Named targets make a table of one path's values, so give --vary too.", { file: "--target" });
  const asked = parseGoals(options.target, about.metrics);
  const aims = [...new Set([asked.target, ...asked.bounds])];
  const bounds = aims.flatMap((aim) => boundsAround(aim, kinds));
  // Solving hundreds of changes would take minutes, so only the figures that are given may be exact.
  const sampler = Sampler.of(scenario, options);
  const problem = { scenario, kinds, sampler, goals: { target: bounds[0], bounds } };
  await refuseDecidedGoals([cell], problem);

  const written = new CellSample(cell);
  await sampler.measure([written], [Math.min(CAP.fresh, sampler.trials)]);
  const isMet = excessIn(written, problem, "worst") === 0;
  const directions = isMet ? [] : leversOf(scenario);
  let [levers, kept, tried]: [CellSample[], PlainRecord, number] = [[], {}, 0];
  for (let together = 0; together < MOST_TOGETHER && levers.length === 0; together++) {
    const race = await raceNotches(directions, kept, problem);
    tried += race.tried;
    levers = await confirmed(race.likely, problem);
    if (!race.nearest || options.signal?.aborted) break;
    kept = race.nearest.cell.params;
  }
  const resultOf = ({ cells: [{ params }], measured }: CellSample): CellResult => cellResultOf(params, measured, kinds);
  return {
    version: RESULTS_VERSION,
    analysis: "tune",
    ...about,
    goals: aims as ValueGoal[],
    bounds,
    held: cell.params,
    written: resultOf(written),
    isMet,
    levers: levers.map((sample) => ({
      ...resultOf(sample),
      changes: changesBetween(scenario, scenario, [{ original: cell.setup, changed: sample.cells[0].setup }]),
    })),
    tried,
    ...(options.signal?.aborted && { partial: true }),
  };
}
