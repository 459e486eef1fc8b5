import { z } from "zod";
import { analysisOf, axis, byId, flag, interval, list, method, object, plainRecord, whole } from "../results-schema.ts";

// The stored results of `matchups`. Their types are taken from here.

const ids = list(z.string());

/** Two characters, by id. The three chances add up to 1. */
const matchup = object({
  character: z.string(),
  opponent: z.string(),
  method,
  trials: whole,
  wins: interval,
  losses: interval,
  /** A draw or a timeout. */
  undecided: interval,
  /** The one that clearly wins more often than it loses, allowing for the number of pairs; `null` if neither does. */
  favourite: z.string().nullable(),
});

const build = object({
  /** Its id in `pairs` and `ranking`. */
  character: z.string(),
  params: plainRecord,
  /** How often it is played in the mix. */
  share: z.number(),
  /** Its chance to beat the mix, with a draw as half, on trials that had no part in finding it. */
  score: interval,
});

/** What was found among the legal builds of one character. */
const builds = object({
  /** That character's name. */
  of: z.string(),
  varied: list(axis),
  subjectTo: ids.optional(),
  /** How many are legal: at least so many, if `orMore`. */
  count: z.number(),
  orMore: flag,
  /** Whether every legal build met the mix. If not, they were searched by hill climbing. */
  allMetMix: z.boolean(),
  /** The builds worth playing, with the largest share first. */
  mix: list(build, 1),
  /** The best of the rest against the mix, the search's best answer first. */
  runnersUp: list(build),
  /** The mix's only build, if it has just one and no other was seen to beat it clearly. */
  dominant: z.string().nullable(),
  /** The pairs that met, and the trials that they played, in the search. */
  pairsPlayed: whole,
  trials: whole,
});

/** It is about the featured cell, which has these `params`. */
export const matchupsResults = analysisOf("matchups", {
  params: plainRecord,
  /** The stage that was played, and those of its options that were left out since they name someone. */
  arena: object({ stage: z.string(), dropped: ids }),
  /** The characters that fight as several copies, with their counts. */
  groups: byId(whole),
  /** Each pair once. */
  pairs: list(matchup),
  /** Each character's mean chance to win, over all its opponents, best first. */
  ranking: list(
    object({
      character: z.string(),
      estimate: z.number(),
      low: z.number(),
      high: z.number(),
      beats: ids,
      losesTo: ids,
    }),
  ),
  beatsAll: ids,
  losesToAll: ids,
  /** In each, every character beats the next, and the last beats the first. */
  cycles: list(ids),
  /** With `vary`. The standings are then of the builds in the mix and their runners-up. */
  builds: builds.optional(),
});

export interface Matchups extends z.infer<typeof matchupsResults> {}
export type Matchup = Matchups["pairs"][number];
export type Rank = Matchups["ranking"][number];
export type Builds = NonNullable<Matchups["builds"]>;
export type Build = Builds["mix"][number];
