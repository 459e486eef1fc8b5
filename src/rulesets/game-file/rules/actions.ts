// What an action is, when it is legal and what it costs. Games, abilities and conditions all make theirs here.

import { InputError } from "../../../common/input-error.ts";
import { suggest } from "../../../common/suggest.ts";
import { grouped, quote } from "../../../common/text.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { ActionDefinition, EffectDefinition, Located, LocatedText, Quantity, Row, Rows } from "../definition.ts";
import { refuse } from "../definition.ts";
import { EVENTS_ABOUT, type TARGETS, type WHOSE } from "../format.ts";
import { GAME_LIMITS } from "../limits.ts";
import { unable } from "../play/narration.ts";
import type { Change, Site } from "./changes.ts";
import { applyChanges, attributeChange } from "./changes.ts";
import type { Effect, Rolls } from "./effects.ts";
import { effectOf, rollsOf } from "./effects.ts";
import { effectsIn } from "./names.ts";
import { isFlag, listIn } from "./quantities.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Binding, Frame, Read, Surrounding, Use } from "./scope.ts";
import { needs, Scope } from "./scope.ts";

/** The arguments that something gives: each a formula, or the names of actions. */
export type Given = ReadonlyMap<string, Read | readonly string[]>;
export type Span = "perFight" | "perRound" | "perTurn";

export interface Action extends Located {
  readonly name: string;
  readonly isTemplate: boolean;
  /** Of a trigger, such as "down" or "losing hp". */
  readonly event?: string;
  readonly of: (typeof WHOSE)[number];
  readonly isForced: boolean;
  readonly target: (typeof TARGETS)[number];
  readonly reachesDown: boolean;
  readonly takes: number;
  readonly upTo?: Read;
  readonly times?: (frame: Frame) => Term;
  readonly whens: readonly Read[];
  readonly costs: readonly Change[];
  readonly limits: { readonly [Each in Span]?: Read };
  readonly given: Given;
  readonly steps: readonly string[];
  /** The rolls that several targets share. */
  readonly shared: Rolls;
  readonly effect: Effect;
}

const BEFORE_TARGET = "It is worked out before the target is chosen.";
const SHARED = "The targets share these rolls. Put one that is about each under rollsPerTarget.";

export const isOnSeveral = ({ target }: Pick<Action, "target">): boolean =>
  ["enemies", "allies", "everyone", "others"].includes(target);
export const isOnEnemies = ({ target }: Action): boolean => ["enemy", "enemies", "everyone", "others"].includes(target);
export const isRestricted = ({ whens, costs, limits }: Action): boolean =>
  whens.length + costs.length + Object.keys(limits).length > 0;
export const readsIn = (given: Given): Read[] => [...given.values()].filter((each) => "tree" in each);

/** How often something happens within one turn. */
export function repeats(count: Term, { text, path, place }: LocatedText): Term {
  const checked = (times: number): number => {
    if (times <= GAME_LIMITS.repeats) return times;
    throw new InputError(
      `The formula ${quote(text)} of ${path} comes to ${times}, and the limit is ${grouped(GAME_LIMITS.repeats)}.`,
      place,
    );
  };
  return (ir.constantIn(count) ?? Infinity) <= GAME_LIMITS.repeats ? count : ir.apply(checked, count);
}

export function givenOf(rows: Rows<LocatedText>, { book, scope, use }: Site): Given {
  return new Map(
    rows.map(({ name, value }): [string, Read | string[]] => {
      const quantity = book.game.arguments.find((row) => row.name === name)?.value as Quantity;
      if (quantity.listOf === "actions") return [name, value.text.split(" + ").filter((each) => each !== "none")];
      const dice = book.scope.meaningOf(name).isDice;
      return [
        name,
        scope.read(value, {
          ...use,
          dice,
          label: name,
          words: listIn(quantity) ?? null,
          want: isFlag(quantity) ? "truth" : undefined,
        }),
      ];
    }),
  );
}

/** An argument's formula is worked out at each mention, as it stood where it was `written`. */
export function withGiven(frame: Frame, given: Given, written = frame): Frame {
  const find = (name: string): Action => frame.tactics?.actionNamed(name) ?? frame.machine.book.action(name);
  const bindings = [...given].map(([name, each]): [string, Binding] => [
    name,
    "tree" in each
      ? { value: (diceOnly) => each.value({ ...written, diceOnly }) }
      : { value: () => ir.ZERO, actions: each.map(find) },
  ]);
  return given.size > 0 ? { ...frame, names: new Map([...frame.names, ...bindings]) } : frame;
}

