import { build } from "esbuild";
import { expect, test } from "vitest";
import { terminalText } from "../../src/cli/terminal.ts";
import { axis, brawl } from "../report/made-results.ts";

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test("one cell is a verdict and then tables", () => {
  const text = terminalText(brawl(), undefined, 80);
  expect(text).toMatch(/^Trouble at the bridge \(100,000 trials\)\n\nHard: the goats win 75.0%/);
  expect(text).toMatch(/\nAda +25.0% +2.50%/);
});

test("two paths make a grid of the foremost figure", () => {
  const text = terminalText(
    brawl({ axes: [axis("a", "A", upTo(3)), axis("b", "B", upTo(5))], lossOf: ({ a, b }) => a / 10 + b / 100 }),
    undefined,
    80,
  );
  expect(text).toContain("The goats win, by B (down) and A (across)");
  expect(text).toContain("\n4  86.0%  76.0%  66.0%\n");
});

test.each([1, 2, 3])("%d paths of ten values fit 80 columns and one screen", (paths) => {
  const axes = upTo(paths).map((n) => axis(`p${n}`, `A rather long path ${n}`, upTo(10)));
  const lines = terminalText(brawl({ axes, lossOf: ({ p1 }) => (p1 - 1) / 10 }), undefined, 80).split("\n");
  expect(lines.length).toBeLessThan(45);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test("a name cannot send control codes", () => {
  const name = "\u001b[2J\u009b\u0007\rAda";
  const text = terminalText(brawl({ name, hero: name, axes: [axis("variant", name, [name, "b"])] }));
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("printing loads no library for charts or CSV", async () => {
  const options = { bundle: true, write: false, metafile: true, packages: "external", platform: "node", format: "esm" };
  const { metafile } = await build({ entryPoints: ["src/cli/terminal.ts"], ...options });
  const paths = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(paths.filter((path) => /^(vega|papaparse)/.test(path))).toEqual([]);
});
