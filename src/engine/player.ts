import type { Dice } from "../dice/dice.ts";
import { SeededDice } from "../dice/seeded-dice.ts";
import { Stream } from "../dice/stream.ts";
import {
  type Act,
  endlessStep,
  judge,
  MOST_REPEATS,
  type Move,
  TICKS_BETWEEN_SETTLED_CHECKS,
  TIMEOUT,
  UNDECIDED,
} from "./act.ts";
import type { AttributeRoll } from "./cast.ts";
import { specialised } from "./generated.ts";
import type { Program } from "./program.ts";
import { Recorder } from "./recorder.ts";
import type { Story } from "./scene.ts";
import type { Progress } from "./stage.ts";

/** The keys of the dice for attributes and for a stage's `end`, which have no stage and no tick of their own. */
const NO_STAGE = -1;
const AFTER_TICKS = -1;

/** Most steps return nothing, and that is much quicker to see than that a value is not some text. */
function isAgain(progress: Progress): boolean {
  return progress !== undefined && progress === "again";
}

/** Follows a trial as it is played. */
export interface Observer extends Story {
  /** The dice for the stages. Attributes are always rolled on seeded dice. */
  diceOn(stream: Stream): Dice;
  openStage(act: Act): void;
  openTick(act: Act): void;
  closeStep(): void;
  settled(act: Act, isSettled: boolean): void;
  closeTicks(): void;
  closeStage(act: Act, outcome: number): void;
}

/** Plays any one trial of a cell straight through. */
export class Player {
  /** The last trial's readings, by the gauges' slots. */
  readonly readings: Float64Array;
  private readonly program: Program;
  private readonly recorder: Recorder;
  private readonly stream: Stream;
  private readonly seeded: Dice;
  private stages: readonly (() => void)[];
  private readonly observer: Observer | undefined;

  /** It takes the program over: no other player or solver may use it meanwhile. */
  constructor(program: Program, seed: number, observer?: Observer) {
    this.program = program;
    this.recorder = new Recorder(program);
    this.readings = this.recorder.readings;
    this.stream = new Stream(seed, program.cast.diceKeys);
    this.seeded = new SeededDice(this.stream);
    this.observer = observer;
    const dice = observer?.diceOn(this.stream) ?? this.seeded;
    for (const { scene } of program.acts) scene.handOver(dice, observer, false);
    this.stages = program.acts.map((act) => () => this.playStage(act));
  }

  /** Has the stages compiled anew for this one cell, which pays over many trials. */
  specialise(): void {
    this.stages = this.stages.map(specialised<void>);
  }

  play(trial: number): void {
    const { cast, world } = this.program;
    for (let i = 0; i < cast.holders.length; i++) cast.holders[i].reset();
    world.reset();
    this.stream.startTrial(trial);
    this.recorder.openTrial();
    for (let i = 0; i < this.stages.length; i++) this.stages[i]();
    this.recorder.closeTrial();
  }

  private rollAttributes(rolls: readonly AttributeRoll[]): void {
    for (const attribute of rolls) {
      this.stream.restart(NO_STAGE, attribute.position, 0);
      this.seeded.rollFor(attribute.character);
      attribute.roll(this.seeded);
    }
  }

  private playStage(act: Act): void {
    const { scene, plan } = act;
    const { recorder, observer } = this;
    if (act.rolls.length > 0) this.rollAttributes(act.rolls);
    act.state.reset();
    scene.tick = 0;
    scene.winner = undefined;
    observer?.openStage(act);
    recorder.openStage(scene.position);

    let outcome = judge(act);
    if (outcome === UNDECIDED && act.begin.length > 0) {
      this.playMoves(act, act.begin, 0);
      recorder.watch(0);
      outcome = judge(act);
    }
    if (outcome === UNDECIDED) outcome = this.playTicks(act);
    if (outcome === UNDECIDED && act.contends !== undefined) outcome = TIMEOUT;

    observer?.closeTicks();
    if (outcome >= 0) scene.winner = this.program.setup.sides[outcome].id;
    this.playMoves(act, act.end, AFTER_TICKS);
    recorder.closeStage(outcome, scene.tick, scene.tick + (plan.extraTime?.(scene) ?? 0));
    observer?.closeStage(act, outcome);
  }

  private playTicks(act: Act): number {
    const { scene, ticks, tick: moves } = act;
    const { observer, recorder } = this;
    for (let tick = 1; tick <= ticks; tick++) {
      scene.tick = tick;
      if (observer !== undefined) observer.openTick(act);
      for (let step = 0; step < moves.length; step++) {
        this.stream.restart(scene.position, tick, step);
        // Not through playMoves: at a call site of their own, a tick's steps can be inlined.
        const { whole } = moves[step];
        if (whole === undefined || observer !== undefined || isAgain(whole(scene))) this.playMove(act, moves[step]);
      }
      recorder.watch(tick);
      const outcome = judge(act);
      if (outcome !== UNDECIDED) return outcome;
      if (tick % TICKS_BETWEEN_SETTLED_CHECKS === 0 && tick < ticks && this.isSettled(act)) break;
    }
    scene.tick = ticks;
    return UNDECIDED;
  }

  private isSettled(act: Act): boolean {
    const isSettled = act.plan.isSettled?.(act.scene) ?? false;
    this.observer?.settled(act, isSettled);
    return isSettled;
  }

  private playMoves(act: Act, moves: readonly Move[], tick: number): void {
    for (let step = 0; step < moves.length; step++) {
      this.stream.restart(act.scene.position, tick, step);
      this.playMove(act, moves[step]);
    }
  }

  private playMove(act: Act, { whole, each }: Move): void {
    if (whole !== undefined) {
      for (let repeats = 1; isAgain(whole(act.scene)); repeats++) this.repeat(act, repeats);
      this.observer?.closeStep();
    } else if (each !== undefined) this.playEach(act, each);
  }

  private playEach(act: Act, each: NonNullable<Move["each"]>): void {
    const { scene } = act;
    for (let i = 0; i < scene.cast.length; i++) {
      const character = scene.cast[i];
      this.stream.switchTo(character.index);
      for (let repeats = 1; isAgain(each(character, scene)); repeats++) this.repeat(act, repeats);
      this.observer?.closeStep();
    }
  }

  private repeat(act: Act, repeats: number): void {
    if (repeats === MOST_REPEATS) throw endlessStep(act);
    this.observer?.closeStep();
  }
}
