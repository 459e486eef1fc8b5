import { InputError, isInputError } from "../../common/input-error.ts";
import type { Executor } from "../../engine/job.ts";
import { scenarioFrom } from "../../scenario/parse-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { warningsOf } from "../about.ts";
import { lineUpScenarios } from "../compare/compare.ts";
import { legendOf, movesOf, type ScenarioMoves } from "../compare/moves.ts";
import { type ChangedValue, changesBetween } from "../compare/what-changed.ts";
import { looksUpTo, trialsForPrecision } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import { Sampler } from "../measure/sampler.ts";
import { applyOptions, type Options } from "../options.ts";
import type { Results } from "../results.ts";
import { runWith } from "../run.ts";
import {
  type Baseline,
  baselineChecks,
  baselineNotes,
  baselineOf,
  movesIn,
  openBaseline,
  refuseOtherGiven,
} from "./baseline.ts";
import { claimsOf, solveCertainties } from "./claims.ts";
import { type ClaimsPlan, judgeClaims } from "./sequential-test.ts";
import type { Check } from "./verdict.ts";

const USUAL_TOLERANCE = 0.01;
const USUAL_GROWTH = 16;
const LEAST_USUAL_CAP = 1_000_000;

export interface CheckOptions<Stored = Results | Baseline> extends Options {
  /** The results of a run, or a stored baseline, which every figure is held to. */
  readonly baseline?: Stored;
  /** The least move that matters: absolute for chances, relative for means. 0.01 unless given. */
  readonly tolerance?: number;
  /** Where the doubling of trials stops. Unless given, 16 times the trials, or 1,000,000 if that is more. */
  readonly maxTrials?: number;
}

export interface CheckResults {
  readonly checks: readonly Check[];
  /** What was not checked, or only weakly. */
  readonly notes: readonly string[];
  /** What may have been read otherwise than it was meant, as in the results of a run. */
  readonly warnings?: readonly string[];
  /** With a baseline: what differs from its scenario, and the figures that tell how it moved. */
  readonly changes?: readonly ChangedValue[];
  readonly moves?: ScenarioMoves;
  /** It was interrupted: checks are missing, or undecided for that reason. */
  readonly partial?: true;
}

/** A check that is known to make sense, and has played nothing yet. */
export interface CheckPlan extends ClaimsPlan {
  readonly options: CheckOptions<Baseline>;
}

/** Refuses all that can be refused before any trial is played. */
export function planCheck(given: Scenario, options: CheckOptions<Baseline>): CheckPlan {
  const { precision, tolerance = USUAL_TOLERANCE, maxTrials, baseline } = options;
  if (!(tolerance >= 0 && tolerance < 1)) {
    throw new InputError(`tolerance is from 0 to under 1, such as 0.01 for one point; got ${tolerance}`);
  }
  if (maxTrials !== undefined && !(Number.isSafeInteger(maxTrials) && maxTrials >= 1)) {
    throw new InputError(`the cap on trials is a whole number, 1 or more; got ${maxTrials}`);
  }
  const asked = applyOptions(given, options);
  if (baseline) refuseOtherGiven(baseline, asked);
  // The first look cannot wait on what the trials show, or the error rate would not hold.
  const wanted =
    precision === undefined ? asked.trials : Math.min(trialsForPrecision(precision), options.trials ?? Infinity);
  const scenario = applyOptions(asked, { trials: Math.min(wanted, maxTrials ?? Infinity) });
  const cap = maxTrials ?? Math.max(USUAL_GROWTH * scenario.trials, LEAST_USUAL_CAP);
  return { scenario, options, tolerance, claims: claimsOf(scenario), looks: looksUpTo(cap, scenario.trials) };
}

function givenNotes({ cells }: Scenario): string[] {
  const formulas = new Set(cells.flatMap(({ setup }) => setup.given ?? []));
  return [...formulas].map(
    (formula) => `Given ${formula}: figures and counts are of only the trials in which it held.`,
  );
}

/** A baseline's scenario may be written in a way that is refused today. Its figures serve all the same. */
function changesSince(
  { scenario: document }: Baseline,
  scenario: Scenario,
  { rulesets }: Executor,
): ChangedValue[] | undefined {
  try {
    const before = scenarioFrom(document, { file: "baseline", rulesets: [...rulesets, scenario.ruleset] });
    return changesBetween(before, scenario, lineUpScenarios(before, scenario).pairings);
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
}

function heldTo(
  baseline: Baseline,
  results: Results,
  { scenario, tolerance }: CheckPlan,
  executor: Executor,
): CheckResults {
  const { file, name, cells, featured } = scenario;
  const fresh = baselineOf(results, baseline.z);
  const checks = baselineChecks(file, baseline, fresh, kindsOf(results), tolerance);
  const notes = baselineNotes(baseline, fresh, checks, tolerance, file);
  const changes = changesSince(baseline, scenario, executor);
  if (!changes) notes.push("The baseline's own scenario can no longer be read, so what has changed is not known.");
  const moves = { file, name, ...movesOf(movesIn(checks), legendOf(results, cells[featured].setup)) };
  return { checks, notes, changes, moves };
}

/**
 * Carries out a plan. For `results`, or with a baseline, the first look is a run of every cell, which it gives too. For
 * a `report` that run has all that `run` adds.
 */
export async function carryOut(
  plan: CheckPlan,
  wanted?: "results" | "report",
): Promise<CheckResults & { readonly results?: Results }> {
  const whole = wanted === "report";
  const { scenario, options, claims, looks } = plan;
  const { baseline, method, signal } = options;
  const sampler = Sampler.of({ ...scenario, trials: Math.max(...looks) }, { ...options, precision: undefined });
  const { context } = sampler;
  const certain = await solveCertainties(scenario, claims, context);
  const results =
    wanted || baseline
      ? await runWith(scenario, { ...context, method }, { withoutStories: !whole, figuresOnly: !whole })
      : undefined;
  const samples = scenario.cells.map(
    (cell, at) => new CellSample(cell, { measured: certain.get(at) ?? results?.cells[at] }),
  );
  const claimed = new Set(claims.flatMap(({ cells }) => cells.map((cell) => samples[cell])));
  if (!results) await sampler.measure([...claimed], looks.slice(0, 1));
  if (signal?.aborted) return { checks: [], notes: [], partial: true };

  const compared = baseline && results && heldTo(baseline, results, plan, context.executor);
  const judged = await judgeClaims(plan, samples, sampler);
  return {
    ...compared,
    checks: [...judged, ...(compared?.checks ?? [])],
    notes: [...givenNotes(scenario), ...(compared?.notes ?? [])],
    ...warningsOf(scenario),
    ...(signal?.aborted && { partial: true }),
    results,
  };
}

/** Judges a scenario's expectations, and holds it to a baseline if there is one. It refuses to check nothing. */
export async function check(scenario: Scenario, options: CheckOptions = {}): Promise<CheckResults> {
  const baseline = options.baseline && (await openBaseline(options.baseline, "baseline"));
  if (!baseline && scenario.expectations.length === 0) {
    throw new InputError("There is nothing to check. Add an expect entry, or give a baseline.", {
      file: scenario.file,
    });
  }
  const { results: _, ...checked } = await carryOut(planCheck(scenario, { ...options, baseline }));
  return checked;
}
