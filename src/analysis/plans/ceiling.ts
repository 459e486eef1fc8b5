import type { Setup } from "../../engine/api/setup.ts";
import { AUTO_LIMITS, EXACT_LIMITS } from "../../engine/exact/budget.ts";
import type { SolverLimits } from "../../engine/job.ts";
import { cellResultOf, solvedMeasurement } from "../measure/measurement.ts";
import { performEach } from "../measure/schedule.ts";
import type { About } from "../results.ts";
import type { Aim } from "../tactics/aims.ts";
import type { PlanRunner } from "./plan-runner.ts";
import type { Ceiling } from "./results.ts";

const TOO_LARGE = { reason: "the fight is too large to solve" };

/** What a side's perfect play gives against the others as written. There is none unless all that it wants is to win. */
export async function ceilingOf(
  { side, goals: { target, bounds }, tactics }: Aim,
  { metrics }: About,
  runner: PlanRunner,
  isKnownSolvable: boolean,
): Promise<Ceiling | undefined> {
  const wins = metrics.filter((metric) => metric.role === "win" && metric.side === side);
  const isToWin = target.relation === "max" && bounds.length === 0 && wins.some(({ id }) => id === target.metric);
  if (!isToWin || tactics.length === 0) return undefined;
  const { setup } = runner.cellOf({});
  if (setup.given !== undefined) return { reason: "it would play to win every trial, and not just those counted" };
  if (wins.filter(({ stage }) => stage !== undefined).length > 1)
    return { reason: "it would save nothing for the next fight" };

  const solve = async (cell: Setup, limits: SolverLimits) => {
    const [result] = await performEach<"solve">([{ kind: "solve", setup: cell, limits }], runner.context);
    runner.context.signal?.throwIfAborted();
    return result && "tallies" in result ? solvedMeasurement(cell, result) : undefined;
  };
  // Perfect play reaches many times the states of written play, and finding it too large takes seconds.
  if (!isKnownSolvable && !(await solve(setup, AUTO_LIMITS))) return TOO_LARGE;
  const perfect = { [`play.${side}`]: "perfect" };
  const solved = runner.isLegal(perfect) && (await solve(runner.cellOf(perfect).setup, EXACT_LIMITS));
  return solved ? { metrics: cellResultOf(perfect, solved, runner.kinds).metrics } : TOO_LARGE;
}