export function withoutArguments(frame: Frame): Frame {
  const { arguments: declared } = frame.machine.book.game;
  return { ...frame, names: new Map([...frame.names].filter(([id]) => !declared.some(({ name }) => name === id))) };
}

function eventOf({ value: { on }, ...at }: Row<Partial<ActionDefinition>>, { game }: Rulebook): string | undefined {
  if (!on) return undefined;
  const kinds = EVENTS_ABOUT.filter((kind) => on[kind] !== undefined);
  if (kinds.length + Number(on.event !== undefined) !== 1)
    refuse(at, "needs one event under `on`, such as down or { losing: hp }.");
  const [kind] = kinds;
  if (!kind) return on.event;
  const isOfRoll = kind.startsWith("rolled");
  const rolls = effectsIn(game).flatMap((effect) => [
    ...effect.rolls,
    ...((effect as ActionDefinition).rollsPerTarget ?? []),
  ]);
  const known = (isOfRoll ? rolls : [...game.attributes, ...game.counters]).map(({ name }) => name);
  const name = on[kind] as string;
  if (!known.includes(name))
    refuse(at, `waits for ${quote(name)}, which is no ${isOfRoll ? "roll" : "attribute"}. ${suggest(name, known)}`);
  return `${kind} ${name}`;
}

const NO_EFFECT: EffectDefinition = {
  rolls: [],
  outcomes: [],
  set: [],
  lose: [],
  gain: [],
  cure: [],
  inflict: [],
  do: [],
};

/** An action as written, over the one that it uses. A condition's trigger also `has` a source. */
export function actionOf(
  row: Row<Partial<ActionDefinition>>,
  base: Action | undefined,
  book: Rulebook,
  has: readonly Surrounding[] = [],
): Action {
  const { name, value, path, place } = row;
  const { rollsPerTarget = [], limit = {} } = value;
  const scope = book.scope;
  const event = eventOf(row, book) ?? base?.event;
  const target = value.target ?? base?.target ?? (event ? "self" : "enemy");
  if (!event && (value.of || value.forced || target === "cause"))
    refuse(row, "needs `on`, as only a trigger has a cause, `of` or `forced`.");
  const stray = value.upTo ?? rollsPerTarget[0];
  if (stray && !isOnSeveral({ target }))
    refuse(stray, "is for an action whose target is enemies, allies, others or everyone.");
  const before: Use = { has: ["scene", ...has, ...(event ? (["cause"] as const) : [])], noTarget: BEFORE_TARGET };
  const use: Use = { has: [...(before.has ?? []), "target"] };
  const [kind, about] = event?.split(" ") ?? [];
  const changeable = kind === "losing" ? "amount" : kind?.startsWith("rolled") ? `cause.${about}` : undefined;
  const site: Site = { book, scope, use, isAimed: target !== "self", changeable };
  const isForced = value.forced ?? base?.isForced ?? false;
  const takes = value.takes ?? base?.takes ?? 1;

  const written = { ...NO_EFFECT, ...value };
  const hasEffect = [...Object.keys(NO_EFFECT), "rollsPerTarget"].some(
    (key) => (value[key as keyof EffectDefinition]?.length ?? 0) > 0,
  );
  let { shared, effect } = base ?? {};
  if (hasEffect || !shared || !effect) {
    const inner = new Scope(scope);
    shared = rollsOf(isOnSeveral({ target }) ? written.rolls : [], inner, { ...before, noTarget: SHARED });
    effect = effectOf(isOnSeveral({ target }) ? { ...written, rolls: rollsPerTarget } : written, name, {
      ...site,
      scope: inner,
    });
  }
  const touches = effect.outcomes.some(
    ({ changes, calls }) => calls.length > 0 || changes.some(({ who }) => who === "target"),
  );
  const ownLoss = [written, ...written.outcomes.map((each) => each.value)]
    .flatMap(({ lose }) => lose)
    .find((each) => book.vital.has(each.name));
  if (site.isAimed && !touches && ownLoss)
    refuse(
      ownLoss,
      `hurts the actor, and nothing happens to the target. Write target.${ownLoss.name}, or self.${ownLoss.name} if that is meant.`,
    );

  const costs = (value.cost ?? []).map((each) => attributeChange("lose", each, { ...site, use: before }));
  const own = Object.entries(limit).flatMap(([span, most]) =>
    typeof most === "object" ? [[span, scope.read(most, before)]] : [],
  );
  const limits = { ...base?.limits, ...Object.fromEntries(own) };
  if (takes === 0 && !event) limits.perTurn ??= scope.read({ path, place, text: "1" });
  const { times: howOften } = value;
  const times = howOften && scope.read(howOften, { ...before, dice: true });
  return {
    name,
    path,
    place,
    isTemplate: value.template ?? false,
    event,
    of: value.of ?? base?.of ?? "self",
    isForced,
    target,
    reachesDown: value.reachesDown ?? base?.reachesDown ?? false,
    takes,
    upTo: value.upTo ? scope.read(value.upTo, { ...before, dice: true }) : base?.upTo,
    times: times ? (frame) => repeats(times.value(frame), howOften) : base?.times,
    whens: [
      ...(base?.whens ?? []),
      ...(value.when ? [scope.read(value.when, { ...use, want: "truth", dice: isForced && target === "self" })] : []),
    ],
    costs: [...(base?.costs ?? []).filter((cost) => !costs.some((each) => each.name === cost.name)), ...costs],
    limits,
    given: new Map([...(base?.given ?? []), ...givenOf(value.given ?? [], site)]),
    steps: value.steps?.length ? value.steps.map(({ text }) => text) : (base?.steps ?? []),
    shared,
    effect,
  };
}

