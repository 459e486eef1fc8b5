import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lethality, scratch } from "../support/play.ts";
import { knightWins } from "./barrow.ts";

const page = readFileSync("docs/tutorial.md", "utf8");
const blocks = [...page.matchAll(/^```(\w*)\n(.*?)\n```$/gms)].map(([, kind, text]) => {
  const [first, ...lines] = text.split("\n");
  return { kind, first, lines };
});

function patched(text, lines) {
  const without = (sign) => lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join("");
  expect(text.split(without("+")), `the lines to change:\n${without("+")}`).toHaveLength(2);
  return text.replace(without("+"), () => without("-"));
}

test("a reader who follows the tutorial sees what it shows", { timeout: 300_000 }, () => {
  const folder = scratch();
  const codes = [];
  for (const { kind, first, lines } of blocks) {
    const file = join(folder, first.slice(2));
    if (kind === "yaml") writeFileSync(file, [first, ...lines, ""].join("\n"));
    else if (kind === "diff") writeFileSync(file, patched(readFileSync(file, "utf8"), lines));
    else {
      expect([kind, first]).toEqual(["console", expect.stringMatching(/^\$ lethality /)]);
      const { status, stdout, stderr } = lethality(first.split(" ").slice(2), folder);
      codes.push(status);
      // The terminal wraps long sentences.
      const printed = (stdout + stderr).replace(/\s+/g, " ");
      for (const line of lines) expect.soft(printed, first).toContain(line);
    }
  }
  // The slip is bad input, and the changed rule fails its check.
  expect(codes.filter(Boolean)).toEqual([2, 1]);
  expect(readFileSync(join(folder, "reports/tomb/report.html"), "utf8")).toContain("<svg");
  expect(readFileSync(join(folder, "workbench.html"), "utf8")).toContain("target.dazed");
});

test("the tutorial's figures are those of an independent calculation", { timeout: 300_000 }, () => {
  const answers = blocks.flatMap(({ kind, lines }) => (kind === "console" ? lines : [])).join("\n");
  const noPotion = knightWins({ potions: 0 });
  const byHp = [3, 4, 5, 6].map((wightHp) => knightWins({ wightHp }));
  const truths = [
    2 / 3,
    knightWins({ potions: 0, isFull: false }),
    noPotion,
    ...[byHp[1], noPotion],
    knightWins({ isPerfect: true }),
    ...[knightWins({ wights: 1 }), knightWins({ wights: 3 })],
    ...[0.75, byHp[2]],
  ];
  const shown = answers.match(/[\d.]+(?=%)/g).map(Number);
  expect(shown).toEqual(truths.map((chance) => Number((100 * chance).toFixed(2))));
  const gaps = byHp.map((chance) => Math.abs(chance - 0.75));
  expect(gaps[2]).toBe(Math.min(...gaps));
  expect(Math.abs(knightWins({ wightHp: 5, wightDie: 6 }) - 0.75)).toBeGreaterThan(0.05);
});
