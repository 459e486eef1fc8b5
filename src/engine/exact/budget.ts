import { grouped } from "../../common/text.ts";
import { TooLarge } from "../../dice/enumerating-dice.ts";
import type { SolverLimits } from "../job.ts";

/** For `--method exact`: a few seconds, and well under 1 GB. */
export const EXACT_LIMITS: SolverLimits = { states: 1_500_000, paths: 4_000_000, pushes: 400_000_000 };
/** For `--method auto`: about what sampling the cell would cost. */
export const AUTO_LIMITS: SolverLimits = { states: 100_000, paths: 250_000, pushes: 60_000_000 };

export function timesLimits({ states, paths, pushes }: SolverLimits, times: number): SolverLimits {
  return { states: states * times, paths: paths * times, pushes: pushes * times };
}

/** The solver stopped at a limit that a user can raise. */
export class OverBudget extends TooLarge {}

const WORDS: Record<keyof SolverLimits, string> = {
  states: "states",
  paths: "paths through the dice",
  pushes: "moves of probability",
};

/** What the solver has spent. A state or a path with many characters counts as several. */
export class SolverBudget {
  private readonly limits: SolverLimits;
  private readonly spent = { states: 0, paths: 0, pushes: 0 };
  private sincePause = 0;

  constructor(limits: SolverLimits) {
    this.limits = limits;
  }

  spend(what: keyof SolverLimits, amount: number): void {
    this.spent[what] += amount;
    this.sincePause += what === "pushes" ? amount / 100 : amount;
    if (this.spent[what] > this.limits[what]) {
      throw new OverBudget(`it needs more than ${grouped(this.limits[what])} ${WORDS[what]}`);
    }
  }

  /** True every few hundredths of a second of work, so that the caller can let an interrupt through. */
  isTimeToPause(): boolean {
    if (this.sincePause < 40_000) return false;
    this.sincePause = 0;
    return true;
  }
}
