import { join } from "node:path";
import { type DiceOdds, diceOdds } from "../../analysis/dice-odds.ts";
import { InputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { writeReport } from "../../node/write-report.ts";
import { diceBins, diceReport, diceSentences, diceTable } from "../../report/dice-report.ts";
import { oneLine } from "../../report/words.ts";
import { blockText } from "../terminal.ts";

const LONGEST_BAR = 32;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

function bar(share: number): string {
  const eighths = Math.round(share * LONGEST_BAR * 8);
  return "█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}

function diceText(odds: DiceOdds): string {
  const bins = diceBins(odds);
  const likeliest = Math.max(...bins.map(({ share }) => share));
  const table = diceTable(odds, bins);
  const rows = table.rows.map((row, i) => [...row, bar(bins[i].share / likeliest)]);
  const histogram = blockText({ ...table, columns: [...table.columns, { title: "" }], rows });
  return `${diceSentences(odds).join("\n")}\n\n${histogram}\n`;
}

/** `lethality dice`. One bad expression stops it before anything is printed. Gives the exit code. */
export async function diceCommand(
  expressions: string[],
  options: { json?: boolean; out?: string; png?: boolean },
): Promise<number> {
  const { json, out, png } = options;
  if (png && out === undefined) throw new InputError("--png needs a folder for its pictures: add --out DIR.");
  const flag = expressions.find((expression) => /^--[a-z]/i.test(expression));
  if (flag) throw new InputError(`There is no option ${quote(flag)}. It takes --json, --out and --png.`);
  if (expressions.slice(1).some((expression) => /^\s*[-+−]/.test(expression)))
    throw new InputError(
      `That may be one expression or several. For one, put it in quotes: ${quote(expressions.join(" "))}.`,
    );
  const all = expressions.map((expression) => diceOdds(expression));
  process.stdout.write(json ? all.map((odds) => `${JSON.stringify(odds)}\n`).join("") : all.map(diceText).join("\n"));
  if (out !== undefined) {
    await writeReport(diceReport(all), out, { png });
    process.stderr.write(`\nReport: ${oneLine(join(out, "report.html"))}\n`);
  }
  return 0;
}
