import { expect, test } from "vitest";
import { confirmWinner, search } from "../../../src/analysis/search/search.ts";
import { tune } from "../../../src/analysis/tune/tune.ts";
import { analysisReport } from "../../../src/report/analyses/analysis-report.ts";
import { coinsOf } from "../search/landscapes.ts";
import { lottery } from "../toys.ts";

const [ODDS, LUCK, SKIP, FROM] = ["odds", "luck", "skip", "from"].map((key) => `characters.a.${key}`);
const OTHER = "rules.shift";
const TENTHS = { [ODDS]: "0..1000 by 100" };
const answerOf = (results) => analysisReport(JSON.parse(JSON.stringify(results))).answer.join(" ");

for (const method of ["sample", "exact"]) {
  // The mean prize is odds × (odds + 1) / 2000: 45.15 at 300, 80.2 at 400, 125.25 at 500 and 180.3 at 600.
  test.each([
    [["hit.a=max"], 1000, "met"],
    [["prize.a = MIN"], 0, "met"],
    [["hit.a<=45%", "prize.a=max"], 400, "met"],
    [["prize.a=min", "hit.a>=0.25", "hit.a<=0.75"], 300, "met"],
    [["prize.a<=150", "hit.a=0.9"], 500, "closest"],
    [["hit.a<=0.75", "prize.a<=100"], 400, "met"],
    [["hit.a>=0.75", "prize.a<=100", "prize.a=max"], 400, "unreachable"],
  ])(`by ${method}, %j gives %i`, async (target, odds, outcome) => {
    const results = await tune(lottery(), { vary: TENTHS, target, method, trials: 4000 });
    expect([results.best.params[ODDS], results.outcome]).toEqual([odds, outcome]);
    expect(answerOf(results)).not.toMatch(/undefined|NaN/);
  });

  test(`by ${method}, it says when no value helps`, async () => {
    const question = { vary: { [SKIP]: "0..3" }, target: "hit.a=0.5", method, trials: 500 };
    const results = await tune(lottery({ odds: 300 }), question);
    expect(results.noEffect).toBe(true);
    expect(answerOf(results)).toMatch(/none helps/);
    expect((await tune(lottery({ odds: 300 }), { ...question, vary: { [LUCK]: "0..3" } })).noEffect).toBeUndefined();
  });
}

test("a value that is only safer is no rival, and a real one is named with its field", async () => {
  const scenario = lottery({}, { trials: 200 });
  const results = await tune(scenario, { vary: { [ODDS]: [1000, 995, 990, 975, 905, 400] }, target: "hit.a>=0.9" });
  const { estimate } = results.candidates.find(({ role }) => role === "best");
  const rivals = results.candidates.filter(({ role }) => role === "rival");
  expect(rivals.map(({ params }) => params[ODDS])).toContain(905);
  expect(rivals.filter((rival) => rival.estimate > estimate)).toEqual([]);
  expect(answerOf(results)).toMatch(/A's Odds: [\d, and]*905/);
});

async function winnerOf(chances, seed, goals, cap, stepsBetween?) {
  const problem = coinsOf((at) => chances[at], seed, goals, cap);
  const found = await search({ all: [...chances.keys()], stepsBetween }, problem);
  return (await confirmWinner(found, problem, "report")).winner.candidate;
}

test("candidates just past a bound are not passed off as keeping it, and a safe one is still found", async () => {
  const chances = [0.02, ...Array(20).fill(0.052)];
  const bound = { metric: "win", relation: "<=", value: 0.05 };
  const found = [];
  for (let seed = 1; seed <= 100; seed++) {
    const goals = { target: { metric: "win", relation: "max" }, bounds: [bound] };
    found.push((await winnerOf(chances, seed, goals, 1500)) === 0);
  }
  // One of the 20 looks safe in about a fifth of the races, so the fresh trials have to catch it.
  expect(found.filter(Boolean).length).toBeGreaterThanOrEqual(95);
});

test("when the closest fails its fresh trials, the answer is the edge of the plateau and not its start", async () => {
  const chances = [1, 0.9995, 1, 1, 0.966, 0.3];
  const bound = { metric: "win", relation: ">=", value: 0.95 };
  const found = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const best = await winnerOf(chances, seed, { target: bound, bounds: [bound] }, 1000, (a, b) => Math.abs(a - b));
    found.add(best);
  }
  expect([...found].sort()).toEqual([3, 4]);
});

