import type { Field, Fields, FieldType } from "../../engine/api/field.ts";
import { GAME_LIMITS } from "./limits.ts";

/**
 * Text that is more than text: a `formula`; `words`, which is a formula or a list of words; a `value`, which is a number, true, false or dice; or a `sheet`, which is
 * a map like a character in a scenario.
 */
export type Special = { readonly type: "text"; readonly holds: "formula" | "words" | "value" | "sheet" | "prose" };

const TEXT = { type: "text" } as const;
const FORMULA: Special = { type: "text", holds: "formula" };
const VALUE: Special = { type: "text", holds: "value" };
const PROSE: Special = { type: "text", holds: "prose" };
const SHEET: Special = { type: "text", holds: "sheet" };

const formula = (meaning: string): Field => ({ ...FORMULA, meaning });
const mapOf = (of: FieldType, meaning: string): Field => ({ type: "map", keys: TEXT, of, meaning });
const record = (fields: Fields, shorthand?: string): FieldType => ({ type: "record", fields, shorthand });
/** Besides its fields, it takes the game's own `arguments` as keys. */
const withArguments = (type: FieldType): FieldType => Object.assign(type, { takesArguments: true });
const flag = (meaning: string): Field => ({ type: "flag", meaning });
const names = (meaning: string): Field => ({ type: "list", of: TEXT, meaning });
const choice = (choices: readonly string[], meaning: string): Field => ({ type: "choice", choices, meaning });

const MEANING: Field = { ...PROSE, meaning: "A sentence for `list`, the form and reports." };

const QUANTITY: Fields = {
  default: {
    ...VALUE,
    meaning:
      "A number, true, false, dice or words; for an attribute, a formula too. Left out, every scenario must give a whole number.",
  },
  oneOf: { ...TEXT, meaning: "It is one word of this list under `words`, or of `conditions`." },
  listOf: { ...TEXT, meaning: "It is any number of such words. An argument may also be a list of `actions`." },
  dice: { type: "dice", meaning: "In place of `default`: dice that are rolled anew at each mention." },
  decimal: { type: "flag", meaning: "It may have a fraction, though its default has none." },
  label: { ...TEXT, meaning: "What reports call it. Left out, it is made from the name." },
  meaning: MEANING,
};

const SETTING = record(
  {
    ...QUANTITY,
    min: { type: "number", meaning: "The least that a scenario may give." },
    max: { type: "number", meaning: "The most that a scenario may give." },
    assumed: { type: "flag", meaning: "The game's text is silent on it, so reports list it among their assumptions." },
  },
  "default",
);

const ATTRIBUTE = record(
  {
    ...QUANTITY,
    min: formula("No outcome takes it below this."),
    max: formula("No outcome takes it above this, such as `start.hp`."),
    hidden: flag("Reports and replays leave it out."),
    aliases: names("Other keys and column headings that mean it."),
  },
  "default",
);

const COUNTER = record(
  {
    default: { ...VALUE, meaning: "The whole number that it starts at." },
    of: { ...choice(["side", "table"], "Whether each side has one, or all share it."), default: "side" },
    min: formula("No outcome takes it below this."),
    max: formula("No outcome takes it above this."),
    hidden: flag("Reports and replays leave it out."),
    label: QUANTITY.label,
    meaning: MEANING,
  },
  "default",
);

const CALL = withArguments(
  record(
    {
      use: { ...TEXT, required: true, meaning: "An action, or an argument that lists some." },
      when: formula("It is done only if this holds."),
      times: formula("How often it is done."),
    },
    "use",
  ),
);

const CHANGES: Fields = {
  set: mapOf(FORMULA, "Attributes, each with its new value."),
  lose: mapOf(FORMULA, "Attributes, each with what is taken from it: `target.hp: damage`. Below 0 counts as 0."),
  gain: mapOf(FORMULA, "Attributes, each with what is added to it. Below 0 counts as 0."),
  cure: { type: "list", of: TEXT, meaning: "Conditions that end." },
  inflict: { type: "list", of: TEXT, meaning: "Conditions that begin: `target.stunned` or `self.exposed`." },
  do: { type: "list", of: CALL, meaning: "Other actions that follow at once on the same target, with any arguments." },
};

