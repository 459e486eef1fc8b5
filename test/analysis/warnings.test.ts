import { describe, expect, it } from "vitest";
import { warningsOf } from "../../src/analysis/about.ts";
import { readResults } from "../../src/analysis/read-results.ts";
import { whole } from "../../src/common/pieces.ts";
import { check, compare, matchups, merge, run, sensitivity } from "../../src/index.ts";
import { loadRulesets } from "../../src/node/plugins.ts";
import { checkFiles } from "../../src/report/check/check-report.ts";
import { parseScenario } from "../../src/scenario/parse-scenario.ts";

const rulesets = await loadRulesets([]);
const ROSTER = "name,side,health,zodiac\nAki,a,20,rat\nBun,b,20,ox\n";
const TEXT = "trials: 40\nroster: party.csv\nstages: [fight]\nexpect: [{ metric: win.a, atMost: 0.999 }]\n";

function scenarioIn(folder, roster = ROSTER) {
  const readFile = () => new TextEncoder().encode(roster);
  return parseScenario(TEXT, { file: `${folder}/duel.yaml`, rulesets, readFile });
}

const scenario = scenarioIn("/home/gm/secret plans");
const IGNORED = [expect.stringMatching(/^party\.csv:1: .*zodiac/)];

describe("warnings", () => {
  it.each([
    ["run", () => run(scenario, { trials: 20 })],
    ["compare", () => compare(scenario, { with: { "characters.aki.hea": 21 } })],
    ["sensitivity", () => sensitivity(scenario, { trials: 4, metric: "win.a" })],
    ["matchups", () => matchups(scenario)],
    ["check", () => check(scenario)],
  ])("are in the results of %s, without the user's folders", async (_, analyse) => {
    const results = await analyse();
    expect(results.warnings).toEqual(IGNORED);
    if (!("checks" in results)) expect(JSON.stringify(results)).not.toContain("secret");
  });

  it("include those of a second scenario, and are absent if there are none", async () => {
    const clean = scenarioIn("clean", "name,side,health\nAki,a,20\nBun,b,20\n");
    expect(await run(clean)).not.toHaveProperty("warnings");
    expect((await compare(clean, { with: scenario })).warnings).toEqual(IGNORED);
  });

  it("survive shards made in different folders, merging and reopening", async () => {
    const shards = await Promise.all(
      ["/ci/a", "C:\\ci\\b"].map((folder, i) => run(scenarioIn(folder), { shard: { index: i + 1, of: 2 } })),
    );
    const merged = await merge(shards);
    expect(merged).toEqual(await run(scenario));
    expect((await readResults(JSON.parse(JSON.stringify(merged)), "results.json")).warnings).toEqual(IGNORED);
  });

  it("are in the files of check", async () => {
    const checked = { file: "duel.yaml", name: "Duel", axes: [], ...(await check(scenario)) };
    const files = await checkFiles([checked], 0);
    for (const name of ["checks.json", "junit.xml", "index.html"]) expect(whole(files.get(name))).toContain("zodiac");
  });

  it.each([
    ["/a/b: c/x.yaml:3:7: 1/2 of it: odd", "x.yaml:3:7: 1/2 of it: odd"],
    ["C:\\games\\x.csv: Read as Latin-1/Windows-1252.", "x.csv: Read as Latin-1/Windows-1252."],
    ["--set a/b: masked", "--set a/b: masked"],
  ])("keep all of %s but its folder", (warning, stored) => {
    expect(warningsOf({ warnings: [warning] })).toEqual({ warnings: [stored] });
  });
});
