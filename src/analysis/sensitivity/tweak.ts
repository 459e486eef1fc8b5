import { isInputError } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { problemsOf } from "../../engine/compile/resolved-scenario.ts";
import { changeCell } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";

/** One small change to try. `compare --with PATH=VALUE` makes the same one. */
export interface Tweak {
  /** In words, such as "Kanuki: +1 STA". */
  readonly change: string;
  readonly type: "more" | "less" | "with" | "without" | "reading" | "assumed" | "tactic";
  readonly path: string;
  readonly value: Plain;
  /** The id of the character that it changes. */
  readonly character?: string;
}

/** A change that was not tried, and why. */
export interface NotVaried {
  readonly change: string;
  readonly reason: string;
}

export type Proposal = Tweak | NotVaried;

/** The featured cell with a tweak, or the ruleset's objection to it. */
export function tweaked(scenario: Scenario, { path, value }: Pick<Tweak, "path" | "value">): Setup | string {
  const cell = scenario.cells[scenario.featured];
  try {
    const setup = changeCell(scenario, cell, [{ path, value }]);
    const known = problemsOf(scenario.ruleset, cell.setup).map(({ message }) => message);
    return problemsOf(scenario.ruleset, setup).find(({ message }) => !known.includes(message))?.message ?? setup;
  } catch (error) {
    if (!isInputError(error)) throw error;
    return error.problem.replace(/\.$/, "");
  }
}
