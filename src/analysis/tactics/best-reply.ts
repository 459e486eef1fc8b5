// One side's search for a plan, while the others keep to theirs.
import { InputError } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import type { Interval } from "../../stats/figure.ts";
import type { Contrast } from "../measure/contrast.ts";
import { costOf, excessOf, type Figures, type Goals, metricsIn } from "../search/goals.ts";
import { cellMeasurer } from "../search/problem.ts";
import { search } from "../search/search.ts";
import type { Aim } from "../tactics/aims.ts";
import { linesOf, planSpace, type TacticalPlan, withValue } from "../tactics/plans.ts";
import type { PlanRunner } from "./plan-runner.ts";

/** As shares of the effort: all the climbing, one finalist's race, one line's test, and the tests of all lines. */
const SHARE = { climbing: 1, finalist: 0.04, line: 0.16, lines: 0.8 };
const FEWEST_TRIALS = 1000;
/** A gain is clear at so many standard errors. It is more than 1.96, as there are several lines and several looks. */
const CLEAR = 2.6;

/** The normal score of the evidence that the changed plan answers the goals better. It is below 0 if it does worse. */
function scoreOf({ gaps }: Contrast, { target, bounds }: Goals): number {
  const ids = metricsIn({ target, bounds });
  const hasFigures = (arm: "original" | "changed"): boolean => ids.every((id) => gaps[id]?.[arm].estimate != null);
  if (!hasFigures("changed")) return 0;
  if (!hasFigures("original")) return Infinity;
  const [before, after] = (["original", "changed"] as const).map(
    (arm): Figures => new Map(ids.map((id) => [id, gaps[id][arm] as Interval])),
  );
  const size = (id: string): number => Math.abs(gaps[id].difference?.score ?? 0);
  const nearer = excessOf(before, bounds, "worst") - excessOf(after, bounds, "worst");
  const ofBounds = Math.sign(nearer) * Math.max(0, ...bounds.map(({ metric }) => size(metric)));
  if (Math.abs(ofBounds) >= CLEAR) return ofBounds;
  const [was, is] = [before, after].map((figures) => costOf(figures.get(target.metric) as Interval, target));
  const ofTarget = Math.sign(was - is) * size(target.metric);
  return ofBounds > 0 ? Math.max(ofBounds, ofTarget) : ofTarget;
}

/** A side's question: its aim, and what the others do meanwhile. */
export interface Question extends Aim {
  readonly against: TacticalPlan;
  readonly runner: PlanRunner;
}

/** Whether `plan` is clearly better than `other`. It gives up early on a gain that shows no sign of coming. */
async function beats(
  plan: TacticalPlan,
  other: TacticalPlan,
  { runner, against, goals }: Question,
  share: number,
): Promise<boolean> {
  const most = Math.max(FEWEST_TRIALS, runner.effort * share);
  const isSettled = (contrast: Contrast): boolean => {
    const score = scoreOf(contrast, goals);
    return score >= CLEAR + 1 || score < (contrast.trials * 4 >= most ? 0.5 : -1);
  };
  const pair = [other, plan].map((each) => ({ ...against, ...each })) as [TacticalPlan, TacticalPlan];
  const least = Math.max(FEWEST_TRIALS, most / 16);
  const [contrast] = await runner.compare([pair], {
    metrics: metricsIn(goals),
    dice: "pruning",
    least,
    most,
    isSettled,
  });
  return scoreOf(contrast, goals) >= CLEAR;
}

/**
 * Backward elimination, from the last line up. Lines go one at a time, since two may do the same work, and then
 * neither is missed while the other is there.
 */
async function pruned(found: TacticalPlan, question: Question): Promise<TacticalPlan> {
  const { tactics, runner, against } = question;
  const { setup } = runner.cellOf({});
  const share = Math.min(SHARE.line, SHARE.lines / linesOf(tactics, found, setup).length);
  const [kept, seen] = [new Set<string>(), new Set([JSON.stringify(found)])];
  for (let plan = found; ; ) {
    const line = linesOf(tactics, plan, setup).findLast(({ path, words }) => !kept.has(path + words));
    if (!line) return plan;
    const key = JSON.stringify(line.without);
    const mayGo = !seen.has(key) && runner.isLegal({ ...against, ...line.without });
    if (mayGo && !(await beats(plan, line.without, question, share))) {
      plan = line.without;
      seen.add(key);
      // What a line is worth can hang on the rest of its list.
      for (const each of kept) if (each.startsWith(line.path)) kept.delete(each);
    } else kept.add(line.path + line.words);
  }
}

/** A priority list is one line, so its names are taken out here, from the last up, unless they clearly help. */
async function shortened(found: TacticalPlan, question: Question): Promise<TacticalPlan> {
  const { tactics, runner, against } = question;
  let plan = found;
  for (const tactic of tactics) {
    const value = own(found, tactic.path);
    if (tactic.field.type !== "choice" || !Array.isArray(value)) continue;
    let names = value;
    for (let at = names.length - 1; at >= 0 && names.length > 1; at--) {
      const fewer = names.toSpliced(at, 1);
      const without = withValue(tactics, plan, tactic, fewer);
      if (runner.isLegal({ ...against, ...without }) && !(await beats(plan, without, question, SHARE.line)))
        [plan, names] = [without, fewer];
    }
  }
  return plan;
}

/**
 * The side's best plan, with no line that adds nothing clear. The first of `known` that it does not clearly beat is
 * given in its place. `effort` scales the search.
 */
export async function bestReply(
  question: Question,
  known: readonly TacticalPlan[],
  effort: number,
): Promise<{ readonly plan: TacticalPlan; readonly tried: number }> {
  const { tactics, goals, runner, against } = question;
  const { kinds, context, scenario } = runner;
  const { file } = scenario;
  if (tactics.length === 0) return { plan: {}, tried: 0 };
  const seed = runner.seedOf("search");
  const budget = runner.effort * SHARE.climbing * effort;
  const found = await search({
    space: planSpace(tactics, (plan) => runner.isLegal({ ...against, ...plan }), { starts: known, budget }),
    // Always sampled: solving hundreds of plans would take minutes.
    measurer: cellMeasurer((plan: TacticalPlan) => runner.cellOf({ ...against, ...plan }), { seed, file }, context),
    cap: Math.ceil(Math.max(FEWEST_TRIALS, runner.effort * SHARE.finalist)),
    ...{ goals, kinds, seed, signal: context.signal },
  });
  context.signal?.throwIfAborted();
  if (!found) {
    const { given } = runner.cellOf({}).setup;
    const advice = given === undefined ? "Aim at a chance instead." : `It may be that ${given} never held.`;
    throw new InputError(`${metricsIn(goals).join(" or ")} has no value under any plan. ${advice}`, { file });
  }
  const { tried } = found;
  const plan = await shortened(await pruned(found.best, question), question);
  for (const other of known) {
    if (JSON.stringify(other) === JSON.stringify(plan)) break;
    if (!(await beats(plan, other, question, SHARE.line))) return { plan: other, tried };
  }
  return { plan, tried };
}
