import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { filesIn } from "../support/files.ts";
import { lethality, scratch } from "../support/play.ts";

const D20 = [resolve("examples/d20-duel.yaml"), "--plugin", resolve("examples/d20.ts"), "--trials", "1000"];

/** Stored results do not know their scenario's file. */
const withoutFile = (text) => text.replace(/lethality tune .* --target/, "lethality tune FILE --target");

test.each([
  ["a journey", ["journey", "--trials", "500"]],
  ["a plugin's game, without the plugin", D20],
])("the shards of %s merge into the files of an unsharded run", (_, args) => {
  const folder = scratch();
  const whole = lethality(["run", ...args, "--out", "whole"], folder);
  for (const index of [1, 2, 3])
    lethality(["run", ...args, "--shard", `${index}/3`, "--out", `shards/${index}`], folder);

  const merged = lethality(["merge", "shards/3/results.json", "shards/1", "shards/2", "--out", "merged"], folder);
  expect([merged.status, merged.stdout]).toEqual([0, withoutFile(whole.stdout)]);
  expect(filesIn(join(folder, "merged"))).toEqual(filesIn(join(folder, "whole")));
  expect(lethality(["merge", "shards", "--json", "--no-report"], folder).stdout).toBe(
    readFileSync(join(folder, "whole/results.json"), "utf8"),
  );
  expect(lethality(["merge", "shards/1", "shards/3"], folder)).toEqual({
    status: 2,
    stdout: "",
    stderr: "A shard is missing: 2/3.\n",
  });
});

test("--shard with --precision names the trials that would do", () => {
  // 1.96² × ¼ / 0.01²
  const { status, stderr } = lethality(["run", "thirst", "--shard", "1/2", "--precision", "0.01", "--no-report"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--trials 9604")]);
});

test("report draws the same files from results.json alone, also as PowerShell saves it", () => {
  const folder = scratch();
  const { stdout } = lethality(["run", ...D20, "--out", "first"], folder);
  writeFileSync(
    join(folder, "saved.json"),
    `\ufeff${readFileSync(join(folder, "first/results.json"), "utf8")}`,
    "utf16le",
  );
  expect(lethality(["report", "saved.json"], folder)).toMatchObject({ status: 0, stdout: withoutFile(stdout) });
  expect(filesIn(join(folder, "reports/fighter-against-thug"))).toEqual(filesIn(join(folder, "first")));
});

test("report draws an analysis again", () => {
  const folder = scratch();
  lethality(["compare", ...D20, "--with", "characters.thug.hp=70", "--out", "first"], folder);
  expect(lethality(["report", "first"], folder).status).toBe(0);
  expect(filesIn(join(folder, "reports/fighter-against-thug-compare"))).toEqual(filesIn(join(folder, "first")));
});

test("drawing a report over itself keeps its trials.csv", () => {
  const folder = scratch();
  lethality(["run", ...D20, "--trials-csv", "--out", "."], folder);
  const before = filesIn(folder);
  expect(lethality(["report", ".", "--out", "."], folder).status).toBe(0);
  expect([Object.keys(before), filesIn(folder)]).toEqual([expect.arrayContaining(["trials.csv"]), before]);
});

test.each([
  ["", /the file is empty/],
  ["name: a scenario", /not a results.json that Lethality wrote/],
  ['{"name":"a scenario"}', /not a results.json that Lethality wrote/],
  ['{"version":1,"name":"cut', /cut short/],
  ['{"version":1}\n{"version":1}\n', /several scenarios, one a line/],
  ["<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n", /merge conflict/],
  ['{"version":9,"tool":{"name":"lethality","version":"9.0.0"}}', /format 9, from Lethality 9.0.0/],
  ['{"version":1,"tool":{"name":"lethality"}}', /damaged: name is wrong/],
  ['{"version":1,"tool":{"name":"lethality"},"analysis":"compare"}', /damaged/],
])("report refuses %j in one line", (text, message) => {
  const folder = scratch();
  writeFileSync(join(folder, "results.json"), text);
  const { status, stdout, stderr } = lethality(["report", "results.json"], folder);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
});
