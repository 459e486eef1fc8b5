// Whom an action can reach, whom a tactic picks, and the choices that a perfect player makes in its place.

import type { Choice } from "../../../engine/api/scene.ts";
import type { LiveScene } from "../../../engine/compile/live-scene.ts";
import { rankIn } from "../../targeting.ts";
import type { Code, Column, Host, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Interpreter } from "../code/pausable.ts";
import type { Action } from "../rules/actions.ts";
import { isFor, isOnEnemies, isOnSeveral } from "../rules/actions.ts";
import { withGiven } from "../rules/arguments.ts";
import type { Frame, Read } from "../rules/scope.ts";
import { bound } from "../rules/scope.ts";
import type { Line, TargetRule } from "../rules/tactics.ts";
import type { FileGame } from "../state.ts";
import { DEAD, DOWN } from "../state.ts";
import type { Machine, Pool } from "./machine.ts";
import { healthIn } from "./status.ts";

const POOLS: Partial<Record<Action["target"], Pool>> = {
  enemy: "enemies",
  enemies: "enemies",
  ally: "allies",
  allies: "allies",
};
const FARTHEST = 2 ** 30;

/** The frame in which an action is used on one target. */
export function aimedAt(frame: Frame, action: Action, target: Term): Frame {
  return withGiven({ ...frame, target }, action.given);
}

/** By character, a bit for each depth of triggers at which an action on several has yet to reach it. */
export const marksOf = (machine: Machine): Column => machine.column("its marks", "stage");
export const markOf = ({ depth }: Frame): Term =>
  depth.kind === "number" ? ir.number(1 << depth.value) : ir.apply((bit) => 1 << bit, depth);

/** Goes through those whom it can be used on now, and is not yet aimed at. */
export function eachTarget(frame: Frame, action: Action, body: (aimed: Frame, leave?: ir.Statement) => Code): Code {
  const { machine, actor } = frame;
  const { target } = action;
  const onto = (row: Term, leave?: ir.Statement): Code => {
    const aimed = aimedAt(frame, action, row);
    const isOpen = ir.and(
      target === "self" ? ir.ONE : ir.not(machine.is(action.reachesDown ? DEAD : DOWN, row)),
      target === "others" ? ir.op(row, "!=", actor) : ir.ONE,
      () => (isOnSeveral(action) ? ir.not(ir.op(ir.load(marksOf(machine), row), "&", markOf(frame))) : ir.ONE),
      () => isFor(aimed, action),
    );
    return ir.when(isOpen, () => body(aimed, leave));
  };
  if (target === "self" || target === "cause") return onto(target === "self" ? actor : bound(frame, "the cause"));
  return machine.each(POOLS[target] ?? "everyone", actor, onto);
}

/** How much health each character takes from its enemies in a turn, as the player measures it for each cell. */
export const dangerOf = (machine: Machine): Column => machine.column("its danger", "fixed");

/** What a rule minimises, and what settles its ties. File order settles the rest. */
function scoresOf(rule: TargetRule, { target, ...frame }: Frame): Term[] {
  const { machine } = frame;
  const health = healthIn({ ...frame, target }, target);
  if (typeof rule !== "string")
    return [machine.fixed(`its rank in ${rule}`, (_, person) => rankIn(rule, person), target), health];
  if (rule === "most-dangerous") return [ir.op(0, "-", ir.load(dangerOf(machine), target)), health];
  return [rule === "weakest" ? health : rule === "strongest" ? ir.op(0, "-", health) : ir.ZERO];
}

/** The row that a line picks among those for whom its `when` holds, or 0. */
export function pickedBy(frame: Frame, { action, when, rule }: Line): Term {
  const [picked, least, tieBreak, score] = [ir.local(), ir.local(), ir.local(), ir.local()];
  const among = (body: (aimed: Frame) => Code): Code =>
    eachTarget(frame, action, (aimed) => ir.when(when?.value(aimed) ?? ir.ONE, () => body(aimed)));
  const take = ({ target }: Frame): Code => ir.set(picked, target);
  let code: Code;
  if (action.target === "self" || action.target === "cause") code = among(take);
  else if (rule === "random") {
    const counted = among(() => ir.set(least, ir.op(least, "+", 1)));
    const drawn = among((aimed) => [ir.set(least, ir.op(least, "-", 1)), ir.when(ir.not(least), take(aimed))]);
    code = counted && [ir.set(least, 0), counted, ir.when(ir.op(least, ">", 1), ir.set(least, ir.die(least))), drawn];
  } else {
    const scanned = among((aimed) => {
      const [first, second] = scoresOf(rule, aimed);
      const isBetter = ir.or(
        ir.op(score, "<", least),
        second ? ir.and(ir.op(score, "=", least), ir.op(second, "<", tieBreak)) : ir.ZERO,
      );
      return [
        ir.set(score, first),
        ir.when(isBetter, [take(aimed), ir.set(least, score), second && ir.set(tieBreak, second)]),
      ];
    });
    code = scanned && [ir.set(least, FARTHEST), ir.set(tieBreak, 0), scanned];
  }
  return ir.isEmpty(code) ? ir.ZERO : ir.block([ir.set(picked, 0), code], picked);
}

/** Whether it has any target, for whom `when` holds if that is given. */
export function hasTarget(frame: Frame, action: Action, when?: Read): Term {
  return pickedBy(frame, { action, when, rule: "first" });
}

type Option = { readonly name: string; readonly value: number } | undefined;

/** A choice whose options are gathered before it is put. Only a decider is ever asked it. */
const choiceOf = (name: string): Choice<FileGame, Option, readonly Option[], never> => ({
  name,
  options: (_, __, all) => all,
  tactic: (_, __, [first]) => first,
});

export const isDecided = ({ actor }: Frame): Term =>
  ir.ask((host, who) => (host.scene as unknown as LiveScene).decider?.decidesFor(host.person(who)), actor);
export const offer = (value: Term | number): Code =>
  ir.evaluate(ir.ask(({ options }, option) => void options.push(option), value));

/** The decider's answer among those offered. 0 stands for none. */
export function decision({ actor }: Frame, name: string, nameOf: (host: Host, value: number) => string): Term {
  const choice = choiceOf(name);
  return ir.ask((host, who) => {
    const options = [...new Set(host.options.splice(0))].map((value) =>
      value === 0 ? undefined : { value, name: nameOf(host, value) },
    );
    if (options.length > 1) (host as Interpreter).hasBranched = true;
    return host.scene.choose(choice, host.person(who), options)?.value;
  }, actor);
}

/** Puts the next target in `row`. The first line for this action that wants any picks among those. Failing that, any will do. */
export function aim(frame: Frame, action: Action, row: Term): Code {
  const { tactics } = frame;
  const own = [...(tactics?.lines ?? []), ...(tactics?.triggers ?? [])].filter((line) => line.action === action);
  const rule = own[0]?.rule ?? (isOnEnemies(action) ? tactics?.rule : undefined) ?? "weakest";
  const lines = [...own, { action, rule }];
  const tried = lines.slice(0, lines.findIndex((line: Line) => !line.when) + 1);
  const written = tried.map((line, at) => ir.when(at === 0 ? ir.ONE : ir.not(row), ir.set(row, pickedBy(frame, line))));
  if (action.target === "self" || action.target === "cause" || action.isForced) return written;
  const decided = [
    eachTarget(frame, action, ({ target }) => offer(target)),
    ir.set(
      row,
      decision(frame, "target", (host, each) => host.person(each).name),
    ),
  ];
  return ir.when(isDecided(frame), decided, written);
}
