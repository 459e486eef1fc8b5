import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { referencePages } from "../../scripts/reference-pages.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";

it.each(Object.entries(referencePages()))("%s is up to date", (path, text) => {
  expect(readFileSync(path, "utf8"), "run: npm run generate").toBe(text);
});

it("the pages of rules name every reading, assumption and house rule", () => {
  const text = ["docs/rules.md", "docs/nanya.md"].map((path) => readFileSync(path, "utf8")).join("\n");
  const keys = BUILT_IN_RULESETS.flatMap(({ settings }) => Object.entries(settings))
    .filter(([, { basis }]) => basis !== "book")
    .map(([key]) => key);
  expect(keys.filter((key) => !text.includes(`\`${key}\``))).toEqual([]);
});
