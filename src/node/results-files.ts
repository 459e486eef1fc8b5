import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseChunked } from "@discoveryjs/json-ext";
import type { Filed } from "../analysis/merge.ts";
import { damaged, readResults, withEstimatesAlone } from "../analysis/read-results.ts";
import { InputError } from "../common/input-error.ts";
import { chunksOf, isFolder } from "./read-file.ts";

export const RESULTS_FILE = "results.json";
const MOST_MEGABYTES = 500;
const DEEPEST = 4;

/** PowerShell's `>` saves UTF-16. */
function* textOf(file: string): Generator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let size = 0;
  for (const bytes of chunksOf(file, MOST_MEGABYTES * 1e6)) {
    size += bytes.length;
    if (size > MOST_MEGABYTES * 1e6) throw new InputError(`Results may take at most ${MOST_MEGABYTES} MB.`, { file });
    decoder ??= new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8");
    yield decoder.decode(bytes, { stream: true });
  }
}

function whyNotJson(text: string, file: string): InputError {
  if (text.trim() === "") return damaged("the file is empty", file);
  if (text.startsWith("version https://git-lfs"))
    return new InputError("This is a Git LFS pointer. Run git lfs pull.", { file });
  if (/^<{7} /m.test(text)) return damaged("the file has the marks of a merge conflict", file);
  if (/\}\r?\n\{"version"/.test(text)) {
    return new InputError("This file has the results of several scenarios, one a line. Give each a file of its own.", {
      file,
    });
  }
  if (/^\s*\{\s*"version"/.test(text)) return damaged("the file is cut short, or is no longer JSON", file);
  return new InputError("This is not a results.json that Lethality wrote: it is not JSON.", { file });
}

/** A file's JSON, read a piece at a time. The cells of a run lose what `readResults` derives again. */
export async function readJson(file: string): Promise<unknown> {
  // The file's start and its latest piece tell what is wrong with one that is not JSON.
  let [start, latest] = ["", ""];
  function* pieces(): Generator<string> {
    for (latest of textOf(file)) {
      start ||= latest;
      yield latest;
    }
  }
  let shrunk = 0;
  try {
    return await parseChunked(pieces(), {
      onChunk(_size, _chunk, _pending, { currentRootValue }) {
        const cells: unknown = currentRootValue?.cells;
        // The last cell may not be whole yet.
        for (; Array.isArray(cells) && shrunk < cells.length - 1; shrunk++)
          cells[shrunk] = withEstimatesAlone(cells[shrunk]);
      },
    });
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    throw whyNotJson(`${start}\n${latest}`, file);
  }
}

export async function openResults(file: string): Promise<Filed> {
  return { file, results: await readResults(await readJson(file), file) };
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
