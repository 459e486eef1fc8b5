import type { Candidate, Tuning } from "../../analysis/tune/tuning.ts";
import { capitalised } from "../../common/text.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { heatMap } from "../charts/heat-map.ts";
import {
  axisDimension,
  dataOf,
  type Measure,
  needsLogAxis,
  numberAxis,
  type Plot,
  TIP,
  titleOf,
  valueAxis,
} from "../charts/plot.ts";
import { INK, SERIES_COLOURS, themedChart } from "../charts/theme.ts";
import { paramHeader, paramValues } from "../csv.ts";
import { counted, figureCell } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import type { Chart, Csv, Report, Table } from "../report.ts";
import { listed, paramsText, valueText } from "../words.ts";
import { cutNote, infoOf, labelOf, nounOf, table } from "./shared.ts";
import {
  boundsOf,
  byCost,
  candidatesTable,
  figureIn,
  goalMetrics,
  goalText,
  neighboursTable,
  shownCandidates,
} from "./tune-candidates.ts";
import { tuneSummary } from "./tune-summary.ts";

const MOST_ROWS = 200;
const MOST_BARS = 40;
const MOST_LEADERS = 12;
const MOST_METRICS = 6;

/** Each candidate as a dot with its interval, each goal as a dashed line, and the best picked out. */
function dots(plot: Plot, best: number | undefined, goals: readonly number[], room: number): object {
  const { measure, along } = plot;
  const all = dataOf(plot);
  const isLog = needsLogAxis(measure, all);
  const data = isLog ? all.filter(({ estimate }) => estimate > 0) : all;
  const width = room - 90;
  const x = { field: "number", ...numberAxis(titleOf(along, true), along.numbers ?? [], width, 12) };
  const y = (field: string): object => ({ field, ...valueAxis(measure, data, 6, measure.kind === "chance") });
  const size = along.names.length * 8 > width ? 12 : 44;
  const aim = {
    data: { values: goals.filter((target) => !isLog || target > 0).map((target) => ({ target })) },
    encoding: { y: y("target") },
  };
  const layer = [
    { ...aim, mark: { type: "rule", color: INK, strokeDash: [5, 4], aria: false } },
    {
      mark: { type: "rule", color: INK, opacity: 0.55, strokeWidth: 1.5, aria: false },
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

/** One goal's metric, by candidate: along one path, over two, or else for the leaders alone. */
function candidatesChart(results: Tuning, candidates: readonly Candidate[], id: string): Chart {
  const { varied, target, best, searched, noEffect } = results;
  const metric = infoOf(results, id);
  const goals = [...new Set([target, ...boundsOf(results)])].filter((goal) => goal.metric === id);
  const aims = listed(goals.map((goal) => goalText(results, goal)));
  const rough = candidates.some(({ method }) => method === "sample")
    ? " Those far from the target got few trials, and are rough."
    : "";
  const heading = {
    name: id === target.metric ? "candidates" : `candidates ${id}`,
    title: capitalised(`${nounOf(results, metric)}, by candidate`),
    subtitle: `Target: ${aims}.${noEffect ? "" : ` Best: ${paramsText(varied, best.params)}.`}${rough}`,
    measure: { label: labelOf(results, metric), unit: metric.unit, kind: metric.kind } satisfies Measure,
  };
  const axis = varied[varied.length - 1];
  if (varied.length > 2 || searched || (varied.length === 1 && !axis.numbers)) {
    const contenders = (role: string | undefined): Candidate[] =>
      byCost(candidates, target).filter((each) => each.role === role);
    const shown =
      varied.length > 1 || candidates.length > MOST_BARS
        ? ["best", "rival", undefined].flatMap(contenders).slice(0, MOST_LEADERS)
        : candidates;
    const names = shown.map(({ params }) => varied.map(({ path }) => valueText(params[path])).join(", "));
    return barChart({
      ...heading,
      along: { label: varied.length > 1 ? undefined : axis.label, names },
      points: shown.map((each, at) => ({ figure: figureIn(each, id), at })),
    });
  }
  const [rows, columns] = [varied[0], axis].map(({ path, values }) => {
    const positions = new Map(values.map((value, at) => [JSON.stringify(value), at]));
    return ({ params }: Pick<Candidate, "params">): number => positions.get(JSON.stringify(params[path])) ?? 0;
  });
  const plot = {
    ...heading,
    along: axisDimension(axis),
    points: candidates.map((each) => {
      return { figure: figureIn(each, id), at: columns(each), series: varied.length > 1 ? rows(each) : undefined };
    }),
  };
  if (varied.length > 1) return heatMap({ ...plot, series: axisDimension(varied[0]) });
  const values = goals.flatMap(({ value }) => value ?? []);
  return themedChart(plot, (room) => dots(plot, noEffect ? undefined : axis.numbers?.[columns(best)], values, room));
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

function summaryCsv(results: Tuning, candidates: readonly Candidate[]): Csv {
  const { varied } = results;
  const ids = goalMetrics(results);
  return {
    header: [...paramHeader(varied), "metric", "estimate", "low", "high", "method", "trials", "role"],
    rows: candidates.flatMap((each) =>
      ids.map((id) => {
        const { estimate, low, high } = figureIn(each, id);
        return [...paramValues(varied, each.params), id, estimate, low, high, each.method, each.trials, each.role];
      }),
    ),
  };
}

function methodOf({ trials, searched, subjectTo }: Tuning): string[] {
  const climbed =
    "Hill climbing from many starts picked the finalists, since there were too many candidates to play all.";
  return [
    ...(subjectTo ? [`A candidate is legal if ${listed(subjectTo)}.`] : []),
    ...(searched ? [climbed] : []),
    ...(trials === 0
      ? [`Every candidate ${searched ? "that was tried " : ""}was solved exactly.`]
      : [
          `The candidates were played on the same dice, and each was dropped once another was clearly better, which took ${counted(trials, "trial")} in all.`,
          "Intervals are 95%. A dropped candidate's figure is rough, and leans away from the target.",
        ]),
  ];
}

export function tuneReport(results: Tuning): Report {
  const candidates = shownCandidates(results);
  const all = candidatesTable(results, candidates.slice(0, MOST_ROWS));
  const notes = [...(all.notes ?? []), ...cutNote(all.rows.length, candidates.length, "candidate")];
  const title = `${results.searched ? "The finalists and the best's neighbours" : "Every candidate"} (${candidates.length})`;
  return {
    ...tuneSummary(results),
    description: results.description,
    sections: [
      {
        title: "The candidates",
        blocks: [
          ...goalMetrics(results).map((id) => candidatesChart(results, candidates, id)),
          { ...neighboursTable(results), title: results.noEffect ? "Some candidates" : "The best and its neighbours" },
          { ...all, notes, title, folded: true },
        ],
      },
      { title: results.noEffect ? "One of them in detail" : "The best in detail", blocks: [bestTable(results)] },
      ...aboutSections(results, methodOf(results)),
    ],
    csv: { "summary.csv": summaryCsv(results, candidates) },
    json: results,
  };
}
