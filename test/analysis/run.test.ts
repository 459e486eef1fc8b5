import { describe, expect, test } from "vitest";
import { replay } from "../../src/analysis/replay.ts";
import { run } from "../../src/analysis/run.ts";
import { figuresOf, scenarioOf } from "../support/play.ts";

const DUEL = { a: { hea: 40, def: 2, sta: 2, str: 6 }, b: { hea: 40, def: 2, sta: 2, str: 6 } };
const SWIM = { characters: { a: { hea: 100, awa: 2 } }, stages: [{ swim: {} }] };

describe("precision", () => {
  test("samples each cell until its own chances are that sure", async () => {
    const { cells, precision } = await run(scenarioOf({ ...SWIM, sweep: { "characters.a.awa": [0, 9] } }), {
      precision: 0.005,
    });
    for (const { metrics } of cells)
      expect((metrics["drowned.a"].high - metrics["drowned.a"].low) / 2).toBeLessThanOrEqual(0.005);
    // A chance near 0.42 needs 37,400 trials, and the looks are at 1,000, 2,000, ... 32,000 and then 38,415.
    expect(cells.map(({ trials }) => trials)).toEqual([38_415, 1000]);
    expect(precision).toEqual({ target: 0.005, reached: true });
  });

  test("stops at the cap, and says that it fell short", async () => {
    const { cells, precision } = await run(scenarioOf(SWIM), { precision: 0.001, trials: 1500 });
    expect([cells[0].trials, precision.reached]).toEqual([1500, false]);
  });
});

describe("metrics", () => {
  test("of a character with no copies are null, and the fight is decided in no rounds", async () => {
    const figures = await figuresOf({ characters: { ...DUEL, b: { count: 0 } } }, { trials: 10 });
    expect(figures["down.b"]).toEqual({ estimate: null, low: null, high: null });
    expect([figures["win.a"].estimate, figures.rounds.estimate]).toEqual([1, 0]);
  });

  test("of a stage are states at its end, and counts and times of its own", async () => {
    const ill = (hours) => ({ illness: { damage: 30, everyHours: 10, hours, treatedAfterHours: hours } });
    const figures = await figuresOf(
      { characters: { a: { hea: 90 } }, stages: [ill(25), ill(15), ill(5)] },
      { trials: 5 },
    );
    const of = (id) => ["illness-0/", "illness-1/", "illness-2/", ""].map((stage) => figures[stage + id].estimate);
    expect(of("hea.a")).toEqual([30, 0, 0, 0]);
    expect(of("dead.a")).toEqual([0, 1, 1, 1]);
    expect(of("deaths.a")).toEqual([0, 1, 0, 1]);
    expect(of("hoursToDeath.a")).toEqual([null, 10, null, 35]);
  });
});

test("a character's dice do not change with the cell, or with another's count", async () => {
  const document = {
    characters: { b: { hea: 50, count: 1 }, a: { hea: "100+1d20" } },
    stages: [{ hurt: { damage: "1d6" } }],
  };
  const { cells } = await run(scenarioOf({ ...document, sweep: { "characters.b.count": [1, 3] } }), { trials: 200 });
  expect(cells[0].tallies["hea.a"]).toEqual(cells[1].tallies["hea.a"]);
});

test("an abort gives what was played, marked as partial", async () => {
  const stop = new AbortController();
  const results = await run(scenarioOf({ characters: DUEL }), {
    trials: 1e9,
    signal: stop.signal,
    onProgress: ({ done }) => done > 0 && stop.abort(),
  });
  const [{ trials, ranges, tallies }] = results.cells;
  expect(results.partial).toBe(true);
  expect(trials).toBeGreaterThan(0);
  expect([ranges, tallies["win.a"].trials]).toEqual([[[0, trials]], trials]);
});

test("the report's assumptions are those that the run relied on, and whatever was changed", async () => {
  const { reliedOn } = await run(scenarioOf({ ...SWIM, rules: { tornadoDamage: "1d6" } }), { trials: 1 });
  expect(reliedOn.map(({ key }) => key).sort()).toEqual([
    "deathAt",
    "drowningChances",
    "hazardTie",
    "helplessCarried",
    "helplessDrown",
    "surfacingModifiers",
    "tornadoDamage",
  ]);
});

describe("stories", () => {
  const scenario = scenarioOf({
    characters: { a: { hea: 100 } },
    stages: [{ hurt: { damage: "1d90" } }],
    trials: 2000,
  });

  test("the worst is the first trial that went as badly as any", async () => {
    const { stories } = await run(scenario);
    expect(stories.worst.trial).toBe((await replay(scenario, { where: "down.a" })).trial);
    expect(stories.worst.lines[1].text).toContain("loses 90 HEA");
  });

  test("the typical one is from the middle", async () => {
    const { values } = await replay(scenario, { trial: (await run(scenario)).stories.typical.trial });
    expect(Math.abs(values["hea.a"] - 54.5)).toBeLessThan(15);
  });
});

test("a stand-in weapon is among the assumptions of a run that uses it", async () => {
  const keysWith = async (weapon) =>
    (await run(scenarioOf({ characters: { a: { weapon }, b: {} } }), { trials: 1 })).reliedOn.map(({ key }) => key);
  expect(await keysWith("bow")).toContain("weapons.bow");
  expect(await keysWith("katana")).not.toContain("weapons.bow");
});
