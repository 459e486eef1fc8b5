// The answer for one cell, as the terminal, the reports and the workbench all give it: a verdict, then tables.

import { gradeOf } from "../../analysis/grade.ts";
import type { Subject } from "../../analysis/side-in-words.ts";
import { sideInWords } from "../../analysis/side-in-words.ts";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import { stageInWords } from "../../engine/api/setup.ts";
import type { Grade, Thresholds } from "../../scenario/grades.ts";
import { USUAL_THRESHOLDS } from "../../scenario/grades.ts";
import type { Figure } from "../../stats/figure.ts";
import { neverHeld } from "../about.ts";
import { formatExactChance, formatSignificant, howOften, inWholePoints, isTiny, usualRangeOf } from "../format.ts";
import { contestsOf, harmTo, isJourney, skipsOf } from "../key-metrics.ts";
import { chanceOfEvent, estimateOf, happens, isDuration, nameOf, overall, predicateOf, withRole } from "../metrics.ts";
import type { Block, Table } from "../report.ts";
import { paragraph } from "../report.ts";
import { unitAfter } from "../words.ts";
import { fatesTable, usesTable } from "./account.ts";
import { hasFigures, type Sweep, wasPlayed } from "./sweep.ts";
import { asTold, briefCell, chanceText, marginNotes, metricTitle } from "./tables.ts";

interface Answer {
  readonly grade?: Grade;
  /** One sentence, which begins with the grade if there is one. */
  readonly verdict: string;
  /** Surprises, such as what was written and never happened. */
  readonly notices: readonly string[];
  readonly blocks: readonly Block[];
}

/** How many of each thing an answer has room for. */
export interface Room {
  readonly notices: number;
  readonly figures: number;
  readonly characters: number;
  /** What the characters used is shown only if all of it fits in so many rows. */
  readonly uses: number;
}

export const PAGE_ROOM: Room = { notices: 8, figures: 10, characters: 10, uses: 0 };

/** A chance below this is not worth a clause or a row of its own. */
const NOTABLE = 0.005;
const MOST_DURATIONS = 2;

/** The first side's chance in the last contest that it really has to fight. */
function winOf({ results, lead, ours }: Sweep): MetricInfo | undefined {
  const wins = contestsOf(results, [lead]).flatMap(({ wins, isFought }) => (isFought ? wins : []));
  return wins.findLast(({ side }) => side === ours);
}

/** The one or two figures of the verdict: what the first side is after, and the harm that earned the grade. */
function verdictMetrics(sweep: Sweep): MetricInfo[] {
  const { results, lead, keys, ours } = sweep;
  const { down, dead } = harmTo(results, [lead], ours);
  const wiped = keys.find(({ role }) => role === "wiped");
  const timeout = keys.find((metric) => metric.role === "timeout" && happens([lead], metric, 0.25));
  const reason = gradeOf(results, lead, results.thresholds)?.reason;
  const win = winOf(sweep);
  const likeliest = happens([lead], dead, NOTABLE) ? dead : down;
  const harm = { dies: dead, down, loses: win ? likeliest : (wiped ?? likeliest), none: likeliest }[reason ?? "none"];
  if (win) return [win, timeout ?? harm].filter((metric) => metric !== undefined);
  // A hazard has its own word for what it does to one character, such as "drowns".
  const hazards = isJourney(results) ? [] : keys.filter(({ headline, side }) => headline && (side ?? ours) === ours);
  const isLone = dead?.character !== undefined || harm === undefined;
  const first =
    (isLone || !happens([lead], harm) || hazards[0]?.kind !== "chance" ? hazards[0] : undefined) ?? harm ?? keys[0];
  const second = first === harm ? [dead, down].find((other) => other !== first) : harm;
  const isNews = happens([lead], second, NOTABLE) && estimateOf(lead, second) !== estimateOf(lead, first);
  return [first, isNews ? second : undefined].filter((metric) => metric !== undefined);
}

/** "about 5 rounds (usually 3 to 11)". Nobody pictures 373 hours, so those are given in days too. */
function amountText(figure: Figure, metric: Pick<MetricInfo, "label" | "unit">): string {
  const { estimate, low, high } = usualRangeOf(figure);
  const [median, from, to] = [estimate, low, high].map((value) => formatSignificant(value ?? 0, 3));
  const days =
    metric.unit === "hours" && Number(estimate) >= 72 ? `, or ${formatSignificant(Number(estimate) / 24, 2)} days` : "";
  const amount = `${median}${median === "1" ? unitAfter(metric).replace(/s$/, "") : unitAfter(metric)}`;
  return (from === to ? amount : `about ${amount} (usually ${from} to ${to})`) + days;
}

