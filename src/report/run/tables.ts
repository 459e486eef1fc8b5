import { capitalised, counted } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Figure } from "../../stats/figure.ts";
import {
  compact,
  figureCell,
  figureNotes,
  formatEstimate,
  formatSignificant,
  inWholePoints,
  roundedUp,
  usualRangeOf,
} from "../format.ts";
import type { Figures } from "../metrics.ts";
import { isDuration } from "../metrics.ts";
import { PIVOT_FILE, type Pivot, type PivotAxis, pivotCsv, pivotTable } from "../pivot.ts";
import type { Column, Report, Table, TableCell } from "../report.ts";
import { positionsOf, spread, unitAfter, valueText, withUnit } from "../words.ts";
import type { Effect } from "./effects.ts";
import { methodsDiffer, methodText } from "./method.ts";
import type { Sweep } from "./sweep.ts";

const MOST_METRIC_COLUMNS = 5;
const FEW_METRIC_COLUMNS = 3;

export function metricTitle(metric: MetricInfo): string {
  return capitalised(withUnit(metric));
}

export function timeNotes(metrics: readonly MetricInfo[]): string[] {
  const median = "A duration is the median, with the range of nine trials in ten";
  if (metrics.some(({ kind }) => kind === "time")) return [`${median}, among those in which the thing happened.`];
  return metrics.some(isDuration) ? [`${median}.`] : [];
}

/** A figure with its interval, or a duration with its usual range. */
export function runCell(metric: MetricInfo, figure: Figure | undefined): TableCell {
  if (!figure?.quantiles || !isDuration(metric)) return figureCell(figure, metric.kind);
  const { estimate, low, high } = usualRangeOf(figure);
  const [text, from, to] = [estimate, low, high].map((value) => formatSignificant(value ?? 0, 3));
  return from === to ? text : { text, aside: `(${from} to ${to})` };
}

/** Beside styles, which are sure to about 2 points, every chance is told in whole points. */
export function asTold(
  { styles }: Sweep,
  figure: Figure,
  { kind }: Pick<MetricInfo, "kind"> = { kind: "chance" },
): Figure {
  return styles.length > 0 && kind === "chance" ? inWholePoints(figure) : figure;
}

/** An estimate alone, for a table with a note on how sure they all are. */
export function briefCell(metric: MetricInfo, figure: Figure | undefined): string {
  if (isDuration(metric) && figure?.quantiles) return formatSignificant(figure.estimate ?? 0, 3);
  return compact(formatEstimate(figure && { ...figure, fewEvents: undefined }, metric.kind));
}

/** A chance of the answer, which says in one closing sentence how sure they all are. */
export function chanceText(sweep: Sweep, figure: Figure | undefined): string {
  return formatEstimate(figure && { ...asTold(sweep, figure), fewEvents: undefined }, "chance");
}

/** All cells if they fit. Otherwise a line of cells for each path: the one that its sentence quotes. */
function cellsToShow(sweep: Sweep, effects: readonly Effect[], most: number): number[] {
  const { results, swept, featured } = sweep;
  if (results.cells.length <= most) return positionsOf(results.cells);
  const each = Math.max(3, Math.floor(most / swept.length));
  const lines = effects.flatMap(({ axis, change }) => [
    ...spread(change?.gap.line ?? sweep.line(featured, axis), each, sweep.valueAt(featured, axis)),
    ...(change ? [change.gap.least, change.gap.most] : []),
  ]);
  return [...new Set([featured, ...lines])].sort((a, b) => a - b);
}

