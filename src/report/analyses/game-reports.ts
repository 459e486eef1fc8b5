// The reports of a whole game: a folder compared, its history, and its rules ranked.

import type { History } from "../../analysis/compare/history.ts";
import type { Legend, Move } from "../../analysis/compare/moves.ts";
import type { GameComparison } from "../../analysis/compare/whole-game.ts";
import type { RuleEffect, RuleRanking } from "../../analysis/sensitivity/readings.ts";
import { groupBy, own } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { Interval } from "../../stats/figure.ts";
import { dumbbellChart } from "../charts/dumbbells.ts";
import { timelineChart } from "../charts/lines.ts";
import type { Plot } from "../charts/plot.ts";
import type { Chart, CsvValue, Report, Summary } from "../report.ts";
import { paragraph } from "../report.ts";
import { listed, shortened, valueText } from "../words.ts";
import { changeText } from "./change-words.ts";
import {
  beforeAndAfterChart,
  changesBlocks,
  moveLabel,
  movesBlocks,
  movesHeadline,
  moveText,
  openAndFolded,
  rulesBlocks,
} from "./moves.ts";
import { infoOf, labelOf } from "./shared.ts";

const MOST_MOVES = 16;
const MOST_RULES = 15;
const MOST_HISTORIES = 30;
const MOST_LINES = 4;

function topOf({ name, partial, plugin, warnings }: GameComparison | History | RuleRanking): Omit<Summary, "answer"> {
  const cautions = [
    ...(plugin ? ["Some rules are from a plugin."] : []),
    ...(partial ? ["Partial results: the run was interrupted."] : []),
  ];
  return { title: name, cautions, warnings };
}

const MOVE_KEYS = ["metric", "kind", "before", "after", "estimate", "low", "high", "moved"] as const;

function moveValues(move: Move | undefined): CsvValue[] {
  return [
    move &&
      Object.entries(move.params)
        .map(([path, value]) => `${path}=${valueText(value)}`)
        .join("; "),
    ...MOVE_KEYS.map((key) => move?.[key]),
  ];
}

export function gameReport(results: GameComparison): Report {
  const { changes, scenarios } = results;
  const headline = movesHeadline(changes, scenarios);
  const blocks = [...changesBlocks(changes), ...movesBlocks(scenarios, MOST_MOVES)];
  const method =
    "Both versions were played on the same dice. Brackets hold 95% intervals, and a move counts only if luck is ruled out over all the scenarios together.";
  const rows = scenarios.flatMap(({ file, name, status, figures = [undefined] }) =>
    figures.map((move) => [file, name, status, ...moveValues(move)]),
  );
  const { cautions } = topOf(results);
  return {
    ...topOf(results),
    answer: [`${headline}.`],
    blocks: [...blocks, ...beforeAndAfterChart(scenarios)],
    sections: [{ title: "Method", closing: true, blocks: [paragraph(method)] }],
    comment: { title: headline, cautions, answer: [], blocks },
    csv: { "summary.csv": { header: ["file", "name", "status", "cell", ...MOVE_KEYS], rows } },
    json: results,
  };
}

/** One scenario's headline chances, or else its averages, over the commits that touched it. */
function historyChart({ commits }: History, { name, file, versions }: History["scenarios"][number]): Chart[] {
  const legend = versions.findLast((each) => each.legend)?.legend;
  const all = legend?.headlines.map((id) => infoOf(legend, id)) ?? [];
  // To drown is to die, and one line is enough for both.
  const lines = groupBy(all, ({ id }) => versions.map(({ headlines }) => own(headlines, id)?.estimate).join());
  const chances = [...lines.values()].map(([first]) => first).filter(({ kind }) => kind === "chance");
  const metrics = chances.length > 0 ? chances.slice(0, MOST_LINES) : all.slice(0, 1);
  if (!legend || metrics.length === 0) return [];
  const plot: Plot = {
    name: `history ${file}`,
    title: name,
    subtitle: "Bands are 95% intervals. A dashed line marks a commit that moved a figure.",
    measure: { label: metrics[0].kind === "chance" ? "Chance" : "Mean", kind: metrics[0].kind, unit: metrics[0].unit },
    along: { label: "Commit", names: versions.map(({ commit }) => commitText(commits, commit)) },
    series: { names: metrics.map((metric) => labelOf(legend, metric)) },
    points: versions.flatMap(({ headlines }, at) =>
      metrics.map(({ id }, series) => ({ at, series, figure: own(headlines, id) })),
    ),
  };
  return [
    timelineChart(
      plot,
      versions.map(({ moved }) => moved),
    ),
  ];
}

function commitText(commits: History["commits"], id: string): string {
  return `${id.slice(0, 7)} ${shortened(commits.find((commit) => commit.id === id)?.subject ?? "", 50)}`.trim();
}

