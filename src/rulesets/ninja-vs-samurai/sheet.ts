import type { PlainRecord } from "../../common/plain.ts";
import type { Entry, ValuesOf } from "../../engine/api/field.ts";
import { AMOUNT, BONUS, MOST_BONUS, MOST_POINTS, POINTS, section, TICKS } from "../declare.ts";
import type { Technique, When } from "./sheet-techniques.ts";
import { CONDITIONS, TECHNIQUES_TRAIT } from "./sheet-techniques.ts";

// A character as written (p. 82), and the ready-made ones.

const ATTRIBUTE = { type: "dice", max: MOST_POINTS } as const;

export const SHEET_SETTINGS = section(undefined, "p. 82", {
  heaDie: { ...ATTRIBUTE, default: "100+1d20", meaning: "Health, if a character leaves it out." },
  attributeDie: { ...ATTRIBUTE, default: "1d4", meaning: "DEF, STA, STR, MOV, AWA, STE and PhB, if left out." },
  carDie: { ...ATTRIBUTE, default: "1d8", meaning: "Carry, if left out." },
  kiDie: { ...ATTRIBUTE, default: "1d20*2", meaning: "Ki Energy, if left out." },
});

const LARGE = { type: "dice", max: MOST_POINTS, floor: 0 } as const;
/** Each point of these can mean a roll. */
const SMALL = { type: "dice", max: MOST_BONUS, floor: 0, defaultFrom: "attributeDie" } as const;

export const ATTRIBUTES = {
  hea: {
    ...LARGE,
    defaultFrom: "heaDie",
    label: "Health",
    unit: "HEA",
    aliases: ["health", "hp", "hit points"],
    meaning: "What damage comes off.",
  },
  def: { ...SMALL, label: "Defense", unit: "DEF", aliases: ["defense", "defence"], meaning: "Reactions a round." },
  sta: { ...SMALL, label: "Stamina", unit: "STA", aliases: ["stamina"], meaning: "Actions a turn." },
  str: { ...SMALL, label: "Strength", unit: "STR", aliases: ["strength"], meaning: "The damage of a hit." },
  mov: { ...SMALL, label: "Movement", unit: "MOV", aliases: ["movement"], meaning: "Yards an action." },
  awa: {
    ...SMALL,
    label: "Awareness",
    unit: "AWA",
    aliases: ["awareness"],
    meaning: "Spots an ambush, and gives extra rolls to surface.",
  },
  ste: { ...SMALL, label: "Stealth", unit: "STE", aliases: ["stealth"], meaning: "Springs an ambush." },
  phb: {
    ...SMALL,
    label: "Physical Beauty",
    unit: "PhB",
    aliases: ["physical beauty", "beauty"],
    meaning: "Lost to scars.",
  },
  car: {
    ...SMALL,
    defaultFrom: "carDie",
    label: "Carry",
    unit: "CAR",
    aliases: ["carry"],
    meaning: "No rule here reads it.",
  },
  ki: {
    ...LARGE,
    defaultFrom: "kiDie",
    label: "Ki",
    unit: "Ki",
    aliases: ["ki energy"],
    meaning: "Pays for techniques.",
  },
} as const;

export const WEAPON_FIELDS = {
  atp: { ...POINTS, default: 0, label: "ATP", meaning: "Its damage." },
  reach: { ...BONUS, default: 0, meaning: "A Control Roll bonus while no standing enemy is armed." },
  bleeds: { ...AMOUNT, label: "Severity", meaning: "The severity of the bleeding that a hit may start." },
  range: { ...POINTS, unit: "yards", meaning: "Makes it a projectile weapon." },
} as const;

export type Weapon = Entry<ValuesOf<typeof WEAPON_FIELDS>>;

const TARGETS = {
  weakest: "attack the enemy with the least HEA",
  strongest: "attack the enemy with the most HEA",
  first: "attack the enemies as listed",
  random: "attack at random",
  "most-dangerous": "attack the most dangerous enemy",
  "soonest-felled": "attack the enemy who can be felled soonest",
};

function targetInWords(target: keyof typeof TARGETS | readonly string[]): string {
  if (typeof target === "string") return TARGETS[target];
  const [first, ...rest] = target;
  return first === undefined ? TARGETS.weakest : [`attack ${first} first`, ...rest].join(", then ");
}

