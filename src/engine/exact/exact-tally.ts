import { ValueCounter } from "../../stats/counter.ts";
import type { Tally } from "../../stats/tally.ts";
import type { MetricInstance } from "../compile/metric-instances.ts";
import type { Program } from "../compile/program.ts";
import { readerOf } from "../compile/reader.ts";
import { isDifference, NO_VALUE, readsState, slotsOf, type Watch } from "../compile/readings.ts";
import { tallyOf } from "../sample/tallier.ts";
import type { Stratum } from "./between-stages.ts";
import type { TickListener } from "./forward-pass.ts";
import type { History } from "./history.ts";
import type { MarkovChain, SolverContext } from "./markov-chain.ts";
import { hasHappened, type Registers, type StageScript } from "./script.ts";

/** Weighs every reading by its chance: the exact solver's tallies. */
export class ExactTally {
  private readonly program: Program;
  private readonly readings: Float64Array;
  /** By slot; a metric instance's slots share one. */
  private readonly counters: ValueCounter[] = [];
  private readonly never: Float64Array;

  constructor(program: Program) {
    this.program = program;
    this.readings = new Float64Array(program.slots);
    this.never = new Float64Array(program.slots);
    for (const { copies } of program.instances) this.counters.push(...new Array(copies).fill(new ValueCounter()));
  }

  add(slot: number, value: number, chance: number): void {
    this.counters[slot].add(value, chance);
  }

  /** Gives the present readings of the metric instances that report a stage's own part, one after another. */
  baselineReader(instances: readonly MetricInstance[]): () => number[] {
    const differences = instances.filter(isDifference);
    const read = readerOf(this.program, differences, this.readings);
    const slots = slotsOf(differences);
    return () => {
      read();
      return slots.map((slot) => this.readings[slot]);
    };
  }

  /** Takes the readings of the present state, for metric instances that are all of one stage or all of none. */
  stateAdder(
    instances: readonly MetricInstance[],
  ): (baseline: readonly number[], outcome: number, chance: number) => void {
    const { readings } = this;
    const read = readerOf(this.program, instances, readings);
    return (baseline, outcome, chance) => {
      read();
      let place = 0;
      for (const instance of instances) {
        const { source, slot, copies, info } = instance;
        if (source.type === "outcome" && source.outcome === outcome) this.add(slot, 1, chance);
        for (let at = slot; readsState(instance) && at < slot + copies; at++) {
          const value = readings[at] - (isDifference(instance) ? baseline[place++] : 0);
          if (info.kind !== "chance" || value === 1) this.add(at, value, chance);
        }
      }
    };
  }

  /** Books the events that have not happened by the end of a stage, and of the trial if it is the last. */
  addMisses(watches: readonly Watch[], { marks }: Registers, isLast: boolean, chance: number): void {
    for (const watch of watches) {
      if (watch.stageSlot >= 0 && !hasHappened(marks, watch, true)) this.never[watch.stageSlot] += chance;
      if (isLast && !hasHappened(marks, watch, false)) this.never[watch.slot] += chance;
    }
  }

  /** `held` is the chance of a `given`, which is what the weights then add up to. */
  tallies(held = 1): Record<string, Tally> {
    return Object.fromEntries(
      this.program.instances.map((instance) => {
        const { slot, copies, info } = instance;
        const { values, counts } = copies === 0 ? { values: [], counts: [] } : this.counters[slot].counted();
        const tally = tallyOf(instance, held > 0 ? 1 : 0, { values, counts: counts.map((count) => count / held) });
        if (info.kind !== "time" || held === 0) return [info.id, tally];
        return [
          info.id,
          { ...tally, never: this.never.subarray(slot, slot + copies).reduce((sum, part) => sum + part, 0) / held },
        ];
      }),
    );
  }
}

