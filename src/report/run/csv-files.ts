import type { Results } from "../../analysis/results.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Figure } from "../../stats/figure.ts";
import { paramHeader, paramValues } from "../csv.ts";
import type { Csv, CsvValue, Report } from "../report.ts";

const QUANTILES = { q05: 0.05, q25: 0.25, median: 0.5, q75: 0.75, q95: 0.95 };

type RowsOf = (metric: MetricInfo, figure: Figure, cell: Results["cells"][number]) => CsvValue[][];

/** Each row begins with its cell's number, its swept values and its metric's id. */
function tidy({ axes, cells, metrics }: Results, header: readonly string[], rowsOf: RowsOf): Csv {
  // A large sweep has millions of rows, so they are made as they are written.
  const rows = {
    *[Symbol.iterator](): Generator<CsvValue[]> {
      for (const [position, cell] of cells.entries()) {
        const place = [position + 1, ...paramValues(axes, cell.params)];
        for (const metric of metrics.filter(({ id }) => Object.hasOwn(cell.metrics, id))) {
          for (const row of rowsOf(metric, cell.metrics[metric.id], cell)) yield [...place, metric.id, ...row];
        }
      }
    },
  };
  return { header: ["cell", ...paramHeader(axes), "metric", ...header], rows };
}

function summary(results: Results): Csv {
  const header = [
    "estimate",
    "low",
    "high",
    "method",
    "trials",
    "events",
    "few_events",
    "sd",
    ...Object.keys(QUANTILES),
  ];
  const about = ["kind", "unit", "stage", "side", "character", "label"] as const;
  const filter = results.cells.some(({ given }) => given) ? ["given", "given_share"] : [];
  return tidy(results, [...header, ...about, "partial", ...filter], (metric, figure, { method, trials, given }) => {
    const { estimate, low, high, events, fewEvents, sd, quantiles } = figure;
    const marks = Object.values(QUANTILES).map((p) => quantiles?.find((quantile) => quantile.p === p)?.estimate);
    const isPartial = results.partial || results.shard !== undefined;
    return [
      [
        estimate,
        low,
        high,
        method,
        given?.trials ?? trials,
        events,
        flag(fewEvents),
        sd,
        ...marks,
        ...about.map((key) => metric[key]),
        flag(isPartial),
        ...(filter.length > 0 ? [given?.formula, given?.share] : []),
      ],
    ];
  });
}

/** In capitals, which R, pandas and Excel all read as true and false. */
function flag(value: boolean | undefined): string {
  return value ? "TRUE" : "FALSE";
}

/** A row for each record, and a column for each of `keys`. */
function recordsCsv<Item>(items: readonly Item[], keys: readonly (keyof Item & string)[]): Csv {
  return { header: keys, rows: items.map((item) => keys.map((key) => item[key] as CsvValue)) };
}

export function runCsvFiles(results: Results): Report["csv"] {
  const { account, styles = [] } = results;
  const styled = styles.flatMap(({ words, trials, metrics }) =>
    Object.entries(metrics).map(([metric, figure]) => ({ ...figure, style: words, metric, trials })),
  );
  return {
    ...(account && {
      "falls.csv": recordsCsv(account.falls, ["who", "stage", "by", "cause", "what", "down", "dead"]),
      "uses.csv": recordsCsv(account.uses, ["who", "what", "perTrial", "damage"]),
    }),
    ...(styled.length > 0 && {
      "styles.csv": recordsCsv(styled, ["style", "metric", "estimate", "low", "high", "trials"]),
    }),
    "summary.csv": summary(results),
    "distributions.csv": tidy(
      results,
      ["value", "share"],
      (_, { histogram }) => histogram?.values.map((value, i) => [value, histogram.shares[i]]) ?? [],
    ),
    "survival.csv": tidy(
      results,
      ["time", "estimate", "low", "high"],
      (_, { survival }) =>
        survival?.times.map((time, i) => [time, survival.estimate[i], survival.low[i], survival.high[i]]) ?? [],
    ),
  };
}
