import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aboutOf } from "../../../src/analysis/about.ts";
import { aimsOf } from "../../../src/analysis/tactics/aims.ts";
import { loadScenario, run, tactics } from "../../../src/index.ts";
import { tacticsReport } from "../../../src/report/analyses/tactics-report.ts";
import { changeScenario, parseChange } from "../../../src/scenario/change-scenario.ts";
import { scenarioOf, scratch } from "../../support/play.ts";

// Two plain hits fell b, and so does one smash. There is Ki for one, and b can only stop a turn's first attack.
const DUEL = `
trials: 2000
techniques:
  smash: { ki: 3, damage: 30 }
characters:
  a: { hea: 20, def: 1, sta: 2, str: 5, ki: 3, techniques: [smash] }
  b: { hea: 40, def: 1, sta: 2, str: 5 }
`;

test("the YAML to paste and best.params both give the stated figures, under the ceiling", async () => {
  const file = join(scratch(), "duel.yaml");
  writeFileSync(file, DUEL);
  const scenario = await loadScenario(file);
  const results = await tactics(scenario, { side: "a" });
  expect(results.plans[0].lines).toHaveLength(1);
  expect(results.best.metrics["win.a"].low).toBeGreaterThan(results.written.metrics["win.a"].high);

  const flags = Object.entries(results.best.params).map(([path, value]) => `${path}=${JSON.stringify(value)}`);
  const set = changeScenario(
    scenario,
    flags.map((flag) => parseChange(flag, "--set")),
  );
  writeFileSync(file, DUEL + tacticsReport(results).blocks.find(({ type }) => type === "code").text);
  for (const planned of [set, await loadScenario(file)])
    expect((await run(planned)).cells[0].metrics).toEqual(results.best.metrics);

  const exactly = async (each) => (await run(each, { method: "exact" })).cells[0].metrics["win.a"].estimate;
  const ceiling = results.ceilings.a.metrics["win.a"].estimate;
  expect(ceiling).toBe(await exactly(changeScenario(scenario, [{ path: "play.a", value: "perfect" }])));
  expect(ceiling).toBeGreaterThanOrEqual((await exactly(set)) - 1e-9);
});

test("of several fights, a side aims at the last that it is in", () => {
  const scenario = scenarioOf({
    characters: {
      hero: { preset: "kanuki" },
      thug: { preset: "street-thug", side: "gang" },
      boss: { preset: "soldier", side: "lair" },
    },
    stages: [
      { name: "Gate", fight: {}, who: ["hero", "thug"] },
      { name: "Hall", fight: {}, who: ["hero", "boss"] },
    ],
  });
  const aims = aimsOf(scenario.ruleset, scenario.cells[0].setup, aboutOf(scenario, 1), {}, "test.yaml");
  expect(aims.map(({ goals }) => goals.target.metric).slice(1)).toEqual(["gate/win.gang", "win.lair"]);
});
