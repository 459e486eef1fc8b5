import { describeThrown, InputError, isInputError } from "../common/input-error.ts";
import type { AnyRuleset } from "./api/ruleset.ts";
import type { Setup } from "./api/setup.ts";
import { EXACT_LIMITS, timesLimits } from "./exact/budget.ts";
import { keepPolicies, solveForPolicies } from "./exact/perfect/perfect-program.ts";
import { solve } from "./exact/solve.ts";
import type { Executor, Job, JobResult } from "./job.ts";
import { takeAccount } from "./replay/accountant.ts";
import { tell } from "./replay/tell.ts";
import { differ, find, sample, samplePairs, typical } from "./sample/sample.ts";

/** How long this thread may be kept from its events, in milliseconds. */
const LONGEST_BREATH = 50;

/** Makes the ruleset of a game file that came with a job. */
type GameMaker = (source: string) => AnyRuleset;

function* work(
  job: Job,
  rulesets: readonly AnyRuleset[],
  makeGame: GameMaker | undefined,
  solverLimit: number,
): Generator<void, JobResult> {
  const rulesetOf = ({ ruleset: id, game }: Setup): AnyRuleset => {
    const loaded = rulesets.find((each) => each.id === id && each.gameFile?.source === game);
    const ruleset = loaded ?? (game === undefined ? undefined : makeGame?.(game));
    if (!ruleset) throw new RangeError(`the ruleset "${id}" is not loaded`);
    return ruleset;
  };
  const ruleset = rulesetOf(job.setup);
  // Done here, where it can be interrupted.
  for (const setup of job.kind === "solve" ? [] : "changed" in job ? [job.setup, job.changed] : [job.setup])
    if (setup.perfect) yield* solveForPolicies(rulesetOf(setup), setup, timesLimits(EXACT_LIMITS, solverLimit));
  switch (job.kind) {
    case "sample":
      return sample(ruleset, job);
    case "pair":
      return samplePairs([ruleset, rulesetOf(job.changed)], job);
    case "differ":
      return differ([ruleset, rulesetOf(job.changed)], job);
    case "account":
      return takeAccount(ruleset, job);
    case "find":
      return find(ruleset, job);
    case "typical":
      return typical(ruleset, job);
    case "tell":
      return tell(ruleset, job);
    case "solve": {
      const solution = yield* solve(ruleset, { ...job, limits: timesLimits(job.limits, solverLimit) });
      keepPolicies(ruleset, job.setup, solution);
      return solution.result;
    }
  }
}

/** Runs jobs on this thread, stopping for breath so that an interrupt or a progress bar gets through. */
export function inlineExecutor(rulesets: readonly AnyRuleset[], makeGame?: GameMaker, solverLimit = 1): Executor {
  let breathedAt = performance.now();
  const breathe = async (signal: AbortSignal | undefined): Promise<void> => {
    if (performance.now() - breathedAt > LONGEST_BREATH) {
      await new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
      breathedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
  return {
    rulesets,
    lanes: 1,
    async perform(jobs, signal) {
      const results: JobResult[] = [];
      for (const job of jobs) {
        const steps = work(job, rulesets, makeGame, solverLimit);
        let step: IteratorResult<void, JobResult>;
        do {
          await breathe(signal);
          step = steps.next();
        } while (!step.done);
        results.push(step.value);
      }
      return results;
    },
    async close() {},
  };
}

/** What a worker sends back. An error's class does not survive the trip, so errors travel as text. */
export type Reply =
  | { readonly results: JobResult[] }
  | { readonly badInput: string }
  | { readonly failure: string; readonly stack?: string };

/** A worker's whole job. */
export async function reply(
  jobs: readonly Job[],
  rulesets: readonly AnyRuleset[],
  makeGame?: GameMaker,
  solverLimit?: number,
): Promise<Reply> {
  try {
    return { results: await inlineExecutor(rulesets, makeGame, solverLimit).perform(jobs) };
  } catch (error) {
    if (isInputError(error)) return { badInput: error.message };
    return { failure: describeThrown(error), ...(error instanceof Error && { stack: error.stack }) };
  }
}

export function resultsOf(answer: Reply): JobResult[] {
  if ("badInput" in answer) throw new InputError(answer.badInput);
  if ("failure" in answer) throw Object.assign(new Error(answer.failure), { stack: answer.stack ?? answer.failure });
  return answer.results;
}
