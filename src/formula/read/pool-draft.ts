import { isInputError } from "../../common/input-error.ts";
import { mapValues } from "../../common/plain.ts";
import {
  type Bounds,
  boundsAround,
  type ComputedPool,
  constant,
  contentsOf,
  type Expression,
  isConstant,
  type Pool,
  UNBOUNDED,
} from "../expression.ts";
import { MAX_ROLLED_SIDES } from "../limits.ts";
import { faultOfNumber, poolOf } from "../pool/pool.ts";
import type { FaceTest, PoolNumbers, PoolRules, TestUse } from "../pool/rules.ts";
import type { Cursor } from "./cursor.ts";

/** Part of a pool's standard spelling. A number stays an expression, so that a computed one can be shown by its value. */
type Piece = string | Expression;

/** What modifiers do, in the order in which it is done. */
export const STEPS = ["reroll", "explode", "clamp", "select", "score"] as const;

/** A modifier as it was read, such as `kh3`. */
export interface Modifier {
  readonly step: (typeof STEPS)[number];
  /** Its letters in their standard spelling, such as "kh", and then the rest of it. */
  readonly mark: string;
  readonly rest: readonly Piece[];
  readonly at: number;
}

/** A pool as far as it has been read. */
export class PoolDraft implements PoolRules<Expression> {
  readonly numbers: PoolNumbers<Expression>;
  readonly tests: (FaceTest<Expression> & { use: TestUse })[] = [];
  shown?: readonly number[];
  rerollsRepeat?: boolean;
  compounds?: boolean;
  penetrates?: boolean;
  /** What follows the "d". */
  die: Piece = "";
  readonly modifiers: Modifier[] = [];
  private readonly cursor: Cursor;

  constructor(cursor: Cursor, count: Expression) {
    this.cursor = cursor;
    this.numbers = { count, sides: constant(1) };
  }

  get text(): string {
    return this.textWith(this.modifiers);
  }

  textWith(modifiers: readonly Modifier[]): string {
    return textOf(this.piecesWith(modifiers));
  }

  /** The first modifier of this step. */
  modifier(wanted: Modifier["step"]): Modifier | undefined {
    return this.modifiers.find(({ step }) => step === wanted);
  }

  get highestFace(): string {
    return this.shown ? String(Math.max(...this.shown)) : this.numbers.sides.text;
  }

  set(key: keyof PoolNumbers<Expression>, value: Expression, at: number): void {
    if (!value.isWhole) this.cursor.fail("dice take whole numbers. Round this with floor, ceil or round", at);
    const fault = value.hasNames ? undefined : (faultOfNumber(key, value.min) ?? faultOfNumber(key, value.max));
    if (fault) this.cursor.fail(fault, at);
    if (key === "sides" && value.hasDice && !value.hasNames && value.max > MAX_ROLLED_SIDES) {
      this.cursor.fail(`a rolled number of sides may be at most ${MAX_ROLLED_SIDES}`, at);
    }
    this.numbers[key] = value;
  }

  addTest(use: TestUse, mark: string, test: FaceTest<Expression>, at: number): void {
    this.tests.push({ ...test, use });
    this.modifiers.push({
      step: use === "reroll" || use === "explode" ? use : "score",
      mark,
      rest: spellingOf(test),
      at,
    });
  }

  /** A fault of the pool as a whole is shown at `start`. */
  finish(start: number): Pool | ComputedPool {
    const pieces = this.piecesWith(this.modifiers);
    const text = textOf(pieces);
    const operands = pieces.filter((piece): piece is Expression => typeof piece !== "string" && !isConstant(piece));
    const poolFor = (values: readonly number[]): Pool => {
      const known = (number: Expression): number => values[operands.indexOf(number)] ?? number.min;
      const shown = pieces.map((piece) => (typeof piece === "string" ? piece : String(known(piece))));
      return poolOf(this.rulesWith(known), operands.length > 0 ? shown.join("") : text);
    };
    try {
      if (operands.length === 0) return poolFor([]);
      const { hasNames } = contentsOf(operands);
      const bounds = hasNames ? UNBOUNDED : this.boundsOver(operands, poolFor);
      return {
        kind: "computed",
        rules: this,
        operands,
        poolFor,
        text,
        type: "number",
        isWhole: true,
        hasNames,
        hasDice: true,
        ...bounds,
      };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return this.cursor.fail(error.problem, start);
    }
  }

  private piecesWith(modifiers: readonly Modifier[]): Piece[] {
    return [this.numbers.count, "d", this.die, ...modifiers.flatMap(({ mark, rest }) => [mark, ...rest])];
  }

  private rulesWith(known: (number: Expression) => number): PoolRules {
    const { shown, rerollsRepeat, compounds, penetrates } = this;
    const numbers = mapValues(this.numbers as Record<string, Expression>, known) as PoolNumbers<number>;
    const tests = this.tests.map((test) => (test.target ? { ...test, target: known(test.target) } : test));
    return { numbers, tests: tests as PoolRules["tests"], shown, rerollsRepeat, compounds, penetrates };
  }

  /** Only the count and the sides can be rolled. The extremes lie at the count's own, but at any number of sides. */
  private boundsOver(operands: readonly Expression[], poolFor: ComputedPool["poolFor"]): Bounds {
    const { count, sides } = this.numbers;
    const totals: number[] = [];
    for (let side = sides.min; side <= sides.max; side++) {
      for (const dice of [count.min, count.max]) {
        const { min, max } = poolFor(operands.map((operand) => (operand === count ? dice : side)));
        totals.push(min, max);
      }
    }
    return boundsAround(totals);
  }
}

export function textOf(spelling: readonly Piece[]): string {
  return spelling.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("");
}

export function spellingOf({ operator, target }: FaceTest<Expression>): Piece[] {
  if (!target) return [];
  // In brackets, a name cannot run on into the next modifier.
  const isBare = target.hasNames && !target.text.startsWith("(");
  return [operator === "!=" ? "<>" : operator, ...(isBare ? ["(", target, ")"] : [target])];
}
