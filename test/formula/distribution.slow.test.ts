import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseRoll } from "../../src/formula/parse-roll.ts";
import { everyThrow, expectDistribution, expectRelative } from "./brute-force.ts";

function chanceOf(notation, value) {
  const { values, chances } = parseRoll(notation).distribution();
  return chances[values.indexOf(value)];
}

// Each generated expression carries its own plain reading of the rules, which shares nothing with the source.
const KEEP = {
  kh: (dice, n) => dice.slice(-n),
  kl: (dice, n) => dice.slice(0, n),
  dh: (dice, n) => dice.slice(0, dice.length - n),
  dl: (dice, n) => dice.slice(n),
};
const APPLY = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b + 0,
  "/": (a, b) => Math.floor(a / b) + 0,
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  "=": (a, b) => Number(a === b),
  "!=": (a, b) => Number(a !== b),
};

const pool = fc
  .tuple(
    fc.integer({ min: 1, max: 5 }),
    fc.constantFrom(1, 2, 3, 4, 6, "F"),
    fc.constantFrom(0, 0, 1, 2),
    fc.constantFrom("", "", ...Object.keys(KEEP)),
    fc.nat(4),
  )
  .map(([count, kind, wanted, rule, pick]) => {
    const sides = kind === "F" ? 3 : kind;
    const depth = kind === "F" || kind === 1 ? 0 : wanted;
    const n = (pick % count) + (rule.startsWith("k") ? 1 : 0);
    const die = (roll, left) => {
      const face = roll(sides);
      return face === sides && left > 0 ? face + die(roll, left - 1) : face;
    };
    const play = (roll) => {
      const dice = Array.from({ length: count }, () => die(roll, depth) - (kind === "F" ? 2 : 0)).sort((a, b) => a - b);
      return (rule ? KEEP[rule](dice, n) : dice).reduce((a, b) => a + b, 0);
    };
    const text = `${count}d${kind}${depth ? `!${rule && "!"}depth${depth}` : ""}${rule && rule + n}`;
    return { text, play, throws: (sides * (depth + 1)) ** count };
  });
const number = fc.constantFrom(-3, -1, 0, 1, 2, 5, 150).map((n) => ({ text: `${n}`, play: () => n, throws: 1 }));
const joined = (operand) =>
  fc.tuple(operand, fc.constantFrom(..."+-*/+-*/", ...Object.keys(APPLY)), operand).map(([left, operator, right]) => ({
    text: `(${left.text} ${operator} ${right.text})`,
    play: (roll) => APPLY[operator](left.play(roll), right.play(roll)),
    throws: left.throws * right.throws,
  }));
const term = fc.oneof(pool, number);
const expression = fc.oneof(pool, joined(term), joined(fc.oneof(term, joined(term))));

describe("against brute force", () => {
  test("the distribution, the throws and the bounds of generated expressions", () => {
    const check = ({ text, play, throws }) => {
      fc.pre(throws <= 2000);
      let roll = parseRoll(0);
      try {
        roll = parseRoll(text);
      } catch (error) {
        expect(error.message).toMatch(/divisor|"\/" rounds down/);
        fc.pre(false);
      }
      const expected = everyThrow(play);
      expectDistribution(roll.distribution(), expected);
      expect(everyThrow((face) => roll.throwWith({ roll: face }))).toEqual(expected);

      const [min, max] = [Math.min(...expected.keys()), Math.max(...expected.keys())];
      if (/ !?= /.test(text)) expect(roll.min <= min && max <= roll.max).toBe(true);
      else expect([roll.min, roll.max]).toEqual([min, max]);
    };
    fc.assert(fc.property(expression, check), { seed: 1, numRuns: 400 });
  });
});

describe("large rolls", () => {
  test("every total of 100d100, against a count of the ways in whole numbers", () => {
    let ways = [1n];
    for (let die = 0; die < 100; die++) {
      let window = 0n;
      ways = Array.from({ length: ways.length + 99 }, (_, index) => {
        window += (ways[index] ?? 0n) - (ways[index - 100] ?? 0n);
        return window;
      });
    }
    const expected = new Map(ways.map((count, index) => [100 + index, Number(count) / 1e200]));
    expectDistribution(parseRoll("100d100").distribution(), expected);
  });

  test("the ends of 20d6kh10", () => {
    expectRelative(chanceOf("20d6kh10", 10), 6 ** -20);
    expectRelative(chanceOf("20d6kh10", 11), 20 * 6 ** -20);
    // Ten or more sixes: C(20, k) for k from 10 up, with five faces for each other die.
    const choices = [184756, 167960, 125970, 77520, 38760, 15504, 4845, 1140, 190, 20, 1];
    const ways = choices.reduce((sum, choice, extra) => sum + choice * 5 ** (10 - extra), 0);
    expectRelative(chanceOf("20d6kh10", 60), ways / 6 ** 20);
  });

  test.each([
    ["100d100 > 100", 0, 1e-200],
    ["100d100 >= 9999", 1, 101e-200],
    ["50d100-50d100", -4950, 1e-200],
    ["100d100kl50", 5000, 1e-200],
    ["990d2kh1", 1, 2 ** -990],
    ["10d10!", 1100, 1e-110],
    ["1d2000/1d2000", 0, 1999 / 4000],
    ["1d1000*100000+1d6", 700_003, 1 / 6000],
  ])("%s gives %d with chance %d", (notation, value, chance) => {
    expectRelative(chanceOf(notation, value), chance);
  });

  test("totals too rare for floating point are left out", () => {
    const { values, chances } = parseRoll("1000d6").distribution();
    expect(values[0] + values.at(-1)).toBe(7000);
    expect(Math.min(...chances)).toBeGreaterThanOrEqual(1e-300);
    expectRelative(
      chances.reduce((a, b) => a + b),
      1,
    );
  });

  test.each([
    ["10000d100000", "250,000 different totals"],
    ["1d100000*10+1d10", "250,000 different totals"],
    ["1d100000*10000-1d3", "250,000 different totals"],
    ["1d100000+1d100000", "400,000,000 steps"],
  ])("the odds of %s are refused, though it can be thrown", (notation, limit) => {
    const roll = parseRoll(notation);
    expect(() => roll.distribution()).toThrow(limit);
    expect(roll.throwWith({ roll: () => 2 })).toBeGreaterThan(roll.min);
  });

  test("a distribution is worked out once", () => {
    const roll = parseRoll("3d6");
    expect(roll.distribution()).toBe(roll.distribution());
  });
});
