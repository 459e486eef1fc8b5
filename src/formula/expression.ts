// A formula's checked tree: its kinds of part, how each is built, and the bounds on its value.
import {
  isComparison,
  isDivision,
  OPERATORS,
  type Operator,
  UNARY_OPERATORS,
  type UnaryOperator,
} from "./operators.ts";
import type { PoolRules } from "./pool/rules.ts";

/** No value lies outside these. They are infinite where a name decides. */
export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** A truth is 1 or 0, and may be used as a number. A number may not be used as a truth. */
export type ValueType = "truth" | "number";

interface Part extends Bounds {
  /** In its standard spelling. */
  readonly text: string;
  readonly type: ValueType;
  /** Whether its value is always a whole number. */
  readonly isWhole: boolean;
  /** Whether it holds any of the caller's names or functions. */
  readonly hasNames: boolean;
  readonly hasDice: boolean;
}

interface Constant extends Part {
  readonly kind: "constant";
  readonly value: number;
}

interface Mention extends Part {
  readonly kind: "name";
  /** Its place among the caller's names. */
  readonly index: number;
}

/** One of the caller's functions, such as a look-up table. */
interface Call extends Part {
  readonly kind: "call";
  readonly index: number;
  readonly operands: readonly Expression[];
}

/** Dice of one kind, such as `4d6kh3`. */
export interface Pool extends Part {
  readonly kind: "pool";
  readonly rules: PoolRules;
}

/** Dice with numbers that are worked out first, such as `(1d4)d6` or `(skill)d10cs>=(difficulty)`. */
export interface ComputedPool extends Part {
  readonly kind: "computed";
  readonly rules: PoolRules<Expression>;
  readonly operands: readonly Expression[];
  /** The dice for these values of the operands. Values that make no dice, such as 0 sides, are an `InputError`. */
  poolFor(values: readonly number[]): Pool;
}

export interface Operation extends Part {
  readonly kind: "operation";
  readonly operator: Operator;
  readonly operands: readonly [Expression, Expression];
}

export interface Unary extends Part {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operands: readonly [Expression];
}

/** `if`, and with it `and`, `or` and `not`. Only the branch that is taken is worked out or rolled. */
export interface Branch extends Part {
  readonly kind: "branch";
  readonly operands: readonly [condition: Expression, then: Expression, otherwise: Expression];
}

/** The sum of the highest or lowest few of several rolls, such as `{1d4, 1d6, 1d8}kh2`. */
export interface Group extends Part {
  readonly kind: "group";
  readonly operands: readonly Expression[];
  readonly end: "highest" | "lowest";
  readonly count: number;
  /** The values that count, out of some of the operands' values. */
  kept(values: readonly number[]): number[];
  total(...values: number[]): number;
}

export type Expression = Constant | Mention | Call | Pool | ComputedPool | Group | Operation | Unary | Branch;

/** The expression and everything inside it. */
export function partsOf(expression: Expression): Expression[] {
  return "operands" in expression ? [expression, ...expression.operands.flatMap(partsOf)] : [expression];
}

export function isConstant({ hasNames, hasDice }: Part): boolean {
  return !hasNames && !hasDice;
}

// Each kind of expression, made from its operands with all that can be known before it is worked out.

export const UNBOUNDED: Bounds = { min: -Infinity, max: Infinity };
export const TRUTH_BOUNDS: Bounds = { min: 0, max: 1 };

export function constant(value: number, text = String(value)): Expression {
  const facts = { type: "number", isWhole: Number.isInteger(value), hasNames: false, hasDice: false } as const;
  return { kind: "constant", value, text, min: value, max: value, ...facts };
}

export const TRUE: Expression = { ...constant(1, "true"), type: "truth" };
export const FALSE: Expression = { ...constant(0, "false"), type: "truth" };

export function contentsOf(operands: readonly Part[]): Pick<Part, "hasNames" | "hasDice"> {
  return { hasNames: operands.some(({ hasNames }) => hasNames), hasDice: operands.some(({ hasDice }) => hasDice) };
}

export function boundsAround(values: readonly number[]): Bounds {
  return values.every(Number.isFinite) ? { min: Math.min(...values), max: Math.max(...values) } : UNBOUNDED;
}

export function operation(operator: Operator, left: Expression, right: Expression): Operation {
  const compares = isComparison(operator);
  const text = [left.text, operator === "fraction" ? "/" : operator, right.text].join(compares ? " " : "");
  const snaps = compares && (hasRoundingError(left) || hasRoundingError(right));
  const operands = snaps ? ([unary("snap", left), unary("snap", right)] as const) : ([left, right] as const);
  const isWhole = compares || operator === "/" || (operator !== "fraction" && left.isWhole && right.isWhole);
  return {
    kind: "operation",
    operator,
    operands,
    text,
    type: compares ? "truth" : "number",
    isWhole,
    ...contentsOf(operands),
    ...(isDivision(operator) && right.hasNames ? UNBOUNDED : operationBounds(operator, ...operands, isWhole)),
  };
}

