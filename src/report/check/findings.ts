import type { CheckResults } from "../../analysis/check/check.ts";
import type { Check, Verdict } from "../../analysis/check/verdict.ts";
import { groupBy } from "../../common/plain.ts";
import { counted } from "../../common/text.ts";
import type { Axis } from "../../scenario/scenario.ts";
import { moveText } from "../analyses/moves.ts";
import { beforeAndAfter, type FigureKind, formatFigure, formatNumber, formatSignificant } from "../format.ts";
import { listed, paramsText, valueText } from "../words.ts";

const WORST_FIRST: readonly Verdict[] = ["fail", "undecided", "pass"];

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

function worstOf(checks: readonly Check[]): Check {
  return checks.reduce((worst, check) => (worstFirst(check, worst) < 0 ? check : worst));
}

/** To the digits that it was given with. */
function amount(value: number, isChance: boolean, digits = 10): string {
  return isChance ? `${formatSignificant(value * 100, digits)}%` : formatSignificant(value, digits);
}

/** "down.kanuki is at most 1%" */
function claimText({ metric, kind, claim }: Check, axes: readonly Axis[]): string {
  if (claim.type === "baseline") return `${metric === "*" ? "the cell" : metric} stays where it was`;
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
  const [before, after] = beforeAndAfter(baseline, baseline + (estimate ?? 0), isChance ? "chance" : "mean");
  const move = `from ${before} to ${after}: ${changeText(check, isChance)}`;
  return reason === "frequency" ? `how often it happens went ${move}` : `went ${move}`;
}

/** What was found, and on what evidence. */
function findingText(check: Check): string {
  const { claim, reason, metric, step, trials, high } = check;
  if (reason === "gone") return metric === "*" ? "this cell is gone" : "this metric is gone";
  const finding = step
    ? trendFinding(check, step)
    : claim.type === "baseline"
      ? baselineFinding(check)
      : boundsFinding(check) + gapText(check);
  const doubt =
    reason === "unbounded"
      ? ", but nothing limits it, so a rare trial could break the claim"
      : high === null
        ? ", with too few events for an interval"
        : "";
  return `${finding}; ${trials === 0 ? "exact" : counted(trials, "trial")}${doubt}`;
}

/** One scenario, as it was checked. */
export interface Checked extends CheckResults {
  readonly file: string;
  readonly name: string;
  readonly axes: readonly Axis[];
  /** The path of its own report, from the index page. */
  readonly page?: string;
}

/** A line of a table or of junit.xml: one check that did not pass, or all those of a claim that did. */
interface Finding {
  readonly verdict: Verdict;
  readonly claim: string;
  readonly finding: string;
  /** The one that it is worded by. */
  readonly check: Check;
}

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = { pass: "pass", fail: "FAIL", undecided: "UNDECIDED" };

function whereText({ axes }: Checked, { params }: Check): string {
  // A baseline may hold a cell of a path that is no longer swept.
  const axisOf = (path: string): Axis => axes.find((axis) => axis.path === path) ?? { path, label: path, values: [] };
  return paramsText(Object.keys(params).map(axisOf), params);
}

function findingOf(checked: Checked, check: Check): Finding {
  const where = whereText(checked, check);
  return {
    verdict: check.verdict,
    claim: claimText(check, checked.axes) + (where && `, at ${where}`),
    finding: findingText(check),
    check,
  };
}

/** Each expectation that holds everywhere, with the cell nearest to its bound, and each cell in which one does not. */
export function claimFindings(checked: Checked): Finding[] {
  const claims = groupBy(
    checked.checks.filter(({ claim }) => claim.type !== "baseline"),
    ({ claim }) => claim,
  );
  return [...claims.values()].flatMap((checks) => {
    const check = worstOf(checks);
    if (check.verdict !== "pass" || checks.length === 1)
      return checks
        .filter(({ verdict }) => verdict !== "pass" || checks.length === 1)
        .map((each) => findingOf(checked, each));
    const closest = check.gap === undefined ? "" : `. Closest at ${whereText(checked, check)}: ${findingText(check)}`;
    const extent = counted(checks.length, check.claim.type === "bounds" ? "cell" : "line");
    return { verdict: "pass", claim: claimText(check, checked.axes), finding: `holds for ${extent}${closest}`, check };
  });
}

/** All that was held to the baseline, as one finding that says what moved. */
export function baselineFindings(checked: Checked): Finding[] {
  const checks = checked.checks.filter(({ claim }) => claim.type === "baseline");
  if (checks.length === 0) return [];
  const check = worstOf(checks);
  const { legend, telling = [], moved } = checked.moves ?? {};
  const claim = "no figure moves from the baseline";
  if (check.verdict === "pass")
    return [{ verdict: "pass", claim, finding: `holds for ${counted(checks.length, "figure")}`, check }];
  if (!moved || !legend || check.reason === "gone") return [findingOf(checked, check)];
  return [{ verdict: check.verdict, claim, finding: telling.map((move) => moveText(legend, move)).join("; "), check }];
}

/** "2 failed, 1 undecided and 40 passed" */
export function countsText(checks: readonly { readonly verdict: Verdict }[]): string {
  const words = { fail: "failed", undecided: "undecided", pass: "passed" };
  return listed(
    WORST_FIRST.flatMap((verdict) => {
      const count = checks.filter((check) => check.verdict === verdict).length;
      return count > 0 ? `${formatNumber(count)} ${words[verdict]}` : [];
    }),
  );
}
