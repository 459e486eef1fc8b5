import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Character, Scene, WithState } from "../../../engine/api/scene.ts";
import type { Progress, Stage, Step } from "../../../engine/api/stage.ts";
import { AMOUNT, BONUS, DIE, onlyIf, section, TICKS } from "../../declare.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { isDead, isStanding, kill, suffer } from "../health.ts";
import { journeyTopics, staminaAfterwards } from "../journey.ts";
import { HARM } from "../metrics.ts";
import { because, oddsAndEvensTopics, passes } from "../rolls.ts";
import { awarenessOf, enterWater, isRoughWater, leaveWater } from "../water.ts";
import { batter, isOutInStorm, movementOf, stormBegins, stormOutdoors, testFlame } from "../weather.ts";
import { EXPOSURE_REPORTS, endureHarshHour } from "./exposure.ts";
import { withIllness } from "./illness.ts";

// Swimming and drowning (p. 66).

export const SWIM_SETTINGS = {
  ...section("swim", "p. 66", {
    surfacingDie: {
      ...DIE,
      default: "1d6",
      label: "Surfacing Roll",
      meaning: "The swimmer's die in the roll to surface.",
    },
    surfacingGmDie: {
      ...DIE,
      default: "1d4",
      label: "GM's Surfacing Roll",
      meaning: "The GM's die in the roll to surface.",
    },
    fastWaterSurfacing: { ...BONUS, default: -1, meaning: "On rolls to surface in fast water." },
    drowningChances: {
      type: "choice",
      choices: ["per-dive", "whole-swim"],
      default: "per-dive",
      basis: "reading",
      meaning: "The extra rolls that Awareness gives come back for each dive, or must last the whole swim.",
    },
    surfacingModifiers: {
      type: "choice",
      choices: ["named", "movement"],
      default: "named",
      basis: "reading",
      meaning: "Only the modifiers that name the roll to surface count on it, or MOV lost to the water counts as well.",
    },
    helplessCarried: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether someone who is down or collapsed as a swim starts is carried, and comes to no harm.",
    },
    helplessDrown: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether a swimmer who is down or collapsed in the water drowns.",
    },
    drowningDamage: {
      ...AMOUNT,
      basis: "house",
      page: undefined,
      label: "Drowning damage",
      meaning: "Damage in place of death by drowning.",
    },
  }),
  ...section("swim-yards", "p. 66", {
    diveLength: {
      type: "choice",
      choices: ["movement", "stamina"],
      default: "movement",
      basis: "reading",
      page: "pp. 46, 66",
      meaning: "A dive covers MOV yards, or STA times as many.",
    },
    leastDiveYards: {
      ...BONUS,
      min: 1,
      default: 1,
      basis: "assumed",
      unit: "yards",
      meaning: "A dive covers MOV yards, and at least this many.",
    },
  }),
  ...section("swim-conditions", "pp. 60, 66", {
    surfacingIsMovementTest: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether conditions that hinder Movement tests hinder the roll to surface.",
    },
  }),
  ...section("after-drowning", "p. 66", {
    afterNearDrowning: {
      type: "choice",
      choices: ["ashore", "swims-on"],
      default: "ashore",
      basis: "assumed",
      meaning:
        "A swimmer who is rescued, or takes damage in place of death, is out of the water or makes its other dives. Rescue by rope is itself assumed.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof SWIM_SETTINGS> {}
}

const SURFACING = "Surfacing Roll";

/** One roll to surface (p. 66). */
export function surfaces(swimmer: Person, scene: AnyScene): boolean {
  const { environment, rules, story } = scene;
  const { conditions, swim } = swimmer.sheet;
  const isHindered = rules.surfacingIsMovementTest && conditions.length > 0;
  if (isHindered && conditions.includes("stunned")) {
    story?.say(`${swimmer.name} is stunned, and so fails without a roll.`);
    return false;
  }
  const isRestrained = isHindered && conditions.includes("restrained");
  // One who is restrained has no Movement bonuses, but keeps its penalties.
  let bonus = because(story, SURFACING, isRestrained ? Math.min(0, swim) : swim, "own bonus");
  if (environment.water.includes("fast")) bonus += because(story, SURFACING, rules.fastWaterSurfacing, "fast water");
  if (rules.surfacingModifiers === "movement")
    bonus += because(story, SURFACING, 0 - Math.min(swimmer.mov, swimmer.movLost), "MOV lost");
  if (isRestrained) bonus += because(story, SURFACING, rules.restrainedMovement, "restrained");
  if (isHindered && conditions.includes("frightened"))
    bonus += because(story, SURFACING, rules.frightenedTests, "frightened");
  return passes(rules.surfacingDie, rules.surfacingGmDie, bonus, scene);
}

export function drown(swimmer: Person, scene: AnyScene): void {
  const { dice, rules, story } = scene;
  if (rules.drowningDamage !== undefined)
    suffer(swimmer, "half drowns", dice.total(rules.drowningDamage), "drowning", scene);
  else {
    story?.say(`${swimmer.name} drowns.`);
    kill(swimmer, "drowning", scene);
    story?.harmed(swimmer, 0, "drowning");
  }
}

const OPTIONS = {
  dives: { ...TICKS, meaning: "How many dives each swimmer makes; 1 without `yards`." },
  yards: {
    ...TICKS,
    unit: "yards",
    label: "Distance swum",
    meaning: "In place of `dives`: one dive for each MOV yards, rounded up.",
  },
  hours: { ...TICKS, default: 1, unit: "hours", meaning: "In cold water, the hours of exposure that come first." },
  rescues: {
    ...TICKS,
    default: 0,
    meaning: "How many drowning swimmers, in file order, a rope pulls out alive (assumed).",
  },
} as const;

/**
 * Swimmers are played one at a time, and the first three are the present swimmer's. They are in the water together, so
 * a storm runs down by the most dives that any made.
 */
const STATE = { divesLeft: 0, chancesLeft: 0, stormRoundsMet: 0, mostStormRoundsMet: 0, rescued: 0 };
const SWIMMER_STATE = { isCarried: 0 };

type Options = ValuesOf<typeof OPTIONS>;
type InWater = WithState<NinjaVsSamurai, typeof SWIMMER_STATE>;
type Swimmer = Character<InWater>;
type Swim = Scene<InWater, Options, typeof STATE>;

/** One who cannot move "must be carried" (p. 65), and takes no part (assumed). */
function takeUpHelpless({ cast, rules, story }: Swim): void {
  for (const each of cast) {
    if (isStanding(each) || isDead(each) || !rules.helplessCarried) continue;
    each.isCarried = 1;
    story?.say(`${each.name} is carried across.`);
  }
}

function isSwimming(swimmer: Swimmer): boolean {
  return swimmer.isCarried === 0 && !isDead(swimmer);
}

function ifSwimming(key: string, step: (swimmer: Person, swim: Swim) => void): Step<InWater, Swim> {
  return { key, each: (swimmer, swim) => (isSwimming(swimmer) ? step(swimmer, swim) : undefined) };
}

/** A storm goes on for a round with each dive (assumed). */
function weatherDive(swimmer: Person, swim: Swim): void {
  const { environment, state, world } = swim;
  if (!isOutInStorm(swim) || state.stormRoundsMet >= world.stormRounds) return;
  state.stormRoundsMet++;
  state.mostStormRoundsMet = Math.max(state.mostStormRoundsMet, state.stormRoundsMet);
  if (environment.storm === "tornadic") batter(swimmer, swim);
}

function runStormDown({ state, world }: Swim): void {
  world.stormRounds -= state.mostStormRoundsMet;
}

function divesFor(swimmer: Person, swim: Swim): number {
  const { dives = 1, yards } = swim.options;
  if (yards === undefined) return dives;
  const strokes = swim.rules.diveLength === "stamina" ? Math.max(1, swimmer.sta) : 1;
  return Math.ceil(yards / (strokes * Math.max(swim.rules.leastDiveYards, movementOf(swimmer, true, swim)))) | 0;
}

/** Surfacing after a dive (p. 66): each failed roll spends one of the chances that Awareness gave. */
function comesUp(swimmer: Person, swim: Swim): boolean {
  const { procedures, state, story } = swim;
  while (!procedures.surfaces(swimmer, swim)) {
    story?.say(`${swimmer.name} fails to surface, with ${counted(state.chancesLeft, "extra roll")} left from AWA.`);
    if (state.chancesLeft === 0) return false;
    state.chancesLeft--;
  }
  story?.say(`${swimmer.name} surfaces.`);
  return true;
}

function goUnder(swimmer: Person, swim: Swim): void {
  const { options, procedures, rules, state, story } = swim;
  if (state.rescued < options.rescues) {
    state.rescued++;
    story?.say(`A rope pulls ${swimmer.name} out alive.`);
  } else procedures.drown(swimmer, swim);
  if (rules.afterNearDrowning === "ashore" || isDead(swimmer)) state.divesLeft = 0;
}

/** One dive a call. */
function cross(swimmer: Swimmer, swim: Swim): Progress {
  const { rules, state, story } = swim;
  if (state.divesLeft === 0 && isSwimming(swimmer)) {
    state.divesLeft = divesFor(swimmer, swim);
    state.chancesLeft = awarenessOf(swimmer);
    story?.say(`${swimmer.name} has ${counted(state.divesLeft, "dive")} to make.`);
  }
  if (state.divesLeft > 0) {
    state.divesLeft--;
    story?.used(swimmer, "dive");
    if (!isStanding(swimmer)) story?.say(`${swimmer.name} is helpless in the water.`);
    if (isStanding(swimmer) ? !comesUp(swimmer, swim) : rules.helplessDrown) goUnder(swimmer, swim);
    if (rules.drowningChances === "per-dive") state.chancesLeft = awarenessOf(swimmer);
    weatherDive(swimmer, swim);
    if (state.divesLeft > 0 && !isDead(swimmer)) return "again";
  }
  state.divesLeft = state.chancesLeft = state.stormRoundsMet = 0;
  leaveWater(swimmer);
}

export const SWIM: Stage<InWater, Options, typeof STATE> = {
  meaning: "Dives, each ending in a roll to surface (p. 66).",
  options: OPTIONS,
  state: STATE,
  characterState: SWIMMER_STATE,
  clock: "hour",
  narrated: true,

  plan(swim) {
    const { cast, environment, options, rules } = swim;
    const isCold = environment.water.includes("cold");
    const byYards = options.yards !== undefined;
    const storm = stormOutdoors(swim);
    const meetStorm = Object.assign((now: Swim) => stormBegins(now.cast.filter(isSwimming), now), { key: "storm" });
    return withIllness<InWater, Swim>(swim, {
      begin: [
        takeUpHelpless,
        ...onlyIf<Step<InWater, Swim>>(isOutInStorm(swim), meetStorm, ifSwimming("flames", testFlame)),
        ...onlyIf(isRoughWater(swim), { key: "water", each: enterWater }),
      ],
      tick: [ifSwimming("cold", endureHarshHour)],
      end: [{ each: cross }, runStormDown, ...staminaAfterwards(swim)],
      ticks: isCold ? options.hours : 0,
      reads: () => [
        "awa",
        ...storm.reads,
        ...onlyIf(byYards || rules.surfacingModifiers === "movement", "mov"),
        ...onlyIf(isCold || (byYards && rules.diveLength === "stamina"), "sta"),
      ],
      reports: [...HARM, "drowned", "diedOf.drowning", ...EXPOSURE_REPORTS, ...storm.reports],
      headline: ["drowned"],
      topics: [
        ...storm.topics,
        "swim",
        "hazard",
        ...onlyIf(isRoughWater(swim), "water"),
        ...onlyIf(byYards, "swim-yards", ...onlyIf(environment.precipitation !== "none", "footing")),
        ...onlyIf(
          cast.some(({ sheet }) => sheet.conditions.length > 0),
          "swim-conditions",
        ),
        ...onlyIf(options.rescues > 0 || rules.drowningDamage, "after-drowning"),
        ...onlyIf(isCold, "exposure", ...oddsAndEvensTopics(swim), ...journeyTopics(swim)),
      ],
    });
  },

  check: ({ environment, options }) => [
    ...onlyIf(options.dives !== undefined && options.yards !== undefined, {
      path: ["yards"],
      message: "give `dives` or `yards`, not both",
    }),
    ...onlyIf(options.hours > OPTIONS.hours.default && !environment.water.includes("cold"), {
      path: ["hours"],
      message: "hours count only in `cold` water, whatever the temperature",
      warning: true,
    }),
  ],
};
