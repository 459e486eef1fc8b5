import { parse } from "node:path";
import type { Results } from "../analysis/results.ts";
import { checkFiles } from "../report/check/check-files.ts";
import type { Checked } from "../report/check/findings.ts";
import { fileStem } from "../report/report-files.ts";
import { runReport } from "../report/run-report.ts";
import { type Content, replaceFiles } from "./replace-files.ts";
import { contentsOf } from "./write-report.ts";

/** Puts the verdicts in `dir`, and under it the report of each scenario that was played, all in one replacement. */
export async function writeCheck(
  all: readonly (Checked & { readonly results?: Results })[],
  dir: string,
  { png }: { readonly png?: boolean },
): Promise<void> {
  const files = new Map<string, Content>();
  const taken = new Set<string>();
  const linked: Checked[] = [];
  for (const { results, ...checked } of all) {
    const folder = `scenarios/${fileStem(parse(checked.file).name, taken)}`;
    linked.push({ ...checked, page: results && `${folder}/report.html` });
    if (!results) continue;
    for (const [name, content] of await contentsOf(runReport(results), png)) files.set(`${folder}/${name}`, content);
  }
  replaceFiles(dir, new Map([...files, ...checkFiles(linked)]));
}
