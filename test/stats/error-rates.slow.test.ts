import { expect, test } from "vitest";
import { compare } from "../../src/analysis/compare/compare.ts";
import { compareGames } from "../../src/analysis/compare/whole-game.ts";
import { run } from "../../src/analysis/run.ts";
import { race } from "../../src/analysis/search/race.ts";
import { runReport } from "../../src/report/run/report.ts";
import { ERROR_RATES } from "../../src/stats/decision.ts";
import { coinsOf } from "../analysis/search/landscapes.ts";
import { lottery } from "../analysis/toys.ts";

// Throwing dice away changes no chance, but gives each version luck of its own. So whatever is found here is false.
const SKIP = "characters.a.skip";
const SEEDS = 300;
const drawing = (seed, more = {}, skip = 0) => lottery({ odds: 400, skip }, { seed, trials: 400, ...more });

/** The share of seeds with a false claim is at most `rate`, give or take three standard errors. */
async function expectRate(rate, isFalse) {
  let falsehoods = 0;
  for (let seed = 1; seed <= SEEDS; seed++) if (await isFalse(seed)) falsehoods++;
  expect(falsehoods / SEEDS).toBeLessThanOrEqual(rate + 3 * Math.sqrt((rate * (1 - rate)) / SEEDS));
}

test("compare's verdicts over the cells of a sweep", () =>
  expectRate(ERROR_RATES.verdict, async (seed) => {
    const { cells } = await compare(drawing(seed, { sweep: { "characters.a.odds": [100, 400, 800] } }), {
      with: { [SKIP]: 1 },
    });
    return cells.some(({ differences }) =>
      Object.values(differences).some(({ verdict }) => /higher|lower/.test(verdict)),
    );
  }));

test("the scenarios of a folder that are said to move", () =>
  expectRate(ERROR_RATES.verdict, async (seed) => {
    const versions = [1, 2, 3, 4].map((skip) => ({
      file: `${skip}.yaml`,
      before: drawing(seed),
      after: drawing(seed, {}, skip),
    }));
    return (await compareGames("folder", versions, {})).scenarios.some(({ moved }) => moved);
  }));

test("a report's remark on what a sweep changed", () =>
  expectRate(ERROR_RATES.remark, async (seed) => {
    const { blocks } = runReport(await run(drawing(seed, { sweep: { [SKIP]: "0..4" } })));
    return !/no detectable difference\.$/.test(blocks.find(({ type }) => type === "list").items[0]);
  }));

test("a race that drops its best candidate", () =>
  expectRate(ERROR_RATES.race, async (seed) => {
    const chances = [0.505, ...Array(19).fill(0.5)];
    const problem = coinsOf(
      (at) => chances[at],
      seed,
      { target: { metric: "win", relation: "max" }, bounds: [] },
      2000,
    );
    const { finalists } = await race([...chances.keys()], problem, 200);
    return !finalists.some(({ candidate }) => candidate === 0);
  }));
