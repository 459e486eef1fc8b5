import { distance, keeps } from "../../analysis/tune/standing.ts";
import type { Candidate, Tuning } from "../../analysis/tune/tune.ts";
import { capitalised } from "../../common/capitalised.ts";
import type { PlainRecord } from "../../common/plain.ts";
import type { Interval } from "../../stats/figure.ts";
import { counted, figureCell, formatNumber, formatSignificant } from "../format.ts";
import type { Summary, Table } from "../report.ts";
import { listed, paramsText, valueText } from "../words.ts";
import { analysisCautions, heldText, infoOf, labelOf, nounOf, table, withItsUnit } from "./shared.ts";

const MOST_RIVALS = 4;

/** "50%", "at most 10%", "at least 3 rounds" */
export function targetText(results: Tuning): string {
  const { metric: id, relation, value } = results.target;
  const metric = infoOf(results, id);
  const amount =
    metric.kind === "chance"
      ? `${formatSignificant(value * 100, 6)}%`
      : formatSignificant(value, 6) + (metric.unit ? ` ${metric.unit}` : "");
  return { "=": "", "<=": "at most ", ">=": "at least " }[relation] + amount;
}

function isAt(params: PlainRecord): (other: { readonly params: PlainRecord }) => boolean {
  const key = JSON.stringify(params);
  return (other) => JSON.stringify(other.params) === key;
}

/** Every candidate, with the best's figure from its fresh trials. */
export function shownCandidates({ candidates, best, target }: Tuning): Candidate[] {
  const { estimate, low, high } = best.metrics[target.metric];
  return candidates.map((each) =>
    each.role === "best" ? { ...each, trials: best.trials, estimate, low, high } : each,
  );
}

function rivalsOf({ candidates, target }: Tuning): Candidate[] {
  const rivals = candidates.filter(({ role, estimate }) => role === "rival" && estimate !== null);
  return rivals.sort((a, b) => distance(a as Interval, target) - distance(b as Interval, target));
}

export function candidatesTable(results: Tuning, candidates: readonly Candidate[]): Table {
  const { varied, target } = results;
  const metric = infoOf(results, target.metric);
  const isSampled = candidates.some(({ method }) => method === "sample");
  const rows = candidates.map((each) => [
    ...varied.map(({ path }) => valueText(each.params[path])),
    figureCell(each, metric.kind),
    ...(isSampled ? [each.method === "exact" ? "exact" : formatNumber(each.trials)] : []),
    each.role ?? "",
  ]);
  const columns = [
    ...varied.map(({ label }) => ({ title: label })),
    { title: labelOf(results, metric), numeric: true },
    ...(isSampled ? [{ title: "Trials", numeric: true }] : []),
    { title: "" },
  ];
  return { ...table(columns, rows), featured: candidates.findIndex(({ role }) => role === "best") };
}

/** The best, with its neighbours and its nearest rivals, in the order of the range. */
export function neighboursTable(results: Tuning): Table {
  const near = [results.best, ...results.neighbours, ...rivalsOf(results).slice(0, MOST_RIVALS)].map(({ params }) =>
    isAt(params),
  );
  return candidatesTable(
    results,
    shownCandidates(results).filter((each) => near.some((is) => is(each))),
  );
}

function verdictSentence(results: Tuning): string {
  const { best, target, varied, outcome, partial, candidates } = results;
  const metric = infoOf(results, target.metric);
  const [where, aim] = [paramsText(varied, best.params), targetText(results)];
  const figure = `${nounOf(results, metric)} is ${withItsUnit(best.metrics[metric.id], metric)}`;
  const played = counted(candidates.filter(({ estimate }) => estimate !== null).length, "candidate");
  if (partial) return `Of the ${played} played so far, the best is ${where}, where ${figure}.`;
  if (outcome === "unreachable")
    return `The range cannot reach ${aim.replace(/^at/, "a figure of at")}. The closest is ${where}, where ${figure}.`;
  if (outcome === "undecided") {
    const isCertainty = target.value === 0 || (metric.kind === "chance" && target.value === 1);
    const advice = isCertainty ? "only --method exact can" : "more --trials could tell";
    return `The best guess is ${where}, where ${figure}. That does not show it to be ${aim}; ${advice}.`;
  }
  if (target.relation !== "=") return `The closest that keeps to ${aim} is ${where}. There ${figure}.`;
  return `The closest to ${aim} is ${where}. There ${figure}.`;
}

function shortfallSentences(results: Tuning): string[] {
  const { target, outcome } = results;
  const keepsIt = (each: Candidate): boolean => each.estimate !== null && keeps(each as Interval, target);
  if (target.relation === "=" || outcome !== "met" || !shownCandidates(results).every(keepsIt)) return [];
  return ["Every candidate keeps the bound, so its limit lies outside the range."];
}

function rivalSentences(results: Tuning): string[] {
  const { varied, best, target, candidates, partial } = results;
  const rivals = rivalsOf(results);
  if (rivals.length === 0 || partial) return [];
  const names = rivals.slice(0, MOST_RIVALS).map(({ params }) => {
    const values = varied.map(({ path }) => valueText(params[path]));
    return values.length > 1 ? `(${values.join(", ")})` : values[0];
  });
  const who = listed(
    rivals.length > MOST_RIVALS ? [...names, `${formatNumber(rivals.length - MOST_RIVALS)} more`] : names,
  );
  const raced = candidates.find(({ role }) => role === "best");
  if (rivals.every(({ estimate }) => estimate === raced?.estimate))
    return [`${capitalised(who)} gave the same figure${best.method === "exact" ? "" : " on the same dice"}.`];
  if (rivals.every(({ method }) => method === "exact") && best.method === "exact")
    return [`${capitalised(who)} came just as close.`];
  const doubt = target.relation === "=" ? "as close" : "closer and keep the bound too";
  return [`${capitalised(who)} may be ${doubt}; more --trials could tell.`];
}

export function tuneSummary(results: Tuning): Summary {
  const { best, candidates, trials, seed, partial } = results;
  const effort = trials === 0 ? "solved exactly" : `${counted(trials, "trial")} in all, seed ${seed}`;
  const fresh = `That figure is from ${formatNumber(best.trials)} fresh trials, which had no part in the choice.`;
  return {
    title: results.name,
    cautions: [...analysisCautions(results), ...heldText(results, results.held)],
    context: `${counted(candidates.length, "candidate")} for ${results.target.metric} ${results.target.relation} ${results.target.value} (${effort})`,
    answer: [
      verdictSentence(results),
      ...(best.method === "sample" && !partial ? [fresh] : []),
      ...rivalSentences(results),
      ...shortfallSentences(results),
    ],
    lead: neighboursTable(results),
  };
}
