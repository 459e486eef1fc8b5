import { closeSync, copyFileSync, existsSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { aboutOf } from "../analysis/about.ts";
import type { Rows } from "../analysis/measure/measurement.ts";
import type { Pieces } from "../common/pieces.ts";
import { trialsCsv } from "../report/csv.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { digestOf, digestOfText, readManifest, scratchFolder } from "./replace-files.ts";
import { RESULTS_FILE } from "./results-files.ts";
import { writeFailure } from "./write-failure.ts";

/** `trials.csv` as it is streamed to a hidden place beside the report. */
interface TrialsFile {
  readonly path: string;
  write(rows: Rows): void;
  /** Closes it, so that it can be moved. */
  finish(): void;
  /** Removes whatever is left of it. */
  discard(): void;
}

export function openTrialsFile(scenario: Scenario, dir: string): TrialsFile {
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw writeFailure(dir, error);
    }
  };
  const csv = trialsCsv(
    scenario.axes,
    aboutOf(scenario, scenario.seed).metrics.map(({ id }) => id),
  );
  const folder = attempt(() => scratchFolder(dir));
  const path = join(folder, "trials.csv");
  const file = attempt(() => openSync(path, "w"));
  let header = csv.header;
  let isOpen = true;
  const append = (text: string): void => {
    attempt(() => writeFileSync(file, header + text));
    header = "";
  };
  const close = (): void => {
    if (isOpen) closeSync(file);
    isOpen = false;
  };
  return {
    path,
    write: (rows) => append(csv.lines({ ...rows, params: scenario.cells[rows.cell].params })),
    finish() {
      append("");
      close();
    },
    discard() {
      close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

const TRIALS = "trials.csv";

/** Stored results cannot give trials.csv again. So when the same results are drawn over their own report, it stays. */
export async function withTrialsKept(
  dir: string,
  results: Pieces,
  write: (extra?: ReadonlyMap<string, string>) => Promise<void>,
): Promise<void> {
  const hasTrials =
    [TRIALS, RESULTS_FILE].every((name) => existsSync(join(dir, name))) &&
    readManifest(dir).some(([name]) => name === TRIALS);
  if (!hasTrials || digestOf(join(dir, RESULTS_FILE)) !== digestOfText(results)) return write();
  let scratch: string | undefined;
  try {
    scratch = scratchFolder(dir);
    copyFileSync(join(dir, TRIALS), join(scratch, TRIALS));
    await write(new Map([[TRIALS, join(scratch, TRIALS)]]));
  } catch (error) {
    throw writeFailure(dir, error);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
