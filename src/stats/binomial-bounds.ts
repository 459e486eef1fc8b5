import type { Interval } from "./figure.ts";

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
