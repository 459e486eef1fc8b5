// Finds the candidate that best answers some goals, and measures it again on trials that had no part in that.

import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { ERROR_RATES, isClearlyAbove, zFor, zForGaps } from "../../stats/decision.ts";
import { wilson, Z95 } from "../../stats/intervals.ts";
import { isPrecise, looksOf } from "../measure/looks.ts";
import type { Measurement } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import type { Purpose } from "../measure/sampler.ts";
import type { Tuned } from "../tune/schema.ts";
import { byMerit, compareMerits, excessOf, type Figures, figureFor, type Goals, isBound, metricsIn } from "./goals.ts";
import { hillClimb } from "./hill-climbing.ts";
import { figuresOf, type ListedSpace, type OpenSpace, type Problem } from "./problem.ts";
import { type Contender, isWorse, type Placed, placed, race } from "./race.ts";

/** A figure that is shown rests on at least so many trials, and the best's on at least this share of the cap. */
const LEAST = { trials: 1000, share: 0.1 };
/** Fresh trials for each that the winner raced. A bound or a lead was only just clear at the end, so it needs more. */
const FRESH = { value: 0.5, bound: 4 };
/** If fresh trials do not bear out the winner's bounds, so many others are tried. */
const RESERVES = 2;
const TRIALS_TO_TRY_GIVEN = 500;

/** The trials for a figure that is shown: the most of these counts, within the cap. */
export function atLeast({ cap }: { readonly cap: number }, ...counts: number[]): number {
  return Math.min(cap, Math.ceil(Math.max(LEAST.trials, ...counts)));
}

interface SearchResult<Candidate> {
  /** The winner, and then those to fall back on if it does not keep the bounds after all. */
  readonly choices: readonly Placed<Candidate>[];
  /** All of a listed space, in its order; of an open one, those of the final race. Their figures lean towards their fate. */
  readonly contenders: readonly Contender<Candidate>[];
  readonly finalists: readonly Placed<Candidate>[];
  /** No candidate was seen to move any goal's metric, so the winner is no better than the rest. */
  readonly isFlat: boolean;
  /** How many candidates were played at all, and on how many trials. */
  readonly tried: number;
  readonly trials: number;
}

/** The best of the finalists. Of equals, it is the one next to where a metric crosses its goal: the most thugs that kill nobody. */
function winnerOf<Candidate>(
  finalists: readonly Placed<Candidate>[],
  field: readonly Placed<Candidate>[],
  goals: Goals,
  { stepsBetween = () => 0 }: Pick<ListedSpace<Candidate>, "stepsBetween">,
): Placed<Candidate> {
  const { target, bounds } = goals;
  const ranked = byMerit(finalists, goals);
  const [first] = ranked;
  // Under a bound, figures that are not clearly apart are equal, or a few stray trials would pick from a plateau.
  const isEqual = ({ figures }: Placed<Candidate>): boolean =>
    isBound(target) && excessOf(figures, bounds, "worst") === 0
      ? !isWorse(figureFor(figures, target), figureFor(first.figures, target), target, Z95)
      : compareMerits(figures, first.figures, goals) === 0;
  const sidesOf = ({ figures }: Placed<Candidate>): string =>
    [target, ...bounds]
      .map((goal) => goal.value !== undefined && Math.sign(figureFor(figures, goal).estimate - goal.value))
      .join();
  const sides = sidesOf(first);
  const across = field.filter((each) => sidesOf(each) !== sides);
  const stepsAcross = ({ candidate }: Placed<Candidate>): number =>
    across.reduce((least, other) => Math.min(least, stepsBetween(candidate, other.candidate)), Number.MAX_VALUE);
  return ranked
    .filter(isEqual)
    .map((each) => ({ each, steps: stepsAcross(each) }))
    .sort((a, b) => a.steps - b.steps)[0].each;
}

/**
 * Races a listed space whole. An open one is first cut down by hill climbing. Gives nothing if no candidate had a value
 * for every goal's metric.
 */
export async function search<Candidate>(
  space: ListedSpace<Candidate> | OpenSpace<Candidate>,
  problem: Problem<Candidate>,
): Promise<SearchResult<Candidate> | undefined> {
  const { goals, cap, sampler } = problem;
  const climbed = "all" in space ? undefined : await hillClimb(space, problem);
  const candidates = "all" in space ? space.all : (climbed?.finalists ?? []);
  const finish = await race(candidates, problem, atLeast(problem, cap * LEAST.share));
  const { contenders } = finish;
  const [finalists, field] = [finish.finalists, contenders].map((each) => placed(each, problem));
  if (finalists.length === 0) {
    sampler.context.signal?.throwIfAborted();
    return undefined;
  }

  const choices = [winnerOf(finalists, field, goals, space)];
  const safe = placed(contenders, problem, zFor(ERROR_RATES.verdict, contenders.length)).filter(
    ({ figures }) => excessOf(figures, goals.bounds, "worst") === 0,
  );
  while (goals.bounds.length > 0 && choices.length <= RESERVES) {
    const left = safe.filter(({ sample }) => !choices.some((each) => each.sample === sample));
    if (left.length === 0) break;
    choices.push(winnerOf(placed(left, problem), field, goals, space));
  }
  return {
    choices,
    contenders,
    finalists,
    isFlat: finish.isFlat && (climbed?.isFlat ?? true),
    tried: climbed?.tried ?? contenders.length,
    trials: contenders.reduce((sum, { sample }) => sum + sample.trials, climbed?.trials ?? 0),
  };
}

