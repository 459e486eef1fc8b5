import QuickLRU from "quick-lru";
import { grouped } from "../common/text.ts";
import { binomial, MIN_CHANCE } from "./binomial.ts";
import {
  type Actor,
  type Dice,
  type Distribution,
  diceInPool,
  type OpposedRoll,
  type Reroll,
  type Roll,
  type Tie,
} from "./dice.ts";
import { type Odds, type Opposed, opposed } from "./opposed.ts";
import { type OrderOdds, orderOdds } from "./order-odds.ts";

/** Six can come in 720 orders, and seven in 5,040. */
const MOST_ENTRANTS = 6;
const MOST_SCORES = 1000;
const MOST_ROLLS_IN_A_STEP = 5000;
const MOST_THROWS_LUMPED = 1_000_000;
const MOST_LUMPS_KEPT = 20_000;

interface Lumps {
  readonly results: readonly (readonly number[])[];
  readonly chances: readonly number[];
}

/** There are too many outcomes to list. */
export class TooLarge extends Error {}

/**
 * Dice that take every outcome in turn. Play a step, read `chance`, and play it again from the same state for as long
 * as `nextPath` says that there is more.
 */
export class EnumeratingDice implements Dice {
  /** Of the path so far. */
  chance = 1;
  /** A measure of the work done so far. */
  effort = 0;
  private depth = 0;
  private taken: number[] = [];
  private widths: number[] = [];
  private readonly lumps = new QuickLRU<string, Lumps>({ maxSize: MOST_LUMPS_KEPT });
  private readonly orders = new Map<string, OrderOdds>();
  private readonly binomials = new Map<string, Distribution>();
  private readonly targets = new WeakMap<Roll, Map<number, Odds>>();

  /** Moves on to the next path, or back to the first after the last. */
  nextPath(): boolean {
    const { taken, widths } = this;
    this.effort += this.depth;
    this.chance = 1;
    this.depth = 0;
    while (taken.length > 0 && ++taken[taken.length - 1] === widths[taken.length - 1]) {
      taken.pop();
      widths.pop();
    }
    return taken.length > 0;
  }

  /** Takes each of so many ways in turn, and leaves `chance` as it is. */
  branch(width: number): number {
    if (width === 1) return 0;
    if (this.depth === this.taken.length) {
      if (this.depth === MOST_ROLLS_IN_A_STEP) {
        throw new TooLarge(`one step can roll more than ${grouped(MOST_ROLLS_IN_A_STEP)} times`);
      }
      this.taken.push(0);
      this.widths.push(width);
    }
    return this.taken[this.depth++];
  }

  private pick(chances: readonly number[]): number {
    const picked = this.branch(chances.length);
    this.chance *= chances[picked];
    return picked;
  }

  private either({ yes, no }: Odds): boolean {
    if (yes <= 0 || no <= 0) return yes > 0;
    const answer = this.branch(2) === 0;
    this.chance *= answer ? yes : no;
    return answer;
  }

  roll(sides: number): number {
    this.chance /= sides;
    return this.branch(sides) + 1;
  }

  total(roll: Roll): number {
    const { values, chances } = roll.distribution();
    return values[this.pick(chances)];
  }

  atMost(roll: Roll, target: number): boolean {
    const known = this.targets.get(roll) ?? new Map<number, Odds>();
    let odds = known.get(target);
    if (!odds) {
      const { values, chances } = roll.distribution();
      const sumOf = (atMost: boolean): number =>
        chances.reduce((sum, chance, i) => (values[i] <= target === atMost ? sum + chance : sum), 0);
      odds = { yes: sumOf(true), no: sumOf(false) };
      this.targets.set(roll, known.set(target, odds));
    }
    return this.either(odds);
  }

  successes(count: number, sides: number, target: number): number {
    const hitting = Math.min(sides, Math.max(0, Math.floor(sides + 1 - target) || 0));
    return this.hits(diceInPool(count, sides), hitting, sides - hitting);
  }

  /** Branches on how many dice show each face, so that dice in another order are not another path. */
  sortedFaces(count: number, sides: number): number[] {
    const dice = diceInPool(count, sides);
    const faces: number[] = [];
    for (let face = sides; faces.length < dice; face--) {
      for (let showing = this.hits(dice - faces.length, 1, face - 1); showing > 0; showing--) faces.push(face);
    }
    return faces;
  }

  /** How many of the dice show one of `hitting` faces, and not one of `missing` others. */
  private hits(dice: number, hitting: number, missing: number): number {
    const key = `${dice} ${hitting} ${missing}`;
    let odds = this.binomials.get(key);
    if (!odds) {
      const all = binomial(dice, hitting, missing);
      const values = [...all.keys()].filter((hits) => all[hits] >= MIN_CHANCE);
      odds = { values, chances: values.map((hits) => all[hits]) };
      this.binomials.set(key, odds);
    }
    return odds.values[this.pick(odds.chances)];
  }

  happens(chance: number): boolean {
    return this.either({ yes: chance, no: 1 - chance });
  }

  beats(own: Roll, other: Roll, bonus: number, tie: Tie): boolean {
    return this.wins(opposed(own, other, tie), bonus);
  }

  wins(roll: OpposedRoll, bonus: number): boolean {
    return this.either((roll as Opposed).odds(bonus));
  }

  order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[] {
    if (entrants.length < 2) return [...entrants];
    const key = `${roll.text} ${bonuses} ${tie}`;
    let odds = this.orders.get(key);
    if (!odds) {
      if (entrants.length > MOST_ENTRANTS) {
        throw new TooLarge(`${entrants.length} characters roll for order, and the limit is ${MOST_ENTRANTS}`);
      }
      const scores = roll.distribution().values.length;
      if (scores > MOST_SCORES) throw new TooLarge(`the roll for order, ${roll.text}, has too many totals`);
      odds = orderOdds(roll, bonuses, tie);
      this.effort += odds.orders.length * entrants.length * scores * 4;
      this.orders.set(key, odds);
    }
    return odds.orders[this.pick(odds.chances)].map((place) => entrants[place]);
  }

  lumped(key: string, roll: () => readonly number[]): readonly number[] {
    let lumps = this.lumps.get(key);
    if (!lumps) {
      lumps = this.lumpsOf(roll);
      this.lumps.set(key, lumps);
    }
    return lumps.results[this.pick(lumps.chances)];
  }

  /** Sets the path so far aside, and goes through every path of `roll`. */
  private lumpsOf(roll: () => readonly number[]): Lumps {
    const { taken, widths, depth, chance } = this;
    Object.assign(this, { taken: [], widths: [], depth: 0, chance: 1 });
    const found = new Map<string, { result: readonly number[]; chance: number }>();
    let throws = 0;
    do {
      if (++throws > MOST_THROWS_LUMPED)
        throw new TooLarge(`the dice of one step can fall in more than ${grouped(MOST_THROWS_LUMPED)} ways`);
      const result = roll();
      const key = result.join();
      const lump = found.get(key) ?? { result, chance: 0 };
      lump.chance += this.chance;
      found.set(key, lump);
    } while (this.nextPath());
    Object.assign(this, { taken, widths, depth, chance });
    const lumps = [...found.values()];
    return { results: lumps.map(({ result }) => result), chances: lumps.map((lump) => lump.chance) };
  }

  rollFor(): void {}
}
