import { counted } from "../../common/text.ts";
import { onlyIf } from "../only-if.ts";
import { type ConditionState, startTimer } from "./fight/rules/conditions.ts";
import type { FightRule } from "./fight/scene.ts";
import type { AnyScene, Person } from "./game.ts";
import { hasOtherMaximum, startsBleeding } from "./health.ts";
import type { RoundRule } from "./round-hooks.ts";
import { isDead, isDown } from "./status.ts";

function hasTimedConditions({ sheet }: Person): boolean {
  return (sheet.conditions.timed?.size ?? 0) > 0;
}

/** Runs down the timed conditions that it started with. The count stops with the longest, so that equal states merge. */
export function recover(character: Person, rounds: number): void {
  const { timed } = character.sheet.conditions;
  if (timed) character.roundsRecovered = Math.min(character.roundsRecovered + rounds, Math.max(0, ...timed.values()));
}

/** What is left of a condition that a fighter starts with for so many rounds is as if inflicted, and ends with the fight. */
export const startingConditions: FightRule<ConditionState> = {
  applies: ({ cast }) => cast.some(hasTimedConditions),
  topics: ({ position }) => onlyIf(position > 0, "starting-conditions"),

  atStart({ cast, story }) {
    for (const fighter of cast) {
      for (const [condition, rounds] of fighter.sheet.conditions.timed ?? []) {
        const [who, left] = [fighter.name, rounds - fighter.roundsRecovered];
        if (left <= 0) continue;
        startTimer(fighter, condition, left);
        story?.say(`${who} is ${condition} for ${counted(left, "round")}.`, { kind: "condition", who, condition });
      }
      recover(fighter, Infinity);
    }
  },
};

function isFirstStageOf({ id }: Person, { position, table }: AnyScene): boolean {
  return table.stages.find(({ who }) => who.includes(id))?.position === position;
}

/** A replay says what wounds a character starts with, as no earlier line dealt them. */
export const startingWounds: RoundRule = {
  applies: ({ cast, rules }) =>
    cast.some(({ sheet }) => hasOtherMaximum(sheet) || startsBleeding(sheet) || sheet.hea.min <= rules.knockoutAt),

  atStart(scene) {
    if (scene.story === undefined) return;
    for (const character of scene.cast.filter((each) => isFirstStageOf(each, scene))) {
      const { bleeding, hea, name: who, sheet } = character;
      const state = [
        ...onlyIf(isDown(character), isDead(character) ? "dead" : "down"),
        ...onlyIf(hasOtherMaximum(sheet), `with ${hea} of ${character.fullHea || sheet.maxHea?.text} HEA`),
        ...onlyIf(bleeding > 0, `bleeding at severity ${bleeding}`),
      ];
      if (state.length > 0)
        scene.story.say(`${who} starts ${state.join(", ")}.`, { kind: "start", who, hea, bleeding });
    }
  },
};
