import fc from "fast-check";
import { probit } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { runReport } from "../../src/report/run/report.ts";
import { around, axis, brawl, madeResults, metric, NO_FIGURE, sampled } from "./made-results.ts";

const WIND = axis("sky.wind", "Wind", ["still", "breeze", "gale"]);
const TROLLS = axis("trolls.count", "Trolls", [1, 2, 3, 4]);

const effectsIn = (results) => runReport(results).blocks.find(({ type }) => type === "list").items;
const cellsIn = ({ blocks }) => blocks.findLast(({ type }) => type === "table").rows;

describe("what the sweep changed", () => {
  const effects = (options) => effectsIn(brawl(options));

  test("a path that does nothing is said to", () => {
    expect(effects({ axes: [WIND, TROLLS], lossOf: (p) => p["trolls.count"] / 10 })).toEqual([
      "Trolls: from 1 to 4, the chance that the goats win falls from 90.0% to 60.0%.",
      "Wind made no detectable difference.",
    ]);
  });

  test("a few values are each given their figure", () => {
    const [text] = effects({ axes: [WIND], lossOf: (p) => ({ still: 0.2, breeze: 0.201, gale: 0.5 })[p["sky.wind"]] });
    expect(text).toContain("the chance that the goats win is 80.0% with still, 79.9% with breeze and 50.0% with gale");
  });

  test("a path that matters only far from the featured cell is found, with where", () => {
    const lossOf = (p) => (p["sky.wind"] === "gale" && p["trolls.count"] === 4 ? 0.5 : 0.2);
    expect(effects({ axes: [WIND, TROLLS], lossOf }).join()).toContain("50.0% with gale (at Trolls: 4)");
  });

  test("a figure that falls and rises again is said to turn", () => {
    const [text] = effects({ axes: [TROLLS], lossOf: (p) => [0.4, 0.1, 0.4, 0.1][p["trolls.count"] - 1] });
    expect(text).toMatch(/turns|up and down/);
  });

  test("exact figures differ however small they are", () => {
    const [text] = effects({ method: "exact", axes: [TROLLS], lossOf: (p) => p["trolls.count"] * 1e-12 });
    expect(text).toContain("rises from 1 in 1 trillion to 1 in 250 billion");
  });

  test("a path that moves only a lesser metric is not said to do nothing", () => {
    const metrics = [metric("gold", "mean", "gold", { headline: true }), metric("wet", "chance", "the map gets wet")];
    const figuresOf = (p) => ({ gold: around(5), wet: sampled(p["sky.wind"] === "gale" ? 9000 : 1000, 100_000) });
    expect(effectsIn(madeResults({ axes: [WIND], metrics, figuresOf })).at(-1)).toMatch(
      /no detectable difference to the main figures; but the chance that the map gets wet is .* 9.0% with gale/,
    );
  });

  test("a figure that only echoes the swept value is no effect", () => {
    const metrics = [metric("gold", "mean", "gold", { headline: true }), metric("crowd", "mean", "Crowd")];
    const figuresOf = (p) => ({ gold: around(5), crowd: { ...around(p["trolls.count"]), sd: 0 } });
    expect(effectsIn(madeResults({ axes: [TROLLS], metrics, figuresOf })).at(-1)).toBe(
      "Trolls made no detectable difference.",
    );
  });

  test("noise over 40 cells is seldom taken for an effect", () => {
    const draws = fc.sample(fc.noBias(fc.integer({ min: 1, max: 999_999 })), { seed: 1, numRuns: 40 * 200 });
    const lossOf = () => 0.5 + probit(draws.pop() / 1e6) * Math.sqrt(0.25 / 100_000);
    const axes = [axis("a", "A", [1, 2, 3, 4, 5]), axis("b", "B", [1, 2, 3, 4, 5, 6, 7, 8])];
    const claims = Array.from({ length: 200 }, () => effects({ axes, lossOf })).flat();
    expect(claims.filter((text) => !text.includes("no detectable")).length).toBeLessThanOrEqual(4);
  });
});

describe("unfinished results", () => {
  const interrupted = (played) => {
    const whole = brawl({ axes: [TROLLS], featured: 3 });
    const empty = Object.fromEntries(whole.metrics.map(({ id }) => [id, NO_FIGURE]));
    const cells = whole.cells.map((cell, i) => (i < played ? cell : { ...cell, trials: 0, metrics: empty }));
    return runReport({ ...whole, cells, partial: true });
  };

  test("are marked, and lead with a cell that was played", () => {
    const { cautions, context } = interrupted(2);
    expect(cautions).toEqual([
      "Partial results: the run was interrupted after 200,000 trials, with 2 of 4 cells not played.",
    ]);
    expect(context).toContain("Trolls: 1");
    expect(cellsIn(interrupted(2))[3].join(" ")).toMatch(/^4 (n\/a )+not played$/);
  });

  test("with no trial give no figure", () => {
    expect(interrupted(0)).toMatchObject({ answer: ["No trial was played, so there is no answer yet."] });
  });

  test("a shard and a missed precision are marked too", () => {
    const { cautions } = runReport(
      brawl({ shard: { index: 2, of: 8, trials: 800_000 }, precision: { target: 0.001, reached: false } }),
    );
    expect(cautions.join(" ")).toMatch(/shard 2 of 8.*±0\.1 points/);
  });
});

test("where methods differ, the table gives each cell's", () => {
  const [solved, played] = [brawl({ axes: [TROLLS], method: "exact" }), brawl({ axes: [TROLLS] })];
  const report = runReport({ ...played, cells: [solved.cells[0], ...played.cells.slice(1)] });
  expect(cellsIn(report).map((row) => row.at(-1))).toEqual(["exact", ...Array(3).fill("100,000 trials")]);
});
