import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, expect, it } from "vitest";
import { readScenario } from "../../src/node/scenario-files.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { checkText } from "../../src/workbench/text/check.ts";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "workbench-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const write = (name, text, options) => writeFileSync(join(folder, name), text, options);
const read = (name) => readFileSync(join(folder, name), "utf8");
const dataIn = (name) => JSON.parse(/id="scenarios">(.*?)<\/script>/.exec(read(name))[1]);

/** With only the test's folder on PATH, no real browser can be started. */
function workbench(...words) {
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, PATH: folder } };
  return spawnSync(process.execPath, [resolve("dist/cli.cjs"), "workbench", ...words], options);
}

it("writes one file, with every experiment and its comments, and says where when no browser starts", () => {
  const { status, stderr } = workbench();
  expect([status, readdirSync(folder)]).toEqual([0, ["workbench.html"]]);
  expect(stderr).toMatch(/If no browser opens, open .*workbench.html/);
  const { opening, experiments } = dataIn("workbench.html");
  expect(opening.text).toBe(readFileSync("experiments/kanuki-vs-thug.yaml", "utf8"));
  expect(experiments).toHaveLength(readdirSync("experiments").filter((name) => name.endsWith(".yaml")).length);
  for (const { text } of experiments) expect(text).toMatch(/^# /);
});

it.runIf(process.platform === "linux")("hands the page to the system's opener, unless told not to", async () => {
  write("xdg-open", '#!/bin/sh\necho "$1" > opened\n', { mode: 0o755 });
  workbench("--no-open");
  expect(existsSync(join(folder, "opened"))).toBe(false);
  expect(workbench("--out", "new/my page.html").stderr).toMatch(/^Wrote new\/my page.html.\n/);
  await expect
    .poll(() => read("opened").trim(), { timeout: 20_000 })
    .toBe(pathToFileURL(join(folder, "new/my page.html")).href);
});

it("folds includes and rosters in, whatever the names hold", () => {
  write("party.csv", "name,hea\n$& <script>,120\n");
  write("rules.yaml", "rules: { attackTie: attacker }\n");
  write(
    "night.yaml",
    "description: </script><!--\ninclude: rules.yaml\nroster: party.csv\ncharacters: { thug: street-thug }\n",
  );
  expect(workbench("night.yaml", "--no-open").status).toBe(0);
  const { document } = readScenario(join(folder, "night.yaml"), BUILT_IN_RULESETS);
  expect(checkText(dataIn("workbench.html").opening.text).scenario.document).toEqual(document);
});

it("keeps a roster's warnings in the page, without its folder", () => {
  write("party.csv", "name,hea,shoe size\nGoro,120,large\n");
  write("night.yaml", "roster: party.csv\ncharacters: { thug: street-thug }\n");
  workbench(join(folder, "night.yaml"), "--no-open");
  expect(dataIn("workbench.html").opening.warnings).toEqual([expect.stringMatching(/^party.csv:1: .*shoe size/)]);
});

it("replaces a workbench, and nothing else", () => {
  workbench("--no-open");
  expect(workbench("thirst", "--no-open").status).toBe(0);
  expect(dataIn("workbench.html").opening.text).toMatch(/without water/);
  write("mine.html", "<!doctype html>\n<p>My campaign");
  mkdirSync(join(folder, "folder"));
  expect(workbench("--out", "mine.html")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a workbench/),
  });
  expect(workbench("--out", "folder")).toMatchObject({ status: 2, stderr: expect.stringMatching(/is a folder/) });
  expect(workbench("--out", "mine.html/page.html").status).toBe(2);
  expect(read("mine.html")).toBe("<!doctype html>\n<p>My campaign");
});

it("refuses a missing plugin and a faulty scenario, and writes nothing", () => {
  write("bad.yaml", "characters:\n  a: { hea: lots }\n");
  expect(workbench("--plugin", "x.ts")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no such plugin/),
  });
  expect(workbench("bad.yaml")).toMatchObject({ status: 2, stderr: expect.stringMatching(/^bad.yaml:2/m) });
  expect(readdirSync(folder)).toEqual(["bad.yaml"]);
});

it("refuses a plugin that needs Node, at the line that does", () => {
  write("files.js", 'export const title = "Mine";\nexport { readFileSync } from "node:fs";\n');
  write("mine.js", 'import { title } from "./files.js";\nexport default { extends: "nanya", title };\n');
  expect(workbench("--plugin", "mine.js")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^files.js:2: .*node:fs/),
  });
  expect(existsSync(join(folder, "workbench.html"))).toBe(false);
});

it("opens on a plugin's own game, and keeps the author's folders out of the page", () => {
  write("d20.ts", readFileSync("examples/d20.ts"));
  expect(workbench("--plugin", join(folder, "d20.ts"), "--no-open").stderr).toMatch(/holds the code of/);
  expect(dataIn("workbench.html").opening.text).toMatch(/ruleset: d20.*preset: fighter.*preset: thug/s);
  expect(read("workbench.html").includes(folder)).toBe(false);
});
