import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { aboutOf } from "../../src/analysis/about.ts";
import { runContextOf } from "../../src/analysis/options.ts";
import { run, runWith } from "../../src/analysis/run.ts";
import { formulaInWords, formulaOf, topicsOf } from "../../src/workbench/answer/clauses.ts";
import { openFiles } from "../../src/workbench/state/open.ts";
import { checkText } from "../../src/workbench/text/check.ts";
import { addQuestion, removeQuestion } from "../../src/workbench/text/edits/sections.ts";
import { setParams } from "../../src/workbench/text/edits/values.ts";
import { refine } from "../../src/workbench/work/odds.ts";
import { attempt, edited, set, tabOn } from "./support.ts";

const BRAWL = `characters:
  Old Zoë: { preset: vagabond, side: Heroes }
  Goro: { preset: vagabond, side: Heroes }
  Thug 2: { preset: street-thug, side: Thugs, count: 2 }
`;

it("makes a chance of every test of every metric in the menus, and can put each back into words", () => {
  const { present } = checkText(`${BRAWL}stages: [{ fight: { name: 1st bout } }, fight]\n`);
  const topics = topicsOf(aboutOf(present, 1), ["thug-2"]);
  const formulas = topics.flatMap(({ id, tests }) =>
    tests.map((test) => formulaOf([{ metric: id, test: test.id, amount: "2.5" }], "and")),
  );
  expect(formulas.filter((formula) => formulaInWords(formula, topics) === undefined)).toEqual([]);
  const some = formulas.filter((_, at) => at % Math.ceil(formulas.length / 40) === 0);
  const metrics = Object.fromEntries(some.map((formula, at) => [`q${at}`, formula]));
  const { setup } = set(`${BRAWL}stages: [{ fight: { name: 1st bout } }, fight]\n`, "metrics", metrics);
  expect(setup.metrics.map(({ isChance }) => isChance)).toEqual(some.map(() => true));
  expect(formulaInWords("win.heroes and rounds > 3 or draw", topics)).toBeUndefined();
});

it("adds a question under its name, removes it, and says what goes with it", () => {
  const { text } = edited(edited(BRAWL, addQuestion("Zoë's tie!", "draw")).text, addQuestion("Rounds", "rounds > 3"));
  expect(text).toBe(`${BRAWL}metrics:\n  zoës-tie: draw\n  rounds-2: rounds > 3\n`);
  expect(attempt(text, addQuestion("Again", "draw"))).toBeInstanceOf(Error);
  const removed = edited(`${text}given: zoës-tie\n`, removeQuestion("zoës-tie"));
  expect(removed.text).toBe(`${BRAWL}metrics:\n  rounds-2: rounds > 3\n`);
  expect(removed.consequences).toHaveLength(1);
});

it("gives a time its unit", () => {
  const topics = topicsOf(aboutOf(checkText(BRAWL).present, 1), []);
  const { id } = topics.find(({ name }) => /until Goro/i.test(name));
  expect(formulaInWords(`${id} < 5`, topics)).toMatch(/is under 5 rounds$/);
});

it("gives one character a value that was fixed for its whole side, and leaves the others theirs", () => {
  const { setup, text } = set(`${BRAWL}set:\n  sides.heroes.hea: 50\n`, "characters.goro.hea", 70);
  expect([setup.characters.slice(0, 2).map(({ sheet }) => sheet.hea), text.includes("\nset:")]).toEqual([
    [50, 70],
    false,
  ]);
});

it("writes a side's plan on each member's sheet, in place of one that was pasted", () => {
  const text = `${BRAWL}set:\n  sides.heroes.target: first\n`;
  const { setup } = edited(text, setParams({ "sides.heroes.target": ["thug-2"] }, checkText(text).present));
  expect(setup.characters.slice(0, 2).map(({ sheet }) => sheet.target)).toEqual([["thug-2"], ["thug-2"]]);
});

it("refines sampled odds to those of the method auto", async () => {
  const frail = "{ preset: street-thug, hea: 10, def: 1, sta: 1, str: 4 }";
  const { present } = checkText(`trials: 100\ncharacters: { A: ${frail}, B: ${frail} }`);
  const sampled = await runWith(present, {}, { withoutStories: true, figuresOnly: true });
  const shown = [];
  await refine(present, sampled, runContextOf({}, present), (results) => shown.push(results), 0);
  expect(shown.map(({ cells }) => cells[0].method)).toEqual(["sample", "exact"]);
  expect(shown[1].cells).toEqual((await run(present, { method: "auto" })).cells);
});

it("opens a scenario whose roster is a workbook", async () => {
  const { campaign, store } = tabOn(BRAWL);
  await openFiles(campaign, [
    new File(["roster: party.xlsx\ncharacters: { Foe: { side: foes } }\n"], "raid.yaml"),
    new File([readFileSync("test/fixtures/real-files/party.xlsx")], "party.xlsx"),
  ]);
  expect(store.text).not.toContain("roster");
  expect(store.checked.present.cells[0].setup.characters.length).toBeGreaterThan(2);
});
