// The arithmetic under exact odds: a limit on work, precise sums, and gathering chances into a distribution.
import { InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { MIN_CHANCE } from "../../dice/binomial.ts";
import type { Distribution } from "../../dice/dice.ts";
import { MAX_DISTINCT_TOTALS, MAX_STEPS } from "../limits.ts";

/** Counts the work for one distribution before it is done, and refuses what is past the limits. */
export class Budget {
  private readonly text: string;
  private steps = 0;

  constructor(text: string) {
    this.text = text;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) this.refuse(`take more than ${grouped(MAX_STEPS)} steps to work out`);
  }

  hold(totals: number): void {
    if (totals > MAX_DISTINCT_TOTALS) this.refuse(`need more than ${grouped(MAX_DISTINCT_TOTALS)} different totals`);
  }

  private refuse(reason: string): never {
    throw new InputError(
      `The exact odds of ${this.text} ${reason}, which is the limit. Use fewer dice, fewer sides or fewer explosions.`,
    );
  }
}

/** Running sums that carry their own rounding errors (Kahan's method), and so stay precise over millions of terms. */
export class Bins {
  sums: Float64Array;
  private errors: Float64Array;

  constructor(count: number) {
    this.sums = new Float64Array(count);
    this.errors = new Float64Array(count);
  }

  makeRoom(count: number): void {
    if (count <= this.sums.length) return;
    const { sums, errors } = this;
    this.sums = new Float64Array(2 * count);
    this.errors = new Float64Array(2 * count);
    this.sums.set(sums);
    this.errors.set(errors);
  }

  /** Gives the bin's sum so far. */
  add(bin: number, chance: number): number {
    const term = chance - this.errors[bin];
    const sum = this.sums[bin] + term;
    this.errors[bin] = sum - this.sums[bin] - term;
    this.sums[bin] = sum;
    return sum;
  }
}

/** The sum of the chances up to and including each. */
export function runningSums(chances: readonly number[]): number[] {
  const bins = new Bins(1);
  return chances.map((chance) => bins.add(0, chance));
}

/** The sum of the chances from each one on. Summed from the top, since 1 less a near certainty keeps no digits. */
export function sumsFromTop(chances: readonly number[]): number[] {
  return runningSums(chances.toReversed()).reverse();
}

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
