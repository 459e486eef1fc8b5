import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { diceOdds } from "../../src/analysis/dice-odds.ts";
import { diceCommand } from "../../src/cli/commands/dice.ts";
import { diceBins } from "../../src/report/dice-report.ts";

let printed = "";
beforeEach(() => {
  printed = "";
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    printed += text;
    return true;
  });
});
afterEach(() => vi.restoreAllMocks());

test("it prints the mean, the range, a histogram and the chance of at least each total", async () => {
  expect(await diceCommand(["2d6"], {})).toBe(0);
  expect(printed).toContain("2d6 averages 7. It rolls 2 to 12");
  expect(printed).toMatch(/^ +7 +16\.67% +58\.33% +█{32}$/m);
  expect(printed).toMatch(/^ +10 +8\.33% +16\.67% +█{16}$/m);
});

test("only the lowest total is certain to be reached", async () => {
  await diceCommand(["30d2"], {});
  expect(printed.match(/ 100%/g)).toHaveLength(1);
});

test.each(["100d100", "1d100", "3d6!", "1d20*1d20", "1d100*1000-50000"])(
  "%s is binned, and no total is lost",
  (expression) => {
    const odds = diceOdds(expression);
    const bins = diceBins(odds);
    expect(bins.length).toBeLessThanOrEqual(40);
    expect(bins.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 9);
    expect([bins[0].first, bins.at(-1).last]).toEqual([odds.min, odds.max]);
  },
);

test("--json gives a line for each expression", async () => {
  await diceCommand(["d4", "d20+1"], { json: true });
  const lines = printed
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ mean }) => mean)).toEqual([2.5, 11.5]);
  expect(lines[0].distribution[0]).toMatchObject({ value: 1, probability: 0.25 });
});

test("bad input is refused before anything is printed", async () => {
  await expect(diceCommand(["d4", "1d8 plus 3"], {})).rejects.toMatchObject({ name: "InputError" });
  await expect(diceCommand(["d4"], { png: true })).rejects.toThrow(/--out/);
  expect(printed).toBe("");
});

test("--out writes CSV and a chart of all the expressions", async () => {
  const out = mkdtempSync(join(tmpdir(), "lethality-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  await diceCommand(["1d4", "2d6"], { out });
  expect(readFileSync(join(out, "distributions.csv"), "utf8")).toMatch(
    /^expression,value,probability,at_least\n1d4,1,0.25,1\n1d4,2,0.25,0.75\n/,
  );
  expect(readFileSync(join(out, "charts/at-least.svg"), "utf8")).toMatch(/>1d4<.*>2d6</s);
});
