import type { Arrival, HistoriesAtEnd, Stratum } from "./between-stages.ts";
import type { SolverBudget } from "./budget.ts";
import type { StageTally } from "./exact-tally.ts";
import type { TickListener, VisitListener } from "./forward-pass.ts";
import type { History } from "./history.ts";
import { doubled, type MarkovChain, type SolverContext } from "./markov-chain.ts";
import type { FirstTimeEvent, StageScript } from "./script.ts";

const CHUNK_BITS = 16;
const CHUNK = 1 << CHUNK_BITS;
/** So many visits take the memory of one state. */
const VISITS_PER_STATE = 100;
const VISITS_PER_PAUSE = 500_000;

/** A place in a visit log: how many visits, and how many chances, come before it. */
type Mark = readonly [visits: number, chances: number];

/** A list of numbers that grows without being copied. */
class Chunked<Numbers extends Int32Array | Float64Array> {
  length = 0;
  private readonly chunks: Numbers[] = [];
  private readonly make: () => Numbers;

  constructor(make: () => Numbers) {
    this.make = make;
  }

  push(value: number): void {
    if (this.length % CHUNK === 0) this.chunks.push(this.make());
    this.chunks[this.length >> CHUNK_BITS][this.length++ % CHUNK] = value;
  }

  at(index: number): number {
    return this.chunks[index >> CHUNK_BITS][index % CHUNK];
  }
}

/**
 * The order in which probability went through a stage's states, for the backward half of the forward-backward
 * algorithm. Played in reverse, it gives each visit the chance that `given` will hold in the end. A visit is kept as
 * its first transition, since a state may have other transitions at a later tick.
 */
class VisitLog implements VisitListener {
  /** By state: the chance that `given` will hold, as of the earliest visit that the backward pass has reached. */
  likelihood = new Float64Array(0);
  private readonly chain: MarkovChain;
  private readonly done: number;
  private readonly budget: SolverBudget;
  private readonly visits = new Chunked(() => new Int32Array(CHUNK));
  /** The probability that passed, for each visit that has a first-time event or extra time, or that ends the stage. */
  private readonly chances = new Chunked(() => new Float64Array(CHUNK));
  /** By first transition. */
  private state = new Int32Array(64);
  private transitionCount = new Int32Array(64);
  private isTallied = new Int32Array(64);
  private readonly timing = new Map<
    number,
    { readonly events: readonly FirstTimeEvent[]; readonly extraTime: number }
  >();

  constructor(chain: MarkovChain, done: number, budget: SolverBudget) {
    this.chain = chain;
    this.done = done;
    this.budget = budget;
  }

  get mark(): Mark {
    return [this.visits.length, this.chances.length];
  }

  record(state: number, chance: number): void {
    const { chain } = this;
    const first = chain.firstTransition[state];
    while (first >= this.state.length)
      for (const key of ["state", "transitionCount", "isTallied"] as const) this[key] = doubled(this[key]);
    if (this.transitionCount[first] === 0) {
      const timing = chain.hasTiming[state] ? chain.timing.get(state) : undefined;
      if (timing) this.timing.set(first, timing);
      this.state[first] = state;
      this.transitionCount[first] = chain.transitionCount[state];
      // Only the engine's own steps end a stage, and they have one transition.
      this.isTallied[first] = timing || chain.place[chain.target[first]] === this.done ? 1 : 0;
    }
    this.visits.push(first);
    if (this.isTallied[first]) this.chances.push(chance);
    if (this.visits.length % CHUNK === 0) this.budget.spend("states", CHUNK / VISITS_PER_STATE);
  }

  /**
   * Goes back over the visits between two marks. `listener` is told only the share of each visit's probability that goes
   * on to meet the `given`.
   */
  *passBackward(
    from: Mark,
    to: Mark,
    likelihoodOfEnd: (state: number) => number,
    listener?: TickListener,
  ): Generator<void> {
    const { chain, visits, chances, done } = this;
    if (this.likelihood.length < chain.size) this.likelihood = new Float64Array(chain.size);
    const { likelihood } = this;
    for (let [visit, tallied] = to; visit > from[0]; ) {
      const first = visits.at(--visit);
      const isEnd = chain.place[chain.target[first]] === done;
      let sum = 0;
      if (isEnd) sum = likelihoodOfEnd(chain.target[first]);
      else {
        const last = first + this.transitionCount[first];
        for (let transition = first; transition < last; transition++)
          sum += chain.chance[transition] * likelihood[chain.target[transition]];
      }
      likelihood[this.state[first]] = sum;
      const chance = this.isTallied[first] ? sum * chances.at(--tallied) : 0;
      if (chance > 0) {
        const timing = this.timing.get(first);
        if (timing) listener?.happen(timing.events, timing.extraTime, chance);
        if (isEnd) listener?.finish(chain.target[first], timing?.extraTime ?? 0, chance);
      }
      if (visit % VISITS_PER_PAUSE === 0) yield;
    }
  }
}

