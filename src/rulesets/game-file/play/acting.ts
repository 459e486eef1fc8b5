// Carries actions out: in a turn, as the steps of another, or as a trigger.

import { listOf } from "../../../common/text.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import { refuse } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { Action } from "../rules/actions.ts";
import { isAllowed, isOnSeveral, isRestricted, pay, repeats, tellIfUnpaid } from "../rules/actions.ts";
import { bearing, readsIn, withGiven } from "../rules/arguments.ts";
import type { Condition } from "../rules/conditions.ts";
import type { Frame, Read } from "../rules/scope.ts";
import { bound, mentionsOf, NO_OPERANDS, withNames } from "../rules/scope.ts";
import type { Line, Tactics } from "../rules/tactics.ts";
import { DEAD, DOWN } from "../state.ts";
import type { Machine } from "./machine.ts";
import { endLine, phrase, spoken, unable } from "./narration.ts";
import { isUndecided, review } from "./status.ts";
import {
  aim,
  aimedAt,
  decision,
  eachTarget,
  hasTarget,
  isDecided,
  markOf,
  marksOf,
  offer,
  pickedBy,
} from "./targets.ts";

function isHindered(frame: Frame): Term {
  const conditions = [...frame.machine.book.conditions.values()].filter(({ written }) => written.skipsTurn);
  return ir.or(...conditions.map((condition) => () => condition.holds(frame)));
}

function canAct(frame: Frame): Term {
  return ir.and(isUndecided(frame.machine), ir.not(frame.machine.is(DOWN, frame.actor)), () =>
    ir.not(isHindered(frame)),
  );
}

/** A rule that holds for everyone is no use of anything. */
function tellUse({ actor, tactics }: Frame, { name, isForced }: Action): Code {
  return ir.tell(
    (host, who) =>
      isForced && !tactics ? host.scene.story?.happened(name) : host.scene.story?.used(host.person(who), name),
    actor,
  );
}

/** All its targets are chosen first, and then reached in file order. */
function onSeveral(frame: Frame, action: Action, paid: Code): Code {
  const { machine, actor } = frame;
  const [marks, mark] = [marksOf(machine), markOf(frame)];
  const [open, most, row] = [ir.local(), ir.local(), ir.local()];
  const markAll = eachTarget(frame, action, ({ target }) => ir.add(marks, target, mark));
  const plain = withGiven(frame, action.given);
  const chosen = !action.upTo
    ? markAll
    : [
        ir.set(open, 0),
        eachTarget(frame, action, () => ir.set(open, ir.op(open, "+", 1))),
        ir.set(most, action.upTo.value(plain)),
        ir.when(
          ir.op(most, "<", open),
          ir.count(1, most, () => [aim(frame, action, row), ir.add(marks, row, mark)]),
          markAll,
        ),
      ];
  const isMarked = (each: Term): Term => ir.op(ir.load(marks, each), "&", mark);
  const [thrown, last]: Code[][] = [[], []];
  const rolled = action.shared.throwIn(plain, thrown, last);
  const announce = (host: ir.Host, who: number): string =>
    `${host.person(who).name} uses ${action.name} on ${
      listOf(
        host.options.splice(0).map((each) => host.person(each).name),
        "and",
      ) || "nobody"
    }.`;
  const occasion = {
    kind: "action",
    name: action.name,
    opening: (_: string, target: string) => `On ${target}`,
  } as const;
  return [
    chosen,
    paid,
    tellUse(frame, action),
    thrown,
    ir.lump(last),
    spoken([
      machine.each("everyone", actor, (each) => ir.when(isMarked(each), offer(each))),
      phrase(announce, actor),
      endLine,
    ]),
    machine.each("everyone", actor, (each) =>
      ir.when(isMarked(each), () => [
        ir.PAUSE,
        ir.add(marks, each, ir.op(0, "-", mark)),
        action.effect.play(
          aimedAt(
            { ...rolled, names: new Map([...rolled.names].filter(([id]) => !action.given.has(id))) },
            action,
            each,
          ),
          occasion,
        ),
      ]),
    ),
  ];
}

