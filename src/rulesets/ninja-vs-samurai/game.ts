import type { ValuesOf } from "../../engine/api/field.ts";
import type { StageRule } from "../../engine/api/hooks.ts";
import type { Character, Game, Scene, WithState } from "../../engine/api/scene.ts";
import type { Step } from "../../engine/api/stage.ts";
import type { InClimate } from "../nanya/climates.ts";
import { CLIMATE_ENVIRONMENT, type CLIMATE_SETTINGS } from "../nanya/climates.ts";
import type { ATTRIBUTES, SHEET_SETTINGS, Sheet, Weapon } from "./sheet.ts";
import type { Technique } from "./sheet-techniques.ts";

// The types and the state that all the rules share.

/** In place of a character's or a technique's index. */
export const NONE = -1;
export const EMPTY: readonly number[] = [];

/** What a character remembers from stage to stage besides its attributes, which hold their present values. */
export const STATE = {
  /** Why it takes no part in a fight: see health.ts. */
  out: 0,
  /** It has gone down in play. To start down is not that. */
  everDown: 0,
  everCollapsed: 0,
  /** The cause's place in `CAUSES`, from 1. */
  diedOf: 0,
  /** It fled from the last fight that it was in. */
  fled: 0,
  kiSpent: 0,
  /** The severity. */
  bleeding: 0,
  /** By how many rounds the timed conditions that it started with have run down. */
  roundsRecovered: 0,
  lightOut: 0,
  /** The storm in which its flame was tested. */
  stormMet: 0,

  // Hardship.
  staLostToWeather: 0,
  staLostToWant: 0,
  /** On Action and Reaction Rolls. */
  hungerPenalty: 0,
  // See stages/deprivation.ts. Hours count from the start of the present deprivation, or of the next.
  wantDue: 0,
  wantDueAt: 0,
  wantIsThirst: 0,
  weakenedAt: 0,
  hoursWithoutWater: 0,
  hoursWithoutFood: 0,
  /** See stages/illness.ts. */
  illnesses: EMPTY,

  // Kept only where a later stage heals.
  fullHea: 0,
  fullKi: 0,
  fightWounds: 0,
  regained: 0,
  scars: 0,

  // Kept only where a formula asks.
  damageDealt: 0,
  stagesDown: 0,
  /** The last such stage's position, from 1. */
  lastDownIn: 0,

  // In water.
  movLost: 0,
  awaLost: 0,
};

export type CharacterState = typeof STATE & { -readonly [Key in keyof typeof ATTRIBUTES]: number };

export const WORLD = {
  /** Counts the storms begun. */
  storms: 0,
  /** The last one's place in `STORMS`. */
  storm: 0,
  stormRounds: 0,
  /** In the unit of `PER_KELVIN`. */
  temperature: 0,
};

export const STORMS = ["none", "light", "medium", "heavy", "tornadic"] as const;
export const PRECIPITATIONS = ["none", "rain", "snow", "sleet", "hail"] as const;

export const ENVIRONMENT = {
  storm: {
    type: "choice",
    choices: STORMS,
    default: "none",
    meaning: "The storm, for those who are out in it (p. 66).",
  },
  precipitation: {
    type: "choice",
    choices: PRECIPITATIONS,
    default: "none",
    meaning: "What falls from the sky (p. 66).",
  },
  dark: {
    type: "flag",
    default: false,
    label: "Darkness",
    meaning: "Hinders the Awareness of those with no burning light.",
  },
  water: {
    type: "list",
    of: { type: "choice", choices: ["calm", "deep", "fast", "cold"] },
    default: [],
    localTo: ["swim", "fight"],
    meaning: "The water of a swim or a fight (pp. 65-66). Its kinds add up.",
  },
  temperature: { type: "temperature", meaning: "For exposure, with its unit: 95F, 35C or 308K." },
  ...CLIMATE_ENVIRONMENT,
  night: { type: "flag", default: false, meaning: "Applies the climate's night drop to a rolled temperature." },
} as const;

export type Environment = Omit<ValuesOf<typeof ENVIRONMENT>, "climate"> & InClimate;

/** The settings. Each rule's file adds its own here, so that this file need import none of them. */
export interface Rules extends ValuesOf<typeof SHEET_SETTINGS>, ValuesOf<typeof CLIMATE_SETTINGS> {}

