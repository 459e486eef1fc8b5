import type { Roll } from "../../dice/dice.ts";
import type { Entry, ValuesOf } from "../../engine/api/field.ts";
import type { Name } from "../../formula/read/names.ts";
import { AMOUNT, BONUS, INTERVAL, onlyIf, POINTS, TICKS } from "../declare.ts";

// What a sheet may say of its techniques and of when to use them. Their numbers and rules are in fight/rules/techniques.ts.

export const CONDITIONS = ["prone", "stunned", "restrained", "frightened", "blinded", "invisible"] as const;

export type Condition = (typeof CONDITIONS)[number];

export const TECHNIQUE_FIELDS = {
  ki: { ...POINTS, default: 0, label: "Ki cost", meaning: "Spent whether or not it works." },
  timing: {
    type: "choice",
    choices: ["control", "action", "reaction"],
    default: "action",
    meaning: "The roll that it is declared before.",
  },
  recharge: {
    ...TICKS,
    default: 0,
    meaning: "Locks it for the rest of this round and this many more; 0 never locks it.",
  },
  control: { ...BONUS, default: 0, label: "Control bonus", meaning: "On the Control Roll." },
  action: { ...BONUS, default: 0, label: "Action bonus", meaning: "On the Action Roll." },
  reaction: { ...BONUS, default: 0, label: "Reaction bonus", meaning: "On the Reaction Roll." },
  damage: { ...BONUS, default: 0, meaning: "Added to a hit's damage." },
  forfeitControl: {
    type: "flag",
    default: false,
    meaning: "Its user comes last, and in a duel nobody rolls for control.",
  },
  inflicts: { type: "choice", choices: CONDITIONS, meaning: "A condition for the target of a hit, on Odds & Evens." },
  bleeds: {
    ...AMOUNT,
    label: "Severity",
    meaning: "The severity of the bleeding that a hit may start, in place of the weapon's.",
  },
  holds: {
    type: "choice",
    choices: CONDITIONS,
    meaning: "A condition for the target of a hit until the turn ends, with no roll.",
  },
  harmless: { type: "flag", default: false, meaning: "A hit deals 0." },
  needsWeapon: { type: "flag", default: false, meaning: "Only with a weapon in use." },
  allOut: {
    type: "flag",
    default: false,
    meaning: "Only as a turn's first attack: uses all the STA left, for more damage.",
  },
  critical: { type: "flag", default: false, meaning: "A hit makes a Critical Roll." },
} as const;

export type Technique = Entry<ValuesOf<typeof TECHNIQUE_FIELDS>>;

/** What a `when` formula can ask of its user, and after "target." of the other fighter in the attack. */
const FIGHTER_NUMBERS = ["hea", "ki", "def", "sta", "str", "armor", "defLeft", "staLeft", "severity"] as const;
const FIGHTER_TRUTHS = ["bleeding", ...CONDITIONS] as const;
export type FighterFact = (typeof FIGHTER_NUMBERS | typeof FIGHTER_TRUTHS)[number];

const ofBoth = (ids: readonly string[]): string[] => [...ids, ...ids.map((id) => `target.${id}`)];

export const WHEN_NAMES: readonly Name[] = [
  ...[...ofBoth(FIGHTER_NUMBERS), "round", "enemies", "allies"].map((id) => ({ id, isWhole: true })),
  ...[...ofBoth(FIGHTER_TRUTHS), "firstAttack"].map((id) => ({ id, isWhole: true, type: "truth" as const })),
];

const WHEN = {
  formula: { type: "formula", names: WHEN_NAMES, meaning: "Only while this holds, as in: firstAttack and ki > 10." },
  round: { ...INTERVAL, meaning: "Only in this round." },
  heaBelow: { ...POINTS, meaning: "Only while its own HEA is below this." },
  kiAbove: { ...POINTS, meaning: "Only while its own Ki is above this." },
  targetDefBelow: { ...POINTS, meaning: "Only while the other fighter has less DEF left than this." },
  targetIs: { type: "choice", choices: CONDITIONS, meaning: "Only while the other fighter has this condition." },
} as const;

