import type { Dice } from "../../dice/dice.ts";
import type { Formula } from "../formula.ts";
import { Captures, valueCode } from "./code.ts";
import { type Evaluate, interpreted } from "./interpreted.ts";
import { type CompileOptions, Runtime } from "./runtime.ts";

/** Where a formula's names and dice come from. */
interface Bindings<Context> extends CompileOptions {
  /** How to get the value of the name at this index, or of a call of it. It is asked only for names that are used. */
  name(index: number): (context: Context, ...operands: number[]) => number;
  dice?(context: Context): Dice;
}

/** A formula as a function, in which a truth is 1 or 0. A name is read only when its value is needed. */
export function compileFormula<Context>(formula: Formula, bindings: Bindings<Context>): Evaluate<Context> {
  const captures = new Captures();
  const code = valueCode(formula, {
    ...bindings,
    captures,
    name: (index, operands) => `${captures.name(bindings.name(index))}(${["context", ...operands].join(", ")})`,
    dice: `${captures.name(bindings.dice)}(context)`,
  });
  return captures.evaluate<Evaluate<Context>>(`(context) => ${code}`) ?? interpretFormula(formula, bindings);
}

/** A formula with no dice or calls as a function of a list of values. By default each name's slot is its index. */
export function compileOverValues(
  formula: Formula,
  options: CompileOptions & { slotOf?(index: number): number } = {},
): Evaluate<ArrayLike<number>> {
  const { slotOf = (index: number): number => index } = options;
  const captures = new Captures();
  const code = valueCode(formula, { ...options, captures, name: (index) => `values[${slotOf(index) | 0}]` });
  const name = (index: number): Evaluate<ArrayLike<number>> => {
    const slot = slotOf(index);
    return (values) => values[slot];
  };
  return captures.evaluate(`(values) => ${code}`) ?? interpretFormula(formula, { ...options, name });
}

/** As `compileFormula`, but with no generated code: quicker to make, slower to run, and allowed on any page. */
export function interpretFormula<Context>(formula: Formula, bindings: Bindings<Context>): Evaluate<Context> {
  const runtime = new Runtime(formula, bindings);
  const diceOf = bindings.dice as (context: Context) => Dice;
  const evaluate = interpreted<Context>(formula.tree, (part, operandsOf) => {
    const roll = runtime.rollOf(part);
    if (roll) return (context) => diceOf(context).total(roll);
    if (part.kind === "name") return bindings.name(part.index);
    if (part.kind === "call") {
      const [call, operands] = [bindings.name(part.index), operandsOf(part)];
      return (context) => call(context, ...operands.map((operand) => operand(context)));
    }
    if (part.kind === "computed") {
      const [rollFor, operands] = [runtime.rollsOf(part), operandsOf(part)];
      return (context) => diceOf(context).total(rollFor(...operands.map((operand) => operand(context))));
    }
    const guarded = part.kind === "operation" && runtime.guarded(part);
    if (!guarded) return undefined;
    const [left, right] = operandsOf(part);
    return (context) => guarded(left(context), right(context));
  });
  const check = runtime.finalCheck;
  return check ? (context) => check(evaluate(context)) : evaluate;
}
