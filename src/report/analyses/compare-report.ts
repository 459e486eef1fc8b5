import { stringify } from "yaml";
import type { ComparedCell, Comparison } from "../../analysis/compare/compare.ts";
import { isClear } from "../../analysis/measure/contrast.ts";
import { isSame } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Axis } from "../../scenario/scenario.ts";
import { clearLeader, magnitude } from "../../stats/decision.ts";
import { aboutSections } from "../about.ts";
import { heatMap } from "../charts/heat-map.ts";
import { lineChart } from "../charts/lines.ts";
import { axisDimension, type Plot } from "../charts/plot.ts";
import { paramHeader, paramValues } from "../csv.ts";
import { beforeAndAfter, figureCell, formatEstimate, formatNumber } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import { withoutFalseCertainty } from "../metrics.ts";
import type { Block, Chart, Csv, Report, Summary, Table } from "../report.ts";
import { listed, paramsText, valueText } from "../words.ts";
import { changesBlocks } from "./moves.ts";
import {
  analysisCautions,
  cutNote,
  effortText,
  gapKind,
  gapMeasure,
  labelOf,
  nounOf,
  table,
  verdictText,
  withItsUnit,
} from "./shared.ts";
import { signedBars } from "./signed-bars.ts";

const MOST_KEYS = 5;
const MOST_OTHERS = 3;
const MOST_CELLS = 20;
const HOLM_NOTE = "Verdicts are stricter than the intervals, as they allow for the number of metrics and cells (Holm).";

function sweptAxes({ axes }: Comparison): Axis[] {
  return axes.filter(({ values }) => values.length > 1);
}

/** The metrics that answer the scenario's question, then a few others that the change clearly moved. */
function leadingMetrics(results: Comparison): MetricInfo[] {
  const { cells, featured, singles } = results;
  const alone = results.metrics.filter(({ character }) => singles.includes(character ?? ""));
  const tallies = Object.fromEntries(alone.map(({ id }) => [id, { trials: 0, copies: 1, values: [], counts: [] }]));
  const figures = [cells[featured], ...cells].flatMap((cell) => [cell.original, cell.changed]);
  const wanted = keyMetrics(
    results,
    figures.map((metrics) => ({ metrics, tallies })),
  ).map(({ id }) => id);
  const compared = results.metrics.filter(({ id }) => cells.some(({ differences }) => Object.hasOwn(differences, id)));
  const keys = wanted.flatMap((id) => compared.filter((metric) => metric.id === id)).slice(0, MOST_KEYS);
  const moves = ({ id }: MetricInfo): boolean => cells.some(({ differences }) => isClear(differences[id]));
  const others = keys.some(moves) ? [] : compared.filter(moves).slice(0, MOST_OTHERS);
  return keys.length + others.length > 0 ? [...keys, ...others] : compared.slice(0, MOST_KEYS);
}

function againstText({ against }: Comparison): string {
  if (against.type === "variants") return `each variant against "${against.first}"`;
  if (against.type === "scenario") return `changed to "${against.name}"`;
  return `with ${listed(Object.entries(against.changes).map(([path, value]) => `${path} = ${valueText(value)}`))}`;
}

/** Two figures that clearly differ never read alike. */
function armTexts(
  results: Comparison,
  { original, changed, differences }: ComparedCell,
  { id, kind }: MetricInfo,
): string[] {
  const texts = [original, changed].map((arm) => formatEstimate(withoutFalseCertainty(results, arm)[id], kind));
  const isHidden = texts[0] === texts[1] && isClear(differences[id]);
  return isHidden ? beforeAndAfter(original[id].estimate ?? 0, changed[id].estimate ?? 0, kind) : texts;
}

function movement(results: Comparison, cell: ComparedCell, metric: MetricInfo): string {
  const [difference, noun] = [cell.differences[metric.id], nounOf(results, metric)];
  const [before, after] = armTexts(results, cell, metric);
  const gap = withItsUnit(difference, metric, gapKind(metric));
  if (difference.verdict === "no difference") return `There is no difference in ${noun}, which stays at ${before}.`;
  if (!isClear(difference)) return `There is no detectable difference in ${noun}: ${gap}.`;
  return `${capitalised(noun)} ${difference.estimate > 0 ? "rises" : "falls"} from ${before} to ${after}: ${gap}.`;
}

