import type { ATTRIBUTES } from "./sheet.ts";

/** The bits of `out`: the reasons that someone takes no part in a fight. */
export const DOWN = 1;
export const DEAD = 2;
export const COLLAPSED = 4;
export const FLEEING = 8;
export const NOT_ARRIVED = 16;

/** In place of a character's or a technique's index. */
export const NONE = -1;
export const EMPTY: readonly number[] = [];

/** What a character remembers besides its attributes, which hold their present values. */
export const STATE = {
  out: 0,
  everDown: 0,
  /** The cause's place in `CAUSES`, from 1. */
  diedOf: 0,
  /** It fled from the last fight that it was in. */
  fled: 0,
  kiSpent: 0,
  /** The severity. */
  bleeding: 0,
  lightOut: 0,
  /** The storm in which its flame was tested. */
  stormMet: 0,

  // Hardship.
  staLostToWeather: 0,
  staLostToWant: 0,
  /** On Action and Reaction Rolls. */
  hungerPenalty: 0,
  /** What illness has taken from each attribute of `HINDERED`. */
  lostToIllness: EMPTY,
  /** A stage's own notes on the character, which it clears as it ends. */
  notes: EMPTY,

  // Kept only where a later stage heals.
  fullHea: 0,
  fullKi: 0,
  fightWounds: 0,
  regained: 0,
  scars: 0,

  // In water.
  movLost: 0,
  awaLost: 0,

  // In a fight.
  defSpent: 0,
  /** Its unspent DEF is to be carried into the next Control Roll. */
  earnsLeftover: 0,
  carriedDef: 0,
  /** Whose turn follows its own. */
  nextUp: NONE,
  /** Its control technique, by its place in `techniques`. */
  stance: NONE,
  /** How long each of its techniques stays locked. */
  locks: EMPTY,
  /** The rounds left of each inflicted condition. */
  conditionTimers: EMPTY,
  /** The bits of those conditions, and of the ones that it is held in for this turn. */
  inflicted: 0,
  held: 0,
  paralysedFor: 0,
  /** Kept only while it bleeds. */
  hitThisRound: 0,
  yardsClosed: 0,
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
