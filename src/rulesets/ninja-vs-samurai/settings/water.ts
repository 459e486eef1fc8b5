import { AMOUNT, BONUS, DIE, section } from "../../declare.ts";

export const WATER_SETTINGS = {
  ...section("water", "pp. 65-66", {
    waterRoll: {
      type: "choice",
      choices: ["shared", "each"],
      default: "shared",
      basis: "reading",
      meaning: "Deep and fast water are rolled once for everyone, or for each character.",
    },
    deepWaterMovement: {
      ...AMOUNT,
      default: "1d4",
      label: "MOV lost to deep water",
      meaning: "Taken off MOV in deep water.",
    },
    deepWaterAwareness: {
      ...AMOUNT,
      default: "1d4",
      label: "AWA lost to deep water",
      meaning: "Taken off AWA, and added to STE, in deep water.",
    },
    fastWaterMovement: {
      ...AMOUNT,
      default: "1d4+2",
      label: "MOV lost to fast water",
      meaning: "Taken off MOV in fast water.",
    },
  }),
  ...section("swim", "p. 66", {
    surfacingDie: {
      ...DIE,
      default: "1d6",
      label: "Surfacing Roll",
      meaning: "The swimmer's die in the roll to surface.",
    },
    surfacingGmDie: { ...DIE, default: "1d4", label: "GM's roll", meaning: "The GM's die in the roll to surface." },
    fastWaterSurfacing: { ...BONUS, default: -1, meaning: "On rolls to surface in fast water." },
    drowningChances: {
      type: "choice",
      choices: ["per-dive", "whole-swim"],
      default: "per-dive",
      basis: "reading",
      meaning: "The extra rolls that Awareness gives come back for each dive, or must last the whole swim.",
    },
    helplessDrown: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether a swimmer who is down or collapsed drowns. Otherwise it is carried across.",
    },
    drowningDamage: {
      ...AMOUNT,
      basis: "house",
      page: undefined,
      label: "Drowning damage",
      meaning: "Damage in place of death by drowning.",
    },
  }),
  ...section("swim-yards", "p. 66", {
    leastDiveYards: {
      ...BONUS,
      min: 1,
      default: 1,
      basis: "assumed",
      unit: "yards",
      meaning: "A dive covers MOV yards, and at least this many.",
    },
  }),
  ...section("swim-conditions", "pp. 60, 66", {
    surfacingIsMovementTest: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether conditions that hinder Movement tests hinder the roll to surface.",
    },
  }),
  ...section("after-drowning", "p. 66", {
    afterNearDrowning: {
      type: "choice",
      choices: ["ashore", "swims-on"],
      default: "ashore",
      basis: "assumed",
      meaning:
        "A swimmer who is rescued, or takes damage in place of death, is out of the water or makes its other dives. Rescue by rope is itself assumed.",
    },
  }),
};
