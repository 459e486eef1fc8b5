import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { replaceFiles } from "../../src/node/replace-files.ts";

/** `before` is called ahead of each call that changes the disk, and may throw in its place. */
const disk = { before: undefined };
const CHANGES = [
  "writeFileSync",
  "fsyncSync",
  "renameSync",
  "mkdirSync",
  "mkdtempSync",
  "linkSync",
  "copyFileSync",
  "rmSync",
];
beforeAll(() => {
  const spies = CHANGES.map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      const { before } = disk;
      disk.before = undefined;
      try {
        before?.(name);
        return real(...args);
      } finally {
        disk.before = before;
      }
    });
  });
  syncBuiltinESMExports();
  return () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
});

const OLD = { "report.md": "old", "summary.csv": "old", "charts/gone.svg": "old" };
const NEW = { "report.md": "new", "summary.csv": "new", "charts/added.svg": "new" };

let root = "";
let dir = "";
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), "lethality-"));
  dir = join(root, "out");
});
afterEach(() => {
  disk.before = undefined;
  fs.rmSync(root, { recursive: true });
});

const replace = (files, where = dir) => replaceFiles(where, new Map(Object.entries(files)));
const failure = (code) => Object.assign(new Error(code), { code, syscall: "write" });

function put(name, text) {
  fs.mkdirSync(dirname(join(dir, name)), { recursive: true });
  fs.writeFileSync(join(dir, name), text);
}

function visible(where = dir) {
  const names = fs
    .readdirSync(where, { recursive: true })
    .filter((name) => !name.startsWith(".") && fs.statSync(join(where, name)).isFile());
  return Object.fromEntries(
    names.map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(join(where, name), "utf8")]),
  );
}

test("our outdated files go, and everyone else's stay", () => {
  const theirs = { "notes.md": "mine", "charts/mine.svg": "mine" };
  for (const [name, text] of Object.entries(theirs)) put(name, text);
  replace(OLD);
  replace(NEW);
  expect(visible()).toEqual({ ...NEW, ...theirs });
  expect(fs.readdirSync(dir).filter((name) => name.startsWith("."))).toEqual([".lethality-files"]);
});

test("an outdated file that someone has edited stays", () => {
  replace(OLD);
  put("charts/gone.svg", "retouched");
  replace(NEW);
  expect(visible()["charts/gone.svg"]).toBe("retouched");
});

test("someone else's file of the same name stops it before anything changes, unless it is the same already", () => {
  put("summary.csv", "my accounts");
  expect(() => replace(NEW)).toThrow(/out: summary.csv is there already/);
  expect(visible()).toEqual({ "summary.csv": "my accounts" });
  put("summary.csv", "new");
  replace(NEW);
  expect(visible()).toEqual(NEW);
});

test("a manifest cannot make it remove what lies outside, behind a link, or is not as listed", () => {
  put("../outside.md", "x");
  put("code.ts", "x");
  put("notes.md", "other");
  fs.symlinkSync(root, join(dir, "link"), "junction");
  const digest = createHash("sha256").update("x").digest("hex");
  const names = ["../outside.md", join(root, "outside.md"), "link/outside.md", "code.ts", "notes.md"];
  put(".lethality-files", names.map((name) => `${digest}  ${name}\n`).join(""));
  replace(NEW);
  for (const name of ["../outside.md", "code.ts", "notes.md"]) expect(fs.existsSync(join(dir, name)), name).toBe(true);
});

test("it does not write through a link", () => {
  fs.mkdirSync(dir);
  fs.symlinkSync(root, join(dir, "charts"), "junction");
  expect(() => replace(NEW)).toThrow(/charts is a file or a link/);
  expect(fs.readdirSync(root)).toEqual(["out"]);
});

test("a finished file is moved in", () => {
  put("../rows.tmp", "1,2");
  replace({ "trials.csv": { moveFrom: join(root, "rows.tmp") } });
  expect(visible()).toEqual({ "trials.csv": "1,2" });
  expect(fs.readdirSync(root)).toEqual(["out"]);
});

test("a folder that cannot be made is the user's error", () => {
  put("file", "");
  expect(() => replace(NEW, join(dir, "file", "below"))).toThrow(
    expect.objectContaining({
      name: "InputError",
      message: expect.stringMatching(/below: part of that path is a file/),
    }),
  );
});

test("a full disk at any step leaves one report whole", () => {
  let failures = 0;
  for (let step = 1, calls = step; calls >= step - 1; step++) {
    disk.before = undefined;
    fs.rmSync(dir, { recursive: true, force: true });
    replace(OLD);
    calls = 0;
    disk.before = (name) => {
      if (name !== "rmSync" && ++calls === step) throw failure("ENOSPC");
    };
    try {
      replace(NEW);
    } catch (error) {
      expect(error.message).toMatch(/out: the disk is full/);
      failures++;
    }
    expect([OLD, NEW]).toContainEqual(visible());
  }
  expect(failures).toBeGreaterThan(10);
});

test("a kill leaves whole files, mixes reports only between renames, and is tidied by the next run", () => {
  replace(OLD);
  const moments = [];
  disk.before = (name) => {
    const copy = join(root, `killed-${moments.length}`);
    fs.cpSync(dir, copy, { recursive: true });
    moments.push({ name, copy });
  };
  replace(NEW);
  disk.before = undefined;
  const { pid: ended } = spawnSync(process.execPath, ["-e", "0"]);
  for (const { name, copy } of moments) {
    const left = visible(copy);
    for (const text of Object.values(left)) expect(["old", "new"]).toContain(text);
    if (name !== "renameSync" && name !== "rmSync") expect(left).toEqual(OLD);
    for (const scratch of fs.readdirSync(copy).filter((entry) => entry.includes("-tmp-"))) {
      fs.renameSync(join(copy, scratch), join(copy, scratch.replace(String(process.pid), String(ended))));
    }
    replace({ "report.md": "third" }, copy);
    expect(fs.readdirSync(copy).filter((entry) => entry !== "charts")).toEqual([".lethality-files", "report.md"]);
    expect(visible(copy)).toEqual({ "report.md": "third" });
  }
});

test("a rename that fails for a moment, as under a virus scanner, is tried again", () => {
  const dir = fs.mkdtempSync(join(tmpdir(), "report-"));
  let refusals = 0;
  disk.before = (name) => {
    if (name === "renameSync" && refusals++ < 3)
      throw Object.assign(new Error("locked"), { code: "EPERM", syscall: "rename" });
  };
  replaceFiles(dir, new Map([["a.csv", "1"]]));
  disk.before = undefined;
  expect(fs.readFileSync(join(dir, "a.csv"), "utf8")).toBe("1");
});
