import { expect, test } from "vitest";
import { inlineExecutor } from "../../../src/engine/perform.ts";
import { run, tactics } from "../../../src/index.ts";
import { analysisReport } from "../../../src/report/analyses/analysis-report.ts";
import { changeScenario } from "../../../src/scenario/change-scenario.ts";
import { lottery, scrambled } from "../toys.ts";
import { wager } from "./wager.ts";

const EXACT = { method: "exact" };
const reportOf = (results) => analysisReport(JSON.parse(JSON.stringify(results)));
const answerOf = (results) => reportOf(results).answer.join(" ");
const winOf = ({ metrics }, id = "win.a") => metrics[id].estimate;
const worthsOf = ({ lines }) => lines.map(({ words, worth }) => [words, Math.round(worth.estimate * 100)]);

test("it finds every line that helps, prices each, and drops the rest", async () => {
  const results = await tactics(wager({ cards: ["ace", "joker", "deuce", "blank"] }), { side: "a", ...EXACT });
  expect([winOf(results.written), winOf(results.best)]).toEqual([0.15, 0.68]);
  expect(results.best.params).toEqual({
    "characters.a.stance": "bold",
    "characters.a.cards": ["deuce", { use: "ace", slowly: true }, "blank"],
  });
  expect(worthsOf(results.plans[0])).toEqual([
    ["stance: bold", 20],
    ["leave out joker", 15],
    ["cards: ace slowly: yes", 10],
    ["try deuce before ace", 8],
  ]);
});

test("it names the assumed rule that takes the gain away, and not one that is merely in play", async () => {
  const results = await tactics(wager(), { side: "a" });
  expect(results.plans[0].readings.map(({ change, verdict }) => [change, verdict])).toEqual([
    ["Boldness: idle", "leans"],
    ["Weather: wet", "holds"],
  ]);
  expect(answerOf(results)).toMatch(/leans on an assumed rule: with .?Boldness: idle/);
});

test("when nothing beats the written plan it says so, and gives nothing to paste", async () => {
  const results = await tactics(wager({ stance: "bold", cards: ["blank", { use: "ace", slowly: true }] }), {
    side: "a",
  });
  expect(results.best).toEqual(results.written);
  expect(results.best.params).toEqual({});
  expect(answerOf(results)).toMatch(/^Nothing that was tried clearly beats the written plan/);
  expect(reportOf(results).snippet).toBeUndefined();
});

test("a side's members are told as one, and a large side gets every line", async () => {
  const members = [..."acdefg"].map((id) => [id, { side: "us", cards: ["joker", "blank"], stance: "meek" }]);
  const characters = { ...Object.fromEntries(members), b: { stance: "bold", count: 5 } };
  // 30 + 6 × 20 − 5 × 20 with all bold, less 15 for each joker. The members with none show a slope from the start.
  for (const id of "cdef") characters[id].cards = ["blank"];
  const results = await tactics(wager({}, {}, { characters }), { side: "us", ...EXACT });
  expect(results.best.params).toEqual({
    "sides.us.stance": "bold",
    "characters.a.cards": ["blank"],
    "characters.g.cards": ["blank"],
  });
  expect(winOf(results.best, "win.us")).toBeCloseTo(0.5, 9);
});

test.each([
  [["win.a=min"], ["ace", "joker"], "meek"],
  [["win.a=35%"], ["ace", "joker"], "bold"],
  [["hurt.a<=10%"], [{ use: "ace", slowly: true }], "meek"],
])("the target %j", async (target, cards, stance) => {
  const { best } = await tactics(wager({ cards: ["ace", "joker"] }), { side: "a", target });
  expect(best.params["characters.a.cards"] ?? ["ace", "joker"]).toEqual(cards);
  expect(best.params["characters.a.stance"] ?? "meek").toBe(stance);
});

test("a line that only keeps a bound stays, though it costs the side wins", async () => {
  const results = await tactics(wager({ stance: "bold" }), { side: "a", target: "hurt.a<=10%", ...EXACT });
  expect(results.plans[0].lines).toMatchObject([
    { worth: { estimate: -0.2 }, bounded: { "hurt.a": { estimate: -0.5 } } },
  ]);
  expect(answerOf(results)).toMatch(/The bound of at most 10% is kept/);
});

test("with no side, both answer, and the table has all four cases", async () => {
  const results = await tactics(wager({}, { cards: ["joker"] }), EXACT);
  expect(results.replies.ending).toBe("settled");
  expect(results.replies.table.map((cell) => [cell.planned.join(), winOf(cell)])).toEqual([
    ["", 0.45],
    ["a", 0.65],
    ["b", 0.1],
    ["a,b", 0.3],
  ]);
  expect(reportOf(results).blocks[0].rows.map((row) => row.slice(1).join(" "))).toEqual(["45% 10%", "65% 30%"]);
});

test("rock, paper and scissors go round in a circle", async () => {
  const results = await tactics(wager({}, {}, { rules: { hands: true, boldness: "idle" } }));
  expect(
    results.replies.turns.map(({ side, params }) => params[`characters.${side}.hand`] ?? "rock").join(" "),
  ).toMatch(/^paper scissors rock paper scissors rock/);
  expect(results.replies.ending).toBe("circle");
  expect(answerOf(results)).toMatch(/go round in a circle/);
});

test("a side that was to play perfectly gets a plan, which turns perfect play off", async () => {
  const scenario = wager({}, {}, { play: { a: "perfect" } });
  const { best } = await tactics(scenario, { side: "a" });
  expect(best.params).toEqual({ "play.a": "written", "characters.a.stance": "bold" });
  const changes = Object.entries(best.params).map(([path, value]) => ({ path, value }));
  expect((await run(changeScenario(scenario, changes))).cells[0].metrics).toEqual(best.metrics);
});

test("the answer does not hang on how the work was shared out", async () => {
  const scenario = wager({ cards: ["ace", "joker"] });
  const executor = scrambled(inlineExecutor([scenario.ruleset]));
  expect(await tactics(scenario, { side: "a", executor })).toEqual(await tactics(scenario, { side: "a" }));
});

test.each([
  [wager(), { side: "c" }, /"c" is no side/],
  [wager({ side: "us" }), { side: "a" }, /a character on the side us/],
  [wager(), { target: "hurt.a=min" }, /whose target it is/],
  [wager(), { side: "a", target: "hurts.a=min" }, /no metric "hurts.a"/],
  [wager(), { sides: "a" }, /no option "sides"/],
  [lottery(), {}, /marks none of its traits as a tactic/],
])("bad question %#", async (scenario, options, message) => {
  await expect(tactics(scenario, options)).rejects.toThrow(message);
});
