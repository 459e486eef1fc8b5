import { describePlace } from "../../common/input-error.ts";
import { listOf, quote } from "../../common/text.ts";

/** For one row and for several. `#` stands for the rows. */
const WORDING = {
  summary: ["The row # is left out, as it sums up other rows.", "The rows # are left out, as they sum up other rows."],
  doubtful: [
    "The row # may sum up other rows, but is read as a character. If it is none, remove it.",
    "The rows # may sum up other rows, but are read as characters. Remove any that is none.",
  ],
  remark: [
    "The row # is left out, as it does not look like a character.",
    "The rows # are left out, as they do not look like characters.",
  ],
  short: [
    "The row # has fewer cells than the header, so its values may be in the wrong columns. Give it an empty cell for each blank.",
    "The rows # have fewer cells than the header, so their values may be in the wrong columns. Give them an empty cell for each blank.",
  ],
  nameOnly: [
    "# has only a name, so takes the ruleset's defaults.",
    "# have only a name, so take the ruleset's defaults.",
  ],
  statBlock: [
    "Took the number of the stat block's #, and ignored the rest of the cell. To roll dice, write them alone.",
    "Took the numbers of the stat blocks' #, and ignored the rest of each cell. To roll dice, write them alone.",
  ],
  noSide: [
    '# has no side, though others do, so is put on the side "party". Give it one.',
    '# have no side, though others do, so are put on the side "party". Give each one.',
  ],
} as const;

/** Gathers what is amiss in a roster's rows into one warning of each kind, however many rows there are. */
export class RowWarnings {
  private readonly rows = new Map<keyof typeof WORDING, { text: string; line?: number }[]>();

  add(kind: keyof typeof WORDING, text: string, line?: number): void {
    const rows = this.rows.get(kind) ?? [];
    rows.push({ text, line });
    this.rows.set(kind, rows);
  }

  list(file: string): string[] {
    return [...this.rows].map(([kind, rows]) => {
      const [{ line: first }] = rows;
      const named = rows.map(({ text, line }) => quote(text) + (line === first ? "" : ` (line ${line})`));
      const sentence = WORDING[kind][rows.length > 1 ? 1 : 0].replace("#", () => listOf(named, "and"));
      return `${describePlace({ file, line: first })}: ${sentence}`;
    });
  }
}
