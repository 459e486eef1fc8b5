// The thresholds by which an answer calls an encounter easy or deadly.
import { mapValues } from "../common/plain.ts";
import type { Field } from "../engine/api/field.ts";

/** What can go wrong for the first side, the gravest first. */
export const DANGERS = {
  dies: "someone on the first side dies",
  loses: "the first side loses or is wiped out",
  down: "someone on the first side goes down",
} as const;

export type Danger = keyof typeof DANGERS;

/** An encounter has the first grade for which any of its chances reaches the threshold. Below them all it is trivial. */
export const USUAL_THRESHOLDS = {
  deadly: { dies: 0.2, loses: 0.75 },
  hard: { dies: 0.05, loses: 0.25 },
  moderate: { dies: 0.01, loses: 0.05, down: 0.25 },
  easy: { dies: 0.002, loses: 0.01, down: 0.05 },
};

export type Thresholds = {
  readonly [Name in keyof typeof USUAL_THRESHOLDS]: { readonly [Each in Danger]?: number };
};

export type Grade = keyof Thresholds | "trivial";

export const GRADES: Field = {
  type: "record",
  meaning: "The chances from which the verdict calls an encounter easy, moderate, hard or deadly.",
  fields: mapValues(USUAL_THRESHOLDS as Thresholds, (usual, grade) => ({
    type: "record" as const,
    meaning: `It is ${grade} if any of these is reached.`,
    fields: mapValues(DANGERS, (clause, danger) => ({
      type: "share" as const,
      default: usual[danger as Danger],
      meaning: `The chance that ${clause}.`,
    })),
  })),
};
