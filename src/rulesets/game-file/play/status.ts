// Who is down, dead or out, how many stand, and whether the contest is decided.

import { DRAW, UNDECIDED } from "../../../engine/compile/compiled-stage.ts";
import type { Code, Column, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Rulebook, StageRules } from "../rules/rulebook.ts";
import type { Frame, Read } from "../rules/scope.ts";
import { NO_OPERANDS } from "../rules/scope.ts";
import { DAMAGE_DEALT, DEAD, DOWN, FELL, FELL_IN_STAGE, HEALTH, OUT, STAGES_DOWN } from "../state.ts";
import type { Machine } from "./machine.ts";
import { phrase } from "./narration.ts";

const TICK_NOW: Term = { kind: "tick", read: ({ now }) => now, operands: [] };
const times = (truth: Term, bit: number): Term => ir.branch(truth, bit, 0);

/** The bits that follow from the game's formulas. */
export function statusOf(start: Frame): Term {
  const { scope, out } = start.machine.book;
  const frame = { ...start, isFresh: true };
  const [dead, down] = ["dead", "down"].map((id) => scope.meaningOf(id).value(frame, NO_OPERANDS));
  const fallen = ir.op(DOWN, "+", out ? times(out.value(frame), OUT) : OUT);
  return ir.branch(dead, DOWN + DEAD + OUT, ir.branch(down, fallen, 0));
}

export function healthIn({ machine }: Frame, row: Term): Term {
  return machine.book.health?.value(machine.frame(row)) ?? ir.ZERO;
}

/** Health is kept for the metrics, unless an attribute's own metric shows it. */
export function keepsHealth({ health, changed }: Rulebook): boolean {
  return health !== undefined && !changed.has(health.name ?? "");
}

/** By character, the tick in which it first fell or died in this stage, plus 1. Only straight code keeps it. */
export const firstTickOf = (machine: Machine, bit: number): Column => machine.column(`tick of ${bit}`, "scratch");

/** How many keep each side in the fight. */
const contending = (machine: Machine): Column =>
  machine.book.out ? machine.column("those contending", "scratch") : machine.standing;

function countIn(machine: Machine, row: Term, status: Term, sign: "+" | "-"): Code {
  const step = (column: Column, at: Term): Code => ir.store(column, at, ir.op(ir.load(column, at), sign, 1));
  return [
    ir.when(ir.not(ir.op(status, "&", DOWN)), [
      step(machine.standing, ir.ZERO),
      step(machine.standing, machine.sideOf(row)),
    ]),
    machine.book.out && ir.when(ir.not(ir.op(status, "&", OUT)), step(contending(machine), machine.sideOf(row))),
  ];
}

/** Works the counts out from each character's status, as a stage or a step starts. */
export function recount(machine: Machine): Code {
  return [
    ir.count(0, machine.shape.sides, (side) =>
      [...new Set([machine.standing, contending(machine)])].map((column) => ir.store(column, side, 0)),
    ),
    machine.each("everyone", ir.ZERO, (row) => countIn(machine, row, ir.load(machine.status, row), "+")),
  ];
}

/** One side left wins, and none is a draw. Under `wins` or `loses`, a side that has no rival must win or lose by those. */
function judgeContest(machine: Machine, { wins, loses }: StageRules): Code {
  const [left, last, winners, winner] = [ir.local(), ir.local(), ir.local(), ir.local()];
  const marks = machine.column("the sides' ends", "scratch");
  const mark = (read: Read | undefined, value: number): Code =>
    read &&
    machine.each("everyone", ir.ZERO, (row) =>
      ir.when(read.value(machine.frame(row)), ir.store(marks, machine.sideOf(row), value)),
    );
  const hasEnds = Boolean(wins || loses);
  const isAlone = hasEnds
    ? machine.fixed("it has no rival", ({ table, who }) =>
        Number(new Set(table.characters.filter(({ id }) => who.includes(id)).map(({ side }) => side)).size < 2),
      )
    : ir.ZERO;
  const end = (side: Term): Term => (hasEnds ? ir.load(marks, side) : ir.ZERO);
  const tally = (count: Term, found: Term, side: Term): Code => [
    ir.set(count, ir.op(count, "+", 1)),
    ir.set(found, ir.op(side, "-", 1)),
  ];
  const byLeft = ir.branch(
    ir.op(left, "=", 0),
    DRAW,
    ir.branch(ir.and(ir.op(left, "=", 1), ir.not(isAlone)), last, UNDECIDED),
  );
  return [
    hasEnds && [ir.count(1, machine.shape.sides, (side) => ir.store(marks, side, 0)), mark(loses, -1), mark(wins, 1)],
    [left, last, winners, winner].map((each) => ir.set(each, 0)),
    ir.count(1, machine.shape.sides, (side) => [
      ir.when(ir.op(end(side), ">", 0), tally(winners, winner, side)),
      ir.when(ir.and(ir.load(contending(machine), side), ir.op(end(side), ">=", 0)), tally(left, last, side)),
    ]),
    ir.store(
      machine.outcome,
      0,
      wins ? ir.branch(winners, ir.branch(ir.op(winners, "=", 1), winner, DRAW), byLeft) : byLeft,
    ),
  ];
}

