import { compact } from "../format.ts";
import type { Chart } from "../report.ts";
import {
  type Datum,
  type Dimension,
  dataOf,
  inPanels,
  labelsOf,
  type Measure,
  type Plot,
  TIP,
  titleOf,
  widestOf,
  withFootnote,
} from "./plot.ts";
import { logScale, measureTitle, needsLogAxis, numberFormat } from "./scales.ts";
import { CHART_WIDTH, HEAT_COLOURS, PAPER, themedChart } from "./theme.ts";

/** Tiles keep their colours on a dark page, so their text has colours that the page does not swap. */
const ON_LIGHT = "#10161d";
const ON_DARK = "#fefefe";
/** Orange for less and blue for more. */
const SIGNED_COLOURS = ["#8f3a00", "#eba56e", "#f7f7f7", HEAT_COLOURS[2], HEAT_COLOURS[4]];

const MOST_WRITTEN_ROWS = 36;

interface Shading {
  readonly scale: object;
  readonly marks: object;
  /** From 0 for the lightest tile to 1 for the darkest. */
  depth(estimate: number): number;
}

function shading(measure: Measure, data: readonly Datum[]): Shading {
  const most = data.reduce((max, { estimate }) => Math.max(max, Math.abs(estimate)), 0);
  if (most < 0.2 && needsLogAxis(measure, data)) {
    const { floor, scale, marks } = logScale(data, 3);
    return { scale: { ...scale, range: HEAT_COLOURS }, marks, depth: (p) => 1 - Math.log(p) / Math.log(floor) };
  }
  const marks = numberFormat(measure);
  if (measure.kind === "difference" || measure.kind === "change") {
    const top = most || 1;
    return { scale: { domain: [-top, top], range: SIGNED_COLOURS }, marks, depth: (value) => Math.abs(value) / top };
  }
  const isChance = measure.kind === "chance";
  const from = isChance ? 0 : data.reduce((min, { estimate }) => Math.min(min, estimate), most);
  // Up to the highest bound at least, lest a few stray events paint a tile dark.
  const top = data.reduce((max, { high }) => Math.max(max, high), from);
  const to = isChance ? (top > 0.6 || top === 0 ? 1 : top) : top > from ? top : from + 1;
  return { scale: { domain: [from, to], range: HEAT_COLOURS }, marks, depth: (value) => (value - from) / (to - from) };
}

function tileAxis(field: string, dimension: Dimension, every: number, more: object): object {
  const domain = labelsOf(dimension);
  const values = every > 1 ? domain.filter((_, i) => i % every === 0) : undefined;
  return {
    field,
    type: "nominal",
    scale: { domain },
    axis: { title: titleOf(dimension), ticks: false, domain: false, values, ...more },
  };
}

/** A tile for each pair, with its figure written in where there is room. `series` gives the rows. */
export function heatMap(plot: Plot & { readonly series: Dimension }): Chart {
  const { measure, along, series, panels } = plot;
  const data = dataOf(plot);
  const { scale, marks, depth } = shading(measure, data);
  const values = data.map((datum) => ({
    ...datum,
    text: compact(datum.text).replace(" points", ""),
    ink: depth(datum.estimate) > 0.68 ? ON_DARK : ON_LIGHT,
  }));
  const [across, down] = [along.names.length, series.names.length];
  const textSize = widestOf(values.map(({ text }) => text)) + 4;
  const room = CHART_WIDTH - 50 - Math.min(260, widestOf(labelsOf(series)));
  const isTooFull = across * textSize > room + 90 || down * (panels?.names.length ?? 1) > MOST_WRITTEN_ROWS;
  const columns = panels && (isTooFull || across * textSize * 2 + 22 <= room) ? 2 : 1;
  const fair = Math.min(180, Math.floor((room - 22 * (columns - 1)) / columns / across));
  const tileWidth = Math.max(fair, isTooFull ? 3 : textSize);
  const hasText = tileWidth >= textSize && down <= MOST_WRITTEN_ROWS;
  const tileHeight = hasText
    ? down > 12 || panels
      ? 24
      : 34
    : Math.max(6, Math.min(26, Math.floor((panels ? 180 : 420) / down)));
  const nameSize = widestOf(labelsOf(along)) + 8;
  const slant = nameSize > tileWidth && along.numbers === undefined;
  const x = tileAxis("name", along, Math.ceil((slant ? 14 : nameSize) / tileWidth), { labelAngle: slant ? -40 : 0 });
  const y = tileAxis("series", series, Math.ceil(14 / tileHeight), {});
  const legend = { title: measureTitle(measure), orient: "top", gradientLength: 260, gradientThickness: 10, ...marks };
  const layer = [
    {
      mark: { type: "rect", stroke: PAPER, strokeWidth: Math.min(tileWidth, tileHeight) > 12 ? 2 : 0.5 },
      encoding: { color: { field: "estimate", type: "quantitative", scale, legend: hasText ? null : legend }, ...TIP },
    },
    {
      mark: { type: "text" },
      encoding: { text: { field: "text" }, fill: { field: "ink", type: "nominal", scale: null }, ...TIP },
    },
  ].slice(0, hasText ? 2 : 1);
  const view = { width: tileWidth * across, height: tileHeight * down, encoding: { x, y }, layer };
  return themedChart(withFootnote(plot, hasText ? data : []), inPanels(values, panels, columns, view));
}
