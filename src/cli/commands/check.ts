import { join } from "node:path";
import type { Baseline } from "../../analysis/check/baseline.ts";
import { baselineOf } from "../../analysis/check/baseline.ts";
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
import { findScenario } from "../../node/scenario-files.ts";
import { checkSummary, checksJson } from "../../report/check/check-report.ts";
import type { Checked } from "../../report/check/findings.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Context, inContext } from "../context.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printPieces } from "../output.ts";
import { summaryText } from "../terminal.ts";

interface CheckFlags extends RunFlags {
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
  const scenarios = await context.loadAll(names);
  const files = scenarios.map(({ file }) => file);
  if (folder === undefined) refuseIdleness(names, scenarios);
  else refuseSharedBaselines(folder, files);
  const orphans = folder !== undefined && names.some(isFolder) ? orphanedBaselines(folder, files) : [];
  for (const warning of orphans) context.tell(`Warning: ${warning}`);
  const plans: CheckPlan[] = [];
  for (const scenario of scenarios) {
    let baseline: Baseline | undefined;
    if (folder !== undefined && updateBaseline) await refuseToReplaceOthers(baselinePath(folder, scenario.file));
    else if (folder !== undefined) baseline = await readBaseline(folder, scenario.file, files.length === 1);
    plans.push(planCheck(scenario, { ...context.options, baseline, tolerance, maxTrials }));
  }
  return plans;
}

async function outcomeOf(plan: CheckPlan, flags: CheckFlags): Promise<Outcome> {
  const { file, name, axes, expectations } = plan.scenario;
  const idle = expectations.length === 0 && !plan.options.baseline;
  const checked = await carryOut(plan, flags.report && !idle ? "report" : flags.updateBaseline ? "results" : undefined);
  return { file, name, axes, ...checked, notes: idle && !flags.updateBaseline ? [NOT_CHECKED] : checked.notes };
}

async function keep(all: readonly Outcome[], flags: CheckFlags, { tell }: Context): Promise<void> {
  const { baseline, updateBaseline, report, out = USUAL_FOLDER } = flags;
  if (updateBaseline && baseline !== undefined) {
    const baselines = new Map(
      all.flatMap(({ file, results }) => (results ? [[baselinePath(baseline, file), baselineOf(results)]] : [])),
    );
    writeBaselines(baseline, baselines);
    tell(`Baselines stored in ${printable(baseline)}`);
  }
  if (!report) return;
  // A scenario that was played only for its baseline has no report.
  await writeCheck(
    all.map((each) => (each.checks.length > 0 ? each : { ...each, results: undefined })),
    out,
    flags,
  );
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
  } catch (error) {
    // An error in one scenario does not lose the verdicts of those before it.
    if (!flags.json && all.length > 0)
      context.print(summaryText({ ...checkSummary(all), title: "Balance check, up to the error" }));
    throw error;
  }
  // Idle workers would hold memory that the reports need.
  await context.options.executor?.close();
  if (flags.json) await printPieces(checksJson(all), context);
  else context.print(summaryText(checkSummary(all, flags.updateBaseline && !signal.aborted ? all.length : 0)));
  if (signal.aborted) context.tell("\nInterrupted: these verdicts are partial, and none of them was stored.");
  else await keep(all, flags, context);
  return all.every(({ checks }) => checks.every(({ verdict }) => verdict === "pass")) ? EXIT.done : EXIT.failed;
}

/** `lethality check` */
export async function checkCommand(names: readonly string[], flags: CheckFlags): Promise<number> {
  const withdraw = (cause: string): Promise<void> | false =>
    flags.report === true && withdrawVerdicts(flags.out ?? USUAL_FOLDER, cause);
  // A check that is killed has no last word, and must not leave an earlier one's pass.
  await withdraw("The check was started, and did not finish.");
  try {
    return await inContext(flags, (context) => checkAll(names, flags, context));
  } catch (error) {
    await withdraw(error instanceof Error ? error.message : String(error));
    throw error;
  }
}
