import { type Cell, requesting, type Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { isPrecise, trialsForPrecision, withRunningTotal } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { applyOptions, type Options, runContextOf } from "../options.ts";
import { endingOf, RESULTS_VERSION } from "../results.ts";
import { parseGoals, type ValueGoal } from "../search/goals.ts";
import { cellMeasurer } from "../search/problem.ts";
import { type Choices, cellMaker, heldBeside, legalGrid, variedAxes } from "../search/varied.ts";
import { combinationsOf, type Each, eachAxes, levelsOf } from "./table.ts";
import { tuneOnce } from "./tune-once.ts";
import type { TableEntry, Tuning, TuningTable } from "./tuning.ts";

export interface TuneOptions extends Options, Choices {
  /** Such as "win.heroes=0.5", "anyDead.party<=0.1" or "rounds=max". Of several, all but one must be bounds. */
  readonly target: string | readonly string[];
  /** Tunes once for each value of these paths. */
  readonly each?: Each;
}

type Asking<Target, More = { readonly each?: undefined }> = TuneOptions & More & { readonly target: Target };

/**
 * Finds the values that best answer some goals. `trials` is the cap for each candidate. With `each`, or with named
 * targets, it gives a table of such answers.
 */
export function tune(scenario: Scenario, options: TuneOptions & { readonly each: Each }): Promise<TuningTable>;
export function tune(
  scenario: Scenario,
  options: Asking<`${string}=${"max" | "min"}` | readonly string[]>,
): Promise<Tuning>;
export function tune(scenario: Scenario, options: Asking<string>): Promise<Tuning<ValueGoal>>;
export function tune(scenario: Scenario, options: TuneOptions): Promise<Tuning | TuningTable> {
  return tuneAny(scenario, options);
}

/** `tune`, for a caller that takes either kind of answer. */
export async function tuneAny(given: Scenario, options: TuneOptions): Promise<Tuning | TuningTable> {
  const scenario = requesting(applyOptions(given, options), options.target);
  const { seed, file } = scenario;
  const { method, precision, signal } = options;
  const varied = variedAxes(scenario, options.vary);
  const each = eachAxes(scenario, options.each ?? [], varied);
  const levels = levelsOf(options.target);
  const names = levels.flatMap(({ name }) => name ?? []);
  const isInTable = options.each !== undefined || names.length > 0;
  const subjectTo = [options.subjectTo ?? []].flat();
  const cap = precision === undefined ? scenario.trials : (options.trials ?? trialsForPrecision(precision));
  const context = withRunningTotal(runContextOf(options, scenario));

  const rows = combinationsOf(each, levels.length).map((params) => ({
    params,
    grid: legalGrid(varied, options, { axes: each, params }),
    cellOf: cellMaker(scenario, varied, params),
  }));
  // A metric may belong to some candidates alone, as when a varied path adds a stage.
  const cells = rows.flatMap(({ grid, cellOf }): Cell[] => grid.samples().map(cellOf));
  const about = aboutOf(scenario, seed, cells);
  const kinds = kindsOf(about);
  const goalsOf = levels.map(({ targets }) => parseGoals(targets, about.metrics));

  const tunings: TableEntry[] = [];
  try {
    for (const { params, grid, cellOf } of rows) {
      const measurer = cellMeasurer(cellOf, { method, seed, file }, context);
      for (const [at, { name }] of levels.entries()) {
        const question = { measurer, goals: goalsOf[at], kinds, seed, cap, precision, signal };
        tunings.push({
          params,
          ...(name && { level: name }),
          ...(await tuneOnce(grid, cellOf, question, { file, isInTable })),
        });
        signal?.throwIfAborted();
      }
    }
  } catch (error) {
    if (!signal?.aborted || tunings.length === 0) throw error;
  }

  const question = {
    version: RESULTS_VERSION,
    analysis: "tune",
    ...about,
    varied,
    ...(subjectTo.length > 0 && { subjectTo }),
    held: heldBeside(scenario, [...varied, ...each]),
  } as const;
  const ending = endingOf(
    options,
    tunings.every(({ best }) => isPrecise(best, kinds, precision ?? 0)),
  );
  if (!isInTable) {
    const [{ params, ...tuned }] = tunings;
    return { ...question, ...tuned, ...ending };
  }
  const trials = tunings.reduce((sum, tuning) => sum + tuning.trials, 0);
  return { ...question, each, levels: names, tunings, trials, ...ending };
}
