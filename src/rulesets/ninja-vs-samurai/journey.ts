import type { ValuesOf } from "../../engine/api/field.ts";
import type { Step } from "../../engine/api/stage.ts";
import { onlyIf, section } from "../declare.ts";
import { outlastConditions } from "./fight/rules/conditions.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "./game.ts";
import { endStorm } from "./weather.ts";

// What one stage leaves to the next.

export const JOURNEY_SETTINGS = section("journey", "pp. 61, 65-66", {
  mildHoursRecover: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning: "Whether a mild hour of exposure counts as going well.",
  },
  lostStaminaCarries: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning: "Whether STA lost to exposure, deprivation or suffocation stays lost in later stages.",
  },
  timeBindsWounds: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning:
      "Whether a stage of hours or days starts with bleeding stopped. Otherwise it only pauses, until rest or a doctor.",
  },
  timeEndsStorm: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning: "Whether a stage of hours or days ends a storm that has begun. Otherwise the storm only pauses.",
  },
  deprivationCarries: {
    type: "flag",
    default: true,
    basis: "assumed",
    topic: "deprivation-again",
    meaning: "Whether a later deprivation goes on where the last stopped, unless rest or a doctor came between.",
  },
});
declare module "./game.ts" {
  interface Rules extends ValuesOf<typeof JOURNEY_SETTINGS> {}
}

/** Loses 1 STA to thirst, hunger or want of air. */
export function waste(character: Person): void {
  character.sta--;
  character.staLostToWant++;
}

export function restoreStamina(character: Person): void {
  const lost = character.staLostToWeather + character.staLostToWant;
  if (lost !== 0) character.sta += lost;
  character.staLostToWeather = 0;
  character.staLostToWant = 0;
}

/** The end of a stage that costs STA: as assumed, what is still lost stays lost. */
export function staminaAfterwards({ rules }: AnyScene): Step<NinjaVsSamurai>[] {
  return onlyIf(!rules.lostStaminaCarries, { each: restoreStamina });
}

/** The settings about what one stage leaves to the next. */
export function journeyTopics({ table }: AnyScene): string[] {
  return onlyIf(table.stages.length > 1, "journey");
}

export function bindWounds(character: Person, { story }: AnyScene): void {
  if (character.bleeding > 0)
    story?.say(`${character.name}'s wounds are bound.`, { kind: "bound", who: character.name });
  character.bleeding = 0;
}

/** A stage of hours or days starts with wounds bound, and with the storm and timed conditions over. */
export function timePasses(scene: AnyScene): void {
  if (scene.rules.timeEndsStorm) endStorm(scene);
  if (scene.rules.timeBindsWounds) for (const character of scene.cast) bindWounds(character, scene);
  if (scene.rules.timeEndsConditions) for (const character of scene.cast) outlastConditions(character, Infinity);
}
