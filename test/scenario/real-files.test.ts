import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BUILT_IN_RULESETS as rulesets } from "../../src/rulesets/index.ts";
import { faultIn, read } from "./support.ts";

const sample = (name) => readFileSync(`test/fixtures/real-files/${name}`, "utf8");
const SAVED_AS = {
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big end first": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "accents apart from their letters": (text) => text.normalize("NFD"),
  "non-breaking spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "typographic signs": (text) => text.replace("*2", " × 2").replace("6-1", "6−1").replace("-5.5C", "–5.5 °C"),
  "a Markdown block": (text) => `\`\`\`\n${text}\`\`\`\n`,
};

function scenarioOf(file, source) {
  return file.endsWith(".csv")
    ? read(`roster: ${file}`, { rulesets, files: { [file]: source } })
    : read(source, { rulesets, file });
}

describe.each(["storm.yaml", "storm.json", "party.csv"])("%s", (file) => {
  test.each(Object.entries(SAVED_AS))("reads the same as %s", (_, save) => {
    const [saved, clean] = [save(sample(file)), sample(file)].map((source) => scenarioOf(file, source));
    expect(JSON.stringify(saved.document)).toBe(JSON.stringify(clean.document));
    expect(saved.warnings).toEqual([]);
  });

  test.each(["utf16le", "latin1"])("is refused in %s with no byte order mark, with how to save it", (encoding) => {
    expect(() => scenarioOf(file, Buffer.from(sample(file), encoding))).toThrow(/Save it as "?(CSV )?UTF-8/);
  });
});

test("the samples mean what they say", () => {
  const { cells } = scenarioOf("storm.yaml", sample("storm.yaml"));
  expect(cells[0].setup.characters[1]).toMatchObject({ id: "élodie", sheet: { hea: "100+1d20", def: "1d6-1" } });
  expect(cells[0].setup.stages[0].environment.temperature).toBe("-5.5C");
  expect(scenarioOf("storm.json", `// A note\n${sample("storm.json")}`).cells).toEqual(cells);
  const party = scenarioOf("party.csv", sample("party.csv")).cells[0].setup.characters;
  expect(party[1]).toMatchObject({ id: "mr-li", sheet: { techniques: [{ use: "arm-bar" }, { use: "side-snap" }] } });
});

test.each(["1,248", '"1 248"', "1'248", "1_248", "１２４８", "1248.0", "+1248", "1.248e3"])("%s is 1248", (typed) => {
  expect(read(`characters: { a: { ki: ${typed}, hea: 1 } }`).cells[0].setup.characters[0].sheet.ki).toBe(1248);
});

test.each([
  "characters: { a: { ki: 1.248 } }",
  "trials: 100.000",
  "rules: { soak: 1,5 }",
  "rules:\n  soak: 0,250",
  "environment: { temperature: 36,6C }",
])("%j is ambiguous", (text) => {
  expect(faultIn(text)).toMatch(/is ambiguous: the (dot|comma)/);
});

const sides = (one, other) => `characters: { a: { side: ${one} }, b: { side: ${other} } }`;

test.each([
  ["heroes", "heros"],
  ["party", "praty"],
  ["heroes", "Heroes."],
  ["heroes", "ｈｅｒｏｅｓ"],
])("the sides %s and %s are refused as a slip", (one, other) => {
  expect(faultIn(sides(one, other))).toMatch(/spelled nearly alike/);
});

test.each([
  ["heroes", "HEROES", 1],
  ["team a", "team b", 2],
  ["team-1", "team-2", 2],
  ["wave", "wave2", 2],
])("%s and %s are %i sides", (one, other, count) => {
  expect(read(sides(one, other)).cells[0].setup.sides).toHaveLength(count);
});

test.each([
  ["{ a: { side: party }, Bear: {}, Wolf: {} }", [expect.stringMatching(/Bear and Wolf have no side.*side: foes/)]],
  ["{ a: { side: party }, bear: { side: bear }, wolf: { side: wolf } }", []],
  ["{ a: { side: party }, bear: {}, wolf: { side: bear }, boar: {} }", []],
  ["{ a: {}, bear: {}, wolf: {} }", []],
])("foes who would fight each other for want of a side are named: %s", (characters, warnings) => {
  expect(read(`characters: ${characters}`).warnings).toEqual(warnings);
});
