import { createHash } from "node:crypto";
import { probit } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { baselineChecks, baselineOf } from "../../../src/analysis/check/baseline.ts";
import { check } from "../../../src/analysis/check/check.ts";
import { kindsOf } from "../../../src/analysis/measure/measurement.ts";
import { run } from "../../../src/analysis/run.ts";
import { coin } from "../../support/coin.ts";

const ODDS = "characters.a.odds";

/** The checks that did not pass, against a baseline from another seed. */
async function against(before, after, { tolerance, ...options } = {}) {
  const baseline = await run(before, options);
  const { checks, notes } = await check(after, { ...options, seed: 2, baseline, tolerance });
  const amiss = checks.filter(({ verdict }) => verdict !== "pass");
  return { checks, notes, amiss, moved: amiss.map(({ metric }) => metric) };
}

describe("a figure fails only if it moved both significantly and by more than the tolerance", () => {
  test("neither", async () => {
    const { checks, moved } = await against(coin(), coin());
    expect([checks.length, moved]).toEqual([3, []]);
  });

  test("both", async () => {
    const { amiss } = await against(coin(), coin({ odds: 600 }));
    expect(amiss).toMatchObject([{ metric: "heads.a", verdict: "fail" }, { metric: "won.a" }]);
    expect(amiss[0].baseline).toBeCloseTo(0.5, 1);
    expect(amiss[0].estimate).toBeCloseTo(0.1, 1);
  });

  test("not significantly, which it warns of", async () => {
    const { moved, notes } = await against(coin(), coin({ odds: 530 }), { trials: 300 });
    expect(moved).toEqual([]);
    expect(notes).toEqual([expect.stringMatching(/could move by 2\d points unseen/)]);
  });

  test("the tolerance is absolute for a chance, and relative for a mean", async () => {
    const method = "exact";
    expect((await against(coin({ odds: 100 }), coin({ odds: 105 }), { method })).moved).toEqual(["won.a"]);
    expect((await against(coin({ prize: 1000 }), coin({ prize: 1009 }), { method })).moved).toEqual([]);
    expect((await against(coin({ odds: 100 }), coin({ odds: 110 }), { method })).moved).toEqual(["won.a"]);
    expect((await against(coin({ odds: 900 }), coin({ odds: 911 }), { method })).moved).toEqual(["heads.a", "won.a"]);
    expect((await against(coin({ odds: 900 }), coin({ odds: 911 }), { method, tolerance: 0.02 })).moved).toEqual([]);
  });
});

