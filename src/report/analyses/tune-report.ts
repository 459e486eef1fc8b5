import type { About } from "../../analysis/results.ts";
import {
  breaks,
  costOf,
  type Goal,
  isBound,
  keeps,
  metricsIn,
  spellGoal,
  type ValueGoal,
} from "../../analysis/search/goals.ts";
import type { Candidate, Tuned, Tuning } from "../../analysis/tune/schema.ts";
import { mapValues, type PlainRecord } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import { isMeasured } from "../../stats/decision.ts";
import type { Figure, Interval } from "../../stats/figure.ts";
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
import { figureCell, formatNumber, formatSignificant } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import type { Chart, Csv, Report, Summary, Table } from "../report.ts";
import { listed, paramsText, valueText } from "../words.ts";
import { analysisCautions, cutNote, heldText, infoOf, labelOf, nounOf, table, withItsUnit } from "./shared.ts";

const MOST_RIVALS = 4;
const MOST_NEIGHBOURS = 6;

/** "50%", "at most 10%", "at least 3 rounds", "as high as it can be" */
export function goalText(about: About, { metric: id, relation, value }: Goal): string {
  if (value === undefined) return `as ${relation === "max" ? "high" : "low"} as it can be`;
  const metric = infoOf(about, id);
  const amount =
    metric.kind === "chance"
      ? `${formatSignificant(value * 100, 6)}%`
      : formatSignificant(value, 6) + (metric.unit ? ` ${metric.unit}` : "");
  return { "=": "", "<=": "at most ", ">=": "at least " }[relation] + amount;
}

/** Every bound, the target included if it is one. */
function boundsOf({ target, bounds = [] }: Tuned): ValueGoal[] {
  return isBound(target) ? [target, ...bounds] : [...bounds];
}

/** The metrics that the goals are about, the target's first. */
export function goalMetrics(tuned: Tuned): string[] {
  return metricsIn({ target: tuned.target, bounds: boundsOf(tuned) });
}

function figureIn(candidate: Candidate, id: string): Figure {
  const { estimate, low, high } = candidate.metrics?.[id] ?? candidate;
  return { estimate, low, high };
}

/** Every candidate, with the best's figures from its fresh trials. */
function shownCandidates({ candidates, best, target }: Tuned): Candidate[] {
  const fresh = (id: string): Figure => {
    const { estimate, low, high } = best.metrics[id];
    return { estimate, low, high };
  };
  return candidates.map((each) => {
    if (each.role !== "best") return each;
    const metrics = each.metrics && mapValues(each.metrics, (_, id) => fresh(id));
    return { ...each, trials: best.trials, ...fresh(target.metric), metrics };
  });
}

function byCost(candidates: readonly Candidate[], target: Goal): Candidate[] {
  const measured = candidates.filter(({ estimate }) => estimate !== null);
  return measured.sort((a, b) => costOf(a as Interval, target) - costOf(b as Interval, target));
}

function rivalsOf({ candidates, target }: Tuned): Candidate[] {
  return byCost(candidates, target).filter(({ role }) => role === "rival");
}

function candidatesTable(results: Tuning, candidates: readonly Candidate[]): Table {
  const { varied, noEffect } = results;
  const metrics = goalMetrics(results).map((id) => infoOf(results, id));
  const isSampled = candidates.some(({ method }) => method === "sample");
  const rows = candidates.map((each) => [
    ...varied.map(({ path }) => valueText(each.params[path])),
    ...metrics.map(({ id, kind }) => figureCell(figureIn(each, id), kind)),
    ...(isSampled ? [each.method === "exact" ? "exact" : formatNumber(each.trials)] : []),
    ...(noEffect ? [] : [each.role ?? ""]),
  ]);
  const columns = [
    ...varied.map(({ label }) => ({ title: label })),
    ...metrics.map((metric) => ({ title: labelOf(results, metric), numeric: true })),
    ...(isSampled ? [{ title: "Trials", numeric: true }] : []),
    ...(noEffect ? [] : [{ title: "" }]),
  ];
  return { ...table(columns, rows), featured: noEffect ? -1 : candidates.findIndex(({ role }) => role === "best") };
}

