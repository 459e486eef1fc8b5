import type { Interval } from "../../stats/figure.ts";
import { shortlist } from "../search/climb.ts";
import type { Grid, Point } from "../search/grid.ts";
import { figuresOf, type Problem, SPANS } from "../search/problem.ts";
import { search } from "../search/search.ts";
import { type Duels, type Mix, SCORE, scoreIn } from "./duels.ts";
import { Pool } from "./pool.ts";

/** The trials for climbing to an answer to the mix: in a quick round, and in the thorough one that may be the last. */
const BUDGET = { quick: 20_000, listed: 100_000, unlisted: 600_000 };
/** A quick round adds so many builds, if they score at least so much against the mix. */
const NEWCOMERS = { count: 2, score: 0.515 };
const MOST_IN_POOL = 100;
/** The race for the best answer goes no longer than this, as it is only the answer's score that matters. */
const LONGEST_RACE = 4000;

export interface Equilibrium {
  readonly mix: Mix;
  /** The best answer found to the mix among the other builds, with its score on fresh trials. */
  readonly challenger?: { readonly build: Point; readonly score: Interval };
  /** Others that came near, best first. */
  readonly runnersUp: readonly Point[];
}

/**
 * The double oracle method (McMahan, Gordon and Blum, 2003): solve the game among a few builds, search all the rest for
 * the best answer to that mix, add it, and go on until no answer clearly scores over a half.
 */
export async function doubleOracle(
  grid: Grid,
  duels: Duels,
  { seed, cap, signal }: Pick<Problem<Point>, "seed" | "cap" | "signal">,
): Promise<Equilibrium> {
  const { points } = grid.census;
  const pool = new Pool(duels, cap, SPANS.free * cap);
  const problemOf = (mix: Mix, round: number, budget: number, all: readonly Point[] = []) => {
    const near = mix.flatMap(({ build }) => grid.neighboursOf(build));
    return {
      space: grid.open(budget, [...near, ...pool.builds, ...all]),
      measurer: duels.against(mix),
      goals: { target: { metric: SCORE, relation: "max" }, bounds: [] },
      kinds: new Map([[SCORE, "chance"]]),
      seed: seed + round,
      cap: Math.min(cap, LONGEST_RACE),
      signal,
    } as const satisfies Problem<Point>;
  };

  await pool.add([points[points.length >> 1]]);
  for (let round = 0; ; round++) {
    signal?.throwIfAborted();
    const hasRoom = pool.builds.length < MOST_IN_POOL;
    const quick = problemOf(pool.mix(), round, BUDGET.quick);
    const { leaders } = await shortlist(quick.space, quick);
    const newcomers = leaders.filter(
      ({ candidate, measured }) => !pool.has(candidate) && (scoreIn(measured) ?? 0) >= NEWCOMERS.score,
    );
    if (hasRoom && newcomers.length > 0) {
      await pool.add(newcomers.slice(0, NEWCOMERS.count).map(({ candidate }) => candidate));
      continue;
    }
    await pool.add(leaders.slice(0, hasRoom ? NEWCOMERS.count : 0).map(({ candidate }) => candidate));
    await pool.refine();

    const mix = pool.mix();
    const thorough = grid.isListed
      ? problemOf(mix, round, BUDGET.listed, points)
      : problemOf(mix, round, BUDGET.unlisted);
    const found = await search(thorough);
    signal?.throwIfAborted();
    const score = found && figuresOf(found.fresh, thorough)?.get(SCORE);
    const runnersUp = pool.runnersUp();
    if (!found || !score) return { mix, runnersUp };
    if (score.low > 0.5 + 1e-9) {
      const isNew = hasRoom && !pool.has(found.best);
      if (isNew) await pool.add([found.best]);
      if ((await pool.refine(found.best)) || isNew) continue;
    }
    return { mix, challenger: { build: found.best, score }, runnersUp };
  }
}
