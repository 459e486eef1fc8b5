import { rmSync } from "node:fs";
import { join, parse } from "node:path";
import type { Results } from "../analysis/results.ts";
import { CHECKS_FILE, checkFiles, errorFiles } from "../report/check/check-report.ts";
import type { Checked } from "../report/check/findings.ts";
import { fileStem } from "../report/report-files.ts";
import { runReport } from "../report/run/report.ts";
import { type Content, readManifest, replaceFiles } from "./replace-files.ts";
import { contentsOf } from "./write-report.ts";

/** Puts the verdicts in `dir`, and under it the report of each scenario that was played, all in one replacement. */
export async function writeCheck(
  all: readonly (Checked & { readonly results?: Results })[],
  dir: string,
  { png, updateBaseline }: { readonly png?: boolean; readonly updateBaseline?: boolean },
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
  replaceFiles(dir, new Map([...files, ...(await checkFiles(linked, updateBaseline ? all.length : 0))]));
}

/**
 * Puts an error in the place of an earlier check's verdicts in `dir`, which would read as this one's. The
 * scenarios' reports stay, as they may serve as a baseline. It throws nothing, since the first error is the one to tell.
 */
export async function withdrawVerdicts(dir: string, error: string): Promise<void> {
  const files = await errorFiles(error);
  try {
    const ours = new Set(readManifest(dir).map(([name]) => name));
    if (!ours.has(CHECKS_FILE)) return;
    try {
      replaceFiles(dir, files, { keepsOthers: true });
    } catch {
      // A full disk still lets them be removed.
      for (const name of files.keys()) if (ours.has(name)) rmSync(join(dir, name), { force: true });
    }
  } catch {
    // The folder cannot be changed at all.
  }
}
