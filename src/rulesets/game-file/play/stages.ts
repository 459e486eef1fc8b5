// The turn, the round and the stage, each stated once.

import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Span } from "../rules/actions.ts";
import type { Condition } from "../rules/conditions.ts";
import type { StageRules } from "../rules/rulebook.ts";
import type { Frame } from "../rules/scope.ts";
import { DEAD, FELL_IN_STAGE } from "../state.ts";
import { acting, fire, tacticsOf } from "./acting.ts";
import type { Machine } from "./machine.ts";
import { inOrder, rollOrder } from "./order.ts";
import { isUndecided, review } from "./status.ts";

/** What is played as a stage opens, in each tick, and as it closes. */
export type Steps = Record<"begin" | "tick" | "end", Code>;

const conditionsIn = ({ book }: Machine, clock?: string): Condition[] =>
  [...book.conditions.values()].filter(({ written }) => (clock ?? written.clock) === written.clock);
const ifLiving = (machine: Machine, row: Term, code: () => Code): Code => ir.when(ir.not(machine.is(DEAD, row)), code);
const eachLiving = (machine: Machine, body: (frame: Frame) => Code): Code =>
  machine.each("everyone", ir.ZERO, (row) => ifLiving(machine, row, () => body(machine.frame(row))));

/** Some code, and then a review if it does anything. */
const reviewed = (machine: Machine, code: Code): Code => !ir.isEmpty(code) && [code, review(machine), ir.PAUSE];
const happening = (frame: Frame, event: string): Code => fire(frame, event, frame.actor, frame.actor, ir.ZERO);

function restart(machine: Machine, span: Span | "perAnyTurn", row: Term): Code {
  return [...machine.counters].map(([column, its]) => its === span && ir.store(column, row, 0));
}

/** Conditions touch those who are down too. What a character has inflicted ends in its turn even if it is dead. */
export function turn(machine: Machine, actor: Term): Code {
  const frame = machine.frame(actor);
  const conditions = conditionsIn(machine, "round");
  const ifUndecided = (code: () => Code): Code => ir.when(isUndecided(machine), () => ifLiving(machine, actor, code));
  const begin = (): Code => [
    conditions.map((each) => each.at("startOfTurn", frame)),
    happening(frame, "startOfTurn"),
    conditions.map((each) => each.play(frame)),
  ];
  const act = (): Code =>
    machine.shape.tactics.map((tactics, at) =>
      ir.when(ir.op(tacticsOf(machine, actor), "=", at), () =>
        machine.call(tactics, [actor], (_, who) => acting(machine.frame(who), tactics)),
      ),
    );
  const end = (): Code => [happening(frame, "endOfTurn"), conditions.map((each) => each.at("endOfTurn", frame))];
  const atSources = (moment: "startOfTurn" | "endOfTurn"): Code =>
    reviewed(
      machine,
      conditions.map((each) => each.atSources(moment, frame)),
    );
  const played = [
    ir.rollFor(actor),
    atSources("startOfTurn"),
    ifLiving(machine, actor, () => [reviewed(machine, begin()), act()]),
    ifUndecided(() => reviewed(machine, end())),
    atSources("endOfTurn"),
  ];
  return [played, machine.call("restart", [actor], () => ir.PAUSE), ir.PAUSE];
}

/** The counts of uses start again. Call it when all else is lowered, as only then are they known. */
export function finishRestarts(machine: Machine): void {
  machine.redefine("restart", (_, actor) => [
    restart(machine, "perTurn", actor),
    machine.each("everyone", actor, (row) => restart(machine, "perAnyTurn", row)),
  ]);
  machine.redefine("new round", () => machine.each("everyone", ir.ZERO, (row) => restart(machine, "perRound", row)));
}

function fight(machine: Machine): Steps {
  const isEachRound = machine.book.game.initiative?.each === "round";
  const all = (event: string): Code =>
    reviewed(
      machine,
      eachLiving(machine, (frame) => {
        const code = happening(frame, event);
        return !ir.isEmpty(code) && [ir.rollFor(frame.actor), code];
      }),
    );
  const ending = (moment: "endOfRound" | "endOfFight"): Code =>
    eachLiving(machine, (frame) => conditionsIn(machine).map((each) => each.at(moment, frame)));
  return {
    begin: [!isEachRound && rollOrder(machine), all("startOfFight")],
    tick: [
      isEachRound && rollOrder(machine),
      all("startOfRound"),
      inOrder(machine, (row) => machine.call("turn", [row], (_, actor) => turn(machine, actor))),
      ir.when(isUndecided(machine), () => [all("endOfRound"), reviewed(machine, ending("endOfRound"))]),
      machine.call("new round", [], () => ir.PAUSE),
    ],
    end: [all("endOfFight"), ending("endOfFight")],
  };
}

/** Its effect happens to each of the living, between what their conditions do as a tick of its clock starts and ends. */
function stageWithoutTurns(machine: Machine, name: string, { clock, effect }: StageRules): Steps {
  const conditions = clock ? conditionsIn(machine, clock).filter(({ written }) => !written.until) : [];
  const pass = (body: (frame: Frame) => Code): Code =>
    eachLiving(machine, (frame) => {
      const code = reviewed(machine, body(frame));
      return code && ir.when(isUndecided(machine), [ir.rollFor(frame.actor), code]);
    });
  const isEventful = effect?.outcomes.some(
    ({ name, changes, calls }) => name !== undefined || changes.length + calls.length > 0,
  );
  const occasion = { kind: "stage", name, opening: (who: string) => `${who}, ${name}` } as const;
  const code = [
    pass((frame) => [
      conditions.map((each) => each.at("startOfTurn", frame)),
      conditions.map((each) => each.play(frame)),
    ]),
    isEventful &&
      pass((frame) => [
        ir.tell(({ scene }) => scene.story?.happened(name)),
        effect?.play({ ...frame, what: name }, occasion),
      ]),
    pass((frame) => conditions.map((each) => each.at("endOfTurn", frame))),
  ];
  return { begin: !clock && code, tick: clock !== undefined && code, end: false };
}

export function stepsOf(machine: Machine, kind: string): Steps {
  const steps =
    kind === "fight" ? fight(machine) : stageWithoutTurns(machine, kind, machine.book.stages.get(kind) as StageRules);
  const forgetFalls = machine.each("everyone", ir.ZERO, (row) =>
    ir.store(machine.status, row, ir.op(ir.load(machine.status, row), "&", FELL_IN_STAGE - 1)),
  );
  return { ...steps, end: [steps.end, forgetFalls] };
}
