import { counted } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import type { ValuesOf } from "../../engine/api/field.ts";
import { AMOUNT, BONUS, onlyIf, section } from "../declare.ts";
import type { AnyScene, Environment, Person, RoundRule, Rules } from "./game.ts";
import { PRECIPITATIONS, STORMS } from "./game.ts";
import { armorOf, isDead, suffer } from "./health.ts";
import { because, oddsAndEvensTopics } from "./rolls.ts";

// Storms, precipitation and flames (p. 66).

const DURATION = { ...AMOUNT, unit: "rounds" } as const;
const KINDS_OF_PRECIPITATION = { type: "list", of: { type: "choice", choices: PRECIPITATIONS } } as const;

export const WEATHER_SETTINGS = {
  ...section("storm", "p. 66", {
    lightStormRounds: {
      ...DURATION,
      label: "Light storm's rounds",
      default: "1d20*12",
      meaning: "How long a light storm lasts.",
    },
    mediumStormRounds: {
      ...DURATION,
      label: "Medium storm's rounds",
      default: "1d20*8",
      meaning: "How long a medium storm lasts.",
    },
    heavyStormRounds: {
      ...DURATION,
      label: "Heavy storm's rounds",
      default: "1d20*6",
      meaning: "How long a heavy storm lasts.",
    },
    tornadicStormRounds: {
      ...DURATION,
      label: "Tornadic storm's rounds",
      default: "1d20*2",
      meaning: "How long a tornadic storm lasts.",
    },
  }),
  ...section("storm-outdoors", "p. 66", {
    stormOutdoors: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning:
        "Whether a storm blows for a round with each dive of a swim, and blows itself out on those who start an exposure.",
    },
  }),
  ...section("tornado", "p. 66", {
    tornadoDamage: {
      ...AMOUNT,
      default: "1d20",
      label: "Tornado damage",
      meaning: "Each round, rolled for everyone alive.",
    },
    armorStopsStorm: {
      type: "flag",
      default: false,
      basis: "assumed",
      meaning: "Whether armour is taken off a tornado's damage.",
    },
  }),
  ...section("hail", "p. 66", {
    hailDamage: {
      ...AMOUNT,
      default: 1,
      label: "Hail damage",
      meaning: "To everyone, once, as a storm starts in hail.",
    },
    hailStorms: {
      type: "list",
      of: { type: "choice", choices: STORMS },
      default: ["heavy", "tornadic"],
      basis: "assumed",
      meaning: "The storms in which hail does damage.",
    },
  }),
  ...section("watching", "p. 66", {
    mediumStormAwareness: {
      ...BONUS,
      default: -1,
      meaning: "On Awareness tests in a medium storm, for those who see by a flame.",
    },
    heavyStormAwareness: { ...BONUS, default: -3, meaning: "On Awareness tests in a heavy storm." },
    tornadicStormAwareness: { ...BONUS, default: -4, meaning: "On Awareness tests in a tornadic storm." },
    rainAwareness: { ...BONUS, default: -1, basis: "assumed", meaning: "On Awareness tests in rain, snow or sleet." },
    hailAwareness: { ...BONUS, default: -2, meaning: "On Awareness tests in hail." },
    darkAwareness: {
      ...BONUS,
      default: -2,
      basis: "assumed",
      meaning: "On Awareness tests in the dark with no burning light.",
    },
  }),
  ...section("footing", "p. 66", {
    snowMovement: { ...BONUS, default: -1, meaning: "On MOV in snow, out of water." },
    sleetMovement: { ...BONUS, default: -1, meaning: "On MOV in sleet." },
    hailMovement: { ...BONUS, default: -1, meaning: "On MOV in hail." },
    slowsInWater: {
      ...KINDS_OF_PRECIPITATION,
      default: [],
      meaning: 'The precipitation whose MOV penalty applies in water too. The book gives each only "on the ground".',
    },
  }),
  ...section("flames", "p. 66", {
    heavyStormLanterns: {
      type: "choice",
      choices: ["half-roll", "all-roll"],
      default: "half-roll",
      basis: "reading",
      meaning: "In a heavy storm half of the lanterns, or all of them, go out on Odds & Evens.",
    },
    lanternsAtRisk: { type: "share", default: 0.5, meaning: "Under half-roll, the chance that a lantern has to roll." },
    dousesTorches: {
      ...KINDS_OF_PRECIPITATION,
      default: ["rain", "snow", "sleet"],
      basis: "assumed",
      meaning: "The precipitation that puts torches out on Odds & Evens.",
    },
    dousesLanterns: {
      ...KINDS_OF_PRECIPITATION,
      default: ["sleet"],
      meaning: "The precipitation that puts lanterns out on Odds & Evens.",
    },
    seesByFlame: {
      type: "choice",
      choices: ["always", "in-the-dark"],
      default: "always",
      basis: "assumed",
      meaning: "When someone with a burning light counts as seeing by it.",
    },
  }),
};
declare module "./game.ts" {
  interface Rules extends ValuesOf<typeof WEATHER_SETTINGS> {}
}

