import { CodeWriter } from "../compile/code-writer.ts";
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
import { rollAttribute, type StageContext, type StageLoop } from "./stage-loop.ts";

/** A step may be all of a turn, so only a duel has one written out for each character. */
const MOST_UNROLLED = 2;

/**
 * Writes a stage's life cycle out as one function, or gives nothing where that is forbidden. It never looks inside a
 * rule: it only gives each step a call of its own, which the JavaScript engine can inline.
 */
export function generatedStage(
  context: StageContext,
  compiled: CompiledStage,
  isShared: boolean,
): StageLoop | undefined {
  const code = new CodeWriter(isShared, MOST_UNROLLED);
  const { plan } = compiled;
  const { everyone } = context.program.cast;
  const [stream, recorder, stage, scene, position, ticks] = [
    context.stream,
    context.recorder,
    compiled,
    compiled.scene,
    compiled.scene.position,
    compiled.ticks,
  ].map((value) => code.constant(value));
  const judged = plan.judge
    ? `${code.constant(plan.judge)}(${scene})`
    : compiled.contends
      ? `${code.constant(judge)}(${stage})`
      : UNDECIDED;

  /** The recorder's `watch`, with a call of its own for each family of times. */
  const watch = (time: string, isOpening: boolean): string =>
    context.recorder.timeFamilies
      .map(({ happened, first }) =>
        code.forEach(everyone, (character, index) => {
          const place = `${code.constant(first)} + ${index}`;
          return `if (${code.constant(happened)}(${character})) ${recorder}.notice(${place}, ${time}, ${isOpening});`;
        }),
      )
      .join("\n");

  // A stage that keeps its own times needs no watching, and tells them after its last tick.
  const keepsTimes = plan.firstTicks !== undefined && !compiled.decider;
  const keptTimes = (keepsTimes ? context.recorder.timeFamilies : []).flatMap(({ happened, first }) => {
    const ticks = plan.firstTicks?.(happened);
    if (!ticks) return [];
    const kept = code.constant(ticks);
    return `for (let i = 0; i < ${code.constant(everyone.length)}; i++) if (${kept}[i] > 0) ${recorder}.notice(${code.constant(first)} + i, ${kept}[i] - 1, false);`;
  });

  // Most steps return nothing, and that is much quicker to see than that a value is not some text.
  const repeat = (call: string): string =>
    `for (let repeats = 1, progress; (progress = ${call}) !== undefined && progress === "again"; repeats++)
      if (repeats === ${MOST_REPEATS}) throw ${code.constant(endlessStep)}(${stage});`;

  const playStep = ({ whole, each }: CompiledStep): string =>
    whole
      ? repeat(`${code.constant(whole)}(${scene})`)
      : code.forEach(
          compiled.scene.cast,
          (character) =>
            `${stream}.switchTo(${character}.index); ${repeat(`${code.constant(each)}(${character}, ${scene})`)}`,
        );

  const isSettled = compiled.isSettled
    ? `tick > 0 && tick % ${TICKS_BETWEEN_SETTLED_CHECKS} === 0 && ${stage}.isSettled(${scene})`
    : "false";

  function play(phase: Phase): string {
    switch (phase.type) {
      case "roll":
        return code.forEach(
          phase.attributes,
          (attribute) => `${code.constant(rollAttribute)}(${code.constant(context)}, ${attribute});`,
        );
      case "if":
        return `if (!${recorder}.skips(${position})) { ${playAll(phase.phases)} }`;
      case "open":
        return `${stage}.state.reset();
          ${scene}.tick = 0;
          ${scene}.winner = undefined;
          ${recorder}.openStage(${position});
          ${watch("0", true)}
          outcome = ${judged};
          if (outcome === ${UNDECIDED}) { ${playAll(phase.ifUndecided)} }
          if (outcome >= 0) ${scene}.winner = ${code.constant(context.program.setup.sides)}[outcome].id;`;
      case "step":
        return `${stream}.restart(${code.constant(phase.step.diceKey)}, ${phase.isAfterTicks ? 0 : "tick"});
          ${playStep(phase.step)}`;
      case "ticks":
        return `for (;;) {
            ${keepsTimes ? "" : watch("tick", false)}
            outcome = ${judged};
            if (outcome !== ${UNDECIDED} || tick === ${ticks} || (${isSettled})) break;
            ${scene}.tick = ++tick;
            ${playAll(phase.eachTick)}
          }
          if (outcome === ${UNDECIDED}) {
            ${scene}.tick = tick = ${ticks};
            outcome = ${outOfTicks(compiled)};
          }
          ${keptTimes.join("\n")}`;
      case "close":
        return `const duration = tick + ${plan.extraTime ? `(${code.constant(plan)}.extraTime(${scene}) ?? 0)` : 0};
          ${watch("duration", false)}
          ${recorder}.closeStage(${position}, outcome, tick, duration);`;
    }
  }
  const playAll = (phases: readonly Phase[]): string => phases.map(play).join("\n");

  return code.finish("stageLoop()", `let outcome = ${UNDECIDED}, tick = 0; ${playAll(lifeCycleOf(compiled))}`);
}
