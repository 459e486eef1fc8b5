// Finds the metrics of some results, and words their labels.

import { sidesInPlay } from "../analysis/grade.ts";
import type { About, CellResult } from "../analysis/results.ts";
import { isCharacter, isCompany, sideInWords } from "../analysis/side-in-words.ts";
import type { MetricInfo, Role } from "../engine/api/metric.ts";
import { stageInWords } from "../engine/api/setup.ts";
import type { Figure } from "../stats/figure.ts";

/** What it takes to word a metric. */
export type Names = Pick<About, "sides" | "characters" | "stages" | "metrics">;

/** The name of the character or side that a metric is about. */
export function nameOf({ characters, sides }: Names, { character, side }: MetricInfo): string | undefined {
  return (character === undefined ? sides : characters).find(({ id }) => id === (character ?? side))?.name;
}

/** "the last fight", where a figure of the whole scenario is about only the last of several contests. */
function lastContest({ metrics, stages }: Names, metric: MetricInfo): string | undefined {
  if (metric.stage !== undefined || stages.length === 1) return undefined;
  const contests = stages.filter(({ id }) => metrics.some(({ role, stage }) => role === "draw" && stage === id));
  if (contests.length < 2) return undefined;
  const last = contests[contests.length - 1];
  const maySkip = metrics.some(({ role, stage }) => role === "skipped" && stage === last.id);
  return `the last ${last.kind}${maySkip ? " that takes place" : ""}`;
}

/** Plain "someone" is on the first side, whose story an answer tells. */
function someoneOf(about: Names, metric: MetricInfo, name: string): string {
  if (metric.side === sidesInPlay(about)[0]) return "someone";
  if (isCompany(about.characters, metric.side)) return `someone on ${name}'s side`;
  if (isCharacter(about.characters, metric.side)) return `at least one ${name}`;
  const { text, isPlural } = sideInWords(about.characters, metric.side, name);
  if (isPlural) return `someone among ${text}`;
  return /party$/i.test(name) ? `someone in ${text}` : `someone on side ${name}`;
}

/** What a role says by itself, whatever the game. */
function roleClause(about: Names, metric: MetricInfo, name: string): string | undefined {
  const { text, isPlural } = sideInWords(about.characters, metric.side, name);
  switch (metric.role) {
    case "win":
      return `${text} ${isPlural ? "win" : "wins"} ${lastContest(about, metric) ?? ""}`.trimEnd();
    case "wiped":
      return `${text} ${isPlural ? "are" : "is"} wiped out`;
    case "everDown":
      return `${name} goes down`;
    case "anyDown":
      return `${someoneOf(about, metric, name)} goes down`;
    case "anyDead":
      return `${someoneOf(about, metric, name)} dies`;
    default:
      return undefined;
  }
}

/** The label as it reads inside a sentence: for a chance, a clause that can follow "the chance that". */
export function phraseOf(about: Names, metric: MetricInfo): string {
  const { role, label, kind, unit } = metric;
  if (metric.formula !== undefined) return label;
  if (role === "skipped") return "the stage is skipped";
  if (role === "draw" && sidesInPlay(about).length === 1) return "it ends in failure";
  if (role === "draw" || role === "timeout") return `${lastContest(about, metric) ?? "it"} ends in a ${role}`;
  const name = nameOf(about, metric);
  const clause = name === undefined ? undefined : roleClause(about, metric, name);
  if (clause !== undefined || (name !== undefined && label.startsWith(name))) return clause ?? label;
  const lowered = label.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase());
  // A mean's label may begin with a word of the game's that keeps its capital.
  return kind !== "mean" || lowered.split(" ")[0] === unit ? lowered : label;
}

/** " (ford)", for a metric of one stage. A stage is what is won, so there it is the object: " the fight “gate”". */
export function stageSuffix({ stages }: Names, metric: MetricInfo): string {
  const stage = stages.find(({ id }) => id === metric.stage);
  if (stage === undefined) return "";
  const words = stageInWords(stages, stage);
  if (metric.role !== "win" || metric.formula !== undefined) return ` (${words})`;
  return words === stage.name ? ` the ${stage.kind} “${words}”` : ` ${words}`;
}

