import type { Figure } from "./figure.ts";
import { significant } from "./significant.ts";
import type { Tally } from "./tally.ts";
import { wilson } from "./wilson.ts";

const LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95];
/** An exact chance of one half may be summed to a hair under it. */
const ROUNDING = 1e-13;

/**
 * The least value with at least each share of the readings at or below it. A sampled quantile's interval runs
 * between the values at the Wilson limits of that share, over `trials`; exact ones pass no trials.
 */
export function quantilesOf(tally: Tally, readings: number, trials?: number): NonNullable<Figure["quantiles"]> {
  const { values, counts, scale = 1 } = tally;
  const valueAt = (share: number): number => {
    const wanted = share * readings * (1 - ROUNDING);
    let i = 0;
    for (let below = counts[0]; below < wanted && i < values.length - 1; below += counts[i]) i++;
    return significant(values[i] / scale);
  };
  return LEVELS.map((p) => {
    const estimate = valueAt(p);
    if (trials === undefined) return { p, estimate, low: estimate, high: estimate };
    const { low, high } = wilson(p, trials);
    return { p, estimate, low: valueAt(low), high: valueAt(high) };
  });
}
