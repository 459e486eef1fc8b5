import { Z95 } from "../../stats/intervals.ts";
import { isPrecise, looksOf } from "../measure/looks.ts";
import { type Measurement, mergeMeasurements, UNMEASURED } from "../measure/measurement.ts";
import { isRival, type Outcome, outcomeOf, winnerOf } from "./choose.ts";
import { shortlist } from "./climb.ts";
import { excessOf, type Figures } from "./goals.ts";
import { figuresOf, type Problem, SPANS } from "./problem.ts";
import { type Runner, race, standingsOf } from "./race.ts";
import type { Standing } from "./standing.ts";

/** A figure that is shown rests on at least so many trials, and on at least this share of the cap. */
const LEAST = { trials: 1000, best: 0.1 };
/** Fresh trials for each that the winner raced. A bound or a lead was only just clear at the end, so it needs more. */
const FRESH = { value: 0.5, bound: 4 };
/** If fresh trials do not bear out the winner's bounds, so many others are tried that kept them by this margin. */
const RESERVES = { count: 2, z: 3 };

/** A candidate with its tallies of the goals' metrics from the race, which lean in its favour if it won and against it if it was dropped. */
export interface Entry<Candidate> {
  readonly candidate: Candidate;
  readonly measured: Measurement;
  /** A `rival` might be better than the best. */
  readonly role?: "best" | "rival";
}

export interface Found<Candidate> {
  readonly best: Candidate;
  /** All the best's metrics, on trials that had no part in ranking it, unless it was solved or an abort came first. */
  readonly fresh: Measurement;
  readonly outcome: Outcome;
  /** No candidate was seen to move any goal's metric, so `best` is no better than the rest. */
  readonly isFlat: boolean;
  /** All of a listed space, in its order; of an open one, those of the final race. */
  readonly entries: readonly Entry<Candidate>[];
  /** How many candidates were played at all. */
  readonly tried: number;
  /** All that were played. */
  readonly trials: number;
}

interface Finalist<Candidate> {
  readonly runner: Runner<Candidate>;
  readonly figures: Figures<Standing>;
}

/** The trials for a figure that is shown: the most of these counts, within the cap. */
export function atLeast({ cap }: { readonly cap: number }, ...counts: number[]): number {
  return Math.min(cap, Math.ceil(Math.max(LEAST.trials, ...counts)));
}

/** Plays a runner on the trials from `first` on, which nothing else has used. */
async function confirm<Candidate>(
  { candidate, measured }: Runner<Candidate>,
  first: number,
  problem: Problem<Candidate>,
): Promise<Measurement> {
  const { goals, cap, precision, kinds, measurer, signal } = problem;
  if (measured.method === "exact") return UNMEASURED;
  const again =
    measured.trials * (goals.bounds.length === 0 && goals.target.relation === "=" ? FRESH.value : FRESH.bound);
  const trials = precision === undefined ? atLeast(problem, cap * LEAST.best, again) : cap;
  let fresh = UNMEASURED;
  for (const to of looksOf({ trials, precision })) {
    const from = fresh.trials;
    if (signal?.aborted || isPrecise(fresh, kinds, precision ?? 0)) break;
    const [piece] = await measurer.sample([{ candidate, range: [first + from, first + to] }]);
    fresh = mergeMeasurements(fresh, piece);
  }
  return fresh;
}

/** Confirms the first of the queue whose bounds hold on fresh trials. If none does, the first stands. */
async function confirmOne<Candidate>(queue: readonly Finalist<Candidate>[], problem: Problem<Candidate>) {
  const tries: (Finalist<Candidate> & { readonly fresh: Measurement })[] = [];
  let holds = false;
  for (const placed of queue) {
    if (holds) break;
    const fresh = await confirm(placed.runner, problem.cap * (SPANS.confirmation + tries.length), problem);
    tries.push({ ...placed, fresh });
    const figures = fresh.trials > 0 ? figuresOf(fresh, problem) : placed.figures;
    holds = figures !== undefined && excessOf(figures, problem.goals.bounds, "worst") === 0;
  }
  return { ...tries[holds ? tries.length - 1 : 0], trials: tries.reduce((sum, { fresh }) => sum + fresh.trials, 0) };
}

/**
 * Finds the candidate that best answers the goals, on common random numbers, and confirms it on fresh trials. A listed
 * space is raced whole; an open one is first cut down by hill climbing. Gives nothing if no candidate had a value for
 * every goal's metric.
 */
export async function search<Candidate>(problem: Problem<Candidate>): Promise<Found<Candidate> | undefined> {
  const { space, goals, cap, signal } = problem;
  const climbed = "all" in space ? undefined : await shortlist(space, problem);
  const candidates = "all" in space ? space.all : (climbed?.finalists ?? []);
  const finish = await race(candidates, problem, atLeast(problem, cap * LEAST.best));
  const placedOf = (runners: readonly Runner<Candidate>[], z?: number): Finalist<Candidate>[] =>
    runners.flatMap((runner) => {
      const figures = standingsOf(runner, problem, z);
      return figures ? { runner, figures } : [];
    });
  const finalists = placedOf(finish.finalists);
  if (finalists.length === 0) {
    signal?.throwIfAborted();
    return undefined;
  }

  const steps = (a: Finalist<Candidate>, b: Finalist<Candidate>): number =>
    space.stepsBetween?.(a.runner.candidate, b.runner.candidate) ?? 0;
  const field = placedOf(finish.runners);
  const queue = [winnerOf(finalists, field, goals, steps)];
  const safe = placedOf(finish.runners, RESERVES.z).filter(
    ({ figures }) => excessOf(figures, goals.bounds, "worst") === 0,
  );
  while (goals.bounds.length > 0 && queue.length <= RESERVES.count) {
    const left = safe.map(({ runner }) => runner).filter((runner) => !queue.some((each) => each.runner === runner));
    if (left.length === 0) break;
    queue.push(winnerOf(placedOf(left), field, goals, steps));
  }
  const winner = await confirmOne(queue, problem);
  const rivals = new Set(
    finalists.filter(({ figures }) => isRival(figures, winner.figures, goals, Z95)).map(({ runner }) => runner),
  );

  const { runners } = finish;
  const entryOf = (runner: Runner<Candidate>): Entry<Candidate> => {
    const role = runner === winner.runner ? "best" : rivals.has(runner) ? "rival" : undefined;
    return { candidate: runner.candidate, measured: runner.measured, role };
  };
  const fresh = winner.fresh.trials > 0 ? winner.fresh : winner.runner.measured;
  const others = placedOf(runners.filter((runner) => runner !== winner.runner)).map(({ figures }) => figures);
  return {
    best: winner.runner.candidate,
    fresh,
    outcome: signal?.aborted ? "undecided" : outcomeOf(figuresOf(fresh, problem), others, goals),
    isFlat: finish.isFlat && (climbed?.isFlat ?? true),
    entries: runners.map(entryOf),
    tried: climbed?.tried ?? runners.length,
    trials: runners.reduce((sum, { measured }) => sum + measured.trials, winner.trials + (climbed?.trials ?? 0)),
  };
}
