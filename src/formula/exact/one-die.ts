import { MIN_CHANCE } from "../../dice/binomial.ts";
import { type Face, waysOf } from "../pool/pool.ts";
import { type PoolRules, rollWorth } from "../pool/rules.ts";
import type { Budget } from "./mixture.ts";

/** Totals from `first` to `last`, each with the same chance. An ordinary die is one run; each explosion adds one. */
export interface Run {
  readonly first: number;
  readonly last: number;
  readonly chance: number;
}

/** Making a typed array takes about as long as this many steps. */
export const STEPS_PER_ARRAY = 200;
const STEPS_PER_TOTAL = 3;

export function highestOf(die: readonly Run[]): number {
  return die[die.length - 1].last;
}

/** The chances of each total, by index, once one more die is added. */
export function addDie(chances: Float64Array, die: readonly Run[], budget: Budget): Float64Array {
  const length = chances.length + highestOf(die);
  budget.spend(STEPS_PER_ARRAY + length);
  const sums = new Float64Array(length);
  for (const run of die) {
    budget.spend(STEPS_PER_TOTAL * (chances.length + run.last - run.first));
    addRun(sums, chances, run);
  }
  return sums;
}

/**
 * Each new total gathers a window of old ones. A sliding sum would subtract, and so lose the tails. Instead the old
 * totals are cut into blocks as wide as the window, which is then the end of one block plus the start of the next.
 */
function addRun(sums: Float64Array, chances: Float64Array, { first, last, chance }: Run): void {
  const width = last - first + 1;
  const { length } = chances;
  for (let block = 0; block < length; block += width) {
    const end = block + width;
    let head = 0;
    for (let index = block; index < end; index++) {
      if (index < length) head += chances[index];
      sums[index + first] += head * chance;
    }
    let tail = 0;
    for (let index = Math.min(end, length) - 1; index > block; index--) {
      tail += chances[index];
      sums[index + last] += tail * chance;
    }
  }
}

const STEPS_PER_FACE = 10;

/** The chances of `lowest`, `lowest + 1` and so on. */
export interface DenseOdds {
  readonly lowest: number;
  readonly chances: Float64Array;
}

/** The sum of one die and its explosions, worked out from its last roll back to its first. */
export function oneDie(rules: PoolRules, faces: readonly Face[], budget: Budget): DenseOdds {
  const { depth = 0 } = rules.numbers;
  const worth = rollWorth(rules);
  const allWays = waysOf(faces);
  const oddsOf = (some: readonly Face[], roll: number): DenseOdds => {
    const worths = some.map((face) => worth(face, roll > 0));
    return denseOdds(
      worths,
      some.map(({ ways }) => ways),
      allWays,
      budget,
    );
  };
  const [exploding, ending] = [true, false].map((wanted) => faces.filter(({ explodes }) => explodes === wanted));
  if (exploding.length === 0) return oddsOf(faces, 0);
  let rest = oddsOf(faces, depth);
  for (let roll = depth - 1; roll >= 0; roll--) {
    const { lowest, runs } = runsOf(oddsOf(exploding, roll));
    const exploded = { lowest: lowest + rest.lowest, chances: addDie(rest.chances, runs, budget) };
    rest = either(oddsOf(ending, roll), exploded, budget);
  }
  return rest;
}

/** Each value has its weight, out of `whole`. */
export function denseOdds(
  values: readonly number[],
  weights: readonly number[],
  whole: number,
  budget: Budget,
): DenseOdds {
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const width = values.reduce((a, b) => Math.max(a, b)) - lowest + 1;
  budget.hold(width);
  budget.spend(STEPS_PER_ARRAY + STEPS_PER_FACE * values.length + width);
  const sums = new Float64Array(width);
  for (const [index, value] of values.entries()) sums[value - lowest] += weights[index];
  return { lowest, chances: sums.map((sum) => sum / whole) };
}

/** Of two cases that exclude each other. */
function either(first: DenseOdds, second: DenseOdds, budget: Budget): DenseOdds {
  const lowest = Math.min(first.lowest, second.lowest);
  const width = Math.max(first.lowest + first.chances.length, second.lowest + second.chances.length) - lowest;
  budget.hold(width);
  budget.spend(STEPS_PER_ARRAY + width);
  const chances = new Float64Array(width);
  chances.set(second.chances, second.lowest - lowest);
  for (const [index, chance] of first.chances.entries()) chances[first.lowest - lowest + index] += chance;
  return { lowest, chances };
}

/** As runs of equal chances, counted from the lowest value that can come up. */
export function runsOf({ lowest, chances }: DenseOdds): { lowest: number; runs: Run[] } {
  const start = chances.findIndex((chance) => chance >= MIN_CHANCE);
  const runs: Run[] = [];
  for (let first = start, next = start; first < chances.length; first = next) {
    const chance = chances[first];
    while (next < chances.length && chances[next] === chance) next++;
    if (chance >= MIN_CHANCE) runs.push({ first: first - start, last: next - 1 - start, chance });
  }
  return { lowest: lowest + start, runs };
}
