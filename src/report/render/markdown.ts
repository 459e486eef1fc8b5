import type { Line } from "../../engine/replay/transcript.ts";
import { type Block, type Chart, cautionsIn, cellText, type Report, type Summary, type Table } from "../report.ts";
import { oneLine } from "../words.ts";
import { escapeHtml } from "./html.ts";

/** What GitHub and GitLab make a link or an emoji of, even after a backslash: @name, #2, GH-2, !2, %2, an address, :smile:. */
const LINKED = /@(?=\w)|(?:[#!%]|\bGH-)(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)/gi;

/** Breaks each with a space of no width. */
function unlinked(escaped: string): string {
  return escaped.replace(LINKED, "$&&#8203;");
}

/** Text that GitHub's Markdown shows as it is: no markup, link, mention, formula, emoji or block of another kind. */
export function escapeMarkdown(text: string): string {
  return unlinked(
    oneLine(text)
      .trim()
      .replace(/[\\`*_[\]<>|~$&#]/g, "\\$&")
      .replace(/^[-+=]/, "\\$&")
      .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2"),
  );
}

function folded(title: string, body: string): string {
  return `<details>\n<summary>${unlinked(escapeHtml(title))}</summary>\n\n${body}\n\n</details>`;
}

function titled(title: string | undefined, body: string, isFolded = false): string {
  if (title === undefined) return body;
  return isFolded ? folded(title, body) : `**${escapeMarkdown(title)}**\n\n${body}`;
}

function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd().split("\n").map(oneLine).join("\n")}\n${fence}`;
}

function table({ title, columns, rows, featured, notes = [], folded: isFolded }: Table): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const grid = [
    line(columns.map((column) => escapeMarkdown(column.title))),
    line(columns.map((column) => (column.numeric ? "--:" : "---"))),
    ...rows.map((row, i) =>
      line(
        row
          .map(cellText)
          .map(escapeMarkdown)
          .map((text) => (i === featured && text ? `**${text}**` : text)),
      ),
    ),
  ].join("\n");
  const body = notes.length > 0 ? `${grid}\n\n${escapeMarkdown(notes.join(" "))}` : grid;
  return titled(title, body, isFolded);
}

function transcriptLine({ kind, text, detail }: Line): string {
  return oneLine(`${kind === "event" ? "  " : ""}${text}${detail ? ` (${detail})` : ""}`);
}

function block(content: Block, files: ReadonlyMap<Chart, string>): string {
  switch (content.type) {
    case "paragraph":
      return escapeMarkdown(content.text);
    case "list":
      return titled(content.title, content.items.map((item) => `- ${escapeMarkdown(item)}`).join("\n"), true);
    case "table":
      return table(content);
    case "chart":
      return files.has(content) ? `![${escapeMarkdown(content.title)}](${files.get(content)})` : "";
    case "code":
      return titled(content.title, fenced(content.text, content.language), content.folded);
    case "transcript":
      return folded(content.title, fenced(content.transcript.lines.map(transcriptLine).join("\n"), "text"));
  }
}

/** `files` has the path of each chart's picture. A chart with none is left out. */
export function renderMarkdown(
  report: Summary & Partial<Report>,
  files: ReadonlyMap<Chart, string> = new Map(),
): string {
  const parts = [
    `# ${escapeMarkdown(report.title)}`,
    ...cautionsIn(report).map((caution) => `> **${escapeMarkdown(caution)}**`),
    escapeMarkdown(report.description ?? ""),
    report.context ? `*${escapeMarkdown(report.context)}*` : "",
    ...report.answer.map((text, i) => (i === 0 ? `**${escapeMarkdown(text)}**` : escapeMarkdown(text))),
    ...(report.notices ?? []).map((notice) => `> ${escapeMarkdown(notice)}`),
    ...(report.blocks ?? []).map((each) => block(each, files)),
    ...(report.advice ?? []).map(escapeMarkdown),
    ...(report.sections ?? [])
      .filter(({ blocks, htmlOnly }) => blocks.length > 0 && !htmlOnly)
      .flatMap(({ title, blocks }) => [`## ${escapeMarkdown(title)}`, ...blocks.map((each) => block(each, files))]),
  ];
  return `${parts.filter((part) => part !== "").join("\n\n")}\n`;
}
