import { expect, test } from "vitest";
import { parseRoster } from "../../src/scenario/roster/roster.ts";
import { DUEL, faultIn, game, read } from "./support.ts";

const ROSTER = "name,hea\nZed,5d10x10\n";

test.each([
  ["a setting", `${DUEL}rules: { usualHea: 5d10x10 }`, {}],
  ["a sheet", "characters: { a: { side: x, hea: 5d10x10 }, b: { side: y } }\nstages: [fight]", {}],
  ["a variant", `${DUEL}variants: { one: {}, two: { rules.usualHea: 5d10x10 } }`, {}],
  ["a sweep", `${DUEL}sweep: { rules.usualHea: [1d6, 5d10x10] }`, {}],
  ["--set", DUEL, { set: ["rules.usualHea=5d10x10"] }],
  ["--set of a swept path", `${DUEL}sweep: { rules.usualHea: [1, 2] }`, { set: ["rules.usualHea=5d10x10"] }],
  ["a roster", `roster: r.csv\n${DUEL}`, { files: { "r.csv": ROSTER } }],
])("dice that rollers read in two ways are refused in %s", (_, source, options) => {
  expect(faultIn(source, options)).toMatch(/^\S+: .*"5d10\*10".*"5d10x=10"/);
});

test("an inline roll needs no quotes in YAML", () => {
  expect(read(`${DUEL}rules: { usualHea: [[1d20+5]] }`).document.rules.usualHea).toBe("1d20+5");
});

test("a form with no meaning here is refused with both", () => {
  expect(faultIn(`${DUEL}rules: { usualHea: 8d6r1 }`)).toMatch(/"8d6ro1".*"8d6rr1"/);
});

test.each([
  ["max(1d8!, 1d6!)", "max(1d8!, 1d6!)"],
  ["d{0,1,1}", "1d{0,1,1}"],
  ["3d6 [fire] + 1", "3d6+1"],
  ["/roll 4d6k3", "4d6kh3"],
  ["6d10cs>=6", "6d10cs>=6"],
])("--set and a roster take %s", (typed, standard) => {
  const set = read(DUEL, { set: [`rules.usualHea=${typed}`] });
  expect([set.document.rules.usualHea, set.warnings]).toEqual([standard, []]);
  const { characters } = parseRoster(`name,hea\nZed,"${typed}"\n`, { file: "r.csv", ruleset: game });
  expect(characters[0].hea).toBe(standard);
});

test("a date is refused, and other arithmetic is read", () => {
  expect(read(`${DUEL}rules: { usualHea: 30-10-10 }`).document.rules.usualHea).toBe("30-10-10");
  expect(faultIn(`${DUEL}rules: { usualHea: 2026-01-08 }`)).toMatch(/a date/);
});
