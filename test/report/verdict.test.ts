import { describe, expect, test } from "vitest";
import { compare } from "../../src/analysis/compare/compare.ts";
import { run } from "../../src/analysis/run.ts";
import { analysisReport } from "../../src/report/analyses/analysis-report.ts";
import { formatEstimate, formatFigure } from "../../src/report/format.ts";
import { renderHtml } from "../../src/report/render/html.ts";
import { renderMarkdown } from "../../src/report/render/markdown.ts";
import { runReport, runSummary } from "../../src/report/run/report.ts";
import { Sweep } from "../../src/report/run/sweep.ts";
import { verdictFigures } from "../../src/report/verdict.ts";
import { scenarioOf } from "../support/play.ts";
import { axis, brawl, exact, sampled, trek } from "./made-results.ts";

const GIANT = { hea: 900, def: 30, sta: 9, str: 20 };
const HERO = { side: "party", hea: 60, def: 1, sta: 2, str: 4 };
const RAT = { side: "rats", hea: 20, def: 0, sta: 1, str: 1 };
const played = (document, trials = 60) => run(scenarioOf(document), { trials });
const fight = (name, ...who) => ({ fight: { name, ...(who.length > 0 && { who }) } });
const lineOf = (results, start) => runSummary(results).answer.find((line) => line.startsWith(start));
const sidesOf = (results) =>
  verdictFigures(new Sweep(results)).odds.map(({ outcomes }) => outcomes.map(({ side }) => side));

test("sides with small initials are named alike, wherever they stand in the sentence", async () => {
  const results = await played({ characters: { a: { preset: "soldier" }, b: { preset: "soldier" } } });
  expect(runSummary(results).answer[0]).toMatch(/^A wins .*, and B wins /);
});

test("a formula's bar leaves the first colour to the first side", async () => {
  const results = await played({ characters: { Hero: HERO, Rat: RAT }, metrics: { long: "rounds > 3" } });
  const { spec } = runReport(results)
    .sections.flatMap(({ blocks }) => blocks)
    .find(({ name }) => name === "odds");
  expect(spec.layer[0].encoding.color.scale.domain).toEqual(["Party", "Rats", "Other"]);
});

describe("each fight is told among those who fought it", () => {
  const characters = { Hero: HERO, Giant: { ...GIANT, side: "giants" }, Rat: RAT };

  test("a side that is always beaten by then is left out of the next", async () => {
    const results = await played({ characters, stages: [fight("first", "giants", "rats"), fight("second")] });
    expect(sidesOf(results)).toEqual([
      ["giants", "rats"],
      ["party", "giants"],
    ]);
    expect(lineOf(results, "First")).toMatch(/giants win over .* rats win under/);
    expect(lineOf(results, "Second")).not.toContain("rats");
  });

  test("a walkover is not called a win", async () => {
    const stages = [fight("first", "party", "giants"), fight("second", "party", "rats")];
    expect(lineOf(await played({ characters, stages }), "Second")).toMatch(
      /^Second: Not fought, as the party is wiped out/,
    );
  });

  test("a bystander gets no figure", async () => {
    const results = await played({ characters, stages: [fight("only", "giants", "rats")] });
    expect(runSummary(results).answer.join()).not.toMatch(/party|Hero/);
  });

  test("results that do not say who fought name only those who won", async () => {
    const results = await played({ characters, stages: [fight("a", "giants", "rats"), fight("b", "giants", "party")] });
    expect(sidesOf({ ...results, stages: results.stages.map(({ who, ...stage }) => stage) })).toEqual([
      ["giants"],
      ["giants"],
    ]);
  });
});

test("a journey says who flees, and that collapse counts", async () => {
  const characters = {
    Hero: { ...GIANT, side: "party" },
    Ronin: { ...HERO, side: "foes" },
    Rat: { ...RAT, side: "foes" },
  };
  const results = await played({ characters, stages: [{ rest: { who: "party" } }, fight("ambush")] });
  const figures = {
    "ambush/fled.ronin": sampled(800, 1000),
    "collapsed.hero": sampled(100, 1000),
    "wiped.party": sampled(100, 1000),
  };
  const [cell] = results.cells;
  const tallies = { ...cell.tallies, "standing.hero": { ...cell.tallies["standing.hero"], copies: 2 } };
  const report = runReport({ ...results, cells: [{ ...cell, tallies, metrics: { ...cell.metrics, ...figures } }] });
  expect(report.answer).toContain("Ronin flees 80% of the time.");
  expect(report.answer.join()).toContain("wiped out 10% of the time, counting those who collapse");
  const standing = report.sections[0].blocks.find(({ type }) => type === "table");
  expect(standing.rows.find(([name]) => name === "Ronin")[1]).toBe("");
  expect(standing.notes.join()).toContain("Those who flee count as standing: Ronin flees");
});

