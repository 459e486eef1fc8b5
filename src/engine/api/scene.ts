import type { PlainRecord } from "../../common/plain.ts";
import type { Actor, Dice, OpposedRoll, Roll, Tie } from "../../dice/dice.ts";
import type { Joined, Joins } from "./hooks.ts";
import type { Named } from "./setup.ts";

/** The types of one game. A ruleset extends this with the members that it uses. */
export interface Game {
  /** A character's rolled attributes and the rest of its state. */
  state: object;
  /** Attributes and traits as written. */
  sheet: object;
  kit: unknown;
  rules: object;
  environment: object;
  world: object;
  procedures: object;
  /** The rules that its stages accept, by the kind of stage and then by name. */
  stageRules?: object;
}

/** A game as one stage or rule sees it, with the state that it keeps on each character. */
export type WithState<G extends Game, Own> = G & { state: Own };

/** One copy of a character in a trial. */
export type Character<G extends Game = Game> = G["state"] &
  Actor & {
    readonly id: string;
    readonly side: string;
    /** Its side's place in the scenario. */
    readonly sideIndex: number;
    readonly sheet: G["sheet"];
    readonly kit: G["kit"];
  };

/** A stage as the scenario wrote it. */
export interface StageSheet<G extends Game = Game, Options = Readonly<Record<string, unknown>>> extends Named {
  readonly kind: string;
  readonly position: number;
  readonly who: readonly string[];
  readonly options: Options;
  readonly environment: G["environment"];
  /** The keys of the environment that the stage itself gave. */
  readonly ownEnvironment: readonly string[];
}

/** The whole scenario, as it is before any die is rolled. */
export interface ResolvedScenario<G extends Game = Game> {
  readonly rules: G["rules"];
  readonly characters: readonly (Named & {
    readonly side: string;
    readonly count: number;
    readonly sheet: G["sheet"];
  })[];
  readonly stages: readonly StageSheet<G>[];
  /** The families of metrics marked `onRequest` that are wanted. */
  readonly requested: readonly string[];
}

/** What happened, as data: `{ kind: "attack", who: "Kanuki", target: "Thug", result: "hit" }`. */
export type StoryEvent = { readonly kind: string } & PlainRecord;

/**
 * Hears a trial. It is there only in a replay and while the account is taken, so write `scene.story?.say(...)`, which
 * otherwise costs nothing.
 */
export interface Story {
  /** False while the account is taken, when nobody reads the lines. */
  readonly isRead: boolean;
  /** One line. The rolls and modifiers since the last line are shown beside it. */
  say(text: string, event?: StoryEvent): void;
  /** An event that has no line of its own. */
  record(event: StoryEvent): void;
  /** A modifier and its cause. `to` is a roll's label, a roller's name, or the name of a sum such as "damage". */
  note(to: string, amount: number, cause: string): void;
  /** Names the two who make the next opposed roll. */
  between(first: string, second: string): void;
  /** What the last `roll`, `total` or `atMost` showed. */
  readonly lastTotal: number;

  // The account, and the reasons why something never happened, are counted from these five. They take ids.
  /** One use of a weapon, technique or action begins, or one go at a hazard. */
  used(who: Actor, what: string): void;
  /** `who` has just lost this much health, and may be down or dead. `by` struck the blow with `what`, or with `cause`. */
  harmed(who: Actor, amount: number, cause: string, by?: Actor, what?: string): void;
  /** The harm that this condition does later is credited to `by`. */
  inflicted(who: Actor, condition: string, by?: Actor): void;
  /** Something that nobody uses has come about, such as an outcome or the weather. */
  happened(what: string): void;
  /** Why something was passed over, as a clause: "a shot costs 3 STA, and it has 2". */
  unable(who: Actor | undefined, what: string, reason: string): void;
}

/** What a rule sees while a stage plays. */
export interface Scene<G extends Game = Game, Options = object, Own = object, Kit = unknown>
  extends StageSheet<G, Options> {
  readonly table: ResolvedScenario<G>;
  readonly rules: G["rules"];
  readonly procedures: G["procedures"];
  /** Those whom the stage touches, in file order. */
  readonly cast: readonly Character<G>[];
  /** All the scenario's characters, by `index`. */
  readonly everyone: readonly Character<G>[];
  enemiesOf(character: Character<G>): readonly Character<G>[];
  readonly dice: Dice;
  /** Prepares an opposed roll for `dice.wins`. */
  opposed(own: Roll, other: Roll, tie: Tie): OpposedRoll;
  /** Puts a choice to a character. Its written tactic answers, unless the solver is playing for its side. */
  choose<Option, About = void>(choice: Choice<G, Option, About, never>, chooser: Character<G>, about?: About): Option;
  /** Joins the hooks of those `stageRules` of this kind that apply here. Call it once, in the stage's `kit`. */
  join<Hooks, J extends Joins<Hooks>>(kind: string, joins: J): Joined<Hooks, J>;
  readonly story: Story | undefined;
  /** The stage's own state, fresh as it starts. */
  readonly state: Own;
  readonly world: G["world"];
  readonly kit: Kit;
  /** The tick being played, from 1; 0 before the first. */
  readonly now: number;
  /** Whether `now` is `tick` or later. The exact solver can reuse more of its work after this than after `now`. */
  reached(tick: number): boolean;
  /** True under the exact solver: a step with many rolls should then stop early and return `"again"`. */
  readonly stepwise: boolean;
  /** In the `end` of a contest, the side that won, if any did. */
  readonly winner: string | undefined;
}

/**
 * A decision that a rule leaves to a player, such as whom to attack. The rule declares it once, asks it with
 * `scene.choose`, and then pays for and carries out the answer. Neither function here may change any state.
 * `About` is what the chooser is responding to, such as its attacker.
 */
export interface Choice<G extends Game = Game, Option = unknown, About = void, S = Scene<G>> {
  /** A noun: "target", "potion". */
  readonly name: string;
  /** All that is legal now, with `undefined` for "none" where that is. The same state must give the same list. */
  options(chooser: Character<G>, scene: S, about: About): readonly Option[];
  /** The written tactic's answer, which is one of the options. An ordinary run calls nothing else. */
  tactic(chooser: Character<G>, scene: S, about: About): Option;
  /** An option in words. Left out: its `name`, or else the option itself. */
  label?(option: Option): string;
  /** The rule tells a replay what the tactic chose. Otherwise the engine does. */
  readonly narrated?: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: the engine answers the choices of every game alike
export type AnyChoice = Choice<any, unknown, unknown, any>;

/** Answers choices in place of the written tactics. It is asked amid a step, after every roll so far and before the next. */
export interface Decider {
  /** The dice that the rules are to roll, through which it may follow what they show. */
  watch?(dice: Dice): Dice;
  decidesFor(chooser: Character): boolean;
  /** The place of its answer among two or more options. */
  decide(options: readonly unknown[], choice: AnyChoice, chooser: Character): number;
}
