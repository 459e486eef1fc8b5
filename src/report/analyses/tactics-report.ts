import { isClear } from "../../analysis/measure/contrast.ts";
import { breaks, keeps, type ValueGoal } from "../../analysis/search/goals.ts";
import type { EffectSize, OtherReading, PlanLine, SidePlan, Tactics } from "../../analysis/tactics/schema.ts";
import { sideAsSubject } from "../../analysis/tactics/tactics.ts";
import { own } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { Figure, Interval } from "../../stats/figure.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { figureCell, formatEstimate, formatNumber, formatSignificant } from "../format.ts";
import type { Block, Chart, Report, Section, Summary, Table } from "../report.ts";
import { listed } from "../words.ts";
import {
  analysisCautions,
  effortText,
  gapKind,
  gapMeasure,
  heldText,
  infoOf,
  labelOf,
  nounOf,
  pasteBlock,
  table,
  withItsUnit,
} from "./shared.ts";
import { signedBars } from "./signed-bars.ts";

// The sentences of a search for tactics.

const MOST_NAMED = 4;

/** "the party" */
function sideName({ sides, characters }: Tactics, id: string): string {
  return sideAsSubject(sides.find((side) => side.id === id) ?? { id, name: id }, characters).text;
}

/** "Aiko: leave out Arm Bar" */
function lineText({ who, words }: Pick<PlanLine, "who" | "words">): string {
  return `${who.length > 1 ? capitalised(who) : who}: ${words}`;
}

function worthText(results: Tactics, id: string, worth: EffectSize): string {
  const metric = infoOf(results, id);
  return withItsUnit(worth, metric, gapKind(metric));
}

