// A game's rules, read and checked. They are lowered anew for each cast, which play/machine.ts sees to.

import { suggest } from "../../../common/suggest.ts";
import { quote } from "../../../common/text.ts";
import type {
  ActionDefinition,
  AttributeDefinition,
  Ends,
  GameDefinition,
  Located,
  LocatedText,
  Quantity,
  Row,
  Rows,
  StageDefinition,
} from "../definition.ts";
import { refuse } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { Action } from "./actions.ts";
import { Condition } from "./conditions.ts";
import type { Effect } from "./effects.ts";
import { effectOf } from "./effects.ts";
import type { Health } from "./health.ts";
import { healthOf } from "./health.ts";
import { ALONE, changesIn, defineNames, effectsIn } from "./names.ts";
import { fixedMeaning, isKept, Vocabulary } from "./quantities.ts";
import { actionOf } from "./read-action.ts";
import type { Meaning, Read } from "./scope.ts";
import { checkName, mentionsOf, Scope, TICK, withClock } from "./scope.ts";
import { partsNamedBy } from "./tactics.ts";

export interface StageRules {
  readonly clock?: string;
  readonly effect?: Effect;
  readonly wins?: Read;
  readonly loses?: Read;
}

/** What a scenario says of every stage. */
const COMMON_KEYS = ["name", "who", "environment", "if"];

export class Rulebook {
  readonly game: GameDefinition;
  /** A place for a fault of the game as a whole. */
  readonly top: Located;
  /** A condition that is never inflicted, to see whether it matters. */
  readonly inert: string | undefined;
  readonly vocabulary: Vocabulary;
  readonly scope = new Scope();
  readonly hasTriggers: boolean;
  /** The attributes and counters that some rule can raise, that some can lower, and both together. */
  readonly raised: ReadonlySet<string>;
  readonly lowered: ReadonlySet<string>;
  readonly changed: ReadonlySet<string>;
  readonly inflicted = new Set<string>();
  /** The keys that decide who is down, and how weak. */
  readonly vital: ReadonlySet<string>;
  readonly health: Health | undefined;
  readonly out: Read | undefined;
  readonly initiative: Read | undefined;
  readonly actionsPerTurn: Read | undefined;
  readonly conditions: ReadonlyMap<string, Condition>;
  readonly actions: ReadonlyMap<string, Row<ActionDefinition>>;
  /** Those that a character has unless its sheet says otherwise. */
  readonly usualActions: readonly string[];
  readonly stages = new Map<string, StageRules>();
  /** Names of actions, which are looked up when all have been read. */
  readonly references: (LocatedText & { readonly mayBeArgument?: boolean })[] = [];
  private readonly made = new Map<string, Action | undefined>();
  private readonly bounds = new Map<string, { min?: Read; max?: Read }>();

  constructor(game: GameDefinition, top: Located, inert?: string) {
    const { scope } = this;
    this.game = game;
    this.top = top;
    this.inert = inert;
    if (game.actions.length + game.stages.length === 0)
      refuse(top, "A game needs actions or stages, or nothing can happen in it.");
    if (!game.down && ![game, ...game.stages.map(({ value }) => value)].some(({ wins, loses }) => wins || loses))
      refuse(top, "A game file needs down, which says when a character is out of the fight, or else wins or loses.");
    this.vocabulary = new Vocabulary(game);
    this.hasTriggers =
      game.actions.some(({ value }) => value.on) ||
      game.conditions.some(({ value }) => value.triggers.length > 0 || value.endOfTurn);
    const named = (...verbs: Parameters<typeof changesIn>[1][]): Set<string> =>
      new Set(verbs.flatMap((verb) => changesIn(effectsIn(game), verb)).map(({ name }) => name));
    // An ability may cost any attribute that has a min of 0.
    const payable = this.hasAbilities
      ? game.attributes.filter(({ value }) => isKept(value) && value.min?.text === "0").map(({ name }) => name)
      : [];
    [this.raised, this.lowered] = [named("set", "gain"), new Set([...named("set", "lose", "cost"), ...payable])];
    const capped = game.attributes.filter(({ value: { max } }) =>
      max?.text
        .match(/(?<![\w.])[\p{L}_]\w*/gu)
        ?.some(
          (word) =>
            this.lowered.has(word) ||
            game.conditions.some(({ value }) => value.modifiers.some(({ name }) => name === word)),
        ),
    );
    this.lowered = new Set([...this.lowered, ...capped.map(({ name }) => name)]);
    this.changed = new Set([...this.raised, ...this.lowered]);
    this.actions = new Map(game.actions.map((row) => [row.name, row]));
    if (game.actions.length > 0) scope.define("round", () => TICK);
    defineNames(this);
    this.health = healthOf(game, scope);
    this.out = game.out && scope.read(game.out, ALONE);
    this.vital = mentionsOf(scope.meaningOf("down"), this.out, game.health && scope.read(game.health, { has: [] }));
    for (const row of [...game.attributes, ...game.counters]) this.boundsOf(row);
    this.initiative = game.initiative && scope.read(game.initiative.roll, { dice: true, label: "initiative" });
    this.actionsPerTurn =
      game.actionsPerTurn &&
      scope.read(game.actionsPerTurn, { noTarget: "It is worked out before the target is chosen." });
    const actions = game.actions.map(({ name }) => this.action(name));
    this.conditions = new Map(game.conditions.map((row) => [row.name, new Condition(row, this)]));
    this.usualActions = actions.filter(({ isTemplate, isForced }) => !isTemplate && !isForced).map(({ name }) => name);
    if (actions.length > 0) this.stages.set("fight", { clock: "round", ...this.endsOf(game, scope) });
    else if (game.wins || game.loses)
      refuse((game.wins ?? game.loses) as Located, "ends a fight, and the game has no actions. Put it in a stage.");
    for (const row of game.stages) this.stages.set(row.name, this.stageOf(row));
    const lists = game.arguments.filter(({ value }) => value.listOf === "actions").map(({ name }) => name);
    for (const each of this.references)
      if (!(each.mayBeArgument && lists.includes(each.text)))
        this.action(each.text, each, each.mayBeArgument ? lists : []);
    for (const action of actions) this.refuseCircles(action, (name, at) => this.action(name, at));
  }

