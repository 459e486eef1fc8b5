import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import type { Sampler } from "../measure/sampler.ts";
import type { Grid, Point } from "../search/grid.ts";
import { hillClimb } from "../search/hill-climbing.ts";
import type { OpenSpace } from "../search/problem.ts";
import { type Problem, randomOf } from "../search/problem.ts";
import { confirmWinner, search } from "../search/search.ts";
import { type Duels, type Mix, SCORE, scoreIn } from "./duels.ts";
import { Pool } from "./pool.ts";

/** The trials for climbing to an answer to the mix: in a quick round, and in the thorough one that may be the last. */
const BUDGET = { quick: 20_000, listed: 100_000, unlisted: 600_000 };
/** A quick round adds so many builds, if they seem to beat the mix. */
const NEWCOMERS = 2;
const MOST_IN_POOL = 100;
/** The race for the best answer goes no longer than this, as it is only the answer's score that matters. */
const LONGEST_RACE = 4000;

interface Equilibrium {
  readonly mix: Mix;
  /** The best answer found to the mix among the other builds, with its score on fresh trials. */
  readonly challenger?: { readonly build: Point; readonly score: Interval };
  /** Others that came near, best first. */
  readonly runnersUp: readonly Point[];
}

/** An exact half may be summed to a hair over it. */
export function beatsMix(score: Interval | undefined): boolean {
  return score !== undefined && score.low > 0.5 + 1e-9;
}

/**
 * The double oracle method (McMahan, Gordon and Blum, 2003): solve the game among a few builds, search all the rest for
 * the best answer to that mix, add it, and go on until no answer clearly scores over a half.
 */
export async function doubleOracle(grid: Grid, duels: Duels, sampler: Sampler, cap: number): Promise<Equilibrium> {
  const { points } = grid.census;
  const { signal } = sampler.context;
  const random = randomOf(sampler.seed);
  const pool = new Pool(duels, sampler.reserve("search", cap));
  const spaceOf = (mix: Mix, budget: number, all: readonly Point[] = []): OpenSpace<Point> =>
    grid.open(random, budget, [...mix.flatMap(({ build }) => grid.neighboursOf(build)), ...pool.builds, ...all]);
  const problemOf = (mix: Mix): Problem<Point> => ({
    goals: { target: { metric: SCORE, relation: "max" }, bounds: [] },
    kinds: new Map([[SCORE, "chance"]]),
    sampler,
    cap: Math.min(cap, LONGEST_RACE),
    sampleOf: (build) => duels.sampleOf(build, mix),
  });

  await pool.add([points[points.length >> 1]]);
  for (;;) {
    signal?.throwIfAborted();
    const hasRoom = pool.builds.length < MOST_IN_POOL;
    const rough = pool.mix();
    const { leaders } = await hillClimb(spaceOf(rough, BUDGET.quick), problemOf(rough));
    const newcomers = leaders.filter(
      ({ candidate, measured }) => !pool.has(candidate) && beatsMix(scoreIn(measured, zFor(ERROR_RATES.hunch, 1))),
    );
    if (hasRoom && newcomers.length > 0) {
      await pool.add(newcomers.slice(0, NEWCOMERS).map(({ candidate }) => candidate));
      continue;
    }
    await pool.add(leaders.slice(0, hasRoom ? NEWCOMERS : 0).map(({ candidate }) => candidate));
    await pool.refine();

    const mix = pool.mix();
    const problem = problemOf(mix);
    const space = grid.isListed ? spaceOf(mix, BUDGET.listed, points) : spaceOf(mix, BUDGET.unlisted);
    const found = await search(space, problem);
    const confirmed = found && (await confirmWinner(found, problem, "confirm"));
    signal?.throwIfAborted();
    const score = confirmed && scoreIn(confirmed.fresh);
    const runnersUp = pool.runnersUp();
    if (!confirmed || !score) return { mix, runnersUp };
    const build = confirmed.winner.candidate;
    if (beatsMix(score)) {
      const isNew = hasRoom && !pool.has(build);
      if (isNew) await pool.add([build]);
      if ((await pool.refine(build)) || isNew) continue;
    }
    return { mix, challenger: { build, score }, runnersUp };
  }
}
