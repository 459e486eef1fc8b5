// What an outcome does: to attributes, counters, conditions, the order of turns, and the roll or amount of a trigger.

import { InputError } from "../../../common/input-error.ts";
import { suggest } from "../../../common/suggest.ts";
import { capitalised, grouped, quote } from "../../../common/text.ts";
import { labelOf } from "../../../engine/api/field.ts";
import { MAX_TOTAL } from "../../../formula/limits.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { ChangesDefinition, Located, LocatedText, Row } from "../definition.ts";
import { refuse } from "../definition.ts";
import { endLine, phrase } from "../play/narration.ts";
import { moveInOrder, placeOf } from "../play/order.ts";
import { watching } from "../play/status.ts";
import { changeKey, conditionKey } from "../state.ts";
import type { Condition } from "./conditions.ts";
import { counterCell } from "./names.ts";
import { isFlag, isKept, labelGiven, listIn } from "./quantities.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Frame, Read, Use } from "./scope.ts";
import { about, bound, NO_OPERANDS, type Scope } from "./scope.ts";

type Verb = "set" | "lose" | "gain";
type Subject = "self" | "target" | "cause" | "source";

/** One thing that an outcome does. Every amount is worked out before any change is made. */
export interface Change {
  readonly verb: Verb | "cure" | "inflict";
  readonly who: Subject;
  /** The attribute or condition, and what a replay calls it. */
  readonly name: string;
  readonly label: string;
  /** The keys of the state that it may change. */
  readonly keys: readonly string[];
  readonly mentions?: ReadonlySet<string>;
  amount(frame: Frame): Term;
  /** Of an attribute or a counter, before any modifier. */
  present?(frame: Frame): Term;
  apply(frame: Frame, amount: Term): Code;
}

/** Where some changes are written. `isAimed` says that the target may be someone other than the actor. */
export interface Site {
  readonly book: Rulebook;
  readonly scope: Scope;
  readonly use: Use;
  readonly isAimed: boolean;
  /** In a trigger, the name of the roll or amount that it may change. */
  readonly changeable?: string;
}

function rowOf(who: Subject, frame: Frame): Term {
  return who === "self" ? frame.actor : who === "target" ? frame.target : bound(frame, `the ${who}`);
}

const seenBy = (who: Subject, frame: Frame): Frame => (who === "self" ? frame : about(frame, rowOf(who, frame)));

function subjectOf(typed: string, at: Located, known: readonly string[], kind: string, { use }: Site) {
  const [, prefix, name] = /^(?:(target|self|cause|source)\.)?(.*)$/s.exec(typed) as unknown as [
    string,
    Subject | undefined,
    string,
  ];
  if (!known.includes(name))
    refuse(
      at,
      `names ${quote(typed)}, which is no ${kind}. ${suggest(
        typed,
        known.map((each) => (prefix ? `${prefix}.${each}` : each)),
      )}`,
    );
  if (prefix && prefix !== "self" && !use.has?.includes(prefix))
    refuse(at, `cannot change ${typed}. ${(prefix === "target" && use.noTarget) || `There is no ${prefix} here.`}`);
  return { name, prefix, who: prefix ?? "self" };
}

function limited(value: Term, { text, path, place }: LocatedText, name: string): Term {
  const refuse = (): never => {
    throw new InputError(
      `The formula ${quote(text)} of ${path} takes ${name} beyond ${grouped(MAX_TOTAL)} either side of 0.`,
      place,
    );
  };
  return Math.abs(ir.constantIn(value) ?? Infinity) <= MAX_TOTAL
    ? value
    : { kind: "limited", refuse, operands: [value] };
}

function amountOf(
  verb: Verb,
  row: Row<LocatedText>,
  { scope, use }: Site,
  more: Use,
): Pick<Change, "amount" | "mentions"> {
  const read = scope.read(row.value, { ...use, ...more, label: use.label ?? more.label });
  if (verb !== "set" && read.tree.max <= 0 && read.tree.min < 0)
    refuse(
      row,
      `is never above 0, and an amount below 0 counts as 0. Write it under ${verb === "gain" ? "lose" : "gain"}, without the minus.`,
    );
  const name = row.name.replace(/^\w+\./, "");
  const amount = (frame: Frame): Term =>
    verb === "set"
      ? read.value({ ...frame, unmodified: name })
      : read.tree.min >= 0
        ? read.value(frame)
        : ir.op(read.value(frame), "max", 0);
  return { amount, mentions: read.mentions };
}

