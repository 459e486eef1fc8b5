import type { Interval } from "./figure.ts";

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** Wilson's score interval for a share seen in `trials` trials. Unlike the normal one, it has width at 0 and 1. */
export function wilson(share: number, trials: number, z: number = Z95): Interval {
  const k = (z * z) / trials;
  const centre = (share + k / 2) / (1 + k);
  const half = Math.sqrt(k * share * (1 - share) + (k * k) / 4) / (1 + k);
  return { estimate: share, low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}
