// What a verdict owes to tactics, and which tactics it assumes.
import type { About, Results } from "../analysis/results.ts";
import type { TacticsTried } from "../analysis/tactics/swings.ts";
import { capitalised } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import type { Figure } from "../stats/figure.ts";
import { counted, figureCell, figureNotes, formatEstimate, formatFigure, formatNumber } from "./format.ts";
import { nounFor, ofStage, overall } from "./metrics.ts";
import { type Block, paragraph, type Section, type Table } from "./report.ts";
import { listed, valueText } from "./words.ts";

type Range = TacticsTried["ranges"][number];
type End = NonNullable<Range["low"]>;

const MOST_OPEN_ROWS = 12;
export const SEARCH = '"lethality tactics" searches for better plans.';

function metricOf(results: Results, { metric }: Range): MetricInfo | undefined {
  const stage = results.metrics.find(({ id }) => id === metric)?.stage;
  return (stage === undefined ? overall(results) : ofStage(results, stage, "win")).find(({ id }) => id === metric);
}

function clearEnds({ low, high }: Range): End[] {
  return [low, high].filter((end): end is End => end?.isClear === true);
}

/** Those to tell. Who falls is left out where the same tactic decides who wins. */
function mattering(results: Results): Range[] {
  const ranges = results.tactics?.ranges.filter((range) => range.matters && metricOf(results, range)) ?? [];
  return ranges.filter((range) => ranges.find(({ about }) => about === range.about) === range);
}

/** In whole points, unless it is near 0 or 100%. */
function roughly(figure: Figure | undefined): string {
  const estimate = figure?.estimate ?? 0;
  const coarse = { estimate, low: estimate - 0.02, high: estimate + 0.02 };
  return formatEstimate(
    estimate > 0.01 && estimate < 0.99 ? coarse : figure && { ...figure, fewEvents: undefined },
    "chance",
  );
}

/** "As written 34%. From 0.4% to 91% by whom the party attacks first." `verdict` is the sentence that it follows. */
export function tacticsHeadline(results: Results, verdict: string): string[] {
  const { metrics } = results.cells[results.featured];
  return mattering(results).map((range, at, all) => {
    const written = metrics[range.metric];
    const [low, high] = [range.low, range.high].map((end) => roughly(end?.isClear ? end.figure : written));
    const span = `From ${low} to ${high} by ${range.about}.`;
    if (all[at - 1]?.metric === range.metric) return span;
    const metric = metricOf(results, range) as MetricInfo;
    const isJustTold = at === 0 && verdict.startsWith(`${capitalised(metric.label)} `);
    return `As written${isJustTold ? "" : `, ${nounFor(metric)} is`} ${roughly(written)}. ${span}`;
  });
}

function trialsText(ends: readonly End[]): string {
  const [fewest, most] = [Math.min, Math.max].map((pick) => pick(...ends.map(({ trials }) => trials)));
  return (fewest === most ? "" : `${formatNumber(fewest)} to `) + counted(most, "fresh trial");
}

/** What the ends of the first range are, and how far to trust those of any. */
export function tacticsDetails(results: Results): string[] {
  const ranges = mattering(results);
  if (!results.tactics || ranges.length === 0) return [];
  const ends = ranges.flatMap(clearEnds);
  const told = clearEnds(ranges[0]).map(
    ({ words, figure }) => `"${words}" gives ${formatFigure({ ...figure, fewEvents: undefined }, "chance")}`,
  );
  const among = counted(results.tactics.tried, "plain alternative");
  const onePicked = results.tactics.tried > 1 ? `It was picked from ${among}, then` : "It was";
  const picked = ends.length > 1 ? `The ends were picked from ${among}, then each` : onePicked;
  return [`${listed(told).replace(/\p{L}/u, capitalised)}. ${picked} measured on ${trialsText(ends)}. ${SEARCH}`];
}

function rangesTable(results: Results, ranges: readonly Range[]): Table {
  const { metrics, method, trials, given } = results.cells[results.featured];
  const rows = ranges.flatMap((range) => {
    const lead = [capitalised(range.about), capitalised(metricOf(results, range)?.label ?? range.metric)];
    const rowOf = (end: End | undefined): Table["rows"] => {
      if (!end?.isClear) return [];
      const set = Object.entries(end.params).map(([path, value]) => `${path}: ${valueText(value)}`);
      const tactic = { text: capitalised(end.words), aside: `(${set.join(", ")})` };
      return [[...lead, tactic, figureCell(end.figure, "chance"), formatNumber(end.trials)]];
    };
    const played = method === "exact" ? "exact" : formatNumber(given?.trials ?? trials);
    return [
      ...rowOf(range.low),
      [...lead, "As written", figureCell(metrics[range.metric], "chance"), played],
      ...rowOf(range.high),
    ];
  });
  const columns = [
    ...["Decision", "Outcome", "Tactic"].map((title) => ({ title })),
    ...["Chance", "Trials"].map((title) => ({ title, numeric: true })),
  ];
  return { type: "table", columns, rows, notes: figureNotes(rows) };
}

/** What was tried in place of the written tactics, and what came of it. */
export function tacticsSection(results: Results): Section[] {
  const { tactics, tacticsInForce } = results;
  const title = "What it owes to tactics";
  if (!tactics) return tacticsInForce ? [{ title, blocks: [paragraph(`No other tactics were tried. ${SEARCH}`)] }] : [];
  const ranges = tactics.ranges.filter(({ matters }) => matters);
  const among = tactics.untried > 0 ? `, of ${formatNumber(tactics.tried + tactics.untried)},` : "";
  const tried = `${counted(tactics.tried, "plain alternative")}${among} ${tactics.tried === 1 ? "was" : "were"} tried briefly, one change at a time and on the same dice.`;
  const outcome =
    ranges.length > 0
      ? "The most extreme were measured again on fresh trials, so that the luck which got them picked is not in these figures. They are not the best and worst that can be done."
      : "None clearly moved the chance of a win, or of harm to the first side, by 5 points. So brief a look can miss a smaller change, or one that takes several tactics together.";
  const table = ranges.length > 0 ? [rangesTable(results, ranges)] : [];
  return [{ title, blocks: [paragraph(`${tried} ${outcome} ${SEARCH}`), ...table] }];
}

/** For the list of assumptions. */
export function tacticsInForceTable({ tacticsInForce = [], sides, characters, axes }: About): Block[] {
  if (tacticsInForce.length === 0) return [];
  const nameIn = (all: About["sides"], id: string): string => all.find((each) => each.id === id)?.name ?? id;
  const rows = tacticsInForce.map(({ side, characters: ids, key, words }) => [
    ids ? listed(ids.map((id) => nameIn(characters, id))) : nameIn(sides, side),
    capitalised(words),
    key ?? "play",
  ]);
  const title = `Tactics in force${axes.length > 0 ? " in the featured cell" : ""} (${rows.length})`;
  const columns = [{ title: "Who" }, { title: "Tactic" }, { title: "Key" }];
  return [{ type: "table", title, columns, rows, folded: rows.length > MOST_OPEN_ROWS }];
}
