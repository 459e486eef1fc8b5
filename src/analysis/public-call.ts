import { InputError } from "../common/input-error.ts";
import { suggest } from "../common/suggest.ts";
import { quote } from "../common/text.ts";
import { isScenario, type Scenario } from "../scenario/scenario.ts";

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
