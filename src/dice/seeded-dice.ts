import type { Actor, OpposedRoll, Reroll, Roll, Tie } from "./dice.ts";
import { endlessTie, type Opposed, opposed } from "./opposed.ts";
import { type Listener, MOST_TIES, type Rolled, RolledDice } from "./rolled-dice.ts";
import type { Stream } from "./stream.ts";

/** A set of entrants, or of scores, is the bits of one number. */
const BITS = 31;

/** The entrants who rolled each score. It is all 0 between rolls. */
const byScore = new Int32Array(BITS);
/** A stack of the sets of entrants that are still to be placed, the lowest at the bottom. */
const unplaced = new Int32Array(BITS);

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Whether `quickOrder` can take this roll: few entrants, and whole scores that lie close together. */
function fitsQuickOrder(roll: Roll, count: number, bonuses: readonly number[]): boolean {
  const room = BITS - (roll.max - roll.min);
  for (let i = 0; i < count; i++) if (bonuses[i] >>> 0 !== bonuses[i] || bonuses[i] >= room) return false;
  return count > 1 && count <= BITS;
}

/**
 * `RolledDice.order` on the same draws, as a bucket sort that allocates only its answer. Comparing random scores, as
 * other sorts do, defeats the processor's branch prediction.
 */
function quickOrder<A extends Actor>(
  stream: Stream,
  roll: Roll,
  entrants: readonly A[],
  bonuses: readonly number[],
  keepsBonuses: boolean,
): A[] {
  const order = entrants.slice();
  let placed = 0;
  let waiting = 0;
  unplaced[waiting++] = -1 >>> (32 - order.length);
  for (let rolls = 0; waiting > 0; ) {
    let tied = unplaced[--waiting];
    if ((tied & (tied - 1)) === 0) {
      order[placed++] = entrants[lowestBit(tied)];
      continue;
    }
    if (rolls === MOST_TIES) throw endlessTie(roll, roll);
    const withBonus = rolls++ === 0 || keepsBonuses;
    let scores = 0;
    for (; tied !== 0; tied &= tied - 1) {
      const entrant = lowestBit(tied);
      stream.switchTo(entrants[entrant].index);
      const score = roll.throwWith(stream) - roll.min + (withBonus ? bonuses[entrant] : 0);
      byScore[score] |= 1 << entrant;
      scores |= 1 << score;
    }
    for (; scores !== 0; scores &= scores - 1) {
      const score = lowestBit(scores);
      unplaced[waiting++] = byScore[score];
      byScore[score] = 0;
    }
  }
  return order;
}

/** Dice for Monte Carlo. An opposed roll is one draw against its known odds. */
export class SeededDice extends RolledDice {
  readonly stream: Stream;
  private last: Opposed | undefined = undefined;

  constructor(stream: Stream, listener?: Listener) {
    super(stream, listener);
    this.stream = stream;
  }

  override happens(chance: number): boolean {
    const happened = this.stream.uniform() < chance;
    this.listener?.({ kind: "chance", chance, happened });
    return happened;
  }

  override beats(own: Roll, other: Roll, bonus: number, tie: Tie): boolean {
    if (this.last?.own !== own || this.last.other !== other || this.last.tie !== tie)
      this.last = opposed(own, other, tie);
    return this.wins(this.last, bonus);
  }

  override wins(roll: OpposedRoll, bonus: number): boolean {
    const won = this.stream.next() >>> 2 < (roll as Opposed).threshold(bonus);
    if (this.listener !== undefined) this.explain(roll, bonus, won);
    return won;
  }

  override order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[] {
    return this.listener === undefined && fitsQuickOrder(roll, entrants.length, bonuses)
      ? quickOrder(this.stream, roll, entrants, bonuses, tie === "reroll")
      : super.order(roll, entrants, bonuses, tie);
  }

  override rollFor(actor: Actor): void {
    this.stream.switchTo(actor.index);
  }

  /** Finds faces for a replay by rolling spare dice until they agree with the draw, which leaves them fairly spread. */
  private explain(roll: OpposedRoll, bonus: number, won: boolean): void {
    let shown: Rolled | undefined;
    const spare = new RolledDice(this.stream.spare(), (rolled) => {
      shown = rolled;
    });
    while (spare.wins(roll, bonus) !== won);
    if (shown) this.listener?.(shown);
  }
}