/** Where a character counts its uses. A trigger's count for a turn is for anyone's turn. */
export function usesOf({ machine }: Frame, { name, event }: Action, span: Span): ir.Column {
  return machine.counter(`${name} ${span}`, span === "perTurn" && event ? "perAnyTurn" : span);
}

const limitsOf = ({ limits }: Action): [Span, Read][] => Object.entries(limits) as [Span, Read][];
const isAboutTarget = ({ mentions }: Read): boolean => mentions.has(needs("target")) || mentions.has(needs("argument"));
const canPay = (frame: Frame, cost: Change): Term => ir.op(cost.present?.(frame) ?? ir.ZERO, ">=", cost.amount(frame));

/** Whether its cost, its limits and any `when` that is not about the target allow it. */
export function isAllowed(frame: Frame, action: Action): Term {
  return ir.and(
    ...action.costs.map((cost) => () => canPay(frame, cost)),
    ...limitsOf(action).map(
      ([span, most]) =>
        () =>
          ir.op(ir.load(usesOf(frame, action, span), frame.actor), "<", most.value(frame)),
    ),
    ...action.whens.filter((when) => !isAboutTarget(when)).map((when) => () => when.value(frame)),
  );
}

/** Whether the rest of its `when` holds for the frame's target. */
export function isFor(frame: Frame, action: Action): Term {
  return ir.and(...action.whens.filter(isAboutTarget).map((when) => () => when.value(frame)));
}

/** Tells the account of a cost that cannot be paid. */
export function tellIfUnpaid(frame: Frame, action: Action): Code {
  return action.costs.map((cost) => {
    const reason = (due: number, has: number): string => `it costs ${due} ${cost.label}, and it has ${has}`;
    return ir.narrated(
      ir.when(
        ir.not(canPay(frame, cost)),
        unable(frame, action.name, reason, cost.amount(frame), cost.present?.(frame) ?? ir.ZERO),
      ),
    );
  });
}

export function pay(frame: Frame, action: Action): Code {
  const code: Code[] = [];
  const amounts = action.costs.map((cost) => ir.held(cost.amount(frame), code));
  const { attributes } = frame.machine.book.game;
  const shown = action.costs.map(
    ({ name, label }, at) =>
      !attributes.some((row) => row.name === name && row.value.hidden) &&
      ir.tell(({ scene }, due) => scene.story?.note("cost", due, label), amounts[at]),
  );
  // A cost is no loss, so it sets off no trigger, and a replay shows it beside the action's line.
  const paid =
    action.costs.length > 0 &&
    applyChanges(
      { ...frame, what: "" },
      action.costs.map((cost) => ({ ...cost, present: undefined })),
      amounts,
    );
  return [code, paid, shown, limitsOf(action).map(([span]) => ir.add(usesOf(frame, action, span), frame.actor, 1))];
}
