import erfc from "@stdlib/math-base-special-erfc";
import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import QuickLRU from "quick-lru";
import type { Interval } from "./figure.ts";
import { type Bounds, boundsKept, type Moments, momentsOf, type Tally } from "./tally.ts";

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** Wilson's score interval for a share seen in `trials` trials. Unlike the normal one, it has width at 0 and 1. */
export function wilson(share: number, trials: number, z: number = Z95): Interval {
  const k = (z * z) / trials;
  const centre = (share + k / 2) / (1 + k);
  const half = Math.sqrt(k * share * (1 - share) + (k * k) / 4) / (1 + k);
  return { estimate: share, low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}

const HALVINGS = 100;

/** The Kullback-Leibler divergence of a coin that falls with `chance` from one that falls with `share`. */
function divergence(share: number, chance: number): number {
  return share * Math.log(share / chance) + (1 - share) * (Math.log1p(-share) - Math.log1p(-chance));
}

/** The chance between `share` and `end` (0 or 1) that lies `z` likelihood-ratio errors from `share`. */
function limit(share: number, end: number, trials: number, z: number): number {
  if (share <= 0 || share >= 1) return end;
  let [inside, outside] = [share, end];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (inside + outside) / 2;
    if (middle === inside || middle === outside) break;
    if (2 * trials * divergence(share, middle) < z * z) inside = middle;
    else outside = middle;
  }
  return outside;
}

/**
 * Bounds on a chance, each wrong no more often than a normal variable passes `z`, however rare the event. Wilson's
 * lower limit is not: one lucky event lifts it clear of a tiny chance. These come from Zubkov and Serov's inequality
 * for the binomial tail, and lie within one event of Clopper and Pearson's.
 */
export function binomialBounds(share: number, trials: number, z: number): Interval {
  const event = 1 / trials;
  return { estimate: share, low: limit(share - event, 0, trials, z), high: limit(share + event, 1, trials, z) };
}

/** Above so many degrees of freedom a series in 1/df is as good as the true quantile, and a sweep needs millions. */
const MANY_DEGREES = 200;

const studentQuantiles = new QuickLRU<string, number>({ maxSize: 2000 });

/** The quantile of Student's t that leaves the same tail as the normal quantile `z`. */
export function studentFor(z: number, df: number): number {
  const square = z * z;
  if (df > MANY_DEGREES) return z * (1 + (square + 1) / (4 * df) + ((5 * square + 16) * square + 3) / (96 * df * df));
  const key = `${z} ${df}`;
  // Rounded, so that no result rests on the last bits of an iteration.
  const t = studentQuantiles.get(key) ?? Number((-studentQuantile(erfc(z / Math.SQRT2) / 2, df)).toPrecision(7));
  studentQuantiles.set(key, t);
  return t;
}

/** The trials that gave a reading, and the variance of one such trial about the mean. */
export function spreadOfTrials(tally: Tally, moments: Moments = momentsOf(tally)): { n: number; variance: number } {
  const { clusters } = tally;
  if (!clusters) return { n: moments.readings, variance: moments.variance };
  // Copies in one trial share their luck, so the trial is the unit: the variance of a ratio of totals.
  const total = tally.values.reduce((sum, value, i) => sum + BigInt(value) * BigInt(tally.counts[i]), 0n);
  const readings = BigInt(moments.readings);
  const residuals =
    BigInt(clusters.ss) * readings ** 2n -
    2n * BigInt(clusters.sn) * total * readings +
    BigInt(clusters.nn) * total ** 2n;
  return { n: clusters.trials, variance: (Number(residuals) / Number(readings ** 4n)) * clusters.trials };
}

/**
 * The interval of a sampled mean, in the figure's own unit. Each limit is the furthest of three:
 * - Student's.
 * - On the side of the long tail, Wilson's idea carried over: the variance at the limit is moved by the skew. The other
 *   side is not drawn in to match, as one lucky outlier would then lift it clear of the truth.
 * - Where the mean would be if an outcome too rare to have been seen lay at the floor or the ceiling.
 */
export function meanInterval(tally: Tally, z: number): Interval {
  const { values, scale = 1 } = tally;
  const moments = momentsOf(tally);
  const { mean } = moments;
  const { n, variance } = spreadOfTrials(tally, moments);
  const [least, most] = [values[0], values[values.length - 1]];
  const known = boundsKept(tally, least, most);
  // A scaled figure, such as a temperature, has no natural floor at 0.
  const floor = known.floor ?? Math.min(least, scale === 1 ? 0 : mean - scale);
  const ceiling = known.ceiling ?? Math.max(most, mean + scale);
  if (n < 2) return { estimate: mean / scale, low: floor / scale, high: ceiling / scale };

  const t = studentFor(z, n - 1);
  const k = (t * t) / (n - 1);
  const slope = variance > 0 && moments.variance > 0 ? (moments.third * variance) / moments.variance ** 2 : 0;
  const unseen = wilson(0, n, z).high;
  const reach = (way: 1 | -1, room: number): number => {
    const shift = Math.max(0, (way * k * slope) / 2 / (1 + k));
    return Math.max(shift + Math.sqrt(shift * shift + k * variance), room * unseen);
  };
  const interval = { estimate: mean, low: mean - reach(-1, mean - floor), high: mean + reach(1, ceiling - mean) };
  return within(interval, known, least, scale);
}

/** An interval in whole values, cut to what a mean can be, in the figure's own unit. What was never below 0 is taken not to be. */
export function within({ estimate, low, high }: Interval, known: Bounds, least: number, scale: number): Interval {
  const { floor = least >= 0 ? 0 : -Infinity, ceiling = Infinity } = known;
  return { estimate: estimate / scale, low: Math.max(floor, low) / scale, high: Math.min(ceiling, high) / scale };
}
