import type { Roll, Tie } from "../../dice/dice.ts";
import type { ValuesOf } from "../../engine/api/field.ts";
import type { Story } from "../../engine/api/scene.ts";
import { DIE, section } from "../declare.ts";
import type { AnyScene, Person } from "./game.ts";

// The two rolls that many rules share.

export const ROLL_SETTINGS = {
  ...section("hazard", "pp. 61, 66", {
    hazardTie: {
      type: "choice",
      choices: ["gm", "player", "reroll"],
      default: "gm",
      basis: "reading",
      meaning: "Who wins a tied hazard roll, such as the roll to surface.",
    },
  }),
  ...section("odds-and-evens", "pp. 61, 65", {
    oddsAndEvens: {
      type: "choice",
      choices: ["parity", "opposed"],
      default: "parity",
      basis: "reading",
      meaning: "Odds & Evens goes badly on an odd roll (parity), or is a hazard roll against the GM (opposed).",
    },
    oddsAndEvensDie: { ...DIE, default: "1d6", label: "Odds & Evens", meaning: "The character's die in Odds & Evens." },
    oddsAndEvensGmDie: {
      ...DIE,
      default: "1d6",
      label: "GM's Odds & Evens",
      meaning: "The GM's die in opposed Odds & Evens.",
    },
  }),
};
declare module "./game.ts" {
  interface Rules extends ValuesOf<typeof ROLL_SETTINGS> {}
}

// The labels that a replay files modifiers under.
export const ACTION = "Action Roll";
export const REACTION = "Reaction Roll";
export const DAMAGE = "Damage";

const TIES: Record<AnyScene["rules"]["hazardTie"], Tie> = { gm: "lose", player: "win", reroll: "reroll" };

/** A hazard roll: the character's die plus modifiers against the opponent's; higher passes. */
export function passes(own: Roll, opponent: Roll, bonus: number, { dice, rules }: AnyScene): boolean {
  return dice.beats(own, opponent, bonus, TIES[rules.hazardTie]);
}

/** Odds & Evens. */
export function goesBadly(_character: Person, scene: AnyScene): boolean {
  const { dice, rules } = scene;
  if (rules.oddsAndEvens === "parity") return (dice.total(rules.oddsAndEvensDie) & 1) === 1;
  return !passes(rules.oddsAndEvensDie, rules.oddsAndEvensGmDie, 0, scene);
}

export function oddsAndEvensTopics({ rules }: AnyScene): string[] {
  return rules.oddsAndEvens === "opposed" ? ["odds-and-evens", "hazard"] : ["odds-and-evens"];
}

/** Gives a modifier back, having told a replay what it is for and where it comes from. */
export function because(story: Story | undefined, to: string, amount: number, cause: string): number {
  if (story !== undefined) story.note(to, amount, cause);
  return amount;
}
