import { InputError } from "../common/input-error.ts";

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "a file is larger than this system allows",
  EACCES: "permission is denied",
  EPERM: "permission is denied, or another program has a file open",
  EBUSY: "another program has a file open",
  EROFS: "the disk is read-only",
  ENOTDIR: "part of that path is a file, not a folder",
  EEXIST: "a file stands where a folder is needed",
  ENAMETOOLONG: "the name is too long",
};

export function cannotWrite(dir: string, cause: string): InputError {
  return new InputError(`Cannot write to ${dir}: ${cause}. Put that right, or choose another folder with --out.`);
}

export function causeOfFailure({ code = "", message }: NodeJS.ErrnoException): string {
  return CAUSES[code] ?? message;
}

/** The file system's error in the user's words. Any other error stays as it is. */
export function writeFailure(dir: string, error: unknown): unknown {
  return error instanceof Error && "syscall" in error ? cannotWrite(dir, causeOfFailure(error as Error)) : error;
}

const LOCKED = ["EPERM", "EACCES", "EBUSY"];
/** In milliseconds, about a second and a half in all. */
const PAUSES = [10, 20, 50, 100, 200, 400, 800];

/** On Windows a virus scanner holds a new file for a moment, and renaming it fails meanwhile. */
export function retriedWhileLocked(rename: () => void): void {
  for (const pause of PAUSES) {
    try {
      rename();
      return;
    } catch (error) {
      if (!LOCKED.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  rename();
}
