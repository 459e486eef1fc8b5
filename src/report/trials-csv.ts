import type { PlainRecord } from "../common/plain.ts";
import type { Axis } from "../scenario/scenario.ts";
import { byteOrderMark, csvLines, paramHeader, paramValues } from "./csv.ts";

/** What one sample job gave. */
export interface TrialRows {
  readonly params: PlainRecord;
  /** The number of the first row's trial as users count, from 1. */
  readonly firstTrial: number;
  /** The metric of each place in a row: the keys of the job's tallies. */
  readonly metrics: readonly string[];
  readonly rows: readonly (readonly (number | null)[])[];
}

export interface TrialsCsv {
  readonly header: string;
  lines(batch: TrialRows): string;
}

/** `trials.csv`, a piece at a time. `metrics` are the ids of all cells together; a cell leaves blank those that it lacks. */
export function trialsCsv(axes: readonly Axis[], metrics: readonly string[]): TrialsCsv {
  const header = csvLines([[...paramHeader(axes), "trial", ...metrics]]);
  const laterText = JSON.stringify(axes.map(({ values }) => values));
  return {
    header: byteOrderMark(header + laterText) + header,
    lines(batch: TrialRows): string {
      const params = paramValues(axes, batch.params);
      const places = metrics.map((id) => batch.metrics.indexOf(id));
      return csvLines(batch.rows.map((row, i) => [...params, batch.firstTrial + i, ...places.map((at) => row[at])]));
    },
  };
}
