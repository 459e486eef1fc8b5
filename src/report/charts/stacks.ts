import type { Figure } from "../../stats/figure.ts";
import { formatEstimate } from "../format.ts";
import type { Chart } from "../report.ts";
import { namesAxis } from "./bars.ts";
import { dataOf, labelsOf, type Plot, seriesColour, TIP, widestOf } from "./plot.ts";
import { valueAxis } from "./scales.ts";
import { CHART_WIDTH, themedChart } from "./theme.ts";

/** Level bars cut into their series, for chances that exclude one another. `totals` are written at their ends. */
export function stackChart(plot: Plot, totals: readonly (Figure | undefined)[]): Chart {
  const names = labelsOf(plot.along);
  const ends = new Map<string, number>();
  const values = dataOf(plot).map((datum) => {
    const from = ends.get(datum.name) ?? 0;
    ends.set(datum.name, from + datum.estimate);
    return { ...datum, from, to: from + datum.estimate };
  });
  const labels = names.map((name, i) => ({
    name,
    to: ends.get(name) ?? 0,
    text: totals[i] ? formatEstimate(totals[i], plot.measure.kind) : "",
  }));
  // Lengths add up only on a plain axis, which a span from 0 ensures.
  const x = valueAxis(
    plot.measure,
    values.map((datum) => ({ ...datum, low: 0, high: datum.to })),
    5,
  );
  return themedChart(plot, {
    data: { values },
    width: CHART_WIDTH - 52 - Math.min(260, widestOf(names)) - widestOf(labels.map(({ text }) => text)),
    height: names.length * 28,
    encoding: { y: namesAxis(plot) },
    layer: [
      {
        mark: "bar",
        encoding: { x: { field: "from", ...x }, x2: { field: "to" }, ...seriesColour(plot.series), ...TIP },
      },
      {
        data: { values: labels },
        mark: { type: "text", align: "left", dx: 6, aria: false },
        encoding: { x: { field: "to", ...x }, text: { field: "text" } },
      },
    ],
  });
}
