import { InputError, type Place } from "../common/input-error.ts";
import { suggest } from "../common/suggest.ts";
import { quote } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import type { Options } from "./options.ts";
import type { About, RESULTS_VERSION, Results } from "./results.ts";

/** What the results of `compare`, `sensitivity`, `tune` and `matchups` have in common. */
export interface Analysis<Name extends string> extends About, Pick<Results, "precision" | "partial"> {
  readonly version: typeof RESULTS_VERSION;
  readonly analysis: Name;
}

/** The members that say how an analysis ended. */
export function endingOf({ precision, signal }: Options, reached: boolean): Pick<Results, "precision" | "partial"> {
  return {
    ...(precision !== undefined && { precision: { target: precision, reached } }),
    ...(signal?.aborted && { partial: true }),
  };
}

/** The metric that a user means, in any case. */
export function metricNamed(typed: string, metrics: readonly MetricInfo[], place: Place): MetricInfo {
  const found = metrics.find(({ id }) => id.toLowerCase() === typed.trim().toLowerCase());
  if (found) return found;
  const ids = metrics.map(({ id }) => id);
  throw new InputError(`This scenario has no metric ${quote(typed)}. ${suggest(typed, ids)}`, place);
}
