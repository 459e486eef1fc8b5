import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Filed } from "../analysis/merge.ts";
import { damaged, readResults } from "../analysis/read-results.ts";
import { InputError } from "../common/input-error.ts";
import { isFolder, readFile } from "./read-file.ts";

export const RESULTS_FILE = "results.json";
/** About the longest text that Node can hold. */
const MOST_MEGABYTES = 500;
const DEEPEST = 4;

/** A file's JSON. PowerShell's `>` saves it as UTF-16. */
export function readJson(file: string): unknown {
  const bytes = readFile(file, MOST_MEGABYTES * 1e6);
  if (bytes.length > MOST_MEGABYTES * 1e6)
    throw new InputError(`Results may take at most ${MOST_MEGABYTES} MB.`, { file });
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  try {
    return JSON.parse(text);
  } catch {
    if (text.trim() === "") throw damaged("the file is empty", file);
    if (text.startsWith("version https://git-lfs"))
      throw new InputError("This is a Git LFS pointer. Run git lfs pull.", { file });
    if (/^<{7} /m.test(text)) throw damaged("the file has the marks of a merge conflict", file);
    if (/\}\r?\n\{"version"/.test(text)) {
      throw new InputError("This file has the results of several scenarios, one a line. Give each a file of its own.", {
        file,
      });
    }
    if (/^\s*\{\s*"version"/.test(text)) throw damaged("the file is cut short, or is no longer JSON", file);
    throw new InputError("This is not a results.json that Lethality wrote: it is not JSON.", { file });
  }
}

export async function openResults(file: string): Promise<Filed> {
  return { file, results: await readResults(readJson(file), file) };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort()
      .map((name) => join(folder, name));
  } catch {
    throw new InputError("This folder cannot be read.", { file: folder });
  }
}

function resultsUnder(folder: string, depth: number): string[] {
  if (existsSync(join(folder, RESULTS_FILE))) return [join(folder, RESULTS_FILE)];
  const inner = depth < DEEPEST ? namesIn(folder).filter(isFolder) : [];
  return inner.flatMap((each) => resultsUnder(each, depth + 1));
}

/** A file stands for itself. A folder stands for its results.json, or else those of the folders in it, or else its .json files. */
export function findResults(path: string): string[] {
  if (!isFolder(path)) return [path];
  const reports = resultsUnder(path, 0);
  const found = reports.length > 0 ? reports : namesIn(path).filter((name) => name.endsWith(".json"));
  if (found.length === 0) throw new InputError(`This folder has no ${RESULTS_FILE}.`, { file: path });
  return found;
}
