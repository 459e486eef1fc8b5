import type { Interval } from "./figure.ts";

const DIGITS = 12;
/** Doubles hold the powers of ten exactly up to this one. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Rounds to 12 significant digits, so that the last bits of a sum never reach a file. */
export function significant(value: number): number {
  if (value === 0) return 0;
  const size = Math.abs(value);
  if (size >= 1e-10 && size < 1e11) {
    // A sweep rounds millions of figures, and toPrecision is ten times slower than this.
    let exponent = size < 1 ? DIGITS : 0;
    while (size * POWERS[exponent] < POWERS[DIGITS - 1]) exponent++;
    return (Math.sign(value) * Math.round(size * POWERS[exponent])) / POWERS[exponent];
  }
  return Number(value.toPrecision(DIGITS));
}

/** As results store it. */
export function rounded({ estimate, low, high }: Interval): Interval {
  return { estimate: significant(estimate), low: significant(low), high: significant(high) };
}
