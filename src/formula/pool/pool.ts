import { InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { type Bounds, boundsAround, type Pool } from "../expression.ts";
import { MAX_DICE, MAX_EXPLOSION_DEPTH, MAX_REROLLS_PER_FACE, MAX_SIDES, MAX_TOTAL } from "../limits.ts";
import {
  addsDice,
  isScored,
  keptOf,
  matcher,
  type PoolNumbers,
  type PoolRules,
  rollWorth,
  scorer,
  selectionOf,
} from "./rules.ts";

export interface Face {
  /** After `min` and `max`. */
  readonly value: number;
  /** Its chance of being the face that stands after any rerolls, as a whole number of ways. */
  readonly ways: number;
  readonly isRerolled: boolean;
  readonly explodes: boolean;
}

/** A die's faces, numbered from 1 as a `FaceSource` gives them. Only exact odds need them all at once. */
export class Faces {
  /** How many of them are rerolled. */
  readonly rerolled: number;
  private readonly rules: PoolRules;
  private readonly rerolls: (shown: number) => boolean;
  private readonly explodes: (shown: number) => boolean;
  /** The faces near which a rule changes. Every other is treated like the one before it. */
  private readonly landmarks: readonly number[];

  constructor(rules: PoolRules) {
    const { numbers, shown, tests } = rules;
    const { sides, min = 1, max = 1 } = numbers;
    this.rules = rules;
    this.rerolls = matcher(rules, "reroll");
    this.explodes = matcher(rules, "explode");
    const marks = [1, sides, min, max, ...tests.map(({ target = 1 }) => target)];
    const near =
      shown?.map((_, index) => index + 1) ?? marks.flatMap((mark) => [-2, -1, 0, 1, 2].map((by) => mark + by));
    this.landmarks = [...new Set(near)].filter((face) => face >= 1 && face <= sides).sort((a, b) => a - b);
    this.rerolled = this.landmarks.reduce(
      (sum, face, place, all) => sum + (this.rerolls(this.shownBy(face)) ? (all[place + 1] ?? sides + 1) - face : 0),
      0,
    );
  }

  at(face: number): Face {
    const { numbers, rerollsRepeat } = this.rules;
    const { sides, min = -Infinity, max = Infinity } = numbers;
    const shown = this.shownBy(face);
    const isRerolled = this.rerolls(shown);
    const stands = isRerolled ? 0 : 1;
    const ways = rerollsRepeat || this.rerolled === 0 ? stands : stands * sides + this.rerolled;
    return { value: Math.min(max, Math.max(min, shown)), ways, isRerolled, explodes: this.explodes(shown) };
  }

  all(): Face[] {
    return Array.from({ length: this.rules.numbers.sides }, (_, index) => this.at(index + 1));
  }

  /** Enough of the faces that can stand to find the extremes of any total. */
  notable(): Face[] {
    return this.landmarks.map((face) => this.at(face)).filter(({ ways }) => ways > 0);
  }

  private shownBy(face: number): number {
    return this.rules.shown?.[face - 1] ?? face;
  }
}

export function waysOf(faces: readonly Face[]): number {
  return faces.reduce((sum, { ways }) => sum + ways, 0);
}

/** What is wrong with one of a pool's numbers, if anything. */
export function faultOfNumber(key: keyof PoolNumbers<number>, value: number): string | undefined {
  if (!Number.isInteger(value)) return `dice take whole numbers, and this is ${value}`;
  if (key === "count" && value > MAX_DICE) return `an expression may roll at most ${grouped(MAX_DICE)} dice`;
  if (key === "sides" && value < 1) return 'a die needs at least 1 side. Percentile dice are "d100" or "d%"';
  if (key === "sides" && value > MAX_SIDES) return `a die may have at most ${grouped(MAX_SIDES)} sides`;
  if (key === "depth" && (value < 1 || value > MAX_EXPLOSION_DEPTH)) {
    return `the depth is how often a die may explode, from 1 to ${MAX_EXPLOSION_DEPTH}`;
  }
  return undefined;
}

/** Checks the rules, or throws an `InputError` with no place. A count below 0 is no dice, and so is keeping below 0. */
export function poolOf(given: PoolRules, text: string): Pool {
  const numbers = { ...given.numbers };
  for (const key of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const value = numbers[key] as number;
    const fault = faultOfNumber(key, value);
    if (fault) throw new InputError(fault);
    if (key !== "min" && key !== "max") numbers[key] = Math.max(0, value);
  }
  const rules = { ...given, numbers };
  if ((numbers.min ?? -Infinity) > (numbers.max ?? Infinity)) throw new InputError("a die's min is above its max");
  const faces = new Faces(rules);
  if (rules.rerollsRepeat && (numbers.sides - faces.rerolled) * MAX_REROLLS_PER_FACE < numbers.sides) {
    throw new InputError(
      `this die would be rerolled for ever, or nearly. 1 face in ${MAX_REROLLS_PER_FACE} must stand`,
    );
  }
  const standing = faces.notable();
  if (standing.every(({ explodes }) => explodes)) throw new InputError("this die would explode every time");
  const bounds = boundsOf(rules, standing);
  if (Math.max(bounds.max, -bounds.min) > MAX_TOTAL) {
    throw new InputError(`totals must stay within ${grouped(MAX_TOTAL)} either side of 0, and this can go further`);
  }
  return { kind: "pool", rules, text, type: "number", isWhole: true, hasNames: false, hasDice: true, ...bounds };
}

/** Whether both of a pool's bounds can come up. */
export function hasTightBounds({ rules }: Pool): boolean {
  return rules.compounds ? !isScored(rules) : !(addsDice(rules) && selectionOf(rules));
}

function boundsOf(rules: PoolRules, faces: readonly Face[]): Bounds {
  const { count, depth = 0 } = rules.numbers;
  const selection = selectionOf(rules);
  const times = ({ min, max }: Bounds, ...kept: number[]): Bounds =>
    boundsAround(kept.flatMap((dice) => [dice * min + 0, dice * max + 0]));
  if (selection && addsDice(rules)) {
    return times(dieBounds(rules, faces, 0), keptOf(selection, count), keptOf(selection, count * (depth + 1)));
  }
  const die = dieBounds(rules, faces, depth);
  return times(rules.compounds && isScored(rules) ? scoreBounds(rules, die) : die, keptOf(selection, count));
}

/** Of one die with its explosions, worked out from its last roll back to its first. */
function dieBounds(rules: PoolRules, faces: readonly Face[], depth: number): Bounds {
  const worth = rollWorth(rules);
  let rest = { min: 0, max: 0 };
  for (let roll = depth; roll >= 0; roll--) {
    let [min, max] = [Infinity, -Infinity];
    for (const face of faces) {
      min = Math.min(min, worth(face, roll > 0) + (face.explodes ? rest.min : 0));
      max = Math.max(max, worth(face, roll > 0) + (face.explodes ? rest.max : 0));
    }
    rest = { min, max };
  }
  return rest;
}

/** A score changes its course only at a test's target, or with parity. */
function scoreBounds(rules: PoolRules, { min, max }: Bounds): Bounds {
  const marks = [
    min,
    max,
    rules.numbers.sides,
    ...(rules.shown ?? [1]),
    ...rules.tests.map(({ target = min }) => target),
  ];
  const values = marks.flatMap((mark) => [mark - 1, mark, mark + 1]).filter((value) => value >= min && value <= max);
  return boundsAround(values.map(scorer(rules)));
}
