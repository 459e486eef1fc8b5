import type { Candidate, Tuning } from "../../analysis/tune/tune.ts";
import { capitalised } from "../../common/capitalised.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { heatMap } from "../charts/heat-map.ts";
import { axisDimension, dataOf, type Measure, type Plot, TIP, titleOf } from "../charts/plot.ts";
import { needsLogAxis, numberAxis, valueAxis } from "../charts/scales.ts";
import { INK, SERIES_COLOURS, themedChart } from "../charts/theme.ts";
import { paramHeader, paramValues } from "../csv.ts";
import { counted, figureCell } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import type { Chart, Csv, Report, Table } from "../report.ts";
import { paramsText } from "../words.ts";
import { cutNote, infoOf, labelOf, nounOf, table } from "./shared.ts";
import { candidatesTable, neighboursTable, shownCandidates, targetText, tuneSummary } from "./tune-summary.ts";

const MOST_ROWS = 200;
const MOST_BARS = 40;
const MOST_METRICS = 6;

/** Each candidate as a dot with its interval, the target as a dashed line, and the best picked out. */
function dots(plot: Plot, best: number | undefined, target: number, room: number): object {
  const { measure, along } = plot;
  const all = dataOf(plot);
  const isLog = needsLogAxis(measure, all);
  const data = isLog ? all.filter(({ estimate }) => estimate > 0) : all;
  const width = room - 90;
  const x = { field: "number", ...numberAxis(titleOf(along, true), along.numbers ?? [], width, 12) };
  const y = (field: string): object => ({ field, ...valueAxis(measure, data, 6, measure.kind === "chance") });
  const size = along.names.length * 8 > width ? 12 : 44;
  const aim = { data: { values: isLog && target <= 0 ? [] : [{ target }] }, encoding: { y: y("target") } };
  const layer = [
    { ...aim, mark: { type: "rule", color: INK, strokeDash: [5, 4], aria: false } },
    {
      mark: { type: "rule", opacity: 0.55, strokeWidth: 1.5, aria: false },
      encoding: { x, y: y("low"), y2: { field: "high" } },
    },
    { mark: { type: "circle", size, opacity: 1 }, encoding: { x, y: y("estimate"), ...TIP } },
    {
      data: { values: data.filter(({ number }) => number === best) },
      mark: { type: "circle", size: 130, opacity: 1, color: SERIES_COLOURS[1] },
      encoding: { x, y: y("estimate"), ...TIP },
    },
  ];
  return { data: { values: data }, width, height: 260, layer };
}

function candidatesChart(results: Tuning, candidates: readonly Candidate[]): Chart {
  const { varied, target, best } = results;
  const metric = infoOf(results, target.metric);
  const measure: Measure = { label: labelOf(results, metric), unit: metric.unit, kind: metric.kind };
  const axis = varied[varied.length - 1];
  const width = axis.values.length;
  const isSampled = candidates.some(({ method }) => method === "sample");
  const plot = {
    name: "candidates",
    title: capitalised(`${nounOf(results, metric)}, by candidate`),
    subtitle: `Target: ${targetText(results)}. Best: ${paramsText(varied, best.params)}.${isSampled ? " Those far from the target got few trials, and are rough." : ""}`,
    measure,
    along: axisDimension(axis),
    points: candidates.map((figure, at) => ({
      figure,
      at: at % width,
      series: varied.length > 1 ? Math.floor(at / width) : undefined,
    })),
  };
  if (varied.length > 1) return heatMap({ ...plot, series: axisDimension(varied[0]) });
  if (!axis.numbers)
    return barChart({
      ...plot,
      points: plot.points.slice(0, MOST_BARS),
      along: { ...plot.along, names: plot.along.names.slice(0, MOST_BARS) },
    });
  const at = axis.numbers[candidates.findIndex(({ role }) => role === "best")];
  return themedChart(plot, (room) => dots(plot, at, target.value, room));
}

/** What else the best comes to. */
function bestTable(results: Tuning): Table {
  const { best, varied } = results;
  const metrics = keyMetrics(results, [best]).slice(0, MOST_METRICS);
  const rows = metrics.map((metric) => [capitalised(metric.label), figureCell(best.metrics[metric.id], metric.kind)]);
  return {
    ...table([{ title: "Metric" }, { title: "Figure", numeric: true }], rows),
    title: paramsText(varied, best.params),
  };
}

function summaryCsv({ varied, target }: Tuning, candidates: readonly Candidate[]): Csv {
  return {
    header: [...paramHeader(varied), "metric", "estimate", "low", "high", "method", "trials", "role"],
    rows: candidates.map(({ params, estimate, low, high, method, trials, role }) => {
      return [...paramValues(varied, params), target.metric, estimate, low, high, method, trials, role];
    }),
  };
}

export function tuneReport(results: Tuning): Report {
  const candidates = shownCandidates(results);
  const listed = candidatesTable(results, candidates.slice(0, MOST_ROWS));
  const notes = [...(listed.notes ?? []), ...cutNote(listed.rows.length, candidates.length, "candidate")];
  const method =
    results.trials === 0
      ? ["Every candidate was solved exactly."]
      : [
          `The candidates were played on the same dice, and each was dropped once another was clearly better, which took ${counted(results.trials, "trial")} in all.`,
          "Intervals are 95%. A dropped candidate's figure is rough, and leans away from the target.",
        ];
  return {
    ...tuneSummary(results),
    description: results.description,
    sections: [
      {
        title: "The candidates",
        blocks: [
          candidatesChart(results, candidates),
          { ...neighboursTable(results), title: "The best and its neighbours" },
          { ...listed, notes, title: `Every candidate (${candidates.length})`, folded: true },
        ],
      },
      { title: "The best in detail", blocks: [bestTable(results)] },
      ...aboutSections(results, method),
    ],
    csv: { "summary.csv": summaryCsv(results, candidates) },
    json: results,
  };
}
