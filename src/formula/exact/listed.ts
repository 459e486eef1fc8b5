import { MIN_CHANCE } from "../../dice/binomial.ts";
import type { Distribution } from "../../dice/dice.ts";
import type { Budget } from "./budget.ts";

export const STEPS_PER_LISTED_TOTAL = 50;

/** The totals that can come up, out of chances by index. */
export function listed(byIndex: Float64Array, valueAt: (index: number) => number, budget: Budget): Distribution {
  const values: number[] = [];
  const chances: number[] = [];
  for (let index = 0; index < byIndex.length; index++) {
    if (byIndex[index] < MIN_CHANCE) continue;
    const value = valueAt(index);
    // As a small integer where it is one, which keeps the solver's states quick.
    values.push(value === (value | 0) ? value | 0 : value);
    chances.push(Math.min(1, byIndex[index]));
    budget.hold(values.length);
  }
  budget.spend(values.length * STEPS_PER_LISTED_TOTAL);
  return { values, chances: values.length === 1 ? [1] : chances };
}
