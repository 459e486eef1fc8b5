import { jsonPieces, type Pieces } from "../common/pieces.ts";
import { chartSvg } from "./charts/svg.ts";
import { csvPieces } from "./csv.ts";
import { type Drawings, renderHtml } from "./render/html.ts";
import { renderMarkdown } from "./render/markdown.ts";
import { type Chart, chartsOf, type Report } from "./report.ts";

const LONGEST_NAME = 60;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Only letters and digits, which every file system and every link takes as they are. Adds it to `taken`. */
export function fileStem(name: string, taken: Set<string>): string {
  const words = name
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize("NFC")
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase();
  const letters = [...(words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "untitled")];
  const plain = letters.slice(0, LONGEST_NAME).join("");
  let stem = plain;
  for (let n = 2; taken.has(stem) || RESERVED_ON_WINDOWS.test(stem); n++) stem = `${plain}-${n}`;
  taken.add(stem);
  return stem;
}

/** Every file of a report, by its path in the report's folder. `runtime` is the script that gives the page its tooltips. */
export async function reportFiles(
  report: Report,
  { runtime }: { runtime: string },
): Promise<Map<string, string | Pieces>> {
  const files = new Map<string, string | Pieces>([["results.json", jsonPieces(report.json)]]);
  for (const [name, csv] of Object.entries(report.csv)) files.set(name, csvPieces(csv));
  const svgs = new Map<Chart, Drawings>();
  const pictures = new Map<Chart, string>();
  const taken = new Set<string>();
  for (const chart of chartsOf(report)) {
    const stem = fileStem(chart.name, taken);
    const svg = await chartSvg(chart.spec, stem);
    files.set(`charts/${stem}.vl.json`, `${JSON.stringify(chart.spec)}\n`);
    files.set(`charts/${stem}.svg`, `${svg}\n`);
    svgs.set(chart, { wide: svg, narrow: await chartSvg(chart.narrowSpec, `${stem}_narrow`) });
    pictures.set(chart, `charts/${stem}.svg`);
  }
  if (report.comment) files.set("summary.md", renderMarkdown(report.comment));
  files.set("report.md", renderMarkdown(report, pictures));
  files.set("report.html", await renderHtml(report, svgs, runtime));
  return files;
}
