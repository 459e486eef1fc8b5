import { expect, test } from "vitest";
import { legalGrid } from "../../../src/analysis/search/varied.ts";
import { Stream } from "../../../src/dice/stream.ts";

const upTo = (most) => Array.from({ length: most + 1 }, (_, at) => at);

function gridOf(ranges, subjectTo) {
  const axes = Object.entries(ranges).map(([path, values]) => {
    return { path, label: path, values, numbers: values.every(Number.isFinite) ? values : undefined };
  });
  return legalGrid(axes, { vary: ranges, subjectTo });
}

const RANGES = { a: upTo(9), b: [7, 0, 3, 12, 1], c: [0, 0.1, 0.2, 0.3, 2] };

test.each([
  ["a + b + c == 12", (a, b, c) => a + b + c === 12],
  ["2*a + 3*b <= 20 and c > 0", (a, b, c) => 2 * a + 3 * b <= 20 && c > 0],
  ["a * (a + 1) / 2 - b == 3 or not c < 2", (a, b, c) => (a * (a + 1)) / 2 - b === 3 || c >= 2],
  ["max(a, b) - min(a, b) <= 1", (a, b) => Math.abs(a - b) <= 1],
  ["a / b >= 2", (a, b) => b > 0 && a >= 2 * b],
  ["c + 0.2 == 0.3", (_a, _b, c) => c === 0.1],
  [["a != 3", "floor(a / 2) * 2 != a"], (a) => a !== 3 && a % 2 === 1],
])("%s keeps what a loop over every combination keeps, and every move is legal", (formula, holds) => {
  const isLegal = ([a, b, c]) => holds(RANGES.a[a], RANGES.b[b], RANGES.c[c]);
  const all = upTo(9).flatMap((a) => upTo(4).flatMap((b) => upTo(4).map((c) => [a, b, c])));
  const grid = gridOf(RANGES, formula);
  expect(grid.census.points).toEqual(all.filter(isLegal));

  const stream = new Stream(1);
  const space = grid.open((count) => stream.roll(count) - 1, 0);
  const legal = new Set(all.filter(isLegal).map(String));
  const moves = grid.census.points.flatMap((point) => [space.draw(), ...space.movesFrom(point)]);
  expect(moves.filter((move) => !legal.has(String(move)))).toEqual([]);
});

test("under a fixed sum a step is a trade, at the price of each path", () => {
  const even = gridOf({ a: upTo(6), b: upTo(6), c: upTo(6) }, "a + b + c == 6");
  expect(even.neighboursOf([0, 2, 4]).map((point) => point.join(""))).toEqual(["015", "033", "114", "123"]);
  const priced = gridOf({ a: upTo(12), b: upTo(12) }, "2*a + 3*b == 24");
  expect(priced.neighboursOf([6, 4])).toEqual([
    [3, 6],
    [9, 2],
  ]);
});

test("a few legal builds among billions of combinations are counted, not listed one by one", () => {
  const stats = [..."abcefghijk"];
  const grid = gridOf(Object.fromEntries(stats.map((id) => [id, upTo(20)])), `${stats.join(" + ")} == 4`);
  // 13 choose 4.
  expect([grid.census.count, grid.isListed]).toEqual([715, true]);
  expect(gridOf({ a: upTo(999), b: upTo(999), c: upTo(999) }, []).census.count).toBe(1e9);
});

test("a path that is yes or no is a truth", () => {
  expect(gridOf({ a: upTo(2), armed: [false, true] }, "a + 2 * armed == 2").census.count).toBe(2);
});

test.each([
  ["a + b", /--subject-to/],
  ["a + z == 3", /"z"/],
  ["a + b == 99", /No combination/],
  ["a > weapon", /weapon are not all numbers/],
  ["a + 1d6 > 3", /--subject-to/],
])("%s is refused", (formula, message) => {
  expect(() => gridOf({ a: upTo(3), b: upTo(3), weapon: ["axe", "bow"] }, formula)).toThrow(message);
});
