import type { OpposedRoll, Reroll, Tie } from "../../../dice/dice.ts";
import { canBleed } from "../bleeding.ts";
import type { Person } from "../game.ts";
import { wound } from "../health.ts";
import type { Rules } from "../settings/index.ts";
import type { Technique } from "../tables/techniques.ts";
import { hits } from "./attack.ts";
import { pastArmor } from "./damage.ts";
import type { Fight } from "./scene.ts";
import { pickTarget } from "./targets.ts";
import {
  ANY_MISS_ENDS_TURN,
  ATTACK_MODIFIERS,
  BLEEDING,
  CONTROL_MODIFIERS,
  CONTROL_TECHNIQUES,
  DEF_PER_ATTACKER,
  FICKLE_TARGETS,
  FINISHING_OFF,
  HOLDS,
  LEFTOVER_ALWAYS,
  LEFTOVER_OUT_OF_STAMINA,
  RANGE,
  TECHNIQUES,
  VARIED_HITS,
} from "./uses.ts";

export interface FightKit {
  readonly uses: number;
  readonly attackRoll: OpposedRoll;
  readonly controlRoll: OpposedRoll;
  readonly controlTie: Reroll;
  /** If there are only two, both stand for as long as rounds are played. */
  readonly duellists: { readonly first: Person; readonly second: Person } | undefined;
}

const ATTACK_TIES: Record<Rules["attackTie"], Tie> = { defender: "lose", attacker: "win", reroll: "reroll" };

export function anyTechnique(cast: readonly Person[], test: (technique: Technique) => boolean): boolean {
  return cast.some(({ kit }) => kit.tactics.some(({ technique }) => test(technique)));
}

export function fightKit(fight: Omit<Fight, "kit">): FightKit {
  const { cast, options, position, procedures, rules } = fight;
  const hasTechniques = anyTechnique(cast, () => true);
  const hasControlTechniques = anyTechnique(cast, ({ timing }) => timing === "control");
  const hasOwnModifiers = cast.some(
    ({ sheet, kit }) => sheet.action !== 0 || sheet.reaction !== 0 || kit.conditions !== 0,
  );
  const holding: [number, boolean][] = [
    [TECHNIQUES, hasTechniques],
    [CONTROL_TECHNIQUES, hasControlTechniques],
    [HOLDS, anyTechnique(cast, ({ holds }) => holds !== undefined)],
    // An earlier stage may have left a penalty.
    [ATTACK_MODIFIERS, hasTechniques || hasOwnModifiers || rules.reactionPerDef > 0 || position > 0],
    [
      CONTROL_MODIFIERS,
      hasControlTechniques || cast.some(({ sheet }) => sheet.control !== 0 || sheet.weapon !== undefined),
    ],
    [RANGE, options.distance > 0 || cast.some(({ kit }) => kit.bow !== undefined)],
    [BLEEDING, canBleed(fight)],
    [FINISHING_OFF, options.finishOff !== undefined],
    [ANY_MISS_ENDS_TURN, rules.turnEndsOn === "any-miss"],
    [LEFTOVER_ALWAYS, rules.leftoverDefense === "always"],
    [LEFTOVER_OUT_OF_STAMINA, rules.leftoverDefense === "out-of-stamina"],
    [DEF_PER_ATTACKER, rules.defensePool === "per-attacker"],
    [FICKLE_TARGETS, procedures.pickTarget !== pickTarget],
    [
      VARIED_HITS,
      canBleed(fight) ||
        options.finishOff !== undefined ||
        procedures.pastArmor !== pastArmor ||
        procedures.wound !== wound ||
        procedures.hits !== hits,
    ],
  ];
  const controlTie = rules.controlReroll === "plain" ? "reroll-plain" : "reroll";
  return {
    uses: holding.reduce((uses, [bit, holds]) => (holds ? uses | bit : uses), 0),
    attackRoll: fight.opposed(rules.actionDie, rules.reactionDie, ATTACK_TIES[rules.attackTie]),
    controlRoll: fight.opposed(rules.controlDie, rules.controlDie, controlTie),
    controlTie,
    duellists: cast.length === 2 ? { first: cast[0], second: cast[1] } : undefined,
  };
}
