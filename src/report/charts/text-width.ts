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