const EFFECT: Fields = {
  rolls: mapOf(FORMULA, "Names, each with a formula that is rolled once, in order."),
  outcomes: mapOf(
    record({ when: formula("Left out, it always holds."), ...CHANGES }),
    "What may come of it, by name. The first whose `when` holds happens.",
  ),
  ...CHANGES,
};

export const TARGETS = ["enemy", "ally", "self", "enemies", "allies", "everyone", "others", "cause"] as const;
const EVENTS = [
  "startOfFight",
  "endOfFight",
  "startOfRound",
  "endOfRound",
  "startOfTurn",
  "endOfTurn",
  "down",
  "dead",
] as const;
export const EVENTS_ABOUT = ["rolled", "rolledAgainst", "losing", "lost", "gained"] as const;
export const WHOSE = ["self", "allies", "enemies", "others"] as const;
export const ENDINGS = [
  "startOfTurn",
  "endOfTurn",
  "endOfRound",
  "endOfFight",
  "source.startOfTurn",
  "source.endOfTurn",
  "source.endOfNextTurn",
] as const;

const EVENT = record(
  {
    event: choice(EVENTS, "An event that is about no roll or attribute."),
    rolled: { ...TEXT, meaning: "It has made the roll of this name, and the outcome is still open." },
    rolledAgainst: { ...TEXT, meaning: "The same, for a roll of which it is the target." },
    losing: { ...TEXT, meaning: "It is about to lose an `amount` of this attribute." },
    lost: { ...TEXT, meaning: "It has just lost an `amount` of this attribute." },
    gained: { ...TEXT, meaning: "It has just gained an `amount` of this attribute." },
  },
  "event",
);

const ENDS: Fields = {
  wins: formula("A side wins as soon as this holds for one of it."),
  loses: formula("A side is out as soon as this holds for one of it."),
};

export const ACTION_FIELDS: Fields = {
  meaning: MEANING,
  use: {
    ...TEXT,
    meaning: "Another action that it is made from. Its own keys replace that one's, but both `when` must hold.",
  },
  template: flag("Nobody has it as it stands. Abilities and other actions `use` it."),
  steps: names("Actions that are carried out in turn, each on a target of its own."),
  on: { ...EVENT, meaning: "Makes it a trigger, which is taken when this happens and not in a turn." },
  of: choice(WHOSE, "To whom the event must happen. Left out, it is the one who has the trigger."),
  forced: flag("The trigger is no choice. Unless it is a template, everyone has it."),
  target: choice(TARGETS, "Whom it is used on. An ally may be oneself. Left out, it is enemy, and for a trigger self."),
  upTo: formula("For several targets, the most that it reaches. Left out, it reaches all."),
  reachesDown: { type: "flag", meaning: "It may also be used on those who are down, but not on the dead." },
  when: formula("It is legal only when this holds."),
  cost: mapOf(FORMULA, "The actor's attributes, each with what it must have and then pays."),
  limit: {
    ...record(
      {
        perFight: formula("Uses in one fight."),
        perRound: formula("Uses in one round."),
        perTurn: formula("Uses in one turn. For a free action it is 1."),
      },
      "perFight",
    ),
    meaning: "How often each character may use it.",
  },
  takes: {
    type: "integer",
    min: 0,
    max: GAME_LIMITS.repeats,
    meaning: "How many of the turn's actions it uses up. Left out, it is 1. With 0 it is free.",
  },
  times: formula("How often it is carried out for one use, with the target chosen anew each time."),
  rollsPerTarget: mapOf(FORMULA, "As `rolls`, but after them, and anew for each of several targets."),
  ...EFFECT,
};

const ACTION = withArguments(record(ACTION_FIELDS, "steps"));

