import type { OpposedRoll, Reroll } from "../../../dice/dice.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Joined, StageRule } from "../../../engine/api/hooks.ts";
import type { Character, Game, Scene, WithState } from "../../../engine/api/scene.ts";
import type { Step } from "../../../engine/api/stage.ts";
import { INTERVAL, POINTS } from "../../declare.ts";
import type { NinjaVsSamurai, Person, RoundHooks } from "../game.ts";
import { NONE, ROUND_JOINS } from "../game.ts";
import type { Weapon } from "../sheet.ts";

// What a fight's rules see, and the hooks through which they are called.

export const FIGHT_OPTIONS = {
  ambush: { type: "side", meaning: "The side that sneaks up on the others." },
  distance: { ...POINTS, default: 0, unit: "yards", meaning: "The gap between the sides at the start." },
  finishOff: { type: "side", meaning: "The side that kills those whom it fells." },
  retreat: {
    type: "map",
    keys: { type: "side" },
    of: { type: "share" },
    unit: "share down",
    meaning: "For a side, the share of its arrived fighters that must be down for the rest to flee.",
  },
  arrives: {
    type: "map",
    keys: { type: "character" },
    of: INTERVAL,
    unit: "round",
    meaning: "For a character, the round in which it joins.",
  },
  maxRounds: {
    ...INTERVAL,
    default: 1000,
    isLimit: true,
    unit: "rounds",
    meaning: "After this many rounds the fight is a timeout.",
  },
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

export type FightOptions = ValuesOf<typeof FIGHT_OPTIONS>;

// In these types, `Own` is the state that rules keep on each fighter, and `Shared` what they keep in `fight.state`.
export type InFight<Own = object> = WithState<NinjaVsSamurai, typeof FIGHTER_STATE & Own>;
export type Fighter<Own = object> = Character<InFight<Own>>;
export interface Fight<Own = object, Shared = object>
  extends Scene<InFight<Own>, FightOptions, typeof FIGHT_STATE & Shared, FightKit> {}
type RuleOf<G extends Game, S> = StageRule<FightHooks<G, S>, S>;
export type FightRule<Own = object, Shared = object> = RuleOf<InFight<Own>, Fight<Own, Shared>>;

export function defLeft(fighter: Fighter): number {
  return fighter.def - fighter.defSpent;
}

/** Of the fighter whose turn it is. */
export function staLeft(actor: Fighter, { state }: Fight): number {
  return actor.sta - state.staSpent;
}

/** The moments at which a fight calls on its rules, in the order that they come. `S` is the scene. */
export interface FightHooks<G extends Game, S> extends RoundHooks<G, S> {
  startOfRound: Step<G, S>;

  beforeControl(fight: S): void;
  /** A lower rank goes first, whatever the dice say. It is usually 0. */
  controlRank(fighter: Character<G>, fight: S): number;
  controlBonus(fighter: Character<G>, fight: S): number;
  afterControl(fight: S): void;

  losesTurn(fighter: Character<G>, fight: S): boolean;
  startOfTurn(fighter: Character<G>, fight: S): void;
  /** A target that leaves the fighter no choice. */
  forcedTarget(fighter: Character<G>, fight: S): Character<G> | undefined;
  /** Plays an action in place of a blow, if the rule has one, and says whether the turn may go on. */
  otherAction(fighter: Character<G>, target: Character<G>, fight: S): boolean | undefined;

  beforeAttack(attacker: Character<G>, target: Character<G>, weapon: Weapon | undefined, fight: S): void;
  /** Changes the STA that the attack uses. */
  attackCost(cost: number, attacker: Character<G>, fight: S): number;
  cannotReact(defender: Character<G>, fight: S): boolean;
  beforeReaction(defender: Character<G>, attacker: Character<G>, fight: S): void;
  actionBonus(attacker: Character<G>, defender: Character<G>, fight: S): number;
  reactionBonus(defender: Character<G>, attacker: Character<G>, fight: S): number;
  /** Says whether the attack hits, if the rule rolls for that in its own way. `bonus` is the two above, one less the other. */
  otherRoll(attacker: Character<G>, defender: Character<G>, bonus: number, fight: S): boolean | undefined;
  /** Changes a hit's damage before armour. */
  damage(damage: number, attacker: Character<G>, target: Character<G>, weapon: Weapon | undefined, fight: S): number;
  /** Changes what got past armour. */
  afterArmor(
    damage: number,
    attacker: Character<G>,
    target: Character<G>,
    weapon: Weapon | undefined,
    fight: S,
  ): number;
  /** The target has lost `damage` HEA, and may be down. */
  afterHit(attacker: Character<G>, target: Character<G>, damage: number, fight: S): void;
  /** Hit or miss. */
  afterAttack(attacker: Character<G>, target: Character<G>, fight: S): void;

  afterAction(fighter: Character<G>, target: Character<G>, fight: S): void;
  /** Also for one who lost the turn. */
  endOfTurn(fighter: Character<G>, fight: S): void;
  /** For everyone in the fight, standing or not, before DEF refills and `endOfRound` comes. */
  afterTurns(fighter: Character<G>, fight: S): void;
  /** For everyone in the fight, once it is decided. */
  atEnd(fighter: Character<G>, fight: S): void;
}

export const FIGHT_JOINS = {
  ...ROUND_JOINS,
  startOfRound: "steps",
  beforeControl: "all",
  controlRank: "sum",
  controlBonus: "sum",
  afterControl: "all",
  losesTurn: "any",
  startOfTurn: "all",
  forcedTarget: "first",
  otherAction: "first",
  beforeAttack: "all",
  attackCost: "chain",
  cannotReact: "any",
  beforeReaction: "all",
  actionBonus: "sum",
  reactionBonus: "sum",
  otherRoll: "first",
  damage: "chain",
  afterArmor: "chain",
  afterHit: "all",
  afterAttack: "all",
  afterAction: "all",
  endOfTurn: "all",
  afterTurns: "all",
  atEnd: "all",
} as const;
