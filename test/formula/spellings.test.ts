import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { diceOdds } from "../../src/analysis/dice-odds.ts";
import { readDice } from "../../src/formula/formula.ts";
import cases from "./dice.json";

/** Worked out by hand. An exploding die is within 1 in 10,000 of one that has no depth. */
const RELATIVES = {
  "20d10!cs>=8": (20 * 0.3) / 0.9,
  "5d10cs>=8x=10": (5 * 0.3) / 0.9,
  "5d10x10cs>=8": (5 * 0.3) / 0.9,
  "6d10xo10": 6 * 5.5 * 1.1,
  "1d6x": 4.2,
  "1d6!depth1": (3.5 * 7) / 6,
  "1d6!p": 4,
  "5d6!!cs>=8": (5 * 5) / 36,
  "1d20rr<3": 11.5,
  "1d6rr2rr4rr6": 3,
  "1d6ro": 3.5 + 2.5 / 6,
  "10d20cs>10": 5,
  "10d20cs20": 0.5,
  "6d10cf<=2": 1.2,
  "10d6>=4f1": 10 / 3,
  "3d6even": 1.5,
  "3d6sf<3": 7.5,
  "4d10max8": 20.8,
  "4d10dh1dl1": 11,
  "2d20-H": 7.175,
  "2d20d": 13.825,
  "4dFcs=-1": 4 / 3,
  "abs(1dF.1)": 1 / 3,
  "4dc": 2,
  "8d6sd": 28,
  "1d(1d6)": 2.25,
  "[[1d4]]d6": 8.75,
  "(1d4-2)d6": (3.5 + 7) / 4,
  "{1d20, 10}kh+5": 17.75,
  "{1d6, 1d8}cs>=5": 1 / 3 + 1 / 2,
  "/r 1d8 [cold] # a ray": 4.5,
  "if(1d20 >= 11, 2d6, 0)": 3.5,
  "1d20 >= 5 and not 1d4 = 1": 0.6,
  "round(1d6*1.5)": 5.5,
  "floor(1d6/49*49)": 3.5,
  "mod(1d6, 4)": 1.5,
  "2d6 >= 7": 21 / 36,
  "1d20>=11": 0.5,
  "3d6x10": 105,
  "1d20>10": 0.5,
  "2d6 <= 6": 15 / 36,
  "1d6>1d6": 15 / 36,
  "1d(66)": 33.5,
  "{1d4,1d6,1d8}kh2": 8.625,
  "{1d6,1d6,1d6,1d6}dl1": cases.means["4d6d1"],
  "{1d6,1d6,1d6,1d6}kl3": 21 - cases.means["4d6d1"],
};

test.each(Object.entries({ ...cases.means, ...RELATIVES }))("%s has the mean %d", (notation, mean) => {
  const odds = diceOdds(notation);
  expect(Math.abs(odds.mean / mean - 1)).toBeLessThan(1e-4);
  expect(diceOdds(odds.expression)).toMatchObject({ expression: odds.expression, mean: odds.mean });
});

describe("a form that rollers read in two ways", () => {
  const said = (notation) => {
    try {
      return readDice(notation);
    } catch (error) {
      return error.reason;
    }
  };
  const others = [
    "5d10>= 8",
    "2d6=6",
    "/r 1d20>10",
    "d88",
    "10d2e2k3",
    "3d6e",
    "4d6x6",
    "1d6x - 1",
    "6d10x5=10",
    "5d10!k2",
    "4d6!dl1",
    "d666",
  ];
  const refused = ["1d20r<10", "d6r", "2d6ro>4", "2d6!!>4", "2d6!!3", "2d6!=5", "3d6>3f1"];

  test.each([...cases.twoWays, ...others, ...refused, "1d20cs>19+5"])("%s gets a spelling for each", (notation) => {
    const spellings = [...said(notation).matchAll(/(?:rite|, or) "([^"]+)"/g)].map(([, spelling]) =>
      diceOdds(spelling),
    );
    expect(spellings).toHaveLength(2);
    expect(spellings[0].distribution).not.toEqual(spellings[1].distribution);
  });

  test.each([
    ["1d6!ro1", "1d6ro=1!"],
    ["1d6min2!", "1d6!min2"],
    ["1d20min10ro1", "1d20ro=1min10"],
    ["4d6mi2", "4d6min2"],
    ["6d10t7", "6d10cs>=7"],
    ["3d6ie6", "3d6x=6"],
    ["10d2e2k3", "10d2x=2k3"],
  ])("%s is refused, and spelt as %s", (notation, spelling) => {
    expect(said(notation)).toContain(`Write "${spelling}"`);
    expect(() => readDice(spelling)).not.toThrow();
  });
});

test.each([
  ["4d6d1", "the total of 4 dice of 6 sides, dropping the lowest"],
  ["5d10cs>=6df=1", "how many of 5 dice of 10 sides show 6 or more, taking 1 off for each that shows 1"],
  ["1d20rr<3-1", "(one die of 20 sides, rerolling for as long as a die shows less than 3) minus 1"],
  ["1d6/2", "one die of 6 sides divided by 2, rounded down"],
  ["1d20+5 >= 15", "1 if (one die of 20 sides plus 5) is at least 15, and otherwise 0"],
])("%s is read as %s", (notation, meaning) => {
  expect(diceOdds(notation).meaning).toBe(meaning);
});

test("every example in the page's tables of dice and arithmetic is read", () => {
  const page = readFileSync("docs/formulas.md", "utf8");
  const tables = [/## Dice\n.*?\n###/s, /## Arithmetic.*?\n##/s].map((section) => section.exec(page)[0]).join("\n");
  const examples = [...tables.matchAll(/^\| (`.*?`) \|/gm)].flatMap(([, cell]) => cell.slice(1, -1).split("`, `"));
  expect(examples.length).toBeGreaterThan(60);
  // Alone, these are not whole numbers.
  const whole = examples.filter((example) => !["1.5", "5%"].includes(example));
  for (const example of whole) expect(() => readDice(example)).not.toThrow();
});
