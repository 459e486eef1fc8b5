import type { About } from "../analysis/results.ts";
import { capitalised } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import { clearLeader, isMeasured } from "../stats/decision.ts";
import type { Figure } from "../stats/figure.ts";
import { formatEstimate, formatInterval, formatSignificant, howOften } from "./format.ts";
import {
  type Contest,
  contestsOf,
  foremost,
  formulaMetrics,
  harmWorthTelling,
  headlineFamilies,
  isAboutHarm,
  isJourney,
  sidesInPlay,
  skipsOf,
  wipedOut,
} from "./key-metrics.ts";
import { bareLabel, estimateOf, type Figures, happens, nameOf, ofStage, withRole } from "./metrics.ts";
import { shortened, unitAfter } from "./words.ts";

const MOST_WINNERS = 4;
const MOST_HEADLINES = 4;
const MOST_NAMED = 3;
const MOST_ASKED = 8;
const LONGEST_FORMULA = 80;

function sentence(text: string): string[] {
  return text === "" ? [] : [`${capitalised(text)}.`];
}

/** After "Kanuki goes down", "Kanuki dies" is just "dies"; after "someone among the thugs", it is just "someone". */
function afterClause(before: MetricInfo | undefined, metric: MetricInfo): string {
  const { label, character, side, role } = metric;
  if (before === undefined || side === undefined || before.side !== side || before.character !== character)
    return label;
  if (role === "anyDead") return label.startsWith("someone") ? "someone dies" : "at least one dies";
  const [words, earlier] = [label.split(" "), before.label.split(" ")];
  const shared = words.findIndex((word, i) => word !== earlier[i]);
  // "is down" and "is dead" share their verb as well.
  return words.slice(Math.max(0, shared - (words[shared - 1] === "is" ? 1 : 0))).join(" ");
}

/** "Kanuki drowns 0.41% of the time, and Jin drowns 0.2% of the time" */
function clauses(cell: Figures, metrics: readonly (MetricInfo | undefined)[]): string {
  const known = metrics.filter((metric): metric is MetricInfo => estimateOf(cell, metric) !== undefined);
  const parts = known.map((metric, i) => {
    const label = afterClause(known[i - 1], metric);
    const each = label === metric.label && (cell.tallies?.[metric.id]?.copies ?? 1) > 1 ? "each " : "";
    const often = howOften(cell.metrics[metric.id]);
    const and = i > 0 && i === known.length - 1 ? "and " : "";
    return `${and}${each}${label} ${i > 0 && known.length > 2 ? often.replace(" of the time", "") : often}`;
  });
  return parts.join(", ");
}

function chances(cell: Figures, metrics: readonly (MetricInfo | undefined)[]): string[] {
  return sentence(clauses(cell, metrics));
}

/** The chance that a timed event happens at all, which is what its curve has fallen by the end. */
export function chanceOfEvent({ survival, fewEvents }: Figure): Figure | undefined {
  if (survival === undefined || survival.times.length === 0) return undefined;
  const fallen = (curve: readonly number[]): number => 1 - curve[curve.length - 1];
  return { estimate: fallen(survival.estimate), low: fallen(survival.high), high: fallen(survival.low), fewEvents };
}

function quantileText(figure: Figure | undefined, p: number): string | undefined {
  const quantile = figure?.quantiles?.find((each) => each.p === p);
  return quantile && formatSignificant(quantile.estimate, 4);
}

/** Nobody pictures 373 hours. */
function inDays(mean: number, { unit }: MetricInfo): string {
  return unit === "hours" && mean >= 72 ? ` (${formatSignificant(mean / 24, 3)} days)` : "";
}

function amount(cell: Figures, metric: MetricInfo): string[] {
  const figure = cell.metrics[metric.id];
  if (figure === undefined || figure.estimate === null) return [];
  const [from, to] = [quantileText(figure, 0.05), quantileText(figure, 0.95)];
  const interval = figure.fewEvents ? formatInterval(figure, metric.kind) : undefined;
  const mean = formatEstimate({ ...figure, fewEvents: undefined }, metric.kind) + unitAfter(metric);
  const rough = figure.fewEvents ? ` (rough${interval ? `: ${interval}` : ""})` : "";
  const range = from === to || figure.fewEvents ? "" : `, and from ${from} to ${to} nine times in ten`;
  const isFixed = figure.sd === 0 && !figure.fewEvents;
  const average = isFixed
    ? `${formatSignificant(figure.estimate, 6)}${unitAfter(metric)} ${figure.low === figure.high ? "always" : "in every trial"}`
    : `${mean}${inDays(figure.estimate, metric)} on average${rough}${range}`;
  const event = metric.kind === "time" ? chanceOfEvent(figure) : undefined;
  if (event === undefined || event.estimate === 1) return sentence(`${metric.label}: ${average}`);
  const often = event.estimate === 0 ? "very rarely" : howOften({ ...event, fewEvents: undefined });
  return sentence(`${metric.label}, when it happens (${often}): ${average}`);
}

/** The likeliest few of a family. It says so when there are more, but ranks nobody: they may be level. */
export function someOf(cell: Figures, family: readonly MetricInfo[], most = MOST_NAMED): string {
  const text = clauses(cell, foremost(family, cell, most));
  return family.length > most ? `${text} (${most} of ${family.length} shown)` : text;
}

/** The name that starts a sentence gets a capital, so its rivals do too: "A wins, and B wins". */
function withCapitalName(about: About, metric: MetricInfo): string {
  const [label, name] = [bareLabel(about, metric), nameOf(about, metric)];
  return name !== undefined && label.startsWith(name) && !/^the /.test(name) ? capitalised(label) : label;
}

