import { AMOUNT, BONUS, section } from "../../declare.ts";

export const GEAR_SETTINGS = {
  ...section("weapons", "pp. 54-59", {
    weaponDamage: {
      type: "choice",
      choices: ["add", "replace"],
      default: "add",
      basis: "reading",
      meaning: "A weapon's ATP is added to STR, or takes its place.",
    },
  }),
  ...section("shooting", "pp. 54-59", {
    shotCost: { ...BONUS, min: 1, default: 3, unit: "STA", meaning: "What one shot costs." },
    tooTiredToShoot: {
      type: "choice",
      choices: ["ends-turn", "unarmed"],
      default: "ends-turn",
      basis: "assumed",
      meaning: "What an archer does with too little STA left for another shot.",
    },
    unableToShoot: {
      type: "choice",
      choices: ["unarmed", "ends-turn"],
      default: "unarmed",
      basis: "assumed",
      meaning: "What an archer does who cannot shoot at all, for range, weather or STA.",
    },
    bowCountsAsArmed: {
      type: "flag",
      default: false,
      basis: "assumed",
      meaning: "Whether a bow denies an enemy its reach.",
    },
    shotsTakeTechniqueDamage: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether a technique's damage is added to a shot. STR never is.",
    },
  }),
  ...section("bleeding", "p. 61", {
    bleedingSeverity: {
      ...AMOUNT,
      default: "1d4",
      label: "Severity",
      meaning: "The severity of bleeding whose cause states none.",
    },
    bleedingNeedsDamage: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether a hit must get damage past armour to start bleeding.",
    },
  }),
};
