import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { lethality, scratch } from "../support/play.ts";

// Input that could be misread, or passed over, without a word.
const DUEL = `trials: 500
characters:
  a: { hea: 20, def: 1, sta: 2, str: 5 }
  b: { hea: 20, def: 1, sta: 2, str: 5 }
`;
const EXPECTING = `${DUEL}expect: [{ metric: win.a, atLeast: 0.1 }]\n`;

function folderOf(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries({ "duel.yaml": DUEL, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const said = (command, files = {}) => lethality(command.split(" "), folderOf(files));

test.each([
  ["run duel.yaml --set characters.a.hea=85/118", /a present and a full value/],
  ["run duel.yaml --set sweep.characters.a.hea=100,120", /Write \[100, 120\] for a list, or 100120/],
  ["sensitivity duel.yaml --metric win.a --metric rounds", /only one/],
  ["dice 1d8 +3", /put it in quotes: "1d8 \+3"/],
  ["dice 1d8 --jsn", /no option "--jsn"/],
])("%s is refused", (command, message) => {
  expect(said(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ["run duel.yaml --no-report --set characters.a.hea=10", /a starts down/],
  ["run drowning --no-report --trials 1 --set stages.0.swim.hours=12", /only in `cold` water/],
  ["check ci --no-report", /ci.deep is left out/],
])("%s is warned of", (command, message) => {
  const files = { "ci/top.yaml": EXPECTING, "ci/deep/nested.yaml": EXPECTING };
  expect(said(command, files)).toMatchObject({ status: 0, stderr: expect.stringMatching(message) });
});

test("dice may begin with a minus", () => expect(JSON.parse(said("dice -1d4 --json").stdout).mean).toBe(-2.5));

test("a second --water adds to the first", () => {
  const { scenario } = JSON.parse(said("fight kanuki vs soldier --water deep --water fast --trials 1 --json").stdout);
  expect(scenario.environment.water).toEqual(["deep", "fast"]);
});

test("a file wins over the set of one that it includes", () => {
  const played = (top) => {
    const files = { "part.yaml": `${DUEL}set: { characters.a.str: 10 }`, "top.yaml": `include: part.yaml\n${top}` };
    return JSON.parse(said("run top.yaml --json --no-report", files).stdout);
  };
  expect(played("").scenario.characters.a.str).toBe(10);
  expect(played("characters: { a: { str: 3 } }").scenario.characters.a.str).toBe(3);
  expect(played("sweep: { characters.a.str: [3, 4] }").cells).toHaveLength(2);
});

test("a baseline is not passed on too few trials, nor forgotten with its scenario", () => {
  const folder = folderOf({ "ci/one.yaml": DUEL, "ci/two.yaml": DUEL });
  const checked = (...flags) => lethality(["check", "ci", "--baseline", "kept", "--no-report", ...flags], folder);
  checked("--update-baseline");
  expect(checked("--trials", "1")).toMatchObject({ status: 2, stderr: expect.stringContaining("too few trials") });
  rmSync(join(folder, "ci", "two.yaml"));
  expect(checked().stderr).toMatch(/two.results.json is the baseline of no scenario/);
});

test("tune says when no trials could show a bound, and when the range stops short of one", () => {
  const tuned = (target) => said(`tune duel.yaml --vary characters.b.count=1..3 --target ${target} --no-report`).stdout;
  expect(tuned("dead.a<=0").replaceAll("\n", " ")).toContain("only solving it exactly can");
  expect(tuned("win.b>=0.1")).toContain("its limit lies outside the range");
});
