import { InputError } from "../common/input-error.ts";
import { suggest } from "../common/suggest.ts";
import { quote } from "../common/text.ts";
import type { Executor } from "../engine/job.ts";
import { inlineExecutor } from "../engine/perform.ts";
import { rulesetOfGame } from "../rulesets/game-file/index.ts";
import { changeScenario } from "../scenario/change-scenario.ts";
import { isScenario, type Scenario } from "../scenario/scenario.ts";

export type Method = "sample" | "exact" | "auto";

/** `total` may grow while a run goes on. */
export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly unit: "trials" | "cells";
}

/** What every analysis takes. */
export interface Options {
  /** For each cell, in place of the scenario's. With `precision` it is the cap. */
  readonly trials?: number;
  /** In place of the scenario's. */
  readonly seed?: number;
  /** Samples until the 95% interval of every chance reaches no further than this from its middle. */
  readonly precision?: number;
  /** A formula, in place of the scenario's. Every figure is over the trials in which it held. */
  readonly given?: string;
  /** `sample` unless given, or `auto` under perfect play. */
  readonly method?: Method;
  /** This thread unless given. */
  readonly executor?: Executor;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** What scheduling needs of the options. */
export interface RunContext extends Pick<Options, "signal" | "onProgress"> {
  readonly executor: Executor;
}

export function runContextOf({ executor, signal, onProgress }: Options, ...scenarios: Scenario[]): RunContext {
  // A plugin may take a built-in ruleset's place, so the same id is not enough.
  const stranger = scenarios.find(
    ({ ruleset }) => executor && !ruleset.gameFile && !executor.rulesets.includes(ruleset),
  );
  if (stranger)
    throw new InputError("Its ruleset is not the executor's. Give both the same plugins.", { file: stranger.file });
  return {
    executor:
      executor ??
      inlineExecutor(
        scenarios.map(({ ruleset }) => ruleset),
        rulesetOfGame,
      ),
    signal,
    onProgress,
  };
}

const METHODS = ["sample", "exact", "auto"];
const FINEST_PRECISION = 1e-5;

/** Checks the options, and gives the scenario with their trials, seed and `given` in it, as results will store it. */
export function applyOptions(scenario: Scenario, { trials, seed, precision, method, given }: Options): Scenario {
  if (precision !== undefined && !(precision >= FINEST_PRECISION && precision < 0.5)) {
    throw new InputError(
      `precision is a half-width from ${FINEST_PRECISION.toFixed(5)} to under 0.5, such as 0.001; got ${precision}`,
    );
  }
  if (method !== undefined && !METHODS.includes(method))
    throw new InputError(`method is sample, exact or auto; got ${method}`);
  const changes = [
    ...(trials === undefined || trials === scenario.trials ? [] : [{ path: "trials", value: trials }]),
    ...(seed === undefined || seed === scenario.seed ? [] : [{ path: "seed", value: seed }]),
    ...(given === undefined ? [] : [{ path: "given", value: given, place: { file: "given" } }]),
  ];
  return changes.length > 0 ? changeScenario(scenario, changes) : scenario;
}

const COMMON = ["trials", "seed", "precision", "method", "given", "executor", "signal", "onProgress"];
const LISTS = ["who", "dice"];

function refuseStrangers(options: object, known: readonly string[]): void {
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!known.includes(key)) {
      const advice = key === "set" || key === "plugins" ? "Give it to loadScenario." : suggest(key, known);
      throw new InputError(`There is no option ${quote(key)} here. ${advice}`);
    }
    if (LISTS.includes(key) && !Array.isArray(value)) throw new InputError(`The option ${key} takes a list.`);
  }
}

/** An analysis for callers without types, whose misspelt option would otherwise give a sure answer to another question. */
export function publicCall<Options extends [object?], Answer>(
  analysis: (scenario: Scenario, ...options: Options) => Promise<Answer>,
  ownOptions: readonly (keyof NonNullable<Options[0]> & string)[],
): (scenario: Scenario, ...options: Options) => Promise<Answer> {
  return async (scenario, ...[options = {}]) => {
    if (!isScenario(scenario)) throw new InputError("The first argument is one scenario, as loadScenario gives it.");
    refuseStrangers(options, [...COMMON, ...ownOptions]);
    return analysis(scenario, ...([options] as unknown as Options));
  };
}
