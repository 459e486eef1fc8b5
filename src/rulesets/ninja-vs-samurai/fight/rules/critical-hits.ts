import { counted } from "../../../../common/text.ts";
import type { Roll } from "../../../../dice/dice.ts";
import { because, DAMAGE } from "../../common-rolls.ts";
import type { Rules } from "../../settings/index.ts";
import { NONE } from "../../state.ts";
import { isDown } from "../../status.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import { type ConditionState, inflict } from "./conditions.ts";
import { anyTechnique, declaredTechnique, stanceInPlay, type TechniqueState } from "./technique-state.ts";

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
    if (!declaredTechnique(attacker)?.critical && !stanceInPlay(attacker)?.critical) return damage;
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
