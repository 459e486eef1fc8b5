import type { AnyStage } from "../api/ruleset.ts";
import type { Character, Decider, Scene } from "../api/scene.ts";
import type { Plan, Progress, Step } from "../api/stage.ts";
import type { AttributeRoll } from "./cast.ts";
import type { LiveScene } from "./live-scene.ts";
import type { StateRecord } from "./state-record.ts";

/** How a contest stands. From 0 up it is the winning side's place. */
export const UNDECIDED = -1;
export const DRAW = -2;
export const TIMEOUT = -3;
/** Of any stage whose `if` did not hold. */
export const SKIPPED = -4;

/** Asking every tick whether a stage is settled would cost more than it saves. */
export const TICKS_BETWEEN_SETTLED_CHECKS = 32;
/** Bounds a step that never stops saying "again". */
export const MOST_REPEATS = 1_000_000;

/** A step in one shape, whichever way it was written. Exactly one of `whole` and `each` is set. */
export interface CompiledStep {
  readonly diceKey: number;
  readonly whole: ((scene: Scene) => Progress) | undefined;
  readonly each: ((character: Character, scene: Scene) => Progress) | undefined;
}

export function compiledStepsOf(steps: readonly Step[], diceKeys: readonly number[]): CompiledStep[] {
  return steps.map((step, place) =>
    typeof step === "function"
      ? { diceKey: diceKeys[place], whole: step, each: undefined }
      : { diceKey: diceKeys[place], whole: undefined, each: step.each },
  );
}

export function settlingOf(plan: Plan): CompiledStage["isSettled"] {
  const { isSettled, tick = [] } = plan;
  if (isSettled) return (scene) => isSettled.call(plan, scene);
  return tick.every((step) => step.isSettled) ? (scene) => tick.every((step) => step.isSettled?.(scene)) : undefined;
}

interface Rivals {
  readonly one: Character;
  readonly other: Character;
}

/** The last of two sides, since those listed first tend to fall first. */
export function rivalsIn(cast: readonly Character[]): Rivals | undefined {
  const one = cast[cast.length - 1];
  const other = cast.findLast(({ sideIndex }) => sideIndex !== one.sideIndex);
  return other && { one, other };
}

/** One stage of one cell, ready to play. */
export interface CompiledStage {
  readonly stage: AnyStage;
  readonly scene: LiveScene;
  readonly state: StateRecord;
  readonly plan: Plan;
  readonly begin: readonly CompiledStep[];
  readonly tick: readonly CompiledStep[];
  readonly end: readonly CompiledStep[];
  readonly ticks: number;
  /** Whether no later tick can change anything. Without it, the stage never settles. */
  readonly isSettled: ((scene: Scene) => boolean) | undefined;
  /** Its clock's place among the scenario's clocks; -1 without one. */
  readonly clock: number;
  readonly contends: ((character: Character) => boolean) | undefined;
  /** Two of different sides. While both contend, nobody else needs a look. */
  readonly rivals: Rivals | undefined;
  /** The attributes that no earlier stage needed. */
  readonly rolls: readonly AttributeRoll[];
  /** Answers some of its choices in place of the written tactics. */
  readonly decider?: Decider;
  /** It has an `if`. */
  readonly isConditional: boolean;
}

export function judge({ contends, rivals, scene, plan }: CompiledStage): number {
  if (plan.judge !== undefined) return plan.judge(scene);
  const { cast } = scene;
  if (contends === undefined) return UNDECIDED;
  if (rivals !== undefined && contends(rivals.one) && contends(rivals.other)) return UNDECIDED;
  let side = DRAW;
  for (let i = 0; i < cast.length; i++) {
    const character = cast[i];
    if (character.sideIndex === side || !contends(character)) continue;
    if (side !== DRAW) return UNDECIDED;
    side = character.sideIndex;
  }
  return side;
}

/** How a stage stands when its ticks have run out. */
export function outOfTicks({ contends }: CompiledStage): number {
  return contends === undefined ? UNDECIDED : TIMEOUT;
}

export function endlessStep({ scene }: CompiledStage): Error {
  return new RangeError(`a step of the stage "${scene.kind}" returned "again" ${MOST_REPEATS} times in one tick`);
}

/**
 * One part of a stage's life cycle. Three things play phases, each with a `switch` over these types: the plain loop
 * (sample/plain-stage.ts), the generated loop (sample/generated-stage.ts) and the exact solver (exact/script.ts).
 */
export type Phase =
  /** Rolls the attributes that no earlier stage needed. */
  | { readonly type: "roll"; readonly attributes: readonly AttributeRoll[] }
  /** Plays `phases` if the stage's `if` holds. Otherwise the stage takes no time, and is read as it stands. */
  | { readonly type: "if"; readonly phases: readonly Phase[] }
  /**
   * Starts the stage on fresh state, and notes the first-time events that already hold. A contest may be decided as it
   * opens, and `ifUndecided` is then passed over. Either way `scene.winner` is known afterwards.
   */
  | { readonly type: "open"; readonly ifUndecided: readonly Phase[] }
  /** Plays a step until it stops saying "again". Its dice are those of its key in the present tick, or in 0 after the last. */
  | { readonly type: "step"; readonly step: CompiledStep; readonly isAfterTicks: boolean }
  /**
   * Plays `eachTick` until the contest is decided or the ticks run out, which is a timeout. It looks for first-time
   * events and judges the contest before each tick and after the last.
   */
  | { readonly type: "ticks"; readonly eachTick: readonly Phase[] }
  /** Adds the stage's extra time, looks for first-time events once more, and takes the stage's readings. */
  | { readonly type: "close" };

function stepsOf(steps: readonly CompiledStep[], isAfterTicks = false): Phase[] {
  return steps.map((step) => ({ type: "step", step, isAfterTicks }));
}

/** All that happens in a stage, in order. */
export function lifeCycleOf({ rolls, begin, tick, end, isConditional }: CompiledStage): Phase[] {
  const phases: Phase[] = [
    { type: "open", ifUndecided: [...stepsOf(begin), { type: "ticks", eachTick: stepsOf(tick) }] },
    ...stepsOf(end, true),
    { type: "close" },
  ];
  // The rolls come first, as the formula and later stages may need them.
  return [{ type: "roll", attributes: rolls }, ...(isConditional ? [{ type: "if", phases } as const] : phases)];
}
