// One side's search for a plan while the others keep to theirs, and the sides' answers to each other in turn.

import { InputError } from "../../common/input-error.ts";
import { isSame, own } from "../../common/plain.ts";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import type { Contrast } from "../measure/contrast.ts";
import { looksUpTo } from "../measure/looks.ts";
import { CellSample } from "../measure/sample.ts";
import { costOf, excessOf, type Figures, type Goals, metricsIn } from "../search/goals.ts";
import { randomOf } from "../search/problem.ts";
import { search } from "../search/search.ts";
import type { Aim } from "../tactics/aims.ts";
import { linesOf, planSpace, type TacticalPlan, withValue } from "../tactics/plans.ts";
import type { PlanPlayer } from "./plan-player.ts";
import { FEWEST_TRIALS } from "./plan-player.ts";
import type { Ending } from "./schema.ts";

/** As shares of the effort: all the climbing, one finalist's race, one line's test, and the tests of all lines. */
const SHARE = { climbing: 1, finalist: 0.04, line: 0.16, lines: 0.8 };

/** The normal score of the evidence that the changed plan answers the goals better. It is below 0 if it does worse. */
function scoreOf({ gaps }: Contrast, { target, bounds }: Goals, z: number): number {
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
  if (Math.abs(ofBounds) >= z) return ofBounds;
  const [was, is] = [before, after].map((figures) => costOf(figures.get(target.metric) as Interval, target));
  const ofTarget = Math.sign(was - is) * size(target.metric);
  return ofBounds > 0 ? Math.max(ofBounds, ofTarget) : ofTarget;
}

/** A side's problem: its aim, and what the others do meanwhile. */
interface SideProblem extends Aim {
  readonly against: TacticalPlan;
  readonly player: PlanPlayer;
}

/** Whether `plan` is clearly better than `other`, in one of so many `tests`. It gives up on a gain that shows no sign of coming. */
async function beats(
  plan: TacticalPlan,
  other: TacticalPlan,
  { player, against, goals }: SideProblem,
  tests: number,
): Promise<boolean> {
  const most = Math.ceil(Math.max(FEWEST_TRIALS, player.effort * Math.min(SHARE.line, SHARE.lines / tests)));
  const looks = looksUpTo(most, Math.ceil(Math.max(FEWEST_TRIALS, most / 16)), 4);
  // Only an error in one direction keeps an idle line.
  const z = zFor(2 * ERROR_RATES.verdict, tests, looks.length);
  const pair = player.pairOf({ ...against, ...other }, { ...against, ...plan }, metricsIn(goals));
  let score = 0;
  await player.grow("confirm", [pair], looks, (open, { trials }) => {
    score = scoreOf(pair.contrast(), goals, z);
    const mayCome = (score + zFor(ERROR_RATES.hunch, 1)) * Math.sqrt(most / trials) >= z;
    return score < z && mayCome ? open : [];
  });
  return score >= z;
}

/**
 * Backward elimination, from the last line up. Lines go one at a time, since two may do the same work, and then
 * neither is missed while the other is there.
 */
async function pruned(found: TacticalPlan, problem: SideProblem): Promise<TacticalPlan> {
  const { tactics, player, against } = problem;
  const { setup } = player.cellOf({});
  const tests = linesOf(tactics, found, setup).length;
  const [kept, seen] = [new Set<string>(), new Set([JSON.stringify(found)])];
  for (let plan = found; ; ) {
    const line = linesOf(tactics, plan, setup).findLast(({ path, words }) => !kept.has(path + words));
    if (!line) return plan;
    const key = JSON.stringify(line.without);
    const mayGo = !seen.has(key) && player.isLegal({ ...against, ...line.without });
    if (mayGo && !(await beats(plan, line.without, problem, tests))) {
      plan = line.without;
      seen.add(key);
      // What a line is worth can hang on the rest of its list.
      for (const each of kept) if (each.startsWith(line.path)) kept.delete(each);
    } else kept.add(line.path + line.words);
  }
}

/** A priority list is one line, so its names are taken out here, from the last up, unless they clearly help. */
async function shortened(found: TacticalPlan, problem: SideProblem): Promise<TacticalPlan> {
  const { tactics, player, against } = problem;
  let plan = found;
  for (const tactic of tactics) {
    const value = own(found, tactic.path);
    if (tactic.field.type !== "choice" || !Array.isArray(value)) continue;
    let names = value;
    for (let at = names.length - 1; at >= 0 && names.length > 1; at--) {
      const fewer = names.toSpliced(at, 1);
      const without = withValue(tactics, plan, tactic, fewer);
      if (player.isLegal({ ...against, ...without }) && !(await beats(plan, without, problem, value.length)))
        [plan, names] = [without, fewer];
    }
  }
  return plan;
}

