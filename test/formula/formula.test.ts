import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ScriptedDice } from "../../src/dice/scripted-dice.ts";
import { Captures, conditionCode, valueCode } from "../../src/formula/compile/code.ts";
import { compileFormula, compileOverValues, interpretFormula } from "../../src/formula/compile/compile.ts";
import { boundsGiven } from "../../src/formula/expression.ts";
import { FormulaError, readFormula } from "../../src/formula/formula.ts";

const VALUES = {
  rounds: 12,
  round: 3,
  zero: 0,
  missing: Number.NaN,
  "hea.goro": 15,
  "hea.street": 1,
  "hea.street-thug": 40,
  "hea.rat": 9,
  "hea.rat-2": 4,
  "hea.五郎𠮷": 7,
  "2nd/hea": 5,
  a: 8,
  b: 2,
  "a-b": 100,
};
const TRUTHS = { "win.party": 1, "ford/drowned.street-thug": 0, "not-yet": 1 };
const names = [
  ...Object.keys(VALUES).map((id) => ({ id })),
  ...Object.keys(TRUTHS).map((id) => ({ id, type: "truth" })),
];
const values = [...Object.values(VALUES), ...Object.values(TRUTHS)];

/** By generated code and by closures, which must agree. */
function worked(text, language = {}, options = {}) {
  const formula = readFormula(text, { names, ...language });
  const plain = interpretFormula(formula, { ...options, name: (index) => () => values[index] })();
  expect(compileOverValues(formula, options)(values)).toBe(plain);
  return plain;
}

describe("a formula over names", () => {
  test.each([
    ["rounds > 11 and hea.goro < 20", 1],
    ["rounds > 12 or not win.party", 0],
    ["not rounds > 12 AND win.party", 1],
    ["win.party or win.party and false", 1],
    ["ford/drowned.street-thug + win.party", 1],
    ["not not-yet", 0],
    ["hea.street-thug-hea.goro", 25],
    ["hea.street-thug/rounds*3", 10],
    ["rounds-1", 11],
    ["hea.rat-2", 4],
    ["hea.rat - 2", 7],
    ["hea.五郎𠮷*2nd/hea", 35],
    ['"a-b" + a - b', 106],
    ["hea.goro / b", 7.5],
    ["5% * 200 + .5", 10.5],
    ["7% * (a + 92) == 7", 1],
    ["floor(29% * (a + 92))", 29],
    ["round(round / b) + round(-round / b) * 10", -18],
    ["min(a, b, 3) + max(a, b) + abs(b - a) + ceil(a / 3) + mod(-a, 3)", 20],
    ["IF(AND(a > 1, b <> 2), 1, 2)", 2],
    ["if(zero = 0, 0, a / zero)", 0],
    ["missing > 0 or missing <= 0 or missing != 0", 0],
    ["zero * -1", 0],
  ])("%s is %d", (text, value) => {
    expect(worked(text)).toBe(value);
  });

  test.each([
    ["hea.goro / b", 7],
    ["ceil(hea.goro / b)", 8],
    ["floor(hea.goro * 1.5)", 22],
    ["hea.goro < hea.street-thug * 50%", 1],
  ])("among whole numbers, %s is %d", (text, value) => {
    expect(worked(text, { numbers: "whole" })).toBe(value);
  });

  test("knows whether it is a truth", () => {
    const types = ["win.party", "a > b", "if(win.party, a > 1, false)", "win.party + 0", "if(win.party, a, true)"];
    expect(types.map((text) => readFormula(text, { names }).type)).toEqual([
      ...Array(3).fill("truth"),
      ...Array(2).fill("number"),
    ]);
  });

  test.each([
    ["a - 2 * b", -9, 3],
    ["abs(a - 3) + mod(floor(a), 3)", 0, 4],
    ["a + b == 12", 0, 0],
    ["a + b == 7", 0, 1],
    ["a + b <= 10 and not a < 1", 1, 1],
    ["a / (b - 2) > 100", 0, 1],
  ])("with every name from 1 to 5, %s is from %d to %d", (text, min, max) => {
    expect(boundsGiven(readFormula(text, { names }).tree, () => ({ min: 1, max: 5 }))).toMatchObject({ min, max });
  });

  test("knows where each name stands", () => {
    const text = 'hea.五郎𠮷 > "a-b" - hea.五郎𠮷';
    const { uses } = readFormula(text, { names });
    expect(uses.map(({ start, end }) => text.slice(start, end))).toEqual(["hea.五郎𠮷", "a-b", "hea.五郎𠮷"]);
    expect(uses.map(({ index }) => values[index])).toEqual([7, 100, 7]);
  });

  test.each([
    ["ronds > 1", {}, 1, 'Did you mean "rounds"?'],
    ["1 + hea.gorro", {}, 5, 'Did you mean "hea.goro"?'],
    ["hea.street-tug", {}, 1, 'Did you mean "hea.street-thug"?'],
    ["hea.rat-3", {}, 1, 'spaces in: "hea.rat - 3"'],
    ["a-b", {}, 1, "spaces in a - b"],
    ["damage > 1", {}, 1, 'no name "damage"'],
    ["constructor", {}, 1, "no name"],
    ["constructor(1)", {}, 1, "no function"],
    ["flor(a)", {}, 1, 'Did you mean "floor"?'],
    ["min(a)", {}, 1, "2 values or more, not 1"],
    ["win.party and rounds", {}, 15, '"rounds > 0"'],
    ["rounds", { want: "truth" }, 1, "yes or no"],
    ["win.party and", {}, 14, "found nothing"],
    ["a b", {}, 3, '"and", "or"'],
    ["a + 1d6", {}, 5, "no dice"],
    ["a / (2 - 2)", {}, 5, "is 0"],
    ["a * 1.5", { numbers: "whole" }, 6, "whole number"],
    ["a / b < 0.5", { numbers: "whole" }, 3, "rounds down"],
    [`${"not ".repeat(51)}true`, {}, 201, "50 deep"],
    [`${"abs(".repeat(51)}`, {}, 204, "50 deep"],
  ])("%s is refused", (text, language, position, advice) => {
    const read = () => readFormula(text, { names, ...language });
    expect(read).toThrow(`Formula, character ${position}:`);
    expect(read).toThrow(advice);
  });

  test("a division by 0 or an overflow names its formula", () => {
    const over = (text, numbers) => () =>
      compileOverValues(readFormula(text, { names, numbers }), { owner: "x" })(values);
    expect(over("a / zero")).toThrow('The formula "a / zero" of x divides by 0.');
    expect(over("a * 999999999 > 0", "whole")).toThrow("goes beyond");
    expect(over("a + 999999999", "whole")).toThrow("goes beyond");
    expect(worked("a / zero", {}, { divisionByZero: "NaN" })).toBeNaN();
  });

  test("any text is refused or gives the same by code as by closures, and none of it reaches the code", () => {
    const pieces = [..."ab12-+*/(),<=\"'; ", " and ", " or ", "not ", "min(", "if(", "round(", "win.party", "5%", "!="];
    let read = 0;
    const check = (text) => {
      let formula = readFormula("0");
      try {
        formula = readFormula(text, { names });
      } catch (error) {
        expect(error).toBeInstanceOf(FormulaError);
        return;
      }
      read++;
      worked(text, {}, { divisionByZero: "NaN" });
      const code = valueCode(formula, { captures: new Captures(), name: String });
      expect(code).toMatch(/^(?:true|false|[-+<>=?:$(),.\de ])+$/);
    };
    fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 7 }), check), {
      seed: 1,
      numRuns: 2500,
    });
    expect(read).toBeGreaterThan(50);
  });
});

