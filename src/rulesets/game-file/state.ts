// What a game file keeps in the engine's state, and how the engine's objects look to it.
import type { Character, Game, Scene } from "../../engine/api/scene.ts";

export type Sheet = { readonly [key: string]: unknown };

/** The types that every game file shares. */
export interface FileGame extends Game {
  /** Attributes under their own names. The rest has a space in its key, which no attribute's name has. */
  state: { [key: string]: unknown };
  sheet: Sheet;
  rules: Sheet;
}

/** The outcome of a stage in which no step has been played. */
export const UNOPENED = -9;

export const STAGE_STATE = {
  outcome: UNOPENED,
  /** The columns whose home is the stage, one after another. */
  memory: [] as readonly number[],
  /** Where a step paused, and the locals that it still needs. */
  paused: [] as readonly number[],
};

export type Person = Character<FileGame>;
export type GameScene = Scene<FileGame, Sheet, typeof STAGE_STATE>;

export function numbersOf(holder: object): Record<string, number> {
  return holder as Record<string, number>;
}

export const startKey = (attribute: string): string => `start of ${attribute}`;
/** For a flag, a word or a counter: how far it is from where it started. */
export const changeKey = (name: string): string => `change in ${name}`;
export const conditionKey = (condition: string): string => `has ${condition}`;
/** What a condition keeps besides its duration: its "source", or an argument. */
export const detailKey = (condition: string, detail: string): string => `${detail} of ${condition}`;

/** These two follow from the rest of the state. They are kept so that nobody has to work them out again. */
export const STATUS = "its status";
export const HEALTH = "its health";
/** The bits of `STATUS`. The last two say that it has gone down at some time, and in this stage. To start down is not to go down. */
export const DOWN = 1;
export const DEAD = 2;
export const OUT = 4;
export const FELL = 8;
export const FELL_IN_STAGE = 16;
/** These are kept only if a scenario asks for their metrics. */
export const STAGES_DOWN = "stages down";
export const DAMAGE_DEALT = "damage dealt";
