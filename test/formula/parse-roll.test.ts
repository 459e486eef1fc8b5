import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/common/input-error.ts";
import { parseRoll } from "../../src/formula/parse-roll.ts";

function thrown(notation, ...faces) {
  const sides = [];
  const total = parseRoll(notation).throwWith({ roll: (die) => faces[sides.push(die) - 1] });
  expect(sides).toHaveLength(faces.length);
  return { total, sides };
}

describe("reading", () => {
  test.each([
    ["100+1d20", "100+1d20", 101, 120],
    ["1D20x2", "1d20*2", 2, 40],
    [" 2 d 6 X 3 ", "2d6*3", 6, 36],
    ["d%", "1d100", 1, 100],
    ["4Df", "4dF", -4, 4],
    ["dFx2", "1dF*2", -2, 2],
    ["4dFdl", "4dFdl1", -3, 3],
    ["4d6 KH 3", "4d6kh3", 3, 18],
    ["2d20kl", "2d20kl1", 1, 20],
    ["0d6", "0d6", 0, 0],
    ["1d6!", "1d6!", 1, 66],
    ["3d6!!depth2kh2", "3d6!!depth2kh2", 2, 36],
    ["1d6! = 3", "1d6! = 3", 0, 1],
    ["1d6! > 4", "1d6! > 4", 0, 1],
    ["1d6 !=3", "1d6 != 3", 0, 1],
    ["1d6==3", "1d6 = 3", 0, 1],
    ["1d6≥1", "1d6 >= 1", 1, 1],
    ["1d6≤0", "1d6 <= 0", 0, 0],
    ["1d6≠7", "1d6 != 7", 1, 1],
    ["1d6\u00a0−\u202f1–1", "1d6-1-1", -1, 4],
    ["1d6×4÷3", "1d6*4/3", 1, 8],
    ["（２Ｄ６＋１）＊\u3000２", "(2d6+1)*2", 6, 26],
    ["-(1d4+2)", "-(1d4+2)", -6, -3],
    ["+2", "2", 2, 2],
    ["2+3*4", "2+3*4", 14, 14],
    ["24/4/2", "24/4/2", 3, 3],
    ["-7/2", "-7/2", -4, -4],
    ["1+1 = 2", "1+1 = 2", 1, 1],
    ["0*-1", "0*-1", 0, 0],
    [-3, "-3", -3, -3],
    [-0, "0", 0, 0],
  ])("%s is %s, from %d to %d", (notation, text, min, max) => {
    expect(parseRoll(notation)).toMatchObject({ text, min, max });
    expect(parseRoll(text).text).toBe(text);
  });

  test("keeps its label", () => {
    expect(parseRoll("1d20", "Action Roll").label).toBe("Action Roll");
  });
});

describe("throwing", () => {
  test("rolls dice in reading order", () => {
    expect(thrown("2d6-1d4*d%", 5, 6, 2, 30)).toEqual({ total: -49, sides: [6, 6, 4, 100] });
  });

  test("finishes a die's explosions before the next die, and keeps them as one die", () => {
    expect(thrown("3d6!!kh2", 5, 6, 6, 1, 4).total).toBe(18);
  });

  test("rolls each of a group once, and keeps the best", () => {
    expect(thrown("{1d4, 1d6, 1d8}kh2", 4, 1, 7)).toEqual({ total: 11, sides: [4, 6, 8] });
  });

  test("lets the last die stand at the depth", () => {
    expect(thrown("1d6!depth2", 6, 6, 6).total).toBe(18);
  });

  test("is right when a total is small and the way to it is not", () => {
    expect(thrown("(1000d2-1500)*2000000", ...Array(1000).fill(2)).total).toBe(1e9);
  });
});

