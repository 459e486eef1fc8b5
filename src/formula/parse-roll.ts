import { type InputError, isInputError } from "../common/input-error.ts";
import type { Distribution, FaceSource, Roll } from "../dice/dice.ts";
import { linearForm, NO_DICE } from "./compile/linear-form.ts";
import { type Thrower, throwerOf } from "./compile/thrower.ts";
import { distributionOf } from "./exact/distribution.ts";
import type { Expression } from "./expression.ts";
import { readDice } from "./formula.ts";

/**
 * Reads dice notation such as `100+1d20`, or a whole number. Anything else is an `InputError` that points at the fault.
 * A roll too large for exact odds can still be thrown: only its `distribution()` is refused.
 */
export function parseRoll(notation: string | number, label?: string): Roll {
  return rollOf(readDice(String(notation)).tree, label);
}

/** The roll of a whole-numbered expression that has no names. */
export function rollOf(expression: Expression, label?: string): Roll {
  return new ParsedRoll(expression, label);
}

/** One class with one shape for every expression, so that the simulator's calls can be inlined. */
class ParsedRoll implements Roll {
  readonly text: string;
  readonly label: string | undefined;
  readonly min: number;
  readonly max: number;
  private readonly expression: Expression;
  private readonly count: number;
  private readonly sides: number;
  private readonly scale: number;
  private readonly offset: number;
  /** Only for an expression that has no linear form. */
  private readonly thrower: Thrower | undefined;
  /** A refusal is kept too, since it can take a second to reach. */
  private known: Distribution | InputError | undefined;

  constructor(expression: Expression, label: string | undefined) {
    const linear = linearForm(expression);
    const { count, sides, scale, offset } = linear ?? NO_DICE;
    this.text = expression.text;
    this.label = label;
    this.min = expression.min | 0;
    this.max = expression.max | 0;
    this.expression = expression;
    this.count = count;
    this.sides = sides;
    // The total fits 32 bits, so arithmetic that wraps round on the way still ends on it.
    this.scale = scale | 0;
    this.offset = offset | 0;
    this.thrower = linear ? undefined : throwerOf(expression);
    this.known = undefined;
  }

  throwWith(faces: FaceSource): number {
    if (this.thrower !== undefined) return this.thrower(faces) | 0;
    // The first die is outside the loop, which V8 can then drop for a single one.
    let sum = this.count > 0 ? faces.roll(this.sides) : 0;
    for (let left = this.count; left > 1; left--) sum += faces.roll(this.sides);
    return (Math.imul(sum, this.scale) + this.offset) | 0;
  }

  distribution(): Distribution {
    this.known ??= distributionOrRefusal(this.expression);
    if (this.known instanceof Error) throw this.known;
    return this.known;
  }
}

function distributionOrRefusal(expression: Expression): Distribution | InputError {
  try {
    return distributionOf(expression);
  } catch (error) {
    if (isInputError(error)) return error;
    throw error;
  }
}
