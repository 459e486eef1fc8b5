import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ExactSum } from "../../src/stats/counter.ts";
import { significant } from "../../src/stats/figure.ts";
import { figureOf } from "../../src/stats/figure-of.ts";
import { studentFor, wilson, Z95 } from "../../src/stats/intervals.ts";
import { mergeTallies } from "../../src/stats/tally.ts";

const tally = (trials, values, counts, more = {}) => ({ trials, copies: 1, values, counts, ...more });

describe("a chance", () => {
  test("has Wilson's interval", () => {
    // Newcombe (1998), examples with 81 of 263 and 1 of 29.
    expect(wilson(81 / 263, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
    expect(wilson(1 / 29, 29)).toMatchObject({ low: expect.closeTo(0.0061, 4), high: expect.closeTo(0.1718, 4) });
  });

  test("never seen in 100,000 is under 0.004%, and flagged", () => {
    const figure = figureOf(tally(100_000, [], []), "chance", false);
    expect(figure).toEqual({
      estimate: 0,
      low: 0,
      high: expect.closeTo(3.8415 / 100_003.84, 8),
      events: 0,
      fewEvents: true,
    });
  });

  test("over copies takes the trials for n", () => {
    const { estimate, low } = figureOf(tally(263, [1], [243], { copies: 3 }), "chance", false);
    expect([estimate, low]).toEqual([expect.closeTo(81 / 263, 10), expect.closeTo(0.2553, 4)]);
  });

  test.each([
    [29, true],
    [30, undefined],
    [971, true],
  ])("with %i events in 1,000 has fewEvents %s", (events, flag) => {
    expect(figureOf(tally(1000, [1], [events]), "chance", false).fewEvents).toBe(flag);
  });

  test("of no copies is null", () => {
    expect(figureOf(tally(10, [], [], { copies: 0 }), "chance", false)).toEqual({
      estimate: null,
      low: null,
      high: null,
    });
  });
});

describe("a mean", () => {
  test.each([
    [1, 12.706],
    [2, 4.303],
    [9, 2.262],
    [30, 2.042],
    [200, 1.972],
    [1000, 1.962],
  ])("takes Student's t on %i degrees of freedom", (df, t) => {
    expect(studentFor(Z95, df)).toBeCloseTo(t, 3);
  });

  test("of symmetric values has Student's interval, with quantiles and a histogram", () => {
    const figure = figureOf(tally(100, [1, 2, 3], [25, 50, 25]), "mean", false);
    const half = 1.98422 * Math.sqrt(50 / 99 / 100);
    expect(figure).toMatchObject({ estimate: 2, low: expect.closeTo(2 - half, 5), high: expect.closeTo(2 + half, 5) });
    expect(figure.quantiles.map(({ estimate }) => estimate)).toEqual([1, 1, 2, 2, 3]);
    expect(figure.histogram).toEqual({ values: [1, 2, 3], shares: [0.25, 0.5, 0.25] });
  });

  test("that never varied still has room for what was not seen", () => {
    const { low, high } = figureOf(tally(100_000, [0], [100_000], { ceiling: 4 }), "mean", false);
    expect([low, high]).toEqual([0, expect.closeTo((4 * 3.8415) / 100_003.84, 7)]);
  });

  test("over copies that always agree is no surer than over one", () => {
    const clusters = { ss: String(25 * 4 + 50 * 16 + 25 * 36), sn: "800", nn: "400", trials: 100 };
    const twins = figureOf(tally(100, [1, 2, 3], [50, 100, 50], { copies: 2, clusters }), "mean", false);
    expect(twins.high).toBeCloseTo(figureOf(tally(100, [1, 2, 3], [25, 50, 25]), "mean", false).high, 10);
  });
});

describe("a time", () => {
  test("has a mean over the trials in which it happened, and survival over all", () => {
    const figure = figureOf(tally(10, [2, 5], [1, 3], { ceiling: 8 }), "time", false);
    expect(figure).toMatchObject({ estimate: 4.25, events: 4, fewEvents: true });
    expect(figure.survival).toMatchObject({ times: [0, 2, 5, 8], estimate: [1, 0.9, 0.6, 0.6] });
  });

  test("that never happened is null, with a flat curve", () => {
    expect(figureOf(tally(10, [], [], { ceiling: 8 }), "time", false)).toMatchObject({
      estimate: null,
      survival: { estimate: [1, 1] },
    });
  });

  test("keeps a tiny exact chance of surviving", () => {
    expect(figureOf(tally(1, [3], [1], { never: 1e-40 }), "time", true).survival.estimate).toEqual([1, 1e-40]);
  });
});

test("tallies merge by value", () => {
  expect(mergeTallies(tally(3, [1, 4], [2, 1]), tally(4, [0, 4], [3, 1]))).toEqual(tally(7, [0, 1, 4], [3, 2, 2]));
});

test("sums of products stay exact past 2^53", () => {
  const sum = new ExactSum();
  for (let i = 0; i < 3; i++) sum.addProduct(999_999_999, 999_999_999);
  sum.addProduct(1, 1);
  expect(String(sum)).toBe(String(3n * 999_999_999n ** 2n + 1n));
});

test("figures keep 12 significant digits", () => {
  fc.assert(
    fc.property(fc.double({ min: -1e15, max: 1e15, noNaN: true }), (value) => {
      const rounded = significant(value);
      expect(Number(rounded.toPrecision(12))).toBe(rounded);
      expect(Math.abs(rounded - value)).toBeLessThanOrEqual(5.01e-12 * Math.abs(value));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
