import type { ZodType } from "zod";
import { InputError } from "../common/input-error.ts";
import { mapValues, own } from "../common/plain.ts";
import { printable, quote } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import { sharedTallies, type Tally } from "../stats/tally.ts";
import { cellResultOf, kindsOf } from "./measure/measurement.ts";
import { type CellResult, RESULTS_VERSION, type Results } from "./results.ts";

/** Of exact chances that should add up to 1. */
const ROUNDING = 1e-6;

function tallyFault(
  tally: Tally,
  { kind, formula }: MetricInfo,
  { method, trials, given }: CellResult,
): string | undefined {
  const { values, counts, copies, clusters } = tally;
  const isExact = method === "exact";
  const counted = isExact ? Number(given?.share !== 0) : (given?.trials ?? trials);
  if (tally.trials !== counted || (!isExact && counted > trials)) return "counts other trials than its cell";
  if (values.length !== counts.length) return "lacks a count for each value";
  if (values.some((value, i) => (kind === "chance" && value !== 1) || value <= values[i - 1])) {
    return "has values that cannot be";
  }
  if (!isExact && !counts.every(Number.isInteger)) return "has counts that are not whole";
  const readings = counts.reduce((sum, count) => sum + count, tally.never ?? 0);
  const surplus = readings - tally.trials * copies;
  const isWhole = (kind === "mean" && formula === undefined) || tally.never !== undefined;
  if ((isWhole ? Math.abs(surplus) : surplus) > (isExact ? ROUNDING * copies : 0))
    return "does not add up to its trials";
  if (!isExact && copies > 1 && !(clusters && clusters.trials <= trials)) return "lacks the sums of its copies";
  return undefined;
}

function cellFault(cell: CellResult, listed: ReadonlyMap<string, MetricInfo>): string | undefined {
  const { method, trials, ranges, tallies, metrics } = cell;
  const isInOrder = ranges.every(([from, to], i) => from < to && from > (ranges[i - 1]?.[1] ?? -1));
  const counted = ranges.reduce((sum, [from, to]) => sum + to - from, 0);
  if (!isInOrder || counted !== trials || (method === "exact" && trials > 0)) return "ranges do not match its trials";
  const untallied = Object.keys(metrics).find((id) => !own(tallies, id));
  if (untallied !== undefined) return `tallies lacks ${untallied}`;
  if (Object.keys(tallies).length === 0 && (method === "exact" || trials > 0) && listed.size > 0)
    return "tallies is empty";
  for (const [id, tally] of Object.entries(tallies)) {
    const metric = listed.get(id);
    const fault = metric ? tallyFault(tally, metric, cell) : "is of no listed metric";
    if (fault) return `tallies.${id} ${fault}`;
  }
  return undefined;
}

function gridFault({ axes, cells, featured, shard }: Results): string | undefined {
  if (cells.length !== axes.reduce((size, { values }) => size * values.length, 1))
    return "its cells do not fill its axes";
  if (axes.some(({ values, numbers = values }) => numbers.length !== values.length))
    return "an axis lacks some numbers";
  if (featured >= cells.length) return "its featured cell is not there";
  if (shard && shard.index > shard.of) return `there is no shard ${shard.index} of ${shard.of}`;
  let stride = cells.length;
  for (const { path, values } of axes) {
    stride /= values.length;
    const due = (cell: number): string => JSON.stringify(values[Math.floor(cell / stride) % values.length]);
    const stray = cells.findIndex(({ params }, cell) => JSON.stringify(own(params, path)) !== due(cell));
    if (stray >= 0) return `cells.${stray}.params is out of place`;
  }
  return undefined;
}

/** The first way in which results of the right shape contradict themselves. */
function contradictionIn(results: Results): string | undefined {
  const listed = new Map(results.metrics.map((metric) => [metric.id, metric]));
  for (const [position, cell] of results.cells.entries()) {
    const fault = cellFault(cell, listed);
    if (fault) return `cells.${position}.${fault}`;
    if (cell.method === "sample" && cell.trials === 0 && !results.partial) return `cells.${position} has no trials`;
  }
  return gridFault(results);
}

/** What every stored file of ours has, whatever its format or analysis. */
export interface Stored {
  readonly version: number;
  readonly tool: { readonly name: "lethality"; readonly version?: unknown };
  /** Which analysis made it. A run has none. */
  readonly analysis?: unknown;
}

/** For each old format, what turns its data into that of the next. */
const MIGRATIONS: Readonly<Record<number, (old: Stored) => Stored>> = {};

const SAME_FIGURE = 1e-9;

