// The stored results of `sensitivity`. Their types are taken from here.
import { z } from "zod";
import { givenOfBoth, legend, move, ofFolder } from "../compare/schema.ts";
import { differenceShape } from "../measure/schema.ts";
import { analysisOf, cell, figure, list, object, plain, reliedOn, text, whole } from "../results-schema.ts";

const { params, method } = cell.unwrap().shape;

/** One small change to try. `compare --with PATH=VALUE` makes the same one. */
export const tweak = object({
  /** In words, such as "Kanuki: +1 STA". */
  change: z.string(),
  type: z.enum(["more", "less", "with", "without", "reading", "assumed", "tactic"]),
  path: z.string(),
  value: plain,
  /** The id of the character that it changes. */
  character: text,
});

/** "1 STA is worth 14 HEA": the fewest points of health that do as much as one point of another attribute. */
export const exchangeRate = object({
  character: z.string(),
  /** The attribute of which one point is priced, its path, and the attribute in which it is priced. */
  of: z.string(),
  path: text,
  in: z.string(),
  /** `null` if no amount that was tried does as much. */
  points: z.number().nullable(),
  /** Fewer points than `low` clearly do less, and `high` clearly does as much; `null` if no amount tried does. */
  low: z.number(),
  high: z.number().nullable(),
});

/** It is about one metric in the featured cell, which has these `params`. */
export const sensitivity = analysisOf("sensitivity", {
  metric: z.string(),
  readings: z.boolean(),
  params,
  /** The metric with no change. */
  original: figure,
  /** What each change does to the metric, as changed minus original, largest first. */
  effects: list(object({ ...tweak.unwrap().shape, ...differenceShape, method, trials: whole, given: givenOfBoth })),
  /** What one point more is worth, and what one point less costs. Results of earlier releases lack the second. */
  rates: list(exchangeRate),
  lossRates: list(exchangeRate).optional(),
  notVaried: list(object({ change: z.string(), reason: z.string() })),
});

const { key, basis, meaning, page } = reliedOn.unwrap().shape;

/** What the other values of one setting do to the headline figures. */
export const ruleEffect = object({
  key,
  label: z.string(),
  basis,
  meaning,
  page,
  /**
   * `unclear`: some trials went otherwise, but no figure clearly moved. `idle`: no trial did. `unused`: no scenario has
   * a stage that reads it. `untried`: it has no obvious other value, as a table has none.
   */
  verdict: z.enum(["moves", "unclear", "idle", "unused", "untried"]),
  /** The most telling figures of each value that moved any, largest first. `from` and `to` are the setting's values. */
  moves: list(object({ ...move.unwrap().shape, from: plain, to: plain, file: text })),
});

export const ruleRanking = object({
  ...ofFolder,
  analysis: z.literal("sensitivity"),
  /** For each value of a setting in each scenario. */
  trials: whole,
  /** The largest effect first. */
  rules: list(ruleEffect),
  scenarios: list(object({ file: z.string(), name: z.string(), legend })),
});
