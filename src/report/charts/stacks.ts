import type { Figure } from "../../stats/figure.ts";
import { formatEstimate } from "../format.ts";
import type { Chart } from "../report.ts";
import { namesAxis } from "./names-axis.ts";
import { dataOf, labelsOf, type Plot, seriesColour, TIP, widestOf, withFootnote } from "./plot.ts";
import { valueAxis } from "./scales.ts";
import { isNarrow, themedChart } from "./theme.ts";

function stacks(plot: Plot, totals: readonly string[], room: number): object {
  const names = namesAxis(plot.along, room);
  const ends = new Map<string, number>();
  const values = dataOf(plot).map((datum) => {
    const from = ends.get(datum.name) ?? 0;
    ends.set(datum.name, from + datum.estimate);
    return { ...datum, name: names.broken(datum.name), from, to: from + datum.estimate };
  });
  const labels = labelsOf(plot.along).map((name, i) => ({
    name: names.broken(name),
    to: ends.get(name) ?? 0,
    text: totals[i],
  }));
  // Lengths add up only on a plain axis, which a span from 0 ensures.
  const spans = values.map((datum) => ({ ...datum, low: 0, high: datum.to }));
  const x = valueAxis(plot.measure, spans, isNarrow(room) ? 3 : 5);
  return {
    data: { values },
    width: room - 32 - names.width - widestOf(totals),
    height: labels.length * names.rowHeight,
    encoding: { y: names.encoding },
    layer: [
      {
        mark: "bar",
        encoding: { x: { field: "from", ...x }, x2: { field: "to" }, ...seriesColour(plot.series, room), ...TIP },
      },
      {
        data: { values: labels },
        mark: { type: "text", align: "left", dx: 6, aria: false },
        encoding: { x: { field: "to", ...x }, text: { field: "text" } },
      },
    ],
  };
}

/** Level bars cut into their series, for chances that exclude one another. `totals` are written at their ends. */
export function stackChart(plot: Plot, totals: readonly (Figure | undefined)[]): Chart {
  const texts = totals.map((total) => (total ? formatEstimate(total, plot.measure.kind) : ""));
  return themedChart(
    withFootnote(
      plot,
      texts.map((text) => ({ text })),
    ),
    (room) => stacks(plot, texts, room),
  );
}