/** Carries it out as often as it says. It is paid for once its first targets are chosen, so that the cost cannot rule them out. */
function carryOut(outer: Frame, action: Action, first: Term): Code {
  const { name, isForced, times, steps } = action;
  const frame = { ...outer, what: name, isCredited: true };
  const { machine } = frame;
  const plain = withGiven(frame, action.given);
  const [row, isFirst, left] = [ir.local(), times ? ir.local() : ir.ONE, ir.local()];
  const paid = ir.when(isFirst, () => pay(plain, action));
  const opening = (who: string, whom: string): string =>
    isForced && action.target === "self"
      ? `${who}, ${name}`
      : `${who} uses ${name}${action.target === "self" ? "" : ` on ${whom}`}`;
  const isOwnTarget = action.target === "self";
  const once = (): Code => {
    if (steps.length > 0)
      return [
        paid,
        tellUse(frame, action),
        steps.map((step) =>
          ir.when(isForced ? ir.ONE : canAct(frame), [
            perform(frame, frame.tactics?.actionNamed(step) ?? machine.book.action(step), ir.ZERO, true),
            ir.PAUSE,
          ]),
        ),
      ];
    if (isOnSeveral(action)) return onSeveral(frame, action, paid);
    const played = (target: Term): Code => [
      tellUse(frame, action),
      action.effect.play(aimedAt(frame, action, target), { kind: "action", name, opening, isQuiet: isForced }),
    ];
    if (isOwnTarget && !times) return [paid, played(frame.actor)];
    return [
      ir.set(row, ir.branch(isFirst, first, 0)),
      ir.when(ir.not(row), aim(frame, action, row)),
      paid,
      ir.when(row, played(row), times && ir.set(left, 1)),
    ];
  };
  // What a trigger has done is judged with the action that set it off.
  const judged = ir.constantIn(frame.depth) === 0 && review(machine);
  if (!times) return [once(), judged];
  const again = (leave: ir.Statement): Code => [
    once(),
    judged,
    ir.set(left, ir.op(left, "-", 1)),
    ir.when(ir.or(ir.op(left, "<", 1), isForced ? ir.ZERO : ir.not(canAct(frame))), leave),
    ir.set(isFirst, 0),
    ir.PAUSE,
  ];
  return [
    ir.set(isFirst, 1),
    ir.set(left, times(plain)),
    ir.when(ir.op(left, "<", 1), pay(plain, action), ir.loop(again)),
  ];
}

/** An action with steps is open if any of them is. */
function isOpen(frame: Frame, action: Action, when?: Read): Term {
  const steps = action.steps.map((step) => frame.tactics?.actionNamed(step) ?? frame.machine.book.action(step));
  const isStepOpen = ir.or(...steps.map((step) => () => isOpen(frame, step)));
  return ir.and(isAllowed(withGiven(frame, action.given), action), steps.length > 0 ? isStepOpen : ir.ONE, () =>
    steps.length > 0 && !when && action.whens.length === 0 ? ir.ONE : hasTarget(frame, action, when),
  );
}

/** Calls the procedure of an action. With `isAsked`, it first asks whether the action is legal. */
function perform({ machine, actor, depth, tactics }: Frame, action: Action, first: Term, isAsked = false): Code {
  const isOwnTurn = ir.constantIn(depth) === 0;
  const key = `perform ${machine.shape.tactics.indexOf(tactics as Tactics)} ${action.name} ${isAsked} ${isOwnTurn}`;
  return machine.call(key, [actor, first, depth], (_, who, target, deep) => {
    const frame = { ...machine.frame(who, isOwnTurn ? ir.ZERO : deep), tactics };
    return ir.when(isAsked ? isOpen(frame, action) : ir.ONE, () => carryOut(frame, action, target));
  });
}

/** Why a line is never reached, if that is plain from the list. */
function passedOver(frame: Frame, lines: readonly Line[], at: number): Code {
  const { action, when } = lines[at];
  if (when || isRestricted(action) || action.takes !== 1 || action.target !== "enemy") return false;
  const later = lines.slice(at + 1).filter((line) => line.action !== action && line.action.takes > 0);
  return later.map((line) =>
    unable(frame, line.action.name, () => `${action.name} comes before it, and can always be used`),
  );
}

