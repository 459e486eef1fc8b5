import type { Scenario } from "../../scenario/scenario.ts";
import { wilson, Z95 } from "../../stats/intervals.ts";
import type { Options } from "../options.ts";
import type { Kinds, Measurement } from "./measurement.ts";

const FIRST_LOOK = 1000;
const [LEAST_CAP, CAP_FACTOR] = [1_000_000, 100];

/** The trials after which every chance is within `precision`, whatever it turns out to be. */
export function trialsForPrecision(precision: number): number {
  return Math.max(1, Math.ceil((Z95 / (2 * precision)) ** 2));
}

/** Where sampling to a precision stops if nobody has said. Only a `given` that seldom holds gets that far. */
function usualCap(precision: number): number {
  return Math.max(LEAST_CAP, CAP_FACTOR * trialsForPrecision(precision));
}

export function isPrecise(
  { method, trials: played, given, tallies }: Measurement,
  kinds: Kinds,
  precision: number,
): boolean {
  if (method === "exact") return true;
  const trials = given?.trials ?? played;
  if (trials === 0) return false;
  return Object.entries(tallies).every(([id, { copies, counts }]) => {
    if (kinds.get(id) !== "chance" || copies === 0) return true;
    const { low, high } = wilson((counts[0] ?? 0) / (trials * copies), trials);
    return (high - low) / 2 <= precision;
  });
}

/** For each of the dozens of setups that one question can need, where nobody has said how many. */
const BRIEF_TRIALS = 10_000;

/** How long to sample: `trials`, or until `precision` is reached with `trials` as the cap. */
export interface Effort {
  readonly trials: number;
  readonly precision?: number;
}

export function effortOf({ trials }: Scenario, options: Options): Effort {
  const { precision } = options;
  return precision === undefined ? { trials } : { trials: options.trials ?? usualCap(precision), precision };
}

/** The options, with fewer trials than usual unless they or the scenario state a number. */
export function briefly<Given extends Options>(scenario: Scenario, options: Given): Given {
  const stated = options.trials ?? options.precision ?? scenario.origin.written.heading.trials;
  return stated === undefined ? { ...options, trials: BRIEF_TRIALS } : options;
}

/** The counts of trials at which to test whether every chance is within the precision. Without one there is one look. */
export function looksOf({ trials, precision }: Effort): number[] {
  if (precision === undefined) return [trials];
  const enough = trialsForPrecision(precision);
  // Under a `given` not every trial counts, so the looks go on past what is enough without one.
  const rising = looksUpTo(Math.min(trials, Math.max(FIRST_LOOK, enough)), FIRST_LOOK);
  return [...rising, ...looksUpTo(trials, rising[rising.length - 1]).slice(1)];
}

/** The same for differences. One runs from -1 to 1, and may need four times the trials of a chance. */
export function pairedLooksOf({ trials, precision }: Effort): number[] {
  return looksOf({ trials, precision: precision && precision / 2 });
}

/** Counts of trials that grow from `first` to `last`. They are fixed beforehand, so an error rate can be split among them. */
export function looksUpTo(last: number, first: number, growth = 2): number[] {
  const looks: number[] = [];
  for (let trials = first; trials < last; trials = Math.ceil(trials * growth)) looks.push(trials);
  return [...looks, last];
}
