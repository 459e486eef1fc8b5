import { aboutOf } from "../../analysis/about.ts";
import { cellResultOf, kindsOf, sampleCells, solveCells, UNMEASURED } from "../../analysis/measure/measurement.ts";
import type { RunContext } from "../../analysis/options.ts";
import { RESULTS_VERSION, type Results } from "../../analysis/results.ts";
import { withTacticsTried } from "../../analysis/tactics/try-alternatives.ts";
import type { Executor } from "../../engine/job.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { isLarge, type Kept, keyOf, type Task, useTask } from "./use-task.ts";

/** The trials that have been played, and how many to play next. */
export interface Sharpening {
  readonly measured: Awaited<ReturnType<typeof sampleCells>>;
  readonly from: number;
  readonly stretch: number;
}

const FIRST_LOOK = 100;
const GROWTH = 4;
/** About the longest wait between looks, in milliseconds. */
const LONGEST_WAIT = 4000;

/**
 * Plays a scenario's trials in ever larger stretches, and shows the results after each. No trial is played twice, and
 * the last results are those of `run`.
 */
export async function sharpen(
  scenario: Scenario,
  context: RunContext,
  show: (results: Results) => void,
  kept: Kept<Sharpening> = {},
): Promise<void> {
  const { cells, seed, trials } = scenario;
  const about = aboutOf(scenario, seed);
  const kinds = kindsOf(about);
  let { measured, from, stretch } = kept.state ?? {
    measured: cells.map(() => UNMEASURED),
    from: 0,
    stretch: FIRST_LOOK,
  };
  while (from < trials) {
    const to = Math.min(trials, from + stretch);
    const started = performance.now();
    const onProgress: RunContext["onProgress"] = ({ done, unit }) =>
      context.onProgress?.({ done: from * cells.length + done, total: trials * cells.length, unit });
    measured = await sampleCells(cells, measured, () => [from, to], seed, { ...context, onProgress });
    context.signal?.throwIfAborted();
    const figures = cells.map(({ params }, cell) => cellResultOf(params, measured[cell], kinds));
    show({ version: RESULTS_VERSION, ...about, cells: figures });
    const growth = Math.min(GROWTH, LONGEST_WAIT / (performance.now() - started));
    // A round number, since the user reads it.
    stretch = Number(Math.ceil(stretch * growth).toPrecision(1));
    from = to;
    kept.state = { measured, from, stretch };
  }
}

/** In milliseconds. A solver cannot be stopped at once, so it waits in case the user is still typing. */
const PAUSE = 600;

/**
 * Adds to a one-cell scenario's sampled results the range that tactics give, and then shows exact ones in their place if
 * they are quick. The last results are those of `run --method auto`.
 */
export async function refine(
  scenario: Scenario,
  sampled: Results,
  context: RunContext,
  show: (results: Results) => void,
  pause = PAUSE,
): Promise<void> {
  const { cells, file } = scenario;
  show(await withTacticsTried(sampled, scenario, context));
  await new Promise((resolve) => setTimeout(resolve, pause));
  context.signal?.throwIfAborted();
  const [solved] = await solveCells(cells, "auto", file, context);
  if (solved.method !== "exact") return;
  const exact = { ...sampled, cells: [cellResultOf(cells[0].params, solved, kindsOf(sampled))] };
  show(await withTacticsTried(exact, scenario, context));
}

export interface Odds {
  /** From the scenario's trials. The other analyses wait for these alone. */
  readonly sampled: Task<Results>;
  /** The same, until there are better: with the range that tactics give, and exact where that is quick. */
  readonly best: Task<Results>;
}

export function useOdds(present: Scenario | undefined, executor: Executor): Odds {
  const key = present ? keyOf(present) : "";
  const sampled = useTask<Results, Sharpening>(
    { key, isWanted: present !== undefined, isLarge: present && isLarge(present) },
    async (watch, show, kept) => present && sharpen(present, { executor, ...watch }, show, kept),
  );
  const isSampled = sampled.phase === "settled";
  const refined = useTask<Results>(
    { key, isWanted: isSampled },
    async ({ signal }, show) => present && sampled.value && refine(present, sampled.value, { executor, signal }, show),
  );
  if (!isSampled) return { sampled, best: sampled };
  const phase = refined.phase === "settled" || refined.phase === "failed" ? refined.phase : "refining";
  const value = refined.isStale ? sampled.value : refined.value;
  return { sampled, best: { ...sampled, phase, value, problem: refined.problem } };
}
