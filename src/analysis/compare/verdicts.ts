import type { Interval } from "../../stats/figure.ts";
import { holm } from "../../stats/holm.ts";
import { rounded, significant } from "../../stats/significant.ts";
import type { Gap } from "./contrast.ts";

/** Changed minus original. The interval is 95% by itself; the verdict allows for all the others given with it. */
export interface Difference extends Interval {
  /** Only an exact result can say "no difference". */
  readonly verdict: "higher" | "lower" | "no detectable difference" | "no difference";
  /** When sampled: the trials in which the two differed. */
  readonly differing?: number;
  /** When sampled and anything varied: the share of the variance of two separate runs that pairing took away. */
  readonly varianceSaved?: number;
}

export function isClear(difference: Difference | undefined): boolean {
  return difference?.verdict === "higher" || difference?.verdict === "lower";
}

/** The differences of those gaps that have one, judged together by Holm's method. */
export function judged(gaps: readonly Gap[]): Map<Gap, Difference> {
  // One in which no trial differed could never stand out, so it need not count against the others.
  const tested = gaps.filter(({ difference, differing }) => difference && differing);
  const found = holm(tested.map(({ difference }) => difference?.score ?? 0));
  const clear = new Set(tested.filter((_, at) => found[at]));
  const differences = new Map<Gap, Difference>();
  for (const gap of gaps) {
    const { difference, differing } = gap;
    if (!difference) continue;
    const { estimate, varianceSaved } = difference;
    const direction = estimate > 0 ? "higher" : "lower";
    const exactVerdict = estimate === 0 ? "no difference" : direction;
    differences.set(gap, {
      ...rounded(difference),
      verdict: differing === undefined ? exactVerdict : clear.has(gap) ? direction : "no detectable difference",
      ...(differing !== undefined && { differing }),
      ...(varianceSaved !== undefined && { varianceSaved: significant(Math.round(varianceSaved * 1e6) / 1e6) }),
    });
  }
  return differences;
}