/** The best, with its nearest rivals and its best neighbours, in the order of the candidates. */
function neighboursTable(results: Tuning): Table {
  const keyOf = ({ params }: { readonly params: PlainRecord }): string => JSON.stringify(params);
  const shown = shownCandidates(results);
  const beside = new Set(results.neighbours.map(keyOf));
  const neighbours = byCost(shown, results.target).filter((each) => beside.has(keyOf(each)));
  const near = new Set(
    [results.best, ...neighbours.slice(0, MOST_NEIGHBOURS), ...rivalsOf(results).slice(0, MOST_RIVALS)].map(keyOf),
  );
  return candidatesTable(
    results,
    shown.filter((each) => near.has(keyOf(each))),
  );
}

/** "the chance that Soldier wins is 66.4% (65.4–67.3%)" */
function figureClause(results: Tuning, id: string): string {
  const metric = infoOf(results, id);
  return `${nounOf(results, metric)} is ${withItsUnit(results.best.metrics[id], metric)}`;
}

function doesKeep(figure: Figure, bound: ValueGoal): boolean {
  return isMeasured(figure) && keeps(figure, bound);
}

/** Says whether the best keeps a bound. */
function boundSentence(results: Tuning, bound: ValueGoal, subject: string): string {
  const [figure, aim] = [results.best.metrics[bound.metric], goalText(results, bound)];
  if (doesKeep(figure, bound)) return `${subject}, which keeps to ${aim}.`;
  if (isMeasured(figure) && breaks(figure, bound)) return `${subject}, and should be ${aim}.`;
  const isCertainty = bound.value === 0 || (infoOf(results, bound.metric).kind === "chance" && bound.value === 1);
  const advice = isCertainty ? "only solving it exactly can" : "more trials could tell";
  return `${subject}. That does not show it to be ${aim}; ${advice}.`;
}

function noEffectSentences(results: Tuning): string[] {
  const { varied, candidates, searched } = results;
  const ids = goalMetrics(results);
  const isSame = ids.every(
    (id) => new Set(candidates.map((each) => figureIn(each, id).estimate ?? undefined)).size === 1,
  );
  const what = `${listed(varied.map(({ label }) => label))}${searched ? " that was tried" : ""}`;
  const nouns = ids.map((id) => nounOf(results, infoOf(results, id))).join(" or ");
  const everywhere = (id: string): string =>
    `${isSame ? "At every value" : "At one of them"}, ${figureClause(results, id)}`;
  const bounds = boundsOf(results);
  return [
    isSame
      ? `No value of ${what} changes ${nouns}, so none helps. Vary something else.`
      : `No value of ${what} clearly changes ${nouns}, so none helps as far as these trials show.`,
    ...(isBound(results.target) ? [] : [`${everywhere(results.target.metric)}.`]),
    ...bounds.map((bound) => boundSentence(results, bound, everywhere(bound.metric))),
  ];
}

/** The best, and its figure for the target. */
function verdictSentence(results: Tuning): string {
  const { best, target, bounds, varied, outcome, partial, candidates, searched } = results;
  const [where, aim, figure] = [
    paramsText(varied, best.params),
    goalText(results, target),
    figureClause(results, target.metric),
  ];
  const played = counted(searched?.tried ?? candidates.filter(({ estimate }) => estimate !== null).length, "candidate");
  if (partial) return `Of the ${played} played so far, the best is ${where}, where ${figure}.`;
  const theBounds = boundsOf(results).length > 1 ? "all the bounds" : "the bound";
  // Each of several bounds has a sentence of its own, and the first may not be the one that is missed.
  const figureAfter = bounds && isBound(target) ? "" : `, where ${figure}`;
  if (outcome === "unreachable") {
    const goal = bounds ? `keep ${theBounds}` : `reach ${isBound(target) ? "a figure of " : ""}${aim}`;
    const none = searched ? `None of the ${played} tried can ${goal}` : `The range cannot ${goal}`;
    return `${none}. The closest is ${where}${figureAfter}.`;
  }
  if (outcome === "undecided") {
    const guess = `best guess is ${where}${figureAfter}`;
    if (bounds) return `No candidate was shown to keep ${theBounds}. The ${guess}.`;
    return isBound(target) ? boundSentence(results, target, `The ${guess}`) : `The ${guess}.`;
  }
  const found = searched ? " found" : "";
  if (isBound(target) && !bounds) return `The closest${found} that keeps to ${aim} is ${where}. There ${figure}.`;
  const within = bounds ? ` that keeps ${theBounds}` : "";
  if (target.value === undefined) return `The best${found}${within} is ${where}. There ${figure}.`;
  return `The closest${found} to ${goalText(results, { ...target, relation: "=" })}${within} is ${where}. There ${figure}.`;
}

