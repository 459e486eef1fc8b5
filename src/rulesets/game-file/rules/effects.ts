// Rolls, and the outcome that follows: of an action on one target, of a condition, or of a stage.

import { MAX_DICE } from "../../../dice/dice.ts";
import type { ComputedPool, Expression } from "../../../formula/expression.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { ChangesDefinition, EffectDefinition, Located, LocatedText, Rows } from "../definition.ts";
import { refuse } from "../definition.ts";
import { endLine, openLine, unable } from "../play/narration.ts";
import { isAllowed, isFor, pay, repeats } from "./actions.ts";
import type { Given } from "./arguments.ts";
import { givenOf, readsIn, withGiven, withoutArguments } from "./arguments.ts";
import type { Change, Site } from "./changes.ts";
import { applyChanges, changesOf } from "./changes.ts";
import type { Frame, Read, Use } from "./scope.ts";
import { bound, checkName, mentionsOf, Scope, withNames } from "./scope.ts";

/** How a replay introduces an effect. With no `opening` it goes on from the line before, and is silent if nothing comes of it. */
export interface Occasion {
  readonly kind: "action" | "condition" | "stage";
  readonly name: string;
  opening?(actor: string, target: string): string;
  /** It has no line unless it changes something that is shown, or has an outcome. */
  readonly isQuiet?: boolean;
}

export interface Rolls {
  readonly mentions: ReadonlySet<string>;
  /** Pushes the code that makes them, with a `lump` for each run that no trigger can come between. */
  throwIn(frame: Frame, code: Code[], open: Code[]): Frame;
}

interface Call {
  readonly at: Located;
  readonly use: string;
  readonly when?: Read;
  readonly times?: Read;
  readonly given: Given;
}

interface Outcome {
  /** Left out for what happens when no outcome holds. */
  readonly name?: string;
  readonly when?: Read;
  readonly changes: readonly Change[];
  readonly calls: readonly Call[];
}

export interface Effect {
  readonly outcomes: readonly Outcome[];
  readonly mentions: ReadonlySet<string>;
  play(frame: Frame, occasion: Occasion): Code;
}

/** Throws plain dice one by one, and keeps the highest few in order. One that is missing counts as 0. */
function sortedDice({ tree, lower }: Read, frame: Frame, total: Term, highest: readonly Term[]): Code {
  const { count, sides } = (tree as Expression & Pick<ComputedPool, "rules">).rules.numbers;
  const [dice, faces] = [count, sides].map((number) =>
    typeof number === "number" ? ir.number(number) : lower(number, frame),
  );
  const [die, higher, size] = [ir.local(), ir.local(), ir.local()];
  const sift = highest.map((kept) => [
    ir.set(higher, ir.op(kept, "max", die)),
    ir.set(die, ir.op(kept, "min", die)),
    ir.set(kept, higher),
  ]);
  return [
    [total, ...highest].map((each) => ir.set(each, 0)),
    ir.set(size, ir.op(faces, "max", 1)),
    ir.count(1, ir.op(dice, "min", MAX_DICE), () => [
      ir.set(die, ir.die(size)),
      ir.set(total, ir.op(total, "+", die)),
      sift,
    ]),
  ];
}

function isPlainPool(tree: Expression): boolean {
  if (tree.kind !== "pool" && tree.kind !== "computed") return false;
  return !tree.rules.shown && tree.rules.tests.length === 0 && Object.keys(tree.rules.numbers).length === 2;
}

/** Reads rolls in order, and adds each to the scope. */
export function rollsOf(rows: Rows<LocatedText>, scope: Scope, use: Use): Rolls {
  const rolls = rows.map((row) => {
    const { name } = row;
    checkName(name, row);
    const read = scope.read(row.value, { ...use, dice: true, label: name });
    const pool = isPlainPool(read.tree) ? { asked: 0 } : undefined;
    scope.define(name, () => ({ type: read.type, pool, value: (frame) => bound(frame, name) }), row);
    return { name, read, pool };
  });
  const throwIn: Rolls["throwIn"] = (start, code, open) =>
    rolls.reduce((frame, { name, read, pool }) => {
      const highest = Array.from({ length: pool?.asked ?? 0 }, ir.local);
      const value = read.value(frame);
      const kept = ir.local();
      const named = (total: Term): Frame =>
        withNames(frame, [[name, total], ...highest.map((die, at) => [`${name} ${at + 1}`, die] as const)]);
      const { actor, target } = frame;
      const triggers = [
        frame.machine.fire(named(kept), `rolled ${name}`, actor, target, kept, kept),
        frame.machine.fire(named(kept), `rolledAgainst ${name}`, target, actor, kept, kept),
      ];
      if (value.kind === "number" && ir.isEmpty(triggers)) return named(value);
      open.push(highest.length > 0 ? sortedDice(read, frame, kept, highest) : ir.set(kept, value));
      if (!ir.isEmpty(triggers)) code.push(ir.lump(open.splice(0)), triggers);
      return named(kept);
    }, start);
  return { mentions: mentionsOf(...rolls.map(({ read }) => read)), throwIn };
}

