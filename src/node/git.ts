// Files as they were at a git commit. It only reads the repository's objects, and never touches the working tree.
import { spawnSync } from "node:child_process";
import { dirname, posix, relative, sep } from "node:path";
import type { Commit } from "../analysis/compare/history.ts";
import { InputError } from "../common/input-error.ts";
import { printable, quote } from "../common/text.ts";
import { isFolder } from "./read-file.ts";
import { readInput } from "./scenario-files.ts";

/** The files of one commit, by the paths that they have, or would have, on disk. */
export interface Snapshot {
  /** The names in the repository's folder. */
  readonly names: readonly string[];
  read(path: string, most?: number): Uint8Array;
}

const MOST_BYTES = 2 ** 28;
const DEEPEN = "Fetch more with `git fetch --unshallow`, or on GitHub give actions/checkout `fetch-depth: 0`.";

/** The repository that holds a folder or a file. */
export class Repository {
  private readonly folder: string;
  /** The folder's path from the top of the repository. */
  private readonly prefix: string;
  /** Every path that a snapshot has read. The next one fetches them all in one call. */
  private readonly known = new Set<string>();

  constructor(path: string) {
    this.folder = isFolder(path) ? path : dirname(path);
    const { output, complaint } = this.git(["rev-parse", "--show-prefix"]);
    if (!output) {
      const advice = "--since needs a git repository. Without one, give `compare` the old folder and the new.";
      throw new InputError(`${advice} Git says: ${printable(complaint)}`, { file: path });
    }
    this.prefix = output.toString().replace(/\n$/, "");
  }

  /** There is no `output` if git fails. */
  private git(args: readonly string[], input?: string): { output?: Buffer; complaint: string } {
    const { status, stdout, stderr, error } = spawnSync("git", args, {
      cwd: this.folder,
      input,
      maxBuffer: MOST_BYTES,
    });
    if (error) throw new InputError(`--since needs git on PATH, and it could not be run: ${error.message}.`);
    return { output: status === 0 ? stdout : undefined, complaint: stderr.toString().split("\n")[0] };
  }

  private text(...args: string[]): string | undefined {
    return this.git(args).output?.toString().trim();
  }

  private refusal(problem: string, advice: string): InputError {
    const isShallow = this.text("rev-parse", "--is-shallow-repository") === "true";
    return new InputError(`${problem} ${isShallow ? `This is a shallow clone. ${DEEPEN}` : advice}`, {
      file: "--since",
    });
  }

  /** The id of the commit that a branch, a tag or the like names. */
  commitOf(ref: string): string {
    const id = this.text("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
    if (id && /^[0-9a-f]+$/.test(id)) return id;
    const advice = "Give a branch, a tag or a commit, such as origin/main or HEAD~3, after `git fetch` if need be.";
    throw this.refusal(`This repository has no commit ${quote(ref)}.`, advice);
  }

  /** From where the present branch left `ref` up to HEAD, oldest first. A merge stands for all that it brought in. */
  commitsSince(ref: string): Commit[] {
    const start = this.text("merge-base", this.commitOf(ref), "HEAD");
    if (!start)
      throw this.refusal(`${quote(ref)} and HEAD have no history in common.`, "Name a commit of this branch.");
    const log = (...range: string[]): string[] =>
      this.text("log", "--no-show-signature", "--format=%H %cs %s", ...range, "--")?.split("\n") ?? [];
    return [...log("-1", start), ...log("--first-parent", "--reverse", `${start}..HEAD`)]
      .filter(Boolean)
      .map((line) => {
        const [id, date, ...words] = line.split(" ");
        return { id, date, subject: words.join(" ") };
      });
  }

  private pathInside(path: string): string {
    return posix.join(this.prefix, relative(this.folder, path).replaceAll(sep, "/"));
  }

  /** Each file's bytes, if the commit has it. Git answers each with a line that ends in its size, and so many bytes. */
  private blobs(commit: string, paths: readonly string[]): [string, Buffer | undefined][] {
    const asked = paths.map((path) => `${commit}:${path}\n`).join("");
    const { output, complaint } = this.git(["cat-file", "--batch", "--follow-symlinks"], asked);
    if (!output) throw new InputError(`Git could not read the commit: ${printable(complaint)}`);
    let at = 0;
    return paths.map((path) => {
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = /(\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
      at = size === undefined ? start : start + Number(size) + 1;
      return [path, type === "blob" ? output.subarray(start, at - 1) : undefined];
    });
  }

  at(commit: string): Snapshot {
    const listing = this.git(["ls-tree", "-z", "--name-only", commit, "."]).output?.toString() ?? "";
    const files = new Map(this.blobs(commit, [...this.known]));
    const read = (path: string, most?: number): Uint8Array => {
      const inside = this.pathInside(path);
      if (inside.startsWith("../")) return readInput(path, most);
      if (!files.has(inside)) files.set(...this.blobs(commit, [inside])[0]);
      this.known.add(inside);
      const bytes = files.get(inside);
      if (bytes) return bytes;
      // What git is told to ignore, such as a downloaded bestiary, has no old version.
      if (this.git(["check-ignore", "-q", "--", relative(this.folder, path)]).output) return readInput(path, most);
      throw new InputError(`${printable(path)} is not in commit ${commit.slice(0, 7)}.`);
    };
    return { names: listing.split("\0").filter((name) => /^[^\n]+$/.test(name)), read };
  }
}
