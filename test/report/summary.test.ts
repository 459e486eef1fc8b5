import fc from "fast-check";
import { probit } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { runSummary } from "../../src/report/run/report.ts";
import { around, axis, brawl, madeResults, metric, NO_FIGURE, sampled, timed, trek } from "./made-results.ts";

const WIND = axis("sky.wind", "Wind", ["still", "breeze", "gale"]);
const TROLLS = axis("trolls.count", "Trolls", [1, 2, 3, 4]);

describe("the answer", () => {
  test("says who wins, and keeps going down apart from dying", () => {
    expect(runSummary(brawl()).answer).toEqual([
      "The goats win 75.0% of the time, and the trolls win 25.0% of the time.",
      "Ada goes down 25.0% of the time, and dies 2.50% of the time.",
      "Someone among the trolls goes down 90.0% of the time, and someone dies under 0.004% of the time.",
      "Turns taken: 5.00 on average, and from 4 to 6 nine times in ten.",
    ]);
  });

  test("gives a tiny exact chance as odds", () => {
    const { answer, context } = runSummary(brawl({ method: "exact", lossOf: () => 1.094e-11 }));
    expect(answer[0]).toContain("the trolls win 1 time in 91 billion");
    expect(context).toBe("Solved exactly");
  });

  test("is about the featured cell, and says which that is", () => {
    const { answer, context } = runSummary(
      brawl({ axes: [WIND, TROLLS], featured: 6, lossOf: (p) => p["trolls.count"] / 10 }),
    );
    expect(context).toContain("Wind: breeze, Trolls: 3");
    expect(answer[0]).toContain("The goats win 70.0%");
  });

  test("of a journey names who is most at risk", () => {
    expect(runSummary(trek()).answer).toContain("Most at risk: Cy dies 5.0% of the time.");
  });

  test("of a game with no roles is its first metrics, and a time says how often it came", () => {
    const metrics = [
      metric("boom", "chance", "the lab explodes"),
      metric("fuse", "time", "time to the bang", { unit: "days" }),
    ];
    const results = madeResults({
      metrics,
      figuresOf: () => ({ boom: sampled(40_000, 100_000), fuse: timed(9, 0.4) }),
    });
    expect(runSummary(results).answer).toEqual([
      "The lab explodes 40.0% of the time.",
      "Time to the bang, when it happens (40.0% of the time): 9.00 days on average, and from 8 to 10 nine times in ten.",
    ]);
  });
});

describe("what the sweep changed", () => {
  const effects = (options) => runSummary(brawl(options)).answer.slice(4);

  test("a path that does nothing is said to", () => {
    expect(effects({ axes: [WIND, TROLLS], lossOf: (p) => p["trolls.count"] / 10 })).toEqual([
      "Trolls: from 1 to 4, the chance that the goats win falls from 90.0% to 60.0%.",
      "Wind made no detectable difference.",
    ]);
  });

  test("values that do the same are named", () => {
    const [text] = effects({ axes: [WIND], lossOf: (p) => ({ still: 0.2, breeze: 0.201, gale: 0.5 })[p["sky.wind"]] });
    expect(text).toContain("the chance that the goats win is 80.0% with still and 50.0% with gale");
    expect(text).toContain("no detectable difference between still and breeze");
  });

  test("a path that matters only far from the featured cell is found, with where", () => {
    const lossOf = (p) => (p["sky.wind"] === "gale" && p["trolls.count"] === 4 ? 0.5 : 0.2);
    expect(effects({ axes: [WIND, TROLLS], lossOf }).join()).toContain("50.0% with gale (at Trolls: 4)");
  });

  test("exact figures differ however small they are", () => {
    const [text] = effects({ method: "exact", axes: [TROLLS], lossOf: (p) => p["trolls.count"] * 1e-12 });
    expect(text).toContain("rises from 1 in 1 trillion to 1 in 250 billion");
  });

  test("a path that moves only a lesser metric is not said to do nothing", () => {
    const metrics = [metric("gold", "mean", "gold", { headline: true }), metric("wet", "chance", "the map gets wet")];
    const figuresOf = (p) => ({ gold: around(5), wet: sampled(p["sky.wind"] === "gale" ? 9000 : 1000, 100_000) });
    expect(runSummary(madeResults({ axes: [WIND], metrics, figuresOf })).answer.at(-1)).toMatch(
      /no detectable difference to the main figures; but the chance that the map gets wet is .* 9.0% with gale/,
    );
  });

  test("a figure that only echoes the swept value is no effect", () => {
    const metrics = [metric("gold", "mean", "gold", { headline: true }), metric("crowd", "mean", "Crowd")];
    const figuresOf = (p) => ({ gold: around(5), crowd: { ...around(p["trolls.count"]), sd: 0 } });
    expect(runSummary(madeResults({ axes: [TROLLS], metrics, figuresOf })).answer.at(-1)).toBe(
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
    return runSummary({ ...whole, cells, partial: true });
  };

  test("are marked, and lead with a cell that was played", () => {
    const { cautions, context, lead } = interrupted(2);
    expect(cautions).toEqual([
      "Partial results: the run was interrupted after 200,000 trials, with 2 of 4 cells not played.",
    ]);
    expect(context).toContain("Trolls: 1");
    expect(lead.rows[3]).toEqual(["4", "n/a", "n/a", "n/a", "n/a", "not played"]);
  });

  test("with no trial give no figure", () => {
    expect(interrupted(0)).toMatchObject({ answer: ["No trial was played, so there is no answer yet."] });
  });

  test("a shard and a missed precision are marked too", () => {
    const { cautions } = runSummary(
      brawl({ shard: { index: 2, of: 8, trials: 800_000 }, precision: { target: 0.001, reached: false } }),
    );
    expect(cautions.join(" ")).toMatch(/shard 2 of 8.*±0\.1 points/);
  });
});

test("where methods differ, the table gives each cell's", () => {
  const [solved, played] = [brawl({ axes: [TROLLS], method: "exact" }), brawl({ axes: [TROLLS] })];
  const { lead } = runSummary({ ...played, cells: [solved.cells[0], ...played.cells.slice(1)] });
  expect(lead.rows.map((row) => row.at(-1))).toEqual(["exact", ...Array(3).fill("100,000 trials")]);
});