export function historyReport(results: History): Report {
  const { commits, scenarios } = results;
  const steps = commits.flatMap(({ id }) =>
    scenarios.flatMap(({ name, versions }) =>
      versions.filter(({ commit }) => commit === id).map((version) => ({ ...version, name })),
    ),
  );
  const moves = steps.filter(({ moved, status }) => moved || status === "not compared");
  const rows = moves.map(({ commit, name, legend, telling: [move], problem, changes }, at) => [
    ...(moves[at - 1]?.commit === commit
      ? ["", ""]
      : [
          commitText(commits, commit),
          listed(changes.slice(0, 2).map(changeText)) + (changes.length > 2 ? ", and more" : ""),
        ]),
    name,
    move && legend ? moveText(legend, move) : `Not played. ${problem}`,
  ]);
  const movers = new Set(steps.flatMap(({ moved, commit }) => (moved ? commit : [])));
  const columns = ["Commit", "What changed", "Scenario", "What moved"].map((title) => ({ title }));
  const size = ({ versions }: History["scenarios"][number]): number => versions.filter(({ moved }) => moved).length;
  const charted = scenarios.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_HISTORIES);
  const cut =
    charted.length < scenarios.length
      ? [paragraph(`These are the ${MOST_HISTORIES} that moved most often; summary.csv has them all.`)]
      : [];
  const figures = steps.flatMap(({ commit, file, name, status, headlines, figures = [] }) => {
    const { date, subject } = commits.find(({ id }) => id === commit) ?? {};
    const entries: [string?, Interval?][] = Object.entries(headlines);
    return (entries.length > 0 ? entries : [[]]).map(([id, figure]) => {
      const moved = figures.some((move) => move.metric === id && move.moved);
      return [commit, date, subject, file, name, status, id, figure?.estimate, figure?.low, figure?.high, moved];
    });
  });
  return {
    ...topOf(results),
    context: `${counted(results.played, "version")} of ${counted(scenarios.length, "scenario")}`,
    answer: [
      `${movers.size || "None"} of ${counted(Math.max(0, commits.length - 1), "change")} moved a headline figure.`,
    ],
    blocks: openAndFolded({ type: "table", columns, rows }, 2 * MOST_MOVES, "later move"),
    sections: [{ title: "Each scenario", blocks: [...charted.flatMap((each) => historyChart(results, each)), ...cut] }],
    csv: {
      "summary.csv": {
        header: ["commit", "date", "subject", "file", "name", "status", "metric", "estimate", "low", "high", "moved"],
        rows: figures,
      },
    },
    json: results,
  };
}

const STILL: Readonly<Record<Exclude<RuleEffect["verdict"], "moves">, string>> = {
  unclear: "Change some trials, but move no figure clearly",
  idle: "Move nothing",
  unused: "Read by no stage here",
  untried: "Not tried, as they have no obvious other value",
};

export function rankingReport(results: RuleRanking): Report {
  const { rules, scenarios, trials } = results;
  const namesFor = (file?: string): Legend & { name: string } => {
    const { legend, name } = scenarios.find((each) => each.file === file) ?? scenarios[0];
    return { ...legend, name };
  };
  const moving = rules.filter(({ moves }) => moves.length > 0);
  const still = Object.entries(STILL).flatMap(([verdict, words]) => {
    const keys = rules.filter((rule) => rule.verdict === verdict).map(({ key }) => key);
    // Most of a large game has nothing to do with any one folder.
    const named = verdict === "unused" && keys.length > MOST_RULES ? "summary.csv names them" : keys.join(", ");
    return keys.length > 0 ? `${words} (${keys.length}): ${named}.` : [];
  });
  const chances = moving.flatMap(({ label, moves }) => {
    const move = moves.find(({ kind }) => kind === "chance");
    return move
      ? { move, name: `${changeText({ ...move, label })}: ${moveLabel(namesFor(move.file), { ...move, params: {} })}` }
      : [];
  });
  const heading = { name: "rules", title: "The chance that each rule moves most" };
  const rows = rules.flatMap(({ key, basis, verdict, moves }) =>
    (moves.length > 0 ? moves : [undefined]).map((move) => [
      key,
      basis,
      verdict,
      move && valueText(move.from),
      move && valueText(move.to),
      move?.file,
      ...moveValues(move),
    ]),
  );
  return {
    ...topOf(results),
    context: `${counted(scenarios.length, "scenario")}, ${counted(trials, "trial")} for each value`,
    answer: [
      `${moving.length || "None"} of ${counted(rules.length, "rule")} ${moving.length === 1 ? "moves" : "move"} a headline figure${moving.length > 1 ? `, and ${moving[0].label} seems to most` : ""}.`,
    ],
    blocks: [
      ...(moving.length > 0 ? rulesBlocks(rules, namesFor, MOST_RULES) : []),
      ...(still.length > 0 ? [{ type: "list", items: still.map(capitalised) } as const] : []),
      ...(chances.length > 0 ? [dumbbellChart(heading, chances.slice(0, MOST_RULES))] : []),
    ],
    sections: [],
    csv: { "summary.csv": { header: ["rule", "basis", "verdict", "from", "to", "file", "cell", ...MOVE_KEYS], rows } },
    json: results,
  };
}
