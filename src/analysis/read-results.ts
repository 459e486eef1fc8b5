import { InputError } from "../common/input-error.ts";
import { mapValues, own } from "../common/plain.ts";
import { printable } from "../common/text.ts";
import { sharedTallies } from "../stats/tally.ts";
import { cellResultOf, kindsOf } from "./measure/measurement.ts";
import { type CellResult, RESULTS_VERSION, type Results } from "./results.ts";
import { contradictionIn } from "./results-faults.ts";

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
