import type { Results } from "../../analysis/results.ts";
import type { Transcript } from "../../engine/replay/transcript.ts";
import { aboutSections, withWarnings } from "../about.ts";
import { counted } from "../format.ts";
import { isJourney } from "../key-metrics.ts";
import { type Block, paragraph, type Report, type Section, type Summary, type Table } from "../report.ts";
import { tacticsSection } from "../tactics.ts";
import { verdictOf } from "../verdict.ts";
import { paramsText } from "../words.ts";
import { runCsvFiles } from "./csv-files.ts";
import { type Effect, effectSentence, effectsOf } from "./effects.ts";
import { featuredBlocks } from "./featured.ts";
import { causesOfDeath, journeyBlocks } from "./journey.ts";
import { cautionsOf, methodSentences, methodText } from "./method.ts";
import { hasFigures, Sweep, wasPlayed } from "./sweep.ts";
import { sweepCharts } from "./sweep-charts.ts";
import { cellsTable, figuresTable, gridFiles, gridMetric, gridTable } from "./tables.ts";
import { sweptCurves } from "./time-charts.ts";

const MOST_ROWS = 20;
const MOST_COLUMNS = 4;
const MOST_GRID_COLUMNS = 8;
/** With more cells than this, a grid of one metric reads better than a row for each. */
const FEW_CELLS = 12;

function contextOf({ results, lead, swept }: Sweep): string {
  const method = lead.method === "exact" ? "solved exactly" : `${methodText(lead)}, seed ${results.seed}`;
  const params = paramsText(results.axes, lead.params);
  if (swept.length === 0) return params ? `${params} (${method})` : method.replace("solved", "Solved");
  return `Featured, of ${counted(results.cells.length, "cell")}: ${params} (${method})`;
}

/** Whether a terminal can hold the whole grid, one method got it all, and it has every figure that is quoted. */
function suitsGrid(sweep: Sweep, effects: readonly Effect[]): boolean {
  const { cells } = sweep.results;
  const [across, down] = sweep.swept.map((axis) => sweep.size(axis)).sort((a, b) => a - b);
  const metric = gridMetric(sweep, effects);
  return (
    cells.length > FEW_CELLS &&
    across <= MOST_GRID_COLUMNS &&
    down <= MOST_ROWS &&
    cells.every(({ method }) => method === cells[0].method) &&
    effects.every(({ change }) => !change?.isKey || change.metric === metric)
  );
}

function leadTable(sweep: Sweep, effects: readonly Effect[]): Table | undefined {
  if (sweep.keys.length === 0) return undefined;
  if (sweep.swept.length === 0) return figuresTable(sweep);
  const grid = suitsGrid(sweep, effects) ? gridTable(sweep, effects) : undefined;
  return grid ?? cellsTable(sweep, effects, MOST_ROWS, MOST_COLUMNS);
}

/** The featured cell's answer, then what the sweep changed. */
export function sweepSummary(sweep: Sweep, effects: readonly Effect[]): Summary {
  const { results, lead } = sweep;
  const top = { title: results.name, cautions: cautionsOf(results) };
  if (!wasPlayed(lead)) return { ...top, answer: ["No trial was played, so there is no answer yet."] };
  if (!hasFigures(lead)) return { ...top, answer: verdictOf(sweep).headline };
  const { headline, details } = verdictOf(sweep);
  const answer = [...headline, ...details, ...effects.map((effect) => effectSentence(sweep, effect))];
  return { ...top, context: contextOf(sweep), answer, lead: leadTable(sweep, effects) };
}

/** The top of `runReport`, for those who need no more and cannot wait for it. */
export function runSummary(results: Results): Summary {
  const sweep = new Sweep(results);
  return sweepSummary(sweep, effectsOf(sweep));
}

const MOST_LINES = 600;

/** A long trial keeps its beginning and its end. */
function abridged({ trial, lines }: Transcript): Transcript {
  if (lines.length <= MOST_LINES) return { trial, lines };
  const text = `${counted(lines.length - MOST_LINES, "line")} left out here. "lethality replay" tells them all.`;
  return { trial, lines: [...lines.slice(0, MOST_LINES / 2), { kind: "note", text }, ...lines.slice(-MOST_LINES / 2)] };
}

export function storiesSection({ stories, sides, axes, cells, featured }: Results): Section[] {
  if (stories === undefined) return [];
  const told = (title: string, transcript: Transcript): Block => ({
    type: "transcript",
    title: `${title} (trial ${transcript.trial})`,
    transcript: abridged(transcript),
  });
  const where = axes.length > 0 ? `, with ${paramsText(axes, cells[featured].params)}` : "";
  const source = cells[featured].method === "exact" ? " sampled for the purpose" : "";
  const { given } = cells[featured];
  const blocks = [
    paragraph(
      `Picked from ${counted(stories.among, "trial")}${source}${given ? `, among those in which ${given.formula} held` : ""}${where}.`,
    ),
    told("A typical trial", stories.typical),
    told(sides.length > 0 ? `The worst trial for “${sides[0].name}”` : "The worst trial", stories.worst),
  ];
  return [{ title: "Two trials, roll by roll", blocks, htmlOnly: true }];
}

const MOST_PAGE_ROWS = 60;
const MOST_OPEN_ROWS = 12;

function sweepBlocks(sweep: Sweep, effects: readonly Effect[]): Block[] {
  if (sweep.swept.length === 0 || sweep.keys.length === 0) return [];
  const table = cellsTable(sweep, effects, MOST_PAGE_ROWS);
  const grid = gridTable(sweep, effects);
  const title = `The figures for ${counted(table.rows.length, "cell")}`;
  return [
    ...sweepCharts(sweep, effects),
    ...(grid ? [grid] : []),
    ...sweptCurves(sweep, effects),
    { ...table, title, folded: table.rows.length > MOST_OPEN_ROWS },
  ];
}

function findings(sweep: Sweep, effects: readonly Effect[]): Section[] {
  const detail = [...featuredBlocks(sweep), ...(isJourney(sweep.results) ? [] : causesOfDeath(sweep))];
  return [
    { title: "The journey", blocks: journeyBlocks(sweep) },
    { title: "What the sweep changed", blocks: sweepBlocks(sweep, effects) },
    { title: sweep.swept.length > 0 ? "The featured cell in detail" : "In detail", blocks: detail },
    ...tacticsSection(sweep.results),
    ...storiesSection(sweep.results),
  ];
}

/** The report of `run`. It depends on the results alone, so stored results give the same report again. */
export function runReport(results: Results): Report {
  const sweep = new Sweep(results);
  const effects = effectsOf(sweep);
  const report = {
    ...sweepSummary(sweep, effects),
    description: results.description,
    sections: [
      ...(hasFigures(sweep.lead) ? findings(sweep, effects) : []),
      ...aboutSections(results, methodSentences(results)),
    ],
    csv: { ...runCsvFiles(results), ...gridFiles(sweep, effects) },
    json: results,
  };
  return withWarnings(report, results);
}
