import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { check } from "../../src/analysis/check/check.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { merge } from "../../src/analysis/merge.ts";
import { replay } from "../../src/analysis/replay.ts";
import { run } from "../../src/analysis/run.ts";
import { terminalText } from "../../src/cli/terminal.ts";
import { compareReport } from "../../src/report/analyses/compare-report.ts";
import { runReport } from "../../src/report/run/report.ts";
import { skirmish, trialsOf } from "../support/skirmish.ts";

const JOURNEY = {
  trials: 500,
  metrics: { rate: "hp.a / rounds" },
  stages: [
    { brawl: { name: "one" } },
    { bandage: { name: "mend", if: "not one/draw" } },
    { brawl: { if: "hp.a > 0" } },
  ],
};

test("every figure equals that from filtering the trials", async () => {
  const { rows } = await trialsOf(skirmish(JOURNEY));
  const kept = rows.filter((row) => row["one/rounds"] > 2 && row["hp.a"] < 2);
  const { cells, stories } = await run(skirmish(JOURNEY), { given: "one/rounds > 2 and hp.a < 2" });
  expect(cells[0]).toMatchObject({ trials: 500, given: { trials: kept.length, share: kept.length / 500 } });
  for (const [id, { estimate }] of Object.entries(cells[0].metrics)) {
    const values = kept.map((row) => row[id]).filter((value) => value !== null);
    if (values.length === 0) expect(estimate, id).toBeNull();
    else expect(estimate, id).toBeCloseTo(mean(values), 9);
  }
  for (const { trial } of [stories.typical, stories.worst]) expect(kept).toContain(rows[trial - 1]);
});

test("shards merge into the whole run, even where it never held in some", async () => {
  const scenario = skirmish({ ...JOURNEY, trials: 40, given: "one/win.a and one/rounds == 3" });
  const shards = [];
  for (let index = 1; index <= 20; index++) shards.push(await run(scenario, { shard: { index, of: 20 } }));
  expect(new Set(shards.map(({ cells }) => cells[0].given.trials > 0)).size).toBe(2);
  expect(await merge(shards)).toEqual(await run(scenario));
});

test("precision counts only the trials that are kept", async () => {
  const even = await run(skirmish({ given: "rounds == 3" }), { precision: 0.02 });
  const { low, high } = even.cells[0].metrics.draw;
  expect((high - low) / 2).toBeLessThanOrEqual(0.02);
  expect(even.cells[0].trials).toBeGreaterThan(2401);
});

test("reports say how many trials were kept, and when few or none were", async () => {
  const few = await run(skirmish({ trials: 100, given: "win.a" }));
  const { cautions, context, answer } = runReport(few);
  expect(answer[0]).toMatch(/^In those trials, /);
  expect(context).toContain(`${few.cells[0].given.trials} of 100 trials`);
  expect(cautions.join(" ")).toMatch(/^Given win.a, which held in \d+ of 100 trials.*rough/);
  const none = runReport(await run(skirmish({ trials: 100, given: "rounds > 3" })));
  expect(none.answer).toEqual(["There are no figures, as rounds > 3 held in none of the 100 trials."]);
  const sweep = { given: "win.a", sweep: { "characters.b.hp": [9, 2, 1] } };
  expect(runReport(await run(skirmish(sweep))).cautions[1]).toMatch(/never held in 1 of 3 cells/);
});

test("compare takes each side over its own trials", async () => {
  const scenario = skirmish({ given: "not down.a" });
  const comparison = await compare(scenario, { with: { "characters.a.hp": 3 } });
  const [{ original, changed, differences, given }] = comparison.cells;
  const apart = [
    await run(scenario),
    await run(skirmish({ given: "not down.a", characters: { a: { hp: 3 }, b: {} } })),
  ];
  const [before, after] = apart.map(({ cells }) => cells[0]);
  expect(given).toEqual([before.given, after.given]);
  expect(before.metrics["win.a"]).toMatchObject(original["win.a"]);
  expect(after.metrics["win.a"]).toMatchObject(changed["win.a"]);
  expect(differences["win.a"].estimate).toBeCloseTo(changed["win.a"].estimate - original["win.a"].estimate, 10);
  expect(compareReport(comparison).cautions[0]).toContain(`held in ${before.given.trials} to`);
});

test("check judges the kept trials, and refuses to pass on none", async () => {
  const expectation = { expect: [{ metric: "win.a", atLeast: 0.8 }] };
  expect((await check(skirmish({ ...expectation, given: "not down.a" }))).checks[0].verdict).toBe("pass");
  expect((await check(skirmish(expectation))).checks[0].verdict).toBe("fail");
  await expect(check(skirmish({ ...expectation, given: "rounds > 3" }))).rejects.toThrow(/held in none/);
});

test("replay finds the first trial in which a formula holds, among those that are given", async () => {
  const { rows } = await trialsOf(skirmish(JOURNEY));
  const first = (holds) => rows.findIndex(holds) + 1;
  const found = async (options) => (await replay(skirmish(JOURNEY), options))?.trial;
  expect(await found({ where: "rounds > 2 and hp.a < 1" })).toBe(first((row) => row.rounds > 2 && row["hp.a"] < 1));
  expect(await found({ where: "roundsToDown.a" })).toBe(first((row) => row["roundsToDown.a"] !== null));
  expect(await found({ where: "HP.B", given: "down.a" })).toBe(first((row) => row["hp.b"] > 0 && row["down.a"]));
  expect(await found({ given: "one/draw" })).toBe(first((row) => row["one/draw"]));
  expect(await found({ where: "rounds > 99" })).toBeUndefined();
  await expect(found({ where: "rounds >" })).rejects.toThrow(/where, character 9/);
});

test("a skipped stage is told in replays and reports", async () => {
  const { lines, values } = await replay(skirmish(JOURNEY), { where: "mend/skipped" });
  expect(lines.map(({ text }) => text)).toContain("It is skipped, as this does not hold: not one/draw.");
  expect(values).toMatchObject({ draw: 1, "brawl-2/skipped": 1, "brawl-2/draw": 0, "brawl-2/rounds": 0 });
  expect(terminalText(await run(skirmish(JOURNEY), { method: "exact" }))).toMatch(/skipped.* [\d.]+%\n/i);
});
