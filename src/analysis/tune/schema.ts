import { z } from "zod";
import { changedValue } from "../compare/schema.ts";
import { figuresAt, goal, valueGoal } from "../measure/schema.ts";
import {
  analysisOf,
  axis,
  byId,
  cell,
  estimate,
  flag,
  list,
  method,
  object,
  plainRecord,
  text,
  whole,
} from "../results-schema.ts";

// The stored results of `tune`. Their types are taken from here.

const { estimate: mean, low, high } = estimate.unwrap().shape;

/** The answer to one set of goals. `params` hold the varied paths alone. */
const tuned = {
  /** What ranks the candidates. */
  target: goal,
  /** Bounds besides the target, if there are any. */
  bounds: list(valueGoal).optional(),
  /**
   * `met`: every bound clearly holds, and the best's interval holds the value aimed at, if there is one. `closest`: the
   * bounds hold, but it misses the value. `unreachable`: every candidate breaks a bound, or without bounds, all are on
   * one side of the value. `undecided`: the trials cannot tell.
   */
  outcome: z.enum(["met", "closest", "unreachable", "undecided"]),
  /** No value was seen to move any goal's metric, so the best is no better than the rest. */
  noEffect: flag,
  /** There were too many candidates to race, so the best is the best found. There are `of`, or more if `orMore`. */
  searched: object({ tried: whole, of: z.number(), orMore: flag }).optional(),
  /** When sampled, its figures are from fresh trials, which had no part in ranking it. */
  best: cell,
  /** Those one legal step from the best. An entry of a table has none. */
  neighbours: list(figuresAt).default([]),
  /** Each one's figure for the target's metric, from the race. After hill climbing they are the finalists and the neighbours. */
  candidates: list(
    object({
      params: plainRecord,
      method,
      trials: whole,
      estimate: mean,
      low,
      high,
      /** Its figures for the other metrics that have bounds, if there are any. */
      metrics: byId(estimate).optional(),
      /** A `rival` might be better than the best. */
      role: z.enum(["best", "rival"]).optional(),
    }),
  ),
  /** All that were played, the fresh ones included. */
  trials: whole,
};

const asked = {
  varied: list(axis),
  /** The formulas that a candidate had to satisfy, if there were any. */
  subjectTo: list(z.string()).optional(),
  /** The featured cell's values of the swept paths that were not varied. */
  held: plainRecord,
};

export const tuning = analysisOf("tune", { ...asked, ...tuned });

/** With `each`, or with named targets. */
export const tuningTable = analysisOf("tune", {
  ...asked,
  each: list(axis),
  /** The targets' names, such as easy, hard and deadly. */
  levels: list(z.string()),
  /** The last of `each` varies fastest, but for the level. `params` are an entry's values of the `each` paths. */
  tunings: list(object({ ...tuned, params: plainRecord, level: text }), 1),
  trials: whole,
});

/** With no `vary`. */
export const leverSearch = analysisOf("tune", {
  /** A value to come close to is held as a bound on either side of it. */
  goals: list(valueGoal, 1),
  bounds: list(valueGoal, 1),
  held: plainRecord,
  written: cell,
  /** The scenario keeps the bounds as it is, so there are no levers. */
  isMet: z.boolean(),
  /** The smallest changes that keep the bounds, on trials that had no part in finding them. */
  levers: list(object({ ...cell.unwrap().shape, changes: list(changedValue) })),
  /** How many changes were played. */
  tried: whole,
});

export interface Tuning extends z.infer<typeof tuning> {}
export interface TuningTable extends z.infer<typeof tuningTable> {}
export interface LeverSearch extends z.infer<typeof leverSearch> {}
export type Tuned = Pick<Tuning, keyof typeof tuned>;
export type TableEntry = TuningTable["tunings"][number];
export type Candidate = Tuning["candidates"][number];
export type Lever = LeverSearch["levers"][number];
