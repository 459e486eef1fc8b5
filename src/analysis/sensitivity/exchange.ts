import type { z } from "zod";
import { isInputError } from "../../common/input-error.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Interval, rounded, turned } from "../../stats/figure.ts";
import { type ContrastPlan, contrastsOf } from "../measure/contrast.ts";
import type * as schema from "./schema.ts";
import { boundsOf, plus, type Score, tweaked } from "./tweaks.ts";

/** The search adds no more points than the currency has already, or than this. */
const LEAST_REACH = 16;
/** The ends of a rate's range are sought only to within this share of themselves, on the safe side. */
const SLACK = 0.2;

export interface ExchangeRate extends z.infer<typeof schema.exchangeRate> {}

/** A point more or less of an attribute, with its clear effect. */
interface Priced {
  readonly score: Score;
  readonly effect: Interval;
}

/**
 * The attribute that holds a character's health: the one that a metric of health is named after, or else the largest in
 * its game's formula for going down, such as the toughness of `wounds >= toughness`.
 */
export function healthOf(
  scores: readonly Score[],
  { ruleset }: Scenario,
  metrics: readonly MetricInfo[],
): Score | undefined {
  const { health, down = "" } = ruleset.gameFile?.document ?? {};
  const names: string[] =
    String(health ?? down)
      .toLowerCase()
      .match(/[\p{L}\d_]+/gu) ?? [];
  const named = scores.filter(({ key }) => names.includes(key.toLowerCase()));
  return (
    scores.find(({ key }) => metrics.some(({ role, family }) => role === "health" && family === key)) ??
    named.sort((a, b) => boundsOf(b.value).max - boundsOf(a.value).max)[0]
  );
}

/** The effect of each number of extra points that has been tried; none where it could not be had. */
type Amounts = Map<number, Interval | undefined>;

/** The amounts that have an effect, ascending, read so that more of the priced effect is more. */
function measuredIn(amounts: Amounts, { estimate }: Interval): [number, Interval][] {
  const measured = [...amounts].flatMap(([points, effect]): [number, Interval][] => (effect ? [[points, effect]] : []));
  return measured
    .map(([points, effect]): [number, Interval] => [points, turned(effect, estimate)])
    .sort(([a], [b]) => a - b);
}

/** Doubles until the effect is clearly matched, then halves the gaps that hold the rate and the ends of its range. */
function nextAmount(amounts: Amounts, effect: Interval, reach: number): number | undefined {
  const [measured, wanted] = [measuredIn(amounts, effect), turned(effect, effect.estimate)];
  const top = Math.max(0, ...amounts.keys());
  const isBlocked = top >= reach || (top > 0 && amounts.get(top) === undefined);
  if (!isBlocked && !measured.some(([, { low }]) => low >= wanted.high)) return Math.min(reach, Math.max(1, 2 * top));
  const middleBefore = (holds: (effect: Interval) => boolean, slack: number): number[] => {
    const first = measured.findIndex(([, each]) => holds(each));
    if (first < 1) return [];
    const [below, above] = [measured[first - 1][0], measured[first][0]];
    return above - below > above * slack ? [(below + above) >> 1] : [];
  };
  return [
    ...middleBefore(({ estimate }) => estimate >= wanted.estimate, 0),
    ...middleBefore(({ high }) => high >= wanted.low, SLACK),
    ...middleBefore(({ low }) => low >= wanted.high, SLACK),
  ].find((middle) => !amounts.has(middle));
}

function rateOf(amounts: Amounts, { score, effect }: Priced, currency: Score): ExchangeRate[] {
  const [measured, wanted] = [measuredIn(amounts, effect), turned(effect, effect.estimate)];
  if (!measured.some(([, { low }]) => low > 0)) return [];
  const points = measured.find(([, { estimate }]) => estimate >= wanted.estimate)?.[0] ?? null;
  const short = measured.findLast(([at, { high }]) => high < wanted.low && at < (points ?? Infinity))?.[0] ?? 0;
  const high = measured.find(([, { low }]) => low >= wanted.high)?.[0] ?? null;
  return [
    {
      character: score.character.id,
      of: score.name,
      path: score.path,
      in: currency.name,
      points,
      low: short + 1,
      high,
    },
  ];
}

/**
 * Prices points of one character's attributes in its currency. Every amount is simulated: one point of health often
 * changes nothing, as it takes a whole hit more to matter. There is no rate where the currency has no clear effect.
 * With a `way` of -1, the points are taken away.
 */
export async function exchangeRates(
  scenario: Scenario,
  currency: Score,
  priced: readonly Priced[],
  plan: ContrastPlan,
  way: 1 | -1,
): Promise<ExchangeRate[]> {
  const [metric] = plan.kinds.keys();
  const original = scenario.cells[scenario.featured].setup;
  const { min, max } = boundsOf(currency.value);
  const reach = way > 0 ? Math.max(LEAST_REACH, Math.ceil(max)) : Math.floor(min - Math.max(1, currency.floor));
  const effectOf = async (points: number): Promise<Interval | undefined> => {
    const changed = tweaked(scenario, { path: currency.path, value: plus(currency.value, way * points) });
    if (typeof changed === "string") return undefined;
    try {
      const [{ gaps }] = await contrastsOf([{ params: {}, original, changed }], plan);
      const difference = gaps[metric]?.difference;
      return difference && rounded(difference);
    } catch (error) {
      // An amount too large to solve ends the search, and costs the user none of the effects.
      if (plan.sampler.method === "exact" && isInputError(error)) return undefined;
      throw error;
    }
  };
  const amounts: Amounts = new Map();
  for (const { effect } of priced) {
    for (let next = nextAmount(amounts, effect, reach); next !== undefined; next = nextAmount(amounts, effect, reach)) {
      amounts.set(next, await effectOf(next));
      if (plan.sampler.context.signal?.aborted) return [];
    }
  }
  return priced.flatMap((each) => rateOf(amounts, each, currency));
}
