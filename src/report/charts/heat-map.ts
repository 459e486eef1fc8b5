import { compact } from "../format.ts";
import type { Chart } from "../report.ts";
import {
  type Datum,
  type Dimension,
  dataOf,
  inPanels,
  labelsOf,
  logScale,
  type Measure,
  measureTitle,
  needsLogAxis,
  numberFormat,
  type Plot,
  roomFor,
  TIP,
  titleOf,
  widestOf,
  withFootnote,
} from "./plot.ts";
import { HEAT_COLOURS, isNarrow, PAPER, themedChart, WIDER_FONT } from "./theme.ts";

/** Tiles keep their colours on a dark page, so their text has colours that the page does not swap. */
const ON_LIGHT = "#10161d";
const ON_DARK = "#fefefe";
/** Orange for less and blue for more. */
const SIGNED_COLOURS = ["#8f3a00", "#eba56e", "#f7f7f7", HEAT_COLOURS[2], HEAT_COLOURS[4]];

const MOST_WRITTEN_ROWS = 36;
/** Of the width, the most that the names of the rows may take. */
const NAMES_SHARE = 0.38;
const LABEL_PADDING = 6;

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

type Grid = Plot & { readonly series: Dimension };

function tileText({ text }: Datum): string {
  return compact(text).replace(" points", "");
}

function namesWidth(rows: Dimension, room: number): number {
  return Math.min(Math.ceil(room * NAMES_SHARE * WIDER_FONT), roomFor(labelsOf(rows)));
}

/** Tiles keep their figures while the chart need shrink by no more than a sixth to hold them. */
function layoutOf(
  grid: Grid,
  room: number,
): { columns: number; tileWidth: number; tileHeight: number; hasText: boolean } {
  const { along, series, panels } = grid;
  const [across, down] = [along.names.length, series.names.length];
  const textSize = widestOf(dataOf(grid).map(tileText)) + 6;
  const free = room - 50 - namesWidth(series, room);
  const hasText = across * textSize <= free + room / 6 && down * (panels?.names.length ?? 1) <= MOST_WRITTEN_ROWS;
  const columns = panels && (hasText ? across * textSize * 2 + 22 <= free : !isNarrow(room)) ? 2 : 1;
  const fair = Math.min(180, Math.floor((free - 22 * (columns - 1)) / columns / across));
  const tileWidth = Math.max(fair, hasText ? textSize : 3);
  if (hasText) return { columns, tileWidth, tileHeight: down > 12 || panels ? 24 : 34, hasText };
  return {
    columns,
    tileWidth,
    tileHeight: Math.max(6, Math.min(26, Math.floor((panels ? 180 : 420) / down))),
    hasText,
  };
}

function tiles(grid: Grid, room: number): object {
  const { measure, along, series, panels } = grid;
  const { columns, tileWidth, tileHeight, hasText } = layoutOf(grid, room);
  const data = dataOf(grid);
  const { scale, marks, depth } = shading(measure, data);
  const values = data.map((datum) => ({
    ...datum,
    text: tileText(datum),
    ink: depth(datum.estimate) > 0.68 ? ON_DARK : ON_LIGHT,
  }));
  const nameSize = widestOf(labelsOf(along)) + 8;
  const slant = nameSize > tileWidth && along.numbers === undefined;
  const x = tileAxis("name", along, Math.ceil((slant ? 14 : nameSize) / tileWidth), { labelAngle: slant ? -40 : 0 });
  const extent = namesWidth(series, room) + LABEL_PADDING;
  const y = tileAxis("series", series, Math.ceil(14 / tileHeight), {
    labelLimit: Math.round(room * NAMES_SHARE),
    minExtent: extent,
    maxExtent: extent,
  });
  const legend = { title: measureTitle(measure), orient: "top", gradientLength: 240, gradientThickness: 10, ...marks };
  const shades = {
    mark: { type: "rect", stroke: PAPER, strokeWidth: hasText ? 2 : 0.5 },
    encoding: { color: { field: "estimate", type: "quantitative", scale, legend: hasText ? null : legend }, ...TIP },
  };
  const figures = {
    mark: { type: "text" },
    encoding: { text: { field: "text" }, fill: { field: "ink", type: "nominal", scale: null }, ...TIP },
  };
  const size = { width: tileWidth * along.names.length, height: tileHeight * series.names.length };
  return inPanels(values, panels, columns, {
    ...size,
    encoding: { x, y },
    layer: hasText ? [shades, figures] : [shades],
  });
}

function turned(grid: Grid): Grid {
  const points = grid.points.map((point) => ({ ...point, at: point.series ?? 0, series: point.at }));
  return { ...grid, along: grid.series, series: grid.along, points };
}

/** A tile for each pair; `series` gives the rows. It turns on its side if its figures then have room to be written in. */
export function heatMap(grid: Grid): Chart {
  const mayHaveText = grid.points.length <= MOST_WRITTEN_ROWS * 12;
  return themedChart(withFootnote(grid, mayHaveText ? dataOf(grid) : []), (room) =>
    tiles([grid, turned(grid)].find((way) => layoutOf(way, room).hasText) ?? grid, room),
  );
}
