// What all charts share: their data, labels, panels and scales.
import type { Axis } from "../../scenario/scenario.ts";
import type { Figure } from "../../stats/figure.ts";
import {
  FEW_EVENTS_MARK,
  FEW_EVENTS_NOTE,
  type FigureKind,
  formatEstimate,
  formatFigure,
  isTiny,
  oneIn,
} from "../format.ts";
import { oneLine, shortened, valueText, withUnit } from "../words.ts";
import { FONT_SIZE, type Heading, isNarrow, SERIES_COLOURS, textWidth, WIDER_FONT } from "./theme.ts";

/** Something that figures vary along: a swept path, the characters, the stages. */
export interface Dimension {
  /** Left out when the names speak for themselves. */
  readonly label?: string;
  readonly unit?: string;
  readonly names: readonly string[];
  /** Where each lies on a number line, if they all do. */
  readonly numbers?: readonly number[];
}

/** A figure, with its position in each dimension of its plot. */
export interface Point {
  readonly figure: Figure | undefined;
  readonly at: number;
  readonly series?: number;
  readonly panel?: number;
}

export interface Measure {
  readonly label: string;
  readonly unit?: string;
  readonly kind: FigureKind;
}

/** What bars, lines, stacks and heat maps are all drawn from. */
export interface Plot extends Heading {
  readonly measure: Measure;
  readonly along: Dimension;
  /** Colours, of which there are seven; in a heat map, its rows. */
  readonly series?: Dimension;
  readonly panels?: Dimension;
  readonly points: readonly Point[];
}

/** A point as a chart's data has it. The field names are fixed, whatever the scenario calls things. */
export interface Datum {
  readonly name: string;
  readonly number?: number;
  readonly series?: string;
  readonly panel?: string;
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
  readonly text: string;
  readonly tip: string;
}

const LONGEST_LABEL = 40;

/** Tooltips in a Vega viewer, and the label that screen readers and report.html show. */
export const TIP = { tooltip: { field: "tip" }, description: { field: "tip" } };

export function axisDimension({ label, unit, values, numbers }: Axis): Dimension {
  return { label, unit, names: values.map(valueText), numbers };
}

/** Short enough to draw, and all different, since a chart would merge namesakes. */
export function labelsOf(dimension: Dimension | undefined, longest = LONGEST_LABEL): string[] {
  const taken = new Set<string>();
  return (dimension?.names ?? []).map((name) => {
    const short = shortened(oneLine(name).trim(), longest);
    let label = short;
    for (let n = 2; taken.has(label); n++) label = `${short} (${n})`;
    taken.add(label);
    return label;
  });
}

export function widestOf(labels: readonly string[]): number {
  return labels.reduce((most, label) => Math.max(most, textWidth(label, FONT_SIZE)), 0);
}

/** What these labels may take in a font that is wider than the chart's own. */
export function roomFor(labels: readonly string[]): number {
  return Math.ceil(widestOf(labels) * WIDER_FONT);
}

/** Without the unit where the names carry it, as "95F" does. */
export function titleOf({ label, unit, names, numbers }: Dimension, onNumberLine = false): string | null {
  if (label === undefined) return null;
  const areBare = numbers !== undefined && names.every((name) => Number.isFinite(Number(name)));
  return onNumberLine || areBare ? withUnit({ label, unit }) : label;
}

function named({ label }: Dimension, name: string): string {
  return label === undefined ? name : `${label}: ${name}`;
}

export function panelLabels(panels: Dimension | undefined): string[] {
  return panels ? labelsOf(panels).map((name) => named(panels, name)) : [];
}

/** "Storm: heavy · Stamina: 3 · 53.1%". The page's tooltip breaks its lines at the dots. */
export function tipText(places: readonly [Dimension | undefined, number | undefined][], last: string): string {
  const where = places.flatMap(([each, at]) => (each && at !== undefined ? [named(each, each.names[at])] : []));
  return [...where, last].join(" · ");
}

/** The points that have an estimate. */
export function dataOf({ measure, along, series, panels, points }: Plot): Datum[] {
  const [names, seriesNames, panelNames] = [labelsOf(along), labelsOf(series), panelLabels(panels)];
  return points.flatMap(({ figure, ...point }) => {
    if (figure === undefined || figure.estimate === null) return [];
    const { estimate, low, high } = figure;
    const places: Parameters<typeof tipText>[0] = [
      [panels, point.panel],
      [series, point.series],
      [along, point.at],
    ];
    return {
      name: names[point.at],
      number: along.numbers?.[point.at],
      series: seriesNames[point.series ?? -1],
      panel: panelNames[point.panel ?? -1],
      estimate,
      low: low ?? estimate,
      high: high ?? estimate,
      text: formatEstimate(figure, measure.kind),
      tip: tipText(places, `${measure.label}: ${formatFigure(figure, measure.kind)}`),
    };
  });
}

/** For a chart that writes its figures out. */
export function withFootnote(heading: Heading, written: readonly { readonly text: string }[]): Heading {
  if (!written.some(({ text }) => text.endsWith(FEW_EVENTS_MARK))) return heading;
  return { ...heading, subtitle: `${heading.subtitle ?? ""} ${FEW_EVENTS_NOTE}`.trim() };
}

