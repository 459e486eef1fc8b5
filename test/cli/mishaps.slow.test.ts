import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, lethality, scratch } from "../support/play.ts";

/** A folder with a game whose one step runs `step`, and the arguments that play it. */
function gameWith(step, { top = "", file = "game.mjs" } = {}) {
  const folder = scratch();
  const source = `import { writeFileSync } from "node:fs";
    ${top}
    export default {
      id: "odd", title: "Odd", settings: {},
      attributes: { hp: { type: "integer", default: 1, meaning: "Health." } },
      stages: { wait: { meaning: "Waits.", clock: "round", plan: () => ({ ticks: 1, tick: [{ each() { ${step} } }] }) } },
      metrics: { hp: { type: "mean", label: "{who}'s HP", of: (who) => who.hp } },
    };`;
  writeFileSync(join(folder, file), source);
  writeFileSync(join(folder, "s.yaml"), "ruleset: odd\ncharacters: { a: {} }");
  return { folder, args: ["run", "s.yaml", "--plugin", file, "--out", "out"] };
}

describe.skipIf(process.platform === "win32")("in a plugin that loops", () => {
  test.each([
    ["SIGINT", "1"],
    ["SIGINT", "2"],
    ["SIGTERM", "1"],
  ])("one %s stops it within the trial on %s workers, and leaves no temporary file", async (signal, workers) => {
    const { folder, args } = gameWith('writeFileSync("looping", ""); for (;;);');
    const child = spawn(process.execPath, [CLI, ...args, "--trials-csv", "--workers", workers], { cwd: folder });
    onTestFinished(() => child.kill("SIGKILL"));
    const closed = once(child, "close");
    await vi.waitUntil(() => existsSync(join(folder, "looping")), { timeout: 30_000 });
    child.kill(signal);
    const [status] = await closed;
    expect([status, readdirSync(join(folder, "out"))]).toEqual([130, []]);
  });

  test("a log gets a line before the first trial ends", async () => {
    const { folder, args } = gameWith("for (;;);");
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
    onTestFinished(() => child.kill("SIGKILL"));
    const [line] = await once(child.stderr, "data");
    expect(String(line)).toMatch(/^Working: 0 of 100,000 trials\./);
  });
});

test.each([
  ["throw null;", "2", /rules failed: .*it threw null/],
  ["throw undefined;", "1", /it threw undefined/],
  ["throw { reason: 7 };", "1", /it threw \{ reason: 7 \}/],
  ['Promise.reject("late");', "1", /rules failed: .*"late"/],
])("a plugin's %s on %s workers is put down to the plugin", (step, workers, message) => {
  const { folder, args } = gameWith(step);
  const { status, stderr } = lethality([...args, "--trials", "100", "--trials-csv", "--workers", workers], folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each([
  ["throw null;", "game.mjs", /^game\.mjs: The plugin failed to load: it threw null/],
  ["throw null;", "game.ts", /^game\.ts: The plugin failed to load: it threw null/],
  ["await new Promise(() => {});", "game.mjs", /will never happen/],
  ["await 1;", "game.ts", /Rename it to end in \.mts/],
  ["await 1;", "game.js", /Rename it to end in \.mjs/],
])("%s at the top of %s, in a CommonJS project", (top, file, message) => {
  const { folder, args } = gameWith("", { top, file });
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }');
  const { status, stderr } = lethality(args, folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("an .mts plugin may await there", () => {
  const { folder, args } = gameWith("", { top: "await 1;", file: "game.mts" });
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }');
  expect(lethality([...args, "--trials", "10", "--no-report"], folder)).toMatchObject({ status: 0, stderr: "" });
});

test.skipIf(process.platform !== "linux").each([
  ['exec "$@" > /dev/full', "the disk is full"],
  ['ulimit -f 1; exec "$@" > cut.json', "a file is larger than this system allows"],
])("output that does not fit is an error: %s", (script, cause) => {
  const command = [process.execPath, CLI, "run", "drowning", "--trials", "10", "--json", "--no-report"];
  const { status, stderr } = spawnSync("sh", ["-c", script, "sh", ...command], { cwd: scratch(), encoding: "utf8" });
  expect([status, stderr]).toEqual([2, `Cannot write to standard output: ${cause}.\n`]);
});