const changed = (verb: Verb, old: Term, amount: Term): Term =>
  verb === "set" ? amount : ir.op(old, verb === "gain" ? "+" : "-", amount);

export function attributeChange(verb: Verb, change: Row<LocatedText>, site: Site): Change {
  const { book, changeable } = site;
  const { attributes, counters } = book.game;
  const unkept = { verb, name: change.name, label: change.name, keys: [] };
  if (change.name === changeable) {
    const key = changeable === "amount" ? "the amount" : changeable;
    const apply: Change["apply"] = (frame, amount) =>
      ir.set(bound(frame, key), changed(verb, bound(frame, key), amount));
    return { ...unkept, who: "self", ...amountOf(verb, change, site, { words: null }), apply };
  }
  const rows = [...attributes, ...counters];
  const { name, who } = subjectOf(change.name, change, [...rows.map((row) => row.name), "place"], "attribute", site);
  const row = rows.find((each) => each.name === name);
  if (!row) {
    const apply: Change["apply"] = (frame, amount) =>
      moveInOrder(frame, rowOf(who, frame), changed(verb, placeOf(frame.machine, rowOf(who, frame)), amount));
    book.scope.log.mentioned.add("its place");
    return { ...unkept, name, who, ...amountOf(verb, change, site, { words: null }), apply };
  }
  const { value: attribute } = row;
  const list = listIn(attribute);
  if (!isKept(attribute) && (verb !== "set" || !(list || isFlag(attribute))))
    refuse(
      change,
      list || isFlag(attribute)
        ? `can only be set, as ${name} is no number.`
        : `cannot change, as ${name} is not a whole number.`,
    );
  const label = labelGiven(row) ?? labelOf(name).toLowerCase();
  const isDamage = verb === "lose" && who === "target";
  const amount = amountOf(verb, change, site, {
    label,
    words: list ?? null,
    want: isFlag(attribute) ? "truth" : undefined,
    isDamage,
  });
  const { min, max } = book.boundsOf(row);
  const present = (frame: Frame): Term =>
    book.scope.meaningOf(name).value({ ...seenBy(who, frame), unmodified: name }, NO_OPERANDS);
  const apply: Change["apply"] = (frame, by) => {
    const [theirs, code, { machine }] = [seenBy(who, frame), [] as Code[], frame];
    const old = ir.held(present(frame), code);
    let value = changed(verb, old, by);
    // Someone who starts beyond a bound stays there.
    if (min && verb !== "gain") value = ir.op(value, "max", ir.op(old, "min", min.value(theirs)));
    if (max && verb !== "lose") {
      const most = max.value(theirs);
      // One who starts down has no known full health, so it can be set to more than it started with.
      const isOpen = verb === "set" && book.vital.has(name) && max.tree.text === `start.${name}`;
      value = ir.op(value, "min", ir.op(old, "max", isOpen ? ir.branch(ir.op(most, ">", 0), most, MAX_TOTAL) : most));
    }
    if (!(verb === "lose" ? min : verb === "gain" ? max : min && max)) value = limited(value, change.value, name);
    const isOwn = isKept(attribute) && attributes.includes(row);
    const [column, at] = isOwn
      ? [machine.attribute(name), theirs.actor]
      : counters.includes(row)
        ? counterCell(row, theirs)
        : [machine.state(changeKey(name)), theirs.actor];
    const now = ir.held(value, code);
    const words = (number: number): string =>
      list ? book.vocabulary.wordsIn(list, number) : isFlag(attribute) ? (number ? "yes" : "no") : String(number);
    const owner = (host: ir.Host, at: number): string =>
      counters.includes(row) ? capitalised(label) : `${host.person(at).name}'s ${label}`;
    return [
      code,
      keepingMaximums(theirs, name, isOwn ? ir.store(column, at, now) : ir.add(column, at, ir.op(now, "-", old))),
      !attribute.hidden &&
        frame.what !== "" &&
        phrase(
          (host, who, from, to) => from !== to && `${owner(host, who)}: ${words(from)} to ${words(to)}.`,
          theirs.actor,
          old,
          now,
        ),
    ];
  };
  return { verb, who, name, label, keys: [name], ...amount, present, apply };
}

