import { type Goal, spellGoal } from "../../analysis/search/goals.ts";
import type { TableEntry, TuningTable } from "../../analysis/tune/schema.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { Axis } from "../../scenario/scenario.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { SERIES_COLOURS } from "../charts/theme.ts";
import { paramHeader, paramValues } from "../csv.ts";
import { figureCell, formatNumber } from "../format.ts";
import { PIVOT_FILE, type Pivot, type PivotAxis, pivotCsv, pivotTable } from "../pivot.ts";
import type { Chart, Csv, Report, Summary, Table } from "../report.ts";
import { listed, valueText } from "../words.ts";
import { analysisCautions, cutNote, heldText, infoOf, labelOf, nounOf, table } from "./shared.ts";
import { effortInAll, goalMetrics, goalText, stopsShort } from "./tune-report.ts";

const MOST_ROWS = 200;
const MOST_BARS = 40;
/** What follows an entry, or stands for it, and what that means. */
const MARKS = {
  none: { sign: "–", meaning: "no value in the range meets the goals" },
  flat: { sign: "any", meaning: "no value in the range was seen to make a difference, and the goals are met" },
  unsure: { sign: "?", meaning: "the best guess: it was not shown to keep the bounds" },
  short: { sign: "+", meaning: "every value keeps the bound, so its limit lies outside the range" },
};

function markOf(entry: TableEntry): keyof typeof MARKS | undefined {
  if (entry.outcome === "unreachable") return "none";
  if (entry.outcome === "undecided") return "unsure";
  if (entry.noEffect) return entry.outcome === "met" ? "flat" : "none";
  return stopsShort(entry) ? "short" : undefined;
}

/** "7", "3, 2", "12+", or a mark alone where there is no answer. */
function entryText({ varied }: TuningTable, entry: TableEntry | undefined): string {
  if (!entry) return "";
  const mark = markOf(entry);
  if (mark === "none" || mark === "flat") return MARKS[mark].sign;
  return varied.map(({ path }) => valueText(entry.best.params[path])).join(", ") + (mark ? MARKS[mark].sign : "");
}

function markNotes({ tunings }: TuningTable): string[] {
  const meanings = [...new Set(tunings.flatMap((entry) => markOf(entry) ?? []))].map(
    (mark) => `“${MARKS[mark].sign}” means that ${mark === "unsure" ? "it is " : ""}${MARKS[mark].meaning}.`,
  );
  const flat = tunings.filter(({ noEffect, best }) => noEffect && best.method === "sample").length;
  const doubt = `In ${counted(flat, "tuning")} no value clearly made a difference; more trials could tell.`;
  return flat > 0 ? [...meanings, doubt] : meanings;
}

