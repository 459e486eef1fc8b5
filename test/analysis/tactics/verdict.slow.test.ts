import { describe, expect, it } from "vitest";
import { merge } from "../../../src/analysis/merge.ts";
import { run } from "../../../src/analysis/run.ts";
import { sensitivity } from "../../../src/analysis/sensitivity/sensitivity.ts";
import { inlineExecutor } from "../../../src/engine/perform.ts";
import { loadScenario } from "../../../src/node/load-scenario.ts";
import { runReport, runSummary } from "../../../src/report/run/report.ts";
import { BUILT_IN_RULESETS } from "../../../src/rulesets/index.ts";
import { scenarioOf } from "../../support/play.ts";

const FIGHTER = { hea: 100, def: 4, sta: 4, str: 6 };
const POWER = { characters: { a: { ...FIGHTER, sta: 5, techniques: ["power-strike"] }, b: FIGHTER } };
const mattering = ({ tactics }) => tactics.ranges.filter(({ matters }) => matters);

/** Notes the jobs that try other tactics, which alone name their metrics. */
function watching(onJob) {
  const inline = inlineExecutor(BUILT_IN_RULESETS);
  const perform = (jobs, signal) => {
    for (const job of jobs) if (job.metrics) onJob(job);
    return inline.perform(jobs, signal);
  };
  return { ...inline, lanes: 3, perform };
}

describe("a verdict owes", () => {
  it("its win to whom the party attacks", async () => {
    const results = await run(await loadScenario("test/fixtures/swordsmen.yaml"), { trials: 1000 });
    const { metric, low, high } = mattering(results).find(({ side }) => side === "party");
    expect(metric).toBe("win.party");
    expect(low.figure.estimate).toBeLessThan(0.05);
    expect(high.figure.estimate).toBeGreaterThan(0.8);
    expect(runSummary(results).answer.join(" ")).toMatch(
      /As written 3\d%\..* to \d\d% by whom the party attacks first\./,
    );
    const tables = runReport(results).sections.flatMap(({ blocks }) => blocks);
    expect(tables.find(({ title }) => title?.startsWith("Tactics in force")).rows).toContainEqual([
      "Aiko, Goro and Mina",
      "Attack the enemy with the least HEA",
      "target",
    ]);
  });

  it("a fall to a decoy, though the win is sure", async () => {
    const results = await run(await loadScenario("test/fixtures/decoy.yaml"), { trials: 1000 });
    const [range, ...others] = mattering(results);
    expect(others).toEqual([]);
    expect(range).toMatchObject({ metric: "everDown.a", side: "thug" });
    expect(range.high.figure.estimate).toBeGreaterThan(0.9);
  });

  it("a loss to Power Strike, and its end agrees with the solver", async () => {
    const results = await run(scenarioOf(POWER), { trials: 1000 });
    const [{ low, high }] = mattering(results);
    expect([low, high.params]).toEqual([undefined, { "characters.a.techniques": [] }]);
    const solved = await run(scenarioOf({ ...POWER, set: high.params }), { method: "exact" });
    const truth = solved.cells[0].metrics["win.a"].estimate;
    expect(Math.abs(high.figure.estimate - truth)).toBeLessThan(4 * Math.sqrt(0.25 / high.trials));
  });

  it("nothing to a technique that does nothing", async () => {
    const idle = { techniques: { bow: {} }, characters: { a: { ...FIGHTER, techniques: ["bow"] }, b: FIGHTER } };
    const results = await run(scenarioOf(idle), { trials: 1000 });
    expect(results.tactics).toEqual({ tried: 1, untried: 0, ranges: [] });
    expect(runSummary(results).answer.join()).not.toContain("As written");
  });
});

describe("trying other tactics", () => {
  it("costs nothing without a choice, or under perfect play", async () => {
    const jobs = [];
    const executor = watching((job) => jobs.push(job));
    const plain = await run(scenarioOf({ characters: { a: FIGHTER, b: FIGHTER } }), { trials: 1000, executor });
    const small = { hea: 50, def: 1, sta: 2, str: 6 };
    const characters = { a: { ...small, techniques: ["power-strike"] }, b: small };
    const perfect = await run(scenarioOf({ characters, play: { a: "perfect" } }), { executor });
    expect([jobs, plain.tactics, plain.tacticsInForce, perfect.tactics]).toEqual([[], undefined, undefined, undefined]);
    expect(perfect.tacticsInForce).toEqual([{ side: "a", words: "play perfectly" }]);
  });

  it("gives a stalemate few trials", async () => {
    // As written it is over in a round or two. Without the technique, nobody can dent anyone for 1,000 rounds.
    const characters = { a: { ...FIGHTER, armor: 50, techniques: ["cleave"] }, b: { ...FIGHTER, armor: 50 } };
    const { tactics } = await run(scenarioOf({ techniques: { cleave: { damage: 200 } }, characters }), {
      trials: 1000,
    });
    expect(tactics.ranges[0]).toMatchObject({ matters: true, low: { figure: { estimate: 0 } } });
    expect(tactics.ranges[0].low.trials).toBeLessThan(50);
  });

  it("gives the same on any lanes, and from shards", async () => {
    const scenario = scenarioOf(POWER);
    const whole = await run(scenario, { trials: 1000, executor: watching(() => {}) });
    const shards = await Promise.all([2, 1].map((index) => run(scenario, { trials: 1000, shard: { index, of: 2 } })));
    expect(shards[0].tactics).toBeUndefined();
    expect(JSON.stringify(await merge(shards))).toBe(JSON.stringify(whole));
  });

  it("keeps to the trials of a given", async () => {
    const { tactics } = await run(scenarioOf(POWER), { trials: 1000, given: "win.b" });
    expect(tactics.ranges.filter(({ metric }) => metric.startsWith("win."))).toEqual([]);
  });

  it("leaves the cell's figures, and no range, after an interrupt", async () => {
    const stop = new AbortController();
    const results = await run(scenarioOf(POWER), {
      trials: 1000,
      signal: stop.signal,
      executor: watching(() => stop.abort()),
    });
    expect([results.partial, results.cells[0].trials, results.tactics]).toEqual([true, 1000, undefined]);
  });
});

it.each([false, true])("sensitivity ranks tactics (readings: %s), whichever cell is featured", async (readings) => {
  const characters = {
    a: { ...FIGHTER, side: "us" },
    tank: { ...FIGHTER, hea: 101, armor: 15, side: "us" },
    thug: { preset: "street-thug", count: 3 },
  };
  const scenario = scenarioOf({ characters, sweep: { "characters.tank.hea": [99, 101] } });
  const { effects } = await sensitivity(scenario, { metric: "everDown.a", trials: 30, readings });
  const strongest = effects.find(({ path, value }) => path === "characters.thug.target" && value === "strongest");
  expect(strongest).toMatchObject({ type: "tactic", verdict: "lower" });
});
