import { expect, test } from "vitest";
import { diceOdds } from "../../src/analysis/dice-odds.ts";
import { InputError } from "../../src/common/input-error.ts";

test("gives every figure of a small roll", () => {
  expect(diceOdds("2D2 x 3")).toStrictEqual({
    expression: "2d2*3",
    meaning: "the total of 2 dice of 2 sides times 3",
    mean: 9,
    sd: 2.12132034356, // The square root of 4.5.
    min: 6,
    max: 12,
    quantiles: [
      { p: 0.05, value: 6 },
      { p: 0.25, value: 6 },
      { p: 0.5, value: 9 },
      { p: 0.75, value: 9 },
      { p: 0.95, value: 12 },
    ],
    distribution: [
      { value: 6, probability: 0.25, atLeast: 1 },
      { value: 9, probability: 0.5, atLeast: 0.75 },
      { value: 12, probability: 0.25, atLeast: 0.25 },
    ],
  });
});

test.each([20, 60, 100, 100_000])("the quantiles of a d%d fall on its exact fractions", (sides) => {
  const { quantiles } = diceOdds(`d${sides}`);
  expect(quantiles.map(({ value }) => value)).toEqual([1, 5, 10, 15, 19].map((step) => (step * sides) / 20));
});

test.each([
  ["4d6dl1", 12.2445987654], // 15869 / 1296
  ["2d20kh", 13.825],
  ["1d6 > 1d4", 0.583333333333], // 14 / 24
  ["1d6!depth1", 4.08333333333], // 3.5 * 7 / 6
  ["25dF", 0],
  ["7d6-7d6", 0],
  ["1d10000-5000", 0.5],
  ["1000d6", 3500],
  ["100d100 = 100", 1e-200],
])("the mean of %s is %d", (expression, mean) => {
  expect(diceOdds(expression).mean).toBe(mean);
});

test("a large constant does not disturb the spread", () => {
  expect(diceOdds("999999000+1d6").sd).toBe(1.70782512766); // The square root of 35 / 12.
  expect(diceOdds("7").sd).toBe(0);
});

test("the chance of at least a total keeps its digits in the far tail", () => {
  expect(diceOdds("100d100").distribution.slice(-2)).toEqual([
    { value: 9999, probability: 1e-198, atLeast: 1.01e-198 },
    { value: 10000, probability: 1e-200, atLeast: 1e-200 },
  ]);
});

test("the extremes are those that can come up, however rarely", () => {
  expect(diceOdds("1000d6")).toMatchObject({ min: 1000, max: 6000 });
  expect(diceOdds("1d6*2 = 3")).toMatchObject({ min: 0, max: 0 });
});

test("states the depth of explosions", () => {
  expect(diceOdds("1d6!").explosionDepth).toBe(10);
  expect(diceOdds("1d6!depth2+1d4!depth3").explosionDepth).toBe(3);
});

test("refuses bad notation", () => {
  expect(() => diceOdds("1d8 plus 3")).toThrow(InputError);
});
