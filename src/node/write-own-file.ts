import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../common/input-error.ts";
import { readFile } from "./read-file.ts";
import { retriedWhileLocked, writeFailure } from "./write-failure.ts";

/** Writes a file whole or not at all. It replaces only a file of its own `kind`, which is one that has this `start`. */
export function writeOwnFile(path: string, text: string, { start, kind }: { start: string; kind: string }): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !(existing.isFile() && Buffer.from(readFile(path, start.length)).toString().startsWith(start))) {
      const what = existing.isDirectory() ? "This is a folder" : `This file is not ${kind}, and was left as it is`;
      throw new InputError(`${what}. Name another file with --out.`, { file: path });
    }
    mkdirSync(dirname(path), { recursive: true });
    retriedWhileLocked(() => writeFileAtomic.sync(path, text));
  } catch (error) {
    throw writeFailure(path, error);
  }
}
