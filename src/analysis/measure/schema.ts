import { z } from "zod";
import { byId, figure, method, object, plainRecord, schemaOf, whole } from "../results-schema.ts";
import type { Goal } from "../search/goals.ts";
import type { Difference } from "./contrast.ts";

export const differenceShape = {
  estimate: z.number(),
  low: z.number(),
  high: z.number(),
  verdict: z.enum(["higher", "lower", "no detectable difference", "no difference"]),
  differing: whole.optional(),
  varianceSaved: z.number().optional(),
};

export const difference = schemaOf<Difference>(differenceShape);

const metric = z.string();
export const valueGoal = object({ metric, relation: z.enum(["=", "<=", ">="]), value: z.number() });
export const goal: z.ZodType<Goal> = z.union([valueGoal, object({ metric, relation: z.enum(["max", "min"]) })]);

/** A cell's figures without their tallies. */
export const figuresAt = object({ params: plainRecord, method, trials: whole, metrics: byId(figure) });
