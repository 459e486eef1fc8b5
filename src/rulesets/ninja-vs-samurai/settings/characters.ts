import { BONUS, DIE, MOST_POINTS, section } from "../../declare.ts";

const ATTRIBUTE = { type: "dice", max: MOST_POINTS } as const;

export const CHARACTER_SETTINGS = {
  ...section(undefined, "p. 82", {
    heaDie: { ...ATTRIBUTE, default: "100+1d20", meaning: "Health, if a character leaves it out." },
    attributeDie: { ...ATTRIBUTE, default: "1d4", meaning: "DEF, STA, STR, MOV, AWA, STE and PhB, if left out." },
    carDie: { ...ATTRIBUTE, default: "1d8", meaning: "Carry, if left out." },
    kiDie: { ...ATTRIBUTE, default: "1d20*2", meaning: "Ki Energy, if left out." },
  }),
  ...section(undefined, "p. 48", {
    knockoutAt: { ...BONUS, default: 10, meaning: "At this HEA a character is knocked out, and below it in a coma." },
    deathAt: { ...BONUS, default: 0, basis: "assumed", meaning: "At this HEA or less a character is dead." },
  }),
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
    oddsAndEvensGmDie: { ...DIE, default: "1d6", label: "GM's roll", meaning: "The GM's die in opposed Odds & Evens." },
  }),
};