/** Whether all the candidates keep the one bound that was asked, so that the range stops short of its limit. */
export function stopsShort(tuned: Tuned): boolean {
  const { target, outcome, bounds, searched } = tuned;
  if (!isBound(target) || bounds || searched || outcome !== "met") return false;
  return shownCandidates(tuned).every((each) => doesKeep(each, target));
}

function rivalSentences(results: Tuning): string[] {
  const { varied, best, target, candidates, outcome } = results;
  const rivals = rivalsOf(results);
  if (rivals.length === 0) return [];
  const names = rivals.slice(0, MOST_RIVALS).map(({ params }) => {
    const values = varied.map(({ path }) => valueText(params[path]));
    return values.length > 1 ? `(${values.join(", ")})` : values[0];
  });
  const more = rivals.length > MOST_RIVALS ? [`${formatNumber(rivals.length - MOST_RIVALS)} more`] : [];
  const field = varied.length > 1 ? "The values" : `${varied[0].label}:`;
  const who = `${capitalised(field)} ${listed([...names, ...more])}`;
  const raced = candidates.find(({ role }) => role === "best");
  if (rivals.every(({ estimate }) => estimate === raced?.estimate))
    return [`${who} gave the same figure${best.method === "exact" ? "" : " on the same dice"}.`];
  if (rivals.every(({ method }) => method === "exact") && best.method === "exact")
    return [`${who} came just as close.`];
  const count = boundsOf(results).length;
  const too = count > 0 && outcome !== "unreachable" ? ` and keep the bound${count > 1 ? "s" : ""} too` : "";
  const doubt = isBound(target) ? "closer" : target.relation === "=" ? "as close" : "better";
  return [`${who} may be ${doubt}${too}; more trials could tell.`];
}

function tuneSentences(results: Tuning): string[] {
  const { bounds, partial, searched, noEffect } = results;
  if (noEffect) return noEffectSentences(results);
  const kept = (bounds ? boundsOf(results) : []).map((bound) =>
    boundSentence(results, bound, capitalised(figureClause(results, bound.metric))),
  );
  if (partial) return [verdictSentence(results)];
  return [
    verdictSentence(results),
    ...kept,
    ...(searched
      ? [`The search tried ${counted(searched.tried, "candidate")}, so a better one may be among the rest.`]
      : []),
    ...rivalSentences(results),
    ...(stopsShort(results) ? ["Every candidate keeps the bound, so its limit lies outside the range."] : []),
  ];
}

export function effortInAll({ trials }: Pick<Tuning, "trials">): string {
  return trials === 0 ? "solved exactly" : `${counted(trials, "trial")} in all`;
}

function tuneSummary(results: Tuning): Summary {
  const { candidates, target, bounds = [], searched, subjectTo } = results;
  const count = counted(searched?.of ?? candidates.length, subjectTo ? "legal candidate" : "candidate");
  const goals = listed([target, ...bounds].map(spellGoal));
  return {
    title: results.name,
    cautions: [...analysisCautions(results), ...heldText(results, results.held)],
    context: `${searched?.orMore ? "over " : ""}${count} for ${goals}; ${effortInAll(results)}`,
    answer: tuneSentences(results),
    blocks: [neighboursTable(results)],
  };
}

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
          "The best's figures are from fresh trials, which had no part in the choice.",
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
