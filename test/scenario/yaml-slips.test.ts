import { expect, test } from "vitest";
import { parseChange } from "../../src/scenario/change-scenario.ts";
import { DUEL, faultIn, read, refusalOf } from "./support.ts";

const swept = (list) => `${DUEL}sweep:\n  characters.kanuki.ki: ${list}`;

test.each([
  "[500, 1,248, 2,000]",
  "[500, 1,248]",
  "[1,248, 2,496]",
  "[500,1,248]",
  "[1,000]",
  "[1,248]",
  "[1,248, 1300]",
  "[500..1,500 by 500, 2000]",
  "[0,5, 1]",
])("%s is ambiguous, in a file and in a flag", (list) => {
  expect(faultIn(swept(list))).toMatch(/^s\.yaml:5:25: This list is ambiguous/);
  expect(refusalOf(() => parseChange(`ki=${list}`, "--vary"))).toMatch(/^--vary: This list is ambiguous/);
});

test.each([
  "[1,2,3]",
  "[100,200,300]",
  "[50,100]",
  "[1,10,100]",
  "[50,100, 150]",
  "[300,100,200]",
  "[1, 248]",
  "[3,1, 2]",
])("%s means what it says", (list) => {
  const { axes, warnings } = read(swept(list));
  expect([axes[0].values, warnings]).toEqual([JSON.parse(list), []]);
});

test.each([
  "characters:\n  Thug #1: { hea: 5 }",
  "characters:\n  Thug #1: { hea: 5 }\n  Thug #2: { hea: 6 }",
  "characters:\n  Thug #1:\n    hea: 5",
  "characters:\n  a: {}\n  Thug #1: soldier\n  b: {}",
  "characters:\n  - Thug #1: { hea: 5 }",
  "characters: { Thug #1: { hea: 5 } }",
  "characters:\n  a:\n    name: Thug #1",
  "characters:\n  a:\n    side: Thug #1",
])("%j needs quotes", (text) => {
  expect(faultIn(text)).toMatch(/The # in "Thug #1" starts a comment\. Put it in quotes/);
});

test("a plain comment is let be", () => {
  expect(read(`${DUEL}stages:\n  - fight #1: the ambush`).warnings).toEqual([]);
});
