import type { Distribution } from "../../dice/dice.ts";
import { Bins } from "./bins.ts";
import type { Budget } from "./budget.ts";
import { listed } from "./listed.ts";

const STEPS_PER_TERM = 100;
/** Lifts the product of two tiny chances clear of subnormal numbers, which are slow. A power of 2 costs no digits. */
export const LIFT = 2 ** 1000;

/** Gathers a distribution from values in any order, which may be far apart or not whole. */
export class Mixture {
  private readonly budget: Budget;
  private readonly binOfValue = new Map<number, number>();
  private readonly bins = new Bins(16);

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Pays for this many calls of `add` beforehand, so that too many are refused at once. */
  reserve(terms: number): void {
    this.budget.spend(terms * STEPS_PER_TERM);
  }

  /** The value comes up with the product of the two chances. */
  add(value: number, weight: number, chance: number): void {
    let bin = this.binOfValue.get(value);
    if (bin === undefined) {
      bin = this.binOfValue.size;
      this.budget.hold(bin + 1);
      this.reserve(2);
      this.binOfValue.set(value, bin);
      this.bins.makeRoom(bin + 1);
    }
    this.bins.add(bin, weight * LIFT * chance);
  }

  /** Adds a whole distribution that applies with this chance, each value changed by `change`. */
  include({ values, chances }: Distribution, weight: number, change = (value: number): number => value): this {
    this.reserve(values.length);
    for (let index = 0; index < values.length; index++) this.add(change(values[index]), weight, chances[index]);
    return this;
  }

  distribution(): Distribution {
    const values = Float64Array.from(this.binOfValue.keys()).sort();
    const chances = values.map((value) => this.bins.sums[this.binOfValue.get(value) as number] / LIFT);
    return listed(chances, (index) => values[index], this.budget);
  }
}