export type When = ValuesOf<typeof WHEN>;

/** All the keys of a `when` as one formula, if it has any. */
export function formulaOfWhen({
  formula,
  round,
  heaBelow,
  kiAbove,
  targetDefBelow,
  targetIs,
}: When): string | undefined {
  const tests = [
    ...onlyIf(heaBelow !== undefined, `hea < ${heaBelow}`),
    ...onlyIf(kiAbove !== undefined, `ki > ${kiAbove}`),
    ...onlyIf(round !== undefined, `round = ${round}`),
    ...onlyIf(targetDefBelow !== undefined, `target.defLeft < ${targetDefBelow}`),
    ...onlyIf(targetIs !== undefined, `target.${targetIs}`),
  ];
  if (tests.length === 0) return formula;
  return [...tests, ...onlyIf(formula !== undefined, `(${formula})`)].join(" and ");
}

const FORMULAS: Readonly<Record<string, string>> = {
  firstAttack: "on a turn's first attack",
  "not firstAttack": "after a turn's first attack",
  "target.defLeft = 0": "when the target has no DEF left",
  "target.defLeft > 0": "while the target has DEF left",
  "staLeft = 1": "on a turn's last attack",
  "not target.bleeding": "unless the target is bleeding",
  "round = 1": "in round 1",
  "round > 1": "after round 1",
};

/** The conditions that a player might think of for this technique. */
function conditionsFor(sheet: { hea: Roll }, { use }: { use: Technique }): string[] {
  const condition = use.inflicts ?? use.holds;
  const halfHealth = `hea < ${Math.ceil((sheet.hea.min + sheet.hea.max) / 4)}`;
  if (use.timing === "control") return ["round = 1", "round > 1", halfHealth];
  if (use.timing === "reaction") return ["firstAttack", "not firstAttack", halfHealth];
  return [
    "target.defLeft = 0",
    "target.defLeft > 0",
    ...onlyIf(!use.allOut, "firstAttack", "not firstAttack", "staLeft = 1"),
    ...onlyIf(condition !== undefined, `not target.${condition}`),
    ...onlyIf(use.bleeds !== undefined, "not target.bleeding"),
  ];
}

function formulaInWords(formula: string): string {
  if (Object.hasOwn(FORMULAS, formula)) return FORMULAS[formula];
  const [, condition] = /^not target\.(\w+)$/.exec(formula) ?? [];
  const [, health] = /^hea < (\d+)$/.exec(formula) ?? [];
  if (condition !== undefined) return `unless the target is ${condition}`;
  return health === undefined ? `when ${formula}` : `below ${health} HEA`;
}

function whenInWords({ formula, round, heaBelow, kiAbove, targetDefBelow, targetIs }: When): string {
  return [
    formula !== undefined && formulaInWords(formula),
    round !== undefined && `in round ${round}`,
    heaBelow !== undefined && `below ${heaBelow} HEA`,
    kiAbove !== undefined && `above ${kiAbove} Ki`,
    targetDefBelow !== undefined && `when the target has less than ${targetDefBelow} DEF left`,
    targetIs !== undefined && `when the target is ${targetIs}`,
  ]
    .filter(Boolean)
    .join(" and ");
}

export const TECHNIQUES_TRAIT = {
  type: "list",
  of: {
    type: "record",
    shorthand: "use",
    fields: {
      use: { type: "entry", catalog: "techniques", required: true, meaning: "The technique." },
      when: {
        type: "record",
        fields: WHEN,
        shorthand: "formula",
        tactic: { tries: conditionsFor, words: whenInWords },
        meaning: "What must hold for it to be used: a formula, or these keys.",
      },
    },
  },
  default: [],
  tactic: {
    about: "which techniques {who} use{s}",
    stage: "fight",
    words: (techniques: readonly string[]) =>
      techniques.length === 0 ? "use no technique" : `use ${techniques.join("; or else ")}`,
  },
  meaning: "At each timing it uses the first that it can pay for, is unlocked, and whose `when` holds.",
} as const;
