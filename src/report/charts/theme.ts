import type { Config, TopLevelSpec } from "vega-lite";
import type { Chart } from "../report.ts";
import { oneLine, shortened, wrapped } from "../words.ts";

/** Advance widths of Arimo (the same as Arial's) from the space to the tilde, in thousandths of the font size. */
const REGULAR = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
  556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833,
  722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556,
  556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334,
  260, 334, 584,
];
const BOLD = [
  278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
  556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833,
  722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611,
  556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389,
  280, 389, 584,
];

/** Chinese, Japanese, Korean and pictographs, which are square. */
const SQUARE = /[\u1100-\u115f\u2026\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f000}-\u{3ffff}]/u;
const ACCENT = /[\u0300-\u036f]/;

function advance(letter: string, widths: readonly number[]): number {
  const known = widths[(letter.codePointAt(0) ?? 0) - 32];
  if (known !== undefined) return known;
  if (ACCENT.test(letter)) return 0;
  if (SQUARE.test(letter)) return 1000;
  return letter === letter.toLowerCase() ? 590 : 730;
}

/** The width in pixels. It asks no canvas, so every machine lays a chart out alike. */
export function textWidth(text: string, size: number, bold = false): number {
  let total = 0;
  for (const letter of text) total += advance(letter, bold ? BOLD : REGULAR);
  return Math.ceil((total * size) / 1000);
}

export const PAPER = "#ffffff";
export const INK = "#1c2530";
const QUIET = "#5a6675";
const GRID = "#e6e9ed";
const AXIS = "#b4bcc6";

/** After Okabe and Ito: readers with any common colour blindness can tell them apart. */
export const SERIES_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#8a939e"];
/** One hue from light to dark, which survives grey print too. */
export const HEAT_COLOURS = ["#f1f7fc", "#c3ddf0", "#7db7dd", "#2b7bba", "#0b3d75"];

/** What each colour that would be lost on a dark page becomes there. */
export const DARK_COLOURS: Readonly<Record<string, string>> = {
  [PAPER]: "#14181d",
  [INK]: "#e6eaef",
  [QUIET]: "#a0abb8",
  [GRID]: "#2a313a",
  [AXIS]: "#566170",
  [SERIES_COLOURS[0]]: "#2f8fd4",
};

/** The room for a whole chart, labels included: the text of an A4 page, and a phone's screen. */
const PAGE_WIDTH = 680;
const PHONE_WIDTH = 390;
export const FONT_SIZE = 12;
const TITLE_SIZE = 16;
/** A machine without Arial may draw text in a font that is this much wider, which the chart's edge would cut. */
export const WIDER_FONT = 1.14;
const LONGEST_TITLE = 160;

const LABELS = { labelFontSize: FONT_SIZE, labelColor: INK, titleFontSize: FONT_SIZE, titleColor: QUIET } as const;

const CONFIG: Config = {
  font: "Arimo, Arial, Helvetica, 'Liberation Sans', sans-serif",
  background: PAPER,
  padding: 12,
  view: { stroke: null },
  title: {
    anchor: "start",
    fontSize: TITLE_SIZE,
    color: INK,
    subtitleFontSize: FONT_SIZE,
    subtitleColor: QUIET,
    subtitlePadding: 6,
    subtitleLineHeight: 16,
    offset: 14,
  },
  axis: {
    ...LABELS,
    titleFontWeight: "normal",
    titlePadding: 8,
    titleLimit: 520,
    labelPadding: 6,
    labelFlush: false,
    labelLimit: 260,
    gridColor: GRID,
    domainColor: AXIS,
    tickColor: AXIS,
  },
  legend: { ...LABELS, titleFontWeight: "normal", labelLimit: 280, titleLimit: 400 },
  header: { labelFontSize: FONT_SIZE, labelColor: INK, labelFontWeight: "bold", labelAnchor: "start", labelPadding: 6 },
  facet: { spacing: 22 },
  mark: { color: SERIES_COLOURS[0] },
  text: { fontSize: FONT_SIZE, color: INK },
};

/** Vega looks strings up in plain objects, where `constructor` is always found. A space after it is never drawn. */
function harmless(text: string): string {
  return text in Object.prototype ? `${text} ` : oneLine(text);
}

export interface Heading {
  /** What its files are called after. */
  readonly name: string;
  readonly title: string;
  readonly subtitle?: string;
}

/**
 * A whole chart. `body` gives its data, marks and encodings, to fit `room` pixels across.
 * Names from a scenario may be values there, or titles. They
 * must never be field names or parts of expressions, where dots, brackets and quotes mean something.
 */
export function themedChart({ name, title, subtitle }: Heading, body: (room: number) => object): Chart {
  const specFor = (room: number): TopLevelSpec => {
    const lines = (text: string, size: number, bold: boolean): string[] =>
      wrapped(text, room - 26, (part) => textWidth(part, size, bold) * WIDER_FONT);
    const spec = {
      $schema: "https://vega.github.io/schema/vega-lite/v6.json",
      title: {
        text: lines(shortened(title, LONGEST_TITLE), TITLE_SIZE, true),
        subtitle: subtitle ? lines(subtitle, FONT_SIZE, false) : undefined,
      },
      ...body(room),
      config: CONFIG,
    };
    return JSON.parse(JSON.stringify(spec, (_, value) => (typeof value === "string" ? harmless(value) : value)));
  };
  return { type: "chart", name, title, spec: specFor(PAGE_WIDTH), narrowSpec: specFor(PHONE_WIDTH) };
}

export function isNarrow(room: number): boolean {
  return room <= PHONE_WIDTH;
}
