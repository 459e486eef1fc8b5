import { jsonPieces, type Pieces } from "../../common/pieces.ts";
import { byWorstCheck, type Checked } from "./findings.ts";
import { errorPage, indexPage } from "./index-page.ts";
import { errorXml, junitXml } from "./junit.ts";
import { checkMarkdown, errorMarkdown } from "./markdown.ts";

export const CHECKS_FILE = "checks.json";

/** What `--json` prints and `checks.json` holds. */
export function checksJson(all: readonly Checked[]): Pieces {
  const checks = all.flatMap((checked) => checked.checks);
  const notes = all.flatMap(({ file, notes }) => notes.map((note) => ({ file, note })));
  const warnings = all.flatMap(({ file, warnings = [] }) => warnings.map((warning) => ({ file, warning })));
  const partial = all.find((checked) => checked.partial)?.partial;
  return jsonPieces({ checks, notes, ...(warnings.length > 0 && { warnings }), partial });
}

/** The files that are about all the scenarios, by name. */
export function checkFiles(all: readonly Checked[]): Map<string, string | Pieces> {
  const worstFirst = byWorstCheck(all);
  return new Map<string, string | Pieces>([
    [CHECKS_FILE, checksJson(all)],
    ["junit.xml", junitXml(all)],
    ["summary.md", checkMarkdown(worstFirst)],
    ["index.html", indexPage(worstFirst)],
  ]);
}

/** The same files, for a check that could not be carried out. */
export function errorFiles(error: string): Map<string, string | Pieces> {
  const answer = ["Nothing was checked, as the check ended with an error.", error];
  return new Map<string, string | Pieces>([
    [CHECKS_FILE, jsonPieces({ checks: [], notes: [], error })],
    ["junit.xml", errorXml(error)],
    ["summary.md", errorMarkdown(answer)],
    ["index.html", errorPage(answer)],
  ]);
}
