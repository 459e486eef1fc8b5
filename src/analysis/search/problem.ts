// What a search is asked: the candidates, how to measure them, and the goals.
import { own } from "../../common/plain.ts";
import { Stream } from "../../dice/stream.ts";
import { type Interval, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import type { Kinds, Measurement } from "../measure/measurement.ts";
import type { Sample } from "../measure/sample.ts";
import type { Sampler } from "../measure/sampler.ts";
import { type Figures, type Goals, metricsIn } from "./goals.ts";

/** A seeded whole number from 0 up to, but not including, `count`. */
export type Random = (count: number) => number;

export function randomOf(seed: number): Random {
  const stream = new Stream(seed);
  return (count) => stream.roll(count) - 1;
}

/** Few enough candidates to race them all. Ties go to the earlier. */
export interface ListedSpace<Candidate> {
  readonly all: readonly Candidate[];
  /** How far apart two are. With it, a tie goes to the candidate nearest to one on the other side of a goal. */
  stepsBetween?(a: Candidate, b: Candidate): number;
}

/** Too many to list, so they are searched by hill climbing. */
export interface OpenSpace<Candidate> extends Pick<ListedSpace<Candidate>, "stepsBetween"> {
  /** These are played whatever the budget, and the first climb starts from the best of them. Ties go to the earlier. */
  readonly starts?: readonly Candidate[];
  /** About the most trials that the climbing may play. The final race and the fresh trials come on top. */
  readonly budget: number;
  /** The moves along each of a candidate's parts. With them, the best start is first improved one part at a time. */
  readonly coordinates?: readonly ((candidate: Candidate) => Candidate[])[];
  /** The same text for the same candidate. */
  keyOf(candidate: Candidate): string;
  /** Any candidate, to start a climb from. */
  draw(): Candidate;
  /** The candidates that a climb tries next. */
  movesFrom(candidate: Candidate): Candidate[];
}

export type MeasuredSample = Sample & { readonly measured: Measurement };

export interface Problem<Candidate> {
  readonly goals: Goals;
  readonly kinds: Kinds;
  /** Each part of the search reserves trials of its own from this. */
  readonly sampler: Sampler;
  /** The most trials for one candidate in the race, and the most fresh ones. */
  readonly cap: number;
  /** For the winner's fresh figures. */
  readonly precision?: number;
  /** A new sample, with no trials. With `metrics`, the others may be left out. */
  sampleOf(candidate: Candidate, metrics?: readonly string[]): MeasuredSample;
}

/** The figures that the goals need, at the confidence of `z`; none if any of them has had no value. */
export function figuresOf(
  { tallies, method }: Measurement,
  { goals, kinds }: Pick<Problem<unknown>, "goals" | "kinds">,
  z?: number,
): Figures | undefined {
  const figures = new Map<string, Interval>();
  for (const id of metricsIn(goals)) {
    const tally = own(tallies, id);
    const interval = tally && intervalOf(tally, kinds.get(id) ?? "mean", method === "exact", z);
    if (!interval) return undefined;
    figures.set(id, rounded(interval));
  }
  return figures;
}
