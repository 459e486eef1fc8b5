import { mapValues } from "../../common/plain.ts";
import { requesting, type Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { isPrecise, withRunningTotal } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { applyOptions, type Options, runContextOf } from "../options.ts";
import { ceilingOf } from "../plans/ceiling.ts";
import { PlanRunner } from "../plans/plan-runner.ts";
import type { Ceiling, PlanCell, SidePlan, Tactics } from "../plans/results.ts";
import { paramsOf, sidePlanOf } from "../plans/side-plan.ts";
import { type Reply, takeTurns, together } from "../plans/take-turns.ts";
import { type CellResult, endingOf, RESULTS_VERSION } from "../results.ts";
import { runWith } from "../run.ts";
import { type AimOptions, aimsOf } from "./aims.ts";
import { linesOf, type TacticalPlan } from "./plans.ts";

export interface TacticsOptions extends Options, AimOptions {}

/** Runs each plan once, as `run --set` would. */
function planFigures(runner: PlanRunner, options: Options): (plan: TacticalPlan) => Promise<CellResult> {
  const { trials, precision, method } = options;
  const known = new Map<object, CellResult>();
  return async (plan) => {
    const cell = runner.cellOf(plan);
    if (!known.has(cell)) {
      const alone = { ...runner.scenario, cells: [cell], featured: 0 };
      const { cells } = await runWith(
        alone,
        { trials, precision, method, ...runner.context },
        { withoutStories: true, withoutTactics: true },
      );
      options.signal?.throwIfAborted();
      known.set(cell, cells[0]);
    }
    return known.get(cell) as CellResult;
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
  const runner = new PlanRunner(scenario, fixed, kinds, withRunningTotal(runContextOf(options, scenario)));
  const figuresOf = planFigures(runner, options);
  const cellWith = async (following: readonly Reply[]): Promise<PlanCell> => {
    const result = await figuresOf(together(following));
    return { planned: following.map(({ aim }) => aim.side), ...result, params: paramsOf(result.params, tactics) };
  };

  // First, so that a method that cannot work is refused at once.
  const written = await figuresOf({});
  const { replies, turns, ending, tried } = await takeTurns(aims, runner);
  const { planned: _, ...best } = await cellWith(replies);
  const plans: SidePlan[] = [];
  const ceilings: Record<string, Ceiling> = {};
  for (const reply of replies) {
    plans.push(await sidePlanOf(reply, { runner, method: options.method, reliedOn: about.reliedOn, tactics }));
    const ceiling = await ceilingOf(reply.aim, about, runner, written.method === "exact");
    if (ceiling) ceilings[reply.aim.side] = ceiling;
  }

  const table = [];
  for (const following of replies.length > 1 ? [[], ...replies.map((reply) => [reply]), replies] : []) {
    const { planned, params, method, trials, metrics } = await cellWith(following);
    const lean = mapValues(metrics, ({ histogram, survival, quantiles, ...figure }) => figure);
    table.push({ planned, params, method, trials, metrics: lean });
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