/** Floating point may have left it a last digit off. */
function hasRoundingError({ kind, isWhole }: Expression): boolean {
  return !isWhole && kind !== "constant" && kind !== "name";
}

/** The extremes lie at the operands' own extremes, except that `=` and `!=` also turn on a value that they share. */
function operationBounds(operator: Operator, left: Bounds, right: Bounds, isWhole: boolean): Bounds {
  if (!Number.isFinite(left.min + left.max + right.min + right.max)) {
    return isComparison(operator) ? TRUTH_BOUNDS : UNBOUNDED;
  }
  if (operator === "mod" && (left.min < left.max || right.min < right.max)) {
    const gap = isWhole ? 1 : 0;
    return boundsAround([0, right.min > 0 ? right.max - gap : right.min + gap]);
  }
  // A search asks this of sums some million times.
  if (operator === "+") return { min: left.min + right.min, max: left.max + right.max };
  const apply = OPERATORS[operator];
  const values = [
    apply(left.min, right.min),
    apply(left.min, right.max),
    apply(left.max, right.min),
    apply(left.max, right.max),
  ];
  if (isComparison(operator) && left.min <= right.max && right.min <= left.max) values.push(apply(0, 0));
  return boundsAround(values);
}

export function unary(operator: UnaryOperator, given: Expression): Unary {
  const rounds = operator !== "abs" && operator !== "snap";
  const operand = rounds && hasRoundingError(given) ? unary("snap", given) : given;
  return {
    kind: "unary",
    operator,
    operands: [operand],
    text: operator === "snap" ? operand.text : `${operator}(${operand.text})`,
    type: "number",
    isWhole: rounds || operand.isWhole,
    ...contentsOf([operand]),
    ...unaryBounds(operator, operand),
  };
}

function unaryBounds(operator: UnaryOperator, { min, max }: Bounds): Bounds {
  const ends = operator === "abs" && min < 0 && max > 0 ? [min, 0, max] : [min, max];
  return boundsAround(ends.map((end) => UNARY_OPERATORS[operator](end)));
}

/** The bounds of the branches that can be taken. */
function branchBounds(condition: Bounds, then: Bounds, otherwise: Bounds): Bounds {
  const taken = [...(condition.max > 0 ? [then] : []), ...(condition.min < 1 ? [otherwise] : [])];
  return boundsAround(taken.flatMap(({ min, max }) => [min, max]));
}

export function branch(text: string, condition: Expression, then: Expression, otherwise: Expression): Branch {
  const operands = [condition, then, otherwise] as const;
  return {
    kind: "branch",
    operands,
    text,
    type: then.type === "truth" && otherwise.type === "truth" ? "truth" : "number",
    isWhole: then.isWhole && otherwise.isWhole,
    ...contentsOf(operands),
    ...branchBounds(...operands),
  };
}

export function group(text: string, operands: readonly Expression[], end: Group["end"], count: number): Group {
  const kept = (values: readonly number[]): number[] =>
    values.toSorted((a, b) => (end === "highest" ? b - a : a - b)).slice(0, count);
  const total = (...values: number[]): number => kept(values).reduce((sum, value) => sum + value, 0);
  return {
    kind: "group",
    operands,
    end,
    count,
    kept,
    total,
    text,
    type: "number",
    isWhole: operands.every(({ isWhole }) => isWhole),
    ...contentsOf(operands),
    ...boundsAround([total(...operands.map(({ min }) => min)), total(...operands.map(({ max }) => max))]),
  };
}

export function allOf(left: Expression, right: Expression): Expression {
  return branch(`${left.text} and ${right.text}`, left, right, FALSE);
}

export function anyOf(left: Expression, right: Expression): Expression {
  return branch(`${left.text} or ${right.text}`, left, TRUE, right);
}

/**
 * Bounds on an expression whose names are known only as ranges, by interval arithmetic. They may be wider than the
 * truth. A truth with a `max` of 0 cannot hold, and one with a `min` of 1 must.
 */
export function boundsGiven(expression: Expression, rangeOf: (index: number) => Bounds): Bounds {
  if (!expression.hasNames) return expression;
  if (expression.kind === "name") return rangeOf(expression.index);
  if (expression.kind !== "operation" && expression.kind !== "unary" && expression.kind !== "branch") return expression;
  const first = boundsGiven(expression.operands[0], rangeOf);
  if (expression.kind === "unary") return unaryBounds(expression.operator, first);
  const second = boundsGiven(expression.operands[1], rangeOf);
  if (expression.kind === "branch") return branchBounds(first, second, boundsGiven(expression.operands[2], rangeOf));
  if (isDivision(expression.operator) && second.min <= 0 && second.max >= 0) return UNBOUNDED;
  return operationBounds(expression.operator, first, second, expression.isWhole);
}