/** A column of presets is headed "Foe" and holds "Street thug", not "Foe's Preset" and "street-thug". */
function inRulebookWords({ path, label, values }: Axis): PivotAxis {
  const names = values.map(valueText);
  if (!/^characters\..+\.preset$/.test(path)) return { label, names };
  return { label: label.replace(/'s Preset$/, ""), names: names.map((name) => capitalised(name.replaceAll("-", " "))) };
}

/** The levels go across, or else the last of several paths. All the rest go down. */
function pivotOf(results: TuningTable): Pivot & { readonly outer: readonly PivotAxis[] } {
  const { each, levels, tunings, varied } = results;
  const subject = listed(varied.map(({ label }) => label));
  const axes: PivotAxis[] = each.map(inRulebookWords);
  const lone = { label: "Answer", names: [subject] };
  const across =
    levels.length > 0 ? { label: "Target", names: levels.map(capitalised) } : (axes.length > 1 && axes.pop()) || lone;
  const down = {
    label: listed(axes.map(({ label }) => label)),
    names: axes.reduce(
      (so, { names }) => so.flatMap((start) => names.map((name) => (start ? `${start}, ${name}` : name))),
      [""],
    ),
  };
  const entryAt = (row: number, column: number): TableEntry | undefined => tunings[row * across.names.length + column];
  const text = (row: number, column: number): string => entryText(results, entryAt(row, column));
  const value = (row: number, column: number): string | number => {
    const shown = text(row, column);
    return shown !== "" && Number.isFinite(Number(shown)) ? Number(shown) : shown;
  };
  return { subject, down, across, text, value, outer: axes };
}

/** The table for a page of a rulebook, with a column for each path that goes down. */
function answersTable(results: TuningTable): Table {
  const pivot = pivotOf(results);
  const { outer, across, subject, down } = pivot;
  const whole = pivotTable(pivot);
  const namesOf = (row: number): string[] =>
    outer.map(({ names }, at) => {
      const inner = outer.slice(at + 1).reduce((product, axis) => product * axis.names.length, 1);
      return names[Math.floor(row / inner) % names.length];
    });
  const isByPath = results.levels.length === 0 && results.each.length > 1;
  return {
    ...whole,
    title: isByPath ? `${subject}, by ${across.label} (across)` : subject,
    columns: [...outer.map(({ label }) => ({ title: label })), ...whole.columns.slice(1)],
    rows: whole.rows.map(([name, ...entries]) => [...namesOf(down.names.indexOf(name as string)), ...entries]),
    notes: [...markNotes(results), ...(whole.notes ?? [])],
  };
}

/** "Hard: the chance that Party wins is at least 75%." */
function goalSentences(results: TuningTable): string[] {
  const { tunings, levels } = results;
  const clause = (goal: Goal): string =>
    `${nounOf(results, infoOf(results, goal.metric))} is ${goal.relation === "=" ? "closest to " : ""}${goalText(results, goal)}`;
  return tunings.slice(0, Math.max(1, levels.length)).map(({ level, target, bounds = [] }) => {
    return `${level ? capitalised(level) : "The goal"}: ${listed([target, ...bounds].map(clause))}.`;
  });
}

/** The entries that are plain numbers, if a single number was varied. */
function numbersOf(results: TuningTable): (number | undefined)[] {
  const [{ path }, other] = results.varied;
  return results.tunings.map((entry) => {
    const value = entry.best.params[path];
    return typeof value === "number" && !other && !["none", "flat"].includes(markOf(entry) ?? "") ? value : undefined;
  });
}

function tableVerdict(results: TuningTable): string {
  const { tunings, varied } = results;
  const numbers = numbersOf(results).filter((number) => number !== undefined);
  const met = tunings.filter((entry) => markOf(entry) !== "none").length;
  const subject = listed(varied.map(({ label }) => label));
  const cases = met === tunings.length ? "every case" : `${met} of ${counted(tunings.length, "case")}`;
  if (met === 0) return `No value of ${subject} in the range meets the goal in any case.`;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const span =
    numbers.length === 0
      ? ""
      : least === most
        ? `, and it is always ${least}`
        : `, and it runs from ${least} to ${most}`;
  return `${subject} has an answer in ${cases}${span}.`;
}

function answersChart(results: TuningTable): Chart[] {
  const { down, across, subject } = pivotOf(results);
  const points = numbersOf(results).flatMap((estimate, entry) => {
    const [at, series] = [Math.floor(entry / across.names.length), entry % across.names.length];
    return estimate === undefined ? [] : { at, series, figure: { estimate, low: estimate, high: estimate } };
  });
  if (points.length === 0 || points.length > MOST_BARS || across.names.length > SERIES_COLOURS.length) return [];
  const plot = {
    name: "answers",
    title: `${subject} that meets the goal`,
    measure: { label: subject, kind: "mean" },
    points,
  } as const;
  return [
    barChart({
      ...plot,
      along: down.label ? down : { names: [subject] },
      series: across.names.length > 1 ? across : undefined,
    }),
  ];
}

function tuneTableSummary(results: TuningTable): Summary {
  const { tunings } = results;
  return {
    title: results.name,
    cautions: [...analysisCautions(results), ...heldText(results, results.held)],
    context: effortInAll(results),
    answer: [tableVerdict(results), ...goalSentences(results)],
    blocks: [answersTable(results), ...answersChart(results)],
    notices: tunings.some(({ searched }) => searched)
      ? ["The candidates were searched, so each is the best found."]
      : [],
  };
}

function metricsOf({ tunings }: TuningTable): string[] {
  return [...new Set(tunings.flatMap(goalMetrics))];
}

function figuresTable(results: TuningTable): Table {
  const { each, levels, varied, tunings } = results;
  const metrics = metricsOf(results).map((id) => infoOf(results, id));
  const rows = tunings
    .slice(0, MOST_ROWS)
    .map(({ params, level, best, outcome }) => [
      ...each.flatMap((axis) => inRulebookWords({ ...axis, values: [params[axis.path]] }).names),
      ...(level ? [capitalised(level)] : []),
      ...varied.map(({ path }) => valueText(best.params[path])),
      ...metrics.map(({ id, kind }) => figureCell(best.metrics[id], kind)),
      best.method === "exact" ? "exact" : formatNumber(best.trials),
      outcome,
    ]);
  const columns = [
    ...each.map((axis) => ({ title: inRulebookWords(axis).label })),
    ...(levels.length > 0 ? [{ title: "Target" }] : []),
    ...varied.map(({ label }) => ({ title: label })),
    ...metrics.map((metric) => ({ title: labelOf(results, metric), numeric: true })),
    { title: "Trials", numeric: true },
    { title: "Outcome" },
  ];
  return table(columns, rows, cutNote(rows.length, tunings.length, "tuning"));
}

function summaryCsv({ each, varied, tunings }: TuningTable): Csv {
  const ends = ["metric", "estimate", "low", "high", "method", "trials", "outcome"];
  return {
    header: [...paramHeader(each), "level", "goals", ...paramHeader(varied), ...ends],
    rows: tunings.flatMap((entry) => {
      const { params, level, target, bounds = [], best, outcome } = entry;
      const goals = [target, ...bounds].map(spellGoal).join("; ");
      const where = [...paramValues(each, params), level, goals, ...paramValues(varied, best.params)];
      return goalMetrics(entry).map((id) => {
        const { estimate, low, high } = best.metrics[id];
        return [...where, id, estimate, low, high, best.method, best.trials, outcome];
      });
    }),
  };
}

export function tuneTableReport(results: TuningTable): Report {
  const method =
    results.trials === 0
      ? ["Every candidate was solved exactly."]
      : ["Each entry was tuned by itself, on the same dice. Its figures are from fresh trials, with 95% intervals."];
  method.push("Under a bound, an entry is the value closest to it that clearly keeps it.");
  return {
    ...tuneTableSummary(results),
    description: results.description,
    sections: [{ title: "The figures behind it", blocks: [figuresTable(results)] }, ...aboutSections(results, method)],
    csv: { "summary.csv": summaryCsv(results), [PIVOT_FILE]: pivotCsv(pivotOf(results)) },
    json: results,
  };
}
