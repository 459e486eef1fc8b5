import type { CheckResults } from "../../analysis/check/check.ts";
import type { Check, Verdict } from "../../analysis/check/verdict.ts";
import type { Axis } from "../../scenario/scenario.ts";
import { counted, type FigureKind, formatFigure, formatNumber, formatSignificant } from "../format.ts";
import { listed, paramsText, valueText } from "../words.ts";

export const WORST_FIRST: readonly Verdict[] = ["fail", "undecided", "pass"];

/** How far a check is on the wrong side of its claim, in its metric's unit, and the size that this is measured against. */
function missOf({ claim, estimate, gap, baseline }: Check): { miss: number; size: number } {
  if (claim.type === "baseline") return { miss: Math.abs(estimate ?? 0), size: Math.abs(baseline ?? 0) };
  if (claim.type !== "bounds") return { miss: (estimate ?? 0) * (claim.type === "increasingAlong" ? -1 : 1), size: 1 };
  return { miss: gap ?? 0, size: Math.max(Math.abs(claim.atLeast ?? 0), Math.abs(claim.atMost ?? 0)) };
}

/** A chance counts by its points, and a mean by its relative miss. Of a baseline's many figures, the chances say most. */
function severityOf(check: Check): number {
  if (check.reason === "gone") return Number.MAX_VALUE;
  const { miss, size } = missOf(check);
  if (check.kind === "chance" || check.reason === "frequency") return miss;
  return miss / (Math.abs(miss) + (size || 1)) / (check.claim.type === "baseline" ? 10 : 1);
}

/** For sorting: failures first, the furthest out of them first, and last the passes with the most room to spare. */
export function worstFirst(a: Check, b: Check): number {
  return WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) || severityOf(b) - severityOf(a);
}

export function worstOf(checks: readonly Check[]): Check {
  return checks.reduce((worst, check) => (worstFirst(check, worst) < 0 ? check : worst));
}

/** Scenarios by their worst checks. One with none comes before those that passed, lest it be overlooked. */
export function byWorstCheck<T extends { readonly checks: readonly Check[] }>(all: readonly T[]): T[] {
  const worst = new Map(all.flatMap((each) => (each.checks.length > 0 ? [[each, worstOf(each.checks)]] : [])));
  const amiss = [...worst].filter(([, { verdict }]) => verdict !== "pass").sort(([, a], [, b]) => worstFirst(a, b));
  return [
    ...amiss.map(([each]) => each),
    ...all.filter((each) => !worst.has(each)),
    ...all.filter((each) => worst.get(each)?.verdict === "pass"),
  ];
}

/** To the digits that it was given with. */
function amount(value: number, isChance: boolean, digits = 10): string {
  return isChance ? `${formatSignificant(value * 100, digits)}%` : formatSignificant(value, digits);
}

/** "down.kanuki is at most 1%". The baseline's has no metric, as it is about them all. */
export function claimText({ metric, kind, claim }: Check, axes: readonly Axis[]): string {
  if (claim.type === "baseline") return "matches the baseline";
  if (claim.type !== "bounds") {
    const label = axes.find(({ path }) => path === claim.path)?.label ?? claim.path;
    return `${metric} ${claim.type === "increasingAlong" ? "rises" : "falls"} with ${label}`;
  }
  const [least, most] = [claim.atLeast, claim.atMost].map((bound) =>
    bound === undefined ? undefined : amount(bound, kind === "chance"),
  );
  if (least && most) return `${metric} is from ${least} to ${most}`;
  return `${metric} is ${least ? `at least ${least}` : `at most ${most}`}`;
}

function changeText(check: Check, isChance: boolean): string {
  const kind: FigureKind = isChance ? "difference" : "change";
  return formatFigure(check, kind);
}

function boundsFinding(check: Check): string {
  const { claim, kind, estimate, verdict, trials } = check;
  if (trials > 0 || estimate === null || claim.type !== "bounds") return formatFigure(check, kind);
  if (verdict === "fail" && claim.atLeast === 1 && estimate > 1 - 1e-6) return "over 99.9999%, but not certain";
  const isHairline = [claim.atLeast, claim.atMost].some((bound) => bound && Math.abs(estimate / bound - 1) < 0.01);
  return isHairline ? amount(estimate, kind === "chance", 9) : formatFigure(check, kind);
}

