import { expect, test } from "vitest";
import { valueAt } from "../../src/scenario/change-scenario.ts";
import { scenarioFrom } from "../../src/scenario/parse-scenario.ts";
import { faultIn, game, read } from "./support.ts";

const CAST = `characters:
  Ann: { side: Heroes, hea: 10 }
  Bo: { side: Heroes, hea: 20 }
  rat: { hea: 5 }
`;
const healthIn = ({ cells }) => cells.map(({ setup }) => setup.characters.map(({ sheet }) => sheet.hea));

test("a path to a side sets each of its members, and nobody else", () => {
  expect(healthIn(read(CAST, { set: ["sides.Heroes.hp=30"] }))).toEqual([[30, 30, 5]]);
  expect(healthIn(read(CAST, { set: ["sides.heroes={hea: 7}", "sides.rat.hea=1"] }))).toEqual([[7, 7, 1]]);
});

test("a character that gave its name to a side is still one character", () => {
  const source = "characters: { ann: { hea: 1 }, bo: { side: ann, hea: 2 }, rat: { hea: 3 } }";
  expect(healthIn(read(source, { set: ["characters.ann.hea=9"] }))).toEqual([[9, 2, 3]]);
  expect(healthIn(read(source, { set: ["sides.ann.hea=9"] }))).toEqual([[9, 9, 3]]);
});

test("the later of a side's path and a member's wins, over a sweep too", () => {
  expect(healthIn(read(CAST, { set: ["characters.bo.hea=1", "sides.heroes.hea=2"] }))).toEqual([[2, 2, 5]]);
  const swept = read(`${CAST}sweep: { sides.heroes.hea: [40, 50] }`, { set: ["characters.bo.hea=1"] });
  const expected = [
    [40, 1, 5],
    [50, 1, 5],
  ];
  expect(healthIn(swept)).toEqual(expected);
  expect(swept.axes[0]).toMatchObject({ path: "sides.heroes.hea", label: "Health (all of Heroes)" });
  expect(healthIn(scenarioFrom(swept.document, { file: "again", rulesets: [game] }))).toEqual(expected);
});

test("it reaches one whom a variant adds to the side", () => {
  const source = `${CAST}variants: { few: {}, more: { characters.cy: { side: heroes, hea: 3 } } }`;
  expect(healthIn(read(source, { set: ["sides.heroes.hea=8"] }))).toEqual([
    [8, 8, 5],
    [8, 8, 5, 8],
  ]);
});

test("undoing a member's sweep is refused", () => {
  const fault = faultIn(`${CAST}sweep: { characters.bo.hea: [1, 2] }`, { set: ["sides.heroes.hea=8"] });
  expect(fault).toContain("the sweep of characters.bo.hea would have no effect");
});

test("a side has a value only where its members agree, and a sweep features that", () => {
  const scenario = read(`${CAST}sweep: { sides.heroes.ki: [5, 0] }`);
  expect(scenario.featured).toBe(1);
  expect(["ki", "hea"].map((key) => valueAt(scenario, scenario.cells[0], `sides.heroes.${key}`))).toEqual([
    5,
    undefined,
  ]);
});

test.each([
  ["characters.heroes.hea=1", 'write "sides.heroes.hea"'],
  ["sides.ann.hea=1", 'Did you mean "characters.ann.hea"?'],
  ["sides.heros.hea=1", 'Did you mean "heroes"?'],
  ["sides=1", "name a side and a key"],
  ["sides.heroes.techniques.0=prophet", "ann's list is empty"],
])("%s is refused", (change, advice) => {
  expect(faultIn(CAST, { set: [change] })).toContain(advice);
});
