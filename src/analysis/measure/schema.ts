import { z } from "zod";
import { schemaOf, whole } from "../results-schema.ts";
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
