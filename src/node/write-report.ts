import { readFileSync } from "node:fs";
import { join } from "node:path";
import { whole } from "../common/pieces.ts";
import type { Report } from "../report/report.ts";
import { reportFiles } from "../report/report-files.ts";
import { packageRoot } from "./package-root.ts";
import { type Content, replaceFiles } from "./replace-files.ts";

/** The script of report.html, for `reportFiles`. */
function chartRuntime(): string {
  // A browser drops carriage returns before it checks the script's hash.
  return readFileSync(join(packageRoot(), "assets", "tooltips.js"), "utf8").replaceAll("\r", "");
}

/** Latin, Greek, Cyrillic and punctuation, which Arimo has. */
const IN_OUR_FONT = /^[\s -\u052f\u1e00-\u2044\u2212]*$/;

/** At twice the chart's size, to stay sharp in a document. The machine's own fonts serve only for other scripts. */
export async function svgToPng(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import("@resvg/resvg-js");
  const fontFiles = ["Regular", "Bold"].map((face) => join(packageRoot(), "assets", "fonts", `Arimo-${face}.ttf`));
  const font = { fontFiles, defaultFontFamily: "Arimo", loadSystemFonts: !IN_OUR_FONT.test(svg) };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: 2 }, logLevel: "off" }).render().asPng();
}

export interface WriteOptions {
  /** Each chart as a PNG too. */
  readonly png?: boolean;
  /** More files: for each name, a finished temporary file to move in. */
  readonly extra?: ReadonlyMap<string, string>;
}

/** A report's files, by name. */
export async function contentsOf(report: Report, png: boolean | undefined): Promise<Map<string, Content>> {
  const texts = await reportFiles(report, { runtime: chartRuntime() });
  const files = new Map<string, Content>(texts);
  for (const [name, text] of texts) {
    if (png && name.endsWith(".svg")) files.set(name.replace(/svg$/, "png"), await svgToPng(whole(text)));
  }
  return files;
}

/** Puts a report in `dir`, in place of the one that is there. */
export async function writeReport(report: Report, dir: string, { png, extra }: WriteOptions = {}): Promise<void> {
  const files = await contentsOf(report, png);
  for (const [name, moveFrom] of extra ?? []) files.set(name, { moveFrom });
  replaceFiles(dir, files);
}