function acrossCells(results: Comparison, metric: MetricInfo): string[] {
  const cells = results.cells.filter(({ differences }) => isClear(differences[metric.id]));
  if (results.cells.length === 1) return [];
  const of = `of the ${formatNumber(results.cells.length)} cells`;
  if (cells.length === 0) return [`None ${of} shows a clear difference in ${nounOf(results, metric)}.`];
  const size = ({ differences }: ComparedCell): number => Math.abs(differences[metric.id].estimate);
  const top = cells.reduce((so, cell) => (size(cell) > size(so) ? cell : so));
  const measured = results.cells.flatMap(({ differences }) => differences[metric.id] ?? []);
  const isMost = clearLeader(measured, magnitude) === top.differences[metric.id];
  const gap = withItsUnit(top.differences[metric.id], metric, gapKind(metric));
  const where = paramsText(sweptAxes(results), top.params);
  return [
    `${capitalised(nounOf(results, metric))} clearly differs in ${formatNumber(cells.length)} ${of}, ${isMost ? "most" : "for example"} at ${where}: ${gap}.`,
  ];
}

/** One cell's figures, a metric to a row. */
function metricsTable(results: Comparison, cell: ComparedCell, metrics: readonly MetricInfo[]): Table {
  const rows = metrics.map((metric) => {
    const difference = cell.differences[metric.id];
    return [
      labelOf(results, metric),
      ...armTexts(results, cell, metric),
      figureCell(difference, gapKind(metric)),
      difference ? verdictText(difference) : "",
    ];
  });
  const figures = ["Original", "Changed", "Difference"].map((title) => ({ title, numeric: true }));
  const notes = metrics.some(({ kind }) => kind === "time")
    ? ["A time is the mean over the trials in which it happened."]
    : [];
  return table([{ title: "Metric" }, ...figures, { title: "Verdict" }], rows, notes);
}

/** One metric's figures, a cell to a row. If there are too many, those with the largest differences. */
function cellsTable(results: Comparison, metric: MetricInfo, most: number): Table {
  const axes = sweptAxes(results);
  const size = ({ differences }: ComparedCell): number => Math.abs(differences[metric.id]?.estimate ?? 0);
  const largest = new Set(results.cells.toSorted((a, b) => size(b) - size(a)).slice(0, most));
  const cells = results.cells.filter((cell) => largest.has(cell));
  const parts = cells.map((cell) => metricsTable(results, cell, [metric]));
  const rows = cells.map(({ params }, at) => [
    ...axes.map(({ path }) => valueText(params[path])),
    ...parts[at].rows[0].slice(1),
  ]);
  const notes = cutNote(cells.length, results.cells.length, "cell", "those that differ most");
  const columns = [...axes.map(({ label }) => ({ title: label })), ...parts[0].columns.slice(1)];
  return { ...table(columns, rows, notes), title: labelOf(results, metric) };
}

/** Interrupted results, without the cells that were not reached. */
function playedPart(results: Comparison): Comparison {
  const cells = results.cells.filter(({ method, trials }) => method === "exact" || trials > 0);
  if (!results.partial || cells.length === 0) return results;
  const reached = `Only ${formatNumber(cells.length)} of ${counted(results.cells.length, "cell")} got any trials.`;
  return {
    ...results,
    cells,
    featured: Math.max(0, cells.indexOf(results.cells[results.featured])),
    cautions: [...(cells.length < results.cells.length ? [reached] : []), ...results.cautions],
  };
}

function compareSummary(whole: Comparison): Summary {
  const results = playedPart(whole);
  const { cells, featured, axes, against, changes = [] } = results;
  const cell = cells[featured];
  const metrics = leadingMetrics(results);
  const here = metrics.filter(({ id }) => Object.hasOwn(cell.differences, id));
  const top = {
    title: results.name,
    cautions: [...analysisCautions(results), ...results.cautions],
    context: [againstText(results), paramsText(axes, cell.params), effortText([cell], "")].filter(Boolean).join("; "),
  };
  if (metrics.length === 0) return { ...top, answer: ["No metric had a value in both, so there is no answer."] };
  const size = ({ id, kind }: MetricInfo): number => (kind === "chance" ? Math.abs(cell.differences[id].estimate) : 0);
  const [next] = here
    .slice(1)
    .filter(({ id }) => isClear(cell.differences[id]))
    .sort((a, b) => size(b) - size(a));
  const isIdle = cells.every(({ differences }) => !Object.values(differences).some(isClear));
  const answer = [
    ...here.slice(0, 1).map((metric) => movement(results, cell, metric)),
    ...(next && (!isClear(cell.differences[here[0].id]) || size(next) > 2 * size(here[0]))
      ? [movement(results, cell, next)]
      : []),
    ...(isIdle ? ["Nor does any other figure clearly differ."] : acrossCells(results, metrics[0])),
  ];
  const lead = cells.length > 1 ? cellsTable(results, metrics[0], MOST_CELLS) : metricsTable(results, cell, metrics);
  return { ...top, answer, blocks: [...changesBlocks(against.type === "changes" ? [] : changes), lead] };
}