/** ", 3.2 points over the bound" or ", 0.41 inside the bound". Nothing for a bound of 0 or 1, where the figure says it all. */
function gapText({ claim, kind, estimate, gap }: Check): string {
  if (claim.type !== "bounds" || estimate === null || !gap) return "";
  const isChance = kind === "chance";
  const bounds = [claim.atLeast, claim.atMost].filter((bound) => bound !== undefined);
  if (bounds.every((bound) => bound === 0 || (isChance && bound === 1))) return "";
  const size = formatSignificant(Math.abs(gap) * (isChance ? 100 : 1), 2);
  const side = gap < 0 ? "inside" : estimate > (claim.atMost ?? Infinity) ? "over" : "under";
  return `, ${size}${isChance ? ` point${size === "1" ? "" : "s"}` : ""} ${side} the bound`;
}

function trendFinding(check: Check, { from, to }: NonNullable<Check["step"]>): string {
  const { reason, verdict, kind } = check;
  const change = `from ${valueText(from)} to ${valueText(to)}: ${changeText(check, kind === "chance")}`;
  if (reason === "reversed") return `goes the wrong way ${change}`;
  if (reason === "flat") return `${verdict === "fail" ? "does not change" : "is not seen to change"} ${change}`;
  return verdict === "pass" ? change : `may go the wrong way ${change}`;
}

function baselineFinding(check: Check): string {
  const { baseline = 0, estimate, reason, kind } = check;
  const isChance = kind === "chance" || reason === "frequency";
  const [before, after] = [baseline, baseline + (estimate ?? 0)].map((value) => amount(value, isChance, 3));
  const move = `from ${before} to ${after}: ${changeText(check, isChance)}`;
  return reason === "frequency" ? `how often it happens went ${move}` : `went ${move}`;
}

/** What was found, and on what evidence. */
export function findingText(check: Check): string {
  const { claim, reason, metric, step, trials, high } = check;
  if (reason === "gone") return metric === "*" ? "this cell is gone" : "this metric is gone";
  const finding = step
    ? trendFinding(check, step)
    : claim.type === "baseline"
      ? baselineFinding(check)
      : boundsFinding(check) + gapText(check);
  const evidence = trials === 0 ? "exact" : counted(trials, "trial");
  return `${finding}; ${evidence}${high === null ? ", with too few events for an interval" : ""}`;
}

/** One scenario, as it was checked. */
export interface Checked extends CheckResults {
  readonly file: string;
  readonly name: string;
  readonly axes: readonly Axis[];
  /** The path of its own report, from the index page. */
  readonly page?: string;
}

/** An expectation over all its cells, or the baseline. */
export interface Group {
  readonly claim: string;
  readonly verdict: Verdict;
  readonly checks: readonly Check[];
}

/** A line of a table: one check that did not pass, or all those of a claim that did. */
export interface Row {
  readonly verdict: Verdict;
  readonly claim: string;
  readonly where: string;
  readonly finding: string;
}

export const VERDICT_WORDS: Readonly<Record<Verdict | "none", string>> = {
  pass: "pass",
  fail: "FAIL",
  undecided: "UNDECIDED",
  none: "not checked",
};

export function verdictOf(checks: readonly Pick<Check, "verdict">[]): Verdict | undefined {
  return WORST_FIRST.find((verdict) => checks.some((check) => check.verdict === verdict));
}

export function whereText({ axes }: Checked, { params }: Check): string {
  // A baseline may hold a cell of a path that is no longer swept.
  const axisOf = (path: string): Axis => axes.find((axis) => axis.path === path) ?? { path, label: path, values: [] };
  return paramsText(Object.keys(params).map(axisOf), params);
}

export function groupsOf(checked: Checked): Group[] {
  const groups = new Map<Check["claim"], Check[]>();
  for (const check of checked.checks) {
    if (!groups.get(check.claim)?.push(check)) groups.set(check.claim, [check]);
  }
  return [...groups.values()].map((checks) => ({
    claim: claimText(checks[0], checked.axes),
    verdict: verdictOf(checks) ?? "pass",
    checks,
  }));
}