/** Adds to the tallies the metrics that one stage settles. */
export class StageTally {
  readonly instances: readonly MetricInstance[];
  private readonly context: SolverContext;
  private readonly script: StageScript;
  private readonly exactTally: ExactTally;
  private readonly isLast: boolean;
  private readonly lengths: readonly MetricInstance[];
  /** One reading of each absorbing state serves all the strata that share a baseline. */
  private readonly endings = new Map<string, { baseline: readonly number[]; chances: Map<number, number> }>();
  private readonly lastHistories = new Map<History, number>();

  constructor(context: SolverContext, script: StageScript, exactTally: ExactTally) {
    const { program, histories } = context;
    const { scene, contends } = script.compiled;
    const later = program.compiledStages.slice(scene.position + 1);
    const isLastContest = contends !== undefined && !later.some((each) => each.contends);
    this.context = context;
    this.script = script;
    this.exactTally = exactTally;
    this.isLast = later.length === 0;
    this.instances = program.instances.filter(({ source: { type }, stage }) => {
      if (stage >= 0) return stage === scene.position;
      if (type === "outcome") return isLastContest && !histories?.decidesOutcome;
      return type === "length" ? isLastContest : this.isLast;
    });
    this.lengths = this.instances.filter(({ source }) => source.type === "length");
  }

  /** `historyAt` gives what formulas know of a trial that ends the stage in a state. */
  listenerOf(
    { earlier, baseline }: Stratum,
    tick: number,
    historyAt: (state: number) => History | undefined,
  ): TickListener {
    const { exactTally, lengths, lastHistories, isLast } = this;
    const { clock } = this.script.compiled;
    const key = baseline.join();
    const ending = this.endings.get(key) ?? { baseline, chances: new Map<number, number>() };
    this.endings.set(key, ending);
    return {
      happen(events, extraTime, chance) {
        for (const { watch, isFirstEver, isInStage } of events) {
          const elapsed = watch.clock === clock && clock >= 0 ? tick + extraTime : 0;
          if (isFirstEver) exactTally.add(watch.slot, (earlier.clocks[watch.clock] ?? 0) + elapsed, chance);
          if (isInStage && watch.stageSlot >= 0) exactTally.add(watch.stageSlot, elapsed, chance);
        }
      },
      finish(state, _, chance) {
        ending.chances.set(state, (ending.chances.get(state) ?? 0) + chance);
        for (const { slot, stage } of lengths) exactTally.add(slot, tick + (stage < 0 ? earlier.length : 0), chance);
        const history = isLast ? historyAt(state) : undefined;
        if (history) lastHistories.set(history, (lastHistories.get(history) ?? 0) + chance);
      },
    };
  }

  /** Reads the states in which the stage ended. */
  *close(chain: MarkovChain): Generator<void> {
    const { exactTally, instances } = this;
    const { budget } = this.context;
    const { compiled, watches } = this.script;
    const adders = [-1, compiled.scene.position].map((about) =>
      exactTally.stateAdder(instances.filter(({ stage }) => stage === about)),
    );
    for (const { baseline, chances } of this.endings.values()) {
      for (const [state, chance] of chances) {
        chain.restore(state);
        for (const add of adders) add(baseline, chain.registers.outcome, chance);
        exactTally.addMisses(watches, chain.registers, this.isLast, chance);
        budget.spend("paths", instances.length / 30);
        if (budget.isTimeToPause()) yield;
      }
    }
    this.addFormulas();
  }

  private addFormulas(): void {
    const { histories, program } = this.context;
    if (!histories) return;
    const overall = histories.decidesOutcome ? program.instances.filter(({ stage }) => stage < 0) : [];
    for (const [history, chance] of this.lastHistories) {
      const { readings } = histories.answersOf(history);
      histories.metrics.forEach(({ slot, info }, i) => {
        if (readings[i] !== (info.kind === "chance" ? 0 : NO_VALUE)) this.exactTally.add(slot, readings[i], chance);
      });
      for (const { source, slot } of overall)
        if (source.type === "outcome" && source.outcome === history.outcome) this.exactTally.add(slot, 1, chance);
    }
  }
}
