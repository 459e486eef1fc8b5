import { compare } from "../../analysis/compare/compare.ts";
import { InputError } from "../../common/input-error.ts";
import { compareSummary } from "../../report/analyses/compare-report.ts";
import { parseChange } from "../../scenario/change-scenario.ts";
import { inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";

interface CompareFlags extends RunFlags {
  readonly with?: readonly string[];
}

/** `lethality compare` */
export function compareCommand(file: string, other: string | undefined, flags: CompareFlags): Promise<number> {
  return inContext(flags, async (context) => {
    if (other !== undefined && flags.with) {
      const advice = /=/.test(other) ? "Put --with before each change." : "Use --set to change both files.";
      throw new InputError(`Give a second file or --with, not both. ${advice}`);
    }
    const changes = flags.with?.map((text) => parseChange(text, "--with")).map(({ path, value }) => [path, value]);
    const scenario = await context.load(file);
    const change = other === undefined ? changes && Object.fromEntries(changes) : await context.load(other);
    const results = await compare(scenario, { ...context.options, with: change });
    return conclude(results, compareSummary, scenario.file, flags, context);
  });
}
