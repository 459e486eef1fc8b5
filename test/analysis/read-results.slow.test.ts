import fc from "fast-check";
import { expect, test } from "vitest";
import { readResults } from "../../src/analysis/read-results.ts";
import { run } from "../../src/analysis/run.ts";
import { isInputError } from "../../src/common/input-error.ts";
import { bundledExperiments, readScenario } from "../../src/node/scenario-files.ts";
import { runReport } from "../../src/report/run/report.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioOf } from "../support/play.ts";

const stored = JSON.stringify(
  await run(
    scenarioOf({
      trials: 200,
      characters: { a: { preset: "kanuki" }, b: { preset: "soldier" }, c: { preset: "soldier", side: "b" } },
      sweep: { "characters.b.count": [0, 1, 2] },
    }),
  ),
);

function edited(edit) {
  const data = JSON.parse(stored);
  edit(data);
  return data;
}

test.each(bundledExperiments())("the results of %s open unchanged", async (name) => {
  const text = JSON.stringify(await run(readScenario(name, BUILT_IN_RULESETS), { trials: 20 }));
  expect(JSON.stringify(await readResults(JSON.parse(text), name))).toBe(text);
});

test.each([[null], [7], [[]], [{ version: 1, cells: [] }], [{ tool: "lethality" }]])("%j is not ours", async (data) => {
  await expect(readResults(data, "x.json")).rejects.toThrow(
    "x.json: This is not a results.json that Lethality wrote of a scenario.",
  );
});

test.each([
  [(data) => Object.assign(data, { version: 2 }), /of format 2.*Upgrade Lethality/],
  [(data) => Object.assign(data, { analysis: "compare" }), /results of "compare"/],
  [(data) => delete data.version, /damaged: they name no format version/],
  [(data) => delete data.metrics, /damaged: metrics is wrong/],
  [(data) => data.cells.pop(), /cells do not fill its axes/],
  [(data) => data.cells.reverse(), /cells.0.params is out of place/],
  [(data) => data.cells[1].trials++, /cells.1.ranges do not match/],
  [(data) => data.cells[1].tallies.rounds.counts[0]++, /cells.1.tallies.rounds does not add up/],
  [(data) => data.cells[1].tallies["win.a"].counts[0]--, /cells.1.metrics.win.a is not what its tally gives/],
  [(data) => Object.assign(data.cells[1].metrics["win.a"], { estimate: 0.123 }), /is not what its tally gives/],
  [(data) => delete data.cells[1].tallies.draw, /tallies lacks draw/],
  [(data) => delete data.cells[2].tallies["hea.b"].clusters, /lacks the sums of its copies/],
])("refuses %s", async (edit, message) => {
  await expect(readResults(edited(edit), "x.json")).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

test("an interval is derived again, not believed", async () => {
  const data = edited(({ cells }) => Object.assign(cells[1].metrics.rounds, { low: 0, high: "wide" }));
  expect(JSON.stringify(await readResults(data, "x.json"))).toBe(stored);
});

test("whatever part is lost or replaced, it gives a report or our own error", async () => {
  const junk = fc.constantFrom(undefined, null, -1, 0, 0.5, 1e300, "x", [], {}, true);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(), { minLength: 1, maxLength: 7 }), junk, async (turns, value) => {
      const data = edited((top) => {
        let [holder, key] = [{ top }, "top"];
        for (const turn of turns) {
          const keys = typeof holder[key] === "object" ? Object.keys(holder[key] ?? {}) : [];
          if (keys.length > 0) [holder, key] = [holder[key], keys[turn % keys.length]];
        }
        holder[key] = value;
      });
      try {
        const { answer, sections } = runReport(await readResults(JSON.parse(JSON.stringify(data)), "x.json"));
        expect(JSON.stringify([answer, sections])).not.toMatch(/NaN/);
      } catch (error) {
        if (!isInputError(error)) throw error;
      }
    }),
    { seed: 6, numRuns: 200 },
  );
});
