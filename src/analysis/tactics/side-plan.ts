// A plan as results give it: in words, with what each line is worth on fresh trials.
import { mapValues, type PlainRecord } from "../../common/plain.ts";
import { compact } from "../../scenario/schema/schema.ts";
import { type Contrast, isClear, judged } from "../measure/contrast.ts";
import type { Method } from "../options.ts";
import type { ReliedOn } from "../results.ts";
import { metricsIn } from "../search/goals.ts";
import { isSame, linesOf, type TacticalPlan } from "../tactics/plans.ts";
import type { Tactic } from "../tactics/tactics.ts";
import { otherReadings } from "./other-readings.ts";
import type { PlanRunner } from "./plan-runner.ts";
import type { PlanLine, SidePlan, Worth } from "./results.ts";
import type { Reply } from "./take-turns.ts";

/** As shares of the effort: the trials for one line, and for all. One that is not yet clear may get four times as many. */
const SHARE = { one: 0.1, all: 0.4 };
const FEWEST_TRIALS = 1000;
const CLEAR = 3;

/** A plan's values as a person would write them. */
export function paramsOf(plan: PlainRecord, tactics: readonly Tactic[]): PlainRecord {
  return mapValues(plan, (value, path) => {
    const field = tactics.find((tactic) => tactic.path === path)?.field;
    return field ? compact(field, value) : value;
  });
}

/** By metric. Each is judged by itself, as the lines were picked on other dice. */
function worthsOf({ gaps, method, trials }: Contrast): Record<string, Worth> {
  const entries = Object.entries(gaps).flatMap(([id, gap]) => {
    const difference = judged([gap]).get(gap);
    return difference ? [[id, { ...difference, method, trials }]] : [];
  });
  return Object.fromEntries(entries);
}

export interface Weighing {
  readonly runner: PlanRunner;
  readonly method: Method | undefined;
  readonly reliedOn: readonly ReliedOn[];
  /** Every side's. */
  readonly tactics: readonly Tactic[];
}

export async function sidePlanOf(reply: Reply, { runner, method, reliedOn, tactics }: Weighing): Promise<SidePlan> {
  const { aim, plan, against } = reply;
  const { target, bounds } = aim.goals;
  const lines = linesOf(aim.tactics, plan, runner.cellOf({}).setup);
  const lesser = [{}, ...lines.map(({ without }) => without)].filter(
    (each, at) => lines.length > 0 && (at === 0 || !isSame(each, {})) && runner.isLegal({ ...against, ...each }),
  );
  const least = Math.max(FEWEST_TRIALS, runner.effort * Math.min(SHARE.one, SHARE.all / lesser.length));
  const contrasts = await runner.compare(
    lesser.map((each) => [each, plan].map((own) => ({ ...against, ...own })) as [TacticalPlan, TacticalPlan]),
    {
      ...{ metrics: metricsIn(aim.goals), dice: "figures", method, least, most: 4 * least },
      isSettled: ({ gaps }) => Object.values(gaps).some(({ difference }) => Math.abs(difference?.score ?? 0) >= CLEAR),
    },
  );
  const worthOver = (other: TacticalPlan): Pick<PlanLine, "worth" | "bounded"> => {
    const contrast = contrasts[lesser.findIndex((each) => isSame(each, other))];
    const { [target.metric]: worth, ...bounded } = contrast ? worthsOf(contrast) : ({} as Record<string, Worth>);
    return { ...(worth && { worth }), ...(Object.keys(bounded).length > 0 && { bounded }) };
  };
  const gain = worthOver({}).worth;
  return {
    side: aim.side,
    target,
    bounds,
    choices: aim.tactics.map(({ about }) => about),
    params: paramsOf(plan, tactics),
    against: paramsOf(against, tactics),
    lines: lines.map(({ without, ...line }) => ({ ...line, ...worthOver(without) })),
    ...(gain && { gain }),
    readings: gain && isClear(gain) ? await otherReadings(reply, gain, reliedOn, runner) : [],
  };
}
