import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { type Cell, requesting, type Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { isPrecise, trialsForPrecision } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import { Sampler } from "../measure/sampler.ts";
import { applyOptions, type Options } from "../options.ts";
import { endingOf, RESULTS_VERSION } from "../results.ts";
import { parseGoals } from "../search/goals.ts";
import type { Point } from "../search/grid.ts";
import { refuseDecidedGoals } from "../search/search.ts";
import { type Choices, cellMaker, heldBeside, legalGrid, variedAxes } from "../search/varied.ts";
import { findLevers } from "./find-levers.ts";
import type { LeverSearch, TableEntry, Tuning, TuningTable } from "./schema.ts";
import { combinationsOf, type Each, eachAxes, levelsOf } from "./table.ts";
import { tuneOnce } from "./tune-once.ts";

/** With no `vary`, it finds the levers itself. */
export interface TuneOptions extends Options, Partial<Choices> {
  /** Such as "win.heroes=0.5", "anyDead.party<=0.1" or "rounds=max". Of several, all but one must be bounds. */
  readonly target: string | readonly string[];
  /** Tunes once for each value of these paths. */
  readonly each?: Each;
}

/** Named targets give a table too, which no type can foresee. */
type AnswerTo<Asked> = Asked extends { readonly each: Each }
  ? TuningTable
  : Asked extends { readonly vary: PlainRecord }
    ? Tuning
    : "vary" extends keyof Asked
      ? Tuning | TuningTable | LeverSearch
      : LeverSearch;

/**
 * Finds the values that best answer some goals. `trials` is the cap for each candidate. With `each`, or with named
 * targets, it gives a table of such answers.
 */
export async function tune<Asked extends TuneOptions>(given: Scenario, options: Asked): Promise<AnswerTo<Asked>> {
  const scenario = requesting(applyOptions(given, options), options.target);
  const { vary } = options;
  if (vary === undefined && (options.each !== undefined || options.subjectTo !== undefined))
    throw new InputError("--each and --subject-to are about the varied paths, so give --vary too.");
  const answer = vary === undefined ? findLevers(scenario, options) : tuneVaried(scenario, { ...options, vary });
  return answer as Promise<AnswerTo<Asked>>;
}

async function tuneVaried(scenario: Scenario, options: TuneOptions & Choices): Promise<Tuning | TuningTable> {
  const { seed, file } = scenario;
  const { method = "sample", precision, signal } = options;
  const varied = variedAxes(scenario, options.vary);
  const each = eachAxes(scenario, options.each ?? [], varied);
  const levels = levelsOf(options.target);
  const names = levels.flatMap(({ name }) => name ?? []);
  const isInTable = options.each !== undefined || names.length > 0;
  const subjectTo = [options.subjectTo ?? []].flat();
  const cap = precision === undefined ? scenario.trials : (options.trials ?? trialsForPrecision(precision));
  const sampler = Sampler.of(scenario, { ...options, method });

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

  const spread = [cells[0], cells[cells.length >> 1], cells[cells.length - 1]];
  for (const goals of goalsOf) await refuseDecidedGoals(spread, { goals, kinds, sampler });

  const tunings: TableEntry[] = [];
  try {
    for (const { params, grid, cellOf } of rows) {
      const sampleOf = (point: Point, metrics?: readonly string[]): CellSample =>
        new CellSample(cellOf(point), { metrics });
      for (const [at, { name }] of levels.entries()) {
        const problem = { goals: goalsOf[at], kinds, sampler, cap, precision, sampleOf };
        tunings.push({
          params,
          ...(name && { level: name }),
          ...(await tuneOnce(grid, cellOf, problem, { file, isInTable })),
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
