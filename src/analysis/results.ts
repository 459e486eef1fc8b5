import type { z } from "zod";
import { InputError, type Place } from "../common/input-error.ts";
import { suggest } from "../common/suggest.ts";
import { quote } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import type { Options } from "./options.ts";
// Types alone, so that zod is loaded only when stored results are opened.
import type * as schema from "./results-schema.ts";

export const RESULTS_VERSION = 1;

/** A setting that a run relied on: a reading, an assumption, or any that the scenario changed. */
export interface ReliedOn extends z.infer<typeof schema.reliedOn> {}

/** What every analysis says about its scenario, so that a report needs nothing else. */
export interface About extends z.infer<typeof schema.about> {}

export interface CellResult extends z.infer<typeof schema.cell> {}

export interface Account extends z.infer<typeof schema.account> {}

export interface Unused extends z.infer<typeof schema.unused> {}

/** What `run` gives, and `results.json` holds. Every later release must open it. */
export interface Results extends z.infer<typeof schema.results> {}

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
