// Among whole numbers "/" rounds down, and a percentage is only a small number. This refuses the formulas in which a
// reader would expect otherwise.
import { type Expression, isConstant, type Operation, partsOf } from "../expression.ts";
import { isComparison } from "../operators.ts";
import type { Cursor } from "./cursor.ts";

/** Follows where a formula keeps fractions: everywhere among decimals, and only inside a rounding among whole numbers. */
export class Fractions {
  areKept: boolean;
  private readonly cursor: Cursor;
  private readonly isDecimal: boolean;
  /** Where the first fraction that nothing rounds stands. */
  private fractionAt: number | undefined;
  /** Where each operator stands. The key is its operands, which stay the same when brackets are put round it. */
  private readonly positions = new Map<Operation["operands"], number>();

  constructor(cursor: Cursor, isDecimal: boolean) {
    this.cursor = cursor;
    this.isDecimal = isDecimal;
    this.areKept = isDecimal;
  }

  /** Reads inside a rounding, or, with `areKept` false, where the formula's own rule holds again. */
  within<T>(areKept: boolean, read: () => T): T {
    const before = this.areKept;
    this.areKept = areKept || this.isDecimal;
    const inner = read();
    this.areKept = before;
    return inner;
  }

  /** What a "/" here means. */
  division(): "/" | "fraction" {
    return this.areKept ? "fraction" : "/";
  }

  noteTerm(term: Expression, at: number): Expression {
    if (!term.isWhole && !this.areKept) this.fractionAt ??= at;
    return term;
  }

  noteOperation(operation: Operation, at: number): Operation {
    this.positions.set(operation.operands, at);
    return operation;
  }

  check(formula: Expression): void {
    const operations = partsOf(formula).filter((part) => part.kind === "operation");
    const refuse = (problem: string, { operands }: Operation): never =>
      this.cursor.fail(problem, this.positions.get(operands) ?? 0);
    // Otherwise "hp / maxHp < 0.5" would hold at any wound.
    const quotient = operations.find(isRoundedQuotient);
    if (quotient && formula.isWhole && this.fractionAt !== undefined) {
      const advice = 'Multiply instead, as in "a < b * 50%", or put the division inside floor, ceil or round';
      refuse(`"/" rounds down here, which is easy to miss beside a fraction. ${advice}`, quotient);
    }
    for (const operation of operations) {
      const problem = shareOfNothing(operation) ?? roundedTooSoon(operation);
      if (problem) refuse(problem, operation);
    }
    if (!this.isDecimal && isPercentage(formula)) this.cursor.fail(sayOfWhat(formula), 0);
    if (this.fractionAt !== undefined && !formula.isWhole) {
      this.cursor.fail(
        'the result must be a whole number. Round it with floor, ceil or round, or write "*3/2" for one and a half times',
        this.fractionAt,
      );
    }
  }
}

function isRoundedQuotient(part: Expression): part is Operation {
  if (part.kind !== "operation" || part.operator !== "/") return false;
  return !isConstant(part) || part.operands[0].min % part.operands[1].min !== 0;
}

/** A rounded quotient that makes up this value or is added into it. Inside a rounding or dice, it is meant to be whole. */
function quotientIn(part: Expression): Operation | undefined {
  if (isRoundedQuotient(part as Operation)) return part as Operation;
  const passesOn =
    "operator" in part ? ["+", "-", "min", "max", "abs"].includes(part.operator) : part.kind === "branch";
  return passesOn && "operands" in part ? part.operands.map(quotientIn).find(Boolean) : undefined;
}

function roundedTooSoon(operation: Operation): string | undefined {
  const { operator, operands } = operation;
  const [left, right] = operands;
  if (isComparison(operator) && isRoundedQuotient(left) && isRoundedQuotient(right)) {
    const [[a, b], [c, d]] = [left.operands, right.operands];
    return (
      `"/" rounds down, so these would be compared as whole numbers. Write "${times(a, d)} ${operator} ${times(c, b)}" ` +
      `to compare the fractions, or "floor(${bare(left)}) ${operator} floor(${bare(right)})" to round first`
    );
  }
  // Multiplying by a truth only chooses between the quotient and 0.
  const isProduct = operator === "*" && operands.every(({ type }) => type === "number");
  const factor = isProduct ? (quotientIn(left) ?? quotientIn(right)) : operator === "/" && quotientIn(right);
  if (factor) {
    return (
      `"/" rounds down, so ${bare(factor)} would lose its fraction before it is used. ` +
      `Write "floor(${bare(operation)})" to round at the end, or put "floor(${bare(factor)})" in its place to round first`
    );
  }
  if (!isRoundedQuotient(operation) || !isConstant(operation) || Math.abs(left.min) > Math.abs(right.min))
    return undefined;
  return `"/" rounds down, so ${bare(operation)} is 0. Multiply before you divide, as in "x * ${left.text} / ${right.text}"`;
}

function bare({ operator, operands: [left, right] }: Operation): string {
  return `${left.text} ${operator} ${right.text}`;
}

function times(left: Expression, right: Expression): string {
  return left.text === "1" ? right.text : right.text === "1" ? left.text : `${left.text} * ${right.text}`;
}

function isPercentage(part: Expression): boolean {
  if (part.kind === "branch") return part.operands.slice(1).some(isPercentage);
  return part.kind === "constant" && part.text.includes("%");
}

/** `hp < 50%`, `hp - 10%` and `1d100 <= 0.3` set a share beside a whole amount, and do not say what it is a share of. */
function shareOfNothing({ operator, operands: [left, right] }: Operation): string | undefined {
  const compares = isComparison(operator);
  if (!compares && !["+", "-", "min", "max"].includes(operator)) return undefined;
  for (const [share, amount] of [
    [left, right],
    [right, left],
  ]) {
    if (!amount.isWhole || amount.type === "truth" || isConstant(amount)) continue;
    const isShare = isPercentage(share) || (compares && isConstant(share) && share.min > 0 && share.min < 1);
    const isPercentile = compares && partsOf(amount).some((part) => part.kind === "pool" && part.max === 100);
    if (isPercentile && (isShare || (share.kind === "name" && !share.isWhole))) {
      const number = isConstant(share) ? Number((share.min * 100).toPrecision(12)) : `round(${share.text} * 100)`;
      return `percentile dice show 1 to 100, and ${share.text} is a fraction. Write "${number}" in its place`;
    }
    if (isShare) return sayOfWhat(share);
  }
  return undefined;
}

function sayOfWhat({ text }: Expression): string {
  return `${text} of what? Multiply it by the full amount, as in "40 * ${text}"`;
}
