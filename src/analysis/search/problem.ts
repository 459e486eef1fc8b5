import { own } from "../../common/plain.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { type Interval, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import {
  type Kinds,
  type Measurement,
  type Range,
  sampleCells,
  solveCells,
  UNMEASURED,
} from "../measure/measurement.ts";
import type { Method, RunContext } from "../options.ts";
import { type Figures, type Goals, metricsIn } from "./goals.ts";

/**
 * Each part of a search has `cap` trials to itself, so that none sees dice that another chose by. These are where they
 * start, in caps: the race, up to three confirmations, the climbing, and the first that is left to the caller.
 */
export const SPANS = { race: 0, confirmation: 1, climbing: 4, free: 5 };

/** A seeded whole number from 0 up to, but not including, `count`. */
export type Random = (count: number) => number;

interface AnySpace<Candidate> {
  /** The same text for the same candidate. */
  keyOf(candidate: Candidate): string;
  /** Those one step away. */
  neighboursOf(candidate: Candidate): Candidate[];
  /** How far apart two are. With it, a tie goes to the candidate nearest to one on the other side of a goal. */
  stepsBetween?(a: Candidate, b: Candidate): number;
}

/** Few enough candidates to race them all. Ties go to the earlier. */
export interface ListedSpace<Candidate> extends AnySpace<Candidate> {
  readonly all: readonly Candidate[];
}

/** Too many to list, so they are searched by hill climbing. */
export interface OpenSpace<Candidate> extends AnySpace<Candidate> {
  /** These are played whatever the budget, and the first climb starts from the best of them. Ties go to the earlier. */
  readonly starts?: readonly Candidate[];
  /** About the most trials that the climbing may play. The final race and the fresh trials come on top. */
  readonly budget: number;
  /** The moves along each of a candidate's parts. With them, the best start is first improved one part at a time. */
  readonly coordinates?: readonly ((candidate: Candidate) => Candidate[])[];
  /** Any candidate, to start a climb from. */
  draw(random: Random): Candidate;
  /** Some moves longer than a step, which can cross a plateau or a dip. */
  leapsFrom?(candidate: Candidate, random: Random): Candidate[];
}

/** What there is to choose from. The search never looks inside a candidate. */
export type Space<Candidate> = ListedSpace<Candidate> | OpenSpace<Candidate>;

/** How candidates are measured. The same trial must have the same dice for all of them. */
export interface Measurer<Candidate> {
  /** `UNMEASURED` for one that is left to sampling. */
  solve(candidates: readonly Candidate[]): Promise<Measurement[]>;
  /** Each range by itself. With `metrics`, the others may be left out. */
  sample(
    work: readonly { readonly candidate: Candidate; readonly range: Range }[],
    metrics?: readonly string[],
  ): Promise<Measurement[]>;
}

/** What a search is asked. */
export interface Problem<Candidate> {
  readonly space: Space<Candidate>;
  readonly measurer: Measurer<Candidate>;
  readonly goals: Goals;
  readonly kinds: Kinds;
  readonly seed: number;
  /** The most trials for one candidate in the race, and the most fresh ones. */
  readonly cap: number;
  /** For the winner's fresh figures. */
  readonly precision?: number;
  readonly signal?: AbortSignal;
}

/** Measures candidates that are each one cell. `cellOf` is called whenever one is played, so it should remember. */
export function cellMeasurer<Candidate>(
  cellOf: (candidate: Candidate) => Cell,
  { method, seed, file }: { readonly method?: Method; readonly seed: number; readonly file: string },
  context: RunContext,
): Measurer<Candidate> {
  return {
    solve: (candidates) => solveCells(candidates.map(cellOf), method, file, context),
    sample(work, metrics) {
      const cells = work.map(({ candidate }) => cellOf(candidate));
      return sampleCells(
        cells,
        Array(work.length).fill(UNMEASURED),
        (at) => work[at].range,
        seed,
        context,
        undefined,
        metrics,
      );
    },
  };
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
