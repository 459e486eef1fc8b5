// Which of a sheet's traits are tactics, what is worth trying for each, and how a player would say it.
import type { TacticHints } from "../../../engine/api/field.ts";
import { onlyIf } from "../../only-if.ts";
import type { Sheet, When } from "../sheet.ts";
import type { Technique } from "../tables/techniques.ts";

const TARGETS: Readonly<Record<Extract<Sheet["target"], string>, string>> = {
  weakest: "attack the enemy with the least HEA",
  strongest: "attack the enemy with the most HEA",
  first: "attack the enemies in file order",
  random: "attack at random",
  "most-dangerous": "attack the most dangerous enemy",
  "soonest-felled": "attack the enemy who can be felled soonest",
};

function targetInWords(target: Sheet["target"]): string {
  if (typeof target === "string") return TARGETS[target];
  const [first, ...rest] = target;
  return first === undefined ? TARGETS.weakest : [`attack ${first} first`, ...rest].join(", then ");
}

export const TARGET_TACTIC: TacticHints = { about: "whom {who} attack{s} first", stage: "fight", words: targetInWords };

export const TECHNIQUES_TACTIC: TacticHints = {
  about: "which techniques {who} use{s}",
  stage: "fight",
  words: (techniques: readonly string[]) =>
    techniques.length === 0 ? "use no technique" : `use ${techniques.join("; or else ")}`,
};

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
function conditionsFor(sheet: Sheet, { use }: { use: Technique }): string[] {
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

export const WHEN_TACTIC: TacticHints = { tries: conditionsFor, words: whenInWords };
