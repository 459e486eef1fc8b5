import { isClear } from "../../analysis/measure/contrast.ts";
import type { SidePlan, Tactics } from "../../analysis/plans/results.ts";
import { own } from "../../common/plain.ts";
import type { Figure } from "../../stats/figure.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { counted, figureCell } from "../format.ts";
import type { Block, Chart, Report, Section } from "../report.ts";
import { gapKind, gapMeasure, infoOf, labelOf, nounOf, table } from "./shared.ts";
import { signedBars } from "./signed-bars.ts";
import { repliesTable, tacticsSummary } from "./tactics-summary.ts";
import { lineText, sideName } from "./tactics-words.ts";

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
  const blocks = [playChart(results), repliesTable(results) ?? [], summary.snippet ?? []].flat();
  return {
    ...summary,
    description: results.description,
    sections: [
      { title: "What tactics are worth", blocks },
      ...results.plans.map((plan) => planSection(results, plan)),
      turnsSection(results),
      { title: "What else changes", blocks: figuresTable(results) },
      ...aboutSections(results, METHOD),
    ],
    csv: csvFiles(results),
    json: results,
  };
}
