// What `check` stores: a baseline, and its verdicts.
import { z } from "zod";
import type { Claim } from "../../scenario/scenario.ts";
import { changedValue, scenarioMoves } from "../compare/schema.ts";
import { about, byId, flag, list, object, plain, plainRecord, text, whole } from "../results-schema.ts";

const { tool, scenario } = about.unwrap().shape;
const share = z.number().min(0).max(1);
const known = z.number().nullable();

/** Only what `check` needs of a run. */
export const baseline = object({
  version: z.literal(1),
  analysis: z.literal("baseline"),
  tool,
  /** As a file that needs no other, so that a check can name what has changed since. */
  scenario,
  /** Those of the metrics that the scenario adds, by id. */
  formulas: byId(z.string()),
  /** The normal quantile at which the limits of its averages were taken. */
  z: z.number().positive(),
  cells: list(
    object({
      params: plainRecord,
      /** Those that were counted. 0 when exact. */
      trials: whole,
      given: text,
      /**
       * A chance is one number. An average is its estimate, its two limits, the least and the most that was seen, the
       * trials that gave it a value, and how often it had one. Too few values leave the limits null.
       */
      figures: byId(z.union([share, z.tuple([known, known, known, known, known, z.number(), share]).readonly()])),
    }),
    1,
  ),
});

/** One claim, judged in one cell or along one line of cells. */
export const check = object({
  file: z.string(),
  /** Where the expectation stands in its file. */
  line: whole.optional(),
  /** For a trend, the paths that stay put. */
  params: plainRecord,
  /** `*` for a whole cell that is gone. */
  metric: z.string(),
  kind: z.enum(["chance", "mean", "time"]),
  claim: z.custom<Claim | { readonly type: "baseline"; readonly tolerance: number }>(),
  verdict: z.enum(["pass", "fail", "undecided"]),
  /**
   * `reversed`: a trend goes the wrong way. `flat`: its ends are not seen to differ. `gone`: the baseline has it and the
   * run does not. `frequency`: a time had too few events for its mean, so the figures are of how often it happened.
   * `unbounded`: the trials agree with the claim, but the metric has no known limit, so a rare trial could break it.
   */
  reason: z.enum(["reversed", "flat", "gone", "frequency", "unbounded"]).optional(),
  /** For a trend, the two values of its path that the verdict turned on. */
  step: object({ from: plain, to: plain }).optional(),
  /** The figure that the baseline has. */
  baseline: z.number().optional(),
  /** The figure, or for a trend or a baseline its change, with the interval that was judged. */
  estimate: known,
  low: known,
  high: known,
  /** For bounds, how far the estimate lies beyond the nearer one. Below 0, it is the room to spare. */
  gap: z.number().optional(),
  /** 0 when exact. */
  trials: whole,
});

/** What `check --json` prints and checks.json holds. */
export const checks = object({
  checks: list(check),
  notes: list(object({ file: z.string(), note: z.string() })),
  warnings: list(object({ file: z.string(), warning: z.string() })).optional(),
  /** With baselines: what differs from them, and how each scenario moved. */
  changes: list(changedValue).optional(),
  scenarios: list(scenarioMoves).optional(),
  partial: flag,
  /** Why nothing was checked. */
  error: text,
});
