import { aboutOf } from "../../analysis/about.ts";
import { thresholdsOf } from "../../analysis/grade.ts";
import { looksUpTo } from "../../analysis/measure/looks.ts";
import { cellResultOf, kindsOf } from "../../analysis/measure/measurement.ts";
import { CellSample } from "../../analysis/measure/sample.ts";
import { Sampler } from "../../analysis/measure/sampler.ts";
import type { RunContext } from "../../analysis/options.ts";
import { RESULTS_VERSION, type Results } from "../../analysis/results.ts";
import { explanationOf, fittedToFigures } from "../../analysis/run.ts";
import { isSame } from "../../common/plain.ts";
import type { Executor } from "../../engine/job.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { CheckedText } from "../text/check.ts";
import { isLargeJob, type Kept, type PageTask, taskKey, useTask } from "./use-task.ts";

const FIRST_LOOK = 100;
const GROWTH = 4;

/**
 * Plays a scenario's trials, and shows the results at each look. The last results are those of `run`. After a stop, it
 * goes on with the samples that it kept.
 */
export async function sharpen(
  scenario: Scenario,
  context: RunContext,
  show: (results: Results) => void,
  kept: Kept<CellSample[]> = {},
): Promise<void> {
  const { cells, seed, trials } = scenario;
  const about = aboutOf(scenario, seed);
  kept.state ??= cells.map((cell) => new CellSample(cell, { among: cells.length }));
  const samples = kept.state;
  const played = (): number => samples.reduce((sum, sample) => sum + sample.trials, 0);
  const onProgress = (): void => context.onProgress?.({ done: played(), total: trials * cells.length, unit: "trials" });
  const looks = looksUpTo(trials, FIRST_LOOK, GROWTH).filter((look) => look * cells.length >= played());
  await Sampler.of(scenario, { ...context, onProgress }).growUntil(samples, looks, (open) => {
    const figures = samples.map(({ measured }, at) => cellResultOf(cells[at].params, measured, kindsOf(about)));
    show({ version: RESULTS_VERSION, ...about, cells: figures, thresholds: thresholdsOf(scenario) });
    return open;
  });
  context.signal?.throwIfAborted();
}

/** In milliseconds. A solver cannot be stopped at once, so it waits in case the user is still typing. */
const PAUSE = 600;

/**
 * Adds to the featured cell's sampled results the styles, the account and what never happened, and then shows exact ones
 * in their place if they are quick. The last results are those of `run --method auto`.
 */
export async function refine(
  scenario: Scenario,
  sampled: Results,
  context: RunContext,
  show: (results: Results) => void,
  pause = PAUSE,
): Promise<void> {
  const cell = scenario.cells[scenario.featured];
  const explanation = await explanationOf(scenario, sampled, Sampler.of(scenario, context));
  context.signal?.throwIfAborted();
  show(fittedToFigures({ ...sampled, ...explanation }));
  await new Promise((resolve) => setTimeout(resolve, pause));
  context.signal?.throwIfAborted();
  const sample = new CellSample(cell);
  await Sampler.of(scenario, { ...context, method: "auto" }).solve([sample]);
  if (!sample.isExact) return;
  const exact = { ...sampled, cells: [cellResultOf(sampled.cells[0].params, sample.measured, kindsOf(sampled))] };
  show(fittedToFigures({ ...exact, ...explanation }));
}

export interface OddsTasks {
  /** From the scenario's trials. The other analyses wait for these alone. */
  readonly sampled: PageTask<Results>;
  /** The same, until there are better: with their explanation, and exact where that is quick. */
  readonly best: PageTask<Results>;
}

export function useOdds(checked: CheckedText | undefined, executor: Executor): OddsTasks {
  const { present, scenario } = checked ?? {};
  // What only the sweep's other cells use was not written in vain.
  const explained = isSame(scenario?.cells[scenario.featured].setup, present?.cells[0].setup) ? scenario : present;
  const key = present ? taskKey(present) : "";
  const sampled = useTask<Results, CellSample[]>(
    { key, isWanted: present !== undefined, isLarge: present && isLargeJob(present) },
    async (watch, show, kept) => present && sharpen(present, { executor, ...watch }, show, kept),
  );
  const isSampled = sampled.phase === "settled";
  const refined = useTask<Results>(
    { key, isWanted: isSampled },
    async ({ signal }, show) =>
      explained && sampled.value && refine(explained, sampled.value, { executor, signal }, show),
  );
  if (!isSampled) return { sampled, best: sampled };
  const phase = refined.phase === "settled" || refined.phase === "failed" ? refined.phase : "refining";
  const value = refined.isStale ? sampled.value : refined.value;
  return { sampled, best: { ...sampled, phase, value, problem: refined.problem } };
}
