// Reads a game's formulas among its names, and lowers them to the intermediate form.

import { InputError } from "../../../common/input-error.ts";
import { grouped, quote } from "../../../common/text.ts";
import type { Roll } from "../../../dice/dice.ts";
import { linearForm } from "../../../formula/compile/linear-form.ts";
import type { CompileOptions } from "../../../formula/compile/runtime.ts";
import { Runtime } from "../../../formula/compile/runtime.ts";
import type { ComputedPool, Expression, Operation } from "../../../formula/expression.ts";
import { constant, isConstant, operation, partsOf } from "../../../formula/expression.ts";
import type { Formula } from "../../../formula/formula.ts";
import { readFormula } from "../../../formula/formula.ts";
import { UNARY_OPERATORS } from "../../../formula/operators.ts";
import { FormulaError } from "../../../formula/read/cursor.ts";
import type { Name } from "../../../formula/read/names.ts";
import { clockReader } from "../../clock-reader.ts";
import type { Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Located, LocatedText } from "../definition.ts";
import { refuse } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { Machine } from "../play/machine.ts";
import type { Action } from "./actions.ts";
import type { Tactics } from "./tactics.ts";

/** A roll, an argument or some such value, where it is known. With `diceOnly` it gives its dice without what is added. */
export interface Binding {
  value(diceOnly?: boolean): Term;
  /** Of an argument that lists actions. */
  readonly actions?: readonly Action[];
}

/** Where a rule is lowered. Characters are rows. */
export interface Frame {
  readonly machine: Machine;
  readonly actor: Term;
  readonly target: Term;
  /** Who asks about a group's member, and who asks about anyone else than itself. */
  readonly asker: Term;
  readonly other: Term;
  /** How many triggers have led here. */
  readonly depth: Term;
  readonly names: ReadonlyMap<string, Binding>;
  /** The action that the account credits, and whether it credits the actor too. */
  readonly what: string;
  readonly isCredited: boolean;
  /** The sheet's own, where it is known whose turn or trigger it is. */
  readonly tactics?: Tactics;
  /** The attribute that is being set, which its formula reads without modifiers. */
  readonly unmodified?: string;
  /** Who is down is being worked out, so what is kept of that is stale. */
  readonly isFresh?: boolean;
  readonly diceOnly?: boolean;
}

export function withNames(frame: Frame, names: Iterable<readonly [string, Term]>): Frame {
  const bindings = [...names].map(([id, term]): [string, Binding] => [id, { value: () => term }]);
  return { ...frame, names: new Map([...frame.names, ...bindings]) };
}

export const bound = (frame: Frame, id: string): Term => frame.names.get(id)?.value() ?? ir.ZERO;

/** The same from another character's point of view. */
export function about(frame: Frame, row: Term): Frame {
  return { ...frame, actor: row, asker: row, target: frame.actor, other: frame.actor, unmodified: frame.unmodified };
}

/** What a formula may have at hand besides its character, and what to say where it has not. */
const ABSENT = {
  target: "There is no target here.",
  cause: "Only a trigger has that.",
  source: "Only the rules of a condition that is inflicted have that.",
  scene: "It may depend only on the character itself and the settings.",
};

export type Surrounding = keyof typeof ABSENT;
export const needs = (what: Surrounding | "argument"): string => `needs ${what}`;

/** What a formula may do where it stands. */
export interface Use {
  readonly want?: "truth";
  readonly dice?: boolean;
  /** Left out, it has only the scene. */
  readonly has?: readonly Surrounding[];
  readonly noTarget?: string;
  /** What a replay calls its dice. */
  readonly label?: string;
  /** The list of words that it must come from, or with null that it is a number. */
  readonly words?: string | null;
  readonly isDamage?: boolean;
}

export interface Operands {
  readonly operands: readonly Expression[];
  meaningOf(part: Expression): Meaning | undefined;
  lower(part: Expression, frame: Frame): Term;
}

/** What a name stands for in a formula. */
export interface Meaning extends Omit<Name, "id" | "takes"> {
  /** The list that its words are from. */
  readonly words?: string;
  /** Of a condition: its bit, where it is meant as a word. */
  readonly asWord?: number;
  /** The keys of the state that it reads, and what it `needs`. */
  readonly mentions?: ReadonlySet<string>;
  /** Its terms, when written out. */
  readonly size?: number;
  /** Of a name that stands for just one formula. */
  readonly read?: Read;
  /** Of a roll of plain dice: how many of its highest are asked for. */
  readonly pool?: { asked: number };
  /** Of a function: what is wrong with these operands, if anything. */
  faultIn?(call: Operands): string | undefined;
  value(frame: Frame, call: Operands): Term;
}

