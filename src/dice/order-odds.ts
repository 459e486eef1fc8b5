import { factorial, permutationsHeap } from "simple-statistics";
import type { Reroll, Roll } from "./dice.ts";
import { endlessTie } from "./opposed.ts";

/** Every order that can come of a roll for order, as the entrants' places, with its chance. */
export interface OrderOdds {
  readonly orders: readonly (readonly number[])[];
  readonly chances: readonly number[];
}

export function orderOdds(roll: Roll, bonuses: readonly number[], tie: Reroll): OrderOdds {
  const { values, chances: faceChances } = roll.distribution();
  const chanceOf = new Map(values.map((value, i) => [value, faceChances[i]]));
  const scores = [...new Set(bonuses.flatMap((bonus) => values.map((value) => value + bonus)))].sort((a, b) => a - b);
  const known = new Map<string, number>();

  /** The chance that entrants with these bonuses, having tied, end in just this order. */
  function afterTie(tied: readonly number[]): number {
    return tie === "reroll" ? inOrder(tied) : 1 / factorial(tied.length);
  }

  function inOrder(line: readonly number[]): number {
    if (line.length === 1) return 1;
    const key = line.join();
    let chance = known.get(key);
    if (chance !== undefined) return chance;
    // rest[i]: the chance that those from i on all score below the present score, and end in order.
    const rest = [...line.map(() => 0), 1];
    let allTie = 0;
    for (const score of scores) {
      for (let first = 0; first < line.length; first++) {
        let level = 1;
        for (let last = first; last < line.length && level > 0; last++) {
          level *= chanceOf.get(score - line[last]) ?? 0;
          if (first === 0 && last === line.length - 1) allTie += level;
          else if (level > 0) rest[first] += level * afterTie(line.slice(first, last + 1)) * rest[last + 1];
        }
      }
    }
    if (values.length === 1 && allTie > 0) throw endlessTie(roll, roll);
    chance = tie === "reroll" ? rest[0] / (1 - allTie) : rest[0] + allTie * afterTie(line);
    known.set(key, chance);
    return chance;
  }

  const possible = permutationsHeap(bonuses.map((_, place) => place))
    .map((order) => ({ order, chance: inOrder(order.map((place) => bonuses[place])) }))
    .filter(({ chance }) => chance > 0);
  return { orders: possible.map(({ order }) => order), chances: possible.map(({ chance }) => chance) };
}
