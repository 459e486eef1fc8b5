import type { z } from "zod";
import { type Interval, significant } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";
import type * as schema from "./schema.ts";

export interface Check extends z.infer<typeof schema.check> {}
export type Verdict = Check["verdict"];

/** The most often that sampling may mislead any verdict of one scenario's expectations, and again of its baseline. */
export const ERROR_RATE = 0.001;

/** An interval as a check holds it: rounded, and with `null` for what is not known. */
export function storedInterval(interval: Interval | undefined): Pick<Check, "estimate" | "low" | "high"> {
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
