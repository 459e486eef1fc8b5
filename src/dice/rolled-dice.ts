import type { Actor, Dice, Reroll, Tie } from "./dice.ts";
import { endlessTie } from "./opposed.ts";
import type { FaceSource, Roll } from "./roll.ts";

/** What the dice showed, for a replay. A tie makes more than one throw. */
export type Rolled =
  | { readonly kind: "total"; readonly label: string | undefined; readonly text: string; readonly total: number }
  | { readonly kind: "chance"; readonly chance: number; readonly happened: boolean }
  | {
      readonly kind: "opposed";
      readonly own: Roll;
      readonly other: Roll;
      readonly throws: readonly { readonly own: number; readonly other: number; readonly bonus: number }[];
    }
  | {
      readonly kind: "order";
      readonly roll: Roll;
      readonly again: boolean;
      readonly throws: readonly { readonly name: string; readonly total: number; readonly bonus: number }[];
    };

export type Listener = (rolled: Rolled) => void;

/** Real dice do not tie this often. */
const MOST_TIES = 10_000;

/** Dice that roll every die, as at a table. Where the faces come from is up to `faces`. */
export class RolledDice implements Dice {
  private readonly faces: FaceSource;
  protected readonly listener: Listener | undefined;

  constructor(faces: FaceSource, listener?: Listener) {
    this.faces = faces;
    this.listener = listener;
  }

  roll(sides: number): number {
    const total = this.faces.roll(sides);
    this.listener?.({ kind: "total", label: undefined, text: `1d${sides}`, total });
    return total;
  }

  total(roll: Roll): number {
    const total = roll.throwWith(this.faces);
    if (this.listener && roll.min !== roll.max)
      this.listener({ kind: "total", label: roll.label, text: roll.text, total });
    return total;
  }

  atMost(roll: Roll, target: number): boolean {
    return this.total(roll) <= target;
  }

  happens(chance: number): boolean {
    return chance >= 1 || (chance > 0 && this.roll(100) / 100 <= chance);
  }

  beats(own: Roll, other: Roll, bonus: number, tie: Tie): boolean {
    const throws = [];
    for (let added = bonus; throws.length < MOST_TIES; added = tie === "reroll" ? bonus : 0) {
      const thrown = { own: own.throwWith(this.faces), other: other.throwWith(this.faces), bonus: added };
      throws.push(thrown);
      const lead = thrown.own + added - thrown.other;
      if (lead !== 0 || tie === "win" || tie === "lose") {
        this.listener?.({ kind: "opposed", own, other, throws });
        return lead > 0 || (lead === 0 && tie === "win");
      }
    }
    throw endlessTie(own, other);
  }

  order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[] {
    const places = entrants.map((_, place) => place);
    const scores = entrants.map(() => 0);
    const settle = (from: number, to: number, ties: number): void => {
      if (ties === MOST_TIES / 10) throw endlessTie(roll, roll);
      const withBonus = ties === 0 || tie === "reroll";
      for (let i = from; i < to; i++) {
        this.rollFor(entrants[places[i]]);
        scores[places[i]] = roll.throwWith(this.faces) + (withBonus ? bonuses[places[i]] : 0);
      }
      this.listener?.({
        kind: "order",
        roll,
        again: ties > 0,
        throws: places.slice(from, to).map((place) => {
          const bonus = withBonus ? bonuses[place] : 0;
          return { name: entrants[place].name, total: scores[place] - bonus, bonus };
        }),
      });
      sortByScore(places, scores, from, to);
      for (let first = from, next = from; first < to; first = next) {
        while (next < to && scores[places[next]] === scores[places[first]]) next++;
        if (next - first > 1) settle(first, next, ties + 1);
      }
    };
    if (entrants.length > 1) settle(0, entrants.length, 0);
    return places.map((place) => entrants[place]);
  }

  rollFor(_actor: Actor): void {}
}

/** Highest first, and stable, so that those who tie roll again in file order. */
function sortByScore(places: number[], scores: readonly number[], from: number, to: number): void {
  for (let i = from + 1; i < to; i++) {
    const place = places[i];
    let j = i;
    for (; j > from && scores[places[j - 1]] < scores[place]; j--) places[j] = places[j - 1];
    places[j] = place;
  }
}
