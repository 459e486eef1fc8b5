import type { Roll } from "../../../../dice/dice.ts";
import type { ValuesOf } from "../../../../engine/api/field.ts";
import { AMOUNT, section } from "../../../declare.ts";
import type { AnyScene, RoundRule } from "../../game.ts";
import { startsBleeding, suffer } from "../../health.ts";
import { oddsAndEvensTopics } from "../../rolls.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import type { CriticalState } from "./critical-hits.ts";
import { criticalEffectOf } from "./critical-hits.ts";
import type { TechniqueState } from "./techniques.ts";
import { anyTechnique, controlInPlay, declaredTechnique } from "./techniques.ts";

export const BLEEDING_SETTINGS = section("bleeding", "p. 61", {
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
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof BLEEDING_SETTINGS> {}
}

/** Kept only while it bleeds. The severity outlasts the stage, as the character's `bleeding`. */
const STATE = { hitThisRound: 0 };

/** Whether anyone in the scenario starts bleeding, or can make another bleed. */
function canBleed({ everyone }: AnyScene): boolean {
  return (
    everyone.some(({ sheet }) => startsBleeding(sheet) || sheet.weapon?.bleeds !== undefined) ||
    anyTechnique(everyone, ({ bleeds, critical }) => bleeds !== undefined || critical)
  );
}

/** The severity is rolled once. */
function startBleeding(attacker: Fighter, target: Fighter, severity: Roll, { dice, story }: Fight): void {
  target.bleeding = dice.total(severity);
  story?.inflicted(target, "bleeding", attacker);
  const who = target.name;
  story?.say(`${who} starts to bleed, at severity ${target.bleeding}.`, {
    kind: "bleeding",
    who,
    severity: target.bleeding,
  });
}

/** Bleeding (p. 61) starts on Odds & Evens, or surely with some critical hits. It adds to every hit, whatever the armour. */
export const bleedingHits: FightRule<typeof STATE & TechniqueState & CriticalState> = {
  applies: canBleed,

  afterArmor(damage, attacker, target, weapon, fight) {
    const { procedures, rules, story } = fight;
    if (target.bleeding === 0 && (damage !== 0 || !rules.bleedingNeedsDamage)) {
      const severity = declaredTechnique(attacker)?.bleeds ?? controlInPlay(attacker)?.bleeds ?? weapon?.bleeds;
      if (criticalEffectOf(attacker, fight)?.bleeds) startBleeding(attacker, target, rules.bleedingSeverity, fight);
      else if (severity === undefined) return damage;
      else if (procedures.goesBadly(target, fight)) startBleeding(attacker, target, severity, fight);
      else story?.say(`${target.name} does not start to bleed.`);
    }
    if (target.bleeding === 0) return damage;
    target.hitThisRound = 1;
    story?.say(`Bleeding adds ${target.bleeding}.`);
    return damage + target.bleeding;
  },
};

/** At the end of a round in which nothing hit it, one who bleeds loses the severity once, standing or down (p. 61). */
export const bleeding: RoundRule<typeof STATE> = {
  applies: canBleed,
  state: STATE,
  topics: (scene) => ["bleeding", ...oddsAndEvensTopics(scene)],

  endOfRound: {
    each(character, scene) {
      if (character.bleeding > 0 && character.hitThisRound === 0)
        suffer(character, "bleeds", character.bleeding, "bleeding", scene);
      character.hitThisRound = 0;
    },
    isSettled: ({ cast }) => cast.every((each) => each.bleeding === 0),
  },
};
