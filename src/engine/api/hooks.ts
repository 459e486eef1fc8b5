/**
 * All that a rule may change: 32-bit whole numbers, and lists of them that are replaced, never edited.
 * The engine copies and compares exactly what is declared, so nothing else may last from one step to the next.
 */
export type State = { readonly [key: string]: number | readonly number[] };

/** How the rules that share a hook become one function. They are called in the order that the ruleset lists them. */
export type Join =
  /** Calls each. */
  | "all"
  /** Adds up their numbers. */
  | "sum"
  /** True as soon as one is. */
  | "any"
  /** The first answer that is not `undefined`. */
  | "first"
  /** Each changes the first argument, and hands it to the next. */
  | "chain"
  /** Puts their lists end to end. */
  | "concat"
  /** The hooks are steps, and give a list of steps for the stage's plan. */
  | "steps";

/** A stage's hooks by name, each with the way that it is joined. A hook takes at most five arguments. */
export type Joins<Hooks> = { readonly [Name in keyof Hooks]: Join };

/** One rule of a stage, such as bleeding: when it is in force, what it remembers, and the hooks that it answers. */
export type StageRule<Hooks = object, S = unknown> = Partial<Hooks> & {
  /** Asked once for each cell, before any die is rolled. A rule that does not apply costs nothing. Left out: always. */
  applies?(scene: S): boolean;
  /** What it keeps on each character, with starting values. These come back when the stage ends. */
  readonly state?: State;
  /** What it keeps in `scene.state`, with starting values. */
  readonly sharedState?: State;
};

/** By the kind of stage, and then by name. */
export type StageRules = { readonly [kind: string]: { readonly [name: string]: StageRule } };

/** The hooks of the rules in force, each as one function, or as a list of steps. */
export type Joined<Hooks, J extends Joins<Hooks>> = {
  readonly [Name in keyof Hooks]: J[Name] extends "steps" ? readonly Hooks[Name][] : Hooks[Name];
};
