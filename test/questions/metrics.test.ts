import { expect, test } from "vitest";
import { check } from "../../src/analysis/check/check.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { matchups } from "../../src/analysis/matchups/matchups.ts";
import { readResults } from "../../src/analysis/read-results.ts";
import { run } from "../../src/analysis/run.ts";
import { tune } from "../../src/analysis/tune/tune.ts";
import { runReport } from "../../src/report/run/report.ts";
import { changeScenario } from "../../src/scenario/change-scenario.ts";
import { parseScenario, scenarioFrom } from "../../src/scenario/parse-scenario.ts";
import { SKIRMISH, skirmish, trialsOf } from "../support/skirmish.ts";

const PAIR = { a: { hp: 3 }, b: { count: 2 } };
const parsed = (text, files = {}) =>
  parseScenario(`characters: { a: {}, b: { count: 2 } }\n${text}`, {
    file: "ask.yaml",
    rulesets: [SKIRMISH],
    readFile: (path) => files[path],
  });

test("a name is its column of trials.csv, and a formula with no value is blank there", async () => {
  const metrics = { share: "down.b", late: "roundsToDown.b >= 3", rate: "hits.a / hp.a", twice: "rate * 2" };
  const { results, rows } = await trialsOf(skirmish({ characters: PAIR, metrics, trials: 400 }));
  for (const row of rows) {
    const rate = row["hp.a"] === 0 ? null : row["hits.a"] / row["hp.a"];
    const late = Number(row["roundsToDown.b"] !== null && row["roundsToDown.b"] >= 3);
    expect(row).toMatchObject({ share: row["down.b"], late, rate, twice: rate && 2 * rate });
  }
  const { rate, share, "down.b": down } = results.cells[0].metrics;
  expect(rate.events).toBe(rows.filter((row) => row.rate !== null).length);
  expect(rate.events).toBeLessThan(400);
  expect(share.estimate).toBe(down.estimate);
  expect(await readResults(JSON.parse(JSON.stringify(results)), "results.json")).toEqual(results);
});

test("of a character with no copies, a chance is false and a mean has no value", async () => {
  const characters = { a: {}, b: {}, c: { count: 0, side: "b" } };
  const { metrics } = (await run(skirmish({ characters, metrics: { up: "not down.c", left: "hp.c + 1" } }))).cells[0];
  expect([metrics.up.estimate, metrics.left.estimate]).toEqual([1, null]);
});

test("a mean has the floor and ceiling that its formula implies", async () => {
  const { tallies } = (await run(skirmish({ metrics: { score: "10 * win.a - rounds" }, trials: 10 }))).cells[0];
  expect(tallies.score).toMatchObject({ floor: -3, ceiling: 10 });
});

test("the report leads with the scenario's own question", async () => {
  const { blocks } = runReport(await run(skirmish({ metrics: { clean: "win.a and hp.a == 2" } })));
  expect(blocks[0].rows).toContainEqual([expect.stringMatching(/^Clean/), expect.stringMatching(/^1\d%/)]);
});

test.each([
  ['metrics:\n  x: "win.a and dwon.a"', /^ask.yaml:3:6: metrics.x, character 11: there is no name "dwon.a".*"down.a"/],
  ["metrics: { x: y, y: win.a }", /only the formula metrics above it/],
  ["metrics: { Rounds: rounds + 1 }", /There is a metric "rounds" already/],
  ["metrics: { a b: win.a }", /cannot be called "a b"/],
  ["metrics: { x: win.a and down.b }", /down.b > 0 for any of them/],
  ["metrics: { x: 1d6 }", /^ask.yaml:2:15: metrics.x, character 1/],
  ["metrics: [win.a]", /It takes ids with formulas/],
  ["given: rounds + 1", /^ask.yaml:2:8: given, character/],
  ["metrics: { x: wn.a }\ngiven: x", /^ask.yaml:2:15: metrics.x.*"wn.a"/],
  ["metrics: { x: down.b }\nsweep: { characters.b.count: [1, 2] }", /a chance in one cell and a mean in another/],
  ["stages:\n- brawl: { if: two/draw }\n- brawl: { name: two }", /^ask.yaml:3:16: .*two\/draw, which is not known yet/],
  ["metrics: { x: one/draw }\nstages: [{ brawl: { name: one }, if: x }, brawl]", /one\/draw, which is not known yet/],
])("a mistake is refused with its place: %s", (text, message) => {
  expect(() => parsed(text)).toThrow(message);
});

test("a cell that lacks a metric goes without the formulas that name it", () => {
  const { cells, warnings } = skirmish({
    characters: { a: {}, b: {}, c: { side: "a" } },
    metrics: { x: "down.c", y: "not x", z: "win.a" },
    variants: { with: {}, without: { "characters.c": null } },
  });
  expect(cells.map(({ setup }) => setup.metrics.map(({ id }) => id))).toEqual([["x", "y", "z"], ["z"]]);
  expect(warnings.join()).toMatch(/metrics.x is left out.*variant = without/);
});

test("formulas keep their order through includes, changes and the stored document", () => {
  const long = Array(40).fill("win.a").join(" or ");
  const first = parsed(`include: base.yaml\nmetrics: { gone: null, m: not z }\nstages: [{ brawl: { if: ${long} } }]`, {
    "base.yaml": "metrics: { z: win.a, gone: draw }",
  });
  const scenario = changeScenario(first, [
    { path: "metrics.a", value: "m or z" },
    { path: "metrics.z", value: long },
  ]);
  const { setup } = scenario.cells[0];
  expect(setup.metrics.map(({ id, formula }) => [id, formula])).toEqual([
    ["z", long],
    ["m", "not z"],
    ["a", "m or z"],
  ]);
  expect(scenarioFrom(scenario.document, { file: "again", rulesets: [SKIRMISH] }).cells[0].setup).toEqual(setup);
});

test("it serves check, compare and tune as the metric that it repeats does", async () => {
  const scenario = skirmish({
    characters: { a: { hp: 3 }, b: {} },
    metrics: { bigWin: "win.a", left: "hp.b * 1" },
    expect: [{ metric: "bigWin", atLeast: 0.5 }],
  });
  expect((await check(scenario)).checks).toMatchObject([{ metric: "bigWin", verdict: "pass" }]);
  // With copies the mean is a fraction, and without them whole.
  const { differences } = (await compare(scenario, { with: { "characters.b.count": 3 } })).cells[0];
  expect(differences.bigWin.estimate).toBe(differences["win.a"].estimate);
  expect(differences.left.estimate).toBeCloseTo(differences["hp.b"].estimate, 10);
  const { best } = await tune(scenario, { vary: { "characters.a.hp": [1, 2, 3] }, target: "bigWin=0.4" });
  expect(best.params).toEqual({ "characters.a.hp": 2 });
});

test("matchups leaves formulas behind, and refuses a given", async () => {
  const characters = { a: {}, b: {}, c: {} };
  const scenario = skirmish({ characters, metrics: { x: "win.c" }, stages: [{ brawl: { if: "hp.c > 0" } }] });
  await expect(matchups(scenario, { trials: 20 })).resolves.toMatchObject({ analysis: "matchups" });
  await expect(matchups(scenario, { given: "draw" })).rejects.toThrow(/cannot go with given/);
});
