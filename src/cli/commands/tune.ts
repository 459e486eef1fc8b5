import { tuneAny } from "../../analysis/tune/tune.ts";
import { tuneSummary } from "../../report/analyses/tune-report.ts";
import { tuneTableSummary } from "../../report/analyses/tune-table.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";
import { rangesIn } from "../ranges.ts";

interface TuneFlags extends RunFlags {
  readonly vary: readonly string[];
  readonly target: readonly string[];
  readonly subjectTo?: readonly string[];
  readonly each?: readonly string[];
}

/** `lethality tune` */
export function tuneCommand(file: string, flags: TuneFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const { target, subjectTo } = flags;
    const vary = rangesIn(flags.vary, "--vary");
    const each = flags.each && rangesIn(flags.each, "--each", true);
    const scenario = await context.load(file);
    return conclude(
      await tuneAny(scenario, { ...context.options, vary, target, subjectTo, each }),
      (results) => ("tunings" in results ? tuneTableSummary(results) : tuneSummary(results)),
      scenario.file,
      flags,
      context,
    );
  });
}