/** The chance that `given` will hold in the end, for a trial that is in this state with this history. */
export type Likelihood = (state: number, history: History | undefined) => number;

type VisitRange = readonly [from: Mark, to: Mark];

interface Entrance {
  readonly arrival: Arrival;
  readonly rolling: VisitRange;
  /** The states once the attributes were rolled, and the same after the stage's `if`. */
  readonly rolled: readonly number[];
  readonly opened: readonly number[];
  /** Each stratum of the arrival, with the states that it starts in. */
  readonly strata: ReadonlyMap<Stratum, readonly number[]>;
}

/** Tallies a stage under a `given`: each event in it is weighted by how likely the `given` was at that moment. */
export class BackwardPass {
  readonly visitLog: VisitLog;
  private readonly chain: MarkovChain;
  private readonly stageTally: StageTally;
  private readonly historiesOf: HistoriesAtEnd;
  private readonly entrances: Entrance[] = [];
  /** For each stratum, by tick. */
  private readonly ticks = new Map<Stratum, VisitRange[]>();
  private noted: Mark = [0, 0];

  constructor(
    { budget }: SolverContext,
    script: StageScript,
    chain: MarkovChain,
    stageTally: StageTally,
    historiesOf: HistoriesAtEnd,
  ) {
    this.visitLog = new VisitLog(chain, script.done, budget);
    this.chain = chain;
    this.stageTally = stageTally;
    this.historiesOf = historiesOf;
  }

  /** The visits that were logged since the last call. */
  private latest(): VisitRange {
    const from = this.noted;
    this.noted = this.visitLog.mark;
    return [from, this.noted];
  }

  noteArrival(arrival: Arrival, rolled: readonly number[], opened: readonly number[], own: readonly Stratum[]): void {
    const strata = new Map(own.map((stratum) => [stratum, stratum.distribution.states]));
    this.entrances.push({ arrival, rolling: this.latest(), rolled, opened, strata });
    for (const stratum of own) this.ticks.set(stratum, []);
  }

  noteTick(stratum: Stratum): void {
    this.ticks.get(stratum)?.push(this.latest());
  }

  /** Turns the likelihood of the `given` at the stage's end into its likelihood at the stage's start. */
  *passBackward(afterwards: Likelihood): Generator<void, Likelihood> {
    const { visitLog } = this;
    const before = new Map<History | undefined, Map<number, number>>();
    for (const { arrival, rolling, rolled, opened, strata } of this.entrances) {
      const atOpening = new Map<number, number>();
      for (const [stratum, states] of strata) {
        yield* this.passThroughStratum(stratum, afterwards);
        for (const state of states) atOpening.set(state, visitLog.likelihood[state]);
      }
      rolled.forEach((state, i) => {
        visitLog.likelihood[state] = atOpening.get(opened[i]) ?? 0;
      });
      yield* visitLog.passBackward(...rolling, () => 0);
      const byState = before.get(arrival.earlier.history) ?? new Map<number, number>();
      before.set(arrival.earlier.history, byState);
      for (const state of arrival.distribution.states) byState.set(state, visitLog.likelihood[state]);
    }
    yield* this.stageTally.close(this.chain);
    return (state, history) => before.get(history)?.get(state) ?? 0;
  }

  private *passThroughStratum(stratum: Stratum, afterwards: Likelihood): Generator<void> {
    for (const [tick, [from, to]] of [...(this.ticks.get(stratum) ?? []).entries()].reverse()) {
      const historyAt = this.historiesOf(stratum, tick);
      const listener = this.stageTally.listenerOf(stratum, tick, historyAt);
      yield* this.visitLog.passBackward(from, to, (state) => afterwards(state, historyAt(state)), listener);
    }
  }
}
