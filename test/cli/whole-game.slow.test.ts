import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, lethality, scratch } from "../support/play.ts";

const FIGHT = (thugs) => `characters: { a: soldier, b: { preset: street-thug, count: ${thugs} } }`;
const SWIM = (awa) => `characters: { a: { hea: 100, mov: 4, awa: ${awa} } }\nstages: [swim: { yards: 8 }]`;
const NAMES = ["s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9"];

/** Nine scenarios that share their rules. Every third is a fight, and only a fight reads `attackTie`. */
function repository() {
  const folder = scratch();
  mkdirSync(join(folder, "balance"));
  const write = (name, text) => writeFileSync(join(folder, "balance", `${name}.yaml`), text);
  write("rules", "rules: { attackTie: defender }");
  for (const [at, name] of NAMES.entries())
    write(name, `include: rules.yaml\ntrials: 2000\n${at % 3 === 2 ? FIGHT((at + 1) / 3) : SWIM(at)}`);
  commitAll(folder, "Add the scenarios");
  write("rules", "rules: { attackTie: attacker }");
  const said = (...args) => lethality(args, folder);
  return { folder, write, said, json: (...args) => JSON.parse(said(...args, "--json").stdout) };
}

const stemsOf = (scenarios) => scenarios.map(({ file }) => /s\d+/.exec(file)[0]).sort();

test("a changed rule moves just the scenarios that read it, and the working tree is let be", () => {
  const { folder, said, json } = repository();
  const { changes, scenarios } = json("compare", "balance", "--since", "HEAD");
  expect(changes).toMatchObject([{ path: "rules.attackTie", from: "defender", to: "attacker" }]);
  expect(stemsOf(scenarios.filter(({ moved }) => moved))).toEqual(["s3", "s6", "s9"]);
  for (const { figures } of scenarios.filter(({ moved }) => !moved))
    expect(figures.filter(({ before, after }) => before !== after)).toEqual([]);

  const summary = readFileSync(join(folder, "reports/balance-compare/summary.md"), "utf8");
  expect(summary).toMatch(/^# 1 rule changed, and 3 of 9 scenarios moved/);
  expect(summary.replace(/<details>.*?<\/details>/gs, "").split("\n").length).toBeLessThanOrEqual(40);
  expect(execFileSync("git", ["status", "--short", "balance"], { cwd: folder, encoding: "utf8" })).toBe(
    " M balance/rules.yaml\n",
  );
  const exitPast = (move) => said("compare", "balance", "--since", "HEAD", "--fail-over", move, "--no-report").status;
  expect([exitPast("2%"), exitPast("90%")]).toEqual([1, 0]);
});

test("new, removed and once unreadable scenarios are rows", () => {
  const { folder, write, json } = repository();
  write("s1", "characters: { a: { hea: lots } }");
  commitAll(folder, "Break one");
  write("s1", SWIM(1));
  write("s10", SWIM(2));
  rmSync(join(folder, "balance/s2.yaml"));
  const { scenarios } = json("compare", "balance", "--since", "HEAD", "--no-report");
  const odd = scenarios
    .filter(({ status }) => status !== "compared")
    .map((each) => `${stemsOf([each])} ${each.status}`);
  expect(odd.sort()).toEqual(["s1 not compared", "s10 new", "s2 removed"]);
});

test("history plays each version once, and marks the commit that moved a figure", () => {
  const { folder, write, json } = repository();
  commitAll(folder, "Give ties to the attacker");
  write("rules", "rules: { attackTie: defender }");
  commitAll(folder, "Take it back");
  const { commits, played, scenarios } = json("history", "balance", "--since", "HEAD~2");
  expect([commits.length, played]).toEqual([3, 18]);
  expect(stemsOf(scenarios.filter(({ versions }) => versions[1].moved))).toEqual(["s3", "s6", "s9"]);
});

test("the rules are ranked over a folder, by the length of fights too", () => {
  const { write, said } = repository();
  // Between twins, who wins a tie changes only how long it takes.
  for (const name of ["s3", "s6", "s9"]) write(name, "include: rules.yaml\ncharacters: { a: soldier, b: soldier }");
  const { stdout } = said("sensitivity", "balance", "--readings", "--trials", "500", "--no-report");
  expect(stdout).toMatch(/Attack tie: attacker → defender +s\d +Rounds/);
  expect(stdout).toMatch(/Move nothing[^.]*carDie/);
});

test("it says what to do outside a repository, in a shallow clone and with an unknown commit", () => {
  const { folder, said } = repository();
  commitAll(folder, "Give ties to the attacker");
  expect(said("compare", "balance", "--since", "nope").stderr).toMatch(/no commit "nope"/);
  const clone = scratch();
  execFileSync("git", ["clone", "-q", "--depth", "1", `file://${folder}`, clone]);
  const inClone = () => lethality(["compare", "balance", "--since", "HEAD~1"], clone);
  expect(inClone()).toMatchObject({ status: 2, stderr: expect.stringMatching(/shallow/) });
  rmSync(join(clone, ".git"), { recursive: true });
  expect(inClone()).toMatchObject({ status: 2, stderr: expect.stringMatching(/needs a git repository/) });
});
