import type { Metric } from "../../engine/api/metric.ts";
import type { ResolvedScenario } from "../../engine/api/scene.ts";
import { PER_KELVIN } from "../nanya/climates.ts";
import type { Cause, NinjaVsSamurai, Person } from "./game.ts";
import { CAUSES } from "./game.ts";
import { hasOtherMaximum, healsIn, isCollapsed, isDead, isDown, isStanding } from "./health.ts";
import type { Sheet } from "./sheet.ts";

/** What every stage that can take or give HEA reports. */
export const HARM = ["standing", "down", "dead", "everDown", "anyDown", "anyDead", "wiped", "deaths", "hea"];

const OF_CAUSE: Partial<Record<Cause, string>> = { storm: "the storm", hurt: "an injury" };

function diedOf(cause: Cause): (character: Person) => boolean {
  const code = CAUSES.indexOf(cause) + 1;
  return (character) => character.diedOf === code;
}

function wasDown(character: Person): boolean {
  return character.everDown === 1;
}

/** Down, and not just since the start. */
function hasFallen(character: Person): boolean {
  return isDown(character) && wasDown(character);
}

/** The most Health that it can ever have. */
function mostHea(sheet: Sheet, scenario: ResolvedScenario<NinjaVsSamurai>): number {
  return Math.max(0, sheet.hea.max, hasOtherMaximum(sheet) && healsIn(scenario) ? sheet.maxHea.max : 0);
}

function isLost(character: Person): boolean {
  return isDead(character) || !(isStanding(character) || character.fled);
}

/** Each may cost all the Ki and Health that a character has, as a rest between two gives them back. */
function fightsIn({ stages }: ResolvedScenario<NinjaVsSamurai>): number {
  return stages.filter(({ kind }) => kind === "fight").length;
}

type Metrics = Record<string, Metric<NinjaVsSamurai>>;

const CAUSES_OF_DEATH: Metrics = Object.fromEntries(
  CAUSES.map((cause) => [
    `diedOf.${cause}`,
    {
      type: "chance",
      role: "causeOfDeath",
      cause,
      label: `{who} dies of ${OF_CAUSE[cause] ?? cause}`,
      of: diedOf(cause),
    },
  ]),
);

export const METRICS: Metrics = {
  standing: { type: "chance", role: "standing", label: "{who} is still standing", of: isStanding },
  down: { type: "chance", role: "down", label: "{who} is down", of: isDown },
  dead: { type: "chance", role: "dead", label: "{who} dies", of: isDead },
  drowned: { type: "chance", label: "{who} drowns", of: diedOf("drowning") },
  suffocated: { type: "chance", label: "{who} suffocates", of: diedOf("suffocation") },
  collapsed: { type: "chance", role: "collapsed", label: "{who} is left collapsed", of: isCollapsed },
  everCollapsed: {
    type: "chance",
    role: "everCollapsed",
    label: "{who} collapses",
    of: ({ everCollapsed }) => everCollapsed === 1,
  },
  fled: { type: "chance", role: "fled", label: "{who} flees the last fight", of: ({ fled }) => fled === 1 },
  lightOut: { type: "chance", label: "{who}'s light goes out", of: ({ lightOut }) => lightOut === 1 },
  everDown: { type: "chance", role: "everDown", label: "{who} goes down at some time", of: wasDown },
  wentDown: {
    type: "sum",
    isChanceOfStage: true,
    onRequest: true,
    always: true,
    label: "{who} goes down in this stage",
    of: ({ stagesDown }) => stagesDown,
  },
  ...CAUSES_OF_DEATH,
  anyDown: { type: "any", role: "anyDown", label: "Someone of {who} goes down", of: wasDown },
  anyDead: { type: "any", role: "anyDead", label: "Someone of {who} dies", of: isDead },
  wiped: { type: "all", role: "wiped", label: "None of {who} stands or gets away", of: isLost },
  deaths: { type: "count", role: "deaths", label: "Deaths among {who}", unit: "deaths", of: isDead },
  hea: {
    type: "mean",
    role: "health",
    label: "{who}'s Health left",
    unit: "HEA",
    of: ({ hea }) => hea,
    bounds: (sheet, scenario) => ({
      floor: Math.min(0, scenario.rules.deathAt + 1),
      ceiling: mostHea(sheet, scenario),
    }),
  },
  kiSpent: {
    type: "sum",
    label: "{who}'s Ki spent",
    unit: "Ki",
    of: ({ kiSpent }) => kiSpent,
    bounds: ({ ki, techniques }, scenario) => ({
      floor: 0,
      ceiling: techniques.length > 0 ? Math.max(0, ki.max) * fightsIn(scenario) : undefined,
    }),
  },
  damageDealt: {
    type: "sum",
    onRequest: true,
    label: "{who}'s damage dealt",
    unit: "HEA",
    of: ({ damageDealt }) => damageDealt,
    bounds: () => ({ floor: 0 }),
  },
  scars: {
    type: "sum",
    label: "{who}'s scars",
    unit: "scars",
    of: ({ scars }) => scars,
    bounds: (sheet, scenario) => {
      const woundings = fightsIn(scenario) + (hasOtherMaximum(sheet) ? 1 : 0);
      const mostLost = (mostHea(sheet, scenario) - Math.min(0, scenario.rules.deathAt)) * woundings;
      return { floor: 0, ceiling: Math.ceil(mostLost / scenario.rules.healthPerScar) };
    },
  },
  temperature: {
    type: "world",
    scale: PER_KELVIN,
    label: "Temperature",
    unit: "K",
    of: ({ temperature }) => temperature,
  },
  roundsToDown: { type: "time", clock: "round", label: "Time until {who} is down", of: hasFallen },
  hoursToCollapse: { type: "time", clock: "hour", label: "Time until {who} collapses", of: isCollapsed },
  hoursToDeath: { type: "time", clock: "hour", label: "Time until {who} dies", of: isDead },
};
