import { describe, expect, it } from "vitest";
import { runWith } from "../../src/analysis/run.ts";
import { inlineExecutor } from "../../src/engine/perform.ts";
import { readScenario } from "../../src/node/scenario-files.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { changeScenario } from "../../src/scenario/change-scenario.ts";
import { likeVariants, maskedSince, warningsBeyond } from "../../src/workbench/answer/cautions.tsx";
import { parametersOf, rangeAround, valuesFor, valuesIn } from "../../src/workbench/answer/parameters.ts";
import { lastContestWins, usualGoal } from "../../src/workbench/answer/tune-goal.ts";
import { attempt, checkText } from "../../src/workbench/text/check.ts";
import { scenarioText } from "../../src/workbench/text/nodes.ts";
import { sharpen } from "../../src/workbench/work/odds.ts";

const presentOf = (name) => checkText(scenarioText(readScenario(name, BUILT_IN_RULESETS).document)).present;

it("sharpens through ever more trials to the very results of run", async () => {
  const scenario = readScenario("drowning", BUILT_IN_RULESETS, [{ path: "trials", value: 777 }]);
  const looks = [];
  await sharpen(scenario, { executor: inlineExecutor(BUILT_IN_RULESETS) }, (results) => looks.push(results));
  expect(looks[0].cells[0].trials).toBe(100);
  expect(looks.at(-1)).toEqual(await runWith(scenario, {}, { withoutStories: true, figuresOnly: true }));
});

it("goes on from where it was stopped", async () => {
  const scenario = changeScenario(presentOf("drowning"), [{ path: "trials", value: 300 }]);
  const [executor, abort, kept, looks] = [inlineExecutor(BUILT_IN_RULESETS), new AbortController(), {}, []];
  await expect(sharpen(scenario, { executor, signal: abort.signal }, () => abort.abort(), kept)).rejects.toThrow();
  await sharpen(scenario, { executor }, (results) => looks.push(results), kept);
  expect(looks.map(({ cells }) => cells[0].trials)).toEqual([100, 300]);
  expect(looks.at(-1)).toEqual(await runWith(scenario, {}, { withoutStories: true, figuresOnly: true }));
});

describe("the values that a field is first swept over", () => {
  const usual = (present, path) =>
    valuesFor(
      parametersOf(present, path).find((parameter) => parameter.path === path),
      present,
    );
  const swept = (present, path) =>
    attempt(() => changeScenario(present, [{ path: `sweep.${path}`, value: valuesIn(usual(present, path)) }]));

  it.each(["fair-katana", "heat-and-cold", "nanya-climate"])("can be played, for every field of %s", (name) => {
    const present = presentOf(name);
    const parameters = parametersOf(present, "").filter(
      ({ path }) => name !== "heat-and-cold" || !path.startsWith("rules."),
    );
    const faults = parameters.map(({ path }) => swept(present, path)).filter((result) => !(result.cells?.length > 1));
    expect(faults.map(({ message }) => message)).toEqual([]);
  });

  it("are other dice for a die", () => {
    expect(usual(presentOf("fair-katana"), "rules.controlDie")).toBe("[1d4, 1d6, 1d8, 1d10, 1d12, 1d20]");
  });

  it("may be typed with commas in them or between them", () => {
    const typed = ["1,000", "1,000, 12,000", "100,200,300", "2,4", "500..1,500 by 500"];
    expect(typed.map(valuesIn)).toEqual([1000, [1000, 12000], [100, 200, 300], [2, 4], "500..1500 by 500"]);
  });
});

describe("a change that can make no difference", () => {
  const present = presentOf("journey");
  const checked = { scenario: present, present };

  it("is pointed out in a sweep and in a comparison", () => {
    const swept = changeScenario(present, [{ path: "sweep.environment.temperature", value: ["0F", "60F"] }]);
    const warm = changeScenario(present, [{ path: "environment.temperature", value: "60F" }]);
    const plain = checkText(scenarioText(warm.document));
    for (const warnings of [warningsBeyond(swept, checked), maskedSince(present, plain)])
      expect(warnings).toEqual([expect.stringMatching(/^Temperature has no effect in the stage "March"/)]);
  });

  it("is not offered under the same label as the one that can", () => {
    const labels = parametersOf(present, "").map(({ label }) => label);
    expect(labels.filter((label) => /(^|: )Temperature$/.test(label))).toEqual(["Temperature", "March: Temperature"]);
  });

  it("is pointed out among variants", () => {
    const { scenario } = checkText(
      "characters: { a: {}, b: {} }\nvariants: { x: {}, y: { environment.dark: false }, z: { environment.dark: true } }",
    );
    expect(likeVariants(scenario)).toEqual([expect.stringContaining("“x” and “y”")]);
  });
});

it("tunes one of six sides to its share", async () => {
  const odds = await runWith(presentOf("twelve-points"), { trials: 20 }, { withoutStories: true });
  expect(usualGoal(odds, lastContestWins(odds)[0].id, 0).value).toBe("17%");
});

it("looks closer between a tuned value's neighbours, until no whole number is skipped", () => {
  expect(rangeAround(80, [90, 60, 70, 80])).toBe("70..90");
  expect(rangeAround(100, [100, 200, 300])).toBe("100..200 by 5");
  expect(rangeAround(2, [1, 2, 3, 9])).toBeUndefined();
  expect(rangeAround(0.5, [0, 0.5, 5])).toBeUndefined();
});
