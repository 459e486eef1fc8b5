import { describe, expect, test } from "vitest";
import { carryOut, check, planCheck } from "../../../src/analysis/check/check.ts";
import { changeScenario } from "../../../src/scenario/change-scenario.ts";
import { coin } from "../../support/coin.ts";
import { scenarioOf } from "../../support/play.ts";

const ODDS = "characters.a.odds";

async function judged(player, claim, options = {}, rest = {}) {
  return (await check(coin(player, { expect: [{ metric: "heads.a", ...claim }], ...rest }), options)).checks;
}

/** A trend along variants that have these odds in 1,000. Those that are `apart` do not share their luck. */
async function trend(odds, { type = "increasingAlong", metric = "heads.a", apart = false, ...options } = {}) {
  const variants = Object.fromEntries(
    odds.map((each, i) => [`v${i}`, { [ODDS]: each, "characters.a.waste": apart ? i : 0 }]),
  );
  return (await judged({}, { metric, [type]: "variant" }, options, { variants }))[0];
}

describe("bounds", () => {
  test.each([
    [{ atLeast: 0.4 }, "pass"],
    [{ atLeast: 0.6 }, "fail"],
    [{ atMost: 0.6 }, "pass"],
    [{ atMost: 0.4 }, "fail"],
    [{ between: [0.4, 0.6] }, "pass"],
    [{ between: [0, 0.6] }, "pass"],
    [{ between: [0.6, 1] }, "fail"],
    [{ metric: "won.a", between: [4, 6] }, "pass"],
    [{ metric: "won.a", atMost: 4 }, "fail"],
  ])("%j of an even chance: %s at the first look", async (claim, verdict) => {
    expect(await judged({}, claim)).toMatchObject([{ file: "test.yaml", params: {}, verdict, trials: 2000 }]);
  });

  test("trials double while it is undecided, and only in the cells that are", async () => {
    const [near, far] = await judged({}, { atLeast: 0.49 }, {}, { sweep: { [ODDS]: [500, 900] } });
    expect([near.verdict, far.verdict, far.trials]).toEqual(["pass", "pass", 2000]);
    expect([16_000, 32_000, 64_000, 128_000]).toContain(near.trials);
  });

  test("a bound on the very truth stays undecided at the cap, whatever the seed", async () => {
    for (let seed = 1; seed <= 40; seed++) {
      const checks = await judged({}, { atLeast: 0.5 }, { seed, trials: 100, maxTrials: 5000 });
      expect(checks).toMatchObject([{ verdict: "undecided", trials: 5000 }]);
    }
  });

  test("one lucky event does not fail a bound on a rare chance", async () => {
    const sampled = [];
    for (let seed = 1; seed <= 300; seed++) {
      sampled.push(
        ...(await judged({ odds: 1, sides: 20_000 }, { atMost: 0.00005 }, { seed, trials: 500, maxTrials: 500 })),
      );
    }
    expect(sampled.some(({ estimate }) => estimate > 0)).toBe(true);
    expect(sampled.every(({ verdict }) => verdict === "undecided")).toBe(true);
  });

  test("a time that is seldom seen waits for enough events", async () => {
    const [{ verdict, trials }] = await judged({ odds: 3 }, { metric: "tossesToHeads.a", atMost: 5 });
    expect(verdict).toBe("pass");
    expect(trials).toBeGreaterThan(4000);
  });

  test.each(["exact", "auto"])(
    "with --method %s, a figure on its bound passes and one just past it fails",
    async (method) => {
      expect(await judged({ odds: 300 }, { between: [0.3, 0.3] }, { method })).toMatchObject([
        { verdict: "pass", trials: 0 },
      ]);
      expect(await judged({ odds: 300 }, { atMost: 0.2999999 }, { method })).toMatchObject([{ verdict: "fail" }]);
    },
  );

  test("the verdicts are the same with a report as without", async () => {
    const expectation = { metric: "heads.a", atLeast: 0.49, where: { [ODDS]: 500 } };
    const plan = planCheck(coin({}, { sweep: { [ODDS]: [100, 500] }, expect: [expectation] }), {});
    expect((await carryOut(plan, true)).checks).toEqual((await carryOut(plan, false)).checks);
  });
});

describe("a bound of 0 or 1", () => {
  test.each([
    [0, { atMost: 0 }, "pass"],
    [1, { atMost: 0 }, "fail"],
    [1, { metric: "won.a", atMost: 0 }, "fail"],
    [10_000, { atLeast: 1 }, "pass"],
    [9999, { atLeast: 1 }, "fail"],
  ])("is solved: odds of %i in 10,000, %j", async (odds, claim, verdict) => {
    expect(await judged({ odds, sides: 10_000 }, claim, { trials: 10 })).toMatchObject([{ verdict, trials: 0 }]);
  });

  test("fails on a way to lose that is too unlikely to show when taken from 1", async () => {
    const characters = { a: { hea: 400, def: 10, sta: 9, str: 19 }, b: { hea: 20, def: 1, sta: 1, str: 4 } };
    const { checks } = await check(scenarioOf({ characters, expect: [{ metric: "win.a", atLeast: 1 }] }));
    expect(checks).toMatchObject([{ verdict: "fail", estimate: 1 }]);
  });

  test("is refused with advice where the scenario is too large", async () => {
    await expect(judged({ sides: 100_000_000 }, { atMost: 0 })).rejects.toThrow(/too large to solve.*atMost: 0\.0001/);
  });
});

