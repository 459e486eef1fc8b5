import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { analysisReport } from "../../src/report/analyses/analysis-report.ts";
import { lethality, scratch } from "../support/play.ts";
import { reportTexts } from "../support/report-texts.ts";

const PLUGIN = ["--plugin", resolve("examples/d20.ts")];
const DUEL = [resolve("examples/d20-duel.yaml"), ...PLUGIN, "--trials", "300"];
const COMMANDS = {
  compare: [["--with", "characters.thug.ac=18"], /The chance that Fighter wins falls from/],
  sensitivity: [["--metric", "win.fighter"], /Fighter: \+1 Potions.* moves the chance that Fighter wins/],
  tune: [["--vary", "characters.thug.hp=20,40,60", "--target", "win.fighter=50%"], /cannot reach 50%/],
  tactics: [["--side", "fighter"], /Tactics for .*Fighter/i],
  matchups: [[], /Fighter beats all/],
};

test.each(Object.keys(COMMANDS))("%s answers, and writes a report that its results alone give again", async (name) => {
  const [flags, answer] = COMMANDS[name];
  const cwd = scratch();
  const { status, stdout } = lethality([name, ...DUEL, ...flags, "--workers", "1"], cwd);
  expect([status, stdout.replaceAll("\n", " ")]).toEqual([0, expect.stringMatching(answer)]);

  const folder = join(cwd, "reports", `d20-duel-${name}`);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(["report.html", "report.md", "summary.csv", "charts"]));
  const stored = readFileSync(join(folder, "results.json"), "utf8");
  expect(lethality([name, ...DUEL, ...flags, "--workers", "2", "--json", "--no-report"], cwd).stdout).toBe(stored);
  expect(JSON.parse(stored)).toMatchObject({ version: 1, analysis: name });

  const again = await reportTexts(analysisReport(JSON.parse(stored)), { runtime: "" });
  for (const [file, text] of again) {
    if (file.endsWith(".html")) continue;
    expect(text).toBe(readFileSync(join(folder, file), "utf8"));
    expect(text).not.toMatch(/undefined|NaN/);
  }
});

test("matchups takes a roster, or a ruleset's presets", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "band.csv"), "name,side,hea,str,sta,def\nOx,us,200,30,4,4\nMouse,us,12,1,1,0\n");
  const json = (...args) =>
    JSON.parse(lethality(["matchups", ...args, "--trials", "50", "--json", "--no-report"], cwd).stdout);
  expect(json("band.csv").beatsAll).toEqual(["ox"]);
  expect(json(...PLUGIN, "--ruleset", "d20").pairs).toMatchObject([{ character: "fighter", opponent: "thug" }]);
});

test.each([
  [["compare", "thirst"], "nothing to compare"],
  [["compare", "thirst", "thirst", "--with", "seed=1"], "only one of"],
  [["tune", "thirst", "--target", "a=1"], 'no metric "a"'],
  [["tune", "thirst", "--vary", "a=1..2", "--vary", "a=3..4", "--target", "a=1"], "varied twice"],
  [["matchups", "--ruleset", "nanya"], "no stage that a side can win"],
  [["matchups", "thirst", "--ruleset", "nanya"], "names its own ruleset"],
])("%j exits 2", (args, message) => {
  expect(lethality(args, scratch())).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
