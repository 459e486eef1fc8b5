import type { Aim } from "../tactics/aims.ts";
import { isSame, type TacticalPlan } from "../tactics/plans.ts";
import { bestReply } from "./best-reply.ts";
import type { PlanRunner } from "./plan-runner.ts";
import type { Ending } from "./results.ts";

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

export interface Exchange {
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
export async function takeTurns(aims: readonly Aim[], runner: PlanRunner): Promise<Exchange> {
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
    const found = await bestReply({ ...aim, against, runner }, known, turn < aims.length ? 1 : LATER_EFFORT);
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
