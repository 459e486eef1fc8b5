import type { PlainRecord } from "../common/plain.ts";
import type { Figure } from "../stats/figure.ts";
import { figureOf, type Kind } from "../stats/figure-of.ts";
import type { Measurement } from "./measurement.ts";
import type { About, CellResult } from "./results.ts";

export type Kinds = ReadonlyMap<string, Kind>;

export function kindsOf({ metrics }: Pick<About, "metrics">): Kinds {
  return new Map(metrics.map(({ id, kind }) => [id, kind]));
}

/** Derives a cell's figures. It is done once, from the merged tallies. */
export function cellResultOf(params: PlainRecord, measured: Measurement, kinds: Kinds): CellResult {
  const { method, trials, ranges, tallies, worst } = measured;
  const metrics: Record<string, Figure> = {};
  for (const id in tallies) metrics[id] = figureOf(tallies[id], kinds.get(id) ?? "mean", method === "exact");
  const result = { params, method, trials, ranges, metrics, tallies };
  return worst ? { ...result, worst } : result;
}
