import { join } from "node:path";
import { packageRoot } from "./package-root.ts";

/** Latin, Greek, Cyrillic and punctuation, which Arimo has. */
const IN_OUR_FONT = /^[\s -\u052f\u1e00-\u2044\u2212]*$/;

/** At twice the chart's size, to stay sharp in a document. The machine's own fonts serve only for other scripts. */
export async function svgToPng(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import("@resvg/resvg-js");
  const fontFiles = ["Regular", "Bold"].map((face) => join(packageRoot(), "assets", "fonts", `Arimo-${face}.ttf`));
  const font = { fontFiles, defaultFontFamily: "Arimo", loadSystemFonts: !IN_OUR_FONT.test(svg) };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: 2 }, logLevel: "off" }).render().asPng();
}