/** "1. Party: attack Ronin first. Worth +55 points (54 to 56)." */
function lineSentences(results: Tactics, { lines, target }: SidePlan): string[] {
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
function aimText(results: Tactics, { target }: SidePlan): string {
  const noun = nounOf(results, infoOf(results, target.metric));
  if (target.value !== undefined) return `to bring ${noun} to ${goalValue(results, target)}`;
  return `to ${target.relation === "max" ? "raise" : "lower"} ${noun}`;
}

function boundSentences(results: Tactics, { bounds }: SidePlan): string[] {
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
function readingsThat(verdict: OtherReading["verdict"], { readings, gain }: SidePlan): OtherReading[] {
  const kept = (reading: OtherReading): number => (reading.gain.estimate ?? 0) / (gain?.estimate ?? 1);
  const leaning = new Set(readings.filter((each) => each.verdict === "leans").map(({ path }) => path));
  return readings
    .filter((each) => each.verdict === verdict && (verdict === "leans" || !leaning.has(each.path)))
    .sort((a, b) => kept(a) - kept(b))
    .filter(({ path }, at, all) => all.findIndex((other) => other.path === path) === at);
}

function leaningSentences(results: Tactics, plan: SidePlan): string[] {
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

function ceilingSentences(results: Tactics, { side, target }: SidePlan): string[] {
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
  settled: "The plans settle: no side found a better answer.",
  circle:
    "The plans go round in a circle: each has an answer that beats it, so none is safe. These are the last of them.",
  unsettled: "The plans had not settled when the turns ran out. These are the last of them.",
};

function endingSentence({ replies }: Tactics): string[] {
  if (!replies) return [];
  if (replies.turns.length === 0) return ["No side found a plan that clearly beats what is written."];
  return [ENDINGS[replies.ending]];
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
function repliesTable(results: Tactics): Table | undefined {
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

function tacticsSummary(results: Tactics): Summary {
  const { plans, replies, written, best, notPerfect } = results;
  const [first] = plans;
  const metric = infoOf(results, first.target.metric);
  const [before, after] = [written, best].map(({ metrics }) => withItsUnit(metrics[metric.id], metric));
  const question = replies
    ? "each side's answer to the other's tactics"
    : `tactics for ${sideName(results, first.side)}, ${aimText(results, first)}`;
  const hasPlan = plans.some(({ lines }) => lines.length > 0);
  const answer = replies
    ? [
        `As written, ${nounOf(results, metric)} is ${before}.${hasPlan ? ` With every side's best plan it is ${after}.` : ""}`,
        ...endingSentence(results),
        ...plans.flatMap((plan) => replySentences(results, plan)),
      ]
    : oneSideSentences(results, first);
  const perfect = listed((notPerfect ?? []).map((side) => sideName(results, side)));
  return {
    title: results.name,
    cautions: [
      ...analysisCautions(results),
      ...heldText(results, results.held),
      ...(notPerfect ? [`The scenario asks for perfect play by ${perfect}. Here all follow written tactics.`] : []),
    ],
    context: `${question}; ${effortText([written, best], "")}`,
    answer,
    blocks: [repliesTable(results) ?? [], hasPlan ? pasteBlock(best.params) : []].flat(),
  };
}

const VERDICTS = { leans: "leans on it", undecided: "cannot tell", holds: "survives" };
const METHOD = [
  "Plans were searched by hill climbing, so a better one may exist. A plan is written tactics, and sees no die to come.",
  "Every figure is from dice that had no part in the search.",
  "A line's worth is the plan with it minus the plan without it, on the same dice, so the lines need not add up to the whole.",
];

/** As written, with the plan, and under perfect play. */
function playChart(results: Tactics): Chart {
  const { written, best, plans, replies, ceilings } = results;
  const [{ side, target, lines }] = plans;
  const metric = infoOf(results, target.metric);
  const ceiling = own(ceilings, side);
  const names = ["As written", ...plans.map((plan) => `Best plan for ${sideName(results, plan.side)} alone`)];
  const ways: [string, Figure][] = replies
    ? replies.table.map(({ metrics }, row) => [names[row] ?? "Every side's best plan", metrics[metric.id]])
    : [["As written", written.metrics[metric.id]]];
  if (!replies && lines.length > 0) ways.push(["Best plan found", best.metrics[metric.id]]);
  if (!replies && ceiling && "metrics" in ceiling) ways.push(["Perfect play", ceiling.metrics[metric.id]]);
  return barChart({
    name: "tactics",
    title: `What tactics do to ${nounOf(results, metric)}`,
    measure: { label: labelOf(results, metric), unit: metric.unit, kind: metric.kind },
    along: { names: ways.map(([name]) => name) },
    points: ways.map(([, figure], at) => ({ at, figure })),
  });
}

function linesChart(results: Tactics, { side, target, lines }: SidePlan): Chart[] {
  const metric = infoOf(results, target.metric);
  const weighed = lines.filter(({ worth }) => worth);
  if (weighed.length < 2) return [];
  const plot = {
    name: `lines ${side}`,
    title: `What each line adds to ${nounOf(results, metric)}`,
    subtitle: "Given the rest of the plan.",
    measure: gapMeasure(metric),
    along: { names: weighed.map((line) => `${lines.indexOf(line) + 1}. ${lineText(line)}`) },
    points: weighed.map(({ worth }, at) => ({ at, figure: worth })),
  };
  return [
    signedBars(
      plot,
      weighed.map(({ worth }) => isClear(worth)),
    ),
  ];
}

function readingsTable(results: Tactics, { readings, target }: SidePlan): Block[] {
  if (readings.length === 0) return [];
  const metric = infoOf(results, target.metric);
  const order = Object.keys(VERDICTS);
  const rows = readings
    .toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict))
    .map(({ change, written, best, gain, verdict }) => [
      change,
      figureCell(written, metric.kind),
      figureCell(best, metric.kind),
      figureCell(gain, gapKind(metric)),
      VERDICTS[verdict],
    ]);
  const figures = ["As written", "With the plan", "Gain"].map((title) => ({ title, numeric: true }));
  const note = "A plan leans on a rule if another reading takes a third or more of its gain.";
  const title = `The plan under ${counted(readings.length, "other reading")} of the rules`;
  return [{ ...table([{ title: "Reading" }, ...figures, { title: "The plan" }], rows, [note]), title, folded: true }];
}

function planSection(results: Tactics, plan: SidePlan): Section {
  const blocks = [...linesChart(results, plan), ...readingsTable(results, plan)];
  return { title: `What the plan for ${sideName(results, plan.side)} rests on`, blocks };
}

function turnsSection(results: Tactics): Section {
  const items = (results.replies?.turns ?? []).map(({ side, lines }, at) => {
    const plan = lines.length > 0 ? lines.map(lineText).join(". ") : "Back to what is written";
    return `Turn ${at + 1}, ${sideName(results, side)}. ${plan}.`;
  });
  return { title: "How the sides answered each other", blocks: items.length > 1 ? [{ type: "list", items }] : [] };
}

/** The scenario's chief figures, since a plan that wins more may also cost more lives. */
function figuresTable(results: Tactics): Block[] {
  const { written, best, plans } = results;
  if (plans.every(({ lines }) => lines.length === 0)) return [];
  const aimed = plans.flatMap(({ target, bounds }) => [target, ...bounds].map(({ metric }) => metric));
  const spelling = (id: string): string => [written, best].map(({ metrics }) => own(metrics, id)?.estimate).join();
  const rows = results.metrics
    .filter(({ id, kind, headline, stage, character, role }) => {
      const isOfSides = stage === undefined && character === undefined && role !== undefined;
      const happens = [written, best].some(({ metrics }) => own(metrics, id)?.estimate);
      return aimed.includes(id) || (happens && kind !== "time" && (headline || isOfSides));
    })
    // In a duel, to lose, to go down and to be wiped out are one figure.
    .filter(
      ({ id }, at, all) => aimed.includes(id) || all.findIndex((each) => spelling(each.id) === spelling(id)) === at,
    )
    .map((metric) => [
      labelOf(results, metric),
      ...[written, best].map(({ metrics }) => figureCell(own(metrics, metric.id), metric.kind)),
    ]);
  const columns = ["As written", "Best found"].map((title) => ({ title, numeric: true }));
  return [table([{ title: "Metric" }, ...columns], rows)];
}

function csvFiles({ written, best, plans }: Tactics): Report["csv"] {
  const ends = ["estimate", "low", "high"] as const;
  const endsOf = (figure: Figure | undefined) => ends.map((end) => figure?.[end]);
  return {
    "summary.csv": {
      header: ["metric", ...["written", "best"].flatMap((way) => ends.map((end) => `${way}_${end}`))],
      rows: Object.keys(written.metrics).map((id) => [
        id,
        ...[written, best].flatMap(({ metrics }) => endsOf(metrics[id])),
      ]),
    },
    "plan.csv": {
      header: ["side", "path", "who", "line", "metric", ...ends],
      rows: plans.flatMap(({ side, target, lines }) =>
        lines.map(({ path, who, words, worth }) => [side, path, who, words, target.metric, ...endsOf(worth)]),
      ),
    },
  };
}

export function tacticsReport(results: Tactics): Report {
  const summary = tacticsSummary(results);
  return {
    ...summary,
    description: results.description,
    sections: [
      { title: "What tactics are worth", blocks: [playChart(results)] },
      ...results.plans.map((plan) => planSection(results, plan)),
      turnsSection(results),
      { title: "What else changes", blocks: figuresTable(results) },
      ...aboutSections(results, [
        `${counted(results.tried, "plan")} ${results.tried === 1 ? "was" : "were"} tried.`,
        ...METHOD,
      ]),
    ],
    csv: csvFiles(results),
    json: results,
  };
}