/** "each Thug drowns", where there are several. */
function labelIn({ lead }: Sweep, { id, label, character }: MetricInfo): string {
  return character !== undefined && lead.tallies[id]?.copies > 1 ? `each ${label}` : label;
}

function verdictOf(sweep: Sweep, [first, second]: readonly MetricInfo[], grade: Grade | undefined): string {
  const { results, lead } = sweep;
  if (estimateOf(lead, first) === undefined) return "There was nothing to measure.";
  const often = ({ id }: MetricInfo): string => howOften(asTold(sweep, lead.metrics[id]));
  const clauses = [
    first.kind === "chance"
      ? `${labelIn(sweep, first)} ${often(first)}`
      : `${first.label} is ${amountText(lead.metrics[first.id], first)}`,
  ];
  if (second) {
    const isSamePerson =
      first.kind === "chance" && second.character !== undefined && nameOf(results, second) === nameOf(results, first);
    const isContrary = first.role === "win" && happens([lead], first, 0.75) && happens([lead], second, 0.1);
    const label = isSamePerson ? predicateOf(results, second) : labelIn(sweep, second);
    const isBrief = first.kind === "chance" && !isTiny(lead.metrics[second.id]);
    clauses.push(
      `${isContrary ? "but" : "and"} ${label} ${isBrief ? `in ${chanceText(sweep, lead.metrics[second.id])}` : often(second)}`,
    );
  }
  // A fight that seldom ends is not easy, however few fall in it.
  const isStalemate = second?.role === "timeout" && grade !== "deadly" && grade !== "hard";
  const opening = lead.given ? "In those trials, " : isStalemate ? "Stalemate: " : grade ? `${grade}: ` : "";
  return `${capitalised(opening + clauses.join(", "))}.`;
}

function noticesOf(sweep: Sweep, most: number): string[] {
  const { results, lead } = sweep;
  const subject = (side: string | undefined): Subject =>
    sideInWords(results.characters, side, results.sides.find(({ id }) => id === side)?.name ?? "");
  const perfect = (results.tacticsInForce ?? [])
    .filter(({ key }) => key === undefined)
    .map(({ side }) => {
      const { text, isPlural } = subject(side);
      const chance = (role: Role): number =>
        estimateOf(
          lead,
          withRole(results, role).find((each) => (each.side ?? side) === side),
        ) ?? 0;
      const score = formatExactChance(Math.min(1, chance("win") + (chance("draw") + chance("timeout")) / 2));
      const aim = `perfectly for wins plus half of the draws and timeouts${lead.method === "exact" ? `, which come to ${score}` : ""}`;
      return `${capitalised(text)} ${isPlural ? "play" : "plays"} ${aim}.`;
    });
  const walkovers = contestsOf(results, [lead]).flatMap(({ stage, walkovers, isFought }) =>
    walkovers.map(({ id, side }) => {
      const { text, isPlural } = subject(side);
      const often = isFought ? ` ${howOften(inWholePoints(lead.metrics[id]))}` : "";
      return `${capitalised(stageInWords(results.stages, stage))} is not fought${often}: ${text} ${isPlural ? "have" : "has"} already fallen.`;
    }),
  );
  const unused = (results.unused ?? []).map(({ text }) => text);
  const shown = unused.length > most + 1 ? unused.slice(0, most) : unused;
  const rest =
    shown.length < unused.length ? [`${unused.length - most} more things that you wrote have no effect.`] : [];
  return [...perfect, ...walkovers, ...shown, ...rest];
}

/** A row for each headline figure, and a column for each style. With one style, it has only what is said nowhere else. */
function stylesTable(sweep: Sweep, told: readonly MetricInfo[], most: number): Table[] {
  const { results, lead, keys, styles } = sweep;
  const columns = styles.length > 0 ? styles : [{ words: "", metrics: lead.metrics }];
  const isRow = (metric: MetricInfo): boolean => {
    if (metric.formula !== undefined) return true;
    if (isDuration(metric)) return styles.length > 0 && metric.role === "length" && !isJourney(results);
    // Each character's own chances are in the table of fates.
    const isFate = metric.character !== undefined && metric.kind === "chance";
    if (styles.length === 0 && (told.includes(metric) || isFate)) return false;
    if (metric.role === "win" || metric.kind !== "chance") return true;
    return (
      (!isFate || metric.role !== undefined || told.includes(metric)) &&
      happens(columns, metric, metric.role === "timeout" ? 0 : NOTABLE)
    );
  };
  const all = [...keys, ...skipsOf(results, [lead])].filter(isRow);
  const wanted = new Set(
    [...all.filter((each) => each.formula !== undefined || told.includes(each)), ...all]
      .filter((each, at, list) => list.indexOf(each) === at)
      .slice(0, most),
  );
  const cell = (metric: MetricInfo, figure: Figure | undefined): string =>
    briefCell(metric, figure && asTold(sweep, figure, metric));
  const rows = [...new Set([...told, ...all])]
    .filter((metric) => wanted.has(metric))
    .map((metric) => [
      metricTitle({ ...metric, label: labelIn(sweep, metric) }),
      ...columns.map(({ metrics }) => cell(metric, metrics[metric.id])),
    ]);
  const titles = [{ title: "" }, ...columns.map(({ words }) => ({ title: capitalised(words), numeric: true }))];
  return rows.length > 0 ? [{ type: "table", columns: titles, rows }] : [];
}

