import type { Expression, ValueType } from "./expression.ts";
import type { NameUse } from "./read/names.ts";
import { type Language, Reader } from "./read/reader.ts";

export { FormulaError } from "./read/cursor.ts";
export type { Name } from "./read/names.ts";

export interface Formula {
  /** As it was typed. */
  readonly text: string;
  readonly type: ValueType;
  readonly numbers: "decimal" | "whole";
  readonly tree: Expression;
  /** In reading order, with repeats. */
  readonly uses: readonly NameUse[];
}

/** Reads and checks a formula, or throws a `FormulaError` that points at the first fault. */
export function readFormula(text: string, language: Language = {}): Formula {
  const reader = new Reader(text, language);
  const tree = reader.formula();
  return { text, type: tree.type, numbers: language.numbers ?? "decimal", tree, uses: reader.uses };
}

/** Dice notation is the language with dice, whole numbers and no names. */
export function readDice(notation: string): Formula {
  return readFormula(notation, { numbers: "whole", dice: true, title: "Dice notation" });
}
