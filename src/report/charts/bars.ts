import type { Chart } from "../report.ts";
import { dataOf, inPanels, labelsOf, type Plot, seriesColour, TIP, titleOf, widestOf, withFootnote } from "./plot.ts";
import { logScale, needsLogAxis, valueAxis } from "./scales.ts";
import { CHART_WIDTH, INK, themedChart } from "./theme.ts";

/** The names down the side of bars or stacks. */
export function namesAxis({ along }: Plot): object {
  const axis = { title: titleOf(along), ticks: false, domain: false, labelPadding: 8 };
  return {
    field: "name",
    type: "nominal",
    scale: { domain: labelsOf(along), paddingInner: 0.28, paddingOuter: 0.14 },
    axis,
  };
}

/** Level bars with their intervals and figures; dots on a log axis, where a length would mean nothing. */
export function barChart(plot: Plot): Chart {
  const { measure, along, series, panels } = plot;
  const data = dataOf(plot);
  const isLog = needsLogAxis(measure, data);
  const floor = isLog ? logScale(data, 2).floor : -Infinity;
  const values = data.map((datum) => ({
    ...datum,
    low: Math.max(datum.low, floor),
    end: Math.max(datum.high, floor, 0),
  }));
  const columns = panels ? 2 : 1;
  const room = CHART_WIDTH - 40 - Math.min(260, widestOf(labelsOf(along))) - (along.label ? 20 : 0);
  const width = Math.max(120, Math.round(room / columns - widestOf(data.map(({ text }) => text)) - 12));
  // Series that never meet under one name only colour their bars.
  const places = new Set(plot.points.map(({ at, panel }) => `${at} ${panel}`));
  const bars = series && places.size < plot.points.length ? series.names.length : 1;
  const x = {
    field: "estimate",
    ...valueAxis(measure, data, Math.max(3, Math.min(6, Math.round(width / (isLog ? 90 : 70))))),
  };
  const sameAxis = (field: string): object => ({ ...x, field });
  const layer = [
    {
      transform: isLog ? [{ filter: "datum.estimate > 0" }] : undefined,
      mark: isLog ? { type: "circle", size: 110, opacity: 1 } : { type: "bar" },
      encoding: { x: { ...x, stack: null }, ...seriesColour(series), ...TIP },
    },
    {
      transform: [{ filter: "datum.low < datum.high" }],
      mark: { type: "rule", color: INK, strokeWidth: 1.5, aria: false },
      encoding: { x: sameAxis("low"), x2: { field: "high" } },
    },
    {
      mark: { type: "text", align: "left", dx: isLog ? 10 : 6 },
      encoding: { x: sameAxis("end"), text: { field: "text" }, ...TIP },
    },
  ];
  const yOffset =
    bars > 1 ? { field: "series", type: "nominal", scale: { domain: labelsOf(series), paddingInner: 0.1 } } : undefined;
  const height = along.names.length * (bars > 1 ? bars * 22 : 28);
  return themedChart(
    withFootnote(plot, data),
    inPanels(values, panels, columns, { width, height, encoding: { y: namesAxis(plot), yOffset }, layer }),
  );
}
