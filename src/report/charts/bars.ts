import type { Figure } from "../../stats/figure.ts";
import { formatEstimate } from "../format.ts";
import type { Chart } from "../report.ts";
import { wrapped } from "../words.ts";
import {
  type Dimension,
  dataOf,
  inPanels,
  labelsOf,
  logScale,
  needsLogAxis,
  type Plot,
  roomFor,
  seriesColour,
  TIP,
  titleOf,
  valueAxis,
  widestOf,
  withFootnote,
} from "./plot.ts";
import { INK, isNarrow, themedChart, WIDER_FONT } from "./theme.ts";

/** An en space marks where a label breaks. In the data, it still reads as a space. */
const BREAK = "\u2002";
const LINES = `split(datum.value, '${BREAK}')`;
const PADDING = 8;

interface NamesAxis {
  readonly encoding: object;
  /** What it takes of the chart's width. */
  readonly width: number;
  readonly rowHeight: number;
  /** A name as the data must spell it for this axis. */
  broken(name: string): string;
}

/** The names down the side of bars or stacks, on two lines where one would crowd the bars. */
export function namesAxis(along: Dimension, room: number, longest?: number): NamesAxis {
  const limit = Math.round(room * 0.38);
  const broken = (name: string): string => {
    const [first, ...rest] = wrapped(name, limit, (part) => widestOf([part]));
    return rest.length === 0 ? name : first + BREAK + name.slice(first.length).trimStart();
  };
  const domain = labelsOf(along, longest).map(broken);
  const lines = domain.flatMap((name) => name.split(BREAK));
  const extent = Math.min(Math.ceil(limit * WIDER_FONT), roomFor(lines)) + PADDING;
  const axis = {
    title: titleOf(along),
    ticks: false,
    domain: false,
    labelPadding: PADDING,
    minExtent: extent,
    maxExtent: extent,
    labelLimit: limit + 2,
    labelExpr: LINES,
    labelOffset: { expr: `(1 - length(${LINES})) * 7` },
  };
  return {
    encoding: { field: "name", type: "nominal", scale: { domain, paddingInner: 0.28, paddingOuter: 0.14 }, axis },
    width: extent + (along.label ? 20 : 0),
    rowHeight: lines.length > domain.length ? 34 : 28,
    broken,
  };
}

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