/** The actions of one turn of those with these tactics. */
export function acting(start: Frame, tactics: Tactics): Code {
  const frame = { ...start, tactics };
  const { book } = frame.machine;
  const { lines } = tactics;
  const actions = [...new Set(lines.map(({ action }) => action))];
  const written = book.game.actionsPerTurn;
  const most = book.actionsPerTurn && written ? repeats(book.actionsPerTurn.value(frame), written) : ir.ONE;
  const isSingle = ir.constantIn(most) === 1 && actions.every(({ takes }) => takes > 0);
  const [taken, which, first] = [isSingle ? ir.ZERO : ir.local(), ir.local(), ir.local()];
  const fits = ({ takes }: Action): Term => (takes === 0 ? ir.ONE : ir.op(ir.op(taken, "+", takes), "<=", most));
  const chosen = (action: Action): Code => ir.set(which, actions.indexOf(action) + 1);

  const tactic = ir.scope((leave) =>
    lines.map((line, at) => {
      const { action, when } = line;
      const take = [chosen(action), passedOver(frame, lines, at), leave];
      const plain = withGiven(frame, action.given);
      const tooLong =
        action.takes > 1 &&
        ir.narrated(
          ir.when(
            ir.op(action.takes, ">", most),
            unable(frame, action.name, (has) => `it takes ${action.takes} actions, and a turn has ${has}`, most),
          ),
        );
      const tried = (): Code =>
        action.steps.length > 0 || isOnSeveral(action)
          ? ir.when(isOpen(frame, action, when), take)
          : ir.when(isAllowed(plain, action), () => [ir.set(first, pickedBy(frame, line)), ir.when(first, take)]);
      return [tooLong, tellIfUnpaid(plain, action), ir.when(fits(action), tried)];
    }),
  );
  // It may do nothing only if each action open to it has a `when` in its list, or is free.
  const mayPass = ir.local();
  const decided = [
    ir.set(mayPass, 1),
    lines.map(({ action, when }) =>
      ir.when(
        ir.and(fits(action), () => isOpen(frame, action)),
        [offer(actions.indexOf(action) + 1), !when && action.takes > 0 && ir.set(mayPass, 0)],
      ),
    ),
    ir.when(mayPass, offer(0)),
    ir.set(
      which,
      decision(frame, "action", (_, value) => actions[value - 1].name),
    ),
  ];
  const act = (leave: ir.Statement): Code => [
    ir.when(ir.not(canAct(frame)), leave),
    ir.set(which, 0),
    ir.set(first, 0),
    ir.when(isDecided(frame), decided, tactic),
    actions.map((action, at) =>
      ir.when(ir.op(which, "=", at + 1), [
        !isSingle && ir.set(taken, ir.op(taken, "+", action.takes)),
        perform(frame, action, first),
      ]),
    ),
    !isSingle && [ir.when(ir.not(which), leave), ir.PAUSE],
  ];
  const losesTurn = ir.and(ir.not(frame.machine.is(DOWN, frame.actor)), isUndecided(frame.machine), () =>
    isHindered(frame),
  );
  return [
    ir.narrated(
      ir.when(losesTurn, [phrase((host, who) => `${host.person(who).name} loses its turn.`, frame.actor), endLine]),
    ),
    lines.length > 0 && [!isSingle && ir.set(taken, 0), ir.scope(act, !isSingle)],
  ];
}

/** A trigger, and who has it: everyone, those with some tactics, or the bearers of a condition. */
interface Trigger extends Pick<Line, "action" | "when"> {
  readonly key: string;
  readonly tactics?: Tactics;
  readonly condition?: Condition;
}

export const tacticsOf = (machine: Machine, row: Term): Term =>
  machine.shape.tactics.length === 1
    ? ir.ZERO
    : machine.fixed(
        "its tactics",
        (_, { kit }) => machine.shape.tactics.findIndex(({ key }) => key === (kit as Tactics).key),
        row,
      );

function triggersOn({ book, shape }: Machine, event: string): Trigger[] {
  const ofGame = book.game.actions
    .map(({ name }) => book.action(name))
    .filter(({ isForced, isTemplate }) => isForced && !isTemplate);
  return [
    ...shape.tactics.flatMap((tactics, at) =>
      tactics.triggers.map((line, place) => ({ ...line, tactics, key: `${at} ${place}` })),
    ),
    ...ofGame.map((action) => ({ action, key: action.path })),
    ...[...book.conditions.values()].flatMap((condition) =>
      condition.triggers.map((action) => ({ action, condition, key: action.path })),
    ),
  ].filter(({ action }) => action.event === event);
}

