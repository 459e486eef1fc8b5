import type { Budget } from "./budget.ts";

/** What the engine must remember of earlier stages for its metrics, though no rule can read it. */
export interface Ledger {
  /** Each clock's reading; 0 for a clock that no metric needs. */
  readonly clocks: readonly number[];
  /** The ticks of earlier contests, if another is to come. */
  readonly length: number;
}

/**
 * A long stage can end at any of a thousand ticks, most of them absurdly unlikely. A share this small of the chance of
 * ending in one state is booked at the time last booked for that state, which moves no chance and no digit of a mean.
 */
const NEGLIGIBLE_SHARE = 1e-18;

/** The states in which a stage ends, by ledger. */
export class Exits {
  readonly byLedger = new Map<string, { readonly ledger: Ledger; readonly chances: Map<number, number> }>();
  private readonly byState = new Map<number, { total: number; last: Map<number, number> }>();
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  add(state: number, chance: number, ledgerOf: () => Ledger): void {
    const seen = this.byState.get(state);
    const chances = seen && chance < seen.total * NEGLIGIBLE_SHARE ? seen.last : this.chancesOf(ledgerOf());
    const before = chances.get(state);
    if (before === undefined) this.budget.spend("states", 1);
    chances.set(state, (before ?? 0) + chance);
    if (!seen) this.byState.set(state, { total: chance, last: chances });
    else {
      seen.total += chance;
      seen.last = chances;
    }
  }

  private chancesOf(ledger: Ledger): Map<number, number> {
    const key = `${ledger.clocks} ${ledger.length}`;
    const entry = this.byLedger.get(key) ?? { ledger, chances: new Map<number, number>() };
    this.byLedger.set(key, entry);
    this.budget.spend("pushes", 40);
    return entry.chances;
  }
}
