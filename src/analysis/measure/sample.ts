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

export type SampledKind = "sample" | "pair" | "differ" | "account";

/** Some trials to play, and what to do with their result. It may come in several pieces, in any order. */
export interface Work<Kind extends SampledKind = SampledKind> {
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
  abstract readonly cells: readonly Cell[];
  isExact = false;
  protected played: readonly Range[] = [];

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

interface CellSampleOptions {
  /** Only these are tallied, which makes a short job much cheaper. */
  readonly metrics?: readonly string[];
  /** What is known already. */
  readonly measured?: Measurement;
  /** The number of cells that are kept with it. Among many, it shares its tallies to save memory. */
  readonly among?: number;
}

export class CellSample extends Sample {
  readonly cells: readonly Cell[];
  measured: Measurement;
  private readonly options: CellSampleOptions;

  constructor(cell: Cell, options: CellSampleOptions = {}) {
    super();
    this.cells = [cell];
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

/** A range as short as this is cut into only so many slices, since each takes a cell to be set up. */
const SHORT = { trials: 128, slices: 8 };

/** Cuts a range in these shares, by systematic sampling. The rounding varies with the range, so that it evens out. */
function slicesOf([from, to]: Range, shares: readonly number[]): Range[] {
  const units = to - from > SHORT.trials ? to - from : SHORT.slices;
  const offset = (0.5 + (from % 1e6) * Math.SQRT2) % 1;
  let [sum, start] = [0, from];
  return shares.map((share, at) => {
    sum += share;
    const reached = at === shares.length - 1 ? units : Math.min(units, Math.floor(sum * units + offset));
    const slice: Range = [start, from + Math.round(((to - from) * reached) / units)];
    start = slice[1];
    return slice;
  });
}

/** Several cells that share the trials out, as a pair of characters does between its two orders (stratified sampling). */
export class StratifiedSample extends Sample {
  /** One for each cell. */
  strata: Measurement[];
  protected readonly shares: readonly number[];
  private readonly cellAt: (stratum: number) => Cell;
  private readonly metrics: readonly string[] | undefined;

  /** A cell is made only when it gets a trial. */
  constructor(shares: readonly number[], cellAt: (stratum: number) => Cell, metrics?: readonly string[]) {
    super();
    this.shares = shares;
    this.cellAt = cellAt;
    this.metrics = metrics;
    this.strata = shares.map(() => UNMEASURED);
  }

  get cells(): readonly Cell[] {
    return this.shares.map((_, at) => this.cellAt(at));
  }

  protected takeSolutions(solutions: readonly Measurement[]): void {
    this.strata = [...solutions];
  }

  protected workFor(range: Range): Work<"sample">[] {
    return slicesOf(range, this.shares).flatMap(([from, to], at) => {
      if (to === from) return [];
      const { setup } = this.cellAt(at);
      const take: Work<"sample">["take"] = (result, piece) => {
        this.strata[at] = mergeMeasurements(this.strata[at], sampledMeasurement(setup, result, piece));
      };
      return { job: { kind: "sample", setup, from, to, metrics: this.metrics }, take };
    });
  }
}
