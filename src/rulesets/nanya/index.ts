import type { AnyStage, Ruleset } from "../../engine/api/ruleset.ts";
import type { Nanya } from "./characters.ts";
import {
  ATTRIBUTES,
  CHARACTER_SETTINGS,
  climatesVisited,
  isDead,
  mostLifePoints,
  rollClimates,
  rollLifePoints,
  STATE,
  TRAITS,
  WORLD,
} from "./characters.ts";
import { CLIMATE_ENVIRONMENT, CLIMATE_SETTINGS, CLIMATES, PER_KELVIN } from "./climates.ts";
import { SURVIVE, SURVIVE_SETTINGS } from "./survive.ts";
import { WEATHER } from "./weather.ts";

const KELVIN = { type: "world", scale: PER_KELVIN, unit: "K" } as const;

export const NANYA: Ruleset<Nanya> = {
  id: "nanya",
  title: "Nanya",
  credit: 'Rules from the "Planetary Climates" page of Nanya\'s wiki. Lethality is unofficial.',
  settings: { ...CHARACTER_SETTINGS, ...SURVIVE_SETTINGS, ...CLIMATE_SETTINGS },
  attributes: {
    lifePoints: { ...ATTRIBUTES.lifePoints, always: true, roll: rollLifePoints },
    climates: { ...ATTRIBUTES.climates, roll: rollClimates },
  },
  traits: TRAITS,
  catalogs: { climates: CLIMATES },
  environment: CLIMATE_ENVIRONMENT,
  state: STATE,
  world: WORLD,
  kit: (_sheet, table) => climatesVisited(table),
  stages: { survive: SURVIVE as AnyStage<Nanya>, weather: WEATHER },
  metrics: {
    standing: {
      type: "chance",
      role: "standing",
      label: "{who} is still alive",
      of: (traveller) => !isDead(traveller),
    },
    insane: { type: "chance", label: "{who} goes insane", of: ({ isInsane }) => isInsane === 1 },
    dead: { type: "chance", role: "dead", label: "{who} dies", of: isDead },
    "diedOf.insanity": {
      type: "chance",
      role: "causeOfDeath",
      cause: "insanity",
      label: "{who} dies of insanity",
      of: (traveller) => isDead(traveller) && traveller.isInsane === 1,
    },
    anyDead: { type: "any", role: "anyDead", label: "Someone of {who} dies", of: isDead },
    wiped: { type: "all", role: "wiped", label: "All of {who} die", of: isDead },
    deaths: { type: "count", role: "deaths", label: "Deaths among {who}", unit: "deaths", of: isDead },
    lifePoints: {
      type: "mean",
      role: "health",
      label: "{who}'s Life Points left",
      unit: "LP",
      of: ({ lifePoints }) => lifePoints,
      bounds: (sheet, scenario) => ({ ceiling: mostLifePoints(sheet, scenario) }),
    },
    hectonsToDeath: { type: "time", clock: "hecton", label: "Time until {who} dies", of: isDead },
    temperature: { ...KELVIN, label: "Temperature", of: (world: Nanya["world"]) => world.temperature },
    nightTemperature: { ...KELVIN, label: "Night temperature", of: (world: Nanya["world"]) => world.nightTemperature },
    treeHeight: { type: "world", label: "Tree height", unit: "m", of: (world) => world.treeHeight },
    heavyRain: { type: "world", label: "A spell of heavy rain", unit: "cm", of: (world) => world.heavyRain },
    lightRain: { type: "world", label: "A spell of light rain", unit: "cm", of: (world) => world.lightRain },
  },
};
