import type { Interval } from "./figure.ts";
import { type Moments, momentsOf } from "./moments.ts";
import { studentFor } from "./student.ts";
import type { Tally } from "./tally.ts";
import { wilson } from "./wilson.ts";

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
 * The interval of a sampled mean, in the figure's own unit. It is Student's, with Wilson's idea carried over: the
 * variance at each limit is moved by the skew, so the interval reaches further on the side of the long tail.
 * It also leaves room for an outcome too rare to have been seen, so that a sample never claims to be certain.
 */
export function meanInterval(tally: Tally, z: number): Interval {
  const { values, scale = 1 } = tally;
  const moments = momentsOf(tally);
  const { mean } = moments;
  const { n, variance } = spreadOfTrials(tally, moments);
  // A scaled figure, such as a temperature, has no natural floor at 0.
  const floor = Math.min(values[0], scale === 1 ? 0 : mean - scale);
  const ceiling = tally.ceiling ?? Math.max(values[values.length - 1], mean + scale);
  if (n < 2) return { estimate: mean / scale, low: floor / scale, high: ceiling / scale };

  const t = studentFor(z, n - 1);
  const k = (t * t) / (n - 1);
  const slope = variance > 0 && moments.variance > 0 ? (moments.third * variance) / moments.variance ** 2 : 0;
  const shift = (k * slope) / 2 / (1 + k);
  const half = Math.sqrt(shift * shift + k * variance);
  const unseen = wilson(0, n, z).high;
  const low = Math.min(mean + shift - half, mean - (mean - floor) * unseen);
  const high = Math.max(mean + shift + half, mean + (ceiling - mean) * unseen);
  return {
    estimate: mean / scale,
    low: (values[0] >= 0 ? Math.max(0, low) : low) / scale,
    high: Math.min(tally.ceiling ?? Infinity, high) / scale,
  };
}
