import type { Tally } from "./tally.ts";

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
