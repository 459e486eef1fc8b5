import type { PlainRecord } from "../../common/plain.ts";
import { cellWith } from "../../scenario/change-scenario.ts";
import { Mistakes } from "../../scenario/mistakes.ts";
import type { Cell, Scenario } from "../../scenario/scenario.ts";
import { PairSample } from "../measure/contrast.ts";
import type { Kinds } from "../measure/measurement.ts";
import type { Purpose, Sampler, StoppingRule } from "../measure/sampler.ts";
import type { TacticalPlan } from "../tactics/plans.ts";

/** The search's effort follows the scenario's trials, but fewer than this would find little. */
const LEAST_EFFORT = 10_000;
export const FEWEST_TRIALS = 1000;

/** Plays plans in the featured cell of a scenario. */
export class PlanPlayer {
  readonly scenario: Scenario;
  readonly kinds: Kinds;
  readonly sampler: Sampler;
  /** The trials that every part of the work is a share of. */
  readonly effort: number;
  private readonly fixed: PlainRecord;
  private readonly cells = new Map<string, Cell>();

  /** `fixed` are changes that go with every plan. */
  constructor(scenario: Scenario, fixed: PlainRecord, kinds: Kinds, sampler: Sampler) {
    this.scenario = scenario;
    this.fixed = fixed;
    this.kinds = kinds;
    this.sampler = sampler;
    this.effort = Math.max(LEAST_EFFORT, scenario.trials);
  }

  cellOf(plan: TacticalPlan): Cell {
    const { scenario, cells } = this;
    const key = JSON.stringify(plan);
    if (!cells.has(key)) cells.set(key, cellWith(scenario, { ...this.fixed, ...plan }));
    return cells.get(key) as Cell;
  }

  isLegal(plan: TacticalPlan): boolean {
    return new Mistakes().attempt(() => this.cellOf(plan)) !== undefined;
  }

  /** Two plans on the same dice. Its differences are the second's figures, minus the first's. */
  pairOf(first: TacticalPlan, second: TacticalPlan, metrics: readonly string[]): PairSample {
    const [original, changed] = [first, second].map((plan) => this.cellOf(plan).setup);
    return new PairSample(
      { params: {}, original, changed },
      new Map([...this.kinds].filter(([id]) => metrics.includes(id))),
    );
  }

  /** Grows pairs on trials of their own. Only figures that are reported may be solved, as that takes long. */
  async grow(
    purpose: Purpose,
    pairs: readonly PairSample[],
    looks: readonly number[],
    stillOpen: StoppingRule<PairSample>,
  ): Promise<void> {
    const sampler = this.sampler.reserve(purpose, looks[looks.length - 1]);
    await sampler.growUntil(pairs, looks, stillOpen);
    sampler.context.signal?.throwIfAborted();
  }
}
