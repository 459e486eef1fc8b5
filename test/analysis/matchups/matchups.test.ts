import { expect, test } from "vitest";
import d20 from "../../../examples/d20.ts";
import { matchups } from "../../../src/analysis/matchups/matchups.ts";
import { cyclesOf } from "../../../src/analysis/matchups/round-robin.ts";
import { scenarioOf } from "../../support/play.ts";
import { lottery } from "../toys.ts";

/** Each rolls its own three-sided die, and the lower is out. */
const DICE_GAME = {
  id: "dice",
  title: "Dice",
  attributes: {},
  traits: { faces: { type: "list", of: { type: "integer" }, required: true, meaning: "Its die." } },
  state: { face: 0, out: 0 },
  stages: {
    throw: {
      meaning: "One throw.",
      clock: "throw",
      contends: (one) => one.out === 0,
      plan: () => ({
        ticks: 1,
        tick: [
          {
            each(one, { dice }) {
              one.face = one.sheet.faces[dice.roll(3) - 1];
            },
          },
          {
            each(one, scene) {
              one.out = scene.enemiesOf(one)[0].face > one.face ? 1 : 0;
            },
          },
        ],
      }),
    },
  },
};

// Each of the first three beats the next five times in nine.
const DICE = { a: [2, 4, 9], b: [1, 6, 8], c: [3, 5, 7], top: [10, 10, 10], dud: [0, 0, 1] };
const game = (dice) =>
  scenarioOf({ characters: Object.entries(dice).map(([name, faces]) => ({ name, faces })) }, [DICE_GAME]);

test.each(["exact", "sample"])("by %s it finds the cycle, and who beats and loses to all", async (method) => {
  const { pairs, ranking, cycles, beatsAll, losesToAll } = await matchups(game(DICE), { method, trials: 3000 });
  expect([beatsAll, losesToAll]).toEqual([["top"], ["dud"]]);
  expect(cycles).toHaveLength(1);
  expect("abcab").toContain(cycles[0].join(""));
  expect(pairs[0].wins.estimate).toBeCloseTo(5 / 9, method === "exact" ? 10 : 1.4);
  expect(
    pairs.find(({ character, opponent }) => character === "b" && opponent === "dud").undecided.estimate,
  ).toBeCloseTo(1 / 9, 1.4);
  expect([ranking[0].character, ranking[4].character]).toEqual(["top", "dud"]);
  expect(ranking.find(({ character }) => character === "a").estimate).toBeCloseTo((5 / 9 + 4 / 9 + 0 + 1) / 4, 1.4);
});

test.each(["exact", "sample"])("by %s, striking first is shared, so twins are even", async (method) => {
  const twin = { hp: 1, toHit: 20 };
  const { pairs } = await matchups(scenarioOf({ characters: { a: twin, b: twin } }, [d20]), { method, trials: 200 });
  expect(pairs[0]).toMatchObject({ wins: { estimate: 0.5 }, favourite: null });
});

test("sides, and the options that name them, are set aside", async () => {
  const characters = {
    a: { side: "us" },
    b: { side: "us", count: 2 },
    c: { side: "them" },
    d: { side: "them", count: 0 },
  };
  const results = await matchups(scenarioOf({ characters, stages: [{ fight: { ambush: "them" } }] }), { trials: 11 });
  expect(results.pairs.map(({ character, opponent, trials }) => character + opponent + trials)).toEqual([
    "ab11",
    "ac11",
    "bc11",
  ]);
  expect([results.arena.dropped, results.groups]).toEqual([["ambush"], { b: 2 }]);
});

test("precision stops each pair by itself", async () => {
  const { pairs, precision } = await matchups(game({ a: DICE.a, b: DICE.b, top: DICE.top }), { precision: 0.02 });
  // No chance needs more than (1.96 / 2 / 0.02)² = 2,401 trials.
  expect([pairs.map(({ trials }) => trials), precision.reached]).toEqual([[2401, 1000, 1000], true]);
});

test("a longer cycle is found where no three make one", () => {
  const beats = new Map(Object.entries({ a: ["b"], b: ["c"], c: ["d", "e"], d: ["a"], e: [] }));
  expect(cyclesOf(beats)).toEqual([["a", "b", "c", "d"]]);
});

test("a scenario that nobody can win is refused", () =>
  expect(matchups(lottery())).rejects.toThrow("no stage that a side can win"));
