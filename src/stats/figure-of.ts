import { type Figure, type Interval, NO_FIGURE } from "./figure.ts";
import { meanInterval } from "./mean-interval.ts";
import { momentsOf } from "./moments.ts";
import { quantilesOf } from "./quantiles.ts";
import { rounded, significant } from "./significant.ts";
import { survivalCurve } from "./survival.ts";
import type { Tally } from "./tally.ts";
import { wilson, Z95 } from "./wilson.ts";

export type Kind = "chance" | "mean" | "time";

const FEW_EVENTS = 30;

type Draft = { -readonly [Key in keyof Figure]: Figure[Key] };

/** A tally's estimate and interval, unrounded, at the confidence of the normal quantile `z`; none without a reading. */
export function intervalOf(tally: Tally, kind: Kind, exact: boolean, z: number = Z95): Interval | undefined {
  if (tally.trials * tally.copies === 0) return undefined;
  if (kind === "chance") {
    const share = Math.min(1, (tally.counts[0] ?? 0) / (tally.trials * tally.copies));
    return exact ? { estimate: share, low: share, high: share } : wilson(share, tally.trials, z);
  }
  if (tally.values.length === 0) return undefined;
  if (!exact) return meanInterval(tally, z);
  const estimate = momentsOf(tally).mean / (tally.scale ?? 1);
  return { estimate, low: estimate, high: estimate };
}

/** Everything that is reported of one tally. */
export function figureOf(tally: Tally, kind: Kind, exact: boolean): Figure {
  if (tally.trials * tally.copies === 0) return NO_FIGURE;
  const interval = intervalOf(tally, kind, exact);
  const figure: Draft = interval ? rounded(interval) : { ...NO_FIGURE };
  const moments = momentsOf(tally);
  const events = tally.clusters?.trials ?? moments.readings;

  if (!exact) {
    if (kind !== "mean") figure.events = events;
    const misses = tally.trials * tally.copies - moments.readings;
    if ((kind === "chance" ? Math.min(events, misses, tally.trials) : events) < FEW_EVENTS) figure.fewEvents = true;
  }
  if (kind !== "chance" && interval) {
    const { scale = 1 } = tally;
    figure.sd = significant(Math.sqrt(moments.variance) / scale);
    figure.quantiles = quantilesOf(tally, moments.readings, exact ? undefined : events);
    figure.histogram = {
      values: scale === 1 ? tally.values : tally.values.map((value) => significant(value / scale)),
      shares: tally.counts.map((count) => significant(count / moments.readings)),
    };
  }
  if (kind === "time") figure.survival = survivalCurve(tally, exact);
  return figure;
}
