import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EnumeratingDice } from "../../src/dice/enumerating-dice.ts";
import { ScriptedDice } from "../../src/dice/scripted-dice.ts";
import { Stream } from "../../src/dice/stream.ts";
import { compileFormula, interpretFormula } from "../../src/formula/compile/compile.ts";
import { readDice, readFormula } from "../../src/formula/formula.ts";
import { parseRoll } from "../../src/formula/parse-roll.ts";
import { hasTightBounds } from "../../src/formula/pool/pool.ts";
import { everyThrow, expectDistribution, expectRelative } from "./brute-force.ts";

// Each modifier beside its own plain reading, which shares nothing with the source.
const DICE = { 3: [1, 2, 3], 4: [1, 2, 3, 4], "{-1,2,2,5}": [-1, 2, 2, 5] };
const REROLLS = { "": () => false, "ro<=1": (face) => face <= 1, ro2: (face) => face === 2 };
const EXPLOSIONS = {
  "": { on: () => false },
  "x>=3depth1": { on: (face) => face >= 3, depth: 1 },
  "x=2depth2": { on: (face) => face === 2, depth: 2 },
  "!!>=3depth2": { on: (face) => face >= 3, depth: 2, compounds: true },
  "!!p<=1depth1": { on: (face) => face <= 1, depth: 1, compounds: true, less: 1 },
};
const CLAMPS = { "": (face) => face, min2: (face) => Math.max(2, face), max2: (face) => Math.min(2, face) };
const SELECTIONS = {
  "": (dice) => dice,
  kh1: (dice) => dice.slice(-1),
  kh2: (dice) => dice.slice(-2),
  kl2: (dice) => dice.slice(0, 2),
  dl1: (dice) => dice.slice(1),
  dh1: (dice) => dice.slice(0, -1),
  dh1dl1: (dice) => dice.slice(1, -1),
};
const SCORES = {
  "": (value) => value,
  "cs>=3": (value) => (value >= 3 ? 1 : 0),
  "cs>=2df<2": (value) => (value >= 2 ? 1 : -1),
  odd: (value) => Math.abs(value % 2),
  "sf<=2": (value) => (value <= 2 ? -value : value),
};
const keyOf = (table) => fc.constantFrom(...Object.keys(table), ...("" in table ? [""] : []));

const pool = fc
  .tuple(fc.constantFrom(3, 3, 4, "(1d3)"), ...[DICE, REROLLS, EXPLOSIONS, CLAMPS, SELECTIONS, SCORES].map(keyOf))
  .map(([count, die, reroll, explosion, clamp, selection, score]) => {
    const faces = DICE[die];
    const { on, depth = 0, compounds, less = 0 } = EXPLOSIONS[explosion];
    const play = (roll) => {
      const rolls = (left, penalty) => {
        let face = faces[roll(faces.length) - 1];
        if (REROLLS[reroll](face)) face = faces[roll(faces.length) - 1];
        return [CLAMPS[clamp](face) - penalty, ...(on(face) && left > 0 ? rolls(left - 1, less) : [])];
      };
      const chains = Array.from({ length: count === "(1d3)" ? roll(3) : count }, () => rolls(depth, 0));
      const dice = compounds ? chains.map(total) : chains.flat();
      return total(SELECTIONS[selection](dice.sort((a, b) => a - b)).map(SCORES[score]));
    };
    const throws = (faces.length * (reroll ? 2 : 1) * (reroll ? 3 ** depth : depth + 1)) ** (count === 4 ? 4 : 3);
    return { text: `${count}d${die}${reroll}${explosion}${clamp}${selection}${score}`, play, throws };
  });