/** The rolls and arguments of the cause that it asks about. */
function askedBy({ action, when }: Trigger): string[] {
  const mentions = mentionsOf(
    when,
    action.effect,
    action.shared,
    action.upTo,
    ...action.whens,
    ...action.costs,
    ...readsIn(action.given),
  );
  return [...mentions].filter((id) => id.startsWith("cause.") && id !== `cause.${action.event?.split(" ")[1]}`).sort();
}

/** Takes the trigger if its bearer can and wants to. `value` is the event's roll or amount, which it may change. */
function react(start: Frame, { action, when, tactics, condition }: Trigger): Code {
  const { machine, actor, depth } = start;
  const frame = { ...(condition ? bearing(machine.book, condition.name, start) : start), tactics };
  const isAble = action.isForced
    ? action.event === "down" || action.event === "dead"
      ? ir.ONE
      : ir.not(machine.is(DEAD, actor))
    : ir.and(ir.not(machine.is(DOWN, actor)), () => ir.not(isHindered(frame)));
  const endless = (deep: number): number =>
    deep > GAME_LIMITS.chain
      ? refuse(
          action,
          `sets off a chain of more than ${GAME_LIMITS.chain} triggers, which may never end. Give one of them a cost, a limit or a \`when\`.`,
        )
      : deep;
  const wanted = ir.local();
  const asked = [
    offer(1),
    offer(0),
    ir.set(
      wanted,
      decision(frame, "reaction", () => action.name),
    ),
  ];
  const isWanted = when ? hasTarget(frame, action, when) : ir.ONE;
  return ir.when(
    ir.and(isAble, () => isOpen(frame, action)),
    () => [
      !action.isForced && ir.when(isDecided(frame), asked, ir.set(wanted, isWanted)),
      ir.when(action.isForced ? ir.ONE : wanted, () => [
        ir.evaluate(ir.apply(endless, depth)),
        carryOut(frame, action, ir.ZERO),
      ]),
    ],
  );
}

/** Sets off the triggers of an event that happens to `subject` and is caused by `cause`. The changed value goes in `result`. */
export function fire(frame: Frame, event: string, subject: Term, cause: Term, value: Term, result?: Term): Code {
  const { machine } = frame;
  const { book, shape } = machine;
  const [kind, about] = event.split(" ");
  const valueKey = kind.startsWith("rolled") ? `cause.${about}` : "the amount";
  return (book.hasTriggers ? triggersOn(machine, event) : []).map((trigger) => {
    const { action, tactics, condition, key } = trigger;
    const asked = askedBy(trigger);
    const answerTo = (id: string): Term => {
      const name = id.slice("cause.".length);
      return book.game.arguments.some((row) => row.name === name)
        ? book.scope.meaningOf(name).value(frame, NO_OPERANDS)
        : bound(frame, name);
    };
    const make = (changed: Term, bearer: Term, other: Term, depth: Term, given: Term, ...answers: Term[]): Code => {
      const names = [
        ["the cause", other] as const,
        [valueKey, changed] as const,
        ...asked.map((id, at) => [id, answers[at]] as const),
      ];
      const code = react(withNames(machine.frame(bearer, depth), names), trigger);
      return !ir.isEmpty(code) && [ir.set(changed, given), code];
    };
    const callFor = (bearer: Term, other: Term): Code => {
      const has = tactics
        ? ir.op(tacticsOf(machine, bearer), "=", shape.tactics.indexOf(tactics))
        : (condition?.holds(machine.frame(bearer)) ?? ir.ONE);
      return ir.when(has, () =>
        machine.call(
          `trigger ${key}`,
          [bearer, other, ir.op(frame.depth, "+", 1), value, ...asked.map(answerTo)],
          make,
          result,
        ),
      );
    };
    if (action.of === "self") return callFor(subject, cause);
    return machine.each(action.of === "others" ? "everyone" : action.of, subject, (bearer) =>
      ir.when(ir.op(bearer, "!=", subject), () => callFor(bearer, subject)),
    );
  });
}
