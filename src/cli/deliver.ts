import { join, parse, resolve } from "node:path";
import { jsonPieces } from "../common/pieces.ts";
import { printable } from "../common/text.ts";
import { type WriteOptions, writeReport } from "../node/write-report.ts";
import { type AnalysisResults, analysisReport } from "../report/analyses/analysis-report.ts";
import type { Report } from "../report/report.ts";
import type { Context } from "./context.ts";
import { EXIT } from "./exit.ts";
import type { RunFlags } from "./flags.ts";
import { printPieces } from "./output.ts";
import { summaryText } from "./terminal.ts";

/** Where a file's report goes. `suffix` keeps an analysis's report apart from the run's. */
export function reportFolder(file: string, { out }: Pick<RunFlags, "out">, suffix = ""): string {
  return out ?? join("reports", `${parse(resolve(file)).name}${suffix}`);
}

/** Writes a report and says where it is. */
export async function deliver(report: Report, folder: string, options: WriteOptions = {}): Promise<void> {
  await writeReport(report, folder, options);
  process.stderr.write(`\nReport: ${printable(join(folder, "report.html"))}\n`);
}

/** Prints an analysis's answer and writes its report. Gives the exit code. */
export async function conclude(
  results: AnalysisResults,
  file: string,
  flags: RunFlags,
  context: Context,
): Promise<number> {
  const report = analysisReport(results);
  if (flags.json) await printPieces(jsonPieces(results), context);
  else context.print(summaryText(report));
  if (results.partial) context.tell("\nInterrupted: these results are partial, and no report was written.");
  else if (flags.report) await deliver(report, reportFolder(file, flags, `-${results.analysis}`), { png: flags.png });
  return EXIT.done;
}
