import type { PairTally } from "../stats/pair-tally.ts";
import type { Tally } from "../stats/tally.ts";
import type { AnyRuleset } from "./api/ruleset.ts";
import type { Setup } from "./api/setup.ts";
import type { Transcript } from "./replay/transcript.ts";

/** Trials `from` up to but not including `to`, counted from 0. Users count from 1. */
export interface Trials {
  readonly setup: Setup;
  readonly seed: number;
  readonly from: number;
  readonly to: number;
  /** They are part of a long run of one cell, which is worth compiling for. It changes no result. */
  readonly isLong?: boolean;
}

/** The trial that went worst for the first side; the earliest, if several tie. */
export interface Worst {
  readonly trial: number;
  /** Higher is worse; compared left to right. */
  readonly badness: readonly number[];
}

/** Counts of events, which add up in any order. A key is the kind of event and its facts, with a line for each. */
export interface Ledger {
  readonly trials: number;
  readonly counts: Readonly<Record<string, number>>;
}

/** What the exact solver may spend. Counts, never time, so that every machine decides alike. */
export interface SolverLimits {
  readonly states: number;
  readonly paths: number;
  readonly pushes: number;
}

/** Each kind of job, and what it gives. All are plain data, so any executor can carry them. */
export interface JobKinds {
  sample: {
    /** With `metrics`, only those are tallied, which makes a short job much cheaper. Its `worst` then means little. */
    job: Trials & { readonly rows?: boolean; readonly metrics?: readonly string[] };
    /**
     * Tallies by metric id, of the `held` trials in which any `given` held. `rows`, if asked for, has every trial's
     * value of each metric, in the tallies' order.
     */
    result: { tallies: Record<string, Tally>; held: number; worst: Worst | undefined; rows?: (number | null)[][] };
  };
  /** Plays each trial twice on the same dice. Covers the metrics that both have, or only those named. */
  pair: {
    job: Trials & { readonly changed: Setup; readonly metrics?: readonly string[] };
    result: { pairs: Record<string, PairTally>; held: readonly [number, number] };
  };
  /** Whether any metric that both have differs in any of the trials. It stops at the first that does. */
  differ: { job: Trials & { readonly changed: Setup }; result: { differs: boolean } };
  /** Follows each trial's events. Only those in which any `given` held are counted. */
  account: { job: Trials; result: Ledger };
  /** The first trial in which the setup's `where` and `given` hold. */
  find: {
    job: Trials;
    result: { trial: number | undefined };
  };
  /** The middle one of the first `among` trials that count, by how badly they went for the first side. */
  typical: {
    job: Trials & { readonly among: number };
    result: { trial: number };
  };
  /** `faces` are played first, and `mostLines` cuts the middle out of a long story. */
  tell: {
    job: {
      readonly setup: Setup;
      readonly seed: number;
      readonly trial: number;
      readonly faces?: readonly number[];
      readonly mostLines: number;
    };
    /** `values` are the trial's, by metric id. */
    result: { transcript: Transcript; values: Record<string, number | null> };
  };
  solve: {
    job: { readonly setup: Setup; readonly limits: SolverLimits };
    /** `tooLarge` says which limit was passed and what made the scenario large. Perfect play that is too large cannot be sampled. `held` is the chance of `given`. */
    result:
      | { tallies: Record<string, Tally>; held?: number }
      | { tooLarge: string; isForFormula?: true; cannotBeSampled?: boolean };
  };
}

export type JobOf<Kind extends keyof JobKinds> = { readonly kind: Kind } & JobKinds[Kind]["job"];
export type Job = { [Kind in keyof JobKinds]: JobOf<Kind> }[keyof JobKinds];
export type ResultOf<Kind extends keyof JobKinds> = JobKinds[Kind]["result"];
export type JobResult = ResultOf<keyof JobKinds>;

/** Runs jobs: on this thread, on a pool of Node workers or on Web Workers. */
export interface Executor {
  /** The rulesets that its jobs may name. */
  readonly rulesets: readonly AnyRuleset[];
  /** How many calls of `perform` it can usefully serve at once. It may grow after `expect`. */
  readonly lanes: number;
  /** Gives a result for each job, in order. Rejects soon after `signal` aborts. */
  perform(jobs: readonly Job[], signal?: AbortSignal): Promise<JobResult[]>;
  /** A hint of the work still to come, in milliseconds on one lane. */
  expect?(milliseconds: number): void;
  close(): Promise<void>;
}

/** About how many milliseconds of work it takes until V8 has compiled the rules. */
const WARM_UP = 2500;

/** What some work will really take, if it looks like `milliseconds` at the pace reached after so many `worked`. */
export function whenWarm(milliseconds: number, worked: number): number {
  return milliseconds * Math.min(1, worked / WARM_UP) ** 2;
}
