import { z } from "zod";
import { differenceShape, figuresAt, goal, valueGoal } from "../measure/schema.ts";
import { analysisOf, byId, cell, figure, list, method, object, plain, plainRecord, whole } from "../results-schema.ts";

// The stored results of `tactics`. Their types are taken from here.

/** What something adds to a metric: with it, minus without it, on the same dice. */
const effectSize = object({ ...differenceShape, method, trials: whole });

/** One line of a plan, such as "attack Ronin first". */
const planLine = object({
  /** The tactic that it changes. Several lines may change one list. */
  path: z.string(),
  who: z.string(),
  words: z.string(),
  /** What it adds to the target's metric, given the rest of the plan, and to each other metric that has a bound. */
  worth: effectSize.optional(),
  bounded: byId(effectSize).optional(),
});

/** A plan's gain under another reading of a rule. */
const otherReading = object({
  path: z.string(),
  value: plain,
  change: z.string(),
  /** `leans`: a third or more of the gain is clearly lost. `holds`: clearly less is. */
  verdict: z.enum(["leans", "holds", "undecided"]),
  written: figure,
  best: figure,
  gain: figure,
  trials: whole,
});

/** The best plan found for one side. With no lines, nothing clearly beat what is written. */
const sidePlan = object({
  side: z.string(),
  target: goal,
  bounds: list(valueGoal),
  /** What the side has to decide: "whom the party attacks first". */
  choices: list(z.string()),
  /** Paths and values, as `--set` takes them. */
  params: plainRecord,
  /** The other sides' plans that it was the answer to. Its figures are against those. */
  against: plainRecord,
  lines: list(planLine),
  gain: effectSize.optional(),
  readings: list(otherReading),
});

/** Sampled figures are from trials that had no part in the search. */
export const tacticsResults = analysisOf("tactics", {
  /** The featured cell's values of the swept paths. */
  held: plainRecord,
  /** The sides that the scenario has play perfectly. Here they follow written tactics. */
  notPerfect: list(z.string()).optional(),
  written: cell,
  /** With every plan followed. */
  best: cell,
  plans: list(sidePlan, 1),
  /** By side, for those that aim to win: its perfect play against the others as written, or why there is none to quote. */
  ceilings: byId(z.union([object({ metrics: byId(figure) }), object({ reason: z.string() })])),
  /** When no side was named. */
  replies: object({
    /** Each change of plan, in answer to the others. */
    turns: list(
      object({ side: z.string(), params: plainRecord, lines: list(object({ who: z.string(), words: z.string() })) }),
    ),
    /** `settled`: no side found a better answer. `circle`: the plans came round again. `unsettled`: the turns ran out. */
    ending: z.enum(["settled", "circle", "unsettled"]),
    /** Nobody's plan, each side's alone, and then everyone's. */
    table: list(object({ ...figuresAt.unwrap().shape, planned: list(z.string()) })),
  }).optional(),
  /** How many plans were played. */
  tried: whole,
});

export interface Tactics extends z.infer<typeof tacticsResults> {}
export type SidePlan = Tactics["plans"][number];
export type PlanLine = SidePlan["lines"][number];
export type EffectSize = NonNullable<SidePlan["gain"]>;
export type OtherReading = SidePlan["readings"][number];
export type Ceiling = Tactics["ceilings"][string];
export type Ending = NonNullable<Tactics["replies"]>["ending"];
