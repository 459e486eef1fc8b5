import type { Line, Transcript } from "../../engine/replay/transcript.ts";
import { type Block, type Chart, cautionsIn, type Report, type Table, type TableCell } from "../report.ts";
import { oneLine } from "../words.ts";
import { PAGE_STYLE } from "./page-style.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For text and for attributes in double quotes, in HTML and XML alike. */
export function escapeHtml(text: string): string {
  return oneLine(text).replace(/[&<>"]/g, (letter) => ENTITIES[letter]);
}

/** A page up to its body. `policy` is its Content Security Policy. */
function pageHead(title: string, style: string, policy: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${style}</style>
</head>`;
}

/** A chart as SVG, for a page and for a phone. The page shows whichever fits. */
export interface Drawings {
  readonly wide: string;
  readonly narrow: string;
}

function element(tag: string, text: string | undefined, className?: string): string {
  return text ? `<${tag}${className ? ` class="${className}"` : ""}>${escapeHtml(text)}</${tag}>` : "";
}

function folded(title: string, body: string): string {
  return `<details>${element("summary", title)}\n${body}</details>`;
}

function cellHtml(cell: TableCell): string {
  if (typeof cell === "string") return escapeHtml(cell);
  const text = cell.link ? `<a href="${escapeHtml(cell.link)}">${escapeHtml(cell.text)}</a>` : escapeHtml(cell.text);
  return `${text} ${element("small", cell.aside)}`;
}

function table({ title, columns, rows, featured, notes = [], folded: isFolded }: Table): string {
  const classes = columns.map(({ numeric }, at) => {
    if (numeric) return ' class="number"';
    return rows.some((row) => cellHtml(row[at]).length > 30) ? ' class="prose"' : "";
  });
  const head = columns.map((column, at) => `<th scope="col"${classes[at]}>${escapeHtml(column.title)}</th>`).join("");
  const lines = rows.map((row, i) => {
    const cells = row.map((cell, at) => `<td${classes[at]}>${cellHtml(cell)}</td>`).join("");
    return `<tr${i === featured ? ' class="featured"' : ""}>${cells}</tr>\n`;
  });
  const grid = `<table><thead><tr>${head}</tr></thead><tbody>\n${lines.join("")}</tbody></table>`;
  const body = `<div class="scroll" tabindex="0" role="region" aria-label="${escapeHtml(title ?? (columns[0].title || "Table"))}">${grid}</div>${element("p", notes.join(" "), "note")}`;
  return isFolded && title ? folded(title, body) : element("h3", title) + body;
}

/** A trial, roll by roll. */
export function storyHtml({ lines }: Transcript): string {
  const item = ({ kind, text, detail }: Line): string =>
    `<li class="${escapeHtml(kind)}">${cellHtml(detail ? { text, aside: detail } : text)}</li>`;
  return `<ol class="story">${lines.map(item).join("\n")}</ol>`;
}

/** Any block, escaped, for a report and the workbench alike. `svgs` has the charts that are drawn already. */
export function blockHtml(content: Block, svgs: ReadonlyMap<Chart, Drawings> = new Map()): string {
  switch (content.type) {
    case "paragraph":
      return element("p", content.text);
    case "list": {
      const list = `<ul>${content.items.map((item) => element("li", item)).join("")}</ul>`;
      return content.title ? folded(content.title, list) : list;
    }
    case "table":
      return table(content);
    case "chart":
      return `<figure aria-label="${escapeHtml(content.title)}">${svgs.get(content)?.wide ?? ""}${svgs.get(content)?.narrow ?? ""}</figure>`;
    case "code": {
      const code = `<pre>${content.text.trimEnd().split("\n").map(escapeHtml).join("\n")}</pre>`;
      return content.folded ? folded(content.title, code) : element("h3", content.title) + code;
    }
    case "transcript":
      return folded(content.title, storyHtml(content.transcript));
  }
}

async function hashSource(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}

/** One page that loads nothing. Its charts are drawn already; `runtime` is its one script, which adds tooltips. */
export async function renderHtml(report: Report, svgs: ReadonlyMap<Chart, Drawings>, runtime: string): Promise<string> {
  const [style, script] = await Promise.all([hashSource(PAGE_STYLE), hashSource(runtime)]);
  const policy = `default-src 'none'; style-src ${style}; script-src ${script}; base-uri 'none'; form-action 'none'`;
  const sections = report.sections
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ title, blocks }) => [element("h2", title), ...blocks.map((each) => blockHtml(each, svgs))].join("\n"));
  const paragraphs = (texts: readonly string[] = [], className?: string): string =>
    texts.map((text) => element("p", text, className)).join("\n");
  return `${pageHead(report.title, PAGE_STYLE, policy)}
<body>
<main>
<div class="sheet">
<header>${element("p", "Lethality report", "brand")}${element("h1", report.title)}${element("p", report.description)}</header>
${paragraphs(cautionsIn(report), "caution")}
<div class="answer">${element("div", report.context, "note")}${paragraphs(report.answer)}</div>
${paragraphs(report.notices, "notice")}
${(report.blocks ?? []).map((each) => blockHtml(each, svgs)).join("\n")}
${paragraphs(report.advice, "note advice")}
</div>
${sections.map((section) => `<section>${section}</section>`).join("\n")}
</main>
<script>${runtime}</script>
</body>
</html>
`;
}
