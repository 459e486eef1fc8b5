import { probit } from "simple-statistics";

const ALPHA = 0.05;

/** The value that a normal variable passes with this chance. Rounded, as engines differ in the last bit of a logarithm. */
export function zForTail(tail: number): number {
  return Number((-probit(tail)).toPrecision(6));
}

/**
 * Holm's method: which of these two-sided tests, each given as a normal score, stand out. The chance of even one
 * false finding among them is at most 5%, however they depend on each other.
 */
export function holm(scores: readonly number[]): boolean[] {
  const found = scores.map(() => false);
  const order = [...scores.keys()].sort((a, b) => Math.abs(scores[b]) - Math.abs(scores[a]));
  for (const [rank, test] of order.entries()) {
    if (Math.abs(scores[test]) <= zForTail(ALPHA / 2 / (scores.length - rank))) break;
    found[test] = true;
  }
  return found;
}

/** McNemar's score for two outcomes that exclude each other being equally likely. */
export function signScore(up: number, down: number): number {
  return up === down ? 0 : (up - down) / Math.sqrt(up + down);
}
