import { InputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { fractionIn } from "../../scenario/parse/numbers.ts";
import type { Interval } from "../../stats/figure.ts";
import { metricNamed } from "../results.ts";

/** A value to come close to (`=`), or a bound. */
export interface ValueGoal {
  readonly metric: string;
  readonly relation: "=" | "<=" | ">=";
  readonly value: number;
}

export interface ExtremeGoal {
  readonly metric: string;
  readonly relation: "max" | "min";
  readonly value?: undefined;
}

export type Goal = ValueGoal | ExtremeGoal;

/** All the `bounds` must hold, and `target` ranks what is left. Where there are only bounds, it is the first of them. */
export interface Goals {
  readonly target: Goal;
  readonly bounds: readonly ValueGoal[];
}

const place = { file: "--target" };

export function isBound(goal: Goal): goal is ValueGoal & { readonly relation: "<=" | ">=" } {
  return goal.relation === "<=" || goal.relation === ">=";
}

/** Reads `win.heroes=0.5`, `anyDead.party<=10%`, `rounds>=3` or `anyDown.party=max`. */
function parseGoal(text: string, metrics: readonly MetricInfo[]): Goal {
  const spelled = String(text).replace("≤", "<=").replace("≥", ">=");
  const [, name, sign, typed] = /^(.+?)(<=|>=|==?|<(?=[^=]*$)|>(?=[^=]*$))([^=]*)$/s.exec(spelled) ?? [];
  if (name === undefined) {
    const forms = "METRIC=VALUE, METRIC<=VALUE, METRIC>=VALUE, METRIC=max or METRIC=min";
    const advice = "Put quotes round one with < or >, which a shell takes for itself.";
    throw new InputError(`${quote(spelled)} is not ${forms}. ${advice}`, place);
  }
  if (sign === "<" || sign === ">") throw new InputError(`A bound includes its end: write ${sign}=.`, place);
  const { id, kind } = metricNamed(name, metrics, place);
  const relation = sign === "<=" || sign === ">=" ? sign : "=";
  const extreme = /^(max|min)(imum)?$/.exec(typed.trim().toLowerCase())?.[1] as "max" | "min" | undefined;
  if (extreme && relation !== "=") throw new InputError(`A bound takes a number. Write ${id}=${extreme}.`, place);
  if (extreme) return { metric: id, relation: extreme };
  const value = fractionIn(typed.trim(), { value: typed, place }, id);
  if (value === undefined)
    throw new InputError(`${quote(typed)} is not a number, such as 0.5 or 50%, nor max or min.`, place);
  if (kind === "chance" && (value < 0 || value > 1))
    throw new InputError(`${id} is a chance, so its target is from 0 to 1, such as 0.5 or 50%; got ${value}.`, place);
  return { metric: id, relation, value };
}

/** As it would be typed. */
export function spellGoal({ metric, relation, value }: Goal): string {
  return value === undefined ? `${metric} = ${relation}` : `${metric} ${relation} ${value}`;
}

/** Reads what was given to `--target`: any number of bounds, and at most one other target. */
export function parseGoals(texts: string | readonly string[], metrics: readonly MetricInfo[]): Goals {
  const goals = [texts ?? []].flat().map((text) => parseGoal(text, metrics));
  if (goals.length === 0) throw new InputError("Give a target, such as win.heroes=0.5.", place);
  const bounds = goals.filter(isBound);
  const [target = bounds[0], second] = goals.filter((goal) => !isBound(goal));
  if (second) {
    const both = `${spellGoal(target)} and ${spellGoal(second)}`;
    throw new InputError(
      `There can be only one that ranks; got ${both}. Make the other a bound, with <= or >=.`,
      place,
    );
  }
  for (const most of bounds.filter(({ relation }) => relation === "<=")) {
    const least = bounds.find(
      ({ metric, relation, value }) => metric === most.metric && relation === ">=" && value > most.value,
    );
    if (least) throw new InputError(`Nothing can keep both ${spellGoal(most)} and ${spellGoal(least)}.`, place);
  }
  return { target, bounds };
}

/** The metrics that the goals are about, the target's first. */
export function metricsIn({ target, bounds }: Goals): string[] {
  return [...new Set([target, ...bounds].map(({ metric }) => metric))];
}

/** How poorly a figure answers a target. Less is better. */
export function costOf({ estimate }: Pick<Interval, "estimate">, { relation, value }: Goal): number {
  if (value === undefined) return relation === "max" ? -estimate : estimate;
  return Math.abs(estimate - value);
}

/** Whether all of the interval keeps the bound. */
export function keeps({ low, high }: Interval, { relation, value }: ValueGoal): boolean {
  return relation === "<=" ? high <= value : low >= value;
}

/** Whether none of it does. */
export function breaks({ low, high }: Interval, { relation, value }: ValueGoal): boolean {
  return relation === "<=" ? low > value : high < value;
}

/** A candidate's figures for the goals' metrics, by id. */
export type Figures<Each extends Interval = Interval> = ReadonlyMap<string, Each>;

export function figureFor<Each extends Interval>(figures: Figures<Each>, { metric }: Goal): Each {
  return figures.get(metric) as Each;
}

/**
 * How far the figures are past their bounds in all, each as a share of its bound (of 1, for a chance). It reads each
 * interval at its estimate, or at its best or worst end, so at `worst` 0 means that every bound clearly holds.
 */
export function excessOf(figures: Figures, bounds: readonly ValueGoal[], at: "best" | "estimate" | "worst"): number {
  return bounds.reduce((sum, bound) => {
    const { estimate, low, high } = figureFor(figures, bound);
    const isCeiling = bound.relation === "<=";
    const read = at === "estimate" ? estimate : isCeiling === (at === "worst") ? high : low;
    return sum + Math.max(0, isCeiling ? read - bound.value : bound.value - read) / Math.max(1, Math.abs(bound.value));
  }, 0);
}

/** Below 0 if `a` is better: first those that clearly keep the bounds, by the target, then the rest by how near they come. */
export function compareMerits(a: Figures, b: Figures, { target, bounds }: Goals): number {
  const gapIn = (measure: (figures: Figures) => number): number => measure(a) - measure(b);
  const excess = (figures: Figures): number => excessOf(figures, bounds, "estimate");
  return (
    gapIn(excess) ||
    gapIn((figures) => (excess(figures) > 0 ? 0 : excessOf(figures, bounds, "worst"))) ||
    gapIn((figures) => costOf(figureFor(figures, target), target))
  );
}

/** Best first. */
export function byMerit<Each extends { readonly figures: Figures }>(field: readonly Each[], goals: Goals): Each[] {
  return field.toSorted((a, b) => compareMerits(a.figures, b.figures, goals));
}
