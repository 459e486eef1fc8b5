import { generated } from "../../common/generated.ts";
import { type Expression, isConstant, type Operation } from "../expression.ts";
import type { Formula } from "../formula.ts";
import { OPERATORS, type Operator, UNARY_OPERATORS } from "../operators.ts";
import { type CompileOptions, Runtime } from "./runtime.ts";

/** The values that some generated code reaches, such as rolls and tables. Nothing of them is written into the code. */
export class Captures {
  private readonly places = new Map<unknown, number>();

  /** The identifier by which the code reaches this value. */
  name(value: unknown): string {
    if (!this.places.has(value)) this.places.set(value, this.places.size);
    return `$${this.places.get(value)}`;
  }

  /** The value of a JavaScript expression that uses those identifiers, or nothing where making code is forbidden. */
  evaluate<T>(source: string): T | undefined {
    const values = [...this.places.keys()];
    const constants = values.map((_, place) => `const $${place} = captured[${place}];`).join(" ");
    return generated<(captured: unknown[]) => T>(`(captured) => { ${constants} return ${source}; }`)?.(values);
  }
}

/** How generated code reaches what is outside the formula. */
interface CodeOptions extends CompileOptions {
  readonly captures: Captures;
  /** Code for the number that a name has, or for a call with these operands. It is used once for each mention. */
  name(index: number, operands: readonly string[]): string;
  /** Code for the `Dice`, if the formula may roll any. */
  readonly dice?: string;
}

const JAVASCRIPT: Partial<Record<Operator, string>> = { ">": ">", ">=": ">=", "<": "<", "<=": "<=", "=": "===" };

/** A JavaScript expression for the formula's value, in which a truth is 1 or 0. It holds none of the formula's text. */
export function valueCode(formula: Formula, options: CodeOptions): string {
  const coder = new Coder(formula, options);
  const check = coder.runtime.finalCheck;
  return check ? coder.call(check, [formula.tree]) : coder.value(formula.tree);
}

/** The same for a truth, to put in an `if`. */
export function conditionCode(formula: Formula, options: CodeOptions): string {
  return new Coder(formula, options).condition(formula.tree);
}

/** Each operand is written once, in reading order, since it may roll dice. */
class Coder {
  readonly runtime: Runtime;
  private readonly options: CodeOptions;

  constructor(formula: Formula, options: CodeOptions) {
    this.runtime = new Runtime(formula, options);
    this.options = options;
  }

  value(part: Expression): string {
    const { captures, dice } = this.options;
    if (isConstant(part)) return `(${part.min})`;
    const roll = this.runtime.rollOf(part);
    if (roll) return `${dice}.total(${captures.name(roll)})`;
    switch (part.kind) {
      case "name":
        return `(${this.options.name(part.index, [])})`;
      case "call":
        return `(${this.options.name(part.index, this.values(part.operands))})`;
      case "computed":
        return `${dice}.total(${this.call(this.runtime.rollsOf(part), part.operands)})`;
      case "group":
        return this.call(part.total, part.operands);
      case "unary":
        return this.call(UNARY_OPERATORS[part.operator], part.operands);
      case "branch": {
        const [condition, then, otherwise] = part.operands;
        return `(${this.condition(condition)} ? ${this.value(then)} : ${this.value(otherwise)})`;
      }
      default:
        return this.operation(part as Operation);
    }
  }

  condition(part: Expression): string {
    if (isConstant(part)) return String(part.min !== 0);
    if (part.kind === "operation" && JAVASCRIPT[part.operator]) {
      return `(${this.values(part.operands).join(` ${JAVASCRIPT[part.operator]} `)})`;
    }
    if (part.kind !== "branch") return `(${this.value(part)} > 0)`;
    const [condition, then, otherwise] = part.operands.map((operand) => this.condition(operand));
    return `(${condition} ? ${then} : ${otherwise})`;
  }

  call(target: unknown, operands: readonly Expression[]): string {
    return `${this.options.captures.name(target)}(${this.values(operands).join(", ")})`;
  }

  private operation(part: Operation): string {
    const { operator, operands } = part;
    if (JAVASCRIPT[operator]) return `(${this.condition(part)} ? 1 : 0)`;
    if (operator === "+" || operator === "-") return `(${this.values(operands).join(` ${operator} `)})`;
    return this.call(this.runtime.guarded(part) ?? OPERATORS[operator], operands);
  }

  private values(operands: readonly Expression[]): string[] {
    return operands.map((operand) => this.value(operand));
  }
}
