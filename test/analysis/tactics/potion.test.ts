import { expect, test } from "vitest";
import d20 from "../../../examples/d20.ts";
import { replay } from "../../../src/analysis/replay.ts";
import { run } from "../../../src/analysis/run.ts";
import { scenarioOf } from "../../support/play.ts";

// Each hits half the time, for 1. One hit fells b and three fell a, whose potion gives back all that it has lost.
const FIGHTER = { ac: 11, damageDice: 1 };
const duel = (a, rest = {}) =>
  scenarioOf(
    {
      ruleset: "d20",
      rules: { criticalAt: 21 },
      characters: { a: { ...FIGHTER, hp: 3, potions: 1, ...a }, b: { ...FIGHTER, hp: 1 } },
      ...rest,
    },
    [d20],
  );
const winOf = async (scenario) => (await run(scenario, { method: "exact" })).cells[0].metrics["win.a"].estimate;

// From a's turn, b lands the next hit with the chance (1/4) / (3/4) = 1/3, so without a potion a loses (1/3)^HP.
// Drinking puts a at 3 HP and gives b a free attack, after which a loses (1/27 + 1/9) / 2 = 2/27.
test.each([
  ["never", 0, 1 / 27],
  ["at 1 HP", 2, (1 / 9) * (2 / 27)],
  ["at 2 HP", 3, (1 / 3) * (2 / 27)],
  ["at once", 4, 2 / 27],
])("drinking %s", async (_, drinkBelow, loses) => {
  expect(await winOf(duel({ drinkBelow }))).toBeCloseTo(1 - loses, 9);
});

test("perfect play drinks at the last moment, whatever is written", async () => {
  expect(await winOf(duel({ drinkBelow: 4 }, { play: { a: "perfect" } }))).toBeCloseTo(1 - 2 / 243, 9);
});

test("a replay shows the choice, and the verdict names the tactic", async () => {
  expect(JSON.stringify(await replay(duel({ drinkBelow: 4 })))).toContain(
    "a's choice of potion: drink (out of keep, drink)",
  );
  const { tacticsInForce } = await run(duel({ drinkBelow: 4 }), { trials: 1000 });
  expect(tacticsInForce).toEqual([{ side: "a", characters: ["a"], key: "drinkBelow", words: "drink below: 4" }]);
});
