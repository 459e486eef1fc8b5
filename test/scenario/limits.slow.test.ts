import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grouped } from "../../src/common/text.ts";
import { LIMITS } from "../../src/scenario/limits.ts";
import { scenarioFrom } from "../../src/scenario/parse-scenario.ts";
import { DUEL, faultIn, game, read, refusalOf } from "./support.ts";

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const crowd = (count) => `characters:\n${lines(count, (at) => `  c${at}: {}`)}`;

test("the docs state every limit", () => {
  const page = readFileSync("docs/scenarios.md", "utf8")
    .split(/^## /m)
    .find((part) => part.startsWith("Limits"));
  const stated = [...page.matchAll(/\| ([\d,]+) +\|$/gm)].map(([, figure]) => figure);
  expect(stated.sort()).toEqual(Object.values(LIMITS).map(grouped).sort());
});

test("input right at a limit is read", () => {
  expect(read(crowd(1000)).cells[0].setup.characters).toHaveLength(1000);
  expect(read(`${DUEL}sweep: { rules.soak: 1..100, characters.thug.hea: 1..100 }`).cells).toHaveLength(10_000);
  expect(read(`${DUEL}seed: 9007199254740991`).seed).toBe(2 ** 53 - 1);
});

test.each([
  ["a huge file", `${DUEL}#${"x".repeat(1_000_000)}`, /1,000,000 bytes/],
  ["deep brackets", "[".repeat(900_000), /nested more than 32/],
  ["deep lists", "- ".repeat(400_000), /nested more than 32/],
  [
    "nesting through aliases",
    `a0: &a0 x\n${lines(50, (at) => `a${at + 1}: &a${at + 1} [*a${at}]`)}`,
    /nested more than 32/,
  ],
  [
    "an alias bomb",
    `a0: &a0 x\n${lines(25, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`)}`,
    /100,000 values/,
  ],
  ["an alias within its own anchor", "a: &a [*a]", /No anchor/],
  ["many aliases", `a: &a x\nb: [${"*a,".repeat(2001)}]`, /2,000 aliases/],
  ["many characters", crowd(1001), /1,001 characters/],
  ["many copies", "characters: { a: { count: 600 }, b: { count: 600 } }", /1,200 characters/],
  ["many stages", `${DUEL}stages: [${"fight,".repeat(101)}]`, /1 to 100 stages/],
  ["many entries", `${DUEL}weapons:\n${lines(501, (at) => `  w${at}: { atp: 1 }`)}`, /500 entries/],
  ["a long range", `${DUEL}sweep: { characters.thug.hea: 1..999999999 }`, /10,000 values/],
  ["many cells", `${DUEL}sweep: { rules.soak: 1..101, characters.thug.hea: 1..100 }`, /10,100 cells/],
  ["many large cells", `${crowd(100)}sweep: { rules.soak: 1..6000 }`, /500,000/],
  [
    "many changes in many cells",
    `${DUEL}sweep: { stages.0.maxRounds: 1..9000 }\nset:\n${lines(200, (at) => `- stages.0.name: s${at}`)}`,
    /5,000,000 values/,
  ],
  ["a long name", `${DUEL}name: ${"x".repeat(201)}`, /longer than 200/],
  ["a huge number", "characters: { a: { hea: 1e12 } }", /1,000,000,000/],
])("%s is refused", (_, text, message) => {
  expect(faultIn(text)).toMatch(message);
});

test("includes count towards the limits", () => {
  const chain = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`${at}.yaml`, `include: ${at + 1}.yaml`]));
  expect(faultIn("include: 0.yaml", { files: chain })).toMatch(/100 other files/);
  const big = `#${"x".repeat(600_000)}`;
  expect(faultIn("include: [a, b]", { files: { a: big, b: big } })).toMatch(/1,000,000 bytes/);
});

test("data that holds itself is refused", () => {
  const document = { characters: {} };
  document.characters.a = document;
  expect(refusalOf(() => scenarioFrom(document, { file: "data", rulesets: [game] }))).toMatch(/nested/);
});
