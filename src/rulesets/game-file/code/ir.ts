// The intermediate form that a game and its cast compile to: procedures on a table of whole numbers. straight.ts writes
// it out as JavaScript, and pausable.ts runs it for the solver and for replays. The builders fold what is constant.

import type { Roll } from "../../../dice/dice.ts";
import type { Scene, StoryEvent } from "../../../engine/api/scene.ts";
import { OPERATORS, type Operator } from "../../../formula/operators.ts";
import type { GameScene, Person } from "../state.ts";

/** One kind of number in memory. Its rows are characters, counted from 1, or sides, or it has only row 0. */
export interface Column {
  readonly key: string;
  /** Where its rows start in memory. */
  readonly address: number;
  /**
   * Where it lives between steps: under its key on each character, or in the world; in the stage's state; nowhere, as it
   * is `fixed` for the cell; or nowhere, as it is `scratch` that each step works out anew.
   */
  readonly home: "character" | "world" | "stage" | "fixed" | "scratch";
  readonly isSingle?: boolean;
  readonly isDecimal?: boolean;
  /** It is taken to be 0 throughout, so that the rules which hang on it fold away. */
  readonly isZero?: boolean;
  /** The value of a fixed column. For one on the characters, it is a usual value at the start. */
  valueIn?(scene: GameScene, person: Person): number;
}

/** What the pausable form offers to narration and to choices. */
export interface Host {
  readonly scene: GameScene;
  person(row: number): Person;
  /** Puts a row's values on its character, for a listener to look at. */
  writeBack(row: number): void;
  /** Gathers the options of a choice, or the parts of a line of narration. */
  readonly options: number[];
  readonly phrases: string[];
  event: StoryEvent | undefined;
}

export type Clock = Pick<Scene, "now" | "reached">;

/** A number. A truth is 1 or 0, and a test holds unless it is 0. */
export type Term = { readonly operands: readonly Term[] } & (
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "local" }
  | { readonly kind: "load"; readonly column: Column }
  | { readonly kind: "operation"; readonly operator: Operator | "&" }
  | { readonly kind: "branch" }
  | { readonly kind: "apply"; readonly apply: (...values: number[]) => number }
  /** Its operand, unless that is past the limit on totals. Then `refuse` throws. */
  | { readonly kind: "limited"; readonly refuse: (value: number) => number }
  /** `spelledOut` throws the same dice one by one, which is quicker where nobody needs the whole roll. */
  | { readonly kind: "roll"; readonly rollFor: (...values: number[]) => Roll; readonly spelledOut?: Term }
  | { readonly kind: "die" }
  | { readonly kind: "tick"; readonly read: (clock: Clock) => number }
  /** Its operand, after statements that change only their own locals. */
  | { readonly kind: "block"; readonly body: readonly Statement[] }
  /** A call to the host. Straight code takes it for 0 in a test, and calls it only to tell an event. */
  | { readonly kind: "ask"; readonly ask: (host: Host, ...values: number[]) => unknown }
);

export type Statement = {
  readonly operands: readonly Term[];
  readonly bodies: readonly (readonly Statement[])[];
  /** The local that it sets. */
  readonly local?: Term;
} & (
  | { readonly kind: "set" | "if" | "rollFor" }
  | { readonly kind: "store"; readonly column: Column }
  | { readonly kind: "scope"; readonly label: object; readonly repeats: boolean }
  | { readonly kind: "leave"; readonly label: object }
  | { readonly kind: "call"; readonly procedure: Procedure }
  /** The solver may stop here and merge equal states. It does so if there has been a roll or a choice since it last did. */
  | { readonly kind: "pause" }
  /** Rolls that change only their own locals, scratch, and `column`. The solver takes one path for each distinct result. */
  | { readonly kind: "lump"; readonly column?: Column }
);

export interface Procedure {
  readonly parameters: readonly Term[];
  /** Filled in after the procedure is known, as it may call itself. */
  body: readonly Statement[];
  /** The local that it gives back. */
  result?: Term;
}

/** Statements as they are put together: nested lists, with gaps. */
export type Code = Statement | undefined | false | readonly Code[];

export function statementsOf(code: Code, found: Statement[] = []): Statement[] {
  if (Array.isArray(code)) for (const each of code) statementsOf(each, found);
  else if (code) found.push(code as Statement);
  return found;
}

export const isEmpty = (code: Code): boolean => (Array.isArray(code) ? code.every(isEmpty) : !code);

