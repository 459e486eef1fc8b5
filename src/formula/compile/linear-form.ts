import { type Expression, isConstant } from "../expression.ts";
import { OPERATORS } from "../operators.ts";

/** `count`d`sides` * `scale` + `offset`: nearly every roll in a real game, and plain numbers too. */
interface LinearForm {
  readonly count: number;
  readonly sides: number;
  readonly scale: number;
  readonly offset: number;
}

export const NO_DICE: LinearForm = { count: 0, sides: 0, scale: 0, offset: 0 };

export function linearForm(expression: Expression): LinearForm | undefined {
  if (!expression.isWhole) return undefined;
  if (isConstant(expression)) return { ...NO_DICE, offset: expression.min };
  if (expression.kind === "pool") {
    const { numbers, shown, tests } = expression.rules;
    const { count, sides, ...modifiers } = numbers;
    const isPlain = !shown && tests.length === 0 && Object.keys(modifiers).length === 0;
    // Only dice that vary let the limit on totals bound the scale and offset as well.
    return isPlain && count > 0 && sides > 1 ? { count, sides, scale: 1, offset: 0 } : undefined;
  }

  if (expression.kind !== "operation") return undefined;
  const [left, right] = expression.operands.map(linearForm);
  if (!left || !right || (left.count > 0 && right.count > 0)) return undefined;
  const { operator } = expression;
  const dice = left.count > 0 ? left : right;
  if (operator === "+" || operator === "-") {
    const apply = OPERATORS[operator];
    return { ...dice, scale: apply(left.scale, right.scale), offset: apply(left.offset, right.offset) };
  }
  const factor = (dice === left ? right : left).offset;
  if (operator !== "*" || factor === 0) return undefined;
  return { ...dice, scale: dice.scale * factor, offset: dice.offset * factor + 0 };
}
