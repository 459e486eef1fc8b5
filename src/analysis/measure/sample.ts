// Tallies that grow as a sampler plays more trials.
import type { JobOf, ResultOf } from "../../engine/job.ts";
import type { Cell } from "../../scenario/scenario.ts";
import {
  compacted,
  joinRanges,
  type Measurement,
  mergeMeasurements,
  type Range,
  sampledMeasurement,
  UNMEASURED,
} from "./measurement.ts";

/** Some trials to play, and what to do with their result. It may come in several pieces, in any order. */
export interface Work<Kind extends "sample" | "pair" = "sample" | "pair"> {
  readonly job: Omit<JobOf<Kind>, "seed">;
  take(result: ResultOf<Kind>, piece: Range): void;
}

/** The parts of a range that have not been played. */
function gapsIn([from, to]: Range, played: readonly Range[]): Range[] {
  const edges = [from, ...played.flat(), to].map((edge) => Math.max(from, Math.min(to, edge)));
  return edges.flatMap((edge, at): Range[] => (at % 2 === 0 && edges[at + 1] > edge ? [[edge, edges[at + 1]]] : []));
}

/** What a sampler grows: one cell, a pair of cells on the same dice, or several cells that share the trials out. */
export abstract class Sample {
  /** It is exact if all of these can be solved. */
  readonly cells: readonly Cell[];
  isExact = false;
  protected played: readonly Range[] = [];

  constructor(cells: readonly Cell[]) {
    this.cells = cells;
  }

  get trials(): number {
    return this.played.reduce((sum, [from, to]) => sum + to - from, 0);
  }

  solve(solutions: readonly Measurement[]): void {
    this.isExact = true;
    this.takeSolutions(solutions);
  }

  /** What remains to be played of a range. */
  workUpTo(range: Range): Work[] {
    const work = this.isExact ? [] : gapsIn(range, this.played).flatMap((gap) => this.workFor(gap));
    return work.map(({ job, take }) => ({
      job,
      take: (result, piece) => {
        this.played = joinRanges([...this.played, piece]);
        take(result, piece);
      },
    }));
  }

  protected abstract takeSolutions(solutions: readonly Measurement[]): void;
  protected abstract workFor(range: Range): Work[];
}

export interface CellSampleOptions {
  /** Only these are tallied, which makes a short job much cheaper. */
  readonly metrics?: readonly string[];
  /** What is known already. */
  readonly measured?: Measurement;
  /** The number of cells that are kept with it. Among many, it shares its tallies to save memory. */
  readonly among?: number;
}

export class CellSample extends Sample {
  measured: Measurement;
  private readonly options: CellSampleOptions;

  constructor(cell: Cell, options: CellSampleOptions = {}) {
    super([cell]);
    this.options = options;
    this.measured = options.measured ?? UNMEASURED;
    this.played = this.measured.ranges;
    this.isExact = this.measured.method === "exact";
  }

  protected takeSolutions([solution]: readonly Measurement[]): void {
    this.measured = solution;
  }

  protected workFor([from, to]: Range): Work<"sample">[] {
    const [{ setup }] = this.cells;
    const { metrics, among = 1 } = this.options;
    const whole = this.measured.trials + to - from;
    const take: Work<"sample">["take"] = (result, piece) => {
      this.measured = mergeMeasurements(this.measured, sampledMeasurement(setup, result, piece));
      if (this.measured.trials === whole) this.measured = compacted(this.measured, among);
    };
    return [{ job: { kind: "sample", setup, from, to, metrics }, take }];
  }
}
