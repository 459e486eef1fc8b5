import type { Fields } from "./field.ts";
import type { State } from "./hooks.ts";
import type { Character, Game, ResolvedScenario, Scene, StageSheet } from "./scene.ts";
import type { Problem } from "./setup.ts";

/** A step that returns `"again"` is called again within the same tick. */
// biome-ignore lint/suspicious/noConfusingVoidType: most steps return nothing
export type Progress = "again" | undefined | void;

/** A piece of rule, for the whole scene or for each of the cast in turn. The exact solver merges states between steps. */
export type Step<G extends Game = Game, S = Scene<G>> = (
  | WholeStep<S>["play"]
  | { each(character: Character<G>, scene: S): Progress }
) & {
  /** Names its dice. Give one to a step that a plan has only sometimes, so that it shifts no other step's dice. */
  readonly key?: string;
  /** Of a step in `tick`: whether it has nothing more to do. When no step has, the engine skips to the last tick. */
  isSettled?(scene: S): boolean;
};

/** As a method, so that a step may ask for a scene with more state than the ruleset's own. */
interface WholeStep<S> {
  play(scene: S): Progress;
}

/** How one stage of one scenario is played: `begin`, then `tick` up to `ticks` times, then `end`. */
export interface Plan<G extends Game = Game, S = Scene<G>> {
  readonly begin?: readonly Step<G, S>[];
  readonly tick?: readonly Step<G, S>[];
  readonly end?: readonly Step<G, S>[];
  readonly ticks?: number;
  /** The attributes that it reads. The exact solver leaves the others unrolled until a rule uses them. Left out: all. */
  reads?(character: Character<G>): readonly string[];
  /** The families of metrics that it can affect. Left out: all. */
  readonly reports?: readonly string[];
  /** The families that answer the stage's question best. A contest's wins lead by themselves. */
  readonly headline?: readonly string[];
  /** The topics of the settings that it relies on. */
  readonly topics?: readonly string[];
  /** Whether no later tick can change anything that matters. Left out, each step of `tick` is asked. */
  isSettled?(scene: S): boolean;
  /** For a game file, which keeps its state apart while a stage plays: how the contest stands, as `judge` would say. */
  judge?(scene: S): number;
  /** Likewise, for a time metric's `of`: by character, the tick in which it came to hold plus 1, or 0. */
  firstTicks?(happened: unknown): Int32Array | undefined;
  /** Time that it took besides its ticks, read after `end`. */
  extraTime?(scene: S): number;
}

/** A kind of stage. */
export interface Stage<G extends Game = Game, Options = object, Own = object, Kit = unknown> {
  readonly meaning: string;
  readonly options?: Fields;
  /** What it remembers between steps, with starting values. */
  readonly state?: State;
  /** What it keeps on each character, with starting values. These come back when the stage ends. */
  readonly characterState?: State;
  /** What one tick is, in the singular: "round", "hour". Stages with the same clock add up. */
  readonly clock?: string;
  /**
   * Makes it a contest: whether this character keeps its side in it. Asked before each tick and after the last.
   * One side left wins, none is a draw, and more than one after the last tick is a timeout.
   */
  contends?(character: Character<G>): boolean;
  /** It may leave out `who` in a scenario with a contest. */
  readonly touchesEveryone?: boolean;
  /** It tells its own story. Otherwise a replay shows each step's rolls and changes of state. */
  readonly narrated?: boolean;
  /** Works out once what its rules would otherwise derive again and again; they find it in `scene.kit`. */
  kit?(scene: Omit<Scene<G, Options, Own>, "kit">): Kit;
  /** Called once for each cell, before any die is rolled. */
  plan(scene: Scene<G, Options, Own, Kit>): Plan<G, Scene<G, Options, Own, Kit>>;
  /** Faults that no single option shows. Paths start inside the stage: `["yards"]`. */
  check?(stage: StageSheet<G, Options>, table: ResolvedScenario<G>): Problem[];
}