/** A row for each cell, up to about `most`, and a column for each key metric, those that the sentences quote before all. */
export function cellsTable(sweep: Sweep, effects: readonly Effect[], most: number, isBrief = false): Table {
  const { results, keys } = sweep;
  const axes = sweep.swept.map((axis) => results.axes[axis]);
  const quoted = effects.flatMap(({ change }) => (change?.isKey ? [change.metric] : []));
  const wanted = [...new Set([...quoted, ...keys])].slice(0, isBrief ? FEW_METRIC_COLUMNS : MOST_METRIC_COLUMNS);
  const metrics = keys.filter((metric) => wanted.includes(metric));
  const shown = cellsToShow(sweep, effects, most);
  const withMethod = methodsDiffer(results);
  const columns: Column[] = [
    ...axes.map(({ label }) => ({ title: label })),
    ...metrics.map((metric) => ({ title: metricTitle(metric), numeric: true })),
    ...(withMethod ? [{ title: "Method", numeric: true }] : []),
  ];
  const rows = shown.map((position): TableCell[] => {
    const cell = results.cells[position];
    return [
      ...axes.map(({ path }) => valueText(cell.params[path])),
      ...metrics.map((metric) => (isBrief ? briefCell : runCell)(metric, cell.metrics[metric.id])),
      ...(withMethod ? [methodText(cell)] : []),
    ];
  });
  const margin = marginNotes(
    results.cells,
    metrics.filter(({ kind }) => kind === "chance"),
  );
  const which = axes.length > 1 ? ", along one line for each path" : "";
  const rest = `These are ${shown.length} of ${counted(results.cells.length, "cell")}${which}; summary.csv has them all.`;
  const medians = metrics.some(isDuration) ? ["Durations are medians."] : [];
  const notes = [
    ...figureNotes(rows),
    ...(isBrief ? [...margin, ...medians] : timeNotes(metrics)),
    ...(shown.length < results.cells.length ? [rest] : []),
  ];
  return { type: "table", columns, rows, featured: shown.indexOf(sweep.featured), notes };
}

/** The widest interval of these metrics, which are all chances or all not. */
export function marginNotes(cells: readonly Figures[], metrics: readonly MetricInfo[]): string[] {
  const margin = cells
    .flatMap((cell) => metrics.map(({ id }) => cell.metrics[id]))
    .reduce((most, figure) => {
      const { estimate = null, low = null, high = null } = figure ?? {};
      return estimate === null || low === null || high === null
        ? most
        : Math.max(most, high - estimate, estimate - low);
    }, 0);
  if (margin === 0) return [];
  const isChance = metrics[0].kind === "chance";
  const { value } = roundedUp(isChance ? margin * 100 : margin);
  const unit = isChance ? (value === 1 ? " point" : " points") : unitAfter(metrics[0]);
  return [`${isChance ? "Chances" : "Figures"} are sure to ${formatSignificant(value, 1)}${unit}.`];
}

/** The key metric that the first sentence on the sweep quotes. */
export function gridMetric({ keys }: Sweep, effects: readonly Effect[]): MetricInfo | undefined {
  return effects.find(({ change }) => change?.isKey)?.change?.metric ?? keys[0];
}

/** The longer path runs down. */
function pivotOf(sweep: Sweep, metric: MetricInfo): Pivot {
  const { results, swept, featured } = sweep;
  const [across, down] = swept.toSorted((a, b) => sweep.size(a) - sweep.size(b));
  const axisOf = (axis: number): PivotAxis => ({
    label: results.axes[axis].label,
    names: results.axes[axis].values.map(valueText),
    featured: sweep.valueAt(featured, axis),
  });
  const figure = (row: number, column: number): Figure | undefined =>
    results.cells[sweep.moved(sweep.moved(featured, down, row), across, column)].metrics[metric.id];
  return {
    subject: metricTitle(metric),
    down: axisOf(down),
    across: axisOf(across),
    text: (row, column) => compact(formatEstimate(figure(row, column), metric.kind)),
    value: (row, column) => figure(row, column)?.estimate,
  };
}

/** One metric, rows by columns, if just two paths are swept. */
export function gridTable(sweep: Sweep, effects: readonly Effect[]): Table | undefined {
  const metric = gridMetric(sweep, effects);
  if (sweep.swept.length !== 2 || metric === undefined) return undefined;
  const table = pivotTable(pivotOf(sweep, metric));
  const notes = [
    ...marginNotes(sweep.results.cells, [metric]),
    ...figureNotes(table.rows),
    ...(isDuration(metric) ? ["Each is the median."] : []),
  ];
  return { ...table, notes: [...notes, ...(table.notes ?? [])] };
}

export function gridFiles(sweep: Sweep, effects: readonly Effect[]): Report["csv"] {
  const metric = gridMetric(sweep, effects);
  return sweep.swept.length === 2 && metric ? { [PIVOT_FILE]: pivotCsv(pivotOf(sweep, metric)) } : {};
}
