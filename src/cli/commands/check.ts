import { join } from "node:path";
import { type CheckPlan, carryOut, planCheck } from "../../analysis/check/check.ts";
import type { Results } from "../../analysis/results.ts";
import { InputError } from "../../common/input-error.ts";
import { listOf, printable } from "../../common/text.ts";
import {
  baselinePath,
  orphanedBaselines,
  readBaseline,
  refuseSharedBaselines,
  refuseToReplaceOthers,
  writeBaselines,
} from "../../node/baselines.ts";
import { withdrawVerdicts, writeCheck } from "../../node/check-files.ts";
import { isFolder } from "../../node/read-file.ts";
import { findScenario, findScenarios, passedOver } from "../../node/scenario-files.ts";
import { checksJson } from "../../report/check/check-report.ts";
import { byWorstCheck, type Checked } from "../../report/check/findings.ts";
import { checkedText, closingText } from "../../report/check/text.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Context, inContext, loadAll } from "../context.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printPieces } from "../output.ts";

export interface CheckFlags extends RunFlags {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly tolerance?: number;
  readonly maxTrials?: number;
}

type Outcome = Checked & { readonly results?: Results };

const USUAL_FOLDER = join("reports", "check");
const NOT_CHECKED = "It has no expect entry, so it was not checked.";

/** A folder may hold some scenarios that expect nothing. A file that is named for itself may not. */
function refuseIdleness(names: readonly string[], scenarios: readonly Scenario[]): void {
  const idle = scenarios.filter(({ expectations }) => expectations.length === 0).map(({ file }) => file);
  const named = names.map(findScenario).filter((path) => !isFolder(path));
  const culprits = idle.length === scenarios.length ? idle : idle.filter((file) => named.includes(file));
  if (culprits.length === 0) return;
  const advice = "Add an entry such as `expect: [{ metric: timeout, atMost: 0.01 }]`, or give --baseline.";
  throw new InputError(`There is nothing to check in ${listOf(culprits, "or")}. ${advice}`);
}

/** Whatever can be refused without playing is refused here, for every file, before any is played. */
async function plansOf(names: readonly string[], flags: CheckFlags, context: Context): Promise<CheckPlan[]> {
  const { baseline: folder, updateBaseline, tolerance, maxTrials } = flags;
  if (updateBaseline && folder === undefined)
    throw new InputError("--update-baseline needs --baseline DIR, to say where.");
  const files = [...new Set(findScenarios(names))];
  const scenarios = await loadAll(files, context);
  if (folder === undefined) refuseIdleness(names, scenarios);
  else refuseSharedBaselines(folder, files);
  const orphans = folder !== undefined && names.some(isFolder) ? orphanedBaselines(folder, files) : [];
  for (const warning of [...passedOver(names), ...orphans]) context.tell(`Warning: ${warning}`);
  const plans: CheckPlan[] = [];
  for (const scenario of scenarios) {
    let baseline: Results | undefined;
    if (folder !== undefined && updateBaseline) await refuseToReplaceOthers(baselinePath(folder, scenario.file));
    else if (folder !== undefined) baseline = await readBaseline(folder, scenario.file, files.length === 1);
    plans.push(planCheck(scenario, { ...context.options, baseline, tolerance, maxTrials }));
  }
  return plans;
}

async function outcomeOf(plan: CheckPlan, flags: CheckFlags): Promise<Outcome> {
  const { file, name, axes, expectations } = plan.scenario;
  const idle = expectations.length === 0 && !plan.options.baseline;
  const whole = flags.updateBaseline === true || (flags.report === true && !idle);
  const checked = await carryOut(plan, whole);
  return { file, name, axes, ...checked, notes: idle ? [NOT_CHECKED] : checked.notes };
}

async function keep(all: readonly Outcome[], flags: CheckFlags, { tell }: Context): Promise<void> {
  const { baseline, updateBaseline, report, out = USUAL_FOLDER } = flags;
  if (updateBaseline && baseline !== undefined) {
    const baselines = new Map(
      all.flatMap(({ file, results }) => (results ? [[baselinePath(baseline, file), results]] : [])),
    );
    writeBaselines(baseline, baselines);
    for (const path of baselines.keys()) tell(`Baseline stored: ${printable(path)}`);
  }
  if (!report) return;
  await writeCheck(all, out, flags);
  tell(`\nReport: ${printable(join(out, "index.html"))}`);
}

async function checkAll(names: readonly string[], flags: CheckFlags, context: Context): Promise<number> {
  const { signal } = context.options;
  const all: Outcome[] = [];
  try {
    const plans = await plansOf(names, flags, context);
    // Each plan is let go once it is carried out, and its baseline with it.
    for (let plan = plans.shift(); plan; plan = plans.shift()) {
      const outcome = await outcomeOf(plan, flags);
      all.push(signal.aborted ? { ...outcome, partial: true } : outcome);
      if (flags.json)
        for (const note of outcome.notes) context.tell(`Warning: ${printable(`${outcome.file}: ${note}`)}`);
      if (signal.aborted) break;
    }
  } finally {
    // An error in one scenario does not lose the verdicts of those before it.
    if (!flags.json) for (const outcome of byWorstCheck(all)) context.print(checkedText(outcome));
  }
  // Idle workers would hold memory that the reports need.
  await context.options.executor?.close();
  if (flags.json) await printPieces(checksJson(all), context);
  else context.print(closingText(all));
  if (signal.aborted) context.tell("\nInterrupted: these verdicts are partial, and no file was written.");
  else await keep(all, flags, context);
  return all.every(({ checks }) => checks.every(({ verdict }) => verdict === "pass")) ? EXIT.done : EXIT.failed;
}

/** `lethality check` */
export async function checkCommand(names: readonly string[], flags: CheckFlags): Promise<number> {
  try {
    return await inContext(flags, (context) => checkAll(names, flags, context));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    if (flags.report) withdrawVerdicts(flags.out ?? USUAL_FOLDER, cause);
    throw error;
  }
}
