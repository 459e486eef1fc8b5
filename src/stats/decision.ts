import { probit } from "simple-statistics";
import { type Figure, type Interval, turned } from "./figure.ts";
import { intervalOf, type Kind } from "./figure-of.ts";
import { binomialBounds, spreadOfTrials, Z95 } from "./intervals.ts";
import type { PairTally } from "./pair-tally.ts";
import { isMatchedChance, pairedDifference, spanOf } from "./paired.ts";
import type { Tally } from "./tally.ts";

/** For each kind of claim, the chance that an answer makes even one falsely. docs/methods.md gives the measured rates. */
export const ERROR_RATES = {
  /** A verdict that was asked for: higher or lower, who beats whom, whether a line of a plan helps. */
  verdict: 0.05,
  /** A remark that a report volunteers, such as which figure is the largest. */
  remark: 0.01,
  /** A race drops its best candidate. */
  race: 0.1,
  /** A search decides where to look next. A mistake costs it trials, and is in no answer. */
  hunch: 0.2,
} as const;

/**
 * How many standard errors make a two-sided test clear, when so many tests are each tried at so many looks and the
 * chance of any false finding is to be `errorRate` (Bonferroni).
 */
export function zFor(errorRate: number, tests: number, looks = 1): number {
  // Rounded, as engines differ in the last bit of a logarithm.
  return Number((-probit(errorRate / (Math.max(1, tests) * looks) / 2)).toPrecision(6));
}

/**
 * The one decision: which of these differences, each given as a normal score, are real. By Holm's method, the chance of
 * even one false finding at any of the looks is at most `errorRate`, however the differences depend on each other.
 */
export function decide(scores: readonly number[], errorRate: number, looks = 1): boolean[] {
  const found = scores.map(() => false);
  const order = [...scores.keys()].sort((a, b) => Math.abs(scores[b]) - Math.abs(scores[a]));
  for (const [rank, test] of order.entries()) {
    if (Math.abs(scores[test]) <= zFor(errorRate, scores.length - rank, looks)) break;
    found[test] = true;
  }
  return found;
}

/** Fewer readings than this say nothing sure about a mean. */
const FEWEST_READINGS = 30;

/** As `intervalOf`, but it keeps its error rate far out in the tails, where verdicts are made. It may be endless. */
export function strictInterval(tally: Tally, kind: Kind, exact: boolean, z: number): Interval | undefined {
  const interval = intervalOf(tally, kind, exact, z);
  if (!interval || exact) return interval;
  const { estimate } = interval;
  if (kind === "chance") return binomialBounds(estimate, tally.trials, z);
  const { n } = spreadOfTrials(tally);
  return n < FEWEST_READINGS ? { estimate, low: -Infinity, high: Infinity } : interval;
}

/** `after` minus `before`, for two independent samples, from the facing halves of their intervals (Newcombe's way). */
export function independentDifference(before: Interval, after: Interval): Interval {
  const estimate = after.estimate - before.estimate;
  return {
    estimate,
    low: estimate - Math.hypot(after.estimate - after.low, before.high - before.estimate),
    high: estimate + Math.hypot(after.high - after.estimate, before.estimate - before.low),
  };
}

/** Exact figures closer than this share of their size differ by rounding alone. */
const ROUNDING = 1e-8;

export function isMeasured(figure: Figure | undefined): figure is Figure & Interval {
  return figure !== undefined && figure.estimate !== null && figure.low !== null && figure.high !== null;
}

/** How many standard errors a gap needs, when so many gaps are looked at for a remark. */
export function zForGaps(gaps: number): number {
  return zFor(ERROR_RATES.remark, gaps);
}

/** A change without its direction. */
export function magnitude(change: Interval): Interval {
  return turned(change, change.estimate);
}

function exceeds(upper: Interval, lower: Interval, margin95: number, z: number): boolean {
  return upper.estimate - lower.estimate > (z * margin95) / Z95 + ROUNDING * Math.abs(upper.estimate);
}

/** Whether one figure is above another by more than chance would give, if they come from separate samples. */
export function isClearlyAbove(upper: Interval, lower: Interval, z: number): boolean {
  const { estimate, low } = independentDifference(lower, upper);
  return exceeds(upper, lower, estimate - low, z);
}

/**
 * The item whose figure is clear above all the others', if there is one: the only one that may be called "most".
 * The margins are added, which holds however the figures depend on each other, as those of the same trials do.
 */
export function clearLeader<T>(items: readonly T[], intervalOf: (item: T) => Interval): T | undefined {
  const [leader, ...others] = items.toSorted((a, b) => intervalOf(b).estimate - intervalOf(a).estimate);
  if (leader === undefined) return undefined;
  const [top, z] = [intervalOf(leader), zForGaps(1)];
  const leads = (other: Interval): boolean =>
    exceeds(top, other, top.estimate - top.low + (other.high - other.estimate), z);
  return others.map(intervalOf).every(leads) ? leader : undefined;
}

/** From two binomial intervals: how often a trial differs at all, and how often it then goes up. */
function changeInChance({ up, down, read: [trials] }: PairTally, z: number): Interval {
  const differs = binomialBounds((up + down) / trials, trials, z);
  const rises = up + down > 0 ? binomialBounds(up / (up + down), up + down, z) : { low: 0, high: 1 };
  const [least, most] = [2 * rises.low - 1, 2 * rises.high - 1];
  return {
    estimate: (up - down) / trials,
    low: least * (least < 0 ? differs.high : differs.low),
    high: most * (most > 0 ? differs.high : differs.low),
  };
}

/**
 * Changed minus original, on the same dice, for a `z` far out in the tails. It spends the error rate of two intervals.
 * There is none with too few readings.
 */
export function strictChange(pair: PairTally, kind: Kind, z: number): Interval | undefined {
  if (isMatchedChance(pair, kind) && pair.read[0] > 0) return changeInChance(pair, z);
  const readings = Math.min(...pair.read);
  const usual = readings < FEWEST_READINGS ? undefined : pairedDifference(pair, kind);
  if (!usual) return undefined;
  const { estimate, low, high } = usual;
  const unseen = (z * z * spanOf(pair.least, pair.most, pair.scale, pair)) / readings / pair.scale;
  const half = Math.hypot((Math.max(high - estimate, estimate - low) * z) / Z95, unseen);
  return { estimate, low: estimate - half, high: estimate + half };
}
