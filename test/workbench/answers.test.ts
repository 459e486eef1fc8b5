import { describe, expect, it } from "vitest";
import { runWith } from "../../src/analysis/run.ts";
import { inlineExecutor } from "../../src/engine/perform.ts";
import { bundledExperiments, readScenario } from "../../src/node/scenario-files.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { axisOver, changeScenario } from "../../src/scenario/change-scenario.ts";
import { changesBetween } from "../../src/workbench/answer/changes.ts";
import { isTunable, knobsOf, rangeAround, rangeFor, valuesFor, valuesIn } from "../../src/workbench/answer/knobs.ts";
import { check } from "../../src/workbench/text/check.ts";
import { scenarioText } from "../../src/workbench/text/print.ts";
import { sharpen } from "../../src/workbench/work/sharpen.ts";

const presentOf = (name) => check(scenarioText(readScenario(name, BUILT_IN_RULESETS).document)).present;

it("sharpens through ever more trials to the very results of run", async () => {
  const scenario = readScenario("drowning", BUILT_IN_RULESETS, [{ path: "trials", value: 777 }]);
  const looks = [];
  await sharpen(scenario, { executor: inlineExecutor(BUILT_IN_RULESETS) }, (results) => looks.push(results));
  expect(looks[0].cells[0].trials).toBe(100);
  expect(looks.at(-1)).toEqual(await runWith(scenario, {}, { withoutStories: true }));
});

describe("the values that a field is first swept or tuned over", () => {
  it.each(bundledExperiments())("are within its bounds, for every field of %s", (name) => {
    const present = presentOf(name);
    for (const knob of knobsOf(present, "")) {
      for (const text of [valuesFor(knob, present), ...(isTunable(knob.field) ? [rangeFor(knob, 3, 40)] : [])]) {
        const { length } = axisOver(present, knob.path, valuesIn(text)).values;
        expect(length, `${knob.path}: ${text}`).toBeGreaterThan(1);
        expect(length, `${knob.path}: ${text}`).toBeLessThan(45);
      }
    }
  });
});

it("looks closer between a tuned value's neighbours, until no whole number is skipped", () => {
  expect(rangeAround(80, [90, 60, 70, 80])).toBe("70..90");
  expect(rangeAround(100, [100, 200, 300])).toBe("100..200 by 5");
  expect(rangeAround(2, [1, 2, 3, 9])).toBeUndefined();
  expect(rangeAround(0.5, [0, 0.5, 5])).toBeUndefined();
});

it("says what differs from a pinned scenario", () => {
  const pinned = presentOf("kanuki-vs-thug");
  const changed = changeScenario(pinned, [
    { path: "characters.kanuki.hea", value: 100 },
    { path: "characters.ally", value: { side: "kanuki" } },
    { path: "environment.storm", value: "none" },
    { path: "seed", value: 9 },
  ]);
  expect(changesBetween(pinned, changed)).toEqual([
    "Kanuki, Health: 157 to 100",
    "Stage 1 (fight), Storm: heavy to none",
    "The run, Seed: 1 to 9",
    "ally: added",
  ]);
});
