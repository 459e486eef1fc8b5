import { SeededDice } from "../../dice/seeded-dice.ts";
import { Stream } from "../../dice/stream.ts";
import { joinPasses, pass } from "../compile/passes.ts";
import type { Program } from "../compile/program.ts";
import type { Question } from "../questions/questions.ts";
import { generatedStage } from "./generated-stage.ts";
import type { Observer } from "./observer.ts";
import { plainStage } from "./plain-stage.ts";
import { Recorder } from "./recorder.ts";
import type { StageContext, StageLoop } from "./stage-loop.ts";

/** Plays any one trial of a cell straight through. */
export class TrialRunner {
  /** The last trial's readings, by the metric instances' slots. */
  readonly readings: Float64Array;
  private readonly context: StageContext;
  private readonly given: Question | undefined;
  private readonly reset: () => void;
  private readonly stages: readonly StageLoop[];

  /**
   * It takes the program over: no other runner or solver may use it meanwhile. Unless `isShared`, its code is compiled
   * anew for this one cell, which pays over many trials.
   */
  constructor(program: Program, seed: number, observer?: Observer, isShared = true) {
    const recorder = new Recorder(program, isShared);
    const stream = new Stream(seed, program.cast.diceKeys);
    const seeded = new SeededDice(stream);
    const dice = observer?.diceOn(stream) ?? seeded;
    for (const { scene, decider } of program.compiledStages) scene.handOver(dice, observer, false, decider);
    this.readings = recorder.readings;
    this.given = program.questions?.given;
    this.context = { program, stream, recorder, attributeDice: seeded };
    const records = [...program.cast.records, program.world];
    this.reset = joinPasses("reset", [pass(records, (record) => record.reset())], isShared);
    this.stages = program.compiledStages.map(
      (compiled) =>
        (observer ? undefined : generatedStage(this.context, compiled, isShared)) ??
        plainStage(this.context, compiled, observer),
    );
  }

  /** Whether the last trial is one of those that figures are taken over. */
  counts(): boolean {
    return this.given === undefined || this.given.holds(this.readings);
  }

  play(trial: number): void {
    const { stream, recorder } = this.context;
    this.reset();
    stream.startTrial(trial);
    recorder.openTrial();
    for (let i = 0; i < this.stages.length; i++) this.stages[i]();
    recorder.closeTrial();
  }
}
