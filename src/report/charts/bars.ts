import type { Chart } from "../report.ts";
import { namesAxis } from "./names-axis.ts";
import { dataOf, inPanels, labelsOf, type Plot, seriesColour, TIP, widestOf, withFootnote } from "./plot.ts";
import { logScale, needsLogAxis, valueAxis } from "./scales.ts";
import { INK, isNarrow, themedChart } from "./theme.ts";

function bars(plot: Plot, room: number): object {
  const { measure, along, series, panels } = plot;
  const data = dataOf(plot);
  const isLog = needsLogAxis(measure, data);
  const floor = isLog ? logScale(data, 2).floor : -Infinity;
  const names = namesAxis(along, room);
  const values = data.map((datum) => ({
    ...datum,
    name: names.broken(datum.name),
    low: Math.max(datum.low, floor),
    end: Math.max(datum.high, floor, 0),
  }));
  const columns = panels && !isNarrow(room) ? 2 : 1;
  const width = Math.max(120, Math.round((room - 32 - names.width) / columns - widestOf(data.map(({ text }) => text))));
  // Series that never meet under one name only colour their bars.
  const places = new Set(plot.points.map(({ at, panel }) => `${at} ${panel}`));
  const abreast = series && places.size < plot.points.length ? series.names.length : 1;
  const marks = Math.min(6, Math.max(isLog ? 2 : 3, Math.round(width / (isLog ? 90 : 70))));
  const x = (field: string): object => ({ field, stack: null, ...valueAxis(measure, data, marks) });
  const layer = [
    {
      transform: isLog ? [{ filter: "datum.estimate > 0" }] : undefined,
      mark: isLog ? { type: "circle", size: 110, opacity: 1 } : { type: "bar" },
      encoding: { x: x("estimate"), ...seriesColour(series, room), ...TIP },
    },
    {
      transform: [{ filter: "datum.low < datum.high" }],
      mark: { type: "rule", color: INK, strokeWidth: 1.5, aria: false },
      encoding: { x: x("low"), x2: { field: "high" } },
    },
    {
      mark: { type: "text", align: "left", dx: isLog ? 10 : 6 },
      encoding: { x: x("end"), text: { field: "text" }, ...TIP },
    },
  ];
  const offset = { field: "series", type: "nominal", scale: { domain: labelsOf(series), paddingInner: 0.1 } };
  const height = along.names.length * Math.max(names.rowHeight, abreast * 22);
  const encoding = { y: names.encoding, yOffset: abreast > 1 ? offset : undefined };
  return inPanels(values, panels, columns, { width, height, encoding, layer });
}

/** Level bars with their intervals and figures; dots on a log axis, where a length would mean nothing. */
export function barChart(plot: Plot): Chart {
  return themedChart(withFootnote(plot, dataOf(plot)), (room) => bars(plot, room));
}
