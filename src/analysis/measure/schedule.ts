import type { Executor } from "../../engine/job.ts";
import { type Job, type JobOf, type JobResult, type ResultOf, whenWarm } from "../../engine/job.ts";
import type { RunContext } from "../options.ts";

/** Long enough that setting a batch up costs little, and short enough for a lively progress bar. */
const BATCH_MILLISECONDS = 120;
/** An executor's first batch is one trial, which may take seconds. Later work starts from its last pace, up to so many. */
const LARGEST_FIRST_BATCH = 500;
const lastPaces = new WeakMap<Executor, number>();
/** How much larger than the last a batch may be: timings of cold code, or of another cell, say little. */
const MOST_GROWTH = 8;
const MOST_JOBS_IN_A_BATCH = 64;
/**
 * A job is long if it has so many milliseconds left for each lane. Compiling a cell for itself takes V8 about a second,
 * and holds up whatever else it has to compile.
 */
const LONG_JOB = 2000;

/** Keeps every lane of the executor busy until `next` has no more. After an abort it returns with what was done. */
async function keepBusy(
  next: () => Job[] | undefined,
  take: (jobs: Job[], results: JobResult[], milliseconds: number) => void | Promise<void>,
  { executor, signal }: RunContext,
): Promise<void> {
  const running = new Set<Promise<void>>();
  const failed = new AbortController();
  const stop = (): void => failed.abort();
  signal?.addEventListener("abort", stop);
  try {
    while (!signal?.aborted) {
      const jobs = running.size < executor.lanes ? next() : undefined;
      if (jobs) {
        const started = performance.now();
        const batch: Promise<void> = executor
          .perform(jobs, failed.signal)
          .then((results) => take(jobs, results, performance.now() - started))
          .then(() => void running.delete(batch));
        running.add(batch);
      } else if (running.size > 0) await Promise.race(running);
      else return;
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    stop();
    signal?.removeEventListener("abort", stop);
    await Promise.allSettled(running);
  }
}

type RangedKind = "sample" | "pair" | "differ" | "account" | "find";

interface Cutting {
  /** Bounds the memory that one result can take. */
  readonly mostTrials?: number;
  /** Stops handing out work. */
  readonly isEnough?: () => boolean;
}

/**
 * Plays the trials of every job, cut into pieces that suit the executor's pace. How they are cut depends on the clock,
 * so `take` must give the same answer for any cuts in any order, as merging tallies does.
 */
export async function playTrials<Kind extends RangedKind>(
  jobs: readonly JobOf<Kind>[],
  take: (result: ResultOf<Kind>, job: number, piece: JobOf<Kind>) => void | Promise<void>,
  context: RunContext,
  { mostTrials = Infinity, isEnough }: Cutting = {},
): Promise<void> {
  const { executor, onProgress } = context;
  const total = jobs.reduce((sum, { from, to }) => sum + to - from, 0);
  const sources = new Map<Job, number>();
  let [current, handedOut, done] = [0, 0, 0];
  let cursor = jobs[0]?.from ?? 0;
  let batchSize =
    Math.ceil(Math.min(LARGEST_FIRST_BATCH, BATCH_MILLISECONDS / (lastPaces.get(executor) ?? Infinity))) || 1;
  let pace = 0;
  /** The quicker of the last two batches, so that one pause is not taken for a long job. */
  let steadyPace = 0;
  let longJob = -1;
  const spent = jobs.map(() => 0);
  const started = performance.now();

  const next = (): Job[] | undefined => {
    if (isEnough?.()) return undefined;
    const batch: Job[] = [];
    // Smaller pieces near the end let all lanes finish together.
    let room = Math.min(
      batchSize,
      mostTrials,
      Math.max(batchSize >> 3, Math.ceil((total - handedOut) / executor.lanes)),
    );
    while (room > 0 && current < jobs.length && batch.length < MOST_JOBS_IN_A_BATCH) {
      const to = Math.min(jobs[current].to, cursor + room);
      // Setting a cell up twice costs more than a batch that is a little short.
      if (batch.length > 0 && to < jobs[current].to) break;
      if (to > cursor) {
        const left = ((jobs[current].to - cursor) * steadyPace) / executor.lanes;
        const hasOwnPace = spent[current] > 2 * BATCH_MILLISECONDS;
        if (hasOwnPace && whenWarm(left, performance.now() - started) > LONG_JOB) longJob = current;
        const isLong = longJob === current;
        const piece = { ...jobs[current], from: cursor, to, isLong } as Job;
        sources.set(piece, current);
        batch.push(piece);
      }
      room -= to - cursor;
      handedOut += to - cursor;
      cursor = to === jobs[current].to ? (jobs[++current]?.from ?? 0) : to;
    }
    return batch.length > 0 ? batch : undefined;
  };

  if (total > 0) onProgress?.({ done, total, unit: "trials" });
  await keepBusy(
    next,
    async (batch, results, milliseconds) => {
      const pieces = batch as unknown as JobOf<Kind>[];
      const trials = pieces.reduce((sum, { from, to }) => sum + to - from, 0);
      const earlierPace = pace;
      pace = Math.max(milliseconds, 0.01) / trials;
      steadyPace = Math.min(pace, earlierPace);
      lastPaces.set(executor, steadyPace || pace);
      batchSize = Math.ceil(Math.min(BATCH_MILLISECONDS / pace, Math.max(batchSize, trials * MOST_GROWTH)));
      done += trials;
      if (milliseconds > BATCH_MILLISECONDS / 4) executor.expect?.((total - done) * steadyPace);
      for (const [i, piece] of pieces.entries()) {
        const source = sources.get(batch[i]) ?? 0;
        sources.delete(batch[i]);
        spent[source] += (piece.to - piece.from) * pace;
        await take(results[i] as ResultOf<Kind>, source, piece);
      }
      onProgress?.({ done, total, unit: "trials" });
    },
    context,
  );
}

/** Runs jobs that cannot be cut, one to a lane. After an abort, those not finished have no result. */
export async function performEach<Kind extends Job["kind"]>(
  jobs: readonly JobOf<Kind>[],
  context: RunContext,
  check?: (result: ResultOf<Kind>, job: number) => void,
): Promise<(ResultOf<Kind> | undefined)[]> {
  const results = jobs.map((): ResultOf<Kind> | undefined => undefined);
  const places = new Map<Job[], number>();
  let done = 0;
  if (jobs.length > 0) context.onProgress?.({ done, total: jobs.length, unit: "cells" });
  await keepBusy(
    () => {
      if (places.size === jobs.length) return undefined;
      const batch = [jobs[places.size] as Job];
      places.set(batch, places.size);
      return batch;
    },
    (batch, [result], milliseconds) => {
      const place = places.get(batch) ?? 0;
      results[place] = result as ResultOf<Kind>;
      check?.(result as ResultOf<Kind>, place);
      done++;
      if (jobs.length - done > 1) context.executor.expect?.((jobs.length - done) * milliseconds);
      context.onProgress?.({ done, total: jobs.length, unit: "cells" });
    },
    context,
  );
  return results;
}
