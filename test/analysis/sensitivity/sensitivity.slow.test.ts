import { expect, test } from "vitest";
import d20 from "../../../examples/d20.ts";
import { run } from "../../../src/analysis/run.ts";
import { sensitivity } from "../../../src/analysis/sensitivity/sensitivity.ts";
import { scenarioOf } from "../../support/play.ts";
import { lottery } from "../toys.ts";

const EXACT = { metric: "hit.a", method: "exact" };
const byChange = ({ effects }) => Object.fromEntries(effects.map(({ change, estimate }) => [change, estimate]));
const reasons = ({ notVaried }) => Object.fromEntries(notVaried.map(({ change, reason }) => [change, reason]));

test("effects are those of the hand calculation, largest first, and dice get a point added", async () => {
  const results = await sensitivity(lottery({ odds: 300, luck: "1d2-1" }), EXACT);
  expect(results.original.estimate).toBe(0.335);
  expect(results.effects[0]).toMatchObject({ change: "a: +1 Pick", verdict: "lower" });
  expect(byChange(results)).toMatchObject({
    "a: +1 Luck": 0.07,
    "a: +1 Odds": 0.001,
    "a: +1 From": -0.001,
    "a: +1 Skip": 0,
  });
  expect(results.effects.find(({ change }) => change === "a: +1 Luck").value).toBe("1d2-1+1");
  expect(reasons(results)).toEqual({ "a: −1 Luck": "it would go below 0" });
  const sizes = results.effects.map(({ estimate }) => Math.abs(estimate));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
});

test("a rate is found past a threshold, where one point of health changes nothing", async () => {
  const fighter = { hp: 21, damageDice: 10, ac: 11 };
  const duel = (more) => scenarioOf({ characters: { a: { ...fighter, ...more }, b: fighter } }, [d20]);
  const results = await sensitivity(duel({}), { metric: "win.a", method: "exact" });
  expect(byChange(results)["a: +1 HP"]).toBe(0);
  // Every hit deals 10 or 20, so only the tenth point helps.
  expect(results.rates.find(({ of }) => of === "AC")).toMatchObject({ in: "HP", points: 10 });
  const [plain, armoured] = await Promise.all([{}, { ac: 12 }].map((more) => run(duel(more), { method: "exact" })));
  const gain = armoured.cells[0].metrics["win.a"].estimate - plain.cells[0].metrics["win.a"].estimate;
  expect(byChange(results)["a: +1 AC"]).toBeCloseTo(gain, 9);
});

test("readings try every other choice, step a number, and own up to the rest", async () => {
  const results = await sensitivity(lottery({ odds: 300 }), { ...EXACT, readings: true });
  expect(byChange(results)).toEqual({ "Shift: 1": 0.001, "Tie: miss": -0.001 });
  expect(Object.keys(reasons(results))).toEqual(["Table"]);
});

const DUEL = { trials: 20, characters: { Kanuki: { preset: "kanuki" }, Soldier: { preset: "soldier", side: "Army" } } };

test("techniques are taken from all, and given to the metric's own character where it can use them", async () => {
  const results = await sensitivity(scenarioOf(DUEL), { metric: "win.kanuki" });
  const changes = Object.keys(byChange(results));
  expect(changes).toEqual(
    expect.arrayContaining(["Kanuki: without Prophet", "Kanuki: always uses Hook kick", "Soldier: without Katana"]),
  );
  expect(changes.filter((change) => change.startsWith("Soldier: always "))).toEqual([]);
  expect(reasons(results)["Kanuki: always uses Vertical strike"]).toMatch("needs a weapon");
  expect(reasons(results)["Kanuki: CAR"]).toBe("no stage here reads it");
});

test("who picks characters by name or side", async () => {
  const { effects } = await sensitivity(scenarioOf(DUEL), { metric: "win.kanuki", who: ["Army"] });
  expect(new Set(effects.map(({ character }) => character))).toEqual(new Set(["soldier"]));
  expect(effects.map(({ change }) => change)).toContain("Soldier: always uses Vertical strike");
});

test("each skill of a map is an attribute of its own", async () => {
  const characters = { a: { lifePoints: 5, climates: { desert: 0 } } };
  const trek = {
    ruleset: "nanya",
    characters,
    environment: { climate: "desert" },
    stages: [{ survive: { hectons: 101 } }],
  };
  // With no skill it is insane after 100 hectons, and loses 5 Life Points in the next.
  const results = await sensitivity(scenarioOf(trek), { metric: "dead.a", method: "exact" });
  expect(byChange(results)).toEqual({ "a: +1 LP": -1, "a: +1 Climate skill (desert)": -1, "a: −1 LP": 0 });
});

test("it plays 10,000 trials unless told otherwise", async () => {
  const trialsOf = async (more) =>
    (await sensitivity(lottery({}, more), { metric: "hit.a", readings: true })).effects[0].trials;
  expect([await trialsOf({}), await trialsOf({ trials: 100_000 })]).toEqual([10_000, 100_000]);
});

test.each([
  [{ metric: "hits.a" }, 'Did you mean "hit.a"'],
  [{ metric: "when.a", trials: 10 }, "has no value here"],
  [{ metric: "prize.a", precision: 0.01 }, "is for chances"],
  [{ metric: "hit.a", who: ["b"] }, "no character or side"],
  [{ metric: "hit.a", who: ["a"], readings: true }, "Leave out --who"],
])("%j is refused", (options, message) => expect(sensitivity(lottery(), options)).rejects.toThrow(message));