/** A technique that a character has. */
export type KnownTechnique = Technique & {
  readonly name: string;
  /** Its place in the kit's `techniques`. */
  readonly place: number;
};

/** A technique about to be declared. `target` is the other fighter in the attack, so for a reaction the attacker. */
export interface Declaration {
  readonly user: Person;
  readonly target: Person;
  readonly fight: AnyScene;
}

/** A technique's `when`, compiled. */
export interface WhenFormula {
  readonly names: readonly string[];
  readonly isAboutTarget: boolean;
  /** 1 or 0. */
  holds(declaration: Declaration): number;
}

/** One line of a sheet's list of techniques. */
export interface Priority {
  readonly technique: KnownTechnique;
  readonly when: WhenFormula | undefined;
}

/** A sheet, sorted the way that rules and tactics ask about it. */
export interface Kit {
  /** What it may use: each technique once. */
  readonly techniques: readonly KnownTechnique[];
  /** What it wants to use at each timing, in the order of the sheet's list, which may name a technique twice. */
  readonly priorities: Readonly<Record<Technique["timing"], readonly Priority[]>>;
  readonly blade: Weapon | undefined;
  readonly bow: Weapon | undefined;
  /** Whether any stage can give it HEA back. */
  readonly heals: boolean;
}

export const CAUSES = [
  "blows",
  "bleeding",
  "storm",
  "drowning",
  "exposure",
  "thirst",
  "hunger",
  "suffocation",
  "illness",
  "hurt",
] as const;

export type Cause = (typeof CAUSES)[number];

/** The rules that a plugin may replace one by one. */
export interface Procedures<G extends Game> {
  /** Takes HEA, and knocks out or kills. */
  wound(character: Character<G>, damage: number, cause: Cause, scene: Scene<G>): void;
  /** Odds & Evens. */
  goesBadly(character: Character<G>, scene: Scene<G>): boolean;
  /** The standing enemy to attack next, if there is one. */
  pickTarget(attacker: Character<G>, scene: Scene<G>): Character<G> | undefined;
  /** Whether an attack beats a reaction. `bonus` is the attacker's modifiers less the defender's. */
  hits(attacker: Character<G>, defender: Character<G>, bonus: number, scene: Scene<G>): boolean;
  /** What a hit of this much damage deals after armour. */
  pastArmor(attacker: Character<G>, defender: Character<G>, damage: number, scene: Scene<G>): number;
  /** Takes one who is still fighting out of the fight, to count as `fled`. */
  flee(character: Character<G>, scene: Scene<G>): void;
  /** One roll to surface. */
  surfaces(swimmer: Character<G>, scene: Scene<G>): boolean;
  /** What happens to a swimmer whose rolls have all failed, and whom nobody rescues. */
  drown(swimmer: Character<G>, scene: Scene<G>): void;
  /** What happens to someone whom heat or cold overcomes. */
  collapse(character: Character<G>, scene: Scene<G>): void;
}

/** The types of Ninja vs. Samurai. */
export interface NinjaVsSamurai extends Game {
  state: CharacterState;
  sheet: Sheet;
  kit: Kit;
  rules: Rules;
  environment: Environment;
  world: typeof WORLD;
  procedures: Procedures<NinjaVsSamurai>;
}

export type Person = Character<NinjaVsSamurai>;
export type AnyScene = Scene<NinjaVsSamurai>;

/** The hooks of any stage that is played in rounds: a fight, or a wait. `S` is the scene. */
export interface RoundHooks<G extends Game, S> {
  /** The attributes of this character that the rule reads, and so needs rolled. */
  reads(character: Character<G>, scene: S): readonly string[];
  /** The topics of the settings that the rule relies on. */
  topics(scene: S): readonly string[];
  atStart: Step<G, S>;
  /** After every rule's `atStart`. */
  beforeFirstRound: Step<G, S>;
  endOfRound: Step<G, S>;
}

export const ROUND_JOINS = {
  reads: "concat",
  topics: "concat",
  atStart: "steps",
  beforeFirstRound: "steps",
  endOfRound: "steps",
} as const;

type RuleOf<G extends Game> = StageRule<RoundHooks<G, Scene<G>>, Scene<G>>;

/** A rule of both fights and waits. `Own` is the state that it keeps on each character. */
export type RoundRule<Own = object> = RuleOf<WithState<NinjaVsSamurai, Own>>;
