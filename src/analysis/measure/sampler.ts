// The one way in which an analysis buys trials.

import type { Setup } from "../../engine/api/setup.ts";
import type { JobOf } from "../../engine/job.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Method, type Options, type RunContext, runContextOf } from "../options.ts";
import { effortOf } from "./looks.ts";
import { type Measurement, type Rows, solveCells } from "./measurement.ts";
import type { Sample, SampledKind } from "./sample.ts";
import { playTrials } from "./schedule.ts";

/** What a range of trials is for: to `search` among candidates, to `confirm` a choice, or to `report` figures. */
export type Purpose = "report" | "search" | "confirm";

/** A look at the samples, when each of those that were open has so many `trials`. */
export interface Look {
  readonly trials: number;
  readonly isLast: boolean;
}

/** Gives those of the open samples that need more trials. */
export type StoppingRule<Each> = (open: readonly Each[], look: Look) => readonly Each[];

/** What the samplers of one analysis have in common. */
interface Shared extends Pick<Scenario, "seed" | "file"> {
  readonly context: RunContext;
  readonly solved: WeakMap<Setup, Measurement>;
  /** The first trial that no sampler has been given. */
  unreserved: number;
}

interface Allotment {
  readonly purpose: Purpose;
  readonly firstTrial: number;
  readonly end: number;
  readonly method: Method | undefined;
  readonly onRows?: RowsListener;
}

/** Hears each trial's values, in the order of the samples and their trials. */
type RowsListener = (rows: Omit<Rows, "cell">, sample: Sample) => void;

const MOST_VALUES_IN_A_PIECE = 200_000;

/** A context whose progress goes on from one piece of work to the next, instead of starting again. */
function withRunningTotal(context: RunContext): RunContext {
  const earlier = { trials: 0, cells: 0 };
  return {
    ...context,
    onProgress({ done, total, unit }) {
      context.onProgress?.({ done: earlier[unit] + done, total: earlier[unit] + total, unit });
      if (done === total) earlier[unit] += total;
    },
  };
}

/** Holds back the rows of a lane that finishes early. */
function inOrder(
  jobs: readonly { readonly from: number; readonly to: number }[],
  passOn: (rows: Omit<Rows, "cell">, job: number) => void,
): (rows: Omit<Rows, "cell">, job: number) => void {
  const early = new Map<string, Omit<Rows, "cell">>();
  let [job, trial] = [0, jobs[0]?.from];
  return (rows, from) => {
    early.set(`${from} ${rows.firstTrial - 1}`, rows);
    for (let due = early.get(`${job} ${trial}`); due; due = early.get(`${job} ${trial}`)) {
      early.delete(`${job} ${trial}`);
      passOn(due, job);
      trial += due.rows.length;
      if (trial === jobs[job].to) trial = jobs[++job]?.from;
    }
  };
}

/**
 * Plays samples on one range of trials, so all that it grows are on the same dice. Whatever was picked for how well it
 * did has had some luck, and must be measured again by another sampler: no two share a trial.
 */
export class Sampler {
  private readonly shared: Shared;
  private readonly own: Allotment;

  private constructor(shared: Shared, own: Allotment) {
    this.shared = shared;
    this.own = own;
  }

  /**
   * The sampler for the figures to report, with the trials that `effortOf` allows. `others` are the scenarios, besides
   * this one, whose setups it will play.
   */
  static of(scenario: Scenario, options: Options, ...others: Scenario[]): Sampler {
    const { seed, file } = scenario;
    const context = withRunningTotal(runContextOf(options, scenario, ...others));
    const { trials } = effortOf(scenario, options);
    const shared = { seed, file, context, solved: new WeakMap(), unreserved: trials };
    return new Sampler(shared, { purpose: "report", firstTrial: 0, end: trials, method: options.method });
  }

  get context(): RunContext {
    return this.shared.context;
  }

  get method(): Method | undefined {
    return this.own.method;
  }

  get seed(): number {
    return this.shared.seed;
  }

  /** The most trials that it can give one sample. */
  get trials(): number {
    return this.own.end - this.own.firstTrial;
  }

  /** A sampler of so many trials that no other has had, or will have. */
  reserve(purpose: Purpose, trials: number): Sampler {
    const firstTrial = this.shared.unreserved;
    this.shared.unreserved += trials;
    return new Sampler(this.shared, { purpose, firstTrial, end: firstTrial + trials, method: this.own.method });
  }

