import { rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKS_FILE, errorFiles } from "../report/check/check-files.ts";
import { readManifest, replaceFiles } from "./replace-files.ts";

/**
 * After an error, puts it in the place of an earlier check's verdicts in `dir`, which would read as this one's. The
 * scenarios' reports stay, as they may serve as a baseline. It throws nothing, since the first error is the one to tell.
 */
export function withdrawVerdicts(dir: string, error: string): void {
  const files = errorFiles(error);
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