describe.each(["sample", "exact"])("a trend, by --method %s", (method) => {
  test.each([
    ["rises at every step", [100, 300, 700]],
    ["has a level stretch", [100, 500, 500, 500, 900]],
    ["starts at 0 and ends at 1", [0, 0, 400, 1000, 1000]],
  ])("passes if it %s", async (_, odds) => {
    for (const metric of ["heads.a", "won.a"]) {
      expect(await trend(odds, { method, metric })).toMatchObject({ verdict: "pass", step: { from: "v0" } });
      expect(await trend(odds.toReversed(), { method, metric, type: "decreasingAlong" })).toMatchObject({
        verdict: "pass",
      });
    }
  });

  test.each([
    [[100, 600, 500, 900], "v1", "v2"],
    [[100, 500, 496, 900], "v1", "v2"],
    [[700, 300], "v0", "v1"],
  ])("fails where %j goes down", async (odds, from, to) => {
    expect(await trend(odds, { method })).toMatchObject({ verdict: "fail", reason: "reversed", step: { from, to } });
  });

  test.each([[[500, 500, 500]], [[0, 0]]])("does not pass if it is level throughout: %j", async (odds) => {
    const verdict = method === "exact" ? "fail" : "undecided";
    expect(await trend(odds, { method, maxTrials: 8000 })).toMatchObject({ verdict, reason: "flat" });
  });
});

describe("a sampled trend", () => {
  test("passes a level stretch whose cells do not share their luck, and fails a fall of 2 points", async () => {
    expect(await trend([100, 500, 500, 900], { apart: true, maxTrials: 400_000 })).toMatchObject({ verdict: "pass" });
    expect(await trend([100, 500, 480, 900], { apart: true })).toMatchObject({ verdict: "fail" });
  });

  test("is undecided while a fall of the tolerance could hide in a step", async () => {
    expect(await trend([100, 500, 500, 900], { apart: true, maxTrials: 4000 })).toMatchObject({
      verdict: "undecided",
      step: { from: "v1", to: "v2" },
    });
  });

  test("runs by rising number however the sweep lists them, once for each line", async () => {
    const sweep = { "characters.a.prize": [1, 2], [ODDS]: [900, 100, 500] };
    const step = { from: 100, to: 900 };
    expect(await judged({}, { increasingAlong: ODDS }, {}, { sweep })).toMatchObject(
      [1, 2].map((prize) => ({ params: { "characters.a.prize": prize }, verdict: "pass", step })),
    );
  });
});

describe("it never passes by checking nothing", () => {
  const sweep = { [ODDS]: [0, 500], "characters.a.count": [0, 1] };
  const present = { "characters.a.count": 1 };

  test.each([
    [{ atMost: 0.9, where: { [ODDS]: 7 } }, /where matches no cell: characters.a.odds is 0 or 500, never 7/],
    [{ atMost: 0.9, where: { [ODDS]: [500, 7] } }, /where names 7, which no cell has/],
    [{ metric: "heads.b", atMost: 0.9 }, /no metric "heads.b".*Did you mean "heads.a"/],
    [{ atMost: 0.9 }, /heads.a is null at .*count=0/],
    [{ metric: "tossesToHeads.a", atMost: 5, where: present }, /is null at .*odds=0.*none of 2000 trials/],
    [{ increasingAlong: ODDS, where: { [ODDS]: 500 } }, /needs at least two values/],
    [{ atLeast: 0 }, /checks nothing/],
    [{ between: [0, 1] }, /checks nothing/],
    [{ atMost: 5 }, /Did you mean 5%/],
  ])("%j", async (claim, message) => {
    await expect(judged({}, claim, {}, { sweep })).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });

  test("a trend whose path is pinned", async () => {
    const swept = coin({}, { sweep: { [ODDS]: [100, 500] }, expect: [{ metric: "heads.a", increasingAlong: ODDS }] });
    await expect(check(changeScenario(swept, [{ path: ODDS, value: 100 }]))).rejects.toThrow(/at least two values/);
  });

  test("no expectation and no baseline", async () => {
    await expect(check(coin())).rejects.toThrow(/nothing to check/);
  });
});

test("an abort gives what is known, marked as partial", async () => {
  const abort = new AbortController();
  const onProgress = ({ done }) => done > 10_000 && abort.abort();
  const scenario = coin({}, { expect: [{ metric: "heads.a", atLeast: 0.5 }] });
  const { checks, partial } = await check(scenario, { signal: abort.signal, onProgress, maxTrials: 1e9 });
  expect([checks[0].verdict, partial]).toEqual(["undecided", true]);
});

test("a claim about a mean is held to the ceiling of a game's formulas, and with none stays undecided", async () => {
  // The mean is 5 + 0.9 × 3.5 or so, though few runs of 1,000 see the hoard.
  const verdictWith = async (hoard) => {
    const outcomes = { hoard: { when: "1d1000 = 1", gain: { gold: hoard } }, purse: { gain: { gold: "1d6" } } };
    const ruleset = { game: "g", attributes: { hp: 1, gold: 0 }, down: "hp <= 0", stages: { loot: { outcomes } } };
    const claims = [{ metric: "gold.a", atMost: 4 }];
    const document = { ruleset, characters: { a: {} }, stages: ["loot"], trials: 1000, seed: 4, expect: claims };
    return (await check(scenarioOf(document), { maxTrials: 1000 })).checks[0].verdict;
  };
  expect(await verdictWith(5000)).not.toBe("pass");
});

test.each(["rounds", "roundsToDown.b", "hea.a", "deaths.b", "kiSpent.a"])(
  "a claim that %s is not below 0 can pass",
  async (metric) => {
    const claims = [{ metric, between: [-5, 5000] }];
    const scenario = scenarioOf({ characters: { a: "kanuki", b: "street-thug" }, trials: 500, expect: claims });
    expect((await check(scenario)).checks[0].verdict).toBe("pass");
  },
);
