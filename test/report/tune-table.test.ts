import { expect, test } from "vitest";
import { tune } from "../../src/index.ts";
import { tuneReport } from "../../src/report/analyses/tune-report.ts";
import { tuneTableReport } from "../../src/report/analyses/tune-table.ts";
import { scenarioOf } from "../support/play.ts";

test("a tuning table names presets in words", async () => {
  const scenario = scenarioOf({ characters: { Hero: {}, Foe: { preset: "soldier" } }, trials: 10 });
  const results = await tune(scenario, {
    vary: { "characters.foe.count": [1, 2] },
    each: { "characters.foe.preset": ["street-thug", "soldier"] },
    target: "win.hero=0.5",
  });
  const { columns, rows } = tuneTableReport(results).blocks[0];
  expect([columns[0].title, ...rows.map(([name]) => name)]).toEqual(["Foe", "Street thug", "Soldier"]);
});

test("a tuning table says when its trials were too few to see a difference", async () => {
  const scenario = scenarioOf({ characters: { Hero: {}, Foe: {} }, trials: 10 });
  const results = await tune(scenario, {
    vary: { "characters.foe.hea": [100, 101] },
    each: { "characters.hero.str": [4, 5] },
    target: "win.hero=0.5",
  });
  expect(tuneTableReport(results).blocks[0].notes.join(" ")).toContain(
    "In 2 tunings no value clearly made a difference",
  );
});

test("a tuning that misses one of two bounds does not lead with the figure of the other", async () => {
  const scenario = scenarioOf({ characters: { Hero: {}, Foe: {} }, trials: 100 });
  const results = await tune(scenario, {
    vary: { "characters.foe.count": [1, 3] },
    target: ["anyDown.hero>=0.1", "win.hero>=0.99"],
  });
  expect(tuneReport(results).answer[0]).toMatch(/^The range cannot keep all the bounds\. The closest is [^,]+\.$/);
});
