// Work is counted in ticks times characters and never timed, so that every machine plays the same trials.
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { type Measurement, type Range, sampleCells, UNMEASURED } from "../measure/measurement.ts";
import type { RunContext } from "../options.ts";

/** So few that even a stalemate costs little. */
const FIRST_LOOK = 4;
const GROWTH = 25;

/** Plays cells that differ only in tactics, each for as many trials as a share of work will buy. */
export class RationedSampler {
  private readonly metrics: readonly string[];
  private readonly lengths: readonly MetricInfo[];
  private readonly seed: number;
  private readonly context: RunContext;

  /** `watched` are the metrics to tally, out of `all`. */
  constructor(watched: readonly MetricInfo[], all: readonly MetricInfo[], seed: number, context: RunContext) {
    const lengths = all.filter(({ role }) => role === "length");
    const ofStages = lengths.filter(({ stage }) => stage !== undefined);
    this.lengths = ofStages.length > 0 ? ofStages : lengths;
    this.metrics = [...watched, ...this.lengths].map(({ id }) => id);
    this.seed = seed;
    this.context = context;
  }

  /** The work in one trial. Tactics can lengthen a fight a hundredfold, as when nobody can dent the armour. */
  workOf({ setup }: Cell, { tallies }: Measurement): number {
    const ticks = this.lengths.map(({ id }) => (tallies[id] && intervalOf(tallies[id], "mean", true)?.estimate) ?? 0);
    const copies = setup.characters.reduce((sum, { count }) => sum + count, 0);
    return copies * ticks.reduce((sum, each) => sum + each, setup.stages.length);
  }

  /**
   * Trials from `from` on, until each cell has had `share` or `most` trials. `expected` is the work in one of its trials,
   * where that is known.
   */
  async play(
    cells: readonly Cell[],
    { from, share, most, expected }: { from: number; share: number; most: number; expected?: readonly number[] },
  ): Promise<Measurement[]> {
    let measured = cells.map(() => UNMEASURED);
    const nextOf = (at: number): Range | undefined => {
      const { trials } = measured[at];
      const work = trials > 0 ? this.workOf(cells[at], measured[at]) : expected?.[at];
      const bought = work === undefined ? FIRST_LOOK : Math.max(FIRST_LOOK, Math.floor(share / work));
      const end = Math.min(most, trials > 0 ? trials * GROWTH : most, bought);
      // A last few more are not worth setting the cell up again.
      return end > trials * 1.5 ? [from + trials, from + end] : undefined;
    };
    while (!this.context.signal?.aborted && cells.some((_, at) => nextOf(at))) {
      const ranges = cells.map((_, at) => nextOf(at));
      measured = await sampleCells(
        cells,
        measured,
        (at) => ranges[at],
        this.seed,
        this.context,
        undefined,
        this.metrics,
      );
    }
    return measured;
  }
}
