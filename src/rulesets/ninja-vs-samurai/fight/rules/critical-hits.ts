import { counted } from "../../../../common/text.ts";
import type { Roll } from "../../../../dice/dice.ts";
import type { ValuesOf } from "../../../../engine/api/field.ts";
import { AMOUNT, BONUS, DIE, section } from "../../../declare.ts";
import type { Rules } from "../../game.ts";
import { NONE } from "../../game.ts";
import { isDown } from "../../health.ts";
import { because, DAMAGE } from "../../rolls.ts";
import { CONDITIONS } from "../../sheet-techniques.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import type { ConditionState } from "./conditions.ts";
import { inflict } from "./conditions.ts";
import type { TechniqueState } from "./techniques.ts";
import { anyTechnique, controlInPlay, declaredTechnique } from "./techniques.ts";

const PLAIN = { damage: 0, factor: 1, bleeds: false };

/** The critical table (p. 54). */
const CRITICAL_HITS = [
  { upTo: 4, ...PLAIN, damage: 4, inflicts: "stunned" },
  { upTo: 6, ...PLAIN, damage: "1d4+2", inflicts: "stunned" },
  { upTo: 8, ...PLAIN, damage: "1d4+4", inflicts: "prone" },
  { upTo: 12, ...PLAIN, damage: "1d4", inflicts: "blinded" },
  { upTo: 14, ...PLAIN, damage: "1d6", inflicts: "frightened" },
  { upTo: 16, ...PLAIN, damage: "1d6", bleeds: true },
  { upTo: 18, ...PLAIN, damage: "1d6+2", bleeds: true },
  { upTo: 20, ...PLAIN, factor: 2, paralyses: "1d6+2" },
] as const;

export const CRITICAL_SETTINGS = section("critical-hit", "p. 54", {
  criticalDie: {
    ...DIE,
    default: "1d20",
    label: "Critical Roll",
    meaning: "Rolled after a declared critical attack hits.",
  },
  criticalAt: { ...BONUS, default: 12, meaning: "The least Critical Roll that earns a roll on the table." },
  failedCritical: {
    type: "choice",
    choices: ["no-damage", "ordinary-hit"],
    default: "no-damage",
    basis: "assumed",
    meaning: "What a hit does when its Critical Roll falls short.",
  },
  criticalTableDie: { ...DIE, default: "1d20", label: "Critical table", meaning: "The die of the critical table." },
  criticalTable: {
    type: "list",
    of: {
      type: "record",
      fields: {
        upTo: { ...BONUS, required: true, meaning: "The highest roll of this row." },
        damage: { ...AMOUNT, default: 0, label: "Extra damage", meaning: "Extra damage, before armour." },
        factor: { ...BONUS, min: 0, max: 100, default: 1, meaning: "What the damage is multiplied by." },
        inflicts: { type: "choice", choices: CONDITIONS, meaning: "A condition, with no Odds & Evens." },
        bleeds: { type: "flag", default: false, meaning: "Starts bleeding, with no Odds & Evens." },
        paralyses: { ...AMOUNT, label: "Rounds of paralysis", meaning: "Rounds with no turns or reactions." },
      },
    },
    default: CRITICAL_HITS,
    basis: "assumed",
    meaning: 'What each roll on the critical table does. The book\'s "flees" is taken as frightened.',
  },
  paralysisCounts: {
    type: "choice",
    choices: ["from-next-round", "from-this-round"],
    default: "from-next-round",
    basis: "assumed",
    meaning: "Paralysis starts at once. Its rounds are counted from the next round, or include the present one.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof CRITICAL_SETTINGS> {}
}

const STATE = {
  /** The row of the critical table that its present attack has earned. */
  criticalRow: NONE,
  paralysedFor: 0,
};

export type CriticalState = typeof STATE;

export function criticalEffectOf(
  { criticalRow }: Fighter<CriticalState>,
  { rules }: Fight,
): Rules["criticalTable"][number] | undefined {
  return criticalRow === NONE ? undefined : rules.criticalTable[criticalRow];
}

/** A high enough Critical Roll earns a roll on the table. */
function rollForRow({ dice, rules }: Fight): number {
  if (dice.atMost(rules.criticalDie, rules.criticalAt - 1)) return NONE;
  const rolled = dice.total(rules.criticalTableDie);
  return rules.criticalTable.findIndex(({ upTo }) => rolled <= upTo);
}

function paralyse(target: Fighter<CriticalState>, duration: Roll, { dice, rules, story }: Fight): void {
  const rounds = dice.total(duration);
  const timer = rounds + (rules.paralysisCounts === "from-next-round" ? 1 : 0);
  target.paralysedFor = Math.max(target.paralysedFor, timer);
  const who = target.name;
  story?.say(`${who} has no turns or reactions for ${counted(rounds, "round")}.`, { kind: "paralysis", who, rounds });
}

/** Critical hits (p. 54): a declared critical attack that hits makes a Critical Roll, for more damage and an effect. */
export const criticalHits: FightRule<CriticalState & TechniqueState & ConditionState> = {
  applies: ({ cast }) => anyTechnique(cast, ({ critical }) => critical),
  state: STATE,
  topics: () => ["critical-hit"],

  damage(damage, attacker, _target, _weapon, fight) {
    if (!declaredTechnique(attacker)?.critical && !controlInPlay(attacker)?.critical) return damage;
    const { dice, rules, story } = fight;
    attacker.criticalRow = rollForRow(fight);
    const effect = criticalEffectOf(attacker, fight);
    if (effect !== undefined)
      return damage + because(story, DAMAGE, damage * (effect.factor - 1) + dice.total(effect.damage), "critical hit");
    if (rules.failedCritical === "ordinary-hit") return damage;
    return damage + because(story, DAMAGE, 0 - damage, "failed critical");
  },
  afterHit(attacker, target, _, fight) {
    const effect = criticalEffectOf(attacker, fight);
    attacker.criticalRow = NONE;
    if (effect === undefined || isDown(target)) return;
    if (effect.inflicts !== undefined) inflict(target, effect.inflicts, fight);
    if (effect.paralyses !== undefined) paralyse(target, effect.paralyses, fight);
  },

  // The paralysed have no turns and no reactions.
  losesTurn({ name: who, paralysedFor }, { story }) {
    if (paralysedFor > 0) story?.say(`${who} is paralysed, and has no turn.`, { kind: "turn-lost", who });
    return paralysedFor > 0;
  },
  cannotReact: ({ paralysedFor }) => paralysedFor > 0,
  afterTurns(fighter) {
    if (fighter.paralysedFor > 0) fighter.paralysedFor--;
  },
};
