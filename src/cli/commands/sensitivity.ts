import { type SensitivityOptions, sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import { sensitivitySummary } from "../../report/analyses/sensitivity-report.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";

type SensitivityFlags = RunFlags & Pick<SensitivityOptions, "metric" | "readings" | "who">;

/** `lethality sensitivity` */
export function sensitivityCommand(file: string, flags: SensitivityFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const { metric, readings, who } = flags;
    const scenario = await context.load(file);
    const results = await sensitivity(scenario, { ...context.options, metric, readings, who });
    return conclude(results, sensitivitySummary, scenario.file, flags, context);
  });
}
