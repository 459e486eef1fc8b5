import fc from "fast-check";
import { expect, test } from "vitest";
import { binned, trimmed } from "../../src/report/charts/histogram.ts";
import { spread } from "../../src/report/words.ts";

const even = (values) => ({ values, shares: values.map(() => 1 / values.length) });

test("bins follow the values' own step, so an even spread stays even", () => {
  const { bins, step } = binned(even(Array.from({ length: 100 }, (_, i) => 3 * i)), 30);
  expect(step).toBe(3);
  expect(bins).toHaveLength(20);
  expect(bins[1]).toMatchObject({ first: 15, last: 27 });
  for (const { share } of bins) expect(share).toBeCloseTo(0.05, 12);
});

test.each([
  [1, 100],
  [6, 105],
  [0, 99],
  [1, 10_000],
])("a fair die from %d to %d fills equal bins from end to end", (first, last) => {
  const { bins } = binned(trimmed(even(Array.from({ length: last - first + 1 }, (_, i) => first + i))), 70);
  expect([bins[0].first, bins.at(-1).last]).toEqual([first, last]);
  for (const { share } of bins) expect(share).toBeCloseTo(1 / bins.length, 12);
});

test("the higher of two d100 rises to its last bin", () => {
  const values = Array.from({ length: 100 }, (_, i) => 1 + i);
  const { bins } = binned(trimmed({ values, shares: values.map((value) => (2 * value - 1) / 1e4) }), 40);
  expect(bins.at(-1)).toMatchObject({ first: 96, last: 100, share: expect.closeTo(1 - 0.95 ** 2, 12) });
});

test("no bin names a value beyond the ends", () => {
  const { bins } = binned(even(Array.from({ length: 97 }, (_, i) => 3 + i)), 30);
  expect([bins[0], bins.at(-1)]).toMatchObject([
    { first: 3, last: 7 },
    { first: 98, last: 99 },
  ]);
});

test("tenths are binned as tenths", () => {
  expect(binned(even([288.7, 288.8, 289]), 10).bins.map(({ first }) => first)).toEqual([288.7, 288.8, 288.9, 289]);
});

test("each value falls in its own bin, and there are never too many", () => {
  const values = fc.uniqueArray(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 1 });
  fc.assert(
    fc.property(values, fc.integer({ min: 3, max: 60 }), (unsorted, most) => {
      const sorted = unsorted.toSorted((a, b) => a - b);
      const { bins } = binned(even(sorted), most);
      expect(bins.length).toBeLessThanOrEqual(most);
      for (const { first, last, share } of bins) {
        expect(share * sorted.length).toBeCloseTo(sorted.filter((value) => value >= first && value <= last).length);
      }
    }),
    { seed: 1 },
  );
});

test("a spread keeps the ends and the one asked for, in order", () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 12 }), fc.integer({ min: 1, max: 80 }), fc.nat(), (most, length, pick) => {
      const kept = spread([...Array(length).keys()], most, pick % length);
      expect(kept).toHaveLength(Math.min(most, length));
      expect(kept).toEqual(expect.arrayContaining([0, pick % length, length - 1]));
      expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
