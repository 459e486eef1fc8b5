import type { Ruleset } from "../../engine/api/ruleset.ts";
import { CLIMATE_SETTINGS, CLIMATES } from "../nanya/climates.ts";
import { ATTACK_SETTINGS, hits, pastArmor } from "./fight/attack.ts";
import { ROUND_SETTINGS } from "./fight/round.ts";
import { AMBUSH_SETTINGS } from "./fight/rules/ambush.ts";
import { BLEEDING_SETTINGS } from "./fight/rules/bleeding.ts";
import { BONUS_SETTINGS } from "./fight/rules/bonuses.ts";
import { CONDITION_SETTINGS } from "./fight/rules/conditions.ts";
import { CRITICAL_SETTINGS } from "./fight/rules/critical-hits.ts";
import { DISTANCE_SETTINGS } from "./fight/rules/distance.ts";
import { FINISH_OFF_SETTINGS } from "./fight/rules/finishing-off.ts";
import { LEFTOVER_SETTINGS } from "./fight/rules/leftover-defense.ts";
import { TECHNIQUE_SETTINGS, TECHNIQUES } from "./fight/rules/techniques.ts";
import { flee, WAVE_SETTINGS } from "./fight/rules/waves.ts";
import { SHOOTING_SETTINGS, WEAPONS } from "./fight/rules/weapons.ts";
import { FIGHT, FIGHT_RULES } from "./fight/stage.ts";
import { kitOf, pickTarget } from "./fight/tactics.ts";
import type { NinjaVsSamurai } from "./game.ts";
import { ENVIRONMENT, STATE, WORLD } from "./game.ts";
import { HEALTH_SETTINGS, rollHealth, rollKi, wound } from "./health.ts";
import { JOURNEY_SETTINGS } from "./journey.ts";
import { METRICS } from "./metrics.ts";
import { problemsOfScenario } from "./problems.ts";
import { goesBadly, ROLL_SETTINGS } from "./rolls.ts";
import { ATTRIBUTES, PRESETS, SHEET_SETTINGS, TRAITS } from "./sheet.ts";
import { CARE_SETTINGS, DOCTOR, REST } from "./stages/care.ts";
import { DEPRIVATION, DEPRIVATION_SETTINGS } from "./stages/deprivation.ts";
import { collapse, EXPOSURE, EXPOSURE_SETTINGS } from "./stages/exposure.ts";
import { HURT, HURT_SETTINGS, SUFFOCATION } from "./stages/hurt.ts";
import { ILLNESS, ILLNESS_SETTINGS } from "./stages/illness.ts";
import { drown, SWIM, SWIM_SETTINGS, surfaces } from "./stages/swim.ts";
import { WAIT, WAIT_RULES } from "./stages/wait.ts";
import { WATER_SETTINGS } from "./water.ts";
import { WEATHER_SETTINGS } from "./weather.ts";

export const SETTINGS = {
  ...SHEET_SETTINGS,
  ...HEALTH_SETTINGS,
  ...ROLL_SETTINGS,
  ...ROUND_SETTINGS,
  ...ATTACK_SETTINGS,
  ...LEFTOVER_SETTINGS,
  ...BONUS_SETTINGS,
  ...AMBUSH_SETTINGS,
  ...DISTANCE_SETTINGS,
  ...WAVE_SETTINGS,
  ...FINISH_OFF_SETTINGS,
  ...TECHNIQUE_SETTINGS,
  ...CRITICAL_SETTINGS,
  ...SHOOTING_SETTINGS,
  ...BLEEDING_SETTINGS,
  ...CONDITION_SETTINGS,
  ...WEATHER_SETTINGS,
  ...WATER_SETTINGS,
  ...SWIM_SETTINGS,
  ...EXPOSURE_SETTINGS,
  ...JOURNEY_SETTINGS,
  ...DEPRIVATION_SETTINGS,
  ...HURT_SETTINGS,
  ...ILLNESS_SETTINGS,
  ...CARE_SETTINGS,
  ...CLIMATE_SETTINGS,
};

export const NINJA_VS_SAMURAI: Ruleset<NinjaVsSamurai> = {
  id: "ninja-vs-samurai",
  title: "Ninja vs. Samurai",
  credit:
    "Rules from the Ninja vs. Samurai RPG, with pages of its Player's Manual, and climates from Nanya. Lethality is unofficial.",
  settings: SETTINGS,
  attributes: {
    ...ATTRIBUTES,
    hea: { ...ATTRIBUTES.hea, always: true, roll: rollHealth },
    ki: { ...ATTRIBUTES.ki, roll: rollKi },
  },
  traits: TRAITS,
  presets: PRESETS,
  catalogs: { techniques: TECHNIQUES, weapons: WEAPONS, climates: CLIMATES },
  environment: ENVIRONMENT,
  state: STATE,
  world: WORLD,
  kit: kitOf,
  procedures: { wound, goesBadly, pickTarget, hits, pastArmor, flee, surfaces, drown, collapse },
  stages: {
    fight: FIGHT,
    swim: SWIM,
    exposure: EXPOSURE,
    deprivation: DEPRIVATION,
    suffocation: SUFFOCATION,
    wait: WAIT,
    hurt: HURT,
    illness: ILLNESS,
    rest: REST,
    doctor: DOCTOR,
  },
  stageRules: { fight: FIGHT_RULES, wait: WAIT_RULES },
  metrics: METRICS,
  check: problemsOfScenario,
};
