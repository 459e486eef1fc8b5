import type { Dice } from "../../dice/dice.ts";
import {
  type CompiledStage,
  judge,
  lifeCycleOf,
  outOfTicks,
  type Phase,
  SKIPPED,
  UNDECIDED,
} from "../compile/compiled-stage.ts";
import type { Program } from "../compile/program.ts";
import { type Watch, watchesOf } from "../compile/readings.ts";

/** The engine's own part of a state, beside that of the characters, the stage and the world. */
export interface Registers {
  outcome: number;
  /** For each character, three bits for each family of times. */
  readonly marks: Int32Array;
  /** The events of the step just played. */
  readonly events: FirstTimeEvent[];
  extraTime: number;
}

export interface FirstTimeEvent {
  readonly watch: Watch;
  readonly isFirstEver: boolean;
  readonly isInStage: boolean;
}

/**
 * The three bits that a character keeps for a timed event, such as going down: it has happened in some stage; it can no
 * longer happen for the first time in this stage; it happened during this stage.
 */
const [EVER, PAST, IN_STAGE] = [1, 2, 4];
const MARKS_PER_FAMILY = 3;
const EVER_BITS = 0o1111111111;
export const MOST_TIME_FAMILIES = 10;

export function hasHappened(marks: Int32Array, { character, family }: Watch, inStage: boolean): boolean {
  return ((marks[character.index] >> (MARKS_PER_FAMILY * family)) & (inStage ? IN_STAGE : EVER)) !== 0;
}

/** Plays one step, and gives the place of the step that follows. */
export type Instruction = (registers: Registers) => number;

/** A stage's life cycle as a list of steps between which the solver can stop. */
export interface StageScript {
  readonly compiled: CompiledStage;
  readonly watches: readonly Watch[];
  readonly instructions: readonly Instruction[];
  /** The place after the attributes are rolled. */
  readonly opening: number;
  /** A state that comes to this place waits for the next tick. */
  readonly nextTick: number;
  /** The place after the last instruction. */
  readonly done: number;
}

/** Notes each timed event that has just happened for the first time in this stage. */
function noteEvents(watches: readonly Watch[], { marks, events }: Registers, isOpening: boolean): void {
  for (const watch of watches) {
    const { index } = watch.character;
    const shift = MARKS_PER_FAMILY * watch.family;
    const seen = marks[index] >> shift;
    if (seen & PAST || !watch.happened(watch.character)) continue;
    marks[index] |= (EVER | PAST | (isOpening ? 0 : IN_STAGE)) << shift;
    events.push({ watch, isFirstEver: !(seen & EVER), isInStage: !isOpening });
  }
}

export function scriptOf(program: Program, compiled: CompiledStage, dice: Dice): StageScript {
  const { scene } = compiled;
  const watches = watchesOf(program.instances, scene.position, program.clocks);
  const instructions: Instruction[] = [];
  const add = (step: (registers: Registers) => unknown): void => {
    const here = instructions.length;
    instructions.push((registers) => (step(registers) === "again" ? here : here + 1));
  };
  const places = { opening: 0, nextTick: 0 };

  function addOpen(ifUndecided: readonly Phase[]): void {
    places.opening = instructions.length;
    instructions.push((registers) => {
      registers.marks.set(registers.marks.map((marks) => marks & EVER_BITS));
      noteEvents(watches, registers, true);
      if (registers.outcome === SKIPPED) return instructions.length;
      registers.outcome = judge(compiled);
      return registers.outcome === UNDECIDED ? places.opening + 1 : after;
    });
    ifUndecided.forEach(addPhase);
    const after = instructions.length;
  }

  function addTicks(eachTick: readonly Phase[]): void {
    const decide: Instruction = (registers) => {
      noteEvents(watches, registers, false);
      registers.outcome = judge(compiled);
      if (registers.outcome !== UNDECIDED) return after;
      if (!scene.reached(compiled.ticks)) return places.nextTick;
      registers.outcome = outOfTicks(compiled);
      return after;
    };
    places.nextTick = instructions.push(decide);
    // A tick's first step may say "again", which must not look like a wait for the next tick.
    add(() => undefined);
    eachTick.forEach(addPhase);
    const after = instructions.push(decide);
  }

  function addPhase(phase: Phase): void {
    switch (phase.type) {
      case "roll":
        for (const attribute of phase.attributes) add(() => attribute.roll(dice));
        break;
      case "if":
        // It may ask about the past, so it is settled outside the chain: see `openingsOf`.
        phase.phases.forEach(addPhase);
        break;
      case "open":
        addOpen(phase.ifUndecided);
        break;
      case "step": {
        const { whole, each } = phase.step;
        if (whole) add(() => whole(scene));
        else for (const character of scene.cast) add(() => each?.(character, scene));
        break;
      }
      case "ticks":
        addTicks(phase.eachTick);
        break;
      case "close":
        add((registers) => {
          noteEvents(watches, registers, false);
          registers.extraTime = compiled.plan.extraTime?.(scene) ?? 0;
        });
        break;
      default:
        phase satisfies never;
    }
  }

  lifeCycleOf(compiled).forEach(addPhase);
  return { compiled, watches, instructions, ...places, done: instructions.length };
}