describe("a formula with dice", () => {
  const language = {
    numbers: "whole",
    dice: true,
    names: [{ id: "level" }, { id: "damage", isDice: true }, { id: "bonusFor", takes: 1 }],
  };
  const getters = [() => 3, (dice) => dice.roll(8), (_, level) => 10 * level];

  test.each([
    ["damage + damage + level", [8, 1], 12],
    ["bonusFor(level / 2) + 2d6", [1, 2], 13],
    ["if(1d20 + level >= 10, damage, 1d4)", [7, 5], 5],
    ["level > 3 and 1d6 > 1", [], 0],
    ["ceil(1d6 / 2 + level)", [3], 5],
  ])("%s with %j is %d", (text, faces, value) => {
    for (const compile of [compileFormula, interpretFormula]) {
      const dice = new ScriptedDice(faces, undefined);
      const evaluate = compile(readFormula(text, language), {
        name: (index) => getters[index],
        dice: (given) => given,
      });
      expect([evaluate(dice), dice.used]).toEqual([value, faces.length]);
    }
  });

  const rules = { ...language, names: [{ id: "hp" }, { id: "full" }, { id: "def" }, { id: "odds", isWhole: false }] };

  test.each([
    ["1/2 * hp", '"floor(1/2 * hp)"'],
    ["hp * (1 - def / 100)", '"floor(def / 100)"'],
    ["hp / full * 100 < 50", '"floor(hp / full)"'],
    ["hp / (3 / 2)", "round at the end"],
    ["hp / full <= 1/2", '"hp * 2 <= full"'],
    ["hp < 3/4", "is 0"],
    ["5d10>=def", '"5d10cs>=def"'],
    ["(hp)d6>4", '"(hp)d6 > 4"'],
    ["1d100 <= 30%", 'Write "30"'],
    ["1d100 + def <= 0.3", 'Write "30"'],
    ["d% <= odds", '"round(odds * 100)"'],
    ["hp < 50%", "50% of what"],
    ["hp < 100%", "100% of what"],
    ["floor(hp - 10%)", "10% of what"],
    ["100%", "100% of what"],
    ["min(hp, 1,000)", "no separators"],
    ["min(hp,2,500)", "no separators"],
    ["floor(max(1, hp * 1,5))", "no separators"],
    ["hp < 1.000", '"1000"'],
    ["1d20 >= DF", 'Did you mean "def"?'],
  ])("%s would not mean what it seems to, and is refused", (text, advice) => {
    expect(() => readFormula(text, rules)).toThrow(advice);
  });

  test.each([
    ["hp / 2", 4],
    ["hp * 3 / 2", 13],
    ["floor(1/2 * hp)", 4],
    ["floor(hp / 2) * 3", 12],
    ["(hp > 1) * (hp / 2)", 4],
    ["hp <= full / 2", 1],
    ["1 + hp / 2 >= 3 + def / 2", 1],
    ["hp < full * 50%", 1],
    ["floor(full * (1 + 10%))", 22],
    ["max(0,100-hp) + if(hp>1,1,100)", 92],
    ["{hp, full, def}kl2", 14],
  ])("%s is %d", (text, value) => {
    expect(compileOverValues(readFormula(text, rules))([9, 20, 5])).toBe(value);
  });

  test("can be spliced into a larger function", () => {
    const options = { captures: new Captures(), dice: "dice", name: () => "level" };
    const hits = conditionCode(readFormula("1d20 + level >= 15", language), options);
    const damage = valueCode(readFormula("2d6 * level", language), options);
    const attack = options.captures.evaluate(`(dice, level) => { if (${hits}) return ${damage}; return 0; }`);
    expect(attack(new ScriptedDice([13, 2, 3], undefined), 2)).toBe(10);
    expect(attack(new ScriptedDice([12], undefined), 2)).toBe(0);
  });
});
