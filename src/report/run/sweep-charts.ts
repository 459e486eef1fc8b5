import { sidesInPlay } from "../../analysis/grade.ts";
import type { About } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { barChart } from "../charts/bars.ts";
import { heatMap } from "../charts/heat-map.ts";
import { lineChart } from "../charts/lines.ts";
import { axisDimension, type Dimension, type Measure, type Plot, widestOf } from "../charts/plot.ts";
import { isTiny } from "../format.ts";
import { contestsOf, harmTo } from "../key-metrics.ts";
import { estimateOf, isDuration, nameOf, nounFor, overall, stageSuffix } from "../metrics.ts";
import type { Chart } from "../report.ts";
import { listed } from "../words.ts";
import type { Effect } from "./effects.ts";
import type { AxisRoom } from "./sweep.ts";
import { type Sweep, sliceOf } from "./sweep.ts";
import { metricTitle } from "./tables.ts";

const MOST_CHARTS = 3;
const MOST_SERIES = 6;
const MOST_BARS = 30;
const MOST_POINTS = 200;
const MOST_TILES = 50;
const MOST_PANELS = 6;

export function measureOf(metric: MetricInfo): Measure {
  const { kind, unit } = metric;
  return { kind, unit, label: kind === "chance" ? "Chance" : isDuration(metric) ? "Median" : "Mean" };
}

function chartTitle(metric: MetricInfo): string {
  return metric.kind === "chance" ? capitalised(nounFor(metric).replace(/^the /, "")) : metricTitle(metric);
}

/** Two values make no curve. */
function isNumeric({ results }: Sweep, axis: number): boolean {
  return (results.axes[axis].numbers?.length ?? 0) > 2;
}

/** One metric over up to three axes, or several metrics over one. */
function plotOf(
  sweep: Sweep,
  metrics: readonly MetricInfo[],
  rooms: readonly AxisRoom[],
  title: string,
  marks?: string,
): Plot {
  const { dimensions, cells, caveats } = sliceOf(sweep, rooms);
  const [along, across, panels] = dimensions;
  const several = metrics.length > 1;
  const points = cells.flatMap(({ cell, at }) =>
    metrics.map(({ id }, i) => ({
      figure: cell.metrics[id],
      at: at[0] ?? 0,
      series: several ? i : at[1],
      panel: at[2],
    })),
  );
  const isSampled = cells.some(({ cell }) => cell.method === "sample");
  const notes = [
    ...caveats,
    ...(metrics[0].kind === "chance"
      ? []
      : [
          `The ${measureOf(metrics[0]).label.toLowerCase()}${metrics[0].kind === "time" ? ", over the trials in which it happened" : ""}.`,
        ]),
    ...(points.some(({ figure }) => (figure?.estimate ?? null) === null) ? ["Blank where there is no figure."] : []),
    ...(isSampled ? (marks ? [`${marks} are 95% intervals.`] : []) : ["Exact."]),
  ];
  return {
    name: `sweep-${several ? metrics[0].family : metrics[0].id}${marks === "Bands" && across ? "-lines" : ""}`,
    title: `${title}, by ${listed(dimensions.flatMap((dimension) => dimension?.label ?? []))}`,
    subtitle: notes.join(" "),
    measure: measureOf(metrics[0]),
    along: along as Dimension,
    series: several ? { names: metrics.map(({ label }) => capitalised(label)) } : across,
    panels,
    points,
  };
}

/** With one swept path, kindred metrics share a chart: every side's wins; going down beside dying; all who may drown. */
function kindred(sweep: Sweep, metric: MetricInfo): { metrics: MetricInfo[]; title: string } {
  const { results } = sweep;
  const all = overall(results);
  const { down, dead } = harmTo(results, results.cells, sidesInPlay(results)[0]);
  if (down && dead && sweep.keys.includes(down) && (metric === down || metric === dead)) {
    return { metrics: [down, dead], title: "Going down and dying" };
  }
  const family = all.filter((other) => other.family === metric.family);
  const contest = contestsOf(results, results.cells).find(({ wins }) => wins.includes(metric));
  if (contest) {
    // Beside its rival's, a tiny chance would not get the log axis that shows it.
    if (results.cells.some((cell) => isTiny(cell.metrics[metric.id])))
      return { metrics: [metric], title: chartTitle(metric) };
    const { wins, undecided } = contest;
    const metrics = [...wins.slice(0, MOST_SERIES - undecided.length), ...undecided];
    return { metrics, title: `Who wins${stageSuffix(results, metric)}` };
  }
  if (metric.stage !== undefined || family.length === 1 || family.length > MOST_SERIES)
    return { metrics: [metric], title: chartTitle(metric) };
  return { metrics: family, title: familyTitle(results, family) };
}