// Terms

type Operand = Term | number;
const NONE: readonly never[] = [];

export const number = (value: number): Term => ({ kind: "number", value, operands: NONE });
export const [ZERO, ONE] = [number(0), number(1)];
const termOf = (operand: Operand): Term => (typeof operand === "number" ? number(operand) : operand);
export const constantIn = (term: Term): number | undefined => (term.kind === "number" ? term.value : undefined);
export const local = (): Term => ({ kind: "local", operands: NONE });

export function load(column: Column, row: Operand = ZERO): Term {
  return column.isZero ? ZERO : { kind: "load", column, operands: [termOf(row)] };
}

export const OPERATIONS = { ...OPERATORS, "&": (left: number, right: number): number => left & right };

export function op(first: Operand, operator: Operator | "&", second: Operand): Term {
  const [left, right] = [termOf(first), termOf(second)];
  const [a, b] = [constantIn(left), constantIn(right)];
  if (a !== undefined && b !== undefined) return number(OPERATIONS[operator](a, b));
  if (b === 0 && (operator === "+" || operator === "-")) return left;
  if (a === 0 && operator === "+") return right;
  if (operator === "&" && (a === 0 || b === 0) && !rollsDice([left, right])) return ZERO;
  if (operator === "=" && left === right && left.kind === "local") return ONE;
  return { kind: "operation", operator, operands: [left, right] };
}

type Lazy<Value> = Value | (() => Value);
const forced = <Value>(lazy: Lazy<Value>): Value => (typeof lazy === "function" ? (lazy as () => Value)() : lazy);

export function branch(test: Term, then: Lazy<Operand>, otherwise: Lazy<Operand>): Term {
  if (test.kind === "number") return termOf(forced(test.value ? then : otherwise));
  const [yes, no] = [termOf(forced(then)), termOf(forced(otherwise))];
  if (yes.kind === "number" && yes.value === constantIn(no) && !rollsDice([test])) return yes;
  return { kind: "branch", operands: [test, yes, no] };
}

export const not = (test: Term): Term => branch(test, ZERO, ONE);

export function and(...[first, ...rest]: Lazy<Term>[]): Term {
  if (!first) return ONE;
  return rest.length === 0 ? forced(first) : branch(forced(first), () => and(...rest), ZERO);
}

export function or(...[first, ...rest]: Lazy<Term>[]): Term {
  if (!first) return ZERO;
  return rest.length === 0 ? forced(first) : branch(forced(first), ONE, () => or(...rest));
}

export const apply = (to: (...values: number[]) => number, ...operands: Term[]): Term => ({
  kind: "apply",
  apply: to,
  operands,
});

export function roll(rollFor: (...values: number[]) => Roll, operands: readonly Term[], spelledOut?: Term): Term {
  return { kind: "roll", rollFor, operands, spelledOut };
}

export const die = (sides: Term): Term => ({ kind: "die", operands: [sides] });

export function block(code: Code, value: Term): Term {
  return isEmpty(code) || (value.kind === "number" && !rollsDice(statementsOf(code)))
    ? value
    : { kind: "block", body: statementsOf(code), operands: [value] };
}

/** What `use` makes of the terms, each of which is worked out only once. */
export function sharing(terms: readonly Term[], use: (...shared: Term[]) => Term): Term {
  const code: Code[] = [];
  const value = use(...terms.map((term) => held(term, code)));
  return block(code, value);
}

/** The term's present value. Unless it is simple, `code` gets a statement that keeps it in a local. */
export function held(term: Term, code: Code[]): Term {
  if (term.kind === "number" || term.kind === "local") return term;
  const kept = local();
  code.push(set(kept, term));
  return kept;
}

export const ask = (asked: (host: Host, ...values: number[]) => unknown, ...operands: Operand[]): Term => ({
  kind: "ask",
  ask: asked,
  operands: operands.map(termOf),
});

// Statements

export const set = (to: Term, value: Operand): Statement => ({
  kind: "set",
  local: to,
  operands: [termOf(value)],
  bodies: NONE,
});

/** A store of more than 0 in a column that `isZero` shows that the code must be compiled again. */
export function store(column: Column, row: Operand, value: Operand): Code {
  const operands = [termOf(row), termOf(value)];
  return !(column.isZero && constantIn(operands[1]) === 0) && { kind: "store", column, operands, bodies: NONE };
}

export const add = (column: Column, row: Operand, amount: Operand): Code =>
  store(column, row, op(load(column, row), "+", amount));

