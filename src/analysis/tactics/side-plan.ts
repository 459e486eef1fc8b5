import { isSame, mapValues, type PlainRecord } from "../../common/plain.ts";
import { compact } from "../../scenario/schema/schema.ts";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import { rounded, turned } from "../../stats/figure.ts";
import { Z95 } from "../../stats/intervals.ts";
import { type Contrast, isClear, judged, type PairSample } from "../measure/contrast.ts";
import { looksUpTo } from "../measure/looks.ts";
import type { ReliedOn } from "../results.ts";
import { metricsIn } from "../search/goals.ts";
import { readingTweaks } from "../sensitivity/tweaks.ts";
import { linesOf, type TacticalPlan } from "../tactics/plans.ts";
import type { Tactic } from "../tactics/tactics.ts";
import type { Reply } from "./best-reply.ts";
import type { PlanPlayer } from "./plan-player.ts";
import { FEWEST_TRIALS } from "./plan-player.ts";
import type { EffectSize, OtherReading, PlanLine, SidePlan } from "./schema.ts";

// A plan as results give it: in words, with what each line is worth on fresh trials, and whether other readings undo it.

/** As shares of the effort: the trials for one line, and for all. One that is not yet clear gets four times as many. */
const LINE_SHARE = { one: 0.1, all: 0.4 };
/** The most for one reading, and for one look at all of them. */
const READING_SHARE = { one: 0.08, all: 0.2 };
const FIRST_LOOK = 250;
/** A plan leans on a rule if, under another reading, it keeps less than this share of its gain. */
const KEPT = 2 / 3;

/** A plan's values as a person would write them. */
export function paramsOf(plan: PlainRecord, tactics: readonly Tactic[]): PlainRecord {
  return mapValues(plan, (value, path) => {
    const field = tactics.find((tactic) => tactic.path === path)?.field;
    return field ? compact(field, value) : value;
  });
}

/** By metric. Each is judged by itself, as the lines were picked on other dice. */
function effectsOf({ gaps, method, trials }: Contrast): Record<string, EffectSize> {
  const entries = Object.entries(gaps).flatMap(([id, gap]) => {
    const difference = judged([gap]).get(gap);
    return difference ? [[id, { ...difference, method, trials }]] : [];
  });
  return Object.fromEntries(entries);
}

/** `other` is the gain under the other reading. Both are read so that a gain is above 0. */
function verdictOf(gain: Interval, other: Interval, z: number): OtherReading["verdict"] {
  const lost = KEPT * gain.estimate - other.estimate;
  const reach = ((z / Z95) * Math.hypot(KEPT * (gain.high - gain.low), other.high - other.low)) / 2;
  return lost > reach ? "leans" : -lost >= reach ? "holds" : "undecided";
}

/** Whether a plan's gain survives the other ways to take each rule that we had to guess at. */
async function otherReadings(
  { aim, plan, against }: Reply,
  gain: Interval,
  reliedOn: readonly ReliedOn[],
  player: PlanPlayer,
): Promise<OtherReading[]> {
  const { metric } = aim.goals.target;
  const pairUnder = (under: TacticalPlan): PairSample => player.pairOf(under, { ...under, ...plan }, [metric]);
  const tweaks = readingTweaks(player.scenario.ruleset, player.cellOf({}).setup, reliedOn).flatMap((tweak) => {
    if ("reason" in tweak) return [];
    const under = { ...against, [tweak.path]: tweak.value };
    return player.isLegal(under) && player.isLegal({ ...under, ...plan }) ? { ...tweak, pair: pairUnder(under) } : [];
  });
  const usual = pairUnder(against);
  const looks = looksUpTo(Math.ceil(Math.max(16 * FIRST_LOOK, player.effort * READING_SHARE.one)), FIRST_LOOK, 4);
  // Most rules never come into a given fight. On the same dice that shows at once, however small the gain is.
  const isIdle = (pair: PairSample): boolean => {
    const { gaps } = pair.contrast();
    return Boolean(gaps[metric]?.differing) && isSame(gaps, usual.contrast().gaps);
  };
  let z = 0;
  const judge = (pair: PairSample): OtherReading["verdict"] => {
    const other = pair.contrast().gaps[metric]?.difference;
    if (isIdle(pair)) return "holds";
    return other ? verdictOf(turned(gain, gain.estimate), turned(other, gain.estimate), z) : "undecided";
  };
  const pairs = tweaks.map(({ pair }) => pair);
  await player.grow("report", [usual, ...pairs], looks, (open, { trials }) => {
    z ||= zFor(2 * ERROR_RATES.verdict, pairs.filter((pair) => !isIdle(pair)).length, looks.length);
    // One that leans is played on, since its figures are quoted.
    const left = open.filter((pair) => pair !== usual && judge(pair) !== "holds");
    return 3 * trials * left.length > player.effort * READING_SHARE.all + pairs.length * FIRST_LOOK ? [] : left;
  });
  return tweaks.flatMap(({ path, value, change, pair }) => {
    const { trials, gaps } = pair.contrast();
    const { original: written, changed: best, difference } = gaps[metric] ?? {};
    return difference
      ? { path, value, change, verdict: judge(pair), written, best, gain: rounded(difference), trials }
      : [];
  });
}

/** `tactics` are every side's. */
export async function sidePlanOf(
  reply: Reply,
  player: PlanPlayer,
  reliedOn: readonly ReliedOn[],
  tactics: readonly Tactic[],
): Promise<SidePlan> {
  const { aim, plan, against } = reply;
  const { target, bounds } = aim.goals;
  const lines = linesOf(aim.tactics, plan, player.cellOf({}).setup);
  const lesser = [{}, ...lines.map(({ without }) => without)].filter(
    (each, at) => lines.length > 0 && (at === 0 || !isSame(each, {})) && player.isLegal({ ...against, ...each }),
  );
  const least = Math.ceil(
    Math.max(FEWEST_TRIALS, player.effort * Math.min(LINE_SHARE.one, LINE_SHARE.all / lesser.length)),
  );
  const pairs = lesser.map((each) =>
    player.pairOf({ ...against, ...each }, { ...against, ...plan }, metricsIn(aim.goals)),
  );
  const z = zFor(ERROR_RATES.remark, 1, 2);
  await player.sampler.solve(pairs);
  await player.grow("report", pairs, [least, 4 * least], (open) =>
    open.filter((pair) =>
      Object.values(pair.contrast().gaps).every(({ difference }) => Math.abs(difference?.score ?? 0) < z),
    ),
  );
  const worthOver = (other: TacticalPlan): Pick<PlanLine, "worth" | "bounded"> => {
    const pair = pairs[lesser.findIndex((each) => isSame(each, other))];
    const { [target.metric]: worth, ...bounded } = pair
      ? effectsOf(pair.contrast())
      : ({} as Record<string, EffectSize>);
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
    readings: gain && isClear(gain) ? await otherReadings(reply, gain, reliedOn, player) : [],
  };
}
