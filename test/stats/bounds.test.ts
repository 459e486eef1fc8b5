import { describe, expect, test } from "vitest";
import { check } from "../../src/analysis/check/check.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { run } from "../../src/analysis/run.ts";
import { formatFigure } from "../../src/report/format.ts";
import { figureOf, limitRanks } from "../../src/stats/figure-of.ts";
import { coin } from "../support/coin.ts";
import { scenarioOf } from "../support/play.ts";

/** Wilson's upper limit for an event that was never seen. */
const unseen = (trials) => 3.841459 / (trials + 3.841459);
const FIGHTER = { hea: "20+1d6", str: 4, def: 1, sta: 3 };

describe("bounds", () => {
  test("of rounds, times and Health follow the scenario, over all its fights and in each", async () => {
    const stages = [
      { fight: { name: "one", maxRounds: 40 } },
      { wait: { rounds: 5 } },
      { fight: { name: "two", maxRounds: 7 } },
    ];
    const scenario = scenarioOf({ trials: 5, rules: { deathAt: -10 }, characters: { a: FIGHTER, b: FIGHTER }, stages });
    const [{ tallies, metrics }] = (await run(scenario)).cells;
    expect(tallies).toMatchObject({
      rounds: { ceiling: 47 },
      "two/rounds": { ceiling: 7 },
      "roundsToDown.a": { ceiling: 52 },
      "hea.a": { floor: -9, ceiling: 26 },
      "deaths.a": { ceiling: 1 },
    });
    expect(metrics["roundsToDown.a"].survival.times.at(-1)).toBeLessThan(52);
  });

  test("leave room for an unseen trial at each", () => {
    const { low, high } = figureOf(
      { trials: 1000, copies: 1, values: [10], counts: [1000], floor: 8, ceiling: 600 },
      "mean",
    );
    expect([low, high]).toEqual([expect.closeTo(10 - 2 * unseen(1000), 6), expect.closeTo(10 + 590 * unseen(1000), 5)]);
  });

  test("that the trials broke are not believed", () => {
    const tally = { trials: 100, copies: 1, values: [2, 30], counts: [50, 50] };
    expect(figureOf({ ...tally, floor: 20, ceiling: 25 }, "mean")).toEqual(figureOf(tally, "mean"));
  });

  test("reach a paired difference and both of its figures", async () => {
    const scenario = scenarioOf({
      trials: 400,
      characters: { a: FIGHTER, b: FIGHTER },
      stages: [{ fight: { maxRounds: 500 } }],
    });
    const [{ differences, original }] = (await compare(scenario, { with: { "characters.a.hea": "1d6+20" } })).cells;
    expect(differences.rounds.estimate).toBe(0);
    expect(differences.rounds.high).toBeCloseTo(500 * unseen(400), 0);
    expect(original.rounds.high - original.rounds.estimate).toBeGreaterThan(4.5);
    expect(original.rounds.estimate - original.rounds.low).toBeLessThan(0.5);
  });

  test("do not cost a lopsided figure its digits", () => {
    expect(formatFigure({ estimate: 4.13, low: 4.02, high: 6.31 }, "mean")).toBe("4.1 (4.0–6.3)");
  });
});

describe("a baseline", () => {
  test("with no bounds, and rare large values, is no reason to fail a run that saw none", async () => {
    const rare = coin({ odds: 1, sides: 2000, prize: 1000 }, { trials: 1000 });
    const baseline = await run(rare, { method: "exact" });
    const runs = await Promise.all([1, 2, 3, 4].map((seed) => check(rare, { baseline, seed })));
    const won = runs.map(({ checks }) => checks.find(({ metric }) => metric === "won.a"));
    expect(won.map(({ estimate }) => estimate)).toContain(-0.5);
    expect(won.map(({ verdict }) => verdict)).not.toContain("fail");
  });

  test("still shows a move far smaller than an unseen timeout could make", async () => {
    const duel = (hea) => scenarioOf({ trials: 1000, characters: { a: { ...FIGHTER, hea }, b: { ...FIGHTER, hea } } });
    const { checks } = await check(duel(30), { baseline: await run(duel(20)) });
    const rounds = checks.find(({ metric }) => metric === "rounds");
    // At the error rate of a check, an unseen trial may have a chance of over 1.5%, and so be worth 9 rounds.
    expect([rounds.verdict, rounds.estimate < 5]).toEqual(["fail", true]);
  });
});

describe("a quantile's limits", () => {
  // The medians' are the sign test's, as tabled. 0.95^71 is over 0.025, and 0.95^72 is under it.
  test.each([
    [5, 0.5, [0, 6]],
    [6, 0.5, [1, 6]],
    [20, 0.5, [6, 15]],
    [100, 0.5, [40, 61]],
    [1000, 0.5, [469, 532]],
    [71, 0.05, [0, 9]],
    [72, 0.05, [1, 9]],
  ])("among %i readings at %d are at the ranks %j", (n, p, ranks) => {
    expect(limitRanks(n, p)).toEqual(ranks);
  });

  test("are open where the readings are too few", () => {
    const values = Array.from({ length: 20 }, (_, i) => i + 1);
    const { quantiles } = figureOf({ trials: 20, copies: 1, values, counts: values.map(() => 1) }, "mean");
    expect([quantiles[0], quantiles[2], quantiles[4]]).toEqual([
      { p: 0.05, estimate: 1, low: null, high: 4 },
      { p: 0.5, estimate: 10, low: 6, high: 15 },
      { p: 0.95, estimate: 19, low: 17, high: null },
    ]);
  });
});