  /** The same trials, with another method or a listener. With `firstTrial` it leaves the earlier ones to other shards. */
  with(changes: Partial<Pick<Allotment, "method" | "onRows" | "firstTrial">>): Sampler {
    return new Sampler(this.shared, { ...this.own, ...changes });
  }

  /** Solves the samples that the method calls for. One is exact only if all its cells are, so they are tried in turn. */
  async solve(samples: readonly Sample[]): Promise<void> {
    const { file, context, solved } = this.shared;
    const { method } = this.own;
    if (method === "sample") return;
    const hasPerfectPlay = samples.some(({ cells }) => cells.some(({ setup }) => setup.perfect));
    if (method === undefined && !hasPerfectPlay) return;
    let hopeful = samples.filter(({ cells, isExact }) => cells.length > 0 && !isExact);
    for (let turn = 0; hopeful.length > 0; turn++) {
      const due = hopeful.map(({ cells }) => cells[turn]).filter(({ setup }) => !solved.has(setup));
      const distinct = [...new Map(due.map((cell) => [cell.setup, cell])).values()];
      // An original that all the pairs share goes by none of their names.
      const named = distinct.length === 1 && due.length > 1 ? [{ ...distinct[0], params: {} }] : distinct;
      const solutions = await solveCells(named, method, file, context, hasPerfectPlay);
      for (const [at, { setup }] of named.entries()) solved.set(setup, solutions[at]);
      hopeful = hopeful.filter(({ cells }) => solved.get(cells[turn].setup)?.method === "exact");
      for (const sample of hopeful.filter(({ cells }) => cells.length === turn + 1))
        sample.solve(sample.cells.map(({ setup }) => solved.get(setup) as Measurement));
      hopeful = hopeful.filter(({ isExact }) => !isExact);
    }
  }

  /** Brings each sample that is not exact up to so many trials. No trial is played twice, even after an abort. */
  async grow(samples: readonly Sample[], trials: number): Promise<void> {
    const { seed, context } = this.shared;
    const { purpose, firstTrial, end, onRows } = this.own;
    if (firstTrial + trials > end)
      throw new RangeError(`trial ${firstTrial + trials} is past those reserved to ${purpose}`);
    const work = samples.flatMap((sample) =>
      sample.workUpTo([firstTrial, firstTrial + trials]).map((each) => ({ ...each, sample })),
    );
    const jobs = work.map(({ job }) => ({ ...job, seed, ...(onRows && { rows: true }) }) as JobOf<SampledKind>);
    const passOn = onRows && inOrder(jobs, (rows, job) => onRows(rows, work[job].sample));
    const widest = jobs.reduce(
      (most, { setup }) => Math.max(most, 20 * setup.characters.length * setup.stages.length),
      1,
    );
    await playTrials<SampledKind>(
      jobs,
      (result, job, { from, to }) => {
        work[job].take(result, [from, to]);
        if ("tallies" in result)
          passOn?.({ firstTrial: from + 1, metrics: Object.keys(result.tallies), rows: result.rows ?? [] }, job);
      },
      context,
      { mostTrials: onRows && Math.ceil(MOST_VALUES_IN_A_PIECE / widest) },
    );
  }

  /** Grows the samples from one count of trials to the next, until the rule leaves none open or the signal aborts. */
  async growUntil<Each extends Sample>(
    samples: readonly Each[],
    looks: readonly number[],
    stillOpen: StoppingRule<Each>,
  ): Promise<void> {
    let open = samples;
    for (const [at, trials] of looks.entries()) {
      await this.grow(open, trials);
      if (this.context.signal?.aborted) return;
      open = stillOpen(open, { trials, isLast: at === looks.length - 1 });
      if (open.every(({ isExact }) => isExact)) return;
    }
  }

  /** Solves the samples that can be, and plays the rest until each is settled. */
  async measure<Each extends Sample>(
    samples: readonly Each[],
    looks: readonly number[],
    isSettled: (sample: Each) => boolean = () => false,
  ): Promise<void> {
    await this.solve(samples);
    await this.growUntil(samples, looks, (open, { isLast }) => (isLast ? [] : open.filter((each) => !isSettled(each))));
  }
}