const CONDITION = record({
  meaning: MEANING,
  lasts: formula("For how many of its bearer's turns. Left out, it lasts until it is cured."),
  while: formula("It holds whenever this does, and is never inflicted or cured."),
  clock: { ...TEXT, default: "round", meaning: "What `lasts` and `effect` count, such as hour." },
  modifiers: mapOf(FORMULA, "Attributes and derived values, each with what is added to it meanwhile."),
  skipsTurn: { type: "flag", meaning: "Its bearer takes no actions." },
  effect: { ...record(EFFECT), meaning: "What happens to its bearer each round, as its turn starts." },
  until: choice(
    ENDINGS,
    "In place of `lasts`: the moment at which it ends, in its bearer's turn or in that of whoever inflicted it.",
  ),
  endsWhen: formula("It ends as soon as this holds, as in `source.down`."),
  immune: formula("It cannot be inflicted on one for whom this holds."),
  remembers: names("Arguments whose values it keeps from the action that inflicted it."),
  endOfTurn: { ...ACTION, meaning: "What happens to its bearer as each of its turns ends, such as a save." },
  triggers: mapOf(ACTION, "Forced triggers that its bearer has meanwhile, by name."),
  hidden: flag("Reports leave it out."),
});

const STAGE = record({
  meaning: MEANING,
  clock: { ...TEXT, meaning: "How often it happens, such as hour. Left out, it happens once." },
  lasts: {
    type: "integer",
    min: 0,
    max: GAME_LIMITS.ticks,
    default: 1,
    meaning: "With a clock of hours, how many, unless the scenario gives `hours`.",
  },
  options: mapOf(SETTING, "What a scenario may set for it, by name."),
  ...ENDS,
  ...EFFECT,
});

/** All that a game file may hold. Checking, the JSON Schema and the docs' table of keys follow from it. */
export const GAME_FORMAT: Fields = {
  $schema: { ...PROSE, meaning: "The JSON Schema that an editor checks this file with." },
  game: { ...TEXT, required: true, meaning: "A short id." },
  title: { ...TEXT, meaning: "What reports call the game." },
  credit: { ...PROSE, meaning: "A line for the foot of reports." },
  settings: mapOf(SETTING, "What a scenario may change under `rules`, by name."),
  attributes: { ...mapOf(ATTRIBUTE, "What every character has, by name."), required: true },
  words: mapOf({ type: "list", of: TEXT }, "Lists of words, such as the types of damage, by name."),
  counters: mapOf(COUNTER, "Whole numbers that a side or the whole table shares, by name."),
  arguments: mapOf(
    record(QUANTITY, "default"),
    "What an ability or an action may give to the action that it uses, by name.",
  ),
  derived: mapOf(
    FORMULA,
    "Names, each with a formula that is worked out at each mention. One may take values: `half(points)`.",
  ),
  tables: mapOf(
    { type: "map", keys: { type: "integer" }, of: { type: "integer" } },
    "Look-up tables, by name. Each row holds from its key up to the next.",
  ),
  down: formula(
    "When a character can neither act nor be attacked. Only a game with `wins` or `loses` may leave it out.",
  ),
  out: formula("When one who is down no longer keeps its side in the fight. Left out, that is at once."),
  ...ENDS,
  dead: formula("When a character is dead, and so down for good."),
  health: formula("What makes one character weaker than another. Left out, it is how far `down` is from holding."),
  initiative: {
    ...record(
      {
        roll: { ...formula("The highest goes first, and file order settles ties."), required: true },
        each: { type: "choice", choices: ["fight", "round"], default: "fight", meaning: "How often it is rolled." },
      },
      "roll",
    ),
    meaning: "The order of turns. Left out, it is file order.",
  },
  actionsPerTurn: formula("How many actions a turn has. Left out, it is 1."),
  actions: mapOf(ACTION, "What characters can do in a fight, by name."),
  conditions: mapOf(CONDITION, "States that a character can be in, by name."),
  stages: mapOf(STAGE, "What can happen outside a fight, by name, to each character who is not dead."),
  presets: mapOf(SHEET, "Ready-made characters, by name."),
};
