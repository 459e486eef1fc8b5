// Racing (Maron and Moore, 1993): all candidates play a little, and those that are clearly worse drop out.
import { own } from "../../common/plain.ts";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import { batchedMargin } from "../../stats/paired.ts";
import type { Tally } from "../../stats/tally.ts";
import { looksUpTo } from "../measure/looks.ts";
import {
  breaks,
  byMerit,
  costOf,
  excessOf,
  type Figures,
  figureFor,
  type Goal,
  type Goals,
  isBound,
  keeps,
  metricsIn,
} from "./goals.ts";
import { figuresOf, type MeasuredSample, type Problem } from "./problem.ts";

const FIRST_LOOK = 96;
const GROWTH = 1.4;
/** A look is played in so many batches, unless the field is so large that setting each up would cost too much. */
const BATCHES = { inALook: 4, largestField: 64 };
/** Thousands may tie for a highest or a lowest. So many of them go on: `fewest`, or what `trials` in all allow. */
const CROWD = { fewest: 32, trials: 2_000_000 };

/** A candidate in a race. */
export interface Contender<Candidate> {
  readonly candidate: Candidate;
  readonly sample: MeasuredSample;
  /** Its tallies as they stood after each batch, by metric. */
  readonly history: { readonly [id: string]: Tally }[];
}

/** A contender's figure for one metric so far. An exact one has no history. */
export interface RaceFigure extends Interval {
  readonly history: readonly Tally[];
  readonly isChance: boolean;
}

export interface Placed<Candidate> extends Contender<Candidate> {
  readonly figures: Figures<RaceFigure>;
}

/** Those of the contenders that have a figure for every goal, with intervals at `z`. */
export function placed<Candidate>(
  contenders: readonly Contender<Candidate>[],
  problem: Problem<Candidate>,
  z?: number,
): Placed<Candidate>[] {
  return contenders.flatMap((contender) => {
    const figures = [...(figuresOf(contender.sample.measured, problem, z) ?? [])].map(([id, figure]) => {
      const history = contender.history.map((tallies) => tallies[id]);
      return [id, { ...figure, history, isChance: problem.kinds.get(id) === "chance" }] as const;
    });
    return figures.length > 0 ? { ...contender, figures: new Map(figures) } : [];
  });
}

/** Whether `a` is clearly above `b`, both being read in the direction `way`. */
function isAbove(a: RaceFigure, b: RaceFigure, way: number, z: number): boolean {
  const gap = way * (a.estimate - b.estimate);
  const areApart = way > 0 ? a.low > b.high : a.high < b.low;
  return gap > 0 && (areApart || gap > batchedMargin(a.history, b.history, a.isChance, z));
}

/** Whether `a` answers the target clearly less well than `b`. Under a bound, `b` is taken to keep it. */
export function isWorse(a: RaceFigure, b: RaceFigure, target: Goal, z: number): boolean {
  const { relation, value } = target;
  if (value === undefined || isBound(target)) return isAbove(b, a, relation === "max" || relation === "<=" ? 1 : -1, z);
  // To be further from the value, `a` must lie beyond `b`, and the two must clearly average to its side of the value.
  const way = Math.sign(a.estimate - value);
  return (way > 0 ? a.low + b.low > 2 * value : a.high + b.high < 2 * value) && isAbove(a, b, way, z);
}

/** Whether `a`, which breaks a bound, is clearly further from keeping them all than `b`. */
function isLessSafe(a: Figures<RaceFigure>, b: Figures<RaceFigure>, { bounds }: Goals, z: number): boolean {
  if (excessOf(a, bounds, "best") > excessOf(b, bounds, "worst")) return true;
  const open = bounds.filter((bound) => breaks(figureFor(a, bound), bound) || !keeps(figureFor(b, bound), bound));
  return open.every((bound) => isAbove(figureFor(a, bound), figureFor(b, bound), bound.relation === "<=" ? 1 : -1, z));
}

/**
 * Those of a field that may yet be the best. Only a candidate that clearly keeps every bound can put another out by
 * rank. Until there is one, those that break a bound stay while they may be the nearest miss.
 */