test.each([
  ["level within their intervals", [4900, 5000, 5100].map((deaths) => sampled(deaths, 100_000)), undefined],
  ["exactly level but for rounding", [0.3, 0.3, 0.300000000001].map(exact), undefined],
  ["two level at the top", [1000, 9000, 9050].map((deaths) => sampled(deaths, 100_000)), undefined],
  ["one clear", [0.3, 0.31, 0.3].map(exact), "Most at risk: Bo dies 31% of the time."],
])("most at risk, of three who are %s", (_, figures, line) => {
  const results = trek();
  for (const [i, figure] of figures.entries()) results.cells[0].metrics[`slain.c${i}`] = figure;
  expect(lineOf(results, "Most at risk")).toBe(line);
});

describe("figures agree", () => {
  test.each([8, 40, 200, 400])("a chance and its opposite add up at %d trials", (trials) => {
    const shown = (events) => Number.parseFloat(formatEstimate(sampled(events, trials), "chance"));
    for (let events = 1; events < trials; events++) expect(shown(events) + shown(trials - events)).toBeCloseTo(100, 6);
  });

  test("nothing is certain beside a chance too small for 12 digits", () => {
    expect(runSummary(brawl({ method: "exact", lossOf: () => 1e-91 })).answer[0]).toMatch(/goats win over 99.9999%/);
    expect(runSummary(brawl({ method: "exact", lossOf: () => 0 })).answer[0]).toMatch(/goats win 100%/);
  });

  test.each([
    [{ estimate: 123, low: 0, high: 124, sd: 0 }, "123 (0–124)"],
    [{ estimate: 4.2, low: 3, high: 800, sd: 1 }, "4 (3–800)"],
  ])("a mean lies in its interval: %j", (figure, text) => {
    expect(formatFigure(figure, "mean")).toBe(text);
  });

  test("a rough figure in the win bar has its footnote", () => {
    const results = brawl();
    expect(verdictFigures(new Sweep(results)).notes).toEqual([]);
    results.cells[0].metrics["won.trolls"] = sampled(3, 100);
    expect(verdictFigures(new Sweep(results)).notes.join()).toContain("† Rough");
  });
});

describe("a sweep of two paths", () => {
  const upTo = (most) => Array.from({ length: most }, (_, i) => i + 1);
  const axes = [axis("a", "A", upTo(40)), axis("b", "B", upTo(12))];

  test.each([
    [
      "everywhere",
      ({ a, b }) => (a * b) / 500,
      /^A: from 1 to 40, .* from 99.80% to 92.0%\. It matters more elsewhere \(at B: 12\)/,
    ],
    [
      "in one corner",
      ({ a, b }) => (a === 23 && b === 7 ? 0.5 : 0.2),
      /^A: from 1 to 23, .* from 80.0% to 50.0% \(at B: 7\)/,
    ],
  ])("that matters %s has the quoted cells in its table", (_, lossOf, sentence) => {
    const { answer, lead } = runSummary(brawl({ axes, lossOf }));
    const line = answer.find((each) => each.startsWith("A:"));
    expect(line).toMatch(sentence);
    const b = /% \(at B: (\d+)\)/.exec(line)?.[1] ?? "1";
    const [, from, to] = /from (\d+) to (\d+),/.exec(line);
    expect(lead.rows.map((row) => row.slice(0, 2))).toEqual(
      expect.arrayContaining([
        [from, b],
        [to, b],
      ]),
    );
  });

  test("has a table of rows by columns, cut on the page and whole as CSV", () => {
    const { sections, csv } = runReport(brawl({ axes, lossOf: ({ a, b }) => (a * b) / 500 }));
    const grid = sections.flatMap(({ blocks }) => blocks).find(({ title }) => title?.includes("(across)"));
    expect([grid.rows.length, grid.columns.length, grid.rows[29][0], grid.rows[29][10]]).toEqual([
      30,
      11,
      "40",
      "4.0%",
    ]);
    const { header, rows } = csv["table.csv"];
    expect([header[0], header.length, rows.length, rows[9][0], rows[9][5]]).toEqual([
      "The goats win: A \\ B",
      13,
      40,
      "10",
      0.9,
    ]);
  });
});

test("a warning stands above the answer in every report", async () => {
  const warnings = ["party.csv:1: Ignored the column Luck."];
  const scenario = scenarioOf({
    characters: { Hero: HERO, Rat: RAT },
    variants: { a: {}, b: { "characters.hero.str": 9 } },
  });
  const comparison = await compare(scenario, { trials: 20 });
  for (const report of [runReport(brawl({ warnings })), analysisReport({ ...comparison, warnings })]) {
    expect(await renderHtml(report, new Map(), "")).toMatch(
      /class="caution">Warning: party.csv:1: Ignored.*\n.*class="answer"/,
    );
    expect(renderMarkdown(report)).toMatch(/^> \*\*Warning: party.csv.* Ignored/m);
  }
});
