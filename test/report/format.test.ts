import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatEstimate, formatFigure, howOften } from "../../src/report/format.ts";
import { exact, NO_FIGURE, sampled } from "./made-results.ts";

describe("a sampled chance", () => {
  test.each([
    [0, 100_000, "under 0.004%"],
    [0, 1000, "under 0.4%"],
    [0, 10, "under 28%"],
    [100_000, 100_000, "over 99.996%"],
    [53, 100, "53% (43–62%)"],
    [53_120, 100_000, "53.1% (52.8–53.4%)"],
    [5_312_345, 10_000_000, "53.12% (53.09–53.15%)"],
    [1, 100_000, "0.001%† (0.0002–0.006%)"],
    [99_999, 100_000, "99.999%† (99.994–99.9998%)"],
  ])("%d of %d reads %s", (events, trials, text) => {
    expect(formatFigure(sampled(events, trials), "chance")).toBe(text);
  });

  test("never reads as impossible or certain", () => {
    const counts = fc
      .integer({ min: 1, max: 1e9 })
      .chain((n) => fc.tuple(fc.integer({ min: 0, max: n }), fc.constant(n)));
    fc.assert(
      fc.property(counts, ([events, trials]) => {
        expect(formatEstimate(sampled(events, trials), "chance")).not.toMatch(/(^| )(0|100)(\.0+)?%/);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("says in a sentence when it is rough", () => {
    expect(howOften(sampled(3, 100_000))).toBe("0.003% of the time (rough: 0.001–0.009%)");
    expect(howOften(sampled(0, 100_000))).toBe("under 0.004% of the time");
  });
});

test.each([
  [0, "0%"],
  [1, "100%"],
  [0.5, "50%"],
  [7 / 12, "58.33%"],
  [1 / 216, "0.46%"],
  [215 / 216, "99.54%"],
  [1 / 46_656, "1 in 47,000"],
  [1 / 999_000, "1 in 1 million"],
  [1.094e-11, "1 in 91 billion"],
  [4e-200, "1 in 2.5 × 10^199"],
  [1 - 1.094e-11, "over 99.9999%"],
])("the exact chance %d reads %s", (chance, text) => {
  expect(formatFigure(exact(chance), "chance")).toBe(text);
});

test.each([
  ["mean", [12.3456, 12.31, 12.38], "12.35 (12.31–12.38)"],
  ["mean", [1234.5, 1194, 1275], "1,230 (1,190–1,280)"],
  ["mean", [-0.04, -0.61, 0.53], "0.0 (−0.6 to 0.5)"],
  ["mean", [10.5, 10.5, 10.5], "10.5"],
  ["difference", [0.0231, 0.0198, 0.0264], "+2.3 points (+2.0 to +2.6)"],
  ["change", [-1.52, -1.83, -1.21], "−1.5 (−1.8 to −1.2)"],
])("a %s of %j reads %s", (kind, [estimate, low, high], text) => {
  expect(formatFigure({ estimate, low, high }, kind)).toBe(text);
});

test("a mean that never varied has no run of zeros, and is not sure of 0", () => {
  expect(formatFigure({ estimate: 0, low: 0, high: 0.000038, sd: 0 }, "mean")).toBe("under 0.00004");
  expect(formatEstimate({ estimate: 157, low: 156.994, high: 157, sd: 0 }, "mean")).toBe("157");
});

test("a figure of nothing is not a zero", () => {
  expect(formatFigure(NO_FIGURE, "time")).toBe("n/a");
  expect(formatFigure(undefined, "chance")).toBe("n/a");
});
