import { InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { MAX_DISTINCT_TOTALS, MAX_STEPS } from "../limits.ts";

/** Counts the work for one distribution before it is done, and refuses what is past the limits. */
export class Budget {
  private readonly text: string;
  private steps = 0;

  constructor(text: string) {
    this.text = text;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) this.refuse(`take more than ${grouped(MAX_STEPS)} steps to work out`);
  }

  hold(totals: number): void {
    if (totals > MAX_DISTINCT_TOTALS) this.refuse(`need more than ${grouped(MAX_DISTINCT_TOTALS)} different totals`);
  }

  private refuse(reason: string): never {
    throw new InputError(
      `The exact odds of ${this.text} ${reason}, which is the limit. Use fewer dice, fewer sides or fewer explosions.`,
    );
  }
}
