import type { Roll, Tie } from "../../dice/dice.ts";
import type { Story } from "../../engine/api/scene.ts";
import type { AnyScene, Person } from "./game.ts";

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
