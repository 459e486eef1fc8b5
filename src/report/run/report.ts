import type { Results } from "../../analysis/results.ts";
import { counted } from "../../common/text.ts";
import type { Transcript } from "../../engine/replay/transcript.ts";
import { aboutSections, withWarnings } from "../about.ts";
import { isJourney } from "../key-metrics.ts";
import type { Chart } from "../report.ts";
import { type Block, paragraph, type Report, type Section } from "../report.ts";
import { paramsText } from "../words.ts";
import { fallsChart, fallsTable, usesTable } from "./account.ts";
import { PAGE_ROOM } from "./answer.ts";
import { runCsvFiles } from "./csv-files.ts";
import { type Effect, effectsOf } from "./effects.ts";
import { featuredBlocks, oddsChart } from "./featured.ts";
import { journeyBlocks } from "./journey.ts";
import { methodSentences } from "./method.ts";
import { sweepSummary } from "./summary.ts";
import { hasFigures, Sweep } from "./sweep.ts";
import { sweepCharts } from "./sweep-charts.ts";
import { cellsTable, gridFiles } from "./tables.ts";
import { sweptCurves } from "./time-charts.ts";

const MOST_LINES = 600;

/** A long trial keeps its beginning and its end. */
function abridged({ trial, lines }: Transcript): Transcript {
  if (lines.length <= MOST_LINES) return { trial, lines };
  const text = `${counted(lines.length - MOST_LINES, "line")} left out here. "lethality replay" tells them all.`;
  return { trial, lines: [...lines.slice(0, MOST_LINES / 2), { kind: "note", text }, ...lines.slice(-MOST_LINES / 2)] };
}

function storiesSection({ stories, sides, axes, cells, featured }: Results): Section[] {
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

export function sweepBlocks(sweep: Sweep, effects: readonly Effect[], charts: readonly Chart[]): Block[] {
  if (sweep.swept.length === 0 || sweep.keys.length === 0) return [];
  const table = cellsTable(sweep, effects, MOST_PAGE_ROWS);
  return [
    ...charts,
    ...sweptCurves(sweep, effects),
    { ...table, title: `The figures for ${counted(table.rows.length, "cell")}`, folded: true },
  ];
}

/** The sheet for the table has one or two charts, and the rest are in the appendix. */
function findings(sweep: Sweep, effects: readonly Effect[]): { onSheet: Chart[]; sections: Section[] } {
  const { results, swept, styles } = sweep;
  const [first, ...others] = sweepCharts(sweep, effects);
  const falls = [...fallsChart(sweep, "down"), ...fallsChart(sweep, "dead")];
  const odds = swept.length === 0 || styles.length > 0 ? oddsChart(sweep) : [];
  const onSheet = first ? [first] : [...odds, ...falls].slice(0, 2);
  const later = (charts: readonly Chart[]): Chart[] => charts.filter((chart) => !onSheet.includes(chart));
  const uses = usesTable(sweep).map((table) => ({ ...table, title: "What each character used" }));
  const unused = (results.unused ?? []).map(({ text }) => text);
  const sections: Section[] = [
    { title: "What the sweep changed", blocks: sweepBlocks(sweep, effects, others) },
    {
      title: "What never happened",
      blocks: unused.length > PAGE_ROOM.notices ? [{ type: "list", items: unused }] : [],
    },
    { title: "The account", blocks: [...later(falls), ...uses, ...fallsTable(sweep)] },
    { title: "The journey", blocks: isJourney(results) ? journeyBlocks(sweep) : [] },
    {
      title: swept.length > 0 ? "The featured cell in detail" : "In detail",
      blocks: [...later(odds), ...featuredBlocks(sweep)],
    },
    ...storiesSection(results),
  ];
  return { onSheet, sections };
}

/** The report of `run`. It depends on the results alone, so stored results give the same report again. */
export function runReport(results: Results): Report {
  const sweep = new Sweep(results);
  const effects = effectsOf(sweep);
  const summary = sweepSummary(sweep, PAGE_ROOM, ["FILE"], effects);
  const { onSheet = [], sections = [] } = hasFigures(sweep.lead) ? findings(sweep, effects) : {};
  const report = {
    ...summary,
    blocks: [...(summary.blocks ?? []), ...onSheet],
    description: results.description,
    sections: [...sections, ...aboutSections(results, methodSentences(results))],
    csv: { ...runCsvFiles(results), ...gridFiles(sweep, effects) },
    json: results,
  };
  return withWarnings(report, results);
}
