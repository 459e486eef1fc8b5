import { SKIPPED, UNDECIDED } from "../compile/compiled-stage.ts";
import { joinPasses, pass } from "../compile/passes.ts";
import type { Program } from "../compile/program.ts";
import { type Reader, readerOf, readingPasses } from "../compile/reader.ts";
import { isDifference, NEVER, slotsOf, type Watch, watchesOf } from "../compile/readings.ts";

/** Takes the readings of one moment, the end of a stage or of the trial, given how its contest went. */
type ReadingsTaker = (contest: Contest) => void;

interface Contest {
  outcome: number;
  /** In ticks. */
  length: number;
}

/** A family of first-time events. Its watches are those from `first` on, one for each character by `index`. */
interface TimeFamily {
  readonly happened: Watch["happened"];
  readonly first: number;
}

/** Takes one trial's readings as it is played. */
export class Recorder {
  readonly readings: Float64Array;
  readonly timeFamilies: readonly TimeFamily[];
  private readonly program: Program;
  private readonly atStageStart: Float64Array;
  private readonly stages: readonly { readonly readBaseline: Reader; readonly read: ReadingsTaker }[];
  private readonly readTrial: ReadingsTaker;
  /** By stage. Every stage has the same events in the same order. */
  private readonly watches: readonly (readonly Watch[])[];
  /** By watch: 1 while its event can still happen for the first time in this stage. */
  private readonly isWaiting: Uint8Array;
  private stage = 0;
  /** Each clock's reading as the stage started. */
  private readonly clocks: number[];
  /** The last contest's outcome, and the length of them all. */
  private readonly overall: Contest = { outcome: UNDECIDED, length: 0 };

  constructor(program: Program, isShared: boolean) {
    const { instances, compiledStages, clocks, slots } = program;
    this.program = program;
    this.readings = new Float64Array(slots);
    const hasStageMetrics = compiledStages.length > 1 || compiledStages[0].isConditional;
    this.atStageStart = new Float64Array(hasStageMetrics ? slots : 0);
    this.stages = (hasStageMetrics ? compiledStages : []).map((_, stage) => ({
      readBaseline: readerOf(
        program,
        instances.filter((instance) => instance.stage === stage && isDifference(instance)),
        this.atStageStart,
      ),
      read: this.takerAt(stage, isShared),
    }));
    this.readTrial = this.takerAt(-1, isShared);
    this.watches = compiledStages.map((_, stage) => watchesOf(instances, stage, clocks));
    this.timeFamilies = this.watches[0].flatMap(({ character, happened }, first) =>
      character.index === 0 ? { happened, first } : [],
    );
    this.isWaiting = new Uint8Array(this.watches[0].length);
    this.clocks = clocks.map(() => 0);
  }

  openTrial(): void {
    for (let i = 0; i < this.clocks.length; i++) this.clocks[i] = 0;
    const watches = this.watches[0];
    for (let i = 0; i < watches.length; i++) this.readings[watches[i].slot] = NEVER;
    this.overall.outcome = UNDECIDED;
    this.overall.length = 0;
  }

  /** Asks a stage's `if` of the trial so far. When it does not hold, the stage is recorded as skipped. */
  skips(stage: number): boolean {
    this.readTrial(this.overall);
    if (this.program.questions?.conditions[stage]?.holds(this.readings)) return false;
    this.openStage(stage);
    this.watch(0, true);
    this.closeStage(stage, SKIPPED, 0, 0);
    return true;
  }

  openStage(stage: number): void {
    this.stage = stage;
    const watches = this.watches[stage];
    for (let i = 0; i < watches.length; i++) {
      if (watches[i].stageSlot >= 0) this.readings[watches[i].stageSlot] = NEVER;
      this.isWaiting[i] = 1;
    }
    if (this.stages.length > 0) this.stages[stage].readBaseline();
  }

  /** Looks for first-time events, `time` into the stage. One that holds as the stage opens did not happen in it. */
  watch(time: number, isOpening: boolean): void {
    this.watches[this.stage].forEach(({ happened, character }, place) => {
      if (happened(character)) this.notice(place, time, isOpening);
    });
  }

  /** Hears that the event of one watch holds. */
  notice(place: number, time: number, isOpening: boolean): void {
    if (this.isWaiting[place] === 1) this.record(place, time, isOpening);
  }

  private record(place: number, time: number, isOpening: boolean): void {
    const { slot, stageSlot, clock } = this.watches[this.stage][place];
    const elapsed = clock >= 0 && clock === this.program.compiledStages[this.stage].clock ? time : 0;
    if (stageSlot >= 0 && !isOpening) this.readings[stageSlot] = elapsed;
    if (this.readings[slot] === NEVER) this.readings[slot] = (clock < 0 ? 0 : this.clocks[clock]) + elapsed;
    this.isWaiting[place] = 0;
  }

  closeStage(stage: number, outcome: number, ticks: number, duration: number): void {
    const { clock, contends } = this.program.compiledStages[stage];
    if (clock >= 0) this.clocks[clock] += duration;
    if (contends !== undefined && outcome !== SKIPPED) {
      this.overall.outcome = outcome;
      this.overall.length += ticks;
    }
    if (this.stages.length > 0) this.stages[stage].read({ outcome, length: ticks });
  }

  closeTrial(): void {
    this.readTrial(this.overall);
    this.program.questions?.answer(this.readings);
  }

  private takerAt(stage: number, isShared: boolean): ReadingsTaker {
    const { program, readings, atStageStart } = this;
    const own = program.instances.filter((instance) => instance.stage === stage);
    const outcomes = own.flatMap(({ source, slot }) =>
      source.type === "outcome" ? { slot, outcome: source.outcome } : [],
    );
    const passes = [
      ...readingPasses(program, own, readings),
      pass(outcomes, ({ slot, outcome }, contest: Contest) => {
        readings[slot] = outcome === contest.outcome ? 1 : 0;
      }),
      pass(slotsOf(own.filter(({ source }) => source.type === "length")), (slot, contest: Contest) => {
        readings[slot] = contest.length;
      }),
      pass<number, Contest>(slotsOf(own.filter(isDifference)), (slot) => {
        readings[slot] -= atStageStart[slot];
      }),
    ];
    return joinPasses(stage < 0 ? "readTrial" : "readStage", passes, isShared);
  }
}
