import {
  type Actor,
  type Dice,
  diceInPool,
  type FaceSource,
  type OpposedRoll,
  type Reroll,
  type Roll,
  type Tie,
} from "./dice.ts";
import { endlessTie } from "./opposed.ts";

/** What the dice showed, for a replay. A tie makes more than one throw. */
export type Rolled =
  | { readonly kind: "total"; readonly label: string | undefined; readonly text: string; readonly total: number }
  | { readonly kind: "pool"; readonly sides: number; readonly faces: readonly number[]; readonly target?: number }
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
export const MOST_TIES = 2000;
const NO_PLACES = new Int32Array(0);
const NO_SCORES = new Float64Array(0);

interface Race {
  readonly roll: Roll;
  readonly entrants: readonly Actor[];
  readonly bonuses: readonly number[];
  readonly keepsBonuses: boolean;
}

/** Dice that roll every die, as at a table. Where the faces come from is up to `faces`. */
export class RolledDice implements Dice {
  private readonly faces: FaceSource;
  protected readonly listener: Listener | undefined;
  /** Room to sort a roll for order in. */
  private places = NO_PLACES;
  private scores = NO_SCORES;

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

  successes(count: number, sides: number, target: number): number {
    const faces: number[] | undefined = this.listener && [];
    let successes = 0;
    for (let left = diceInPool(count, sides); left > 0; left--) {
      const face = this.faces.roll(sides);
      faces?.push(face);
      if (face >= target) successes++;
    }
    if (faces) this.listener?.({ kind: "pool", sides, faces, target });
    return successes;
  }

  sortedFaces(count: number, sides: number): number[] {
    const faces: number[] = [];
    for (let left = diceInPool(count, sides); left > 0; left--) faces.push(this.faces.roll(sides));
    this.listener?.({ kind: "pool", sides, faces: [...faces] });
    return faces.sort((a, b) => b - a);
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

  wins({ own, other, tie }: OpposedRoll, bonus: number): boolean {
    return this.beats(own, other, bonus, tie);
  }

  order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[] {
    const count = entrants.length;
    if (this.places.length < count) {
      this.places = new Int32Array(count);
      this.scores = new Float64Array(count);
    }
    const { places } = this;
    for (let i = 0; i < count; i++) places[i] = i;
    if (count > 1) this.settle({ roll, entrants, bonuses, keepsBonuses: tie === "reroll" }, 0, count, 0);
    const order = entrants.slice();
    for (let i = 0; i < count; i++) order[i] = entrants[places[i]];
    return order;
  }

  /** Rolls for one stretch of `places` and sorts it, and then each tie within it. */
  private settle(race: Race, from: number, to: number, ties: number): void {
    const { places, scores } = this;
    const { roll, entrants, bonuses } = race;
    if (ties === MOST_TIES) throw endlessTie(roll, roll);
    const withBonus = ties === 0 || race.keepsBonuses;
    for (let i = from; i < to; i++) {
      this.rollFor(entrants[places[i]]);
      scores[i] = roll.throwWith(this.faces) + (withBonus ? bonuses[places[i]] : 0);
    }
    if (this.listener !== undefined) this.tellThrows(race, from, to, ties > 0, withBonus);
    sortByScore(places, scores, from, to);
    for (let first = from, next = from; first < to; first = next) {
      const score = scores[first];
      while (next < to && scores[next] === score) next++;
      if (next - first > 1) this.settle(race, first, next, ties + 1);
    }
  }

  private tellThrows(
    { roll, entrants, bonuses }: Race,
    from: number,
    to: number,
    again: boolean,
    withBonus: boolean,
  ): void {
    const throws = [...this.places.subarray(from, to)].map((place, i) => {
      const bonus = withBonus ? bonuses[place] : 0;
      return { name: entrants[place].name, total: this.scores[from + i] - bonus, bonus };
    });
    this.listener?.({ kind: "order", roll, again, throws });
  }

  lumped(_key: string, roll: () => readonly number[]): readonly number[] {
    return roll();
  }

  rollFor(_actor: Actor): void {}
}

/** Highest first, and stable, so that those who tie roll again in file order. */
function sortByScore(places: Int32Array, scores: Float64Array, from: number, to: number): void {
  for (let i = from + 1; i < to; i++) {
    const place = places[i];
    const score = scores[i];
    let j = i;
    for (; j > from && scores[j - 1] < score; j--) {
      places[j] = places[j - 1];
      scores[j] = scores[j - 1];
    }
    places[j] = place;
    scores[j] = score;
  }
}