/**
 * The side's best plan, with no line that adds nothing clear. The first of `known` that it does not clearly beat is
 * given in its place. `effort` scales the search.
 */
async function bestReply(
  problem: SideProblem,
  known: readonly TacticalPlan[],
  effort: number,
): Promise<{ readonly plan: TacticalPlan; readonly tried: number }> {
  const { tactics, goals, player, against } = problem;
  const { kinds, sampler, scenario } = player;
  const { file } = scenario;
  if (tactics.length === 0) return { plan: {}, tried: 0 };
  const budget = player.effort * SHARE.climbing * effort;
  const isLegal = (plan: TacticalPlan): boolean => player.isLegal({ ...against, ...plan });
  const found = await search(planSpace(tactics, isLegal, { starts: known, budget }, randomOf(sampler.seed)), {
    goals,
    kinds,
    // Solving hundreds of plans would take minutes.
    sampler: sampler.with({ method: "sample" }),
    cap: Math.ceil(Math.max(FEWEST_TRIALS, player.effort * SHARE.finalist)),
    sampleOf: (plan, metrics) => new CellSample(player.cellOf({ ...against, ...plan }), { metrics }),
  });
  sampler.context.signal?.throwIfAborted();
  if (!found) {
    const { given } = player.cellOf({}).setup;
    const advice = given === undefined ? "Aim at a chance instead." : `It may be that ${given} never held.`;
    throw new InputError(`${metricsIn(goals).join(" or ")} has no value under any plan. ${advice}`, { file });
  }
  const { tried } = found;
  const plan = await shortened(await pruned(found.choices[0].candidate, problem), problem);
  for (const other of known) {
    if (isSame(other, plan)) break;
    if (!(await beats(plan, other, problem, known.length + 1))) return { plan: other, tried };
  }
  return { plan, tried };
}

/** Enough for three plans that beat each other in a ring to come round. */
const MOST_ROUNDS = 4;
/** A side that has searched before starts from its old plans, and gets this share of the effort. */
const LATER_EFFORT = 0.5;

/** A side's plan, and the others' plans that it answered. */
export interface Reply {
  readonly aim: Aim;
  readonly plan: TacticalPlan;
  readonly against: TacticalPlan;
}

interface Exchange {
  /** Each side's last, in the order of the aims. */
  readonly replies: readonly Reply[];
  /** Every change of plan. */
  readonly turns: readonly Reply[];
  readonly ending: Ending;
  readonly tried: number;
}

export function together(replies: readonly Reply[]): TacticalPlan {
  return Object.assign({}, ...replies.map(({ plan }) => plan));
}

/** Iterated best response: each side in turn answers the others' plans, until none changes or the plans repeat. */
export async function takeTurns(aims: readonly Aim[], player: PlanPlayer): Promise<Exchange> {
  const replies = aims.map((aim): Reply => ({ aim, plan: {}, against: {} }));
  const turns: Reply[] = [];
  const seen = new Set<string>();
  let [tried, content] = [0, 0];
  for (let turn = 0; turn < MOST_ROUNDS * aims.length; turn++) {
    const at = turn % aims.length;
    const { aim, plan: now } = replies[at];
    const against = together(replies.toSpliced(at, 1));
    const earlier = [now, {}, ...turns.filter((each) => each.aim === aim).map(({ plan }) => plan)];
    const known = earlier.filter((plan, place) => earlier.findIndex((other) => isSame(other, plan)) === place);
    const found = await bestReply({ ...aim, against, player }, known, turn < aims.length ? 1 : LATER_EFFORT);
    tried += found.tried;
    const isChanged = !isSame(found.plan, now);
    content = isChanged ? 1 : content + 1;
    if (isChanged) {
      replies[at] = { aim, plan: found.plan, against };
      turns.push(replies[at]);
    }
    if (content === aims.length) return { replies, turns, ending: "settled", tried };
    const position = JSON.stringify([at, together(replies)]);
    if (seen.has(position) || (isChanged && at === aims.length - 1 && isSame(together(replies), {})))
      return { replies, turns, ending: "circle", tried };
    seen.add(position);
  }
  return { replies, turns, ending: "unsettled", tried };
}
