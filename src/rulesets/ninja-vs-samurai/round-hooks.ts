import type { Character, Game, Scene, WithState } from "../../engine/api/scene.ts";
import type { StageRule, Step } from "../../engine/api/stage.ts";
import type { NinjaVsSamurai } from "./game.ts";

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
