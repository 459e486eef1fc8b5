import { resolve } from "node:path";
import { type RunOptions, runWith } from "../../analysis/run.ts";
import { InputError } from "../../common/input-error.ts";
import { jsonPieces } from "../../common/pieces.ts";
import { isFolder } from "../../node/read-file.ts";
import { openTrialsFile } from "../../node/trials-file.ts";
import { runReport } from "../../report/run/report.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Context, inContext } from "../context.ts";
import { deliver, reportFolder } from "../deliver.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printPieces } from "../output.ts";
import { terminalText } from "../terminal.ts";

export interface RunCommandFlags extends RunFlags {
  readonly trialsCsv?: boolean;
  readonly shard?: RunOptions["shard"];
  readonly readings?: boolean;
}

/** From so many cells on, results are most of a command's memory. */
const MANY_CELLS = 2000;

/** Runs one scenario, prints its answer, and writes its report if it has a `folder`. `named` is how a command names it. */
export async function runScenario(
  scenario: Scenario,
  folder: string | undefined,
  flags: RunCommandFlags,
  context: Context,
  named?: readonly string[],
): Promise<void> {
  if (flags.trialsCsv && folder === undefined)
    throw new InputError("--trials-csv writes a file, so it cannot go with --no-report.");
  if (flags.trialsCsv && flags.method === "exact")
    throw new InputError("--trials-csv needs trials, and --method exact plays none.");
  const trialsFile = flags.trialsCsv && folder !== undefined ? openTrialsFile(scenario, folder) : undefined;
  try {
    const extras = { onRows: trialsFile?.write, withoutStories: folder === undefined && !flags.json };
    const results = await runWith(
      scenario,
      { ...context.options, shard: flags.shard, readings: flags.readings },
      extras,
    );
    // Idle workers would hold memory that the report needs.
    if (scenario.cells.length >= MANY_CELLS) await context.options.executor?.close();
    if (flags.json) await printPieces(jsonPieces(results), context);
    else context.print(terminalText(results, named));
    if (results.partial) context.tell("\nInterrupted: these results are partial, and no report was written.");
    else if (folder !== undefined) {
      trialsFile?.finish();
      await deliver(runReport(results), folder, {
        png: flags.png,
        extra: trialsFile && new Map([["trials.csv", trialsFile.path]]),
      });
    }
  } finally {
    trialsFile?.discard();
  }
}

function refuseSharedFolders(files: readonly string[], flags: RunFlags): void {
  const owners = new Map<string, string>();
  for (const file of files) {
    const folder = reportFolder(file, flags);
    // Many disks ignore letter case.
    const key = resolve(folder).toLowerCase();
    const other = owners.get(key);
    if (other !== undefined) {
      throw new InputError(
        `${other} and ${file} would share the report folder ${folder}. Run them one at a time, each with its own --out.`,
      );
    }
    owners.set(key, file);
  }
}

/** `lethality run`. Every file is checked before any is played. */
export function runCommand(names: readonly string[], flags: RunCommandFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const scenarios = await context.loadAll(names);
    if (flags.report)
      refuseSharedFolders(
        scenarios.map(({ file }) => file),
        flags,
      );
    const changes = (["set", "plugin"] as const).flatMap(
      (flag) => flags[flag]?.flatMap((value) => [`--${flag}`, value]) ?? [],
    );
    for (const [place, scenario] of scenarios.entries()) {
      if (context.options.signal.aborted) break;
      if (place > 0 && !flags.json) context.print("\n\n");
      await runScenario(scenario, flags.report ? reportFolder(scenario.file, flags) : undefined, flags, context, [
        names.length === scenarios.length && !isFolder(names[place]) ? names[place] : scenario.file,
        ...changes,
      ]);
    }
    return EXIT.done;
  });
}
