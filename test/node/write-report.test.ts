import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../src/node/package-root.ts";
import { svgToPng, writeReport } from "../../src/node/write-report.ts";
import { textWidth } from "../../src/report/charts/theme.ts";
import { runReport } from "../../src/report/run/report.ts";
import { brawl } from "../report/made-results.ts";

const picture = (text, weight = "normal") =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><text y="30" font-family="Arimo" font-size="20" font-weight="${weight}">${text}</text></svg>`;

test("a report is written with its tooltips, and a PNG twice the size of each chart", async () => {
  const dir = mkdtempSync(join(tmpdir(), "lethality-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  await writeReport(runReport(brawl()), dir, { png: true });
  const width = Number(/ width="(\d+)"/.exec(readFileSync(join(dir, "charts/odds.svg"), "utf8"))[1]);
  expect(readFileSync(join(dir, "charts/odds.png")).readUInt32BE(16)).toBe(2 * width);
  expect(readFileSync(join(dir, "report.html"), "utf8")).toContain("pointermove");
});

test("a PNG has its text, from our own font", async () => {
  expect(await svgToPng(picture("Мария"))).not.toEqual(await svgToPng(picture("")));
});

test.each(["Regular", "Bold"])("the table of widths agrees with Arimo %s as drawn", (face) => {
  const text = "Quick brown foxes jump, 53.1% (mostly), over lazy dogs";
  const font = { loadSystemFonts: false, fontFiles: [join(packageRoot(), `assets/fonts/Arimo-${face}.ttf`)] };
  const { width } = new Resvg(picture(text, face === "Bold" ? "bold" : "normal"), { font }).getBBox();
  expect(textWidth(text, 20, face === "Bold") / width).toBeCloseTo(1, 1);
});
