import type { TuneOptions } from "../../analysis/tune/tune.ts";
import { tune } from "../../analysis/tune/tune.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { rangesIn } from "../ranges.ts";

interface TuneFlags extends RunFlags {
  readonly vary?: readonly string[];
  readonly target: readonly string[];
  readonly subjectTo?: readonly string[];
  readonly each?: readonly string[];
}

/** `lethality tune` */
export function tuneCommand(file: string, flags: TuneFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const { target, subjectTo } = flags;
    const vary = flags.vary && rangesIn(flags.vary, "--vary");
    const each = flags.each && rangesIn(flags.each, "--each", true);
    const scenario = await context.load(file);
    const results = await tune(scenario, { ...context.options, vary, target, subjectTo, each } as TuneOptions);
    await conclude(results, scenario.file, flags, context);
    return "levers" in results && !results.isMet && results.levers.length === 0 ? EXIT.failed : EXIT.done;
  });
}
