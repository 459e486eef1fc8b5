import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { EXACT_LIMITS } from "../../engine/exact/budget.ts";
import type { JobOf } from "../../engine/job.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Interval } from "../../stats/figure.ts";
import { exactDifference } from "../../stats/paired.ts";
import { metricsOf } from "../about.ts";
import { type Measurement, solvedMeasurement } from "../measurement.ts";
import type { RunContext } from "../options.ts";
import { performEach } from "../schedule.ts";
import { atCell, type Question } from "./plan.ts";
import { roundingAt, type Verdict } from "./verdict.ts";

interface Bounds {
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** "Never" and "always", which no number of trials can confirm. */
function claimsCertainty({ expectation: { claim }, metric }: Question): boolean {
  return claim.type === "bounds" && (claim.atMost === 0 || (metric.kind === "chance" && claim.atLeast === 1));
}

/** Solves each cell of which something is claimed to be certain, by its position. */
export async function solveCertainties(
  { cells }: Scenario,
  questions: readonly Question[],
  context: RunContext,
): Promise<Map<number, Measurement>> {
  const asked = [...new Map(questions.filter(claimsCertainty).map((question) => [question.cells[0], question]))];
  const jobs = asked.map(
    ([cell]): JobOf<"solve"> => ({ kind: "solve", setup: cells[cell].setup, limits: EXACT_LIMITS }),
  );
  const solved = new Map<number, Measurement>();
  await performEach<"solve">(jobs, context, (result, job) => {
    const [cell, { expectation, metric, params }] = asked[job];
    if ("tallies" in result) solved.set(cell, solvedMeasurement(cells[cell].setup, result));
    else {
      const isNever = expectation.claim.type === "bounds" && expectation.claim.atMost === 0;
      throw new InputError(
        `No number of trials can show that ${printable(metric.id)} is exactly ${isNever ? 0 : 1}, and the scenario is too large to solve${atCell(params)}: ${result.tooLarge} Or allow a little, as in ${isNever ? "atMost: 0.0001" : "atLeast: 0.9999"}.`,
        expectation.place,
      );
    }
  });
  return solved;
}

const ENDINGS: readonly MetricInfo["role"][] = ["win", "draw", "timeout", "skipped"];

/** Whether a contest can end in another way than this. It sees a chance far too small to show when taken from 1. */
export function canEndOtherwise(
  { ruleset, cells }: Scenario,
  { metric, cells: [cell] }: Question,
  { tallies }: Measurement,
): boolean {
  if (!ENDINGS.includes(metric.role)) return false;
  return metricsOf(ruleset, cells[cell].setup).some(
    ({ id, role, stage }) =>
      id !== metric.id && stage === metric.stage && ENDINGS.includes(role) && tallies[id].counts[0] > 0,
  );
}

/** How far a figure lies beyond the nearer bound, or below 0 how far within it. */
export function gapTo({ atLeast = -Infinity, atMost = Infinity }: Bounds, estimate: number): number {
  return atLeast - estimate > estimate - atMost
    ? exactDifference(estimate, atLeast)
    : exactDifference(atMost, estimate);
}

export function judgeBounds(
  { atLeast, atMost }: Bounds,
  { low, high }: Interval,
  { kind }: MetricInfo,
  exact: boolean,
): Verdict {
  const slack = (bound: number): number => (exact ? roundingAt(bound, kind) : 0);
  const least = atLeast === undefined ? -Infinity : atLeast - slack(atLeast);
  const most = atMost === undefined ? Infinity : atMost + slack(atMost);
  if (high < least || low > most) return "fail";
  return low >= least && high <= most ? "pass" : "undecided";
}
