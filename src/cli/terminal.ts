// Renders the top of a report, or any of its blocks, as plain text.

import stringWidth from "string-width";
import type { Results } from "../analysis/results.ts";
import { compact, INTERVALS_NOTE } from "../report/format.ts";
import { type Block, cellText, type Summary, type Table, type TableCell } from "../report/report.ts";
import type { Room } from "../report/run/answer.ts";
import { sweepSummary } from "../report/run/summary.ts";
import { Sweep } from "../report/run/sweep.ts";
import { oneLine, shortened, wrapped } from "../report/words.ts";

const [NARROWEST, WIDEST] = [40, 100];
const LONGEST_TITLE = 80;
/** A column is never squeezed below this to make a table fit. */
const NARROWEST_COLUMN = 14;
const GAP = "  ";

function terminalWidth(): number {
  return Math.max(NARROWEST, Math.min(WIDEST, process.stdout.columns || WIDEST));
}

function lines(text: string, width: number): string[] {
  return wrapped(oneLine(text), width, stringWidth);
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}

function spanOf(sizes: readonly number[]): number {
  return sizes.reduce((sum, size) => sum + size + GAP.length, -GAP.length);
}

/** Narrows whichever column is widest above its least size, until all fit or none can give. */
function squeezed(wanted: readonly number[], least: readonly number[], width: number): number[] {
  const sizes = [...wanted];
  while (spanOf(sizes) > width) {
    const giving = sizes.map((size, at) => (size > least[at] ? size : 0));
    const most = Math.max(...giving);
    if (most === 0) break;
    sizes[giving.indexOf(most)]--;
  }
  return sizes;
}

/** Titles wrap first, and then the columns of text. A figure is never broken. */
function gridLines({ columns, rows }: Table, width: number, show: (cell: TableCell, at: number) => string): string[] {
  const titles = columns.map(({ title }) => shortened(oneLine(title), LONGEST_TITLE));
  const texts = rows.map((row) => row.map((cell, at) => oneLine(show(cell, at))));
  const bodies = columns.map((_, at) => widest(texts.map((row) => row[at])));
  const unbroken = titles.map((title, at) =>
    Math.max(bodies[at], Math.min(widest(title.split(" ")), NARROWEST_COLUMN)),
  );
  const whole = titles.map((title, at) => Math.max(bodies[at], stringWidth(title)));
  const least = unbroken.map((size, at) => (columns[at].numeric ? size : Math.min(size, NARROWEST_COLUMN)));
  const rooms = squeezed(squeezed(whole, unbroken, width), least, width);
  const [head, ...body] = [titles, ...texts].map((row) => row.map((text, at) => lines(text, rooms[at])));
  const sizes = columns.map((_, at) => widest([head, ...body].flatMap((row) => row[at])));
  const padded = (text: string, at: number): string => {
    const space = " ".repeat(sizes[at] - stringWidth(text));
    return columns[at].numeric ? space + text : text + space;
  };
  const drawn = (row: readonly string[][]): string[] =>
    Array.from({ length: Math.max(...row.map(({ length }) => length)) }, (_, line) =>
      row.map((cell, at) => padded(cell[line] ?? "", at)).join(GAP),
    );
  // Titles sit on the rule, and cells hang from their row's first line.
  const heading = drawn(head.map((cell) => cell.toReversed())).toReversed();
  const top = titles.some(Boolean) ? [...heading, "─".repeat(spanOf(sizes))] : [];
  return [...top, ...body.flatMap(drawn)].map((line) => line.trimEnd());
}

/** A table in plain columns. One that is too wide gives up its intervals, and then says "<" for "under". */
function tableLines(table: Table, width: number): string[] {
  const bare = (cell: TableCell, at: number): string =>
    typeof cell === "string" || !table.columns[at].numeric ? cellText(cell) : cell.text;
  const full = gridLines(table, width, cellText);
  const grid =
    [full, gridLines(table, width, bare)].find((drawn) => widest(drawn) <= width) ??
    gridLines(table, width, (cell, at) => (table.columns[at].numeric ? compact(bare(cell, at)) : bare(cell, at)));
  const notes = (table.notes ?? []).flatMap((note) =>
    grid === full || note !== INTERVALS_NOTE ? note : (table.margin ?? []),
  );
  return [
    ...(table.title ? lines(table.title, width) : []),
    ...grid,
    ...(notes.length > 0 ? lines(notes.join(" "), width) : []),
  ];
}

function blockLines(block: Block, width: number): string[] {
  if (("folded" in block && block.folded) || (block.type === "list" && block.title)) return [];
  switch (block.type) {
    case "paragraph":
      return lines(block.text, width);
    case "list":
      return block.items.flatMap((item) => lines(item, width - 2).map((line, i) => (i === 0 ? "- " : "  ") + line));
    case "table":
      return tableLines(block, width);
    case "code":
      return [...lines(`${block.title}:`, width), "", ...block.text.trimEnd().split("\n").map(oneLine)];
    default:
      return [];
  }
}

/** Any block of a report, with no line end. A chart or a transcript gives nothing. */
export function blockText(block: Block, width = terminalWidth()): string {
  return blockLines(block, width).join("\n");
}

/** The top of any report, with a line end. Its warnings are left out, as they were said when the file was read. */
export function summaryText(summary: Summary, width = terminalWidth()): string {
  const { title, cautions = [], context, answer, notices = [], blocks = [], advice = [] } = summary;
  const prose = (texts: readonly string[]): string => texts.flatMap((text) => lines(text, width)).join("\n");
  const parts = [
    prose([context ? `${title} (${context})` : title]),
    prose(cautions),
    prose([...answer, ...notices]),
    ...blocks.map((block) => blockText(block, width)),
    // A command must stay on one line to be copied.
    advice.map(oneLine).join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const SCREEN = { lines: 30, words: 160 };

/** From the roomiest to the tightest. */
const ROOMS: readonly Room[] = [
  { notices: 6, figures: 8, characters: 8, uses: 8 },
  { notices: 6, figures: 8, characters: 8, uses: 0 },
  { notices: 4, figures: 5, characters: 6, uses: 0 },
  { notices: 3, figures: 3, characters: 4, uses: 0 },
  { notices: 2, figures: 2, characters: 2, uses: 0 },
];

/** What `run` prints: as much as fits on one screen. `named` is how a command names the scenario, if it has a file. */
export function terminalText(results: Results, named?: readonly string[], width = terminalWidth()): string {
  const sweep = new Sweep(results);
  const texts = (sweep.swept.length > 0 ? ROOMS.slice(2, 4) : ROOMS).map((room) =>
    summaryText(sweepSummary(sweep, room, named), width),
  );
  const fits = (text: string): boolean =>
    text.split("\n").length <= SCREEN.lines && text.split(/\s+/).length <= SCREEN.words;
  return texts.find(fits) ?? texts[texts.length - 1];
}
