import { axesOver } from "../analysis/search/varied.ts";
import { InputError } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { parseChange } from "../scenario/change-scenario.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** Reads each `PATH=RANGE` that a flag was given. With `mayBeBare`, a path alone has the value `null`. */
export function rangesIn(
  texts: readonly string[],
  flag: string,
  mayBeBare = false,
  warn?: (warning: string) => void,
): PlainRecord {
  const ranges = texts.map((text) =>
    mayBeBare && !text.includes("=") ? { path: text.trim(), value: null } : parseChange(text, flag, warn),
  );
  const twice = ranges.find(({ path }, at) => ranges.findIndex((other) => other.path === path) < at);
  if (twice) throw new InputError(`${twice.path} is varied twice. Keep one.`, { file: flag });
  return Object.fromEntries(ranges.map(({ path, value }) => [path, value]));
}

/** Tells what may be misread in each flag's ranges, and gives the scenario with those warnings, for its results. */
export function warnedOfRanges(
  scenario: Scenario,
  byFlag: { readonly [flag: string]: readonly string[] | undefined },
  tell: (message: string) => void,
): Scenario {
  const found = new Set<string>();
  const warn = (warning: string): void => void found.add(warning);
  for (const [flag, texts = []] of Object.entries(byFlag)) {
    const withValues = texts.filter((text) => text.includes("="));
    axesOver(scenario, rangesIn(withValues, flag, false, warn), flag, warn);
  }
  for (const warning of found) tell(`Warning: ${warning}`);
  const { origin, warnings } = scenario;
  return {
    ...scenario,
    warnings: [...warnings, ...found],
    origin: { ...origin, warnings: [...origin.warnings, ...found] },
  };
}
