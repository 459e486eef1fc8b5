// The part of the game's types that plugins may rely on. The rest of the state is free to change.

import type { ValuesOf } from "../../engine/api/field.ts";
import type { StageRule } from "../../engine/api/hooks.ts";
import type { Character, Game, Scene, WithState } from "../../engine/api/scene.ts";
import type { FightHooks, FightOptions } from "./fight/scene.ts";
import type { Environment, Procedures, RoundHooks } from "./game.ts";
import type { SETTINGS } from "./index.ts";
import type { ATTRIBUTES, Sheet } from "./sheet.ts";

export interface NinjaVsSamurai extends Game {
  state: { -readonly [Key in keyof typeof ATTRIBUTES]: number };
  sheet: Sheet;
  rules: ValuesOf<typeof SETTINGS>;
  environment: Environment;
  procedures: Procedures<this>;
  stageRules?: {
    // biome-ignore lint/suspicious/noExplicitAny: each rule has state of its own
    readonly fight?: { readonly [name: string]: FightRule<any, any> };
    readonly wait?: { readonly [name: string]: WaitRule };
  };
}

interface FightKit {
  /** Standing, arrived and not fled. */
  isFighting(character: Character<NinjaVsSamurai>): boolean;
}

type RuleOf<G extends Game, S> = StageRule<FightHooks<G, S>, S>;
type WaitRule = StageRule<RoundHooks<NinjaVsSamurai, Scene<NinjaVsSamurai>>, Scene<NinjaVsSamurai>>;

/** A rule of a fight. `Own` is what it adds to each character, and `Shared` its `sharedState`. */
export type FightRule<Own = object, Shared = object> = RuleOf<
  WithState<NinjaVsSamurai, Own>,
  Scene<WithState<NinjaVsSamurai, Own>, FightOptions, Shared, FightKit>
>;
