// The odds of a pool in which only some dice are kept.
import { binomial, MIN_CHANCE } from "../../dice/binomial.ts";
import type { Distribution } from "../../dice/dice.ts";
import type { Selection } from "../pool/rules.ts";
import { type Budget, Mixture, sumsFromTop } from "./mixture.ts";
import { addDie, highestOf, type Run, STEPS_PER_ARRAY } from "./one-die.ts";

const STEPS_PER_BINOMIAL_TERM = 8;

/**
 * The chances, by index, of each total of the highest `kept` of `count` dice. It splits on the cut, which is what the
 * lowest kept die shows: the total is `kept` times the cut, plus the margins of the dice that beat it.
 */
export function keepHighest(die: readonly Run[], count: number, kept: number, budget: Budget): Float64Array {
  const totals = new Float64Array(kept * highestOf(die) + 1);
  for (const { first, last, chance } of die) {
    for (let cut = first; cut <= last; cut++) {
      budget.spend(STEPS_PER_ARRAY + 20 * die.length);
      const higher = within(die, cut + 1, Infinity);
      const above = massOf(higher);
      const below = massOf(within(die, 0, cut - 1));
      const margin = higher.map((run) => ({
        first: run.first - cut,
        last: run.last - cut,
        chance: run.chance / above,
      }));
      const beating = paidBinomial(count, above, chance + below, budget);

      // Horner's rule over the number of dice that beat the cut; enough of the others must equal it.
      const most = higher.length === 0 ? 0 : kept - 1;
      let margins: Float64Array = new Float64Array(1);
      for (let beat = most; beat >= 0; beat--) {
        if (beat < most) margins = addDie(margins, margin, budget);
        if (beating[beat] === 0) continue;
        margins[0] = beating[beat] * sumFrom(paidBinomial(count - beat, chance, below, budget), kept - beat);
      }
      for (let index = 0; index < margins.length; index++) totals[kept * cut + index] += margins[index];
    }
  }
  return totals;
}

function within(die: readonly Run[], low: number, high: number): Run[] {
  return die
    .map(({ first, last, chance }) => ({ first: Math.max(first, low), last: Math.min(last, high), chance }))
    .filter(({ first, last }) => first <= last);
}

function massOf(runs: readonly Run[]): number {
  return runs.reduce((mass, { first, last, chance }) => mass + (last - first + 1) * chance, 0);
}

function sumFrom(chances: Float64Array, first: number): number {
  let sum = 0;
  for (let index = first; index < chances.length; index++) sum += chances[index];
  return sum;
}

function paidBinomial(tries: number, hit: number, miss: number, budget: Budget): Float64Array {
  budget.spend(STEPS_PER_ARRAY + STEPS_PER_BINOMIAL_TERM * tries);
  return binomial(tries, hit, miss);
}

const STEPS_PER_STATE = 500;
const STEPS_PER_SUM = 40;

/** A value that the dice of one group can show. Its weight counts against those of its own group. */
interface FaceOutcome {
  readonly value: number;
  readonly score: number;
  readonly group: number;
  readonly weight: number;
}

/** How many dice each group has, with the chance of that. */
interface PoolSize {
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
  outcomes: readonly FaceOutcome[],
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
