import type { SolverBudget } from "../budget.ts";
import type { StageScript } from "../script.ts";
import { DECISION, FIRST_POSITION, type GameTrees, OPTION, SCORES } from "./game-trees.ts";
import type { Policy, Positions } from "./policy.ts";

/** Ticks in which every step plays alike, since no rule or tactic can tell them apart by the clock. */
interface Period {
  readonly first: number;
  last: number;
  /** The trees of the positions within a tick, each after those that it leads to. */
  readonly within: number[];
  /** The trees of the positions that wait for a tick. */
  readonly waiting: number[];
  /** Whether a position can lead back to itself within a tick, as a roll that is made again does. */
  hasLoops: boolean;
}

/** Finds the positions that any play can reach from the contest's openings, period by period. */
export function* periodsOf(
  openings: readonly number[],
  trees: GameTrees,
  positions: Positions,
  { compiled, nextTick }: StageScript,
  budget: SolverBudget,
): Generator<void, Period[]> {
  const periods: Period[] = [];
  /** By position: the period in which it was last entered, and last left, counted from 1. */
  const [entered, left]: number[][] = [[], []];
  let period: Period;
  let arrivals = new Set(openings);

  /** A depth-first search through one tick. It adds where the tick can end to `arrivals`. */
  function* search(start: number, tick: number, news: number[]): Generator<void, void> {
    const stack = [start];
    while (stack.length > 0) {
      const position = stack[stack.length - 1];
      const tree = trees.treeOf(position, tick);
      while (entered.length < positions.size) entered[left.push(0) - 1] = 0;
      if (entered[position] === periods.length) {
        stack.pop();
        if (left[position] === periods.length) continue;
        left[position] = periods.length;
        (positions.placeOf(position) === nextTick ? period.waiting : period.within).push(tree);
        continue;
      }
      entered[position] = periods.length;
      period.last = Math.min(period.last, trees.validUntil[tree]);
      for (let entry = trees.starts[tree]; entry < trees.starts[tree + 1]; entry++) {
        const next = trees.codes[entry] - FIRST_POSITION;
        if (next < 0) continue;
        if (positions.placeOf(next) === nextTick) {
          if (!arrivals.has(next)) news.push(next);
          arrivals.add(next);
        } else if (entered[next] !== periods.length) stack.push(next);
        else if (left[next] !== periods.length) period.hasLoops = true;
      }
      budget.spend("pushes", 20);
      if (budget.isTimeToPause()) yield;
    }
  }

  for (let first = 0; arrivals.size > 0; first = period.last + 1) {
    period = { first, last: first === 0 ? 0 : compiled.ticks, within: [], waiting: [], hasLoops: false };
    periods.push(period);
    let frontier = [...arrivals];
    arrivals = new Set();
    for (let tick = first; tick <= period.last && frontier.length > 0; tick++) {
      const news: number[] = [];
      for (const position of frontier) yield* search(position, tick, news);
      frontier = news;
    }
  }
  return periods;
}

/** Values closer than this share are equal: the rest is rounding. */
const TOLERANCE = 1e-13;
/** A value that falls towards 0 has got there once it moves by less than this. */
const NEGLIGIBLE = 1e-22;
/** Weighing an entry takes about this share of the time of moving probability along a transition. */
const PUSHES_PER_ENTRY = 1 / 4;

/**
 * Value iteration, from the last tick back to the first (Bellman's backward induction; with two sides, Shapley's).
 * A position's value is the first perfect side's mean score from there on.
 */
export class ValueIteration {
  private readonly trees: GameTrees;
  private readonly policy: Policy;
  private readonly budget: SolverBudget;
  private readonly values: Float64Array;
  /** For the decisions that are open in a tree: the sum before each, and then its options' values. */
  private readonly stack: number[] = [];

  constructor(trees: GameTrees, policy: Policy, budget: SolverBudget) {
    this.trees = trees;
    this.policy = policy;
    this.budget = budget;
    this.values = new Float64Array(FIRST_POSITION + policy.positions.size);
    this.values.set(SCORES);
  }

  /** Once a tick changes no value, neither would the period's earlier ticks. */
  *through({ first, last, within, waiting, hasLoops }: Period): Generator<void, void> {
    for (let tick = last; tick >= first; tick--) {
      while (this.update(within, tick) && hasLoops) yield;
      if (!this.update(waiting, tick)) return;
      yield;
    }
  }

  /** Says whether any value changed. */
  private update(order: readonly number[], tick: number): boolean {
    const { stack, values } = this;
    const { codes, slots, starts, weights } = this.trees;
    let hasChanged = false;
    let entries = 0;
    for (let i = 0; i < order.length; i++) {
      const tree = order[i];
      let [sum, depth] = [0, 0];
      for (let entry = starts[tree]; entry < starts[tree + 1]; entry++) {
        const code = codes[entry];
        if (code >= 0) sum += weights[entry] * values[code];
        else if (code === OPTION) {
          stack[depth++] = sum;
          sum = 0;
        } else {
          stack[depth] = sum;
          depth -= Math.abs(weights[entry]);
          sum = stack[depth] + this.best(DECISION - code, weights[entry], depth + 1, tick);
        }
      }
      hasChanged ||= Math.abs(sum - values[slots[tree]]) > TOLERANCE * sum + NEGLIGIBLE;
      values[slots[tree]] = sum;
      entries += starts[tree + 1] - starts[tree];
    }
    this.budget.spend("pushes", 10 + entries * PUSHES_PER_ENTRY);
    return hasChanged;
  }

  /**
   * The value of the best option, of those on the stack from `from`. One that was best with less time left stays until
   * another is better, so a side that is sure to win does not dawdle.
   */
  private best(decision: number, width: number, from: number, tick: number): number {
    const { policy, stack } = this;
    const options = Math.abs(width);
    const later = policy.options[decision];
    let best = later < options ? later : 0;
    for (let option = 0; option < options; option++) {
      const gain = (stack[from + option] - stack[from + best]) * Math.sign(width);
      if (gain > TOLERANCE * stack[from + best]) best = option;
    }
    if (best !== later) {
      policy.prefer(decision, best, tick);
      this.budget.spend("pushes", 20);
    }
    return stack[from + best];
  }
}
