// How a change is told wherever many scenarios are: what changed, and then a row for each scenario that moved.

import type { Legend, Move, ScenarioMoves } from "../../analysis/compare/moves.ts";
import type { ChangedValue } from "../../analysis/compare/what-changed.ts";
import type { About } from "../../analysis/results.ts";
import type { RuleEffect } from "../../analysis/sensitivity/readings.ts";
import { groupBy } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import { dumbbellChart } from "../charts/dumbbells.ts";
import { beforeAndAfter, figureCell, formatNumber } from "../format.ts";
import type { Names } from "../metrics.ts";
import type { Block, Chart, Column, Table, TableCell } from "../report.ts";
import { paragraph } from "../report.ts";
import { listed, paramsText, shortened, withUnit } from "../words.ts";
import { changeText } from "./change-words.ts";
import { gapKind, infoOf, labelOf } from "./shared.ts";

const MOST_CHANGES = 6;
/** A comment on a pull request holds 65,536 characters. */
const MOST_FOLDED = 120;
const LONGEST_NAME = 60;
const MOST_DRAWN = 40;

/** "Soldier wins", with its cell if the scenario has several. */
export function moveLabel(legend: Names & Pick<About, "axes">, { metric, params }: Move): string {
  const swept = legend.axes.filter(({ path, values }) => values.length > 1 && path in params);
  const info = infoOf(legend, metric);
  return (
    withUnit({ label: labelOf(legend, info), unit: info.kind === "chance" ? undefined : info.unit }) +
    (swept.length > 0 ? `, at ${paramsText(swept, params)}` : "")
  );
}

/** Before, after, and the change with its interval. */
function moveCells(move: Move): TableCell[] {
  return [
    ...beforeAndAfter(move.before, move.after, move.kind),
    move.estimate === 0 ? "none" : figureCell(move, gapKind(move)),
  ];
}

/** "Ume drowns: 43% → 27%" */
export function moveText(legend: Legend, move: Move): string {
  return `${moveLabel(legend, move)}: ${beforeAndAfter(move.before, move.after, move.kind).join(" → ")}`;
}

const MOVE_COLUMNS: readonly Column[] = ["Before", "After", "Change"].map((title) => ({ title, numeric: true }));

/** The first `most` rows, and the rest folded under a title. */
export function openAndFolded(whole: Table, most: number, noun: string): Table[] {
  const [open, rest] = [whole.rows.slice(0, most), whole.rows.slice(most)];
  const notes = rest.length > MOST_FOLDED ? [`These are the first ${MOST_FOLDED}. The JSON has them all.`] : [];
  const folded = { ...whole, rows: rest.slice(0, MOST_FOLDED), title: counted(rest.length, noun), notes, folded: true };
  return [...(open.length > 0 ? [{ ...whole, rows: open }] : []), ...(rest.length > 0 ? [folded] : [])];
}

export function changesBlocks(changes: readonly ChangedValue[], most = MOST_CHANGES): Block[] {
  const items = changes.map(changeText);
  const rest = items.slice(most);
  if (items.length === 0) return [];
  const more = { type: "list", items: rest.slice(0, MOST_FOLDED), title: counted(rest.length, "more change") } as const;
  return rest.length > 0
    ? [{ type: "list", items: [...items.slice(0, most), `and ${rest.length} more`] }, more]
    : [{ type: "list", items }];
}

/** Its name, or its file too where another has that name. */
function namesOf(scenarios: readonly Pick<ScenarioMoves, "file" | "name">[]): Map<string, string> {
  const namesakes = groupBy(scenarios, ({ name }) => name);
  return new Map(
    scenarios.map(({ file, name }) => [
      file,
      shortened(namesakes.get(name)?.length === 1 ? name : `${name} (${file})`, LONGEST_NAME),
    ]),
  );
}

