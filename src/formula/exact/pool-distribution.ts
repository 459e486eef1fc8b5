import { MIN_CHANCE } from "../../dice/binomial.ts";
import type { Distribution } from "../../dice/dice.ts";
import type { Pool } from "../expression.ts";
import { type Face, Faces, waysOf } from "../pool/pool.ts";
import { isScored, keptOf, type PoolRules, type Selection, scorer, selectionOf } from "../pool/rules.ts";
import { explodedSizes, keepHighest, rankedScore } from "./kept-dice.ts";
import { type Budget, listed } from "./mixture.ts";
import { addDie, type DenseOdds, denseOdds, highestOf, oneDie, type Run, runsOf } from "./one-die.ts";

const STEPS_PER_FACE = 50;

/** By the quickest method that fits: a plain sum, a sum of the highest or lowest, or the general one. */
export function poolDistribution({ rules, min, max }: Pool, budget: Budget): Distribution {
  const { count, sides } = rules.numbers;
  budget.hold(max - min + 1);
  budget.spend(STEPS_PER_FACE * sides);
  const faces = new Faces(rules).all().filter(({ ways }) => ways > 0);
  const selection = selectionOf(rules);
  const score = scorer(rules);
  if (selection && !rules.compounds && (isScored(rules) || faces.some(({ explodes }) => explodes))) {
    return selectedRolls(rules, faces, selection, budget);
  }

  const die = oneDie(rules, faces, budget);
  const kept = keptOf(selection, count);
  if (kept === 0) return { values: [0], chances: [1] };
  if (!selection || kept === count) {
    if (!rules.compounds || !isScored(rules)) return sumOfDice(die, count, budget);
    const { values, chances } = listed(die.chances, (index) => die.lowest + index, budget);
    return sumOfDice(denseOdds(values.map(score), chances, 1, budget), count, budget);
  }
  if (selection.skip > 0 || isScored(rules)) {
    const { values, chances } = listed(die.chances, (index) => die.lowest + index, budget);
    const outcomes = values.map((value, index) => ({ value, score: score(value), group: 0, weight: chances[index] }));
    return rankedScore(outcomes, [{ dice: [count], chance: 1 }], selection, budget);
  }
  const { lowest, runs } = runsOf(die);
  const chances =
    selection.from === "highest"
      ? keepHighest(runs, count, kept, budget)
      : keepHighest(mirrored(runs), count, kept, budget).reverse();
  return listed(chances, (index) => kept * lowest + index, budget);
}

/** Where each roll is a die of its own. Given how many rolls explode, those and the others are two plain pools. */
function selectedRolls(rules: PoolRules, faces: readonly Face[], selection: Selection, budget: Budget): Distribution {
  const { count, depth = 0 } = rules.numbers;
  const score = scorer(rules);
  const outcomes = faces.map(({ value, ways, explodes }) => ({
    value,
    score: score(value),
    group: explodes ? 0 : 1,
    weight: ways,
  }));
  const [all, exploding] = [waysOf(faces), waysOf(faces.filter(({ explodes }) => explodes))];
  const sizes = explodedSizes(count, depth, exploding / all, (all - exploding) / all, budget);
  return rankedScore(outcomes, sizes, selection, budget);
}

function mirrored(die: readonly Run[]): Run[] {
  const top = highestOf(die);
  return die.map(({ first, last, chance }) => ({ first: top - last, last: top - first, chance })).reverse();
}

function sumOfDice(odds: DenseOdds, count: number, budget: Budget): Distribution {
  const matters = (chance: number): boolean => chance >= MIN_CHANCE;
  const die = runsOf(odds);
  let chances: Float64Array = Float64Array.of(1);
  let lowest = count * die.lowest;
  for (let added = 0; added < count; added++) {
    chances = addDie(chances, die.runs, budget);
    let [start, end] = [0, chances.length];
    while (!matters(chances[start])) start++;
    while (!matters(chances[end - 1])) end--;
    chances = chances.subarray(start, end);
    lowest += start;
  }
  return listed(chances, (index) => lowest + index, budget);
}
