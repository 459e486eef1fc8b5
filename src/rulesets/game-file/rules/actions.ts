// What an action is, when it is legal and what it costs.

import { InputError } from "../../../common/input-error.ts";
import { grouped, quote } from "../../../common/text.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Located, LocatedText } from "../definition.ts";
import type { TARGETS, WHOSE } from "../format.ts";
import { GAME_LIMITS } from "../limits.ts";
import { unable } from "../play/narration.ts";
import type { Given } from "./arguments.ts";
import type { Change } from "./changes.ts";
import { applyChanges } from "./changes.ts";
import type { Effect, Rolls } from "./effects.ts";
import type { Frame, Read } from "./scope.ts";
import { needs } from "./scope.ts";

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

export const isOnSeveral = ({ target }: Pick<Action, "target">): boolean =>
  ["enemies", "allies", "everyone", "others"].includes(target);
export const isOnEnemies = ({ target }: Action): boolean => ["enemy", "enemies", "everyone", "others"].includes(target);
export const isRestricted = ({ whens, costs, limits }: Action): boolean =>
  whens.length + costs.length + Object.keys(limits).length > 0;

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

/** Where a character counts its uses. A trigger's count for a turn is for anyone's turn. */
function usesOf({ machine }: Frame, { name, event }: Action, span: Span): ir.Column {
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
