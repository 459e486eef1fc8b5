import { type InputError, isInputError } from "../../common/input-error.ts";
import { changeScenario } from "../../scenario/change-scenario.ts";
import { parseScenario } from "../../scenario/parse-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { pageRulesets } from "../plugins.ts";

export const FILE = "Scenario";

export interface CheckedText {
  /** As the command line would read the text. */
  readonly scenario: Scenario;
  /** Its one cell is what the form shows and the verdict answers. */
  readonly present: Scenario;
  /** Why the scenario's own values cannot be played. `present` is then held at the featured cell. */
  readonly ownFault?: InputError;
}

/** Gives bad input back instead of throwing it. */
export function attempt<T>(action: () => T): T | InputError {
  try {
    return action();
  } catch (error) {
    if (isInputError(error)) return error;
    throw error;
  }
}

/** `attempt`, for work that takes waiting for. */
export function attemptAsync<T>(work: Promise<T>): Promise<T | InputError> {
  return work.catch((error) =>
    attempt(() => {
      throw error;
    }),
  );
}

/**
 * The scenario's own values. That is its featured cell, unless the sweep leaves them out: the verdict must then still
 * answer the form. Only a scenario that is not whole without its sweep or variants is held at the featured cell.
 */
function presentOf(scenario: Scenario): Omit<CheckedText, "scenario"> {
  const without = (...paths: string[]): { path: string; value: null }[] => paths.map((path) => ({ path, value: null }));
  const own = attempt(() => changeScenario(scenario, without("expect", "sweep", "variants")));
  if (!isInputError(own)) return { present: own };
  const pins = Object.entries(scenario.cells[scenario.featured].params).map(([path, value]) => ({ path, value }));
  return { present: changeScenario(scenario, [...without("expect"), ...pins]), ownFault: own };
}

export function checkText(text: string, rulesets = pageRulesets()): CheckedText | InputError {
  return attempt(() => {
    const scenario = parseScenario(text, { file: FILE, rulesets });
    return { scenario, ...presentOf(scenario) };
  });
}
