import { stringify } from "yaml";
import type { Comparison } from "../../analysis/compare/compare.ts";
import type { Matchups } from "../../analysis/matchups/schema.ts";
import type { Contrast, Difference } from "../../analysis/measure/contrast.ts";
import type { About } from "../../analysis/results.ts";
import type { Sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import type { Tactics } from "../../analysis/tactics/schema.ts";
import type { LeverSearch, Tuning, TuningTable } from "../../analysis/tune/schema.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Figure } from "../../stats/figure.ts";
import { type Filtered, givenCautions } from "../about.ts";
import type { Measure } from "../charts/plot.ts";
import {
  type FigureKind,
  figureNotes,
  formatEstimate,
  formatInterval,
  formatNumber,
  formatSignificant,
} from "../format.ts";
import { type Names, nounFor, phraseOf, stageSuffix } from "../metrics.ts";
import type { Block, Column, Table, TableCell } from "../report.ts";
import { paramsText, pluginCautions, unitAfter } from "../words.ts";

type Effort = { readonly method: "sample" | "exact"; readonly trials: number };

export function infoOf({ metrics }: Names, id: string): MetricInfo {
  return metrics.find((metric) => metric.id === id) ?? { id, family: id, kind: "mean", label: id };
}

/** "Kanuki wins", or with a stage, "Kanuki drowns (ford)". */
export function labelOf(about: Names, metric: MetricInfo): string {
  return capitalised(phraseOf(about, metric)) + stageSuffix(about, metric);
}

/** "the chance that Kanuki wins", "the mean of Kanuki's Health" */
export function nounOf(about: About, metric: MetricInfo): string {
  return nounFor({ ...metric, label: phraseOf(about, metric) + stageSuffix(about, metric) });
}

export function gapKind({ kind }: Pick<MetricInfo, "kind">): FigureKind {
  return kind === "chance" ? "difference" : "change";
}

export function gapMeasure(metric: MetricInfo): Measure {
  return { label: "Change", unit: metric.unit, kind: gapKind(metric) };
}

/** A figure with its interval and, for a mean, its unit. */
export function withItsUnit(figure: Figure, metric: MetricInfo, kind: FigureKind = metric.kind): string {
  const interval = formatInterval(figure, kind);
  return (
    formatEstimate(figure, kind) +
    (metric.kind === "chance" ? "" : unitAfter(metric)) +
    (interval ? ` (${interval})` : "")
  );
}

export function verdictText({ verdict }: Difference): string {
  return verdict === "no detectable difference" ? "none detectable" : verdict === "no difference" ? "same" : verdict;
}

export function table(
  columns: readonly Column[],
  rows: readonly (readonly TableCell[])[],
  notes: string[] = [],
): Table {
  const margin = "The intervals are in the report.";
  return { type: "table", columns, rows, notes: [...figureNotes(rows), ...notes], margin };
}

/** "solved exactly", "10,000 trials each" */
export function effortText(parts: readonly Effort[], each = " each"): string {
  const counts = parts.filter(({ method }) => method === "sample").map(({ trials }) => trials);
  if (counts.length === 0) return "solved exactly";
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const trials = `${fewest === most ? "" : `${formatNumber(fewest)} to `}${counted(most, "trial")}${each}`;
  return counts.length < parts.length ? `${parts.length - counts.length} solved exactly, the rest ${trials}` : trials;
}

/** Says which cell of a swept scenario an analysis is about. */
export function heldText({ axes }: About, params: PlainRecord): string[] {
  const held = axes.filter(({ path }) => Object.hasOwn(params, path));
  return held.some(({ values }) => values.length > 1)
    ? [`In the featured cell only: ${paramsText(held, params)}.`]
    : [];
}

/** The results of any analysis of one scenario. */
export type ScenarioResults = Comparison | Sensitivity | Tuning | TuningTable | LeverSearch | Matchups | Tactics;

export function analysisCautions(results: ScenarioResults): string[] {
  return [...pluginCautions(results), ...givenCautionsOf(results), ...endingCautions(results)];
}

/** Each side of a pairing keeps its own trials. */
function armsOf({ method, trials, given }: Pick<Contrast, "method" | "trials" | "given">): Filtered[] {
  return [0, 1].map((arm) => ({ method, trials, given: given?.[arm] }));
}

function givenCautionsOf(results: ScenarioResults): string[] {
  if (results.analysis === "compare") return givenCautions(results.cells.flatMap(armsOf), "run");
  if (results.analysis === "sensitivity") return givenCautions(results.effects.flatMap(armsOf), "run");
  if (results.analysis === "tactics") return givenCautions([results.written, results.best], "run");
  if (results.analysis !== "tune") return [];
  if ("levers" in results) return givenCautions([results.written, ...results.levers], "run");
  return givenCautions("tunings" in results ? results.tunings.map(({ best }) => best) : [results.best], "answer");
}

function endingCautions({ partial, precision }: ScenarioResults): string[] {
  if (partial) return ["Partial results: the run was interrupted."];
  if (!precision || precision.reached) return [];
  return [
    `The cap on trials came before every chance was within ±${formatSignificant(precision.target * 100, 3)} points.`,
  ];
}

/** "Showing 12 of 40; …" when a table is cut short. */
export function cutNote(shown: number, all: number, noun: string, which?: string): string[] {
  return shown < all
    ? [
        `These are ${formatNumber(shown)} of ${counted(all, noun)}${which ? `, ${which}` : ""}; summary.csv has them all.`,
      ]
    : [];
}

/** A `set` block, which outranks all else in a scenario, rosters and included files too. */
export function pasteBlock(
  params: PlainRecord,
  title = 'To paste at the end of the scenario, or into its "set"',
): Block {
  const inLine = (value: Plain): string =>
    stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trimEnd();
  const lines = Object.entries(params).flatMap(([path, value]) =>
    Array.isArray(value) && value.some((item) => typeof item === "object")
      ? [`  ${inLine(path)}:`, ...value.map((item) => `    - ${inLine(item)}`)]
      : `  ${inLine(path)}: ${inLine(value)}`,
  );
  return { type: "code", title, language: "yaml", text: `set:\n${lines.join("\n")}\n` };
}