describe("what comes and goes", () => {
  test("a cell that is gone fails, and a new one is noted", async () => {
    const [before, after] = [
      [100, 500],
      [900, 500],
    ].map((odds) => coin({}, { sweep: { [ODDS]: odds } }));
    const { amiss, notes } = await against(before, after, { method: "exact" });
    expect(amiss).toMatchObject([{ params: { [ODDS]: 100 }, metric: "*", reason: "gone" }]);
    expect(notes).toEqual(["The baseline lacks 1 of the cells, which was not compared."]);
  });

  test("cells match whatever the order of the axes", async () => {
    const axes = Object.entries({ [ODDS]: [100, 500], "characters.a.prize": [1, 2] });
    const [before, after] = [axes, axes.toReversed()].map((sweep) => coin({}, { sweep: Object.fromEntries(sweep) }));
    const { checks, moved } = await against(before, after);
    expect([checks.length, moved]).toEqual([12, []]);
  });

  test.each([[{ a: {} }], [{ a: {}, b: { count: 0 } }]])(
    "metrics fail when they go, and are noted when they come: %j",
    async (characters) => {
      const [both, one] = [coin({}, { characters: { a: {}, b: {} } }), coin({}, { characters })];
      const gone = ["heads.b", "won.b", "tossesToHeads.b"].map((metric) => ({
        metric,
        verdict: "fail",
        reason: "gone",
      }));
      expect((await against(both, one)).amiss).toMatchObject(gone);
      const { moved, notes } = await against(one, both);
      expect([moved, notes[0]]).toEqual([[], "The baseline lacks 3 of the metrics, such as heads.b."]);
    },
  );

  test("a time that really stops or starts happening fails", async () => {
    const changed = { metric: "tossesToHeads.a", reason: "frequency" };
    expect((await against(coin({ odds: 5 }), coin({ odds: 0 }), { trials: 20_000 })).amiss).toContainEqual(
      expect.objectContaining(changed),
    );
    expect((await against(coin({ odds: 0 }), coin({ odds: 100 }))).amiss).toContainEqual(
      expect.objectContaining(changed),
    );
  });

  test("a rare time that is null under one seed and not under another passes", async () => {
    const rare = coin({ odds: 1 });
    const nulls = new Set();
    for (let seed = 3; seed < 40; seed++) {
      const baseline = await run(rare, { seed, trials: 700 });
      nulls.add(baseline.cells[0].metrics["tossesToHeads.a"].estimate === null);
      const { checks } = await check(rare, { baseline, seed: seed + 100, trials: 700, tolerance: 0 });
      expect(checks.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
    }
    expect(nulls.size).toBe(2);
  });
});

test("a baseline that can show nothing is refused", async () => {
  await expect(against(coin(), coin({}, { sweep: { [ODDS]: [1, 2] } }))).rejects.toThrow(/shares no cell/);
  await expect(against(coin(), coin({}, { characters: { b: {} } }))).rejects.toThrow(/shares no metric/);
  await expect(against(coin(), coin(), { shard: { index: 1, of: 2 } })).rejects.toThrow(/one shard of a run/);
  const baseline = await run(coin(), { signal: AbortSignal.abort() });
  await expect(check(coin(), { baseline })).rejects.toThrow(/interrupted run/);
});

describe("at 100,000 trials, 200 metrics raise a false alarm in under 1% of runs, and a shift of 2 points is caught in 99%", () => {
  test("in 300 runs of counts that vary as those of even chances do", () => {
    const trials = 100_000;
    const uniform = (label) => (createHash("sha256").update(label).digest().readUInt32BE() + 0.5) / 2 ** 32;
    const drawn = (label, chance) => {
      const count = Math.round(trials * chance + probit(uniform(label)) * Math.sqrt(trials * chance * (1 - chance)));
      return { trials, copies: 1, values: [1], counts: [count] };
    };
    const metrics = Array.from({ length: 200 }, (_, i) => ({ id: `m${i}`, kind: "chance" }));
    const resultsOf = (label, first) => {
      const tallies = Object.fromEntries(metrics.map(({ id }, i) => [id, drawn(label + id, i === 0 ? first : 0.5)]));
      return { metrics, cells: [{ params: {}, method: "sample", trials, tallies }] };
    };
    const runs = Array.from({ length: 300 }, (_, run) => {
      const [before, after] = [resultsOf(`old${run}`, 0.5), resultsOf(`new${run}`, 0.52)];
      const checks = baselineChecks("drawn", baselineOf(before), baselineOf(after), kindsOf(after), 0.01);
      return checks.map(({ verdict }) => verdict === "fail");
    });
    expect(runs.filter(([, ...unchanged]) => unchanged.includes(true)).length).toBeLessThan(3);
    expect(runs.filter(([shifted]) => shifted).length).toBeGreaterThanOrEqual(297);
  });
});

describe("a baseline of another question", () => {
  const method = "exact";

  test.each([
    [{ given: "heads.a" }, {}, /baseline counts only the trials in which heads.a, and this check all trials/],
    [{}, { given: "heads.a" }, /baseline counts all trials, and this check only the trials in which heads.a/],
    [{ given: "heads.a" }, { given: "not heads.a" }, /which heads.a, and this check only .* not heads.a/],
  ])("is refused under another given: %j, %j", async (before, after, message) => {
    await expect(against(coin({}, before), coin({}, after), { method })).rejects.toThrow(message);
  });

  test("is not one that differs in its spacing", async () => {
    const [before, after] = ["won.a>0", "won.a > 0"].map((given) => coin({}, { given }));
    expect((await against(before, after, { method })).moved).toEqual([]);
  });

  test("is noted where a metric has a new formula", async () => {
    const [before, after] = ["heads.a", "not heads.a"].map((lucky) => coin({}, { metrics: { lucky } }));
    expect((await against(before, after, { method })).notes).toEqual([
      expect.stringContaining("lucky is not heads.a, and is held to a baseline in which it was heads.a"),
    ]);
  });
});
