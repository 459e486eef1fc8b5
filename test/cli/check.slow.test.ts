import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lethality, scratch } from "../support/play.ts";

const FIGHTER = { hea: 30, str: 4, def: 2, sta: 4 };
const DUEL = { trials: 3000, characters: { a: FIGHTER, b: FIGHTER } };
const expecting = (claim) => ({ ...DUEL, expect: [{ metric: "win.a", ...claim }] });

/** A folder with these scenarios in balance/. */
function project(scenarios) {
  const folder = scratch();
  mkdirSync(join(folder, "balance"));
  for (const [name, document] of Object.entries(scenarios))
    writeFileSync(join(folder, "balance", `${name}.json`), JSON.stringify(document));
  return {
    folder,
    check: (...args) => lethality(["check", ...args], folder),
    read: (path) => readFileSync(join(folder, path), "utf8"),
  };
}

test.each([
  [{ between: [0.4, 0.6] }, "pass", 0],
  [{ atLeast: 0.7 }, "fail", 1],
  [{ atLeast: 0.5 }, "undecided", 1],
])("%j of a mirror match is %s", (claim, verdict, code) => {
  const { check, folder } = project({ duel: expecting(claim) });
  const { status, stdout } = check("balance/duel.json", "--json", "--no-report", "--max-trials", "6000");
  expect(JSON.parse(stdout).checks).toMatchObject([
    { file: "balance/duel.json", params: {}, metric: "win.a", verdict },
  ]);
  expect([status, readdirSync(folder)]).toEqual([code, ["balance"]]);
});

test("workers make no difference", () => {
  const sweep = { "characters.a.hea": [30, 31, 50] };
  const { check } = project({ duel: { ...expecting({ increasingAlong: "characters.a.hea" }), sweep } });
  const [one, two] = ["1", "2"].map((workers) => check("balance", "--json", "--no-report", "--workers", workers));
  expect([one.status, one.stdout]).toEqual([0, two.stdout]);
});

test("a folder gives one object, JUnit, Markdown and an index that links each report", () => {
  const name = 'A <b>"fair"</b> | fight & @all';
  const { check, read, folder } = project({
    fair: { ...expecting({ between: [0.4, 0.6] }), name },
    idle: DUEL,
    near: expecting({ atMost: 0.5 }),
    wrong: expecting({ atMost: 0.1 }),
  });
  const { status, stdout, stderr } = check("balance", "--json", "--max-trials", "3000");
  expect([status, JSON.parse(stdout).checks.map(({ verdict }) => verdict)]).toEqual([1, ["pass", "undecided", "fail"]]);
  expect(stderr).toMatch(/idle.json: It has no expect entry, so it was not checked/);
  expect(read("reports/check/checks.json")).toBe(stdout);

  const junit = read("reports/check/junit.xml");
  expect(junit).toContain('<testsuites name="lethality check" tests="4" failures="2" errors="0">');
  expect(junit).toContain('<testsuite name="A &lt;b&gt;&quot;fair&quot;&lt;/b&gt; | fight &amp; @all"');
  expect(junit).toMatch(/<failure type="undecided".*\n.*\n.*\n.*name="win.a is at most 10%".*<failure type="fail"/);

  const markdown = read("reports/check/summary.md");
  expect(markdown).toContain("1 failed, 1 undecided and 1 passed");
  expect(markdown).toContain('A \\<b\\>"fair"\\</b\\> \\| fight \\& @&#8203;all');

  const index = read("reports/check/index.html");
  const links = [...index.matchAll(/href="(.*?)"/g)].map(([, link]) => link);
  expect(links).toEqual(["fair", "near", "wrong"].map((stem) => `scenarios/${stem}/report.html`));
  expect(links.filter((link) => !existsSync(join(folder, "reports/check", link)))).toEqual([]);
  expect(index).not.toContain("<b>");

  expect(check("balance", "--set", "characters.c.hea=1x").status).toBe(2);
  for (const file of ["index.html", "summary.md", "junit.xml", "checks.json"]) {
    expect(read(`reports/check/${file}`), file).toContain("--set");
    expect(read(`reports/check/${file}`), file).not.toContain("win.a");
  }
  expect(existsSync(join(folder, "reports/check", links[0]))).toBe(true);
});

test.each([
  [["idle"], /nothing to check in balance.idle.json/],
  [["fair", "idle"], /nothing to check in balance.idle.json/],
  [["fair", "slip"], /slip.json:1:\d+: There is no metric "win.c"/],
  [["fair"], /no baseline: none.fair.results.json is missing/, "--baseline", "none"],
  [["fair"], /--update-baseline needs --baseline/, "--update-baseline"],
  [["fair"], /tolerance is from 0 to under 1/, "--tolerance", "5"],
])("%j exits 2 before anything is played: %s", (stems, message, ...flags) => {
  const { check, folder } = project({
    fair: expecting({ atMost: 0.9 }),
    idle: DUEL,
    slip: expecting({ metric: "win.c", atMost: 0.9 }),
  });
  const { status, stdout, stderr } = check(...stems.map((stem) => `balance/${stem}.json`), ...flags);
  expect(stderr).toMatch(message);
  expect([status, stdout, readdirSync(folder)]).toEqual([2, "", ["balance"]]);
});

describe("a baseline", () => {
  const flags = ["balance", "--baseline", "base", "--no-report"];

  test("is stored, held to, and stored again, and nothing else in its folder is touched", () => {
    const { check, read, folder } = project({ duel: DUEL });
    mkdirSync(join(folder, "base/duel"), { recursive: true });
    writeFileSync(join(folder, "base/duel/notes.md"), "mine");
    expect(check(...flags, "--update-baseline").status).toBe(0);
    const ran = lethality(["run", "balance", "--json", "--no-report"], folder).stdout;
    expect(read("base/duel/results.json").length).toBeLessThan(ran.length / 5);
    expect(check(...flags, "--seed", "2").status).toBe(0);

    const buffed = [...flags, "--set", "characters.a.hea=50"];
    const { status, stdout } = check(...buffed);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/→ 50.*A wins +\d+% +\d+% +\+\d/s)]);
    expect([check(...buffed, "--update-baseline").status, check(...buffed).status]).toEqual([0, 0]);
    expect(readdirSync(join(folder, "base/duel")).sort()).toEqual(["notes.md", "results.json"]);
  });

  test("may be what run wrote", () => {
    const { check, folder } = project({ duel: DUEL });
    lethality(["run", "balance"], folder);
    for (const place of ["reports", "reports/duel", "reports/duel/results.json"]) {
      expect(check("balance", "--baseline", place, "--no-report").stdout).toMatch(/the scenario did not move/);
    }
  });

  test("that is damaged is refused and can be stored anew, but another program's file is left alone", () => {
    const { check, read, folder } = project({ duel: DUEL });
    mkdirSync(join(folder, "base/duel"), { recursive: true });
    writeFileSync(join(folder, "base/duel/results.json"), '{"mine":true}');
    expect([check(...flags, "--update-baseline").status, read("base/duel/results.json")]).toEqual([2, '{"mine":true}']);
    writeFileSync(join(folder, "base/duel/results.json"), '{"version":1,"na');
    expect(check(...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(/cut short/) });
    expect([check(...flags, "--update-baseline").status, check(...flags).status]).toEqual([0, 0]);
  });
});
