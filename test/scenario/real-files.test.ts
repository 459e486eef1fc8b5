import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BUILT_IN_RULESETS as rulesets } from "../../src/rulesets/index.ts";
import { faultIn, read } from "./support.ts";

const sample = (name) => readFileSync(`test/fixtures/real-files/${name}`, "utf8");
const SAVED_AS = {
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big end first": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a BOM": (text) => Buffer.from(text, "utf16le"),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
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
});

test("the samples mean what they say", () => {
  const { cells } = scenarioOf("storm.yaml", sample("storm.yaml"));
  expect(cells[0].setup.characters[1]).toMatchObject({ id: "élodie", sheet: { hea: "100+1d20", def: "1d6-1" } });
  expect(cells[0].setup.stages[0].environment.temperature).toBe("-5.5C");
  expect(scenarioOf("storm.json", `// A note\n${sample("storm.json")}`).cells).toEqual(cells);
  const party = scenarioOf("party.csv", sample("party.csv")).cells[0].setup.characters;
  expect(party[1]).toMatchObject({ id: "mr-li", sheet: { techniques: [{ use: "arm-bar" }, { use: "side-snap" }] } });
});

test("Windows-1252 has marks that Latin-1 lacks", () => {
  const bytes = Buffer.from("characters: { O\x92Neil: { hea: 9\x961d4 } }", "latin1");
  expect(read(bytes).cells[0].setup.characters[0]).toMatchObject({ name: "O’Neil", sheet: { hea: "9-1d4" } });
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

test.each([
  ["heroes", "heros", 1],
  ["heroes", "Heroes.", 1],
  ["heroes", "ｈｅｒｏｅｓ", 1],
  ["heroes", "HEROES", 0],
  ["team a", "team b", 0],
  ["wave", "wave2", 0],
])("the sides %s and %s give %i warnings", (one, other, count) => {
  expect(read(`characters: { a: { side: ${one} }, b: { side: ${other} } }`).warnings).toHaveLength(count);
});