/** Who wins, what else can come of it, and who is in it only in name. */
function contestSentences(about: About, cell: Figures, contest: Contest): string[] {
  const { name, kind, wins, undecided, forfeits, flights, skips } = contest;
  const bare = (metrics: readonly MetricInfo[], ending = ""): MetricInfo[] =>
    metrics.map((metric) => ({ ...metric, label: withCapitalName(about, metric) + ending }));
  const forfeited = someOf(cell, bare(forfeits, ` before the ${kind}`));
  const isFought = wins.length > 1 || forfeits.length === 0;
  const skipped = clauses(
    cell,
    skips.map((metric) => ({ ...metric, label: `the ${kind} is skipped` })),
  );
  const parts = [
    skipped,
    ...(isFought ? [someOf(cell, bare(wins), MOST_WINNERS), clauses(cell, bare(undecided))] : []),
    isFought ? forfeited : `not fought, as ${forfeited}`,
    someOf(cell, bare(flights)),
  ].flatMap(sentence);
  return name === undefined || parts.length === 0 ? parts : [`${capitalised(name)}: ${parts.join(" ")}`];
}

/** How often each stage that is no contest is skipped. */
function skippedStages(about: About, cell: Figures): string[] {
  return about.stages.flatMap((stage) => {
    const wins = about.stages.length === 1 ? withRole(about, "win") : ofStage(about, stage.id, "win");
    const skips = wins.length > 0 ? [] : skipsOf(about, [cell], stage);
    return chances(
      cell,
      skips.map((metric) => ({ ...metric, label: `the stage ${stage.name} is skipped` })),
    );
  });
}

/** A side can be wiped out more often than one of it goes down, which needs explaining. */
function wipe(about: About, cell: Figures): string[] {
  return wipedOut(about, [cell]).flatMap((metric) => {
    const collapses = withRole(about, "collapsed").some((each) => each.side === metric.side && happens([cell], each));
    return sentence(
      clauses(cell, [metric]) + (collapses ? ", counting those who collapse as well as those who go down" : ""),
    );
  });
}

/** Who of several on the first side is likeliest to die, or else to go down, if one is clear of the others. */
function mostAtRisk(about: About, cell: Figures): string[] {
  const [ours] = sidesInPlay(about);
  // Someone who starts down is down at the end too, and at no risk of going down.
  for (const role of ["dead", withRole(about, "everDown").length > 0 ? "everDown" : "down"] as const) {
    const risks = withRole(about, role).flatMap((metric) => {
      const figure = cell.metrics[metric.id];
      return metric.side === ours && isMeasured(figure) ? [{ metric, figure }] : [];
    });
    if (
      risks.length < 2 ||
      risks.every(({ figure }) => figure.estimate === 0 || (figure.fewEvents && figure.estimate < 0.5))
    )
      continue;
    const worst = clearLeader(risks, ({ figure }) => figure);
    return worst ? sentence(`most at risk: ${clauses(cell, [worst.metric])}`) : [];
  }
  return [];
}

function headlines(about: About, cell: Figures): string[] {
  const told = headlineFamilies(about, [cell]).map((family) => {
    if (family[0].kind !== "chance") return foremost(family, cell).flatMap((metric) => amount(cell, metric));
    // Beside a journey's deaths, a mishap that never came is not news.
    const shown = family.filter((metric) => !isJourney(about) || happens([cell], metric));
    return sentence(someOf(cell, shown));
  });
  return told.flat().slice(0, MOST_HEADLINES);
}

/** The scenario's formula metrics, each with its formula. */
function asked(about: About, cell: Figures): string[] {
  return formulaMetrics(about)
    .slice(0, MOST_ASKED)
    .flatMap((metric) => {
      const { id, kind, formula = "" } = metric;
      const [figure, tally] = [cell.metrics[id], cell.tallies?.[id]];
      const named = `${id} (${shortened(formula, LONGEST_FORMULA)})`;
      if (figure === undefined) return [];
      if (figure.estimate === null) return sentence(`${named} never had a value`);
      if (kind === "chance") return chances(cell, [{ ...metric, label: `${named} holds` }]);
      const isPartial = tally && tally.counts.reduce((sum, count) => sum + count, 0) < tally.trials * (1 - 1e-9);
      return amount(cell, { ...metric, label: isPartial ? `${named}, in the trials where it has a value` : named });
    });
}

/** What one cell comes to, in sentences that a GM can act on. The first is the verdict. */
export function cellAnswer(about: About, cell: Figures): string[] {
  const [ours = [], theirs = []] = sidesInPlay(about)
    .slice(0, 2)
    .map((id) => chances(cell, harmWorthTelling(about, [cell], id)));
  const length = withRole(about, "length").flatMap((metric) => amount(cell, metric));
  const atRisk = isAboutHarm(about) ? mostAtRisk(about, cell) : [];
  const outcome = contestsOf(about, [cell]).flatMap((contest) => contestSentences(about, cell, contest));
  outcome.push(...skippedStages(about, cell));
  const own = headlines(about, cell);
  let sentences = [...own, ...ours, ...outcome];
  if (isJourney(about)) sentences = [...ours, ...wipe(about, cell), ...atRisk, ...outcome, ...own.slice(0, 2)];
  else if (isAboutHarm(about)) sentences = [...outcome, ...ours, ...atRisk, ...theirs, ...own, ...length];
  sentences = [...sentences.slice(0, 1), ...asked(about, cell), ...sentences.slice(1)];
  return sentences.length > 0 ? sentences : ["There was nothing to measure."];
}
