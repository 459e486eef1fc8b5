import type { Distribution } from "../../dice/dice.ts";
import type { Expression, Group, Operation } from "../expression.ts";
import { MAX_DISTINCT_TOTALS } from "../limits.ts";
import { isComparison, OPERATORS, UNARY_OPERATORS } from "../operators.ts";
import { Bins, Budget, LIFT, listed, Mixture, runningSums, STEPS_PER_LISTED_TOTAL, sumsFromTop } from "./mixture.ts";
import { poolDistribution } from "./pool-distribution.ts";

const STEPS_PER_PAIR = 10;
const STEPS_PER_KEPT_SET = 500;
/** Totals that span more than this are looked up in a map, not in an array. */
const MAX_SPAN = 8 * MAX_DISTINCT_TOTALS;

/** The exact odds of each total. No chance is found by subtracting one from another, so the far tails are as precise as the middle. */
export function distributionOf(expression: Expression, budget: Budget = new Budget(expression.text)): Distribution {
  const of = (operand: Expression): Distribution => distributionOf(operand, budget);
  switch (expression.kind) {
    case "constant":
      return { values: [expression.value], chances: [1] };
    case "pool":
      return poolDistribution(expression, budget);
    case "operation":
      return combine(expression, of(expression.operands[0]), of(expression.operands[1]), budget);
    case "unary":
      return new Mixture(budget)
        .include(of(expression.operands[0]), 1, UNARY_OPERATORS[expression.operator])
        .distribution();
    case "branch": {
      const [condition, then, otherwise] = expression.operands;
      return mixed([of(condition)], ([holds]) => of(holds ? then : otherwise), budget);
    }
    case "computed":
      return mixed(expression.operands.map(of), (values) => of(expression.poolFor(values)), budget);
    case "group":
      return groupDistribution(expression, expression.operands.map(of), budget);
    default:
      throw new Error(`${expression.text} has no odds of its own`);
  }
}

/** The distribution of something that depends on how some independent rolls fall. */
function mixed(
  rolls: readonly Distribution[],
  given: (values: number[]) => Distribution,
  budget: Budget,
): Distribution {
  const mixture = new Mixture(budget);
  const visit = (values: number[], chance: number): void => {
    const next = rolls[values.length];
    if (!next) mixture.include(given(values), chance);
    else for (const [index, value] of next.values.entries()) visit([...values, value], chance * next.chances[index]);
  };
  visit([], 1);
  return mixture.distribution();
}

/** Adds one roll at a time, and remembers only the values that could still be kept. */
function groupDistribution({ kept, total }: Group, rolls: readonly Distribution[], budget: Budget): Distribution {
  let states = [{ best: [] as number[], chance: 1 }];
  for (const { values, chances } of rolls) {
    budget.spend(states.length * values.length * STEPS_PER_KEPT_SET);
    const next = new Map<string, (typeof states)[number]>();
    for (const state of states) {
      values.forEach((value, index) => {
        const best = kept([...state.best, value]);
        const key = best.join();
        next.set(key, { best, chance: state.chance * chances[index] + (next.get(key)?.chance ?? 0) });
      });
    }
    states = [...next.values()];
  }
  const mixture = new Mixture(budget);
  for (const { best, chance } of states) mixture.add(total(...best), 1, chance);
  return mixture.distribution();
}

/** The distribution of an operation, from those of its operands. */
function combine(operation: Operation, left: Distribution, right: Distribution, budget: Budget): Distribution {
  const { operator, min, max } = operation;
  if (isComparison(operator)) return compare(operation, left, right, budget);
  const pairs = left.values.length * right.values.length;
  const isDense = operation.isWhole && max - min <= Math.min(MAX_SPAN, STEPS_PER_PAIR * pairs);
  if (!isDense) return combineScattered(operation, left, right, budget);

  const adding = operator === "+" || operator === "-";
  budget.spend(pairs * (adding ? 1 : STEPS_PER_PAIR) + (max - min) * STEPS_PER_PAIR);
  const sums = adding ? convolve(operation, left, right) : gather(operation, left, right);
  return listed(lowered(sums), (index) => min + index, budget);
}

function combineScattered(operation: Operation, left: Distribution, right: Distribution, budget: Budget): Distribution {
  const apply = OPERATORS[operation.operator];
  const mixture = new Mixture(budget);
  mixture.reserve(left.values.length * right.values.length);
  left.values.forEach((value, place) => {
    right.values.forEach((other, index) => {
      mixture.add(apply(value, other), left.chances[place], right.chances[index]);
    });
  });
  return mixture.distribution();
}

/** Puts the lifted chance of every pair of totals in its bin. */
function gather({ operator, min, max }: Operation, left: Distribution, right: Distribution): Float64Array {
  const bins = new Bins(max - min + 1);
  const apply = OPERATORS[operator];
  for (let place = 0; place < left.values.length; place++) {
    const lifted = left.chances[place] * LIFT;
    for (let index = 0; index < right.values.length; index++) {
      bins.add(apply(left.values[place], right.values[index]) - min, lifted * right.chances[index]);
    }
  }
  return bins.sums;
}

/** As `gather`, but much quicker, for sums and differences: they are the common case, and no bin gets many terms. */
function convolve({ operator, min, max }: Operation, left: Distribution, right: Distribution): Float64Array {
  const sums = new Float64Array(max - min + 1);
  const moves = Int32Array.from(right.values, (value) => OPERATORS[operator](0, value));
  const chances = Float64Array.from(right.chances);
  for (let place = 0; place < left.values.length; place++) {
    addRow(sums, left.values[place] - min, left.chances[place] * LIFT, moves, chances);
  }
  return sums;
}

function addRow(sums: Float64Array, from: number, weight: number, moves: Int32Array, chances: Float64Array): void {
  for (let index = 0; index < moves.length; index++) sums[from + moves[index]] += weight * chances[index];
}

function lowered(sums: Float64Array): Float64Array {
  for (let index = 0; index < sums.length; index++) sums[index] /= LIFT;
  return sums;
}

/** Both answers are summed, since either may be the tiny one. */
function compare({ operator }: Operation, left: Distribution, right: Distribution, budget: Budget): Distribution {
  budget.spend((left.values.length + right.values.length) * STEPS_PER_LISTED_TOTAL);
  const holds = OPERATORS[operator];
  const { values, chances } = right;
  const below = [0, ...runningSums(chances)];
  const atLeast = [...sumsFromTop(chances), 0];
  const answers = new Bins(2);
  let next = 0;
  left.values.forEach((value, place) => {
    while (next < values.length && values[next] < value) next++;
    const tied = values[next] === value;
    const chance = left.chances[place];
    answers.add(holds(1, 0), chance * below[next]);
    if (tied) answers.add(holds(0, 0), chance * chances[next]);
    answers.add(holds(0, 1), chance * atLeast[tied ? next + 1 : next]);
  });
  return listed(answers.sums, (answer) => answer, budget);
}
