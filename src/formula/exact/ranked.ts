import { binomial, MIN_CHANCE } from "../../dice/binomial.ts";
import type { Distribution } from "../../dice/dice.ts";
import type { Selection } from "../pool/rules.ts";
import { sumsFromTop } from "./bins.ts";
import type { Budget } from "./budget.ts";
import { Mixture } from "./mixture.ts";

const STEPS_PER_STATE = 500;
const STEPS_PER_SUM = 40;

/** A value that the dice of one group can show. Its weight counts against those of its own group. */
export interface Outcome {
  readonly value: number;
  readonly score: number;
  readonly group: number;
  readonly weight: number;
}

/** How many dice each group has, with the chance of that. */
export interface PoolSize {
  readonly dice: readonly number[];
  readonly chance: number;
}

interface State {
  /** The dice of each group that show none of the values so far. */
  readonly left: readonly number[];
  /** How many do, for as long as that matters. */
  readonly passed: number;
  /** The chance of this state with each score so far. */
  readonly sums: Map<number, number>;
}

/**
 * The score of the selected dice of any pool. It takes the values in order and branches on how many dice show each, so
 * its work grows with the numbers of dice and of faces and not with the ways in which they can fall (Liu, "Icepool:
 * Efficient Computation of Dice Pool Probabilities").
 */
export function rankedScore(
  outcomes: readonly Outcome[],
  sizes: readonly PoolSize[],
  { from, skip, take, leave }: Selection,
  budget: Budget,
): Distribution {
  const ordered = outcomes.toSorted((a, b) => (from === "highest" ? b.value - a.value : a.value - b.value));
  const laterWeights = sizes[0].dice.map((_, group) => [
    ...sumsFromTop(ordered.map((outcome) => (outcome.group === group ? outcome.weight : 0))),
    0,
  ]);
  const totals = new Mixture(budget);
  let states: State[] = sizes.map(({ dice, chance }) => ({ left: dice, passed: 0, sums: new Map([[0, chance]]) }));
  for (const [place, { score, group, weight }] of ordered.entries()) {
    const next = new Map<string, State>();
    for (const { left, passed, sums } of states) {
      const unseen = left.reduce((a, b) => a + b);
      budget.spend(STEPS_PER_STATE + STEPS_PER_SUM * left[group]);
      binomial(left[group], weight, laterWeights[group][place + 1]).forEach((chance, showing) => {
        if (chance < MIN_CHANCE) return;
        const end = Math.min(skip + take, passed + unseen - leave);
        const gain = score * Math.max(0, Math.min(passed + showing, end) - Math.max(passed, skip));
        if (passed + showing >= end) {
          totals.reserve(sums.size);
          for (const [sum, before] of sums) totals.add(sum + gain + 0, before, chance);
          return;
        }
        budget.spend(STEPS_PER_STATE + STEPS_PER_SUM * sums.size);
        const nowPassed = take === Infinity ? Math.min(skip, passed + showing) : passed + showing;
        const after = stateFor(next, left.with(group, left[group] - showing), nowPassed).sums;
        for (const [sum, before] of sums) after.set(sum + gain, (after.get(sum + gain) ?? 0) + before * chance);
      });
    }
    states = [...next.values()];
  }
  return totals.distribution();
}

function stateFor(states: Map<string, State>, left: readonly number[], passed: number): State {
  const key = `${left} ${passed}`;
  const state = states.get(key) ?? { left, passed, sums: new Map() };
  states.set(key, state);
  return state;
}

/** How many rolls of an exploding face, and how many of any other, come of `count` dice that explode at this chance. */
export function explodedSizes(
  count: number,
  depth: number,
  explodes: number,
  ends: number,
  budget: Budget,
): PoolSize[] {
  let sizes: PoolSize[] = [{ dice: [0, 0], chance: 1 }];
  for (let die = 0; die < count; die++) {
    budget.spend(sizes.length * (depth + 2) * STEPS_PER_STATE);
    const next = new Map<number, PoolSize>();
    for (const { dice, chance } of sizes) {
      for (let explosions = 0; explosions <= depth + 1; explosions++) {
        // At the depth, a die can end on an exploding face.
        const isCutOff = explosions > depth;
        const grown = [dice[0] + explosions, dice[1] + (isCutOff ? 0 : 1)];
        const key = grown[0] * (count + 1) + grown[1];
        const added = chance * explodes ** explosions * (isCutOff ? 1 : ends);
        if (added >= MIN_CHANCE) next.set(key, { dice: grown, chance: added + (next.get(key)?.chance ?? 0) });
      }
    }
    sizes = [...next.values()];
  }
  return sizes;
}