export interface Read extends Meaning, Omit<Operands, "operands"> {
  readonly tree: Expression;
  readonly mentions: ReadonlySet<string>;
  readonly size: number;
  value(frame: Frame): Term;
}

export const NO_OPERANDS: Operands = { operands: [], meaningOf: () => undefined, lower: () => ir.ZERO };

export function mentionsOf(...all: (Pick<Meaning, "mentions"> | string | undefined)[]): Set<string> {
  return new Set(all.flatMap((each) => (typeof each === "string" ? each : [...(each?.mentions ?? [])])));
}

const WORD = /^\p{L}[\p{L}\p{M}\p{N}_]*(?:-[\p{L}\p{M}\p{N}_]+)*$/u;
const KEYWORD = /^(?:and|or|not|true|false|target|self|start|[dw](?:\d+|f))$/i;

export function checkName(name: string, at: Located): void {
  if (!WORD.test(name))
    refuse(at, "needs a name that a formula can hold: a letter, and then letters, digits or _, as in toHit.");
  if (KEYWORD.test(name)) refuse(at, `cannot be called ${quote(name)}, which means something else in a formula.`);
}

const MOST_SPELLED_OUT = 4;

/** A few plain dice, or the best or worst of them, in the order in which a `Roll` throws them. */
function spelledOut(part: Expression): Term | undefined {
  const dice = (count: number, sides: number, join: "+" | "min" | "max"): Term | undefined =>
    count > 0 && count <= MOST_SPELLED_OUT
      ? Array.from({ length: count }, () => ir.die(ir.number(sides))).reduce((sum, die) => ir.op(sum, join, die))
      : undefined;
  const linear = linearForm(part);
  const sum = linear?.scale === 1 && dice(linear.count, linear.sides, "+");
  if (sum) return ir.op(sum, "+", linear.offset);
  if (part.kind !== "pool" || part.rules.shown || part.rules.tests.length > 0) return undefined;
  const { count, sides, ...rest } = part.rules.numbers;
  const join = ({ '{"kh":1}': "max", '{"kl":1}': "min" } as const)[JSON.stringify(rest)];
  return join && dice(count, sides, join);
}

/** The dice of a sum, without what is added to them. */
export function diceIn(part: Expression): Expression | undefined {
  if (!part.hasDice) return undefined;
  if (part.kind !== "operation" || (part.operator !== "+" && part.operator !== "-")) return part;
  const [left, right] = part.operands.map(diceIn);
  return right ? operation(part.operator, left ?? constant(0), right) : left;
}

function lowerer(formula: Formula, options: CompileOptions, meaningOf: Operands["meaningOf"]): Operands["lower"] {
  const runtime = new Runtime(formula, options);
  const rolls = new Map<Expression, (...values: number[]) => Roll>();
  const lower = (part: Expression, frame: Frame): Term => {
    if (isConstant(part)) return ir.number(part.min);
    const inner = frame.diceOnly && part.kind === "computed" ? { ...frame, diceOnly: false } : frame;
    const operands = "operands" in part ? part.operands : [];
    const all = (): Term[] => operands.map((operand) => lower(operand, inner));
    const whole = rolls.has(part) ? undefined : runtime.rollOf(part);
    if (whole || (part.kind === "computed" && !rolls.has(part)))
      rolls.set(part, whole ? () => whole : runtime.rollsOf(part as ComputedPool));
    const rollFor = rolls.get(part);
    if (rollFor) return part.hasNames ? ir.roll(rollFor, all()) : ir.roll(rollFor, [], spelledOut(part));
    switch (part.kind) {
      case "name":
      case "call":
        return (meaningOf(part) as Meaning).value(frame, { operands, meaningOf, lower });
      case "branch":
        return ir.branch(
          lower(operands[0], { ...frame, diceOnly: false }),
          () => lower(operands[1], frame),
          () => lower(operands[2], frame),
        );
      case "group":
        return ir.apply(part.total, ...all());
      case "unary":
        return ir.apply(UNARY_OPERATORS[part.operator], ...all());
      default: {
        const { operator } = part as Operation;
        const [left, right] = wordsOrValues(operands, { meaningOf, lower }, frame);
        const guarded = runtime.guarded(part as Operation);
        const isSafe = operator === "*" ? left.kind === "number" && right.kind === "number" : ir.constantIn(right);
        return guarded && !isSafe ? ir.apply(guarded, left, right) : ir.op(left, operator, right);
      }
    }
  };
  return lower;
}