const MOST_BARS = 24;
const MOST_ROWS = 60;
const MOST_LINES = 7;
const MOST_SWEPT_CHARTS = 2;
/** An exact difference below this would draw no bar. */
const TOO_SMALL = 1e-6;

/** The featured cell's chances: the leading ones, then those that moved most, without those that only repeat another. */
function chancesChart(results: Comparison, leading: readonly MetricInfo[]): Chart[] {
  const { differences, params } = results.cells[results.featured];
  const size = ({ id }: MetricInfo): number => Math.abs(differences[id].estimate);
  const moved = results.metrics.filter(
    (metric) => !metric.stage && isClear(differences[metric.id]) && size(metric) > TOO_SMALL,
  );
  const all = [...leading.filter(({ id }) => differences[id]), ...moved.toSorted((a, b) => size(b) - size(a))];
  const chances = [...new Set(all)].filter(({ kind }) => kind === "chance");
  const shown = chances
    .filter(
      (metric, at) => leading.includes(metric) || !chances.slice(0, at).some((other) => size(other) === size(metric)),
    )
    .slice(0, MOST_BARS / 2);
  const [first] = all;
  const metrics = shown.length > 0 || !first ? shown : [first];
  if (metrics.length === 0) return [];
  const plot: Plot = {
    name: "differences",
    title: "What the change did",
    subtitle: results.axes.length > 0 ? `${paramsText(results.axes, params)}.` : undefined,
    measure: gapMeasure(metrics[0]),
    along: { names: metrics.map((metric) => labelOf(results, metric)) },
    points: metrics.map(({ id }, at) => ({ at, figure: differences[id] })),
  };
  return [
    signedBars(
      plot,
      metrics.map(({ id }) => isClear(differences[id])),
    ),
  ];
}

/** Lines that lie on top of each other would hide all but one, so they become one line with all their names. */
function withTwinsJoined(plot: Plot): Plot {
  const { series, points } = plot;
  if (!series) return plot;
  const shapes = series.names.map((_, line) =>
    JSON.stringify(points.filter((point) => point.series === line).map(({ at, figure }) => [at, figure?.estimate])),
  );
  const firsts = [...shapes.keys()].filter((line) => shapes.indexOf(shapes[line]) === line);
  const names = firsts.map((first) => series.names.filter((_, line) => shapes[line] === shapes[first]).join(", "));
  return {
    ...plot,
    series: { label: series.label, names },
    points: points
      .map((point) => ({ ...point, series: firsts.indexOf(point.series ?? 0) }))
      .filter((point) => point.series >= 0),
  };
}

/** One metric's difference along the two longest axes, with any others as in the featured cell. */
function sweptChart(results: Comparison, metric: MetricInfo): Chart[] {
  const [along, across, ...held] = sweptAxes(results).toSorted((a, b) => b.values.length - a.values.length);
  const lead = results.cells[results.featured].params;
  const cells = results.cells.filter(
    ({ params, differences }) => differences[metric.id] && held.every(({ path }) => isSame(params[path], lead[path])),
  );
  if (cells.length === 0) return [];
  const heading = {
    name: `difference in ${metric.id}`,
    title: `The change in ${nounOf(results, metric)}`,
    subtitle: held.length > 0 ? `${paramsText(held, lead)}.` : undefined,
    measure: gapMeasure(metric),
  };
  const figures = cells.map(({ differences }) => differences[metric.id]);
  const isLine = along.numbers !== undefined && along.values.length > 2 && (across?.values.length ?? 1) <= MOST_LINES;
  if (!isLine && (!across || cells.length <= MOST_BARS / 2)) {
    const axes = across ? [along, across] : [along];
    const names = cells
      .slice(0, 2 * MOST_BARS)
      .map(({ params }) => axes.map(({ path }) => valueText(params[path])).join(", "));
    const label = axes.map((axis) => axis.label).join(", ");
    const points = names.map((_, at) => ({ at, figure: figures[at] }));
    return [signedBars({ ...heading, along: { label, names }, points }, figures.map(isClear))];
  }
  const points = cells.map(({ params }, cell) => {
    const [at, series] = [along, across].map((axis) =>
      axis?.values.findIndex((value) => isSame(value, params[axis.path])),
    );
    return { at, series, figure: figures[cell] };
  });
  const plot = { ...heading, along: axisDimension(along), series: across && axisDimension(across), points };
  return [isLine ? lineChart(withTwinsJoined(plot)) : heatMap(plot)];
}

