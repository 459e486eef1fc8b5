import { InputError, type Place } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";

/** Counts the values that making a scenario's cells handles, since input within every other limit can still multiply. */
export class WorkLimit {
  private left = Number.POSITIVE_INFINITY;
  private place: Place | undefined;

  /** Outside this, spending is free. */
  during<T>(place: Place, work: () => T): T {
    [this.left, this.place] = [LIMITS.work, place];
    try {
      return work();
    } finally {
      this.left = Number.POSITIVE_INFINITY;
    }
  }

  spend(values: number): void {
    this.left -= values;
    if (this.left >= 0) return;
    const problem = `Written out, this scenario's cells would take more than ${grouped(LIMITS.work)} values.`;
    throw new InputError(`${problem} Sweep fewer values, or split it into several files.`, this.place);
  }
}
