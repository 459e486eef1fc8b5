// The part of the game's types that plugins may rely on. The rest of the state is free to change.
import type { Character, Game, Scene, WithState } from "../../engine/api/scene.ts";
import type { StageRule } from "../../engine/api/stage.ts";
import type { Environment } from "./environment.ts";
import type { FightHooks } from "./fight/hooks.ts";
import type { Options } from "./fight/scene.ts";
import type { Procedures } from "./game.ts";
import type { RoundHooks } from "./round-hooks.ts";
import type { Rules } from "./settings/index.ts";
import type { ATTRIBUTES, Sheet } from "./sheet.ts";

/** `target` keeps the type that plugins were written against. Treat any other value as a tactic that you do not know. */
type PublicSheet = Omit<Sheet, "target"> & { readonly target: "weakest" | "strongest" | "first" | "random" };

export interface NinjaVsSamurai extends Game {
  state: { -readonly [Key in keyof typeof ATTRIBUTES]: number };
  sheet: PublicSheet;
  rules: Rules;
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
  Scene<WithState<NinjaVsSamurai, Own>, Options, Shared, FightKit>
>;
