import { z } from "zod";
import type { Plain, PlainRecord } from "../common/plain.ts";
import type { MetricInfo, Role } from "../engine/api/metric.ts";
import type { Worst } from "../engine/job.ts";
import type { Transcript } from "../engine/replay/transcript.ts";
import type { Axis } from "../scenario/scenario.ts";
import type { Figure, Interval } from "../stats/figure.ts";
import type { Tally } from "../stats/tally.ts";
import type { RuleEffect } from "./sensitivity/readings.ts";

// Keys that a schema does not name are allowed, so that a release can add some within one format.
export const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).readonly();
export const list = <Item extends z.ZodType>(item: Item, least = 0) => z.array(item).min(least).readonly();
export const byId = <Item extends z.ZodType>(item: Item) => z.record(z.string(), item).readonly();

/** For a type that another folder declares. It does not compile if a member is left out, even an optional one. */
export function schemaOf<T>(shape: { [Key in keyof Required<T>]: z.ZodType<T[Key]> }): z.ZodType<T> {
  return z.object(shape as z.ZodRawShape) as unknown as z.ZodType<T>;
}

export const whole = z.number().int().nonnegative();
const bigWhole = z.string().regex(/^-?\d+$/);
export const text = z.string().optional();
export const flag = z.literal(true).optional();
export const plain = z.custom<Plain>();
export const plainRecord: z.ZodType<PlainRecord> = byId(plain);
const named = { id: z.string(), name: z.string() };

const tally = schemaOf<Tally>({
  trials: whole,
  copies: whole,
  values: list(z.number().int()),
  counts: list(z.number().nonnegative()),
  scale: z.number().positive().optional(),
  floor: z.number().optional(),
  ceiling: z.number().optional(),
  endsEarly: flag,
  never: z.number().nonnegative().optional(),
  clusters: object({ ss: bigWhole, sn: bigWhole, nn: bigWhole, trials: whole }).optional(),
});

/** Only the estimate is checked, as the rest of a figure is derived again from its tally. */
export const figure = z.object({ estimate: z.number().nullable() }) as unknown as z.ZodType<Figure>;

export const interval = schemaOf<Interval>({ estimate: z.number(), low: z.number(), high: z.number() });

/** A figure that is stored without a tally, so that its limits must be there too. */
export const estimate = object({
  estimate: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
});

export const method = z.enum(["sample", "exact"]);

const transcript: z.ZodType<Transcript> = object({
  trial: whole,
  lines: list(object({ kind: z.enum(["stage", "tick", "event", "note"]), text: z.string(), detail: text })),
});

const metric = schemaOf<MetricInfo>({
  id: z.string(),
  family: z.string(),
  kind: z.enum(["chance", "mean", "time"]),
  label: z.string(),
  unit: text,
  // A later release may know more roles.
  role: text as z.ZodType<Role | undefined>,
  cause: text,
  character: text,
  side: text,
  stage: text,
  headline: flag,
  formula: text,
});

export const axis = schemaOf<Axis>({
  path: z.string(),
  label: z.string(),
  unit: text,
  values: list(plain, 1),
  numbers: list(z.number()).optional(),
});

export const reliedOn = object({
  key: z.string(),
  basis: z.enum(["book", "reading", "assumed", "house"]),
  meaning: z.string(),
  page: text,
  /** The values that the cells gave it. */
  values: list(plain),
  default: plain,
  choices: list(z.string()).optional(),
});

export const about = object({
  name: z.string(),
  description: text,
  seed: z.number(),
  tool: object({ name: z.literal("lethality"), version: z.string() }),
  ruleset: object({ id: z.string(), title: z.string(), credit: text, plugin: flag }),
  /** A scenario file that needs no other. */
  scenario: plainRecord,
  axes: list(axis),
  /** The position of the cell to lead with. */
  featured: whole,
  /** These four cover all cells; one cell may lack some. */
  sides: list(object(named)),
  characters: list(object({ ...named, side: z.string() })),
  /** `who` has the ids of those who take part in the featured cell. Results of the first release lack it. */
  stages: list(object({ ...named, kind: z.string(), who: list(z.string()).optional() }), 1),
  metrics: list(metric),
  reliedOn: list(reliedOn),
  /** How those with a choice play in the featured cell. A line with no `key` is about a side that plays perfectly. */
  tacticsInForce: list(
    object({ side: z.string(), characters: list(z.string()).optional(), key: text, words: z.string() }),
  ).optional(),
  /** What the ruleset had to say about the scenario, without places. */
  notes: list(z.string()),
  /** What may have been read otherwise than it was meant, if anything. A place names a file without its folder. */
  warnings: list(z.string()).optional(),
});

