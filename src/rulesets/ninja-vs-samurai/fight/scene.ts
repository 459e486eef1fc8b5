import type { OpposedRoll, Reroll } from "../../../dice/dice.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Character, Game, Scene, WithState } from "../../../engine/api/scene.ts";
import type { Joined, StageRule } from "../../../engine/api/stage.ts";
import { INTERVAL, POINTS } from "../../declare.ts";
import type { NinjaVsSamurai, Person } from "../game.ts";
import { NONE } from "../state.ts";
import type { FIGHT_JOINS, FightHooks } from "./hooks.ts";

export const OPTIONS = {
  ambush: { type: "side", meaning: "The side that sneaks up on the others." },
  distance: { ...POINTS, default: 0, unit: "yards", meaning: "The gap between the sides at the start." },
  finishOff: { type: "side", meaning: "The side that kills those whom it fells." },
  retreat: {
    type: "map",
    keys: { type: "side" },
    of: { type: "share" },
    meaning: "For a side, the share of its arrived fighters that must be down for the rest to flee.",
  },
  arrives: {
    type: "map",
    keys: { type: "character" },
    of: INTERVAL,
    meaning: "For a character, the round in which it joins.",
  },
  maxRounds: { ...INTERVAL, default: 1000, unit: "rounds", meaning: "After this many rounds the fight is a timeout." },
} as const;

/** What a fight remembers between actions. */
export const FIGHT_STATE = {
  /** Whose turn it is; nobody's between rounds. */
  actor: NONE,
  staSpent: 0,
  hasAttacked: 0,
};

/** What it remembers of each fighter. */
export const FIGHTER_STATE = {
  defSpent: 0,
  /** Whose turn follows its own. */
  nextUp: NONE,
};

/** What a fight works out once. */
export interface FightKit {
  readonly hooks: Joined<FightHooks<NinjaVsSamurai, Fight>, typeof FIGHT_JOINS>;
  readonly attackRoll: OpposedRoll;
  readonly controlRoll: OpposedRoll;
  readonly controlTie: Reroll;
  /** For plugins, which import only types. */
  isFighting(character: Person): boolean;
}

export type Options = ValuesOf<typeof OPTIONS>;

// In these types, `Own` is the state that rules keep on each fighter, and `Shared` what they keep in `fight.state`.
export type InFight<Own = object> = WithState<NinjaVsSamurai, typeof FIGHTER_STATE & Own>;
export type Fighter<Own = object> = Character<InFight<Own>>;
export interface Fight<Own = object, Shared = object>
  extends Scene<InFight<Own>, Options, typeof FIGHT_STATE & Shared, FightKit> {}
type RuleOf<G extends Game, S> = StageRule<FightHooks<G, S>, S>;
export type FightRule<Own = object, Shared = object> = RuleOf<InFight<Own>, Fight<Own, Shared>>;

export function defLeft(fighter: Fighter): number {
  return fighter.def - fighter.defSpent;
}

/** Of the fighter whose turn it is. */
export function staLeft(actor: Fighter, { state }: Fight): number {
  return actor.sta - state.staSpent;
}
