import QuickLRU from "quick-lru";
import { mapValues } from "../common/plain.ts";

/** The least and the most that one reading can be, where that is known. */
export interface Bounds {
  readonly floor?: number;
  readonly ceiling?: number;
  /** The ceiling is a contest's timeout, and trials may end long before it. */
  readonly endsEarly?: true;
}

/** Those of the bounds that the readings kept. A plugin may have lifted a limit that its ruleset declared. */
export function boundsKept({ floor, ceiling }: Bounds, least: number, most: number): Bounds {
  return {
    floor: floor !== undefined && floor <= least ? floor : undefined,
    ceiling: ceiling !== undefined && ceiling >= most ? ceiling : undefined,
  };
}

export function scaledBounds({ floor, ceiling, endsEarly }: Bounds, factor: number): Bounds {
  return { floor: floor && floor * factor, ceiling: ceiling && ceiling * factor, endsEarly };
}

/** Bounds that hold for the readings of both. */
export function jointBounds(a: Bounds, b: Bounds): Bounds {
  return {
    ...(a.floor !== undefined && b.floor !== undefined && { floor: Math.min(a.floor, b.floor) }),
    ...(a.ceiling !== undefined && b.ceiling !== undefined && { ceiling: Math.max(a.ceiling, b.ceiling) }),
    ...(a.endsEarly && b.endsEarly && { endsEarly: true }),
  };
}

/**
 * How often each whole value of one metric came up. Sampled tallies hold whole counts, so they merge exactly in any
 * order. An exact tally has `trials` 1 and chances for counts.
 */
export interface Tally extends Bounds {
  readonly trials: number;
  /** How many readings a trial can give: one for each copy of the character. */
  readonly copies: number;
  /** Ascending. A chance has only 1s, and a time only the times at which it happened. */
  readonly values: readonly number[];
  readonly counts: readonly number[];
  /** A value is this many times the figure. */
  readonly scale?: number;
  /** In an exact tally of times, the chance that it never happened: taking it from 1 would lose a tiny one. */
  readonly never?: number;
  /** With several copies, what keeps the trial the unit of the interval. */
  readonly clusters?: Clusters;
}

/** Sums over trials, of each trial's total S and number of readings N. Decimal text, since they can pass 2^53. */
export interface Clusters {
  readonly ss: string;
  readonly sn: string;
  readonly nn: string;
  /** Trials with any reading. */
  readonly trials: number;
}

function mergeClusters(a: Clusters, b: Clusters): Clusters {
  const add = (key: "ss" | "sn" | "nn"): string => String(BigInt(a[key]) + BigInt(b[key]));
  return { ss: add("ss"), sn: add("sn"), nn: add("nn"), trials: a.trials + b.trials };
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const values: number[] = [];
  const counts: number[] = [];
  for (let i = 0, j = 0; i < a.values.length || j < b.values.length; ) {
    const value = Math.min(a.values[i] ?? Infinity, b.values[j] ?? Infinity);
    values.push(value);
    counts.push((a.values[i] === value ? a.counts[i++] : 0) + (b.values[j] === value ? b.counts[j++] : 0));
  }
  // A list that was pushed to keeps room to grow, and a copy does not.
  const merged = { ...a, trials: a.trials + b.trials, values: values.slice(), counts: counts.slice() };
  return a.clusters && b.clusters ? { ...merged, clusters: mergeClusters(a.clusters, b.clusters) } : merged;
}

/** Of a tally's single readings, in its own whole values. */
export interface Moments {
  readonly readings: number;
  readonly mean: number;
  /** The second and third central moments. */
  readonly variance: number;
  readonly third: number;
}

export function momentsOf({ values, counts }: Tally): Moments {
  let readings = 0;
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    readings += counts[i];
    total += values[i] * counts[i];
  }
  const mean = values.length === 1 ? values[0] : total / readings;
  let variance = 0;
  let third = 0;
  for (let i = 0; i < values.length; i++) {
    const gap = values[i] - mean;
    const square = (gap * gap * counts[i]) / readings;
    variance += square;
    third += square * gap;
  }
  return { readings, mean, variance, third };
}

/** A chance has at most one value, and a count of two characters three. Longer tallies seldom come twice. */
const MOST_VALUES = 3;

const kept = new QuickLRU<string, Tally>({ maxSize: 10_000 });

export function isShort({ values }: Tally): boolean {
  return values.length <= MOST_VALUES;
}

function shared(tally: Tally): Tally {
  if (!isShort(tally)) return tally;
  const key = JSON.stringify(tally);
  const known = kept.get(key);
  if (known) return known;
  kept.set(key, tally);
  return tally;
}

/**
 * The same tallies, with one object for those that are equal, in this call or an earlier one. Most metrics are chances,
 * and however many cells a sweep has, a chance over 1,000 trials has only 1,001 tallies.
 */
export function sharedTallies(tallies: { readonly [id: string]: Tally }): Record<string, Tally> {
  return mapValues(tallies, shared);
}
