import { InputError } from "../common/input-error.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { aboutOf } from "./about.ts";
import { accountOf, apportioned, ledgerOf } from "./account.ts";
import { gradeOf, thresholdsOf } from "./grade.ts";
import { effortOf, isPrecise, looksOf, trialsForPrecision } from "./measure/looks.ts";
import { cellResultOf, kindsOf, type Range, type Rows } from "./measure/measurement.ts";
import { CellSample, type Sample } from "./measure/sample.ts";
import { Sampler } from "./measure/sampler.ts";
import { applyOptions, type Options } from "./options.ts";
import type { About } from "./results.ts";
import { RESULTS_VERSION, type Results } from "./results.ts";
import { rankReadings } from "./sensitivity/readings.ts";
import { storiesOf } from "./stories.ts";
import { differingStyles, playStyles } from "./styles.ts";
import { unusedIn } from "./unused.ts";

export interface RunOptions extends Options {
  /** Plays only this share (from 1) of the trials, for `merge` to join with the others. */
  readonly shard?: { readonly index: number; readonly of: number };
  /** Also ranks the readings and assumptions by how far each moves the verdict, which takes some seconds. */
  readonly readings?: boolean;
}

/** What only the command line asks of a run. */
interface RunExtras {
  readonly onRows?: (rows: Rows) => void;
  /** Leaves out the two told trials, where nobody would see them. */
  readonly withoutStories?: boolean;
  /** Leaves out the styles, the account and what never happened, where nobody would hear of them. */
  readonly figuresOnly?: boolean;
}

function rangeOfShard(trials: number, { shard, precision }: RunOptions): Range {
  if (!shard) return [0, trials];
  const { index, of } = shard;
  if (!Number.isInteger(index) || !Number.isInteger(of) || index < 1 || index > of) {
    throw new InputError(`a shard is one of so many, from 1, such as 2/8; got ${index}/${of}`);
  }
  if (precision !== undefined) {
    throw new InputError(
      `--shard cannot go with --precision, as no shard sees the others' trials; --trials ${trialsForPrecision(precision)} makes every chance that sure`,
    );
  }
  if (of > trials) throw new InputError(`${of} shards cannot share ${trials} trials; use fewer shards or more trials`);
  const boundary = (shards: number): number => Number((BigInt(trials) * BigInt(shards)) / BigInt(of));
  return [boundary(index - 1), boundary(index)];
}

export async function runWith(given: Scenario, options: RunOptions, extras: RunExtras): Promise<Results> {
  const scenario = applyOptions(given, options);
  const { cells, featured, seed, trials } = scenario;
  const { precision, shard, signal } = options;
  const [from, to] = rangeOfShard(trials, options);
  const about = aboutOf(scenario, seed);
  const kinds = kindsOf(about);

  const samples = cells.map((cell) => new CellSample(cell, { among: cells.length }));
  const positions = new Map<Sample, number>(samples.map((sample, cell) => [sample, cell]));
  const { onRows } = extras;
  const ofAllShards = Sampler.of(scenario, options);
  const sampler = ofAllShards.with({
    firstTrial: from,
    onRows: onRows && ((rows, sample) => onRows({ ...rows, cell: positions.get(sample) as number })),
  });
  const { context } = sampler;
  const looks = shard ? [to - from] : looksOf(effortOf(scenario, options));
  await sampler.measure(samples, looks, (sample) => isPrecise(sample.measured, kinds, precision ?? 0));
  const measured = samples.map((sample) => sample.measured);

  const partial = signal?.aborted ?? false;
  const played = shard ? trials : measured[featured].trials;
  const stories =
    partial || extras.withoutStories
      ? undefined
      : await storiesOf(cells[featured].setup, measured[featured], seed, played, { executor: context.executor });
  const results: Results = {
    version: RESULTS_VERSION,
    ...about,
    cells: cells.map(({ params }, cell) => cellResultOf(params, measured[cell], kinds, cells.length)),
    ...(stories && { stories }),
    ...(precision !== undefined && {
      precision: { target: precision, reached: measured.every((cell) => isPrecise(cell, kinds, precision)) },
    }),
    ...(shard && { shard: { index: shard.index, of: shard.of, trials } }),
    ...(partial && { partial }),
  };
  if (partial || extras.figuresOnly || (shard && shard.index > 1)) return results;
  const explained = { ...results, ...(await explanationOf(scenario, about, ofAllShards, options)) };
  if (signal?.aborted) return { ...results, partial: true };
  return shard ? explained : fittedToFigures(explained);
}

/** What a run tells besides its figures. None of it depends on those, so the first shard finds it for all. */
export async function explanationOf(
  scenario: Scenario,
  about: About,
  sampler: Sampler,
  { readings }: Pick<RunOptions, "readings"> = {},
): Promise<Pick<Results, "styles" | "account" | "unused" | "readings" | "thresholds">> {
  const styles = await playStyles(scenario, about, sampler);
  const ledger = await ledgerOf(scenario.cells[scenario.featured], sampler);
  const thresholds = thresholdsOf(scenario);
  return {
    ...(thresholds && { thresholds }),
    styles,
    account: accountOf(ledger, scenario.cells[scenario.featured].setup),
    unused: await unusedIn(scenario, ledger, sampler),
    ...(readings && { readings: await rankReadings(scenario, sampler.context) }),
  };
}

/** Grades a whole run, keeps the styles that differ from it, and makes each character's falls add up to its chances. */
export function fittedToFigures(results: Results): Results {
  const { cells, featured, styles, account, thresholds } = results;
  const grade = gradeOf(results, cells[featured], thresholds);
  return {
    ...results,
    ...(styles && { styles: differingStyles(results, cells[featured], styles) }),
    ...(account && { account: { ...account, falls: apportioned(account.falls, results, cells[featured]) } }),
    ...(grade && { grade }),
  };
}

/** Plays or solves every cell of a scenario. If `signal` aborts, it gives what it has, marked as partial. */
export function run(scenario: Scenario, options: RunOptions = {}): Promise<Results> {
  return runWith(scenario, options, {});
}