  /** Whether a sheet may make actions of its own. */
  get hasAbilities(): boolean {
    return this.game.arguments.length > 0 || this.game.actions.some(({ value }) => value.template);
  }

  /** `others` are more names that could have been meant. */
  action(name: string, at: Located = this.top, others: readonly string[] = []): Action {
    const row = this.actions.get(name);
    if (!row)
      return refuse(
        at,
        `names ${quote(name)}, which is no action. ${suggest(name, [...others, ...this.actions.keys()])}`,
      );
    if (!this.made.has(name)) {
      this.made.set(name, undefined);
      this.made.set(
        name,
        actionOf(row, row.value.use === undefined ? undefined : this.action(row.value.use, row), this),
      );
    }
    return this.made.get(name) ?? refuse(row, "uses itself, by way of another action.");
  }

  /** An action that comes round to itself through its steps or `do` would never end. It also looks each name up. */
  refuseCircles(
    action: Action,
    find: (name: string, at: Located) => Action,
    chain: readonly Action[] = [],
    seen = { count: 0 },
  ): void {
    if (chain.includes(action))
      refuse(
        action,
        `never ends: ${[...chain.slice(chain.indexOf(action)), action].map(({ name }) => name).join(" > ")}.`,
      );
    if (chain.length > GAME_LIMITS.depth || ++seen.count > GAME_LIMITS.entries * 5)
      refuse(chain[0], "leads on to too many other actions. Simplify it.");
    const called = action.effect.outcomes.flatMap(({ calls }) => calls).filter(({ use }) => this.actions.has(use));
    const listed = called.flatMap(({ given }) => partsNamedBy({ ...action, steps: [], given }));
    const next = [
      ...[...partsNamedBy(action), ...listed].map((name) => find(name, action)),
      ...called.map(({ use }) => this.action(use)),
    ];
    for (const each of next) this.refuseCircles(each, find, [...chain, action], seen);
  }

  boundsOf({ name, value: { min, max } }: Row<AttributeDefinition>): { min?: Read; max?: Read } {
    const known = this.bounds.get(name) ?? { min: min && this.scope.read(min), max: max && this.scope.read(max) };
    this.bounds.set(name, known);
    return known;
  }

  /** The attributes whose `max` depends on this key. */
  cappedBy(key: string): Rows<AttributeDefinition> {
    return this.game.attributes.filter(
      (row) => row.name !== key && this.changed.has(row.name) && this.boundsOf(row).max?.mentions.has(key),
    );
  }

  /** Whether a change of this key can make someone fall or get up. */
  isVital(key: string): boolean {
    return this.vital.has(key) || this.cappedBy(key).some(({ name }) => this.vital.has(name));
  }

  private endsOf({ wins, loses }: Ends, scope: Scope): StageRules {
    return { wins: wins && scope.read(wins, { want: "truth" }), loses: loses && scope.read(loses, { want: "truth" }) };
  }

  /** A stage with no turns: its effect happens to each of the living, once or at each tick of its clock. */
  private stageOf(row: Row<StageDefinition>): StageRules {
    const { name, value } = row;
    const { clock } = value;
    const length = clock && `${clock}s`;
    checkName(name, row);
    if (name === "fight") refuse(row, 'cannot be called "fight", which is the stage that plays the actions.');
    if (!clock && value.lasts !== 1) refuse(row, "needs a clock, such as hour, for `lasts` to count.");
    if (!clock && (value.wins || value.loses)) refuse(row, "needs a clock, such as round, to be won or lost.");
    const scope = withClock(this.scope, clock);
    const option = (each: Row<Quantity>): Meaning =>
      fixedMeaning(each, `${each.name} of ${name}`, this.vocabulary, ({ kind, options }) =>
        kind === name ? options[each.name] : undefined,
      );
    if (length) scope.define(length, () => option({ ...row, name: length, value: {} }));
    for (const each of value.options) {
      checkName(each.name, each);
      if ([...COMMON_KEYS, length].includes(each.name))
        refuse(each, `is taken: the stage has ${quote(each.name)} already.`);
      scope.define(each.name, () => option(each), each);
    }
    return {
      clock,
      effect: effectOf(value, name, { book: this, scope, use: { has: ["scene"] }, isAimed: false }),
      ...this.endsOf(value, scope),
    };
  }
}
