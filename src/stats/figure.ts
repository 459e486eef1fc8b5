/** An estimate with its 95% interval. An exact one has `low` = `high` = `estimate`. */
export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/** A limit is `null` where the trials are too few to give one. */
export interface Quantile {
  readonly p: number;
  readonly estimate: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** What is known of one metric in one cell. All three are `null` when there was nothing to measure. */
export interface Figure {
  readonly estimate: number | null;
  readonly low: number | null;
  readonly high: number | null;
  /** Sampled chances and times: in how many trials it happened. */
  readonly events?: number;
  /** It rests on under 30 events (for a chance, on its rarer side). */
  readonly fewEvents?: true;
  /** Means and times: the spread of single values. */
  readonly sd?: number;
  /** Means and times: at 0.05, 0.25, 0.5, 0.75 and 0.95. */
  readonly quantiles?: readonly Quantile[];
  /** Means and times: each value seen, ascending, and its share of all those seen. */
  readonly histogram?: { readonly values: readonly number[]; readonly shares: readonly number[] };
  /** Times: the share of all trials in which it had not yet happened. A step curve from time 0, given where it steps and at its end. */
  readonly survival?: {
    readonly times: readonly number[];
    readonly estimate: readonly number[];
    readonly low: readonly number[];
    readonly high: readonly number[];
  };
}

export const NO_FIGURE: Figure = { estimate: null, low: null, high: null };

/** As it is if `way` is positive, and otherwise mirrored about 0. */
export function turned(interval: Interval, way: number): Interval {
  return way > 0 ? interval : { estimate: -interval.estimate, low: -interval.high, high: -interval.low };
}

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