/** "Chance that each character drowns", from "Kanuki drowns". */
export function familyTitle(about: About, family: readonly MetricInfo[]): string {
  const [first] = family;
  if (family.length === 1) return chartTitle(first);
  const each = first.character === undefined ? "each side" : "each character";
  // The name is where two labels of the family differ, though it may also be a word of the label.
  const name = nameOf(about, first) ?? "";
  const differsAt = [...first.label].findIndex((letter, i) => letter !== [...family[1].label][i]);
  const at = first.label.lastIndexOf(name, differsAt < 0 ? undefined : differsAt);
  if (name === "" || at < 0) return `${chartTitle(first)}, and the like for ${each}`;
  return chartTitle({ ...first, label: first.label.slice(0, at) + each + first.label.slice(at + name.length) });
}

function oneAxisCharts(sweep: Sweep, metrics: readonly MetricInfo[]): Chart[] {
  const [axis] = sweep.swept;
  const drawn = new Set<MetricInfo>();
  return metrics.flatMap((metric) => {
    if (drawn.has(metric)) return [];
    const group = kindred(sweep, metric);
    for (const each of group.metrics) drawn.add(each);
    if (isNumeric(sweep, axis))
      return lineChart(plotOf(sweep, group.metrics, [[axis, MOST_POINTS]], group.title, "Bands"));
    const fits = group.metrics.length * sweep.size(axis) <= MOST_BARS;
    const [shown, title] = fits ? [group.metrics, group.title] : [[metric], chartTitle(metric)];
    return barChart(plotOf(sweep, shown, [[axis, MOST_BARS]], title, "Whiskers"));
  });
}

function manyAxisCharts(sweep: Sweep, metrics: readonly MetricInfo[], effects: readonly Effect[]): Chart[] {
  const bySize = effects
    .slice(0, 3)
    .map(({ axis }) => axis)
    .sort((a, b) => sweep.size(b) - sweep.size(a) || b - a);
  const [first, second, panel] = bySize;
  // Numbers run across, and words down, where they have room.
  const breadth = (axis: number): number =>
    isNumeric(sweep, axis) ? 0 : sweep.size(axis) * widestOf(axisDimension(sweep.results.axes[axis]).names);
  const [across, down] = [first, second].sort((a, b) => breadth(a) - breadth(b));
  const panels: AxisRoom = [panel, MOST_PANELS];
  const maps = metrics.map((metric) => {
    const plot = plotOf(sweep, [metric], [[across, MOST_TILES], [down, MOST_TILES], panels], chartTitle(metric));
    return heatMap({ ...plot, series: plot.series as Dimension });
  });
  if (!isNumeric(sweep, across) || sweep.size(down) > MOST_SERIES) return maps;
  const effect = effects.find(({ axis }) => axis === down);
  const alike = effect?.change?.isKey || sweep.results.partial ? effect?.alike : effect?.measured;
  // A heat map cannot show intervals, so the foremost metric gets lines too.
  const lines = plotOf(
    sweep,
    metrics.slice(0, 1),
    [[across, MOST_POINTS], [down, MOST_SERIES, alike], panels],
    chartTitle(metrics[0]),
    "Bands",
  );
  return [maps[0], lineChart(lines), ...maps.slice(1, panel === undefined ? undefined : 2)];
}

/** The key metrics over the sweep. After the first, one that is the same in every cell is not worth a chart. */
export function sweepCharts(sweep: Sweep, effects: readonly Effect[]): Chart[] {
  const estimates = (metric: MetricInfo): number[] =>
    sweep.results.cells.flatMap((cell) => estimateOf(cell, metric) ?? []);
  const measured = sweep.keys.filter((metric) => metric.role !== "draw" && estimates(metric).length > 0);
  const varied = measured.filter((metric) => new Set(estimates(metric)).size > 1);
  const metrics = varied.length > 0 ? varied : measured.slice(0, 1);
  if (sweep.swept.length === 0 || metrics.length === 0) return [];
  if (sweep.swept.length === 1) return oneAxisCharts(sweep, metrics).slice(0, MOST_CHARTS);
  return manyAxisCharts(sweep, metrics.slice(0, MOST_CHARTS), effects);
}
