import type { Interval } from "../../stats/figure.ts";
import { studentFor } from "../../stats/intervals.ts";
import { spanOf, unseenVariance } from "../../stats/paired.ts";
import { jointBounds, type Tally } from "../../stats/tally.ts";
import { type Goal, isBound } from "./goals.ts";

/** What a run of trials gave. Candidates play the same runs on the same dice, which shows how they move together. */
export interface Block {
  readonly trials: number;
  readonly total: number;
  readonly readings: number;
}

/** A candidate's figure for one metric so far, with an interval at the race's own confidence. */
export interface Standing extends Interval {
  readonly tally: Tally;
  /** Empty when exact. */
  readonly blocks: readonly Block[];
}

const FEWEST_BLOCKS = 8;

/** Each block's share of the error of the figure, scaled to one trial. */
function residualsOf({ blocks, tally: { scale = 1 } }: Standing): number[] {
  const sum = (key: keyof Block): number => blocks.reduce((so, block) => so + block[key], 0);
  const [mean, rate] = [sum("total") / sum("readings"), sum("readings") / sum("trials")];
  return blocks.map(({ trials, total, readings }) => (total - mean * readings) / rate / scale / Math.sqrt(trials));
}

/** How far the sum (`sign` 1) or the difference (-1) of two figures may be from the truth, going by their blocks. */
function jointReach(a: Standing, b: Standing, sign: 1 | -1, z: number): number {
  const count = Math.min(a.blocks.length, b.blocks.length);
  const read = Math.min(...[a, b].map(({ blocks }) => blocks.reduce((sum, { readings }) => sum + readings, 0)));
  if (count < FEWEST_BLOCKS || read === 0 || a.blocks.length !== b.blocks.length) return Infinity;
  const [ours, theirs] = [residualsOf(a), residualsOf(b)];
  const variance = ours.reduce((sum, residual, at) => sum + (residual + sign * theirs[at]) ** 2, 0) / (count - 1);
  const { copies, scale = 1 } = a.tally;
  // As played: a tally may count fewer.
  const trials = a.blocks.reduce((sum, block) => sum + block.trials, 0);
  const ends = [a, b].flatMap(({ tally: { values } }) => (values.length > 0 ? [values[0], values.at(-1) ?? 0] : [0]));
  const span = spanOf(Math.min(...ends), Math.max(...ends), scale, jointBounds(a.tally, b.tally)) / scale;
  const unseen = unseenVariance(span, Math.min(trials, read / copies));
  return studentFor(z, count - 1) * Math.sqrt(variance / trials + unseen);
}

/** Whether `a` is clearly above `b`, both being read in the direction `way`. */
export function isAbove(a: Standing, b: Standing, way: number, z: number): boolean {
  const gap = way * (a.estimate - b.estimate);
  return gap > 0 && ((way > 0 ? a.low > b.high : a.high < b.low) || gap > jointReach(a, b, -1, z));
}

/** Whether `a` is clearly further from `value` than `b` is, on whichever side of it `b` truly lies. */
function isFurther(a: Standing, b: Standing, value: number, z: number): boolean {
  const way = Math.sign(a.estimate - value);
  if (!isAbove(a, b, way, z)) return false;
  const surely = way > 0 ? a.low + b.low > 2 * value : a.high + b.high < 2 * value;
  return surely || way * (a.estimate + b.estimate - 2 * value) > jointReach(a, b, 1, z);
}

/** Whether `a` answers the target clearly less well than `b`. Under a bound, `b` is taken to keep it. */
export function isWorse(a: Standing, b: Standing, target: Goal, z: number): boolean {
  if (target.value !== undefined && !isBound(target)) return isFurther(a, b, target.value, z);
  return isAbove(b, a, target.relation === "max" || target.relation === "<=" ? 1 : -1, z);
}
