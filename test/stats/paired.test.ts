import { describe, expect, test } from "vitest";
import { decide } from "../../src/stats/decision.ts";
import { mergePairTallies, PairCounter } from "../../src/stats/pair-tally.ts";
import { armOf, exactDifference, pairedDifference, tango } from "../../src/stats/paired.ts";

/** The chance of each count of successes, where it is not negligible. */
function binomial(trials, chance) {
  if (chance === 0) return [[0, 1]];
  const counts = [];
  let log = trials * Math.log1p(-chance);
  for (let count = 0; count <= trials; count++) {
    if (log > -18) counts.push([count, Math.exp(log)]);
    log += Math.log(((trials - count) / (count + 1)) * (chance / (1 - chance)));
  }
  return counts;
}

function tallyOf(rows, copies = [1, 1]) {
  const counter = new PairCounter();
  for (const row of rows) counter.add(...row);
  return counter.toTally(rows.length, copies, 1);
}

describe("Tango's interval", () => {
  test("with no differing trial is ±z² / (n + z²)", () => {
    const { estimate, low, high } = tango(0, 0, 1000);
    expect(estimate).toBe(0);
    expect(high).toBeCloseTo(3.841459 / 1003.841459, 8);
    expect(low).toBeCloseTo(-high, 12);
  });

  test("leaves out 0 just when McNemar's test rejects", () => {
    // 9 / sqrt(21) = 1.964, and 8 / sqrt(20) = 1.79.
    expect(tango(15, 6, 200).low).toBeGreaterThan(0);
    expect(tango(14, 6, 200).low).toBeLessThan(0);
  });

  test("stays within -1 and 1", () => {
    expect(tango(5, 0, 5).high).toBe(1);
    expect(tango(0, 5, 5).low).toBe(-1);
  });

  test.each([1, 3, 500].flatMap((differing) => [1, 0.75, 0.5].map((upShare) => [differing, upShare])))(
    "covers the truth about 19 times in 20 or more, summed over every outcome, with %i differing trials expected and a share of %d going up",
    (differing, upShare) => {
      const trials = 10_000;
      const truth = (differing / trials) * (2 * upShare - 1);
      let coverage = 0;
      for (const [count, chance] of binomial(trials, differing / trials)) {
        for (const [down, share] of binomial(count, 1 - upShare)) {
          const { low, high } = tango(count - down, down, trials);
          if (low <= truth && truth <= high) coverage += chance * share;
        }
      }
      expect(coverage).toBeGreaterThan(0.945);
    },
  );
});

describe("a paired mean", () => {
  test("takes the trial as its unit, and each arm over its own copies", () => {
    // One copy gives 1, 2, 3 and 6; two copies give means of 2, 3, 4 and 7.
    const pair = tallyOf(
      [
        [1, 1, 4, 2],
        [2, 1, 6, 2],
        [3, 1, 8, 2],
        [6, 1, 14, 2],
      ],
      [1, 2],
    );
    expect(armOf(pair, 1, "mean").estimate).toBe(4);
    expect(pairedDifference(pair, "mean")).toMatchObject({ estimate: 1, varianceSaved: 1 });
    expect(pairedDifference(pair, "mean").low).toBeLessThan(1);
  });

  test("of times is the difference of the two conditional means, and none if one never happened", () => {
    const rows = [
      [4, 1, 0, 0],
      [8, 1, 9, 1],
      [0, 0, 11, 1],
    ];
    expect(pairedDifference(tallyOf(rows), "time").estimate).toBe(10 - 6);
    expect(pairedDifference(tallyOf(rows.slice(0, 1)), "time")).toBeUndefined();
    expect(mergePairTallies(tallyOf(rows.slice(0, 1)), tallyOf(rows.slice(1)))).toEqual(tallyOf(rows));
  });
});

test("an exact difference drops rounding noise, but not a tiny effect on a tiny chance", () => {
  expect(exactDifference(0.1 + 0.2, 0.3)).toBe(0);
  expect(exactDifference(0.5, 0.5 + 1e-9)).toBe(1e-9);
  expect(exactDifference(1e-20, 3e-20)).toBe(2e-20);
  expect(exactDifference(0, 0)).toBe(0);
});

test("Holm's method steps down, and stops at the first score that fails", () => {
  // Of three tests, the largest must pass 2.394, the next 2.241 and the last 1.960.
  expect(decide([2, -2.4, 2.3], 0.05)).toEqual([true, true, true]);
  expect(decide([2, -2.4, 2.2], 0.05)).toEqual([false, true, false]);
  expect(decide([2.3, 2.3, 2.3], 0.05)).toEqual([false, false, false]);
});
