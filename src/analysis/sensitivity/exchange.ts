import { isInputError } from "../../common/input-error.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Interval, rounded, turned } from "../../stats/figure.ts";
import { type ContrastPlan, contrastsOf } from "../measure/contrast.ts";
import { boundsOf, plus, type Score, tweaked } from "./tweaks.ts";

/** The search adds no more points than the currency has already, or than this. */
const LEAST_REACH = 16;
/** The ends of a rate's range are sought only to within this share of themselves, on the safe side. */
const SLACK = 0.2;

/** "1 STA is worth 14 HEA": the fewest points of the currency that do as much as one point of another attribute. */
export interface ExchangeRate {
  readonly character: string;
  /** The attribute of which one point is priced, and the one in which it is. */
  readonly of: string;
  readonly in: string;
  /** `null` if no amount that was tried does as much. */
  readonly points: number | null;
  /** Fewer points than `low` clearly do less, and `high` clearly does as much; `null` if no amount tried does. */
  readonly low: number;
  readonly high: number | null;
}

/** A point more of an attribute, with its clear effect. */
export interface Priced {
  readonly score: Score;
  readonly effect: Interval;
}

/** The attribute that a metric of health is named after, or else the largest, whose points are the smallest change. */
export function currencyOf(scores: readonly Score[], metrics: readonly MetricInfo[]): Score | undefined {
  const health = scores.find(({ key }) => metrics.some(({ role, family }) => role === "health" && family === key));
  return health ?? scores.toSorted((a, b) => boundsOf(b.value).max - boundsOf(a.value).max)[0];
}

/** The effect of each number of extra points that has been tried; none where it could not be had. */
type Ladder = Map<number, Interval | undefined>;

/** The rungs that have an effect, ascending, read so that more of the priced effect is more. */
function rungsOf(ladder: Ladder, { estimate }: Interval): [number, Interval][] {
  const rungs = [...ladder].flatMap(([points, effect]): [number, Interval][] => (effect ? [[points, effect]] : []));
  return rungs
    .map(([points, effect]): [number, Interval] => [points, turned(effect, estimate)])
    .sort(([a], [b]) => a - b);
}

/** Doubles until the effect is clearly matched, then halves the gaps that hold the rate and the ends of its range. */
function nextRung(ladder: Ladder, effect: Interval, reach: number): number | undefined {
  const [rungs, wanted] = [rungsOf(ladder, effect), turned(effect, effect.estimate)];
  const top = Math.max(0, ...ladder.keys());
  const isBlocked = top >= reach || (top > 0 && ladder.get(top) === undefined);
  if (!isBlocked && !rungs.some(([, { low }]) => low >= wanted.high)) return Math.min(reach, Math.max(1, 2 * top));
  const middleBefore = (holds: (rung: Interval) => boolean, slack: number): number[] => {
    const first = rungs.findIndex(([, rung]) => holds(rung));
    if (first < 1) return [];
    const [below, above] = [rungs[first - 1][0], rungs[first][0]];
    return above - below > above * slack ? [(below + above) >> 1] : [];
  };
  return [
    ...middleBefore(({ estimate }) => estimate >= wanted.estimate, 0),
    ...middleBefore(({ high }) => high >= wanted.low, SLACK),
    ...middleBefore(({ low }) => low >= wanted.high, SLACK),
  ].find((middle) => !ladder.has(middle));
}

function rateOf(ladder: Ladder, { score, effect }: Priced, currency: Score): ExchangeRate[] {
  const [rungs, wanted] = [rungsOf(ladder, effect), turned(effect, effect.estimate)];
  if (!rungs.some(([, { low }]) => low > 0)) return [];
  const points = rungs.find(([, { estimate }]) => estimate >= wanted.estimate)?.[0] ?? null;
  const short = rungs.findLast(([at, { high }]) => high < wanted.low && at < (points ?? Infinity))?.[0] ?? 0;
  const high = rungs.find(([, { low }]) => low >= wanted.high)?.[0] ?? null;
  return [{ character: score.character.id, of: score.name, in: currency.name, points, low: short + 1, high }];
}

/**
 * Prices points of one character's attributes in its currency. Every amount is simulated: one point of health often
 * changes nothing, as it takes a whole hit more to matter. There is no rate where the currency has no clear effect.
 */
export async function exchangeRates(
  scenario: Scenario,
  currency: Score,
  priced: readonly Priced[],
  plan: ContrastPlan,
): Promise<ExchangeRate[]> {
  const [metric] = plan.kinds.keys();
  const original = scenario.cells[scenario.featured].setup;
  const reach = Math.max(LEAST_REACH, Math.ceil(boundsOf(currency.value).max));
  const effectOf = async (points: number): Promise<Interval | undefined> => {
    const changed = tweaked(scenario, { path: currency.path, value: plus(currency.value, points) });
    if (typeof changed === "string") return undefined;
    try {
      const [{ gaps }] = await contrastsOf([{ params: {}, original, changed }], plan);
      const difference = gaps[metric]?.difference;
      return difference && rounded(difference);
    } catch (error) {
      // A rung too large to solve ends the ladder, and costs the user none of the effects.
      if (plan.sampler.method === "exact" && isInputError(error)) return undefined;
      throw error;
    }
  };
  const ladder: Ladder = new Map();
  for (const { effect } of priced) {
    for (let next = nextRung(ladder, effect, reach); next !== undefined; next = nextRung(ladder, effect, reach)) {
      ladder.set(next, await effectOf(next));
      if (plan.sampler.context.signal?.aborted) return [];
    }
  }
  return priced.flatMap((each) => rateOf(ladder, each, currency));
}
