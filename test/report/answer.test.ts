import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compare } from "../../src/analysis/compare/compare.ts";
import { run } from "../../src/analysis/run.ts";
import { terminalText } from "../../src/cli/terminal.ts";
import { loadScenario } from "../../src/node/load-scenario.ts";
import { analysisReport } from "../../src/report/analyses/analysis-report.ts";
import { formatEstimate, formatFigure } from "../../src/report/format.ts";
import { renderHtml } from "../../src/report/render/html.ts";
import { renderMarkdown } from "../../src/report/render/markdown.ts";
import { runReport } from "../../src/report/run/report.ts";
import { scenarioOf } from "../support/play.ts";
import { around, axis, brawl, madeResults, metric, sampled } from "./made-results.ts";

const GIANT = { hea: 900, def: 30, sta: 9, str: 20 };
const HERO = { side: "party", hea: 60, def: 1, sta: 2, str: 4 };
const RAT = { side: "rats", hea: 20, def: 0, sta: 1, str: 1 };
const played = (document, trials = 60) => run(scenarioOf(document), { trials });
const fight = (name, ...who) => ({ fight: { name, who } });
const verdictOf = (results) => runReport(results).answer[0];

describe("the verdict", () => {
  // A trap that kills on so many faces of a d1000.
  const trap = (faces, more = {}) => ({
    ruleset: {
      game: "trap",
      attributes: { hp: 1 },
      down: "hp <= 0",
      dead: "hp <= 0",
      stages: { trap: { outcomes: { sprung: { when: `1d1000 <= ${faces}`, lose: { hp: 1 } } } } },
    },
    characters: { Ann: {} },
    stages: ["trap"],
    ...more,
  });
  const solved = (document) => run(scenarioOf(document), { method: "exact", trials: 50 });

  test.each([
    [1, "Trivial"],
    [5, "Easy"],
    [20, "Moderate"],
    [100, "Hard"],
    [300, "Deadly"],
  ])("grades %d deaths in 1,000 as %s", async (faces, grade) => {
    expect(verdictOf(await solved(trap(faces)))).toMatch(new RegExp(`^${grade}: Ann dies ${faces / 10}\\d*%`));
  });

  test("takes the scenario's own thresholds", async () => {
    const grades = { deadly: { dies: "50%", loses: "90%" } };
    expect(verdictOf(await solved(trap(300, { grades })))).toMatch(/^Hard/);
  });

  test("gives a tiny exact chance as odds, and calls nothing certain beside it", () => {
    expect(verdictOf(brawl({ method: "exact", lossOf: () => 1e-91 }))).toMatch(/goats win over 99.9999%/);
    expect(verdictOf(brawl({ method: "exact", lossOf: () => 0 }))).toMatch(/goats win 100%/);
  });

  test("is about the featured cell, and says which that is", () => {
    const axes = [axis("wind", "Wind", ["still", "breeze"]), axis("trolls", "Trolls", [1, 2, 3, 4])];
    const { answer, context } = runReport(brawl({ axes, featured: 6, lossOf: ({ trolls }) => trolls / 10 }));
    expect([context, answer[0]]).toEqual([
      expect.stringContaining("Wind: breeze, Trolls: 3"),
      expect.stringContaining("the goats win 70.0%"),
    ]);
  });

  test("of a game with no roles is its first metric", () => {
    const metrics = [metric("boom", "chance", "the lab explodes"), metric("gold", "mean", "gold")];
    const figuresOf = () => ({ boom: sampled(40_000, 100_000), gold: around(5) });
    expect(verdictOf(madeResults({ metrics, figuresOf }))).toBe("The lab explodes 40.0% of the time.");
  });
});

describe("each fight is told among those who fought it", () => {
  const characters = { Hero: HERO, Giant: { ...GIANT, side: "giants" }, Rat: RAT };

  test("a walkover is not called a win", async () => {
    const cast = { Hero: { ...GIANT, side: "party" }, Rat: RAT };
    const stages = [fight("first", "party", "rats"), fight("second", "party", "rats")];
    const text = terminalText(await played({ characters: cast, stages }));
    expect(text).toContain("Second is not fought: the rats have already fallen.");
    expect(text).not.toMatch(/win.*second/i);
  });

  test("a bystander gets no figure", async () => {
    const results = await played({ characters, stages: [fight("only", "giants", "rats")] });
    expect(terminalText(results)).not.toMatch(/party|Hero/);
  });
});

describe("figures agree", () => {
  test.each([8, 40, 200, 400])("a chance and its opposite add up at %d trials", (trials) => {
    const shown = (events) => Number.parseFloat(formatEstimate(sampled(events, trials), "chance"));
    for (let events = 1; events < trials; events++) expect(shown(events) + shown(trials - events)).toBeCloseTo(100, 6);
  });

  test.each([
    [{ estimate: 123, low: 0, high: 124, sd: 0 }, "123 (0–124)"],
    [{ estimate: 4.2, low: 3, high: 800, sd: 1 }, "4 (3–800)"],
  ])("a mean lies in its interval: %j", (figure, text) => {
    expect(formatFigure(figure, "mean")).toBe(text);
  });
});

test("a warning stands above the answer in every report", async () => {
  const warnings = ["party.csv:1: No rule reads the column Luck."];
  const variants = { a: {}, b: { "characters.hero.str": 9 } };
  const comparison = await compare(scenarioOf({ characters: { Hero: HERO, Rat: RAT }, variants }), { trials: 20 });
  for (const report of [runReport(brawl({ warnings })), analysisReport({ ...comparison, warnings })]) {
    expect(await renderHtml(report, new Map(), "")).toMatch(/Warning: party.csv:1: No rule.*class="answer/s);
    expect(renderMarkdown(report)).toMatch(/^> \*\*Warning: party.csv.* No rule/m);
  }
});

test.each(readdirSync("experiments").filter((name) => name.endsWith(".yaml")))(
  "%s gets no false notice, and fits a screen unless it is a sweep",
  async (name) => {
    const results = await run(await loadScenario(`experiments/${name}`), { trials: 300 });
    expect(results.unused).toEqual([]);
    const text = results.cells.length > 1 ? "" : terminalText(results, [name]);
    expect(text.split("\n").length).toBeLessThanOrEqual(30);
    expect(text.split(/\s+/).length).toBeLessThanOrEqual(160);
  },
);

test("a sweep of two paths has a CSV file of rows by columns", () => {
  const upTo = (most) => Array.from({ length: most }, (_, i) => i + 1);
  const axes = [axis("a", "A", upTo(40)), axis("b", "B", upTo(12))];
  const { header, rows } = runReport(brawl({ axes, lossOf: ({ a, b }) => (a * b) / 500 })).csv["table.csv"];
  expect([header.length, rows.length, rows[9][0], rows[9][5]]).toEqual([13, 40, "10", 0.9]);
});
