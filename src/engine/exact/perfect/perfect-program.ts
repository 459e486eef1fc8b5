import { InputError } from "../../../common/input-error.ts";
import type { AnyRuleset } from "../../api/ruleset.ts";
import type { Setup } from "../../api/setup.ts";
import { compile, type Program } from "../../compile/program.ts";
import { EXACT_LIMITS } from "../budget.ts";
import { type Solution, solve } from "../solve.ts";
import { PerfectPlayer, perfectSidesIn, playedBy } from "./perfect-player.ts";

export const PERFECT_PLAY_ADVICE =
  "Perfect play has to be solved. Leave it out, and `lethality tactics` finds a good plan for a fight of any size.";
/** A pair of cells. A policy can take hundreds of megabytes. */
const MOST_KEPT = 2;

let kept: { readonly ruleset: AnyRuleset; readonly key: string; readonly solution: Solution }[] = [];

/** Keeps a cell's policies for the trials that follow, such as a report's stories. */
export function keepPolicies(ruleset: AnyRuleset, setup: Setup, solution: Solution): void {
  if (solution.policies) kept = [{ ruleset, key: JSON.stringify(setup), solution }, ...kept].slice(0, MOST_KEPT);
}

/** Solves a cell as far as its last perfect choice, unless that is kept. It yields now and then. */
export function* solveForPolicies(ruleset: AnyRuleset, setup: Setup, limits = EXACT_LIMITS): Generator<void, Solution> {
  const key = JSON.stringify(setup);
  const known = kept.find((each) => each.key === key && each.ruleset === ruleset);
  if (known) return known.solution;
  const solution = yield* solve(ruleset, { setup, limits, wantsPoliciesOnly: true });
  if ("tooLarge" in solution.result && !solution.policies)
    throw new InputError(`too large to play perfectly: ${solution.result.tooLarge} ${PERFECT_PLAY_ADVICE}`);
  keepPolicies(ruleset, setup, solution);
  return solution;
}

/** A cell, ready for seeded dice. Sides that play perfectly follow the solver's policies. */
export function programToPlay(ruleset: AnyRuleset, setup: Setup, metrics?: readonly string[]): Program {
  if (!setup.perfect) return compile(ruleset, setup, undefined, metrics);
  const steps = solveForPolicies(ruleset, setup);
  let step = steps.next();
  while (!step.done) step = steps.next();
  // A position is known by its state, so the same attributes must be rolled as under the solver.
  const { isEarly, policies } = step.value;
  const program = compile(ruleset, setup, { isEarly });
  const compiledStages = program.compiledStages.map((compiled, position) => {
    const policy = policies?.[position];
    if (!policy) return compiled;
    const player = new PerfectPlayer(perfectSidesIn(compiled, program));
    const targets = [compiled.state, program.world, ...program.cast.records].map(({ target }) => target);
    player.strategy = policy.strategyIn(compiled.scene, targets);
    return playedBy(player, compiled);
  });
  return { ...program, compiledStages };
}
