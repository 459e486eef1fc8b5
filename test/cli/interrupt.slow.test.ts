import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { filesIn } from "../support/files.ts";
import { CLI, lethality, scratch } from "../support/play.ts";

const DUEL = { ruleset: "d20", trials: 200, characters: { a: { preset: "fighter" }, b: { preset: "thug" } } };
/** The d20 example, which leaves a file behind once it is well under way. */
const PLUGIN = `
import { writeFileSync } from "node:fs";
import d20 from ${JSON.stringify(resolve("examples/d20.ts"))};
let readings = 0;
const of = (fighter) => {
  if (++readings === 100_000) writeFileSync("under-way", "");
  return fighter.hp === 0;
};
export default { ...d20, metrics: { ...d20.metrics, down: { ...d20.metrics.down, of } } };
`;
const ENDLESS = "1000000000";

/** A folder whose out/ holds a finished report and a file of the user's. */
function reported(command, document = DUEL) {
  const folder = scratch();
  writeFileSync(join(folder, "plugin.ts"), PLUGIN);
  writeFileSync(join(folder, "duel.json"), JSON.stringify(document));
  const args = [command, "duel.json", "--plugin", "plugin.ts", "--out", "out"];
  lethality([...args, ...(command === "check" ? ["--max-trials", "200"] : [])], folder);
  writeFileSync(join(folder, "out", "notes.md"), "mine");
  const before = filesIn(join(folder, "out"));
  expect(Object.keys(before).length).toBeGreaterThan(4);
  return { folder, args, before, after: () => filesIn(join(folder, "out")) };
}

async function signalled(signal, args, folder) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
  onTestFinished(() => child.kill("SIGKILL"));
  let stdout = "";
  child.stdout.on("data", (text) => {
    stdout += text;
  });
  const closed = once(child, "close");
  await vi.waitUntil(() => existsSync(join(folder, "under-way")), { timeout: 100_000 });
  child.kill(signal);
  const [status] = await closed;
  return { status, stdout };
}

describe.skipIf(process.platform === "win32")("the old report stays whole", () => {
  test.each(["1", "2"])("after Ctrl-C on %s workers, which prints what it has as partial", async (workers) => {
    const { folder, args, before, after } = reported("run");
    const { status, stdout } = await signalled(
      "SIGINT",
      [...args, "--trials", ENDLESS, "--workers", workers, "--json"],
      folder,
    );
    const { partial, cells } = JSON.parse(stdout);
    expect([status, partial, after()]).toEqual([130, true, before]);
    expect(cells[0].trials).toBeGreaterThan(0);
    expect(cells[0].trials).toBeLessThan(Number(ENDLESS));

    writeFileSync(join(folder, "partial.json"), stdout);
    expect(lethality(["report", "partial.json", "--no-report"], folder).stdout).toMatch(/Partial results/);
  });

  test("after Ctrl-C in a check, which stores no baseline and leaves no verdict", async () => {
    const expectations = [0.9, 0.65219].map((atMost) => ({ metric: "win.a", atMost }));
    const { folder, args, before, after } = reported("check", { ...DUEL, expect: expectations });
    const flags = ["--max-trials", ENDLESS, "--baseline", "base", "--update-baseline"];
    const { status, stdout } = await signalled("SIGINT", [...args, ...flags], folder);
    expect(stdout).toMatch(/interrupted.*1 undecided and 1 passed/s);
    expect([status, Object.keys(after()), existsSync(join(folder, "base"))]).toEqual([130, Object.keys(before), false]);
    expect(JSON.parse(after()["checks.json"])).toMatchObject({
      checks: [],
      error: expect.stringMatching(/did not finish/),
    });
  });

  test("after a kill while it writes, and the next run clears up", async () => {
    const { folder, args, before, after } = reported("run");
    await signalled("SIGKILL", [...args, "--trials", ENDLESS, "--trials-csv"], folder);
    expect(readdirSync(join(folder, "out")).filter((name) => name.startsWith(".lethality-tmp"))).toHaveLength(1);
    expect(after()).toMatchObject(before);
    expect([lethality(args, folder).status, after()]).toEqual([0, before]);
  });

  test("when a write fails part of the way, as on a full disk", () => {
    const { folder, args, before, after } = reported("run");
    // 100 blocks hold every file but the page.
    const limited = ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, CLI, ...args, "--seed", "2"];
    const { status, stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
    expect([status, stderr, after()]).toEqual([2, expect.stringMatching(/Cannot write to out/), before]);
  });
});
