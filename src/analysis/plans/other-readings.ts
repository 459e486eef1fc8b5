// Whether a plan's gain survives the other ways to take each rule that we had to guess at.
import { type Interval, rounded, turned } from "../../stats/figure.ts";
import type { Contrast } from "../measure/contrast.ts";
import type { ReliedOn } from "../results.ts";
import { readingTweaks } from "../sensitivity/tweaks.ts";
import type { TacticalPlan } from "../tactics/plans.ts";
import type { PlanRunner } from "./plan-runner.ts";
import type { OtherReading } from "./results.ts";
import type { Reply } from "./take-turns.ts";

/** A plan leans on a rule if, under another reading, it keeps less than this share of its gain. */
const KEPT = 2 / 3;
/** As shares of the effort: the most for one reading, and for one look at all of them. */
const SHARE = { one: 0.08, all: 0.2 };
const FIRST_LOOK = 250;
/** The intervals are widened by so much, as there are dozens of readings and several looks. */
const CAUTION = 1.3;

/** `other` is the gain under the other reading. Both are read so that a gain is above 0. */
function verdictOf(gain: Interval, other: Interval): OtherReading["verdict"] {
  const lost = KEPT * gain.estimate - other.estimate;
  const reach = (CAUTION * Math.hypot(KEPT * (gain.high - gain.low), other.high - other.low)) / 2;
  return lost > reach ? "leans" : -lost >= reach ? "holds" : "undecided";
}

export async function otherReadings(
  { aim, plan, against }: Reply,
  gain: Interval,
  reliedOn: readonly ReliedOn[],
  runner: PlanRunner,
): Promise<OtherReading[]> {
  const { metric } = aim.goals.target;
  const tweaks = readingTweaks(runner.scenario.ruleset, runner.cellOf({}).setup, reliedOn).flatMap((tweak) => {
    if ("reason" in tweak) return [];
    const under = { ...against, [tweak.path]: tweak.value };
    const pair: [TacticalPlan, TacticalPlan] = [under, { ...under, ...plan }];
    return pair.every((each) => runner.isLegal(each)) ? { ...tweak, pair } : [];
  });
  const how = { metrics: [metric], dice: "figures", least: FIRST_LOOK } as const;
  const [usual] = await runner.compare([[against, { ...against, ...plan }]], {
    ...how,
    most: FIRST_LOOK,
    isSettled: () => true,
  });
  const judge = ({ gaps }: Contrast): OtherReading["verdict"] => {
    // Most rules never come into a given fight. On the same dice that shows at once, however small the gain is.
    if (JSON.stringify(gaps) === JSON.stringify(usual.gaps) && gaps[metric]?.differing) return "holds";
    const other = gaps[metric]?.difference;
    return other ? verdictOf(turned(gain, gain.estimate), turned(other, gain.estimate)) : "undecided";
  };
  const contrasts = await runner.compare(
    tweaks.map(({ pair }) => pair),
    {
      ...how,
      most: Math.max(16 * FIRST_LOOK, runner.effort * SHARE.one),
      total: runner.effort * SHARE.all + tweaks.length * FIRST_LOOK,
      // One that leans is played on, since its figures are quoted.
      isSettled: (contrast) => judge(contrast) === "holds",
    },
  );
  return tweaks.flatMap(({ path, value, change }, at) => {
    const { trials, gaps } = contrasts[at];
    const { original: written, changed: best, difference } = gaps[metric] ?? {};
    if (!difference) return [];
    return { path, value, change, verdict: judge(contrasts[at]), written, best, gain: rounded(difference), trials };
  });
}
