import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Pieces } from "../common/pieces.ts";
import { cannotWrite, retriedWhileLocked, writeFailure } from "./write-failure.ts";

const MANIFEST = ".lethality-files";

/** The files that we wrote in a folder, each with the digest of its content. While it is being replaced, a file has two. */
type Manifest = readonly (readonly [name: string, digest: string])[];

const LINE = /^([0-9a-f]{64}) {2}(.+)$/;
const OUR_KINDS = /\.(csv|html|json|md|png|svg|xml)$/;

/** Relative, inside the folder, not hidden, and of a kind that we write. */
function isOurKindOfName(name: string): boolean {
  return OUR_KINDS.test(name) && name.split("/").every((part) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(part));
}

/** Anyone may have written the manifest, so lines that we could not have written are ignored. */
export function readManifest(dir: string): Manifest {
  const path = join(dir, MANIFEST);
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  return fs
    .readFileSync(path, "utf8")
    .split(/\r?\n/)
    .flatMap((line) => {
      const [, digest, name] = LINE.exec(line) ?? [];
      return name !== undefined && isOurKindOfName(name) ? [[name, digest] as const] : [];
    });
}

/** As `sha256sum` writes it, so that `sha256sum -c` tells whether a report is whole. */
function manifestText(manifest: Manifest): string {
  const lines = manifest.map(([name, digest]) => `${digest}  ${name}\n`);
  return [...new Set(lines)].join("");
}

/** Reads a piece at a time, since trials.csv can be larger than memory. */
export function digestOf(path: string): string {
  const hash = createHash("sha256");
  const piece = Buffer.allocUnsafe(1 << 20);
  const file = fs.openSync(path, "r");
  try {
    for (let size = fs.readSync(file, piece); size > 0; size = fs.readSync(file, piece))
      hash.update(piece.subarray(0, size));
  } finally {
    fs.closeSync(file);
  }
  return hash.digest("hex");
}

export function digestOfText(text: Pieces): string {
  const hash = createHash("sha256");
  for (const piece of text()) hash.update(piece);
  return hash.digest("hex");
}

const SCRATCH = /^\.lethality-tmp-(\d+)-\w{6}$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A new hidden folder in `dir`, so on the same disk, for the caller to remove. Clears away those of runs that were killed. */
export function scratchFolder(dir: string): string {
  fs.mkdirSync(dir, { recursive: true });
  for (const entry of fs.readdirSync(dir, { withFileTypes: true })) {
    const owner = SCRATCH.exec(entry.name)?.[1];
    if (owner && entry.isDirectory() && !isRunning(Number(owner))) {
      fs.rmSync(join(dir, entry.name), { recursive: true, force: true });
    }
  }
  return fs.mkdtempSync(join(dir, `.lethality-tmp-${process.pid}-`));
}

/** Text, bytes, or a finished temporary file to move in. */
export type Content = string | Pieces | Uint8Array | { readonly moveFrom: string };

function rename(from: string, to: string): void {
  retriedWhileLocked(() => fs.renameSync(from, to));
}

function entryAt(path: string): fs.Stats | undefined {
  return fs.lstatSync(path, { throwIfNoEntry: false });
}

/** `a/b/c.svg` lies in `a/b` and `a`. */
function foldersOf(name: string): string[] {
  return name.includes("/") ? [dirname(name), ...foldersOf(dirname(name))] : [];
}

/** A folder on the way to `name` that is really a file, or a link that could lead anywhere. */
function obstacle(dir: string, name: string): string | undefined {
  return foldersOf(name).findLast((folder) => entryAt(join(dir, folder))?.isDirectory() === false);
}

function writePieces(path: string, text: Pieces): void {
  const file = fs.openSync(path, "w");
  try {
    for (const piece of text()) fs.writeFileSync(file, piece);
  } finally {
    fs.closeSync(file);
  }
}

/** Writes a file that is not yet in its place, right through to the disk. Gives its path. */
export function stage(path: string, content: Content): string {
  if (typeof content === "string" || content instanceof Uint8Array) fs.writeFileSync(path, content);
  else if (typeof content === "function") writePieces(path, content);
  else {
    try {
      rename(content.moveFrom, path);
    } catch {
      // It is on another disk.
      fs.copyFileSync(content.moveFrom, path);
      fs.rmSync(content.moveFrom);
    }
  }
  const file = fs.openSync(path, "r+");
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
  return path;
}