function callsOf(written: ChangesDefinition, site: Site): Call[] {
  const { book, scope, use } = site;
  return written.do.map(({ value, ...at }) => {
    book.references.push({ ...at, text: value.use, mayBeArgument: true });
    const when = value.when && scope.read(value.when, { ...use, want: "truth" });
    return {
      at,
      use: value.use,
      when,
      times: value.times && scope.read(value.times, use),
      given: givenOf(value.given, site),
    };
  });
}

/** An action that is named keeps the arguments in force. One that an argument lists is an ability, and has its own. */
function playCall(frame: Frame, { use, when, times, given, at }: Call): Code {
  const { book } = frame.machine;
  const named = book.actions.has(use) ? book.action(use) : undefined;
  return (named ? [named] : (frame.names.get(use)?.actions ?? [])).map((action) => {
    const inner = withGiven(withGiven(named ? frame : withoutArguments(frame), action.given), given, frame);
    const code = ir.when(
      ir.and(
        when?.value(frame) ?? ir.ONE,
        () => isAllowed(inner, action),
        () => isFor(inner, action),
      ),
      () => {
        const [thrown, last]: Code[][] = [[], []];
        const rolled = action.shared.throwIn(inner, thrown, last);
        return [
          pay(inner, action),
          thrown,
          ir.lump(last),
          action.effect.play(rolled, { kind: "action", name: action.name, isQuiet: true }),
        ];
      },
    );
    return times
      ? ir.count(1, repeats(times.value(frame), { ...at, text: times.tree.text }), () => [code, ir.PAUSE])
      : code;
  });
}

function outcomesOf(written: EffectDefinition, site: Site): Outcome[] {
  const always = { changes: changesOf(written, site), calls: callsOf(written, site) };
  const outcomes = written.outcomes.map((row, place): Outcome => {
    const earlier = written.outcomes[place - 1];
    if (earlier && !earlier.value.when)
      refuse(row, `can never happen, as ${earlier.name} comes before it and has no \`when\`.`);
    const when = row.value.when && site.scope.read(row.value.when, { ...site.use, want: "truth" });
    return {
      name: row.name,
      when,
      changes: [...always.changes, ...changesOf(row.value, site)],
      calls: [...callsOf(row.value, site), ...always.calls],
    };
  });
  return outcomes.length > 0 && !outcomes.at(-1)?.when ? outcomes : [...outcomes, always];
}

/** `owner` is what its outcomes belong to, in the account. */
export function effectOf(written: EffectDefinition, owner: string, outer: Site): Effect {
  const site = { ...outer, scope: new Scope(outer.scope), use: { ...outer.use, dice: true } };
  const rolls = rollsOf(written.rolls, site.scope, site.use);
  const outcomes = outcomesOf(written, site);

  // The dice give the outcome and its amounts, and the solver lumps those together before anything is changed.
  const play: Effect["play"] = (start, occasion) => {
    const [code, open]: Code[][] = [[endLine], []];
    const frame = rolls.throwIn(start, code, open);
    const which = ir.local();
    const consequences: Code[] = [];
    const choose = (place: number): Code => {
      const { when, name, changes, calls } = outcomes[place];
      const taken = (): Code => {
        const worked: Code[] = [];
        const amounts = changes.map((change) => ir.held(change.amount(frame), worked));
        const shadowed = outcomes.slice(place + 1).filter((later) => name && later.when && !later.when.isDice);
        const totals = written.rolls
          .filter((row) => !/^\d*d\d+$/.test(row.value.text))
          .map((row) => [row.name, bound(frame, row.name)] as const);
        const told = [
          openLine(frame, occasion, name, totals),
          name !== undefined && ir.tell(({ scene }) => scene.story?.happened(`${owner}.${name}`)),
          shadowed.map((later) =>
            ir.narrated(
              ir.when(
                (later.when as Read).value(frame),
                unable(frame, `${owner}.${later.name}`, () => `“${name}” comes first, and holds whenever it does`),
              ),
            ),
          ),
        ];
        consequences[place] = [told, applyChanges(frame, changes, amounts), calls.map((call) => playCall(frame, call))];
        return [ir.set(which, place), worked];
      };
      return when ? ir.when(when.value(frame), taken, () => choose(place + 1)) : taken();
    };
    open.push(choose(0));
    const places = [...consequences.keys()].filter((place) => consequences[place]);
    const follow = (at: number): Code =>
      at === places.length - 1
        ? consequences[places[at]]
        : ir.when(ir.op(which, "=", places[at]), consequences[places[at]], () => follow(at + 1));
    return [code, ir.lump(open), follow(0)];
  };
  const parts = outcomes.flatMap(({ when, changes, calls }) => [
    when,
    ...changes,
    ...calls.flatMap((call) => [call.when, call.times, ...readsIn(call.given)]),
  ]);
  return { outcomes, mentions: mentionsOf(rolls, ...parts), play };
}
