import { expect, test, vi } from "vitest";
import { run } from "../../src/analysis/run.ts";
import { terminalText } from "../../src/cli/terminal.ts";
import { runReport } from "../../src/report/run/report.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioFrom } from "../../src/scenario/parse-scenario.ts";
import { reportTexts } from "../support/report-texts.ts";

const FIGHTERS = { Jin: { preset: "soldier", side: "party" }, Thug: { preset: "street-thug", side: "thugs" } };
const SWIMMER = { characters: { Jin: { awa: 1, mov: 2 } }, stages: [{ swim: {} }] };
const who = ["party"];

const CASES = [
  ["a single trial", { characters: FIGHTERS }, { trials: 1 }, ["odds"]],
  ["a side of nobody", { characters: FIGHTERS, sweep: { "characters.thug.count": [0, 1, 3] } }, {}, ["sweep-win"]],
  ["a timeout", { characters: FIGHTERS, stages: [{ fight: { maxRounds: 1 } }] }, {}, ["odds"]],
  ["a free-for-all", { characters: Object.fromEntries([..."ABCDEFGHI"].map((name) => [name, {}])) }, {}, ["odds"]],
  [
    "an exact swim",
    { ...SWIMMER, sweep: { "characters.jin.awa": "0..20 by 5" } },
    { method: "exact" },
    ["sweep-drowned-jin"],
  ],
  [
    "heat, cold and neither",
    {
      ...SWIMMER,
      stages: [{ exposure: { hours: 24 } }],
      sweep: { "environment.temperature": ["-10F", "70F", "95F"], "characters.jin.sta": "1..3" },
    },
    {},
    ["sweep-ever-collapsed-jin", "sweep-survival-hours-to-collapse-jin"],
  ],
  [
    "a journey",
    {
      characters: FIGHTERS,
      stages: [{ who, swim: {} }, { fight: {} }, { who, rest: {} }],
      sweep: { "environment.water": ["calm", ["deep", "fast"]] },
    },
    {},
    ["journey", "falls"],
  ],
  [
    "weather with and without a table",
    {
      ruleset: "nanya",
      characters: { Scout: {} },
      environment: { season: "summer" },
      stages: [{ weather: {} }],
      sweep: { "environment.climate": ["desert", "wet"] },
    },
    {},
    ["sweep-temperature", "distribution-temperature"],
  ],
  [
    "a run stopped at once",
    { ...SWIMMER, sweep: { "characters.jin.awa": "0..2" } },
    { signal: AbortSignal.abort() },
    [],
  ],
];

test.each(CASES)("%s makes a clean report", async (_, document, options, charts) => {
  const warn = vi.spyOn(console, "warn");
  const scenario = scenarioFrom(document, { file: "test.yaml", rulesets: BUILT_IN_RULESETS });
  const results = await run(scenario, { trials: 200, ...options });
  const files = await reportTexts(runReport(results), { runtime: "" });
  for (const [name, text] of [...files, ["terminal", terminalText(results)]]) {
    expect(text.match(/.{0,60}(NaN|undefined|Infinity|\[object).{0,60}/)?.[0], name).toBeUndefined();
  }
  expect([...files.keys()]).toEqual(expect.arrayContaining(charts.map((chart) => `charts/${chart}.svg`)));
  expect(await reportTexts(runReport(JSON.parse(files.get("results.json"))), { runtime: "" })).toEqual(files);
  expect(warn.mock.calls).toEqual([]);
});
