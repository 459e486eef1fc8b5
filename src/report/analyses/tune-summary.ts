import { breaks, isBound, keeps, spellGoal, type ValueGoal } from "../../analysis/search/goals.ts";
import type { Tuned, Tuning } from "../../analysis/tune/tuning.ts";
import { capitalised } from "../../common/text.ts";
import { isMeasured } from "../../stats/decision.ts";
import type { Figure } from "../../stats/figure.ts";
import { counted, formatNumber } from "../format.ts";
import type { Summary } from "../report.ts";
import { listed, paramsText, valueText } from "../words.ts";
import { analysisCautions, heldText, infoOf, nounOf, withItsUnit } from "./shared.ts";
import {
  boundsOf,
  figureIn,
  goalMetrics,
  goalText,
  MOST_RIVALS,
  neighboursTable,
  rivalsOf,
  shownCandidates,
} from "./tune-candidates.ts";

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
  const advice = isCertainty ? "only --method exact can" : "more --trials could tell";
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
    const goal = bounds ? `keep ${theBounds}` : `reach ${aim.replace(/^at/, "a figure of at")}`;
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
  return `The closest${found} to ${aim.replace(/^at \w+ /, "")}${within} is ${where}. There ${figure}.`;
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
  return [`${who} may be ${doubt}${too}; more --trials could tell.`];
}

function answerOf(results: Tuning): string[] {
  const { best, bounds, partial, searched, noEffect } = results;
  if (noEffect) return noEffectSentences(results);
  const kept = (bounds ? boundsOf(results) : []).map((bound) =>
    boundSentence(results, bound, capitalised(figureClause(results, bound.metric))),
  );
  if (partial) return [verdictSentence(results)];
  const subject = bounds ? "Those figures are" : "That figure is";
  const fresh = `${subject} from ${best.given ? `the ${formatNumber(best.given.trials)} in which ${best.given.formula} held, of ` : ""}${formatNumber(best.trials)} fresh trials, which had no part in the choice.`;
  return [
    verdictSentence(results),
    ...kept,
    ...(best.method === "sample" ? [fresh] : []),
    ...(searched
      ? [`The search tried ${counted(searched.tried, "candidate")}, so a better one may be among the rest.`]
      : []),
    ...rivalSentences(results),
    ...(stopsShort(results) ? ["Every candidate keeps the bound, so its limit lies outside the range."] : []),
  ];
}

export function effortInAll({ trials, seed }: Pick<Tuning, "trials" | "seed">): string {
  return trials === 0 ? "solved exactly" : `${counted(trials, "trial")} in all, seed ${seed}`;
}

export function tuneSummary(results: Tuning): Summary {
  const { candidates, target, bounds = [], searched, subjectTo } = results;
  const count = counted(searched?.of ?? candidates.length, subjectTo ? "legal candidate" : "candidate");
  const goals = listed([target, ...bounds].map(spellGoal));
  return {
    title: results.name,
    cautions: [...analysisCautions(results), ...heldText(results, results.held)],
    context: `${searched?.orMore ? "Over " : ""}${count} for ${goals} (${effortInAll(results)})`,
    answer: answerOf(results),
    lead: neighboursTable(results),
  };
}
