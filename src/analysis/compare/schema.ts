// The stored results of `compare` and `history`. Their types are taken from here.
import { z } from "zod";
import { difference } from "../measure/schema.ts";
import {
  about,
  analysisOf,
  byId,
  cell,
  figure,
  flag,
  interval,
  list,
  object,
  plain,
  plainRecord,
  results,
  text,
  whole,
} from "../results-schema.ts";

const { params, method, given } = cell.unwrap().shape;
const { tool, name, axes, sides, characters, stages, metrics, warnings } = about.unwrap().shape;

/** How often each version's `given` held, if either has one: the original's, then the changed one's. */
export const givenOfBoth = z.tuple([given.unwrap().nullable(), given.unwrap().nullable()]).readonly().optional();

/** One value that differs. `null` stands for no value, and a whole part that came or went has its name as its value. */
export const changedValue = object({
  /** As `--set` takes it, or under `ruleset` for a part of a game file. */
  path: z.string(),
  /** In the game's words, such as "Attack tie" or "Kanuki, Health". */
  label: z.string(),
  from: plain,
  to: plain,
  /** In a folder, the scenarios in which it differs. */
  files: list(z.string()).optional(),
});

/** Its `axes` and `featured` are those of its own cells. */
export const comparison = analysisOf("compare", {
  against: z.discriminatedUnion("type", [
    z.object({ type: z.literal("changes"), changes: plainRecord }),
    /** Each other variant is a value of the axis `variant`. */
    z.object({ type: z.literal("variants"), first: z.string() }),
    z.object({ type: z.literal("scenario"), name, scenario: plainRecord }),
  ]),
  /** What differs in the featured cell. Results of earlier releases lack it. */
  changes: list(changedValue).optional(),
  /** What a reader must know about how the two were lined up. */
  cautions: list(z.string()),
  /** The characters that never have more than one copy. */
  singles: list(z.string()),
  cells: list(
    object({
      params,
      method,
      /** Each was played twice. 0 when exact. */
      trials: whole,
      given: givenOfBoth,
      /** For the metrics that have a value in both. */
      differences: byId(difference),
      original: byId(figure),
      changed: byId(figure),
    }),
    1,
  ),
});

/** One figure of one cell in two versions. `estimate` is after minus before, and `moved` says that luck is ruled out. */
export const move = object({
  params,
  metric: z.string(),
  kind: z.enum(["chance", "mean", "time"]),
  before: z.number(),
  after: z.number(),
  estimate: z.number(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  moved: z.boolean(),
});

/** The names that a report needs to word a scenario's figures. `headlines` are the ids of those that say most. */
export const legend = object({ axes, sides, characters, stages, metrics, headlines: list(z.string()) });

export const scenarioMoves = object({
  file: z.string(),
  name,
  status: z.enum(["compared", "new", "removed", "not compared"]),
  /** Why it was not compared. */
  problem: text,
  moved: z.boolean(),
  /** The one or two figures that tell its move best, or its first headline figure if nothing moved. */
  telling: list(move),
  /** Every headline figure, and every other that moved. */
  figures: list(move).optional(),
  /** For each cell. 0 when exact. */
  trials: whole.optional(),
  legend: legend.optional(),
});

/** What the results of several scenarios have in common. `plugin` says that a plugin's code played a part. */
export const ofFolder = { version: results.unwrap().shape.version, tool, name, warnings, plugin: flag, partial: flag };

export const gameComparison = object({
  ...ofFolder,
  analysis: z.literal("compare"),
  changes: list(changedValue),
  /** Those that moved come first, the largest move first. */
  scenarios: list(scenarioMoves),
});

export const history = object({
  ...ofFolder,
  analysis: z.literal("history"),
  /** Oldest first. Changes that are not committed come last, with an empty `id`. */
  commits: list(object({ id: z.string(), date: z.string(), subject: z.string() })),
  /** How many different versions were played. */
  played: whole,
  scenarios: list(
    object({
      file: z.string(),
      name,
      /** One for each commit that touched it, set against the last before it that could be played. */
      versions: list(
        object({
          ...scenarioMoves.unwrap().shape,
          commit: z.string(),
          changes: list(changedValue),
          headlines: byId(interval),
        }),
      ),
    }),
  ),
});
