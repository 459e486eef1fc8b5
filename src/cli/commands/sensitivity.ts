import { basename, resolve } from "node:path";
import { rankRules } from "../../analysis/sensitivity/readings.ts";
import { type SensitivityOptions, sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import { InputError } from "../../common/input-error.ts";
import { isFolder } from "../../node/read-file.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";

type SensitivityFlags = RunFlags & Partial<Pick<SensitivityOptions, "metric" | "readings" | "who">>;

/** `lethality sensitivity` */
export function sensitivityCommand(path: string, flags: SensitivityFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const { metric, readings, who } = flags;
    if (metric !== undefined && !isFolder(path)) {
      const scenario = await context.load(path);
      return conclude(
        await sensitivity(scenario, { ...context.options, metric, readings, who }),
        scenario.file,
        flags,
        context,
      );
    }
    if (!readings || who)
      throw new InputError(
        "Give one scenario and a --metric such as win.heroes, or give --readings alone to rank the rules.",
      );
    const scenarios = await context.loadAll([path]);
    const name = isFolder(path) ? basename(resolve(path)) : scenarios[0].name;
    const options = { ...context.options, allRules: true, metrics: metric === undefined ? undefined : [metric] };
    return conclude(await rankRules(name, scenarios, options), path, flags, context);
  });
}
