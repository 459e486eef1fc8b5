// The order of turns: the cast's own, or by initiative. Only the order is kept, as the scores would multiply the solver's states.

import { MAX_TOTAL } from "../../../formula/limits.ts";
import type { Code, Column, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import { refuse } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { Frame } from "../rules/scope.ts";
import { DEAD } from "../state.ts";
import type { Machine } from "./machine.ts";
import { endLine, phrase } from "./narration.ts";
import { isUndecided } from "./status.ts";

/** By place from 1, whose turn it is. */
const orderOf = (machine: Machine): Column => machine.column("the order", "stage");
/** The place of the turn that is under way. */
const turnOf = (machine: Machine): Column => machine.column("the turn", "stage", { isSingle: true });
const isAsked = ({ book }: Machine): boolean => book.scope.log.mentioned.has("its place");
const isKeptInOrder = (machine: Machine): boolean => machine.book.initiative !== undefined || isAsked(machine);

export function placeOf(machine: Machine, row: Term): Term {
  const place = ir.local();
  return ir.block(
    [
      ir.set(place, 0),
      ir.count(1, machine.castSize, (at) => ir.when(ir.op(ir.load(orderOf(machine), at), "=", row), ir.set(place, at))),
    ],
    place,
  );
}

/** Puts a character just before whoever has this place now. The round goes on from the one whose turn it is. */
export function moveInOrder({ machine }: Frame, row: Term, place: Term): Code {
  const [order, turn] = [orderOf(machine), turnOf(machine)];
  const [from, to] = [ir.local(), ir.local()];
  const shift = (at: Term, step: number): Code => ir.store(order, at, ir.load(order, ir.op(at, "+", step)));
  return [
    ir.set(from, placeOf(machine, row)),
    ir.set(to, ir.op(ir.op(place, "max", 1), "min", ir.op(machine.castSize, "+", 1))),
    ir.when(ir.op(from, "<", to), ir.set(to, ir.op(to, "-", 1))),
    ir.when(ir.and(from, ir.op(from, "!=", to)), [
      ir.count(from, ir.op(to, "-", 1), (at) => shift(at, 1)),
      ir.count(1, ir.op(from, "-", to), (back) => shift(ir.op(ir.op(from, "+", 1), "-", back), -1)),
      ir.store(order, to, row),
      ir.when(ir.op(from, "<=", ir.load(turn)), ir.add(turn, 0, -1)),
      ir.when(ir.op(to, "<=", ir.load(turn)), ir.add(turn, 0, 1)),
      phrase((host, who, now) => `${host.person(who).name} moves to place ${now} in the order.`, row, to),
    ]),
  ];
}

/** An insertion sort, so that file order settles ties. The dead roll nothing, and come last. */
export function rollOrder(machine: Machine): Code {
  if (!isKeptInOrder(machine)) return false;
  const { initiative } = machine.book;
  const [order, scores] = [orderOf(machine), machine.column("the scores", "scratch")];
  const [placed, at, score] = [ir.local(), ir.local(), ir.local()];
  const before = ir.op(at, "-", 1);
  const sorted = machine.each("everyone", ir.ZERO, (row) => [
    ir.rollFor(row),
    ir.set(score, ir.branch(machine.is(DEAD, row), -MAX_TOTAL, initiative?.value(machine.frame(row)) ?? 0)),
    initiative &&
      phrase(
        (host, who, total) =>
          total > -MAX_TOTAL && `${host.phrases.length > 0 ? "" : "Initiative: "}${host.person(who).name} ${total}.`,
        row,
        score,
      ),
    ir.set(placed, ir.op(placed, "+", 1)),
    ir.set(at, placed),
    ir.loop((leave) => [
      ir.when(ir.or(ir.op(at, "=", 1), ir.op(ir.load(scores, before), ">=", score)), leave),
      [scores, order].map((column) => ir.store(column, at, ir.load(column, before))),
      ir.set(at, before),
    ]),
    ir.store(scores, at, score),
    ir.store(order, at, row),
  ]);
  return [ir.lump([ir.set(placed, 0), sorted], order), endLine, ir.PAUSE];
}

/** Gives everyone a turn, until the fight is decided. */
export function inOrder(machine: Machine, turn: (row: Term) => Code): Code {
  const played = (row: Term, leave: ir.Statement): Code => [ir.when(ir.not(isUndecided(machine)), leave), turn(row)];
  if (!isKeptInOrder(machine)) return machine.each("everyone", ir.ZERO, played);
  const [order, row] = [orderOf(machine), ir.local()];
  const at = (place: Term, leave: ir.Statement): Code => [ir.set(row, ir.load(order, place)), played(row, leave)];
  const forget =
    machine.book.game.initiative?.each === "round" &&
    ir.count(1, machine.castSize, (place) => ir.store(order, place, 0));
  if (!isAsked(machine)) return [ir.count(1, machine.castSize, at), forget];
  const place = turnOf(machine);
  const endless = (turns: number): number =>
    turns > GAME_LIMITS.repeats * machine.shape.rows
      ? refuse(machine.book.top, "A round never ends, as someone keeps moving to a later place.")
      : turns + 1;
  const turns = ir.local();
  return [
    ir.set(turns, 0),
    ir.loop((leave) => [
      ir.add(place, 0, 1),
      ir.when(ir.op(ir.load(place), ">", machine.castSize), leave),
      ir.set(turns, ir.apply(endless, turns)),
      at(ir.load(place), leave),
    ]),
    ir.store(place, 0, 0),
    forget,
  ];
}
