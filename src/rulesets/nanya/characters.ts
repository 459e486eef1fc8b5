import type { Dice } from "../../dice/dice.ts";
import type { ValuesOf } from "../../engine/api/field.ts";
import type { Character, Game, ResolvedScenario } from "../../engine/api/scene.ts";
import { AMOUNT, BONUS, INTERVAL, MOST_POINTS, POINTS, section, TICKS } from "../declare.ts";
import type { InClimate } from "./climates.ts";
import { type CLIMATE_SETTINGS, CLIMATES } from "./climates.ts";

export const CHARACTER_SETTINGS = {
  ...section("rolled-life", "Planetary Climates", {
    lifePointsDie: {
      type: "dice",
      max: MOST_POINTS,
      default: "1d100/10+1d100/10+1d100/10+1d100/10+1d100/10",
      basis: "assumed",
      meaning: "Life Points at the first level, if left out: a tenth of each of five attributes, rounded down.",
    },
    leastLifePoints: { ...BONUS, min: 0, default: 1, basis: "assumed", meaning: "The least that this roll gives." },
    lifePointsPerLevel: {
      ...BONUS,
      min: 0,
      default: 10,
      basis: "assumed",
      page: undefined,
      meaning: "Each level L after the first adds this many Life Points, and L more.",
    },
  }),
  ...section("rolled-skills", "Planetary Climates", {
    knownClimates: {
      ...AMOUNT,
      default: "1d4",
      meaning:
        "How many climates a character knows if they are left out, before one more for each level after the first.",
    },
    skillDie: { ...AMOUNT, default: "1d100", basis: "assumed", meaning: "The skill percent in each of those." },
  }),
  ...section("survive", "Planetary Climates", {
    unknownClimateSkill: {
      ...POINTS,
      default: 0,
      basis: "assumed",
      meaning: "The skill percent in a climate that a character does not know.",
    },
  }),
};

export const ATTRIBUTES = {
  lifePoints: {
    type: "dice",
    min: 0,
    max: MOST_POINTS,
    label: "Life Points",
    unit: "LP",
    aliases: ["lp", "life", "hp", "health"],
    meaning: "At 0 or less it is dead. Left out, they are rolled for its level.",
  },
  climates: {
    type: "map",
    keys: { type: "entry", catalog: "climates" },
    of: { type: "dice", min: 0, max: TICKS.max },
    label: "Climate skill",
    unit: "%",
    meaning: "A skill percent for each climate that it knows. Left out, they are picked at random.",
  },
} as const;

export const TRAITS = {
  level: { ...INTERVAL, max: 1000, default: 1, meaning: "Adds to rolled Life Points and climates." },
} as const;

export const STATE = {
  /** Its skill in each of the climates that the scenario visits. */
  climates: [] as readonly number[],
  insanity: 0,
  isInsane: 0,
};

export const WORLD = { temperature: 0, nightTemperature: 0, treeHeight: 0, heavyRain: 0, lightRain: 0 };

/** The types of Nanya. */
export interface Nanya extends Game {
  state: typeof STATE & { lifePoints: number };
  sheet: ValuesOf<typeof ATTRIBUTES & typeof TRAITS>;
  /** The climates that the scenario visits. */
  kit: readonly string[];
  rules: ValuesOf<typeof CHARACTER_SETTINGS & typeof CLIMATE_SETTINGS>;
  environment: InClimate;
  world: typeof WORLD;
}

export type Traveller = Character<Nanya>;

export function isDead({ lifePoints }: Traveller): boolean {
  return lifePoints === 0;
}

export function climatesVisited({ stages }: ResolvedScenario<Nanya>): string[] {
  return [...new Set(stages.flatMap(({ kind, environment }) => (kind === "survive" && environment.climate?.id) || []))];
}

/** What a traveller starts with, if its die for Life Points shows `rolled`. */
function startingLifePoints({ level, lifePoints }: Nanya["sheet"], rules: Nanya["rules"], rolled: number): number {
  if (lifePoints !== undefined) return rolled;
  let total = Math.max(rules.leastLifePoints, rolled);
  for (let gained = 2; gained <= level; gained++) total += rules.lifePointsPerLevel + gained;
  return total;
}

export function mostLifePoints(sheet: Nanya["sheet"], { rules }: ResolvedScenario<Nanya>): number {
  return startingLifePoints(sheet, rules, (sheet.lifePoints ?? rules.lifePointsDie).max);
}

export function rollLifePoints(traveller: Traveller, dice: Dice, { rules }: ResolvedScenario<Nanya>): void {
  const { sheet } = traveller;
  traveller.lifePoints = startingLifePoints(sheet, rules, dice.total(sheet.lifePoints ?? rules.lifePointsDie));
}

/** Climates picked at random are drawn only for those visited: each is known by the share of the picks still unplaced. */
export function rollClimates(traveller: Traveller, dice: Dice, { rules }: ResolvedScenario<Nanya>): void {
  const { climates, level } = traveller.sheet;
  let unplaced = climates === undefined ? dice.total(rules.knownClimates) + level - 1 : 0;
  let candidates = Object.keys(CLIMATES.entries).length;
  traveller.climates = traveller.kit.map((climate) => {
    let skill = climates?.get(climate);
    if (
      unplaced > 0 &&
      Object.hasOwn(CLIMATES.entries, climate) &&
      dice.happens(Math.min(1, unplaced / candidates--))
    ) {
      unplaced--;
      skill = rules.skillDie;
    }
    return skill === undefined ? rules.unknownClimateSkill : dice.total(skill);
  });
}