export function isOurs(data: unknown): data is Stored {
  return (data as Partial<Stored> | null | undefined)?.tool?.name === "lethality";
}

export function damaged(fault: string, file: string): InputError {
  return new InputError(`These results are damaged: ${printable(fault)}. Fetch the file again, or make it anew.`, {
    file,
  });
}

/** Brings stored data of any earlier format up to today's. */
export function inTodaysFormat(data: unknown, file: string): Stored {
  if (!isOurs(data)) throw new InputError("This is not a results.json that Lethality wrote of a scenario.", { file });
  const { version, tool } = data;
  if (!Number.isInteger(version) || version < 1) throw damaged("they name no format version", file);
  if (version > RESULTS_VERSION) {
    const formats = `format ${version}, from Lethality ${printable(String(tool.version))}, and this release reads up to ${RESULTS_VERSION}`;
    throw new InputError(`These results are of ${formats}. Upgrade Lethality.`, { file });
  }
  return version === RESULTS_VERSION ? data : inTodaysFormat(MIGRATIONS[version](data), file);
}

/** For a reader that is short of memory: a stored cell of a run with only what `readResults` needs. Anything else is left as it is. */
export function withEstimatesAlone(item: unknown): unknown {
  const cell = item as Partial<CellResult>;
  if (!cell.tallies || !cell.ranges || !cell.metrics) return item;
  const metrics = mapValues(cell.metrics, (figure) => ({ estimate: figure?.estimate }));
  const isWhole = !Array.isArray(cell.tallies) && Object.values(cell.tallies).every((tally) => tally?.values);
  return { ...cell, metrics, tallies: isWhole ? sharedTallies(cell.tallies) : cell.tallies };
}

function agree(stored: number | null | undefined, derived: number | null): boolean {
  if (typeof stored !== "number" || derived === null) return stored === derived;
  return Math.abs(stored - derived) <= SAME_FIGURE * Math.abs(derived);
}

/**
 * Checks the parsed `results.json` of a run, and gives it with every figure derived again from its tally, so that
 * no number is shown that the trials do not bear out.
 */
export async function readResults(data: unknown, file: string): Promise<Results> {
  const stored = inTodaysFormat(data, file);
  if (stored.analysis !== undefined) {
    const analysis = printable(String(stored.analysis));
    throw new InputError(`These are the results of "${analysis}". Only those of "run" will do here.`, { file });
  }
  // Loaded only now, as it takes longer than a small run.
  const misshapen = (await import("./results-schema.ts")).shapeFault(stored);
  if (misshapen) throw damaged(misshapen, file);
  const results = stored as Results;
  const kinds = kindsOf(results);
  const contradiction = contradictionIn(results);
  if (contradiction) throw damaged(contradiction, file);

  const cells = results.cells.map((cell, position) => {
    const derived = cellResultOf(cell.params, cell, kinds, results.cells.length);
    for (const [id, { estimate, low, high }] of Object.entries(derived.metrics)) {
      if (agree(own(cell.metrics, id)?.estimate, estimate) && !Number.isNaN(Number(low) + Number(high))) continue;
      throw damaged(`cells.${position}.metrics.${id} is not what its tally gives`, file);
    }
    return derived;
  });
  return { ...results, cells };
}

/** Each analysis's schema. They are loaded on demand, as zod takes longer to load than a small run takes. */
const SCHEMAS: Readonly<Record<string, (stored: Stored) => Promise<ZodType>>> = {
  compare: async (stored) => (await import("./compare/schema.ts"))["cells" in stored ? "comparison" : "gameComparison"],
  history: async () => (await import("./compare/schema.ts")).history,
  sensitivity: async (stored) =>
    (await import("./sensitivity/schema.ts"))["rules" in stored ? "ruleRanking" : "sensitivity"],
  tune: async (stored) =>
    (await import("./tune/schema.ts"))[
      "tunings" in stored ? "tuningTable" : "levers" in stored ? "leverSearch" : "tuning"
    ],
  matchups: async () => (await import("./matchups/schema.ts")).matchupsResults,
  tactics: async () => (await import("./tactics/schema.ts")).tacticsResults,
};

/** Checks the stored results of any analysis but `run`. */
export async function readAnalysis<Analysed>(stored: Stored, file: string): Promise<Analysed> {
  const schema = await own(SCHEMAS, String(stored.analysis))?.(stored);
  if (!schema) throw new InputError(`There is no report of ${quote(String(stored.analysis))} to draw.`, { file });
  const misshapen = (await import("./results-schema.ts")).faultIn(schema, stored);
  if (misshapen) throw damaged(misshapen, file);
  return stored as Analysed;
}