export const isUndecided = (machine: Machine): Term => ir.op(ir.load(machine.outcome), "=", UNDECIDED);
/** Set when someone falls or gets up, until the contest is judged again. */
const isShaken = (machine: Machine): Column => machine.column("it is shaken", "scratch", { isSingle: true });

/** Gives the bits that have changed. */
function settle(machine: Machine, result: Term, row: Term): Code {
  const { status, book, shape } = machine;
  const frame = machine.frame(row);
  const [old, now] = [ir.local(), ir.local()];
  const gains = (bit: number): Term => ir.op(ir.op(now, "&", bit), ">", ir.op(old, "&", bit));
  const noteTick = (bit: number): Code =>
    ir.unpaused(ir.store(firstTickOf(machine, bit), row, ir.op(TICK_NOW, "+", 1)));
  const history = ir.op(old, "&", FELL + FELL_IN_STAGE);
  const change = [
    ir.set(result, 1),
    countIn(machine, row, old, "-"),
    countIn(machine, row, now, "+"),
    ir.store(status, row, ir.op(now, "+", ir.branch(gains(DOWN), FELL + FELL_IN_STAGE, history))),
    ir.when(ir.and(gains(DOWN), ir.not(ir.op(old, "&", FELL_IN_STAGE))), [
      noteTick(DOWN),
      shape.requested.includes("wentDown") && ir.add(machine.state(STAGES_DOWN), row, 1),
    ]),
    book.game.dead && ir.when(gains(DEAD), noteTick(DEAD)),
    ir.store(isShaken(machine), 0, 1),
  ];
  return [
    keepsHealth(book) && ir.store(machine.column(HEALTH, "character"), row, healthIn(frame, row)),
    ir.set(old, ir.load(status, row)),
    ir.set(now, statusOf(frame)),
    ir.when(ir.op(now, "!=", ir.op(old, "&", DOWN + DEAD + OUT)), change),
  ];
}

/** What goes round some changes to a character's vital keys: `before` them, after them, and then the triggers of a fall. */
export function watching(frame: Frame, row: Term): Record<"before" | "settle" | "fallen", Code> {
  const { machine, actor, what, isCredited } = frame;
  const [health, was, now] = [ir.local(), ir.local(), ir.local()];
  const gained = (bit: number): Term => ir.op(ir.op(now, "&", bit), ">", ir.op(was, "&", bit));
  const fallen = (
    [
      ["down", DOWN],
      ["dead", DEAD],
    ] as const
  ).map(([event, bit]) => ir.when(gained(bit), frame.machine.fire(frame, event, row, actor, ir.ZERO)));
  const isCounted = isCredited && machine.shape.requested.includes("damageDealt");
  const keeping = (code: Code): Code => (isCounted || !ir.isEmpty(fallen) ? code : ir.narrated(code));
  const lost = ir.op(ir.op(health, "-", healthIn(frame, row)), "max", 0);
  const tellHarm = (host: ir.Host, who: number, by: number, amount: number): void => {
    host.writeBack(who);
    host.scene.story?.harmed(
      host.person(who),
      amount,
      what || "its cost",
      isCredited && by !== who ? host.person(by) : undefined,
    );
  };
  const statusText = (host: ir.Host, who: number, from: number, to: number): string | false =>
    (from & (DOWN + DEAD)) !== (to & (DOWN + DEAD)) &&
    `${host.person(who).name} is ${to & DEAD ? "dead" : to & DOWN ? "down" : "up again"}.`;
  return {
    before: keeping([ir.set(health, healthIn(frame, row)), ir.set(was, ir.load(machine.status, row))]),
    settle: [
      machine.call("settle", [row], (result, who) => settle(machine, result, who)),
      keeping(ir.set(now, ir.load(machine.status, row))),
      isCounted &&
        ir.when(
          ir.op(machine.sideOf(row), "!=", machine.sideOf(actor)),
          ir.add(machine.state(DAMAGE_DEALT), actor, lost),
        ),
      ir.tell(tellHarm, row, actor, lost),
      phrase(statusText, row, was, now),
    ],
    fallen,
  };
}

/** After anything has been done in full: conditions end that have lost their footing, and the contest is judged. */
export function review(machine: Machine): Code {
  const conditions = [...machine.book.conditions.values()];
  const ended = machine.call("review", [], (again) =>
    ir.loop((leave) => {
      const code = machine.each("everyone", ir.ZERO, (row) =>
        conditions.map((each) => each.review(machine.frame(row), ir.set(again, 1))),
      );
      return code && [ir.set(again, 0), code, ir.when(ir.not(again), leave)];
    }),
  );
  const hasEnds = [...machine.book.stages.values()].some(({ wins, loses }) => wins || loses);
  return [ended, ir.when(hasEnds ? ir.ONE : ir.load(isShaken(machine)), judgeStage(machine))];
}

/** Judges by the rules of whichever stage is being played. */
export function judgeStage(machine: Machine): Code {
  const stages = [...machine.book.stages];
  return machine.call("judge", [], () => {
    const playing = machine.fixed("the stage's kind", ({ kind }) => stages.findIndex(([each]) => each === kind));
    return [
      ir.store(isShaken(machine), 0, 0),
      ir.store(machine.outcome, 0, UNDECIDED),
      stages.map(
        ([kind, rules], at) =>
          (kind === "fight" || rules.wins || rules.loses) &&
          ir.when(ir.op(playing, "=", at), judgeContest(machine, rules)),
      ),
    ];
  });
}