function durations({ results, lead, keys }: Sweep, told: readonly MetricInfo[]): string[] {
  const timed = keys.filter((metric) => isDuration(metric) && !metric.formula && !told.includes(metric));
  const sentences = timed.flatMap((metric) => {
    const figure = lead.metrics[metric.id];
    if (!figure?.quantiles) return [];
    if (metric.role === "length")
      return `${isJourney(results) ? "The fighting" : "It"} takes ${amountText(figure, { label: "", unit: metric.unit })}.`;
    const chance = chanceOfEvent(figure) ?? 1;
    if (chance < NOTABLE) return [];
    return `${capitalised(metric.label)}${chance < 1 - NOTABLE ? ", if it happens" : ""}: ${amountText(figure, metric)}.`;
  });
  return sentences.slice(0, MOST_DURATIONS);
}

/** The lead cell's answer. It does without the styles and the account where the results lack them. */
export function answerOf(sweep: Sweep, room = PAGE_ROOM): Answer {
  const { results, lead, keys, styles } = sweep;
  const none = { notices: [], blocks: [] };
  if (!wasPlayed(lead)) return { ...none, verdict: "No trial was played, so there is no answer yet." };
  if (!hasFigures(lead))
    return { ...none, verdict: `There are no figures, as ${lead.given?.formula} ${neverHeld(lead)}.` };
  const told = verdictMetrics(sweep);
  const graded = gradeOf(results, lead, results.thresholds)?.grade;
  // A rest or a forecast is not trivial: it is no danger at all.
  const grade = graded === "trivial" && told[0]?.kind !== "chance" ? undefined : graded;
  const mostUses = withRole(results, "win").length > 0 ? room.uses : room.characters;
  const chances = [...keys, ...overall(results).filter(({ role }) => role === "everDown")].filter(
    ({ kind }) => kind === "chance",
  );
  const closing = [...durations(sweep, told), ...marginNotes([lead, ...styles], chances)];
  return {
    grade,
    verdict: verdictOf(sweep, told, grade),
    notices: noticesOf(sweep, room.notices),
    blocks: [
      ...stylesTable(sweep, told, room.figures),
      ...fatesTable(sweep, room.characters),
      ...usesTable(sweep).filter(({ rows }) => rows.length <= mostUses),
      ...(closing.length > 0 ? [paragraph(closing.join(" "))] : []),
    ],
  };
}

/** The goal that `tune` could be given, if the encounter is hard or worse: to come under the threshold for hard. */
export function saferGoal(sweep: Sweep): { metric: string; relation: "<=" | ">="; value: string } | undefined {
  const { results, lead, ours } = sweep;
  const { grade, reason } = gradeOf(results, lead, results.thresholds) ?? {};
  if ((grade !== "deadly" && grade !== "hard") || !reason) return undefined;
  const limit =
    results.thresholds?.hard?.[reason] ?? (USUAL_THRESHOLDS as Thresholds).hard[reason] ?? USUAL_THRESHOLDS.hard.dies;
  const percent = (share: number): string => `${formatSignificant(share * 100, 3)}%`;
  const [win] = contestsOf(results, [lead])
    .flatMap(({ wins }) => wins.filter(({ side }) => side === ours))
    .sort((a, b) => (estimateOf(lead, a) ?? 1) - (estimateOf(lead, b) ?? 1));
  if (reason === "loses" && win) return { metric: win.id, relation: ">=", value: percent(1 - limit) };
  const { down, dead } = harmTo(results, [lead], ours);
  const harm = { dies: dead, down, loses: withRole(results, "wiped").find(({ side }) => side === ours) }[reason];
  return harm && { metric: harm.id, relation: "<=", value: percent(limit) };
}
