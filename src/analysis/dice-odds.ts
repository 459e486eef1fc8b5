import { sum } from "simple-statistics";
import type { Distribution } from "../dice/dice.ts";
import { distributionOf } from "../formula/exact/distribution.ts";
import { runningSums, sumsFromTop } from "../formula/exact/mixture.ts";
import { type Bounds, type Expression, partsOf } from "../formula/expression.ts";
import { readDice } from "../formula/formula.ts";
import { hasTightBounds } from "../formula/pool/pool.ts";
import { inWords } from "../formula/words.ts";
import { significant } from "../stats/figure.ts";

const QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
/** So that rounding cannot hide that, say, 1 to 10 on a d20 make exactly a half. */
const ROUNDING = 1e-12;

/** The exact odds of a dice expression, to 12 significant digits. */
export interface DiceOdds {
  /** In its standard spelling. */
  readonly expression: string;
  /** What was read, in words. */
  readonly meaning: string;
  readonly mean: number;
  readonly sd: number;
  readonly min: number;
  readonly max: number;
  /** The lowest total for which the chance of that or less reaches `p`. */
  readonly quantiles: readonly { readonly p: number; readonly value: number }[];
  /** Ascending. Totals rarer than 1e-300 are left out, so it may stop short of `min` and `max`. */
  readonly distribution: readonly { readonly value: number; readonly probability: number; readonly atLeast: number }[];
  /** With exploding dice: the most times that any one die is rolled again. */
  readonly explosionDepth?: number;
}

export function diceOdds(expression: string): DiceOdds {
  const read = readDice(expression).tree;
  const distribution = distributionOf(read);
  const { values, chances } = distribution;
  const atMost = runningSums(chances);
  const atLeast = sumsFromTop(chances);
  // As a share of the whole, which rounding over thousands of dice can leave a digit away from 1.
  const share = (chance: number): number => significant(chance / atLeast[0]);
  const mean = meanOf(distribution, atLeast[0]);
  const explosionDepth = Math.max(...partsOf(read).map((part) => depthOf(part)));
  return {
    expression: read.text,
    meaning: inWords(read),
    mean,
    sd: significant(Math.sqrt(varianceOf(distribution, atLeast[0]))),
    ...extremesOf(read, values),
    quantiles: QUANTILES.map((p) => ({ p, value: values[atMost.findIndex((chance) => chance >= p - ROUNDING)] })),
    distribution: values.map((value, index) => ({
      value,
      probability: share(chances[index]),
      atLeast: share(atLeast[index]),
    })),
    ...(explosionDepth > 0 && { explosionDepth }),
  };
}

function meanOf({ values, chances }: Distribution, whole: number): number {
  const terms = values.map((value, index) => (value * chances[index]) / whole);
  const mean = sum(terms);
  if (values[0] >= 0 || values[values.length - 1] <= 0) return significant(mean);
  // Gains and losses cancel, and only the digits that they share are sound: the mean of 5dF is 0, not 1e-17.
  const lastDigit = ROUNDING * 10 ** Math.ceil(Math.log10(sum(terms.map(Math.abs))));
  return significant(Math.round(mean / lastDigit) * lastDigit + 0);
}

function varianceOf({ values, chances }: Distribution, whole: number): number {
  // Measured from the likeliest total, so that a large constant costs no digits.
  const mode = values[chances.indexOf(chances.reduce((most, chance) => Math.max(most, chance)))];
  const mean = sum(values.map((value, index) => (value - mode) * chances[index])) / whole;
  return sum(values.map((value, index) => (value - mode - mean) ** 2 * chances[index])) / whole;
}

function depthOf(part: Expression): number {
  if (part.kind === "computed") return part.rules.numbers.depth?.max ?? 0;
  return part.kind === "pool" ? (part.rules.numbers.depth ?? 0) : 0;
}

/** The bounds reach totals too rare to list, but some parts can leave them wider than the truth. */
function extremesOf(expression: Expression, values: readonly number[]): Bounds {
  const isLoose = (part: Expression): boolean => {
    if (part.kind === "pool") return !hasTightBounds(part);
    return "operator" in part
      ? ["=", "!=", "mod", "abs"].includes(part.operator)
      : part.kind !== "constant" && part.kind !== "group";
  };
  const { min, max } = partsOf(expression).some(isLoose)
    ? { min: values[0], max: values[values.length - 1] }
    : expression;
  return { min, max };
}
