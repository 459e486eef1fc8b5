import type { AimOptions } from "../../analysis/tactics/aims.ts";
import { findPlans } from "../../analysis/tactics/find-plans.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";

/** `lethality tactics` */
export function tacticsCommand(file: string, flags: RunFlags & AimOptions): Promise<number> {
  return inContext(flags, async (context) => {
    const { side, target } = flags;
    const scenario = await context.load(file);
    const results = await findPlans(scenario, { ...context.options, side, target });
    return conclude(results, scenario.file, flags, context);
  });
}
