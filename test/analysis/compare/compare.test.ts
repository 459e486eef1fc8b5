import { describe, expect, test } from "vitest";
import { compare } from "../../../src/analysis/compare/compare.ts";
import { run } from "../../../src/analysis/run.ts";
import { inlineExecutor } from "../../../src/engine/perform.ts";
import { scenarioOf } from "../../support/play.ts";
import { LOTTERY, lottery, scrambled } from "../toys.ts";

const BRAWL = {
  trials: 200,
  characters: { Soldier: { preset: "soldier" }, Thug: { preset: "street-thug", count: 2, hea: "40+1d20" } },
};
const ODDS = "characters.a.odds";

describe("a scenario against itself", () => {
  test.each([
    ["as a second scenario", scenarioOf({ ...BRAWL, seed: 9 })],
    ["by a change to what it has", { "rules.attackTie": "defender" }],
  ])("%s has estimates of exactly 0, and intervals with width", async (_, same) => {
    const differences = Object.values((await compare(scenarioOf(BRAWL), { with: same })).cells[0].differences);
    expect(differences.length).toBeGreaterThan(15);
    for (const { estimate, low, high, verdict, differing } of differences) {
      expect({ estimate, verdict, differing }).toEqual({
        estimate: 0,
        verdict: "no detectable difference",
        differing: 0,
      });
      expect(low).toBeLessThan(0);
      expect(high).toBeGreaterThan(0);
    }
  });

  test("solved by another route shows no rounding noise", async () => {
    const { cells } = await compare(lottery({ odds: 333, luck: "1d3" }), {
      with: { "characters.a.skip": 3 },
      method: "exact",
    });
    for (const difference of Object.values(cells[0].differences))
      expect(difference).toEqual({ estimate: 0, low: 0, high: 0, verdict: "no difference" });
  });
});

test("each arm is what run gives, even with other numbers of copies", async () => {
  const more = { ...BRAWL, characters: { ...BRAWL.characters, Thug: { ...BRAWL.characters.Thug, count: 3 } } };
  const [before, after] = await Promise.all(
    [BRAWL, more].map(async (each) => (await run(scenarioOf(each))).cells[0].metrics),
  );
  const [{ differences, original }] = (await compare(scenarioOf(BRAWL), { with: { "characters.thug.count": 3 } }))
    .cells;
  for (const id in before) {
    expect(original[id].estimate).toBe(before[id].estimate);
    if (before[id].estimate === null || after[id].estimate === null) expect(differences[id]).toBeUndefined();
    else expect(differences[id].estimate).toBeCloseTo(after[id].estimate - before[id].estimate, 8);
  }
});

test("the variance saved is that of the hand calculation", async () => {
  // Apart: 0.4 × 0.6 + 0.5 × 0.5 = 0.49. Together: 0.1 × 0.9 = 0.09.
  const { cells } = await compare(lottery({ odds: 400 }), { with: { [ODDS]: 500 }, trials: 20_000 });
  expect(cells[0].differences["hit.a"].varianceSaved).toBeCloseTo(1 - 0.09 / 0.49, 1.7);
  expect(cells[0].differences["hit.a"].verdict).toBe("higher");
});

test("a metric with no value in one arm has no difference", async () => {
  const { cells } = await compare(lottery({ odds: 400 }), { with: { "characters.a.count": 0 }, trials: 50 });
  expect(cells[0].differences).toEqual({});
  expect(cells[0].changed["hit.a"].estimate).toBeNull();
});

const gapsOf = ({ cells }) =>
  cells.map(({ params, differences }) => [...Object.values(params), differences["hit.a"].estimate]);

test("variants go against the first, cell by cell", async () => {
  const variants = { plain: {}, shifted: { "rules.shift": 50 }, strict: { "rules.tie": "miss" } };
  const results = await compare(lottery({}, { variants, sweep: { [ODDS]: [100, 980] } }), { method: "auto" });
  expect(gapsOf(results)).toEqual([
    ["shifted", 100, 0.05],
    ["shifted", 980, 0.02],
    ["strict", 100, -0.001],
    ["strict", 980, -0.001],
  ]);
});

describe("a second scenario", () => {
  const swept = (values, more = {}) => lottery({}, { sweep: { [ODDS]: values }, ...more });

  test("meets the first where their sweeps agree, and the rest is said", async () => {
    const other = swept([300, 200, 900], { seed: 5, rules: { shift: 10 } });
    const results = await compare(swept([100, 200, 300]), { with: other, method: "exact" });
    expect(gapsOf(results)).toEqual([
      [200, 0.01],
      [300, 0.01],
    ]);
    expect(results.axes[0].values).toEqual([200, 300]);
    expect(results.cautions.join(" ")).toMatch(/first file's seed, 1.*left out.*: 2/);
  });

  test("with a sweep of its own sets each cell against the first's one", async () => {
    expect(gapsOf(await compare(lottery({ odds: 100 }), { with: swept([200, 400]), method: "exact" }))).toEqual([
      [200, 0.1],
      [400, 0.3],
    ]);
  });

  test("is refused with no cell or no metric in common", async () => {
    await expect(compare(swept([1, 2]), { with: swept([3, 4]) })).rejects.toThrow("no cell of one");
    const stranger = scenarioOf({ characters: { b: {} } }, [LOTTERY]);
    await expect(compare(lottery(), { with: stranger })).rejects.toThrow("no metric in common");
  });
});

test.each([
  [undefined, "nothing to compare"],
  [{ seed: 2 }, "seed cannot differ"],
  [{ "rules.shfit": 2 }, /--with.*shift/],
])("%j is refused", (change, message) => expect(compare(lottery(), { with: change })).rejects.toThrow(message));

test("precision is that of the differences, and trials cap it", async () => {
  const options = { with: { [ODDS]: 500 }, precision: 0.005 };
  const { cells, precision } = await compare(lottery({ odds: 400 }), options);
  // 1.96² × 0.09 / 0.005² is 13,830, and the next look is at 16,000.
  expect([cells[0].trials, precision.reached]).toEqual([16_000, true]);
  expect((await compare(lottery({ odds: 400 }), { ...options, trials: 3000 })).precision.reached).toBe(false);
});

test("any executor gives the same bytes, and an abort gives what there is", async () => {
  const scenario = scenarioOf(BRAWL);
  const options = { with: { "rules.attackTie": "attacker" } };
  const executor = scrambled(inlineExecutor([scenario.ruleset]));
  expect(JSON.stringify(await compare(scenario, { ...options, executor }))).toBe(
    JSON.stringify(await compare(scenario, options)),
  );

  const abort = new AbortController();
  const cut = await compare(scenario, { ...options, signal: abort.signal, onProgress: () => abort.abort() });
  expect(cut.partial).toBe(true);
  expect(cut.cells[0].trials).toBeLessThan(200);
});
