import type { Character } from "../api/scene.ts";
import {
  type CompiledStage,
  type CompiledStep,
  endlessStep,
  judge,
  lifeCycleOf,
  MOST_REPEATS,
  outOfTicks,
  type Phase,
  TICKS_BETWEEN_SETTLED_CHECKS,
  UNDECIDED,
} from "../compile/compiled-stage.ts";
import type { Observer } from "./observer.ts";
import { rollAttribute, type StageContext, type StageLoop } from "./stage-loop.ts";

/** Walks a stage's life cycle. It serves replays, and runs where making code is forbidden. */
export function plainStage(context: StageContext, compiled: CompiledStage, observer?: Observer): StageLoop {
  const { program, recorder, stream } = context;
  const { scene, plan, ticks } = compiled;
  let outcome = UNDECIDED;

  function open(ifUndecided: readonly Phase[]): void {
    compiled.state.reset();
    scene.tick = 0;
    scene.winner = undefined;
    observer?.openStage(compiled);
    recorder.openStage(scene.position);
    recorder.watch(0, true);
    outcome = judge(compiled);
    if (outcome === UNDECIDED) ifUndecided.forEach(play);
    observer?.closeTicks();
    if (outcome >= 0) scene.winner = program.setup.sides[outcome].id;
  }

  function repeat(step: CompiledStep, character?: Character): void {
    for (let repeats = 1; ; repeats++) {
      const progress = character ? step.each?.(character, scene) : step.whole?.(scene);
      observer?.closeStep(step, character);
      if (progress !== "again") return;
      if (repeats === MOST_REPEATS) throw endlessStep(compiled);
    }
  }

  function playStep(step: CompiledStep): void {
    if (step.whole) repeat(step);
    else {
      for (const character of scene.cast) {
        stream.switchTo(character.index);
        repeat(step, character);
      }
    }
  }

  function isSettled(): boolean {
    if (scene.tick === 0 || scene.tick % TICKS_BETWEEN_SETTLED_CHECKS !== 0) return false;
    const answer = compiled.isSettled?.(scene) ?? false;
    observer?.settled(compiled, answer);
    return answer;
  }

  function playTicks(eachTick: readonly Phase[]): number {
    for (;;) {
      recorder.watch(scene.tick, false);
      const judged = judge(compiled);
      if (judged !== UNDECIDED) return judged;
      if (scene.tick === ticks || isSettled()) break;
      scene.tick++;
      observer?.openTick(compiled);
      eachTick.forEach(play);
    }
    scene.tick = ticks;
    return outOfTicks(compiled);
  }

  function close(): void {
    const duration = scene.tick + (plan.extraTime?.(scene) ?? 0);
    recorder.watch(duration, false);
    recorder.closeStage(scene.position, outcome, scene.tick, duration);
    observer?.closeStage(compiled, outcome);
  }

  function play(phase: Phase): void {
    switch (phase.type) {
      case "roll":
        for (const attribute of phase.attributes) rollAttribute(context, attribute);
        break;
      case "if":
        if (recorder.skips(scene.position)) observer?.skipStage(compiled);
        else phase.phases.forEach(play);
        break;
      case "open":
        open(phase.ifUndecided);
        break;
      case "step":
        stream.restart(phase.step.diceKey, phase.isAfterTicks ? 0 : scene.tick);
        playStep(phase.step);
        break;
      case "ticks":
        outcome = playTicks(phase.eachTick);
        break;
      case "close":
        close();
        break;
      default:
        phase satisfies never;
    }
  }

  const phases = lifeCycleOf(compiled);
  return () => phases.forEach(play);
}
