import { isInputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { changeCell } from "../../scenario/change-scenario.ts";
import type { Cell, Scenario } from "../../scenario/scenario.ts";
import { type Contrast, contrastPlan, contrastsOf } from "../measure/contrast.ts";
import type { Kinds } from "../measure/measurement.ts";
import type { Method, RunContext } from "../options.ts";
import type { TacticalPlan } from "../tactics/plans.ts";

/** The search's effort follows the scenario's trials, but fewer than this would find little. */
const LEAST_EFFORT = 10_000;
/** Each look starts from the first trial again, so a small step would not be worth it. */
const GROWTH = { least: 1.5, most: 4 };
/** The search and the pruning have dice of their own, so that the scenario's seed is fresh for every figure shown. */
const SEED_STEPS = { figures: 0, search: 0x9e3779b9, pruning: 0x3c6ef372 };

/** How to compare pairs of plans. */
export interface Comparing {
  readonly metrics: readonly string[];
  readonly dice: keyof typeof SEED_STEPS;
  readonly method?: Method;
  /** The trials grow from `least` to `most`, until `isSettled`. */
  readonly least: number;
  readonly most: number;
  /** The most for one look at all the pairs that are still open. */
  readonly total?: number;
  isSettled(contrast: Contrast): boolean;
}

/** Plays plans in the featured cell of a scenario. */
export class PlanRunner {
  readonly scenario: Scenario;
  readonly kinds: Kinds;
  readonly context: RunContext;
  /** The trials that every part of the work is a share of. */
  readonly effort: number;
  private readonly fixed: PlainRecord;
  private readonly cells = new Map<string, Cell>();

  /** `fixed` are changes that go with every plan. */
  constructor(scenario: Scenario, fixed: PlainRecord, kinds: Kinds, context: RunContext) {
    this.scenario = scenario;
    this.fixed = fixed;
    this.kinds = kinds;
    this.context = context;
    this.effort = Math.max(LEAST_EFFORT, scenario.trials);
  }

  seedOf(dice: Comparing["dice"]): number {
    const [{ seed }, step] = [this.scenario, SEED_STEPS[dice]];
    return seed >= step ? seed - step : seed + step;
  }

  cellOf(plan: TacticalPlan): Cell {
    const { scenario, cells } = this;
    const key = JSON.stringify(plan);
    if (!cells.has(key)) {
      const params = { ...this.fixed, ...plan };
      const changes = Object.entries(params).map(([path, value]) => ({ path, value }));
      cells.set(key, { params, setup: changeCell(scenario, scenario.cells[scenario.featured], changes) });
    }
    return cells.get(key) as Cell;
  }

  isLegal(plan: TacticalPlan): boolean {
    try {
      this.cellOf(plan);
      return true;
    } catch (error) {
      if (isInputError(error)) return false;
      throw error;
    }
  }

  /** Each pair on the same dice: the second, minus the first. */
  async compare(pairs: readonly (readonly [TacticalPlan, TacticalPlan])[], how: Comparing): Promise<Contrast[]> {
    const { context, scenario } = this;
    const kinds: Kinds = new Map([...this.kinds].filter(([id]) => how.metrics.includes(id)));
    const plan = contrastPlan(
      { ...scenario, seed: this.seedOf(how.dice), trials: Infinity },
      { ...context, method: how.method },
      kinds,
    );
    const contrasts: Contrast[] = [];
    let open = [...pairs.keys()];
    for (let trials = Math.ceil(Math.min(how.least, how.most)); open.length > 0; ) {
      const pairings = open.map((at) => {
        const [original, changed] = pairs[at].map((each) => this.cellOf(each).setup);
        return { params: {}, original, changed };
      });
      const look = await contrastsOf(pairings, { ...plan, trials });
      context.signal?.throwIfAborted();
      for (const [at, contrast] of look.entries()) contrasts[open[at]] = contrast;
      open = open.filter((at) => contrasts[at].method === "sample" && !how.isSettled(contrasts[at]));
      const next = Math.ceil(Math.min(trials * GROWTH.most, how.most, (how.total ?? Infinity) / open.length));
      if (next < trials * GROWTH.least) break;
      trials = next;
    }
    return contrasts;
  }
}
