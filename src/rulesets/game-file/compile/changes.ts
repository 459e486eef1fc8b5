import { InputError } from "../../../common/input-error.ts";
import { suggest } from "../../../common/suggest.ts";
import { grouped, quote } from "../../../common/text.ts";
import { MAX_TOTAL } from "../../../formula/limits.ts";
import type { ChangesDefinition, Located, LocatedText, Row, Rows } from "../definition.ts";
import { conditionKey } from "../game.ts";
import { isKept, labelGiven } from "./quantities.ts";
import { refuse } from "./refuse.ts";
import type { Rulebook } from "./rulebook.ts";
import { NO_TARGET, type Scope, type Use } from "./scope.ts";
import { call, constant, ONE, read, swapped, type Term, varying, write, ZERO } from "./term.ts";

/** One thing that an outcome does. Every amount is worked out before any change is made. */
export interface Change {
  readonly verb: "set" | "lose" | "gain" | "cure" | "inflict";
  readonly who: "actor" | "target";
  /** The attribute or condition, what a replay calls it, and its key in the state. */
  readonly label: string;
  readonly key: string;
  readonly amount: Term;
  apply(amount: Term): Term;
}

/** Where some changes are written. `isAimed` says that the target may be someone other than the actor. */
export interface Site {
  readonly book: Rulebook;
  readonly scope: Scope;
  readonly use: Use;
  readonly isAimed: boolean;
}

const atLeastZero = (amount: number): number => Math.max(0, amount);
const [plus, minus] = [(a: number, b: number): number => a + b, (a: number, b: number): number => a - b];
/** Someone who starts beyond a bound stays there. */
const lowered = (old: number, value: number, min: number): number => Math.max(value, Math.min(old, min));
const raised = (old: number, value: number, max: number): number => Math.min(value, Math.max(old, max));
/** A condition's count is in half turns (see play/conditions.ts). */
const halfTurns = (turns: number): number => 2 * Math.min(atLeastZero(turns), MAX_TOTAL / 2);

function withinLimit({ text, path, place }: LocatedText, name: string): (value: number) => number {
  const overflow = (): never => {
    const problem = `The formula ${quote(text)} of ${path} takes ${name} beyond ${grouped(MAX_TOTAL)} either side of 0.`;
    throw new InputError(problem, place);
  };
  return (value) => (value > MAX_TOTAL || value < -MAX_TOTAL ? overflow() : value | 0);
}

function subjectOf<Value>(typed: string, at: Located, rows: Rows<Value>, kind: string, { use }: Site) {
  const [, prefix, name] = /^(?:(target|self)\.)?(.*)$/s.exec(typed) as string[];
  const row = rows.find((each) => each.name === name);
  const known = rows.map((each) => (prefix ? `${prefix}.${each.name}` : each.name));
  if (!row) return refuse(at, `names ${quote(typed)}, which is no ${kind}. ${suggest(typed, known)}`);
  if (prefix === "target" && use.noTarget) refuse(at, `cannot change ${typed}. ${use.noTarget}`);
  const who: Change["who"] = prefix === "target" ? "target" : "actor";
  return { row, who, prefix, theirs: (term: Term): Term => (who === "target" ? swapped(term) : term) };
}

export function attributeChange(verb: "set" | "lose" | "gain", change: Row<LocatedText>, site: Site): Change {
  const { book, scope, use } = site;
  const { row, who, theirs } = subjectOf(change.name, change, book.game.attributes, "attribute", site);
  const { name: key, value: attribute } = row;
  if (!isKept(attribute)) refuse(change, `cannot change, as ${key} is not a whole number.`);
  const label = labelGiven(row) ?? key;
  const written = scope.read(change.value, { ...use, label: use.label ?? label }).term;
  const [min, max] = [attribute.min, attribute.max].map(
    (bound) => bound && theirs(book.scope.read(bound, { noTarget: NO_TARGET }).term),
  );
  const old = varying(read(who, key));
  const apply = (amount: Term): Term => {
    let value = verb === "set" ? amount : call(verb === "gain" ? plus : minus, old, amount);
    if (min && verb !== "gain") value = call(lowered, old, value, min);
    if (max && verb !== "lose") value = call(raised, old, value, max);
    return write(who, key, call(withinLimit(change.value, key), value));
  };
  return { verb, who, label, key, amount: verb === "set" ? written : call(atLeastZero, written), apply };
}

function conditionChange(verb: "cure" | "inflict", change: LocatedText, site: Site): Change {
  const { book, isAimed } = site;
  const { row, who, prefix, theirs } = subjectOf(change.text, change, book.game.conditions, "condition", site);
  const { name, value: condition } = row;
  if (isAimed && !prefix) refuse(change, `must say whose condition it is: target.${name} or self.${name}.`);
  if (condition.while) refuse(change, `cannot ${verb} ${name}, which follows from its own \`while\`.`);
  const key = conditionKey(name);
  if (verb === "cure") return { verb, who, label: name, key, amount: constant(0), apply: () => write(who, key, ZERO) };
  const lasts = condition.lasts && book.scope.read(condition.lasts, { dice: true, noTarget: NO_TARGET, label: name });
  const apply = (amount: Term): Term => write(who, key, call(Math.max, varying(read(who, key)), amount));
  return { verb, who, label: name, key, amount: call(halfTurns, lasts ? theirs(lasts.term) : ONE), apply };
}

export function changesOf(written: ChangesDefinition, site: Site): Change[] {
  return [
    ...(["set", "lose", "gain"] as const).flatMap((verb) =>
      written[verb].map((row) => attributeChange(verb, row, site)),
    ),
    ...(["cure", "inflict"] as const).flatMap((verb) => written[verb].map((item) => conditionChange(verb, item, site))),
  ];
}