function total(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

test("the odds, throws and bounds of generated pools, against brute force", () => {
  const check = ({ text, play, throws }) => {
    fc.pre(throws <= 2000);
    const roll = parseRoll(text);
    const expected = everyThrow(play);
    expectDistribution(roll.distribution(), expected);
    expect(everyThrow((face) => roll.throwWith({ roll: face }))).toEqual(expected);
    const [min, max] = [Math.min(...expected.keys()), Math.max(...expected.keys())];
    const { tree } = readDice(text);
    if (tree.kind === "pool" && hasTightBounds(tree)) expect([roll.min, roll.max]).toEqual([min, max]);
    else expect(roll.min <= min && max <= roll.max).toBe(true);
  };
  fc.assert(fc.property(pool, check), { seed: 1, numRuns: 200 });
});

test("seeded throws of larger pools stay near their exact odds", () => {
  const THROWS = 2000;
  const stream = new Stream(1);
  const part = (...choices) => fc.constantFrom("", ...choices);
  const large = fc.tuple(
    fc.constantFrom("8d10", "6d6", "(2d4)d8", "5d{0,0,1,2,3,6}"),
    part("rr1", "rr<=1rr3", "ro>=5"),
    part("x>=6depth3", "!!", "!!p", "xo"),
    part("kh3", "kl2", "dh1dl1"),
    part("cs>=5", "cs>=4df<=1", "even"),
  );
  const check = (pieces) => {
    const roll = parseRoll(pieces.join(""));
    const totals = Array.from({ length: THROWS }, () => roll.throwWith(stream));
    const { values, chances } = roll.distribution();
    let atMost = 0;
    for (const [index, value] of values.slice(0, 100).entries()) {
      atMost += chances[index];
      // By the Dvoretzky-Kiefer-Wolfowitz inequality, a true pair differs by this less than once in 10,000.
      expect(Math.abs(totals.filter((each) => each <= value).length / THROWS - atMost)).toBeLessThan(0.05);
    }
  };
  fc.assert(fc.property(large, check), { seed: 1, numRuns: 30 });
});

test.each([
  ["1d1000rr<=400rr>990", 401, 990],
  ["1d1000ro<=400min7max900", 7, 900],
  ["1d1000x=500depth2cs>=500", 0, 3],
  ["2d1000!p>=500depth1sf>700", -3998, 2800],
])("%s, with too many faces for a table, has the bounds of its odds and throws", (notation, min, max) => {
  const roll = parseRoll(notation);
  const { values } = roll.distribution();
  expect([roll.min, roll.max, values[0], values.at(-1)]).toEqual([min, max, min, max]);
  const stream = new Stream(1);
  for (let each = 0; each < 100; each++) expect(values.includes(roll.throwWith(stream))).toBe(true);
});

test("the far ends of a large exploding pool", () => {
  const { values, chances } = parseRoll("20d10!cs>=8").distribution();
  expect([values[0], values.at(-1)]).toEqual([0, 220]);
  expectRelative(chances[0], 0.7 ** 20);
  expectRelative(chances.at(-1), (1e-10 * 0.3) ** 20);
});

function enumerated(play) {
  const dice = new EnumeratingDice();
  const chances = new Map();
  let paths = 0;
  do {
    const result = play(dice);
    chances.set(result, (chances.get(result) ?? 0) + dice.chance);
    paths++;
  } while (dice.nextPath());
  return { chances, paths };
}

describe("a pool whose numbers are names", () => {
  const language = { numbers: "whole", dice: true, names: [{ id: "skill" }, { id: "needs" }] };
  const compiled = (compile, text, ...values) =>
    compile(readFormula(text, language), { name: (index) => () => values[index], dice: (dice) => dice, owner: "x" });

  test.each([compileFormula, interpretFormula])("is one roll, with one path for each total", (compile) => {
    const { chances, paths } = enumerated(compiled(compile, "(skill - 1)d10cs>=needs", 4, 6));
    expect([paths, ...chances.values()]).toEqual([4, ...[1, 3, 3, 1].map((ways) => expect.closeTo(ways / 8, 12))]);
  });

  test("has no dice when its count is below 0, and keeps all when it has too few", () => {
    expect(compiled(compileFormula, "(skill)d6", -2)(new ScriptedDice([], undefined))).toBe(0);
    expect(compiled(compileFormula, "(skill)d6kh(needs)", 2, 3)(new ScriptedDice([4, 5], undefined))).toBe(9);
  });

  test("names its formula when it makes no dice", () => {
    const roll = (text, value) => () => compiled(compileFormula, text, value)(new EnumeratingDice());
    expect(roll("1d(skill)", 0)).toThrow('"1d(skill)" of x cannot be rolled: a die needs at least 1 side');
    expect(roll("(skill)d6", 1e6)).toThrow("10,000 dice");
  });
});

describe("a rule's own pool", () => {
  const rolled = (ask) => everyThrow((roll) => ask(new ScriptedDice([], { roll })));

  test.each([
    [(dice) => dice.successes(4, 6, 5), 5],
    [(dice) => dice.successes(3, 6, 4.5), 4],
    [(dice) => dice.successes(3, 6, 7), 1],
    [(dice) => dice.successes(3, 6, 0), 1],
    [(dice) => dice.successes(-1, 6, 5), 1],
    [(dice) => dice.sortedFaces(4, 6).join(), 126],
    [(dice) => dice.sortedFaces(0, 6).join(), 1],
  ])("is enumerated as it is rolled, with one path for each answer: %s", (ask, answers) => {
    const { chances, paths } = enumerated(ask);
    const expected = rolled(ask);
    expect([paths, expected.size]).toEqual([answers, answers]);
    for (const [answer, chance] of expected) expectRelative(chances.get(answer), chance);
  });

  test("plays a table's faces, and tells them to a replay", () => {
    const told = [];
    const dice = new ScriptedDice([2, 6, 5, 1, 10, 3], undefined, (each) => told.push(each));
    expect([dice.successes(3, 6, 5), dice.sortedFaces(3, 10)]).toEqual([2, [10, 3, 1]]);
    expect(told).toMatchObject([{ faces: [2, 6, 5], target: 5 }, { faces: [1, 10, 3] }]);
  });

  test("refuses part of a die", () => {
    expect(() => new EnumeratingDice().successes(2.5, 6, 5)).toThrow("2.5d6");
    expect(() => new ScriptedDice([], undefined).sortedFaces(2, 0)).toThrow("2d0");
  });
});