/** Beside a word for a condition, a condition's name is a word too, and not whether it holds. */
export function wordsOrValues(
  operands: readonly Expression[],
  { meaningOf, lower }: Omit<Operands, "operands">,
  frame: Frame,
): Term[] {
  const areWords = operands.some((operand) => meaningOf(operand)?.words === "conditions");
  return operands.map((operand) => {
    const bit = areWords ? meaningOf(operand)?.asWord : undefined;
    return bit === undefined ? lower(operand, frame) : ir.number(bit);
  });
}

/** A word may be set only against another of its list. A value that a derived name takes may be either. */
function wordFault(part: Expression, meaningOf: Operands["meaningOf"]): string | undefined {
  const isTest = part.kind === "operation" ? part.type === "truth" : part.kind === "call" && part.text.includes(" in ");
  if (part.kind !== "operation" && !(isTest && part.kind === "call" && part.operands.length === 2)) return undefined;
  const lists = part.operands.map((operand) => {
    const { words, asWord } = meaningOf(operand) ?? {};
    return words ?? (asWord === undefined ? "numbers" : "either");
  });
  const list = lists.find((each) => !["numbers", "either", "any"].includes(each));
  if (list === undefined)
    return part.kind === "call" && !lists.includes("any") && !/^\w+\(/.test(part.text)
      ? `uses "in" with no list of words after it.`
      : undefined;
  const fits = (each: string): boolean =>
    each === list || each === "any" || (each === "either" && list === "conditions");
  const isSum = part.kind === "operation" && part.operator === "+";
  const isOrdered = part.kind === "operation" && !["=", "!=", "+"].includes(part.operator);
  if (!isOrdered && lists.every((each, at) => fits(each) || (isSum && part.operands[at].kind === "operation")))
    return undefined;
  return `mixes a word of ${list} with something else in ${quote(part.text)}. Ask with =, != or in, of two from one list.`;
}

interface Entry {
  /** Left out for a name that every game has, which gives way to one of the game's own. */
  readonly declared?: Located;
  readonly name: Name;
  meaning(): Meaning;
}

/** What is learnt of a game as its formulas are read. */
interface Log {
  readonly resolving: Map<string, Located>;
  terms: number;
  /** All that any formula mentions, and all that one mentions which is no amount of damage. */
  readonly mentioned: Set<string>;
  readonly beyondDamage: Set<string>;
}

/** The names that some formulas see. A name's meaning is worked out when it is first mentioned. */
export class Scope {
  /** Shared with the scopes inside it. */
  readonly log: Log;
  private readonly outer: Scope | undefined;
  private readonly entries = new Map<string, Entry>();
  private listed: Name[] | undefined;

  constructor(outer?: Scope) {
    this.outer = outer;
    this.log = outer?.log ?? { resolving: new Map(), terms: 0, mentioned: new Set(), beyondDamage: new Set() };
  }

  private entry(id: string): Entry | undefined {
    return this.entries.get(id) ?? this.outer?.entry(id);
  }

  has(id: string): boolean {
    return this.entry(id) !== undefined;
  }

  isDeclared(id: string): boolean {
    return this.entry(id)?.declared !== undefined;
  }

  names(): Name[] {
    const own = [...this.entries.values()].map(({ name }) => name);
    if (own.length === 0 && this.outer) return this.outer.names();
    this.listed ??= [...(this.outer?.names().filter(({ id }) => !this.entries.has(id)) ?? []), ...own];
    return this.listed;
  }

  /** Adds a name that the game declares `at` some place, or else a built-in one. */
  define(id: string, make: () => Meaning, at?: Located, takes?: number): void {
    const earlier = this.entry(id);
    if (earlier && !at) return;
    if (earlier?.declared && at) refuse(at, `has the same name as ${earlier.declared.path}. Rename one.`);
    this.shadow(id, make, at, takes);
  }

  /** The reader asks a name's type only where it is mentioned, so names may be declared in any order. */
  shadow(id: string, make: () => Meaning, at?: Located, takes?: number): void {
    let known: Meaning | undefined;
    const meaning = (): Meaning => (known ??= this.resolve(id, make, at));
    const name = {
      id,
      takes,
      get type() {
        return meaning().type;
      },
      get isWhole() {
        return meaning().isWhole;
      },
      get isDice() {
        return meaning().isDice;
      },
    };
    this.entries.set(id, { declared: at, name, meaning });
    this.listed = undefined;
  }

  meaningOf(id: string): Meaning {
    return (this.entry(id) as Entry).meaning();
  }

  read(written: LocatedText, use: Use = {}): Read {
    const { text, path, place } = written;
    const { want, dice, has = ["scene"], words } = use;
    const names = this.names();
    let formula: Formula;
    try {
      formula = readFormula(text, { names, numbers: "whole", dice, want, title: path });
    } catch (error) {
      throw error instanceof FormulaError ? new InputError(error.problem, place) : error;
    }
    const { tree } = formula;
    const meaningOf: Operands["meaningOf"] = (part) => {
      if (part.kind !== "name" && part.kind !== "call") return undefined;
      const { id } = names[part.index];
      // The solver reuses a round's work if the formula only asks whether some round has come.
      const meaning = this.meaningOf(id);
      return meaning === TICK
        ? { ...TICK, value: () => ({ kind: "tick", read: clockReader(formula, part.index), operands: [] }) }
        : meaning;
    };
    const lower = lowerer(formula, { owner: path, place, label: use.label }, meaningOf);
    const parts = partsOf(tree);
    for (const part of parts) {
      const meaning = meaningOf(part);
      const fault =
        wordFault(part, meaningOf) ??
        meaning?.faultIn?.({ operands: "operands" in part ? part.operands : [], meaningOf, lower });
      if (fault) refuse(written, fault);
      const absent = (Object.keys(ABSENT) as Surrounding[]).find(
        (each) => !has.includes(each) && meaning?.mentions?.has(needs(each)),
      );
      if (absent)
        refuse(
          written,
          `cannot use ${names[(part as { index: number }).index].id}. ${(absent === "target" && use.noTarget) || ABSENT[absent]}`,
        );
    }
    const own = meaningOf(tree);
    const asWords =
      words === "conditions" &&
      parts.every((part) => part.kind === "operation" || meaningOf(part)?.asWord !== undefined);
    const given =
      own?.words ??
      (tree.kind === "operation" && tree.operator === "+" ? meaningOf(tree.operands[1])?.words : undefined);
    if (words !== undefined && !asWords && given !== "any" && tree.kind !== "branch" && (given ?? null) !== words)
      refuse(written, words === null ? `is a word, and must be a number.` : `must be a word of ${words}.`);
    const size = parts.reduce((sum, part) => sum + (meaningOf(part)?.size ?? 1), 0);
    this.count(size, written);
    const mentions = asWords ? new Set<string>() : mentionsOf(...parts.map(meaningOf));
    for (const key of mentions)
      for (const set of [this.log.mentioned, ...(use.isDamage ? [] : [this.log.beyondDamage])]) set.add(key);
    const value = (frame: Frame): Term => {
      if (asWords) return ir.number(parts.reduce((sum, part) => sum + (meaningOf(part)?.asWord ?? 0), 0));
      const part = frame.diceOnly ? diceIn(tree) : tree;
      return part ? lower(part, frame) : ir.ZERO;
    };
    return {
      tree,
      type: formula.type,
      isDice: tree.hasDice,
      words: own?.words,
      mentions,
      size,
      meaningOf,
      lower,
      value,
    };
  }

  private count(size: number, at: Located): void {
    const { terms, allTerms } = GAME_LIMITS;
    if (size > terms)
      refuse(
        at,
        `has more than ${grouped(terms)} terms, with its derived values and modifiers written out. Simplify it.`,
      );
    // A sheet's formulas are read anew for each scenario, and are no part of the game.
    if (at.place.file !== ON_A_SHEET.file) this.log.terms += size;
    if (this.log.terms > allTerms) refuse(at, `takes the game past ${grouped(allTerms)} terms in all. Simplify it.`);
  }

  private resolve(id: string, make: () => Meaning, at: Located | undefined): Meaning {
    const { resolving } = this.log;
    if (!at) return make();
    if (resolving.has(id)) {
      const ids = [...resolving.keys()];
      const last = ids[ids.length - 1];
      refuse(
        resolving.get(last) as Located,
        `depends on itself: ${[last, ...ids.slice(ids.indexOf(id))].join(" > ")}.`,
      );
    }
    if (resolving.size === GAME_LIMITS.depth)
      refuse(at, `ends a chain of more than ${GAME_LIMITS.depth} names that each depend on the next.`);
    resolving.set(id, at);
    try {
      return make();
    } finally {
      resolving.delete(id);
    }
  }
}

/** The place of a formula on a character's sheet, which the scenario's reader knows better. */
export const ON_A_SHEET = { file: "a sheet" };

/** The tick being played. */
export const TICK: Meaning = { mentions: mentionsOf(needs("scene")), value: () => ir.ZERO };

/** The same names, and the tick being played under the name of its clock. */
export function withClock(outer: Scope, clock: string | undefined): Scope {
  const scope = new Scope(outer);
  if (clock !== "round" && outer.has("round") && !outer.isDeclared("round"))
    scope.shadow("round", () => ({ ...TICK, faultIn: () => "cannot use round, as no rounds pass here." }));
  if (clock !== undefined) scope.define(clock, () => TICK);
  return scope;
}