test("only legal candidates are played", async () => {
  const question = { vary: { [ODDS]: "0..500 by 100", [LUCK]: "0..5" }, target: "hit.a=max", method: "exact" };
  // A point of luck costs as much as 50 odds, and gives 70.
  const results = await tune(lottery(), { ...question, subjectTo: `${ODDS} + 50 * ${LUCK} == 400` });
  expect(results.candidates.map(({ params }) => Object.values(params).join())).toEqual(["200,4", "300,2", "400,0"]);
  expect([results.best.params, results.neighbours.length]).toEqual([{ [ODDS]: 200, [LUCK]: 4 }, 1]);
});

test("too many candidates are searched, and the answer says so", async () => {
  const vary = { [ODDS]: "0..400", [FROM]: "0..400" };
  const question = { vary, subjectTo: `${ODDS} <= 2 * ${FROM}`, target: "hit.a=max", trials: 1000 };
  const results = await tune(lottery(), question);
  // The chance is (odds - from) / 1000, at best 0.2.
  expect(results.best.params[ODDS] - results.best.params[FROM]).toBeGreaterThan(180);
  expect(results.searched.of).toBe(200 * 200 + 201 * 401);
  expect(results.trials).toBeLessThan((results.searched.of * 1000) / 100);
  expect(answerOf(results)).toMatch(/best found/);
});

test("each value gets its own tuning, for each named target", async () => {
  const scenario = lottery({}, { sweep: { "rules.shift": [0, 200] } });
  const target = ["low: hit.a<=0.25", "high: hit.a=0.8"];
  const each = { "rules.shift": null, [LUCK]: "0,2" };
  const results = await tune(scenario, { vary: TENTHS, target, each, method: "exact" });
  expect(results.tunings[5]).toMatchObject({ params: { "rules.shift": 200, [LUCK]: 0 }, level: "high" });
  // The chance is (odds + shift + 70 × luck) / 1000, and 340 in 1,000 is already too many for "low".
  expect(analysisReport(JSON.parse(JSON.stringify(results))).csv["table.csv"].rows).toEqual([
    ["0, 0", 200, 800],
    ["0, 2", 100, 700],
    ["200, 0", 0, 600],
    ["200, 2", "–", 500],
  ]);
});

test("two paths make rows and columns, and a formula may name them", async () => {
  const results = await tune(lottery(), {
    vary: TENTHS,
    each: { [OTHER]: [100, 300], [LUCK]: [0, 1] },
    subjectTo: `${ODDS} <= ${OTHER} + 200 * ${LUCK}`,
    target: "hit.a=max",
    method: "exact",
  });
  expect(analysisReport(results).csv["table.csv"].rows).toEqual([
    ["100", 100, 300],
    ["300", 300, 500],
  ]);
});

test.each([
  [{ target: ["hit.a=max", "prize.a=3"] }, "only one that ranks"],
  [{ target: ["hit.a<=0.2", "hit.a>=0.4"] }, "Nothing can keep both"],
  [{ target: "hit.a<=max" }, "A bound takes a number"],
  [{ target: [] }, "Give a target"],
  [{ each: LUCK }, "does not sweep"],
  [{ each: { [ODDS]: [1, 2] } }, "--vary too"],
  [{ each: { [LUCK]: "1..2000" } }, "2,000 tunings"],
])("%j is refused", (more, message) =>
  expect(tune(lottery(), { vary: TENTHS, target: "hit.a=max", ...more })).rejects.toThrow(message),
);
