import type { Distribution } from "../roll.ts";
import { Budget } from "./budget.ts";
import { addDie, highestOf, type Run, runsOf } from "./die-runs.ts";
import { type Comparison, type Expression, isComparison, OPERATORS, type Operation, type Pool } from "./expression.ts";
import { keepHighest } from "./keep-highest.ts";
import { MAX_DISTINCT_TOTALS, MIN_CHANCE } from "./limits.ts";

/** Measured costs, in steps. */
const STEPS_PER_LISTED_TOTAL = 30;
const STEPS_PER_PAIR = 6;
const STEPS_PER_SCATTERED_PAIR = 100;
/** Totals that span more than this are gathered in a map. */
const MAX_SPAN = 8 * MAX_DISTINCT_TOTALS;
/** Lifts the product of two tiny chances clear of subnormal numbers, which are slow. A power of 2 costs no digits. */
const LIFT = 2 ** 1000;

/** Chances are only ever added, multiplied and divided, so the far tails are as precise as the middle. */
export function distributionOf(expression: Expression, budget: Budget = new Budget(expression.text)): Distribution {
  if (expression.kind === "constant") return { values: [expression.value], chances: [1] };
  if (expression.kind === "pool") return poolDistribution(expression, budget);
  const left = distributionOf(expression.left, budget);
  const right = distributionOf(expression.right, budget);
  const { operator } = expression;
  if (isComparison(operator)) return compare(operator, left, right, budget);
  const pairs = left.values.length * right.values.length;
  const packed = expression.max - expression.min < Math.min(MAX_SPAN, STEPS_PER_SCATTERED_PAIR * pairs);
  return (packed ? combinePacked : combineScattered)(expression, left, right, budget);
}

function poolDistribution(pool: Pool, budget: Budget): Distribution {
  const { count, kept, keeps, min, max } = pool;
  budget.hold(max - min + 1);
  const die = runsOf(pool);
  if (kept === count) return sumOfDice(die, count, min, budget);
  const chances =
    keeps === "highest"
      ? keepHighest(die, count, kept, budget)
      : keepHighest(mirrored(die), count, kept, budget).reverse();
  return listed(chances, (index) => min + index, budget);
}

function mirrored(die: readonly Run[]): Run[] {
  const top = highestOf(die);
  return die.map(({ first, last, chance }) => ({ first: top - last, last: top - first, chance })).reverse();
}

function sumOfDice(die: readonly Run[], count: number, min: number, budget: Budget): Distribution {
  const matters = (chance: number): boolean => chance >= MIN_CHANCE;
  let chances: Float64Array = Float64Array.of(1);
  let lowest = min;
  for (let added = 0; added < count; added++) {
    chances = addDie(chances, die, budget);
    let [start, end] = [0, chances.length];
    while (!matters(chances[start])) start++;
    while (!matters(chances[end - 1])) end--;
    chances = chances.subarray(start, end);
    lowest += start;
  }
  return listed(chances, (index) => lowest + index, budget);
}

function combinePacked(operation: Operation, left: Distribution, right: Distribution, budget: Budget): Distribution {
  const { operator, min, max } = operation;
  const apply = OPERATORS[operator];
  const sign = operator === "+" ? 1 : operator === "-" ? -1 : 0;
  budget.spend(left.values.length * right.values.length * (sign === 0 ? STEPS_PER_PAIR : 1) + 4 * (max - min));
  const sums = new Float64Array(max - min + 1);
  const values = Int32Array.from(right.values);
  const chances = Float64Array.from(right.chances);
  left.values.forEach((value, place) => {
    const lifted = left.chances[place] * LIFT;
    // Large sums are the common case, and several times quicker without a call for each pair.
    if (sign === 0) for (let i = 0; i < values.length; i++) sums[apply(value, values[i]) - min] += lifted * chances[i];
    else for (let i = 0; i < values.length; i++) sums[value + sign * values[i] - min] += lifted * chances[i];
  });
  for (let index = 0; index < sums.length; index++) sums[index] /= LIFT;
  return listed(sums, (index) => min + index, budget);
}

function combineScattered(operation: Operation, left: Distribution, right: Distribution, budget: Budget): Distribution {
  const apply = OPERATORS[operation.operator];
  budget.spend(left.values.length * right.values.length * STEPS_PER_SCATTERED_PAIR);
  const sums = new Map<number, number>();
  left.values.forEach((value, place) => {
    right.values.forEach((other, index) => {
      const total = apply(value, other);
      sums.set(total, (sums.get(total) ?? 0) + left.chances[place] * right.chances[index]);
    });
    budget.hold(sums.size);
  });
  budget.spend(sums.size * STEPS_PER_SCATTERED_PAIR);
  const totals = Int32Array.from(sums.keys()).sort();
  const chances = Float64Array.from(totals, (total) => sums.get(total) ?? 0);
  return listed(chances, (index) => totals[index], budget);
}

/** Both answers are summed, since 1 less a near certainty would keep no digits. */
function compare(operator: Comparison, left: Distribution, right: Distribution, budget: Budget): Distribution {
  budget.spend((left.values.length + right.values.length) * STEPS_PER_LISTED_TOTAL);
  const holds = OPERATORS[operator];
  const { values, chances } = right;
  const atLeast = new Float64Array(values.length + 1);
  for (let index = values.length - 1; index >= 0; index--) atLeast[index] = atLeast[index + 1] + chances[index];

  const answers = new Float64Array(2);
  let next = 0;
  let below = 0;
  left.values.forEach((value, place) => {
    while (next < values.length && values[next] < value) below += chances[next++];
    const tied = values[next] === value;
    const chance = left.chances[place];
    answers[holds(1, 0)] += chance * below;
    if (tied) answers[holds(0, 0)] += chance * chances[next];
    answers[holds(0, 1)] += chance * atLeast[tied ? next + 1 : next];
  });
  // Rescaled, so that rounding cannot make a certainty into anything but 1.
  const whole = answers[0] + answers[1];
  return listed(
    answers.map((chance) => chance / whole),
    (answer) => answer,
    budget,
  );
}

function listed(byIndex: Float64Array, valueAt: (index: number) => number, budget: Budget): Distribution {
  const values: number[] = [];
  const chances: number[] = [];
  for (let index = 0; index < byIndex.length; index++) {
    if (byIndex[index] < MIN_CHANCE) continue;
    values.push(valueAt(index) | 0);
    chances.push(byIndex[index]);
    budget.hold(values.length);
  }
  budget.spend(values.length * STEPS_PER_LISTED_TOTAL);
  return { values, chances: values.length === 1 ? [1] : chances };
}