export function rowOf(checked: Checked, { claim }: Group, check: Check): Row {
  const subject = check.claim.type !== "baseline" ? "" : check.metric === "*" ? "the cell " : `${check.metric} `;
  const { verdict } = check;
  return { verdict, claim: subject + claim, where: whereText(checked, check), finding: findingText(check) };
}

/** "5 cells", "3 lines of cells", "200 figures" */
export function extentText(checks: readonly Check[]): string {
  const [{ claim }] = checks;
  if (claim.type === "baseline") return counted(checks.length, "figure");
  return claim.type === "bounds" ? counted(checks.length, "cell") : `${counted(checks.length, "line")} of cells`;
}

/** A claim that holds everywhere, with the cell in which it is nearest to its bound. */
function passedRow(checked: Checked, { claim, checks }: Group): Row {
  const closest = worstOf(checks);
  const margin =
    closest.gap === undefined ? "" : `. Closest at ${whereText(checked, closest)}: ${findingText(closest)}`;
  return { verdict: "pass", claim, where: "", finding: `holds for ${extentText(checks)}${margin}` };
}

/** The worst first: at most `most` rows for each claim, and one more that counts the rest. */
export function rowsOf(checked: Checked, most: number): Row[] {
  const all = byWorstCheck(groupsOf(checked)).flatMap((group) => {
    const { claim, verdict, checks } = group;
    if (checks.length === 1) return rowOf(checked, group, checks[0]);
    if (verdict === "pass") return passedRow(checked, group);
    const amiss = checks.filter((check) => check.verdict !== "pass").sort(worstFirst);
    const rows = amiss.slice(0, most).map((check) => rowOf(checked, group, check));
    const rest = amiss.slice(most);
    const more = {
      claim,
      where: "",
      finding: `and ${formatNumber(rest.length)} more, of ${extentText(checks)}; none is worse`,
    };
    return rest.length > 0 ? [...rows, { ...more, verdict: rest[0].verdict }] : rows;
  });
  return WORST_FIRST.flatMap((verdict) => all.filter((row) => row.verdict === verdict));
}

/** What is said under a scenario's verdicts. */
export function remarksOf({ warnings = [], notes }: Checked): string[] {
  return [...warnings.map((warning) => `Warning: ${warning}`), ...notes];
}

/** "2 failed, 1 undecided and 40 passed" */
export function countsText(checks: readonly Check[]): string {
  const words = { fail: "failed", undecided: "undecided", pass: "passed" };
  return listed(
    WORST_FIRST.flatMap((verdict) => {
      const count = checks.filter((check) => check.verdict === verdict).length;
      return count > 0 ? `${formatNumber(count)} ${words[verdict]}` : [];
    }),
  );
}

/** The whole answer, in a sentence or two. */
export function headline(all: readonly Checked[]): string[] {
  const checks = all.flatMap((checked) => checked.checks);
  const idle = all.filter((checked) => checked.checks.length === 0 && !checked.partial).length;
  const scenarios = counted(all.filter((checked) => checked.checks.length > 0).length, "scenario");
  const counts = checks.length > 0 ? `Checks of ${scenarios}: ${countsText(checks)}.` : "Nothing was checked.";
  if (all.some(({ partial }) => partial)) return ["Partial results: the check was interrupted.", counts];
  return idle > 0 && checks.length > 0
    ? [counts, `${counted(idle, "other scenario")} had nothing to check.`]
    : [counts];
}

/** What a reader of these verdicts needs to know. */
export function footnotes(all: readonly Checked[]): string[] {
  const checks = all.flatMap((checked) => checked.checks);
  const undecided = checks.some(({ verdict }) => verdict === "undecided") && !all.some(({ partial }) => partial);
  const moved = checks.some(({ claim, verdict }) => claim.type === "baseline" && verdict === "fail");
  return [
    checks.some(({ trials }) => trials > 0) &&
      "Brackets hold the intervals that were judged. They are wider than 95% ones, so that all of a scenario's hold together.",
    undecided &&
      "Undecided means too close to call at the cap on trials: raise --max-trials, try --method exact, or loosen the claim.",
    moved && "If the moves from the baseline are meant, store them with --update-baseline.",
  ].filter((note) => note !== false);
}
