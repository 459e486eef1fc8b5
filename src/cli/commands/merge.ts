import { ShardMerger } from "../../analysis/merge.ts";
import { findResults, openResults } from "../../node/results-files.ts";
import { runReport } from "../../report/run/report.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { present } from "./report.ts";

/** `lethality merge` */
export async function mergeCommand(paths: readonly string[], flags: RunFlags): Promise<number> {
  const merger = new ShardMerger();
  for (const file of paths.flatMap(findResults)) merger.add(await openResults(file));
  await present(runReport(merger.finish()), flags);
  return EXIT.done;
}