/** An attribute comes down with its maximum, if this change of `key` lowers that. */
export function keepingMaximums(frame: Frame, key: string, change: Code): Code {
  const { machine, actor } = frame;
  const { book } = machine;
  const [before, after]: Code[][] = [[], []];
  for (const row of ir.isEmpty(change) ? [] : book.cappedBy(key)) {
    const [column, max] = [machine.attribute(row.name), book.boundsOf(row).max as Read];
    const old = ir.held(max.value(frame), before);
    const now = ir.held(max.value(frame), after);
    after.push(ir.when(ir.op(now, "<", old), ir.store(column, actor, ir.op(ir.load(column, actor), "min", now))));
  }
  return [before, change, after];
}

/** The condition may be an argument's, which is then known only where the action is used. */
function conditionChange(verb: "cure" | "inflict", change: LocatedText, site: Site): Change {
  const { book, isAimed } = site;
  const given = book.game.arguments.filter(({ value }) => listIn(value) === "conditions");
  const { name, prefix, who } = subjectOf(
    change.text,
    change,
    [...book.game.conditions, ...given].map((row) => row.name),
    "condition",
    site,
  );
  if (isAimed && !prefix) refuse(change, `must say whose condition it is: target.${name} or self.${name}.`);
  const row = book.game.conditions.find((each) => each.name === name);
  if (row?.value.while) refuse(change, `cannot ${verb} ${name}, which follows from its own \`while\`.`);
  const names = row ? [name] : book.game.conditions.filter(({ value }) => !value.while).map((each) => each.name);
  const conditionOf = (each: string): Condition => book.conditions.get(each) as Condition;
  const amount = (frame: Frame): Term =>
    !row
      ? book.scope.meaningOf(name).value(frame, NO_OPERANDS)
      : verb === "cure"
        ? ir.ZERO
        : conditionOf(name).length(seenBy(who, frame));
  const apply: Change["apply"] = (frame, value) =>
    names.map((each) => {
      const [condition, theirs] = [conditionOf(each), seenBy(who, frame)];
      const isMeant = row ? ir.ONE : ir.op(value, "&", book.vocabulary.bitsOf("conditions", each));
      return ir.when(isMeant, () =>
        verb === "cure"
          ? condition.cure(theirs)
          : condition.inflict(theirs, frame.actor, row ? value : condition.length(theirs)),
      );
    });
  for (const each of verb === "inflict" ? names : []) book.inflicted.add(each);
  return { verb, who, name, label: name, keys: names.map(conditionKey), amount, apply };
}

export function changesOf(written: ChangesDefinition, site: Site): Change[] {
  return [
    ...(["set", "lose", "gain"] as const).flatMap((verb) =>
      written[verb].map((row) => attributeChange(verb, row, site)),
    ),
    ...(["cure", "inflict"] as const).flatMap((verb) => written[verb].map((item) => conditionChange(verb, item, site))),
  ];
}

/** Makes the changes, sees who has fallen, and then sets off the triggers that follow. */
export function applyChanges(frame: Frame, changes: readonly Change[], amounts: readonly Term[]): Code {
  const { machine } = frame;
  const after: Code[] = [];
  const made = changes.map((change, at): Code => {
    const { verb, name } = change;
    const row = rowOf(change.who, frame);
    const fired = (event: string, amount: Term, result?: Term): Code =>
      frame.machine.fire(frame, `${event} ${name}`, row, frame.actor, amount, result);
    if (!change.present || verb === "set") return change.apply(frame, amounts[at]);
    const kept = ir.local();
    const losing = verb === "lose" && fired("losing", kept, kept);
    const amount = ir.isEmpty(losing) ? amounts[at] : kept;
    const isSome = ir.op(amount, ">", 0);
    after.push(ir.when(isSome, fired(verb === "lose" ? "lost" : "gained", amount)));
    return [
      amount === kept && [ir.set(kept, amounts[at]), ir.when(isSome, [losing, ir.set(kept, ir.op(kept, "max", 0))])],
      change.apply(frame, amount),
    ];
  });
  const shaken = changes.filter(
    ({ keys }, at) => !ir.isEmpty(made[at]) && keys.some((key) => machine.book.isVital(key)),
  );
  const rows = [...new Set(shaken.map(({ who }) => rowOf(who, frame)))];
  const watches = rows.map((row) => watching(frame, row));
  if (ir.isEmpty(made)) return endLine;
  return [
    watches.map(({ before }) => before),
    made,
    watches.map(({ settle }) => settle),
    endLine,
    after,
    watches.map(({ fallen }) => fallen),
  ];
}
