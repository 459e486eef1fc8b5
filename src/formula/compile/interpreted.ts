import { type Expression, isConstant } from "../expression.ts";
import { OPERATORS, UNARY_OPERATORS } from "../operators.ts";

export type Evaluate<Context> = (context: Context) => number;

/** How a part is worked out, or nothing for plain arithmetic. It must answer for all names and dice. */
type Special<Context> = (
  part: Expression,
  operandsOf: (part: Expression) => Evaluate<Context>[],
) => Evaluate<Context> | undefined;

/** An expression as closures, which work it out from left to right. It makes no code, so it runs anywhere. */
export function interpreted<Context>(expression: Expression, special: Special<Context>): Evaluate<Context> {
  const operandsOf = (part: Expression): Evaluate<Context>[] =>
    "operands" in part ? part.operands.map((operand) => interpreted(operand, special)) : [];
  if (isConstant(expression)) {
    const { min } = expression;
    return () => min;
  }
  const own = special(expression, operandsOf);
  if (own) return own;
  const operands = operandsOf(expression);
  if (expression.kind === "group") return (context) => expression.total(...operands.map((each) => each(context)));
  const [first, second, third] = operands;
  if (expression.kind === "branch") return (context) => (first(context) ? second(context) : third(context));
  if (expression.kind === "unary") {
    const apply = UNARY_OPERATORS[expression.operator];
    return (context) => apply(first(context));
  }
  if (expression.kind !== "operation") throw new Error(`nothing gives the value of ${expression.text}`);
  const apply = OPERATORS[expression.operator];
  return (context) => apply(first(context), second(context));
}