export const TRAITS = {
  control: { ...BONUS, default: 0, label: "Control bonus", meaning: "On its Control Rolls." },
  action: { ...BONUS, default: 0, label: "Action bonus", meaning: "On its Action Rolls." },
  reaction: { ...BONUS, default: 0, label: "Reaction bonus", meaning: "On its Reaction Rolls." },
  swim: { ...BONUS, default: 0, label: "Swim bonus", meaning: "On its rolls to surface." },
  weapon: { type: "entry", catalog: "weapons", meaning: "Its one weapon." },
  armor: {
    ...POINTS,
    default: 0,
    label: "Armour",
    aliases: ["armour"],
    meaning: "Taken off each hit. A chest piece is 15.",
  },
  techniques: TECHNIQUES_TRAIT,
  target: {
    type: "choice",
    choices: ["weakest", "strongest", "first", "random", "most-dangerous", "soonest-felled"],
    orCharacters: true,
    tactic: { about: "whom {who} attack{s} first", stage: "fight", words: targetInWords },
    default: "weakest",
    meaning:
      "Which standing enemy it attacks: least HEA now, most HEA now, first in the file, any, most damage a turn, fewest hits to fell, or the first on a list.",
  },
  maxHea: {
    ...AMOUNT,
    maximumOf: "hea",
    label: "Full Health",
    unit: "HEA",
    aliases: ["max health", "max hp", "max hit points"],
    meaning: "What rest and the doctor heal it up to, if it starts wounded. Left out, that is its `hea`.",
  },
  bleeding: { ...AMOUNT, label: "Bleeding", meaning: "The severity of the bleeding that it starts with." },
  conditions: {
    type: "list",
    of: { type: "choice", choices: CONDITIONS },
    durations: { ...TICKS, unit: "rounds", meaning: "For how many rounds it starts with this condition." },
    default: [],
    meaning: "Conditions that last the whole scenario, or for the first so many rounds: [blinded, { stunned: 2 }].",
  },
  light: {
    type: "choice",
    choices: ["none", "torch", "lantern"],
    default: "none",
    meaning: "The flame that it carries.",
  },
} as const;

/** A character as written. */
export type Sheet = Omit<ValuesOf<typeof ATTRIBUTES & typeof TRAITS>, "weapon" | "techniques"> & {
  readonly weapon: Weapon | undefined;
  readonly techniques: readonly { readonly use: Technique; readonly when: When | undefined }[];
};

export const PRESETS: Readonly<Record<string, PlainRecord>> = {
  // p. 50; p. 51 gives the thug DEF 3.
  kanuki: {
    hea: 157,
    def: 10,
    sta: 9,
    str: 11,
    ki: 1248,
    techniques: [{ use: "prophet", when: { round: 1 } }, "downward-elbow", "arm-bar"],
  },
  "street-thug": { hea: 107, def: 4, sta: 2, str: 4, ki: 36 },
  novice: {},
  // The Kushihara module.
  soldier: { hea: 118, def: 2, sta: 2, str: 3, ki: 131, mov: 4, awa: 3, ste: 3, phb: 5, car: 6, weapon: "katana" },
  vagabond: { hea: 118, def: 5, sta: 4, str: 6, ki: 80, mov: 5, awa: 3, ste: 4, phb: 4, car: 5 },
  // The Kurai Hitokage module.
  "undead-soldier": { hea: 55, def: 5, sta: 5, str: 6, ki: 30, mov: 5, awa: 4, ste: 2, phb: 0, car: 10 },
  "undead-commander": { hea: 65, def: 5, sta: 5, str: 8, ki: 100, mov: 5, awa: 4, ste: 2, phb: 0, car: 10 },
  // The GM book. Their Mystic Arts are not modelled.
  akashita: { hea: 120, def: 2, sta: 3, str: 3, ki: 1300, mov: 4, awa: 1, ste: 2, phb: 3, car: 6 },
  tesso: { hea: 110, def: 3, sta: 2, str: 6, ki: 800, mov: 1, awa: 2, ste: 2, phb: 2, car: 6 },
};

export function inWords(id: string): string {
  return id.replace(/(^|-)(\p{L})/gu, (_, gap, letter) => (gap ? " " : "") + letter.toUpperCase());
}