describe("refusing", () => {
  test("shows the place, the cause and the expression with a caret", () => {
    expect(() => parseRoll("1d8 plus 3")).toThrow(
      'Dice notation, character 5: expected an operator (+ - * /), a comparison or the end, but found "plus".\n' +
        "  1d8 plus 3\n" +
        "      ^",
    );
  });

  test.each([
    ["", 1, "found nothing"],
    ["1d", 3, "number of sides"],
    ["1d6+", 5, "a number or dice"],
    ["1d6 damage", 5, '"damage"'],
    ["d00", 2, '"d100"'],
    ["1 2d6", 3, "operator is missing"],
    ["1d6 d6", 5, "operator is missing"],
    ["2(1d6)", 2, "operator is missing"],
    ["1d6*1.5", 6, "whole"],
    ["1,000", 2, "no separators"],
    ["1d6²", 4, '"²"'],
    ["1d6\u001b[0m", 4, "U+001B"],
    ["(1d6", 1, "never closed"],
    ["1d6)", 4, 'no "("'],
    ["1d6!=3", 4, '"1d6 != 3" for "is not", or "1d6x=3"'],
    ["1d6!>4", 5, '"1d6!>=5" for 5 or more'],
    ["1d6! 3", 6, '"1d6!depth3" for an explosion depth of 3, or "1d6!+3"'],
    ["4d6kh3!", 7, '"4d6!!kh3"'],
    ["d1!", 3, "every time"],
    ["dF!", 3, "cannot explode"],
    ["4d6kh5", 4, "cannot keep 5"],
    ["4d6dl4", 4, "leaves nothing"],
    ["4d6dl1kh1", 7, "only one of"],
    ["1d6!!!", 6, "only one way"],
    ["1d6!>=1", 1, "every time"],
    ["1d6rr<=6", 1, "for ever"],
    ["1d6xodepth2", 6, "a depth already"],
    ["2d20khro1", 7, '"2d20ro=1kh1"'],
    ["5d10df=1", 5, "follows one"],
    ["5d10cs", 7, "the faces"],
    ["5d10cs>=(1d6)", 9, "can be rolled"],
    ["1d6min5max2", 1, "above its max"],
    ["d{1,}", 5, "a face"],
    ["(1d10000*2)d6", 1, "10,000 dice"],
    ["1d(1d4-1)", 3, "at least 1 side"],
    ["1.5d6", 1, "whole"],
    ["(-1)d6", 1, "below 0"],
    ["{1,1}cs>=({1,1}cs>=1)", 6, "one number or name"],
    ["2d10u", 5, "unique"],
    ["{1d6,1d6,1d6}kh4", 14, "from 1 to 3"],
    ["1d20 >= DC", 9, '"DC"'],
    ["1d6+1/2", 6, "is 0"],
    ["1d8 [1d10]", 5, "label"],
    ["1 < 1d6 < 4", 9, "chained"],
    ["1d6/0", 5, "is 0"],
    ["6/(1d4-1)", 3, "from 0 to 3"],
    [2.5, 2, "whole"],
    [Number.NaN, 1, '"NaN"'],
    ["1d100001", 3, "100,000 sides"],
    ["5000d6+5001d6", 8, "10,000 dice"],
    ["1d6!depth101", 10, "from 1 to 100"],
    ["1d6!depth0", 10, "from 1 to 100"],
    ["1000000001", 1, "1,000,000,000"],
    ["65536*65536", 6, "totals must stay"],
    ["-1000000000-1d2", 12, "totals must stay"],
  ])("%j at character %d", (notation, position, advice) => {
    expect(() => parseRoll(notation)).toThrow(`character ${position}:`);
    expect(() => parseRoll(notation)).toThrow(advice);
  });

  test("stops at the limits on length and nesting, and quotes only the part at fault", () => {
    expect(parseRoll(`${"1+".repeat(499)}10`).max).toBe(509);
    expect(() => parseRoll("1+".repeat(1e6))).toThrow(/^.*1,000 characters.*\n.{1,130}\n +\^$/);
    expect(parseRoll(`${"(".repeat(50)}1${")".repeat(50)}`).max).toBe(1);
    expect(() => parseRoll("(".repeat(51))).toThrow("50 deep");
  });

  test("any text gives a roll or an InputError", () => {
    const pieces = [
      ..."0123469dddDF%!+-*x/()<>=≠ .",
      ..."kh kl dh dl k ro rr cs df min max depth p s { } , [[ ]] abs( -L 1d6 1d6 2d4 2d4 99999".split(" "),
    ];
    const nearMiss = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 });
    let read = 0;
    const check = (text) => {
      let roll = parseRoll(0);
      try {
        roll = parseRoll(text);
        read++;
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^Dice notation, character \d+: \P{Cc}+\n\P{Cc}+\n +\^$/u);
      }
      expect(parseRoll(roll.text)).toMatchObject({ text: roll.text, min: roll.min, max: roll.max });
      let rolled = 0;
      const total = roll.throwWith({ roll: (sides) => sides - (rolled++ % sides) });
      expect(Number.isInteger(total) && total >= roll.min && total <= roll.max).toBe(true);
    };
    fc.assert(
      fc.property(
        fc.oneof(
          nearMiss,
          nearMiss.map((text) => `4d6${text.slice(0, 4)}`),
          fc.string({ unit: "binary" }),
        ),
        check,
      ),
      { seed: 1, numRuns: 2000 },
    );
    expect(read).toBeGreaterThan(100);
  });
});
