import type { Plain, PlainRecord } from "../../common/plain.ts";
import type { Claim } from "../../scenario/scenario.ts";
import { type Interval, significant } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";

export type Verdict = "pass" | "fail" | "undecided";

/** The most often that sampling may mislead any verdict of one scenario's expectations, and again of its baseline. */
export const ERROR_RATE = 0.001;

/** One claim, judged in one cell or along one line of cells. */
export interface Check {
  readonly file: string;
  /** Where the expectation stands in its file. */
  readonly line?: number;
  /** For a trend, the paths that stay put. */
  readonly params: PlainRecord;
  /** `*` for a whole cell that is gone. */
  readonly metric: string;
  readonly kind: Kind;
  readonly claim: Claim | { readonly type: "baseline"; readonly tolerance: number };
  readonly verdict: Verdict;
  /**
   * `reversed`: a trend goes the wrong way. `flat`: its ends are not seen to differ. `gone`: the baseline has it and the
   * run does not. `frequency`: a time had too few events for its mean, so the figures are of how often it happened.
   */
  readonly reason?: "reversed" | "flat" | "gone" | "frequency";
  /** For a trend, the two values of its path that the verdict turned on. */
  readonly step?: { readonly from: Plain; readonly to: Plain };
  /** The figure that the baseline has. */
  readonly baseline?: number;
  /** The figure, or for a trend or a baseline its change, with the interval that was judged. */
  readonly estimate: number | null;
  readonly low: number | null;
  readonly high: number | null;
  /** For bounds, how far the estimate lies beyond the nearer one. Below 0, it is the room to spare. */
  readonly gap?: number;
  /** 0 when exact. */
  readonly trials: number;
}

/** An interval as a check holds it: rounded, and with `null` for what is not known. */
export function figuresOf(interval: Interval | undefined): Pick<Check, "estimate" | "low" | "high"> {
  const stored = (value = Number.NaN): number | null => (Number.isFinite(value) ? significant(value) : null);
  return { estimate: stored(interval?.estimate), low: stored(interval?.low), high: stored(interval?.high) };
}

const ROUNDING = 1e-8;
/** What adding up the chances of many states can lose. */
const LAST_DIGITS = 1e-12;

/** How far rounding alone may take an exact figure from `value`. A chance is held to its rarer side, so 0 has none. */
export function roundingAt(value: number, kind: Kind): number {
  return kind === "chance" ? ROUNDING * Math.min(value, 1 - value) + LAST_DIGITS * value : ROUNDING * Math.abs(value);
}
