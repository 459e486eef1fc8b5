import { join } from "node:path";
import { damaged, inTodaysFormat, readAnalysis, readResults, type Stored } from "../../analysis/read-results.ts";
import type { Results } from "../../analysis/results.ts";
import { InputError, isInputError } from "../../common/input-error.ts";
import { jsonPieces } from "../../common/pieces.ts";
import { listOf } from "../../common/text.ts";
import { findResults, readJson } from "../../node/results-files.ts";
import { withTrialsKept } from "../../node/trials-file.ts";
import { type AnalysisResults, analysisReport } from "../../report/analyses/analysis-report.ts";
import type { Report } from "../../report/report.ts";
import { fileStem } from "../../report/report-files.ts";
import { runReport } from "../../report/run/report.ts";
import { deliver } from "../deliver.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printPieces } from "../output.ts";
import { summaryText, terminalText } from "../terminal.ts";

/** Prints and writes a report of stored results. They do not know their scenario's file, so its name picks the folder. */
export async function present(report: Report, { json, out, png, report: isWanted }: RunFlags): Promise<void> {
  const { name, analysis } = report.json as Pick<AnalysisResults, "name"> & Stored;
  const stored = jsonPieces(report.json);
  if (json) await printPieces(stored);
  else process.stdout.write(analysis ? summaryText(report) : terminalText(report.json as Results, ["FILE"]));
  if (!isWanted) return;
  const folder = out ?? join("reports", fileStem(`${name} ${analysis ?? ""}`, new Set()));
  await withTrialsKept(folder, stored, (extra) => deliver(report, folder, { png, extra }));
}

/** Parts of the right shape may still contradict each other, which shows when they cannot be drawn. */
function storedAnalysisReport(stored: AnalysisResults, file: string): Report {
  try {
    return analysisReport(stored);
  } catch (error) {
    throw isInputError(error)
      ? new InputError(error.problem, { file })
      : damaged("some part is missing or wrong", file);
  }
}

/** `lethality report` */
export async function reportCommand(path: string, flags: RunFlags): Promise<number> {
  const files = findResults(path);
  if (files.length > 1)
    throw new InputError(`This folder has several results. Name one: ${listOf(files)}.`, { file: path });
  const [file] = files;
  const stored = inTodaysFormat(await readJson(file), file);
  const isRun = stored.analysis === undefined;
  await present(
    isRun ? runReport(await readResults(stored, file)) : storedAnalysisReport(await readAnalysis(stored, file), file),
    flags,
  );
  return EXIT.done;
}
