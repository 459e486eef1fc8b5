import { z } from "zod";

const whole = z.number().int().nonnegative();
const bigWhole = z.string().regex(/^-?\d+$/);
const plainRecord = z.record(z.string(), z.unknown());
const named = z.object({ id: z.string(), name: z.string() });
const text = z.string().optional();

const tally = z.object({
  trials: whole,
  copies: whole,
  values: z.array(z.number().int()),
  counts: z.array(z.number().nonnegative()),
  scale: z.number().positive().optional(),
  ceiling: z.number().optional(),
  never: z.number().nonnegative().optional(),
  clusters: z.object({ ss: bigWhole, sn: bigWhole, nn: bigWhole, trials: whole }).optional(),
});

const cell = z.object({
  params: plainRecord,
  method: z.enum(["sample", "exact"]),
  trials: whole,
  ranges: z.array(z.tuple([whole, whole])),
  // The rest of a figure is derived again from its tally.
  metrics: z.record(z.string(), z.object({ estimate: z.number().nullable() })),
  tallies: z.record(z.string(), tally),
  worst: z.object({ trial: whole, badness: z.array(z.number()) }).optional(),
});

const transcript = z.object({
  trial: whole,
  lines: z.array(z.object({ kind: z.enum(["stage", "tick", "event", "note"]), text: z.string(), detail: text })),
});

const metric = z.object({
  id: z.string(),
  family: z.string(),
  kind: z.enum(["chance", "mean", "time"]),
  label: z.string(),
  unit: text,
  role: text,
  cause: text,
  character: text,
  side: text,
  stage: text,
  headline: z.literal(true).optional(),
});

const reliedOn = z.object({
  key: z.string(),
  basis: z.enum(["book", "reading", "assumed", "house"]),
  meaning: z.string(),
  page: text,
  values: z.array(z.unknown()),
  choices: z.array(z.string()).optional(),
});

const axis = z.object({
  path: z.string(),
  label: z.string(),
  unit: text,
  values: z.array(z.unknown()).min(1),
  numbers: z.array(z.number()).optional(),
});

/** The shape of `Results`. Keys that it does not name are allowed, so that a release can add some within one format. */
const results = z.object({
  name: z.string(),
  description: text,
  seed: z.number(),
  tool: z.object({ version: z.string() }),
  ruleset: z.object({ id: z.string(), title: z.string(), credit: text, plugin: z.literal(true).optional() }),
  scenario: plainRecord,
  axes: z.array(axis),
  featured: whole,
  sides: z.array(named),
  characters: z.array(named.extend({ side: z.string() })),
  stages: z.array(named.extend({ kind: z.string() })).min(1),
  metrics: z.array(metric),
  reliedOn: z.array(reliedOn),
  notes: z.array(z.string()),
  cells: z.array(cell).min(1),
  stories: z.object({ typical: transcript, worst: transcript, among: whole }).optional(),
  precision: z.object({ target: z.number().positive(), reached: z.boolean() }).optional(),
  shard: z.object({ index: whole.min(1), of: whole.min(1), trials: whole }).optional(),
  partial: z.literal(true).optional(),
});

/** Where the data first departs from the shape of results, and how. */
export function shapeFault(data: unknown): string | undefined {
  const issue = results.safeParse(data).error?.issues[0];
  return issue && `${issue.path.map(String).join(".")} is wrong (${issue.message.replace(/^Invalid input: /, "")})`;
}