function survivorsOf<Candidate>(field: readonly Placed<Candidate>[], goals: Goals, z: number): Placed<Candidate>[] {
  const { target, bounds } = goals;
  const all = field.map(({ figures }) => figures);
  const [leader] = all
    .filter((each) => excessOf(each, bounds, "worst") === 0)
    .sort((a, b) => costOf(figureFor(a, target), target) - costOf(figureFor(b, target), target));
  const [safest] = all.sort((a, b) => excessOf(a, bounds, "estimate") - excessOf(b, bounds, "estimate"));
  return field.filter(({ figures }) =>
    excessOf(figures, bounds, "best") > 0
      ? !leader && !isLessSafe(figures, safest, goals, z)
      : !(leader && isWorse(figureFor(figures, target), figureFor(leader, target), target, z)),
  );
}

/** Whether no goal's metric is clearly higher for one of the field than for another. */
function areAlike(field: readonly Placed<unknown>[], z: number): boolean {
  return [...field[0].figures.keys()].every((id) => {
    const figures = field.map((each) => each.figures.get(id) as RaceFigure).sort((a, b) => a.estimate - b.estimate);
    return !isAbove(figures[figures.length - 1], figures[0], 1, z);
  });
}

interface Finish<Candidate> {
  readonly contenders: readonly Contender<Candidate>[];
  /** Those that were never shown to be worse than another. */
  readonly finalists: readonly Contender<Candidate>[];
  /** No goal's metric was seen to differ between any two. */
  readonly isFlat: boolean;
}

/**
 * Races the candidates until one is left or the cap is reached. Solved ones take part with intervals of no width. After
 * `patience` trials, a candidate is given up if one of the goals' metrics has had no value.
 */
export async function race<Candidate>(
  candidates: readonly Candidate[],
  problem: Problem<Candidate>,
  patience: number,
): Promise<Finish<Candidate>> {
  const { goals, cap, sampleOf } = problem;
  const sampler = problem.sampler.reserve("search", cap);
  const ids = metricsIn(goals);
  const contenders = candidates.map((candidate): Contender<Candidate> => {
    return { candidate, sample: sampleOf(candidate, ids), history: [] };
  });
  await sampler.solve(contenders.map(({ sample }) => sample));

  const looks = looksUpTo(cap, FIRST_LOOK, GROWTH);
  let [field, isFlat, noneDropped] = [contenders, false, true];
  for (const [look, trials] of looks.entries()) {
    const sampled = field.filter(({ sample }) => !sample.isExact);
    const [from, batches] = [looks[look - 1] ?? 0, sampled.length > BATCHES.largestField ? 1 : BATCHES.inALook];
    const edges = Array.from({ length: batches }, (_, at) => from + Math.ceil(((trials - from) * (at + 1)) / batches));
    await sampler.growUntil(
      sampled.map(({ sample }) => sample),
      [...new Set(edges)],
      (open) => {
        for (const { sample, history } of sampled) history.push(sample.measured.tallies);
        return open;
      },
    );
    if (sampler.context.signal?.aborted) return { contenders, finalists: field, isFlat: false };

    // Only an error in one direction drops the best, so a two-sided test may spend twice the rate.
    const z = zFor(2 * ERROR_RATES.race, field.length - 1, looks.length);
    const measured = placed(field, problem, z);
    let left = survivorsOf(measured, goals, z);
    noneDropped &&= left.length === measured.length;
    isFlat = noneDropped && measured.length > 1 && areAlike(measured, z);
    if (goals.target.value === undefined && sampled.length > 0)
      left = byMerit(left, goals).slice(0, Math.max(CROWD.fewest, CROWD.trials / trials));
    const waiting = sampled.filter(({ sample }) => {
      const mayCome = trials < patience && ids.every((id) => own(sample.measured.tallies, id)?.copies);
      return mayCome && !figuresOf(sample.measured, problem);
    });

    const staying = new Set([...left, ...waiting].map(({ sample }) => sample));
    field = field.filter(({ sample }) => staying.has(sample));
    const isSettled = left.every(
      ({ figures }) => excessOf(figures, goals.bounds, "worst") === 0 || excessOf(figures, goals.bounds, "best") > 0,
    );
    if (field.every(({ sample }) => sample.isExact) || (field.length === 1 && waiting.length === 0 && isSettled)) break;
  }
  return { contenders, finalists: field, isFlat };
}