export const cell = object({
  params: plainRecord,
  method,
  /** 0 when exact. */
  trials: whole,
  /** The trials counted, as [from, to) from 0, ascending and joined where they touch. */
  ranges: list(z.tuple([whole, whole]).readonly()),
  /** The figures are over only the `trials` (0 when exact) in which the formula held. They are this `share` of all. */
  given: object({ formula: z.string(), trials: whole, share: z.number().nonnegative() }).optional(),
  metrics: byId(figure),
  tallies: byId(tally),
  worst: schemaOf<Worst>({ trial: whole, badness: list(z.number()) }).optional(),
});

/** One way that the table might play. `--set` takes its `params`. It has a `side` if it is the first side's own rule. */
const style = object({ words: z.string(), params: plainRecord, side: text, trials: whole, metrics: byId(figure) });

const idOrUnknown = z.string().nullable();

/** Figures are for one copy of a character, and for one trial. */
export const account = object({
  /** How many trials were followed. */
  trials: whole,
  /** A character's add up to its chances. `what` is the weapon or action of `by`, and `seen` counts the falls and deaths followed. */
  falls: list(
    object({
      who: z.string(),
      stage: idOrUnknown,
      by: idOrUnknown,
      cause: idOrUnknown,
      what: idOrUnknown,
      down: z.number(),
      dead: z.number(),
      seen: z.tuple([whole, whole]).readonly(),
    }),
  ),
  uses: list(object({ who: z.string(), what: z.string(), perTrial: z.number(), damage: z.number() })),
});

/** `item` is the one word of a list that it is about. */
export const unused = object({ path: z.string(), item: text, text: z.string() });

export const results = object({
  version: z.literal(1),
  ...about.unwrap().shape,
  cells: list(cell, 1),
  /** Two trials of the featured cell. If that cell is exact, they are picked from `among` sampled trials. */
  stories: object({ typical: transcript, worst: transcript, among: whole }).optional(),
  /** How dangerous the featured cell is for the first side, and the chance that makes it so. */
  grade: object({
    grade: z.enum(["trivial", "easy", "moderate", "hard", "deadly"]),
    reason: z.enum(["dies", "loses", "down"]).optional(),
  }).optional(),
  /** The thresholds that the scenario sets for that grade. */
  thresholds: byId(byId(z.number())).optional(),
  /** The featured cell as written, and then each style that differs. Of a run's shards, only the first has them. */
  styles: list(style).optional(),
  /** On request: the readings and assumptions that move the verdict, the largest effect first. */
  readings: list(z.custom<RuleEffect>((each) => Array.isArray((each as RuleEffect | null)?.moves))).optional(),
  /** Who fell to what in the featured cell, and who used what. Of a run's shards, only the first has it. */
  account: account.optional(),
  /** What the scenario's writer wrote, and had no effect in any cell. */
  unused: list(unused).optional(),
  /** The half-width asked for, and whether every chance got there before the cap on trials. */
  precision: object({ target: z.number().positive(), reached: z.boolean() }).optional(),
  /** Only this share (from 1) of `trials` was played. */
  shard: object({ index: whole.min(1), of: whole.min(1), trials: whole }).optional(),
  /** The run was interrupted: cells have fewer trials than were asked for, or none. */
  partial: flag,
});

/** The results of an analysis of one scenario: what all have in common, and then its own `shape`. */
export function analysisOf<const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) {
  const { version, precision, partial } = results.unwrap().shape;
  return object({ version, analysis: z.literal(name), ...about.unwrap().shape, precision, partial, ...shape });
}

/** Where the data first departs from the schema, and how. */
export function faultIn(schema: z.ZodType, data: unknown, ...path: readonly (string | number)[]): string | undefined {
  const issue = schema.safeParse(data).error?.issues[0];
  const place = issue && [...path, ...issue.path].map(String).join(".");
  return issue && `${place} is wrong (${issue.message.replace(/^Invalid input: /, "")})`;
}

/** Where the data first departs from the shape of results, and how. Parsing makes a copy, so it takes a cell at a time. */
export function shapeFault(data: object): string | undefined {
  const { cells } = data as { cells?: unknown };
  if (!Array.isArray(cells)) return faultIn(results, data);
  return cells.reduce<string | undefined>(
    (fault, each, position) => fault ?? faultIn(cell, each, "cells", position),
    faultIn(results, { ...data, cells: cells.slice(0, 1) }),
  );
}