function refuseToOverwrite(dir: string, old: Manifest, fresh: Manifest): void {
  const ours = new Set(old.map(([name]) => name));
  for (const [name, digest] of fresh) {
    const blocked = obstacle(dir, name);
    if (blocked) throw cannotWrite(dir, `${blocked} is a file or a link, where the report needs a folder`);
    const entry = entryAt(join(dir, name));
    if (entry && !(entry.isFile() && (ours.has(name) || digestOf(join(dir, name)) === digest))) {
      throw cannotWrite(dir, `${name} is there already, and Lethality has no record of writing it`);
    }
  }
}

/** Files that the new report lacks, if they are still just as we wrote them. */
function outdated(dir: string, old: Manifest, files: ReadonlyMap<string, Content>): string[] {
  const isAsWritten = (name: string, digest: string): boolean =>
    !obstacle(dir, name) && entryAt(join(dir, name))?.isFile() === true && digestOf(join(dir, name)) === digest;
  return [
    ...new Set(old.filter(([name, digest]) => !files.has(name) && isAsWritten(name, digest)).map(([name]) => name)),
  ];
}

function keepCopy(path: string, copy: string): string | undefined {
  if (!entryAt(path)) return undefined;
  try {
    fs.linkSync(path, copy);
  } catch {
    // This kind of disk has no hard links.
    fs.copyFileSync(path, copy);
  }
  return copy;
}

/** Renames each staged file over its target in one burst, and undoes them all if one fails. */
function swapIn(moves: readonly (readonly [staged: string, target: string])[]): void {
  for (const [, target] of moves) fs.mkdirSync(dirname(target), { recursive: true });
  const copies = moves.map(([staged, target]) => keepCopy(target, `${staged}.old`));
  let done = 0;
  try {
    for (; done < moves.length; done++) rename(...moves[done]);
  } catch (error) {
    while (done-- > 0) {
      const copy = copies[done];
      if (copy) rename(copy, moves[done][1]);
      else fs.rmSync(moves[done][1]);
    }
    throw error;
  }
}

function remove(dir: string, name: string): void {
  fs.rmSync(join(dir, name), { force: true });
  for (const folder of foldersOf(name)) {
    if (fs.readdirSync(join(dir, folder)).length === 0) fs.rmdirSync(join(dir, folder));
  }
}

function replaceThrough(scratch: string, dir: string, files: ReadonlyMap<string, Content>, keepsOthers: boolean): void {
  const staged = [...files].map(([name, content], i) => ({ name, path: stage(join(scratch, String(i)), content) }));
  const old = readManifest(dir);
  const fresh = staged.map(({ name, path }) => [name, digestOf(path)] as const);
  refuseToOverwrite(dir, old, fresh);
  const gone = keepsOthers ? [] : outdated(dir, old, files);
  const kept = keepsOthers ? old.filter(([name]) => !files.has(name)) : [];
  // Both reports are on record during the swap, so that the run after a kill knows every file for ours.
  const during = stage(join(scratch, "during"), manifestText([...old, ...fresh]));
  const after = stage(join(scratch, "after"), manifestText([...kept, ...fresh]));
  swapIn([[during, join(dir, MANIFEST)], ...staged.map(({ name, path }) => [path, join(dir, name)] as const)]);
  for (const name of gone) remove(dir, name);
  rename(after, join(dir, MANIFEST));
}

/**
 * Makes `files` (by relative path, with `/`) our files in `dir`, in place of those that we wrote there before,
 * or with `keepsOthers` only of those with the same names.
 * Nothing changes until every new byte is on disk, and nobody else's file is touched: see docs/reports.md.
 * It is synchronous, so that no signal handler can run between the renames.
 */
export function replaceFiles(dir: string, files: ReadonlyMap<string, Content>, { keepsOthers = false } = {}): void {
  const odd = [...files.keys()].find((name) => !isOurKindOfName(name));
  if (odd !== undefined) throw new Error(`A report cannot have a file named ${JSON.stringify(odd)}.`);
  try {
    const scratch = scratchFolder(dir);
    try {
      replaceThrough(scratch, dir, files, keepsOthers);
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  } catch (error) {
    throw writeFailure(dir, error);
  }
}
