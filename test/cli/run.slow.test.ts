import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { CLI, lethality, scratch } from "../support/play.ts";

const DUEL = `name: Duel
characters:
  a: { hea: 60, def: 2, sta: 2, str: 6 }
  b: { preset: street-thug, hea: 30+1d20, count: 2 }
environment:
  storm: heavy
sweep: { characters.a.str: [6, 9] }
`;

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const read = (...path) => readFileSync(join(...path), "utf8");

describe("run", () => {
  test("gives the same bytes on 1, 2 and 7 workers, and others for another seed", () => {
    const folder = folderWith({ "duel.yaml": DUEL });
    const json = (...flags) =>
      lethality(["run", "duel.yaml", "--json", "--no-report", "--trials", "20000", ...flags], folder).stdout;
    const one = json("--workers", "1");
    expect(JSON.parse(one).cells.map(({ trials }) => trials)).toEqual([20_000, 20_000]);
    expect([json("--workers", "2"), json("--workers", "7")]).toEqual([one, one]);
    expect(JSON.parse(json("--seed", "2")).cells[0].tallies).not.toEqual(JSON.parse(one).cells[0].tallies);
    expect(readdirSync(folder)).toEqual(["duel.yaml"]);
  });

  test("gives the same bytes where no code may be generated", () => {
    const args = [CLI, "run", "journey", "--json", "--no-report", "--trials", "3000"];
    const json = (...flags) => spawnSync(process.execPath, [...flags, ...args], { encoding: "utf8" }).stdout;
    expect(JSON.parse(json("--disallow-code-generation-from-strings"))).toEqual(JSON.parse(json()));
  });

  test("writes the report, and trials.csv in order with the trials that were counted", () => {
    const folder = folderWith({ "duel.yaml": DUEL });
    const { status, stdout, stderr } = lethality(
      ["run", "duel.yaml", "--trials", "9000", "--trials-csv", "--workers", "2", "--json"],
      folder,
    );
    expect([status, stderr.trim()]).toEqual([0, `Report: ${join("reports", "duel", "report.html")}`]);
    expect(read(folder, "reports/duel/results.json")).toBe(stdout);
    const { data } = Papa.parse(read(folder, "reports/duel/trials.csv"), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    });
    expect(data.map(({ trial }) => trial)).toEqual(Array.from({ length: 18_000 }, (_, i) => (i % 9000) + 1));
    const wins = data.filter((row) => row["characters.a.str"] === 9 && row["win.a"] === 1).length;
    expect(wins / 9000).toBeCloseTo(JSON.parse(stdout).cells[1].metrics["win.a"].estimate, 10);
  });

  test("names the file, the line and the right word for bad input, and leaves the report whole", () => {
    const folder = folderWith({ "duel.yaml": DUEL });
    lethality(["run", "duel.yaml", "--trials", "100"], folder);
    const before = read(folder, "reports/duel/report.html");
    writeFileSync(join(folder, "duel.yaml"), DUEL.replace("heavy", "hevy"));
    const { status, stdout, stderr } = lethality(["run", "duel.yaml"], folder);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^duel\.yaml:6\b.*hevy.*"heavy".*\n$/);
    expect(read(folder, "reports/duel/report.html")).toBe(before);
  });

  test.each([
    [["run", "nowhere.yaml"], /no such file/],
    [["run", "duel.yaml", "--trials", "lots"], /whole number/],
    [["run", "duel.yaml", "--trials", "0"], /--trials/],
    [["run", "duel.yaml", "--workers", "0"], /workers/],
    [["run", "duel.yaml", "--precision", "2"], /half-width/],
    [["run", "duel.yaml", "--set", "characters.a.hae=3"], /"hea"/],
    [["run", "duel.yaml", "duel.json"], /would share the report folder/],
    [["run", "duel.yaml", "--plugin", "nowhere.ts"], /no such plugin/],
    [["run", "duel.yaml", "--trials-csv", "--no-report"], /cannot go with/],
    [["fight", "kanuki"], /"vs"/],
    [["fight", "kanuki", "vs", "thug"], /"street-thug"/],
    [["replay", "duel.yaml", "--where", "dwn.a"], /"down\.a"/],
    [["replay", "duel.yaml", "--dice", "25"], /d20/],
    [["list", "preset"], /"presets"/],
    [["rnu"], /unknown command/],
  ])("%j exits 2 with advice and no stack", (args, advice) => {
    const { status, stderr } = lethality(
      args,
      folderWith({ "duel.yaml": DUEL, "duel.json": '{ "characters": { "a": {}, "b": {} } }' }),
    );
    expect(status).toBe(2);
    expect(stderr).toMatch(advice);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test("says where a plugin's rule failed", () => {
    const folder = folderWith({
      "broken.ts":
        'export default { extends: "ninja-vs-samurai", procedures: {\n drown(swimmer) { swimmer.no.such(); } } };',
    });
    const { status, stderr } = lethality(
      ["run", "drowning", "--plugin", "broken.ts", "--no-report", "--workers", "2"],
      folder,
    );
    expect(status).toBe(2);
    expect(stderr).toMatch(/plugin's rules failed: TypeError.*broken\.ts/);
  });
});

test("fight answers as a scenario of the same presets does, and writes nothing", () => {
  const characters = "{ kanuki: kanuki, street-thug: { preset: street-thug, count: 3 } }";
  const folder = folderWith({ "same.yaml": `{ characters: ${characters}, environment: { storm: tornadic } }` });
  const metricsOf = (...args) =>
    JSON.parse(lethality([...args, "--json", "--trials", "500"], folder).stdout).cells[0].metrics;
  expect(metricsOf("fight", "Kanuki", "vs", "3", "street", "thugs", "--storm", "tornadic")).toEqual(
    metricsOf("run", "same.yaml", "--no-report"),
  );
  expect(existsSync(join(folder, "reports"))).toBe(false);
});

describe("replay", () => {
  const example = resolve("examples/worked-example.yaml");

  test("plays given faces with each modifier's cause, and says where they ran out", () => {
    const { stdout } = lethality(["replay", example, "--dice", "5,4,9,12,6,3,3,6,10,10"]);
    expect(stdout).toContain("Action Roll 5 against Reaction Roll 4 + 2 (Prophet) = 6");
    expect(stdout).toMatch(/Kanuki 10 \+ 8 \(leftover DEF\) = 18 against Street Thug 10[\s\S]*seeded dice take over/);
  });

  test("says so when no trial has what was asked for", () => {
    const { status, stdout } = lethality(["replay", example, "--where", "dead.kanuki", "--trials", "1000"]);
    expect([status, stdout]).toEqual([0, "No trial from 1 to 1,000 has dead.kanuki. Search more with --trials.\n"]);
  });
});

test("init writes a starter that runs, and never writes over a file", () => {
  const folder = scratch();
  expect(lethality(["init"], folder).status).toBe(0);
  expect(lethality(["run", "scenario.yaml", "--trials", "200", "--no-report"], folder)).toMatchObject({
    status: 0,
    stderr: "",
  });
  writeFileSync(join(folder, "scenario.yaml"), "mine");
  expect(lethality(["init"], folder).status).toBe(2);
  expect(read(folder, "scenario.yaml")).toBe("mine");
});

test("list names the bundled experiments, whatever lies in the working folder", () => {
  const { status, stdout } = lethality(["list", "experiments"], folderWith({ thirst: "Not a scenario." }));
  expect(status).toBe(0);
  expect(stdout).toContain("Days survived without water by Stamina");
});

test("list shows presets, techniques, stages, metrics and settings, of any game", () => {
  const { stdout } = lethality(["list"]);
  for (const name of ["street-thug", "downward-elbow", "swim.yards", "hoursToDeath.ID", "attackTie", "kanuki-vs-thug"])
    expect(stdout).toContain(name);
  expect(lethality(["list", "stages", "--ruleset", "nanya"]).stdout).toContain("survive.hectons");
  expect(
    JSON.parse(lethality(["list", "presets", "--plugin", "examples/d20.ts", "--json"]).stdout).presets,
  ).toHaveLength(2);
});
