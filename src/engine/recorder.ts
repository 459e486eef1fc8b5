import { UNDECIDED } from "./act.ts";
import type { Gauge } from "./gauges.ts";
import type { Program } from "./program.ts";
import { isDifference, NEVER, read, readsState, type Watch, watchesOf } from "./readings.ts";

/** The gauges that are read at one moment: the end of a stage, or of the trial. */
interface Moment {
  readonly states: readonly Gauge[];
  readonly contest: readonly Gauge[];
  readonly differences: readonly Gauge[];
}

function momentOf(gauges: readonly Gauge[], stage: number): Moment {
  const own = gauges.filter((gauge) => gauge.stage === stage);
  return {
    states: own.filter(readsState),
    contest: own.filter(({ source }) => source.type === "outcome" || source.type === "length"),
    differences: own.filter(isDifference),
  };
}

/** Takes one trial's readings as it is played. */
export class Recorder {
  readonly readings: Float64Array;
  private readonly program: Program;
  private readonly atStageStart: Float64Array;
  private readonly stages: readonly Moment[];
  private readonly whole: Moment;
  private readonly watches: readonly (readonly Watch[])[];
  /** The first `waiting` of these are the events that can still happen in this stage. */
  private readonly pending: Watch[];
  private waiting = 0;
  private stage = 0;
  /** Each clock's reading as the stage started. */
  private readonly clocks: number[];
  private outcome = UNDECIDED;
  private length = 0;

  constructor(program: Program) {
    const { gauges, acts, clocks, slots } = program;
    this.program = program;
    this.readings = new Float64Array(slots);
    this.atStageStart = new Float64Array(acts.length > 1 ? slots : 0);
    this.stages = acts.map((_, stage) => momentOf(gauges, stage));
    this.whole = momentOf(gauges, -1);
    this.watches = acts.map((_, stage) => watchesOf(gauges, stage, clocks));
    this.pending = [...this.watches[0]];
    this.clocks = clocks.map(() => 0);
  }

  openTrial(): void {
    for (let i = 0; i < this.clocks.length; i++) this.clocks[i] = 0;
    const watches = this.watches[0];
    for (let i = 0; i < watches.length; i++) this.readings[watches[i].slot] = NEVER;
    this.length = 0;
  }

  openStage(stage: number): void {
    const { readings } = this;
    this.stage = stage;
    this.waiting = 0;
    const watches = this.watches[stage];
    for (let i = 0; i < watches.length; i++) {
      const watch = watches[i];
      if (watch.stageSlot >= 0) readings[watch.stageSlot] = NEVER;
      if (watch.happened(watch.character)) this.recordFirst(watch, 0);
      else this.pending[this.waiting++] = watch;
    }
    const { differences } = this.stages[stage];
    for (let i = 0; i < differences.length; i++) read(differences[i], this.program.world.target, this.atStageStart);
  }

  /** Looks for first-time events, `time` into the stage. */
  watch(time: number): void {
    const { pending } = this;
    for (let i = this.waiting - 1; i >= 0; i--) {
      const watch = pending[i];
      if (!watch.happened(watch.character)) continue;
      const elapsed = watch.clock >= 0 && watch.clock === this.program.acts[this.stage].clock ? time : 0;
      if (watch.stageSlot >= 0) this.readings[watch.stageSlot] = elapsed;
      this.recordFirst(watch, elapsed);
      pending[i] = pending[--this.waiting];
    }
  }

  private recordFirst({ slot, clock }: Watch, elapsed: number): void {
    if (this.readings[slot] === NEVER) this.readings[slot] = (clock < 0 ? 0 : this.clocks[clock]) + elapsed;
  }

  closeStage(outcome: number, ticks: number, duration: number): void {
    const { clock, contends } = this.program.acts[this.stage];
    this.watch(duration);
    if (clock >= 0) this.clocks[clock] += duration;
    if (contends !== undefined) {
      this.outcome = outcome;
      this.length += ticks;
    }
    if (this.stages.length > 1) this.take(this.stages[this.stage], outcome, ticks);
  }

  closeTrial(): void {
    this.take(this.whole, this.outcome, this.length);
  }

  private take({ states, contest, differences }: Moment, outcome: number, length: number): void {
    const { readings } = this;
    for (let i = 0; i < states.length; i++) read(states[i], this.program.world.target, readings);
    for (let i = 0; i < contest.length; i++) {
      const { source, slot } = contest[i];
      readings[slot] = source.type === "outcome" ? Number(source.outcome === outcome) : length;
    }
    for (let i = 0; i < differences.length; i++) {
      const { slot, copies } = differences[i];
      for (let at = slot; at < slot + copies; at++) readings[at] -= this.atStageStart[at];
    }
  }
}
