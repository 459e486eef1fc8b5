import type { Actor, Tie } from "./dice.ts";
import { type Opposed, opposed } from "./opposed.ts";
import type { Roll } from "./roll.ts";
import { type Listener, type Rolled, RolledDice } from "./rolled-dice.ts";
import type { Stream } from "./stream.ts";

interface Remembered {
  readonly own: Roll;
  readonly other: Roll;
  readonly tie: Tie;
  readonly odds: Opposed;
}

/** A ruleset that makes new rolls as it plays would otherwise fill the list without end. */
const MOST_REMEMBERED = 16;

/** Dice for Monte Carlo. An opposed roll is one draw against its known odds. */
export class SeededDice extends RolledDice {
  private readonly stream: Stream;
  private readonly remembered: Remembered[] = [];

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
    const won = this.stream.next() >>> 2 < this.oddsOf(own, other, tie).threshold(bonus);
    if (this.listener !== undefined) this.explain(own, other, bonus, tie, won);
    return won;
  }

  override rollFor(actor: Actor): void {
    this.stream.switchTo(actor.index);
  }

  private oddsOf(own: Roll, other: Roll, tie: Tie): Opposed {
    const { remembered } = this;
    for (let i = 0; i < remembered.length; i++) {
      const known = remembered[i];
      if (known.own === own && known.other === other && known.tie === tie) return known.odds;
    }
    return this.remember(own, other, tie);
  }

  private remember(own: Roll, other: Roll, tie: Tie): Opposed {
    const odds = opposed(own, other, tie);
    if (this.remembered.length < MOST_REMEMBERED) this.remembered.push({ own, other, tie, odds });
    return odds;
  }

  /** Finds faces for a replay by rolling spare dice until they agree with the draw, which leaves them fairly spread. */
  private explain(own: Roll, other: Roll, bonus: number, tie: Tie, won: boolean): void {
    let shown: Rolled | undefined;
    const spare = new RolledDice(this.stream.spare(), (rolled) => {
      shown = rolled;
    });
    while (spare.beats(own, other, bonus, tie) !== won);
    if (shown) this.listener?.(shown);
  }
}
