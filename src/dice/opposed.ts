import { InputError } from "../common/input-error.ts";
import type { OpposedRoll, Roll, Tie } from "./dice.ts";

/** Both are summed on their own, since 1 minus the other would lose a tiny one. */
export interface Odds {
  readonly yes: number;
  readonly no: number;
}

export function endlessTie(own: Roll, other: Roll): InputError {
  return new InputError(`${own.text} against ${other.text} ties for ever, and ties are rolled again; use real dice`);
}

function compare(own: Roll, other: Roll, bonus: number): { higher: number; level: number; lower: number } {
  const mine = own.distribution();
  const theirs = other.distribution();
  const fromHere = [...theirs.chances, 0];
  for (let j = theirs.values.length - 1; j >= 0; j--) fromHere[j] += fromHere[j + 1];
  let [higher, level, lower, below, j] = [0, 0, 0, 0, 0];
  mine.values.forEach((value, i) => {
    while (theirs.values[j] < value + bonus) below += theirs.chances[j++];
    const tied = theirs.values[j] === value + bonus;
    higher += mine.chances[i] * below;
    if (tied) level += mine.chances[i] * theirs.chances[j];
    lower += mine.chances[i] * fromHere[tied ? j + 1 : j];
  });
  return { higher, level, lower };
}

/** The odds that `own` plus `bonus` beats `other`. */
function opposedOdds(own: Roll, other: Roll, bonus: number, tie: Tie): Odds {
  const { higher, level, lower } = compare(own, other, bonus);
  if (tie === "win") return { yes: higher + level, no: lower };
  if (tie === "lose" || level === 0) return { yes: higher, no: lower + level };
  if (tie === "reroll-plain") {
    const again = opposedOdds(own, other, 0, "reroll");
    return { yes: higher + level * again.yes, no: lower + level * again.no };
  }
  if (higher + lower === 0) throw endlessTie(own, other);
  return { yes: higher / (higher + lower), no: lower / (higher + lower) };
}

/** One kind of opposed roll, which remembers its odds at each bonus. */
export class Opposed implements OpposedRoll {
  readonly own: Roll;
  readonly other: Roll;
  readonly tie: Tie;
  private readonly known = new Map<number, Odds>();
  /** The chance of winning out of 2^30, for the bonuses from -32 to 31; -1 until asked for. */
  private readonly thresholds = new Int32Array(64).fill(-1);
  private evenThreshold = -1;

  constructor(own: Roll, other: Roll, tie: Tie) {
    this.own = own;
    this.other = other;
    this.tie = tie;
  }

  odds(bonus: number): Odds {
    let odds = this.known.get(bonus);
    if (!odds) {
      odds = opposedOdds(this.own, this.other, bonus, this.tie);
      this.known.set(bonus, odds);
    }
    return odds;
  }

  threshold(bonus: number): number {
    if (bonus === 0 && this.evenThreshold >= 0) return this.evenThreshold;
    const threshold = this.thresholds[bonus + 32];
    return threshold >= 0 ? threshold : this.findThreshold(bonus);
  }

  private findThreshold(bonus: number): number {
    const threshold = Math.round(this.odds(bonus).yes * 2 ** 30) | 0;
    this.thresholds[bonus + 32] = threshold;
    if (bonus === 0) this.evenThreshold = threshold;
    return threshold;
  }
}

const byOwnRoll = new WeakMap<Roll, Opposed[]>();

export function opposed(own: Roll, other: Roll, tie: Tie): Opposed {
  const known = byOwnRoll.get(own) ?? [];
  let found = known.find(
    (each) => each.other.text === other.text && each.other.label === other.label && each.tie === tie,
  );
  if (!found) {
    found = new Opposed(own, other, tie);
    byOwnRoll.set(own, [...known, found]);
  }
  return found;
}
