import Papa from "papaparse";
import { InputError } from "../../common/input-error.ts";
import { HEADER_ROWS, type HeaderMerit, type Row, SURE_HEADER } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a header is looked for, in characters. */
const PREAMBLE = 50_000;

/** The rows of a CSV file, under whichever delimiter gives the best header. */
export function csvRows(text: string, file: string, merit: HeaderMerit): { rows: Row[]; delimiter?: string } {
  const hint = /^"?sep=(.)"?[,;\t ]*$/im.exec(text.slice(0, 40))?.[1];
  const delimiters = hint ? [hint, ...DELIMITERS] : DELIMITERS;
  let best = { score: 0, delimiter: "", line: 0, start: 0 };
  let start = 0;
  // Each line is tried alone, so that a stray quote in a title cannot swallow the header.
  for (const [index, line] of text.slice(0, PREAMBLE).split("\n", HEADER_ROWS).entries()) {
    for (const delimiter of delimiters) {
      const score = merit(split(line, delimiter, 1).rows[0]?.cells ?? []);
      if (score > best.score) best = { score, delimiter, line: index + 1, start };
    }
    start += line.length + 1;
  }
  if (best.score < SURE_HEADER) {
    // The header may run down the first column, so the rows above count too.
    const labelsUnder = (delimiter: string): string[] =>
      split(text.slice(0, PREAMBLE), delimiter, 1).rows.flatMap(({ cells }) => (cells.length > 1 ? cells[0] : []));
    const delimiter = delimiters.find((each) => merit(["name", ...labelsUnder(each)]) >= SURE_HEADER);
    const whole = delimiter === undefined ? undefined : split(text, delimiter, 1);
    if (whole !== undefined && whole.brokenAt === undefined) return { rows: whole.rows, delimiter };
    if (best.score === 0) return { rows: [] };
  }
  const { rows, brokenAt } = split(text.slice(best.start), best.delimiter, best.line);
  if (brokenAt === undefined) return { rows, delimiter: best.delimiter };
  const problem = 'A quote here is not closed properly. Inside a quoted cell, write each quote twice ("").';
  throw new InputError(problem, { file, line: brokenAt });
}

function split(text: string, delimiter: string, firstLine: number): { rows: Row[]; brokenAt?: number } {
  const rows: Row[] = [];
  let line = firstLine;
  let brokenAt: number | undefined;
  Papa.parse<string[]>(withStrictQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    step: ({ data, errors }, parser) => {
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) rows.push({ line, cells });
      if (errors.length > 0) {
        brokenAt = line;
        parser.abort();
      }
      line += data.join("").split("\n").length;
    },
  });
  return { rows, brokenAt };
}

/**
 * Papa Parse takes neither padding round a quoted cell nor a cell that only starts with quotes (`"Mad" Jack`).
 * A quote further into a cell, such as an inch mark, is plain text already.
 */
function withStrictQuotes(text: string, delimiter: string): string {
  const edge = `\\n\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const padding = `[${[" ", "\t"].filter((mark) => mark !== delimiter).join("")}]*`;
  const quoted = `("[^"]*(?:""[^"]*)*")${padding}`;
  const nicknamed = `("[^"${edge}]*"[^"${edge}]+)`;
  const cell = new RegExp(`(?<![^${edge}])${padding}(?:${quoted}|${nicknamed})(?![^${edge}])`, "g");
  return text.replace(cell, (_, whole?: string, part = "") => whole ?? `"${part.replaceAll('"', '""')}"`);
}