/** The encoding of colour by series, with its legend above the chart. */
export function seriesColour(series: Dimension | undefined, room: number): object {
  if (series === undefined) return {};
  const domain = labelsOf(series);
  const columns = Math.max(1, Math.floor((room * 0.72) / (roomFor(domain) + 30)));
  const columnPadding = 10 + roomFor(domain) - widestOf(domain);
  const legend = {
    orient: "top",
    columns,
    columnPadding,
    title: titleOf(series),
    symbolType: "square",
    symbolOpacity: 1,
    offset: 10,
  };
  return { color: { field: "series", type: "nominal", scale: { domain, range: SERIES_COLOURS }, legend } };
}

/** One view, or one for each panel in rows of `columns`. */
export function inPanels(
  values: readonly object[],
  panels: Dimension | undefined,
  columns: number,
  view: { readonly width: number; readonly [more: string]: unknown },
): object {
  if (panels === undefined) return { data: { values }, ...view };
  const labels = panelLabels(panels);
  const header = { title: null, labelLimit: view.width + 16 };
  return {
    data: { values },
    facet: { field: "panel", type: "nominal", sort: labels, header },
    columns,
    spec: view,
    resolve: { axis: { x: "independent" } },
  };
}

/** How many panels go in a row, and the size of each, for charts with two number lines. */
export function panelGrid(
  panels: Dimension | undefined,
  room: number,
): { columns: number; width: number; height: number } {
  const count = panels?.names.length ?? 1;
  const isRoomy = count === 2 || count === 4 || widestOf(panelLabels(panels)) > 170;
  const columns = Math.min(count, (isRoomy ? 2 : 3) - (isNarrow(room) ? 1 : 0));
  const width = Math.floor((room - 90 - 26 * (columns - 1)) / columns);
  return { columns, width, height: count === 1 && !isNarrow(room) ? 260 : Math.min(190, Math.round(width * 0.8)) };
}

export const PERCENT = ".8~%";

/** Some exact chance is tiny, and enough are small that a plain axis would hide them. */
export function needsLogAxis({ kind }: Measure, data: readonly Datum[]): boolean {
  const possible = data.filter(({ estimate }) => estimate > 0);
  return (
    kind === "chance" &&
    possible.some(isTiny) &&
    possible.filter(({ estimate }) => estimate < 0.01).length * 4 >= possible.length
  );
}

/** A log scale from 1 down past the least chance, marked "1 in 1,000", "1 in 1 million" and so on. */
export function logScale(data: readonly Datum[], mostMarks: number): { floor: number; scale: object; marks: object } {
  const least = data.reduce((min, { estimate }) => (estimate > 0 ? Math.min(min, estimate) : min), 1);
  const decades = Math.min(300, Math.ceil(-Math.log10(least) + 0.1));
  const needed = Math.ceil(decades / (mostMarks - 1));
  const step = needed === 1 ? 1 : Math.ceil(needed / 3) * 3;
  const values = Array.from({ length: Math.floor(decades / step) + 1 }, (_, i) => Number(`1e-${i * step}`));
  const labels = values.map((value) => (value === 1 ? "100%" : `1 in ${oneIn(value)}`));
  const labelExpr = `${JSON.stringify(labels)}[round(-log(datum.value) / LN10 / ${step})]`;
  const floor = Number(`1e-${decades}`);
  return { floor, scale: { type: "log", domain: [floor, 1], nice: false, clamp: true }, marks: { values, labelExpr } };
}

/** How an axis or a legend writes this kind of figure. */
export function numberFormat({ kind }: Measure): object {
  if (kind === "difference") return { labelExpr: "datum.value ? format(datum.value * 100, '+~g') : '0'" };
  return { format: kind === "chance" ? PERCENT : ",.8~f" };
}

export function measureTitle(measure: Measure): string {
  return withUnit(measure.kind === "difference" ? { ...measure, unit: "percentage points" } : measure);
}

/** The scale and axis for a plot's figures, with room for about `marks` labels. */
export function valueAxis(measure: Measure, data: readonly Datum[], marks: number, zero = true): object {
  const title = measureTitle(measure);
  if (needsLogAxis(measure, data)) {
    const log = logScale(data, marks);
    return {
      type: "quantitative",
      scale: log.scale,
      axis: { title: `${title} (log scale)`, domain: false, ...log.marks },
    };
  }
  const isWhole = measure.kind === "chance" && (data.some(({ high }) => high > 0.6) || data.every((d) => d.high === 0));
  return {
    type: "quantitative",
    scale: isWhole ? { domain: [0, 1] } : { zero, nice: marks },
    axis: { title, tickCount: marks, domain: false, ticks: false, ...numberFormat(measure) },
  };
}

/** The axis for a swept number or a time. Whole numbers get no marks between them. */
export function numberAxis(title: string | null, numbers: readonly number[], width: number, padding = 0): object {
  // A short, even sweep is marked at its own values.
  const isEven = numbers.every((number, i) => i < 2 || number - numbers[i - 1] === numbers[1] - numbers[0]);
  const values = isEven && numbers.length > 1 && numbers.length * 28 <= width ? [...new Set(numbers)] : undefined;
  const tickMinStep = numbers.every(Number.isInteger) ? 1 : undefined;
  const axis = {
    title,
    grid: false,
    format: ",.8~f",
    tickCount: Math.ceil(width / 50),
    tickMinStep,
    values,
    titleLimit: width,
  };
  return { type: "quantitative", scale: { zero: false, nice: false, padding }, axis };
}
