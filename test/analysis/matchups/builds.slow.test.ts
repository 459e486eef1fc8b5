import { expect, test } from "vitest";
import { matchups } from "../../../src/analysis/matchups/matchups.ts";
import { equilibriumOf } from "../../../src/analysis/matchups/pool.ts";
import { analysisReport } from "../../../src/report/analyses/analysis-report.ts";
import { scenarioOf } from "../../support/play.ts";
import { buildsOf } from "../search/landscapes.ts";
import { FACES, FACES_GAME, pointBuy, scoreOf, worstCase } from "./faces-game.ts";

const scenario = scenarioOf({ characters: { a: {}, b: {} } }, [FACES_GAME]);

test("an equilibrium is that of the textbook", () => {
  // Rock, paper, scissors, where paper wins double against rock: a quarter, a quarter and a half. The last is a dud.
  const payoffs = [
    [0, -2, 1, 1],
    [2, 0, -1, 1],
    [-1, 1, 0, 1],
    [-1, -1, -1, 0],
  ];
  const shares = equilibriumOf(payoffs.map((row) => row.map((payoff) => 0.5 + payoff / 4)));
  expect(shares).toEqual([0.25, 0.25, 0.5, 0].map((share) => expect.closeTo(share, 7)));
});

test.each([
  ["exact", 1e-6],
  ["sample", 0.03],
])("by %s, no build of the whole game beats the mix", async (method, slack) => {
  const results = await matchups(scenario, { ...pointBuy(8), method, trials: 1000 });
  const { builds } = results;
  expect([builds.count, builds.dominant]).toEqual([45, null]);
  expect(builds.mix.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 6);
  expect(worstCase(builds.mix, [...buildsOf(8, 3)])).toBeLessThanOrEqual(0.5 + slack);
  expect(builds.pairsPlayed).toBeLessThan((45 * 44) / 2);
  const report = analysisReport(JSON.parse(JSON.stringify(results)));
  expect(report.answer[0]).toMatch(/^No build (clearly )?dominates/);
  expect(report.csv["builds.csv"].rows).toHaveLength(builds.mix.length + builds.runnersUp.length);
});

test.each(["exact", "sample"])("by %s, a dominant build is named", async (method) => {
  const vary = Object.fromEntries(FACES.map((face) => [`characters.a.${face}`, "1..3"]));
  const { builds, beatsAll } = await matchups(scenario, { vary, method, trials: 1000 });
  expect(builds.mix).toMatchObject([{ character: builds.dominant, share: 1 }]);
  expect([Object.values(builds.mix[0].params), beatsAll]).toEqual([[3, 3, 3], [builds.dominant]]);
  const [{ params, score }] = builds.runnersUp;
  expect(score.estimate).toBeCloseTo(scoreOf(Object.values(params), [3, 3, 3]), 1);
});

test.each([
  [{ vary: { "characters.a.x": "1..3", "characters.b.x": "1..3" } }, "one character"],
  [{ vary: { "characters.a.x": "1..3" }, subjectTo: "characters.a.x == 2" }, "Only one build"],
  [{ vary: { "characters.a.count": "0..2" } }, "nobody in it"],
  [{ subjectTo: "1 > 0" }, "give --vary too"],
])("%j is refused", (options, message) => expect(matchups(scenario, options)).rejects.toThrow(message));
