// Reads an action as it is written. Games, abilities and conditions all make theirs here.

import { suggest } from "../../../common/suggest.ts";
import { quote } from "../../../common/text.ts";
import type { ActionDefinition, EffectDefinition, Row } from "../definition.ts";
import { refuse } from "../definition.ts";
import { EVENTS_ABOUT } from "../format.ts";
import type { Action } from "./actions.ts";
import { isOnSeveral, repeats } from "./actions.ts";
import { givenOf } from "./arguments.ts";
import type { Site } from "./changes.ts";
import { attributeChange } from "./changes.ts";
import { effectOf, rollsOf } from "./effects.ts";
import { effectsIn } from "./names.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Surrounding, Use } from "./scope.ts";
import { Scope } from "./scope.ts";

const BEFORE_TARGET = "It is worked out before the target is chosen.";
const SHARED = "The targets share these rolls. Put one that is about each under rollsPerTarget.";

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
