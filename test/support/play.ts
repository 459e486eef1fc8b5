import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { runWith } from "../../src/analysis/run.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioFrom } from "../../src/scenario/parse-scenario.ts";

export const CLI = resolve("dist/cli.cjs");

export function scenarioOf(document, rulesets = BUILT_IN_RULESETS) {
  return scenarioFrom(document, { file: "test.yaml", rulesets });
}

/** The figures of a scenario's first cell. */
export async function figuresOf(document, options = {}) {
  return (await runWith(scenarioOf(document), options, { figuresOnly: true })).cells[0].metrics;
}

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "lethality-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command line. */
export function lethality(args, cwd = undefined) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** Commits everything in a folder, which becomes a repository if it is none. */
export function commitAll(folder, subject) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", subject]])
    execFileSync("git", [...identity, ...args], { cwd: folder, stdio: "pipe" });
}