type Storm = Environment["storm"];

/** The storm that is blowing now in this stage (p. 66). Its effects end with it. */
export function stormOf({ environment, world }: AnyScene): Storm {
  return world.stormRounds > 0 ? environment.storm : "none";
}

function durationOf(storm: Storm, rules: Rules): Roll {
  if (storm === "light") return rules.lightStormRounds;
  if (storm === "medium") return rules.mediumStormRounds;
  return storm === "heavy" ? rules.heavyStormRounds : rules.tornadicStormRounds;
}

/** In `world.stormRounds`: a stage of hours or days came between. */
const LONG_OVER = -1;

/** A storm's duration is rolled once, and stages of the same storm share it. Says whether one began. */
function beginStorm({ dice, environment, ownEnvironment, rules, story, world }: AnyScene): boolean {
  const kind = STORMS.indexOf(environment.storm);
  const isAnother = world.stormRounds === LONG_OVER && ownEnvironment.includes("storm");
  if (world.storm === kind && !isAnother) {
    if (world.stormRounds === LONG_OVER) story?.unable(undefined, "storm", "it has blown over by then");
    return false;
  }
  world.storms++;
  world.storm = kind;
  world.stormRounds = dice.total(durationOf(environment.storm, rules));
  story?.say(`A ${environment.storm} storm begins, and will last ${counted(world.stormRounds, "round")}.`, {
    kind: "storm",
    rounds: world.stormRounds,
  });
  return true;
}

export function endStorm({ world }: AnyScene): void {
  if (world.storm !== 0) world.stormRounds = LONG_OVER;
}

export function stormAwareness(seesByFlame: boolean, scene: AnyScene): number {
  const storm = stormOf(scene);
  if (storm === "medium") return seesByFlame ? scene.rules.mediumStormAwareness : 0;
  if (storm === "heavy") return scene.rules.heavyStormAwareness;
  return storm === "tornadic" ? scene.rules.tornadicStormAwareness : 0;
}

export function spoilsShots(storm: Storm): boolean {
  return storm === "heavy" || storm === "tornadic";
}

/** Whether it can still make a difference how long the storm lasts. */
function durationMatters({ cast, environment, position, table }: AnyScene): boolean {
  return (
    environment.storm === "tornadic" ||
    (spoilsShots(environment.storm) && cast.some(({ kit }) => kit.bow !== undefined)) ||
    table.stages.some((later) => later.position > position && (later.kind === "fight" || later.kind === "wait"))
  );
}

function isStormOver({ world }: AnyScene): boolean {
  return world.stormRounds <= 0;
}

function hasStorm({ environment }: AnyScene): boolean {
  return environment.storm !== "none";
}

/** A storm (p. 66) begins with its stage. Hail hurts those who are out in it once, as a strong storm begins. */
export function stormBegins(outInIt: readonly Person[], scene: AnyScene): void {
  const { dice, environment, rules } = scene;
  if (!beginStorm(scene) || environment.precipitation !== "hail" || !rules.hailStorms.includes(environment.storm))
    return;
  for (const character of outInIt)
    if (!isDead(character)) suffer(character, "is pelted by hail", dice.total(rules.hailDamage), "storm", scene);
}

const storm: RoundRule = {
  applies: hasStorm,
  topics: () => ["storm"],
  atStart: (scene) => stormBegins(scene.cast, scene),
};

/** Reports name the assumptions about hail whenever it falls. */
const hail: RoundRule = {
  applies: ({ environment }) => environment.precipitation === "hail",
  topics: () => ["hail"],
};

/** One round of a tornado (p. 66), for one of the living. */
export function batter(character: Person, scene: AnyScene): void {
  const { dice, rules, story, world } = scene;
  if (world.stormRounds <= 0 || isDead(character)) return;
  const armor = rules.armorStopsStorm ? armorOf(character, rules) : 0;
  const damage = dice.total(rules.tornadoDamage) + because(story, "Tornado damage", 0 - armor, "armour");
  suffer(character, "is battered by the tornado", Math.max(0, damage), "storm", scene);
}

/** A tornado hurts everyone in every round that it blows. */
const tornado: RoundRule = {
  applies: ({ environment }) => environment.storm === "tornadic",
  topics: () => ["tornado"],

  endOfRound: { each: batter, isSettled: isStormOver },
};

function runStormDown({ story, world }: AnyScene): void {
  if (world.stormRounds > 0 && --world.stormRounds === 0) story?.say("The storm blows over.", { kind: "storm-ends" });
}

