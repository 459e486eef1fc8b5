import type { Distribution } from "../../dice/dice.ts";
import type { Expression } from "../expression.ts";
import { UNARY_OPERATORS } from "../operators.ts";
import { Budget } from "./budget.ts";
import { combine } from "./combine.ts";
import { Mixture } from "./mixture.ts";
import { poolDistribution } from "./pool-distribution.ts";

/** No chance is found by subtracting one from another, so the far tails are as precise as the middle. */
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