interface Confirmed<Candidate> {
  readonly winner: Placed<Candidate>;
  /** All its metrics, on trials of its own, unless it was solved or an abort came first. */
  readonly fresh: Measurement;
  /** All that were played here. */
  readonly trials: number;
}

/** Plays each choice in turn on trials of its own, until one keeps its bounds there. If none does, the first stands. */
export async function confirmWinner<Candidate>(
  { choices }: SearchResult<Candidate>,
  problem: Problem<Candidate>,
  purpose: Purpose,
): Promise<Confirmed<Candidate>> {
  const { goals, cap, precision, kinds, sampler, sampleOf } = problem;
  const factor = goals.bounds.length === 0 && goals.target.relation === "=" ? FRESH.value : FRESH.bound;
  let first: Omit<Confirmed<Candidate>, "trials"> | undefined;
  let played = 0;
  for (const winner of choices) {
    const raced = winner.sample;
    const trials = precision === undefined ? atLeast(problem, cap * LEAST.share, raced.trials * factor) : cap;
    const sample = sampleOf(winner.candidate);
    await sampler
      .reserve(purpose, trials)
      .growUntil(raced.isExact ? [] : [sample], looksOf({ trials, precision }), (open) =>
        isPrecise(sample.measured, kinds, precision ?? 0) ? [] : open,
      );
    played += sample.trials;
    const fresh = sample.trials > 0 ? sample.measured : raced.measured;
    const figures = figuresOf(fresh, problem);
    if (figures && excessOf(figures, goals.bounds, "worst") === 0) return { winner, fresh, trials: played };
    first ??= { winner, fresh };
  }
  return { ...(first as NonNullable<typeof first>), trials: played };
}

/** Whether a finalist might beat the winner. One that is only safer under a bound is no rival. */
export function isRival({ figures }: Placed<unknown>, winner: Placed<unknown>, { target, bounds }: Goals): boolean {
  if (excessOf(figures, bounds, "best") > 0 && excessOf(winner.figures, bounds, "best") === 0) return false;
  const [own, best] = [figureFor(figures, target), figureFor(winner.figures, target)];
  if (!isBound(target)) return !isWorse(own, best, target, Z95);
  return target.relation === "<=" ? own.estimate >= best.estimate : own.estimate <= best.estimate;
}

/** `best` are the winner's figures on fresh trials, and `others` are the rest of the field's. */
export function outcomeOf(
  best: Figures | undefined,
  others: readonly Figures[],
  { target, bounds }: Goals,
): Tuned["outcome"] {
  if (!best) return "undecided";
  const all = [best, ...others];
  if (excessOf(best, bounds, "worst") > 0)
    return all.every((each) => excessOf(each, bounds, "best") > 0) ? "unreachable" : "undecided";
  if (target.relation !== "=") return "met";
  const figures = all.map((each) => figureFor(each, target));
  if (figures[0].low <= target.value && target.value <= figures[0].high) return "met";
  const isOneSided = figures.every(({ low }) => low > target.value) || figures.every(({ high }) => high < target.value);
  return isOneSided && bounds.length === 0 ? "unreachable" : "closest";
}

/**
 * Refuses a goal that the scenario's `given` decides. Among the trials that a side won, every candidate wins always, and
 * a search would call them all alike. `cells` are a few of the candidates.
 */
export async function refuseDecidedGoals(
  cells: readonly Cell[],
  { goals, kinds, sampler }: Pick<Problem<unknown>, "goals" | "kinds" | "sampler">,
): Promise<void> {
  const { given } = cells[0].setup;
  const metrics = metricsIn(goals).filter((id) => kinds.get(id) === "chance");
  if (given === undefined || metrics.length === 0) return;
  const unfiltered = cells.map((cell) => ({ ...cell, setup: { ...cell.setup, given: undefined } }));
  const arms = [cells, unfiltered].map((arm) => arm.map((cell) => new CellSample(cell, { metrics })));
  await sampler.reserve("search", TRIALS_TO_TRY_GIVEN).grow(arms.flat(), TRIALS_TO_TRY_GIVEN);
  for (const id of metrics) {
    const [counted, all] = arms.map((samples) => {
      const tallies = samples.flatMap(({ measured }) => measured.tallies[id] ?? []);
      const readings = tallies.reduce((sum, { trials, copies }) => sum + trials * copies, 0);
      return wilson(tallies.reduce((sum, { counts }) => sum + (counts[0] ?? 0), 0) / readings, readings);
    });
    const [isAlways, isNever] = [counted.estimate === 1, counted.estimate === 0];
    const z = zForGaps(metrics.length);
    if (!(isAlways && isClearlyAbove(counted, all, z)) && !(isNever && isClearlyAbove(all, counted, z))) continue;
    const fault = `Only the trials in which ${printable(given)} holds are counted, and in those ${id} ${isAlways ? "always" : "never"} holds.`;
    throw new InputError(`${fault} Count every trial (leave out "given"), or aim at something else.`);
  }
}
