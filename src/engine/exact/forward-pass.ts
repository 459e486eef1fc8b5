import { TooLarge } from "../../dice/enumerating-dice.ts";
import type { SolverBudget } from "./budget.ts";
import { doubled, type MarkovChain } from "./markov-chain.ts";
import type { FirstTimeEvent, StageScript } from "./script.ts";

/** Doubles lose their digits below this, and become very slow. */
const LEAST_CHANCE = 1e-300;
const MOST_WAVES = 200_000;

/** States, each with the chance of being in it. */
export interface StateDistribution {
  readonly states: readonly number[];
  readonly chances: readonly number[];
}

/** Is told of the probability that meets a first-time event in one tick, and of that which ends the stage. */
export interface TickListener {
  happen(events: readonly FirstTimeEvent[], extraTime: number, chance: number): void;
  finish(state: number, extraTime: number, chance: number): void;
}

/** Is told of each state that probability passes through, in order, so that a backward pass can retrace it. */
export interface VisitListener {
  record(state: number, chance: number): void;
}

/** Pushes probability through one tick of a stage's chain, merging it wherever it meets. */
export class ForwardPass {
  private readonly chain: MarkovChain;
  private readonly script: StageScript;
  private readonly budget: SolverBudget;
  private readonly visitLog: VisitListener | undefined;
  /** By state: the probability that is in it now. */
  private held = new Float64Array(64);
  /** For each step, the states at it that hold some probability. */
  private readonly queues: number[][];

  constructor(chain: MarkovChain, script: StageScript, budget: SolverBudget, visitLog?: VisitListener) {
    this.visitLog = visitLog;
    this.chain = chain;
    this.script = script;
    this.budget = budget;
    this.queues = script.instructions.map(() => []);
  }

  /** From the stage's start to its opening, with the attributes rolled. */
  rollAttributes(start: StateDistribution): Generator<void, StateDistribution> {
    const { opening } = this.script;
    return this.drain(start, [0, opening], opening, 0, undefined);
  }

  /** Gives the distribution over the transient states after one tick. Tick 0 is the stage's `begin`. */
  playTick(start: StateDistribution, tick: number, listener: TickListener): Generator<void, StateDistribution> {
    const { opening, nextTick, done } = this.script;
    return this.drain(start, [tick === 0 ? opening : nextTick, done], nextTick, tick, listener);
  }

  /** Plays the steps from `first` up to `last`, and gives the probability that arrives at the step `rest`. It yields so that it can be stopped. */
  private *drain(
    start: StateDistribution,
    [first, last]: [number, number],
    rest: number,
    tick: number,
    listener: TickListener | undefined,
  ): Generator<void, StateDistribution> {
    const { budget, queues } = this;
    while (this.held.length < this.chain.size) this.held = doubled(this.held);
    start.states.forEach((state, i) => {
      this.held[state] = start.chances[i];
    });
    queues[first] = [...start.states];

    // Steps lead forward, to themselves or to `rest`, so one pass in order drains them all.
    for (let place = first; place < last; place++) {
      for (let waves = 0; queues[place].length > 0 && (place !== rest || place === first); waves++) {
        if (waves === MOST_WAVES) throw new TooLarge("a step goes on repeating within one tick");
        const wave = queues[place];
        queues[place] = [];
        for (let at = 0; at < wave.length; ) {
          at = this.push(wave, at, tick, listener);
          if (budget.isTimeToPause()) yield;
        }
      }
    }

    const states = queues[rest];
    queues[rest] = [];
    const chances = states.map((state) => this.held[state]);
    for (const state of states) this.held[state] = 0;
    return { states, chances };
  }

  /** Moves on the probability of a batch of the wave's states, and says where it stopped. */
  private push(wave: readonly number[], from: number, tick: number, listener: TickListener | undefined): number {
    const { chain, queues } = this;
    const { done } = this.script;
    const to = Math.min(wave.length, from + 1000);
    let pushes = 0;
    for (let at = from; at < to; at++) {
      const state = wave[at];
      const chance = this.held[state];
      this.held[state] = 0;
      if (chain.validUntil[state] < tick) {
        chain.explore(state, tick);
        while (this.held.length < chain.size) this.held = doubled(this.held);
      }
      this.visitLog?.record(state, chance);
      const timing = chain.hasTiming[state] ? chain.timing.get(state) : undefined;
      if (timing) listener?.happen(timing.events, timing.extraTime, chance);

      const { held } = this;
      const last = chain.firstTransition[state] + chain.transitionCount[state];
      pushes += chain.transitionCount[state] + (timing ? 10 : 0);
      for (let transition = chain.firstTransition[state]; transition < last; transition++) {
        const target = chain.target[transition];
        const moved = chance * chain.chance[transition];
        if (moved < LEAST_CHANCE) continue;
        const place = chain.place[target];
        if (place === done) {
          listener?.finish(target, timing?.extraTime ?? 0, moved);
          pushes += 10;
        } else {
          if (held[target] === 0) queues[place].push(target);
          held[target] += moved;
        }
      }
    }
    this.budget.spend("pushes", pushes + 10);
    return to;
  }
}