/** A storm runs down by one each round. */
const stormCountdown: RoundRule = {
  applies: (scene) => hasStorm(scene) && durationMatters(scene),
  endOfRound: Object.assign(runStormDown, { isSettled: isStormOver }),
};

/** A storm that has done all it can by round 1 is not counted down, which spares the exact solver many states. */
const spentStorm: RoundRule = {
  applies: (scene) => hasStorm(scene) && !durationMatters(scene),

  beforeFirstRound({ world }) {
    world.stormRounds = 0;
  },
};

/** Snow and sleet are "as rain" (p. 66). */
export function isAsRain({ environment: { precipitation } }: AnyScene): boolean {
  return precipitation === "rain" || precipitation === "snow" || precipitation === "sleet";
}

export function precipitationAwareness(scene: AnyScene): number {
  if (isAsRain(scene)) return scene.rules.rainAwareness;
  return scene.environment.precipitation === "hail" ? scene.rules.hailAwareness : 0;
}

function precipitationMovement({ environment: { precipitation }, rules }: AnyScene, inWater: boolean): number {
  if (inWater && !rules.slowsInWater.includes(precipitation)) return 0;
  if (precipitation === "snow") return rules.snowMovement;
  if (precipitation === "sleet") return rules.sleetMovement;
  return precipitation === "hail" ? rules.hailMovement : 0;
}

/** MOV after water and precipitation. */
export function movementOf(character: Person, inWater: boolean, scene: AnyScene): number {
  const { environment, story } = scene;
  return Math.max(
    0,
    because(story, "Movement", character.mov, "MOV") +
      because(story, "Movement", 0 - character.movLost, "water") +
      because(story, "Movement", precipitationMovement(scene, inWater), environment.precipitation),
  );
}

export function hasBurningLight(character: Person): boolean {
  return character.sheet.light !== "none" && !character.lightOut;
}

export function seesByFlame(character: Person, { environment, rules }: AnyScene): boolean {
  return hasBurningLight(character) && (environment.dark || rules.seesByFlame === "always");
}

function stormPutsOut(character: Person, scene: AnyScene): boolean {
  const { dice, procedures, rules, story, world } = scene;
  const storm = stormOf(scene);
  if (storm === "none" || character.stormMet === world.storms) return false;
  character.stormMet = world.storms;
  if (storm !== "heavy") return storm === "tornadic";
  if (character.sheet.light === "torch") return true;
  const atRisk = rules.heavyStormLanterns === "all-roll" || dice.happens(rules.lanternsAtRisk);
  story?.say(`The storm ${atRisk ? "threatens" : "spares"} ${character.name}'s lantern.`);
  return atRisk && procedures.goesBadly(character, scene);
}

function precipitationPutsOut(character: Person, scene: AnyScene): boolean {
  const { environment, procedures, rules } = scene;
  const douses = character.sheet.light === "torch" ? rules.dousesTorches : rules.dousesLanterns;
  return douses.includes(environment.precipitation) && procedures.goesBadly(character, scene);
}

export function testFlame(character: Person, scene: AnyScene): void {
  if (!hasBurningLight(character)) return;
  if (stormPutsOut(character, scene) || precipitationPutsOut(character, scene)) character.lightOut = 1;
  scene.story?.say(`${character.name}'s ${character.sheet.light} ${character.lightOut ? "goes out" : "stays alight"}.`);
}

/** Flames (p. 66) are tested once in each storm, and in each stage's precipitation. They stay out. */
const flames: RoundRule = {
  applies: ({ cast, environment: { precipitation, storm } }) =>
    (storm !== "none" || precipitation !== "none") && cast.some(({ sheet }) => sheet.light !== "none"),
  topics: (scene) => ["flames", ...oddsAndEvensTopics(scene)],
  atStart: { each: testFlame },
};

/** The weather (p. 66), in a fight or a wait. A storm begins before flames are tested, and hurts before it runs down. */
export const WEATHER_RULES = { storm, hail, tornado, stormCountdown, spentStorm, flames };

/** Whether a storm reaches those in this swim or exposure (assumed). */
export function isOutInStorm(scene: AnyScene): boolean {
  return hasStorm(scene) && scene.rules.stormOutdoors;
}

/** What a swim or an exposure adds to its plan in a storm. */
export function stormOutdoors(scene: AnyScene): { reads: string[]; reports: string[]; topics: string[] } {
  const inForce = Object.values(WEATHER_RULES).filter((rule) => isOutInStorm(scene) && rule.applies?.(scene));
  return {
    reads: onlyIf(inForce.includes(tornado) && scene.rules.soakPerDef > 0, "def"),
    reports: onlyIf(inForce.length > 0, "diedOf.storm", "lightOut"),
    topics: [...onlyIf(hasStorm(scene), "storm-outdoors"), ...inForce.flatMap((rule) => rule.topics?.(scene) ?? [])],
  };
}