/** The first metric, and the next that clearly moves and does not just mirror it. */
function worthCharting({ cells }: Comparison, [first, ...rest]: readonly MetricInfo[]): MetricInfo[] {
  if (cells.length === 1 || !first) return [];
  const sizes = ({ id }: MetricInfo): string =>
    cells.map(({ differences }) => Math.abs(differences[id]?.estimate)).join();
  const moves = ({ id }: MetricInfo): boolean => cells.some(({ differences }) => isClear(differences[id]));
  return [first, ...rest.filter((metric) => moves(metric) && sizes(metric) !== sizes(first))].slice(
    0,
    MOST_SWEPT_CHARTS,
  );
}

function summaryCsv({ axes, cells, metrics }: Comparison): Csv {
  const rows = cells.flatMap(({ params, method, trials, differences, original, changed }, position) =>
    metrics
      .filter(({ id }) => Object.hasOwn(original, id))
      .map(({ id, kind, unit, label }) => {
        const { estimate, low, high, verdict, differing, varianceSaved } = differences[id] ?? {};
        const figures = [
          original[id].estimate,
          changed[id].estimate,
          estimate,
          low,
          high,
          verdict,
          differing,
          varianceSaved,
        ];
        return [position + 1, ...paramValues(axes, params), id, ...figures, method, trials, kind, unit, label];
      }),
  );
  const figures = ["original", "changed", "estimate", "low", "high", "verdict", "differing", "variance_saved"];
  return {
    header: ["cell", ...paramHeader(axes), "metric", ...figures, "method", "trials", "kind", "unit", "label"],
    rows,
  };
}

export function compareReport(results: Comparison): Report {
  const { cells, featured, against } = results;
  const cell = cells[featured];
  const leading = leadingMetrics(results);
  const all = results.metrics.filter(({ id }) => Object.hasOwn(cell.original, id));
  const swept = cells.length > MOST_CELLS ? leading.slice(0, 1) : [];
  const second: Block[] =
    against.type === "scenario"
      ? [
          {
            type: "code",
            title: against.name,
            language: "yaml",
            folded: true,
            text: stringify(against.scenario, { aliasDuplicateObjects: false }),
          },
        ]
      : [];
  const method = [
    `Differences are changed minus original (${effortText(cells, cells.length > 1 ? " a cell" : "")}).`,
    ...(cells.some((each) => each.method === "sample")
      ? [
          "Each trial was played twice on the same dice, and each interval is the 95% one of the paired difference.",
          HOLM_NOTE,
        ]
      : []),
  ];
  return {
    ...compareSummary(results),
    description: results.description,
    sections: [
      {
        title: "Cell by cell",
        blocks: [
          ...worthCharting(results, leading).flatMap((metric) => sweptChart(results, metric)),
          ...swept.map((metric) => ({ ...cellsTable(results, metric, MOST_ROWS), folded: true })),
        ],
      },
      {
        title: cells.length > 1 ? "The featured cell in detail" : "In detail",
        blocks: [
          ...chancesChart(results, leading),
          ...(cells.length > 1 ? [metricsTable(results, cell, leading)] : []),
          { ...metricsTable(results, cell, all), title: `Every metric (${all.length})`, folded: true },
        ],
      },
      { title: "The second scenario", blocks: second },
      ...aboutSections(results, method),
    ],
    csv: { "summary.csv": summaryCsv(results) },
    json: results,
  };
}
