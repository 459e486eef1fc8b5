import { type CompiledStage, SKIPPED } from "../../compile/compiled-stage.ts";
import type { Program } from "../../compile/program.ts";
import type { SolverLimits } from "../../job.ts";
import { SolverBudget } from "../budget.ts";
import type { MarkovChain, SolverContext } from "../markov-chain.ts";
import type { StageScript } from "../script.ts";
import { GameTrees } from "./game-trees.ts";
import { PerfectPlayer, perfectSidesIn, playedBy } from "./perfect-player.ts";
import { Policy, Positions } from "./policy.ts";
import { periodsOf, ValueIteration } from "./value-iteration.ts";

/** Finds the policy of each contest in which a side plays perfectly, as the solver comes to it. */
export class PerfectPlay {
  /** The program's stages, with their perfect players. */
  readonly compiledStages: readonly CompiledStage[];
  /** By stage. */
  readonly policies: (Policy | undefined)[] = [];
  private readonly players: readonly (PerfectPlayer | undefined)[];
  /** Finding the policies may cost as much again as following them. */
  private readonly budget: SolverBudget;

  constructor(program: Program, limits: SolverLimits) {
    this.budget = new SolverBudget(limits);
    this.players = program.compiledStages.map((compiled) => {
      const sides = perfectSidesIn(compiled, program);
      return sides.length > 0 ? new PerfectPlayer(sides) : undefined;
    });
    this.compiledStages = this.players.map((player, position) =>
      player ? playedBy(player, program.compiledStages[position]) : program.compiledStages[position],
    );
  }

  get isSolved(): boolean {
    return this.players.every((player, position) => !player || this.policies[position]);
  }

  /** Solves a stage that opens in any of these states of its chain, and has its player follow the answer. */
  *solveStage(
    context: SolverContext,
    script: StageScript,
    chain: MarkovChain,
    states: readonly number[],
  ): Generator<void, void> {
    const { budget } = this;
    const { scene } = script.compiled;
    const player = this.players[scene.position];
    if (!player) return;
    const positions = new Positions([chain.stageState, ...context.snapshots]);
    const policy = new Policy(positions);
    const openings = states.flatMap((state) => {
      chain.restore(state);
      return chain.registers.outcome === SKIPPED ? [] : positions.at(script.opening);
    });
    const trees = new GameTrees({ ...context, budget }, script, chain.registers, policy, player.sides[0]);
    player.strategy = trees;
    const periods = yield* periodsOf(openings, trees, positions, script, budget);
    const iteration = new ValueIteration(trees, policy, budget);
    for (const period of periods.toReversed()) yield* iteration.through(period);
    player.strategy = policy.strategyIn(scene);
    this.policies[scene.position] = policy;
  }
}
