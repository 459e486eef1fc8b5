import { grouped } from "../common/text.ts";

/** Every total that can come up, ascending, each with its chance (above 0). */
export interface Distribution {
  readonly values: readonly number[];
  readonly chances: readonly number[];
}

/** Anything that can show the face of one die, from 1 to `sides`. */
export interface FaceSource {
  roll(sides: number): number;
}

/** A parsed dice expression, such as `100+1d20`. A plain number is a roll too. */
export interface Roll {
  /** The expression in its standard spelling. */
  readonly text: string;
  /** What a replay calls it, such as "Action Roll". */
  readonly label: string | undefined;
  readonly min: number;
  readonly max: number;
  /** Rolls each die in reading order, and gives the total. */
  throwWith(faces: FaceSource): number;
  /** Exact, and worked out only once. */
  distribution(): Distribution;
}

/** What a tie means for the first roller. `reroll-plain` rolls again without the bonuses. */
export type Tie = "win" | "lose" | "reroll" | "reroll-plain";
export type Reroll = "reroll" | "reroll-plain";

/** The dice and the tie rule of an opposed roll. */
export interface OpposedRoll {
  readonly own: Roll;
  readonly other: Roll;
  readonly tie: Tie;
}

/** Someone who rolls dice. */
export interface Actor {
  readonly name: string;
  /** Its place among all the characters of the scenario, copies counted. */
  readonly index: number;
}

/** What rules ask of dice. The same rule runs on seeded, scripted and enumerating dice, and cannot tell which. */
export interface Dice {
  /** One die, from 1 to `sides`. */
  roll(sides: number): number;
  total(roll: Roll): number;
  /** Whether the total is `target` or less. */
  atMost(roll: Roll, target: number): boolean;
  /** How many of `count` dice show `target` or more. */
  successes(count: number, sides: number, target: number): number;
  /** What each of `count` dice shows, highest first. */
  sortedFaces(count: number, sides: number): number[];
  /** True with this chance, from 0 to 1. Scripted dice take it as a percent roll on 1d100. */
  happens(chance: number): boolean;
  /** An opposed roll: whether `own` plus `bonus` is higher than `other`. */
  beats(own: Roll, other: Roll, bonus: number, tie: Tie): boolean;
  /** `beats`, for a roll that is made so often that it pays to prepare it once with `scene.opposed`. */
  wins(opposed: OpposedRoll, bonus: number): boolean;
  /** Everyone rolls and adds their bonus; highest first. Those who tie roll again between themselves. */
  order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[];
  /**
   * What `roll` gives, which may use these dice but must change nothing. The solver then has one path for each distinct
   * result, however many throws lead to it. It works them out once for each `key`, which must hold all that they depend on.
   */
  lumped(key: string, roll: () => readonly number[]): readonly number[];
  /**
   * Draws what follows from this actor's own dice, so that two variants of a scenario stay in step.
   * It never changes any odds, and may be left out.
   */
  rollFor(actor: Actor): void;
}

export const MAX_DICE = 10_000;

/** How many dice a rule's pool has. Penalties can take a count below 0, which is no dice. */
export function diceInPool(count: number, sides: number): number {
  if (Number.isInteger(count) && count <= MAX_DICE && Number.isInteger(sides) && sides >= 1) return Math.max(0, count);
  throw new RangeError(`a pool takes up to ${grouped(MAX_DICE)} whole dice with whole sides, not ${count}d${sides}`);
}
