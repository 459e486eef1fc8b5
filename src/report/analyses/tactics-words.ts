// The sentences of a search for tactics.
import type { OtherReading, PlanLine, SidePlan, Tactics, Worth } from "../../analysis/plans/results.ts";
import { breaks, keeps, type ValueGoal } from "../../analysis/search/goals.ts";
import { sideAsSubject } from "../../analysis/tactics/words.ts";
import { own } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import type { Figure, Interval } from "../../stats/figure.ts";
import { formatEstimate, formatNumber, formatSignificant } from "../format.ts";
import { listed } from "../words.ts";
import { gapKind, infoOf, nounOf, withItsUnit } from "./shared.ts";

const MOST_NAMED = 4;

/** "the party" */
export function sideName({ sides, characters }: Tactics, id: string): string {
  return sideAsSubject(sides.find((side) => side.id === id) ?? { id, name: id }, characters).text;
}

/** "Aiko: leave out Arm Bar" */
export function lineText({ who, words }: Pick<PlanLine, "who" | "words">): string {
  return `${who.length > 1 ? capitalised(who) : who}: ${words}`;
}

function worthText(results: Tactics, id: string, worth: Worth): string {
  const metric = infoOf(results, id);
  return withItsUnit(worth, metric, gapKind(metric));
}

/** "1. Party: attack Ronin first. Worth +55 points (54 to 56)." */
export function lineSentences(results: Tactics, { lines, target }: SidePlan): string[] {
  return lines.map((line, at) => {
    const { worth, bounded = {} } = line;
    const doubt = worth?.verdict === "no detectable difference" ? ", which fresh trials cannot tell from 0" : "";
    const parts = [
      ...(worth ? [worthText(results, target.metric, worth) + doubt] : []),
      ...Object.entries(bounded).map(
        ([id, each]) => `${worthText(results, id, each)} on ${nounOf(results, infoOf(results, id))}`,
      ),
    ];
    return `${at + 1}. ${lineText(line)}.${parts.length > 0 ? ` Worth ${parts.join(", and ")}.` : ""}`;
  });
}

function goalValue(results: Tactics, { metric, value }: ValueGoal): string {
  return infoOf(results, metric).kind === "chance" ? `${formatSignificant(value * 100, 6)}%` : String(value);
}

/** "to raise the chance that the party wins" */
export function aimText(results: Tactics, { target }: SidePlan): string {
  const noun = nounOf(results, infoOf(results, target.metric));
  if (target.value !== undefined) return `to bring ${noun} to ${goalValue(results, target)}`;
  return `to ${target.relation === "max" ? "raise" : "lower"} ${noun}`;
}

export function boundSentences(results: Tactics, { bounds }: SidePlan): string[] {
  return bounds.map((bound) => {
    const [metric, figure] = [infoOf(results, bound.metric), results.best.metrics[bound.metric]];
    const limit = `${bound.relation === "<=" ? "at most" : "at least"} ${goalValue(results, bound)}`;
    const now = `${nounOf(results, metric)} is ${withItsUnit(figure, metric)}`;
    if (figure.estimate !== null && keeps(figure as Interval, bound)) return `The bound of ${limit} is kept: ${now}.`;
    return figure.estimate !== null && breaks(figure as Interval, bound)
      ? `No plan found keeps the bound of ${limit}: ${now}.`
      : `The trials cannot tell whether the bound of ${limit} is kept: ${now}.`;
  });
}

/** For each rule, the other reading that costs the plan most. The costliest comes first. */
export function readingsThat(verdict: OtherReading["verdict"], { readings, gain }: SidePlan): OtherReading[] {
  const kept = (reading: OtherReading): number => (reading.gain.estimate ?? 0) / (gain?.estimate ?? 1);
  const leaning = new Set(readings.filter((each) => each.verdict === "leans").map(({ path }) => path));
  return readings
    .filter((each) => each.verdict === verdict && (verdict === "leans" || !leaning.has(each.path)))
    .sort((a, b) => kept(a) - kept(b))
    .filter(({ path }, at, all) => all.findIndex((other) => other.path === path) === at);
}

export function leaningSentences(results: Tactics, plan: SidePlan): string[] {
  if (plan.readings.length === 0) return [];
  const metric = infoOf(results, plan.target.metric);
  const gainText = (gain: Figure): string => withItsUnit(gain, metric, gapKind(metric));
  const keyOf = ({ path }: OtherReading): string => path.replace(/^rules\./, "");
  const [leans, undecided] = [readingsThat("leans", plan), readingsThat("undecided", plan)];
  const named = (readings: readonly OtherReading[]): string => {
    const more = readings.length - MOST_NAMED;
    return listed([...readings.slice(0, MOST_NAMED).map(keyOf), ...(more > 0 ? [`${more} more`] : [])]);
  };
  const sentences = leans.slice(0, MOST_NAMED).map((reading) => {
    const { basis, page } = results.reliedOn.find(({ key }) => key === keyOf(reading)) ?? {};
    const source = `${basis === "assumed" ? "an assumed rule" : "our reading of a rule"}${page ? ` (${page})` : ""}`;
    const usual = formatEstimate(plan.gain, gapKind(metric));
    return `The plan leans on ${source}: with ${reading.change} it is worth ${gainText(reading.gain)}, not ${usual}.`;
  });
  if (leans.length > MOST_NAMED) sentences.push(`It also leans on ${named(leans.slice(MOST_NAMED))}.`);
  if (undecided.length > 0) return [...sentences, `The trials cannot tell whether it leans on ${named(undecided)}.`];
  const tried = formatNumber(plan.readings.length);
  return leans.length > 0
    ? sentences
    : [`It leans on no assumed rule: most of its gain survives every other reading that was tried (${tried}).`];
}

export function ceilingSentences(results: Tactics, { side, target }: SidePlan): string[] {
  const ceiling = own(results.ceilings, side);
  if (!ceiling) return [];
  const whose = results.replies ? ` by ${sideName(results, side)}` : "";
  if ("reason" in ceiling) return results.replies ? [] : [`Perfect play is not quoted, as ${ceiling.reason}.`];
  const figure = formatEstimate(ceiling.metrics[target.metric], "chance");
  const against = results.replies ? " against written tactics" : "";
  // It plays for a win plus half of any draw, so a reckless plan could win more often.
  const isLevel = ["draw", "timeout"].every((id) => (own(ceiling.metrics, id)?.estimate ?? 0) < 0.0005);
  return isLevel
    ? [`The ceiling is perfect play${whose}, which wins ${figure}${against}.`]
    : [`Perfect play${whose}, which counts a draw or a timeout as half a win, wins ${figure}${against}.`];
}

const ENDINGS = {
  settled: "The plans settle: neither side found a better answer to the other's.",
  circle:
    "The plans go round in a circle: each has an answer that beats it, so none is safe. These are the last of them.",
  unsettled: "The plans had not settled when the turns ran out. These are the last of them.",
};

export function endingSentence({ replies, plans }: Tactics): string[] {
  if (!replies) return [];
  if (replies.turns.length === 0) return ["No side found a plan that clearly beats what is written."];
  const text = ENDINGS[replies.ending];
  return [plans.length > 2 ? text.replace("neither side", "no side").replace("other's", "others'") : text];
}
