import type { Setup } from "../../engine/api/setup.ts";
import { AUTO_LIMITS, EXACT_LIMITS } from "../../engine/exact/budget.ts";
import type { SolverLimits } from "../../engine/job.ts";
import { requesting, type Scenario } from "../../scenario/scenario.ts";
import type { Cell } from "../../scenario/sweep/cells.ts";
import { aboutOf } from "../about.ts";
import { effortOf, isPrecise, looksOf } from "../measure/looks.ts";
import { cellResultOf, kindsOf, solvedMeasurement, withoutTallies } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import { Sampler } from "../measure/sampler.ts";
import { performEach } from "../measure/schedule.ts";
import { applyOptions, type Options } from "../options.ts";
import type { About } from "../results.ts";
import { type CellResult, endingOf, RESULTS_VERSION } from "../results.ts";
import { refuseDecidedGoals } from "../search/search.ts";
import type { Aim } from "./aims.ts";
import { type AimOptions, aimsOf } from "./aims.ts";
import { type Reply, takeTurns, together } from "./best-reply.ts";
import { PlanPlayer } from "./plan-player.ts";
import { linesOf, type TacticalPlan } from "./plans.ts";
import type { Ceiling, SidePlan, Tactics } from "./schema.ts";
import { paramsOf, sidePlanOf } from "./side-plan.ts";

export interface TacticsOptions extends Options, AimOptions {}

/** Runs each plan once, as `run --set` would. */
function planFigures(player: PlanPlayer, options: Options): (plan: TacticalPlan) => Promise<CellResult> {
  const { kinds, sampler, scenario } = player;
  const samples = new Map<Cell, CellSample>();
  return async (plan) => {
    const cell = player.cellOf(plan);
    const sample = samples.get(cell) ?? new CellSample(cell);
    if (!samples.has(cell)) {
      samples.set(cell, sample);
      const looks = looksOf(effortOf(scenario, options));
      await sampler.measure([sample], looks, () => isPrecise(sample.measured, kinds, options.precision ?? 0));
      options.signal?.throwIfAborted();
    }
    return cellResultOf(cell.params, sample.measured, kinds);
  };
}

/**
 * Searches the featured cell for the written tactics that serve a side best. With no side, each answers the others in
 * turn. `trials` and `method` are those of the figures, and the search's effort is in proportion to `trials`.
 */
export async function findPlans(given: Scenario, options: TacticsOptions = {}): Promise<Tactics> {
  const scenario = requesting(applyOptions(given, options), options.target);
  const { ruleset, seed, file } = scenario;
  const cell = scenario.cells[scenario.featured];
  const about = aboutOf(scenario, seed, [cell]);
  const kinds = kindsOf(about);
  const aims = aimsOf(ruleset, cell.setup, about, options, file);
  const tactics = aims.flatMap((aim) => aim.tactics);
  // A perfect side would ignore its own plan, and would have to be solved again for each of another's.
  const notPerfect = cell.setup.perfect;
  const fixed = Object.fromEntries((notPerfect ?? []).map((side) => [`play.${side}`, "written"]));
  const player = new PlanPlayer(scenario, fixed, kinds, Sampler.of(scenario, options));
  for (const { goals } of aims)
    await refuseDecidedGoals([player.cellOf({})], { goals, kinds, sampler: player.sampler });
  const figuresOf = planFigures(player, options);
  const cellWith = async (following: readonly Reply[]): Promise<CellResult> => {
    const result = await figuresOf(together(following));
    return { ...result, params: paramsOf(result.params, tactics) };
  };

  // First, so that a method that cannot work is refused at once.
  const written = await figuresOf({});
  const { replies, turns, ending, tried } = await takeTurns(aims, player);
  const best = await cellWith(replies);
  const plans: SidePlan[] = [];
  const ceilings: Record<string, Ceiling> = {};
  for (const reply of replies) {
    plans.push(await sidePlanOf(reply, player, about.reliedOn, tactics));
    const ceiling = await ceilingOf(reply.aim, about, player, written.method === "exact");
    if (ceiling) ceilings[reply.aim.side] = ceiling;
  }

  const table = [];
  for (const following of replies.length > 1 ? [[], ...replies.map((reply) => [reply]), replies] : []) {
    table.push({ planned: following.map(({ aim }) => aim.side), ...withoutTallies(await cellWith(following)) });
  }
  const told = turns.map(({ aim, plan }) => ({
    side: aim.side,
    params: paramsOf(plan, tactics),
    lines: linesOf(aim.tactics, plan, cell.setup).map(({ who, words }) => ({ who, words })),
  }));
  return {
    version: RESULTS_VERSION,
    analysis: "tactics",
    ...about,
    held: cell.params,
    ...(notPerfect && { notPerfect }),
    written,
    best,
    plans,
    ceilings,
    ...(replies.length > 1 && { replies: { turns: told, ending, table } }),
    tried,
    ...endingOf(
      options,
      [written, best].every((each) => isPrecise(each, kinds, options.precision ?? 0)),
    ),
  };
}

const TOO_LARGE = { reason: "the fight is too large to solve" };

/** What a side's perfect play gives against the others as written. There is none unless all that it wants is to win. */
async function ceilingOf(
  { side, goals: { target, bounds }, tactics }: Aim,
  { metrics }: About,
  player: PlanPlayer,
  isKnownSolvable: boolean,
): Promise<Ceiling | undefined> {
  const wins = metrics.filter((metric) => metric.role === "win" && metric.side === side);
  const isToWin = target.relation === "max" && bounds.length === 0 && wins.some(({ id }) => id === target.metric);
  if (!isToWin || tactics.length === 0) return undefined;
  const { setup } = player.cellOf({});
  if (setup.given !== undefined) return { reason: "it would play to win every trial, and not just those counted" };
  if (wins.filter(({ stage }) => stage !== undefined).length > 1)
    return { reason: "it would save nothing for the next fight" };

  const solve = async (cell: Setup, limits: SolverLimits) => {
    const [result] = await performEach<"solve">([{ kind: "solve", setup: cell, limits }], player.sampler.context);
    player.sampler.context.signal?.throwIfAborted();
    return result && "tallies" in result ? solvedMeasurement(cell, result) : undefined;
  };
  // Perfect play reaches many times the states of written play, and finding it too large takes seconds.
  if (!isKnownSolvable && !(await solve(setup, AUTO_LIMITS))) return TOO_LARGE;
  const perfect = { [`play.${side}`]: "perfect" };
  const solved = player.isLegal(perfect) && (await solve(player.cellOf(perfect).setup, EXACT_LIMITS));
  return solved ? { metrics: cellResultOf(perfect, solved, player.kinds).metrics } : TOO_LARGE;
}
