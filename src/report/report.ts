import type { TopLevelSpec } from "vega-lite";
import type { Transcript } from "../engine/replay/transcript.ts";

export interface Column {
  readonly title: string;
  /** Figures stand to the right. */
  readonly numeric?: boolean;
}

/** Text, with perhaps a quieter part such as its interval. On a page it may `link` to another file of the report. */
export type TableCell = string | { readonly text: string; readonly aside: string; readonly link?: string };

export interface Table {
  readonly type: "table";
  readonly title?: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly TableCell[])[];
  /** The position of a row to stress. */
  readonly featured?: number;
  readonly notes?: readonly string[];
  /** What to say in place of the intervals, where a terminal has no room for them. */
  readonly margin?: string;
  /** Closed until the reader opens it by its title. */
  readonly folded?: boolean;
}

export interface Chart {
  readonly type: "chart";
  /** What its files are called after. Any text will do: it is made safe and unique. */
  readonly name: string;
  readonly title: string;
  readonly spec: TopLevelSpec;
  /** The same, laid out for a phone. */
  readonly narrowSpec: TopLevelSpec;
}

/** Every string is plain text. Each renderer escapes it for its own medium. */
export type Block =
  | { readonly type: "paragraph"; readonly text: string }
  /** With a title, it is closed until the reader opens it. */
  | { readonly type: "list"; readonly items: readonly string[]; readonly title?: string }
  | {
      readonly type: "code";
      readonly title: string;
      readonly language: string;
      readonly text: string;
      readonly folded?: true;
    }
  | { readonly type: "transcript"; readonly title: string; readonly transcript: Transcript }
  | Table
  | Chart;

/** One with no blocks is left out. */
export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
  /** It says how the figures were got and from what scenario, which the workbench's form shows in its own way. */
  readonly closing?: true;
  /** Too long for the Markdown. */
  readonly htmlOnly?: boolean;
}

export type CsvValue = string | number | boolean | null | undefined;

export interface Csv {
  readonly header: readonly string[];
  /** They may be made as they are asked for, but can be gone through more than once. */
  readonly rows: Iterable<readonly CsvValue[]>;
}

/** The top of a report: all that a terminal shows, and the first page in print. */
export interface Summary {
  readonly title: string;
  /** What was said of the scenario as it was read. */
  readonly warnings?: readonly string[];
  /** What must be known before any figure is trusted, such as that the run was interrupted. */
  readonly cautions?: readonly string[];
  /** What the answer is about, such as the featured cell. */
  readonly context?: string;
  /** Whole sentences, the verdict first. */
  readonly answer: readonly string[];
  /** Surprises that stand under the answer, such as a weapon that was never used. */
  readonly notices?: readonly string[];
  /** The tables and charts under the answer. A terminal leaves out the charts, and what is folded. */
  readonly blocks?: readonly Block[];
  /** What to type next. Only these sentences name a command or a flag, since the workbench leaves them out. */
  readonly advice?: readonly string[];
}

/** What any analysis has to say, ready to be rendered as HTML, Markdown or terminal text. */
export interface Report extends Summary {
  readonly description?: string;
  readonly sections: readonly Section[];
  /** By file name, such as `summary.csv`. */
  readonly csv: { readonly [file: string]: Csv };
  /** Becomes `summary.md`, for a comment on a pull request. */
  readonly comment?: Summary;
  /** Becomes `results.json`. */
  readonly json: unknown;
}

export function paragraph(text: string): Block {
  return { type: "paragraph", text };
}

/** A cell with its quieter part, for a medium that has one voice. */
export function cellText(cell: TableCell): string {
  return typeof cell === "string" ? cell : `${cell.text} ${cell.aside}`;
}

/** All that a page must say before its answer. */
export function cautionsIn({ cautions = [], warnings = [] }: Summary): string[] {
  return [...cautions, ...warnings.map((warning) => `Warning: ${warning}`)];
}

export function chartsOf({ blocks = [], sections }: Report): Chart[] {
  return [...blocks, ...sections.flatMap((section) => section.blocks)].filter((block) => block.type === "chart");
}
