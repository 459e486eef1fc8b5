import type { SolverBudget } from "./budget.ts";
import type { StateDistribution } from "./forward-pass.ts";
import type { History } from "./history.ts";
import type { MarkovChain, SolverContext } from "./markov-chain.ts";
import type { StageScript } from "./script.ts";

/** What the engine must remember of earlier stages for its metrics, though no rule can read it. */
export interface ElapsedClocks {
  /** Each clock's reading; 0 for a clock that no metric needs. */
  readonly clocks: readonly number[];
  /** The ticks of earlier contests, if another is to come. */
  readonly length: number;
  /** In a scenario with formulas. */
  readonly history?: History;
}

/**
 * A long stage can end at any of a thousand ticks, most of them absurdly unlikely. A share this small of the chance of
 * ending in one state is booked at the time last booked for that state, which moves no chance and no digit of a mean.
 */
const NEGLIGIBLE_SHARE = 1e-18;

/** The states in which a stage ends, with their chances, grouped by the clocks and history that led there. */
export class AbsorbingStates {
  readonly byElapsed = new Map<string, { readonly earlier: ElapsedClocks; readonly chances: Map<number, number> }>();
  private readonly byHistory = new Map<
    History | undefined,
    Map<number, { total: number; last: Map<number, number> }>
  >();
  private readonly budget: SolverBudget;

  constructor(budget: SolverBudget) {
    this.budget = budget;
  }

  add(state: number, history: History | undefined, chance: number, elapsedOf: () => ElapsedClocks): void {
    let byState = this.byHistory.get(history);
    if (!byState) {
      byState = new Map();
      this.byHistory.set(history, byState);
    }
    const seen = byState.get(state);
    const chances = seen && chance < seen.total * NEGLIGIBLE_SHARE ? seen.last : this.chancesOf(elapsedOf());
    const before = chances.get(state);
    if (before === undefined) this.budget.spend("states", 1);
    chances.set(state, (before ?? 0) + chance);
    if (!seen) byState.set(state, { total: chance, last: chances });
    else {
      seen.total += chance;
      seen.last = chances;
    }
  }

  private chancesOf(earlier: ElapsedClocks): Map<number, number> {
    const key = `${earlier.clocks} ${earlier.length} ${earlier.history?.id}`;
    const entry = this.byElapsed.get(key) ?? { earlier, chances: new Map<number, number>() };
    this.byElapsed.set(key, entry);
    this.budget.spend("pushes", 40);
    return entry.chances;
  }
}

/** The part of the probability that enters a stage with the same clocks and history. */
export interface Arrival {
  readonly earlier: ElapsedClocks;
  readonly distribution: StateDistribution;
}

/**
 * The part of an arrival whose running totals, such as damage taken, had the same `baseline` as the stage began. A stage
 * reports its own part of such totals, so each stratum is pushed through the same chain by itself.
 */
export interface Stratum {
  readonly earlier: ElapsedClocks;
  readonly baseline: readonly number[];
  distribution: StateDistribution;
}

export function stratify(
  { states, chances }: StateDistribution,
  earlier: ElapsedClocks,
  baselineOf: (state: number) => readonly number[],
): Stratum[] {
  const strata = new Map<string, Stratum & { distribution: { states: number[]; chances: number[] } }>();
  states.forEach((state, i) => {
    const baseline = baselineOf(state);
    const stratum = strata.get(baseline.join()) ?? { earlier, baseline, distribution: { states: [], chances: [] } };
    strata.set(baseline.join(), stratum);
    stratum.distribution.states.push(state);
    stratum.distribution.chances.push(chances[i]);
  });
  return [...strata.values()];
}

/** The history with which a stratum leaves the stage, at one tick, from each last state. There is none without formulas. */
export type HistoriesAtEnd = (stratum: Stratum, tick: number) => (state: number) => History | undefined;

/** The states as the stage opens, each marked as skipping it where its `if` does not hold. */
export function openingsOf(
  { program, histories, budget }: SolverContext,
  { compiled }: StageScript,
  chain: MarkovChain,
  states: readonly number[],
  history: History | undefined,
): readonly number[] {
  const condition = program.questions?.conditions[compiled.scene.position];
  if (!condition || !histories || !history) return states;
  budget.spend("paths", 2 * states.length);
  return states.map((state) => {
    chain.restore(state);
    return histories.holds(condition, history) ? state : chain.skipping(state);
  });
}

export function historiesAtEnd(
  { histories, budget }: SolverContext,
  { compiled }: StageScript,
  chain: MarkovChain,
): HistoriesAtEnd {
  const closer = histories?.closer(compiled.scene.position);
  const read = new Map<string, Map<number, History>>();
  return ({ earlier: { history }, baseline }, tick) => {
    if (!closer || !history) return () => undefined;
    const key = `${history.id} ${baseline}`;
    const byState = read.get(key) ?? new Map<number, History>();
    read.set(key, byState);
    return (state) => {
      let after = byState.get(state);
      if (!after) {
        chain.restore(state);
        after = closer.ofState(history, baseline, chain.registers.outcome);
        byState.set(state, after);
        budget.spend("paths", 1);
      }
      return closer.withTicks(after, tick);
    };
  };
}