/** Those that moved, the largest move first, and then those that were not compared. The smaller and the unmoved are folded. */
export function movesBlocks(scenarios: readonly ScenarioMoves[], most: number): Block[] {
  const names = namesOf(scenarios);
  const tableOf = (some: readonly ScenarioMoves[]): Table => {
    const hasSecond = some.some(({ telling }) => telling.length > 1);
    const rows = some.map(({ file, legend, telling: [first, second], problem = "" }) => [
      names.get(file) ?? file,
      ...(first && legend
        ? [moveLabel(legend, first), ...moveCells(first)]
        : [`Not compared. ${shortened(problem, 200)}`, "", "", ""]),
      ...(hasSecond ? [second && legend ? moveText(legend, { ...second, params: {} }) : ""] : []),
    ]);
    const columns = [
      { title: "Scenario" },
      { title: "Figure" },
      ...MOVE_COLUMNS,
      ...(hasSecond ? [{ title: "Also" }] : []),
    ];
    return { type: "table", columns, rows };
  };
  const withStatus = (status: ScenarioMoves["status"]): ScenarioMoves[] =>
    scenarios.filter((each) => each.status === status);
  const named = (["new", "removed"] as const).flatMap((status) => {
    const all = withStatus(status).map(({ file }) => names.get(file) ?? file);
    const shown =
      all.length > MOST_CHANGES ? [...all.slice(0, MOST_CHANGES), `${all.length - MOST_CHANGES} more`] : all;
    return all.length > 0 ? `${capitalised(status)}: ${listed(shown)}.` : [];
  });
  const [moved, unread] = [scenarios.filter((each) => each.moved), withStatus("not compared")];
  const room = Math.max(most - unread.length, Math.ceil(most / 2));
  return [
    ...openAndFolded(tableOf([...moved.slice(0, room), ...unread, ...moved.slice(room)]), most, "more scenario"),
    ...openAndFolded(
      tableOf(withStatus("compared").filter((each) => !each.moved && each.telling.length > 0)),
      0,
      "unmoved scenario",
    ),
    ...(named.length > 0 ? [paragraph(named.join(" "))] : []),
  ];
}

/** "2 rules changed, and 16 of 20 scenarios moved" */
export function movesHeadline(changes: readonly ChangedValue[], scenarios: readonly ScenarioMoves[]): string {
  const noun = changes.every(({ path }) => /^rules(et)?\./.test(path)) ? "rule" : "thing";
  const [compared, moved] = [
    scenarios.filter(({ status }) => status === "compared"),
    scenarios.filter((each) => each.moved),
  ];
  const what = changes.length > 0 ? `${counted(changes.length, noun)} changed` : "No rule or sheet changed";
  if (compared.length === 1) return `${what}, and the scenario ${moved.length > 0 ? "moved" : "did not move"}`;
  return `${what}, and ${moved.length > 0 ? formatNumber(moved.length) : "none"} of ${counted(compared.length, "scenario")} moved`;
}

/** For each scenario, its most telling chance before and after. */
export function beforeAndAfterChart(scenarios: readonly ScenarioMoves[]): Chart[] {
  const names = namesOf(scenarios);
  const all = scenarios.flatMap(({ file, legend, telling, figures = [] }) => {
    const move = [...telling, ...figures].find(({ kind }) => kind === "chance");
    return move && legend ? { move, name: `${names.get(file)}: ${moveLabel(legend, { ...move, params: {} })}` } : [];
  });
  const shown = all.slice(0, MOST_DRAWN);
  if (shown.length === 0) return [];
  const subtitle =
    shown.length < all.length ? `The first ${MOST_DRAWN} of ${counted(all.length, "scenario")}.` : undefined;
  return [dumbbellChart({ name: "before-and-after", title: "Each scenario, before and after", subtitle }, shown)];
}

/** The rules that move a figure, with the largest move of each. The first `most` are open. */
export function rulesBlocks(
  rules: readonly RuleEffect[],
  namesFor: (file?: string) => Names & Pick<About, "axes" | "name">,
  most: number,
): Block[] {
  const moving = rules.filter(({ moves }) => moves.length > 0);
  const isOfFolder = moving.some(({ moves }) => moves[0].file !== undefined);
  const rows = moving.map(({ label, moves: [move] }) => [
    changeText({ label, from: move.from, to: move.to }),
    ...(isOfFolder ? [shortened(namesFor(move.file).name, LONGEST_NAME)] : []),
    moveLabel(namesFor(move.file), isOfFolder ? move : { ...move, params: {} }),
    ...beforeAndAfter(move.before, move.after, move.kind),
  ]);
  const columns = [
    ...["If this were read otherwise", ...(isOfFolder ? ["Most in"] : []), "Figure"].map((title) => ({ title })),
    ...["Now", "Then"].map((title) => ({ title, numeric: true })),
  ];
  return rows.length > 0
    ? openAndFolded({ type: "table", columns, rows }, most, "more rule")
    : [paragraph("No other reading of a rule clearly moves it.")];
}
