import type { Chart } from "../report.ts";
import { dataOf, inPanels, type Plot, panelGrid, seriesColour, TIP, titleOf } from "./plot.ts";
import { needsLogAxis, numberAxis, valueAxis } from "./scales.ts";
import { themedChart } from "./theme.ts";

function lines(plot: Plot, room: number): object {
  const { measure, along, series, panels } = plot;
  const all = dataOf(plot);
  const data = needsLogAxis(measure, all) ? all.filter(({ estimate }) => estimate > 0) : all;
  const { columns, width, height } = panelGrid(panels, room);
  // A mean far from 0, such as a temperature in Kelvin, would be a flat line on an axis from 0.
  const least = data.reduce((min, { low }) => Math.min(min, low), Infinity);
  const zero = measure.kind !== "mean" || data.some(({ high }) => high > 2 * least);
  const y = valueAxis(measure, data, 6, zero);
  const isDense = along.names.length * 14 > width;
  const view = {
    width,
    height,
    encoding: {
      x: { field: "number", ...numberAxis(titleOf(along, true), along.numbers ?? [], width, 10) },
      ...seriesColour(series, room),
    },
    layer: [
      {
        mark: { type: "area", opacity: 0.2, aria: false },
        encoding: { y: { field: "low", ...y }, y2: { field: "high" } },
      },
      { mark: { type: "line", strokeWidth: 2, aria: false }, encoding: { y: { field: "estimate", ...y } } },
      {
        mark: { type: "circle", size: 44, opacity: isDense ? 0 : 1, stroke: "transparent", strokeWidth: 12 },
        encoding: { y: { field: "estimate", ...y }, ...TIP },
      },
    ],
  };
  return inPanels(data, panels, columns, view);
}

/** A line with a band for its interval. `along` must have numbers. */
export function lineChart(plot: Plot): Chart {
  return themedChart(plot, (room) => lines(plot, room));
}
