import type { PlainRecord } from "../../common/plain.ts";
import type { Axis } from "../../scenario/scenario.ts";
import type { Figure } from "../../stats/figure.ts";
import type { Analysis, CellResult } from "../results.ts";
import type { Outcome } from "../search/choose.ts";
import type { Goal, ValueGoal } from "../search/goals.ts";

type Estimate = Pick<Figure, "estimate" | "low" | "high">;

/** A candidate's figure for the target's metric, from the race. */
export interface Candidate extends Estimate {
  readonly params: PlainRecord;
  readonly method: "sample" | "exact";
  readonly trials: number;
  /** Its figures for the other metrics that have bounds, if there are any. */
  readonly metrics?: { readonly [id: string]: Estimate };
  /** A `rival` might be better than the best. */
  readonly role?: "best" | "rival";
}

/** The answer to one set of goals. `params` hold the varied paths alone. */
export interface Tuned<Target extends Goal = Goal> {
  /** What ranks the candidates. */
  readonly target: Target;
  /** Bounds besides the target, if there are any. */
  readonly bounds?: readonly ValueGoal[];
  readonly outcome: Outcome;
  /** No value was seen to move any goal's metric, so the best is no better than the rest. */
  readonly noEffect?: true;
  /** There were too many candidates to race, so the best is the best found. There are `of`, or more if `orMore`. */
  readonly searched?: { readonly tried: number; readonly of: number; readonly orMore?: true };
  /** When sampled, its figures are from fresh trials, which had no part in ranking it. */
  readonly best: CellResult;
  /** Those one legal step from the best. An entry of a table has none. */
  readonly neighbours: readonly Pick<CellResult, "params" | "method" | "trials" | "metrics">[];
  /** All of them, or after a search, its finalists and the best's neighbours. */
  readonly candidates: readonly Candidate[];
  /** All that were played, the fresh ones included. */
  readonly trials: number;
}

interface Question extends Analysis<"tune"> {
  readonly varied: readonly Axis[];
  /** The formulas that a candidate had to satisfy, if there were any. */
  readonly subjectTo?: readonly string[];
  /** The featured cell's values of the swept paths that were not varied. */
  readonly held: PlainRecord;
}

/** What `tune` gives. */
export interface Tuning<Target extends Goal = Goal> extends Question, Tuned<Target> {}

/** One entry of a table of tunings. */
export interface TableEntry extends Tuned {
  /** Its values of the `each` paths. */
  readonly params: PlainRecord;
  /** Which of the named targets it answers. */
  readonly level?: string;
}

/** What `tune` gives with `each`, or with named targets. */
export interface TuningTable extends Question {
  readonly each: readonly Axis[];
  /** The targets' names, such as easy, hard and deadly. */
  readonly levels: readonly string[];
  /** The last of `each` varies fastest, but for the level. */
  readonly tunings: readonly TableEntry[];
  readonly trials: number;
}