export function when(test: Term, then: Lazy<Code>, otherwise?: Lazy<Code>): Code {
  if (test.kind === "number") return forced(test.value ? then : otherwise);
  const bodies = [statementsOf(forced(then)), statementsOf(forced(otherwise))];
  return (bodies[0].length + bodies[1].length > 0 || rollsDice([test])) && { kind: "if", operands: [test], bodies };
}

/** `body` is given the statement that leaves the scope. */
export function scope(body: (leave: Statement) => Code, repeats = false): Code {
  const label = {};
  const statements = statementsOf(body({ kind: "leave", label, operands: NONE, bodies: NONE }));
  return statements.length > 0 && { kind: "scope", label, repeats, operands: NONE, bodies: [statements] };
}

export const loop = (body: (leave: Statement) => Code): Code => scope(body, true);

/** Counts from `first` to `last`, both included. */
export function count(first: Operand, last: Operand, body: (at: Term, leave: Statement) => Code): Code {
  const [at, end] = [local(), local()];
  const looped = loop((leave) => {
    const code = body(at, leave);
    return !isEmpty(code) && [when(op(at, ">", end), leave), code, set(at, op(at, "+", 1))];
  });
  return looped && [set(at, first), set(end, last), looped];
}

export const call = (procedure: Procedure, operands: readonly Term[] = NONE, result?: Term): Statement => ({
  kind: "call",
  procedure,
  local: result,
  operands,
  bodies: NONE,
});

export const PAUSE: Statement = { kind: "pause", operands: NONE, bodies: NONE };

export const rollFor = (row: Term): Statement => ({ kind: "rollFor", operands: [row], bodies: NONE });

export function lump(code: Code, column?: Column): Code {
  const body = statementsOf(code);
  return rollsDice(body) ? { kind: "lump", column, operands: NONE, bodies: [body] } : body;
}

export const evaluate = (term: Term): Statement => set(local(), term);

/** Holds while a story listens. What it guards may not change the course of a trial. */
export const IS_NARRATED = ask(({ scene }) => scene.story !== undefined);
export const narrated = (code: Code): Code => when(IS_NARRATED, code);
/** Straight code runs this, and the pausable form does not. */
export const unpaused = (code: Code): Code =>
  when(
    ask(() => 1),
    false,
    code,
  );
export const tell = (...told: Parameters<typeof ask>): Code => narrated(evaluate(ask(...told)));

// Looking inside

type Node = Term | Statement;

/** Visits the nodes and all inside them, but not the procedures that they call. Narration is left out unless wanted. */
function walk(nodes: readonly Node[], visit: (node: Node) => void, withNarration = false): void {
  for (const node of nodes) {
    if (node.operands[0] === IS_NARRATED && !withNarration) continue;
    visit(node);
    if (node.kind === "block") walk(node.body, visit, withNarration);
    walk(node.operands, visit, withNarration);
    if ("bodies" in node) for (const body of node.bodies) walk(body, visit, withNarration);
  }
}

function rollsDice(nodes: readonly Node[]): boolean {
  return nodes.some(
    (node) =>
      node.kind === "roll" ||
      node.kind === "die" ||
      rollsDice(node.operands) ||
      (node.kind === "block" ? rollsDice(node.body) : "bodies" in node && node.bodies.some(rollsDice)),
  );
}

/** The locals that the nodes set, and those that they only read. */
export function localsIn(nodes: readonly Node[], withNarration = false): { own: Set<Term>; outer: Term[] } {
  const [own, read] = [new Set<Term>(), new Set<Term>()];
  const visit = (node: Node): void => {
    if (node.kind === "local") read.add(node);
    else if ("local" in node && node.local) own.add(node.local);
  };
  walk(nodes, visit, withNarration);
  return { own, outer: [...read].filter((each) => !own.has(each)) };
}

/** The columns that some code uses, and those of them that it writes, with all that it calls. */
export function columnsIn(nodes: readonly Node[]): { used: Set<Column>; written: Set<Column> } {
  const [used, written, called] = [new Set<Column>(), new Set<Column>(), new Set<Procedure>()];
  const visit = (node: Node): void => {
    if (node.kind === "load" || node.kind === "store") used.add(node.column);
    if (node.kind === "store") written.add(node.column);
    if (node.kind === "call") called.add(node.procedure);
  };
  walk(nodes, visit, true);
  for (const { body } of called) walk(body, visit, true);
  return { used, written };
}
