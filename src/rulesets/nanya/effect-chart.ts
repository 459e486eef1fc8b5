import type { Dice } from "../../dice/dice.ts";
import type { Rules } from "./settings.ts";

export type Colour = "Blue" | "Yellow" | "Red" | "White";

function upTo(share: number, skill: number, rules: Rules): number {
  // The nudge keeps a tenth of 30 from being a hair under 3.
  return Math.min(rules.alwaysWhiteAt - 1, Math.floor(skill * share + 1e-9));
}

export function colourOf(rolled: number, skill: number, rules: Rules): Colour {
  if (rolled <= upTo(rules.blueShare, skill, rules)) return "Blue";
  if (rolled <= upTo(rules.yellowShare, skill, rules)) return "Yellow";
  return rolled <= upTo(rules.redShare, skill, rules) ? "Red" : "White";
}

/** Whether the Effect Chart gives Yellow or Blue. Asked this way it is two branches for the exact solver, not 100. */
export function givesYellowOrBlue(skill: number, rules: Rules, dice: Dice): boolean {
  return dice.atMost(rules.effectDie, upTo(Math.max(rules.blueShare, rules.yellowShare), skill, rules));
}
