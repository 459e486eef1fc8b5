// What generated code and the closures that stand in for it have in common, so that they cannot disagree.

import { InputError, isInputError, type Place } from "../../common/input-error.ts";
import { grouped, quote } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import type { ComputedPool, Expression, Operation } from "../expression.ts";
import type { Formula } from "../formula.ts";
import { MAX_TOTAL } from "../limits.ts";
import { isDivision, OPERATORS } from "../operators.ts";
import { rollOf } from "../parse-roll.ts";
import { memoised } from "./memoised.ts";

export interface CompileOptions {
  /** Whose formula it is, for an error in play: "actions.attack.when". */
  readonly owner?: string;
  readonly place?: Place;
  /** What a replay calls its dice. */
  readonly label?: string;
  /** By default a division by 0 is an `InputError`. With this it is NaN, of which no comparison holds. */
  readonly divisionByZero?: "NaN";
}

export class Runtime {
  private readonly formula: Formula;
  private readonly options: CompileOptions;

  constructor(formula: Formula, options: CompileOptions) {
    this.formula = formula;
    this.options = options;
  }

  /** A part with dice and no names is one roll, so that the solver branches once for each of its totals. */
  rollOf(part: Expression): Roll | undefined {
    const isRoll = part.hasDice && !part.hasNames && part.isWhole && part.type === "number";
    return isRoll ? rollOf(part, this.options.label) : undefined;
  }

  rollsOf(computed: ComputedPool): (...values: number[]) => Roll {
    const poolFor: ComputedPool["poolFor"] = (values) => {
      try {
        return computed.poolFor(values);
      } catch (error) {
        if (!isInputError(error)) throw error;
        return this.fail(`cannot be rolled: ${error.problem}`);
      }
    };
    return memoised({ ...computed, poolFor }, (pool) => rollOf(pool, this.options.label));
  }

  /** The operator with a check, if names can make it divide by 0 or overflow. Sums are checked only at the end. */
  guarded({ operator, operands, hasNames }: Operation): ((left: number, right: number) => number) | undefined {
    const apply = OPERATORS[operator];
    if (isDivision(operator) && operands[1].hasNames) {
      const givesNaN = this.options.divisionByZero === "NaN";
      return (left, right) => (right !== 0 ? apply(left, right) : givesNaN ? NaN : this.fail("divides by 0."));
    }
    if (operator !== "*" || !hasNames || this.formula.numbers !== "whole") return undefined;
    return (left, right) => this.withinLimit(left * right + 0);
  }

  /** The check on the formula's value, if it needs one. */
  get finalCheck(): ((value: number) => number) | undefined {
    const { tree, numbers } = this.formula;
    const mayOverflow = numbers === "whole" && tree.hasNames && tree.type === "number" && tree.kind !== "name";
    return mayOverflow ? (value) => this.withinLimit(value) : undefined;
  }

  private withinLimit(value: number): number {
    if (value > MAX_TOTAL || value < -MAX_TOTAL) this.fail(`goes beyond ${grouped(MAX_TOTAL)} either side of 0.`);
    return value;
  }

  private fail(problem: string): never {
    const { owner, place } = this.options;
    throw new InputError(`The formula ${quote(this.formula.text)}${owner ? ` of ${owner}` : ""} ${problem}`, place);
  }
}
