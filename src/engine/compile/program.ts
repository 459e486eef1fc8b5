import type { AnyRuleset } from "../api/ruleset.ts";
import type { Character } from "../api/scene.ts";
import type { Setup } from "../api/setup.ts";
import type { Plan, Step } from "../api/stage.ts";
import { Questions } from "../questions/questions.ts";
import { formulasIn } from "../questions/requested.ts";
import { type AttributeRoll, type Cast, castOf } from "./cast.ts";
import { type CompiledStage, type CompiledStep, compiledStepsOf, rivalsIn, settlingOf } from "./compiled-stage.ts";
import { stepKeys } from "./dice-keys.ts";
import { LiveScene } from "./live-scene.ts";
import { type MetricInstance, metricInstancesOf } from "./metric-instances.ts";
import { resolvedScenarioOf } from "./resolved-scenario.ts";
import { type Layout, layoutOf, StateRecord, stageStateOf } from "./state-record.ts";

/** One cell, ready for any kind of dice. It holds the state of the trial being played. */
export interface Program {
  readonly ruleset: AnyRuleset;
  readonly setup: Setup;
  readonly cast: Cast;
  readonly world: StateRecord;
  readonly clocks: readonly string[];
  readonly compiledStages: readonly CompiledStage[];
  readonly instances: readonly MetricInstance[];
  /** How many readings a trial gives in all. */
  readonly slots: number;
  /** Its formulas, if it has any. */
  readonly questions: Questions | undefined;
}

/** Which attributes are rolled when, and what rules see of a character meanwhile. */
export interface Rolling {
  /** Whether it is rolled as the trial starts. Otherwise it waits for the first stage that `reads` it. */
  isEarly(roll: AttributeRoll): boolean;
  guarded?(character: Character, rolls: readonly AttributeRoll[]): Character;
}

/** Our own rules' `reads` are held true by tests. A plugin's may omit something, so all of its attributes are rolled. */
function rollingOf({ isPlugin }: AnyRuleset): Rolling {
  return { isEarly: () => isPlugin === true };
}

const NO_PROCEDURES = {};

function ticksOf({ ticks, tick }: Plan, kind: string): number {
  if (ticks === undefined && !tick?.length) return 0;
  if (ticks !== undefined && Number.isInteger(ticks) && ticks >= 0 && ticks < 2 ** 30) return ticks | 0;
  throw new RangeError(
    `the plan of the stage "${kind}" must bound it with a whole number of "ticks", and gave ${ticks}`,
  );
}

/** Given the ids of the only `metrics` that are wanted, it may leave others out, and is then quicker to make and to play. */
export function compile(
  ruleset: AnyRuleset,
  setup: Setup,
  rolling = rollingOf(ruleset),
  metrics?: readonly string[],
): Program {
  const table = resolvedScenarioOf(ruleset, setup);
  const cast = castOf(ruleset, table, setup.sides, rolling.guarded);
  const world = new StateRecord("the world", layoutOf(ruleset.world));
  const procedures = ruleset.procedures ?? NO_PROCEDURES;
  const surroundings = {
    table,
    procedures,
    everyone: cast.everyone,
    world: world.target,
    stageRules: ruleset.stageRules,
    isPlugin: ruleset.isPlugin === true,
  };
  const { layouts, ofCharacters, clearStageState } = stageStateOf(ruleset);
  const canClear = Object.keys(ofCharacters).length > 0;
  const clocks = [...new Set(table.stages.flatMap(({ kind }) => ruleset.stages[kind].clock ?? []))];

  // Rolling an attribute only when a stage reads it keeps the exact solver's states few.
  let unrolled = cast.rolls;
  const compiledStages = table.stages.map((sheet): CompiledStage => {
    const stage = ruleset.stages[sheet.kind];
    const state = new StateRecord(`the stage ${sheet.name}`, layouts.get(sheet.kind) as Layout);
    const scene = new LiveScene(sheet, state.target, surroundings);
    scene.kit = stage.kit?.(scene);
    const plan: Plan = stage.plan(scene);
    const hasStateToClear = canClear && (stage.characterState || ruleset.stageRules?.[sheet.kind]);
    const who = new Set(sheet.who);
    const isRead = ({ character, key }: AttributeRoll): boolean =>
      who.has(character.id) && (plan.reads?.(cast.everyone[character.index]).includes(key) ?? true);
    const rolls = new Set(unrolled.filter((roll) => roll.always || rolling.isEarly(roll) || isRead(roll)));
    unrolled = unrolled.filter((roll) => !rolls.has(roll));
    const stepsOf = (list: string, steps: readonly Step[] = []): CompiledStep[] =>
      compiledStepsOf(steps, stepKeys(ruleset, table, sheet, list, steps));
    return {
      stage,
      scene,
      state,
      plan,
      begin: stepsOf("begin", plan.begin),
      tick: stepsOf("tick", plan.tick),
      end: stepsOf("end", [...(plan.end ?? []), ...(hasStateToClear ? [clearStageState] : [])]),
      ticks: ticksOf(plan, sheet.kind),
      isSettled: settlingOf(plan),
      clock: stage.clock === undefined ? -1 : clocks.indexOf(stage.clock),
      contends: stage.contends,
      rivals: rivalsIn(scene.cast),
      rolls: [...rolls],
      isConditional: setup.stages[sheet.position].if !== undefined,
    };
  });

  const hasFormulas = formulasIn(setup).length > 0;
  const builtIn = metricInstancesOf(ruleset, setup, compiledStages, cast.everyone, hasFormulas ? undefined : metrics);
  const questions = hasFormulas ? new Questions(setup, builtIn) : undefined;
  const instances = questions?.instances ?? builtIn;
  const slots = instances.reduce((sum, instance) => sum + instance.copies, 0);
  return { ruleset, setup, cast, world, clocks, compiledStages, instances, slots, questions };
}

/** Whether a stage or a metric reads an attribute of a character. A plugin's rules may read any. */
export function attributesRead(ruleset: AnyRuleset, setup: Setup): (id: string, key: string) => boolean {
  const { compiledStages, cast } = compile(ruleset, setup);
  return (id, key) => {
    const character = cast.everyone.find((each) => each.id === id);
    const isRead = ({ scene, plan }: CompiledStage): boolean =>
      character !== undefined && scene.who.includes(id) && (plan.reads?.(character).includes(key) ?? true);
    return ruleset.isPlugin || ruleset.attributes[key].always || compiledStages.some(isRead);
  };
}
