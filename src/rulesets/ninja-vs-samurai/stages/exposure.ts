import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene, StageSheet } from "../../../engine/api/scene.ts";
import type { Progress, Stage, Step } from "../../../engine/api/stage.ts";
import { AMOUNT, onlyIf, section, TICKS } from "../../declare.ts";
import { faultyTable, missingTable, PER_KELVIN, rollNightDrop, rollTemperature } from "../../nanya/climates.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { COLLAPSED, gainStatus, isCollapsed, isDead, suffer } from "../health.ts";
import { journeyTopics, staminaAfterwards, timePasses } from "../journey.ts";
import { HARM } from "../metrics.ts";
import { oddsAndEvensTopics } from "../rolls.ts";
import { batter, isOutInStorm, stormBegins, stormOutdoors, testFlame } from "../weather.ts";
import { withIllness } from "./illness.ts";

// Heat and cold (p. 65).

export const EXPOSURE_SETTINGS = {
  ...section("temperature", "p. 65", {
    heatAt: { type: "temperature", default: "90F", meaning: "It is harsh from this temperature up." },
    coldAt: {
      type: "temperature",
      default: "32F",
      basis: "assumed",
      meaning: 'It is harsh from this temperature down. The book prints "-32 degrees", taken as 32F and below.',
    },
  }),
  ...section("exposure", "p. 65", {
    collapseDamage: {
      ...AMOUNT,
      default: "1d20",
      label: "Collapse damage",
      meaning: "The HEA lost on collapsing from heat or cold.",
    },
    exposureCollapse: {
      type: "choice",
      choices: ["fail-at-zero", "reach-zero"],
      default: "fail-at-zero",
      basis: "reading",
      meaning: "A character collapses on a bad hour with no STA left, or as soon as it loses its last point.",
    },
    exposureRecovery: {
      type: "choice",
      choices: ["one", "all"],
      default: "one",
      basis: "reading",
      meaning: "A good hour gives back one lost point of STA, or all of them.",
    },
    afterCollapse: {
      type: "choice",
      choices: ["safe", "keeps-rolling"],
      default: "safe",
      basis: "reading",
      meaning: "A collapsed character rolls no more, or takes the damage again for each bad hour.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof EXPOSURE_SETTINGS> {}
}

/** Heat exhaustion or frostbite (p. 65). */
export function collapse(character: Person, scene: AnyScene): void {
  const how = isCollapsed(character) ? "lies exposed" : "collapses";
  gainStatus(character, COLLAPSED);
  character.everCollapsed = 1;
  suffer(character, how, scene.dice.total(scene.rules.collapseDamage), "exposure", scene);
}

/** Going well gives back STA that heat or cold has taken. Says how much. */
function recover(character: Person, { rules }: AnyScene): number {
  const lost = character.staLostToWeather;
  const points = rules.exposureRecovery === "all" ? lost : Math.min(1, lost);
  character.sta += points;
  character.staLostToWeather -= points;
  return points;
}

function isPastRolling(character: Person, { rules }: AnyScene): boolean {
  return isDead(character) || (isCollapsed(character) && rules.afterCollapse === "safe");
}

/** Each harsh hour ends with Odds & Evens (p. 65). */
export function endureHarshHour(character: Person, scene: AnyScene): void {
  const { procedures, rules, story } = scene;
  if (isPastRolling(character, scene)) return;
  story?.used(character, "harsh-hour");
  if (!procedures.goesBadly(character, scene)) {
    const points = isCollapsed(character) ? 0 : recover(character, scene);
    story?.say(`${character.name} bears it${points > 0 ? `, and is back to ${character.sta} STA` : ""}.`);
    return;
  }
  if (character.sta > 0 && !isCollapsed(character)) {
    character.sta--;
    character.staLostToWeather++;
    story?.say(`${character.name} weakens to ${character.sta} STA.`);
    if (character.sta > 0 || rules.exposureCollapse === "fail-at-zero") return;
  }
  procedures.collapse(character, scene);
}

const OPTIONS = { hours: { ...TICKS, required: true, unit: "hours", meaning: "How long it lasts." } } as const;
/** `stormRoundsMet` is of the character whom the tornado is striking now. */
const STATE = { isHarsh: 0, stormRoundsMet: 0 };

type Options = ValuesOf<typeof OPTIONS>;
type Exposure = Scene<NinjaVsSamurai, Options, typeof STATE>;
type Surroundings = Pick<StageSheet<NinjaVsSamurai>, "environment" | "ownEnvironment">;

export const EXPOSURE_REPORTS = ["collapsed", "everCollapsed", "diedOf.exposure", "hoursToCollapse", "hoursToDeath"];

/** A stated temperature wins, unless the stage itself gives the climate or the season and not the temperature. */
function isRolled({ environment, ownEnvironment }: Surroundings): boolean {
  if (environment.climate === undefined) return false;
  if (environment.temperature === undefined) return true;
  return (
    !ownEnvironment.includes("temperature") && (ownEnvironment.includes("climate") || ownEnvironment.includes("season"))
  );
}

function kelvinOf(scene: Exposure): number | undefined {
  const { climate, night, temperature } = scene.environment;
  if (climate === undefined || !isRolled(scene)) {
    for (const key of ["climate", "season", "night"])
      scene.story?.unable(undefined, key, "the temperature that is given takes the climate's place");
    return temperature;
  }
  return (rollTemperature(scene) - (night ? rollNightDrop(climate, scene.dice) : 0)) / PER_KELVIN;
}

function feelTemperature(scene: Exposure): void {
  const { environment, rules, state, story, world } = scene;
  const kelvin = kelvinOf(scene);
  const inColdWater = environment.water.includes("cold");
  state.isHarsh = inColdWater || (kelvin !== undefined && (kelvin >= rules.heatAt || kelvin <= rules.coldAt)) ? 1 : 0;
  if (kelvin !== undefined) {
    world.temperature = Math.round(kelvin * PER_KELVIN) | 0;
    story?.say(`It is ${(kelvin * 1.8 - 459.67).toFixed(1)} °F (${(kelvin - 273.15).toFixed(1)} °C).`);
  }
  story?.say(inColdWater ? "Cold water is harsh." : `That is ${state.isHarsh ? "harsh" : "mild"}.`);
}

function recoversInMildHour(character: Person, { rules }: Exposure): boolean {
  return rules.mildHoursRecover && character.staLostToWeather > 0 && !isDead(character) && !isCollapsed(character);
}

function endureHour(character: Person, scene: Exposure): void {
  if (scene.state.isHarsh) endureHarshHour(character, scene);
  else if (recoversInMildHour(character, scene)) {
    recover(character, scene);
    scene.story?.say(`${character.name} is back to ${character.sta} STA.`);
  }
}

function isSettled(scene: Exposure): boolean {
  return scene.cast.every((each) =>
    scene.state.isHarsh ? isPastRolling(each, scene) : !recoversInMildHour(each, scene),
  );
}

/** All that is left of a tornado, one round a call. */
function endureTornado(character: Person, scene: Exposure): Progress {
  const { state, world } = scene;
  if (state.stormRoundsMet++ < world.stormRounds && !isDead(character)) {
    batter(character, scene);
    return "again";
  }
  state.stormRoundsMet = 0;
}

/** A storm blows itself out as an exposure starts, on those who are in it (assumed). */
function stormBlowsOut(scene: Exposure): Step<NinjaVsSamurai, Exposure>[] {
  return onlyIf<Step<NinjaVsSamurai, Exposure>>(
    isOutInStorm(scene) && scene.rules.timeEndsStorm,
    Object.assign((now: Exposure) => stormBegins(now.cast, now), { key: "storm" }),
    { key: "flames", each: testFlame },
    ...onlyIf(scene.environment.storm === "tornadic", { key: "tornado", each: endureTornado }),
  );
}

export const EXPOSURE: Stage<NinjaVsSamurai, Options, typeof STATE> = {
  meaning: "Hours of heat or cold, which wear down STA until a character collapses (p. 65).",
  options: OPTIONS,
  state: STATE,
  clock: "hour",
  narrated: true,

  plan(scene) {
    const hasTemperature = scene.environment.temperature !== undefined || isRolled(scene);
    const storm = stormOutdoors(scene);
    return withIllness(scene, {
      begin: [...stormBlowsOut(scene), timePasses, feelTemperature],
      tick: [{ each: endureHour, isSettled }],
      end: staminaAfterwards(scene),
      ticks: scene.options.hours,
      reads: () => ["sta", ...storm.reads],
      reports: [...HARM, ...EXPOSURE_REPORTS, ...storm.reports, ...onlyIf(hasTemperature, "temperature")],
      headline: ["everCollapsed", "hoursToCollapse"],
      topics: [
        ...storm.topics,
        "exposure",
        ...oddsAndEvensTopics(scene),
        ...journeyTopics(scene),
        ...onlyIf(hasTemperature, "temperature"),
        ...onlyIf(isRolled(scene), "climate"),
      ],
    });
  },

  check(stage, { rules }) {
    const { environment } = stage;
    const lack = isRolled(stage)
      ? (missingTable(environment) ?? faultyTable({ environment, rules }))
      : environment.temperature === undefined &&
        !environment.water.includes("cold") &&
        "give `environment.temperature` (such as 95F), a `climate` and `season`, or cold `water`";
    return lack ? [{ path: [], message: `exposure needs a temperature: ${lack}` }] : [];
  },
};
