import { stringify } from "yaml";
import type { SidePlan, Tactics } from "../../analysis/plans/results.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { counted, figureCell } from "../format.ts";
import type { Summary, Table } from "../report.ts";
import { listed } from "../words.ts";
import { analysisCautions, effortText, heldText, infoOf, labelOf, nounOf, table, withItsUnit } from "./shared.ts";
import {
  aimText,
  boundSentences,
  ceilingSentences,
  endingSentence,
  leaningSentences,
  lineSentences,
  sideName,
} from "./tactics-words.ts";

/** A `set` block, which outranks all else in a scenario, rosters and included files too. */
export function planYaml(params: PlainRecord): string {
  const inLine = (value: Plain): string =>
    stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trimEnd();
  const lines = Object.entries(params).flatMap(([path, value]) =>
    Array.isArray(value) && value.some((item) => typeof item === "object")
      ? [`  ${inLine(path)}:`, ...value.map((item) => `    - ${inLine(item)}`)]
      : `  ${inLine(path)}: ${inLine(value)}`,
  );
  return `set:\n${lines.join("\n")}\n`;
}

function oneSideSentences(results: Tactics, plan: SidePlan): string[] {
  const metric = infoOf(results, plan.target.metric);
  const [written, best] = [results.written, results.best].map(({ metrics }) => withItsUnit(metrics[metric.id], metric));
  const noun = nounOf(results, metric);
  const side = sideName(results, plan.side);
  const opening =
    plan.choices.length === 0
      ? `There is nothing for ${side} to decide here. As written, ${noun} is ${written}.`
      : plan.lines.length === 0
        ? `Nothing that was tried clearly beats the written plan, with which ${noun} is ${written}.`
        : `This plan takes ${noun} from ${written} as written to ${best}.`;
  return [
    opening,
    ...lineSentences(results, plan),
    ...boundSentences(results, plan),
    ...leaningSentences(results, plan),
    ...ceilingSentences(results, plan),
  ];
}

function replySentences(results: Tactics, plan: SidePlan): string[] {
  const side = sideName(results, plan.side);
  if (plan.choices.length === 0) return [`There is nothing for ${side} to decide.`];
  const others = results.plans.filter((other) => other !== plan);
  const answered = JSON.stringify(plan.against);
  const against =
    answered === "{}"
      ? "written tactics"
      : answered === JSON.stringify(Object.assign({}, ...others.map(({ params }) => params)))
        ? `the other ${others.length > 1 ? "plans" : "plan"}`
        : "an earlier plan";
  return [
    plan.lines.length === 0
      ? `The best found for ${side} is what is written.`
      : `The plan for ${side}, with what it does for ${nounOf(results, infoOf(results, plan.target.metric))} against ${against}:`,
    ...lineSentences(results, plan),
    ...leaningSentences(results, plan),
    ...ceilingSentences(results, plan),
  ];
}

/** As written against best found: two by two for two sides that want the same fight, and otherwise a row for each case. */
export function repliesTable(results: Tactics): Table | undefined {
  const { replies, plans } = results;
  if (!replies) return undefined;
  const metrics = plans.map(({ target }) => infoOf(results, target.metric));
  const names = plans.map(({ side }) => capitalised(sideName(results, side)));
  const cell = (row: number, metric = metrics[0]) => figureCell(replies.table[row].metrics[metric.id], metric.kind);
  if (plans.length === 2) {
    const ways = ["as written", "best found"];
    const columns = [{ title: "" }, ...ways.map((way) => ({ title: `${names[1]} ${way}`, numeric: true }))];
    const rows = ways.map((way, row) => [`${names[0]} ${way}`, cell(row), cell(row + 2)]);
    return { ...table(columns, rows), title: capitalised(nounOf(results, metrics[0])) };
  }
  const columns = [
    { title: "Who follows its plan" },
    ...metrics.map((metric) => ({ title: labelOf(results, metric), numeric: true })),
  ];
  const rows = ["Nobody", ...names, "Everyone"].map((who, row) => [who, ...metrics.map((each) => cell(row, each))]);
  return table(columns, rows);
}

export function tacticsSummary(results: Tactics): Summary {
  const { plans, replies, written, best, notPerfect, seed, tried } = results;
  const [first] = plans;
  const metric = infoOf(results, first.target.metric);
  const [before, after] = [written, best].map(({ metrics }) => withItsUnit(metrics[metric.id], metric));
  const question = replies
    ? "Each side's answer to the other's tactics"
    : `Tactics for ${sideName(results, first.side)}, ${aimText(results, first)}`;
  const hasPlan = plans.some(({ lines }) => lines.length > 0);
  const answer = replies
    ? [
        `As written, ${nounOf(results, metric)} is ${before}.${hasPlan ? ` With every side's best plan it is ${after}.` : ""}`,
        ...endingSentence(results),
        ...plans.flatMap((plan) => replySentences(results, plan)),
      ]
    : oneSideSentences(results, first);
  const perfect = listed((notPerfect ?? []).map((side) => sideName(results, side)));
  const title = 'To paste at the end of the scenario, or into its "set"';
  return {
    title: results.name,
    cautions: [
      ...analysisCautions(results),
      ...heldText(results, results.held),
      ...(notPerfect ? [`The scenario asks for perfect play by ${perfect}. Here all follow written tactics.`] : []),
    ],
    context: `${question} (${tried > 0 ? `${counted(tried, "plan")} tried; ` : ""}${effortText([written, best], seed, " for the figures")})`,
    answer,
    lead: repliesTable(results),
    ...(hasPlan && { snippet: { type: "code", title, language: "yaml", text: planYaml(best.params) } }),
  };
}
