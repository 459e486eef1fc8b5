import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, lethality, scratch } from "../support/play.ts";

// The terminal wraps long sentences.
const unwrapped = (text) => text.replace(/\s+/g, " ").trim();
const wordsOf = (command) => command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));

// The tutorial has a test of its own.
const PAGES = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))].filter(
  (page) => page.endsWith(".md") && !page.includes("tutorial") && readFileSync(page, "utf8").includes("```console"),
);

function save(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

test.each(PAGES)("a reader who follows %s sees what it shows", { timeout: 300_000 }, (page) => {
  const folder = scratch();
  for (const [, kind, first, rest] of readFileSync(page, "utf8").matchAll(/^```(\w*)\n(.*?)\n(.*?)^```$/gms)) {
    if (kind === "csv") save(join(folder, "party.csv"), `${first}\n${rest}`);
    if (kind === "yaml" && first.startsWith("# ")) save(join(folder, first.slice(2)), rest);
    if (kind !== "console") continue;
    if (first.startsWith("$ git")) commitAll(folder, "As the page says");
    else {
      const args = wordsOf(first).slice(2);
      const { status, stdout } = lethality(args[0] === "dice" ? args : [...args, "--no-report"], folder);
      expect.soft(status, first).toBe(rest.includes("FAIL") ? 1 : 0);
      expect.soft(unwrapped(stdout), first).toContain(unwrapped(rest));
    }
  }
});
