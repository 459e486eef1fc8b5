import { expect, test } from "vitest";
import { legalGrid } from "../../../src/analysis/search/varied.ts";
import { tuneOnce } from "../../../src/analysis/tune/tune-once.ts";
import { buildsOf, coinsOf, LANDSCAPES, POINTS, STATS } from "./landscapes.ts";

const values = Array.from({ length: POINTS + 1 }, (_, at) => at);
const grid = legalGrid(
  STATS.map((path) => ({ path, label: path, values, numbers: values })),
  { vary: Object.fromEntries(STATS.map((path) => [path, values])), subjectTo: `${STATS.join(" + ")} == ${POINTS}` },
);
/** A sweep needs about so many trials of each build to tell 2 points. */
const CAP = 2000;
const SEEDS = Number(process.env.SEEDS ?? 20);

test.each(Object.keys(LANDSCAPES))(
  "on %s it comes within 2 points in 95 seeds of 100, on 1% of a sweep",
  async (name) => {
    const chanceOf = LANDSCAPES[name];
    const builds = [...buildsOf(POINTS, STATS.length)];
    const top = builds.reduce((most, build) => Math.max(most, chanceOf(build)), 0);
    expect(grid.census.count).toBe(builds.length);
    let [near, most, all] = [0, 0, 0];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const problem = coinsOf(chanceOf, seed, { target: { metric: "win", relation: "max" }, bounds: [] }, CAP);
      const { best, trials } = await tuneOnce(grid, (params) => ({ params }), problem, { file: "", isInTable: false });
      if (chanceOf(best.params) >= top - 0.02) near++;
      expect(trials).toBe(problem.played);
      [most, all] = [Math.max(most, trials), all + trials];
    }
    const good = builds.filter((build) => chanceOf(build) >= top - 0.02).length;
    console.log(
      `${name}: ${good} builds are within 2 points; found in ${near} seeds, on ${all / SEEDS} trials, at most ${most}`,
    );
    expect(near).toBeGreaterThanOrEqual(0.95 * SEEDS);
    expect(most).toBeLessThanOrEqual((builds.length * CAP) / 100);
  },
);