/** "the chance that Kanuki wins", "the mean of Kanuki's Health", from a label that is phrased already. */
export function nounFor(metric: MetricInfo, averageOfDurations = "mean"): string {
  const { kind, label, unit } = metric;
  const average = isDuration(metric) ? averageOfDurations : "mean";
  if (kind === "chance") return `the chance that ${label}`;
  if (label.split(" ")[0] === unit) return `the ${average} number of ${label}`;
  return kind === "time" ? `the ${average} ${label}` : `the ${average} of ${label}`;
}

/** How long something takes. A run tells these by their medians, as one fight that never ends would stretch a mean. */
export function isDuration({ kind, role }: MetricInfo): boolean {
  return kind === "time" || role === "length";
}

/** What a character's metric says without the name: "drowns", "Health". */
export function predicateOf(about: Names, metric: MetricInfo): string {
  const name = nameOf(about, metric) ?? metric.label;
  const { label } = metric;
  const rest = label.startsWith(name)
    ? label.slice(name.length).replace(/^['’]s\b/, "")
    : label.replace(` ${name}`, metric.kind === "time" ? " one" : " each");
  return rest.trim() || label;
}

/** The chance that a timed event happens at all, which is what its curve has fallen by the end. */
export function chanceOfEvent({ survival }: Figure): number | undefined {
  return survival?.times.length ? 1 - survival.estimate[survival.times.length - 1] : undefined;
}

/** What the wording needs of a cell. */
export type Figures = Pick<CellResult, "metrics"> & Partial<Pick<CellResult, "tallies">>;

const phrased = new WeakMap<About, Map<string | undefined, readonly MetricInfo[]>>();

/** With labels fit for a sentence. Always the same objects. */
function phrasedFor(about: About, stage: string | undefined): readonly MetricInfo[] {
  const byStage = phrased.get(about) ?? new Map<string | undefined, readonly MetricInfo[]>();
  const metrics =
    byStage.get(stage) ??
    about.metrics
      .filter((metric) => metric.stage === stage)
      .map((metric) => ({ ...metric, label: phraseOf(about, metric) + stageSuffix(about, metric) }));
  phrased.set(about, byStage.set(stage, metrics));
  return metrics;
}

/** Those about the whole scenario, not one stage. */
export function overall(about: About): readonly MetricInfo[] {
  return phrasedFor(about, undefined);
}

export function withRole(about: About, role: Role): MetricInfo[] {
  return overall(about).filter((metric) => metric.role === role);
}

/** Those of one stage. Their labels end with its name: "Kanuki drowns (ford)". */
export function ofStage(about: About, stage: string, role: Role): MetricInfo[] {
  return phrasedFor(about, stage).filter((metric) => metric.role === role);
}

export function estimateOf(cell: Figures, metric: MetricInfo | undefined): number | undefined {
  return metric === undefined ? undefined : (cell.metrics[metric.id]?.estimate ?? undefined);
}

/** Whether it is above `least` in any of the cells. */
export function happens(cells: readonly Figures[], metric: MetricInfo | undefined, least = 0): boolean {
  return cells.some((cell) => (estimateOf(cell, metric) ?? 0) > least);
}

export function familiesOf(metrics: readonly MetricInfo[]): MetricInfo[][] {
  const families = [...new Set(metrics.map(({ family }) => family))];
  return families.map((family) => metrics.filter((metric) => metric.family === family));
}

/** The greatest chance short of 1 that 12 digits can hold. */
const NEARLY_CERTAIN = 1 - 1e-12;

/**
 * Figures for wording. A stored chance has 12 digits, so beside one of 1 in 10^91 its opposite reads 1. Where there
 * is such a chance, no exact 1 is taken at its word.
 */
export function withoutFalseCertainty({ metrics }: About, figures: Figures["metrics"]): Figures["metrics"] {
  const chances = metrics.filter(({ id, kind }) => kind === "chance" && id in figures);
  if (!chances.some(({ id }) => (figures[id].estimate || 1) < 1 - NEARLY_CERTAIN)) return figures;
  const nearly = { estimate: NEARLY_CERTAIN, low: NEARLY_CERTAIN, high: NEARLY_CERTAIN };
  const certain = chances.filter(({ id }) => figures[id].low === 1);
  return { ...figures, ...Object.fromEntries(certain.map(({ id }) => [id, nearly])) };
}
