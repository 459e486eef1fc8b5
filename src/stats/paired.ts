import { type Interval, significant } from "./figure.ts";
import type { Kind } from "./figure-of.ts";
import { studentFor, wilson, within, Z95 } from "./intervals.ts";
import { PairCounter, type PairTally } from "./pair-tally.ts";
import { type Bounds, boundsKept, type Tally } from "./tally.ts";

/** The variance of `up - down` if the true difference were `difference`, at the likeliest chance of a trial going down. */
function varianceAt(difference: number, up: number, down: number, trials: number): number {
  const b = -up - down + (2 * trials - up + down) * difference;
  const c = -down * difference * (1 - difference);
  const goesDown = (Math.sqrt(Math.max(0, b * b - 8 * trials * c)) - b) / (4 * trials);
  return trials * (2 * goesDown + difference * (1 - difference));
}

/**
 * Tango's score interval for the difference of two chances seen in the same trials, of which `up` changed from no to
 * yes and `down` from yes to no. It is to pairs what Wilson's is to one share, and has width when no trial differs.
 */
export function tango(up: number, down: number, trials: number): Interval {
  const estimate = (up - down) / trials;
  const limitTowards = (end: number): number => {
    let [inside, outside] = [estimate, end];
    for (let step = 0; step < 100; step++) {
      const middle = (inside + outside) / 2;
      const gap = up - down - trials * middle;
      if (gap * gap <= Z95 * Z95 * varianceAt(middle, up, down, trials)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return { estimate, low: limitTowards(-1), high: limitTowards(1) };
}

/** 0 is the original, and 1 the changed one. */
type Arm = 0 | 1;

/** A difference of two solved figures keeps this many of their digits: the rest is the rounding of long sums. */
const EXACT_DIGITS = 11;

const MANY_DIFFERING = 30;
const FEWEST_BATCHES = 8;

export interface Paired extends Interval {
  /** The normal score of the test that there is no difference. */
  readonly score: number;
  /** The share of the variance of two separate runs that the same dice took away; none if nothing varied. */
  readonly varianceSaved: number | undefined;
}

/** The covariance of two arms' figures, in whole values. Each is a ratio of totals, and the trial is the unit. */
function covariance({ sums, products }: PairTally, a: Arm, b: Arm): number {
  const [totalA, readingsA, totalB, readingsB] = [2 * a, 2 * a + 1, 2 * b, 2 * b + 1].map((i) => BigInt(sums[i]));
  const product = (i: number, j: number): bigint => BigInt(products[4 * (2 * a + i) + 2 * b + j]);
  const residuals =
    product(0, 0) * readingsA * readingsB -
    product(0, 1) * readingsA * totalB -
    product(1, 0) * totalA * readingsB +
    product(1, 1) * totalA * totalB;
  return Number(residuals) / Number((readingsA * readingsB) ** 2n);
}

/**
 * How far one trial's value could be from another's, given the least and the most that were seen. A scaled figure,
 * such as a temperature, has no floor at 0.
 */
export function spanOf(least: number, most: number, scale: number, bounds: Bounds = {}): number {
  const { floor = scale === 1 ? Math.min(0, least) : least, ceiling = scale === 1 ? Math.max(0, most) : most } =
    boundsKept(bounds, least, most);
  return Math.max(scale, ceiling - floor);
}

/**
 * The variance to add to a mean of `trials` values for an outcome too rare to have been seen. It is Bonett and Price's
 * idea, of imagined trials that differ by the whole `span`, with as many as give Wilson's width when nothing varied.
 */
function unseenVariance(span: number, trials: number): number {
  return ((Z95 * span) / trials) ** 2;
}

/**
 * How far Student's interval reaches from a mean of so many independent `units`, if an unseen trial could lie `span`
 * away. A unit is one trial, or a batch of them.
 */
function reach(variance: number, units: number, span: number, z = Z95, trials = units): number {
  const df = Math.max(1, units - 1);
  return studentFor(z, df) * Math.sqrt((variance * units) / df + unseenVariance(span, trials));
}

/** The variance of the difference of the two arms' figures. */
function varianceOfGap(pair: PairTally): number {
  return Math.max(0, covariance(pair, 0, 0) + covariance(pair, 1, 1) - 2 * covariance(pair, 0, 1));
}

/** One arm's own figure; none without a reading. */
export function armOf(pair: PairTally, arm: Arm, kind: Kind): Interval | undefined {
  const { read, least, most, scale } = pair;
  if (read[arm] === 0) return undefined;
  const estimate = Number(pair.sums[2 * arm]) / Number(pair.sums[2 * arm + 1]);
  if (kind === "chance") return wilson(estimate, read[arm]);
  const known = boundsKept(pair, least, most);
  const span = spanOf(least, most, scale);
  const [below, above] = [known.floor, known.ceiling].map((bound) =>
    reach(covariance(pair, arm, arm), read[arm], bound === undefined ? span : Math.abs(bound - estimate)),
  );
  return within({ estimate, low: estimate - below, high: estimate + above }, known, least, scale);
}

/** McNemar's score for two outcomes that exclude each other being equally likely. */
export function signScore(up: number, down: number): number {
  return up === down ? 0 : (up - down) / Math.sqrt(up + down);
}

/** Whether both arms gave one yes or no in the same trials. Under a `given` each may keep trials of its own. */
export function isMatchedChance({ copies, unmatched }: PairTally, kind: Kind): boolean {
  return kind === "chance" && unmatched === 0 && copies.every((count) => count === 1);
}

/** Changed minus original, with its 95% interval; none unless both gave a reading. */
export function pairedDifference(pair: PairTally, kind: Kind): Paired | undefined {
  const { up, down, read, sums } = pair;
  if (read.includes(0)) return undefined;
  const apart = covariance(pair, 0, 0) + covariance(pair, 1, 1);
  const together = varianceOfGap(pair);
  const varianceSaved = apart > 0 ? 1 - together / apart : undefined;
  if (isMatchedChance(pair, kind)) return { ...tango(up, down, read[0]), score: signScore(up, down), varianceSaved };

  const [total, readings, changedTotal, changedReadings] = sums.map(BigInt);
  const mean = Number(changedTotal * readings - total * changedReadings) / Number(readings * changedReadings);
  const { least, most, scale } = pair;
  // An unseen timeout has a chance of its own. Once many trials differ, its far ceiling would only hide the change.
  const span = spanOf(least, most, scale, pair.endsEarly && up + down >= MANY_DIFFERING ? {} : pair);
  const half = reach(together, Math.min(...read), span);
  const [estimate, low, high] = [mean / scale, (mean - half) / scale, (mean + half) / scale];
  const limit = kind === "chance" ? 1 : Infinity;
  const score = (Z95 * estimate) / (high - estimate);
  return { estimate, low: Math.max(-limit, low), high: Math.min(limit, high), score, varianceSaved };
}

/**
 * The margin of error of the difference between two cells that played the same trials in the same batches. It is
 * `pairedDifference`'s with a batch as the unit, so that a race need not replay its leader beside each rival. Each cell
 * gives its tally as it stood after every batch.
 */
export function batchedMargin(a: readonly Tally[], b: readonly Tally[], isChance: boolean, z: number): number {
  if (a.length < FEWEST_BATCHES || a.length !== b.length) return Infinity;
  const sumsOf = ({ values, counts, trials, copies }: Tally): number[] => [
    values.reduce((sum, value, at) => sum + value * counts[at], 0),
    isChance ? trials * copies : counts.reduce((sum, count) => sum + count, 0),
  ];
  const counter = new PairCounter();
  let [before, squares] = [[0, 0, 0, 0], 0];
  for (const [at, tally] of a.entries()) {
    const sums = [...sumsOf(tally), ...sumsOf(b[at])];
    counter.add(sums[0] - before[0], sums[1] - before[1], sums[2] - before[2], sums[3] - before[3]);
    squares += (sums[1] - before[1]) ** 2;
    before = sums;
  }
  const [ours, theirs] = [a[a.length - 1], b[b.length - 1]];
  const { scale = 1, copies } = ours;
  const seen = [ours, theirs].flatMap(({ values }) => [values[0] ?? 0, values.at(-1) ?? 0]);
  const span = spanOf(Math.min(...seen), Math.max(...seen), scale);
  // Batches of unequal size count as fewer (Satterthwaite).
  const units = Math.floor(before[1] ** 2 / squares);
  const variance = varianceOfGap(counter.toTally(a.length, [1, 1], scale));
  return reach(variance, units, span, z, Math.min(before[1] / copies, before[3] / theirs.copies)) / scale;
}

/** Changed minus original, for two solved figures, without the digits that only rounding made. */
export function exactDifference(original: number, changed: number): number {
  const size = Math.max(Math.abs(original), Math.abs(changed));
  const step = Number(`1e${Math.max(-300, Number(size.toExponential(9).split("e")[1]) + 1 - EXACT_DIGITS)}`);
  return significant(Math.round((changed - original) / step) * step);
}
